"""Vehicles. On foot an hour's march is 3 miles, and a ship that sails all day makes 24 times its miles an hour."""

import pytest

from tests.support.table import Table
from waterskin.party import read_party
from waterskin.party.scene import PartyScene
from waterskin.rules.party_rules.route.ways import ways_to
from waterskin.rules.refusal import Invalid

PROVIDED = {"food_at_hand": True, "water_at_hand": True}
SEA = {"land": "water", "by": "sailing-ship"}
STATS = {"none": {}, "dnd5e-2014": {"con": 10}, "dnd5e-2024": {"con": 10}, "pf2e": {"con_mod": 0, "max_hp": 20}}
PORTS = {
    "places": [{"name": name, "land": "town"} for name in ("Ash", "Birch", "Cedar")],
    "ways": [
        {"from": "Ash", "to": "Cedar", "legs": [{"miles": 96}]},
        {"from": "Ash", "to": "Birch", "legs": [SEA | {"miles": 36}]},
        {"from": "Birch", "to": "Cedar", "legs": [SEA | {"miles": 84}]},
    ],
}


def riders(*legs, ruleset="none", animal=True, person=None, conditions=None, body=None, **route):
    members = [{"id": "a", "name": "A", "stats": STATS[ruleset], **(person or {})}]
    members += [{"id": "mule", "name": "Mule", "stats": STATS[ruleset], "animal": True}] * animal
    route |= {"legs": list(legs)} if legs else {}
    return Table(ruleset, members=members, conditions=PROVIDED | (conditions or {}), route=route, **body or {})


def miles_in(table, days=1):
    table.advance(days)
    return table.view["route"]["miles_done"]


@pytest.mark.parametrize(
    ("leg", "route", "miles"),
    [
        *(
            ({"land": "water", "by": by}, {"pace": "fast"}, miles)
            for by, miles in [("canoe", 16), ("rowboat", 12), ("keelboat", 24), ("Sailing ship", 48), ("longship", 72)]
        ),
        ({"land": "water"}, {"by": "galley"}, 96),
        ({"land": "mountains"}, {"by": "airship"}, 192),
        ({"land": "tundra", "by": "dog-sled"}, {}, 32),
        ({"land": "forest", "by": "dog-sled"}, {}, 24),
        ({"land": "hills"}, {"by": "wagon"}, 18),
        ({}, {"by": "horse", "pace": "fast"}, 30),
        ({"land": "swamp", "by": "canoe"}, {}, 16),
        ({"land": "swamp"}, {"by": "canoe"}, 12),
        ({"by": "foot"}, {"by": "airship"}, 24),
        (SEA, {"hours": 8}, 16),
        (SEA | {"speed": 1.5}, {}, 72),
        ({"land": "hills", "by": {"name": "Sand skiff", "miles_per_hour": 6, "hours": 10}}, {}, 45),
    ],
)
def test_a_days_miles(leg, route, miles):
    table = riders(leg | {"miles": 4 * miles}, **route)
    assert (table.view["route"]["days_left"], miles_in(table)) == (4, miles)


def test_a_sled_with_no_animal_is_walked():
    table = riders({"land": "tundra", "by": "dog-sled"}, animal=False)
    assert miles_in(table) == 18
    assert table.view["route"]["words"]["states"] == ["On foot, for want of an animal"]


@pytest.mark.parametrize(
    ("leg", "route", "conditions", "forced"),
    [
        (SEA, {}, {}, 0),
        ({"by": {"name": "Coach", "hours": 12}}, {}, {}, 0),
        ({"by": {"name": "Coach", "hours": 12}}, {"hours": 13}, {}, 1),
        ({"by": "canoe"}, {"hours": 10}, {}, 2),
        ({}, {"hours": 12, "marching": {"activity": "rest"}}, {}, 0),
        ({"conditions": {"activity": "rest"}}, {"hours": 12}, {}, 0),
        ({}, {"hours": 12}, {"activity": "rest"}, 0),
    ],
)
def test_a_march_is_forced_only_past_a_vehicles_hours_and_never_for_the_carried(leg, route, conditions, forced):
    table = riders(leg, ruleset="dnd5e-2024", animal=False, conditions=conditions, **route)
    assert [roll["target"] for event in table.advance(1) for roll in event.get("rolls", [])] == [11, 12][:forced]
    plain_rules = riders(leg, conditions=conditions, **route)
    activities = []
    for _ in range(24):
        plain_rules.advance(hours=1)
        activities.append(plain_rules.view["conditions"]["activity"])
    assert activities.count("hard") == forced


