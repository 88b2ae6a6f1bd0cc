"""The camp on the page."""

from playwright.sync_api import expect

from tests.support.server import ok

PHONE = {"width": 375, "height": 667}


def test_a_party_crosses_a_snowfield_on_its_firewood_and_runs_out_of_it(server, gm_of):
    items = [
        {"item": "ration", "quantity": 20},
        {"item": "water", "unit": "waterskin", "quantity": 4},
        {"item": "firewood", "quantity": 3},
        {"item": "winter-clothes", "quantity": 2},
    ]
    party = server.party(
        ruleset="dnd5e-2024",
        members=[{"name": name, "stats": {"con": 14}} for name in ("Ayla", "Bren")],
        supplies={"items": items},
        conditions={},
        weather={"climate": "ice-cap"},
        route={"legs": [{"name": "The snowfield", "land": "tundra", "miles": 200}]},
    )
    gm = gm_of(party, viewport=PHONE)
    journey, journal = gm.panel("The journey"), gm.panel("Journal")
    gm.unfold("Change the journey")
    gm.press("Add the camp")
    expect(journey).to_contain_text("a fire to melt snow. There is firewood for 3 nights.")

    # The skins hold one day's water, so the last fire sees the party through the fourth day.
    for day, wood in enumerate(["for 2 nights", "for 1 night", "The firewood is gone", "without a fire"], 2):
        gm.press("Advance a day")
        gm.sees_day(day)
        expect(journey).to_contain_text(wood)
    expect(journal).to_contain_text("The party camped, and melted snow over a fire.")
    expect(journal).to_contain_text("The party has used the last of its firewood.")
    expect(journal).not_to_contain_text("There isn't enough water")
    assert [member["severity"] for member in ok(party.gm.get())["members"]] == ["fine", "fine"]

    gm.press("Advance a day")
    expect(journal).to_contain_text("There isn't enough water: Ayla and Bren go short.")
    assert [member["effects"]["exhaustion"] for member in ok(party.gm.get())["members"]] == [1, 1]
    assert gm.programmers_words() == []
    assert not gm.scrolls_sideways()


def test_the_camp_is_changed_and_turned_off(server, gm_of):
    party = server.party(camp={})
    gm = gm_of(party, viewport=PHONE)
    gm.unfold("Change the journey")
    gm.press("Change the camp")
    assert gm.programmers_words() == []
    assert gm.serious_findings() == []
    gm.submit({"Light a fire": "Never"})
    expect(gm.panel("The journey")).to_contain_text("A fire: never.")
    assert ok(party.gm.get())["camp"]["fire"] == "never"
    gm.press("Change the camp")
    gm.press("Turn off")
    expect(gm.page.get_by_role("button", name="Add the camp")).to_be_visible()
