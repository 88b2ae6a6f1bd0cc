"""Ticks and webhooks with the real clock: inside `waterskin serve` on SQLite, and through rq on Redis."""

from datetime import datetime

import standardwebhooks

from tests.support.programs import eventually
from tests.support.receiver import Receiver
from tests.support.server import LARDER, ok, running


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
