"""CON 12 in mild weather: hunger's phases last 12 days, and thirst's 2."""

import pytest

from tests.support.table import Table
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.rulesets.dragon107.sheet import PHASE

CON_12 = {"con": 12}


def hungry(stats=CON_12, **conditions):
    return Table("dragon107", stats, conditions={"water_at_hand": True, **conditions})


def thirsty(stats=CON_12, **conditions):
    return Table("dragon107", stats, conditions={"food_at_hand": True, **conditions})


def on_half_rations():
    items = [{"item": "ration", "quantity": 500}]
    return Table("dragon107", CON_12, items=items, conditions={"water_at_hand": True, "food_ration": 0.5})


def phase_after(table, kind, days=0, hours=0):
    table.advance(days, hours)
    return table.status()[f"{kind}_phase"]


def test_the_articles_own_example_day_by_day():
    table = hungry(temperature_f=105, activity="hard")
    assert [phase_after(table, "hunger", 1) for _ in range(25)] == [0] + [1] * 8 + [2] * 8 + [3] * 8
    assert table.member()["alive"]
    table.advance(hours=1)
    assert table.member()["severity"] == "dead"
    assert table.told("member.died")[0]["data"] == {"cause": "starvation"}


@pytest.mark.parametrize(("water_at_hand", "phase"), [(True, 0), (False, 2)])
def test_progress_that_an_edited_export_puts_beyond_its_phase_never_turns_the_clock_back(water_at_hand, phase):
    table = thirsty(water_at_hand=water_at_hand)
    table.party.members[0].body.thirst.progress = PHASE * 3 // 2
    table.advance(hours=1)
    assert (table.party.hour, table.status()["thirst_phase"]) == (1, phase)
    assert [event["hour"] for event in table.told("thirst.changed")] == ([1] if phase else [])


def test_four_days_into_phase_two_take_four_days_to_undo():
    table = hungry()
    table.advance(1 + 12 + 4)
    table.set(food_at_hand=True)
    assert phase_after(table, "hunger", 3, 23) == 2
    assert phase_after(table, "hunger", 0, 1) == 1
    assert phase_after(table, "hunger", 11, 23) == 1
    assert phase_after(table, "hunger", 0, 1) == 0


def test_progress_follows_each_hours_conditions():
    table = hungry()
    table.advance(1 + 6)  # half of a 12-day phase
    table.set(temperature_f=105, activity="hard")  # the other half is of an 8-day one
    assert phase_after(table, "hunger", 4) == 1
    assert phase_after(table, "hunger", 0, 1) == 2


@pytest.mark.parametrize(("fed_days", "phase"), [(13, 1), (14, 0)])
def test_the_free_day_needs_two_weeks_of_full_meals(fed_days, phase):
    table = hungry()
    table.advance(1)
    table.set(food_at_hand=True)
    table.advance(fed_days)
    table.set(food_at_hand=False)
    assert phase_after(table, "hunger", 1) == phase


def test_half_rations_hold_hunger_at_phase_one():
    table = on_half_rations()
    assert phase_after(table, "hunger", 0, 1) == 1
    assert phase_after(table, "hunger", 59, 23) == 1
    assert len(table.told("hunger.rations-spent")) == 1
    # One day into the phase, so eleven more finish it.
    assert phase_after(table, "hunger", 11) == 1
    assert phase_after(table, "hunger", 0, 1) == 2


@pytest.mark.parametrize(("fed_days", "phase"), [(20, 2), (21, 1)])
def test_starvation_rations_work_again_after_three_weeks_of_full_meals(fed_days, phase):
    table = on_half_rations()
    table.advance(60)
    table.set(food_ration=1)
    table.advance(fed_days)
    table.set(food_ration=0.5)
    assert phase_after(table, "hunger", 15) == phase


def test_half_rations_do_not_cure_a_later_phase():
    table = on_half_rations()
    table.do("set-status", member="a", status={"hunger_phase": 3})
    assert phase_after(table, "hunger", 30) == 3


def test_less_than_half_a_ration_is_nothing():
    table = on_half_rations()
    table.set(food_ration=0.49)
    assert phase_after(table, "hunger", 14) == 2


