"""A player's own link, on a phone."""

import segno
from playwright.sync_api import expect

from tests.support.server import ok

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}
CAMP = {
    "ruleset": "dnd5e-2014",
    "members": [{"name": name, "stats": {"con": 12, "wis": 14}} for name in ("Ayla", "Bren")],
    "conditions": {"terrain": "lush"},
    "supplies": {
        "items": [
            {"id": "own", "item": "ration", "quantity": 5, "owner": "ayla"},
            {"id": "torches", "item": "torch", "quantity": 3, "owner": "ayla"},
            {"id": "his", "item": "cheese", "quantity": 2, "owner": "bren"},
            {"id": "water", "item": "water", "quantity": 9, "unit": "gallon"},
            {"id": "wine", "item": "wine", "quantity": 2, "reserved": True},
        ]
    },
}


def dark_squares(code):
    expect(code.locator("path")).to_be_visible()
    return code.evaluate(
        """code => [...Array(code.viewBox.baseVal.width - 8).keys()].map((y, _, all) =>
            all.map(x => +code.firstChild.isPointInFill(new DOMPoint(x + 0.5, y + 0.5))))"""
    )


def test_a_player_is_given_a_link_runs_their_own_pack_and_is_shut_out(server, visitor, gm_of):
    party = server.party(**CAMP)
    gm = gm_of(party, **PHONE)
    gm.press("Ayla")
    gm.press("Player's link")
    gm.press("Make a link")
    gm.enter({"Name": "Sam", "Forage": True})
    gm.press("Make it")
    expect(gm.dialog).to_contain_text("Plays Ayla, and may forage")
    link = gm.field("The link for Ayla").input_value()
    drawn = dark_squares(gm.dialog.get_by_role("img", name="The link, as a QR code"))
    assert drawn == [list(row) for row in segno.make(link, error="m", micro=False).matrix]

    player = visitor(**PHONE).open(*link.split("/#key="))
    expect(player.panel("Ayla")).to_contain_text("Food today1 pound to goWater today1 gallon to go")
    expect(player.panel("What you do").get_by_role("button")).to_have_text(["Write a note", "Forage"])
    expect(player.panel("The common packs").get_by_role("button")).to_have_text(["Water"])
    expect(player.page.get_by_text("Cheese")).to_have_count(0)
    assert (player.serious_findings(), player.scrolls_sideways(), player.programmers_words()) == ([], False, [])

    player.press("Water")
    player.press("Eat or drink")
    expect(player.field("Member").get_by_role("option")).to_have_text(["Ayla"])
    player.submit()
    expect(player.panel("Ayla")).to_contain_text("Water todayHad enough")
    player.press("Rations, Ayla's")
    player.press("Give")
    player.submit({"Rations": 2, "To": "Bren"})
    player.panel("Your pack").get_by_role("button", name="Light:").click()
    expect(player.panel("Your pack")).to_contain_text("1 lit")
    player.enter({"Food ration": "Half"})
    expect(player.panel("Ayla")).to_contain_text("food ration 50%")
    player.press("Write a note")
    player.submit({"Text": "I take first watch."})
    expect(gm.panel("Journal")).to_contain_text("I take first watch.Ayla · By Sam")
    player.press("Forage")
    player.submit()
    player.press("Forage")
    player.press("Do it")
    expect(player.dialog.get_by_role("alert")).to_contain_text("only once a day")
    player.was_refused(403)
    player.press("Cancel")
    read = party.read()
    rations = {line["owner"]: line["quantity"] for line in read["supplies"]["items"] if line["item"] == "ration"}
    assert (rations["ayla"], rations["bren"], read["conditions"]["food_ration"]) == (3, 2, 1)

    gm.press("Change")
    gm.enter({"Forage": False})
    gm.press("Save")
    expect(player.panel("What you do").get_by_role("button")).to_have_text(["Write a note"])
    gm.press("Withdraw")
    gm.press("Withdraw")
    expect(gm.dialog.get_by_role("img")).to_have_count(0)
    expect(player.page.get_by_text("This link has been withdrawn")).to_be_visible()
    player.forget_errors("status of 401")


def test_the_page_goes_with_its_member_to_another_group(server, visitor):
    party = server.party(**CAMP)
    token = ok(party.gm.post("/tokens", {"role": "member", "member": "ayla"}))["token"]
    player = visitor(**PHONE).open(server.url, token)
    expect(player.panel("Your pack")).to_be_visible()
    ok(party.gm.post("/split", {"members": ["ayla"], "name": "Scouts", "linked": True}))
    expect(player.page.get_by_role("heading", level=1)).to_have_text("Scouts")
    expect(player.panel("Your pack")).to_contain_text("5 rations")

    # They can look at the others, and change nothing there.
    player.page.get_by_role("link", name="Salt Road").click()
    expect(player.page.get_by_text("Live, read-only")).to_be_visible()
    expect(player.card("Bren")).to_be_visible()


