"""The engine in a browser answers as a server does."""

import re

import pytest

from tests.support.contract import BY_ID, OPERATIONS
from tests.support.engine import starting
from tests.support.server import StoredParty, ok, problem
from waterskin.party.starters import STARTER_IDS
from waterskin.rules.registry import RULESETS

DAY = {"type": "advance", "days": 1, "play_through": True}


def without_id(party):
    return {name: value for name, value in party.read().items() if name not in ("id", "version")}


def moved(party, to):
    return StoredParty(to, ok(to.admin.post("/v1/parties/import", party.gm.get("/export").content)))


@pytest.mark.parametrize(("starter", "ruleset"), [*zip(STARTER_IDS, RULESETS, strict=False)][:2])
def test_a_starter_played_for_30_days_has_the_same_journal(engine, sqlite_server, starter, ruleset):
    here, there = (host.party(starting(starter, ruleset)) for host in (engine, sqlite_server))
    for party in here, there:
        for _ in range(31):
            party.act(**DAY)
        ok(party.gm.post("/undo"))
    assert here.read()["hour"] == 30 * 24
    assert here.journal() == there.journal()
    assert without_id(here) == without_id(there)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_ruleset_plays_the_same(engine, sqlite_server, ruleset):
    starter = STARTER_IDS[list(RULESETS).index(ruleset) % len(STARTER_IDS)]
    body = {"party": starting(starter, ruleset), "steps": [DAY | {"days": 30}]}
    assert ok(engine.admin.post("/v1/simulate", body)) == ok(sqlite_server.admin.post("/v1/simulate", body))


def test_an_export_moves_both_ways_and_plays_on_as_if_it_had_stayed(engine, sqlite_server):
    stays, travels = (sqlite_server.party(starting("desert")) for _ in range(2))
    ok(travels.gm.put("/schedule", {"cron": "0 6 1 1 *", "timezone": "Europe/Oslo"}))
    for host in engine, sqlite_server:
        for party in stays, travels:
            party.act(**DAY | {"days": 3})
        journal = travels.journal()
        travels = moved(travels, host)
        assert travels.journal() == journal
        assert without_id(travels) == without_id(stays)
        schedule = ok(travels.gm.get("/schedule"))
        assert (schedule["timezone"], schedule["paused"]) == ("Europe/Oslo", True)


def test_a_forecast_is_the_same(engine, sqlite_server):
    plan = {"party": starting("desert"), "days": 10, "trials": 20, "seed": 1}
    assert ok(engine.admin.post("/v1/forecast", plan)) == ok(sqlite_server.admin.post("/v1/forecast", plan))


def test_what_needs_no_party_is_answered_alike(engine, sqlite_server):
    """The site leaves out modules that it doesn't use, so this also finds one that an operation imports late."""
    assert ok(engine.anyone.get("/openapi.json")) == ok(sqlite_server.anyone.get("/openapi.json"))
    tags = {"Rules", "Starters", "Climates", "Calculators"}
    for operation in (each for each in OPERATIONS if tags & {*each.entry["tags"]} or each.id == "makeQrCode"):
        values = {each["name"]: each["example"] for each in operation.entry["parameters"] if each["in"] == "path"}
        seeded = "seed" in (operation.example or {}) or not operation.example
        request = operation.method, operation.path.format(**values), operation.example
        here, there = (host.admin.request(*request) for host in (engine, sqlite_server))
        assert (operation.id, here.status_code) == (operation.id, there.status_code)
        assert here.json() == there.json() or not seeded, operation.id


@pytest.mark.parametrize("id", ["setSchedule", "createWebhook", "createToken", "getFoundryModule", "getRoll20Script"])
def test_what_needs_a_server_says_so(engine, id):
    party, operation = engine.party(), BY_ID[id]
    refusal = engine.admin.request(operation.method, re.sub("{id}", party.id, operation.path), operation.example)
    assert "needs a Waterskin server" in problem(refusal, 409)["message"]


def test_brackets_and_quotes_in_a_text_are_no_nesting(engine):
    names = [f'{number} \\"{"[" * 30}\\' for number in range(20)]
    party = engine.party(ruleset="none", members=[{"name": name} for name in names])
    assert [member["name"] for member in party.read()["members"]] == names


@pytest.mark.parametrize("depth", [100, 398, 200_000])
@pytest.mark.parametrize("path", ["/v1/parties", "/v1/parties/import"])
def test_a_file_that_is_nested_too_deeply_is_refused_and_the_engine_goes_on(engine, path, depth):
    body = b'{"format": 1, "party": ' + b"[" * depth + b"]" * depth + b"}"
    assert "nested" in problem(engine.admin.post(path, body), 400)["detail"]
    assert engine.party().advance()["party"]["hour"] == 24
