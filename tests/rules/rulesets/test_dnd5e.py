import pytest
from icepool import d6, d20

from tests.support.odds import assert_follows, crowd
from tests.support.table import Table, calculate
from waterskin.party import PutMember
from waterskin.rules.refusal import Invalid

OLD, NEW = "dnd5e-2014", "dnd5e-2024"
both_editions = pytest.mark.parametrize("edition", [OLD, NEW])
FED, WATERED = {"food_at_hand": True}, {"water_at_hand": True}
PLENTY = [{"item": "ration", "quantity": 100}, {"item": "water", "quantity": 100, "unit": "gallon"}]


def one(edition, conditions=None, items=None, options=None, seed=1, **stats):
    return Table(edition, {"con": 10} | stats, conditions=conditions, items=items, options=options or {}, seed=seed)


def levels_by_day(table, days, **fields):
    return [table.advance(1, **fields) and table.status()["exhaustion"] for _ in range(days)]


def targets(events):
    return [roll["target"] for event in events for roll in event["rolls"]]


@both_editions
@pytest.mark.parametrize(("size", "need"), [("tiny", 0.25), ("sm", 1), ("Large", 4), ("huge", 16), ("grg", 64)])
def test_size_sets_pounds_and_gallons_alike(edition, size, need):
    table = one(edition, items=PLENTY, size=size)
    table.advance(1)
    assert table.quantities == [100 - need, 100 - need]


@pytest.mark.parametrize(("edition", "degrees", "gallons"), [(OLD, 89, 1), (OLD, 90, 2), (NEW, 110, 1)])
def test_heat_doubles_water_only_in_2014(edition, degrees, gallons):
    assert one(edition, {"temperature_f": degrees}).member()["today"]["water"]["need"] == gallons


@pytest.mark.parametrize(("con", "grace"), [(14, 5), (10, 3), (9, 2), (3, 1)])
def test_2014_hunger_begins_after_three_days_plus_the_modifier(con, grace):
    assert levels_by_day(one(OLD, WATERED, con=con), grace + 2) == [0] * grace + [1, 2]


def test_2014_half_rations_count_half_a_day_and_a_full_day_resets_the_count():
    table = one(OLD, WATERED | {"food_ration": 0.5}, PLENTY)
    assert levels_by_day(table, 8) == [0] * 6 + [1, 2]
    table.set(food_ration=1)
    table.advance(1)
    assert table.status() == {"exhaustion": 1, "days_without_food": 0}


def test_2014_thirst_doubles_once_exhausted_and_the_sixth_level_kills():
    table = one(OLD, FED)
    assert levels_by_day(table, 4) == [1, 3, 5, 6]
    assert table.told("member.died")[0]["data"]["cause"] == "thirst"
    assert table.member()["applied"] == {"exhaustion": 6}
    assert levels_by_day(one(OLD, FED, other_exhaustion=1), 1) == [2]


def test_2014_water_is_settled_before_food():
    table = one(OLD, WATERED, con=3)
    table.advance(1)
    table.set(water_at_hand=False)
    assert levels_by_day(table, 1) == [2]


@pytest.mark.parametrize(("face", "levels"), [(13, 0), (12, 1)])
def test_2014_half_water_is_a_dc_15_save(face, levels):
    assert levels_by_day(one(OLD, {"water_ration": 0.5}, PLENTY, con=14), 1, rolls=[face]) == [levels]


def test_2014_saves_have_disadvantage_from_the_third_level():
    table = one(OLD, other_exhaustion=3)
    assert targets(table.do("forced-march", hours=9, rolls=[20, 10])) == [11, 11]
    assert table.effects()["exhaustion"] == 4


def test_2024_the_fifth_day_without_food_and_each_later_one_is_a_level():
    assert levels_by_day(one(NEW, WATERED, con=20), 7) == [0, 0, 0, 0, 1, 2, 3]


@pytest.mark.parametrize(("face", "levels"), [(10, 0), (9, 1)])
def test_2024_a_morsel_is_a_dc_10_save_and_breaks_the_fast(face, levels):
    table = one(NEW, WATERED)
    table.advance(4)
    table.do("feed", food=0.1)
    table.advance(1, rolls=[face])
    assert table.status() == {"exhaustion": levels, "days_without_food": 0}


