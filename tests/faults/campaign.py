"""A party under writers, a schedule, splits, merges, a webhook and a stream, with a tally of all acknowledged."""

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
_MOST_RANGERS = 80  # A campaign has room for only so many parties and tokens.


class Campaign(ExitStack):
    def __init__(self, server, name):
        super().__init__()
        self._server, self._numbers = server, count(1)
        self.party = server.party(LARDER, name=name, supplies={"items": [*LARDER["supplies"]["items"], _SPARE]})
        self.marches, self.scouts, self.answers, self.replays, self.ticks = [], {}, [], 0, 0
        self.rangers, self.outposts, self.merges = {}, [], 0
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
        # A long run sends more scouts than a table's tokens may split off, so the admin sends them.
        sent = self._write("POST", "/split", body, f"send-{scout}-of-{self.party.id}", self.party.admin)
        self.scouts[sent["new_party"]["id"]] = scout

    def swap_a_ranger(self, random):
        """A ranger goes out as a linked party, and may come back, with or without the rest of it."""
        if len(self.outposts) >= _MOST_RANGERS:
            return
        ranger = f"ranger-{next(self._numbers)}"
        self._write("PUT", f"/members/{ranger}", {"name": ranger, "needs": {"food": 0}}, f"hire-{ranger}")
        token = self._member_token(ranger)
        away = self._write("POST", "/split", {"members": [ranger], "linked": True}, f"send-{ranger}")["new_party"]["id"]
        self.outposts.append(away)
        way_back = random.choice([None, {}, {"members": [ranger]}])
        if way_back is not None:
            self._write("POST", "/merge", {"party": away, "clocks": "ignore"} | way_back, f"recall-{ranger}")
            self.merges += 1
        self.rangers[ranger] = away if way_back is None else self.party.id, token

    def _member_token(self, member):
        # A repeated answer has no secret, so a token whose first answer was lost is revoked and made again.
        body, key = {"role": "member", "member": member}, f"link-{next(self._numbers)}"
        made = ok(insist(lambda: self.party.gm.post("/tokens", body, idempotency_key=key)))
        if not made["token"]:
            ok(insist(lambda: self.party.gm.delete(f"/tokens/{made['id']}", idempotency_key=f"un{key}")))
        return made["token"] or self._member_token(member)

    def _write(self, method, path, body, key, caller=None):
        response = insist(lambda: (caller or self.party.gm).request(method, path, body, idempotency_key=key))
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
        self._check_each_member_is_in_one_party()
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
        # A version for its making, for each day, and for each time that somebody came or went.
        assert read["version"] == 1 + read["day"] + 2 * len(self.scouts) + 2 * len(self.rangers) + self.merges

    def _check_each_split_was_whole(self):
        for party_id, scout in self.scouts.items():
            read = ok(self._server.admin.get(f"/v1/parties/{party_id}"))
            assert [member["id"] for member in read["members"]] == [scout]
            assert [line["quantity"] for line in read["supplies"]["items"]] == [_PACKED]

    def _check_each_member_is_in_one_party(self):
        linked = ok(self.party.player.get("/linked?limit=1000"))["data"]
        assert [each["id"] for each in linked] == sorted([self.party.id, *self.outposts])
        found = sorted((member["id"], each["id"]) for each in linked for member in each["members"])
        assert found == sorted([("ayla", self.party.id), *((id, where) for id, (where, _) in self.rangers.items())])
        for where, token in self.rangers.values():
            assert ok(self._server.client(token).get("/v1/whoami"))["party"] == where

    def _check_each_event_was_delivered_in_order(self, journal):
        eventually(lambda: ok(self.party.gm.get("/webhooks"))["data"][0]["pending"] == 0, PATIENCE, "the webhook")
        # A crash may repeat a delivery, and its id tells the receiver so.
        firsts = {}
        for delivery in self.receiver.deliveries:
            assert firsts.setdefault(delivery.headers["webhook-id"], delivery.json["data"]) == delivery.json["data"]
        assert list(firsts.values()) == [{"party": self.party.id, **event} for event in journal]
