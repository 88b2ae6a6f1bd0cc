"""The page follows whatever it shows, and leaves alone what is being typed or read."""

from playwright.sync_api import expect

from tests.support.server import LARDER, ok

ROAD = {"legs": [{"land": "plains", "miles": 500}]}


def test_a_region_is_drawn_again_for_just_what_it_read(server, gm_of):
    gm = gm_of(server.party(LARDER))
    seen = gm.page.evaluate("""async () => {
        const { Regions, watched } = await import(document.querySelector("script[src]").src.replace("main", "regions"));
        const [regions, drawn] = [new Regions(), []];
        const state = watched({ party: { name: "A", route: null, hour: 0 }, lost: false }, ["party"]);
        const kept = regions.add(() => drawn.push(state.party.route ? state.party.hour : state.party.name));
        for (const change of [{ hour: 1 }, { name: "B" }, { route: [1] }, { route: [1] }, { name: "C" }, { hour: 2 }]) {
            Object.assign(state, { party: { ...state.party, ...change }, lost: !state.lost });
            regions.update();
        }
        return kept && drawn;
    }""")
    assert seen == ["A", "B", 1, 2]


def test_what_is_on_view_follows_all_that_it_is_made_from(server, gm_of):
    items = [{"id": "food", "item": "ration", "quantity": 9, "owner": "ayla"}]
    party = server.party(LARDER, supplies={"items": items})
    gm = gm_of(party)
    gm.press("Rations, Ayla's")
    ok(party.gm.patch("/members/ayla", {"name": "Aylin"}))
    expect(gm.dialog).to_contain_text("Carried by Aylin")


def test_a_passing_day_wipes_no_half_made_plan_and_closes_no_fold(server, visitor):
    party = server.party(LARDER, route=ROAD, routine=[{"name": "Roll call", "do": {"type": "note", "text": "Here."}}])
    player = visitor().open(server.url, party.tokens["player"])
    player.unfold("Standing orders")
    player.go("Forecast")
    player.enter({"Days": "1/"})
    party.advance()
    player.go("Party")
    player.sees_day(2)
    expect(player.page.get_by_text("Roll call", exact=True)).to_be_visible()
    player.go("Forecast")
    expect(player.field("Days")).to_have_value("1/")
