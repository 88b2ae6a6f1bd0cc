from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest
from icepool import d6

from tests.support.odds import assert_follows
from tests.support.table import Table, calculate
from waterskin.rules.refusal import Invalid, NotAllowed

RAISES = {"create-water": 1, "create-food-and-water": 2, "water-find": 1}
MODIFIERS = [*RAISES, "survival"]
EVERY_CHOICE = [choice for size in range(5) for choice in combinations(MODIFIERS, size)]


def party(dice, seed=1, **options):
    return Table("none", {}, {}, supplies={"kind": "supply-dice", "dice": dice, **options}, seed=seed)


def check(**body):
    return calculate("supply-dice", "check", **body)


def standing(table):
    return tuple(table.supplies[name] for name in ("dice", "level", "encumbrance"))


def test_a_week_in_the_desert_takes_bountiful_supplies_to_ample():
    table = party(3)
    (event,) = table.do("supply-check", travel={"days": 7, "going": "easy"}, rolls=[2, 4, 6])
    assert standing(table) == (2, "ample", "light")
    assert [(roll["faces"], roll["target"]) for roll in event["rolls"]] == [([2, 4, 6], 3)]


@pytest.mark.parametrize(
    ("dice", "level", "encumbrances"),
    [
        (0, "last-day", ["none", "none", "none", "none"]),
        (1, "lean", ["none", "none", "none", "none"]),
        (2, "ample", ["light", "none", "none", "none"]),
        (3, "bountiful", ["heavy", "light", "light", "none"]),
        (5, "bountiful", ["heavy", "light", "light", "none"]),
    ],
)
def test_beasts_and_relief_each_take_a_step_off_the_encumbrance(dice, level, encumbrances):
    for (beasts, relief), encumbrance in zip(product([False, True], repeat=2), encumbrances, strict=True):
        assert standing(party(dice, max_dice=5, beasts=beasts, encumbrance_relief=relief)) == (dice, level, encumbrance)


@pytest.mark.parametrize(("days", "easy", "difficult"), [(1, 2, 4), (3, 2, 4), (4, 3, 5), (14, 3, 5), (15, 5, 6)])
def test_a_journey_stands_for_the_difficulty(days, easy, difficult):
    assert check(travel={"days": days})["difficulty"] == easy
    assert check(travel={"days": days, "going": "difficult"})["difficulty"] == difficult


@pytest.mark.parametrize(("days", "easy", "difficult"), [(2, 2, 4), (7, 3, 5), (30, 5, 6)])
def test_the_articles_examples_of_a_couple_of_days_a_week_and_a_month(days, easy, difficult):
    checks = [party(3).do("supply-check", travel={"days": days, "going": going}) for going in ("easy", "difficult")]
    assert [events[0]["data"]["difficulty"] for events in checks] == [easy, difficult]


@pytest.mark.parametrize(("days", "difficulty"), [(5, 2), (6, 3), (20, 3), (21, 5)])
def test_the_table_may_say_where_a_week_and_a_month_begin(days, difficulty):
    bounds = {"short_journey_days": 5, "medium_journey_days": 20}
    for calculator in ("check", "odds"):
        assert calculate("supply-dice", calculator, travel={"days": days}, **bounds)["difficulty"] == difficulty
    table = party(3, auto_check={"every_days": days})
    table.do("set-carriers", **bounds)
    table.do("supply-check", travel={"days": days}, rolls=[6, 6, 6])
    table.advance(days)
    assert [event["data"]["difficulty"] for event in table.told("supplies.checked")] == [difficulty] * 2


def test_beasts_make_a_hazard_seven_and_relief_does_not():
    assert check(hazard=True, encumbrance_relief=True, rolls=[6, 6, 5])["kept"] == 2
    assert check(hazard=True, beasts=True, rolls=[6, 6, 6])["kept"] == 0
    assert check(hazard=True, beasts=True, modifiers=["water-find"], rolls=[6, 6, 6])["kept"] == 1


@pytest.mark.parametrize("fields", [{}, {"hazard": False}, {"difficulty": 3, "hazard": True}])
def test_a_check_needs_exactly_one_difficulty(fields):
    with pytest.raises(Invalid, match="exactly one"):
        party(3).do("supply-check", **fields)


@pytest.mark.parametrize(
    ("modifiers", "rolls", "kept"),
    [
        (["create-water", "create-water"], [4, 4, 4], 1),
        (["create-water", "water-find"], [1, 3, 5], 2),
        (["create-water", "water-find"], [3, 4, 4], 2),
        (["create-food-and-water"], [3, 1, 1], 0),
        (["create-food-and-water"], [4, 4, 4], 2),
        (list(RAISES), [2, 1, 1], 1),
        (list(RAISES), [3, 3, 1], 2),
        (["survival"], [5, 1, 4, 6], 2),
        (["survival", "create-water"], [4, 4, 6, 1], 2),
        (["survival", "create-water"], [3, 1, 6, 4], 2),
    ],
)
def test_modifiers_are_placed_to_best_effect(modifiers, rolls, kept):
    assert check(difficulty=5, modifiers=modifiers, rolls=rolls)["kept"] == kept


