"""Tries the default path in the Python whose command is the arguments, or else in this one.

`scripts/check-windows` gives Wine's. The workflow `platforms.yml` runs it on real Windows and macOS.
"""

import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import httpx

from tests.support.receiver import Receiver
from tests.support.server import Caller, environment, ok

PATIENCE_SECONDS = 240
PARTY = {
    "name": "Salt Road",
    "ruleset": "dnd5e-2014",
    "supplies": {"items": [{"item": "ration", "quantity": 20}]},
    "conditions": {"water_at_hand": True},
    "weather": {"climate": {"high_f": 70, "low_f": 50}},
    "route": {"legs": [{"miles": 240}]},
    "members": [{"name": "Łucja", "stats": {"con": 12}}],
}


def eventually(check):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := check()):
        assert time.monotonic() < deadline, "It took too long."
        time.sleep(0.2)
    return value


@contextmanager
def serving(python, data):
    """Yields a caller with the admin key. The server must then stop cleanly at Ctrl+C, where that can be sent."""
    command = [*python, "-m", "waterskin", "serve", "--port", "0", "--data", data]
    # Under Wine 8, Python can write to a pipe but not to a file that it inherits.
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    process, lines = subprocess.Popen(command, env=environment(admin_key=None), **pipes), []
    threading.Thread(target=lambda: lines.extend(process.stdout), daemon=True).start()

    def log():
        return b"".join(lines).decode(errors="replace")

    try:
        eventually(lambda: "Press Ctrl+C" in log() or process.poll() is not None)
        url, key = re.search(r"running at (http://\S+)", log())[1], (data / "admin-key").read_text().strip()
        with httpx.Client(base_url=url, timeout=PATIENCE_SECONDS, trust_env=False) as http:
            yield Caller(http, key)
        if sys.platform == "win32":
            # Windows sends Ctrl+C only to a whole console, which has this script in it.
            process.kill()
            process.wait(PATIENCE_SECONDS)
        else:
            process.send_signal(signal.SIGINT)
            assert process.wait(PATIENCE_SECONDS) == 0
        assert "Traceback" not in log()
    except BaseException:
        process.kill()
        print(log(), file=sys.stderr)
        raise


def rations(party):
    return party["supplies"]["items"][0]["quantity"]


def play(admin, receiver):
    assert "<html" in admin.get("/").text
    assert "foundry/src/main.js" in ZipFile(BytesIO(admin.get("/foundry/module.zip").content)).namelist()
    print("It serves the page and the Foundry module.")

    path = f"/v1/parties/{ok(admin.post('/v1/parties', PARTY))['party']['id']}"
    ok(admin.post(f"{path}/webhooks", {"url": receiver.url, "types": ["day.ended"]}))
    party = ok(admin.post(f"{path}/advance", {"days": 2}))["party"]
    assert (rations(party), party["route"]["miles_done"]) == (18, 48)
    print("Two days take two rations, and cover 48 miles.")

    with admin.stream(f"{path}/stream") as stream:
        ok(admin.put(f"{path}/schedule", {"every_seconds": 1, "timezone": "Europe/Warsaw", "pause_on": ["day.ended"]}))
        assert any("Day 3 ends." in line for line in stream.iter_lines())
    eventually(lambda: len(receiver.accepted) >= 3)
    print("A schedule ticks, and a stream and a webhook hear of it.")

    # This is enough work to be given to another process.
    forecast = ok(admin.post(f"{path}/forecast", {"days": 30, "trials": 1000}))
    assert forecast["trials"] == 1000
    print("A forecast of 1,000 trials is answered.")
    return path


def main(python):
    asked = subprocess.run(
        [*python, "-c", "import sys; print(sys.platform, sys.version)"],
        capture_output=True,
        stdin=subprocess.DEVNULL,
        check=True,
    )
    print(f"Python on {asked.stdout.decode().strip()}")
    with tempfile.TemporaryDirectory() as folder, Receiver() as receiver:
        data = Path(folder) / "Łucja's 水"
        with serving(python, data) as admin:
            print("It starts with its output redirected, and a data folder that the code page can't spell.")
            path = play(admin, receiver)
        with serving(python, data) as admin:
            party = ok(admin.get(path))
            assert (party["members"][0]["name"], rations(party)) == ("Łucja", 17)
    print("It stops, and has the party when it starts again.")


if __name__ == "__main__":
    main(sys.argv[1:] or [sys.executable])
