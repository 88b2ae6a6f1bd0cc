"""One suite for every store. `tests/browser/test_store.py` runs it on IndexedDB."""

import asyncio
import sqlite3
from contextlib import aclosing, closing

import pytest

from waterskin.store import base
from waterskin.store.base import Backlog, Due, Receipt, Stored, Write

pytestmark = pytest.mark.anyio


async def test_a_party_that_was_never_written_has_revision_0(store):
    assert await store.load("a", "key") == Stored(0, None, None)
    assert (await store.events("a", 0, 10), await store.snapshot("a", 0), await store.parties("", 10)) == ([], None, [])


async def test_a_commit_writes_everything_and_another_process_sees_it(open_store):
    write = Write("a", 0, b"\x00\xff", 1, [b"one", b"two"], (3, b"before"), [Due("ticks", "a", 5.25)])
    assert await (await open_store()).commit([write], Receipt("key", b"answer"))
    other = await open_store()
    assert await other.load("a", "key") == Stored(1, b"\x00\xff", b"answer")
    assert await other.events("a", 0, 10) == [(1, b"one"), (2, b"two")]
    assert await other.snapshot("a", 3) == b"before"
    assert await other.backlog("ticks", 6) == Backlog(1, 5.25)


async def test_a_stale_revision_of_either_party_writes_nothing_to_both(store):
    await store.commit([Write("a", 0, b"a1"), Write("b", 0, b"b1")])
    writes = [Write("a", 1, b"a2", 1, [b"event"], due=[Due("ticks", "a", 1)]), Write("b", 0, b"b2")]
    assert not await store.commit(writes, Receipt("key", b"answer"))
    assert [await store.load(party, "key") for party in "ab"] == [Stored(1, b"a1"), Stored(1, b"b1")]
    assert (await store.events("a", 0, 10), await store.backlog("ticks", 9)) == ([], Backlog(0, None))


async def test_a_receipt_is_written_once(store):
    assert await store.commit([Write("a", 0, b"a")], Receipt("key", b"first"))
    assert not await store.commit([Write("b", 0, b"b")], Receipt("key", b"second"))
    assert await store.load("b", "key") == Stored(0, None, b"first")


async def test_a_receipt_expires(store, monkeypatch):
    monkeypatch.setattr(base, "RECEIPT_SECONDS", 1)
    await store.commit([], Receipt("key", b"first"))
    await asyncio.sleep(1.1)
    assert (await store.load("a", "key")).receipt is None
    assert await store.commit([], Receipt("key", b"second"))


async def test_of_many_racing_commits_one_wins(open_store):
    stores = [await open_store() for _ in range(3)]
    won = await asyncio.gather(*(stores[n % 3].commit([Write("a", 0, b"%d" % n)]) for n in range(30)))
    assert won.count(True) == 1
    assert await stores[0].load("a") == Stored(1, b"%d" % won.index(True))


async def test_only_the_newest_events_are_kept(store):
    await store.commit([Write("a", 0, b"a", 1, [b"e"] * 4)])
    await store.commit([Write("a", 1, b"a", 5, [b"e"] * 8, keep_from=8)])
    assert [seq for seq, _ in await store.events("a", 0, 100)] == [8, 9, 10, 11, 12]
    assert [seq for seq, _ in await store.events("a", 9, 2)] == [10, 11]


async def test_a_journal_reads_the_same_however_its_commits_were_cut(store):
    last = 0
    for revision, (count, keep_from) in enumerate([(250, 1), (1, 30), (1, 31), (120, 200), *[(1, 251)] * 40, (3, 260)]):
        events = [b"%d" % seq for seq in range(last + 1, last + count + 1)]
        assert await store.commit([Write("a", revision, b"a", last + 1, events, keep_from=keep_from)])
        last += count
        kept = [(seq, b"%d" % seq) for seq in range(keep_from, last + 1)]
        assert await store.events("a", 0, 999) == kept
        assert await store.events("a", kept[-30][0], 25) == kept[-29:-4]