def test_the_page_follows_its_member_from_any_tab_through_undo_removal_and_reloads(server, visitor):
    party, other = server.party(**CAMP), server.party(**CAMP | {"name": "Far Camp"})
    token = ok(party.gm.post("/tokens", {"role": "member", "member": "ayla", "sees": "own-group"}))["token"]
    player = visitor(**PHONE).open(server.url, token)
    title, first_address = player.page.get_by_role("heading", level=1), player.page.url
    player.go("Party")
    party.link("ayla", name="Scouts")
    expect(title).to_have_text("Scouts")
    expect(player.page.get_by_role("link", name="Party", exact=True)).to_have_attribute("aria-current", "page")
    expect(player.page.get_by_role("link", name="Salt Road")).to_have_count(0)
    player.page.goto("about:blank")
    player.page.goto(first_address)
    expect(title).to_have_text("Scouts")
    ok(party.gm.post("/undo", {}))
    expect(title).to_have_text("Salt Road")

    ok(party.gm.delete("/members/ayla"))
    expect(player.page.get_by_text("Your character has left the party.")).to_be_visible()
    player.page.reload()
    expect(player.page.get_by_text("Your character has left the party.")).to_be_visible()
    ok(party.gm.post("/undo", {}))
    expect(player.panel("Your pack")).to_contain_text("5 rations")

    # The other camp has an Ayla too, so hers gets another id.
    ok(other.gm.post("/merge", {"party": party.id, "token": party.tokens["gm"]}))
    expect(title).to_have_text("Far Camp")
    expect(player.panel("Your pack")).to_be_visible()
    player.forget_errors("status of 401", "status of 403", "status of 404")


def test_a_player_who_leads_chooses_the_way_the_pace_and_the_rations(server, visitor, gm_of):
    places = [{"name": "Town"}, {"name": "Ford"}, {"name": "Lair", "secret": True}]
    atlas = {"places": places, "ways": [{"from": "Town", "to": "Ford", "legs": [{"miles": 48}]}]}
    party = server.party(**CAMP, atlas=atlas, route={"at": "Town"})
    gm = gm_of(party, **PHONE)
    gm.press("Ayla")
    gm.press("Player's link")
    gm.press("Make a link")
    gm.enter({"Lead their group": True, "They see": "Only their own group"})
    gm.press("Make it")
    expect(gm.dialog).to_contain_text("Plays Ayla, and may lead their group · sees no other group")

    player = visitor(**PHONE).open(*gm.field("The link for Ayla").input_value().split("/#key="))
    expect(player.panel("You lead").get_by_role("button")).to_have_text(["Ford"])
    player.press("Go to Ford")
    player.enter({"Pace": "Slow"})
    expect(player.panel("Journal")).to_contain_text("The pace is now slow.")
    player.enter({"Water ration for all": "Half"})
    expect(player.panel("Journal")).to_contain_text("water ration 50%")
    ok(party.gm.post("/advance", {"days": 1}))
    expect(player.panel("You lead")).to_contain_text("18 miles behind")
    player.press("Halt for today")
    expect(player.panel("You lead").get_by_role("button")).to_have_text(["Go on to Ford", "Turn back", "Town"])
    assert (player.serious_findings(), player.scrolls_sideways(), player.programmers_words()) == ([], False, [])
    player.press("Turn back")
    expect(player.panel("Journal")).to_contain_text("The party turns back.")
    assert (party.read()["route"]["miles_left"], party.read()["conditions"]["water_ration"]) == (18, 0.5)

    gm.press("Change")
    gm.enter({"Lead their group": False, "They see": "Every group"})
    gm.press("Save")
    expect(gm.dialog).to_contain_text("Plays Ayla · made")
    expect(player.panel("You lead")).to_have_count(0)


def test_links_are_easy_to_tell_apart(server, gm_of):
    gm = gm_of(server.party(**CAMP), **PHONE)
    gm.go("Set-up")
    gm.press("Make a players' link")
    expect(gm.field("The players' link")).to_be_visible()
    gm.press("Make a players' link")
    gm.submit()
    gm.unfold("Who has been let in")
    expect(gm.panel("Players").locator("li strong")).to_have_text(
        [
            "The players' link",
            "The players' link 2",
            "A game master's token that came with the party",
            "A player's token that came with the party",
        ]
    )
