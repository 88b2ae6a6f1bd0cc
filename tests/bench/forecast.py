"""What a member-day of a forecast costs, against one `d20.roll("1d20")`.

Both are in processor time. A journey's forecast is timed by the clock through a server instead, since its trials are
shared between processes.
"""

import json
from time import perf_counter, process_time

import d20

from tests.bench.load import scratch
from tests.support.journeys import some_journey, starter_gone_short
from tests.support.server import running
from waterskin.party import forecast, read_party
from waterskin.party.starters import STARTER_IDS
from waterskin.rules.registry import RULESETS

TRIALS, MEMBERS, DAYS, PROVIDED_DAYS = 1000, 6, 30, 9
ROLLS = 5000
REPEATS = 3
JOURNEYS = 9  # one for each ruleset
ARRIVAL = {"until": "arrival"}
LINES = {"accept": "application/x-ndjson"}


def run():
    rows = []
    for ruleset in RULESETS:
        ratio = _ratio(_party(ruleset, ("food", "water")))
        rows.append((f"Forecast, `{ruleset}`: a member-day", _in_rolls(ratio), "at most 1", ratio <= 1))
    # The hungry live, and roll, for much longer than the thirsty.
    worst, ruleset = max((_ratio(_party(ruleset, ("food",))), ruleset) for ruleset in RULESETS)
    rows.append((f"The same with only food running out, at its slowest (`{ruleset}`)", _in_rolls(worst), "none", None))
    with scratch() as folder, running("sqlite", folder) as server:
        ratio, _ = _served_ratios(server, journey(), {"days": DAYS}, goes_short=False)
        work = "Forecast with weather, a route, catchers and three orders: a member-day of wall time"
        rows.append((work, _in_rolls(ratio), "at most 2, on two cores", ratio <= 2))
        ratios = _served_ratios(server, journey(gallons=40), {"days": DAYS})
        rows.append(_short_row("The same with too little water, and its shortfall and advice", *ratios))
        for starter in STARTER_IDS:
            ratios = _served_ratios(server, starter_gone_short(starter), ARRIVAL)
            rows.append(_short_row(f"The same for `{starter}` with too little aboard, until it arrives", *ratios))
        ratios = sorted(_served_ratios(server, some_journey(number), ARRIVAL) for number in range(JOURNEYS))
        rows.append(_short_row(f"The same for {JOURNEYS} generated journeys: the median", *ratios[JOURNEYS // 2]))
        rows.append(_short_row("The slowest of those", *ratios[-1]))
    return rows


def _short_row(work, whole, until_odds):
    return work, f"{_in_rolls(whole)} (the odds are sent after {until_odds:.2g})", "at most 4, on two cores", whole <= 4


def adventurers(ruleset):
    """Six typical members, with no supplies."""
    members = [{"name": f"M{number}", "stats": RULESETS[ruleset].stats_type.example} for number in range(MEMBERS)]
    return {"name": "Bench", "ruleset": ruleset, "members": members}


def journey(gallons=400):
    """Six 5e members in the jungle, with weather, a route that they can lose, rain catchers and three orders."""
    items = [
        {"item": "ration", "quantity": 150},
        {"item": "water", "unit": "gallon", "quantity": gallons, "capacity": gallons},
        {"item": "rain-catcher", "quantity": 3},
        {"id": "wood", "item": "firewood", "quantity": 30},
    ]
    legs = [
        {"name": "The river", "miles": 60, "land": "water", "conditions": {"water_at_hand": True}},
        {"name": "Inland", "hexes": 60, "land": "jungle"},
    ]
    fire = {"type": "use-stock", "id": "wood"}
    cold_camp = {"type": "set-conditions", "conditions": {"exposed": True}, "for_hours": 12}
    return adventurers("dnd5e-2014") | {
        "supplies": {"items": items},
        "calendar": {"start": {"month": 6, "day": 1}},
        "weather": {"climate": "rainforest"},
        "route": {"navigator": {"member": "m0", "bonus": 8}, "legs": legs},
        "routine": [
            {"at": 0, "do": {"type": "cast", "spell": "goodberry", "member": "m1"}},
            {"at": 16, "if": {"food_days_below": 5}, "do": {"type": "forage", "member": "m0"}},
            {"at": 20, "if": {"temperature_below_f": 40}, "do": fire, "else": cold_camp},
        ],
    }


def _party(ruleset, running_out):
    """Typical adventurers, whose supplies fail on day 10."""
    body = adventurers(ruleset)
    needed = forecast(read_party(body, seed=1), {"days": PROVIDED_DAYS, "trials": 1}, seed=1).shortfall
    items = [
        {"item": "ration", "quantity": needed.food},
        {"item": "water", "quantity": needed.water * (1 if "water" in running_out else 10), "unit": needed.water_unit},
    ]
    return read_party(body | {"supplies": {"kind": "stock", "items": items}}, seed=1)


def _ratio(party):
    """The two are timed in turn, so that both meet the same machine, and the best of each counts."""
    rolls, forecasts = [], []
    for _ in range(REPEATS):
        start = process_time()
        for _ in range(ROLLS):
            d20.roll("1d20")
        rolled = process_time()
        odds = forecast(party, {"days": DAYS, "trials": TRIALS}, seed=1)
        forecasts.append(process_time() - rolled)
        rolls.append(rolled - start)
    assert [day.nobody_short for day in odds.days[PROVIDED_DAYS - 1 : PROVIDED_DAYS + 1]] == [1, 0]
    return (min(forecasts) / (TRIALS * MEMBERS * DAYS)) / (min(rolls) / ROLLS)


def _served_ratios(server, body, plan, goes_short=True):
    """The whole answer, and the wait for its odds, by each member and each day of the answer.

    A server's processes share the trials. The first repeat may have to start them, and then isn't the best.
    """
    party, rolls, waits = server.party(body), [], []
    for _ in range(REPEATS):
        start = perf_counter()
        for _ in range(ROLLS):
            d20.roll("1d20")
        rolled = perf_counter()
        with party.gm.stream("/forecast", plan | {"trials": TRIALS, "seed": 1}, **LINES) as response:
            lines = [(perf_counter() - rolled, json.loads(line)) for line in response.iter_lines()]
        rolls.append(rolled - start)
        waits.append((lines[-1][0], next(when for when, line in lines if "odds" in line.get("progress", ()))))
    answer = lines[-1][1]["answer"]
    assert bool(answer["advice"]) == goes_short
    member_days = TRIALS * len(answer["days"][0]["members"]) * len(answer["days"])
    return tuple((seconds / member_days) / (min(rolls) / ROLLS) for seconds in min(waits))


def _in_rolls(ratio):
    return f"{ratio:.2g} rolls of d20"
