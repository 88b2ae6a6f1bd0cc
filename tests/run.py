"""Runs every check, or only the tests at some paths. `scripts/test` sets up the environment, and then runs this.

Any other option goes to pytest. Write its value after `=`, except for -k, -m, -n and -p. With CI set, no test may skip.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).parents[1]
# Many tests wait on a server, so even two cores have room for four at a time.
AT_ONCE = 4
PURE_TESTS = ["tests/rules", "tests/party"]
_NO_NODE = "SKIPPED the checks of the JavaScript, which need Node 20 or later."
_NO_ACTIONLINT = "SKIPPED the check of the GitHub workflows, which needs actionlint. conda-forge and Homebrew have it."


def run(program, *arguments):
    """The first check that fails ends the run."""
    if code := subprocess.run([shutil.which(program) or program, *arguments], cwd=ROOT).returncode:
        sys.exit(code)


def lint(with_node):
    """Returns what it had to skip."""
    run("ruff", "format", "--check")
    run("ruff", "check")
    run("lint-imports")
    if with_node:
        run("npm", "run", "--silent", "lint")
    if shutil.which("actionlint"):
        run("actionlint", *sorted(ROOT.glob(".github/workflows/*.yml")))
        return []
    print(_NO_ACTIONLINT, file=sys.stderr)
    return [_NO_ACTIONLINT]


def check_types(with_node):
    run("mypy")
    for project in sorted(ROOT.glob("clients/*/tsconfig.json")) if with_node else ():
        run("node", "node_modules/typescript/bin/tsc", "--project", project)


def run_node_tests(files, reports):
    reporters = ["--test-reporter=spec", "--test-reporter-destination=stdout"]
    reporters += ["--test-reporter=junit", f"--test-reporter-destination={reports / 'node.xml'}"]
    run("node", "--test", f"--test-concurrency={AT_ONCE}", "--test-timeout=600000", *reporters, *files)


def run_pytest(paths, options, reports):
    """Files that are named one by one run in a single process, which starts sooner and shows what they print."""
    spread = [f"--numprocesses={AT_ONCE}", "--dist=worksteal"] if any(map(os.path.isdir, paths)) else []
    run(sys.executable, "-m", "pytest", *spread, *options, f"--junitxml={reports / 'pytest.xml'}", *paths)


def skipped_tests(reports):
    """Both runners write JUnit's format, in which a test that is to do or is expected to fail counts as skipped."""
    cases = (case for report in sorted(reports.iterdir()) for case in ElementTree.parse(report).iter())
    return [f"{case.get('name')}: {skip.get('message')}" for case in cases for skip in case.findall("skipped")]


def by_runner(paths, refuse):
    """The files for Node, and the paths for pytest."""
    for_node, for_pytest = [], []
    for typed in paths:
        name, *test = typed.split("::", 1)
        if not (path := Path(name).resolve()).exists():
            refuse(f"There is no {name}.")
        scripts = sorted(path.rglob("*.test.js")) if path.is_dir() else [path] * (path.suffix == ".js")
        has_python = any(path.rglob("test_*.py")) if path.is_dir() else path.suffix == ".py"
        if not (scripts or has_python):
            refuse(f"There are no tests in {name}.")
        for_node += scripts
        for_pytest += ["::".join([str(path), *test])] * has_python
    return for_node, for_pytest


def main():
    parser = argparse.ArgumentParser("scripts/test", description=__doc__, allow_abbrev=False)
    parser.add_argument("paths", nargs="*", help="Files or folders of tests, in Python or JavaScript.")
    parser.add_argument("--quick", action="store_true", help="Only the linters and the tests of the pure core.")
    parser.add_argument("--without-node", action="store_true", help=argparse.SUPPRESS)
    for letter in "kmnp":
        parser.add_argument(f"-{letter}", action="append", default=[], help=argparse.SUPPRESS)
    asked, options = parser.parse_known_intermixed_args()
    options += [word for letter in "kmnp" for value in getattr(asked, letter) for word in (f"-{letter}", value)]
    usual = [str(ROOT / each) for each in (PURE_TESTS if asked.quick else ["tests"])]
    for_node, for_pytest = by_runner(asked.paths or usual, parser.error)
    with_node, skipped = not asked.without_node, []
    if asked.quick:
        # These tests never wait, so more processes than cores would only add to the time that starting takes.
        options = ["--numprocesses=logical", *options]

    if asked.quick or not asked.paths:
        skipped += lint(with_node)
    if not (asked.quick or asked.paths):
        check_types(with_node)
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as site:
        reports = Path(folder)
        # The first test that needs the static site builds it there, for both runners.
        os.environ["TESTS_SITE"] = site
        if for_node and with_node:
            run_node_tests(for_node, reports)
        elif for_node:
            print(_NO_NODE, file=sys.stderr)
            skipped.append(_NO_NODE)
        if for_pytest:
            run_pytest(for_pytest, options, reports)
        skipped += skipped_tests(reports)
    if skipped and os.environ.get("CI"):
        sys.exit("\n".join(["With CI set, no test may skip. These did:", *skipped]))


if __name__ == "__main__":
    main()
