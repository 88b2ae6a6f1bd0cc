"""What the page does for every group at once."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.support.receiver import Receiver
from tests.support.server import LARDER, ok

TWO = LARDER | {"members": [{"name": "Ayla"}, {"name": "Bren"}]}


def test_a_schedule_a_webhook_and_an_export_are_for_every_group(server, gm_of):
    home = server.party(TWO)
    gm = gm_of(home)
    gm.go("Set-up")
    gm.press("Set a schedule")
    gm.submit()
    expect(gm.panel("Schedule")).to_contain_text("1 game day every day")
    scouts = home.link("bren", name="Scouts")
    expect(gm.panel("Schedule")).to_contain_text("for every group")
    with Receiver() as receiver:
        gm.press("Add a webhook")
        gm.submit({"Address": receiver.url})
        expect(gm.panel("Discord and webhooks")).to_contain_text("of every group")
        assert [each["url"] for each in ok(scouts.gm.get("/webhooks"))["data"]] == [receiver.url]
    gm.press("Pause")
    expect(gm.panel("Schedule")).to_contain_text("paused")
    assert ok(scouts.gm.get("/schedule"))["paused"]
    with gm.page.expect_download() as download:
        gm.press("Export")
    assert [each["party"]["name"] for each in json.loads(Path(download.value.path()).read_bytes())["linked"]] == [
        "Scouts"
    ]


def test_groups_without_one_world_are_offered_this_ones(server, visitor):
    home = server.party(TWO)
    home.link("bren")
    export = ok(home.gm.get("/export?campaign=true"))
    export["world"] = export["linked"][0]["world"] = None
    apart = ok(server.admin.post("/v1/parties/import", export))
    gm = visitor(viewport={"width": 390, "height": 800}).open(server.url, apart["tokens"]["gm"])
    gm.go("Set-up")
    gm.press("Share this group's world")
    expect(gm.dialog).to_contain_text("can't be undone")
    gm.submit()
    expect(gm.panel("Split and merge")).not_to_contain_text("one world")
    groups = ok(server.admin.get(f"/v1/parties/{apart['party']['id']}/linked"))["data"]
    assert groups[0]["world"] == groups[1]["world"] is not None