def test_thirst_has_no_free_day_and_kills_after_three_phases():
    table = thirsty()
    assert [phase_after(table, "thirst", 0, hours) for hours in (1, 47, 1, 47, 1, 47)] == [1, 1, 2, 2, 3, 3]
    table.advance(hours=1)
    assert table.told("member.died")[0]["hour"] == 6 * 24 + 1


def test_thirst_lingers_for_ten_days_after_recovery():
    table = thirsty()
    table.advance(1)
    table.set(water_at_hand=True)
    assert phase_after(table, "thirst", 1 + 9, 23) == 1
    assert phase_after(table, "thirst", 0, 1) == 0


def test_a_late_drink_is_still_a_drink():
    table = thirsty()
    assert phase_after(table, "thirst", 0, 18) == 1
    table.do("feed", water=1)
    assert table.status()["thirst_phase"] == 0
    assert phase_after(table, "thirst", 0, 6) == 0


def test_half_the_water_prevents_insanity_but_not_death():
    items = [{"item": "water", "quantity": 50}]
    table = Table("dragon107", CON_12, items=items, conditions={"food_at_hand": True, "water_ration": 0.5})
    table.advance(7, rolls=[1, 1])
    assert [roll["purpose"] for event in table.journal for roll in event["rolls"]] == ["hallucination"] * 2
    assert table.told("member.died")[0]["hour"] == 6 * 24 + 1


def test_delirium_is_checked_on_entering_phase_three_and_every_24_hours():
    table = thirsty({"con": 18})  # phases of three days
    table.advance(9, rolls=[80, 6, 81, 11, 1, 15, 9])
    assert [(e["hour"], e["data"]["hallucinating"]) for e in table.told("thirst.delirium")] == [
        (145, True),
        (169, False),
        (193, True),
    ]
    assert [r["target"] for e in table.journal for r in e["rolls"] if r["purpose"] == "insanity"] == [5, 10, 15]
    assert table.status()["insanity"] == "catatonia"


@pytest.mark.parametrize(
    ("d10", "kind"), [(5, "hallucinatory"), (6, "hebephrenia"), (8, "hebephrenia"), (9, "catatonia")]
)
def test_only_heal_cures_insanity(d10, kind):
    table = thirsty()
    table.advance(4, 1, rolls=[1, 5, d10])
    for spell in ("cure-wounds", "cure-disease"):
        assert "does nothing" in table.do("cast", spell=spell, member="a")[0]["text"]
    assert table.status() == {"hunger_phase": 0, "thirst_phase": 3, "hallucinating": True, "insanity": kind}
    table.do("cast", spell="Heal", member="A")
    assert table.status() == {"hunger_phase": 0, "thirst_phase": 3, "hallucinating": True, "insanity": None}


def test_hallucinations_end_with_the_third_phase():
    table = thirsty()
    table.advance(5, rolls=[1, 100])
    table.set(water_at_hand=True)
    table.advance(1, rolls=[1])
    assert table.status() == {"hunger_phase": 0, "thirst_phase": 2, "hallucinating": False, "insanity": None}


def test_a_camel_goes_two_weeks_dry_and_one_watered_day_renews_them():
    table = thirsty({"creature": "camel"})
    assert phase_after(table, "thirst", 14) == 0
    table.do("set-conditions", conditions={"water_at_hand": True}, for_hours=24)
    assert phase_after(table, "thirst", 15) == 0
    assert phase_after(table, "thirst", 0, 1) == 1


@pytest.mark.parametrize(
    ("creature", "rations", "quarts"),
    [
        *((name, 1, 1) for name in ("elf", "half-orc", "dwarf")),
        *((name, 0.5, 0.5) for name in ("hobbit", "gnome", "Halflings")),
        *((name, 0.333333, 0.333333) for name in ("dog", "eagle", "falcon")),
        *((name, 3, 2) for name in ("horse", "camel")),
        *((name, 0.05, 0) for name in ("snake", "lizard")),
        ("Hill Giant", 3, 3),
        ("giant-eagle", 7, 4),
    ],
)
def test_creatures_need_what_the_table_says(creature, rations, quarts):
    today = Table("dragon107", {"con": 10, "creature": creature}).member()["today"]
    assert (today["food"]["need"], today["water"]["need"]) == (rations, quarts)


