"""The examples in docs/reference work on a real server. The routine's tests play the one in journeys.md."""

import json
import re
from pathlib import Path

from tests.support.server import ok

REFERENCE = Path(__file__).parents[1] / "docs/reference"


def examples(page):
    """Those in blocks, and the actions that are quoted in sentences."""
    text = (REFERENCE / f"{page}.md").read_text("utf-8")
    found = re.findall(r'```json\n(.*?)```|`(\{"type": [^`]*)`', text, re.DOTALL)
    return [json.loads(block or inline) for block, inline in found]


def test_a_party_is_made_shared_scheduled_and_split(sqlite_server):
    new, advance, _, split = examples("parties")
    party = sqlite_server.party(new)
    assert party.act(**advance)["party"]["day"] == 2
    assert ok(party.gm.post("/tokens", *examples("players")))["member"] == "ayla"
    assert ok(party.gm.put("/schedule", *examples("schedules")))["next_at"]
    assert ok(party.gm.post("/split", split))["new_party"]["name"] == "The scouts"


def test_three_days_leave_nine_of_the_sheets_twelve_rations(sqlite_server):
    party = sqlite_server.party(examples("parties")[0])
    (sync,) = examples("sync")
    party.act(**sync)
    party.advance(3)
    lines = party.act(**sync)["party"]["supplies"]["items"]
    assert [line["quantity"] for line in lines if line["id"] == "ayla.rations"] == [9]


def test_a_party_with_an_atlas_takes_every_part_of_a_journey(sqlite_server):
    (new, go, travel), (seasons, pin) = examples("atlas"), examples("weather")
    party = sqlite_server.party(new | seasons)
    assert party.act(**go)["party"]["route"]["miles_left"] == 30
    assert party.act(**travel)["party"]["route"]["miles_done"] == 6
    for action in (pin, *examples("camp"), *examples("encounters")):
        party.act(**action)
    read = party.read()
    assert (read["camp"]["fire"], read["encounters"]["table_names"]) == ("auto", ["Jungle", "Undead"])
    assert [each["sky"] for each in read["weather"]["pins"]] == ["blizzard"]
