"""The Supplies panel, used as a game master would."""

from playwright.sync_api import expect

from tests.support.server import ok

PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
AYLA, BREN = {"name": "Ayla"}, {"name": "Bren"}


def packed(server, *items, members=(AYLA, BREN), **more):
    return server.party(ruleset="none", members=list(members), conditions={}, supplies={"items": list(items)}, **more)


def held(party, *fields):
    return [tuple(line[field] for field in fields) for line in party.read()["supplies"]["items"]]


def test_adding_knows_the_usual_things_tops_up_and_asks_about_the_rest(server, gm_of):
    party = packed(server, {"item": "ration", "quantity": 11}, {"item": "water", "quantity": 1, "unit": "gallon"})
    gm = gm_of(party)
    for answers in (
        {"What": "trail rations", "Quantity": 10},
        {"What": "Waterskins", "Quantity": 4, "Carried in": "Ayla"},
        {"What": "Ale", "Quantity": "2,5", "Counted in": "Gallons"},
        {"What": "Waybread", "Food": True, "Quantity": 5},
    ):
        gm.press("Add supplies")
        gm.submit(answers)
    gm.press("Add supplies")
    gm.enter({"What": "Canoe", "Quantity": 1})
    gm.press("Add")
    expect(gm.dialog.get_by_role("alert")).to_have_text("Say whether it is food, drink or gear.")
    assert (gm.programmers_words(), gm.serious_findings()) == ([], [])
    gm.submit({"Gear": True, "Weight of each, lb": 100})
    assert held(party, "label", "kind", "quantity", "capacity", "weight_lb") == [
        ("Rations", "food", 21, None, 2),
        ("Water", "drink", 1, None, 8),
        ("Water", "drink", 4, 4, 4),
        ("Ale", "drink", 2.5, None, 8),
        ("Waybread", "food", 5, None, 2),
        ("Canoe", "gear", 1, None, 100),
    ]
    expect(gm.panel("Supplies")).to_contain_text("196 pounds")


def test_a_line_is_eaten_given_refilled_lit_and_freed(server, gm_of):
    party = packed(
        server,
        {"item": "ration", "quantity": 6},
        {"item": "water", "quantity": 1, "unit": "waterskin", "capacity": 4},
        {"item": "torch", "quantity": 3},
        {"item": "oatmeal", "quantity": 9, "for": ["bren"]},
    )
    gm = gm_of(party)
    supplies = gm.panel("Supplies")
    for name, action, answers in (
        ("Rations", "Eat or drink", {"Member": "Bren"}),
        ("Rations", "Give", {"Rations": 2, "To": "Ayla"}),
        ("Rations, Ayla's", "Add more", {"Rations": " 1 1/2"}),
        ("Torches", "Use", {}),
    ):
        gm.press(name)
        gm.press(action)
        gm.submit(answers)
    gm.press("Refill all")
    expect(supplies).to_contain_text("4 of 4 waterskins")
    gm.press("Light: Torches")
    expect(supplies).to_contain_text("1 lit · 1 hour to burn")
    gm.press("Put out: Torches")
    ok(party.gm.delete("/members/bren"))
    gm.press("Free it: Oatmeal")
    expect(supplies).not_to_contain_text("Only for")
    assert held(party, "quantity", "lit", "for") == [
        (3, 0, None),
        (4, 0, None),
        (2, 0, None),
        (9, 0, None),
        (3.5, 0, None),
    ]


def test_amounts_are_typed_in_the_partys_units_and_all_of_it_is_exact(server, gm_of):
    party = packed(server, {"item": "water", "quantity": 6.666667, "unit": "gallon"}, units="metric")
    gm = gm_of(party)
    gm.press("Water")
    gm.press("Take some away")
    gm.submit({"Litres": 3.785411784})
    assert held(party, "quantity") == [(5.666667,)]
    gm.press("Water")
    gm.press("Take some away")
    gm.press("All of it")
    expect(gm.field("Litres")).to_have_value("21.5")
    gm.submit()
    gm.press("Add supplies")
    gm.submit({"What": "Canoe", "Gear": True, "Quantity": 1, "Weight of each, kg": 4.5359237})
    assert held(party, "quantity", "weight_lb") == [(0, 8), (1, 10)]


def test_an_edit_sends_only_what_was_changed(server, gm_of):
    party = packed(server, {"item": "water", "quantity": 12}, {"item": "ale", "quantity": 1}, members=[AYLA])
    gm = gm_of(party)
    gm.press("Ale")
    gm.press("Edit")
    gm.submit({"Strike it from the list": True})
    gm.press("Sharing")
    gm.submit({"Sharing": "In party order"})
    # The gallon that is drunk while the form is open stays drunk.
    gm.press("Water")
    gm.press("Edit")
    party.advance()
    gm.unfold("More options")
    gm.submit({"Carried by": "Ayla"})
    assert (party.read()["supplies"]["sharing"], held(party, "quantity", "owner")) == ("in-order", [(8, "ayla")])


def test_thirty_members_and_sixty_lines_fit_a_phone(server, gm_of):
    members = [{"name": f"Porter {number}", "carries_lb": 60} for number in range(30)]
    kits = [{"item": "ration", "quantity": 5}, {"item": "waterskin", "quantity": 1, "capacity": 2}]
    items = [kit | {"owner": member["name"]} for member in members for kit in kits]
    gm = gm_of(packed(server, *items, members=members), **PHONE)
    supplies = gm.panel("Supplies")
    assert supplies.bounding_box()["height"] < PHONE["viewport"]["height"]
    supplies.get_by_text("In the packs of 30 members").last.click()
    gm.press("Refill all")
    expect(supplies.get_by_text("2 of 2 waterskins").last).to_be_visible()
    assert (gm.scrolls_sideways(), gm.serious_findings()) == (False, [])
    gm.enter({"Whose pack": "Porter 17's pack"})
    expect(supplies.get_by_role("listitem")).to_have_count(2)
    expect(supplies).to_contain_text("18 of 60 pounds")
