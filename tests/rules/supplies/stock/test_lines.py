"""Finding, topping up, giving and reading back the lines of a stock."""

import pytest

from tests.support.packs import BARREN, MULE, column, line, seat, skins, texts
from tests.support.table import plain
from waterskin.party import read_party, show
from waterskin.party.scene import PartyScene
from waterskin.rules.amounts import ONE
from waterskin.rules.refusal import Invalid, NotAllowed


def test_a_gift_joins_a_like_line_and_keeps_its_age():
    table = seat(line("beef", 4, owner="a"))
    table.advance(2)
    table.do("add-stock", items=[line("beef", 1, id="his", owner="b")])
    (event,) = table.do("give", id="beef", quantity=3, to="B")
    assert event["text"] == "A gives B 3 pounds of beef."
    assert event["data"] == {"id": "beef", "quantity": 3, "from": "a", "to": "b", "to_id": "his"}
    assert column(table, "quantity", "drawn") == [(1, 3), (4, -3)]
    table.advance(1)
    assert table.quantities == [0, 1]
    assert texts(table.do("give", id="his", to=None)) == ["B puts 1 pound of beef in the common packs."]
    assert column(table, "owner", "quantity")[2] == (None, 1)


def test_who_is_out_and_what_the_others_have():
    table = seat(line("ration", 99, owner="a"), sharing="own", conditions=BARREN)
    out, days = table.party.supplies.who_is_out("food", PartyScene(table.party))
    assert (out, days, table.supplies["food_days"]) == (table.party.members[1:], 99 * ONE, 0)
    table = seat(line("fodder", 9, **{"for": ["mule"]}), members=[MULE, MULE], conditions=BARREN)
    out, days = table.party.supplies.who_is_out("fodder", PartyScene(table.party))
    assert (out, days, table.supplies["fodder_days"]) == (table.party.members[1:], 9 * ONE, 0)


def test_days_left_count_what_a_newcomer_has_yet_to_draw():
    table = seat(line("ration", 12), conditions=BARREN, hour=12)
    assert table.supplies["food_days"] == 5
    table.advance(hours=1)
    assert (table.quantities, table.supplies["food_days"]) == ([10], 5)


@pytest.mark.parametrize(
    ("given", "item", "unit"),
    [
        ({"item": "trail rations"}, "ration", "ration"),
        ({"item": "Rations (1 day)"}, "ration", "ration"),
        ({"name": "Rations"}, "ration", "ration"),
        ({"item": "Waterskin"}, "water", "waterskin"),
        ({"name": "Waterskins"}, "water", "waterskin"),
        ({"item": "water", "unit": "ml"}, "water", "millilitre"),
        ({"item": "Oil (flask)"}, "lamp-oil", "flask"),
        ({"item": "trail rations", "food_days": 2}, "trail rations", "each"),
    ],
)
def test_things_are_known_by_their_usual_names(given, item, unit):
    assert column(seat({"quantity": 2, **given}), "item", "unit") == [(item, unit)]


def test_meat_is_not_taken_for_mead_and_an_unknown_thing_points_to_gear():
    with pytest.raises(Invalid, match=r"Say which kind, such as `beef`.*`gear`") as refusal:
        seat({"item": "meat", "quantity": 1})
    assert "mead" not in str(refusal.value)


def test_a_line_is_found_by_its_name_unless_that_is_ambiguous():
    table = seat(line("ration", 5, id="f", name="Trail Rations"), line("torch", 1), line("torch", 1, id="t", owner="a"))
    table.do("add-stock", items=[{"id": "trail rations", "quantity": 2}])
    table.do("remove-stock", id="rations", quantity=1)
    assert table.quantities == [6, 1, 1]
    with pytest.raises(NotAllowed, match="several lines"):
        table.do("use-stock", id="Torches")


def test_topping_up_joins_only_what_is_alike():
    table = seat(line("ration", 11, name="Trail rations"), line("water", 1, name="Holy water"), skins(1, 4, id="s"))
    bought = [
        {"item": "ration", "quantity": 10},
        {"item": "water", "quantity": 1, "unit": "gallon"},
        {"item": "waterskin", "quantity": 2, "capacity": 2},
        {"item": "ration", "quantity": 1, "owner": "a"},
    ]
    table.do("add-stock", items=bought, top_up=True)
    assert column(table, "quantity", "capacity") == [(21, None), (1, None), (5, 6), (1, None)]
    table.do("add-stock", items=[{"item": "water", "quantity": 1, "unit": "gallon"}], top_up=True)
    assert column(table, "quantity", "unit")[2:] == [(5, "waterskin"), (1, "ration"), (1, "gallon")]


@pytest.mark.parametrize(("first", "second"), [("Tent", "Tents"), ("Grappling hooks", "grappling  hook")])
def test_one_thing_and_several_of_it_make_one_line(first, second):
    table = seat()
    for name in (first, second):
        table.do("add-stock", items=[{"item": "gear", "name": name, "quantity": 1}], top_up=True)
    assert table.quantities == [2]


def test_ids_that_differ_only_in_case_are_the_same_id():
    table = seat(line("ration", 1, id="Food"))
    table.do("add-stock", items=[line("ration", 2, id="food"), {"item": "food", "quantity": 4}])
    assert column(table, "id", "quantity") == [("Food", 3), ("food-2", 4)]
    with pytest.raises(NotAllowed, match="two lines have the same `id`"):
        seat(line("ration", 1, id="Food"), line("ration", 1, id="food"))


def test_a_figure_that_was_rounded_up_means_all_of_it():
    table = seat(line("water", 6.666667, unit="gallon"))
    with pytest.raises(NotAllowed):
        table.do("remove-stock", id="water", quantity=6.68)
    table.do("remove-stock", id="water", quantity=6.67)
    assert table.quantities == [0]


def test_a_line_that_was_read_can_be_sent_back_and_its_weight_still_follows_its_unit():
    table = seat(skins(3, 8, tainted={"dc": 10}), line("torch", 2, lit=1, slots=0.2), line("rain-catcher", 1))
    assert plain(show(read_party(table.view, seed=1)))["supplies"] == table.supplies
    for each in table.supplies["items"]:
        assert table.do("edit-stock", **each) == []
    table.do("edit-stock", **table.supplies["items"][0] | {"unit": "gallon"})
    assert column(table, "weight_lb")[0] == (8,)


def test_sentences_give_names_in_the_partys_units():
    table = seat(line("water", 2, unit="gallon"), skins(1, 2, id="water-2"), units="metric")
    table.do("edit-stock", id="water", quantity=3, owner="a", reserved=True)
    table.do("remove-stock", id="water-2", quantity=1)
    table.do("set-sharing", sharing="in-order")
    assert texts(table.journal) == [
        "Water: now 11.4 litres of water, carried by A and held in reserve.",
        "The party loses 1 waterskin of water, but keeps the containers.",
        "When there isn't enough, members are now served in party order.",
    ]


def test_what_a_members_player_may_do_with_a_line():
    items = line("torch", 1, owner="a"), line("ale", 1, owner="b"), line("ration", 1), line("wine", 1, reserved=True)
    for sharing, common in (("even", "common"), ("own", "none")):
        scene = PartyScene(seat(*items, sharing=sharing).party)
        answers = [scene.supplies.access(each["id"], scene.members[0], scene) for each in items]
        assert answers == ["own", "none", common, "none"]
