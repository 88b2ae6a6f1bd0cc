"""The steps of "Backup and restore" in docs/hosting.md, and a data file that is damaged."""

import asyncio
import json
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.backups import TWO, back_up, place, records, restore, waterskin
from tests.support.programs import Program, eventually
from tests.support.receiver import Receiver
from tests.support.server import LARDER, Server, complaint, ok, problem, running
from waterskin import backups, data_folder
from waterskin.store.sqlite import SqliteStore

FORMAT_1 = json.loads((Path(__file__).parent / "stored/format-1/none.stock.store.json").read_bytes())


def played(server):
    party = server.party(atlas={"places": [{"name": "Ash"}]})
    party.advance()
    party.advance()
    return party, party.read(), party.journal()


def check_restored(party, read, journal, lost_tag):
    assert (party.read() | {"version": read["version"]}, party.journal()) == (read, journal)
    # Without new versions, this change would get the tag of the one that the restore lost.
    party.advance()
    assert party.gm.get(if_none_match=lost_tag).status_code == 200
    problem(party.gm.post("/advance", {"days": 1}, if_match=lost_tag), 412)
    assert ok(party.gm.post("/undo", {"to_version": read["version"]}))["party"]["day"] == 2
    assert ok(party.gm.post("/undo"))["party"]["day"] == 1


@pytest.fixture
def old_folder(tmp_path):
    """A data folder with one party, as the first release left it."""
    database = data_folder.prepare(tmp_path / "data")
    asyncio.run(SqliteStore(database).close())
    with closing(sqlite3.connect(database)) as store, store:
        store.execute("INSERT INTO parties VALUES (?, 1, ?)", (FORMAT_1["id"], FORMAT_1["record"].encode()))
    return database.parent


def test_sqlite_is_backed_up_while_it_runs_and_restored(tmp_path):
    backup = tmp_path / "backup.db"
    with running("sqlite", tmp_path) as server, Receiver() as receiver:
        waterskin("backup", backup, "--data", server.data)
        party, *before = played(server)
        ok(party.gm.post("/webhooks", {"url": receiver.url}))
        waterskin("backup", backup, "--data", server.data)
        assert [path.name for path in tmp_path.glob("backup*")] == ["backup.db"]
        assert sys.platform == "win32" or stat.S_IMODE(backup.stat().st_mode) == 0o600
        lost_tag = party.gm.post("/advance", {"days": 5}).headers["etag"]
        eventually(lambda: ok(party.gm.get("/webhooks"))["data"][0]["pending"] == 0)
        assert "Stop it" in waterskin("restore", backup, "--data", server.data, exit_code=1)
        server.kill()

        assert "Restored 1 party" in waterskin("restore", backup, "--data", server.data)
        (set_aside,) = (server.data / "backups").glob("before-restore-*.db")
        assert [record["party"]["hour"] for record in records(set_aside)] == [7 * 24]
        server.start()
        check_restored(party, *before, lost_tag)
        eventually(lambda: ok(party.gm.get("/webhooks"))["data"][0]["pending"] == 0)
    assert receiver.seqs.count(receiver.seqs[0]) == 2
    assert len({each.headers["webhook-id"] for each in receiver.deliveries}) == len(receiver.deliveries)


def test_redis_is_backed_up_while_it_runs_and_restored(tmp_path):
    with running("redis", tmp_path) as server, Receiver() as receiver:
        (worker,), (party, *before) = server.workers, played(server)
        ticking = server.party(LARDER)
        answer = ok(ticking.gm.post("/advance", {"days": 1}, idempotency_key="before"))
        ok(ticking.gm.post("/webhooks", {"url": receiver.url}))
        worker.stop()
        ticking.advance()
        ok(ticking.gm.put("/schedule", {"every_seconds": 1}))
        backup = back_up(server)
        assert sys.platform == "win32" or stat.S_IMODE(backup.stat().st_mode) == 0o600
        lost_tag = party.gm.post("/advance", {"days": 5}, idempotency_key="after").headers["etag"]
        made_since = server.party()
        ok(ticking.gm.delete("/schedule"))
        server.redis.client.set("another program's", "own")
        assert "Stop every server" in waterskin("restore", backup, *place(server), exit_code=1)

        told, set_aside = restore(server, backup)
        assert "Restored 2 parties into Redis" in told
        assert (len(records(set_aside)), server.redis.client.get("another program's")) == (3, b"own")
        problem(made_since.admin.get(), 404)
        check_restored(party, *before, lost_tag)
        assert ok(ticking.gm.post("/advance", {"days": 1}, idempotency_key="before")) == answer
        assert ok(party.gm.post("/advance", {"days": 1}, idempotency_key="after"))["party"]["day"] == 2
        worker.start()
        eventually(lambda: ticking.read()["day"] > 2 and receiver.seqs)


