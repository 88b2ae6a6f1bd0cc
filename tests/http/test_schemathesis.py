"""Schemathesis, with all its checks, against a real server.

FUZZING_MINUTES=10 makes it a long run, with a new seed (or FUZZING_SEED) and the phase that tries every boundary.
"""

import json
import os
import re
import secrets
import subprocess
import sys
from collections import Counter
from pathlib import Path

from tests.support.contract import BY_ID, FILE, OPERATIONS, fits_once_tidied
from tests.support.server import ADMIN_KEY, ok, running

MINUTES = int(os.environ.get("FUZZING_MINUTES", 0))
SEED = os.environ.get("FUZZING_SEED", secrets.randbits(32) if MINUTES else 1)
QUICK = ["--phases", "examples,fuzzing,stateful"]
LONG = ["--max-time", 60 * MINUTES]


def test_the_hooks_excuse_a_number_as_text_or_a_word_in_capitals_and_nothing_else():
    def excused(**body):
        return fits_once_tidied(body, BY_ID["advance"])

    assert excused(days="5")
    assert excused(days=5, stop_on=["Member.Died"])
    assert not any((excused(days="367"), excused(days="five"), excused(days=True), excused(days="5", typo=1)))


def to_fuzz(sink):
    """The document, with a webhook that stays here. Combining its schemas' own examples would take minutes."""
    whole = json.loads(FILE.read_bytes().replace(BY_ID["createWebhook"].example["url"].encode(), sink.encode()))
    for name, schema in whole["components"]["schemas"].items():
        schema.pop("examples", None)
        # Schemathesis takes this name for a foreign key, and would then begin no scenario by creating a party.
        if name.endswith("NewMember"):
            schema["patternProperties"] = {"^external_id$": schema["properties"].pop("external_id")}
        # It can't generate legs under the rule that a place has no length. The hooks still judge by that rule.
        if schema.get("if", {}).get("required") == ["place"]:
            del schema["if"], schema["then"]
    return json.dumps(whole)


def test_schemathesis_finds_nothing(sink, tmp_path):
    tally, document = tmp_path / "tally", tmp_path / "openapi.json"
    document.write_text(to_fuzz(sink))
    with running("sqlite", tmp_path) as server:
        hooks = {
            "SCHEMATHESIS_HOOKS": "tests.support.fuzzing",
            "PYTHONPATH": str(FILE.parents[1]),
            "PYTHONUTF8": "1",
            "NO_PROXY": "127.0.0.1",
            "FUZZING_SERVER": server.url,
            "FUZZING_PID": str(server.process.pid),
            "FUZZING_SINK": sink,
            "FUZZING_TALLY": str(tally),
        }
        command = [
            sys.executable,
            "-m",
            "schemathesis.cli",
            "--config-file",
            Path(__file__).with_name("schemathesis.toml"),
        ]
        command += ["run", document, "--url", server.url, "--header", f"Authorization: Bearer {ADMIN_KEY}"]
        command += ["--checks", "all", "--seed", SEED, *(LONG if MINUTES else QUICK)]
        run = subprocess.run(list(map(str, command)), env=os.environ | hooks, cwd=tmp_path, capture_output=True)
        print(run.stdout.decode(), run.stderr.decode())
        assert "Traceback" not in server.log
        assert run.returncode == 0
        followed, links = map(int, re.search(r"(\d+) covered / (\d+) selected", run.stdout.decode()).groups())
        assert followed > links * (0.9 if MINUTES else 0.5)

        parties = ok(server.admin.get("/v1/parties?limit=1000"))["data"]
        assert not any(party["problem"] for party in parties)
        webhooks = [
            each for party in parties for each in ok(server.admin.get(f"/v1/parties/{party['id']}/webhooks"))["data"]
        ]
        assert {webhook["url"] for webhook in webhooks} == {sink}

    answers = [json.loads(line) for line in tally.read_text().splitlines()]
    print(Counter(status for _, status, _ in answers), "Most work:", sorted(answers, key=lambda each: each[2])[-5:])
    assert {id for id, status, _ in answers if status < 300} == {operation.id for operation in OPERATIONS}
