"""Two parties that differ only in their secrets look alike to a player, until a secret takes effect in play."""

from copy import deepcopy
from random import Random

from tests.support.encounters import some_harmless_encounters
from tests.support.parties import (
    CLIMATES,
    MEMBERS,
    do,
    every_pair,
    some_action,
    some_body,
    some_conditions,
    some_leg,
    some_pin,
    some_route,
    some_weather,
)
from tests.support.table import plain
from waterskin.party import apply, forecast, read_party, show, split
from waterskin.party.permissions import Actor
from waterskin.party.secrets import event_for_players, party_for_players
from waterskin.rules.refusal import Refusal
from waterskin.rules.seam.party_rule_protocols import Seeded

# Nothing but a secret note comes of these orders in the days that are played, or they never come up at all.
NEVER = {"temperature_above_f": 300}
NOTE = {"type": "note", "text": "The guide is a spy.", "secret": True}
FIRST_LEG = {"name": "The old road", "land": "plains"}


def some_secret_orders(kind, random):
    orders = [
        {"at": random.randrange(24), "do": some_pin(random, 300)},
        {"if": NEVER, "do": {"type": "set-conditions", "conditions": some_conditions(random)}, "else": NOTE},
        {"if": NEVER, "do": {"type": "set-route", "route": {"legs": [some_leg(random)]}}},
        {"if": NEVER, "do": {"type": "feed", "member": random.choice(MEMBERS), "food": 1}, "else": NOTE},
    ]
    if kind == "stock":
        orders.append({"if": NEVER, "do": {"type": "use-stock", "id": "rope", "quantity": 2}, "else": NOTE})
    return random.sample(orders, random.randint(0, len(orders)))


def some_secret_legs(random, miles):
    """The first leg looks the same to players whatever its length.

    Any climate takes effect at once, by turning the weather on. So each road has one, and which it is mustn't show.
    """
    return [
        FIRST_LEG | {"miles": miles, "road": True, "encounters": {"at_least": random.randint(1, 9)}},
        some_leg(random) | {"climate": random.choice(CLIMATES)},
        *(some_leg(random) for _ in range(random.randint(0, 2))),
    ]


def with_secrets(body, random, miles):
    body = deepcopy(body)
    body["route"] |= {"legs": some_secret_legs(random, miles), "secret": True}
    body["encounters"] = some_harmless_encounters(random)
    for order in some_secret_orders(body["supplies"]["kind"], random):
        body["routine"].insert(random.randint(0, len(body["routine"])), order)
    party = read_party(body, seed=10**15)
    for _ in range(random.randint(0, 2)):
        party, _ = do(party, some_pin(random, random.randint(50, 60)))
    return party


def twins(ruleset, kind, random, miles=(5000, 9000)):
    body = some_body(ruleset, kind, random) | {"route": some_route(random), "weather": some_weather(random)}
    body["routine"] = [each for each in body.get("routine", []) if each["do"]["type"] != "set-route"]
    for order in body["routine"]:
        if order["do"]["type"] == "roll-table":
            order["else"] = NOTE  # Only one twin may have the table, and any other `else` would then take effect.
    if kind == "stock":
        body["supplies"]["items"].append({"id": "rope", "item": "gear", "quantity": 4})
    return [with_secrets(body, random, each) for each in miles]


def told(events):
    seen = [plain(event_for_players(event)) | {"seq": 0} for event in events]
    return [event for event in seen if event["text"]]


def seen(party):
    return plain(show(party, viewer="player"))


def play_alike(parties, change):
    """Makes a change to each, and checks that players can't tell the two apart by its answer."""
    after, answers = [], []
    for party in parties:
        try:
            party, events = change(party)
            answers.append((told(events), seen(party)))
        except Refusal as refusal:
            answers.append((type(refusal), str(refusal)))
        after.append(party)
    assert answers[0] == answers[1]
    return after


def by_game_master(body):
    return lambda party: do(party, body)


def by_player(body):
    actor = Actor("ayla", ["forage", "subsist", "hunt", "cast"])
    return lambda party: apply(party, actor.read_action(party, body))


def some_secret_change(kind, random):
    """Each party gets secrets of its own from it."""

    def new_legs():
        return {"legs": some_secret_legs(random, random.randint(5000, 9000))}

    def off_and_on(party):
        steps = [{"type": "set-route", "route": None}, {"type": "set-route", "route": new_legs()}]
        return do(party, {"type": "batch", "actions": steps})

    def new_orders(party):
        orders = (seen(party)["routine"] or []) + some_secret_orders(kind, random)
        return do(party, {"type": "set-routine", "routine": orders})

    return random.choice(
        [
            off_and_on,
            new_orders,
            lambda party: do(party, {"type": "set-encounters", "encounters": some_harmless_encounters(random)}),
            lambda party: do(party, {"type": "set-route", "route": new_legs()}),
            lambda party: split(party, {"members": MEMBERS, "route": new_legs()}, seed=5)[1],
            lambda party: do(party, NOTE | {"text": f"It is {random.random()}."}),
        ]
    )


@every_pair
def test_in_what_players_read_are_told_and_are_refused(ruleset, kind):
    for seed in range(3):
        random = Random(f"{ruleset} {kind} {seed}")
        parties = twins(ruleset, kind, random)
        assert plain(show(parties[0])) != plain(show(parties[1]))
        for _ in range(10):
            body = some_action(parties[0], random)
            if body["type"] in ("set-route", "set-routine", "set-encounters", "roll-table", "change-rules"):
                parties = play_alike(parties, some_secret_change(kind, random))
            else:
                parties = play_alike(parties, by_player(body))
                parties = play_alike(parties, by_game_master(body))
        play_alike(parties, some_secret_change(kind, random))


@every_pair
def test_when_a_secret_leg_is_only_hours_away(ruleset, kind):
    random = Random(f"{ruleset} {kind}")
    parties = twins(ruleset, kind, random, miles=(0.5, 9000))
    for _ in range(3):
        parties = play_alike(parties, by_game_master({"type": "set-conditions", "conditions": some_conditions(random)}))


@every_pair
def test_in_players_forecasts_even_if_the_seeds_differ(ruleset, kind):
    random = Random(f"{ruleset} {kind}")
    ours, theirs = twins(ruleset, kind, random, miles=(30, 9000))
    theirs.seed += 1
    for rule in theirs.party_rules:
        if isinstance(rule, Seeded):
            rule.reseed(10**14)

    def answer(party, plan):
        try:
            return plain(forecast(party_for_players(party), plan | {"trials": 2}, seed=1))
        except Refusal as refusal:
            return str(refusal)

    assert seen(ours) == seen(theirs)
    for plan in ({"days": 3}, {"until": "arrival"}):
        assert answer(ours, plan) == answer(theirs, plan)

    # Pins that wait while the weather is off are secret too.
    theirs, _ = do(theirs, some_pin(random, 2))
    ours, theirs = (do(party, {"type": "set-weather", "weather": None})[0] for party in (ours, theirs))
    plan = {"steps": [{"type": "set-weather", "weather": {"climate": "desert"}}, {"type": "advance", "days": 2}]}
    assert answer(ours, plan) == answer(theirs, plan)
