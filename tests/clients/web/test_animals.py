"""Animals, loads, afflictions and losses."""

from playwright.sync_api import expect

CARAVAN = {
    "ruleset": "none",
    "conditions": {"terrain": "barren", "water_at_hand": True},
    "members": [{"name": "Ayla", "carries_lb": 60}, {"name": "Mule", "grazes": True, "carries_lb": 400}],
    "supplies": {"items": [{"item": "ration", "quantity": 40, "owner": "ayla"}, {"item": "fodder", "quantity": 2}]},
}


def test_a_game_master_sees_fodder_and_loads_and_deals_out_misfortune(server, gm_of):
    party = server.party(**CARAVAN)
    gm = gm_of(party, viewport={"width": 375, "height": 740})
    expect(gm.page.get_by_label("The clock")).to_contain_text("Fodder Low 2 days")
    expect(gm.panel("Supplies")).to_contain_text("Ayla 20 pounds over80 of 60 pounds")

    gm.press("Afflict")
    gm.submit({"Member": "Ayla", "With what": "Swamp fever", "For how many days": 3})
    expect(gm.card("Ayla")).to_contain_text("Swamp fever 3 days left")
    assert gm.card("Ayla").inner_text().count("Swamp fever") == 1
    assert not gm.scrolls_sideways()
    gm.press("Cure Ayla of Swamp fever")
    expect(gm.card("Ayla")).to_contain_text("Well.")

    gm.press("Lose a share")
    gm.submit({"Of the food, %": 25})
    assert [line["quantity"] for line in party.read()["supplies"]["items"]] == [30, 1.5]

    gm.press("Mule")
    gm.press("Edit")
    gm.submit({"Grazes": False})
    assert [party.read()["members"][1][name] for name in ("animal", "grazes")] == [True, False]


def test_a_warning_about_fodder_does_not_move_the_buttons(server, gm_of):
    party = server.party(**CARAVAN)
    gm = gm_of(party, viewport={"width": 1280, "height": 800})
    clock, a_day = gm.page.get_by_label("The clock"), gm.page.get_by_role("button", name="Advance a day")
    expect(clock).to_contain_text("Fodder Low")
    place = a_day.bounding_box()
    party.act("add-stock", items=[{"item": "fodder", "quantity": 20}])
    expect(clock).not_to_contain_text("Fodder")
    assert a_day.bounding_box() == place