def test_a_backup_goes_from_one_store_to_the_other_and_back(tmp_path):
    with running("sqlite", tmp_path / "home") as home, running("redis", tmp_path / "host", workers=0) as host:
        party, read, journal = played(home)
        host.kill()
        waterskin("restore", "-", *place(host), input=back_up(home).read_bytes())
        ok(host.start().client(party.gm.token, party.path).post("/advance", {"days": 1}))
        restore(home, back_up(host))
        assert party.read()["day"] == 3
        assert ok(party.gm.post("/undo"))["party"] | {"version": read["version"]} == read
        assert party.journal()[: len(journal)] == journal
        assert [path.suffix for path in (host.data / "backups").iterdir()] == [".db", ".db"]


def test_a_restore_into_redis_that_was_cut_short_is_finished_by_the_next(tmp_path):
    with running("redis", tmp_path, workers=0) as server:
        party = server.party(LARDER)
        token = ok(party.gm.post("/tokens", {"role": "gm"}))
        backup = back_up(server)
        ok(party.gm.delete(f"/tokens/{token['id']}"))
        server.kill()
        server.redis.client.config_set("maxmemory", 1)
        assert "run this again" in waterskin("restore", backup, *place(server), exit_code=1)
        server.redis.client.config_set("maxmemory", 0)
        for command in (["worker", "--redis", server.redis.url], ["backup", *place(server)]):
            assert "unfinished" in complaint(*command)

        _, set_aside = restore(server, backup)
        assert (len(records(set_aside)), party.read()["day"]) == (1, 0)
        problem(party.using(token["token"]).get(), 401)


def test_older_data_is_backed_up_before_it_is_upgraded(old_folder, tmp_path):
    with Server(tmp_path) as server:
        (backup,) = (old_folder / "backups").iterdir()
        assert str(backup) in server.log
        ok(server.admin.post(f"/v1/parties/{FORMAT_1['id']}/advance", {"days": 1}))
    assert backups.back_up_before_upgrade(old_folder) is None
    assert records(backup) == [json.loads(FORMAT_1["record"])]

    # The earlier release must be able to open what is restored.
    backups.restore(old_folder, backup)
    (restored,) = records(old_folder / "waterskin.db")
    assert (restored["format"], restored["party"]) == (1, json.loads(FORMAT_1["record"])["party"])


@pytest.mark.parametrize("first", ["server", "worker"])
def test_older_data_in_redis_is_backed_up_by_whichever_starts_first(old_folder, tmp_path, first):
    with running("redis", tmp_path / "host") as server:
        url, (worker,) = server.redis.url, server.workers
        worker.stop()
        server.stop()
        assert list(server.data.glob("backups/*")) == []
        backups.restore_redis(url, tmp_path / "restoring", old_folder / "waterskin.db", allow_unsafe=False)
        (tmp_path / "file").touch()
        assert "Can't back up" in complaint("worker", "--redis", url, "--data", tmp_path / "file" / "data")
        once, again = (backups.back_up_redis_before_upgrade(url, tmp_path / "other") for _ in range(2))
        assert [once] == [again] == list(tmp_path.glob("other/backups/*"))

        program = {"server": server, "worker": worker}[first].start()
        (backup,) = server.data.glob("backups/*")
        assert str(backup) in program.latest_log
        assert [record["party"] for record in records(backup)] == [json.loads(FORMAT_1["record"])["party"]]
        if program is worker:
            server.start()
        ok(server.admin.post(f"/v1/parties/{FORMAT_1['id']}/advance", {"days": 1}))
        assert backups.back_up_redis_before_upgrade(url, server.data) is None


def test_the_backup_before_an_upgrade_is_neither_overwritten_nor_made_twice(old_folder):
    first = backups.back_up_before_upgrade(old_folder)
    content = first.read_bytes()
    asyncio.run(SqliteStore(old_folder / "waterskin.db").close())
    assert backups.back_up_before_upgrade(old_folder) == first
    backups.restore(old_folder, first)
    second = backups.back_up_before_upgrade(old_folder)
    assert (first.read_bytes(), records(second)) == (content, records(old_folder / "waterskin.db"))
    assert set((old_folder / "backups").glob("before-upgrade-*")) == {first, second}


@pytest.mark.parametrize("content", [b"", b"Dear diary, " * 100], ids=["empty", "text"])
def test_a_ruined_file_is_never_served_copied_or_restored_but_can_be_replaced(tmp_path, content):
    data, backup, ruined = tmp_path / "data", tmp_path / "backup.db", tmp_path / "ruined.db"
    with closing(sqlite3.connect(data_folder.prepare(data))) as store:
        store.execute("CREATE TABLE parties (id, revision, record)")
    waterskin("backup", backup, "--data", data)
    good = backup.read_bytes()
    ruined.write_bytes(content)
    assert str(ruined) in waterskin("restore", ruined, "--data", data, exit_code=1)
    assert sorted(path.name for path in data.iterdir()) == ["waterskin.db"]

    ruined.replace(data / "waterskin.db")
    assert "waterskin restore" in waterskin("serve", "--port", 0, "--data", data, exit_code=1)
    waterskin("backup", backup, "--data", data, exit_code=1)
    assert backup.read_bytes() == good
    waterskin("restore", backup, "--data", data)
    assert records(data / "waterskin.db") == []


