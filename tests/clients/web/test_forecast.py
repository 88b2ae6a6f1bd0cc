"""The forecast tab."""

import re
from math import sqrt

from playwright.sync_api import expect

from tests.support.programs import eventually
from tests.support.server import ok

BREN = {"id": "bren", "name": "Bren", "stats": {"con": 14}}
PHONE = {"viewport": {"width": 375, "height": 700}}
INN, RIVER = {"food_at_hand": True}, {"water_at_hand": True}
OUT_OF_DATE = "changed since this forecast"


def gallons(quantity):
    return {"items": [{"item": "water", "quantity": quantity, "unit": "gallon"}]}


def open_forecast(server, gm_of, settings=None, **body):
    party = server.party(**{"ruleset": "dnd5e-2014", "members": [BREN], "supplies": {"items": []}} | body)
    gm = gm_of(party, **settings or {})
    gm.go("Forecast")
    return party, gm


def plan(gm, name):
    return gm.page.get_by_role("group", name=f"Plan {name}")


def verdict(gm, name):
    return gm.page.get_by_role("region", name=f"Plan {name}", exact=True)


def run(gm, trials=20):
    if not gm.field("Times to play it").is_visible():
        gm.unfold("More options")
    gm.enter({"Times to play it": trials})
    gm.press("Run the forecast")
    expect(verdict(gm, "A")).to_contain_text(f"From {trials:,} journeys")
    expect(gm.page.get_by_text(OUT_OF_DATE)).to_have_count(0)
    expect(gm.page.locator(".progress")).to_be_empty()


def test_it_leads_with_the_arrival_the_risk_and_the_load_and_plan_b_changes_plan_a(server, gm_of):
    farmland = {"miles": 114, "conditions": {"terrain": "settled"}}  # Out in the wilds, nothing could be bought.
    journey = {"route": {"legs": [farmland]}, "calendar": {"start": {"month": 6, "day": 1}}, "units": "metric"}
    party, gm = open_forecast(server, gm_of, PHONE, supplies=gallons(1), conditions=INN, **journey)
    expect(gm.page.get_by_role("button", name="Run the forecast")).to_be_in_viewport(ratio=1)
    party.advance()
    plan(gm, "B").get_by_label("Pace").select_option("Fast")
    plan(gm, "A").get_by_text("Weather and more").click()
    plan(gm, "A").get_by_label("Temperature, °C", exact=True).fill("20")
    gm.page.reload()
    run(gm)
    # Ninety miles are left, which take four days, or three at a fast pace. Thirst halves the speed on the third.
    a, b = verdict(gm, "A"), verdict(gm, "B")
    expect(a).to_contain_text("20 °C to the end of the route.")
    expect(a).to_contain_text("Bren dies in every journey, of thirst.")
    expect(a).to_contain_text("Doesn't arriveNobody lives to get there.")
    expect(a).to_contain_text(re.compile(r"Carry another 15(\.1)? litres of water"))
    expect(b).to_contain_text("The same, with a fast pace.")
    expect(b).to_contain_text(re.compile(r"Carry another 11(\.4)? litres of water"))

    a.get_by_role("button", name="Do this: Carry another").click()
    expect(gm.page.get_by_text("The party has followed the advice.")).to_be_in_viewport()
    expect(gm.page.get_by_role("button", name="Do this")).to_have_count(0)
    gm.press("Run it again")
    expect(a).to_contain_text("Arrives on 5 June, day 5, after 4 days")
    expect(b).to_contain_text("Arrives on 4 June, day 4, after 3 days")
    expect(gm.page.get_by_text("Plan B arrives about 1 day sooner, and neither is clearly safer.")).to_be_visible()
    expect(a).to_contain_text("100% chance that everybody lives")
    expect(a).to_contain_text("The supplies last.")
    gm.page.get_by_text("As a table").first.click()
    expect(gm.page.get_by_role("row", name="2 June").first).to_contain_text("106.2 km")
    assert (gm.programmers_words(), gm.serious_findings(), gm.scrolls_sideways()) == ([], [], False)


def test_advice_that_is_taken_back_leaves_the_forecast_standing_but_other_changes_do_not(server, gm_of):
    journey = {"route": {"legs": [{"miles": 96}]}, "calendar": {"start": {"month": 6, "day": 1}}}
    party, gm = open_forecast(server, gm_of, supplies=gallons(1), conditions=INN, **journey)
    run(gm)
    follow, back = (gm.page.get_by_role("button", name=name) for name in ("Do this: Carry another", "Take it back"))
    follow.first.click()
    back.click()
    expect(gm.page.locator(".stale-notice")).to_be_empty()
    assert party.read()["supplies"]["water_days"] == 1
    follow.first.click()
    expect(back).to_be_visible()
    party.act("add-stock", items=[{"item": "ration", "quantity": 1}])
    expect(gm.page.get_by_text(f"The party has {OUT_OF_DATE}")).to_be_visible()
    expect(back).to_have_count(0)
    run(gm)
    expect(verdict(gm, "A")).to_contain_text("Arrives on 4 June, after 4 days")


