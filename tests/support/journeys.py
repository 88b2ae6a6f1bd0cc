"""Journeys such as game masters plan, most of which go badly. Nothing in the search for advice is tuned to them."""

from math import ceil
from random import Random

from waterskin.party import read_party, show
from waterskin.rules.registry import RULESETS

NAMES = ("Ana", "Bren", "Cade", "Dara", "Edda", "Finn")
LANDS = {
    "desert": ("desert", "desert", "hills"),
    "rainforest": ("jungle", "swamp", "water"),
    "taiga": ("tundra", "forest", "hills"),
    "oceanic": ("plains", "forest", "hills", "mountains"),
    "steppe": ("plains", "hills", "plains"),
}
# Each starter's supplies are cut to this share.
TOO_LITTLE = 0.1


def some_leg(lands, random):
    leg = {"land": (land := random.choice(lands)), "miles": random.randrange(15, 70)}
    if land == "water":
        return leg | {"by": "canoe", "conditions": {"water_at_hand": True}}
    return leg | random.choice([{}, {"road": True}, {"lost_chance": 0.15}, {"conditions": {"water_at_hand": True}}])


def some_supplies(people, random):
    if (kind := random.choice(["stock"] * 6 + ["ration-points", "usage-dice", "supply-dice"])) != "stock":
        few = {"ration-points": {"points": 2}, "usage-dice": {"food": 6, "water": 4}, "supply-dice": {"dice": 0}}
        return {"kind": kind, **few[kind]}
    water = random.choice([{"unit": "waterskin", "quantity": 2 * people}, {"unit": "gallon", "quantity": 3 * people}])
    items = [{"item": "ration", "quantity": people * random.randrange(1, 7)}, {"item": "water", **water}]
    return {"items": items + random.choice([[], [{"item": "bedroll", "quantity": people}]])}


def some_journey(number):
    """A new party, whose ruleset goes by the number."""
    random, ruleset = Random(f"journey {number}"), list(RULESETS)[number % len(RULESETS)]
    climate, names = random.choice(list(LANDS)), NAMES[: random.randint(2, 5)]
    limit = random.choice([{}, {"carries_lb": 120, "other_load_lb": 40}])
    body = {
        "name": f"Journey {number}",
        "seed": number,
        "ruleset": ruleset,
        "units": random.choice(["imperial", "imperial", "metric"]),
        "members": [{"name": name, "kind": "person", **limit} for name in names],
        "supplies": some_supplies(len(names), random),
        "calendar": {"start": {"month": random.randint(1, 12), "day": 1}},
        "weather": {"climate": climate},
        "route": {"legs": [some_leg(LANDS[climate], random) for _ in range(random.randint(2, 3))]},
    }
    return body | random.choice([{}, {"camp": {}}, {"camp": {}}])


def starter_gone_short(starter, ruleset="dnd5e-2024"):
    """Four ordinary people, with the starter's own gear but too little of what runs out."""
    body = {
        "name": "Short",
        "seed": 1,
        "ruleset": ruleset,
        "starter": starter,
        "members": [{"name": name, "kind": "person"} for name in NAMES[:4]],
    }
    items = []
    for line in show(read_party(body, seed=1)).supplies.items:
        runs_out = line.item in ("ration", "water", "fodder", "firewood")
        quantity = ceil(line.quantity * TOO_LITTLE) if runs_out else line.quantity
        items.append(
            {"item": line.item, "unit": line.unit, "quantity": quantity, "capacity": line.capacity and quantity}
        )
    return body | {"supplies": {"items": items}}
