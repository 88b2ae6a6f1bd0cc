"""Ticks and webhooks with the real clock: inside `waterskin serve` on SQLite, and through rq on Redis."""

from datetime import datetime

import pytest
import standardwebhooks

from tests.support.programs import RedisServer, eventually
from tests.support.receiver import Receiver
from tests.support.server import LARDER, Server, Worker, ok, running


def test_days_pass_once_each_with_nobody_connected(store_kind, tmp_path):
    with running(store_kind, tmp_path, workers=2) as server:
        parties = [server.party(LARDER) for _ in range(20)]
        firsts = [next_at(party.gm.put("/schedule", {"every_seconds": 1})) for party in parties]
        eventually(lambda: parties[-1].read()["day"] >= 2)
        for party, first in zip(parties, firsts, strict=True):
            # An export is of one moment.
            export = ok(party.gm.get("/export"))
            ticks = round((datetime.fromisoformat(export["schedule"]["next_at"]) - first).total_seconds())
            assert [event["data"]["day"] for event in export["events"]] == list(range(1, ticks + 1))
        assert [worker.stop() for worker in server.workers] == [0] * len(server.workers)
        assert server.stop() == 0
        assert not any("Traceback" in program.log for program in (server, *server.workers))


@pytest.mark.parametrize("address", [":a%2F%3F%23%25@z@127.0.0.1:{port}/3", "127.0.0.1:{port}/3?password=a/?%23%25@z"])
def test_a_redis_with_a_password_is_signed_in_to_on_every_connection(address, tmp_path):
    with RedisServer(tmp_path / "redis") as redis:
        redis.client.config_set("requirepass", "a/?#%@z")
        url = "redis://" + address.format(port=redis.port)
        with Server(tmp_path, url) as server, Worker(tmp_path / "worker.log", url):
            party = server.party(LARDER)
            assert redis.client.client_kill_filter(_type="normal", skipme=True) > 0
            eventually(lambda: party.gm.put("/schedule", {"every_seconds": 1}).is_success)
            eventually(lambda: party.gm.get().json().get("day", 0) >= 2)
        assert list(redis.client.info("keyspace")) == ["db3"]


def next_at(response):
    return datetime.fromisoformat(ok(response)["next_at"])


def test_a_receiver_that_fails_then_recovers_gets_every_event_in_order(server):
    with Receiver(204, (503, {"Retry-After": "1"})) as receiver:
        party = server.party()
        secret = ok(party.gm.post("/webhooks", {"url": receiver.url}))["secret"]
        party.advance(2)
        last_seq = party.advance(2)["last_seq"]
        eventually(lambda: ok(party.gm.get("/webhooks"))["data"][0]["pending"] == 0)
    assert receiver.seqs == list(range(1, last_seq + 1))
    for headers, body, _ in receiver.deliveries:
        assert standardwebhooks.Webhook(secret).verify(body, headers)["data"]["party"] == party.id
    (webhook,) = ok(party.gm.get("/webhooks"))["data"]
    assert (webhook["last_attempt"]["status"], webhook["last_failure"]["status"]) == (204, 503)
    assert "secret" not in webhook
