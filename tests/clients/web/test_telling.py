"""What the screen says of a change, and of the party, is so."""

import re

from playwright.sync_api import expect

from tests.support.server import LARDER, ok

NAMES = ("Ayla", "Bren", "Corvin", "Dessa", "Edric")
FIVE = {"ruleset": "dnd5e-2024", "members": [{"name": name, "stats": {"con": 10}} for name in NAMES], "conditions": {}}


def test_quick_taps_all_count_but_a_double_click_is_one(server, gm_of):
    party = server.party(LARDER)
    gm = gm_of(party)
    gm.clicks("Advance a watch", 5, apart_ms=250)
    gm.sees_day(1, 20)
    gm.clicks("Undo", 2, apart_ms=120)
    gm.press("Advance a day")
    gm.sees_day(2, 16)


def test_a_second_press_after_lost_replies_applies_once(server, gm_of):
    party = server.party(LARDER)
    gm = gm_of(party)

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    for opener, path, values, verb in (
        ("Add supplies", "**/actions", {"What": "Ale", "Quantity": 3}, "Add"),
        ("Add a member", "**/members/*", {"Name": "Bren"}, "Add"),
    ):
        gm.press(opener)
        gm.enter(values)
        gm.page.route(path, lose_the_reply)
        gm.press(verb)
        expect(gm.dialog.get_by_role("alert")).to_contain_text("Can't reach")
        gm.page.unroute(path)
        gm.submit()
    expect(gm.page.locator("#notice")).to_have_text("That had gone through already, so it wasn't done twice.")
    read = party.read()
    assert [line["quantity"] for line in read["supplies"]["items"][1:]] == [3]
    assert [member["name"] for member in read["members"]] == ["Ayla", "Bren"]
    gm.forget_errors("net::ERR_")


def test_undo_names_what_it_will_take_back_and_strikes_out_just_that(server, gm_of):
    party = server.party(**FIVE)
    gm = gm_of(party)
    undo, struck = gm.page.get_by_role("button", name="Undo"), gm.panel("Journal").locator("s")
    expect(undo).to_have_accessible_description("There is nothing to undo.")
    (removal,) = ok(party.gm.delete("/members/edric"))["events"]
    party.act("note", text="Farewell.")
    (death,) = party.act("set-status", member="Dessa", alive=False)["events"]
    expect(undo).to_have_accessible_description(f"Undo takes back: {death['text']}")
    undo.click()
    expect(struck).to_have_text([death["text"]])
    gm.press("Advance a watch")
    expect(undo).to_have_accessible_description("Undo takes back the last 4 hours.")
    undo.click()
    expect(undo).to_have_accessible_description(f"Undo takes back: {removal['text']}")
    expect(struck.filter(has_text=removal["text"])).to_have_count(0)
    undo.click()
    expect(struck.last).to_have_text(removal["text"])
    expect(struck.filter(has_text=re.compile("takes back|Farewell"))).to_have_count(0)


def test_undo_names_nothing_until_the_page_knows_what_it_would_take_back(server, gm_of):
    gm = gm_of(server.party(LARDER))
    undo, held = gm.page.get_by_role("button", name="Undo"), []
    expect(undo).to_have_accessible_description("There is nothing to undo.")
    gm.page.route("**/events?*", lambda request: held.append(request))
    gm.press("Advance a day")
    gm.sees_day(2)
    expect(undo).to_have_accessible_description("")
    gm.page.unroute("**/events?*")
    expect(undo).to_have_accessible_description("Undo takes back the last day.")


def test_harm_comes_first_and_what_changed_nothing_is_folded(server, gm_of):
    party = server.party(**FIVE)
    gm = gm_of(party)
    gm.press("Forced march")
    gm.enter({"Hours": 9, "We roll our own dice": True})
    gm.press("Do it")
    for name in NAMES:
        gm.roll(f"{name}, .*", 1 if name == "Bren" else 20)
    notice = gm.page.locator("#notice p")
    expect(notice.first).to_contain_text("Bren")
    expect(gm.panel("Journal").get_by_role("listitem")).to_have_text([re.compile("Bren")])
    gm.unfold("4 checks changed nothing")

    # With five levels of exhaustion, a day without water is the sixth.
    for name in NAMES:
        party.act("set-status", member=name, status={"exhaustion": 5})
    party.act("remove-stock", id="skins", quantity=12)
    gm.enter({"We roll our own dice": False})
    gm.press("Advance a day")
    deaths = [re.compile(f"{name} dies") for name in NAMES]
    expect(notice).to_contain_text(deaths)
    assert re.search(r"\bdies\b", gm.panel("Journal").get_by_role("listitem").first.inner_text())
    expect(gm.panel("Journal").get_by_role("listitem").filter(has_text="Ayla").last).to_contain_text("20")


