"""`kill -9` between a tick that an encounter stopped and its resuming, and just after."""

from tests.faults.tools import HURRIED, PATIENCE, RATIONS, insist, told
from tests.support.programs import eventually
from tests.support.server import LARDER, ok, running

SCHEDULE = {"every_seconds": 1, "days": 3}
THIEF = {"from": 1, "text": "A thief.", "do": {"type": "note", "text": "Robbed."}}
ENCOUNTERS = {
    "checks": [{"at": [14], "dice": "1d6", "at_least": 1, "table": "Luck"}],
    "tables": [{"name": "Luck", "dice": "1", "rows": [THIEF]}],
}


def test_nothing_is_lost_or_doubled(store_kind, tmp_path):
    with running(store_kind, tmp_path, command=HURRIED) as server:
        party = server.party(LARDER, encounters=ENCOUNTERS)

        def kill_all():
            for program in (server, *server.workers):
                program.kill()
            for program in (server, *server.workers):
                program.start()

        def hour_of_halt():
            eventually(lambda: ok(insist(lambda: party.gm.get("/schedule")))["paused"], PATIENCE, "a halt")
            return party.read()["interrupted"]["hour"]

        ok(party.gm.put("/schedule", SCHEDULE))
        assert hour_of_halt() == 14
        kill_all()
        ok(insist(lambda: party.gm.put("/schedule", SCHEDULE)))
        assert hour_of_halt() == 38
        ok(party.gm.put("/schedule", SCHEDULE))
        kill_all()
        assert hour_of_halt() == 62

        journal = party.journal()
        for type in ("encounter.rolled", "note.added", "schedule.paused"):
            assert [event["hour"] for event in journal if event["type"] == type] == [14, 38, 62]
        assert [data["day"] for data in told(journal, "day.ended")] == [1, 2]
        assert ok(party.gm.get("/schedule"))["tick_ends_at_hour"] == 72
        assert party.read()["supplies"]["items"][0]["quantity"] == RATIONS - 3
