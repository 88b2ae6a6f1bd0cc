"""The `sync` action. Each member of these parties eats one ration a day."""

from random import Random

import pytest

from tests.support.table import Table
from waterskin.party import export_party, import_party
from waterskin.party.edits import PatchMember
from waterskin.rules.refusal import NotAllowed


def rations(id, quantity, seen=0, **more):
    return {"id": id, "item": "ration", "quantity": quantity, "seen": seen, **more}


def seat(members=1, **body):
    return Table("dnd5e-2024", *[{"con": 14}] * members, **{"conditions": {"water_at_hand": True}} | body)


def sync(table, **body):
    """Syncs twice: the repeat must change nothing."""
    events = table.do("sync", **body)
    party = table.party
    assert (table.do("sync", **body), table.party) == ([], party)
    return [event["type"] for event in events]


def lines(table):
    return {line["id"]: (line["quantity"], line["drawn"]) for line in table.supplies["items"]}


@pytest.fixture
def three_days_on():
    """A's sheet shows 10 rations, and hasn't seen that 3 were eaten. B needs no food."""
    table = seat(2)
    table.do("set-conditions", member="b", conditions={"food_at_hand": True})
    sync(table, owner="a", lines=[rations("r", 10)])
    table.advance(days=3)
    return table


def test_a_purchase_survives_ticks_that_the_sheet_has_not_seen(three_days_on):
    assert sync(three_days_on, owner="a", lines=[rations("r", 12)]) == ["stock.synced"]
    assert lines(three_days_on) == {"r": (9, 3)}


def test_a_sheet_that_only_caught_up_tells_of_nothing(three_days_on):
    assert sync(three_days_on, owner="a", lines=[rations("r", 7, seen=3)]) == []
    assert lines(three_days_on) == {"r": (7, 3)}


def test_a_line_left_out_is_gone_but_other_lines_stay():
    table = seat(2, items=[{"id": "own", "item": "ration", "quantity": 4, "owner": "a"}])
    sync(table, owner="a", lines=[rations("r", 10)])
    sync(table, owner="b", lines=[rations("s", 5)])
    sync(table, owner="a", members=[{"id": "a"}])
    assert table.quantities == [4, 10, 5]
    sync(table, owner="a", lines=[])
    assert table.quantities == [4, 0, 5]
    sync(table, lines=[])
    assert table.quantities == [4, 0, 0]


def test_an_item_that_leaves_and_comes_back_is_not_refunded(three_days_on):
    sync(three_days_on, owner="a", lines=[rations("r", 7, seen=3)])
    assert sync(three_days_on, owner="a", lines=[]) == ["stock.synced"]
    sync(three_days_on, owner="a", lines=[rations("r", 7, seen=3)])
    assert lines(three_days_on) == {"r": (7, 3)}


def test_unseen_meals_follow_food_that_is_handed_over(three_days_on):
    three_days_on.do("add-stock", items=[{"id": "cart", "item": "ration", "quantity": 50}])
    assert "stock.overdrawn" not in sync(three_days_on, lines=[rations("s", 10, owner="b")])
    assert lines(three_days_on) == {"r": (0, 0), "cart": (50, 0), "s": (7, 3)}


def meat(id, quantity, **more):
    return {"id": id, "name": "Venison", "food_days": 1, "keeps_days": 3, "quantity": quantity} | more


@pytest.mark.parametrize(
    ("sheets", "left"),
    [
        ([meat("s", 6)], {"s": 0}),
        ([meat("s", 2), meat("r", 4)], {"s": 0}),
        ([meat("r", 1), meat("s", 7), meat("t", 1)], {"s": 2, "t": 1}),
        ([meat("s", 6, keeps_days=4)], {"s": 6}),
        ([meat("s", 6, name="Boar")], {"s": 6}),
        ([meat("r", 6), meat("s", 6)], {"s": 6}),
    ],
    ids=["all", "part", "with more bought", "salted", "other food", "only bought"],
)
def test_food_that_is_handed_over_keeps_its_age(sheets, left):
    table = seat(conditions={"water_at_hand": True, "food_at_hand": True})
    sync(table, lines=[meat("r", 6)])
    table.advance(days=2)
    sync(table, lines=sheets)
    assert [lines(table)[each["id"]] for each in sheets] == [(each["quantity"], 0) for each in sheets]
    table.advance(days=1)
    assert {id: quantity for id, (quantity, _) in lines(table).items()} == {"r": 0} | left


