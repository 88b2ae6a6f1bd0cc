"""The quiet forecast that follows a change to the set-up."""

from playwright.sync_api import expect

from tests.support.programs import eventually

PHONE = {"width": 375, "height": 700}
# Ninety-six miles take four days, at a gallon a day.
THIRSTY = {
    "ruleset": "dnd5e-2014",
    "seed": 1,
    "members": [{"id": "bren", "name": "Bren", "stats": {"con": 14}}],
    "supplies": {"items": [{"item": "water", "quantity": 1, "unit": "gallon"}]},
    "conditions": {"food_at_hand": True},
    "route": {"legs": [{"miles": 96}]},
}
AT_HAND = {"food_at_hand": True, "water_at_hand": True}
PAST_THE_PAUSE_MS = 1200


def hold_forecasts(gm):
    held = []
    gm.page.route("**/forecast", lambda request: held.append(request))
    return held


def wait_for(gm, test):
    eventually(lambda: gm.page.wait_for_timeout(20) or test())


def place_before_the_warning(gm, held, control):
    """Where it is while the forecast is held, which is then let through."""
    wait_for(gm, lambda: held)
    place = control.bounding_box()
    held.pop().continue_()
    return place


def test_it_warns_on_the_first_screen_and_one_press_mends_it(server, visitor):
    party, gm = server.party(**THIRSTY), visitor(viewport=PHONE)
    held = hold_forecasts(gm)
    gm.open(server.url, party.tokens["gm"])
    a_day, warning = gm.page.get_by_role("button", name="Advance a day"), gm.panel("Before setting out")
    place = place_before_the_warning(gm, held, a_day)
    gm.page.unroute("**/forecast")
    expect(warning).to_contain_text("The water runs out on the second day.")
    expect(warning).to_contain_text("Carry another 3 gallons of water.")
    expect(warning).to_be_in_viewport(ratio=1)
    assert a_day.bounding_box() == place
    assert (gm.programmers_words(), gm.serious_findings(), gm.scrolls_sideways()) == ([], [], False)

    warning.get_by_role("button", name="Do this").click()
    expect(warning).to_be_hidden()
    assert party.read()["supplies"]["water_days"] == 4
    gm.press("Undo")
    expect(warning).to_be_visible()


def test_it_stays_dismissed_until_the_set_up_changes_and_play_doesnt_wake_it(server, gm_of):
    party = server.party(**THIRSTY)
    gm = gm_of(party)
    warning = gm.panel("Before setting out")
    gm.press("Dismiss this warning")
    held = hold_forecasts(gm)
    gm.page.reload()
    gm.press("Advance a day")
    gm.sees_day(2)
    party.act("add-stock", items=[{"item": "ration", "quantity": 1}])
    expect(gm.panel("Supplies")).to_contain_text("Ration")
    gm.page.wait_for_timeout(PAST_THE_PAUSE_MS)
    assert (held, warning.count()) == ([], 0)

    gm.page.unroute("**/forecast")
    party.act("set-route", route={"legs": [{"miles": 240}]})
    expect(warning).to_contain_text("The water runs out on the first day.")


def test_after_days_in_town_it_looks_again_when_the_party_marches_on_or_its_supplies_change(server, gm_of):
    legs = [{"land": "town", "miles": 1}, {"miles": 96}]
    party = server.party(**THIRSTY | {"route": {"legs": legs, "halted": True}})
    party.advance()
    gm = gm_of(party)
    warning = gm.panel("Before setting out")
    gm.press("March on")
    expect(warning).to_contain_text("The water runs out")
    gm.press("Dismiss this warning")
    party.act("add-stock", items=[{"item": "water", "quantity": 1, "unit": "gallon"}])
    expect(warning).to_be_visible()


def test_a_press_doesnt_wait_for_it_and_drops_its_request(server, visitor):
    party, gm, dropped = server.party(**THIRSTY), visitor(), []
    held = hold_forecasts(gm)
    gm.page.on("requestfailed", lambda request: dropped.append(request.url))
    gm.open(server.url, party.tokens["gm"])
    wait_for(gm, lambda: held)
    gm.press("Advance a day")
    gm.sees_day(2)
    wait_for(gm, lambda: held[0].request.url in dropped)
    expect(gm.panel("Before setting out")).to_have_count(0)