async def test_a_write_that_only_checks_can_fail_a_commit_and_changes_nothing(store):
    await store.commit([Write("b", 0, b"b")])
    assert not await store.commit([Write("a", 0, b"a"), Write("b", 0, None, check_only=True)])
    assert await store.commit([Write("a", 0, b"a"), Write("b", 1, None, check_only=True)])
    assert [await store.load(party) for party in "ab"] == [Stored(1, b"a"), Stored(1, b"b")]


async def test_a_queue_can_be_read_without_taking_from_it(store):
    await store.commit([Write("a", 0, b"a", due=[Due("ticks", "late", 9), Due("ticks", "soon", 0), Due("x", "x", 1)])])
    assert (await store.soonest("ticks", 2**31), await store.soonest("ticks", 1)) == (["soon", "late"], ["soon"])


async def test_events_may_hold_any_bytes_and_start_at_any_seq(store):
    events = [b"\x00\n\xff", b"", b"x" * 70_000]
    await store.commit([Write("a", 0, b"a", 2**52, events)])
    assert await store.events("a", 2**52 - 1, 9) == list(enumerate(events, 2**52))


async def test_a_new_party_with_a_long_journal_is_whole_or_absent(store):
    events = [b"%d" % seq for seq in range(7, 5007)]
    await store.commit([], Receipt("used", b"answer"))
    assert not await store.commit([Write("a", 0, b"a", 7, events)], Receipt("used", b"answer"))
    assert await store.events("a", 0, 9) == []
    assert await store.commit([Write("a", 0, b"a", 7, events)])
    assert await store.events("a", 0, 9999) == list(enumerate(events, 7))


async def test_removing_a_party_removes_all_that_is_its_own(store):
    await store.commit([Write(party, 0, b"record", 1, [b"e"], (0, b"snapshot")) for party in "ab"])
    assert await store.commit([Write("a", 1, None)])
    assert (await store.load("a"), await store.events("a", 0, 9), await store.snapshot("a", 0)) == (
        (0, None, None),
        [],
        None,
    )
    assert (await store.parties("", 9), await store.events("b", 0, 9)) == (["b"], [(1, b"e")])


async def test_parties_come_in_order_after_a_cursor(store):
    await store.commit([Write(party, 0, b"record") for party in "dbca"])
    assert await store.parties("a", 2) == ["b", "c"]


async def test_a_lease_takes_the_oldest_and_runs_out(store):
    due = [Due("ticks", key, at) for key, at in {"late": 30, "first": 10, "second": 20, "future": 500}.items()]
    await store.commit([Write("a", 0, b"a", due=[*due, Due("other", "first", 1)])])
    assert await store.lease("ticks", 100, 110, 2) == ["first", "second"]
    assert await store.lease("ticks", 100, 120, 9) == ["late"]
    assert await store.lease("ticks", 109, 130, 9) == []
    await store.commit([Write("a", 1, b"a", due=[Due("ticks", "first", None)])])
    assert await store.lease("ticks", 110, 130, 9) == ["second"]


async def test_racing_sweepers_never_lease_the_same_key(open_store):
    stores = [await open_store() for _ in range(3)]
    await stores[0].commit([Write("a", 0, b"a", due=[Due("ticks", f"{n:03}", 1) for n in range(100)])])
    leased = await asyncio.gather(*(stores[n % 3].lease("ticks", 2, 99, 10) for n in range(12)))
    assert sorted(key for keys in leased for key in keys) == [f"{n:03}" for n in range(100)]


async def test_a_listener_hears_of_its_own_and_other_processes_commits(open_store):
    store, other = await open_store(), await open_store()
    async with asyncio.timeout(30), aclosing(store.changes()) as changes:
        assert await anext(changes) is None
        await store.commit([Write("a", 0, b"a")])
        assert await anext(changes) == "a"
        await other.commit([Write("b", 0, b"b")])
        assert await anext(changes) in ("b", None)


async def test_a_hold_keeps_other_processes_out_until_its_holder_commits(open_store):
    holder, other = await open_store(), await open_store()
    assert (await holder.hold("a", 600), await other.hold("a", 600)) == (True, False)
    assert not await other.commit([Write("a", 0, b"other")])
    assert await other.commit([Write("b", 0, b"other")])
    assert await holder.commit([Write("a", 0, b"holder")])
    assert await other.commit([Write("a", 1, b"other")])


