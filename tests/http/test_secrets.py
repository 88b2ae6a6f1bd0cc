"""No secret note, pin, road or seed reaches a player, by any route, stream, replay, forecast or webhook."""

import json
import re
from itertools import islice

import pytest

from tests.support.contract import OPERATIONS, example_party
from tests.support.programs import eventually
from tests.support.receiver import Receiver
from tests.support.server import ok

SEED, WEATHER_SEED = 7_654_321_987_654_321, 1_234_567_891_234_567
SECRETS = [str(SEED), str(WEATHER_SEED), "traitor", "Hidden Vale", "117.25", "4321", "route.lost", "weather.pinned"]
# An id or a time of day may hold a short secret's digits by chance.
RANDOM_DIGITS = re.compile(r"\b[0-9a-f]{21,}\b|:\d\d\.\d+Z")
WHISPER = {"type": "note", "text": "Bren is a traitor.", "member": "bren", "secret": True}
PIN = {"type": "pin-weather", "day": 6, "high_f": 117.25}
LEGS = [{"name": "The marsh", "miles": 4321, "lost_chance": 1}, {"name": "Hidden Vale", "miles": 10}]


def journey(server, **changes):
    parts = {
        "seed": SEED,
        "conditions": {"food_at_hand": True, "water_at_hand": True},
        "weather": {"climate": {"high_f": 70, "low_f": 50}, "seed": WEATHER_SEED},
        "route": {"legs": LEGS, "secret": True},
        "routine": [{"at": 3, "do": WHISPER}],
    }
    return server.party(example_party("dnd5e-2014", "stock"), **parts | changes)


def play(party):
    party.act(**WHISPER)
    party.act(**PIN)
    party.act("set-route", route={"legs": [*LEGS, LEGS[1]]})
    party.act("set-routine", routine=[{"at": 3, "do": WHISPER}, {"at": 4, "do": PIN | {"day": 7}}])
    party.advance(2)
    ok(party.gm.post("/undo"))
    party.advance(2)


def leaks(text):
    text = RANDOM_DIGITS.sub("", text)
    return [secret for secret in SECRETS if secret in text]


def streamed(caller, count):
    with caller.stream("/stream?after=0") as stream:
        return list(islice((json.loads(line[6:]) for line in stream.iter_lines() if line.startswith("data: ")), count))


@pytest.mark.parametrize("role", ["player", "member"])
def test_no_route_tells_a_player_a_secret(sqlite_server, role):
    party = journey(sqlite_server)
    caller = party.player if role == "player" else party.member("ayla", may=["forage"])
    play(party)
    party.link("bren")
    ok(party.gm.put("/schedule", {"every_seconds": 86_400}))
    journal = party.journal()
    assert leaks(json.dumps([party.read(), journal])) == SECRETS

    seen = [caller.get("/events?order=newest"), caller.post("/forecast", {"days": 7, "trials": 3})]
    seen += [caller.post("/actions", {"type": "forage"}, idempotency_key="one") for _ in range(2)]
    assert [each.is_success for each in seen] == [True, True, role == "member", role == "member"]
    seen.append(caller.post("/forecast", {"until": "arrival"}))
    for operation in OPERATIONS:
        if operation.on_party and operation.id != "streamEvents":
            path = operation.path.removeprefix("/v1/parties/{id}").format(member="ayla", token="a", webhook="a")
            seen.append(caller.request(operation.method, path, operation.example))
    assert leaks(" ".join(each.text for each in seen)) == []

    # The journal has no gaps, and reads the same live.
    theirs = ok(caller.get(f"/events?limit={len(journal)}"))["data"]
    assert [event["seq"] for event in theirs] == [event["seq"] for event in journal]
    assert streamed(caller, len(journal)) == theirs
    assert streamed(party.gm, len(journal)) == journal
    assert (theirs[0]["type"], theirs[0]["text"], theirs[0]["data"], theirs[0]["member"]) == (
        "note.added",
        "",
        {},
        None,
    )


def test_a_search_of_the_journal_tells_no_secret(sqlite_server):
    party = journey(sqlite_server)
    play(party)
    for search in ("type=route.lost", "type=weather.pinned", "type=note.added&member=bren"):
        assert ok(party.gm.get(f"/events?{search}"))["data"]
        assert ok(party.player.get(f"/events?{search}"))["data"] == []


def test_a_players_forecast_does_not_follow_pins_or_a_secret_road(sqlite_server):
    def forecasts(*actions, **changes):
        steady = {"climate": {"high_f": 70, "low_f": 50, "spread_f": 0, "wet_days": 0, "humidity": 50, "wind_mph": 0}}
        party = journey(sqlite_server, ruleset="none", members=[{"name": "Bren"}], weather=steady, **changes)
        for action in actions:
            party.act(**action)
        plan = {"days": 3, "trials": 1, "seed": 1}
        return [ok(caller.post("/forecast", plan)) for caller in (party.gm, party.player)]

    def road(miles):
        return {"legs": [{"miles": miles}, {"land": "town"}], "secret": True}

    (near, as_told), (far, as_told_again) = (forecasts(route=road(miles), conditions={}) for miles in (10, 1000))
    assert near != far
    assert as_told == as_told_again

    # Rain on the second day would fill the rain-catcher, and so show in the water that is left.
    dry = {"conditions": {}, "route": None, "supplies": {"items": [{"item": "rain-catcher", "quantity": 4}]}}
    (plain, as_told), (pinned, as_told_again) = (
        forecasts(**dry),
        forecasts({"type": "pin-weather", "day": 2, "rain_in": 3}, **dry),
    )
    assert plain != pinned
    assert as_told == as_told_again


def test_a_webhook_gets_secrets_only_if_it_asks(sqlite_server):
    party = journey(sqlite_server)
    with Receiver() as plain, Receiver() as discord, Receiver() as trusted:
        for receiver, more in ((plain, {}), (discord, {"format": "discord"}), (trusted, {"secrets": True})):
            ok(party.gm.post("/webhooks", {"url": receiver.url, **more}))
        play(party)
        eventually(lambda: {each["state"] for each in ok(party.gm.get("/webhooks"))["data"]} == {"delivered"})
    assert plain.seqs == trusted.seqs == [event["seq"] for event in party.journal()]
    assert "Day 2" in json.dumps(discord.accepted)
    assert leaks(json.dumps([plain.accepted, discord.accepted])) == []
    assert {"traitor", "route.lost", "weather.pinned"} <= set(leaks(json.dumps(trusted.accepted)))


def test_a_schedule_does_not_tell_players_that_a_secret_paused_it(sqlite_server):
    party = journey(sqlite_server)
    ok(party.gm.put("/schedule", {"every_seconds": 1, "pause_on": ["route.lost"]}))
    reason = eventually(lambda: ok(party.gm.get("/schedule"))["paused_reason"])
    assert party.journal()[-1]["text"] == reason != "The schedule is paused."
    theirs = ok(party.player.get("/schedule"))
    assert (theirs["paused_reason"], theirs["pause_on"]) == ("The schedule is paused.", [])
    last = ok(party.player.get("/events?order=newest&limit=1"))["data"][0]
    assert (last["text"], last["data"], last["by"]) == ("The schedule is paused.", {}, None)
