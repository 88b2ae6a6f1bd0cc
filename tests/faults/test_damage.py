"""What is stored for one party is damaged behind the server's back."""

import re
import sqlite3
from contextlib import closing

from tests.faults.tools import PATIENCE, set_ticking, ticks_and_days
from tests.support.programs import eventually
from tests.support.server import LARDER, ok, problem


def damage(server, party, in_sqlite, *in_redis):
    if server.redis:
        for command in in_redis:
            server.redis.client.execute_command(*command.replace("ID", party.id).split())
    else:
        with closing(sqlite3.connect(server.data / "waterskin.db", timeout=PATIENCE)) as database, database:
            assert database.execute(in_sqlite, (party.id,)).rowcount


def damaged_parties(server):
    return float(re.search(r"^waterskin_damaged_parties (.+)", server.admin.get("/metrics").text, re.MULTILINE)[1])


def assert_reported_while_the_others_tick(server, damaged, spoil):
    parties = [server.party(LARDER) for _ in range(3)]
    first_ticks = [set_ticking(party) for party in (*parties, damaged)]
    spoil()
    eventually(lambda: damaged.id in (server.workers or [server])[0].log, PATIENCE, "the log")
    for party, first_tick in zip(parties, first_ticks, strict=False):
        eventually(lambda party=party: party.read()["day"], PATIENCE, "a tick")
        ticks, days = ticks_and_days(party, first_tick)
        assert ticks == days
        ok(party.gm.delete())


def test_a_damaged_party_is_reported_and_stops_no_others_ticks(server):
    party = server.party(LARDER)
    cut_short = "UPDATE parties SET revision = -1, record = substr(record, 1, 100) WHERE id = ?"
    spoiled = 'HSET waterskin:party:ID revision -1 record {"format":1,"ver'
    assert_reported_while_the_others_tick(server, party, lambda: damage(server, party, cut_short, spoiled))
    eventually(lambda: damaged_parties(server) == 1)
    assert problem(party.gm.get(), 409)["type"] == "urn:waterskin:damaged"
    (listed,) = ok(server.admin.get(f"/v1/parties?after={party.id[:-1]}&limit=1"))["data"]
    assert (listed["id"], "damaged" in listed["problem"]) == (party.id, True)
    ok(party.admin.delete())
    assert damaged_parties(server) == 0


def test_so_is_one_that_the_store_itself_refuses(server):
    party = server.party(LARDER)
    party.advance()

    def spoil():
        if server.redis:
            server.redis.client.set(f"waterskin:journal:{party.id}", "no stream")
            return
        with closing(sqlite3.connect(server.data / "waterskin.db", timeout=PATIENCE)) as database:
            refusal = f"WHEN new.party = '{party.id}' BEGIN SELECT raise(ABORT, 'damaged'); END"
            database.execute(f"CREATE TRIGGER damage BEFORE INSERT ON events {refusal}")

    assert_reported_while_the_others_tick(server, party, spoil)
    ok(party.admin.delete())


def test_a_damaged_snapshot_or_event_is_named_and_play_goes_on(server):
    party = server.party(LARDER)
    party.advance()
    damage(server, party, "UPDATE snapshots SET snapshot = x'00' WHERE party = ?", "HSET waterskin:party:ID 0 -")
    spoiled = "DEL waterskin:journal:ID", "XADD waterskin:journal:ID 1-0 e -"
    damage(server, party, "UPDATE events SET event = x'00' WHERE party = ?", *spoiled)
    for response in (party.gm.post("/undo", {}), party.gm.get("/events")):
        assert problem(response, 409)["type"] == "urn:waterskin:damaged"
    assert party.advance()["events"] == ok(party.gm.get("/events?after=1"))["data"]
    ok(party.gm.delete())