def test_none_of_it_is_fresh_because_the_sheet_had_not_seen_the_meals():
    table = seat()
    sync(table, lines=[meat("r", 9)])
    table.advance(days=2)
    sync(table, lines=[meat("s", 9)])
    assert table.quantities == [0, 7]
    table.advance(days=1)
    assert table.quantities == [0, 0]


def test_a_new_line_of_what_was_handed_over_keeps_its_taint():
    table = seat()
    sync(table, lines=[rations("r", 9)])
    table.do("edit-stock", id="r", tainted={"dc": 12})
    sync(table, lines=[rations("r", 5), rations("handed", 4), rations("bought", 2)])
    assert [bool(line["tainted"]) for line in table.supplies["items"]] == [True, True, False]


def test_a_line_can_change_hands_under_its_own_id(three_days_on):
    sync(three_days_on, owner="b", lines=[rations("r", 10)])
    sync(three_days_on, owner="a", lines=[])
    assert lines(three_days_on) == {"r": (7, 3)}
    assert three_days_on.supplies["items"][0]["owner"] == "b"


def test_food_spent_twice_falls_on_other_food_by_its_worth_and_the_rest_is_overdrawn(three_days_on):
    others = [
        {"id": "water", "item": "water", "quantity": 9},
        {"id": "kept", "item": "ration", "quantity": 9, "reserved": True},
        {"id": "fodder", "item": "ration", "quantity": 9, "for": ["b"]},
        {"id": "cakes", "food_days": 0.5, "quantity": 3},
    ]
    three_days_on.do("add-stock", items=others)
    sync(three_days_on, owner="a", lines=[rations("r", 1)])
    assert lines(three_days_on) == {"r": (0, 1), "water": (9, 0), "kept": (9, 0), "fodder": (9, 0), "cakes": (0, 3)}
    assert [event["data"] for event in three_days_on.told("stock.overdrawn")] == [{"id": "r", "quantity": 0.5}]


def test_what_was_overdrawn_is_not_taken_from_a_later_purchase(three_days_on):
    sync(three_days_on, owner="a", lines=[rations("r", 1)])
    sync(three_days_on, owner="a", lines=[rations("r", 5, seen=1)])
    assert three_days_on.quantities == [5]


def test_undo_to_before_a_line_was_known_gives_back_what_the_sheet_had_paid():
    table = seat()
    start = table.party
    sync(table, owner="a", lines=[rations("r", 10)])
    table.advance(days=3)
    table.party = start
    sync(table, owner="a", lines=[rations("r", 7, seen=3)])
    assert lines(table) == {"r": (10, 0)}


def test_what_the_game_master_set_on_a_line_stays():
    table = seat()
    sync(table, owner="a", lines=[{"id": "w", "item": "water", "unit": "pints", "quantity": 4, "name": "Skin"}])
    table.do("edit-stock", id="w", reserved=True, keeps_days=9)
    sync(table, owner="a", lines=[{"id": "w", "item": "Water", "quantity": "3"}])
    (line,) = table.supplies["items"]
    assert [line[key] for key in ("quantity", "unit", "name", "reserved", "keeps_days")] == [3, "pint", "Skin", True, 9]


def test_amounts_read_to_six_decimals_do_not_drift():
    table = seat(conditions={"water_at_hand": True, "food_ration": 0.7654321})
    sync(table, owner="a", lines=[rations("r", 10)])
    for _ in range(14):
        table.advance(days=1)
        quantity, drawn = lines(table)["r"]
        assert sync(table, owner="a", lines=[rations("r", quantity, seen=drawn)]) == []


def test_lines_that_are_gone_make_room_for_new_ones():
    table = seat()
    sync(table, owner="a", lines=[rations(f"r{number}", 0) for number in range(2000)])
    sync(table, owner="a", lines=[rations("new", 1)])
    assert lines(table) == {"new": (1, 0)}