def test_a_mule_does_not_make_the_journey_for_the_dead(server, gm_of):
    party, gm = open_forecast(server, gm_of, members=[BREN, {"name": "Mule", "kind": "mule"}])
    party.act("set-status", member="bren", alive=False)
    gm.page.reload()
    gm.press("Run the forecast")
    expect(gm.page.get_by_text("There is nobody to make the journey.")).to_be_visible()


def test_plan_b_tries_another_route_and_the_plans_outlast_a_reload(server, gm_of):
    party, gm = open_forecast(server, gm_of, conditions=INN | RIVER, route={"legs": [{"miles": 48}]})
    before = party.read()
    gm.press("Another route…")
    gm.submit({"Length": 240})
    plan(gm, "A").get_by_label("Food ration").select_option("Half")
    gm.page.reload()
    run(gm)
    expect(verdict(gm, "A")).to_contain_text("Food ration 50% to the end of the route.")
    expect(verdict(gm, "A")).to_contain_text("Arrives on day 2")
    expect(verdict(gm, "B")).to_contain_text("Arrives on day 10")
    assert party.read() == before
    gm.press("Don't try another route")
    expect(gm.page.get_by_text(f"The plans have {OUT_OF_DATE}")).to_be_visible()
    run(gm)
    expect(verdict(gm, "B")).to_have_count(0)


def test_kept_plans_follow_the_party_along_the_road_and_past_its_end(server, gm_of):
    party, gm = open_forecast(server, gm_of, conditions=INN | RIVER, route={"legs": [{"miles": 48}]})
    gm.press("Another route…")
    gm.submit({"Length": 240})
    party.advance()
    expect(plan(gm, "B")).to_contain_text("The party has moved on")
    run(gm)
    expect(verdict(gm, "B")).to_have_count(0)
    party.advance()
    expect(plan(gm, "A").get_by_label("Days")).to_have_value("7")
    run(gm)
    expect(verdict(gm, "A")).to_contain_text("Going on as now for 7 days.")


def test_it_shows_a_first_look_and_progress_and_then_the_exact_odds(server, gm_of):
    # On half water, each day is a DC 15 save, which +2 fails 12 times in 20. A first failure costs one level, and
    # each later one two. From three levels it has disadvantage, and six kill: so only four failures in four days do.
    dead = 0.6 * 0.6 * (1 - 0.4**2) ** 2
    _, gm = open_forecast(server, gm_of, supplies=gallons(4), conditions=INN)
    plan(gm, "A").get_by_label("Days").fill("4")
    plan(gm, "B").get_by_label("Water ration").select_option("Half")
    gm.unfold("More options")
    gm.enter({"Times to play it": 4000})
    # The full runs are held up, so that however quick the server is, the first look can be seen.
    held = []

    def hold(route):
        return held.append(route) if route.request.post_data_json["trials"] == 4000 else route.continue_()

    gm.page.route("**/forecast", hold)
    gm.page.evaluate("""() => {
        window.seen = new Set();
        const look = () => seen.add(document.querySelector(".progress").innerText);
        new MutationObserver(look).observe(document.querySelector(".progress"), {subtree: true, childList: true});
    }""")
    gm.press("Run the forecast")
    half = verdict(gm, "B")
    expect(half).to_contain_text("A first look, from only 50 journeys")
    eventually(lambda: gm.page.wait_for_timeout(10) or len(held) == 2)
    for request in held:
        request.continue_()
    expect(half).to_contain_text("From 4,000 journeys")
    assert "Plan B: playing the journey, 4,000 of 4,000" in " ".join(gm.page.evaluate("[...seen]"))
    shown = int(half.locator(".survival .headline strong").inner_text().removesuffix("%")) / 100
    assert abs(shown - (1 - dead)) <= 0.005 + 5 * sqrt(dead * (1 - dead) / 4000)
    # The exact chance is 25.4%, so a sample may round either way.
    expect(half).to_contain_text(re.compile(r"Bren dies of thirst in about [23] journeys in 10\."))
    expect(verdict(gm, "A").locator(".survival .headline strong")).to_have_text("100%")
    gm.page.get_by_role("slider").press("ArrowLeft")
    expect(gm.panel("Day by day, plan B").locator(".fates")).to_contain_text("100% alive, most likely")


