"""How each member of a random party fares, for the laws that compare two parties."""

from tests.support.parties import do, some_body
from waterskin.party import read_party

FORAGING = ("dnd5e-2014", "dnd5e-2024", "lur-asko", "custom")
DAYS = 6


def some_plain_body(ruleset, kind, random):
    """Any party, but one that no weight slows and whose only order is to forage."""
    body = some_body(ruleset, kind, random)
    body["members"] = [each | {"carries_lb": 1e7, "carries_slots": None} for each in body["members"]]
    forages = ruleset in FORAGING and random.random() < 0.5
    return body | {"routine": [{"at": 16, "do": {"type": "forage", "member": "ayla"}}] * forages}


def days_lived(body, seed):
    """Yields, late in each day until somebody dies, the food and water that each has had in all, up to their ration."""
    party = read_party(body, seed=seed)
    had = {member.id: (0, 0) for member in party.members}
    for day in range(DAYS):
        party, _ = do(party, {"type": "advance", "to_hour": 24 * day + 23})
        if not all(member.alive for member in party.members):
            return
        for member in party.members:
            today = member.today.food, member.today.water
            had[member.id] = tuple(
                so_far + min(each.taken, each.allowed) for so_far, each in zip(had[member.id], today, strict=True)
            )
        yield dict(had)