def test_a_backup_is_refused_where_it_would_mislead_or_destroy(tmp_path):
    assert "--data" in waterskin("backup", "--data", tmp_path, exit_code=1)
    database = data_folder.prepare(tmp_path)
    assert "own files" in waterskin("backup", database, "--data", tmp_path, exit_code=1)
    assert "Can't write" in waterskin("backup", tmp_path / "no" / "such.db", "--data", tmp_path, exit_code=1)
    (diary := tmp_path / "diary.txt").write_text("Dear diary")
    assert "isn't a backup" in waterskin("backup", diary, "--data", tmp_path, exit_code=1)
    assert diary.read_text() == "Dear diary"


def test_the_data_folder_isnt_mistaken_for_a_server_that_has_moved_to_redis(old_folder, tmp_path):
    backup = backups.back_up(old_folder).file
    with running("redis", tmp_path, workers=0) as server:
        for command in (["backup"], ["restore", backup]):
            assert f"Redis at 127.0.0.1:{server.redis.port}" in waterskin(*command, "--data", old_folder, exit_code=1)
        other_database = server.redis.url.removesuffix("0") + "1"
        assert "never used" in waterskin("backup", "--data", old_folder, "--redis", other_database, exit_code=1)
    with Server(tmp_path):
        pass
    assert "Backed up 1 party" in waterskin("backup", "--data", old_folder)


def test_a_server_whose_file_is_damaged_or_emptied_isnt_ready(tmp_path):
    with running("sqlite", tmp_path) as server:
        party, database = played(server)[0], server.data / "waterskin.db"
        server.stop()
        with closing(sqlite3.connect(database)) as store:
            (page,) = store.execute("SELECT rootpage FROM sqlite_master WHERE name = 'snapshots'").fetchone()
            (size,) = store.execute("PRAGMA page_size").fetchone()
        with database.open("r+b") as file:
            file.seek((page - 1) * size)
            file.write(b"\xff" * size)
        assert "is damaged" in server.start().latest_log
        problem(server.anyone.get("/readyz"), 503)
        assert ok(party.gm.get("/export"))["party"]["hour"] == 48
        assert "is damaged" in waterskin("backup", "--data", server.data, exit_code=1)

    with running("sqlite", tmp_path / "other") as server:
        party = server.party()
        waterskin("backup", backup := tmp_path / "backup.db", "--data", server.data)
        (server.data / "waterskin.db").write_bytes(b"")
        problem(server.anyone.get("/readyz"), 503)
        # The server still has the old file open, so a write now would be lost.
        backup.replace(server.data / "waterskin.db")
        problem(party.gm.post("/advance", {"days": 1}), 503)


def test_redis_is_restored_from_a_dump(tmp_path):
    with running("redis", tmp_path, workers=0) as server:
        redis, folder = server.redis, tmp_path / "redis"
        party, *before = played(server)
        redis.client.config_set("repl-diskless-sync-delay", 0)  # or the dump waits five seconds for company
        subprocess.run(
            ["redis-cli", "-p", str(redis.port), "--rdb", tmp_path / "dump.rdb"], check=True, capture_output=True
        )
        lost_tag = party.gm.post("/advance", {"days": 5}).headers["etag"]
        server.stop()
        redis.stop()

        shutil.rmtree(folder / "appendonlydir")
        shutil.copy(tmp_path / "dump.rdb", folder)
        loading = Program([*redis.command, "--appendonly", "no"], tmp_path / "loading.log")
        loading.is_ready = redis.is_ready
        with loading:
            redis.client.config_set("appendonly", "yes")
            eventually(lambda: redis.client.info("persistence")["aof_rewrite_in_progress"] == 0)
        (folder / "dump.rdb").unlink()
        redis.start()
        assert "works again" in waterskin("after-restore", "--redis", redis.url)
        server.start()
        check_restored(party, *before, lost_tag)


def test_a_campaign_comes_back_with_its_world_and_its_characters(store_kind, tmp_path):
    members = [TWO[0], TWO[1] | {"external_id": "Actor.7"}]
    with running(store_kind, tmp_path, workers=0) as server:
        home = server.party(LARDER, members=members, atlas={"places": [{"name": "Ash"}]})
        scouts = home.link("bren")
        scouts.act("set-atlas", atlas={"places": [{"name": "Birch"}]})
        backup = back_up(server)
        home.act("set-atlas", atlas=None)
        restore(server, backup)
        assert home.read()["atlas"]["place_names"] == ["Birch"]
        ok(scouts.gm.post("/undo"))
        assert home.read()["atlas"]["place_names"] == ["Ash"]
        assert [each["id"] for each in ok(server.admin.get("/v1/parties?external_id=Actor.7"))["data"]] == [scouts.id]
