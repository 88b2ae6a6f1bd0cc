"""The forms that are made from the server's schemas."""

from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.support.server import ADMIN_KEY, ok
from waterskin.rules.registry import RULESETS, SUPPLIES

PAIRS = list(zip(RULESETS, cycle(SUPPLIES)))
# What some actions need before they are allowed.
HARDSHIPS = {"dragon107": {"thirst_phase": 2}, "harn": {"starvation": 3}, "lur-asko": {"missed_nights": 1}}
TEXTS = {"afflict": {"With what": "Swamp fever"}}
OWN_SCREENS = ("advance", "add-member", "change-rules", "cure", "set-conditions", "set-status", "note", "sync")


def label(schema, name):
    return schema.get("x-label", name.replace("_", " ").replace("-", " ").capitalize())


def example_numbers(schema):
    """Those of the schema's own example, by their labels."""
    numbers = {name: value for name, value in schema["examples"][0].items() if type(value) in (int, float)}
    return dict(
        as_typed(schema["properties"][name], name, value) for name, value in numbers.items() if name != "workers"
    )


def as_typed(field, name, value):
    """A share is asked for as a percentage."""
    is_share = field.get("type") == "number" and field.get("maximum") == 1
    return (f"{label(field, name)}, %", 100 * value) if is_share else (label(field, name), value)


@pytest.mark.parametrize(("ruleset", "kind"), PAIRS)
def test_every_ruleset_and_kind_of_supplies_is_made_and_played(server, visitor, ruleset, kind):
    rules = ok(server.admin.get(f"/v1/rulesets/{ruleset}"))
    gm = visitor().open(server.url, ADMIN_KEY)
    gm.begins_a_bare_party()
    for name in (rules["name"], SUPPLIES[kind].info.name):
        gm.page.get_by_text(name, exact=True).click()
    assert gm.programmers_words() == []
    gm.press("Make the party")
    gm.press("Add a member")
    assert gm.programmers_words() == []
    gm.submit({"Name": "Ayla"} | example_numbers(rules["schemas"]["stats"]))
    gm.press("Advance a day")
    gm.sees_day(2)

    api = server.client(ADMIN_KEY, f"/v1/parties/{gm.page.url.rpartition('/')[2]}")
    made = ok(api.get())
    assert (made["ruleset"], made["supplies"]["kind"], made["hour"]) == (ruleset, kind, 24)
    # Options that weren't touched come through their form unchanged.
    assert made["options"] == server.party(ruleset=ruleset, members=[]).read()["options"]

    ok(api.post("/actions", {"type": "set-status", "member": "Ayla", "status": HARDSHIPS.get(ruleset, {})}))
    for action, schema in rules["schemas"]["actions"].items():
        if action not in OWN_SCREENS:
            gm.press(label(schema, action))
            assert gm.programmers_words() == []
            gm.enter(TEXTS.get(action, {}))
            with gm.page.expect_response("**/actions") as answer:
                gm.submit(example_numbers(schema) | ({"Member": "Ayla"} if "member" in schema["properties"] else {}))
            assert answer.value.request.post_data_json["type"] == action
            assert answer.value.json()["events"], action
    gm.press("Ayla")
    assert gm.programmers_words() == []
    gm.press("Overrule the status")
    assert gm.programmers_words() == []
    gm.submit({"Alive": False})
    expect(gm.card("Ayla")).to_contain_text("Dead")


def test_points_and_dice_have_all_their_actions(server, gm_of):
    gm = gm_of(server.party(supplies={"kind": "ration-points", "points": 2}))
    gm.press("Buy points")
    gm.submit({"Points": 3})
    gm.press("Gain or lose points")
    gm.submit({"Points": -1})
    gm.press("Forage for points")
    gm.enter({"DC": 10, "Attempts": 2, "We roll our own dice": True})
    gm.press("Do it")
    for face in (10, 9):
        gm.roll("DC 10: roll 1d20", face)
    expect(gm.panel("Supplies")).to_contain_text("Ration points5")
    expect(gm.field("Food ration")).to_have_count(0)

    party = server.party(supplies={"kind": "supply-dice"})
    gm = gm_of(party)
    gm.press("Supply check")
    gm.enter({"Difficulty": 4, "We roll our own dice": True})
    gm.press("Do it")
    gm.roll("roll 3d6", 4, 3, 6)
    expect(gm.panel("Supplies")).to_contain_text("Dice2")
    expect(gm.page.locator(".gauge.water")).to_have_text("WaterAmple")
    for title, values, dice in [
        ("Buy supplies", {"Dice": 3}, 3),
        ("Discard supplies", {"Dice": 1}, 1),
        ("Carriers", {"Beasts of burden": True}, 1),
        ("Automatic checks", {"Days between checks": 5}, 1),
    ]:
        gm.press(title)
        assert gm.programmers_words() == []
        gm.submit(values)
        assert party.read()["supplies"]["dice"] == dice
    assert party.read()["supplies"]["beasts"] is True
    gm.press("Automatic checks")
    expect(gm.field("Days between checks")).to_have_value("5")


