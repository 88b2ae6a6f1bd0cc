"""What is past a limit is refused and changes nothing, in little memory. `tests/bench/limits.py` times the same."""

import pytest

from tests.support.limits import EVERYBODY, FULL, PAST, WATER, WITHIN, add, cap_memory, party
from tests.support.programs import seconds_worked
from tests.support.server import ok, problem, running

LONG = ["create, fodder by name", "sync, all overdrawn", "split", "simulate", "member-days"]


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    with running("sqlite", tmp_path_factory.mktemp("capped")) as server:
        cap_memory(server)
        yield server


def everything(server, stored):
    return ok(stored.gm.get("/export")), stored.read()["version"], ok(server.admin.get("/v1/parties"))


@pytest.mark.parametrize("name", PAST)
def test_a_request_past_a_limit_is_refused_by_name_and_changes_nothing(capped, name):
    request = PAST[name]
    stored = capped.party(request.on)
    before = everything(capped, stored)
    assert request.says in problem(request.send(capped, stored.id, request.content()), request.status)["detail"]
    unchanged = everything(capped, stored) == before
    assert unchanged
    ok(stored.gm.delete())


def test_a_body_of_no_stated_length_is_cut_off_at_the_limit(capped):
    chunks = (b" " * 2**16 for _ in range(17))
    problem(capped.anyone.post("/v1/simulate", content=chunks), 413)


def test_a_merge_past_the_most_members_changes_neither_party(capped):
    full, other = capped.party(FULL), capped.party(party(1), members=[{"name": "Odo", "stats": {"con": 9}}])
    assert "500" in problem(full.admin.post("/merge", {"party": other.id}), 413)["detail"]
    assert [each.read()["version"] for each in (full, other)] == [1, 1]


def test_a_party_cannot_pile_up_without_end(capped):
    stored, fodder = capped.party(party(500)), add([WATER | {"for": EVERYBODY}] * 290)
    for _ in range(3):  # each takes a little over 1 MiB to store
        ok(stored.gm.post("/actions", fodder))
    assert "4 MiB" in problem(stored.gm.post("/actions", fodder), 413)["detail"]
    assert ok(capped.admin.post("/v1/parties/import", stored.gm.get("/export").content))["party"]["hour"] == 0


@pytest.mark.parametrize("name", WITHIN)
def test_a_request_at_the_limits_succeeds_and_its_long_work_is_done_in_the_pool(capped, name):
    request = WITHIN[name]
    stored = capped.party(request.on)
    own_before, pool_before = seconds_worked(capped.process.pid)
    response = request.send(capped, stored.id, request.content())
    assert response.status_code == request.status, response.text
    if name in LONG:
        own, pool = seconds_worked(capped.process.pid)
        assert own - own_before < pool - pool_before
