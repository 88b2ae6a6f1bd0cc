"""Animals, and what they and their riders eat."""

import pytest

from tests.support.packs import BARREN, MULE, A, B, column, line, seat, skins
from waterskin.party.regrouping import merge, split
from waterskin.rules.refusal import NotAllowed


@pytest.mark.parametrize(
    ("conditions", "eaten"),
    [({"terrain": "lush"}, 0), ({"terrain": "sparse"}, 1), ({}, 2), ({"terrain": "lush", "temperature_f": 20}, 2)],
)
def test_a_days_fodder_feeds_an_animal_of_any_size(conditions, eaten):
    goat = {"name": "Goat", "grazes": True, "needs": {"food": 0.333333}}
    table = seat(line("ration", 30), line("fodder", 12), members=[A, MULE, goat], conditions=BARREN | conditions)
    assert (table.supplies["food_days"], table.supplies["fodder_days"]) == (30, 12 / eaten if eaten else None)
    table.advance(1)
    assert table.quantities == [29, 12 - eaten]
    assert not table.told("supplies.out")


def test_people_and_animals_keep_to_their_own_food_whoever_carries_it():
    items = line("ration", 2, owner="mule"), line("fodder", 5, owner="a"), line("ale", 99)
    table = seat(*items, members=[A, MULE], conditions=BARREN, sharing="own")
    table.do("edit-stock", id="ale", reserved=True)
    table.advance(3)
    assert table.quantities == [0, 2, 99]
    assert [event["data"]["members"] for event in table.told("supplies.out")] == [["a"]]
    with pytest.raises(NotAllowed, match="Only an animal"):
        table.do("consume", member="a", id="fodder", quantity=1)


def test_an_animal_eats_what_is_for_it_before_its_fodder():
    oats = line("oatmeal", 12, **{"for": ["mule"]})  # 6 rations, which is a day and a half
    table = seat(line("ration", 30), oats, line("fodder", 2), members=[A, MULE], conditions=BARREN)
    assert table.supplies["fodder_days"] == 3.5
    table.advance(2)
    assert table.quantities == [28, 0, 1.5]


def test_containers_flames_and_the_animals_fodder_go_along_in_a_split_and_come_back():
    table = seat(skins(3, 8), line("torch", 4, lit=1), line("fodder", 2), members=[A, B, MULE])
    share = {"items": [{"id": "Water", "quantity": 1.5}, {"id": "torches"}]}
    (kept, _), (gone, _) = split(table.party, {"members": ["b", "mule"], "supplies": share}, seed=1)
    before, table.party = column(table, "quantity", "capacity", "lit"), gone
    assert column(table, "quantity", "capacity", "lit") == [(1.5, 2, 0), (4, None, 1), (2, None, 0)]
    (table.party, _), _ = merge(kept, gone)
    assert column(table, "quantity", "capacity", "lit") == before


@pytest.mark.parametrize(("terrain", "eaten"), [("barren", 2), ("sparse", 1), ("lush", 0)])
def test_a_short_ration_is_a_share_of_what_an_animal_needs_from_the_packs(terrain, eaten):
    table = seat(line("fodder", 10), members=[MULE], conditions=BARREN | {"terrain": terrain, "food_ration": 0.5})
    assert table.supplies["fodder_days"] == (40 / eaten if eaten else None)
    table.advance(4)
    assert table.quantities == [10 - eaten]
