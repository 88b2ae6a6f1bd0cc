"""Checks, tables, and what a hit does. The table's own dice decide each case."""

import json

import msgspec
import pytest

from tests.support.table import Table, plain
from waterskin.party import Event, export_party, forecast, import_party, merge, read_steps, show, split
from waterskin.party.scene import PartyScene
from waterskin.party.secrets import event_for_players, party_for_players
from waterskin.rules.model.dice import RollNeeded
from waterskin.rules.party_rules.atlas.rule import chart_for
from waterskin.rules.party_rules.encounters.presets import READY_MADE_CHECKS
from waterskin.rules.party_rules.route import Route
from waterskin.rules.refusal import Invalid, NotAllowed
from waterskin.rules.seam.attachments import hash_of

AT_HAND = {"food_at_hand": True, "water_at_hand": True}
ROLLED = "encounter.rolled"
ATLAS = {
    "regions": [{"name": "Fen", "land": "jungle"}, {"name": "Moor", "encounters": {"table": "fen", "at_least": 3}}],
    "places": [{"name": "Keep", "land": "town", "encounters": {"table": "Own"}}, {"name": "Ford"}],
    "ways": [{"from": "Keep", "to": "Ford", "legs": [{"miles": 40, "encounters": {"at_least": 2}}]}],
}


def one(name, text="Something.", **row):
    return {"name": name, "dice": "1", "rows": [{"from": 1, "text": text, **row}]}


def party(*tables, at=(14,), check=None, people=1, **body):
    """A check always hits, and on the first table, unless it says otherwise."""
    usual = {"at": list(at), "dice": "1d6", "at_least": 1, "table": tables[0]["name"] if tables else None}
    encounters = {"checks": [usual | (check or {})], "tables": list(tables)}
    return Table("none", *[{}] * people, **{"conditions": AT_HAND, "encounters": encounters} | body)


def results(table):
    return [event["data"]["result"] for event in table.told(ROLLED)]


def test_a_hit_stops_the_clock_until_the_party_carries_on():
    table = party()
    table.advance(days=1, stop_on=["member.died"])
    resume = {"type": "advance", "to_hour": 24, "stop_on": ["member.died"]}
    assert table.view["interrupted"] == {"hour": 14, "text": "There is an encounter.", "watch": None, "resume": resume}
    table.do("note", text="They flee.")
    table.advance(hours=0)
    assert (table.view["hour"], table.view["interrupted"]["hour"]) == (14, 14)
    table.do("advance", **resume)
    assert (table.view["hour"], table.view["interrupted"], len(table.told(ROLLED))) == (24, None, 1)


def test_a_hit_in_the_last_hour_is_shown_and_carrying_on_clears_it():
    table = party(at=[0])
    table.advance(days=1)
    assert [(event["type"], event["day"]) for event in table.journal] == [("day.ended", 1), (ROLLED, 2)]
    table.do("advance", **table.view["interrupted"]["resume"])
    assert (table.view["hour"], table.view["interrupted"]) == (24, None)


@pytest.mark.parametrize(("row", "asked"), [({"stops": False}, {}), ({}, {"play_through": True})])
def test_a_row_or_a_request_may_play_through(row, asked):
    table = party(one("Road", **row))
    table.advance(days=2, **asked)
    assert (table.view["hour"], table.view["interrupted"], len(table.told(ROLLED))) == (48, None, 2)


def test_a_hit_stops_a_hex_until_the_party_carries_on():
    table = party(at=[10])
    table.do("travel", miles=12, land="plains")
    assert (table.view["hour"], table.view["route"]["miles_left"]) == (10, 6)
    table.do("travel", **table.view["interrupted"]["resume"])
    assert (table.view["hour"], table.view["route"]["arrived"], table.view["interrupted"]) == (12, True, None)


LATER = [{"type": "note", "text": "Later."}, {"type": "advance", "hours": 1}]


def test_a_batchs_later_steps_wait_until_the_party_has_carried_on():
    table = party()
    table.do("batch", actions=[{"type": "advance", "days": 2}, *LATER])
    for hour in (14, 38):
        resume = {"type": "batch", "actions": [{"type": "advance", "to_hour": 48}, *LATER]}
        assert (table.view["hour"], table.view["interrupted"]["resume"], table.told("note.added")) == (hour, resume, [])
        table.party = import_party(export_party(table.party))
        table.do("batch", actions=resume["actions"])
    assert (table.view["hour"], table.view["interrupted"], table.told("note.added")[0]["hour"]) == (49, None, 48)


