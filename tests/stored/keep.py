"""Stores a party for each ruleset and kind of supplies that has none in this format yet: `python -m tests.stored.keep`.

What it has written stands for users' data. Never change it or make it again; mend the code that can't open it.
"""

import base64
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.contract import example_party
from tests.support.receiver import Receiver
from tests.support.server import ok, running
from waterskin.data_folder import DATABASE
from waterskin.rules.registry import RULESETS, SUPPLIES
from waterskin.service.record import FORMAT

FOLDER = Path(__file__).with_name(f"format-{FORMAT}")
# A stock can be rationed, which leaves each ruleset some hardship to store.
PAIRS = dict.fromkeys([*((ruleset, "stock") for ruleset in RULESETS), *(("dragon107", kind) for kind in SUPPLIES)])
NO_URL = "the receiver of the test"  # stands for the webhook's, so that the file names no address
HARD_GOING = {"temperature_f": 95, "sun": "strong", "activity": "hard", "food_ration": 0.2, "water_ration": 0.4}
FISH = {"id": "fish", "name": "Trout", "food_days": 0.5, "quantity": 9, "keeps_days": 5, "owner": "ayla"}
PACKS = [
    {"id": "cask", "item": "water", "unit": "gallon", "quantity": 2, "capacity": 10},
    {"item": "water", "quantity": 4, "tainted": {"dc": 12, "text": "Cramps."}},
    {"item": "lamp-oil", "quantity": 20, "lit": 1, "owner": "ayla", "slots": 0.5},
    {"item": "rain-catcher", "quantity": 1},
    {"item": "tent", "quantity": 1},
    {"item": "torch", "quantity": 3},
    {"item": "gear", "name": "Canoe", "quantity": 1, "weight_lb": 100},
]
JOURNEY = {
    "calendar": {"start": {"year": 720, "month": "March", "day": 30}},
    "weather": {"climate": "steppe", "warmer_f": 10},
    "camp": {"fire": "always"},
    "atlas": {
        "regions": [{"name": "Old forest", "land": "forest"}, {"name": "Mere", "land": "water", "by": "canoe"}],
        "places": [{"name": "Tashal", "land": "town"}, {"name": "The lair", "land": "hills", "secret": True}],
        "ways": [{"from": "Tashal", "to": "The lair", "legs": [{"miles": 30, "region": "Mere"}]}],
    },
    "encounters": {
        "checks": [{"at": [9, 23], "dice": "1d6", "at_least": 4, "table": "Wilds"}],
        "tables": [
            {"name": "Wilds", "dice": "1d2", "rows": [{"from": 1, "to": 2, "text": "2d4 deer", "stops": False}]}
        ],
    },
    "route": {
        "legs": [
            {"name": "The downs", "land": "hills", "miles": 20},
            {"region": "Old forest", "hexes": 30},
            {"region": "Mere", "miles": 8},
        ],
        "navigator": {"member": "ayla", "bonus": 4},
        "sets_out_at": 2,
        "secret": True,
    },
    "routine": [
        {"at": 12, "every_days": 2, "if": {"marching": True}, "do": {"type": "feed", "member": "bren", "water": 0.5}},
        {"name": "The hunter's trail", "at": 22, "do": {"type": "note", "text": "They are followed.", "secret": True}},
    ],
}


def _play(party, kind):
    """Leaves hardship under way, in the middle of a day. The last change is one of five hours."""
    actions = [
        {"type": "afflict", "member": "bren", "name": "Marsh fever", "days": 4},
        {"type": "set-conditions", "conditions": HARD_GOING},
        {"type": "advance", "days": 2},
        {"type": "set-conditions", "member": "bren", "conditions": {"water_at_hand": True}, "for_hours": 30},
        {"type": "sync", "members": [{"id": "ayla", "eaten": {"pints": 1}}]},
    ]
    if kind == "stock":
        actions.append({"type": "sync", "owner": "ayla", "lines": [FISH]})
        actions.insert(0, {"type": "add-stock", "items": PACKS})
    ok(party.gm.patch("/members/ayla", {"carries_lb": 60, "company": "Scouts"}))
    for action in [*actions, {"type": "pin-weather", "day": 5, "rain_in": 1}]:
        ok(party.gm.post("/actions", action))
    ok(party.gm.post("/advance", {"hours": 5}))


def _held(database, party_id):
    with closing(sqlite3.connect(database)) as store:

        def rows(query):
            return store.execute(query, [party_id]).fetchall()

        ((revision, record),) = rows("SELECT revision, record FROM parties WHERE id = ?")
        snapshots = rows("SELECT slot, snapshot FROM snapshots WHERE party = ?")
        attachments = rows("SELECT hash, content FROM attachments WHERE party = ?")
        return {
            "id": party_id,
            "revision": revision,
            "record": record.decode(),
            "events": [each.decode() for (each,) in rows("SELECT event FROM events WHERE party = ? ORDER BY seq")],
            "snapshots": {slot: base64.b64encode(snapshot).decode() for slot, snapshot in snapshots},
            "attachments": {key: content.decode() for key, content in attachments},
            "due": rows("SELECT queue, key, at FROM due WHERE instr(key, ?)"),
        }


def keep(server, url, ruleset, kind):
    party = server.party(example_party(ruleset, kind), name="Hârn Road", seed=7, **JOURNEY)
    _play(party, kind)
    ok(party.gm.put("/schedule", {"cron": "0 20 * * *", "timezone": "Europe/Berlin", "pause_on": []}))
    webhook = ok(party.gm.post("/webhooks", {"url": url, "types": ["day.ended"]}))
    held = _held(server.data / DATABASE, party.id)
    held["record"] = held["record"].replace(url, NO_URL)
    known = {"tokens": party.tokens, "webhook_secret": webhook["secret"], "read": party.read()}
    (FOLDER / f"{ruleset}.{kind}.store.json").write_bytes(json.dumps(held | known, indent=1).encode() + b"\n")
    (FOLDER / f"{ruleset}.{kind}.export.json").write_bytes(party.gm.get("/export").content + b"\n")


def keep_campaign(server):
    """Two linked parties, a change to their world, and the token of a member who has moved to the second."""
    party = server.party(example_party("none", "stock"), seed=7)
    member = ok(party.gm.post("/tokens", {"role": "member", "member": "bren"}))["token"]
    scouts = ok(party.gm.post("/split", {"members": ["bren"], "linked": True}))["new_party"]["id"]
    party.act("set-calendar", calendar={"start": {"year": 1492}})
    camp = _held(server.data / DATABASE, party.id)
    others = (scouts, *(f"~{name}-{json.loads(camp['record'])[name]}" for name in ("campaign", "world")))
    records = [camp, *(_held(server.data / DATABASE, each) for each in others)]
    campaign = {"parties": [party.id, scouts], "tokens": party.tokens | {"member": member}, "records": records}
    (FOLDER / "campaign.json").write_bytes(json.dumps(campaign, indent=1).encode() + b"\n")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, running("sqlite", Path(folder)) as server, Receiver() as receiver:
        for ruleset, kind in PAIRS:
            if not (FOLDER / f"{ruleset}.{kind}.store.json").exists():
                keep(server, receiver.url, ruleset, kind)
        if not (FOLDER / "campaign.json").exists():
            keep_campaign(server)
