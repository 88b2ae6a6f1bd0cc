"""How each kind of supplies is shared out in a split, and put together in a merge."""

import pytest

from tests.support.regrouping import dice, join, leave, lines, part, points, rations, seat, short_days
from tests.support.table import Table
from waterskin.party import split
from waterskin.rules.amounts import ONE
from waterskin.rules.refusal import Invalid, NotAllowed, TooMuch


@pytest.mark.parametrize("leaver", "ab")
def test_what_is_cut_from_a_sheets_line_is_on_no_sheet(leaver):
    table, sheet = seat("ab"), {"lines": [rations("pack", 9, owner="a")]}
    table.do("sync", **sheet)
    scouts = part(table, leaver, items=[{"id": "pack", "quantity": 6 if leaver == "a" else 3}])
    with_sheet, without = (scouts, table) if leaver == "a" else (table, scouts)
    without.do("sync", lines=[])
    join(without, with_sheet)
    without.do("sync", **sheet)
    assert without.quantities == [6, 3]


def test_owned_lines_travel_unasked_and_drawn_follows_what_is_cut():
    items = [rations("pack", 5, owner="b"), rations("pouch", 4, owner="b"), rations("mine", 5, owner="a")]
    table = seat("ab", items=[*items, rations("food", 9)])
    table.advance(1)
    new = part(table, "b", items=[{"id": "pouch", "quantity": 1}, {"id": "mine", "quantity": 1}, {"id": "food"}])
    fields = ("quantity", "owner", "drawn")
    assert lines(table, *fields) == {"pouch": (3, None, 0), "mine": (3, "a", 2), "food": (0, None, 9)}
    assert lines(new, *fields) == {
        "pack": (4, "b", 1),
        "pouch": (1, "b", 3),
        "mine": (1, None, 0),
        "food": (9, None, 0),
    }
    join(table, new)
    assert lines(table, *fields) == {
        "pouch": (3, None, 0),
        "mine": (3, "a", 2),
        "food": (9, None, 0),
        "pack": (4, "b", 1),
        "pouch-2": (1, "b", 3),
        "mine-2": (1, None, 0),
    }


def test_fodder_follows_those_who_eat_it():
    table = seat("abc", items=[rations("oats", 6, **{"for": ["b", "c"]}), rations("hay", 2, **{"for": ["c"]})])
    new = part(table, "c", items=[{"id": "oats", "quantity": 2}])
    assert lines(table, "quantity", "for") == {"oats": (4, ["b"])}
    assert lines(new, "quantity", "for") == {"oats": (2, ["c"]), "hay": (2, ["c"])}
    join(table, new)
    assert lines(table, "quantity", "for") == {"oats": (6, ["b", "c"]), "hay": (2, ["c"])}


def test_food_keeps_its_age_through_a_split_and_a_merge():
    table = seat("ab", items=[rations("meat", 2, keeps_days=3)], conditions={"food_at_hand": True})
    table.advance(2)
    table.do("add-stock", items=[{"id": "meat", "quantity": 5}])
    new = part(table, "b", items=[{"id": "meat", "quantity": 3}])
    assert lines(table, "quantity", "spoils_in_days") == {"meat": (4, 3)}
    assert lines(new, "quantity", "spoils_in_days") == {"meat": (3, 1)}
    join(table, new)
    table.advance(1)
    assert lines(table, "quantity", "spoils_in_days") == {"meat": (5, 2)}


def test_other_goods_under_the_same_id_are_renamed():
    table = seat("a", items=[rations("food", 2)])
    events = join(table, seat("b", items=[{"id": "food", "item": "cheese", "quantity": 3}, rations("food-2", 1)]))
    assert lines(table, "item", "quantity") == {"food": ("ration", 2), "food-3": ("cheese", 3), "food-2": ("ration", 1)}
    assert events[1]["data"] == {"id": "food-3", "quantity": 3, "was": "food"}


def test_each_group_keeps_the_points_and_a_day_already_paid():
    table = points("abc", 5)
    table.advance(hours=1)
    new = part(table, "c")
    assert [(side.supplies["points"], side.supplies["spent_today"]) for side in (table, new)] == [(4, True)] * 2


