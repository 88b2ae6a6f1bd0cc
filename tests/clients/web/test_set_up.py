"""Schedules, webhooks, files, splitting and the tabletops."""

import os
import re
import subprocess
from pathlib import Path

from playwright.sync_api import expect

from tests.support.programs import eventually, need
from tests.support.receiver import Receiver
from tests.support.server import ADMIN_KEY, LARDER, Server, ok, problem


def roll20s_answer(script, line):
    """From a game in which Ayla has seven rations."""
    program = """
        import { Game } from "./game.js";
        const game = new Game(process.env.SCRIPT);
        game.character("Ayla", { Rations: 7 });
        await game.say(process.env.LINE);
        console.log(await game.say("!waterskin export"));
        process.exit();
    """
    settings = {"cwd": Path(__file__).parents[1] / "roll20", "env": os.environ | {"SCRIPT": script, "LINE": line}}
    return subprocess.check_output([need("node"), "--input-type=module", "--eval", program], text=True, **settings)


def set_up_of(gm):
    gm.go("Set-up")
    expect(gm.panel("Schedule")).to_be_visible()
    return gm


def test_a_schedule_at_a_set_time_is_in_the_browsers_zone(server, gm_of):
    party = server.party(LARDER)
    gm = set_up_of(gm_of(party, timezone_id="Europe/Berlin"))
    gm.press("Set a schedule")
    gm.submit({"Time": "19:30", "Saturday": False, "Sunday": False, "Game days each time": 2})
    schedule = ok(party.gm.get("/schedule"))
    assert (schedule["cron"], schedule["timezone"], schedule["days"]) == ("30 19 * * 1,2,3,4,5", "Europe/Berlin", 2)
    expect(gm.panel("Schedule")).to_contain_text("Thursday and Friday at 19:30, Europe/Berlin time")
    gm.press("Change")
    gm.submit()
    assert ok(party.gm.get("/schedule")) == schedule
    assert ok(party.player.get("/events"))["scheduled"] is True
    expect(gm.panel("Schedule")).to_contain_text(re.compile(r"19:30(:00)? CES?T\."))

    # It is paused while its form is open, as by a death, and stays so.
    gm.press("Change")
    ok(party.gm.put("/schedule", schedule | {"paused": True}))
    gm.unfold("More options")
    assert "GMT+2" not in gm.field("Time zone").inner_text()
    gm.submit({"Time zone": "America/New York"})
    schedule = ok(party.gm.get("/schedule"))
    assert (schedule["paused"], schedule["timezone"]) == (True, "America/New_York")

    gm.press("Change")
    gm.enter({"Every so often": True, "Every": 367, "Unit": "days"})
    gm.press("Set")
    expect(gm.fault_beside("Every")).to_have_text("Give a year or less.")
    gm.press("Cancel")
    gm.press("Remove")
    expect(gm.page.get_by_role("button", name="Set a schedule")).to_be_visible()
    assert ok(party.player.get("/events"))["scheduled"] is False


def test_a_webhook_is_added_and_removed(server, gm_of):
    party = server.party(LARDER)
    gm = set_up_of(gm_of(party))
    with Receiver() as receiver:
        gm.press("Add a webhook")
        gm.enter({"Address": "my channel"})
        gm.press("Add")
        expect(gm.fault_beside("Address")).to_contain_text("http")
        gm.was_refused(400)
        gm.unfold("Choose what to send")
        gm.submit({"Send to": "A program", "Address": receiver.url, "Name": "The bot", "A day ended": True})
        expect(gm.field("The signing secret")).to_have_value(re.compile("^whsec_"))
        party.advance()
        assert [body["type"] for body in eventually(lambda: receiver.accepted)] == ["day.ended"]
        expect(gm.panel("Discord")).to_contain_text("Last sent")
        gm.press("Add a webhook")
        gm.enter({"Address": receiver.url})
        gm.press("Add")
        expect(gm.fault_beside("Address")).to_have_text("That address has been added already, as “The bot”.")
        gm.press("Cancel")

        receiver.answers = [500] * 100
        party.advance()
        gm.go("Play")
        expect(gm.page.get_by_text("News isn't reaching: The bot.")).to_be_visible()
        gm.go("See why")
        with gm.page.expect_response("**/webhooks"):
            gm.press("Try again")
        expect(gm.panel("Discord")).to_contain_text(re.compile("Trying again|Failing"))
        assert "Last sent" not in gm.panel("Discord").inner_text()
    gm.press("Remove")
    expect(gm.dialog.get_by_role("heading")).to_have_text("Remove The bot?")
    gm.submit()
    expect(gm.panel("Discord").get_by_role("listitem")).to_have_count(0)
    assert ok(party.gm.get("/webhooks"))["data"] == []


