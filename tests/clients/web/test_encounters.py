"""Encounters on the page, at a phone's width."""

import pytest
from playwright.sync_api import expect

from tests.support.server import LARDER, ok

PHONE = {"width": 375, "height": 667}
MARKUP = '<img src="x" onerror="alert(1)">'
WOLVES = {"name": "Wilds", "dice": "1d4", "rows": [{"from": 1, "to": 3, "text": "Wolves"}, {"from": 4, "text": "Elk"}]}


def certain(*hours):
    """Checks that always hit."""
    return {"checks": [{"at": hours, "dice": "1d6", "at_least": 1, "table": "Wilds"}], "tables": [WOLVES]}


def whole(party):
    return ok(party.gm.get("/encounters"))


def paste(gm, text):
    gm.press("Paste a table")
    gm.enter({"One table or several": text})
    gm.press("Read it")
    expect(gm.dialog.get_by_role("heading")).to_have_text("How it was read")


def is_fit_to_show(gm):
    assert gm.programmers_words() == []
    assert gm.serious_findings() == []
    assert not gm.scrolls_sideways()


def test_a_table_is_pasted_and_days_pass_until_it_interrupts_one(server, gm_of, visitor):
    party = server.party(LARDER, seed=1, weather={"climate": "desert"})
    gm = gm_of(party, viewport=PHONE)
    card = gm.panel("The encounter")
    expect(gm.panel("Encounters")).to_have_count(0)
    gm.unfold("Change the journey")
    gm.press("Add the encounters")
    gm.press("Use Worlds Without Number, in dangerous land")
    expect(gm.panel("Encounters")).to_contain_text("At 12:00 and 23:00, 1 in 6.")
    expect(gm.page.get_by_role("button", name="Paste a table")).to_be_in_viewport()

    paste(gm, "d6 Beasts\n1-3 Raptors\n4-6 Raptors again")
    expect(gm.dialog.locator("summary")).to_have_text(["1\N{EN DASH}3 Raptors", "4\N{EN DASH}6 Raptors again"])
    assert whole(party)["tables"] == []
    is_fit_to_show(gm)
    gm.submit()

    for _ in range(40):
        with gm.page.expect_response("**/advance") as answer:
            gm.press("Advance a day")
        if interrupted := answer.value.json()["party"]["interrupted"]:
            break
    day, hour = interrupted["hour"] // 24 + 1, interrupted["hour"] % 24
    assert hour in (12, 23)
    for words in ("An encounter: Raptors", f"Day {day}, hour {hour}", party.read()["weather"]["today"]["text"]):
        expect(card).to_contain_text(words)
    expect(card.get_by_role("button", name="Carry on")).to_be_in_viewport(ratio=1)
    expect(gm.panel("Journal")).to_contain_text("An encounter: Raptors")
    is_fit_to_show(gm)

    player = visitor(viewport=PHONE).open(server.url, party.tokens["player"])
    player.sees_day(day, hour)
    assert not any(word in player.page.content().lower() for word in ("encounter:", "raptors", "beasts", "1 in 6"))
    expect(player.page.get_by_role("region", name="ncounter")).to_have_count(0)

    party.act("set-encounters", encounters={"checks": []})
    gm.page.reload()
    gm.press("Carry on")
    gm.sees_day(day + 1)
    expect(card).to_have_count(0)


def test_the_card_lasts_through_a_second_try_and_comes_back_with_undo(server, gm_of):
    party = server.party(LARDER, encounters=certain(9, 22))
    gm = gm_of(party, viewport=PHONE)
    card = gm.panel("The encounter")
    # Taps that are waiting their turn don't run past an encounter.
    gm.page.get_by_role("button", name="Advance a day").evaluate("day => { day.click(); day.click(); day.click() }")
    gm.press("Roll again")
    expect(card).to_contain_text("A roll on Wilds:")
    gm.sees_day(1, 9)
    gm.press("Roll again")
    expect(gm.panel("Journal").get_by_text("A roll on Wilds:")).to_have_count(2)
    expect(card.get_by_text("A roll on Wilds:")).to_have_count(1)
    gm.press("Undo")
    gm.press("Undo")
    expect(card).not_to_contain_text("A roll on Wilds:")
    gm.press("Carry on")
    expect(card).to_contain_text("Ayla is on watch.")
    gm.press("Undo")
    expect(card).to_contain_text("Day 1, hour 9")
    for day, hour in ((1, 22), (2, 0)):
        gm.press("Carry on")
        gm.sees_day(day, hour)
    gm.go("Forecast")
    gm.press("Run the forecast")
    expect(gm.panel("Plan A").first).to_contain_text("encounters")


