"""Random parties and journeys for the property tests. Whatever a user can vary should vary here."""

from itertools import product
from random import Random
from typing import get_args

import pytest
from msgspec import inspect

from tests.support.encounters import some_encounters
from tests.support.table import plain
from waterskin.party import apply, read_action, read_party, show
from waterskin.party.engine import actions_of
from waterskin.party.scene import PartyScene
from waterskin.rules.model import conditions
from waterskin.rules.model.kinds import KINDS
from waterskin.rules.model.travel import LandName
from waterskin.rules.model.vehicles import VEHICLES
from waterskin.rules.party_rules.atlas.rule import chart_for
from waterskin.rules.party_rules.encounters import Encounters
from waterskin.rules.party_rules.legs import LENGTHS
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.registry import RULESETS, SUPPLIES
from waterskin.rules.rulesets.custom.presets import PRESET_IDS

every_pair = pytest.mark.parametrize(("ruleset", "kind"), list(product(RULESETS, SUPPLIES)))
SEEDS = range(8)
MEMBERS = ["ayla", "bren", "cora"]  # Every party has these three, in any order. Cora may be an animal.
WEATHER = {
    "temperature_f": [-10, 20, 45, 65, 85, 105],
    "humidity": [10, 50, 95],
    "wind": get_args(conditions.Wind),
    "sun": get_args(conditions.Sun),
    "exposed": [True, False, False],
    "activity": get_args(conditions.Activity),
    "sleep": get_args(conditions.Sleep),
    "terrain": get_args(conditions.Terrain),
    "food_at_hand": [True, False],
    "water_at_hand": [True, False],
    "food_ration": [0, 0.3, 0.5, 1, 1],
    "water_ration": [0, 0.3, 0.5, 1, 1],
    "rain_in": [0, 0.2, 1.5],
    "snow": [True, True, False],
}
CLIMATES = ["continental", "desert", "rainforest", "tundra"]
REGIONS, PLACES = ["Deep jungle", "The downs"], ["Port", "The well", "The ford", "The tower"]
GOODS = ["ration", "water", "ale", "milk-cow", "cheese", "venison", "bread-rye", "snow", "salt-water", "brandy"]
PACKS = [
    {"item": "water", "unit": "waterskin", "quantity": 2, "capacity": 5},
    {"item": "water", "unit": "gallon", "quantity": 0, "capacity": 3, "owner": "bren"},
    {"item": "rain-catcher", "quantity": 2},
    {"item": "water", "quantity": 9, "tainted": {"dc": 12, "text": "Cramps.", "days": 1.5}},
    {"item": "lamp-oil", "quantity": 3, "lit": 1, "relight": True},
    {"name": "Candles (6)", "quantity": 1, "lit": 2, "burn_hours": 7.5, "slots": 0.5},
    {"item": "fodder", "quantity": 3},
    {"item": "firewood", "quantity": 2.5},
    {"item": "tent", "quantity": 1},
    {"item": "bedroll", "quantity": 1, "owner": "bren"},
    {"item": "winter-clothes", "quantity": 1},
    {"item": "gear", "name": "Tent pegs", "quantity": 12, "weight_lb": 0.5, "slots": 0.2},
]
SUPPLIES_SETTINGS = {
    "stock": {"sharing": ["even", "in-order", "own"]},
    "ration-points": {"points": [1, 5, 20]},
    "supply-dice": {"dice": [1, 2, 3], "beasts": [True, False], "auto_check": [None, {"every_days": 2}]},
    "usage-dice": {"food": [6, 8, 12], "each_member": [True, False], "steps_down_on": [1, 2, 3], "smallest": [4, 6]},
}
TESTS = [
    {"food_days_below": 5},
    {"water_days_below": 2},
    {"marching": True},
    {"wind_at_least": "breeze"},
    {"temperature_below_f": 50},
    {"rain_above_in": 0},
    {"terrain": ["lush", "ordinary"]},
]


def sometimes(random, odds, **fields):
    """Each of the fields, with these odds."""
    return {name: value for name, value in fields.items() if random.random() < odds}


def shuffled(items, random):
    return random.sample(items, len(items))