def test_survival_rerolls_nothing_when_the_bonuses_save_every_die():
    answer = check(difficulty=5, modifiers=["survival", "create-water"], rolls=[4, 5, 6, 1])
    assert (answer["kept"], len(answer["rolls"])) == (3, 1)


def test_a_check_explains_itself():
    table = party(3, beasts=True)
    (event,) = table.do("supply-check", difficulty=4, modifiers=["survival", "water-find"], rolls=[1, 4, 6, 2])
    assert [bool(roll.get("each")) for roll in event["rolls"]] == [True, False]
    assert event["text"] == (
        "Supply check: each die must show 5 or more, counting the beasts, and the party rolls 1, 4 and 6. "
        "Survival rerolls the 1, for a 2. Bonuses save a 4. It loses 1 die. "
        "Supplies are ample (2 dice), with no encumbrance."
    )


@cache
def best_placement(faces, target, modifiers):
    """Tries every way of placing the bonuses."""
    places = [combinations(range(len(faces)), min(RAISES[each], len(faces))) for each in modifiers if each in RAISES]
    return max(
        sum(face + sum(die in dice for dice in placed) >= target for die, face in enumerate(faces))
        for placed in product(*places)
    )


def enumerated(dice, target, modifiers):
    kept = Counter()
    for *faces, reroll in product(range(1, 7), repeat=dice + 1):
        faces.sort()
        if "survival" in modifiers and best_placement(tuple(faces), target, modifiers) < dice:
            faces = sorted([reroll, *faces[1:]])
        kept[best_placement(tuple(faces), target, modifiers)] += 1
    return [kept[count] / 6 ** (dice + 1) for count in range(dice + 1)]


@pytest.mark.parametrize("modifiers", EVERY_CHOICE, ids="+".join)
def test_odds_agree_with_plain_enumeration(modifiers):
    for dice, difficulty in [*product(range(4), range(1, 8)), (4, 4), (4, 6)]:
        odds = calculate("supply-dice", "odds", dice=dice, difficulty=difficulty, beasts=True, modifiers=[*modifiers])
        assert odds["kept"] == enumerated(dice, difficulty + 1, modifiers), (dice, difficulty)


def test_odds_of_the_most_dice_are_binomial_without_modifiers():
    exact = 12 @ (d6 >= 3)
    assert calculate("supply-dice", "odds", dice=12, difficulty=3)["kept"] == [
        float(exact.probability(kept)) for kept in range(13)
    ]
    assert sum(calculate("supply-dice", "odds", dice=12, difficulty=5, modifiers=MODIFIERS)["kept"]) == pytest.approx(1)


@pytest.mark.parametrize("modifiers", [(), ("survival", "create-food-and-water")])
def test_rolled_checks_agree_with_the_odds(modifiers):
    kept = Counter(check(difficulty=5, modifiers=[*modifiers], seed=seed)["kept"] for seed in range(3000))
    assert [kept[count] / 3000 for count in range(4)] == pytest.approx(enumerated(3, 5, modifiers), abs=0.03)


def test_two_automatic_checks_with_beasts_leave_what_the_odds_say():
    tables = [party(3, seed=seed, beasts=True, auto_check={"every_days": 1, "difficulty": 2}) for seed in range(600)]
    assert_follows([table.advance(2) and table.supplies["dice"] for table in tables], 3 @ (d6.lowest(2) >= 3))


def test_the_clock_takes_nothing_while_there_is_a_die():
    table = party(1)
    table.set(food_ration=0.5)
    table.advance(60)
    assert (table.supplies["dice"], table.supplies["food_days"]) == (1, None)
    assert not table.told("member.went-short")


@pytest.mark.parametrize(("hour", "first_short_day_ends"), [(0, 48), (1, 72), (23, 72), (24, 72)])
def test_the_last_day_is_the_first_whole_one_without_dice(hour, first_short_day_ends):
    table = party(1)
    table.advance(hours=hour)
    table.do("supply-check", hazard=True, rolls=[5])
    table.advance(4)
    assert table.told("member.went-short")[0]["hour"] == first_short_day_ends
    assert (table.supplies["level"], table.supplies["last_day_spent"]) == ("last-day", True)
    with pytest.raises(NotAllowed, match="no supply dice"):
        table.do("supply-check", difficulty=2)


def test_new_supplies_have_a_last_day_of_their_own():
    table = party(0)
    table.advance(2)
    table.do("buy-supplies", dice=1)
    table.do("discard-supplies", dice=0)
    assert table.supplies["food_days"] == 1
    table.advance(2)
    assert table.status()["days_without_food"] == 1


