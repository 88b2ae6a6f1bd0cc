"""A party that splits and merges, and takes each back. It has one writer, since another would put undo out of reach."""

from itertools import count

from tests.faults.tools import insist
from tests.support.server import LARDER, StoredParty, ok

_MEMBERS = [{"name": "Ayla"}, {"name": "Bren"}]
_FOOD = {"id": "food", "item": "ration", "quantity": 100}
_MOST_GROUPS = 80  # A campaign has room for only so many parties.


class Regrouped:
    def __init__(self, server):
        self._server, self._numbers = server, count(1)
        self._home = server.party(LARDER, members=_MEMBERS, supplies={"items": [_FOOD]})
        self._token = self._home.member("bren").token
        self.groups, self.changes = [self._home], 0

    def change(self, random):
        """Each step is checked at once, so a crash that left half of it done shows."""
        if len(self.groups) >= _MOST_GROUPS:
            return
        home = self._home
        made = self._write(home, "/split", {"members": ["bren"], "supplies": "share", "linked": True})
        self.groups.append(away := StoredParty(self._server, made | {"tokens": home.tokens}))
        self._assert_bren_is_in(away)
        if random.random() < 0.5:
            self._write(home, "/merge", {"party": away.id})
            self._assert_bren_is_in(home)
            self._write(random.choice([home, away]), "/undo", {})
            self._assert_bren_is_in(away)
        self._write(random.choice([home, away]), "/undo", {})
        self._assert_bren_is_in(home)

    def _write(self, group, path, body):
        key = f"regroup-{next(self._numbers)}"
        answer = ok(insist(lambda: group.gm.post(path, body, idempotency_key=key)))
        self.changes += path == "/undo"
        return answer

    def _assert_bren_is_in(self, group):
        home, away = (ok(insist(each.gm.get)) for each in (self._home, self.groups[-1]))
        held = [
            ([member["id"] for member in each["members"]], [line["quantity"] for line in each["supplies"]["items"]])
            for each in (home, away)
        ]
        together, apart = [(["ayla", "bren"], [100]), ([], [])], [(["ayla"], [50]), (["bren"], [50])]
        assert held == (together if group is self._home else apart)
        assert ok(insist(lambda: self._server.client(self._token).get("/v1/whoami")))["party"] == group.id

    def check(self):
        """Each undo is in both journals, once."""
        told = [ok(each.gm.get("/events?type=party.undone"))["data"] for each in self.groups]
        assert len(told[0]) == sum(map(len, told[1:])) == self.changes
