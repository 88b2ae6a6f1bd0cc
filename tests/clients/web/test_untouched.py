"""Saving any form untouched changes nothing, and changing one thing in it changes no other."""

import pytest
from playwright.sync_api import expect

from tests.support.server import LARDER, ok
from waterskin.rules.registry import SUPPLIES

# These are figures that a form rounds, converts or has no place for.
JOURNEY = {
    "units": "metric",
    "calendar": {"start": {"month": 2, "day": 27, "year": 1491}},
    "weather": {"climate": {"preset": "desert", "high_c": 47.37}, "warmer_f": 1.111, "seed": 2**40},
    "route": {
        "legs": [{"land": "hills", "miles": 100.123, "encounters": {"table": "Gone", "at_least": 9}}],
        "navigator": {"member": "ayla", "bonus": 5},
    },
    "routine": [{"every_days": 3, "do": {"type": "note", "text": "Roll call."}}],
    "encounters": {
        "checks": [
            {"at": [20], "dice": "1d6", "at_least": 9, "by_land": {"desert": 2}, "if": {"rain_above_in": 0.013}}
        ],
        "tables": [{"name": "Hills", "rows": [{"from": 1, "to": 6, "do": {"type": "lose", "food": 1 / 3}}]}],
    },
}
MEMBER_FORMS = ("Edit", "Own conditions", "Overrule the status")
JOURNEY_FORMS = ("Change the route", "Change the weather", "Change the calendar", "Change the routine")
ENCOUNTER_FORMS = ("Change the checks", "Edit Hills")
SUPPLY_SETTINGS = ("set-sharing", "set-carriers", "auto-check", "set-usage-dice")


def everything(party):
    return [party.read(), party.journal(), ok(party.gm.get("/schedule")), ok(party.gm.get("/tokens"))]


@pytest.mark.parametrize(
    ("ruleset", "kind"), list(zip(("harn", "dnd5e-2014", "pf2e", "custom"), SUPPLIES, strict=True))
)
def test_saving_any_form_untouched_changes_nothing(server, gm_of, ruleset, kind):
    schemas = ok(server.admin.get(f"/v1/rulesets/{ruleset}"))["schemas"]
    kinds = {each["id"]: each["schemas"] for each in ok(server.admin.get("/v1/supplies"))["data"]}
    party = server.party(
        ruleset=ruleset,
        members=[{"id": "ayla", "name": "Ayla", "stats": schemas["stats"]["examples"][0], "carries_lb": 333.333}],
        supplies=kinds[kind]["setup"]["examples"][0] | {"kind": kind},
        **JOURNEY,
    )
    if kind == "supply-dice":
        party.act("auto-check", every_days=3)
    party.act("set-conditions", conditions={"water_at_hand": True}, for_hours=40)
    party.act("set-conditions", conditions={"food_ration": 1 / 3}, member="ayla", for_hours=50)
    ok(party.gm.post("/advance", {"hours": 5}))
    ok(party.gm.put("/schedule", {"every_seconds": 86_400, "play_through": True}))
    ok(party.gm.post("/tokens", {"role": "member", "member": "ayla", "name": "Sam"}))
    gm, before = gm_of(party), everything(party)

    def save(*presses):
        for each in presses:
            gm.press(each)
        expect(gm.dialog.locator("form")).to_be_visible()
        assert "seed" not in gm.dialog.text_content().lower()
        gm.submit()
        assert everything(party) == before, presses

    settings = [action["x-label"] for name, action in kinds[kind]["actions"].items() if name in SUPPLY_SETTINGS]
    gm.unfold("Change the journey")
    for form in ("Change the conditions", *JOURNEY_FORMS, *ENCOUNTER_FORMS, *settings):
        save(form)
    for form in MEMBER_FORMS:
        save("Ayla", form)
    if gm.page.get_by_role("button", name="Clothing").count():
        save("Clothing")
    if kind == "stock":
        save("Water", kinds[kind]["actions"]["edit-stock"]["x-label"])
    gm.go("Set-up")
    for form in ("Name and options", "Change the rules", *["Edit the rule"] * (ruleset == "custom")):
        save(form)
    gm.unfold("Who has been let in")
    for panel in ("Schedule", "Players"):
        gm.panel(panel).get_by_role("button", name="Change").click()
        save()
    expect(gm.page.locator("#notice")).to_have_text("That changed nothing.")


def test_one_timed_condition_is_lengthened_and_the_others_are_left_alone(server, gm_of):
    party = server.party()
    party.act("set-conditions", conditions={"water_at_hand": True}, for_hours=100)
    party.act("set-conditions", conditions={"food_at_hand": True}, for_hours=10)
    gm = gm_of(party)

    def ends(**hours):
        layers = party.read()["passing_conditions"]
        assert {name: layer["until_hour"] for layer in layers for name in layer["conditions"]} == hours

    gm.press("Change the conditions")
    gm.enter({"Food at hand, hours left": 5})
    gm.press("Set")
    expect(gm.fault_beside("Food at hand, hours left")).to_have_text("Give 10 or more.")
    gm.submit({"Food at hand, hours left": 20})
    ends(water_at_hand=100, food_at_hand=20)
    gm.press("Change the conditions")
    gm.submit({"Only for so many hours": 30})
    ends(water_at_hand=100, food_at_hand=30)
    gm.press("Change the conditions")
    gm.submit({"Food at hand, hours left": ""})
    ends(water_at_hand=100)
    assert party.read()["conditions"]["food_at_hand"] is True

    # The longer spell still lies beneath a shorter one.
    party.act("set-conditions", conditions={"water_at_hand": True}, for_hours=2)
    gm.page.reload()
    expect(gm.panel("Conditions")).to_contain_text("Water at hand until day 5, hour 4")


def test_the_navigators_bonus_is_changed_and_cleared_on_a_saved_route(server, gm_of):
    party = server.party(LARDER, route=JOURNEY["route"])
    party.advance()
    gm, before = gm_of(party), party.read()["route"]
    gm.unfold("Change the journey")
    for typed, bonus in ((7, 7), ("", None)):
        gm.press("Change the route")
        gm.submit({"Their bonus": typed})
        route = party.read()["route"]
        assert (route["navigator"]["member"], route["navigator"].get("bonus")) == ("ayla", bonus)
        assert (route["legs"], route["miles_done"]) == (before["legs"], before["miles_done"])
