"""Standing orders."""

import json
from pathlib import Path

import pytest

from tests.support.table import Table, plain
from waterskin.party import PatchMember, RemoveMember, merge, show, split
from waterskin.rules.model.dice import RollNeeded
from waterskin.rules.refusal import Invalid, NotAllowed, TooMuch

PROVIDED = {"food_at_hand": True, "water_at_hand": True}
RATIONS = [{"id": "food", "item": "ration", "quantity": 10}]
LOSE_FOUR = {"type": "remove-stock", "id": "food", "quantity": 4}


def note(text="Done.", **more):
    return {"type": "note", "text": text, **more}


def camp(*orders, conditions=PROVIDED, **body):
    return Table("none", {}, {}, items=RATIONS, conditions=conditions, routine=list(orders), **body)


def notes(table):
    return [(event["hour"], event["text"]) for event in table.told("note.added")]


def test_orders_run_as_the_clock_leaves_their_hour_in_the_order_of_the_list():
    table = camp({"at": 6, "do": note("First.")}, {"do": note("Midnight.")}, {"at": 6, "do": note("Second.")})
    table.advance(hours=6)
    assert notes(table) == [(0, "Midnight.")]
    table.advance(hours=18)
    assert notes(table) == [(0, "Midnight."), (6, "First."), (6, "Second.")]


def test_an_order_comes_before_its_hours_drawing():
    table = camp({"do": {"type": "feed", "food": 1}}, conditions={})
    table.advance(3)
    assert table.quantities == [10]


def test_days_are_counted_from_the_day_on_which_an_order_was_set():
    table, order = camp(), {"at": 12, "every_days": 3, "do": note()}
    table.advance(1)
    table.do("set-routine", routine=[order])
    table.advance(1)
    table.do("set-routine", routine=[*table.view["routine"], {"do": {"type": "feed", "water": 1}}])
    table.advance(6)
    assert [hour // 24 for hour, _ in notes(table)] == [1, 4, 7]


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ({"temperature_below_f": 65}, False),
        ({"temperature_below_f": 66, "temperature_above_f": 64}, True),
        ({"wind_at_least": "windy"}, True),
        ({"wind_at_least": "gale"}, False),
        ({"rain_above_in": 0}, False),
        ({"terrain": ["lush", "Ordinary"]}, True),
        ({"food_days_below": 5}, False),
        ({"food_days_below": 5.1}, True),
        ({"water_days_below": 100}, False),  # None is being used.
        ({"marching": True}, False),
        ({"marching": False}, True),
    ],
)
def test_an_order_runs_only_if_its_tests_hold(test, holds):
    table = camp({"if": test, "do": note(), "else": note("No.")}, conditions={"wind": "windy", "water_at_hand": True})
    table.advance(hours=1)
    assert notes(table) == [(0, "Done.")] * holds


