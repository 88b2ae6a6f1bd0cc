"""The page asks for the table's own dice by name."""

from playwright.sync_api import expect

from tests.support.server import ok

TRIO = [{"name": name, "stats": {"con": 14}} for name in ("Ayla", "Bren", "Corvin")]
# On half water, each day ends in a DC 15 save for everybody.
THIRSTY = {
    "ruleset": "dnd5e-2014",
    "members": TRIO,
    "supplies": {"items": [{"item": "water", "quantity": 50, "unit": "gallon"}]},
    "conditions": {"food_at_hand": True, "water_ration": 0.5},
}


def faces_in(party):
    return [roll["faces"] for event in party.journal() for roll in event["rolls"]]


def test_passing_time_asks_for_each_roll_and_can_leave_one_or_the_rest_to_the_server(server, gm_of):
    party = server.party(**THIRSTY)
    gm = gm_of(party)
    gm.enter({"We roll our own dice": True})
    gm.press("Advance a day")
    gm.is_asked_to_roll("Ayla, .*, DC 15: roll 1d20")
    gm.enter({"Die": 21})
    gm.press("Use this roll")
    expect(gm.fault_beside("Die")).to_have_text("A d20 shows a number from 1 to 20.")
    gm.press("Cancel")
    assert party.read()["hour"] == 0

    gm.page.reload()
    gm.press("Advance a day")
    gm.roll("Ayla, .*", 12)
    gm.is_asked_to_roll("Bren, .*")
    gm.press("Let Waterskin roll this one")
    gm.roll("Corvin, .*", 13)
    gm.sees_day(2)
    assert faces_in(party)[::2] == [[12], [13]]
    # With +2, a 12 fails and a 13 passes.
    assert [member["status"]["exhaustion"] for member in party.read()["members"]][::2] == [1, 0]

    gm.press("Advance a day")
    gm.roll("Ayla, .*", 20)
    gm.is_asked_to_roll("Bren, .*")
    gm.press("Let it roll all the rest")
    gm.sees_day(3)
    assert (len(faces_in(party)), faces_in(party)[3]) == (6, [20])

    # Faces that were rolled for one state of the party are never applied to another.
    gm.press("Advance a day")
    gm.is_asked_to_roll("Ayla, .*")
    ok(party.gm.delete("/members/ayla"))
    gm.submit({"Die": 1})
    expect(gm.page.locator("#notice")).to_contain_text("The party changed meanwhile, so nothing was done.")
    gm.was_refused(412)
    assert party.read()["hour"] == 48


def test_an_action_asks_for_the_dice_that_the_rules_call_for(server, gm_of):
    forager = [{"name": "Ayla", "stats": {"con": 12, "int": 12}}]
    party = server.party(ruleset="lur-asko", members=forager, conditions={"terrain": "sparse"})
    gm = gm_of(party)
    gm.press("Forage")
    gm.enter({"We roll our own dice": True})
    gm.press("Do it")
    gm.is_asked_to_roll("Ayla, .*: roll 2d12")
    gm.enter({"Die 1": 9})
    gm.press("Use this roll")
    expect(gm.fault_beside("Die 2")).to_have_text("This is needed.")
    assert faces_in(party) == []


def test_only_an_injury_that_is_there_is_treated_and_00_is_100(server, gm_of):
    members = [{"name": name, "stats": {"end": 12}} for name in ("Ayla", "Bren")]
    party = server.party(ruleset="harn", members=members, conditions={})
    ok(party.gm.post("/actions", {"type": "set-status", "member": "Bren", "status": {"frost": {"foot": 4}}}))
    gm = gm_of(party)
    gm.press("Treat an injury")
    expect(gm.field("Member")).to_have_value("Bren")
    expect(gm.field("Injury").get_by_role("option")).to_have_text(["Frost"])
    expect(gm.field("Location").get_by_role("option")).to_have_count(2)
    expect(gm.field("Location").get_by_role("option").last).to_have_text("Foot")
    gm.enter({"Member": "Ayla"})
    expect(gm.dialog).to_contain_text("They have no injury that needs this.")
    gm.enter({"Member": "Bren", "Skill": 40, "We roll our own dice": True})
    gm.press("Do it")
    gm.roll(r"on the feet, at or under \d+: roll 1d100", "00")
    expect(gm.dialog).to_have_count(0)
    assert faces_in(party)[0] == [100]
    gm.press("Treat an injury")
    gm.enter({"Member": "Bren"})
    expect(gm.field("Injury").get_by_role("option", name="Frost")).to_have_count(0)