def test_the_same_plan_gets_the_same_odds_each_time(server, gm_of):
    _, gm = open_forecast(server, gm_of, supplies=gallons(4), conditions=INN | {"water_ration": 0.5})
    plan(gm, "A").get_by_label("Days").fill("4")
    shown = set()
    for _ in range(3):
        gm.page.reload()
        run(gm, trials=100)
        shown.add(verdict(gm, "A").locator(".survival").inner_text())
    assert len(shown) == 1


def test_plan_b_has_plan_as_stretches_and_weather(server, gm_of):
    _, gm = open_forecast(server, gm_of, supplies=gallons(4), conditions=INN, hour=240)
    a = plan(gm, "A")
    a.get_by_label("Days").fill("4")
    a.get_by_text("Weather and more").click()
    a.get_by_label("Water at hand").select_option("Yes")
    a.get_by_role("button", name="Add a stretch").click()
    gm.press("Run the forecast")
    expect(a.get_by_role("alert")).to_have_text("This is needed.")
    gm.page.keyboard.type("5")
    a.get_by_text("Weather and more").last.click()
    a.get_by_label("Temperature").last.fill("110")
    plan(gm, "B").get_by_label("Food ration").select_option("Half")
    run(gm)
    # The river doesn't follow them: five hot days need ten gallons, and four last through days 15 and 16.
    for name in "AB":
        expect(verdict(gm, name)).to_contain_text("Carry another 6 gallons of water")
        expect(verdict(gm, name)).to_contain_text("The water runs out on the seventh day")


def test_it_does_not_promise_what_it_cannot(server, gm_of):
    members = [BREN | {"conditions": {"food_ration": 1}}, {"id": "cora", "name": "Cora", "stats": {"con": 10}}]
    party, gm = open_forecast(server, gm_of, members=members, conditions=INN)
    party.act("set-status", member="cora", alive=False)
    gm.page.reload()
    plan(gm, "A").get_by_label("Water ration").select_option("A quarter")
    plan(gm, "A").get_by_label("Food ration").select_option("Half")
    run(gm)
    a = verdict(gm, "A")
    expect(a).to_contain_text("Bren's own conditions overrule the plan's: food ration 100%.")
    expect(a).to_contain_text("0% chance that nobody else dies")
    expect(a).to_contain_text("Nothing that was tried helps.")
    expect(gm.panel("Day by day, plan A").locator(".facts")).to_contain_text("Days of water leftno survivors")


def test_other_supplies_are_forecast_in_their_own_terms(server, gm_of):
    _, gm = open_forecast(server, gm_of, supplies={"kind": "ration-points", "points": 2})
    run(gm)
    expect(verdict(gm, "A")).to_contain_text("5 ration points")

    _, gm = open_forecast(server, gm_of, supplies={"kind": "supply-dice", "dice": 3}, conditions={"temperature_f": 120})
    plan(gm, "A").get_by_label("Days").fill("366")
    run(gm)
    # Twelve checks that only a 6 passes leave nothing.
    expect(verdict(gm, "A").locator(".survival .headline strong")).to_have_text("0%")
    expect(verdict(gm, "A")).to_contain_text("run out")
    expect(verdict(gm, "A")).not_to_contain_text(re.compile("[Aa]rrive"))


def test_days_in_town_show_what_the_road_had_left_of_each_thing(server, gm_of):
    # Two days end on the road. By then six of the eight gallons are left, but the two days' food is gone.
    supplies = {"items": [*gallons(8)["items"], {"item": "ration", "quantity": 1, "food_days": 2}]}
    route = {"legs": [{"miles": 60}, {"land": "town", "days": 3}]}
    _, gm = open_forecast(server, gm_of, supplies=supplies, conditions={}, route=route)
    plan(gm, "A").get_by_label("Days").fill("4")
    run(gm)
    facts = gm.panel("Day by day, plan A").locator(".facts")
    expect(facts).to_contain_text("Days of food left0 when last needed")
    expect(facts).to_contain_text("Days of water left6 when last needed")


def test_a_forecast_that_stops_on_the_road_doesnt_promise_the_whole_way(server, gm_of):
    route = {"legs": [{"miles": 48, "lost_chance": 1}]}
    _, gm = open_forecast(server, gm_of, supplies=gallons(10), conditions=INN, route=route)
    run(gm)
    expect(verdict(gm, "A")).to_contain_text("stops after 4 days, when 100% of journeys are still on the road")
    expect(verdict(gm, "A")).to_contain_text("The supplies last as far as this forecast goes, which is day 4.")