def test_a_batch_is_not_stopped_by_stop_on_nor_by_an_earlier_encounter():
    table = party()
    table.advance(days=1)
    steps = [{"type": "advance", "hours": 0}, {"type": "advance", "days": 3, "stop_on": ["day.ended"]}, *LATER]
    table.do("batch", actions=steps)
    assert (table.view["hour"], table.view["interrupted"]) == (25, None)


def test_a_simulation_stops_only_in_its_last_step():
    table = party()
    table.play(read_steps(table.party, [{"type": "advance", "days": 2}, LATER[0], {"type": "advance", "days": 1}]))
    assert (table.told("note.added")[0]["hour"], len(table.told(ROLLED))) == (48, 3)
    assert (table.view["hour"], table.view["interrupted"]["resume"]) == (62, {"type": "advance", "to_hour": 72})


def test_a_miss_is_no_event_and_only_the_game_master_reads_its_roll():
    table = party(at=[9, 15], check={"dice": "d20", "at_least": 16})
    (ended,) = table.advance(days=1, rolls=[15, 3])
    assert [roll["total"] for roll in ended["rolls"]] == [15, 3]
    assert [(each["hour"], each["total"]) for each in ended["data"]["encounter_checks"]] == [(9, 15), (15, 3)]
    (unchecked,) = Table("none", {}, conditions=AT_HAND).advance(days=1)
    assert (ended["public"]["text"], ended["public"]["data"]) == (unchecked["text"], unchecked["data"])
    assert len(table.advance(days=1, rolls=[1, 1])[0]["rolls"]) == 2


def test_the_tables_dice_are_asked_for_and_those_unspent_are_kept_for_carrying_on():
    table = party(at=[9, 15], check={"dice": "d20", "at_least": 16})
    with pytest.raises(RollNeeded, match="1d20"):
        table.advance(days=1, table_dice=True)
    table.advance(days=1, rolls=[16, 2], table_dice=True)
    assert table.view["interrupted"]["resume"] == {"type": "advance", "to_hour": 24, "rolls": [2], "table_dice": True}


def test_dice_and_tables_in_a_text_are_rolled_and_every_matching_row_counts():
    rows = [
        {"from": 1, "to": 6, "text": "2d4 raptors, d6 + 1 eggs and 1d4-1d6 [1d8]"},
        {"from": 6, "text": "A ruin, and [undead] within"},
    ]
    table = party({"name": "Jungle", "rows": rows}, one("Undead", "1d4 ghouls."))
    table.advance(days=1, rolls=[1, 6, 2, 3, 6, 1, 2, 8, 4])
    assert results(table) == [
        "2d4 (5) raptors, d6 + 1 (7) eggs and 1d4 (1)-1d6 (2) 1d8 (8). A ruin, and 1d4 (4) ghouls within"
    ]


@pytest.mark.parametrize(("dice", "faces", "total"), [("d66", [3, 5], 35), ("d12 + d8", [12, 3], 15), ("d%", [35], 35)])
def test_the_dice_that_books_use(dice, faces, total):
    rows = [{"from": 1, "to": total - 1}, {"from": total, "text": "This"}, {"from": total + 1, "to": 100}]
    table = party({"name": "Odd", "dice": dice, "rows": rows})
    table.do("roll-table", table="odd", rolls=faces)
    assert (results(table), table.view["interrupted"]) == (["This"], None)


def test_rolling_again_ends_at_a_limited_depth():
    table = party({"name": "More", "rows": [{"from": 1, "text": "One"}, {"from": 2, "text": "Orc [More]"}]})
    table.do("roll-table", table="More", rolls=[2] * 50)
    assert results(table) == ["Orc " * 10 + "[More]"]


@pytest.mark.parametrize(
    ("leg", "check", "found"),
    [
        ({"land": "jungle"}, {}, ["Jungle"]),
        ({"land": "forest"}, {}, ["Woods or Hills"]),
        ({"land": "jungle"}, {"table": "own"}, ["Own"]),
        ({"land": "desert"}, {}, [None]),
        ({"region": "Fen"}, {}, ["Fen"]),
        ({"region": "Fen"}, {"table": "Own"}, ["Own"]),
        ({"region": "Moor"}, {"table": "Own", "at_least": 6}, ["Fen"]),
        ({"place": "Keep", "days": 3}, {}, ["Own"]),
        ({"land": "jungle", "encounters": {"at_least": 4}}, {}, []),
        ({"land": "jungle", "encounters": {"table": "Gone"}}, {}, ["Jungle"]),
        ({"land": "town"}, {"table": "Own"}, []),
        ({"land": "jungle"}, {"if": {"marching": False}}, []),
        ({"land": "jungle"}, {"if": {"terrain": ["lush"]}}, ["Jungle"]),
        ({"land": "jungle"}, {"by_land": {"rainforest": 4}}, []),
        ({"land": "jungle", "road": True}, {"at_least": 5, "on_roads": -2}, ["Jungle"]),
    ],
)
def test_where_the_party_is_decides_whether_it_checks_and_on_which_table(leg, check, found):
    tables = one("Own"), one("Jungle"), one("Woods or Hills"), one("Fen")
    table = party(*tables, check={"table": None} | check, route={"legs": [leg]}, atlas=ATLAS)
    table.advance(days=1, rolls=[3])
    assert [event["data"]["table"] for event in table.told(ROLLED)] == found


