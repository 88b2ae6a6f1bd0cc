"""How each member of a random party fares, for the laws that compare two parties."""

from operator import add

from tests.support.parties import do, some_body
from waterskin.party import read_party
from waterskin.party.scene import PartyScene
from waterskin.rules.amounts import ONE
from waterskin.rules.party_rules.camp.fire import COLD_BELOW_F
from waterskin.rules.party_rules.route import Route

FORAGING = ("dnd5e-2014", "dnd5e-2024", "lur-asko", "custom")
DAYS = 6


def some_plain_body(ruleset, kind, random):
    """Any party, but one that no weight slows and whose only order is to forage."""
    body = some_body(ruleset, kind, random)
    body["members"] = [each | {"carries_lb": 1e7, "carries_slots": None} for each in body["members"]]
    for each in [route, *route["legs"]] if (route := body.get("route")) else []:
        if isinstance(each.get("by"), dict):
            each["by"] = each["by"] | {"carries_lb": None}
    if random.random() < 0.4:
        # Few parties would otherwise camp where the tents, the firewood and the snow all matter.
        winter = {"temperature_f": 20, "terrain": "barren", "snow": random.random() < 0.5}
        body |= {"camp": {}, "route": None, "weather": None, "conditions": winter}
    forages = ruleset in FORAGING and random.random() < 0.5
    return body | {"routine": [{"at": 16, "do": {"type": "forage", "member": "ayla"}}] * forages}


def days_lived(body, seed):
    """Yields, late in each day until somebody dies, the party's leg and how each member has fared in all.

    That is the food and water that they lacked of their ration, below 0, and their nights out of the cold.
    """
    party = read_party(body, seed=seed)
    had = {member.id: (0, 0, 0) for member in party.members}
    for day in range(DAYS):
        party, _ = do(party, {"type": "advance", "to_hour": 24 * day + 23})
        if not all(member.alive for member in party.members):
            return
        scene = PartyScene(party)
        for member in party.members:
            food, water = (min(each.taken - each.allowed, 0) for each in (member.today.food, member.today.water))
            night = scene.conditions_of(member)
            warm = not night.exposed or night.temperature_f >= COLD_BELOW_F
            had[member.id] = tuple(map(add, had[member.id], (food, water, warm * ONE)))
        yield (route := Route.of(scene)) and route.index, dict(had)