def test_a_hex_is_finished_with_the_tables_own_dice(server, gm_of):
    checks = [{"at": [9, 10], "dice": "1d6", "at_least": 6, "table": "Wilds"}]
    party = server.party(LARDER, encounters={"checks": checks, "tables": [WOLVES]})
    party.act("travel", miles=12, land="plains", rolls=[6, 4], table_dice=True)
    gm = gm_of(party, viewport=PHONE)
    card = gm.panel("The encounter")
    expect(card).to_contain_text("An encounter: Elk.")
    gm.enter({"We roll our own dice": True})
    gm.press("Roll again")
    gm.roll("roll 1d4", 2)
    expect(card).to_contain_text("A roll on Wilds: Wolves.")
    gm.press("Carry on")
    gm.roll("roll 1d6", 5)
    gm.sees_day(1, 12)
    assert party.read()["route"]["arrived"]


@pytest.mark.parametrize("hour", [9, 0])
def test_carrying_on_resumes_a_schedule_that_paused_there(server, gm_of, hour):
    party = server.party(LARDER, encounters=certain(hour))
    ok(party.gm.put("/schedule", {"every_seconds": 1}))
    gm = gm_of(party, viewport=PHONE)
    card = gm.panel("The encounter")
    expect(card).to_contain_text(f"Day {1 if hour else 2}, hour {hour}")
    expect(gm.panel("The clock")).to_contain_text("paused")
    gm.go("Set-up")
    gm.panel("Schedule").get_by_role("button", name="Change").click()
    gm.submit({"Play through encounters": True, "Every": 9999})
    gm.go("Play")
    gm.press("Carry on")
    expect(card).to_have_count(0)
    gm.sees_day(2)
    expect(gm.panel("The clock")).to_contain_text("By the schedule")
    assert ok(party.gm.get("/schedule"))["play_through"]


def test_checks_are_edited_and_a_leg_has_its_own(server, gm_of):
    route = {"legs": [{"land": "hills", "miles": 90}, {"land": "town", "days": 2}]}
    party = server.party(LARDER, encounters=certain(9), route=route)
    gm = gm_of(party, viewport=PHONE)
    gm.press("Change the checks")
    is_fit_to_show(gm)
    gm.enter({"At the hours": "9:30"})
    gm.press("Save")
    expect(gm.fault_beside("At the hours")).to_have_text("“9:30” isn't a whole hour of the day.")
    gm.unfold("Only if")
    gm.submit({"At the hours": "6:00, noon and 11 p.m.", "Chances": 2, "In": 8, "The rain is over, inches": 1})
    (check,) = whole(party)["checks"]
    assert (check["at"], check["dice"], check["at_least"], check["table"]) == ([6, 12, 23], "1d8", 7, "Wilds")
    assert check["if"]["rain_above_in"] == 1

    gm.unfold("Change the journey")
    gm.press("Change the route")
    hills, town = gm.dialog.locator(".leg").all()
    hills.locator("summary").first.click()
    hills.get_by_label("Encounter table").select_option(label="Wilds")
    hills.get_by_label("Encounter odds").select_option(label="3 in 8")
    town.get_by_label("Name", exact=True).fill("Bree")
    gm.submit()
    assert [leg.get("encounters") for leg in party.read()["route"]["legs"]] == [{"table": "Wilds", "at_least": 6}, None]


