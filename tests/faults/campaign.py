"""A party under writers, a schedule, splits, a webhook and a stream, with a tally of all that was acknowledged."""

from contextlib import ExitStack
from itertools import count

from tests.faults.tools import (
    PATIENCE,
    Follower,
    assert_clock_stock_and_journal_agree,
    insist,
    set_ticking,
    ticks_and_days,
    told,
)
from tests.support.programs import eventually
from tests.support.receiver import Receiver
from tests.support.server import LARDER, ok

_SPARE = {"id": "spare", "item": "ration", "quantity": 10**9, "reserved": True}
_PACKED = 3  # rations that a scout takes


class Campaign(ExitStack):
    def __init__(self, server, name):
        super().__init__()
        self._server, self._numbers = server, count(1)
        self.party = server.party(LARDER, name=name, supplies={"items": [*LARDER["supplies"]["items"], _SPARE]})
        self.marches, self.scouts, self.answers, self.replays, self.ticks = [], {}, [], 0, 0
        self.receiver = self.enter_context(Receiver())
        ok(self.party.gm.post("/webhooks", {"url": self.receiver.url}))
        self.follower = self.enter_context(Follower(self.party))
        self._first_tick = set_ticking(self.party)

    def march(self):
        """A day passes, and a quantity goes missing that tells this write from any other."""
        number = next(self._numbers)
        steps = [{"type": "remove-stock", "id": "spare", "quantity": number}, {"type": "advance", "days": 1}]
        self._write("POST", "/actions", {"type": "batch", "actions": steps}, f"march-{number}")
        self.marches.append(number)

    def send_a_scout(self):
        scout = f"scout-{next(self._numbers)}"
        self._write("PUT", f"/members/{scout}", {"name": scout, "needs": {"food": 0}}, f"hire-{scout}")
        body = {"members": [scout], "supplies": {"items": [{"id": "food", "quantity": _PACKED}]}}
        self.scouts[self._write("POST", "/split", body, f"send-{scout}")["new_party"]["id"]] = scout

    def _write(self, method, path, body, key):
        response = insist(lambda: self.party.gm.request(method, path, body, idempotency_key=key))
        self.replays += "idempotent-replayed" in response.headers
        self.answers.append(answer := ok(response))
        return answer

    def check(self):
        """When the writers have stopped."""
        self._check_each_slot_applied_once()
        ok(insist(lambda: self.party.gm.delete("/schedule")))
        journal = assert_clock_stock_and_journal_agree(self.party, given_away=_PACKED * len(self.scouts))
        self._check_each_write_applied_once(journal)
        self._check_each_split_was_whole()
        self.follower.assert_has(journal)
        self._check_each_event_was_delivered_in_order(journal)

    def _check_each_slot_applied_once(self):
        self.ticks, days = ticks_and_days(self.party, self._first_tick)
        assert days == self.ticks + len(self.marches)

    def _check_each_write_applied_once(self, journal):
        missing = [data["quantity"] for data in told(journal, "stock.removed") if data["id"] == "spare"]
        assert sorted(missing) == sorted(self.marches)
        for answer in self.answers:
            assert answer["events"] == journal[answer["last_seq"] - len(answer["events"]) : answer["last_seq"]]
        read = self.party.read()
        assert read["supplies"]["items"][1]["quantity"] == _SPARE["quantity"] - sum(self.marches)
        # A version for its making, for each day, and for each scout's coming and going.
        assert read["version"] == 1 + read["day"] + 2 * len(self.scouts)

    def _check_each_split_was_whole(self):
        assert [member["id"] for member in self.party.read()["members"]] == ["ayla"]
        for party_id, scout in self.scouts.items():
            read = ok(self._server.admin.get(f"/v1/parties/{party_id}"))
            assert [member["id"] for member in read["members"]] == [scout]
            assert [line["quantity"] for line in read["supplies"]["items"]] == [_PACKED]

    def _check_each_event_was_delivered_in_order(self, journal):
        eventually(lambda: ok(self.party.gm.get("/webhooks"))["data"][0]["pending"] == 0, PATIENCE, "the webhook")
        # A crash may repeat a delivery, and its id tells the receiver so.
        firsts = {}
        for delivery in self.receiver.deliveries:
            assert firsts.setdefault(delivery.headers["webhook-id"], delivery.json["data"]) == delivery.json["data"]
        assert list(firsts.values()) == [{"party": self.party.id, **event} for event in journal]