def test_a_party_is_renamed_exported_deleted_and_imported(server, visitor, tmp_path):
    party = server.party(LARDER)
    party.advance(3)
    owner = visitor().open(server.url, ADMIN_KEY)
    owner.page.locator(f"a[href$='{party.id}']").click()
    set_up_of(owner).press("Name and options")
    # The page looks ahead a moment after a change, and a request that is under way could meet the deletion.
    with owner.page.expect_response("**/forecast"):
        owner.submit({"Name": "The Keepers", "Share of a day's need that is enough, %": 80})
    assert party.read()["options"]["enough"] == 0.8
    with owner.page.expect_download() as download:
        owner.press("Export")
    assert download.value.suggested_filename == "The Keepers, day 4.json"
    owner.press("Delete")
    owner.submit()
    expect(owner.page.locator("#notice")).to_have_text("The Keepers has been deleted.")
    problem(party.admin.get(), 404)

    for name, text in (("notes.json", "Buy rope."), ("actor.json", '{"name": "Ayla"}')):
        (tmp_path / name).write_text(text)
        owner.field("An exported party").set_input_files(tmp_path / name)
        expect(owner.page.get_by_role("status")).to_have_text(f"“{name}” isn't a party that Waterskin exported.")
    owner.field("An exported party").set_input_files(download.value.path())
    owner.sees_day(4)
    expect(owner.page.get_by_role("heading", level=1)).to_have_text("The Keepers")


def test_links_have_names_and_the_public_address(visitor, tmp_path):
    with Server(tmp_path, public_url="https://games.example/water") as server:
        party = server.party(LARDER)
        gm = set_up_of(visitor().open(server.url, party.tokens["gm"]))
        gm.press("Make a game master's link")
        gm.submit({"Name": "Sam"})
        home, key = gm.field("The link for Sam").input_value().split("#key=")
        assert home == "https://games.example/water/"
        expect(gm.page.get_by_text("works on this computer alone")).to_have_count(0)
        expect(gm.field("The manifest URL")).to_have_value(f"{home}foundry/module.json")

        gm.unfold("Who has been let in")
        gm.page.get_by_role("listitem").filter(has_text="Sam").get_by_text("Rename").click()
        gm.submit({"Name": "Samira"})
        ok(server.client(key, party.path).post("/advance", {"days": 1}))
        gm.go("Play")
        expect(gm.panel("Journal")).to_contain_text("By Samira")

        player = visitor().open(server.url, party.tokens["player"])
        party.advance()
        player.sees_day(3)
        ok(party.admin.delete())
        for watcher in (gm, player):
            expect(watcher.page.get_by_text("This party has been deleted.")).to_be_visible()
            watcher.forget_errors("status of 401", "status of 404")


def test_the_tabletops_set_up_is_copied(server, gm_of):
    party = server.party(LARDER)
    gm = set_up_of(gm_of(party, permissions=["clipboard-read", "clipboard-write"]))

    def copied(name):
        gm.press(name)
        expect(gm.page.get_by_role("button", name=name)).to_have_text("Copied")
        return gm.page.evaluate("navigator.clipboard.readText()")

    gm.unfold("Set up Foundry")
    assert ok(server.anyone.get(copied("Copy the manifest URL")))["id"] == "waterskin"
    gm.press("Make a token for Foundry")
    identity = ok(server.client(copied("Copy the token for Foundry")).get("/v1/whoami"))
    assert (identity["role"], identity["party"]) == ("gm", party.id)

    gm.unfold("Set up Roll20")
    script = copied("Copy the script")
    assert script == server.anyone.get("/roll20/waterskin.js").text
    gm.unfold("Carry the lines")
    line = copied("Copy the line for Roll20's chat")
    gm.enter({"Roll20's answer": line})
    gm.press("Take in the sheets")
    expect(gm.fault_beside("Roll20's answer")).to_contain_text("That isn't an export.")

    gm.enter({"Roll20's answer": roll20s_answer(script, line)})
    gm.press("Take in the sheets")
    expect(gm.field("Roll20's answer")).to_have_value("")
    assert [line["quantity"] for line in party.read()["supplies"]["items"] if line["owner"] == "ayla"] == [7]