def test_a_refused_order_runs_its_else_and_is_told_once_until_it_has_worked_again():
    table = camp({"name": "The toll", "do": LOSE_FOUR, "else": note("Instead.")})
    table.advance(5)
    assert (table.quantities, [hour // 24 for hour, _ in notes(table)]) == ([2], [2, 3, 4])
    (skipped,) = table.told("order.skipped")
    assert "The toll" in skipped["text"]
    assert "`" not in skipped["text"]
    table.do("add-stock", items=[{"id": "food", "quantity": 2}])
    table.advance(3)
    assert [event["hour"] // 24 for event in table.told("order.skipped")] == [2, 6]


def test_an_order_that_is_refused_halfway_changes_nothing():
    items = [{"id": "food", "quantity": 1}, {"id": "food", "item": "water", "quantity": 1}]
    table = camp({"do": {"type": "add-stock", "items": items}})
    events = table.advance(1)
    assert (table.quantities, [event["type"] for event in events]) == ([10], ["order.skipped", "day.ended"])


def test_an_order_to_halt_is_heard_before_the_party_sets_out():
    route = {"legs": [{"lost_chance": 1}]}
    table = camp({"at": 8, "every_days": 2, "do": {"type": "halt"}}, route=route)
    table.advance(2)
    assert [event["hour"] for event in table.told("route.lost")] == [32]


def test_an_order_takes_the_tables_dice_and_asks_when_they_run_out():
    forage = {"at": 16, "do": {"type": "forage", "member": "a"}}
    table = Table("dnd5e-2014", {"con": 10}, conditions=PROVIDED, routine=[forage])
    with pytest.raises(RollNeeded) as needed:
        table.advance(1, table_dice=True, rolls=[20])
    assert (needed.value.roll.member, needed.value.roll.dice) == ("a", "1d6")
    table.advance(1, table_dice=True, rolls=[20, 4])
    assert table.told("member.foraged")[0]["data"]["pounds"] == 4


def test_orders_go_with_the_members_that_they_name():
    table = camp({"do": note(member="B")}, {"do": note()})
    table.play(PatchMember("b", {"name": "Renamed"}))
    (kept, _), (scouts, _) = split(table.party, {"members": ["b"]}, seed=2)
    assert [order["do"] for order in plain(show(kept))["routine"]] == [note()]
    assert [order["do"] for order in plain(show(scouts))["routine"]] == [note(member="b"), note()]
    (table.party, _), _ = merge(kept, scouts)
    assert len(table.view["routine"]) == 2
    table.play(RemoveMember("b"))
    assert len(table.view["routine"]) == 1


def test_players_do_not_see_an_order_that_holds_a_secret():
    table = camp({"do": note("The ambush.", secret=True)}, {"do": note()})
    assert [order["do"] for order in plain(show(table.party, viewer="player"))["routine"]] == [note()]


@pytest.mark.parametrize(
    ("do", "kind", "words"),
    [
        ({"type": "advance", "days": 1}, NotAllowed, "can't be `advance`"),
        ({"type": "batch", "actions": []}, NotAllowed, "can't be `batch`"),
        ({"type": "sync"}, NotAllowed, "can't be `sync`"),
        ({"type": "forage", "member": "a"}, NotAllowed, "no action `forage`"),
        ({"type": "feed", "member": "nobody", "food": 1}, NotAllowed, r"`routine\[0\].do`.*nobody"),
        ({"type": "feed", "fod": 1}, Invalid, r"`routine\[0\].do.fod`"),
        ({"type": "set-route", "route": {"legs": [{"mils": 1}]}}, Invalid, r"`routine\[0\].do.route.legs\[0\].mils`"),
    ],
)
def test_an_order_is_checked_when_it_is_set(do, kind, words):
    with pytest.raises(kind, match=words):
        camp().do("set-routine", routine=[{"do": do}])


def test_orders_count_toward_the_limit_on_work():
    table = Table("none", members=[{"name": f"M{n}"} for n in range(100)], routine=[{"do": note()}] * 50)
    with pytest.raises(TooMuch):
        table.advance(366)


def test_the_journey_in_the_docs_runs_to_its_end():
    page = (Path(__file__).parents[3] / "docs/reference/journeys.md").read_text("utf-8")
    body = json.loads(page.split("```json")[1].split("```")[0])
    table = Table(body.pop("ruleset"), **body)
    table.set(water_at_hand=True)
    table.advance(30, stop_on=["route.arrived"])
    assert (table.view["route"]["arrived"], table.view["route"]["miles_done"]) == (True, 60 + 9 * 6)


def test_conditions_that_an_order_sets_day_after_day_are_news_only_once():
    table = camp({"do": {"type": "set-conditions", "conditions": {"food_ration": 0.5}, "for_hours": 24}})
    table.advance(3)
    assert [event["quiet"] for event in table.told("conditions.changed")] == [False, *[True] * 5]


def test_an_order_follows_its_line_when_a_merge_renames_it():
    def carrying(name, **body):
        return Table("none", items=[{"id": "gear", "item": "gear", "name": name, "quantity": 5}], **body)

    table = carrying("Rope", members=[{"name": "Ayla"}])
    healers = carrying("Salve", routine=[{"do": {"type": "use-stock", "id": "gear"}}])
    (table.party, _), _ = merge(table.party, healers.party)
    table.advance(2)
    assert table.quantities == [5, 3]


def test_a_secret_order_leaves_no_trace_in_what_players_are_told():
    hidden = {"if": {"wind_at_least": "storm"}, "do": note(secret=True)}
    table = camp(hidden, {"do": LOSE_FOUR | {"quantity": 11}})
    (skipped,) = table.advance(hours=1)
    assert (skipped["data"]["order"], skipped["public"]["data"]["order"]) == (1, 0)
    assert "wind" not in plain(show(table.party, viewer="player"))["conditions_read"]


def test_an_order_that_a_full_stock_refuses_halfway_changes_nothing():
    gear = [{"item": "gear", "name": f"Thing {number}", "quantity": 1} for number in range(1999)]
    cast = {"do": {"type": "cast", "spell": "create-food-and-water"}}  # It needs two more lines.
    table = Table("dnd5e-2014", {"con": 10}, items=gear, conditions=PROVIDED, routine=[cast])
    assert [event["type"] for event in table.advance(hours=1)] == ["order.skipped"]
    assert len(table.quantities) == 1999


def test_a_cold_camp_night_after_night_is_news_only_once():
    cold = {"type": "set-conditions", "conditions": {"exposed": True}, "for_hours": 3}
    table = camp({"at": 20, "do": {"type": "use-stock", "id": "wood"}, "else": cold})
    table.advance(3)
    assert [event["quiet"] for event in table.told("conditions.changed")] == [False, *[True] * 5]
