"""Backing up and restoring a test's server with the real command."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

from click.testing import CliRunner

from waterskin.cli import main

TWO = [{"id": "ayla", "name": "Ayla"}, {"id": "bren", "name": "Bren"}]


def waterskin(*arguments, exit_code=0, input=None):
    done = CliRunner().invoke(main, list(map(str, arguments)), input, env={"WATERSKIN_REDIS": None})
    assert done.exit_code == exit_code, (done.output, done.exception)
    return done.output


def place(server):
    return ["--data", server.data, *(["--redis", server.redis.url] if server.redis else [])]


def back_up(server):
    return Path(re.search("The backup is (.*)", waterskin("backup", *place(server)))[1])


def restore(server, backup):
    """What the command said, and the file in which it kept what was there."""
    server.kill()
    told = waterskin("restore", backup, *place(server))
    server.start()
    return told, Path(re.search("is kept as (.*)", told)[1])


def records(database):
    with closing(sqlite3.connect(database)) as store:
        return [json.loads(record) for (record,) in store.execute("SELECT record FROM parties WHERE id < '~'")]
