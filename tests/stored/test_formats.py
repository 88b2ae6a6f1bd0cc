"""Parties stored and exported in each format open and play on, in this release and every later one."""

import base64
import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import msgspec
import pytest
import redis
from standardwebhooks import Webhook

from tests.stored.keep import FOLDER, NO_URL
from tests.support.receiver import Receiver
from tests.support.world import Party, World
from waterskin.party.state import FORMAT
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.registry import RULESETS, SUPPLIES
from waterskin.service.common.pagination import Paging
from waterskin.service.core import journal
from waterskin.service.core.calls import Call

pytestmark = pytest.mark.anyio

KEPT = Path(__file__).parent
NAMES = sorted(path.relative_to(KEPT).as_posix().removesuffix(".store.json") for path in KEPT.glob("*/*.store.json"))
HOUR = 2 * 24 + 5
TABLES = """
CREATE TABLE parties (id TEXT PRIMARY KEY, revision INTEGER NOT NULL, record BLOB NOT NULL);
CREATE TABLE events (party TEXT, seq INTEGER, event BLOB NOT NULL, PRIMARY KEY (party, seq));
CREATE TABLE snapshots (party TEXT, slot INTEGER, snapshot BLOB NOT NULL, PRIMARY KEY (party, slot));
CREATE TABLE receipts (key TEXT PRIMARY KEY, expires REAL NOT NULL, content BLOB NOT NULL);
CREATE INDEX receipts_by_age ON receipts (expires);
CREATE TABLE due (queue TEXT, key TEXT, at REAL NOT NULL, PRIMARY KEY (queue, key)) WITHOUT ROWID;
CREATE INDEX due_by_time ON due (queue, at);
PRAGMA user_version = 1;
"""
ATTACHMENTS = (
    "CREATE TABLE IF NOT EXISTS attachments (party TEXT, hash TEXT, content BLOB NOT NULL, PRIMARY KEY (party, hash))"
)


def kept(name, folder=KEPT):
    return json.loads((folder / f"{name}.store.json").read_bytes())


def lay_out(held, url, place):
    """As the first release's stores had it, without their own code, so that their tables and keys are tested too."""
    id, record = held["id"], held["record"].replace(NO_URL, url).encode()
    events = [(seq, event.encode()) for seq, event in enumerate(held["events"], 1)]
    snapshots = {int(slot): base64.b64decode(snapshot) for slot, snapshot in held["snapshots"].items()}
    attachments = {key: content.encode() for key, content in held.get("attachments", {}).items()}
    if isinstance(place, Path):
        with closing(sqlite3.connect(place)) as store, store:
            if not store.execute("PRAGMA user_version").fetchone()[0]:
                store.executescript(TABLES)
            store.execute("INSERT INTO parties VALUES (?, ?, ?)", (id, held["revision"], record))
            store.executemany("INSERT INTO events VALUES (?, ?, ?)", [(id, *each) for each in events])
            store.executemany("INSERT INTO snapshots VALUES (?, ?, ?)", [(id, *each) for each in snapshots.items()])
            store.executemany("INSERT INTO due VALUES (?, ?, ?)", held["due"])
            for key, content in attachments.items():
                store.execute(ATTACHMENTS)
                store.execute("INSERT INTO attachments VALUES (?, ?, ?)", (id, key, content))
        return
    with redis.Redis.from_url(place) as store:
        store.set("waterskin:format", 1)
        store.zadd("waterskin:parties", {id: 0})
        store.hset(f"waterskin:party:{id}", mapping={"revision": held["revision"], "record": record, **snapshots})
        for key, content in attachments.items():
            store.hset(f"waterskin:party:{id}", f"attachment:{key}", content)
        for seq, event in events:
            store.xadd(f"waterskin:journal:{id}", {"e": event}, f"{seq}-0")
        for queue, key, at in held["due"]:
            store.zadd(f"waterskin:due:{queue}", {key: at})


def as_far_as(now, then):
    """`now` without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_far_as(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


def mended(options):
    """The first release gave Hârn a die too many of frost in a breeze, and when it is windy."""
    if "frost_dice" not in options:
        return options
    return options | {"frost_dice": options["frost_dice"] | {"breeze": 2, "windy": 3}}


def mend_the_route(read, exported):
    """Format 3 has the wind slow a march, leaves the usual hours to each leg, and takes two games' own speeds."""
    read["conditions_read"] = [
        name for name in Conditions.__struct_fields__ if name in ("wind", *read["conditions_read"])
    ]
    (route,) = (rule for rule in exported["party_rules"] if "settings" in rule and "legs" in rule["settings"])
    if route["settings"]["hours"] == 8:
        route["settings"]["hours"] = None
    # Pathfinder's forest is half speed, and two levels of 2024 exhaustion no longer cost a third.
    if longer := {"pf2e": 0.75 / 0.5, "dnd5e-2024": 20 / 30}.get(read["ruleset"]):
        read["route"]["days_left"] = pytest.approx(read["route"]["days_left"] * longer, abs=0.02)


def mend_the_load(load):
    """A member without a limit used to take the party's away. They now add an ordinary person's 150 pounds."""
    limits = [each["limit"] for each in load["members"]]
    if load["limit"] is None and any(limit is not None for limit in limits):
        load["limit"] = sum(150 if limit is None else limit for limit in limits)
        load["over"] |= load["pounds"] > load["limit"]
        load.pop("text", None)