def test_conditions_for_the_party_for_a_while_and_for_one_member(server, gm_of):
    party = server.party()
    gm = gm_of(party)
    gm.enter({"Water ration": "Half"})
    gm.press("Change the conditions")
    gm.submit({"Temperature, °F": "10C", "Water at hand": True, "Only for so many hours": 30})
    expect(gm.panel("Conditions")).to_contain_text("Water at hand until day 2, hour 6")
    read = party.read()
    assert read["conditions"]["water_ration"] == 0.5
    assert read["passing_conditions"] == [
        {"until_hour": 30, "conditions": {"temperature_f": 50, "water_at_hand": True}}
    ]

    # Opened again, the form lengthens what is passing, or makes it last.
    for hours, until in ((48, {48}), ("", set())):
        gm.press("Change the conditions")
        gm.submit({"50 °F, hours left": hours, "Water at hand, hours left": hours})
        read = party.read()
        assert {layer["until_hour"] for layer in read["passing_conditions"]} == until
        assert (read["conditions"]["temperature_f"], read["conditions"]["water_at_hand"]) == (50, True)

    for typed, own in (("25%", {"food_ration": 0.25}), ("", {})):
        gm.press("Ayla")
        gm.press("Own conditions")
        gm.submit({"Food ration, %": typed})
        gm.press("Ayla")
        gm.press("Edit")
        ok(party.gm.patch("/members/ayla", {"stats": {"str": 9}}))  # as a tabletop might, meanwhile
        gm.submit({"Wisdom": 15})
        (ayla,) = party.read()["members"]
        assert (ayla["conditions"], ayla["stats"]["wis"], ayla["stats"]["str"]) == (own, 15, 9)
    expect(gm.page.get_by_role("status")).to_have_text("That changed nothing.")

    for hour, (day, shown) in ((18, (1, 18)), (6, (2, 6)), (24, (3, 0))):
        gm.press("Advance more")
        gm.dialog.get_by_role("radio", name="Until an hour").check()
        gm.submit({"Until an hour": hour})
        gm.sees_day(day, shown)


def test_tables_by_location_are_set_and_cleared(server, gm_of):
    party = server.party(ruleset="harn", members=[{"name": "Ayla", "stats": {"end": 12}}], conditions={})
    gm = gm_of(party)
    gm.press("Ayla")
    gm.press("Edit")
    gm.unfold("More stats")
    gm.enter({"One for each": True})
    gm.dialog.get_by_role("textbox", name="Hand").fill("2")
    gm.dialog.get_by_role("textbox", name="Foot").fill("3")
    gm.submit()
    # A location left empty has ordinary clothes, which isn't the same as 0.
    gm.press("Ayla")
    gm.press("Edit")
    gm.unfold("More stats")
    gm.dialog.get_by_role("textbox", name="Foot").fill("")
    gm.submit()
    assert party.read()["members"][0]["stats"]["frost_protection"] == {"hand": 2}
    for typed, frost in (("4", {"foot": 4}), ("", {})):
        gm.press("Ayla")
        gm.press("Overrule the status")
        gm.unfold("More options")
        gm.dialog.get_by_role("textbox", name="Foot").first.fill(typed)
        gm.submit()
        assert party.read()["members"][0]["status"]["frost"] == frost

    # An open sheet follows the party, and tells the time as the clock does. Frost heals every five days.
    gm.press("Ayla")
    ok(party.gm.post("/actions", {"type": "set-status", "member": "Ayla", "status": {"frost": {"foot": 4}}}))
    expect(gm.dialog.get_by_role("row", name="Frost Foot").get_by_role("cell", name="day 6")).to_be_visible()


def test_a_mistake_is_told_in_words_beside_its_field_and_loses_nothing(server, gm_of):
    party = server.party()
    gm = gm_of(party)
    gm.press("Add a member")
    gm.press("Add")
    expect(gm.fault_beside("Name")).to_have_text("This is needed.")
    gm.enter({"Name": "Bren", "Strength": 12.5})
    gm.press("Add")
    expect(gm.fault_beside("Strength")).to_have_text("Give a whole number.")
    gm.enter({"Strength": 12})
    gm.press("Add")
    expect(gm.fault_beside("Constitution")).to_contain_text("“Constitution”")
    gm.was_refused(400)
    gm.submit({"Constitution": 9})
    expect(gm.card("Bren")).to_be_visible()

    gm.press("Water")
    gm.press("Take some away")
    gm.enter({"Quarts": 13})
    gm.press("Take it away")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("holds only 12 quarts")
    expect(gm.field("Quarts")).to_have_value("13")
    gm.was_refused(409)