def test_hours_aboard_do_not_count_toward_a_forced_march_ashore():
    table = riders(SEA | {"miles": 20}, {}, ruleset="dnd5e-2024", animal=False, sets_out_at=0, hours=18)
    assert not [event for event in table.advance(1) if event.get("rolls")]
    assert table.view["route"]["miles_done"] == 20 + 8 * 3


@pytest.mark.parametrize(("by", "miles"), [("foot", 0), ("canoe", 16), ("wagon", 24)])
def test_one_who_cannot_walk_slows_no_vehicle(by, miles):
    table = riders({"by": by}, ruleset="dnd5e-2014")
    table.do("set-status", member="a", status={"exhaustion": 5})
    assert miles_in(table) == miles


def test_a_ship_shelters_everybody_and_feeds_no_animal_or_fire():
    table = riders(SEA, conditions={"temperature_f": -10, "exposed": True}, body={"camp": {}})
    for _ in range(24):
        table.advance(hours=1)
        view = table.view
        assert (view["conditions"]["exposed"], view["conditions"]["terrain"]) == (False, "barren")
        assert not view["camp"]["fire_lit"]
    assert "camp" not in table.told("day.ended")[0]["text"]
    canoe = riders({"land": "water", "by": "canoe"})
    canoe.advance(hours=9)
    assert (canoe.view["conditions"]["exposed"], canoe.view["conditions"]["terrain"]) == (True, "ordinary")


def test_riders_are_overloaded_only_once_they_walk():
    laden = {"carries_lb": 50, "other_load_lb": 100}
    table = riders({"miles": 8, "by": "canoe"}, {"miles": 18}, person=laden, animal=False)
    assert (table.view["load"]["over"], table.view["route"]["days_left"]) == (False, 8 / 16 + 18 / 12)
    assert miles_in(table) == 8 + 4 * 1.5
    assert [event["hour"] for event in table.told("load.changed")] == [12]


@pytest.mark.parametrize(("hold", "miles"), [(100, 24), (99, 12)])
def test_a_vehicle_with_a_hold_has_a_limit(hold, miles):
    table = riders({}, person={"other_load_lb": 100}, by={"name": "Handcart", "carries_lb": hold})
    assert (table.view["load"]["limit"], miles_in(table)) == (hold, miles)


@pytest.mark.parametrize(("wind", "miles"), [("calm", 24), ("breeze", 48), ("windy", 48), ("gale", 24), ("storm", 0)])
def test_sails_go_by_the_wind(wind, miles):
    pinned, by_hand = riders(SEA, body={"weather": {"climate": "oceanic"}}), riders(SEA)
    pinned.do("pin-weather", wind=wind, sky="clear")
    by_hand.do("set-conditions", conditions={"wind": wind})
    from_the_start, on_the_leg = riders(SEA, conditions={"wind": wind}), riders(SEA | {"conditions": {"wind": wind}})
    assert list(map(miles_in, (pinned, by_hand, from_the_start, on_the_leg))) == [miles] * 4
    by_hand.do("set-conditions", conditions={"wind": None})
    assert miles_in(by_hand) == miles + 48


def test_the_days_wind_fills_the_sails_on_a_calm_night():
    # A mean of 5 mph is a calm, and its peaks by day are a breeze.
    climate = {"high_f": 60, "low_f": 50, "wind_mph": 5, "wet_days": 0}
    table = riders(SEA, body={"weather": {"climate": climate, "seed": 1}})
    assert (table.view["conditions"]["wind"], table.view["weather"]["today"]["wind"]) == ("calm", "breeze")
    assert miles_in(table) == 48


def test_sending_back_what_was_read_keeps_the_fair_wind_and_each_legs_hours():
    table = riders({"miles": 3}, SEA)
    read = table.view
    copy = Table("none")
    copy.party = read_party({name: read[name] for name in ("name", "ruleset", "members", "conditions", "route")}, 1)
    table.do("set-route", route=read["route"])
    table.do("set-conditions", conditions=read["conditions"])
    assert miles_in(table) == miles_in(copy) == 3 + 15 * 2


def test_those_who_land_at_night_wait_for_the_morning():
    table = riders(SEA | {"miles": 45}, {})
    assert (miles_in(table), miles_in(table)) == (45, 45 + 24)