@pytest.mark.parametrize(("creature", "days"), [("dog", 3), ("horse", 4), ("giant-eagle", 6), ("hill-giant", 8)])
def test_animals_last_as_their_constitution_says(creature, days):
    table = thirsty({"creature": creature})
    table.advance(9)
    assert table.told("member.died")[0]["hour"] == 24 * days + 1


def test_an_ability_at_zero_is_death():
    weak, clumsy = hungry({"con": 12, "str": 3}), thirsty({"con": 12, "dex": 5})
    weak.advance(20)
    clumsy.advance(6)
    assert weak.told("member.died")[0]["hour"] == 13 * 24 + 1
    assert clumsy.told("member.died")[0]["hour"] == 4 * 24 + 1


def test_setting_a_phase_moves_to_its_start():
    table = hungry()
    table.do("set-status", member="a", status={"hunger_phase": 2})
    assert phase_after(table, "hunger", 12) == 2
    assert phase_after(table, "hunger", 0, 1) == 3


@pytest.mark.parametrize(
    ("phase", "drink", "best"), [(2, None, 10), (3, None, 5), (2, "brandy", 7), (3, "salt-water", 2)]
)
def test_resisting_water_is_a_d20_at_or_under_wisdom(phase, drink, best):
    table = Table("dragon107", CON_12, items=[{"id": "x", "item": drink or "water", "quantity": 1}])
    table.do("set-status", member="a", status={"thirst_phase": phase})
    if drink:
        table.do("consume", member="a", id="x", quantity=1)
    assert table.do("resist-water", member="a", rolls=[best])[0]["data"]["success"]
    assert not table.do("resist-water", member="a", rolls=[best + 1])[0]["data"]["success"]


def test_brandy_drunk_before_a_fully_watered_hour_doesnt_count_in_the_next_bout():
    table = Table("dragon107", CON_12, items=[{"id": "x", "item": "brandy", "quantity": 1}])
    table.set(food_at_hand=True, water_at_hand=True)
    table.do("consume", member="a", id="x", quantity=1)
    table.do("advance", hours=1)
    table.do("set-status", member="a", status={"thirst_phase": 2})
    assert table.do("resist-water", member="a", rolls=[10])[0]["data"]["success"]


@pytest.mark.parametrize("status", [{"thirst_phase": 1}, {"thirst_phase": 3, "insanity": "catatonia"}])
def test_no_save_is_needed_in_phase_one_or_by_the_catatonic(status):
    table = thirsty()
    table.do("set-status", member="a", status=status)
    with pytest.raises(NotAllowed, match="needs no save"):
        table.do("resist-water", member="a")


def test_create_food_and_water_adds_cubic_feet():
    table = Table("dragon107", CON_12)
    table.do("cast", spell="create-food-and-water", cubic_feet=2, food_cubic_feet=1)
    assert table.supplies["water_days"] == pytest.approx(2 * 4 * 1728 / 231)
    assert table.supplies["food_days"] == 3


def test_setting_the_present_phase_moves_to_its_start_too():
    table = hungry()
    table.advance(12)
    table.do("set-status", member="a", status={"hunger_phase": 1})
    assert phase_after(table, "hunger", 12) == 1
    assert phase_after(table, "hunger", 0, 1) == 2


def test_a_whole_status_sent_back_keeps_its_progress():
    table = hungry()
    table.advance(13)
    assert table.do("set-status", member="a", status=table.status()) == []
    assert phase_after(table, "hunger", 0, 1) == 2


@pytest.mark.parametrize(("seat", "days"), [(hungry, 12), (thirsty, 2)])
def test_the_revived_have_the_whole_third_phase_again(seat, days):
    table = seat()
    table.advance(40)
    table.do("set-status", member="a", alive=True)
    table.advance(days)
    assert table.member()["alive"]
    table.advance(hours=1)
    assert not table.member()["alive"]


@pytest.mark.parametrize(
    ("seat", "stats", "phases"),
    [(hungry, {"str": 4}, (2, 0)), (hungry, {"dex": 1}, (1, 0)), (thirsty, {"dex": 3}, (0, 1))],
)
def test_the_revived_come_back_in_a_phase_that_their_scores_can_bear(seat, stats, phases):
    table = seat(CON_12 | stats)
    table.advance(40)
    table.do("set-status", member="a", alive=True)
    assert table.member()["alive"]
    assert (table.status()["hunger_phase"], table.status()["thirst_phase"]) == phases
