"""From an empty server to the first day."""

from playwright.sync_api import expect

from tests.support.server import ADMIN_KEY, Server, ok

PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
MEMBERS = ["Ayla, Con 14, Wis 16", "Bren 12", "Corvin, Con 10", "Dessa 15", "Edda", "Finn, Str 16, Con 13"]
# The page itself counts each tap and key, so a paste counts as two.
COUNTING = """
    window.inputs = 0;
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => window.inputs++, true);
"""


def party_of(server, gm):
    gm.sees_day(1)
    return ok(server.admin.get(f"/v1/parties/{gm.page.url.rpartition('/')[2]}"))


def test_six_pasted_members_end_their_first_day_on_a_phone_in_at_most_ten_inputs(visitor, tmp_path):
    with Server(tmp_path) as server:
        gm = visitor(**PHONE, permissions=["clipboard-write"])
        gm.context.add_init_script(COUNTING)
        gm.open(server.url, ADMIN_KEY)
        gm.page.get_by_role("button", name="Make a new party").tap()
        expect(gm.field("Members, one to a line")).to_be_visible()
        assert gm.page.locator("form legend:visible").all_inner_texts() == ["Game", "Starter"]
        assert not gm.scrolls_sideways()
        gm.page.get_by_role("radio", name="2024").tap()
        gm.page.get_by_role("radio", name="Jungle").tap()
        gm.field("Members, one to a line").tap()
        gm.page.evaluate("text => navigator.clipboard.writeText(text)", "\n".join(MEMBERS))
        gm.page.keyboard.press("Control+V")
        expect(gm.page.get_by_role("list", name="How each was read").get_by_role("listitem")).to_have_count(6)
        gm.press("Make the party")
        party = party_of(server, gm)
        gm.plays_until_day(2)
        expect(gm.panel("Journal")).to_contain_text("Day 1 ends. The party covered")
        assert 0 < gm.page.evaluate("inputs") <= 10
        assert [each["name"] for each in party["members"]] == ["Ayla", "Bren", "Corvin", "Dessa", "Edda", "Finn"]
        assert (party["ruleset"], party["members"][1]["stats"]["con"]) == ("dnd5e-2024", 12)
        gm.page.close()


def test_a_starter_keeps_its_options_and_supplies_but_for_what_is_changed_under_more(server, visitor):
    body = {
        "name": "Test",
        "ruleset": "dnd5e-2014",
        "starter": "jungle",
        "members": [{"name": "Ayla", "kind": "person"}],
    }
    usual = ok(server.admin.post("/v1/simulate", {"party": body, "steps": []}))["party"]
    gm = visitor().open(server.url, ADMIN_KEY)
    gm.page.get_by_role("button", name="Make a new party").click()
    gm.page.get_by_role("radio", name="Jungle").click()
    gm.enter({"Members, one to a line": "Ayla"})
    gm.unfold("More")
    gm.unfold("Options of these rules")
    gm.enter({"Days that foraged food keeps": 3})
    gm.press("Make the party")
    party = party_of(server, gm)
    assert party["options"] == usual["options"] | {"foraged_keeps_days": 3}
    packed = [[(line["item"], line["quantity"]) for line in each["supplies"]["items"]] for each in (party, usual)]
    assert packed[0] == packed[1]
