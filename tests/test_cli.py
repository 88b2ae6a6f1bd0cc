import os
import socket
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.programs import RedisServer, free_port
from tests.support.server import ADMIN_KEY, LARDER, WATERSKIN, Server, complaint, environment, ok, problem, running


def test_the_first_start_makes_a_key_and_says_what_to_do(tmp_path):
    with Server(tmp_path, admin_key=None) as server:
        key = (server.data / "admin-key").read_text().strip()
        assert f"sign in with the key in {server.data / 'admin-key'}" in server.log
        assert key not in server.log
        assert ok(server.client(key).get("/v1/whoami"))["role"] == "admin"
        server.kill()
        assert ok(server.start().client(key).get("/v1/whoami"))["role"] == "admin"
        if sys.platform != "win32":
            assert {stat.S_IMODE(path.stat().st_mode) for path in server.data.iterdir()} == {0o600}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals of this kind.")
def test_a_terminal_is_shown_the_link_that_signs_in(tmp_path):
    screen, terminal = os.openpty()
    command = [*WATERSKIN, "serve", "--port", "0", "--data", tmp_path]
    with subprocess.Popen(command, env=environment(admin_key=None), stdout=terminal) as process:
        os.close(terminal)
        try:
            with os.fdopen(screen) as lines:
                link = next(line for line in lines if "#key=" in line)
        finally:
            process.terminate()
    assert link.strip().endswith("/#key=" + (tmp_path / "admin-key").read_text().strip())


def test_a_host_may_keep_a_shorter_journal_and_later_a_longer_one(store_kind, tmp_path):
    with running(store_kind, tmp_path, workers=0, events_kept=100) as server:
        party = server.party(LARDER)
        party.advance(130)
        assert [event["seq"] for event in party.journal()] == list(range(31, 131))
        assert problem(party.gm.get("/events?after=29"), 410)["first_seq"] == 31
        if server.redis:
            assert server.redis.client.xlen(f"waterskin:journal:{party.id}") == 100
        server.kill()
        del server.env["WATERSKIN_EVENTS_KEPT"]
        server.start()
        party.advance(5)
        assert [event["seq"] for event in ok(party.gm.get("/export"))["events"]] == list(range(31, 136))


def test_events_are_lost_to_a_lower_limit_only_when_the_host_agrees(store_kind, tmp_path):
    with running(store_kind, tmp_path, workers=0) as server:
        party = server.party(LARDER)
        party.advance(130)
        server.kill()
        redis = ["--redis", server.redis.url] if server.redis else []
        for command in [["serve", "--data", server.data], *([["worker"]] if redis else [])]:
            line = complaint(*command, *redis, events_kept=100, cut_journals_to=120)
            assert ("30 in all" in line, "--cut-journals-to 100" in line) == (True, True)

        server.env |= {"WATERSKIN_EVENTS_KEPT": "100", "WATERSKIN_CUT_JOURNALS_TO": "100"}
        server.start().kill()
        del server.env["WATERSKIN_CUT_JOURNALS_TO"]
        server.start()
        party.advance()
        assert [event["seq"] for event in party.journal()] == list(range(32, 132))


def test_an_unsafe_redis_is_served_only_when_the_host_allows_it(tmp_path):
    with RedisServer(tmp_path / "redis", "--appendonly", "no") as redis:
        for command in (["serve", "--data", tmp_path], ["worker"]):
            assert "--allow-unsafe-redis" in complaint(*command, "--redis", redis.url)
        with Server(tmp_path, redis.url, allow_unsafe_redis=1) as server:
            assert "can lose parties" in server.log
            server.party().advance()


def test_a_key_file_saved_by_notepad_still_works(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "admin-key").write_bytes(b"\xef\xbb\xbfmy-own-long-key\r\n")
    with Server(tmp_path, admin_key=None) as server:
        assert ok(server.client("my-own-long-key").get("/v1/whoami"))["role"] == "admin"


def test_a_folder_whose_name_the_output_cant_spell(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    (folder := tmp_path / "Łucja").mkdir()
    with Server(folder) as server:
        assert r"\u0141ucja" in server.log


def test_a_key_that_the_owner_chose_isnt_printed(server):
    assert ADMIN_KEY not in server.log


def test_a_port_in_use(tmp_path, sqlite_server):
    assert f"Port {sqlite_server.port} is in use" in complaint("serve", "--data", tmp_path, port=sqlite_server.port)
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert "is in use" in complaint("serve", "--data", tmp_path, "--port", other.getsockname()[1])


@pytest.mark.parametrize("command", ["serve", "worker"])
def test_an_unreachable_redis(command):
    line = complaint(command, "--redis", f"redis://:hunter2@127.0.0.1:{free_port()}")
    assert "Can't use Redis at 127.0.0.1" in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    "password", ["hunter/2=", "hunter?2", "hunter#2", "{port}/x=", "{port}?x", "{port}?x=y", "{port}#x"]
)
def test_a_redis_password_that_reads_as_part_of_the_address(bare_redis, password):
    password = password.format(port=bare_redis.port)
    line = complaint("worker", "--redis", f"redis://:{password}@127.0.0.1:{bare_redis.port}/0")
    assert "In a password, write / as %2F" in line
    assert password[:4] not in line


def test_a_folder_that_cant_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert "Choose another folder" in complaint("serve", "--data", tmp_path / "file" / "data")


def test_a_data_file_that_is_no_database(tmp_path):
    (tmp_path / "waterskin.db").write_text("Dear diary, " * 100)
    assert "not a database" in complaint("serve", "--data", tmp_path)


def test_a_store_from_a_newer_release(empty_place, request):
    if isinstance(empty_place, str):
        request.getfixturevalue("bare_redis").client.set("waterskin:format", 2)
        place = "--redis", empty_place
    else:
        with closing(sqlite3.connect(empty_place)) as database:
            database.execute("PRAGMA user_version = 2")
        place = "--data", empty_place.parent
    assert "newer release" in complaint("serve", *place)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"redis": "redis://127.0.0.1:1", "admin_key": None}, "WATERSKIN_ADMIN_KEY"),
        ({"redis": "127.0.0.1:1"}, "redis://HOST"),
        ({"webhook_allow": "my router"}, "WATERSKIN_WEBHOOK_ALLOW"),
        ({"public_url": "example.org"}, "WATERSKIN_PUBLIC_URL"),
        ({"admin_key": "schlüssel"}, "ASCII"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, settings, words):
    assert words in complaint("serve", data=tmp_path, **settings)