def _other_values(info, usual):
    """Values for a field, from its type: every choice, or numbers near its usual one."""
    match info:
        case inspect.Metadata():
            return _other_values(info.type, usual)
        case inspect.UnionType():
            return [value for each in info.types for value in _other_values(each, usual)]
        case inspect.BoolType():
            return [True, False]
        case inspect.LiteralType():
            return list(info.values)
        case inspect.IntType() | inspect.FloatType() if type(usual) in (int, float):
            near = [usual - 1, usual + 2] if isinstance(info, inspect.IntType) else [usual * 0.9, usual * 1.1]
            return [each for each in near if (info.ge is None or each >= info.ge) and each <= (info.le or each)]
    return []


def some_fields(shape, random, odds=0.25):
    """The shape's example with some fields changed. It goes by their types, so a new option is varied by itself."""
    given = dict(getattr(shape, "example", None) or {})
    for field in inspect.type_info(shape).fields:
        values = _other_values(field.type, given.get(field.encode_name, field.default))
        if values and random.random() < odds:
            given[field.encode_name] = random.choice(values)
    return given


def some_options(ruleset, random):
    options = some_fields(RULESETS[ruleset].options_type, random)
    return options | {"preset": random.choice(PRESET_IDS)} if ruleset == "custom" else options


def some_conditions(random):
    return {name: random.choice(WEATHER[name]) for name in random.sample(list(WEATHER), 4)}


def some_line(random):
    line = {"item": random.choice(GOODS), "quantity": round(random.uniform(0, 9), 2)}
    line |= sometimes(random, 0.15, slots=0.5, reserved=True, keeps_days=2)
    return line | random.choice([{}, {}, {"owner": random.choice(MEMBERS)}, {"for": random.sample(MEMBERS, 2)}])


def some_supplies(kind, random):
    supplies = {"kind": kind, **SUPPLIES[kind].setup_type.example}
    supplies |= {name: random.choice(values) for name, values in SUPPLIES_SETTINGS.get(kind, {}).items()}
    if "items" in supplies:
        packs = random.sample(PACKS, random.choice([0, 2, len(PACKS)]))
        supplies["items"] = shuffled([*supplies["items"], *(some_line(random) for _ in range(5)), *packs], random)
    return supplies


def some_members(ruleset, random):
    own = [
        sometimes(random, 0.15, conditions=some_conditions(random)),
        {"needs": {"food": 0.333333, "water": 1.7}},
        {"needs": {"food": random.choice([0, 3])}, "grazes": random.random() < 0.4, "animal": random.random() < 0.2},
    ]
    limits = sometimes(random, 0.5, carries_lb=25) | sometimes(random, 0.25, carries_slots=3, other_load_lb=8)
    stats = RULESETS[ruleset].stats_type
    members = [
        {"name": name, "stats": some_fields(stats, random, 0.1), **more, **limits}
        for name, more in zip(MEMBERS, own, strict=True)
    ]
    aside = Random(repr(members))
    company = sometimes(aside, 0.2, company="Scouts")
    members[2] |= sometimes(aside, 0.2, kind=aside.choice(list(KINDS)))
    return shuffled([member | company for member in members], random)


def some_vehicle(random):
    own = {"name": "The Gull", "hours": random.choice([5, 12, 24]), "goes_on": random.choice(["land", "water", "air"])}
    own |= sometimes(random, 0.5, miles_per_hour=2.5, sheltered=True, carries_lb=60, sails=True, needs_animal=True)
    return random.choice([own, random.choice(["foot", *VEHICLES]), "sailing-ship"])


def some_leg(random):
    length = random.choice([{"miles": 10}, {"km": 41.5}, {"hexes": 4}, {"days": 0.7}, {"miles": 0}])
    more = sometimes(random, 0.15, road=True, speed=1 / 3, climate=random.choice(CLIMATES), forage_dc=12)
    more |= sometimes(random, 0.25, conditions=some_conditions(random), name=f"Place {random.randrange(100)}")
    more |= sometimes(random, 0.15, tainted={"dc": 12, "text": "River fever."})
    more |= sometimes(random, 0.15, encounters=random.choice([{"at_least": 3}, {"table": "Ruins", "at_least": 5}]))
    more |= sometimes(random, 0.3, by=some_vehicle(random))
    way = random.choice([{}, {}, {}, {}, {"lost_chance": 0.5}, {"navigation_dc": 14}])
    return {"land": random.choice(get_args(LandName)), **length, **more, **way}


