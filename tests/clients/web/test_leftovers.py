"""What a withdrawn game master's link has left behind."""

from playwright.sync_api import expect

from tests.support.server import ok


def test_withdrawing_a_link_shows_what_it_set_up_to_be_removed_or_kept(server, gm_of, sink):
    party = server.party()
    odo = party.using(ok(party.gm.post("/tokens", {"role": "gm", "name": "Odo"}))["token"])
    spare = party.using(ok(odo.post("/tokens", {"role": "gm", "name": "Spare"}))["token"])
    ok(odo.post("/webhooks", {"url": sink, "name": "Odo's channel"}))
    ok(odo.put("/schedule", {"every_seconds": 86_400}))
    gm = gm_of(party)
    gm.go("Set-up")
    gm.unfold("Who has been let in")
    gm.panel("Players").get_by_role("listitem").filter(has_text="Odo").get_by_text("Withdraw").click()
    gm.submit()

    left = gm.panel("Players").get_by_role("listitem").filter(has_text="set up by Odo")
    expect(left.locator("strong")).to_have_text(["Spare", "Odo's channel", "A schedule"])
    assert gm.serious_findings() == []
    for still in 2, 1:
        left.first.get_by_text("Remove").click()
        gm.submit()
        expect(left).to_have_count(still)
    assert (spare.get().status_code, ok(party.gm.get("/webhooks"))["data"]) == (401, [])
    gm.press("Keep them all")
    expect(gm.page.get_by_text("they still work")).to_have_count(0)
    assert ok(party.gm.get("/schedule"))["every_seconds"] == 86_400
