"""Rolled outcomes over many fixed seeds, and the famine penalty, against exact odds."""

from math import floor

import pytest
from icepool import Die, d

from tests.support.odds import assert_follows, crowd
from tests.support.table import Table, calculate

DEAD = -1
PROVIDED = {"food_at_hand": True, "water_at_hand": True}


def d100(target, cf, mf, ms, cs):
    return d(100).map(lambda face: (ms if face % 5 else cs) if face <= target else (mf if face % 5 else cf))


def injury_after(days, kind, rate, end):
    """Injury points or DEAD, worked out from the rule alone."""
    harm = d100(min(max(rate * end, 5), 95), 3 if kind == "starvation" else 2, 2, 1, 0)
    step, limit = (10, 50) if kind == "starvation" else (5, end)

    def day(before, more):
        if before == DEAD or not more:
            return before
        after = before + more
        if after > limit:
            dice = (5 if kind == "starvation" else after // 5) + after - limit
        elif any(points % step == 0 for points in range(before + 1, after + 1)):
            dice = after // step
        else:
            return after
        return (dice @ d(6) > end).if_else(DEAD, after)

    return Die([0]).map(day, harm, repeat=days)


def statuses(table):
    return [member["status"] for member in table.view["members"]]


@pytest.mark.parametrize(
    ("kind", "other", "days"), [("starvation", "water_at_hand", 12), ("dehydration", "food_at_hand", 6)]
)
def test_injury_and_death_with_nothing_at_all(kind, other, days):
    table = Table("harn", members=crowd({"end": 8}), conditions={other: True})
    table.advance(days)
    outcomes = [member["status"][kind] if member["alive"] else DEAD for member in table.view["members"]]
    # Totals above 25 are too rare to judge one by one.
    assert_follows([min(each, 25) for each in outcomes], injury_after(days, kind, 2, 8).clip(None, 25))


def test_three_days_of_healing():
    table = Table("harn", members=crowd({"end": 11}), conditions=PROVIDED)
    sets = [{"type": "set-status", "member": member.id, "status": {"starvation": 9}} for member in table.party.members]
    table.do("batch", actions=sets)
    table.advance(3)
    assert_follows([status["starvation"] for status in statuses(table)], 9 - 3 @ d100(66, 0, 0, 1, 2))


def test_frost_on_the_hands_after_a_watch_in_a_gale():
    conditions = PROVIDED | {"temperature_f": 20, "wind": "gale", "exposed": True}
    table = Table("harn", members=crowd({"end": 15, "frost_protection": 12}), conditions=conditions)
    table.advance(hours=4)
    assert_follows([status["frost"].get("hand", 0) for status in statuses(table)], (5 @ d(6) - 12).clip(0))


def test_sunburn_after_a_day_in_strong_sun():
    conditions = PROVIDED | {"sun": "strong", "exposed": True}
    table = Table("harn", members=crowd({"end": 12, "complexion": 8, "uncovered": ["face"]}), conditions=conditions)
    table.advance(1)
    assert_follows([status["sunburn"].get("face", 0) for status in statuses(table)], 2 @ (3 @ (d(6) - 2) - 8).clip(0))


def test_minutes_unconscious_from_sunstroke():
    minutes = []
    for seed in range(600):
        table = Table("harn", {"end": 10}, conditions={"temperature_f": 105}, seed=seed)
        minutes.append(table.do("exert", member="a", fatigue=11)[-1]["data"].get("minutes", 0))
    assert_follows(minutes, (3 @ d(6) > 10).if_else(2 @ d(6) * 8, 0))


def test_warming_serious_frost():
    answers = [calculate("harn", "treatment", injury="frost", points=14, skill=20, seed=seed) for seed in range(2000)]
    assert_follows([answer["outcome"] for answer in answers], d100(65, "MI", "H4", "H5", "EE"))


@pytest.mark.parametrize(
    ("days", "kind", "rate", "end"),
    [(0, "starvation", 2, 11), (10, "starvation", 4, 11), (35, "starvation", 2, 18), (9, "dehydration", 3, 11)],
)
def test_the_famine_penalty_is_the_mean_injury_of_the_living(days, kind, rate, end):
    injury = injury_after(days, kind, rate, end)
    answer = calculate("harn", "famine", days=days, kind=kind, rate=rate, end=end)
    assert answer["survivors"] == pytest.approx(float((injury != DEAD).probability(True)), abs=1e-6)
    assert answer["penalty"] == floor(injury.reroll([DEAD], depth="inf").mean() + 0.5)
    craving = 5 * (6 - rate) if days else 0
    assert (answer["hunger_penalty"], answer["thirst_penalty"]) == (
        (craving, 0) if kind == "starvation" else (0, craving)
    )


def test_there_is_no_famine_on_full_rations():
    assert calculate("harn", "famine", days=99, rate=6) == {
        "penalty": 0,
        "hunger_penalty": 0,
        "thirst_penalty": 0,
        "survivors": 1,
    }
