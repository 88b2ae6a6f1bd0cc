"""The calendar, the weather, the route and the routine, set up and played by presses alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.server import LARDER, ok
from waterskin.rules.input.fields import LEAST_SAFE_SEED

SCREENS = {"desktop": {"width": 1280, "height": 800}, "phone": {"width": 375, "height": 667}}
ADD = "Add a route, an atlas, weather, a camp, a calendar, a routine or encounters"
MEMBERS = [{"id": name.lower(), "name": name, "stats": {"con": 14}} for name in ("Ayla", "Bren")]
STORES = {"items": [{"item": "ration", "quantity": 30}, {"item": "water", "quantity": 30, "unit": "gallon"}]}


def travellers(server, ruleset="dnd5e-2014", **body):
    return server.party(ruleset=ruleset, members=MEMBERS, supplies=STORES, conditions={}, **body)


def as_stored(party):
    return ok(party.gm.get())


def looks_right(visitor):
    assert visitor.programmers_words() == []
    assert not visitor.scrolls_sideways()
    assert visitor.serious_findings() == []


@pytest.mark.parametrize("screen", SCREENS)
def test_set_up_a_journey_forecast_it_and_travel_to_its_end(server, gm_of, screen):
    gm = gm_of(travellers(server), viewport=SCREENS[screen])
    journey = gm.panel("The journey")
    expect(journey.get_by_role("button")).to_have_count(0)
    gm.unfold(ADD)

    gm.press("Add the route")
    gm.enter({"Name": "The king's road", "Length": 48})
    gm.press("Add a leg")
    gm.enter({"Name": "Mirkwood", "Land": "Forest", "Length": 6, "Counted in": "Hexes"})
    looks_right(gm)
    gm.submit()
    # Two days of 24 miles, and two of 18 in the forest.
    expect(journey).to_contain_text("84 miles to go, about 4 days")

    gm.press("Add the calendar")
    gm.submit({"Day": 29, "Month": "May", "Year": 1492})
    gm.press("Add the weather")
    gm.enter({"Climate": "Oceanic"})
    expect(gm.dialog.get_by_role("img", name="through a year")).to_be_visible()
    looks_right(gm)
    gm.submit()
    gm.press("Add the routine")
    gm.press("Foraging")
    gm.press("Foraging")
    gm.press("Half rations when food is low")
    for name in ("Ayla", "Bren"):
        expect(gm.dialog).to_contain_text(f"At hour 16, if the party is in the wilds: forage ({name}).")
    looks_right(gm)
    gm.submit()
    expect(journey).to_contain_text("29 May 1492")
    expect(journey).to_contain_text("°F by day")
    looks_right(gm)

    gm.go("Forecast")
    gm.unfold("More options")
    gm.enter({"Times to play it": 20})
    gm.press("Run the forecast")
    expect(gm.page.get_by_role("region", name="Plan A", exact=True)).to_contain_text("after 4 days")

    gm.go("Play")
    for day, left in enumerate(("60 miles to go", "36 miles to go", "18 miles to go", "Arrived"), 2):
        gm.press("Advance a day")
        gm.sees_day(day)
        expect(journey).to_contain_text(left)
    expect(journey).to_contain_text("2 June 1492")
    expect(gm.panel("Journal")).to_contain_text("Day 5 · 2 June 1492")


def test_a_hexcrawl_changes_its_land_pace_and_halt_in_one_press_each(server, gm_of):
    party = travellers(server, route={"legs": [{"land": "plains"}]})
    gm = gm_of(party)
    journey = gm.panel("The journey")

    def day_ends_with(miles):
        gm.press("Advance a day")
        expect(journey).to_contain_text(f"{miles} miles behind")

    gm.enter({"Land": "Jungle"})
    expect(journey.locator(".road strong")).to_have_text("Jungle")
    day_ends_with(12)
    gm.enter({"Pace": "Fast"})
    expect(gm.panel("Journal")).to_contain_text("The pace is now fast.")
    day_ends_with(27)
    gm.press("Halt")
    expect(journey).to_contain_text("Halted")
    gm.press("Advance a day")
    gm.sees_day(4)
    gm.press("March on")
    expect(journey).not_to_contain_text("Halted")
    day_ends_with(42)

    # These rules take no account of activity, but one who can't move is carried by it.
    party.act("set-status", member="bren", status={"exhaustion": 5})
    expect(gm.field("Activity")).to_have_count(0)
    gm.press("Bren")
    gm.press("Own conditions")
    gm.submit({"Activity": "Rest"})
    day_ends_with(57)


def test_saving_an_editor_keeps_what_its_form_has_no_place_for(server, gm_of):
    climate = {"high_c": 30, "low_c": 20, "wet_days": 0.125}
    legs = [{"km": 100, "climate": climate, "conditions": {"sleep": "half"}}, {"land": "town", "days": 2}]
    routine = [{"at": 5, "do": {"type": "set-weather", "weather": {"wetter": 1}}}]
    parts = {"route": {"legs": legs}, "routine": routine, "weather": {"climate": "oceanic"}, "calendar": {}}
    party = travellers(server, units="metric", **parts)
    gm = gm_of(party)
    gm.press("Advance a day")
    gm.sees_day(2)
    before = as_stored(party)
    gm.unfold("Change the journey")
    for part in parts:
        gm.press(f"Change the {part}")
        gm.submit()
    assert as_stored(party) == before

    gm.press("Change the route")
    gm.dialog.get_by_label("Length").first.fill("10")
    gm.submit()
    first, second = as_stored(party)["route"]["legs"]
    assert (first["km"], first["climate"], first["conditions"]) == (10, climate, {"sleep": "half"})
    assert second == before["route"]["legs"][1]


def test_a_cold_climate_asks_who_is_dressed_for_it(server, gm_of):
    party = travellers(server, "dnd5e-2024")
    gm = gm_of(party)
    gm.unfold(ADD)
    gm.press("Add the weather")
    gm.enter({"Climate": "Ice cap"})
    gm.press("Save")
    expect(gm.dialog).to_contain_text("It can fall to")
    expect(gm.dialog.get_by_role("checkbox")).to_have_count(2)
    gm.submit({"Bren": True})
    assert [member["stats"]["cold_protected"] for member in as_stored(party)["members"]] == [False, True]


def test_a_calendar_added_in_mid_journey_asks_for_todays_date(server, gm_of):
    party = server.party(LARDER)
    party.advance(40)
    gm = gm_of(party)
    gm.unfold(ADD)
    gm.press("Add the calendar")
    gm.enter({"Day": 30, "Month": "February", "Year": 1492})
    gm.press("Save")
    expect(gm.fault_beside("Day")).to_have_text("The last day of February is 29.")
    gm.was_refused(409)
    gm.submit({"Day": 5})
    expect(gm.panel("The journey").get_by_role("heading")).to_have_text("5 February 1492")
    # Forty days before: 5 of February, 31 of January, and 4 more of December.
    assert as_stored(party)["calendar"]["start"] == {"year": 1491, "month": 12, "day": 27}
    gm.press("Change the calendar")
    assert [gm.field(name).input_value() for name in ("Day", "Month", "Year")] == ["5", "February", "1492"]
    # Hârn's midwinter is 1 Navek, so the 36th day from it is 6 Morgat.
    gm.unfold("A world's own months")
    gm.press("Hârn's months")
    expect(gm.field("Day")).to_have_value("6")
    gm.submit({})
    expect(gm.panel("The journey").get_by_role("heading")).to_have_text("6 Morgat 1492")


def test_a_legs_climate_turns_the_weather_on(server, gm_of):
    gm = gm_of(server.party(LARDER))
    gm.unfold(ADD)
    gm.press("Add the route")
    gm.unfold("River, road, climate and more")
    gm.submit({"Climate": "Rainforest"})
    expect(gm.panel("The journey")).to_contain_text("°F by day")

    gm.press("Fix a day")
    gm.submit({"Sky": "Sandstorm"})
    expect(gm.page.locator(".sky")).to_contain_text("sandstorm")
    gm.press("Fix a day")
    gm.submit({"In your own words": "Ash <b>falls</b>."})
    expect(gm.page.locator(".sky")).to_have_text("Ash <b>falls</b>.")


def test_own_months_figures_and_pins_in_metric_and_what_players_see_of_them(server, gm_of, visitor):
    party = travellers(server)
    gm = gm_of(party)
    journey = gm.panel("The journey")
    gm.unfold(ADD)
    gm.enter({"Units": "°C, kilometres, kilograms and litres"})
    expect(gm.panel("Journal")).to_contain_text("metric")

    gm.press("Add the calendar")
    gm.unfold("A world's own months")
    gm.enter({"Months": "Hammer 30\nMidwinter"})
    gm.press("Save")
    expect(gm.fault_beside("Months")).to_contain_text("“Midwinter” needs a name, and then its number of days.")
    gm.submit({"Months": "Hammer 30\nMidwinter, 1 day", "Month": "Hammer", "Day": 30})
    gm.press("Change the calendar")
    gm.unfold("A world's own months")
    gm.unfold("The seasons")
    gm.enter({"Months": "Hammer (30 days)\nMidwinter 1/2", "Years from one to the next": 5})
    gm.submit({"Midwinter's month": "Midwinter"})
    # Half-typed months are refused as often as the typing pauses.
    gm.errors[:] = [error for error in gm.errors if "status of 409" not in error]
    calendar = as_stored(party)["calendar"]
    assert (calendar["midwinter"], calendar["leap_years"]["every"]) == ({"month": "Midwinter", "day": 1}, 5)
    assert calendar["months"][1] == {"name": "Midwinter", "days": 1, "leap_days": 2, "feast": True}

    gm.press("Add the weather")
    gm.enter({"Climate": "Figures of my own", "High, °C": "25 30"})
    gm.press("Save")
    expect(gm.fault_beside("High, °C")).to_have_text("Give one number or twelve. This has 2.")
    gm.submit({"High, °C": "25", "Low, °C": "-5", "Usual swing between days, °C": "0"})
    expect(journey).to_contain_text("25 °C by day and -5 °C by night")

    gm.press("Fix a day")
    gm.submit({"Day": 2, "Sky": "Blizzard", "High, °C": -2})
    expect(journey).to_contain_text("with 1 day fixed")
    player = visitor().open(server.url, party.tokens["player"])
    expect(player.panel("The journey")).to_contain_text("30 Hammer")
    expect(player.panel("The journey").get_by_role("button")).to_have_count(0)
    expect(player.page.locator("body")).not_to_contain_text("blizzard")
    gm.press("Advance a day")
    expect(player.panel("The journey")).to_contain_text("MidwinterA blizzard, -2 °C by day")

    gm.press("Change the weather")
    gm.press("Turn off")
    expect(journey).not_to_contain_text("blizzard")


@pytest.mark.parametrize(
    ("ruleset", "stats", "supplies", "orders"),
    [
        ("dnd5e-2024", {"con": 14}, {"items": [{"item": "firewood", "quantity": 3}]}, 5),
        ("dragon107", {"con": 14}, {"kind": "supply-dice"}, 2),
        ("pf2e", {"con_mod": 2, "max_hp": 20}, {"kind": "ration-points", "points": 5}, 2),
    ],
)
def test_every_ready_made_order_that_is_offered_is_accepted(server, gm_of, ruleset, stats, supplies, orders):
    members = [{"name": "Ayla", "stats": stats}]
    party = server.party(ruleset=ruleset, members=members, supplies=supplies, route={"legs": [{}]})
    gm = gm_of(party)
    gm.unfold("Change the journey")
    gm.press("Add the routine")
    for offer in gm.dialog.get_by_role("group", name="Add an order").get_by_role("button").all()[:-1]:
        offer.click()
    assert gm.programmers_words() == []
    gm.submit()
    assert len(as_stored(party)["routine"]) == orders


def test_the_sample_party_shows_off_a_journey_in_three_presses(server, visitor):
    gm = visitor().open(server.url, server.admin.token)
    gm.page.get_by_role("button", name="Try a sample party").click()
    for day in (2, 3, 4):
        gm.plays_until_day(day)
    expect(gm.panel("The journey")).to_contain_text("13 March")
    expect(gm.panel("The journey")).to_contain_text("°F by day")
    expect(gm.panel("Journal")).to_contain_text("The party leaves Copper Gate behind")
    sample = ok(server.admin.get(f"/v1/parties/{gm.page.url.split('/party/')[1].split('/')[0]}"))
    assert sample["seed"] >= LEAST_SAFE_SEED


def test_an_order_that_cannot_be_added_says_why_where_a_phone_shows_it(server, gm_of):
    gm = gm_of(travellers(server), viewport=SCREENS["phone"])
    gm.unfold(ADD)
    gm.press("Add the routine")
    gm.press("Foraging")
    gm.press("A halt in a blizzard")
    reason = gm.dialog.get_by_text("Give the party a route first.")
    expect(reason).to_be_in_viewport(ratio=1)
    assert reason.bounding_box()["y"] < gm.dialog.locator(".buttons").bounding_box()["y"]


def test_the_road_says_why_an_overloaded_party_is_slow(server, gm_of):
    members = [MEMBERS[0] | {"carries_lb": 400}]
    party = server.party(ruleset="dnd5e-2014", members=members, supplies=STORES, route={"legs": [{"miles": 48}]})
    journey = gm_of(party).panel("The journey")
    expect(journey).to_contain_text("about 2 days")
    expect(journey).not_to_contain_text("Overloaded")
    party.act("add-stock", items=[{"item": "firewood", "quantity": 10}])
    expect(journey).to_contain_text("Overloaded: speed at 50%")
    expect(journey).to_contain_text("about 4 days")


def test_a_phone_is_told_of_foraging_after_what_came_before_it(server, gm_of):
    routine = [{"at": 16, "do": {"type": "forage", "member": "ayla"}}]
    party = travellers(server, route={"legs": [{"miles": 48, "lost_chance": 1}]}, routine=routine)
    gm = gm_of(party, viewport=SCREENS["phone"])
    gm.press("Advance a day")
    expect(gm.page.locator("#notice")).to_contain_text(re.compile("loses the way.*Ayla forages", re.DOTALL))


def test_going_all_the_way_stops_when_the_food_runs_out_and_can_go_on(server, gm_of):
    route, supplies = {"legs": [{"miles": 72}, {"place": "Bree"}]}, {"items": [{"item": "ration", "quantity": 2}]}
    body = {"members": MEMBERS, "supplies": supplies, "conditions": {"water_at_hand": True}, "route": route}
    gm = gm_of(server.party(ruleset="dnd5e-2014", atlas={"places": [{"name": "Bree", "land": "town"}]}, **body))
    gm.press("Go all the way")
    # The two rations are the first day's food, and the second day's is wanted in its first hour.
    gm.sees_day(2, 1)
    expect(gm.panel("Journal")).to_contain_text("There isn't enough food")
    gm.press("Go all the way")
    gm.sees_day(3, 16)
