"""Exports take turns, and every one of them can be imported."""

import asyncio
import json
import socket

import pytest

from tests.support.server import DESERT, LARDER, ok
from tests.support.world import Party, World
from waterskin.party import PutMember
from waterskin.rules.input.fields import MOST_HOURS
from waterskin.rules.refusal import TooMuch
from waterskin.service.parties import transfer
from waterskin.service.refusals import Busy


async def exported(world, party):
    file = await world.service.transfer.export(party.id, world.call())
    file.turn.close()
    return json.loads(file.body)


async def imported(world, export):
    created = await world.service.transfer.import_party(world.call(export))
    return Party(world, json.loads(created.body)["party"]["id"])


@pytest.mark.anyio
async def test_a_party_that_has_outgrown_its_schedule_is_imported_and_cant_resume(store):
    world = World(store)
    party = await world.party(members=[{"name": f"Member {number}"} for number in range(136)])
    await party.set_schedule(every_seconds=60, days=365)
    await world.service.parties.play(
        party.id, world.call({"name": "Late"}), lambda _, data: PutMember(id="late", data=data)
    )
    copy = await imported(world, await exported(world, party))
    assert ((await copy.schedule()).days, len((await copy.read())["members"])) == (365, 137)
    with pytest.raises(TooMuch):
        await copy.set_schedule(every_seconds=60, days=365)
    await party.set_schedule(every_seconds=60, days=365, paused=True)


@pytest.mark.anyio
async def test_a_party_whose_next_day_would_be_refused_is_imported(store):
    world = World(store)
    export = await exported(world, await world.party(DESERT))
    export["party"]["hour"] = MOST_HOURS
    assert (await (await imported(world, export)).read())["hour"] == MOST_HOURS


@pytest.mark.anyio
async def test_a_tenant_has_one_export_at_a_time_and_large_ones_are_few(store, monkeypatch):
    monkeypatch.setattr(transfer, "LARGE_EXPORTS_AT_ONCE", 2)
    monkeypatch.setattr(transfer, "PATIENCE_SECONDS", 0.05)
    world = World(store)
    small, *large = [await world.party() for _ in range(4)]
    for party in large * 3:
        await party.act("advance", days=334)
    export = world.service.transfer.export

    first = await export(large[0].id, world.call())
    for refusal in await asyncio.gather(*(exported(world, large[0]) for _ in range(39)), return_exceptions=True):
        assert isinstance(refusal, Busy)
    second = await export(large[1].id, world.call())
    with pytest.raises(Busy):
        await exported(world, large[2])
    assert (await exported(world, small))["events"] == []
    first.turn.close()
    assert len((await exported(world, large[2]))["events"]) == 1002
    second.turn.close()


@pytest.mark.anyio
async def test_a_file_leaves_events_out_only_when_it_is_full_and_then_says_so(store, monkeypatch):
    world = World(store)
    home = await world.party(members=[{"name": "Ayla"}, {"name": "Bren"}])
    await home.link("bren")
    await home.act("batch", actions=[{"type": "note", "text": "x" * 1000}] * 100)

    async def campaign():
        file = await world.service.transfer.export(home.id, world.call(), campaign=True)
        file.turn.close()
        return json.loads(file.body), len(file.body)

    whole, size = await campaign()
    monkeypatch.setattr(transfer, "_MOST_BYTES", size)
    assert ((await campaign())[0], "warnings" in whole) == (whole, False)
    monkeypatch.setattr(transfer, "_MOST_BYTES", size // 2)
    cut, _ = await campaign()
    left_out = len(whole["events"]) - len(cut["events"])
    assert (cut["events"], cut["linked"]) == (whole["events"][left_out:], whole["linked"])
    assert f"leaves out {left_out} old lines" in cut["warnings"][0]
    assert "server" not in cut["warnings"][0], "It is also read by those who have none."
    assert (await (await imported(world, cut)).read())["name"] == whole["party"]["name"]


def test_an_exports_turn_ends_however_its_request_does(sqlite_server):
    party = sqlite_server.party(LARDER)
    for _ in range(4):
        party.advance(300)
    with socket.create_connection(("127.0.0.1", sqlite_server.port)) as leaver:
        leaver.sendall(
            f"GET {party.path}/export HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {party.gm.token}\r\n\r\n".encode()
        )
        assert leaver.recv(12) == b"HTTP/1.1 200"
    length = party.gm.request("HEAD", "/export").headers["content-length"]
    whole = party.gm.get("/export")
    assert (len(whole.content), len(ok(whole)["events"])) == (int(length), 1200)
