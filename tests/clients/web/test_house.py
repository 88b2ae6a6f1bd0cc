"""House rules on the page, with no JSON in sight."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.server import ADMIN_KEY, ok

PHONE = {"viewport": {"width": 375, "height": 740}}


def new_house_party(server, visitor, **settings):
    gm = visitor(**settings).open(server.url, ADMIN_KEY)
    gm.begins_a_bare_party()
    gm.page.get_by_text("House rules", exact=True).click()
    expect(outcome(gm)).to_contain_text("Without water")
    return gm


def outcome(gm):
    return gm.page.locator(".outcome")


def made(server, gm):
    gm.press("Make the party")
    gm.sees_day(1)
    return server.client(ADMIN_KEY, f"/v1/parties/{gm.page.url.partition('/party/')[2].partition('/')[0]}")


def forgive_drafts(gm):
    """The page checks a rule as it is typed, and a browser logs each refusal of a half-written one."""
    gm.errors[:] = [error for error in gm.errors if "status of 400" not in error]


def test_a_paragraph_goes_from_the_form_to_a_forecast(server, visitor):
    """Three days without food are free. Then it is 2 Hunger a day, and you die at your Grit. A meal clears it."""
    gm = new_house_party(server, visitor, **PHONE)
    gm.enter({"Start from": "Nothing"})
    gm.enter({"Name of the rule": "Lean times"})
    gm.press("Add a stat")
    gm.enter({"Stat": "Grit", "Usually": 10})
    gm.press("Add a track")
    gm.enter({"Track": "Hunger pangs", "Fatal at": "grit"})
    gm.press("Add a rule")
    gm.enter({"Free days at first": 3, "Hunger pangs changes by": 2})
    gm.press("Add a rule")
    gm.enter({"When a member is": "Fed", "Hunger pangs changes by": "clear"})
    expect(outcome(gm)).to_contain_text("Each day that a member is fed: hunger pangs goes back to 0.")
    expect(outcome(gm)).to_contain_text("hungry for 3 days, then each day: hunger pangs rises by 2.")
    expect(outcome(gm)).to_contain_text("Without foodDies on day 8")
    expect(outcome(gm)).to_contain_text("Without waterStill alive after 90 days")
    assert (gm.programmers_words(), gm.scrolls_sideways(), gm.serious_findings()) == ([], False, [])
    gm.page.get_by_text("Ration points", exact=True).click()
    gm.enter({"Points": 2})
    api = made(server, gm)
    gm.press("Add a member")
    expect(gm.field("Grit")).to_have_value("10")
    gm.submit({"Name": "Ayla", "Grit": 4})
    expect(gm.page.get_by_role("button", name="Forage", exact=True)).to_have_count(0)

    gm.go("Forecast")
    # Two days are provided and three are free, and the next two bring 4.
    for days, verdict in ((7, "Ayla dies in every journey, of hunger."), (6, "100%")):
        gm.page.get_by_role("group", name="Plan A").get_by_label("Days", exact=True).fill(str(days))
        gm.press("Run the forecast")
        expect(gm.page.get_by_role("region", name="Plan A", exact=True)).to_contain_text(verdict)
    expect(gm.page.get_by_role("region", name="Plan A", exact=True)).not_to_contain_text("dies")

    gm.go("Play")
    gm.press("Ayla")
    gm.press("Overrule the status")
    gm.submit({"Hunger pangs": 2})
    expect(gm.card("Ayla")).to_contain_text("Hunger pangs 2 of 4")
    assert ok(api.get())["members"][0]["status"] == {"tracks": {"hunger_pangs": 2}}
    forgive_drafts(gm)


@pytest.mark.parametrize("units", ["°F, miles, pounds and gallons", "°C, kilometres, kilograms and litres"])
def test_every_preset_comes_through_the_form_and_a_file_unchanged(server, visitor, tmp_path, units):
    gm = new_house_party(server, visitor)
    gm.enter({"Units": units})
    for preset in ok(server.admin.get("/v1/presets"))["data"]:
        gm.page.locator(".start select").select_option(label=preset["name"])
        with gm.page.expect_download() as download:
            gm.press("Save to a file")
        download.value.save_as(tmp_path / "rule.json")
        assert json.loads((tmp_path / "rule.json").read_text("utf-8")) == preset["rule"]
        assert gm.programmers_words() == []
    gm.page.locator(".start select").select_option(label="Nothing")
    gm.page.locator("[type=file]").set_input_files(tmp_path / "rule.json")
    expect(gm.field("Name of the rule")).to_have_value(preset["name"])
    assert ok(made(server, gm).get())["options"]["rule"] == preset["rule"]


def test_a_mistake_is_shown_as_it_is_typed_and_beside_its_field(server, visitor, tmp_path):
    gm = new_house_party(server, visitor)
    gm.press("Add a rule")
    gm.enter({"Save, if any": "1d20 + con sve", "Target": 10, "Fatigue changes by": 1})
    expect(outcome(gm)).to_contain_text("“When hungry”, “Save, if any”: ")
    gm.press("Make the party")
    expect(gm.fault_beside("Save, if any")).to_contain_text("Did you mean “Con save”?")
    (tmp_path / "notes.json").write_text("Not a rule")
    gm.page.locator("[type=file]").set_input_files(tmp_path / "notes.json")
    expect(gm.page.get_by_role("status")).to_contain_text("isn't a rule that was saved from Waterskin")
    expect(gm.field("Target")).to_have_value("10")
    forgive_drafts(gm)


def test_rules_are_changed_and_edited_in_play_and_the_page_follows(server, gm_of):
    party = server.party(ruleset="dnd5e-2014", members=[{"name": "Ayla", "stats": {"con": 14}}], conditions={})
    gm, other = gm_of(party), gm_of(party)
    gm.go("Set-up")
    gm.press("Change the rules")
    gm.dialog.get_by_text("House rules", exact=True).click()
    gm.enter({"Start from": "Worlds Without Number"})
    expect(gm.dialog.get_by_role("group", name="Ayla").get_by_label("Physical save")).to_have_value("15")
    gm.submit({"Physical save": 13})
    assert party.read()["members"][0]["stats"] == {"con": 14, "physical_save": 13, "wis_mod": 0, "survive": 0}
    ok(party.gm.post("/actions", {"type": "set-status", "member": "Ayla", "status": {"tracks": {"strain": 3}}}))
    expect(other.card("Ayla")).to_contain_text("System Strain 3 of 15")

    gm.press("Edit the rule")
    gm.dialog.locator("summary", has_text="System Strain").click()
    gm.enter({"Fatal at": "con + 6", "Members can forage": False})
    gm.submit()
    expect(other.card("Ayla")).to_contain_text("System Strain 3 of 20")
    expect(other.page.get_by_role("button", name="Forage", exact=True)).to_have_count(0)
    other.press("Ayla")
    other.press("Edit")
    expect(other.field("Physical save")).to_have_value("13")


def test_usage_dice_are_shown_and_restocked_by_name(server, gm_of):
    party = server.party(supplies={"kind": "usage-dice", "food": 8, "each_member": True})
    gm = gm_of(party)
    expect(gm.panel("Supplies").get_by_role("row", name="Ayla")).to_have_text("Aylad8Gone")
    gm.press("Restock the dice")
    gm.submit({"Water die": "d12"})
    expect(gm.panel("Supplies").get_by_role("row", name="Ayla")).to_have_text("Aylad8d12")
