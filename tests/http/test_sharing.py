"""On a shared server, no tenant can hurt another. `tests/bench/neighbours.py` times the same."""

import json
import select
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from tests.faults.tools import PATIENCE, waterskin_with
from tests.support.connections import head, opened
from tests.support.contract import OPERATIONS, Furnished
from tests.support.limits import MIB, party
from tests.support.programs import eventually
from tests.support.server import LARDER, Server, StoredParty, ok, problem
from waterskin.service.core.pool import EVERY_CORE

MARCHERS = party(6) | {"weather": {"climate": "rainforest"}}
LONG_FORECAST = json.dumps({"party": MARCHERS, "days": 30, "trials": 500}).encode()


def answered(connections):
    return select.select(connections, [], [], 0)[0]


def until_closed(connection):
    with connection, connection.makefile("rb") as answer:
        return answer.read()


def test_a_connection_that_stalls_is_closed_but_a_quiet_stream_is_not(tmp_path):
    hasty = waterskin_with("server.SILENT_SECONDS = uploads.PATIENCE_SECONDS = problems._HEAR_OUT_SECONDS = 1")
    with Server(tmp_path, command=hasty) as server:
        stored = server.party(LARDER)
        with stored.player.stream("/stream") as stream:
            silent, mid_headers = opened(server), opened(server, b"GET /healthz HTTP/1.1\r\nHo")
            mid_body = opened(server, head("/v1/simulate", MIB) + b"{")
            assert until_closed(silent) == until_closed(mid_headers) == b""
            assert b"took too long" in until_closed(mid_body)
            stored.advance()
            assert "id: 1" in stream.iter_lines()


def test_unfinished_bodies_take_no_more_than_their_callers_room(tmp_path):
    with Server(tmp_path) as server, ExitStack() as stack:
        stored, large = server.party(LARDER), json.dumps({"party": LARDER}).encode().ljust(MIB)
        unfinished = head("/v1/simulate", MIB) + b" " * (MIB - 1)
        connections = [stack.enter_context(opened(server, unfinished)) for _ in range(40)]
        eventually(lambda: len(answered(connections)) >= 40 - 32)
        assert {each.recv(12) for each in answered(connections)} == {b"HTTP/1.1 503"}

        ok(server.anyone.post("/v1/simulate", json={"party": LARDER}))
        ok(stored.gm.post("/advance", b'{"days": 1}'.ljust(MIB)))
        # A made-up token is refused long before the end of its body.
        forged = stack.enter_context(opened(server, head(f"{stored.path}/advance", MIB, f"ws_{stored.id}_{'0' * 40}")))
        forged.sendall(b" " * 2**15)
        assert forged.recv(12) == b"HTTP/1.1 401"

        stack.close()
        eventually(lambda: server.anyone.post("/v1/simulate", content=large).is_success)


def test_a_party_shares_its_room_for_bodies_with_those_that_were_split_from_it(tmp_path):
    with Server(tmp_path) as server, ExitStack() as stack:
        first, other = server.party(LARDER, members=[{"name": "Ayla"}, {"name": "Bren"}]), server.party(LARDER)
        offshoot = StoredParty(server, ok(first.gm.post("/split", {"members": ["Bren"]})))
        connections = [
            stack.enter_context(opened(server, head(f"{each.path}/advance", MIB, each.tokens["gm"]) + b" " * (MIB - 1)))
            for each in (first, offshoot) * 20
        ]
        eventually(lambda: len(answered(connections)) >= 40 - 32)
        assert {each.recv(12) for each in answered(connections)} == {b"HTTP/1.1 503"}
        ok(other.gm.post("/advance", b'{"days": 1}'.ljust(MIB)))


def test_a_body_in_chunks_is_read_whole_whatever_length_it_declares(tmp_path):
    with Server(tmp_path) as server:
        stored = server.party(LARDER)
        start = head(f"{stored.path}/advance", 7, stored.tokens["gm"]).removesuffix(b"\r\n")
        chunks = b'7\r\n{"days"\r\n4\r\n: 1}\r\n0\r\n\r\n'
        with opened(server, start + b"Transfer-Encoding: chunked\r\n\r\n" + chunks) as connection:
            assert connection.recv(12) == b"HTTP/1.1 200"


def test_guests_forecasts_keep_no_game_master_out_and_stop_when_they_hang_up(tmp_path):
    def guests_turned_away():
        plan = {"party": LARDER, "days": 1, "trials": 1}
        return server.anyone.post("/v1/forecast", json=plan).status_code == 503

    def counts():
        return [
            line for line in server.admin.get("/metrics").text.splitlines() if '_count{operation="forecast"' in line
        ]

    with Server(tmp_path) as server:
        stored, most = server.party(MARCHERS), 9 * EVERY_CORE
        with ExitStack() as stack:
            request = head("/v1/forecast", len(LONG_FORECAST)) + LONG_FORECAST
            connections = [stack.enter_context(opened(server, request)) for _ in range(most + 1)]
            eventually(lambda: answered(connections))
            assert guests_turned_away()
            ok(stored.gm.post("/forecast", {"days": 3, "trials": 10}))
        # Only a forecast that was stopped is counted as a 400.
        eventually(lambda: any(line.endswith(f'status="400"}} {most}.0') for line in counts()))
        assert not guests_turned_away()
        assert "Traceback" not in server.log