def test_points_merge_to_the_mean_by_living_heads_rounded_down():
    table, other = points("abc", 2), points("de", 9)
    other.do("set-status", member="e", alive=False)
    join(table, other)
    assert (table.supplies["points"], other.supplies["points"]) == ((3 * 2 + 9) // 4, 0)


@pytest.mark.parametrize("paid_side_stays", [True, False])
@pytest.mark.parametrize("left", range(7))
def test_those_who_have_not_paid_for_today_pay_their_part_of_it(left, paid_side_stays):
    paid, hungry = points("ab", left + 1), points("c", 0)
    for side in (paid, hungry):
        side.advance(hours=6)
    table, other = (paid, hungry) if paid_side_stays else (hungry, paid)
    join(table, other)
    assert table.supplies["points"] == 2 * left // 3
    table.advance(hours=18)
    assert table.supplies["points"] == max(2 * left - 1, 0) // 3
    assert short_days(table) == {"a": 0, "b": 0, "c": 0 if left else 1}


def test_those_fed_at_an_inn_owe_nothing_for_today():
    table, other = points("a", 4), points("b", 3, conditions={"food_at_hand": True, "water_at_hand": True})
    for side in (table, other):
        side.advance(hours=6)
    join(table, other)
    table.advance(hours=18)
    assert table.supplies["points"] == 3


def test_a_group_given_no_dice_is_on_its_last_day():
    table = dice("ab", 3, beasts=True)
    with pytest.raises(NotAllowed, match="only 3 dice"):
        part(table, "b", dice=4)
    new = part(table, "b")
    assert (table.supplies["dice"], new.supplies["level"], new.supplies["beasts"]) == (3, "last-day", True)
    new.advance(2)
    assert short_days(new) == {"b": 1}


def test_a_share_of_a_barrel_is_told_in_gallons():
    table = seat("abcd", items=[{"id": "cask", "item": "water", "unit": "barrel", "quantity": 1}])
    scout = seat("")
    (table.party, told), (scout.party, _) = split(table.party, {"members": ["a"], "supplies": "share"}, seed=2)
    assert told[1].text == "Those who leave take 10 gallons of water."
    scout.advance(1)
    (words,) = lines(scout, "words")["cask"]
    assert (words["amount"], words["unit"], words["per_unit"]) == ("9 of 10 gallons", "gallon", 40)
    assert [each["text"] for each in join(table, scout, clocks="ignore")] == [
        "A's group joins Test, with A.",
        "The newcomers bring 9 gallons of water.",
    ]
    assert lines(table, "words")["cask"][0]["amount"].startswith("1 barrel, ")


def test_a_split_gives_no_second_last_day():
    table = dice("ab", 0)
    table.advance(1)
    new = part(table, "b")
    new.advance(1)
    assert short_days(new) == {"b": 1}


def test_a_merge_loses_no_dice_though_so_many_could_not_be_bought():
    table, other = dice("a", 3), dice("b", 3)
    join(table, other)
    assert (table.supplies["dice"], other.supplies["dice"]) == (6, 0)
    join(other, table, members=["b"], supplies="share")
    assert (table.supplies["dice"], other.supplies["dice"]) == (3, 3)
    join(table, other, members=["b"], supplies="share")
    table.do("set-carriers", beasts=True)
    table.do("discard-supplies", dice=5)
    with pytest.raises(NotAllowed, match="at most 3 dice"):
        table.do("buy-supplies", dice=6)
    with pytest.raises(TooMuch, match="at most 12 dice, and these make 13"):
        join(table, dice("c", 8, max_dice=8))


@pytest.mark.parametrize("spent_side_stays", [True, False])
@pytest.mark.parametrize(("count", "short"), [(0, 1), (1, 0)])
def test_a_last_day_feeds_only_those_who_have_not_had_theirs(spent_side_stays, count, short):
    spent, fresh = dice("a", 0), dice("b", 1)
    for side in (spent, fresh):
        side.advance(1)
    fresh.do("discard-supplies", dice=count)
    table, other = (spent, fresh) if spent_side_stays else (fresh, spent)
    join(table, other)
    table.advance(1)
    assert short_days(table) == {"a": short, "b": 0}


def test_one_who_left_without_fodder_may_draw_it_again_after_the_merge():
    table = seat("abc", items=[rations("oats", 6, **{"for": ["b", "c"]})])
    new = part(table, "c")
    assert lines(new, "quantity", "for") == {"oats": (0, ["c"])}
    join(table, new)
    assert lines(table, "quantity", "for", "drawn") == {"oats": (6, ["b", "c"], 0)}


def test_goodberries_that_leave_with_the_scouts_still_fade_in_a_frost():
    table = seat("ab", "dnd5e-2024", {"con": 10}, conditions={"temperature_f": 20})
    table.do("cast", spell="goodberry")
    new = part(table, "b", items=[{"id": "goodberries", "quantity": 4}])
    new.advance(1)
    assert new.quantities == [0]


def test_a_share_goes_by_needs_and_gear_in_whole_pieces():
    members = [{"id": "a", "name": "A", "needs": {"food": 2}}, *({"id": each, "name": each} for each in "bc")]
    items = [
        rations("food", 20),
        rations("mine", 5, owner="b"),
        {"id": "hay", "item": "fodder", "quantity": 6},
        {"id": "skins", "item": "water", "unit": "waterskin", "quantity": 4, "capacity": 8},
        {"id": "torches", "item": "torch", "quantity": 5},
        {"id": "rope", "item": "gear", "quantity": 1},
    ]
    table = Table("none", members=[*members, {"id": "m", "name": "Mule", "grazes": True}], items=items)
    new = leave(table, "a", supplies=" Share")
    # Half the people's food, a quarter of everybody's water, and a third of the people's gear.
    assert lines(new, "quantity", "capacity") == {"food": (10, None), "skins": (1, 2), "torches": (2, None)}
    assert new.supplies["food_days"] == 5
    with pytest.raises(Invalid, match="give `share`"):
        leave(table, "b", supplies="half")


@pytest.mark.parametrize(
    ("item", "held", "taken"),
    [
        ("ration", 37, 9),
        ("ration", 39.5, 10),
        ("ration", 6, 1),
        ("ration", 2, 0.5),
        ("eggs", 11, 3),
        ("cheese", 5, 1.25),
    ],
)
def test_a_quarter_share_is_in_whole_pieces_unless_it_is_weighed_or_less_than_one(item, held, taken):
    table = seat("abcd", items=[{"item": item, "quantity": held}])
    assert (leave(table, "a", supplies="share").quantities, table.quantities) == ([taken], [held - taken])


def test_a_share_has_food_of_every_age():
    table = seat("ab", items=[rations("meat", 2, keeps_days=3)], conditions={"food_at_hand": True})
    table.advance(2)
    table.do("add-stock", items=[{"id": "meat", "quantity": 6}])
    new = leave(table, "b", supplies="share")
    for side in (table, new):
        side.advance(1)
        assert side.quantities == [3]


@pytest.mark.parametrize(("leaver", "bedrolls", "tents"), [("a", 1, 0), ("d", 0, 1)])
def test_bedding_goes_with_whoever_sleeps_in_it(leaver, bedrolls, tents):
    items = [{"id": "bedroll", "item": "bedroll", "quantity": 3}, {"id": "tent", "item": "tent", "quantity": 1}]
    taken = lines(leave(seat("abcd", items=items), leaver, supplies="share"), "quantity")
    assert (taken.get("bedroll", (0,)), taken.get("tent", (0,))) == ((bedrolls,), (tents,))


def test_a_share_of_dice_leaves_neither_side_without_and_none_is_lost_on_a_full_party():
    table = dice("abcdefg", 3)
    new = leave(table, "g", supplies="share")
    assert (table.supplies["dice"], new.supplies["dice"]) == (2, 1)
    full = dice("z", 3)
    join(full, table, members=["f"], supplies="share")
    assert (table.supplies["dice"], full.supplies["dice"]) == (1, 4)


def test_the_line_that_a_sheet_mirrors_is_owed_a_share_that_it_joins():
    table = seat("ab")
    table.do("sync", lines=[rations("food", 10)])
    before, scouts = table.supplies["items"], leave(table, "b", supplies="share")
    join(scouts, table)
    assert scouts.supplies["items"] == before
    assert [member["id"] for member in scouts.view["members"]] == ["a", "b"]


@pytest.mark.parametrize("hours", [0, 6])
def test_moving_back_and_forth_loses_no_ration_points(hours):
    home, away = points("abcd", 10 + bool(hours)), points("ef", 6)
    if hours:
        home.advance(hours=hours)
    for _ in range(4):
        join(away, home, members=["a"], clocks="ignore")
        join(home, away, members=["a"], clocks="ignore")
    join(home, away, clocks="ignore")
    if hours:
        home.advance(hours=1)
    # There were 4 * 10 + 2 * 6 days for one. If the day has begun, the two who were away still pay for it.
    assert (home.supplies["points"], home.party.supplies.spare) == divmod(52 - 2 * bool(hours), 6)


def test_moving_back_and_forth_loses_no_usage_dice():
    home, away = (seat(ids, supplies={"kind": "usage-dice", "food": die}) for ids, die in (("abc", 12), ("def", 4)))
    for _ in range(6):
        join(away, home, members=["a"])
        join(home, away, members=["a"])
    join(home, away)
    # A d12 lasts 20 days and a d4 lasts 2. The nearest to their mean of 11 is the d8, with 9.
    assert home.supplies["food"] == 8
    assert home.party.supplies.days_rounded_off("food") == 6 * (11 - 9) * ONE
