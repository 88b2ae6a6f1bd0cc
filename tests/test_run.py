"""What `scripts/test` does with paths and skips, tried on small tests of its own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import need

PYTHON = "import pytest\ndef test_walks(): pass\ndef test_rests(): pytest.skip('Too tired.')\n"
NODE = "const { test } = require('node:test');\ntest('swims', () => {});\ntest('floats', { skip: 'Too wet.' });\n"


@pytest.fixture
def run(tmp_path):
    need("node")
    (tmp_path / "test_land.py").write_text(PYTHON, "utf-8")
    (tmp_path / "sea.test.js").write_text(NODE, "utf-8")

    def run(*arguments, ci=""):
        command = [sys.executable, "-P", Path(__file__).with_name("run.py"), *arguments]
        # These spare it the seconds that loading other packages' plug-ins takes.
        quick = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": "-p xdist.plugin"}
        done = subprocess.run(
            command, cwd=tmp_path, env=os.environ | quick | {"CI": ci}, capture_output=True, encoding="utf-8"
        )
        return done.returncode, done.stdout + done.stderr

    return run


def test_a_path_runs_only_its_own_tests(run):
    code, printed = run("-k", "walks", "test_land.py", "-v", ci="1")
    assert (code, "test_walks PASSED" in printed, "swims" in printed) == (0, True, False)
    code, printed = run("sea.test.js")
    assert (code, "swims" in printed, "pytest" in printed) == (0, True, False)


def test_under_ci_a_skip_in_either_runner_fails(run):
    code, printed = run(".", "-n", "0", ci="1")
    assert (code, printed.splitlines()[-2:]) == (1, ["floats: Too wet.", "test_rests: Too tired."])
    assert run("--without-node", "sea.test.js", ci="1")[0] == 1


def test_a_wrong_path_is_refused_and_a_failure_fails(run, tmp_path):
    code, printed = run("test_air.py")
    assert (code, "There is no test_air.py." in printed) == (2, True)
    (tmp_path / "sea.test.js").write_text("throw new Error('Sunk.');", "utf-8")
    assert run("sea.test.js")[0] == 1
