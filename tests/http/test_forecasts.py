"""Forecasts through a real server, whose processes share the trials."""

import json

import psutil

from tests.support.programs import eventually
from tests.support.server import ok, problem, running
from tests.support.table import plain
from waterskin.party import forecast, read_party

LINES = {"Accept": "application/x-ndjson"}
MARCHERS = {
    "name": "Marchers",
    "ruleset": "dnd5e-2014",
    "members": [{"name": f"M{number}", "stats": {"con": 12}} for number in range(6)],
    "supplies": {"items": [{"item": "ration", "quantity": 30}]},
    "conditions": {"water_at_hand": True},
    "weather": {"climate": "rainforest"},
    "route": {"legs": [{"miles": 96, "lost_chance": 0.3}]},
}
PLAN = {"until": "arrival", "trials": 150, "seed": 5}


def test_the_answer_is_that_of_one_process_and_progress_counts_every_trial(sqlite_server):
    alone = plain(forecast(read_party(MARCHERS, seed=1), PLAN, seed=0))
    assert ok(sqlite_server.anyone.post("/v1/forecast", json=PLAN | {"party": MARCHERS})) == alone

    response = sqlite_server.anyone.post("/v1/forecast", json=PLAN | {"party": MARCHERS}, headers=LINES)
    *progress, last = map(json.loads, response.text.splitlines())
    assert last == {"answer": alone}
    steps = [line["progress"] for line in progress]
    assert list(dict.fromkeys(step["stage"] for step in steps)) == ["odds", "shortfall", "proof", "advice"]
    (early,) = [step for step in steps if "odds" in step]
    assert steps[steps.index(early) + 1]["stage"] == "shortfall"
    assert early["odds"] == {name: alone[name] for name in alone.keys() - {"shortfall", "trouble", "advice"}}
    done = [step["done"] for step in steps if step["stage"] == "odds" and step is not early]
    assert len(done) > 1
    assert (done, done[-1]) == (sorted(set(done)), 150)


def test_a_fault_that_only_playing_finds_is_told_either_way(sqlite_server):
    steps = [{"type": "advance", "days": 2}, {"type": "set-status", "member": "m1", "status": 3}]
    body = {"party": MARCHERS, "steps": steps}
    refusal = problem(sqlite_server.anyone.post("/v1/forecast", json=body), 400)
    assert refusal["field"] == "steps[1].status"
    line = json.loads(sqlite_server.anyone.post("/v1/forecast", json=body, headers=LINES).text)
    assert (line["problem"]["status"], line["problem"]["detail"]) == (400, refusal["detail"])


def test_players_learn_nothing_of_a_secret_route(sqlite_server):
    party = sqlite_server.party(**MARCHERS | {"route": {"legs": [{"miles": 30}], "secret": True}})
    plan = {"days": 3, "trials": 2}
    assert ok(party.gm.post("/forecast", plan))["arrival_days"]["p50"] == 2
    told = ok(party.player.post("/forecast", plan))
    assert told["arrival_days"]["p50"] is None
    assert [(day["arrived"], day["miles_left"]["p50"]) for day in told["days"]] == [(0, None)] * 3
    problem(party.player.post("/forecast", {"until": "arrival"}), 409)


def test_hanging_up_stops_the_work(tmp_path):
    with running("sqlite", tmp_path) as server:
        key = server.party(**MARCHERS).tokens["gm"]
        body = {"party": MARCHERS | {"conditions": {"water_at_hand": True, "food_at_hand": True}}, "days": 30}
        headers = LINES | {"Authorization": f"Bearer {key}"}
        with server.anyone.stream("POST", "/v1/forecast", json=body | {"trials": 5000}, headers=headers) as response:
            lines = response.iter_lines()
            assert json.loads(next(lines))["progress"]["total"] == 5000
            at_work = psutil.Process(server.process.pid).children()
            for each in at_work:
                each.suspend()
        # A frozen task can't end by itself, and its deadline is minutes away, so only hanging up ends its process.
        assert at_work
        eventually(lambda: not all(each.is_running() for each in at_work))