def test_2024_half_of_each_does_no_harm_and_less_water_is_a_level():
    table = one(NEW, {"food_ration": 0.5, "water_ration": 0.5}, PLENTY)
    assert levels_by_day(table, 6) == [0] * 6
    table.set(water_ration=0.49)
    assert levels_by_day(table, 2) == [1, 2]


def test_2024_extreme_cold_is_an_hourly_save_which_exhaustion_makes_harder():
    table = one(NEW, {"temperature_f": 0, "exposed": True}, PLENTY)
    assert targets(table.advance(hours=4, rolls=[10, 9, 11, 14])) == [10] * 4
    assert table.status()["exhaustion"] == 2


def test_2024_the_heat_dc_rises_each_hour_and_starts_again_after_shade():
    table = one(NEW, {"temperature_f": 100, "exposed": True})
    assert targets(table.advance(hours=3, rolls=[20] * 3)) == [5, 6, 7]
    table.do("set-conditions", conditions={"exposed": False}, for_hours=1)
    assert targets(table.advance(hours=2)) == [5]


@pytest.mark.parametrize(("armor", "levels"), [("light", 0), ("medium", 1), ("heavy", 1)])
def test_2024_armour_gives_disadvantage_in_the_heat(armor, levels):
    table = one(NEW, {"temperature_f": 100, "exposed": True}, armor=armor)
    table.advance(hours=1, rolls=[20, 4])
    assert table.status()["exhaustion"] == levels


@pytest.mark.parametrize(
    ("edition", "conditions", "stats"),
    [
        (OLD, {"temperature_f": -40}, {"cold_protected": True}),
        (OLD, {"temperature_f": -40}, {"exhaustion_immune": True}),
        (NEW, {"temperature_f": 1}, {}),
        (NEW, {"temperature_f": -40, "exposed": False}, {}),
        (NEW, {"temperature_f": -40}, {"cold_protected": True}),
        (NEW, {"temperature_f": 120, "water_ration": 0}, {"heat_protected": True}),
        (NEW, {"temperature_f": 120, "water_ration": 0.5}, {}),
    ],
)
def test_weather_that_asks_for_no_save(edition, conditions, stats):
    assert not targets(one(edition, {"exposed": True} | conditions, PLENTY, **stats).advance(hours=20))


@both_editions
@pytest.mark.parametrize(
    ("conditions", "recovery", "left"),
    [({}, "server", 1), ({"sleep": "half"}, "server", 2), ({"food_ration": 0.5}, "server", 1), ({}, "tabletop", 2)],
)
def test_only_a_full_night_removes_a_level_and_only_if_the_server_owns_recovery(edition, conditions, recovery, left):
    table = one(edition, conditions, PLENTY, {"recovery": recovery}, other_exhaustion=1)
    table.do("set-status", member="a", status={"exhaustion": 2})
    assert levels_by_day(table, 1) == [left]
    assert (table.member()["applied"], table.effects()["exhaustion"]) == ({"exhaustion": left}, left + 1)


@both_editions
def test_a_member_is_malnourished_until_a_full_day_of_food(edition):
    table = one(edition, WATERED)
    table.advance(5)
    table.do("feed", food=0.5)
    assert (table.effects()["malnourished"], table.effects()["dehydrated"]) == (True, False)
    table.do("feed", food=0.5)
    assert not table.effects()["malnourished"]


@both_editions
def test_the_revived_come_back_at_the_fifth_level(edition):
    table = one(edition, other_exhaustion=2)
    table.do("set-status", member="a", status={"exhaustion": 4})
    assert not table.member()["alive"]
    table.do("set-status", member="a", alive=True)
    assert (table.member()["severity"], table.member()["applied"]) == ("critical", {"exhaustion": 3})


@both_editions
@pytest.mark.parametrize(("own", "other", "left"), [(3, 0, 2), (1, 2, 2), (0, 2, 1), (0, 6, 5), (0, 0, 0)])
def test_returning_from_death_removes_one_level(edition, own, other, left):
    table = one(edition, other_exhaustion=other)
    table.do("set-status", member="a", status={"exhaustion": own}, alive=False)
    table.do("set-status", member="a", alive=True)
    assert (table.member()["alive"], table.effects()["exhaustion"]) == (True, left)
    assert table.member()["applied"] == {"exhaustion": left - other}


