"""Hexes, places and ways, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.clients.web.test_travel import ADD, MEMBERS, SCREENS, looks_right
from tests.support.server import ok

WET = {"water_at_hand": True}
RIVER = {"name": "Black River", "land": "plains", "conditions": WET}
TOWNS = [{"name": "Port", "land": "town"}, {"name": "Bree", "land": "town"}]


@pytest.fixture
def on_a_phone(gm_of):
    return lambda party: gm_of(party, viewport=SCREENS["phone"], has_touch=True)


def walkers(server, **body):
    """They need nothing, so nothing slows them."""
    return server.party(ruleset="none", members=[{"name": "Ayla"}], conditions={}, **body)


def save(gm, values):
    """The form that is open over the atlas."""
    gm.enter(values)
    gm.press("Save")
    expect(gm.dialog.get_by_role("heading", level=2)).to_have_text("The atlas")


def atlas_of(party):
    return ok(party.gm.get("/atlas"))


def test_twenty_hexes_take_one_press_each(server, on_a_phone):
    party = walkers(server)
    gm = on_a_phone(party)
    gm.press("Dismiss this warning")
    gm.unfold(ADD)
    gm.press("Add the atlas")
    gm.press("Add a region")
    save(gm, {"Name": "The Reaches of Dawn"})
    gm.press("Add a region")
    gm.unfold("River, road, climate and more")
    looks_right(gm)
    save(gm, {"Name": "Deep jungle", "Land": "Jungle", "Water at hand": "Yes"})
    gm.press("Close")
    gm.page.evaluate("scrollTo(0, 0)")

    names = ["The Reaches of Dawn", "Deep jungle"]
    spots = [gm.page.get_by_role("button", name=f"Travel one hex of {name}").bounding_box() for name in names]
    for done in range(1, 21):
        # The thumb goes to the same two spots of the first screen, with no scrolling and no notice in the way.
        spot = spots[(done - 1) // 2 % 2]
        gm.page.mouse.click(spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2)
        expect(gm.panel("The journey")).to_contain_text(re.compile(rf"(?<!\d){done} hex(es)? behind"))
    # Ten hexes of 2 hours and ten of 4 are 60 hours of marching: seven days of 8, and 4 hours from hour 8.
    gm.sees_day(8, 12)
    assert party.read()["route"]["miles_done"] == 120
    expect(gm.page.locator(".stages [aria-current]")).to_have_text("Deep jungle")
    expect(gm.panel("The journey")).to_contain_text("Stays here until you choose the way")
    expect(gm.page.locator(".road p").first).to_have_text("Deep jungle (jungle)")
    assert gm.field("Pace").bounding_box()["width"] > 100
    assert gm.page.locator(".stages li").evaluate_all("all => all.every(each => each.scrollWidth <= each.clientWidth)")
    looks_right(gm)


def test_a_trip_between_two_towns_and_back_is_set_in_one_press_each_way(server, on_a_phone):
    party = walkers(server)
    gm = on_a_phone(party)
    journey = gm.panel("The journey")
    gm.unfold(ADD)
    gm.press("Add the atlas")
    gm.press("Add a way")
    gm.enter({"From": "Port", "To": "Bree"})
    expect(gm.dialog).to_contain_text("“Port” and “Bree” will be added to the places, as towns.")
    gm.press("Save")
    expect(gm.fault_beside("Length")).to_have_text("Give its length.")
    looks_right(gm)
    save(gm, {"Counted in": "Days", "Length": "48 miles"})
    expect(gm.dialog).to_contain_text("Port to Bree48 miles")
    gm.press("Close")
    gm.press("Move the party")
    gm.submit({"It is at": "Port"})

    for town in ("Bree", "Port"):
        gm.press(f"Go to {town}")
        expect(journey).to_contain_text("48 miles to go, about 2 days")
        expect(gm.panel("The clock")).to_contain_text("Undo takes back: The game master sets the way ahead.")
        gm.press("Go all the way")
        expect(journey.locator(".road p").first).to_have_text(f"{town} (town) Arrived")
        expect(journey).not_to_contain_text("Stays here")
    # Each way is two marches of 24 miles, from hour 8 to hour 16.
    gm.sees_day(4, 16)

    gm.press("Go to Bree")
    gm.press("Advance a day")
    expect(journey).to_contain_text("24 miles to go")
    gm.press("Turn back")
    expect(gm.panel("Journal")).to_contain_text("The party turns back for Port: 24 miles.")
    expect(gm.panel("Journal")).not_to_contain_text("from players")
    looks_right(gm)


def test_two_ways_are_compared_by_their_odds(server, on_a_phone):
    ways = [
        {"from": "Port", "to": "Bree", "name": "the river", "legs": [{"region": "Black River", "miles": 288}]},
        {"from": "Port", "to": "Bree", "name": "the salt flats", "legs": [{"miles": 240}]},
    ]
    party = server.party(
        ruleset="dnd5e-2014",
        members=MEMBERS,
        supplies={"items": [{"item": "ration", "quantity": 30}]},
        conditions={},
        atlas={"regions": [RIVER], "places": TOWNS, "ways": ways},
        route={"at": "Port"},
    )
    gm = on_a_phone(party)
    gm.press("Go to Bree")
    gm.press("Compare the ways")
    flats, river = (gm.dialog.get_by_role("region", name=f"By the {name}") for name in ("salt flats", "river"))
    expect(gm.dialog.locator(".odds:not([aria-busy]) strong")).to_have_count(2)
    # The party carries no water, and nobody outlives six days without it.
    expect(flats).to_contain_text("240 miles, about 10 days.0% chance that nobody dies")
    expect(flats).to_contain_text("thirst")
    expect(river).to_contain_text("288 miles, about 12 days.100% chance that nobody dies")
    assert flats.bounding_box()["y"] == river.bounding_box()["y"]
    looks_right(gm)

    river.get_by_role("button", name="Take this way").click()
    expect(gm.dialog).to_have_count(0)
    expect(gm.panel("The journey")).to_contain_text("288 miles to go")


def test_typed_legs_are_kept_in_one_press_and_an_edit_keeps_the_road_behind(server, on_a_phone):
    legs = [TOWNS[0] | {"days": 0}, RIVER | {"miles": 50}, TOWNS[1] | {"days": 1}]
    party = walkers(server, units="metric", route={"legs": legs})
    gm = on_a_phone(party)
    journey = gm.panel("The journey")
    gm.unfold("Change the journey")
    gm.press("Keep Black River as a region")
    expect(journey).to_contain_text("1 region.")
    gm.press("Keep Port to Bree as a way")
    expect(journey).to_contain_text("1 region and 2 places.")
    atlas = atlas_of(party)
    assert (atlas["regions"][0]["conditions"], atlas["ways"][0]["legs"][0]["miles"]) == (WET, 50)

    gm.press("Advance a day")
    gm.sees_day(2)
    gm.press("Change the route")
    # 26 miles are left.
    expect(gm.dialog.get_by_label("Length").first).to_have_value("41.84")
    expect(gm.dialog.get_by_label("Counted in").first).to_have_value("Kilometres")
    gm.dialog.get_by_label("Region or land").first.select_option(label="Desert")
    gm.submit()
    leg = party.read()["route"]["legs"][0]
    assert (leg["land"], leg["miles"], leg["name"], leg["conditions"]) == ("desert", 26, None, {})
    expect(journey.locator(".stages li")).to_have_text(["Port", "Black River", "Desert", "Bree"])

    # That road was typed, so the page must ask where it lies on the atlas.
    gm.press("Go to Bree")
    expect(gm.dialog).to_contain_text("Where is the party now?")
    gm.was_refused(409)
    gm.submit({"It is at": "Port"})
    expect(journey).to_contain_text("80.5 kilometres to go")


def test_an_endless_leg_that_changes_its_ground_keeps_nothing_of_the_old(server, on_a_phone):
    party = walkers(server, atlas={"regions": [RIVER]}, route={"legs": [{"land": "hills", "speed": 2}]})
    gm = on_a_phone(party)
    for choice, place, conditions in (("Black River", "Black River (plains)", WET), ("Desert", "Desert", {})):
        gm.enter({"Region or land": choice})
        expect(gm.page.locator(".road strong")).to_have_text(place)
        (leg,) = party.read()["route"]["legs"]
        assert (leg["conditions"], leg["speed"]) == (conditions, None)


def test_editing_the_atlas_follows_names_and_keeps_its_secrets(server, on_a_phone, visitor):
    climate = {"high_c": 30, "low_c": 20, "wet_days": 0.125}
    ways = [
        {"from": "port", "to": "Bree", "legs": [{"region": "black river", "miles": 10.123}]},
        {"from": "Port", "to": "Lair", "legs": [{"miles": 5}]},
    ]
    party = walkers(
        server,
        units="metric",
        atlas={
            "regions": [RIVER | {"road": True, "climate": climate}],
            "places": [*TOWNS, {"name": "Lair"}],
            "ways": ways,
        },
        route={"at": "Port"},
        encounters={"tables": [{"name": "Eels", "rows": [{"from": 1, "to": 6, "text": "An eel"}]}]},
    )
    gm, before = on_a_phone(party), party.read()
    gm.unfold("Change the journey")
    gm.press("Change the atlas")
    for name in ("Black River", "Port", "Port to Bree"):
        gm.press(f"Edit {name}")
        save(gm, {})
    assert party.read() == before

    gm.press("Edit Black River")
    gm.press("Remove")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("another region or land for the way from")
    gm.unfold("River, road, climate and more")
    save(gm, {"Name": "White River", "Encounter table": "Eels"})
    gm.press("Edit Port")
    gm.enter({"Name": "bree"})
    gm.press("Save")
    expect(gm.fault_beside("Name")).to_have_text("There is a place called Bree already.")
    save(gm, {"Name": "Haven", "Land": "Coast"})
    gm.press("Edit Lair")
    save(gm, {"Keep it from the players": True})
    expect(gm.dialog).to_contain_text("Plains · Secret")
    gm.press("Edit Haven to Bree")
    save(gm, {"Name": "The ford"})
    atlas = atlas_of(party)
    (region,) = atlas["regions"]
    assert (region["encounters"], region["climate"]) == ({"table": "Eels"}, climate)
    party.act("go", to="Bree")
    haven, ford, _ = party.read()["route"]["legs"]
    assert (haven["place"], haven["land"]) == ("Haven", "coast")
    assert (ford["region"], ford["miles"], ford["road"]) == ("White River", 10.123, True)

    player = visitor(viewport=SCREENS["phone"]).open(server.url, party.tokens["player"])
    expect(player.panel("The journey").get_by_role("button")).to_have_text(["The atlas"])
    player.press("The atlas")
    expect(player.dialog.locator("li strong")).to_have_text(["White River", "Haven", "Bree", "Haven to Bree"])
    assert not re.search("Lair|Eels|Secret", player.page.locator("body").text_content())
    looks_right(player)

    gm.press("Edit Bree")
    gm.press("Remove")
    expect(gm.dialog).to_contain_text("Remove Bree and its 1 way?")
    gm.press("Remove")
    expect(player.dialog.locator("li strong")).to_have_text(["White River", "Haven"])


def test_vehicles_are_chosen_by_name_or_typed_once(server, on_a_phone):
    party = walkers(server, units="metric", route={"legs": [{"land": "water", "miles": 300}]})
    gm = on_a_phone(party)
    gm.unfold("Change the journey")
    gm.press("Change the route")
    gm.submit({"Going by": "Canoe: 25.7 km in 8 hours"})
    assert party.read()["route"]["by"] == "canoe"

    gm.press("Change the route")
    gm.enter({"Going by": "One of your own…"})
    gm.press("Save")
    expect(gm.fault_beside("The vehicle's name")).to_have_text("This is needed.")
    looks_right(gm)
    gm.submit({"The vehicle's name": "Gull", "In an hour, km": "5 miles", "Hours a day": 12, "Goes on": "Water"})
    gm.press("Advance a day")
    gm.sees_day(2)
    assert party.read()["route"]["miles_done"] == 5 * 12

    gm.press("Change the route")
    gm.submit({"Hours a day": 10})
    gull = party.read()["route"]["by"]
    assert (gull["miles_per_hour"], gull["hours"], gull["goes_on"]) == (5, 10, "water")
    gm.press("Add the atlas")
    gm.press("Add a region")
    save(gm, {"Name": "The sound", "Land": "Water", "Going by": "Gull"})
    expect(gm.dialog).to_contain_text("The soundWater · Gull")
    assert atlas_of(party)["regions"][0]["by"] == gull
