"""Six-member parties, and wrk to call them."""

import json
import re
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from tests.support.programs import need

# They eat and drink every day, and never run out.
PARTY = {
    "name": "Bench",
    "ruleset": "dragon107",
    "supplies": {"items": [{"item": "ration", "quantity": 10**7}, {"item": "water", "quantity": 10**7}]},
    "members": [{"name": f"Member {number}", "stats": {"con": 12, "str": 14}} for number in range(6)],
}
A_DAY = '{"days": 1}'
ROUNDS, SECONDS, CONNECTIONS = 5, 2, 32

_SCRIPT = """
local calls, headers, keyed = {%s}, {%s}, %s
local requests, sent = {}, 0
local function format(call)
    headers.Authorization = call[3] and "Bearer " .. call[3]
    headers["Idempotency-Key"] = keyed and tostring(sent) or nil
    return wrk.format(call[1], call[2], headers, call[4])
end
function init()
    for i, call in ipairs(calls) do requests[i] = format(call) end
end
function request()
    local at = sent %% #calls + 1
    sent = sent + 1
    return keyed and format(calls[at]) or requests[at]
end
"""


@contextmanager
def scratch():
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def reads(parties):
    return [("GET", party.path, party.tokens["player"]) for party in parties]


def advances(parties):
    return [("POST", f"{party.path}/advance", party.tokens["gm"], A_DAY) for party in parties]


@contextmanager
def _wrk(url, calls, connections, seconds, headers=None, keyed=False):
    """Its command. A call is a method, a path, a token or None, and perhaps a body."""
    listed = ", ".join("{" + ", ".join(json.dumps(part) if part else "nil" for part in call) + "}" for call in calls)
    named = ", ".join(f'["{name}"] = "{value}"' for name, value in (headers or {}).items())
    with scratch() as folder:
        script = folder / "calls.lua"
        script.write_text(_SCRIPT % (listed, named, json.dumps(keyed)))
        yield [need("wrk"), "-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "20s", "-s", script, url]


@contextmanager
def flood(url, calls, connections=CONNECTIONS, keyed=False):
    """Goes round the calls meanwhile, whatever the answers. If `keyed`, each has a fresh `Idempotency-Key`."""
    with (
        _wrk(url, calls, connections, 60, keyed=keyed) as command,
        subprocess.Popen(command, stdout=subprocess.DEVNULL) as wrk,
    ):
        try:
            yield
            assert wrk.poll() is None, "wrk ended early"
        finally:
            wrk.terminate()


def rate(url, calls, connections=CONNECTIONS, seconds=SECONDS, headers=None):
    """Requests a second, going round the calls. Every one must succeed."""
    with _wrk(url, calls, connections, seconds, headers) as command:
        report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "Non-2xx" not in report, report
    assert "Socket errors" not in report, report
    return float(re.search(r"Requests/sec:\s+([\d.]+)", report)[1])


def compared(ours, baseline):
    """The median ratio and the median of each. They take turns, so that both meet the same machine."""
    ours(), baseline()
    rounds = [(ours(), baseline()) for _ in range(ROUNDS)]
    return median(one / other for one, other in rounds), *map(median, zip(*rounds, strict=True))
