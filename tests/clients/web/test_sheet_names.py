"""Adding things by the names on a character sheet, and what the page asks about water and lights."""

from playwright.sync_api import expect

from tests.clients.web.test_packs import PHONE, held, packed


def test_a_pasted_list_shows_how_each_line_was_read(server, gm_of):
    party = packed(server, {"item": "torch", "quantity": 1, "owner": "ayla"})
    gm = gm_of(party, **PHONE)
    gm.press("Add supplies")
    gm.press("Paste a list")
    sheet = "- Rations (1 week)\n\n10 torches\nWaterskin\nTent, two-person\n<b>Pitons</b> (10)\n3 Waybread\nEquipment"
    gm.enter({"One thing to a line": sheet, "Carried in": "Ayla"})
    read = ["7 rations", "10 torches", "1 waterskin of water", "1 tent", "<b>Pitons</b>", "Waybread", "Equipment"]
    expect(gm.dialog.locator(".readings strong")).to_contain_text(read)
    assert (gm.scrolls_sideways(), gm.programmers_words(), gm.serious_findings()) == (False, [], [])
    gm.submit({"3 Waybread": "A day's food", "Equipment": "Leave out"})
    assert held(party, "label", "kind", "quantity", "capacity") == [
        ("Torches", "gear", 11, None),
        ("Rations", "food", 7, None),
        ("Water", "drink", 1, 1),
        ("Tents", "gear", 1, None),
        ("<b>Pitons</b>", "gear", 10, None),
        ("Waybread", "food", 3, None),
    ]
    assert set(held(party, "owner")) == {("ayla",)}


def test_the_same_words_give_the_same_lines_on_the_page_as_in_a_new_party(server, gm_of):
    things = {"Torches (6)": 2, "Waterskins": 16, "Oil (1 pint)": 3, "Water (2 gallons)": 1, "Tent": 1, "Tents": 2}
    party = packed(server)
    gm = gm_of(party)
    for what, quantity in things.items():
        gm.press("Add supplies")
        gm.submit({"What": what, "Quantity": quantity})
    del things["Tent"]
    # The gallons don't fit in the skins, so they make a line of their own.
    made = packed(server, *({"name": name, "quantity": count} for name, count in (things | {"Tents": 3}).items()))
    fields = "item", "quantity", "unit", "capacity", "refills_to", "weight_lb"
    assert held(party, *fields) == held(made, *fields)


def test_the_page_asks_about_containers_and_relighting_and_loses_a_pack(server, gm_of):
    lights = [{"item": item, "quantity": 2, "owner": "ayla"} for item in ("lantern", "lamp-oil")]
    party = packed(server, {"item": "waterskin", "quantity": 16}, *lights)
    gm = gm_of(party, **PHONE)
    for containers in ("Are lost too", "Are kept: the water was poured out"):
        gm.press("Water")
        gm.press("Take some away")
        gm.enter({"Waterskins": 6, "The containers": containers})
        gm.submit()
    gm.press("Lanterns, Ayla's")
    gm.press("Light several, or keep one lit")
    gm.submit({"When one is spent, light another": True})
    assert held(party, "quantity", "capacity", "light_hours") == [(4, 10, None), (2, None, 12), (2, None, None)]
    gm.press("Add supplies")
    gm.enter({"What": "Torches (6)"})
    expect(gm.dialog).to_contain_text("Read as 6 torches.")
    gm.submit()
    gm.press("Lose a pack")
    gm.submit({"Member": "Ayla"})
    assert held(party, "quantity") == [(4,), (0,), (0,), (6,)]
