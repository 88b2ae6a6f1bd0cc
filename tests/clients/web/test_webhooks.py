"""What the page says of a webhook whose reports go astray."""

import re

from playwright.sync_api import expect

from tests.support.programs import eventually
from tests.support.receiver import Receiver
from tests.support.server import LARDER, ok


def test_set_up_tells_of_a_report_that_discord_refused_and_of_a_webhook_that_gets_secrets(server, gm_of):
    party = server.party(LARDER)
    with Receiver(400) as refusing, Receiver() as trusted:
        ok(party.gm.post("/webhooks", {"url": refusing.url, "format": "discord", "name": "Tavern"}))
        ok(party.gm.post("/webhooks", {"url": trusted.url, "format": "discord", "name": "Backroom", "secrets": True}))
        party.advance()
        eventually(lambda: ok(party.gm.get("/webhooks"))["data"][0]["left_out"])
    gm = gm_of(party)
    expect(gm.page.get_by_text("News isn't reaching: Tavern.")).to_be_visible()
    gm.go("See why")
    tavern, backroom = (gm.panel("Discord").get_by_role("listitem").nth(index) for index in (0, 1))
    expect(tavern).to_contain_text("1 report never arrived")
    expect(tavern).not_to_contain_text(re.compile("Last sent|secrets"))
    expect(backroom).to_contain_text("It gets secrets too.")
    gm.press("Dismiss")
    expect(tavern).to_contain_text("Last sent")