@both_editions
@pytest.mark.parametrize(("size", "ration", "berries"), [("large", 1, 8), ("tiny", 1, 8), ("huge", 0.5, 9)])
def test_a_goodberry_feeds_a_creature_of_any_size_for_a_day(edition, size, ration, berries):
    table = Table(edition, {"con": 10}, {"con": 10, "size": size}, conditions=WATERED | {"food_ration": ration})
    table.do("cast", spell="goodberry")
    assert table.supplies["food_days"] == 1  # The rest will have faded by tomorrow.
    table.advance(hours=1)
    assert (table.quantities, table.told("supplies.out")) == ([berries], [])


@pytest.mark.parametrize("supplies", [{"kind": "stock"}, {"kind": "supply-dice", "dice": 0}, {"kind": "ration-points"}])
def test_ten_goodberries_feed_ten_large_creatures(supplies):
    table = Table(NEW, *[{"con": 10, "size": "large"}] * 10, conditions=WATERED, supplies=supplies)
    table.advance(1, rolls=[20] * 10)
    table.do("cast", spell="goodberry")
    table.advance(hours=23)
    assert {member["summary"] for member in table.view["members"]} == {"Well."}


def test_a_horse_that_is_given_a_goodberry_needs_no_fodder_that_day():
    horse = {"id": "a", "name": "Horse", "stats": {"con": 10, "size": "large"}, "grazes": True}
    members = [horse, {"name": "Druid", "stats": {"con": 10}}]
    table = Table(NEW, members=members, conditions=WATERED | {"terrain": "barren"})
    table.do("cast", spell="goodberry")
    table.do("consume", member="a", id="Goodberries", quantity=1)
    table.advance(hours=1)
    assert (table.quantities, table.told("supplies.out")) == ([8], [])


@both_editions
def test_a_forced_march_is_a_harder_save_for_each_hour_past_eight(edition):
    table = one(edition, con_save=5)
    assert table.do("forced-march", hours=8) == []
    assert targets(table.do("forced-march", hours=11, rolls=[6, 7, 7])) == [11, 12, 13]
    assert table.status()["exhaustion"] == 1


def test_saves_with_disadvantage_fail_as_often_as_the_odds_say():
    tables = [one(OLD, seed=seed, con=14, other_exhaustion=3) for seed in range(800)]
    failed = [table.do("forced-march", hours=9)[0]["type"] == "exhaustion.gained" for table in tables]
    assert_follows(failed, d20.lowest(2) + 2 < 11)


def test_2024_three_hours_of_cold_exhaust_as_the_odds_say():
    table = Table(NEW, members=crowd({"con": 12}), conditions={"temperature_f": -10, "exposed": True})
    table.advance(hours=3)
    levels = d20 * 0
    for _ in range(3):
        levels = levels.map(lambda level: level + (d20 + 1 - 2 * level < 10))
    assert_follows([member["status"]["exhaustion"] for member in table.view["members"]], levels)


def test_foraged_pounds_follow_the_odds():
    table = one(NEW, wis=14)
    pounds = [table.do("forage", member="a")[0]["data"]["pounds"] for _ in range(1000)]
    assert_follows(pounds, (d20 + 2 >= 15).if_else(d6 + 2, 0))


@pytest.mark.parametrize(
    ("cast", "now", "tomorrow"),
    [
        ({"spell": "Goodberry"}, [10], [0]),
        ({"spell": "create food and water"}, [45, 30], [0, 29]),
        ({"spell": "create-water", "slot_level": 3}, [30], [29]),
    ],
)
def test_conjured_food_keeps_a_day_and_water_for_good(cast, now, tomorrow):
    table = one(NEW)
    table.do("cast", **cast)
    assert table.quantities == now
    table.advance(1)
    assert table.quantities == tomorrow


@pytest.mark.parametrize(("terrain", "dc"), [("lush", 10), ("ordinary", 15), ("sparse", 20), ("barren", 20)])
def test_foraging_finds_a_d6_plus_wisdom_of_each(terrain, dc):
    table = one(OLD, {"terrain": terrain}, wis=14)
    table.do("forage", member="a", bonus=4, rolls=[dc - 5])
    assert table.quantities == []
    table.do("forage", member="a", bonus=4, rolls=[dc - 4, 3])
    assert table.quantities == [5, 5]


def test_the_game_master_may_set_the_dc_to_forage():
    assert targets(one(NEW).do("forage", member="a", dc=25, rolls=[20])) == [25]


