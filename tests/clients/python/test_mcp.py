"""`waterskin-mcp` as a process of its own, called by the official SDK's client, against a real server."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import Client, MCPError, StdioServerParameters

import waterskin_client
from tests.support.assistant import Assistant, assistant
from tests.support.contract import example_party
from tests.support.programs import free_port
from tests.support.server import ADMIN_KEY, LARDER, ok
from waterskin import __version__
from waterskin.rules.model.conditions import ConditionChanges
from waterskin.rules.registry import RULESETS, SUPPLIES

pytestmark = pytest.mark.anyio

COMMAND = [sys.executable, "-m", "waterskin_client._mcp"]
SOURCE = {"PYTHONPATH": str(Path(waterskin_client.__file__).parents[1])}
READING = {"get_party", "forecast", "read_journal", "look_up", "list_parties"}
ACTING = READING | {"set_conditions", "take_action", "write_note"}
RUNNING = ACTING | {"pass_time", "travel", "set_member", "set_atlas", "set_encounters", "split", "merge", "undo"}
ROAD = {
    "calendar": {"start": {"month": 7}},
    "weather": {"climate": "desert"},
    "route": {"legs": [{"name": "The flats", "miles": 48, "road": True}, {"name": "Oasis", "land": "town", "days": 9}]},
}


async def test_a_week_is_run_over_stdio(server):
    party = server.party(LARDER, members=[], supplies={})
    settings = SOURCE | {"WATERSKIN_URL": server.url, "WATERSKIN_TOKEN": party.tokens["gm"]}
    async with Client(StdioServerParameters(command=COMMAND[0], args=COMMAND[1:], env=settings)) as client:
        gm = Assistant(client)
        assert client.server_info.version == __version__
        assert set(await gm.tools()) == RUNNING
        assert "Ayla Ó Lí joins" in await gm.call("set_member", member="Ayla Ó Lí")
        await gm.call("set_member", member="ayla ó lí", needs={"food": 2})
        stock = {"type": "add-stock", "items": [{"item": "ration", "quantity": 10}]}
        await gm.call("take_action", actions=[stock, *({"type": f"set-{name}", name: ROAD[name]} for name in ROAD)])
        read = await gm.call("get_party")
        assert all(each in read for each in ("1 July", "48 miles to go", "food for 5 days", "(id ayla-o-li)"))
        assert "Nobody goes short: 100%" in await gm.call("forecast", days=7)
        assert "Nobody goes short: 0%" in await gm.call(
            "forecast", days=7, steps=[{"type": "set-route", "route": None}]
        )
        assert "24 miles to go" in await gm.call("pass_time", days="1")
        await gm.call("set_conditions", conditions={"food_ration": 0.5}, for_hours=24)
        await gm.call("pass_time", days=2, hours=5)
        assert "It is day 2, 00:00" in await gm.call("undo")
        assert "It is day 8, 00:00" in await gm.call("pass_time", days=6)
        days = await gm.call("read_journal", type="day.ended", count=2)
        assert re.findall(r"Day (\d) ends", days) == ["6", "7"]
    # Two rations on the first day and one on the second. The town feeds her from the third.
    assert (party.read()["day"], party.read()["supplies"]["items"][0]["quantity"]) == (7, 7)


async def test_each_role_is_offered_what_it_can_do_and_can_do_no_more(server):
    party = server.party(LARDER, seed=7_654_321)
    party.act("note", text="The guide lies.", secret=True)
    for token, offered in (
        (party.tokens["player"], READING),
        (party.member("ayla").token, ACTING),
        (party.tokens["gm"], RUNNING),
    ):
        async with assistant(server.url, token) as each:
            assert set(await each.tools()) == offered
            seen = await each.call("read_journal") + await each.call("get_party")
            assert (bool(re.search(r'\[Secret\] .*"The guide lies."', seen)), "guide" in seen) == (
                offered is RUNNING,
            ) * 2
            assert "7654321" not in seen
            await each.call("write_note", text="Here.", refused=offered is READING)
            await each.call("pass_time", days=1, refused=offered is not RUNNING)
            await each.call("create_party", name="More", ruleset="none", refused=True)
    assert party.read()["day"] == 1


async def test_the_list_is_short_and_names_every_condition(server):
    async with assistant(server.url, ADMIN_KEY) as admin:
        assert len((await admin.client.list_tools()).model_dump_json().encode()) < 16_000
        tools = await admin.tools()
    assert set(tools) == RUNNING | {"create_party"}
    assert {name for name, tool in tools.items() if tool.annotations.read_only_hint} == READING
    harmless = {name for name, tool in tools.items() if not tool.annotations.destructive_hint}
    assert harmless == READING | {"write_note", "create_party"}
    described = json.dumps(tools["set_conditions"].input_schema)
    assert [name for name in ConditionChanges.__struct_fields__ if name not in described] == []


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_a_hard_day_for_six_is_told_in_under_2_kb(server, ruleset):
    body = example_party(ruleset, "stock")
    six = [body["members"][0] | {"id": f"m{number}", "name": f"Traveller {number}"} for number in range(6)]
    party = server.party(body, members=six, seed=7, weather=ROAD["weather"], route={"legs": [{"land": "desert"}]})
    async with assistant(server.url, party.tokens["gm"]) as gm:
        for day in range(1, 5):
            told = await gm.call("pass_time", days=1)
            assert len(told.encode()) < 2000
            assert f"It is day {day + 1}" in told
            assert f"Day {day} ends" in told or day > 2  # By then they may all be dead.
        assert "status: " in await gm.call("get_party", member="m0")


@pytest.mark.parametrize("kind", SUPPLIES)
async def test_every_action_and_topic_is_explained(server, kind):
    party = server.party(example_party("dnd5e-2024", kind))
    async with assistant(server.url, party.tokens["gm"]) as gm:
        assert f"Supplies ({kind})" in await gm.call("get_party")
        listed = await gm.call("look_up")
        for name, schema in ok(party.gm.get("/actions"))["actions"].items():
            assert f"{name}: " in listed
            explained = await gm.call("look_up", topic=name)
            assert all(f"- {field} (" in explained for field in set(schema["required"]) - {"type"})
        if kind == "stock":
            for topic, word in {"items": "ration", "climates": "desert", "rulesets": "harn", "pf2e": "con_mod"}.items():
                assert word in await gm.call("look_up", topic=topic)
            for ruleset in RULESETS:
                assert "- options:\n  - " in await gm.call("look_up", topic=ruleset)


async def test_the_table_is_asked_for_its_dice(server):
    party = server.party(example_party("dnd5e-2014", "stock"), conditions={"water_ration": 0.5})
    async with assistant(server.url, party.tokens["gm"]) as gm:
        assert "Ask ayla for 1d20" in await gm.call("pass_time", days=1, table_dice=True, refused=True)
        assert '"Ayla": Exhaustion 1' in await gm.call("pass_time", days=1, table_dice=True, rolls=[1, 20])


async def test_another_party_is_reached_by_name(server):
    party = server.party(LARDER, members=[{"name": "Ayla"}, {"name": "Bren"}])
    scouts = party.link("bren", name="The scouts")
    async with assistant(server.url, party.tokens["gm"]) as gm:
        assert f'"The scouts" (id {scouts.id}): none, day 1, 00:00, "Bren".' in await gm.call("list_parties")
        await gm.call("pass_time", days=1, party="the scouts")
        assert "list_parties" in await gm.call("get_party", party="nobody", refused=True)
    assert (party.read()["day"], scouts.read()["day"]) == (0, 1)
    async with assistant(server.url, ADMIN_KEY) as admin:
        assert "list_parties" in await admin.call("get_party", refused=True)
        made = await admin.call("create_party", name="New", ruleset="none", supplies={"kind": "supply-dice"})
        assert "ws_" not in made
        assert "supply-dice" in await admin.call("get_party", party=re.search(r"id is (\w+)", made)[1])
        assert "desert: A camel caravan" in await admin.call("look_up", topic="starters")
        ayla = {"name": "Ayla", "kind": "person"}
        assert "Camel" in await admin.call(
            "create_party", name="Salt", ruleset="pf2e", starter="desert", members=[ayla]
        )


async def test_a_campaigns_token_passes_over_a_party_that_a_merge_emptied(server):
    party = server.party(LARDER, name="Home", members=[{"name": "Ayla"}, {"name": "Bren"}])
    scouts = party.link("bren", name="The scouts")
    ok(scouts.gm.post("/merge", {"party": party.id}))
    async with assistant(server.url, party.tokens["gm"]) as gm:
        await gm.call("pass_time", days=1, party="")
        assert f'"Home" (id {party.id})' in await gm.call("get_party")
    assert (party.read()["day"], scouts.read()["day"]) == (0, 1)


async def test_a_name_that_two_members_share_adds_no_third(server):
    guards = [{"id": each, "name": "Guard", "stats": {"con": 10}} for each in "ab"]
    party = server.party(LARDER, ruleset="dnd5e-2014", members=guards)
    async with assistant(server.url, party.tokens["gm"]) as gm:
        assert "by their id" in await gm.call("set_member", member="guard", needs={"food": 2}, refused=True)
        assert "nobody called Gard" in await gm.call("set_member", member="Gard", needs={"food": 2}, refused=True)
    assert party.read()["version"] == 1


async def test_a_members_token_sets_its_own_rations_without_naming_itself(server):
    party = server.party(LARDER, members=[{"name": "Ayla"}, {"name": "Bren"}])
    async with assistant(server.url, party.member("ayla").token) as ayla:
        await ayla.call("set_conditions", conditions={"food_ration": 0.5})
    assert [each["conditions"] for each in party.read()["members"]] == [{"food_ration": 0.5}, {}]


async def test_undo_tells_what_it_took_back(server):
    party = server.party(LARDER)

    def undone(answer):
        return [json.loads(each) for each in re.findall("^- Undone: (.*)", answer, re.MULTILINE)]

    def texts(change):
        return [event["text"] for event in change["events"]]

    async with assistant(server.url, party.tokens["gm"]) as gm:
        first = party.act("set-conditions", conditions={"food_ration": 0.5})
        party.act("note", text="It stays.")
        second = party.act("feed", food=1)
        await gm.call("pass_time", hours=3)
        assert "The clock went back from day 1, 03:00." in await gm.call("undo")
        assert undone(await gm.call("undo")) == texts(second) != []
        assert undone(await gm.call("undo")) == texts(first) != []
        assert "nothing to take back" in await gm.call("undo", to_hour=0)


async def test_an_unknown_tool_is_an_error_of_the_protocol(server):
    async with assistant(server.url, ADMIN_KEY) as admin:
        with pytest.raises(MCPError, match="pass_time") as raised:
            await admin.call("rest")
    assert raised.value.code == -32602


async def test_a_halt_is_told_for_as_long_as_it_lasts(server):
    party = server.party(LARDER, route={"legs": [{"land": "hills"}]})
    async with assistant(server.url, party.tokens["gm"]) as gm:
        for action, words in (
            ({"type": "halt", "for_hours": 4}, ["Halted until day 1, hour 4"]),
            ({"type": "advance", "hours": 4}, []),
            ({"type": "halt"}, ["Halted until day 2"]),
            ({"type": "set-route", "route": {"halted": True}}, ["Halted"]),
        ):
            ok(party.gm.post("/actions", action))
            assert re.findall(r"\n- Route: (Halted.*)\.", await gm.call("get_party")) == words


async def test_figures_are_the_servers_own_words(server):
    items = [{"name": "Bread", "unit": "loaf", "food_days": 1.48, "quantity": 2, "weight_lb": 11.023}]
    members = [{"name": "Ayla", "carries_lb": 110.23}]
    party = server.party(LARDER, units="metric", members=members, supplies={"items": items}, conditions={})
    async with assistant(server.url, party.tokens["gm"]) as gm:
        read = await gm.call("get_party")
    assert [
        each for each in ("food for 2 days", ": 2 loaves", "10 of 50 kilograms", "3.8 litres") if each not in read
    ] == []


async def test_a_mistake_is_named_and_changes_nothing(server):
    party = server.party(LARDER)
    async with assistant(server.url, party.tokens["gm"]) as gm:
        for tool, arguments, advice in (
            ("pass_time", {}, "`days` or `hours`"),
            ("pass_time", {"day": 1}, "This tool takes: party, days"),
            ("pass_time", {"days": "many"}, "`days`"),
            ("take_action", {"actions": [{"type": "feed", "food": 1}, {"type": "fead"}]}, "feed"),
            ("look_up", {"topic": "dragons"}, "add-stock"),
        ):
            assert advice in await gm.call(tool, refused=True, **arguments)
    assert party.read()["version"] == 1


async def test_it_lists_its_tools_while_the_server_is_away():
    async with assistant(f"http://127.0.0.1:{free_port()}", "a token") as early:
        assert set(await early.tools()) >= RUNNING
        assert "No answer from" in await early.call("get_party", refused=True)


@pytest.mark.parametrize(
    ("settings", "advice"),
    [({}, "Set WATERSKIN_URL"), ({"WATERSKIN_URL": "localhost", "WATERSKIN_TOKEN": "a"}, "Write it like")],
)
def test_bad_settings_get_one_line(settings, advice):
    others = {name: value for name, value in os.environ.items() if not name.startswith("WATERSKIN_")}
    done = subprocess.run(COMMAND, env=others | SOURCE | settings, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.count("\n"), advice in done.stderr) == (1, 1, True)


async def test_the_same_words_give_the_same_supplies_as_in_a_new_party(server):
    items = [{"name": name, "quantity": 2} for name in ("Waterskins", "Torches (6)", "Rations (1 week)")]
    made, party = (server.party(LARDER, supplies={"items": each}) for each in (items, []))
    async with assistant(server.url, party.tokens["gm"]) as gm:
        await gm.call("take_action", actions=[{"type": "add-stock", "items": items}])
    assert party.read()["supplies"] == made.read()["supplies"]
    assert [line["quantity"] for line in party.read()["supplies"]["items"]] == [2, 12, 14]
