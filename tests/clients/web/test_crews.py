"""Pasted members, and a company's one card."""

import re

from playwright.sync_api import expect

from tests.support.server import LARDER, ok

PHONE = {"width": 390, "height": 844}
ANYTHING = re.compile(".")


def test_a_pasted_crew_of_forty_has_one_card_and_is_edited_together(server, gm_of):
    party = server.party(LARDER, ruleset="dnd5e-2024", members=[])
    gm = gm_of(party, viewport=PHONE)
    gm.press("Add a member")
    gm.press("Paste a list, animals or a crew")
    gm.enter({"Members, one to a line": "Ayla, Con 14\nBren, Conn 12\n40 sailors"})
    readings = gm.dialog.get_by_role("listitem")
    expect(readings).to_contain_text(["Ayla: Constitution 14", "Can't be read: Bren, Conn 12", "40 sailors: an ordin"])
    gm.press("Add them")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Bren, Conn 12")
    assert party.read()["members"] == []
    gm.submit({"Members, one to a line": "Ayla, Con 14\n40 sailors"})

    expect(gm.panel("Members").locator(".card")).to_have_count(2)
    expect(gm.card("Sailors")).to_contain_text("40 sailors: all well")
    expect(gm.card("Sailors")).to_contain_text("Ordinary figures")
    gm.page.evaluate("scrollTo(0, 0)")
    for gauge in ("food", "water"):
        expect(gm.page.locator(f".gauge.{gauge}")).to_be_in_viewport(ratio=1)
    assert not gm.scrolls_sideways()

    gm.press("Undo")
    expect(gm.panel("Members").locator(".card")).to_have_count(0)
    gm.press("Add a member")
    gm.press("Paste a list, animals or a crew")
    gm.submit({"Members, one to a line": "Ayla, Con 14\n40 sailors"})

    gm.press("Sailors")
    gm.press("Edit them all")
    gm.submit({"Name": "Rowers", "Constitution": 13})
    crew = party.read()["members"][1:]
    assert [(each["name"], each["stats"]["con"]) for each in crew] == [(f"Rower {n}", 13) for n in range(1, 41)]
    gm.press("Rowers")
    gm.press("Remove them all")
    expect(gm.panel("Members").locator(".card")).to_have_count(1)


def test_a_crew_is_one_choice_and_each_of_it_is_within_reach(server, gm_of):
    members = [*LARDER["members"], {"name": "Mules", "kind": "mule", "count": 2}, {"name": "Sailors", "count": 40}]
    party = server.party(LARDER, members=members)
    gm = gm_of(party, viewport=PHONE)
    gm.press("Give a meal")
    choices = gm.dialog.get_by_role("combobox")
    expect(choices.get_by_role("option")).to_have_text([ANYTHING, "Ayla", "Mule 1", "Mule 2", "Sailors…"])
    choices.select_option("Sailors…")
    gm.submit({"Which one": "Sailor 12", "Days' worth of food": 1})
    expect(gm.panel("Journal")).to_contain_text("Sailor 12 gets 100% of a day's food")

    gm.press("Split the party")
    expect(gm.dialog.get_by_role("checkbox", name="Sailor")).to_have_count(1)
    gm.enter({"Ayla": True, "Sailors": True})
    expect(gm.field("How many of the Sailors")).to_have_value("40")
    gm.enter({"How many of the Sailors": 10})
    gm.unfold("Choose them by name")
    gm.enter({"Sailor 40": True})
    expect(gm.field("How many of the Sailors")).to_have_value("11")
    assert (gm.serious_findings(), gm.scrolls_sideways()) == ([], False)
    gm.submit()
    stayed = [each["name"] for each in party.read()["members"]]
    assert stayed == ["Mule 1", "Mule 2", *(f"Sailor {number}" for number in range(11, 40))]


def test_forms_about_everybody_ask_once_for_those_of_a_crew_who_are_alike(server, gm_of):
    members = [{"name": "Ayla", "kind": "person"}, {"name": "Sailors", "kind": "person", "count": 40}]
    party = server.party(LARDER, ruleset="dnd5e-2024", members=members, weather={"climate": "ice-cap"})
    gm = gm_of(party, viewport=PHONE)
    gm.unfold("Change the journey")
    gm.press("Clothing")
    gm.dialog.get_by_role("checkbox", name="Sailors (40)").first.check()
    gm.submit()
    assert [each["stats"]["cold_protected"] for each in party.read()["members"]] == [False] + [True] * 40
    gm.press("Undo")
    expect(gm.page.get_by_text("There is nothing to undo.")).to_be_visible()

    ok(party.gm.patch(f"/members/{party.read()['members'][-1]['id']}", {"stats": {"con": 18}}))
    gm.go("Set-up")
    gm.page.reload()
    gm.press("Change the rules")
    gm.dialog.get_by_text("House rules", exact=True).click()
    gm.enter({"Start from": "Worlds Without Number"})
    expect(gm.dialog.get_by_label("Physical save")).to_have_count(3)
    gm.dialog.get_by_role("group", name="Sailor 1 and 38 more").get_by_label("Physical save").fill("13")
    gm.submit()
    assert [each["stats"]["physical_save"] for each in party.read()["members"]] == [15, *[13] * 39, 15]
