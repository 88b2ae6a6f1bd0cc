"""Versions, idempotency, CORS, problems and the rate limit."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from uuid import uuid4

import pytest

from tests.support.receiver import Receiver
from tests.support.server import ADMIN_KEY, DESERT, LARDER, Server, ok, problem
from waterskin.http.rate_limit import RateLimit
from waterskin.service.refusals import TooFast

A_DAY = {"days": 1}


@pytest.mark.parametrize(
    ("tag", "status"), [('"2"', 200), ('"1", "2"', 200), ("*", 200), ("2", 200), ('"1"', 412), ('W/"2"', 412)]
)
def test_if_match_compares_strongly(server, tag, status):
    party = server.party(LARDER)
    party.advance()
    assert party.gm.post("/advance", A_DAY, if_match=tag).status_code == status
    assert party.read()["day"] == (2 if status == 200 else 1)


def test_401_and_404_come_before_412(server):
    problem(server.client("wrong").post(f"{server.party().path}/advance", A_DAY, if_match='"9"'), 401)
    problem(server.admin.post("/v1/parties/nobody/advance", A_DAY, if_match='"9"'), 404)


@pytest.mark.parametrize(("tag", "status"), [('"1"', 304), ('W/"1"', 304), ('"0", "1"', 304), ("*", 304), ('"0"', 200)])
def test_if_none_match_compares_weakly(server, tag, status):
    response = server.party().player.get(if_none_match=tag)
    assert (response.status_code, response.headers["etag"]) == (status, '"1"')


def test_a_repeat_gets_the_first_answer_even_with_an_old_if_match(server):
    party = server.party(LARDER)
    first = party.gm.post("/advance", A_DAY, idempotency_key="monday", if_match='"1"')
    party.advance()
    again = party.gm.post("/advance", A_DAY, idempotency_key='"monday"', if_match='"1"')
    assert (again.content, again.headers["etag"], again.headers["idempotent-replayed"]) == (
        first.content,
        '"2"',
        "true",
    )
    assert "idempotent-replayed" not in first.headers
    assert party.read()["day"] == 2


def test_a_key_is_for_one_request_by_one_caller(server):
    party, key = server.party(LARDER), str(uuid4())
    ok(party.gm.post("/advance", A_DAY, idempotency_key=key))
    problem(party.gm.post("/advance", {"days": 2}, idempotency_key=key), 422)
    problem(party.gm.post("/undo", A_DAY, idempotency_key=key), 422)
    assert ok(party.admin.post("/advance", A_DAY, idempotency_key=key))["party"]["day"] == 2
    assert problem(party.gm.post("/advance", A_DAY, idempotency_key="k" * 256), 400)["field"] == "Idempotency-Key"


def test_a_refusal_doesnt_use_up_its_key(server):
    party = server.party(LARDER)
    problem(party.gm.post("/undo", idempotency_key="key"), 409)
    party.advance()
    assert ok(party.gm.post("/undo", idempotency_key="key"))["party"]["day"] == 0


def test_repeats_at_the_same_moment_apply_once(server):
    party, key = server.party(LARDER), str(uuid4())
    with ThreadPoolExecutor(10) as threads:
        list(threads.map(lambda _: ok(party.gm.post("/advance", A_DAY, idempotency_key=key)), range(10)))
        made = list(threads.map(lambda _: ok(server.admin.post("/v1/parties", DESERT, idempotency_key=key)), range(10)))
    assert party.read()["day"] == 1
    assert len({each["party"]["id"] for each in made}) == 1
    assert [each["tokens"] for each in made].count({"gm": None, "player": None}) == 9


def test_a_repeat_shows_no_secret(server):
    party = server.party()
    with Receiver() as receiver:
        for path, body, secret in ("/tokens", {"role": "gm"}, "token"), ("/webhooks", {"url": receiver.url}, "secret"):
            first, again = (party.gm.post(path, body, idempotency_key=path) for _ in range(2))
            assert first.json()[secret]
            assert (again.status_code, again.json()) == (201, first.json() | {secret: None})


def test_a_repeated_deletion_still_succeeds(server):
    party = server.party()
    assert [party.gm.delete(idempotency_key="key").status_code for _ in range(2)] == [204, 204]


def test_a_preflight_allows_every_method_and_header_of_its_path(sqlite_server):
    asked = {"origin": "https://foundry.example", "access-control-request-method": "PATCH"}
    response = sqlite_server.anyone.options("/v1/parties/any/members/ayla", headers=asked)
    assert (response.status_code, response.headers["access-control-allow-origin"]) == (204, "*")
    assert response.headers["access-control-allow-methods"] == "GET, HEAD, PUT, PATCH, DELETE, OPTIONS"
    for header in ("Authorization", "Content-Type", "Idempotency-Key", "If-Match"):
        assert header in response.headers["access-control-allow-headers"]


@pytest.mark.parametrize(
    ("method", "path", "status", "name"),
    [
        ("GET", "/nowhere", 404, "not-found"),
        ("POST", "/v1/rules/dragon107/nothing", 404, "not-found"),
        ("GET", "/v1/rulesets/gurps", 404, "not-found"),
        ("DELETE", "/v1/simulate", 405, "method-not-allowed"),
        ("GET", "/v1/parties", 401, "unauthorized"),
        ("POST", "/v1/simulate", 400, "invalid"),
        ("GET", "/v1/items?limt=5", 400, "invalid"),
    ],
)
def test_every_error_is_a_problem_that_any_origin_may_read(sqlite_server, method, path, status, name):
    response = sqlite_server.anyone.request(method, path)
    assert problem(response, status)["type"] == f"urn:waterskin:{name}"
    assert response.headers["access-control-allow-origin"] == "*"
    assert "ETag" in response.headers["access-control-expose-headers"]


def test_a_problem_names_the_field(sqlite_server):
    typo = DESERT | {"members": [{"name": "Ayla", "stats": {"con": 12, "strr": 14}}]}
    found = problem(sqlite_server.admin.post("/v1/parties", typo), 400)
    assert found["field"] == "members[0].stats.strr"
    assert "`str`" in found["detail"]


@pytest.mark.parametrize(("key", "status"), [(ADMIN_KEY, 413), ("wrong", 401)])
def test_a_caller_who_sends_everything_before_reading_still_gets_the_refusal(sqlite_server, key, status):
    with closing(HTTPConnection("127.0.0.1", sqlite_server.port)) as connection:
        connection.request("POST", "/v1/parties", b" " * 20 * 2**20, {"Authorization": f"Bearer {key}"})
        assert connection.getresponse().status == status


def test_head_answers_as_get_does_without_a_body(sqlite_server):
    party = sqlite_server.party()
    head, get = party.gm.request("HEAD"), party.gm.get()
    assert (head.content, head.headers["content-length"]) == (b"", str(len(get.content)))


def test_metrics_show_lag_and_backlog(server):
    with Receiver() as receiver:
        receiver.answers = [(503, {"Retry-After": "600"})]
        party = server.party()

        def figures():
            lines = server.admin.get("/metrics").text.splitlines()
            return {name: float(value) for name, _, value in (line.rpartition(" ") for line in lines if line[0] != "#")}

        before = figures()
        ok(party.gm.post("/webhooks", {"url": receiver.url}))
        party.advance()
        assert figures()["waterskin_webhook_backlog"] == before["waterskin_webhook_backlog"] + 1
        assert "waterskin_tick_lag_seconds" in before
        ok(party.gm.delete())


def test_each_caller_has_a_rate_of_its_own(tmp_path):
    with Server(tmp_path, rate_limit=3) as server:
        party = server.party()
        assert [party.gm.get().status_code for _ in range(3)] == [200] * 3
        refused = party.gm.post("/advance", A_DAY)
        assert 1 <= int(refused.headers["retry-after"]) <= 60
        problem(refused, 429)
        assert [server.client(f"guess-{n}").get(party.path).status_code for n in range(4)] == [401, 401, 401, 429]
        assert ok(party.player.get())["day"] == 0
        assert server.anyone.get("/healthz").status_code == server.anyone.get("/readyz").status_code == 200


def test_the_rate_starts_afresh_after_a_minute():
    now = 100
    rate = RateLimit(1, clock=lambda: now)
    rate.count("ayla")
    now = 145
    with pytest.raises(TooFast, match="Wait 15 s"):
        rate.count("ayla")
    now = 160
    rate.count("ayla")


@pytest.mark.parametrize("path", ["/openapi.json", "/v1/supplies", "/clients/web/src/live.js"])
def test_what_is_the_same_for_everybody_is_compressed_for_those_who_accept_it(sqlite_server, path):
    packed, plain = (sqlite_server.anyone.get(path, headers={"accept-encoding": each}) for each in ("gzip", "gzip;q=0"))
    assert (packed.content, "content-encoding" in plain.headers) == (plain.content, False)
    assert int(packed.headers["content-length"]) < len(plain.content) / 2
    assert "content-encoding" not in sqlite_server.party().gm.get("/export", accept_encoding="gzip").headers


def test_the_docs_with_a_closing_slash_lead_to_where_their_links_work(sqlite_server):
    response = sqlite_server.anyone.get("/docs/")
    assert (response.status_code, response.headers["location"]) == (308, "../docs")


@pytest.mark.parametrize("typed", ["GMT+2", "UTC+2", "gmt-5"])
def test_an_offset_is_never_corrected_to_the_zone_with_the_opposite_sign(sqlite_server, typed):
    response = sqlite_server.party().gm.put("/schedule", {"cron": "0 20 * * *", "timezone": typed})
    assert "Name a place" in problem(response, 400)["detail"]
