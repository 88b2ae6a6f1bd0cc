"""What three checks a day add to a journey's day and to its forecast, with the largest tables that a party may have."""

import gc
from functools import partial
from time import process_time

import msgspec

from tests.bench.advancing import endless_journey
from waterskin.party import forecast, read_action, read_party, show
from waterskin.party.engine import apply_in_place
from waterskin.party.storage import pack_apart, reopen
from waterskin.rules.party_rules.encounters.presets import READY_MADE_CHECKS
from waterskin.rules.party_rules.encounters.shapes import MOST_ROWS, MOST_TABLES

DAYS, TRIALS, REPEATS, MOST = 30, 40, 25, 1.25


def largest_encounters(do=None):
    rows = [{"from": face, "text": f"2d4 beasts of kind {face}"} for face in range(1, MOST_ROWS // MOST_TABLES + 1)]
    rows[0]["do"] = do
    names = ["Jungle", *(f"Table {number}" for number in range(1, MOST_TABLES))]
    return {"checks": READY_MADE_CHECKS["three-a-day"]["checks"], "tables": [{"name": n, "rows": rows} for n in names]}


def _days(party):
    """As requests make them: load, play, store and show."""
    packed, attachments = pack_apart(party), party.attachments
    for _ in range(DAYS):
        party = reopen(packed, attachments)
        events = apply_in_place(party, read_action(party, {"type": "advance", "days": 1, "play_through": True}))
        packed = pack_apart(party)
        msgspec.json.encode([show(party), events])
    assert all(member.alive for member in party.members)


def _seconds(work, party):
    gc.collect()
    start = process_time()
    work(party)
    return process_time() - start


def run():
    without = read_party(endless_journey(), seed=1)
    checking = read_party(endless_journey() | {"encounters": largest_encounters()}, seed=1)
    odds = partial(forecast, data={"days": DAYS, "trials": TRIALS}, seed=1)
    assert odds(checking).encounters.mean > DAYS / 2
    robbed = read_party(endless_journey() | {"encounters": largest_encounters({"type": "lose", "food": 0.1})}, seed=1)
    for name, work, party in (
        ("A journey's day", _days, robbed),
        ("Its forecast", odds, checking),
        ("Its forecast where a row takes an action", odds, robbed),
    ):
        # The two are timed in turn, so that both meet the same machine, and the best of each counts.
        pairs = [(_seconds(work, party), _seconds(work, without)) for _ in range(REPEATS)]
        ours, theirs = map(min, zip(*pairs, strict=True))
        measured = f"{ours / theirs:.2f} of one without"
        yield (
            f"{name}, with three checks a day and {MOST_ROWS:,} rows",
            measured,
            f"at most {MOST}",
            ours <= MOST * theirs,
        )