def test_a_notice_repeats_no_journal_that_is_on_view_and_a_tap_clears_it(server, gm_of):
    party = server.party(LARDER)
    gm = gm_of(party, viewport={"width": 1280, "height": 800})
    notice = gm.page.locator("#notice")
    gm.press("Advance a day")
    expect(notice).to_contain_text("Day 1 ends.")
    expect(notice).not_to_be_in_viewport()
    party.act("remove-stock", id="food", quantity=99_999)
    gm.press("Advance a day")
    expect(notice).to_have_text(re.compile("^There isn't enough food[^.]*.$"))
    expect(notice).to_be_in_viewport()

    gm.page.set_viewport_size({"width": 375, "height": 667})
    gm.press("Advance a day")
    expect(notice).to_contain_text("Day 3 ends.")
    expect(notice).to_be_in_viewport()
    notice.click()
    assert notice.inner_text() == ""


def test_notes_are_written_and_a_secret_one_reaches_no_player(server, visitor, gm_of):
    party = server.party(LARDER, calendar={"start": {"month": 6, "day": 30}})
    party.advance()
    gm, player = gm_of(party), visitor().open(server.url, party.tokens["player"])
    for text, secret in (("The guide is a spy.", True), ("We camp by the bridge.", False)):
        gm.press("Write a note")
        gm.submit({"Text": text, "Secret": secret})
    expect(gm.page.locator("#notice")).to_have_text("We camp by the bridge.")
    expect(gm.panel("Journal")).to_contain_text("The guide is a spy.Secret from players")
    expect(player.panel("Journal").get_by_role("heading", level=3)).to_have_text(["Day 2 · 1 July", "Day 1 · 30 June"])
    expect(player.panel("Journal").get_by_role("list").first).to_have_text(
        re.compile("^0hWe camp by the bridge.[^.]*$")
    )


def test_conditions_say_where_they_come_from_and_figures_follow_the_units(server, gm_of):
    # A mean of 5 mph is a calm, and its peaks by day are a breeze.
    weather = {"climate": {"high_f": 86, "low_f": 50, "spread_f": 0, "wet_days": 0, "wind_mph": 5}, "seed": 1}
    party = server.party(ruleset="dnd5e-2014", conditions={}, weather=weather)
    gm = gm_of(party)
    expect(gm.panel("Conditions")).to_contain_text("50 °F, from the weather")
    expect(gm.panel("Conditions").get_by_text("Humidity")).to_be_hidden()
    gm.page.get_by_text("with no effect under these rules").click()
    expect(gm.panel("Conditions").get_by_text("Humidity")).to_be_visible()
    expect(gm.panel("Conditions")).to_contain_text("calm by night", ignore_case=True)
    gm.go("Set-up")
    gm.press("Name and options")
    gm.submit({"Units": "°C, kilometres, kilograms and litres"})
    gm.go("Play")
    expect(gm.panel("Conditions")).to_contain_text("10 °C, from the weather")
    expect(gm.card("Ayla")).to_contain_text("Water: needs 3.8 litres")

    gm.press("Change the conditions")
    gm.enter({"Temperature, °C": 200})
    gm.press("Set")
    expect(gm.fault_beside("Temperature, °C")).to_have_text("Give 150 or less.")
    gm.submit({"Temperature, °C": "35"})
    gm.press("Ayla")
    gm.press("Edit")
    gm.unfold("Appetite and load")
    gm.submit({"Grazes": True, "Can carry, kg": "45,359237", "Other load, kg": "20 lbs"})
    read = party.read()
    assert read["conditions"]["temperature_f"] == 95
    assert [read["members"][0][name] for name in ("grazes", "carries_lb", "other_load_lb")] == [True, 100, 20]


def test_a_likely_misreading_is_put_to_the_game_master(server, gm_of):
    party = server.party(ruleset="pf2e", members=[], conditions={})
    gm = gm_of(party)
    gm.press("Add a member")
    gm.enter({"Name": "Ayla", "Constitution modifier": 14, "Hit points": 20})
    gm.press("Add")
    expect(gm.dialog.get_by_role("heading")).to_have_text("Is that what you meant?")
    expect(gm.dialog).to_contain_text("14")
    assert gm.programmers_words() == []
    gm.submit()
    assert party.read()["members"] == []


def test_a_warning_about_what_changed_nothing_offers_no_undo(server, gm_of):
    party = server.party(LARDER)
    party.advance()
    gm = gm_of(party)
    gm.press("Give a meal")
    gm.submit()
    expect(gm.page.locator("#notice")).to_have_text(party.journal()[-1]["text"])


def test_a_long_list_and_days_taken_back_are_each_told_as_one_thing(server, gm_of):
    party = server.party(camp={"fire": "always", "gathers_wood": False}, conditions={"water_at_hand": True})
    party.act("add-stock", items=[{"item": item, "quantity": 20} for item in ("firewood", "ration", "torch")])
    gm = gm_of(party)
    undo, journal = gm.page.get_by_role("button", name="Undo"), gm.panel("Journal")
    expect(undo).to_have_accessible_description(re.compile("Undo takes back 3 entries, from: .* firewood"))
    for _ in range(4):
        party.act("advance", days=1)
    gm.sees_day(5)
    expect(journal).to_contain_text("small thing")
    expect(journal).not_to_contain_text("changed nothing")
    for day in (4, 3, 2, 1):
        undo.click()
        gm.sees_day(day)
    expect(journal.locator("summary:visible").first).to_have_text(re.compile(r"Days \d to 4 were taken back"))
