"""The route. On open ground an hour's march is 24 / 8 = 3 miles."""

import msgspec
import pytest

from tests.support.table import Table, plain
from waterskin.party import Event, RemoveMember, merge, show, split
from waterskin.party.secrets import event_for_players, party_for_players
from waterskin.rules.refusal import Invalid, NotAllowed
from waterskin.rules.supplies.supply_dice import SupplyDice

PROVIDED = {"food_at_hand": True, "water_at_hand": True}


def travellers(*legs, ruleset="none", stats=({},), conditions=PROVIDED, body=None, **route):
    return Table(ruleset, *stats, conditions=conditions, route={"legs": list(legs), **route}, **body or {})


def miles(table):
    return table.view["route"]["miles_done"]


@pytest.mark.parametrize(
    ("leg", "route", "covered"),
    [
        ({}, {}, 24),
        ({}, {"pace": "slow"}, 18),
        ({}, {"pace": "Fast"}, 30),
        ({"land": "hills"}, {}, 18),
        ({"land": "Mountain"}, {"pace": "fast"}, 15),
        ({"land": "swamp", "road": True}, {}, 24),
        ({"land": "swamp", "road": True, "speed": 0.25}, {}, 6),
        ({}, {"miles_per_day": 40, "hours": 5}, 25),
        ({}, {"hours": 10}, 30),
        ({}, {"halted": True}, 0),
        ({}, {"sets_out_at": 20}, 24),
    ],
)
def test_a_days_miles(leg, route, covered):
    table = travellers(leg, **route)
    table.advance(1)
    assert (miles(table), table.told("day.ended")[0]["data"]["miles"]) == (covered, covered)
    assert table.view["route"]["miles_left"] is None


@pytest.mark.parametrize(("leg", "length"), [({"km": 16.09344}, 10), ({"hexes": 3}, 18), ({"days": 2}, 0)])
def test_the_length_of_a_leg(leg, length):
    assert travellers(leg).view["route"]["miles_left"] == length


def test_the_rest_of_an_hour_is_spent_on_the_next_leg_whose_conditions_start_an_hour_later():
    table = travellers({"miles": 10}, {"miles": 50, "land": "jungle"})
    table.advance(hours=11)
    assert table.view["conditions"]["terrain"] == "ordinary"
    (ended,) = table.advance(hours=1)
    # The last mile of plains takes a third of the hour, and the rest covers 2/3 x 1.5 miles of jungle.
    assert (ended["type"], ended["hour"], miles(table)) == ("route.leg-ended", 12, 11)
    assert table.view["conditions"]["terrain"] == "lush"


def test_a_stay_lasts_its_days_with_no_marching():
    table = travellers({"miles": 12}, {"land": "town", "days": 1}, {"miles": 100}, conditions={})
    table.advance(hours=35)
    conditions = table.view["conditions"]
    assert (miles(table), conditions["exposed"], conditions["food_at_hand"]) == (12, False, True)
    table.advance(hours=13)
    assert miles(table) == 12 + 4 * 3


def test_arriving_ends_the_march_under_the_last_legs_conditions():
    table = travellers({"miles": 30, "land": "coast", "conditions": {"wind": "gale"}})
    table.advance(5, stop_on=["route.arrived"])
    assert (table.view["hour"], table.view["route"]["arrived"], table.view["route"]["miles_left"]) == (34, True, 0)
    table.advance(hours=25)
    conditions = table.view["conditions"]
    assert (miles(table), conditions["wind"], conditions["exposed"]) == (30, "gale", False)


def test_new_legs_replace_the_road_ahead_but_a_route_sent_back_changes_nothing():
    table = travellers({"miles": 100})
    table.advance(1)
    assert table.do("set-route", route=table.view["route"]) == []
    assert table.view["route"]["ahead"][0]["miles"] == 76
    table.do("set-route", route={"legs": [{"miles": 10, "land": "hills"}]})
    assert [table.view["route"][name] for name in ("leg", "miles_done", "miles_left")] == [0, 24, 10]
    table.do("set-route", route=None)
    assert table.view["route"] is None


def test_a_lost_marchs_miles_do_not_count():
    table = travellers({"land": "forest"}, navigator={"member": "A", "bonus": 5})
    table.advance(2, rolls=[9, 10])
    assert miles(table) == 18
    (lost,) = table.told("route.lost")
    assert (lost["member"], lost["rolls"][0]["total"], lost["rolls"][0]["target"]) == ("a", 14, 15)


