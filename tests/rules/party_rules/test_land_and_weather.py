"""What the land and the weather do to a march of 24 miles."""

import pytest

from tests.rules.party_rules.test_vehicles import miles_in, riders
from tests.support.table import Table
from waterskin.party.building import build_party
from waterskin.rules.party_rules.climate import normals
from waterskin.rules.party_rules.climate.presets import PRESETS
from waterskin.rules.refusal import NotAllowed

MILD = {"weather": {"climate": "oceanic"}}


@pytest.mark.parametrize(("land", "miles"), [("forest", 12), ("desert", 12), ("mountains", 8), ("swamp", 8)])
def test_pathfinders_difficult_terrain(land, miles):
    table = riders({"land": land, "miles": miles}, ruleset="pf2e")
    table.advance(hours=16)
    assert (table.view["route"]["arrived"], table.told("route.arrived")[0]["hour"]) == (True, 16)


def test_a_night_without_sleep_fatigues_in_pathfinder_until_a_full_one():
    table = riders({}, ruleset="pf2e")
    table.do("set-conditions", conditions={"sleep": "none"}, for_hours=24)
    for fatigued in (True, False):
        table.advance(1)
        assert table.view["members"][0]["status"]["fatigued"] is fatigued


@pytest.mark.parametrize(("level", "miles"), [(2, 30), (3, 18), (5, 18)])
def test_exhaustion_holds_a_2024_party_to_a_slow_pace_from_half_speed(level, miles):
    table = riders({}, ruleset="dnd5e-2024", pace="fast")
    table.do("set-status", member="a", status={"exhaustion": level})
    assert miles_in(table) == miles


@pytest.mark.parametrize(
    ("pin", "land", "miles", "dc"),
    [
        ({"sky": "blizzard"}, "plains", 12, 10),
        ({"sky": "sandstorm"}, "plains", 12, 10),
        ({"sky": "clear", "wind": "storm"}, "plains", 12, 10),
        ({"sky": "blizzard", "wind": "storm"}, "plains", 12, 10),
        ({"sky": "snow", "wind": "gale"}, "plains", 24, 5),
        ({"sky": "blizzard", "wind": "storm"}, "underground", 18, 10),
    ],
)
def test_a_storm_halves_the_march_and_hides_the_way(pin, land, miles, dc):
    table = riders({"land": land}, body=MILD, navigator={"member": "a", "bonus": 20})
    table.do("pin-weather", **pin)
    assert miles_in(table) == miles
    assert table.told("route.navigated")[0]["rolls"][0]["target"] == dc


def test_only_a_deserts_gale_raises_a_sandstorm():
    assert {name for name in PRESETS if normals(name, 0, 1, 0).desert} == {"desert", "high-desert", "rainless-desert"}
    for preset, expected in (("desert", True), ("oceanic", False)):
        table = Table("none", weather={"climate": {"preset": preset, "wind_mph": 16}})
        days = [event["data"] for event in table.advance(40) if event["type"] == "weather.changed"]
        winds = {day["wind"] for day in days if day["sky"] == "sandstorm"}
        assert (bool(winds), winds <= {"gale", "storm"}) == (expected, True)
    with pytest.raises(NotAllowed, match="a sandstorm needs a gale"):
        table.do("pin-weather", sky="sandstorm", wind="calm")


def test_a_pin_may_carry_the_game_masters_words():
    table = Table("none", **MILD)
    table.do("pin-weather", day=2, text="Ash falls like snow.")
    table.advance(1)
    assert table.view["weather"]["today"]["text"] == "Ash falls like snow."
    assert table.told("weather.changed")[-1]["text"] == "Weather for day 2: Ash falls like snow."
    table.advance(1)
    assert "Ash" not in table.view["weather"]["today"]["text"]


def test_a_leg_that_is_given_a_climate_turns_the_weather_on_and_it_can_be_turned_off():
    table = riders({"miles": 500, "climate": "desert"})
    assert table.view["weather"]["climate"] == "desert"
    table.do("set-weather", weather=None)
    table.advance(1)
    table.do("set-route", route={"legs": table.view["route"]["ahead"]})
    assert table.view["weather"] is None
    table.do("set-route", route={"legs": [{"miles": 9}, {"climate": "tundra"}]})
    assert table.view["weather"]["climate"] == "tundra"


def test_a_new_partys_conditions_overrule_its_weather_for_a_day_and_it_is_told():
    body = {"conditions": {"temperature_f": 130, "water_at_hand": True}, **MILD}
    _, (event,) = build_party({"name": "Test", "ruleset": "none", **body}, 1)
    assert event.text.startswith("The party was given 130 °F. That overrules the weather until midnight")
    table = Table("none", **body)
    assert table.view["conditions"]["temperature_f"] == 130
    table.advance(1)
    assert table.view["condition_sources"]["temperature_f"] == "weather"


def test_the_words_that_games_use_are_understood():
    table = riders(*({"land": land, "miles": 1} for land in ("Waterborne", "badlands", "moors")), body=MILD)
    table.do("pin-weather", sky="Partly cloudy")
    assert [leg["land"] for leg in table.view["route"]["legs"]] == ["water", "desert", "hills"]
    assert table.view["weather"]["today"]["sky"] == "cloudy"