def test_those_left_at_an_inn_make_no_checks():
    table = party(conditions=AT_HAND | {"terrain": "settled"})
    table.advance(days=1)
    assert (table.view["hour"], table.told(ROLLED)) == (24, [])


def test_an_import_with_a_damaged_action_is_refused():
    export = export_party(party(one("A", do={"type": "lose", "food": 1}), check={"at_least": 7}).party)
    ((old, text),) = export["attachments"].items()
    new = hash_of((damaged := text.replace('"type"', '"kind"')).encode())
    with pytest.raises(Invalid, match="damaged"):
        import_party(json.loads(json.dumps(export).replace(old, new)) | {"attachments": {new: damaged}})


def test_the_night_is_shared_evenly_between_the_people():
    members = [{"name": "Ayla"}, {"name": "Mule", "animal": True}, {"name": "Bren"}, {"name": "Cora"}]
    table = party(at=[19, 20, 23, 0, 3, 4, 7, 8], members=members, hour=18)
    table.advance(hours=14, play_through=True)
    watches = [None, "ayla", "ayla", "bren", "bren", "cora", "cora", None]
    assert [event["data"]["watch"] for event in table.told(ROLLED)] == watches
    assert table.told(ROLLED)[1]["text"] == "There is an encounter. Ayla is on watch."


def test_a_row_takes_its_action():
    thieves = one("Luck", do={"type": "lose", "food": 0.25}, stops=False)
    table = party(thieves, items=[{"item": "ration", "quantity": 20}])
    table.advance(days=1)
    assert table.quantities == [15]


def test_a_row_may_fall_on_one_of_the_people_at_random():
    members = [{"name": "Mule", "animal": True}, {"name": "Ayla"}, {"name": "Bren"}]
    table = party(one("Luck", do={"type": "afflict", "member": "Random", "name": "Fever"}), members=members)
    table.advance(days=1, rolls=[1, 2])
    assert [len(member["afflictions"]) for member in table.view["members"]] == [0, 0, 1]


def test_an_action_that_is_refused_never_stops_a_day():
    table = party(one("Luck", do={"type": "use-stock", "id": "rope"}))
    table.advance(days=1)
    assert "can't be carried out" in table.view["interrupted"]["text"]
    assert [event["type"] for event in table.journal] == [ROLLED]


def test_a_rows_action_may_be_to_roll_on_another_table():
    table = party(one("First", "Tracks.", do={"type": "roll-table", "table": "Second"}), one("Second", "A bear."))
    table.advance(days=1)
    assert results(table) == ["Tracks. A bear."]


def ranges(*pairs, **table):
    return {"name": "A", "rows": [{"from": low, "to": high} for low, high in pairs], **table}


@pytest.mark.parametrize(
    ("encounters", "message"),
    [
        ({"tables": [ranges((1, 2), (5, 5), dice="1d6")]}, "3 to 4 and 6"),
        ({"tables": [ranges((1, 6), (4, 2))]}, "downward"),
        ({"tables": [ranges((1, 6), dice="lots")]}, "dice"),
        ({"tables": [ranges(*[(1, 6)] * 21)]}, "over 20 rows"),
        ({"tables": [one("A"), one(" a")]}, "name of its own"),
        ({"tables": [one("A", "[Undaed]"), one("Undead")]}, "no table called Undaed"),
        ({"tables": [one("A", do={"type": "roll-table", "table": "B"})]}, "no table called B"),
        ({"tables": [one("A", "[B]"), one("B", "[A]")]}, "A and B name each other without end"),
        ({"tables": [one("A", do={"type": "roll-table", "table": "A"})]}, "without end"),
        ({"tables": [one("A", do={"type": "lose", "food": 7})]}, r"rows\[0\].do.food"),
        ({"checks": [{"at": [1], "at_least": 3, "table": "B"}]}, "no table called B"),
        ({"checks": [{"at": [1], "at_least": 3}] * 25}, "24"),
        ({"tables": [one(str(number)) for number in range(101)]}, "100"),
        ({"tables": [ranges(*[(n, n) for n in range(1, 1001)], name=name) for name in "ABCDEF"]}, "5,000"),
    ],
)
def test_a_mistake_is_refused_when_it_is_set(encounters, message):
    with pytest.raises(Invalid, match=message):
        Table("none", {}).do("set-encounters", encounters=encounters)