@pytest.mark.parametrize(("spell", "left"), [("goodberry", 0), ("create-food-and-water", 44)])
def test_frost_preserves_conjured_food_but_not_the_magic_in_a_berry(spell, left):
    table = one(OLD, {"temperature_f": 20})
    table.do("cast", spell=spell)
    table.advance(1)
    assert table.quantities[0] == left


def test_a_foolish_forager_finds_no_less_than_nothing():
    table = one(NEW, wis=3)
    assert table.do("forage", member="a", rolls=[20, 1])[0]["data"]["pounds"] == 0


def test_calculators():
    hot = {"temperature_f": 95}
    assert calculate(OLD, "needs", members=4, days=7, conditions=hot) == {
        "food_lb": 28,
        "water_gallons": 56,
        "weight_lb": 28 * 2 + 56 * 8,
    }
    assert calculate(NEW, "needs", size="large")["water_gallons"] == 4
    by_level = [calculate(OLD, "effects", exhaustion=level) for level in range(6)]
    assert [each["speed_multiplier"] for each in by_level] == [1, 1, 0.5, 0.5, 0.5, 0]
    assert [each["max_hp_multiplier"] for each in by_level] == [1, 1, 1, 1, 0.5, 0.5]
    assert calculate(NEW, "effects", exhaustion=3).items() >= {"d20": -6, "speed_ft": -15}.items()


@both_editions
def test_a_member_who_arrives_with_six_levels_is_dead(edition):
    table = one(edition, other_exhaustion=6)
    table.play(PutMember("b", {"name": "B", "stats": {"con": 10, "other_exhaustion": 6}}))
    assert [member["alive"] for member in table.view["members"]] == [False, False]


@pytest.mark.parametrize(("options", "saves"), [({}, 3), ({"extreme_weather": False}, 0)])
def test_2014_saves_against_the_weather_unless_that_is_turned_off(options, saves):
    table = one(OLD, {"temperature_f": -49, "exposed": True}, PLENTY, options)
    assert targets(table.advance(hours=3, rolls=[20] * 3)) == [10] * saves


@both_editions
def test_the_immune_gain_no_level_from_anything(edition):
    table = one(edition, {"temperature_f": -49, "exposed": True}, exhaustion_immune=True)
    table.advance(10)
    table.do("forced-march", hours=20)
    assert (table.member()["alive"], table.effects()["exhaustion"], targets(table.journal)) == (True, 0, [])


def blocked(table):
    return table.effects()["malnourished"], table.effects()["dehydrated"]


@both_editions
def test_nothing_blocks_a_long_rest_before_there_is_any_harm(edition):
    table = one(edition)
    table.advance(hours=23)
    assert blocked(table) == (False, False)


def test_2024_half_the_water_blocks_no_rest():
    table = one(NEW, {"water_ration": 0.5}, PLENTY)
    table.do("set-status", member="a", status={"exhaustion": 2})
    assert (levels_by_day(table, 1), blocked(table)) == ([1], (False, False))


def test_2024_thirst_holds_its_own_levels_and_no_others():
    table = one(NEW, {"water_ration": 0}, PLENTY)
    table.advance(2)
    assert blocked(table) == (False, True)
    table.do("forced-march", hours=9, rolls=[1])
    table.set(water_ration=0.5)
    assert (blocked(table), levels_by_day(table, 2), blocked(table)) == ((False, False), [2, 2], (False, True))
    table.set(water_ration=1, food_ration=0.5)
    assert levels_by_day(table, 2) == [1, 0]


@pytest.mark.parametrize(("edition", "levels"), [(OLD, [1, 3, 2, 4]), (NEW, [1, 2, 1, 2])])
def test_new_thirst_holds_the_levels_that_earlier_thirst_left(edition, levels):
    table = one(edition, items=PLENTY)
    seen = []
    for ration in (0.1, 0.1, 1, 0.1):
        table.set(water_ration=ration)
        seen += levels_by_day(table, 1)
    assert seen == levels


@pytest.mark.parametrize(("edition", "quiet"), [(OLD, [True, True, False]), (NEW, [True, True, True, False])])
def test_days_without_food_are_counted_quietly_until_the_last_free_one(edition, quiet):
    table = one(edition, WATERED)
    table.advance(6)
    assert [event["quiet"] for event in table.told("member.went-short")] == quiet