@pytest.mark.parametrize(("held", "wanted", "sp"), [(0, 1, 1), (0, 2, 5), (1, 3, 24), (3, 5, 600), (3, 1, 0)])
def test_the_price_is_the_difference(held, wanted, sp):
    assert calculate("supply-dice", "cost", **{"members": 4, "from": held, "to": wanted}) == {"sp": 4 * sp}


def test_only_the_living_pay():
    table = party(1, max_dice=4, price_factor=2)
    assert table.do("buy-supplies", dice=2)[0]["data"]["sp"] == 8
    table.do("set-status", member="b", alive=False)
    assert table.do("buy-supplies", dice=4)[0]["data"]["sp"] == 45


@pytest.mark.parametrize(
    ("action", "dice", "cure"),
    [("buy-supplies", 4, "at most 3"), ("buy-supplies", 1, "Discard"), ("discard-supplies", 3, "Buy")],
)
def test_buying_only_raises_and_discarding_only_lowers(action, dice, cure):
    table = party(2)
    assert table.do(action, dice=2) == []
    with pytest.raises(NotAllowed, match=cure):
        table.do(action, dice=dice)


def test_carriers_can_change_but_never_hold_more_than_max_dice():
    with pytest.raises(NotAllowed, match="can carry at most"):
        party(4)
    table = party(3)
    table.do("set-carriers", max_dice=4, beasts=True)
    table.do("buy-supplies", dice=4)
    assert standing(table) == (4, "bountiful", "light")
    assert table.do("set-carriers", beasts=True) == []
    with pytest.raises(NotAllowed, match="can carry at most"):
        table.do("set-carriers", max_dice=3)


def test_ignored_supplies_never_run_out():
    table = party(3, ignored=True, auto_check={"every_days": 1, "difficulty": 7})
    table.do("supply-check", difficulty=7)
    table.advance(5)
    assert standing(table) == (3, "bountiful", "none")
    table = party(0)
    table.advance(2)
    table.do("set-carriers", ignored=True)
    table.advance(5)
    assert table.status()["days_without_food"] == 0


def test_automatic_checks_come_at_the_end_of_every_so_many_days():
    table = party(2, auto_check={"every_days": 2, "difficulty": 4})
    table.advance(7, rolls=[4, 3, 1])
    assert [(event["hour"], event["data"]["kept"]) for event in table.told("supplies.checked")] == [(48, 1), (96, 0)]
    assert table.status()["days_without_food"] == 2


def test_days_at_an_inn_bring_no_automatic_check_nearer():
    table = party(3)
    table.do("auto-check", every_days=7)
    table.do("set-conditions", conditions={"food_at_hand": True, "water_at_hand": True}, for_hours=48)
    table.advance(9, rolls=[6, 6, 6])
    assert [(event["hour"], event["data"]["difficulty"]) for event in table.told("supplies.checked")] == [(9 * 24, 3)]
    with pytest.raises(NotAllowed, match="every_days"):
        table.do("auto-check", difficulty=4)
    table.do("auto-check", every_days=None)
    table.advance(30)
    assert len(table.told("supplies.checked")) == 1


def test_found_food_raises_one_die_in_the_next_check_and_more_is_eaten():
    table = Table("lur-asko", {"con": 8}, supplies={"kind": "supply-dice", "dice": 3})
    first, second = (table.do("butcher", weight_lb=800)[-1] for _ in range(2))
    assert (first["type"], first["data"]["bonus"]) == ("supplies.found", True)
    # The carcass yields 100 lb, of which 4 are eaten today and 4 kept for tomorrow.
    assert (second["type"], second["data"]["surplus"]) == ("supplies.shared", 92)
    assert table.do("supply-check", difficulty=4, rolls=[3, 3, 6])[0]["data"]["kept"] == 2
    assert table.do("supply-check", difficulty=4, rolls=[3, 6])[0]["data"]["kept"] == 1


@pytest.mark.parametrize(
    ("land", "miles", "options", "difficulties"),
    [("plains", 48, {}, [2]), ("swamp", 60, {}, [5]), ("plains", 48, {"auto_check": {"every_days": 30}}, [])],
)
def test_a_journey_ends_with_one_check_unless_the_clock_makes_its_own(land, miles, options, difficulties):
    table = party(3, **options)
    table.do("set-route", route={"legs": [{"land": land, "miles": miles}]})
    table.advance(8)
    assert [event["data"]["difficulty"] for event in table.told("supplies.checked")] == difficulties


def test_an_automatic_check_that_loses_nothing_is_told_quietly():
    table = party(1, auto_check={"every_days": 1, "difficulty": 4})
    table.advance(2, rolls=[4, 3])
    assert [event["quiet"] for event in table.told("supplies.checked")] == [True, False]