def test_a_run_of_small_simulations_is_moved_out_of_the_way_and_never_refused(tmp_path):
    body = {"party": party(10), "steps": [{"type": "advance", "days": 60}]}
    with Server(tmp_path, command=waterskin_with("pool._SECONDS_IN_PLACE = 0.02")) as server:
        with ThreadPoolExecutor(32) as threads:
            answers = list(threads.map(lambda _: ok(server.anyone.post("/v1/simulate", json=body)), range(64)))
        assert {answer["party"]["day"] for answer in answers} == {60}
        # Only the first process is started for no work.
        assert len(psutil.Process(server.process.pid).children()) > 1 or EVERY_CORE == 1


def test_every_operation_works_for_a_tenant_that_has_had_its_share(tmp_path, sink):
    with Server(tmp_path, command=waterskin_with("pool._SECONDS_IN_PLACE = 0")) as server:
        furnished = Furnished(server, sink)
        for operation in OPERATIONS:
            if operation.on_party and operation.method != "GET":
                response = Furnished(server, sink).send(operation, server.admin.token)
            else:
                response = furnished.send(operation, server.admin.token)
            assert response.is_success, operation.id

        thirsty = server.party(party(1) | {"ruleset": "dnd5e-2014", "conditions": {"water_ration": 0.5}})
        assert problem(thirsty.gm.post("/advance", {"days": 1, "table_dice": True}), 409)["roll"]["dice"] == "1d20"
        assert problem(thirsty.gm.post("/advance", {"days": 367}), 400)["field"] == "days"


def test_a_process_for_long_work_starts_with_the_server_and_stops_with_it(tmp_path):
    with Server(tmp_path) as server:
        (child,) = eventually(psutil.Process(server.process.pid).children)
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0
        eventually(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)
        assert "Traceback" not in server.log


def test_a_short_admin_key_cannot_be_found_by_guessing_on(tmp_path):
    with Server(tmp_path, admin_key="1234") as server:
        assert "could be guessed" in server.log
        server.admin = server.client("1234")
        stored, other = server.party(LARDER), server.party(LARDER)
        statuses = [server.client(str(guess)).get("/v1/parties").status_code for guess in range(1200, 1240)]
        assert statuses == [401] * 20 + [429] * 20
        problem(stored.gm.post("/merge", {"party": other.id, "token": "1234"}), 429)
        assert server.log.count("20 wrong keys came within a minute, the last from 127.0.0.1") == 1
        assert stored.advance()["party"]["day"] == 1


@pytest.fixture(scope="module", params=["sqlite", "redis"])
def server(request):
    return request.getfixturevalue(f"{request.param}_server")


def test_an_answer_kept_for_a_retry_goes_with_its_party(server):
    created = [server.admin.post("/v1/parties", LARDER, idempotency_key="doomed") for _ in range(2)]
    assert (created[1].headers["idempotent-replayed"], created[1].json()["party"]) == ("true", ok(created[0])["party"])
    path = f"/v1/parties/{created[0].json()['party']['id']}"
    ok(server.admin.patch(path, {}, idempotency_key="nothing"))
    for _ in range(2):
        ok(server.admin.delete(path, idempotency_key="deletion"))
    problem(server.admin.patch(path, {}, idempotency_key="nothing"), 404)


def test_splitting_makes_only_so_many_parties(server):
    def split(stored, caller=None):
        ok(stored.gm.put("/members/scout", {"name": "Scout"}))
        return (caller or stored.gm).post("/split", {"members": ["scout"]})

    first = server.party(LARDER)
    parties = [first]
    for number in range(100):
        parties.append(type(first)(server, ok(split(parties[number // 2]))))
    assert "100 parties" in problem(split(parties[-1]), 409)["detail"]
    ok(first.gm.delete())
    problem(split(parties[-1]), 409)
    parties.append(type(first)(server, ok(split(parties[-1], parties[-1].admin))))
    ok(parties.pop(50).gm.delete())
    parties.append(type(first)(server, ok(split(parties[-1]))))
    for each in parties[1:]:
        ok(each.gm.delete())
    if server.redis:
        assert not server.redis.client.keys(f"*offshoots-{first.id}")


def test_a_small_seed_gets_a_warning_that_players_never_see(sqlite_server):
    def made(**seed):
        return ok(sqlite_server.admin.post("/v1/parties", LARDER | seed))

    small = made(seed=1234)
    assert "leave `seed` out" in small["warnings"][0]
    assert small["last_seq"] == 0
    assert made(seed=7_302_914_558_120_443)["warnings"] == []