def test_following_plan_bs_advice_takes_up_its_choices_but_not_its_weather_as_one_change(server, gm_of):
    party, gm = open_forecast(server, gm_of, supplies=gallons(1), conditions=INN, route={"legs": [{"miles": 90}]})
    before = party.read()
    b = plan(gm, "B")
    b.get_by_label("Pace").select_option("Fast")
    b.get_by_label("Food ration").select_option("Half")
    b.get_by_text("Weather and more").click()
    b.get_by_label("Temperature").fill("50")
    run(gm)
    presses = gm.page.get_by_role("button", name="Do this")
    expect(verdict(gm, "B")).to_contain_text("also takes up plan B: a fast pace and food ration 50%.")
    b.get_by_label("Temperature").fill("51")
    expect(presses).to_have_count(0)
    b.get_by_label("Temperature").fill("50")

    # Ninety miles take three days at a fast pace, at a gallon a day.
    first = verdict(gm, "B").get_by_role("listitem").filter(has_text="Carry another 2 gallons of water.")
    expect(first).to_contain_text("Then everybody lives: 100%. Nobody goes short: 100%.")
    first.get_by_role("button", name="Do this, with plan B").click()
    expect(presses).to_have_count(0)
    after = party.read()
    assert (after["route"]["pace"], after["supplies"]["items"][0]["quantity"]) == ("fast", 3)
    assert after["conditions"] == before["conditions"] | {"food_ration": 0.5}
    gm.go("Play")
    gm.press("Undo")
    expect(gm.page.get_by_text("There is nothing to undo.")).to_be_visible()
    assert party.read() | {"version": 0} == before | {"version": 0}


def test_no_press_overloads_the_party(server, gm_of):
    # Twenty days of water weigh 160 lb.
    members, route = [BREN | {"carries_lb": 100}], {"legs": [{"miles": 480}]}
    party, gm = open_forecast(server, gm_of, members=members, supplies=gallons(1), conditions=INN, route=route)
    run(gm)
    presses = verdict(gm, "A").get_by_role("button", name="Do this")
    for index in range(max(presses.count(), 1)):
        presses.nth(index).click()
        expect(presses).to_have_count(0)
        assert not party.read()["load"]["over"]
        ok(party.gm.post("/undo"))
        gm.page.reload()
        run(gm)


def test_a_player_reads_the_advice_and_has_no_press(server, visitor):
    party = server.party(ruleset="dnd5e-2014", members=[BREN], supplies=gallons(1), conditions=INN)
    player = visitor().open(server.url, party.tokens["player"])
    player.go("Forecast")
    run(player)
    expect(verdict(player, "A")).to_contain_text("Carry another 6 gallons of water.")
    expect(verdict(player, "A").get_by_role("button")).to_have_count(0)


def withhold_the_advice(gm):
    """The answer's own line never comes, however quick the server is."""
    gm.page.evaluate("""() => {
        const real = fetch;
        window.fetch = async (url, request) => {
            const response = await real(url, request);
            if (!String(url).endsWith("/forecast")) return response;
            const lines = (await response.text()).replace(/^{"answer".*/m, "").trim();
            const start = (stream) => {
                stream.enqueue(new TextEncoder().encode(`${lines}\\n`));
                request.signal.addEventListener("abort", () => stream.error(request.signal.reason));
            };
            return new Response(new ReadableStream({ start }), response);
        };
    }""")


def test_the_odds_are_shown_before_the_advice_is_known(server, gm_of):
    _, gm = open_forecast(server, gm_of, supplies=gallons(1), conditions=INN)
    withhold_the_advice(gm)
    gm.press("Run the forecast")
    expect(verdict(gm, "A")).to_contain_text("From 1,000 journeys")
    expect(verdict(gm, "A")).to_contain_text("0% chance that everybody lives")
    expect(verdict(gm, "A")).to_contain_text("Working out the advice…")
    gm.press("Stop")
    expect(verdict(gm, "A")).to_contain_text("It stopped before the advice was worked out.")


def test_comparing_the_ways_doesnt_wait_for_advice(server, gm_of):
    party = server.party({"name": "Us", "ruleset": "dnd5e-2014", "starter": "frontier", "members": [BREN]})
    gm = gm_of(party)
    withhold_the_advice(gm)
    gm.press("Compare the ways")
    expect(gm.dialog.locator(".odds:not([aria-busy])").first).to_contain_text("chance that nobody dies")


def test_a_company_is_one_row(server, gm_of):
    members = [BREN, {"name": "Sailors", "kind": "person", "count": 40}]
    party, gm = open_forecast(server, gm_of, members=members, conditions=INN)
    party.act("set-status", member="Sailor 7", alive=False)
    gm.page.reload()
    run(gm, trials=2)
    expect(verdict(gm, "A")).to_contain_text("Bren and Sailors (39) each die in every journey, of thirst.")
    expect(gm.panel("Day by day, plan A").locator(".fates li")).to_have_text(["BrenDead", "Sailors (39)Dead"])