@pytest.mark.parametrize("eaten", [{"food": 1, "water": 0.5}, {"rations": 1, "pints": 4}])
def test_a_meal_on_the_sheet_is_credited_once(eaten):
    table = seat(conditions={})
    assert sync(table, members=[{"id": "a", "eaten": eaten}]) == ["member.ate"]
    sync(table, members=[{"id": "a", "eaten": dict.fromkeys(eaten, 0)}])
    sync(table, members=[{"id": "a", "eaten": eaten}])
    today = table.member()["today"]
    assert (today["food"]["taken"], today["water"]["taken"]) == (1, 0.5)


def test_a_refund_comes_out_of_today_and_what_today_lacks_comes_out_of_a_later_day():
    table = seat(conditions={})

    def report(rations, pints):
        sync(table, members=[{"id": "a", "eaten": {"rations": rations, "pints": pints}, "refunds": True}])
        today = table.member()["today"]
        return today["food"]["taken"], today["water"]["taken"]

    assert [report(1, 12), report(1, 8), report(1, 8)] == [(1, 1.5), (1, 1), (1, 1)]
    table.advance(days=1)
    assert report(0, 8) == (0, 0)
    table.do("feed", food=1)
    assert [report(0, 8), report(1, 8)] == [(0, 0), (1, 0)]


def test_a_refund_that_is_not_round_is_told_once():
    table = seat(conditions={})
    reports = [{"id": "a", "eaten": {"rations": total}, "refunds": True} for total in (1, 0.1234567, 0.1234567)]
    assert [sync(table, members=[each]) for each in reports] == [["member.ate"], ["member.ate"], []]


def test_supper_on_the_sheet_after_the_clock_has_drawn_is_not_paid_twice():
    table = seat()
    sync(table, owner="a", lines=[rations("r", 10)])
    table.advance(hours=20)
    sync(table, owner="a", lines=[rations("r", 8, seen=1)], members=[{"id": "a", "eaten": {"rations": 1}}])
    table.advance(hours=28)
    assert table.quantities == [8]


@pytest.mark.parametrize(
    ("sheet", "seen", "ours", "other"),
    [(0, 0, 2, 0), (1, 0, 2, 1), (2, 2, 2, 0), (1, {"exhaustion": 2}, 1, 0), (5, 2, 2, 3), (0, 4, 0, 0)],
)
def test_exhaustion_above_ours_has_another_cause_and_below_ours_was_cured(sheet, seen, ours, other):
    table = seat(conditions={"food_at_hand": True})
    table.advance(days=2)
    sync(table, members=[{"id": "a", "exhaustion": sheet, "seen": seen, "stats": {"con": 16}}])
    member = table.member()
    assert (member["status"]["exhaustion"], member["stats"]["other_exhaustion"]) == (ours, other)
    assert (member["applied"], member["stats"]["con"]) == ({"exhaustion": 2}, 16)


def test_a_sixth_level_on_the_sheet_kills_and_the_dead_change_no_more():
    table = seat()
    assert sync(table, members=[{"id": "a", "exhaustion": 6}]) == ["member.changed", "member.died"]
    assert sync(table, members=[{"id": "a", "exhaustion": 6, "eaten": {"food": 1}}]) == []


@pytest.mark.parametrize("kind", ["ration-points", "supply-dice"])
def test_other_supplies_take_members_but_no_lines(kind):
    table = seat(supplies={"kind": kind})
    assert sync(table, lines=[], members=[{"id": "a", "name": "Ayla"}]) == ["member.changed"]
    with pytest.raises(NotAllowed, match="no lines"):
        table.do("sync", lines=[rations("r", 1)])


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ({"owner": "z"}, "no member"),
        ({"lines": [rations("r", 1), rations("r", 2)]}, "same `id`"),
        ({"lines": [{"id": "r", "quantity": 1}]}, "name an `item`"),
        ({"members": [{"id": "a"}, {"id": "A"}]}, "twice"),
        ({"members": [{"id": "a", "seen": {"exhaustoin": 1}}]}, "no total"),
    ],
)
def test_a_report_that_cannot_be_right_is_refused(body, why):
    with pytest.raises(NotAllowed, match=why):
        seat().do("sync", **body)