def test_a_change_of_mind_while_an_encounter_waits(server, gm_of):
    party = server.party(LARDER, encounters=certain(9))
    party.act("advance", days=1)
    gm = gm_of(party, viewport=PHONE)
    gm.press("Edit Wilds")
    gm.submit({"Name": "Woods"})
    gm.press("Roll again")
    expect(gm.panel("The encounter")).to_contain_text("A roll on Woods:")
    gm.press("Change the checks")
    gm.press("Worlds Without Number")
    gm.press("Add a check")
    gm.submit()
    assert [(each["at"], each["table"]) for each in whole(party)["checks"]] == [([12, 23], "Woods"), ([12], "Woods")]
    party.act("set-encounters", encounters={"checks": []})
    gm.press("Advance a day")
    gm.sees_day(2)


def test_what_was_read_is_mended_before_it_is_kept_and_replaces_nothing_unasked(server, gm_of):
    party = server.party(LARDER, encounters=certain(9))
    gm = gm_of(party, viewport=PHONE)
    paste(gm, "d6 Wilds\n1-2 Bears\n5-6 Boars")
    expect(gm.dialog.get_by_role("list", name="Warnings")).to_contain_text("3")
    gm.press("Keep it")
    expect(gm.dialog.get_by_role("alert")).to_be_visible()
    gm.was_refused(400)
    gm.dialog.get_by_text("Bears").click()
    gm.enter({"To": 4, "What happens": MARKUP})
    gm.press("Keep it")
    expect(gm.fault_beside("Name")).to_contain_text("a name of its own")
    gm.was_refused(400)
    gm.submit({"Replace the table that has this name": True})
    rows = [{"from": 1, "to": 4, "text": MARKUP}, {"from": 5, "to": 6, "text": "Boars"}]
    assert whole(party)["tables"] == [{"name": "Wilds", "dice": "1d6", "rows": rows}]

    party.act("advance", days=1, rolls=[1, 1])
    expect(gm.panel("The encounter")).to_contain_text(MARKUP)
    expect(gm.page.locator("main img")).to_have_count(0)


def test_tables_and_rows_are_edited_renamed_and_removed(server, gm_of):
    ruins = {"name": "Ruins", "rows": [{"from": 1, "to": 4, "text": "A tower, and [wilds]"}]}
    party = server.party(LARDER, encounters=certain(9) | {"tables": [WOLVES, ruins]})
    gm = gm_of(party, viewport=PHONE)
    gm.press("Edit Wilds")
    gm.dialog.get_by_text("Wolves").click()
    expect(gm.field("What happens")).to_have_value("Wolves")
    gm.press("Close")
    expect(gm.dialog).to_have_count(0)

    gm.press("Edit Wilds")
    expect(gm.dialog).to_be_visible()
    gm.press("Remove")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Rows of Ruins roll on this table.")
    gm.dialog.get_by_role("button", name="Remove this row").last.click()
    gm.press("Add a row")
    gm.enter({"What happens": "Gnats", "It stops the day": False, "It also does this": "Afflict"})
    gm.enter({"Member": "Somebody at random", "With what": "Fever"})
    is_fit_to_show(gm)
    gm.submit({"Name": "Moor"})
    now = whole(party)
    gnats = now["tables"][0]["rows"][1]
    assert (gnats["from"], gnats["text"], gnats["stops"]) == (4, "Gnats", False)
    assert (gnats["do"]["type"], gnats["do"]["member"], gnats["do"]["name"]) == ("afflict", "random", "Fever")
    assert (now["checks"][0]["table"], now["tables"][1]["rows"][0]["text"]) == ("Moor", "A tower, and [Moor]")

    for name in ("Ruins", "Moor"):
        gm.press(f"Edit {name}")
        expect(gm.dialog).to_be_visible()
        gm.press("Remove")
        expect(gm.dialog).to_have_count(0)
    now = whole(party)
    assert (now["tables"], now["checks"][0]["table"]) == ([], None)


def test_carrying_on_finishes_a_programs_batch(server, gm_of):
    party = server.party(LARDER, encounters=certain(9))
    day = {"type": "advance", "days": 1, "rolls": [6, 1], "table_dice": True}
    party.act("batch", actions=[day, {"type": "advance", "hours": 2}])
    gm = gm_of(party)
    gm.press("Carry on")
    gm.sees_day(2, 2)
