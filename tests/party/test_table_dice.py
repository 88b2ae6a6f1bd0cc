"""With `table_dice`, the server rolls nothing that the table hasn't handed to it."""

import pytest

from tests.support.table import Table, plain
from waterskin.rules.model.dice import RollNeeded

HALF_WATER = {"food_at_hand": True, "water_ration": 0.5}
WATER = [{"item": "water", "quantity": 100}]


def thirsty():
    return Table("dnd5e-2014", {"con": 14}, {"con": 8}, items=WATER, conditions=HALF_WATER)


def needed(table, type, **fields):
    with pytest.raises(RollNeeded) as refusal:
        table.do(type, table_dice=True, **fields)
    return plain(refusal.value.roll)


def test_each_roll_is_asked_for_in_turn_and_nothing_changes_until_all_are_in():
    table = thirsty()
    first, second = needed(table, "advance", days=1), needed(table, "advance", days=1, rolls=[13])
    assert [(each["member"], each["dice"], each["bonus"], each["target"]) for each in (first, second)] == [
        ("a", "1d20", 2, 15),
        ("b", "1d20", -1, 15),
    ]
    assert table.view["hour"] == 0
    table.advance(1, table_dice=True, rolls=[13, 15])
    assert [table.status(each)["exhaustion"] for each in "ab"] == [0, 1]


def test_null_leaves_one_whole_roll_to_the_server():
    ours, servers = (Table("none", {}, supplies={"kind": "supply-dice", "dice": 3}) for _ in range(2))
    assert needed(ours, "supply-check", difficulty=4, rolls=[6])["dice"] == "3d6"
    assert ours.do("supply-check", difficulty=4, table_dice=True, rolls=[None]) == servers.do(
        "supply-check", difficulty=4
    )


def test_the_weather_never_asks():
    table = Table("none", {}, weather={"climate": "desert"})
    assert table.advance(3, table_dice=True)[-1]["type"] == "weather.changed"