def test_an_export_remembers_what_the_sheets_said(three_days_on):
    sync(three_days_on, lines=[rations("r", 7, seen=3)], members=[{"id": "a", "eaten": {"pints": 2}}])
    assert import_party(export_party(three_days_on.party)) == three_days_on.party


@pytest.mark.parametrize("seed", range(20))
def test_no_food_is_made_or_lost_however_ticks_undo_edits_and_pulls_interleave(seed):
    random, table = Random(seed), seat(2)
    sheets = {"a": [200, 0], "b": [200, 0]}
    bought = 400

    def push():
        sync(table, lines=[rations(id, *sheet, owner=id) for id, sheet in sheets.items()])

    def pull(id):
        if id in lines(table):
            taken = min(lines(table)[id][1] - sheets[id][1], sheets[id][0])
            sheets[id] = [sheets[id][0] - taken, sheets[id][1] + taken]

    push()
    history = [table.party]
    for _ in range(40):
        one, other = random.sample(list(sheets), 2)
        match random.choice(["tick", "undo", "buy", "give", "push", "pull"]):
            case "tick":
                table.advance(days=random.randint(1, 3))
            case "undo":
                table.party = random.choice(history)
            case "buy":
                sheets[one][0] += 2
                bought += 2
            case "give":
                sheets[other][0] += sheets[one][0]
                sheets[one][0] = 0
            case "push":
                push()
            case "pull":
                pull(one)
        history.append(table.party)
    push()
    for id in sheets:
        pull(id)
    assert [quantity for quantity, _ in sheets.values()] == table.quantities
    assert sum(table.quantities) == bought - 2 * table.view["day"]


@pytest.mark.parametrize(("sequence", "why"), [(7, "already taken in"), (6, "older than the last")])
def test_a_numbered_report_that_is_repeated_or_late_is_refused(three_days_on, sequence, why):
    table = three_days_on
    # It counts even though it changes no line, and one without a number doesn't reset it.
    assert table.do("sync", sequence=7, lines=[rations("r", 10, owner="a")]) == []
    sync(table, owner="a", lines=[rations("r", 10)])
    with pytest.raises(NotAllowed, match=why):
        table.do("sync", sequence=sequence, owner="a", lines=[rations("r", 50)])
    assert lines(table) == {"r": (7, 3)}
    table.do("sync", sequence=8, owner="a", lines=[rations("r", 12)])
    assert lines(table) == {"r": (9, 3)}


def stat_after_each(table, stat, *steps):
    """A step is a value that the sheet reports or, in a list, one that the game master sets."""
    values = []
    for step in steps:
        if isinstance(step, list):
            table.play(PatchMember("a", {"stats": {stat: step[0]}}))
        else:
            sync(table, members=[{"id": "a", "stats": {stat: step}}])
        values.append(getattr(table.party.members[0].stats, stat))
    return values


def test_a_stat_that_the_game_master_sets_stays_until_the_sheet_changes_it():
    assert stat_after_each(seat(), "con", 12, [16], 12, 18, 12) == [12, 16, 16, 18, 12]
    assert stat_after_each(seat(), "size", "lg", ["small"], "lg", "med") == ["large", "small", "small", "medium"]


def test_a_protection_that_the_game_master_gives_outlasts_one_that_comes_and_goes_on_the_sheet():
    assert stat_after_each(seat(), "cold_protected", [True], False, True, False) == [True] * 4
    steps = True, False, [True], False, [False], True, False
    assert stat_after_each(seat(), "cold_protected", *steps) == [True, False, True, True, False, True, False]


def test_a_limit_that_the_game_master_sets_stays_until_the_sheet_changes_it():
    table = seat()
    sync(table, members=[{"id": "a", "carries_lb": 150}])
    table.play(PatchMember("a", {"carries_lb": 400}))
    for on_sheet, limit in (150, 400), (165, 165):
        sync(table, members=[{"id": "a", "carries_lb": on_sheet}])
        assert table.party.members[0].carries_lb == limit
