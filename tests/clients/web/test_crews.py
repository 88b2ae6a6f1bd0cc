"""Pasted members, and a company's one card."""

from playwright.sync_api import expect

from tests.support.server import LARDER

PHONE = {"width": 390, "height": 844}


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
    expect(gm.panel("Supplies").get_by_role("heading", name="Supplies")).to_be_in_viewport(ratio=1)
    assert not gm.scrolls_sideways()

    gm.press("Sailors")
    gm.press("Edit them all")
    gm.submit({"Name": "Rowers", "Constitution": 13})
    crew = party.read()["members"][1:]
    assert [(each["name"], each["stats"]["con"]) for each in crew] == [(f"Rower {n}", 13) for n in range(1, 41)]
    gm.press("Rowers")
    gm.press("Remove them all")
    expect(gm.panel("Members").locator(".card")).to_have_count(1)
