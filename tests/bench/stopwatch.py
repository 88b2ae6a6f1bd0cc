"""Times work for `revision.py`, in whichever Waterskin is on the path. It uses only the library's public names.

It prints where that Waterskin is. Then it reads one job a line, as JSON, and prints the processor seconds of each.
"""

import gc
import json
import sys
from time import process_time

import msgspec

import waterskin
from waterskin.party import Plan, apply, forecast, pack, read_action, read_party, show, unpack


def advance(party, days, times):
    """As requests make them: load, play, store and show."""
    packed = pack(party)
    for _ in range(times):
        party = unpack(packed)
        party, events = apply(party, read_action(party, {"type": "advance", "days": days}))
        packed = pack(party)
        msgspec.json.encode([show(party), events])
    assert party.hour == 24 * days * times
    # The dead cost nothing, so a death would flatter one side.
    assert all(member.alive for member in party.members)


def read(party, times):
    """As the first request after a change makes them: load and show. A server remembers the answer for later ones."""
    packed = pack(party)
    for _ in range(times):
        answer = msgspec.json.encode(show(unpack(packed)))
    assert len(json.loads(answer)["members"]) == len(party.members)


def play_forecast(party, days, trials):
    """Advice is turned off in a release that has it, so that both sides do the same work."""
    plan = {"days": days, "trials": trials} | ({"advice": False} if "advice" in Plan.__struct_fields__ else {})
    assert len(forecast(party, plan, seed=1).days) == days


def main():
    print(waterskin.__file__, flush=True)
    for line in sys.stdin:
        job = json.loads(line)
        work = {"read": read, "advance": advance, "forecast": play_forecast}[job["work"]]
        party = read_party(job["party"], seed=1)
        gc.collect()
        start = process_time()
        work(party, **job["size"])
        print(process_time() - start, flush=True)


if __name__ == "__main__":
    main()