def test_it_says_calmly_that_it_couldnt_look_and_nothing_to_players(server, visitor):
    party, gm, player = server.party(**THIRSTY), visitor(), visitor()
    held, players = hold_forecasts(gm), hold_forecasts(player)
    player.open(server.url, party.tokens["player"])
    gm.open(server.url, party.tokens["gm"])
    wait_for(gm, lambda: held)
    held[0].continue_(post_data={"days": 0})
    wait_for(gm, lambda: gm.errors)
    gm.was_refused(400)
    expect(gm.panel("Before setting out")).to_contain_text("Waterskin couldn't look ahead for trouble.")
    player.page.wait_for_timeout(PAST_THE_PAUSE_MS)
    assert (players, gm.page.locator("#notice").inner_text()) == ([], "")
    gm.page.unroute("**/forecast")
    gm.go("Run a forecast")
    expect(gm.panel("Will we make it?")).to_be_visible()


def test_on_a_great_expedition_it_looks_as_far_as_it_may_and_says_how_far(server, gm_of):
    # It plays 4,000 member-days, which for a hundred sailors are 40 of the road's 50 days.
    crew = {"members": [{"name": "Sailors", "count": 100}], "route": {"legs": [{"miles": 50 * 24}]}}
    party = server.party(**THIRSTY | crew | {"ruleset": "none", "conditions": AT_HAND})
    warning = gm_of(party).panel("Before setting out")
    expect(warning).to_contain_text("no trouble in the next 40 days, but hasn't looked further.")


def test_trouble_early_on_a_road_too_long_to_forecast_is_still_told(server, gm_of):
    party = server.party(**THIRSTY | {"route": {"legs": [{"miles": 400 * 24}]}})
    warning = gm_of(party).panel("Before setting out")
    expect(warning).to_contain_text("In the next 366 days: The water runs out on the second day.")


def test_it_doesnt_vouch_for_a_road_whose_end_it_never_saw(server, gm_of):
    # A forecast allows twice the two days that the road should take.
    party = server.party(**THIRSTY | {"conditions": AT_HAND, "route": {"legs": [{"miles": 48, "lost_chance": 1}]}})
    warning = gm_of(party).panel("Before setting out")
    expect(warning).to_contain_text("no trouble in the next 4 days, but hasn't looked further.")


def test_when_nothing_helps_it_says_whether_the_party_lives(server, gm_of):
    # A dry day costs one level of exhaustion, and six kill.
    party = server.party(**THIRSTY)
    party.advance()
    gm = gm_of(party)
    gm.press("Turn back")
    warning = gm.panel("Before setting out")
    expect(warning).to_contain_text("nothing else that was tried helps.")
    expect(warning).to_contain_text("Everybody lives: 100%.")


def test_the_hexes_stay_under_the_thumb_as_it_comes_and_goes(server, visitor):
    party = server.party(**THIRSTY | {"route": None, "atlas": {"regions": [{"name": "Downs", "land": "plains"}]}})
    gm = visitor(viewport=PHONE)
    held = hold_forecasts(gm)
    gm.open(server.url, party.tokens["gm"])
    a_hex, warning = gm.page.get_by_role("button", name="Travel one hex of Downs"), gm.panel("Before setting out")
    place = place_before_the_warning(gm, held, a_hex)
    expect(warning).to_be_in_viewport(ratio=1)
    assert a_hex.bounding_box() == place
    a_hex.click()
    expect(warning).to_be_hidden()
    assert a_hex.bounding_box() == place


def test_in_town_the_first_screen_has_the_days_carried_and_the_supplies_are_a_press_away(server, gm_of):
    members = [{"name": name, "kind": "person"} for name in ("Ayla", "Bren")]
    supplies = {"items": [{"item": "ration", "quantity": 10, "food_days": 1}]}
    party = server.party(ruleset="dnd5e-2024", starter="jungle", members=members, supplies=supplies)
    gm = gm_of(party, viewport=PHONE)
    expect(gm.page.locator(".gauge.food")).to_have_text("FoodAt hand5 days carried")
    add = gm.page.get_by_role("button", name="Add supplies")
    expect(add).not_to_be_in_viewport()
    gm.press("Food in the supplies")
    expect(add).to_be_in_viewport(ratio=1)