def some_route(random):
    return {
        "legs": [some_leg(random) for _ in range(random.randint(1, 8))],
        "pace": random.choice(["slow", "normal", "fast"]),
        "sets_out_at": random.choice([0, 8, 8, 21]),
        "hours": random.choice([3, 8, None, None, None, 11, 24]),
        "navigator": random.choice([None, {"member": "bren"}, {"member": "ayla", "bonus": 3}]),
        "secret": random.random() < 0.3,
        "by": random.choice([None, None, some_vehicle(random)]),
    } | sometimes(random, 0.15, miles_per_day=15, hex_miles=3, overloaded_speed=0, marching=some_conditions(random))


def some_atlas(random):
    """It has the places that the actions' examples name, though no way may lead to them."""

    def ground(name):
        fields = {key: value for key, value in some_leg(random).items() if key not in LENGTHS}
        return fields | {"name": name} | sometimes(random, 0.2, secret=True)

    def way(start, to):
        in_region = {"hexes": random.randint(1, 3), "region": random.choice(REGIONS)}
        legs = [random.choice([some_leg(random), in_region]) for _ in range(random.randint(1, 3))]
        return {"from": start, "to": to, "legs": legs} | sometimes(random, 0.15, one_way=True, secret=True)

    ways = [way(*random.sample(PLACES, 2)) for _ in range(random.randint(2, 6))]
    return {"regions": list(map(ground, REGIONS)), "places": list(map(ground, PLACES)), "ways": ways}


def some_trip(random):
    ground = random.choice([{}, {"land": random.choice(get_args(LandName))}, {"region": random.choice(REGIONS)}])
    distance = random.choice([{"hexes": 1}, {"km": 30}])
    return random.choice(
        [
            {"type": "go", "to": random.choice(PLACES)} | sometimes(random, 0.2, via=random.choice(PLACES)),
            {"type": "go", "to": random.choice(PLACES)},
            {"type": "turn-back"},
            {"type": "travel", "most_days": 2, **distance, **ground},
            {"type": "set-atlas", "atlas": random.choice([None, some_atlas(random), some_atlas(random)])},
        ]
    )


def as_new_party(party):
    """A party as read has only the names in its atlas, and of its tables."""
    scene = PartyScene(party)
    encounters = (Encounters.of(scene) or Encounters()).whole(scene)
    return plain(show(party)) | plain({"atlas": chart_for("gm", scene).atlas, "encounters": encounters})


def some_weather(random):
    return {"climate": random.choice(CLIMATES)} | sometimes(
        random, 0.3, warmer_f=random.choice([-15, 10]), wetter=2, seed=random.randrange(2**53)
    )


def some_camp(random):
    return sometimes(random, 0.4, fire=random.choice(["always", "never", "never"]), gathers_wood=False)


def some_calendar(random):
    start = {"year": 1492, "month": random.randint(1, 2), "day": random.randint(1, 28)}
    months = [{"name": f"Moon {number}", "days": days} for number, days in enumerate([30, 45, 1, 20, 20, 20], 1)]
    months.insert(2, {"name": "Leapday", "days": 0, "leap_days": 1})
    seasons = {"midwinter": {"month": 2, "day": 9}, "leap_years": {"every": 3, "from_year": 1}}
    return {"start": start} | sometimes(random, 0.4, southern=True, months=months, **seasons)


def some_pin(random, day):
    figures = random.choice([{"sky": "downpour"}, {"sky": "blizzard"}, {"high_f": 110}, {"wind": "gale"}])
    figures = random.choice([figures, figures, {"sky": "sandstorm", "text": "The sky turns red."}, {"wind": "storm"}])
    return {"type": "pin-weather", "day": day, **figures}