def test_a_row_cannot_let_time_pass_and_a_checks_table_cannot_be_taken_away():
    with pytest.raises(NotAllowed, match="advance"):
        party(one("A", do={"type": "advance", "days": 1}))
    with pytest.raises(Invalid, match="no table called A"):
        party(one("A")).do("set-encounters", encounters={"tables": []})


def test_sending_back_what_was_read_changes_nothing_and_checks_change_by_themselves():
    table = party(one("A"), check={"at_least": 5})
    before = table.view["encounters"]
    assert before["sentences"] == ["At 14:00, 2 in 6, on A."]
    assert table.do("set-encounters", encounters=before) == table.do("set-encounters", encounters={}) == []
    table.do("set-encounters", encounters={"checks": []})
    assert table.view["encounters"] == before | {"checks": [], "sentences": []}
    table.do("set-encounters", encounters=None)
    assert (table.view["encounters"], table.party.attachments) == (None, {})


@pytest.mark.parametrize(
    ("name", "hits"), [("three-a-day", 3 / 4), ("wwn", 2 / 8), ("wwn-dangerous", 2 / 6), ("pf2e", 9 / 20)]
)
def test_the_forecast_plays_through_and_expects_what_the_odds_give(name, hits):
    encounters = {"checks": READY_MADE_CHECKS[name]["checks"]}
    table = Table("none", {}, conditions=AT_HAND, route={"legs": [{"land": "plains"}]}, encounters=encounters)
    odds = forecast(table.party, {"days": 10, "trials": 200}, seed=1)
    assert (len(odds.days), odds.encounters.mean) == (10, pytest.approx(10 * hits, abs=0.5))


def test_the_forecast_counts_what_the_rows_do():
    thieves = one("Luck", do={"type": "lose", "food": 1})
    table = party(thieves, conditions={"water_at_hand": True}, items=[{"item": "ration", "quantity": 20}])
    assert [day.nobody_short for day in forecast(table.party, {"days": 2, "trials": 2}, seed=1).days] == [1, 0]


def test_the_shortfall_allows_for_thieves():
    thieves = one("Luck", do={"type": "lose", "food": 0.25})
    table = party(thieves, check={"at_least": 6}, conditions={"water_at_hand": True})
    plan = {"days": 10, "trials": 20}
    shortfall = forecast(table.party, plan | {"covers": 1}, seed=1).shortfall
    table.do("add-stock", **shortfall.action)
    assert (shortfall.food > 10, forecast(table.party, plan, seed=1).days[-1].nobody_short) == (True, 1)


def test_players_get_nothing_of_it():
    table = party(one("Luck"))
    events = msgspec.convert(table.advance(days=1), list[Event])
    assert {(each.type, each.text) for each in map(event_for_players, events)} == {("secret.kept", "")}
    seen = plain(show(table.party, viewer="player"))
    assert (seen["encounters"], seen["interrupted"]) == (None, None)


def test_players_get_nothing_of_what_a_leg_region_or_place_says_of_them():
    def known(atlas):
        table = Table("none", {}, atlas=atlas, route={"at": "Keep"})
        table.do("go", to="Ford")
        table.advance(days=1)
        for_players = PartyScene(party_for_players(table.party))
        return plain([show(table.party, viewer="player"), Route.of(for_players), chart_for("gm", for_players).atlas])

    plain_atlas = json.loads(
        json.dumps(ATLAS), object_hook=lambda part: part | {"encounters": None} if "encounters" in part else part
    )
    assert known(ATLAS) == known(plain_atlas)


def test_those_who_split_off_keep_the_checks_and_an_export_keeps_a_stop():
    table = party(one("Luck", "A bear."), people=2)
    table.advance(days=1)
    (stayers, _), (leavers, _) = split(table.party, {"members": ["b"]}, seed=2)
    assert (show(leavers).encounters, show(leavers).interrupted) == (show(table.party).encounters, None)
    assert plain(show(merge(stayers, leavers)[0][0])) == table.view
    assert plain(show(import_party(export_party(table.party)))) == table.view
