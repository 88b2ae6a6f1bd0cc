"""Reads, advances and forecasts in this tree, against the same in an earlier commit.

Each pure core runs in a process of its own. They take turns on one core for eleven rounds, and the median ratio of
their processor times counts. An advance loads, plays, stores and shows a party of six, as a request does. Forecasts are
of 30 days. The two whole servers are compared too, on SQLite, with the requests of `serving.py`.
"""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from tests.bench.forecast import DAYS, adventurers, journey
from tests.bench.load import PARTY, advances, compared, rate, reads, scratch
from tests.bench.serving import FEW, PARTIES
from tests.support.releases import LAST_RELEASE, ROOT, check_out
from tests.support.server import WATERSKIN, ok, running

MOST = 1.2
# Many short rounds, since the machine's speed changes less between two halves of a short one.
ROUNDS = 11
PLAIN = ("dnd5e-2024", "pf2e", "dragon107", "harn", "lur-asko", "custom")
TRAVELLING = ("dnd5e-2014", "pf2e", "dragon107")
PLENTY = {"items": [{"item": "ration", "quantity": 10**5}, {"item": "water", "quantity": 10**5, "unit": "gallon"}]}
SHORT = {"items": [{"item": "ration", "quantity": 54}, {"item": "water", "quantity": 54, "unit": "gallon"}]}


def run(against=LAST_RELEASE):
    with scratch() as folder:
        earlier = check_out(against, folder / "earlier")
        yield from _servers(earlier, against, folder)
        yield from _cores(earlier, against)


def _servers(earlier, against, folder):
    path = os.pathsep.join(str(earlier / each) for each in ("api", "workers"))
    with (
        running("sqlite", folder / "ours", rate_limit=10**9) as ours,
        running(
            "sqlite", folder / "theirs", rate_limit=10**9, command=["env", f"PYTHONPATH={path}", *WATERSKIN]
        ) as theirs,
    ):
        assert ok(ours.anyone.get("/openapi.json")) != ok(theirs.anyone.get("/openapi.json")), "They are one server."
        parties = {server: [server.party(PARTY) for _ in range(PARTIES)] for server in (ours, theirs)}
        for work, calls, count in (
            ("a read", reads, FEW),
            ("a first read", reads, PARTIES),
            ("an advance", advances, FEW),
        ):
            rates = [partial(rate, server.url, calls(parties[server][:count])) for server in (theirs, ours)]
            ratio, other, one = compared(*rates)
            measured = f"{ratio:.2f} times {against}'s ({one:,.0f} against {other:,.0f} a second)"
            yield f"Through the server: {work}", measured, f"at most {MOST}", ratio <= MOST


def _cores(earlier, against):
    with _stopwatch(ROOT) as ours, _stopwatch(earlier) as theirs:
        for work, job in _jobs():
            ours(job), theirs(job)
            rounds = []
            for number in range(ROUNDS):
                seconds = {side: side(job) for side in ((ours, theirs) if number % 2 else (theirs, ours))}
                rounds.append((seconds[ours], seconds[theirs]))
            low, ratio, high = quantiles([one / other for one, other in rounds], n=4)
            one, other = (1000 * median(side) for side in zip(*rounds, strict=True))
            spread = f"quartiles {low:.2f} and {high:.2f}; {one:.0f} against {other:.0f} ms"
            yield work, f"{ratio:.2f} times {against}'s ({spread})", f"at most {MOST}", ratio <= MOST


def _jobs():
    def job(work, party, **size):
        return {"work": work, "party": party, "size": size}

    for ruleset in PLAIN:
        fed, short = (adventurers(ruleset) | {"supplies": supplies} for supplies in (PLENTY, SHORT))
        yield f"`{ruleset}`: 100 reads", job("read", fed, times=100)
        yield f"`{ruleset}`: 100 advances of a day", job("advance", fed, days=1, times=100)
        yield f"`{ruleset}`: an advance of a year", job("advance", fed, days=365, times=1)
        yield f"`{ruleset}`: a forecast that goes short", job("forecast", short, days=DAYS, trials=100)
    for ruleset in TRAVELLING:
        party = _travellers(ruleset)
        yield f"`{ruleset}` on a journey: 60 advances of a day", job("advance", party, days=1, times=60)
        yield f"`{ruleset}` on a journey: an advance of 60 days", job("advance", party, days=60, times=1)
        yield f"`{ruleset}` on a journey: a forecast", job("forecast", party, days=DAYS, trials=10)


def _travellers(ruleset):
    """Only 5e has the journey's spell and its way of foraging."""
    party = journey(gallons=10**4) | adventurers(ruleset)
    party["supplies"]["items"][0]["quantity"] = 10**4
    party["route"]["legs"][-1]["hexes"] = 1000
    return party if ruleset.startswith("dnd5e") else party | {"routine": party["routine"][-1:]}


@contextmanager
def _stopwatch(tree):
    """A function that gives the processor seconds which that tree's code takes for a job."""
    command = [sys.executable, "-P", Path(__file__).with_name("stopwatch.py")]
    settings = os.environ | {"PYTHONPATH": str(tree / "api"), "PYTHONHASHSEED": "0"}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=settings, text=True) as process:
        if hasattr(os, "sched_setaffinity"):
            # Two cores are seldom equally busy, so both sides take their turns on the same one.
            os.sched_setaffinity(process.pid, {max(os.sched_getaffinity(0))})
        assert Path(process.stdout.readline().strip()).is_relative_to(tree / "api"), "It loaded another Waterskin."

        def seconds(job):
            print(json.dumps(job), file=process.stdin, flush=True)
            answer = process.stdout.readline()
            assert answer, f"The code in {tree} failed, as is printed above."
            return float(answer)

        yield seconds