async def test_a_hold_runs_out(open_store):
    holder, other = await open_store(), await open_store()
    assert (await holder.hold("a", 0.01), await holder.hold("b", 0.01)) == (True, True)
    await asyncio.sleep(0.05)
    assert await other.commit([Write("a", 0, b"other")])
    assert await other.hold("b", 1)


@pytest.mark.parametrize("committed", [0, 2, 2500])
async def test_events_that_were_never_committed_give_way_to_the_next_commits(store, committed):
    events = [b"%d" % seq for seq in range(1, committed + 1)]
    await store.commit([Write(party, 0, b"1", 1, [*events, b"stray", b"stray"]) for party in "ab"])
    assert await store.commit([Write(party, 1, b"2", committed + 1, [b"new"]) for party in "ab"], Receipt("key", b"x"))
    assert await store.commit([Write("a", 2, b"3", committed + 2, [b"next"])])
    assert await store.events("a", 0, 9999) == list(enumerate([*events, b"new", b"next"], 1))
    assert await store.events("b", 0, 9999) == list(enumerate([*events, b"new"], 1))


async def test_a_commit_that_damage_stops_writes_nothing_and_stops_no_other(store, empty_place, request):
    await store.commit([Write(party, 0, b"1", 1, [b"one"]) for party in "ab"])
    if isinstance(empty_place, str):
        request.getfixturevalue("bare_redis").client.set("waterskin:journal:b", "no stream")
    else:
        with closing(sqlite3.connect(empty_place)) as database:
            refusal = "WHEN new.party = 'b' BEGIN SELECT raise(ABORT, 'damaged'); END"
            database.execute(f"CREATE TRIGGER damage BEFORE INSERT ON events {refusal}")
    of_both = store.commit([Write(party, 1, b"2", 2, [b"two"]) for party in "ab"])
    failed, won = await asyncio.gather(of_both, store.commit([Write("c", 0, b"1")]), return_exceptions=True)
    assert (type(failed), won) == (base.Unavailable, True)
    assert [await store.load(party) for party in "abc"] == [Stored(1, b"1")] * 3
    assert await store.events("a", 0, 9) == [(1, b"one")]


async def receipts_kept(store, *keys):
    return [key for key in keys if (await store.load("", key)).receipt]


async def test_a_partys_oldest_receipts_make_room_for_its_newest(store, monkeypatch):
    monkeypatch.setattr(base, "RECEIPT_BYTES", 3 * Receipt("", b"answer").size)
    for key in "b1", "a1", "a2", "a3", "a4", "a5":
        assert await store.commit([], Receipt(key, b"answer", party=key[0]))
    assert await receipts_kept(store, "b1", "a1", "a2", "a3", "a4", "a5") == ["b1", "a3", "a4", "a5"]
    assert await store.commit([], Receipt("large", b"answer" * 1000, party="a"))
    assert await receipts_kept(store, "b1", "a5", "large") == ["b1", "large"]


async def test_receipts_are_removed_with_their_party(store):
    for party in "ab":
        await store.commit([Write(party, 0, b"record")], Receipt(party, b"answer", party))
    await store.commit([Write("a", 1, None)], Receipt("removal", b"done"))
    assert await receipts_kept(store, "a", "b", "removal") == ["b", "removal"]


async def test_an_attachment_stays_until_it_or_its_party_is_removed(store):
    await store.commit([Write("a", 0, b"a", attachments={"x": b"one", "y": b"two"})])
    await store.commit([Write("a", 1, b"a")])
    assert not await store.commit([Write("a", 1, b"a", attachments={"y": None, "z": b"stale"})])
    await store.commit([Write("a", 2, b"a", attachments={"x": None})])
    assert [await store.attachment("a", key) for key in "xyz"] == [None, b"two", None]
    assert await store.attachment("b", "y") is None
    await store.commit([Write("a", 3, None)])
    assert await store.attachment("a", "y") is None