@pytest.mark.parametrize(("leg", "navigator"), [({"land": "jungle", "road": True}, {"member": "a"}), ({}, None)])
def test_nobody_gets_lost_on_a_road_or_without_a_navigator(leg, navigator):
    events = travellers(leg, navigator=navigator).advance(3)
    assert [event["rolls"] for event in events] == [[]] * 3


def test_a_chance_of_getting_lost_is_rolled_once_for_a_march_that_crosses_midnight():
    table = travellers({"lost_chance": 0.3}, sets_out_at=20, body={"hour": 12})
    table.advance(2, rolls=[30, 31])
    assert (miles(table), len(table.told("route.lost"))) == (24, 1)


def test_a_dead_navigator_does_not_keep_the_party_from_getting_lost():
    table = travellers({}, stats=({}, {}), navigator={"member": "a", "bonus": 20})
    table.do("set-status", member="a", alive=False)
    table.advance(1, rolls=[4])
    assert table.told("route.lost")[0]["member"] == "b"


def test_animals_stay_by_their_dead_people_but_can_travel_as_a_party_of_their_own():
    table = travellers({"miles": 96})
    table.do("add-member", member={"name": "Mule", "kind": "mule"})
    table.do("set-status", member="a", alive=False)
    table.advance(1)
    assert miles(table) == 0
    with pytest.raises(NotAllowed, match="nobody is left alive to lead the animals"):
        table.do("travel", resume=True)
    table.play(RemoveMember("a"))
    table.advance(1)
    assert miles(table) == 24


def test_hours_past_the_eighth_are_hard_but_those_spent_halted_do_not_count():
    table = travellers({}, hours=10)
    table.advance(hours=15)
    assert table.view["conditions"]["activity"] == "normal"
    table.advance(hours=1)
    assert (table.view["conditions"]["activity"], table.view["condition_sources"]["activity"]) == ("hard", "march")
    table.advance(hours=16)
    table.do("halt", for_hours=2)
    table.advance(hours=9)
    assert (table.view["conditions"]["activity"], miles(table)) == ("normal", 30 + 7 * 3)


def test_a_member_who_rests_slows_nobody_and_makes_no_forced_march():
    table = travellers({}, ruleset="dnd5e-2014", stats=({"con": 10, "con_save": 30}, {"con": 10}), hours=16)
    carried = table.view["members"][1]["id"]
    table.do("set-status", member=carried, status={"exhaustion": 5})
    table.do("set-conditions", member=carried, conditions={"activity": "rest"})
    table.advance(hours=23)
    assert (miles(table), table.view["members"][1]["effects"]["exhaustion"]) == ((23 - 8) * 3, 5)


def test_an_overloaded_party_goes_at_half_speed():
    members = [{"id": "a", "name": "A", "carries_lb": 10, "other_load_lb": 11}]
    table = travellers({}, body={"members": members})
    table.advance(1)
    assert miles(table) == 12


def test_which_condition_wins():
    leg = {"land": "town", "miles": 100, "conditions": {"food_at_hand": False}}
    table = travellers(leg, conditions={"terrain": "barren", "wind": "gale"}, marching={"exposed": True, "sun": "mild"})
    table.advance(hours=8)
    table.do("set-conditions", conditions={"water_at_hand": False}, for_hours=1)
    wanted = {
        "wind": ("gale", "party"),
        "sun": ("mild", "march"),
        "terrain": ("settled", "land"),
        "exposed": (False, "land"),
        "food_at_hand": (False, "leg"),
        "water_at_hand": (False, "passing"),
    }
    assert {name: (table.view["conditions"][name], table.view["condition_sources"][name]) for name in wanted} == wanted


def test_the_game_master_beats_the_march_until_midnight_and_is_told_so():
    table = travellers({})
    (event,) = table.set(exposed=False)
    assert "overrules the march until midnight" in event["text"]
    table.advance(hours=10)
    assert table.view["conditions"]["exposed"] is False
    table.advance(1)
    assert table.view["conditions"]["exposed"] is True


def test_days_left_go_by_the_march_whatever_the_hour():
    water = [{"item": "water", "quantity": 10, "unit": "gallon"}]
    marching = {"temperature_f": 100}  # The 2014 rules double a gallon a day in the heat.
    table = travellers(
        {}, ruleset="dnd5e-2014", stats=({"con": 10},), conditions={}, marching=marching, body={"items": water}
    )
    assert table.supplies["water_days"] == 5