def test_2014_thirst_holds_its_levels_until_both_needs_are_met():
    table = one(OLD, {"water_ration": 0}, PLENTY)
    table.advance(1)
    table.set(water_ration=1, food_ration=0.5)
    assert (levels_by_day(table, 1), blocked(table)) == ([1], (True, False))
    table.set(food_ration=1)
    assert levels_by_day(table, 1) == [0]


@pytest.mark.parametrize(("edition", "left"), [(OLD, 1), (NEW, 0)])
def test_only_2014_needs_some_food_for_a_rest_to_remove_any_level(edition, left):
    table = one(edition, WATERED)
    table.do("set-status", member="a", status={"exhaustion": 1})
    assert levels_by_day(table, 1) == [left]


def test_a_last_level_of_hunger_is_still_a_death_from_thirst():
    table = one(OLD, con=6)
    table.advance(3)
    assert table.told("member.died")[0]["data"]["cause"] == "thirst"


@both_editions
@pytest.mark.parametrize(("on_sheet", "seen", "level"), [(0, 2, 0), (5, 2, 5), (3, 0, 5), (4, 0, None), (6, 2, None)])
def test_a_corrected_sheet_brings_back_one_who_died_of_exhaustion(edition, on_sheet, seen, level):
    table = one(edition)
    table.do("set-status", member="a", status={"exhaustion": 2})
    table.do("sync", members=[{"id": "a", "exhaustion": 6, "seen": 2}])
    table.do("sync", members=[{"id": "a", "exhaustion": on_sheet, "seen": seen}])
    assert (table.member()["alive"], table.effects()["exhaustion"]) == (
        level is not None,
        6 if level is None else level,
    )
    assert table.member()["applied"] == {"exhaustion": 2}


@pytest.mark.parametrize("stats", [{"exhaustion_immune": True}, {"other_exhaustion": 0}])
def test_a_sheet_brings_a_member_back_even_if_it_corrects_their_stats_too(stats):
    table = one(OLD)
    table.do("sync", members=[{"id": "a", "exhaustion": 6}])
    table.do("sync", members=[{"id": "a", "exhaustion": 0, "stats": stats}])
    assert table.member()["alive"]


@pytest.mark.parametrize(
    "revival",
    [{"type": "set-status", "member": "a", "alive": True}, {"type": "sync", "members": [{"id": "a", "exhaustion": 5}]}],
)
def test_a_sheet_does_not_bring_back_one_who_last_died_of_something_else(revival):
    table = one(OLD)
    table.do("sync", members=[{"id": "a", "exhaustion": 6}])
    table.do(revival["type"], **revival)
    table.do("set-status", member="a", alive=False)
    assert table.do("sync", members=[{"id": "a", "exhaustion": 0}]) == []


def test_a_natural_explorer_forages_with_their_own_bonus_advantage_and_yield():
    table = one(OLD, wis=14, survival=6, survival_advantage=True, forage_factor=2)
    table.do("forage", member="a", rolls=[1, 9, 3])
    assert table.quantities == [10, 5]
    assert not table.do("forage", member="a", advantage=False, rolls=[8, 20])[0]["data"]["success"]


@pytest.mark.parametrize(("others", "pounds"), [(1, 2), (5, 3)])
def test_an_outlander_feeds_others_with_no_roll_unless_the_land_is_barren(others, pounds):
    table = Table(OLD, {"con": 10, "feeds_others": others}, {"con": 10}, {"con": 10})
    assert (targets(table.do("forage", member="a")), table.quantities) == ([], [pounds, pounds])
    table.set(terrain="barren")
    assert targets(table.do("forage", member="a", rolls=[1])) == [20]


@pytest.mark.parametrize(("options", "left"), [({}, [6, 6, 0]), ({"foraged_keeps_days": None}, [6, 6, 6])])
def test_foraged_food_keeps_three_days(options, left):
    table = one(OLD, FED | WATERED, options=options)
    table.do("forage", member="a", rolls=[20, 6])
    assert [table.advance(1) and table.quantities[0] for _ in range(3)] == left


def test_a_modifier_is_not_silently_taken_for_a_score():
    with pytest.raises(Invalid, match="modifier"):
        one(OLD, con="+2")
    events = one(OLD).play(PutMember("b", {"name": "B", "stats": {"constitution": 2}}))
    assert "give the score 14" in " ".join(event["text"] for event in events)