def test_every_ruleset_and_kind_of_supplies_has_a_stored_party():
    parties = [kept(path.name.removesuffix(".store.json"), FOLDER)["read"] for path in FOLDER.glob("*.store.json")]
    assert {party["ruleset"] for party in parties} == set(RULESETS), "Run `python -m tests.stored.keep`."
    assert {party["supplies"]["kind"] for party in parties} == set(SUPPLIES)


@pytest.mark.parametrize("name", NAMES)
async def test_a_stored_party_and_its_export_open_and_play_on(name, empty_place, open_store):
    held, file = kept(name), (KEPT / f"{name}.export.json").read_bytes()
    with Receiver() as receiver:
        lay_out(held, receiver.url, empty_place)
        world = World(await open_store())
        service, party, export = world.service, Party(world, held["id"]), json.loads(file)
        (next_tick,) = (at for queue, _, at in held["due"] if queue == "ticks")
        world.now = next_tick - 1

        # It reads as it did, but for wording, and has lost none of its hidden counts.
        for member in held["read"]["members"]:
            del member["summary"]
        held["read"]["options"] = mended(held["read"]["options"])
        if name.startswith("format-2") and held["read"].get("route"):
            mend_the_route(held["read"], export["party"])
        if held["read"].get("load"):
            mend_the_load(held["read"]["load"])
        assert as_far_as(await party.read(), held["read"]) == held["read"]
        upgraded = export | {
            "party": export["party"] | {"format": FORMAT, "options": mended(export["party"]["options"])}
        }
        assert as_far_as(json.loads((await service.transfer.export(party.id, world.call())).body), export) == upgraded
        assert [each.id for each in (await service.listing.all(Paging())).data] == [party.id]
        for role, token in held["tokens"].items():
            identity = await service.access.identify(service.access.credential(token))
            assert (identity.role, identity.party) == (role, party.id)

        # Its events have every field, wherever a page of the journal ends.
        events = []
        for after in range(len(held["events"])):
            page = await service.parties.events(party.id, world.call(), journal.Search(after, limit=1))
            events += msgspec.json.decode(page.body, type=journal.EventPage).data
        ends = [event.seq for event in events if event.type == "day.ended"]
        assert [event.day for event in events] == [1 + sum(end < event.seq for end in ends) for event in events]

        # Its schedule ticks, and its webhook signs with the secret that it had.
        await world.wait(1)
        assert (await party.read())["hour"] == HOUR + 24
        (delivery,) = receiver.deliveries
        assert delivery.json["data"]["data"]["day"] == 3
        headers = {name.lower(): value for name, value in delivery.headers.items()}
        sent = datetime.fromtimestamp(int(headers["webhook-timestamp"]), UTC)
        signature = Webhook(held["webhook_secret"]).sign(headers["webhook-id"], sent, delivery.body.decode())
        assert headers["webhook-signature"] == signature

    imported = await service.transfer.import_party(Call(world.call().credential, file))
    twin = Party(world, json.loads(imported.body)["party"]["id"])
    assert as_far_as(await twin.journal(), export["events"]) == export["events"]
    for each in (party, twin):
        await each.act("advance", to_hour=10 * 24)
    ours, theirs = await party.read(), await twin.read()
    assert ours["day"] == 10
    assert ours == theirs | {"id": party.id, "version": ours["version"]}

    # Undo goes back into its snapshots.
    await service.parties.undo(party.id, Call(world.call().credential, json.dumps({"to_hour": HOUR - 5}).encode()))
    assert (await party.read())["hour"] == HOUR - 5
    await party.act("advance", hours=5)
    assert (await party.read())["hour"] == HOUR
    seqs = [event["seq"] for event in await party.journal()]
    was_mended = name.startswith("format-1") and "short_days" in ours["options"]
    upgrades = [event["text"] for event in await party.journal() if "upgraded" in event["data"]]
    assert sum("options" in text for text in upgrades) == was_mended
    assert len(upgrades) == len(set(upgrades))
    assert seqs == list(range(1, len(seqs) + 1))


@pytest.mark.parametrize("file", sorted(KEPT.glob("*/campaign.json")), ids=lambda file: file.parent.name)
async def test_a_stored_campaign_still_shares_its_tokens(file, empty_place, open_store):
    campaign = json.loads(file.read_bytes())
    for held in campaign["records"]:
        lay_out(held, NO_URL, empty_place)
    world, (camp, scouts) = World(await open_store()), campaign["parties"]
    access, tokens = world.service.access, campaign["tokens"]
    identity = await access.identify(access.credential(tokens["member"]))
    assert (identity.role, identity.party, identity.member) == ("member", scouts, "bren")

    if file.parent.name != "format-2":
        assert (await Party(world, scouts).read())["date"]["year"] == 1492
        await Party(world, camp).undo()
        assert (await Party(world, scouts).read())["date"] is None

    merging = Call(access.credential(tokens["gm"]), json.dumps({"party": scouts}).encode(), needs="gm")
    await world.service.regrouping.merge(camp, merging)
    assert [member["id"] for member in (await Party(world, camp).read())["members"]] == ["ayla", "bren"]
    assert (await access.identify(access.credential(tokens["member"]))).party == camp
