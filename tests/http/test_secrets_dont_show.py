"""Two parties that differ only in their secrets look alike to a player, by every route, until a secret takes effect.

Blanked events, `seq` and `version` may differ.
"""

import json
import re
from itertools import islice

import pytest

from tests.support.contract import OPERATIONS, example_party
from tests.support.programs import eventually
from tests.support.receiver import Receiver
from tests.support.server import ok

# The weather never varies and nobody rolls, so the seeds have no effect in play.
STEADY = {"high_f": 70, "low_f": 50, "spread_f": 0, "wet_days": 0, "humidity": 50, "wind_mph": 0}
FEW = {
    "seed": 7_654_321_987_654_321,
    "legs": [{"name": "The marsh", "miles": 400}],
    "places": [{"name": "Port"}],
    "orders": [],
    "actions": [],
    "encounters": None,
    "pause_on": ["day.ended"],
}
MANY = {
    "seed": 1_234_567_891_234_567,
    "legs": [{"name": "The marsh", "miles": 100}, {"name": "Oasis", "land": "town"}, {"miles": 9, "lost_chance": 1}],
    "places": [{"name": "The tomb", "secret": True}, {"name": "Port"}],
    "orders": [
        {"at": 3, "do": {"type": "note", "text": "Bren is a traitor.", "member": "bren", "secret": True}},
        {"at": 4, "do": {"type": "pin-weather", "day": 30, "rain_in": 2}},
    ],
    "actions": [
        {"type": "note", "text": "The well is poisoned.", "secret": True},
        {"type": "pin-weather", "day": 6, "high_f": 117},
        {"type": "roll-table", "table": "Marsh"},
    ],
    "encounters": {
        "checks": [{"at": [5], "dice": "1d6", "at_least": 1, "table": "Marsh"}, {"at": [0, 9], "at_least": 21}],
        "tables": [{"name": "Marsh", "rows": [{"from": 1, "to": 6, "text": "2d4 eels are watching", "stops": False}]}],
    },
    "pause_on": ["route.lost", "weather.pinned", "day.ended"],
}
SEARCHES = [
    "order=newest",
    "type=route.lost",
    "type=encounter.rolled",
    "type=weather.pinned",
    "type=note.added",
    "member=bren",
]
PLANS = [{"days": 10, "trials": 2, "seed": 1}, {"until": "arrival", "trials": 2, "seed": 1}]
# These count changes and events, secret or not. `undo` is the place of the latest change among them.
COUNTERS = {"seq", "first_seq", "last_seq", "after_seq", "version", "to_version", "undo"}
IDS_AND_TIMES = re.compile(r"\b[0-9a-f]{21}\b|\d{4}-\d\d-\d\dT[\d:.]+Z")


def visible(value):
    if isinstance(value, list):
        return [visible(each) for each in value if not (isinstance(each, dict) and "seq" in each and not each["text"])]
    if isinstance(value, dict):
        return {key: visible(each) for key, each in value.items() if key not in COUNTERS}
    return IDS_AND_TIMES.sub("…", value) if isinstance(value, str) else value


def played(server, secrets, hooks):
    party = server.party(
        example_party("none", "stock"),
        seed=secrets["seed"],
        conditions={"water_at_hand": True},
        weather={"climate": STEADY, "seed": secrets["seed"] + 1},
        route={"legs": secrets["legs"], "secret": True},
        atlas={"places": secrets["places"]},
        routine=secrets["orders"],
        encounters=secrets["encounters"],
    )
    for url, format in hooks:
        ok(party.gm.post("/webhooks", {"url": url, "format": format}))
    for action in secrets["actions"]:
        party.act(**action)
    party.act("set-route", route={"legs": secrets["legs"] * 2})
    party.advance()
    ok(party.gm.post("/undo"))
    ok(party.gm.put("/schedule", {"every_seconds": 1, "pause_on": secrets["pause_on"]}))
    eventually(lambda: ok(party.gm.get("/schedule"))["paused"])
    return party


def answers(server, party, caller):
    """What the caller gets from every operation that takes a token, by the request's name."""
    got = {f"events?{search}": caller.get(f"/events?{search}") for search in SEARCHES}
    got |= {f"forecast {plan}": caller.post("/forecast", plan) for plan in PLANS}
    for name in ("note", "its replay"):
        got[name] = caller.post("/actions", {"type": "note", "text": "Here."}, idempotency_key="one")
    for operation in OPERATIONS:
        if operation.id != "streamEvents" and (operation.on_party or operation.id == "whoami"):
            path = operation.path.format(id=party.id, member="ayla", token="a", webhook="a")
            path += "?to=Port" if operation.id == "listWays" else ""
            body = PLANS[0] if "forecast" in path else operation.example
            got[operation.id] = server.client(caller.token).request(operation.method, path, body)
    seen = {name: [each.status_code, sorted(each.headers), each.json()] for name, each in got.items()}
    with caller.stream("/stream?after=0") as stream:
        events = (json.loads(line[6:]) for line in stream.iter_lines() if line.startswith("data: "))
        return seen | {"streamEvents": list(islice(events, len(party.journal())))}


def seen_by_players(server, secrets):
    with Receiver() as program, Receiver() as discord:
        party = played(server, secrets, [(program.url, "json"), (discord.url, "discord")])
        seen = {"player": answers(server, party, party.player), "member": answers(server, party, party.member("ayla"))}
        eventually(lambda: {each["state"] for each in ok(party.gm.get("/webhooks"))["data"]} == {"delivered"})
        seen["webhooks"] = {"json": [body["data"] for body in program.accepted], "discord": discord.accepted}
    seen["gm"] = {"party": party.read(), "journal": party.journal(), "schedule": ok(party.gm.get("/schedule"))}
    return visible(seen)


@pytest.fixture(scope="module")
def twins(sqlite_server):
    return seen_by_players(sqlite_server, FEW), seen_by_players(sqlite_server, MANY)


@pytest.mark.parametrize("reader", ["player", "member", "webhooks"])
def test_players_cannot_tell_the_parties_apart(twins, reader):
    few, many = (each[reader] for each in twins)
    for request in few:
        assert few[request] == many[request], request


def test_the_game_master_can_and_every_route_that_is_open_to_players_was_read(twins):
    few, many = twins
    assert all(few["gm"][part] != many["gm"][part] for part in few["gm"])
    closed = {name for name, answer in many["member"].items() if answer[0] == 403}
    failed = {name for name, answer in many["member"].items() if name != "streamEvents" and answer[0] >= 400}
    # On a secret route, players know neither where it ends nor where they are.
    assert {name for name in failed - closed if "arrival" not in name} == {"listWays"}
    assert many["member"]["listWays"][0] == 409
    assert {"getParty", "getSchedule", "listEvents", "whoami", "note"} <= many["member"].keys() - failed
    assert all(many["webhooks"].values())
