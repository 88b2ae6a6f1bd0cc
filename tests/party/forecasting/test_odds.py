"""The forecast against exact odds, worked out from the rules' pages with icepool."""

from math import sqrt

from icepool import Die, d4, d6, d12, d20, d100

from tests.support.table import Table, plain
from waterskin.party import forecast

TRIALS = 2000
RIVER, INN = {"water_at_hand": True}, {"food_at_hand": True}


def days_of(table, **plan):
    return plain(forecast(table.party, {"trials": TRIALS, **plan}, seed=1))["days"]


def assert_near(chance, exact):
    """Within four standard deviations, so what is certain or impossible must be exactly so."""
    assert abs(chance - exact) <= 4 * sqrt(exact * (1 - exact) / TRIALS)


def assert_severities(member, die):
    for severity, chance in member["severity"].items():
        assert_near(chance, die.probability(severity))
    assert_near(member["alive"], 1 - die.probability("dead"))


def test_lur_asko_hunger_for_two_members_with_dice_of_their_own():
    def next_day(degrees, con):
        return 1 if degrees == 0 else 5 if degrees == 5 else degrees + (d12 > con)

    severities = ["fine", "mild", "serious", "serious", "critical", "dead"]
    degrees = {6: Die([0]), 8: Die([0])}
    for day in days_of(Table("lur-asko", {"con": 6}, {"con": 8}, conditions=RIVER), days=12):
        degrees = {con: die.map(next_day, con) for con, die in degrees.items()}
        for member, die in zip(day["members"], degrees.values(), strict=True):
            assert_severities(member, die.map(lambda count: severities[count]))
        assert_near(day["all_alive"], degrees[6].probability("<", 5) * degrees[8].probability("<", 5))


def test_5e_2014_on_half_water():
    def next_day(level):
        save = (d20.lowest(2) if level >= 3 else d20) + 2
        return (save >= 15).if_else(level, min(level + (2 if level else 1), 6))

    severities = ["mild", "mild", "mild", "serious", "serious", "critical", "dead"]
    water, level = [{"item": "water", "quantity": 20, "unit": "gallon"}], Die([0])
    for day in days_of(Table("dnd5e-2014", {"con": 14}, items=water, conditions=INN | {"water_ration": 0.5}), days=8):
        level = level.map(next_day)
        assert_severities(day["members"][0], level.map(lambda count: severities[count]))


def test_5e_2024_on_scant_food():
    severities = ["mild", "mild", "mild", "serious", "serious", "critical", "dead"]
    food, level = [{"item": "ration", "quantity": 20}], Die([0])
    for day in days_of(Table("dnd5e-2024", {"con": 12}, items=food, conditions=RIVER | {"food_ration": 0.25}), days=10):
        level = level.map(lambda level: (d20 + 1 - 2 * level >= 10).if_else(level, min(level + 1, 6)))
        assert_severities(day["members"][0], level.map(lambda count: severities[count]))


def test_pathfinder_thirst_after_a_day_of_grace():
    first, second = days_of(Table("pf2e", {"con_mod": 0, "max_hp": 62}, conditions=INN), days=2)
    assert_severities(first["members"][0], Die(["mild"]))
    assert_severities(second["members"][0], (24 @ d4).map(lambda hurt: "dead" if hurt >= 62 else "critical"))


def test_dragon_107_insanity_outlasts_the_thirst():
    # CON 12 lasts 6 days. Phase 3 begins on the fifth, so there are two checks, at 5% and 10%.
    steps = [{"type": "advance", "hours": 140}, {"type": "set-conditions", "conditions": RIVER}]
    days = days_of(Table("dragon107", {"con": 12}, conditions=INN), steps=[*steps, {"type": "advance", "days": 17}])
    insane = (d100 <= 5) | (d100 <= 10)
    assert_severities(days[-1]["members"][0], insane.if_else("serious", "fine"))


def test_harn_dehydration_and_its_kill_rolls():
    def worsen(points, face, end=6):
        # Four pints short is rate 2, and a success on a multiple of 5 is critical.
        after = points + (2 if face > 2 * end else 1 if face % 5 else 0)
        calls_for_roll = after > points and (after > end or after // 5 > points // 5)
        return ((after // 5 + max(after - end, 0)) @ d6 > end).if_else(-1, after) if calls_for_roll else after

    points = Die([0])
    for day in days_of(Table("harn", {"end": 6}, conditions=INN), days=5):
        points = points.map(lambda now: -1 if now < 0 else d100.map(lambda face: worsen(now, face)))
        assert_near(day["all_alive"], points.probability(">=", 0))


def test_supply_dice_checked_every_day():
    supplies = {"kind": "supply-dice", "dice": 3, "auto_check": {"every_days": 1, "difficulty": 2}}
    held = [Die([3])]
    for number, day in enumerate(days_of(Table("none", {}, supplies=supplies), days=7), 1):
        held.append(held[-1].map(lambda dice: dice @ (d6 >= 2)))
        # A percentile can be told only where it doesn't lie on the edge between two counts.
        for name, dice in day["supplies"]["dice"].items():
            assert held[-1].quantile_low(int(name[1:]) - 4) <= dice <= held[-1].quantile_low(int(name[1:]) + 4)
        # The day after the last die goes is still provided for.
        assert_near(day["nobody_short"], held[max(number - 2, 0)].probability(">", 0))


def test_ration_points_from_foraging():
    table = Table("dnd4e", {"max_hp": 30, "surges": 7}, supplies={"kind": "ration-points"})
    steps = [{"type": "forage-points", "dc": 11, "attempts": 6}, {"type": "advance", "days": 4}]
    found, days = 6 @ (d20 >= 11), days_of(table, steps=steps)
    assert days[0]["supplies"]["food_days"]["p50"] == found.median_low() - 1
    for number, day in enumerate(days, 1):
        assert_near(day["nobody_short"], found.probability(">=", number))
        assert_near(day["members"][0]["severity"]["fine"], found.probability(">=", number))
