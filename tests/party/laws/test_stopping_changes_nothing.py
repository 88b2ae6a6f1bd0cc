"""Stopping for each encounter and carrying on gives the same party and journal as playing through."""

from random import Random

from tests.support.encounters import some_encounters
from tests.support.parties import do, every_pair, some_body, unnumbered
from waterskin.party import export_party, read_party, show
from waterskin.rules.refusal import NotAllowed


def stopping_and_carrying_on(party, body, last_hour):
    journal, stops = [], -1
    while body:
        try:
            party, events = do(party, body)
        except NotAllowed:  # A party that has become unable to march can't resume its `travel`, and can only wait.
            assert body.get("resume")
            party, events = do(party, {"type": "advance", "to_hour": last_hour, "rolls": body.get("rolls", [])})
        journal, stops = journal + events, stops + 1
        body = (interrupted := show(party).interrupted) and interrupted.resume
    return party, journal, stops


@every_pair
def test_with_the_same_dice(ruleset, kind):
    all_stops = 0
    for seed in range(9):
        if seed >= 3 and all_stops:  # The rest are for parties that met nobody, as in a town.
            break
        random = Random(f"{ruleset} {kind} {seed}")
        encounters = some_encounters(random, stopping=True)
        encounters["checks"].append({"at": [random.randrange(24)], "dice": "1d4", "at_least": 1 + seed % 3})
        setup = some_body(ruleset, kind, random) | {"encounters": encounters}
        if seed == 2:  # This one travels, which is refused if its load holds it still.
            setup.get("route", {}).pop("overloaded_speed", None)
        party = read_party(setup, seed=random.randrange(2**53))
        rolls = [random.choice([1, None]) for _ in range(random.choice([0, 12]))]
        body = {"type": "advance", "hours": random.randint(30, 90), "rolls": rolls}
        if seed == 2 and all(member.alive for member in party.members):
            party, _ = do(party, {"type": "set-routine", "routine": None})  # An order might replace the road.
            body = {"type": "travel", "miles": 20, "land": "forest", "most_days": 300, "rolls": rolls}
        straight = body | {"play_through": True}
        if seed == 1:
            steps = [body, {"type": "feed", "water": 0.5}, {"type": "advance", "hours": 20}]
            straight = {"type": "batch", "actions": [straight, steps[1], steps[2] | {"play_through": True}]}
            body = {"type": "batch", "actions": steps}
        through, told = do(party, straight)
        stopped, journal, stops = stopping_and_carrying_on(party, body, through.hour)
        assert (export_party(stopped), unnumbered(journal)) == (export_party(through), unnumbered(told))
        all_stops += stops
    assert all_stops
