"""Things by the names on a character sheet."""

import pytest

from tests.support.packs import column, line, seat
from tests.support.table import calculate
from waterskin.rules.refusal import Invalid

READINGS = {
    "7 rations": [
        "Rations (1 week)",
        "Rations (iron, 7 days)",
        "Rations, Dry, one week",
        "7 days' rations",
        "- 7 rations",
    ],
    "1 ration": ["Rations, trail (per day)", "Rations 5 sp"],
    "10 rations": ["10 rations (2 lb each)", "10 rations, 20 lb", "10 days of food", "Rations (5 days, 2 people)"],
    "6 torches": ["Torches (6)", "Torches, 6", "6 torches", "torch x6", "6x Torch", "2 Torch (3 uses)", "six torches"],
    "1 torch": ["Torch (1 hour)", "Torch, 1 lb"],
    "1 flask of lamp oil": ["Oil (1 pint)", "Oil (1-pint flask)", "Oil (per flask)", "Oil, one pint"],
    "2 flasks of lamp oil": ["2 flasks of oil", "Oil, 2 flasks (1 pint)", "Oil (1 quart)"],
    "2 waterskins of water": ["2 waterskins", "Waterskin, 1 gallon", "2 water skins (4 pints)", "Waterskin x2, 5 lb"],
    "3 empty waterskins": ["3 empty waterskins"],
    "1.5 gallons of water": ["Water (1.5 gal)", "1 1/2 gallons of water", "1,5 gallons water"],
    "2 pints of wine": ["Wine (2 pints)"],
    "4 pints of wine": ["Wine, common (pitcher)"],
    "0.5 pounds of cheese": ["Cheese, hunk of"],
    "24 eggs": ["2 dozen eggs"],
    "3 rations of fodder": ["Animal Feed (3 uses)"],
    "2 bundles of firewood": ["Firewood (40 lb)", "Firewood, two nights"],
    "1 tent": ["Tent, two-person", "Tent (20 lb)", "Tent, Small (one man)"],
    "2 tents": ["Tent (Four-Person)"],
    "1 lantern": ["Lantern, hooded", "Lantern (Bull's-Eye)"],
    "1 set of winter clothes": ["Clothes, cold weather"],
}


@pytest.mark.parametrize(("text", "names"), READINGS.items())
def test_a_name_is_read_with_its_count_or_measure(text, names):
    assert {each["typed"]: each["text"] for each in calculate("stock", "read", names=names)["names"]} == dict.fromkeys(
        names, text
    )


@pytest.mark.parametrize(
    ("typed", "count", "name"),
    [("10 pitons", 10, "pitons"), ("* Arrows (20)", 20, "Arrows"), ("Chalk x3", 3, "Chalk")]
    + [
        (each, 1, each)
        for each in ("50 ft rope", "10-foot pole", "Holy water (flask)", "Oil of slipperiness", "Flask", "Bear skin")
    ]
    + [(each, 1, each) for each in ("Dried fish", "Water (1/0)", "Torch (3 gallons)", "9" * 150 + " torches")],
)
def test_what_is_not_known_is_offered_as_gear(typed, count, name):
    (read,) = calculate("stock", "read", names=[typed])["names"]
    assert (read["known"], read["line"]) == (False, {"item": "gear", "name": name, "quantity": count, "unit": "each"})


def test_a_quantity_is_so_many_of_what_the_name_says_and_is_read_only_once():
    table = seat({"name": "Torches (6)", "quantity": 2}, {"item": "Rations (1 week)", "quantity": 0.5})
    assert column(table, "item", "quantity", "label") == [("torch", 12, "Torches"), ("ration", 3.5, "Rations")]
    assert seat(*table.supplies["items"]).supplies == table.supplies
    assert seat(line("torch", 2, name="Torches (6)")).quantities == [2]


@pytest.mark.parametrize(
    ("given", "cause"),
    [({"name": "Water (2 gallons)", "unit": "quart"}, "measure of its own"), ({"name": "999999999 eggs"}, "at most")],
)
def test_a_name_that_cannot_be_meant_says_why(given, cause):
    with pytest.raises(Invalid, match=cause):
        seat(given | {"quantity": 3})


def test_gear_that_is_called_a_tent_is_one_and_keeps_its_weight():
    table = seat(line("gear", 1, name="Tent"), line("gear", 4, id="pegs", name="Tent pegs"))
    table.do("add-stock", items=[line("gear", 1)])
    assert column(table, "item", "quantity", "weight_lb") == [("tent", 2, 0), ("gear", 4, 0)]


def test_one_thing_that_is_not_known_keeps_the_weight_in_its_name():
    weights = {"Rope (50 ft, 10 lb)": 10, "Mirror 8 oz": 0.5, "10 pitons (2 lb)": None, "Pound cake": None}
    read = calculate("stock", "read", names=list(weights))["names"]
    assert {each["typed"]: each["line"].get("weight_lb") for each in read} == weights