def test_a_secret_route_shows_players_no_miles_legs_ahead_or_rolls():
    legs = {"name": "The moor", "miles": 37, "lost_chance": 0.5}, {"name": "Dragon's lair", "miles": 41}
    table = travellers(*legs, secret=True)
    table.advance(2, rolls=[1, 100])
    seen = [plain(event_for_players(msgspec.convert(event, Event))) for event in table.journal]
    route = plain(show(table.party, viewer="player"))["route"]
    assert [leg["name"] for leg in route["legs"]] == ["The moor"]
    assert (route["miles_done"], route["miles_left"], route["legs"][0]["miles"]) == (None, None, None)
    assert not any(event["rolls"] or "mile" in str(event) or "lost" in event["text"] for event in seen)
    assert "Dragon" not in str(party_for_players(table.party))


def test_the_navigator_goes_with_a_split_and_comes_back_with_a_merge():
    table = travellers({"miles": 100}, stats=({}, {}), navigator={"member": "b"})
    table.advance(1, rolls=[20])
    (kept, _), (scouts, _) = split(table.party, {"members": ["b"]}, seed=2)
    ours, theirs = plain(show(kept))["route"], plain(show(scouts))["route"]
    assert (ours["navigator"], theirs["navigator"]["member"], theirs["miles_left"]) == (None, "b", 76)
    (table.party, _), _ = merge(kept, scouts)
    assert table.view["route"]["navigator"]["member"] == "b"
    table.play(RemoveMember("b"))
    assert table.view["route"]["navigator"] is None


def test_supplies_hear_of_each_journey_as_it_ends(monkeypatch):
    heard = []
    monkeypatch.setattr(SupplyDice, "end_journey", lambda _, days, difficult, scene: heard.append((days, difficult)))
    legs = {"miles": 30, "land": "jungle"}, {"land": "town", "days": 2}, {"miles": 24 * 33}
    travellers(*legs, conditions={}, body={"supplies": {"kind": "supply-dice", "dice": 3}}).advance(40)
    # The jungle ends at noon on day 3 and the stay at noon on day 5, so the plains take from then to day 38.
    assert heard == [(3, True), (30, False), (4, False)]


@pytest.mark.parametrize(
    ("route", "kind", "words"),
    [
        ({"legs": [{"miles": 1, "km": 1}]}, Invalid, r"`route.legs\[0\]`: give only one"),
        ({"legs": [{"land": "junge"}]}, Invalid, "mean `jungle`"),
        ({"legs": [{}] * 201}, Invalid, "the most is 200"),
        ({"pace": "fast"}, NotAllowed, "`route.legs`: the party has no route yet, so this must be given"),
        ({"lgs": [{"miles": 3}]}, Invalid, "lgs"),
        ({"legs": [{}], "navigator": {"member": "nobody"}}, NotAllowed, "nobody"),
    ],
)
def test_a_bad_route_names_its_fault(route, kind, words):
    with pytest.raises(kind, match=words):
        Table("none", {}).do("set-route", route=route)


def test_a_march_that_begins_as_a_stay_ends_is_lost_from_its_first_mile():
    table = travellers({"miles": 10}, {"days": 1}, {"miles": 100, "lost_chance": 1})
    table.advance(2)
    assert miles(table) == 10


@pytest.mark.parametrize(("first_leg", "beaten"), [(3, ["wind"]), (24, ["wind"]), (25, [])])
def test_the_game_master_beats_a_leg_that_the_party_will_reach_today(first_leg, beaten):
    table = travellers({"miles": first_leg}, {"conditions": {"wind": "gale"}})
    assert table.set(wind="breeze")[0]["data"]["until_midnight"] == beaten
    table.advance(hours=20)
    assert table.view["conditions"]["wind"] == "breeze"


def test_those_who_leave_with_conditions_of_their_own_have_neither_the_weather_nor_the_route():
    table = travellers({}, stats=({}, {}), body={"weather": {"climate": "tundra"}, "calendar": {}})
    _, (left_at_the_inn, _) = split(table.party, {"members": ["b"], "conditions": {"temperature_f": 70}}, seed=2)
    view = plain(show(left_at_the_inn))
    assert (view["weather"], view["route"], view["date"]["day"]) == (None, None, 1)
    assert view["conditions"]["temperature_f"] == 70