def test_the_quickest_way_is_by_sea_and_a_ship_leaves_late_and_passes_a_port_by_night():
    table = riders(at="Ash", body={"atlas": PORTS, "hour": 21})
    ways = ways_to("Cedar", PartyScene(table.party)).data
    assert [(way.miles, way.days) for way in ways] == [(120, 2.5), (96, 4)]
    table.do("go", to="Cedar")
    table.advance(3)
    assert table.told("route.arrived")[0]["hour"] == 21 + 60


def test_a_ship_stays_in_port_through_a_storm():
    table = riders(at="Ash", conditions={"wind": "storm"}, body={"atlas": PORTS})
    table.do("go", to="Birch")
    assert (miles_in(table), table.view["route"]["place"]) == (0, "Ash")


def test_hexes_aboard_go_on_through_the_night():
    table = riders(SEA, halted=True, body={"hour": 19, "atlas": {"regions": [SEA | {"name": "The gulf"}]}})
    table.do("travel", hexes=3, region="The gulf")
    assert table.party.hour == 19 + 9
    table.do("travel", hexes=1, land="water", by="galley")
    assert table.party.hour == 19 + 9 + 2


def test_a_party_boards_after_a_whole_march_and_walks_no_further_when_it_lands_by_night():
    table = riders({"miles": 24})
    table.advance(hours=17)
    table.do("travel", miles=12, land="water", by="galley")
    assert table.party.hour == 17 + 3
    ferry = {"from": "Ash", "to": "Birch", "legs": [SEA | {"miles": 4}, {"miles": 50}]}
    table = riders(at="Ash", body={"atlas": PORTS | {"ways": [ferry]}, "hour": 21})
    table.do("go", to="Birch")
    table.advance(hours=11)
    assert table.view["route"]["miles_done"] == 4


def test_the_words_say_how_the_party_goes():
    table = riders({"name": "Black River", "land": "water", "miles": 4}, {"miles": 9}, by="canoe")
    assert table.view["route"]["words"]["place"] == "Black River (water, by canoe)"
    table.advance(1)
    assert table.told("route.leg-ended")[0]["text"].endswith("From here it goes on foot.")


def test_a_new_vehicle_keeps_nothing_of_the_old():
    table = riders({}, by={"name": "The Gull", "miles_per_hour": 9, "hours": 24})
    table.do("set-route", route={"by": {"name": "Handcart"}})
    assert miles_in(table) == 24


def test_an_unknown_vehicle_is_refused_with_the_nearest():
    with pytest.raises(Invalid, match="Did you mean `galley`"):
        riders({"by": "gallley"})


@pytest.mark.parametrize(
    ("wind", "told"), [("calm", "A calm slowed it."), ("gale", "A gale slowed it."), ("storm", "rode out a storm")]
)
def test_the_summary_says_what_held_a_ship_back(wind, told):
    table = riders(SEA | {"miles": 500}, conditions={"wind": wind})
    table.advance(1)
    assert told in table.told("day.ended")[0]["text"]


def test_a_ship_that_sails_on_from_a_port_is_no_change_of_vehicle():
    table = riders(at="Ash", body={"atlas": PORTS})
    table.do("go", to="Cedar", via="Birch")
    table.advance(3)
    boardings = [each["text"] for each in table.told("route.leg-ended") if "From here" in each["text"]]
    assert len(boardings) == 1
    assert "leaves Ash" in boardings[0]


@pytest.mark.parametrize(("leg", "forced"), [({}, False), ({"by": "foot"}, True)])
def test_water_that_names_no_vehicle_is_no_forced_march(leg, forced):
    table = riders({"land": "water", "miles": 500} | leg, ruleset="pf2e", animal=False, hours=12)
    assert (miles_in(table), bool(table.told("member.fatigued"))) == (36, forced)


@pytest.mark.parametrize(
    ("leg", "ashore"),
    [
        ({"miles": 500}, False),
        ({"days": 5}, False),
        ({"miles": 500, "conditions": {"water_at_hand": True}}, True),
        ({"miles": 500, "by": "canoe"}, True),
    ],
)
def test_nobody_grazes_or_camps_at_sea(leg, ashore):
    members = [{"name": "A"}, {"name": "Mule", "grazes": True}]
    items = [{"item": "ration", "quantity": 9}, {"item": "fodder", "quantity": 9}, {"item": "water", "quantity": 99}]
    table = Table("none", members=members, items=items, camp={}, route={"legs": [{"land": "water"} | leg]})
    table.advance(hours=22)
    assert (table.view["camp"]["fire_lit"], table.quantities[1]) == (ashore, 9 if ashore else 8)
