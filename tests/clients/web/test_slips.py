"""A slip of the hand, or of the network, loses nothing and does nothing twice."""

from playwright.sync_api import expect

from tests.support.server import ADMIN_KEY, LARDER, ok


def lose_the_reply(route):
    route.fetch()
    route.abort()


def test_a_lost_reply_makes_no_later_press_pass_for_a_second_try(server, gm_of):
    party = server.party(LARDER, members=[])
    gm = gm_of(party)
    gm.page.route("**/actions", lose_the_reply)
    gm.press("Add supplies")
    gm.enter({"What": "Torches", "Quantity": 5})
    gm.press("Add")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Can't reach")
    gm.page.unroute("**/actions")
    gm.press("Cancel")
    party.advance(2)
    gm.sees_day(3)
    gm.press("Add supplies")
    gm.submit({"What": "Torches", "Quantity": 5})
    assert party.read()["supplies"]["items"][1]["quantity"] == 10

    def lose_a_day():
        gm.page.route("**/advance", lose_the_reply)
        gm.press("Advance a day")
        expect(gm.page.locator("#notice")).to_contain_text("Can't reach")
        gm.page.unroute("**/advance")

    lose_a_day()
    gm.sees_day(4)
    gm.press("Advance a day")
    expect(gm.page.locator("#notice")).to_contain_text("gone through already")
    assert party.read()["hour"] == 3 * 24

    lose_a_day()
    party.advance()
    gm.sees_day(6)
    gm.press("Advance a day")
    gm.sees_day(7)

    # Nothing else happens, but the page has long shown that the day passed.
    lose_a_day()
    gm.sees_day(8)
    gm.page.evaluate("() => { const now = performance.now.bind(performance); performance.now = () => now() + 60_000 }")
    gm.press("Advance a day")
    gm.sees_day(9)
    gm.forget_errors("net::ERR_")


def test_a_tap_that_waits_behind_a_lost_reply_still_counts(server, gm_of):
    party = server.party(LARDER)
    gm, keys = gm_of(party), []

    def lose_the_first(route):
        keys.append(route.request.headers["idempotency-key"])
        lose_the_reply(route) if keys[-1] == keys[0] else route.continue_()

    gm.page.route("**/advance", lose_the_first)
    gm.clicks("Advance a day", 2, apart_ms=250)
    gm.sees_day(3)
    gm.forget_errors("net::ERR_")


def test_a_half_filled_dialog_is_not_discarded_without_a_question(server, gm_of):
    gm = gm_of(server.party(LARDER))
    gm.press("Write a note")
    gm.page.keyboard.press("Escape")
    expect(gm.dialog).to_have_count(0)

    gm.press("Write a note")
    gm.enter({"Text": "The guide is"})
    for _ in range(3):
        gm.page.keyboard.press("Escape")
        expect(gm.dialog.get_by_role("heading")).to_have_text("Discard what you entered?")
        gm.page.keyboard.press("Escape")
        expect(gm.field("Text")).to_have_value("The guide is")
    gm.press("Close")
    gm.press("Keep editing")
    expect(gm.field("Text")).to_be_visible()
    gm.press("Close")
    gm.press("Discard")
    expect(gm.dialog).to_have_count(0)


def test_a_second_ayla_is_asked_about(server, gm_of):
    party = server.party(LARDER)
    gm = gm_of(party)
    gm.press("Add a member")
    gm.enter({"Name": " ayla"})
    gm.press("Add")
    expect(gm.dialog.get_by_role("heading")).to_have_text("Another Ayla?")
    gm.press("Change the name")
    gm.submit({"Name": "Bren"})
    gm.press("Bren")
    gm.press("Edit")
    gm.enter({"Name": "Ayla"})
    gm.press("Save")
    gm.press("Use it anyway")
    expect(gm.card("Ayla")).to_have_count(2)


def test_a_ration_that_could_be_a_share_or_a_percentage_is_asked_about(server, gm_of):
    party = server.party()
    gm = gm_of(party)
    gm.press("Change the conditions")
    for typed, both in (("0.5", "50% or 0.5%"), ("1", "100% or 1%")):
        gm.enter({"Food ration, %": typed})
        gm.press("Set")
        expect(gm.fault_beside("Food ration, %")).to_contain_text(both)
    gm.submit({"Food ration, %": "50", "Water ration, %": "0.5%"})
    conditions = party.read()["conditions"]
    assert (conditions["food_ration"], conditions["water_ration"]) == (0.5, 0.005)


def test_a_metric_party_is_offered_no_quarts(server, visitor):
    gm = visitor().open(server.url, ADMIN_KEY)
    gm.begins_a_bare_party()
    gm.enter({"Units": "°C, kilometres, kilograms and litres"})
    gm.page.get_by_text(ok(server.admin.get("/v1/rulesets/pf2e"))["name"], exact=True).click()
    assert "quart" not in gm.page.locator("form").text_content().lower()
    gm.press("Make the party")
    gm.press("Add supplies")
    for what, unit in (("Water", "Litres"), ("Food", "Kilograms")):
        gm.enter({"What": what})
        expect(gm.field("Counted in").locator(":checked")).to_have_text(unit)
        assert not {"Quarts", "Pints", "Gallons", "Pounds"} & {
            *gm.field("Counted in").locator("option").all_inner_texts()
        }
    made = ok(server.admin.get(f"/v1/parties/{gm.page.url.rpartition('/')[2]}"))
    (water,) = [line for line in made["supplies"]["items"] if line["item"] == "water"]
    # The example's 12 quarts are 11.36 litres.
    assert (water["quantity"], water["unit"], made["options"]["water_quarts"]) == (11.4, "litre", 2)