def some_order(ruleset, kind, random):
    name, action = random.choice([each for each in actions_of(ruleset, kind).items() if each[1].may_be_ordered])
    example = {"type": name} | {field: value for field, value in action.example.items() if field != "rolls"}
    passing = {"type": "set-conditions", "conditions": some_conditions(random), "for_hours": 5}
    secret = {"type": "note", "text": "They are being followed.", "secret": True}
    return {
        "at": random.choice([0, 8, 13, 20]),
        "every_days": random.choice([1, 1, 2]),
        "if": random.choice([None, random.choice(TESTS), random.choice(TESTS)]),
        "do": random.choice([example, example, passing]),
        "else": random.choice([None, None, passing, passing, secret]),
    }


def some_party_rules(ruleset, kind, random):
    """Half of the parties have every rule of their own on, and the rest a few or none."""
    setups = {
        "calendar": some_calendar(random),
        "weather": some_weather(random),
        "atlas": some_atlas(random),
        "route": some_route(random),
        "camp": some_camp(random),
        "routine": [some_order(ruleset, kind, random) for _ in range(3)],
        "encounters": some_encounters(random),
    }
    setups = sometimes(random, random.choice([1, 1, 0.5, 0]), **setups)
    if "atlas" in setups and "route" in setups:
        setups["route"] |= sometimes(random, 0.7, at=random.choice(PLACES))
    return setups


def some_body(ruleset, kind, random):
    return {
        "name": "Test",
        "ruleset": ruleset,
        "options": some_options(ruleset, random),
        "supplies": some_supplies(kind, random),
        "members": some_members(ruleset, random),
        "conditions": some_conditions(random),
        "hour": random.choice([0, 0, 7]),
        "units": random.choice(["imperial", "metric"]),
    } | some_party_rules(ruleset, kind, random)


def some_party(ruleset, kind, random):
    return read_party(some_body(ruleset, kind, random), seed=random.randrange(2**53))


def some_newcomer(ruleset, random):
    person = {"name": "Dara", "stats": some_fields(RULESETS[ruleset].stats_type, random, 0.1)}
    kind = random.choice(list(KINDS))
    member = random.choice([person, {"name": f"{kind}s", "kind": kind}])
    return member | sometimes(random, 0.3, count=2, company="Scouts", carries_lb=40, conditions=some_conditions(random))


def example_of(name, action, random):
    """The encounters' example would stop an advance, which has a law of its own."""
    return {"type": name, **({"encounters": some_encounters(random)} if name == "set-encounters" else action.example)}


def some_action(party, random):
    member = random.choice([None, *MEMBERS])
    name, action = random.choice(list(actions_of(party.ruleset, party.supplies.info.id).items()))
    weather = {"conditions": some_conditions(random), "member": member, "for_hours": random.choice([None, 5, 30])}
    journey_changes = [
        {"type": "set-route", "route": some_route(random)},
        {"type": "set-weather", "weather": random.choice([None, some_weather(random)])},
        {"type": "set-camp", "camp": random.choice([None, some_camp(random)])},
        some_pin(random, party.hour // 24 + random.randint(1, 3)),
        {"type": "add-member", "member": some_newcomer(party.ruleset, random)},
    ]
    return random.choice(
        [
            {"type": "advance", "hours": random.randrange(1, 90)},
            {"type": "advance", "hours": random.randrange(1, 30)},
            {"type": "set-conditions", **weather},
            {"type": "feed", "member": member, "food": random.choice([0, 0.5, 2]), "water": random.choice([0, 0.5, 1])},
            example_of(name, action, random) if random.random() < 0.75 else random.choice(journey_changes),
            some_trip(random),
        ]
    )


def do(party, body):
    return apply(party, read_action(party, body))


def journey(ruleset, kind, seed, steps=16):
    """Yields (before, action, after, events) for each action that the rules allow."""
    random = Random(f"{ruleset} {kind} {seed}")
    party = some_party(ruleset, kind, random)
    for _ in range(steps):
        body = some_action(party, random)
        try:
            after, events = do(party, body)
        except NotAllowed:
            continue
        yield party, body, after, events
        party = after


def unnumbered(events):
    return [event | {"seq": 0} for event in plain(events)]
