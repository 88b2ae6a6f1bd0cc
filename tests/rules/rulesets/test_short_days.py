"""A part ration runs the clock of going without at the share that was lacking."""

import pytest

from tests.support.table import Table

PLENTY = [{"item": "ration", "quantity": 500}, {"item": "water", "quantity": 500, "unit": "gallon"}]
# For each ruleset: a member, and the field of their status that rises with the first whole day without food.
COUNTED = {
    "dnd4e": ({"max_hp": 30, "surges": 8}, "days_without"),
    "pf2e": ({"con_mod": 2, "max_hp": 40}, "days_without_food"),
    "lur-asko": ({"con": 0}, "hunger_degrees"),
}


def rationed(ruleset, stats, options=None, **conditions):
    return Table(ruleset, stats, items=PLENTY, conditions=conditions, options=options or {})


def after_days_on(ruleset, shares, **options):
    stats, field = COUNTED[ruleset]
    table = rationed(ruleset, stats, options)
    for share in shares:
        table.set(food_ration=share)
        table.advance(1)
    return table.status()[field]


@pytest.mark.parametrize("ruleset", COUNTED)
@pytest.mark.parametrize(
    ("shares", "days"),
    [
        ([0.9] * 9, 0),
        ([0.9] * 10, 1),
        ([0.5] * 2, 1),
        ([0.666667] * 3, 1),
        ([0.25] * 4, 3),
        ([0.5, 1, 0.5], 0),
        ([0, 0.9, 0.9], 1),
    ],
)
def test_short_days_add_up_by_what_they_lacked(ruleset, shares, days):
    assert after_days_on(ruleset, shares) == days


@pytest.mark.parametrize("ruleset", COUNTED)
def test_whole_short_days_each_count_as_one_without(ruleset):
    assert after_days_on(ruleset, [0.4] * 2, short_days="whole") == 2


def test_lur_asko_thirst_on_half_the_water_runs_at_half_the_pace():
    table = rationed("lur-asko", {"con": 0}, water_ration=0.5)
    table.advance(3)
    assert [event["hour"] for event in table.told("thirst.changed")] == [48, 56, 64, 72]


def test_pathfinder_is_fatigued_at_once_but_takes_its_damage_at_half_the_pace():
    table = rationed("pf2e", {"con_mod": 0, "max_hp": 99}, water_ration=0.5)
    table.advance(2, hours=6)
    assert [event["hour"] for event in table.told("member.fatigued")] == [24]
    assert [event["hour"] for event in table.told("member.damaged")] == [50, 52, 54]


@pytest.mark.parametrize(("ration", "kind"), [("food_ration", "starvation"), ("water_ration", "dehydration")])
def test_harn_carries_what_is_short_until_it_makes_a_whole_step(ration, kind):
    table = rationed("harn", {"end": 12}, **{ration: 0.9})
    table.do("set-status", member="a", status={kind: 1})
    table.advance(5)
    # A tenth of the need is 0.4 of a step, and the days between don't roll to heal either.
    assert [(event["hour"], event["data"]["rate"]) for event in table.told(f"{kind}.rolled")] == [(72, 5), (120, 5)]


def test_harn_forgets_what_was_short_after_a_full_day():
    table = rationed("harn", {"end": 12})
    for share in (0.8, 1, 0.8):
        table.set(water_ration=share)
        table.advance(1)
    assert table.told("dehydration.rolled") == []
