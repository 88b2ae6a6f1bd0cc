"""A change to one thing loses nothing else that the game master had set."""

import pytest

from tests.support.parties import do
from tests.support.table import Table, plain
from waterskin.party import EditParty, RemoveMember, show, split
from waterskin.party.secrets import event_for_players, seed_warnings

HERO = {"con": 10}
LEGS = [{"name": "Skull Pass", "miles": 90}]


def test_pins_that_are_still_to_come_outlast_turning_the_weather_off():
    table = Table("none", {}, weather={"climate": "desert"})
    for day in (2, 9):
        table.do("pin-weather", day=day, sky="blizzard")
    table.do("set-weather", weather=None)
    table.advance(days=3)
    table.do("set-weather", weather={"climate": "tundra"})
    assert table.view["weather"]["pins"] == [{"day": 9, "sky": "blizzard"}]
    assert table.party.turned_off == []


@pytest.mark.parametrize(("given", "secret"), [({}, True), ({"secret": False}, False)])
def test_a_route_stays_secret_unless_the_game_master_says_otherwise(given, secret):
    table = Table("none", {}, {}, route={"legs": LEGS, "secret": True})
    _, (scouts, _) = split(table.party, {"members": ["a"], "route": {"legs": LEGS, **given}}, seed=1)
    _, (at_the_inn, _) = split(table.party, {"members": ["a"], "conditions": {"food_at_hand": True}}, seed=1)
    assert show(scouts).route.secret is secret
    table.do("set-route", route=None)
    for party in (table.party, at_the_inn):
        table.party = party
        table.do("set-route", route={"legs": LEGS, **given})
        assert table.view["route"]["secret"] is secret


def test_the_journal_never_names_the_legs_ahead_to_players():
    table = Table("none", {})
    (event,) = table.do("set-route", route={"legs": LEGS})
    assert "Skull Pass" in event["text"]
    assert event["public"] == {"text": "The game master sets the way ahead.", "data": {}, "known": True}
    (event,) = table.do("set-route", route={"legs": [{"miles": 5}], "secret": True})
    assert event["public"] == {"text": "The game master sets the way ahead.", "data": {}}


@pytest.mark.parametrize(("seed", "warnings"), [(7, 1), (10**10, 0)])
def test_only_the_game_master_is_warned_of_a_small_weather_seed(seed, warnings):
    table = Table("none", {}, seed=10**12)
    table.party, (event,) = do(table.party, {"type": "set-weather", "weather": {"climate": "desert", "seed": seed}})
    assert len(event.data.get("warnings", [])) == len(seed_warnings(table.party)) == warnings
    assert "seed" not in str(plain(event_for_players(event)))


def test_players_hear_nothing_of_a_change_to_secret_orders_alone():
    table, dawn = Table("none", {}), {"do": {"type": "note", "text": "Dawn."}}
    table.do("set-routine", routine=[dawn])
    for routine in ([dawn, {"do": {"type": "note", "text": "Wolves.", "secret": True}}], [dawn]):
        (event,) = table.do("set-routine", routine=routine)
        assert event["public"] == {"text": "", "data": {}}


def test_an_order_outlasts_a_member_whom_it_can_do_without():
    note, feed = {"type": "note", "text": "Dawn."}, {"type": "feed", "member": "b", "food": 1}
    routine = [{"do": note, "else": feed}, {"do": {"type": "hunt", "members": ["a", "b"]}}, {"do": feed}]
    table = Table("lur-asko", HERO, HERO, routine=routine)
    events = table.play(RemoveMember("b"))
    assert [(order["do"], order["else"]) for order in table.view["routine"]] == [
        (note, None),
        ({"type": "hunt", "members": ["a"]}, None),
    ]
    assert events[-1]["text"] == "B is taken out of the routine. The party now has 2 standing orders."
    table.play(RemoveMember("a"))
    assert [order["do"] for order in table.view["routine"]] == [note]


def house_rule(stat, track, fatal_at="5 + {}", when="hungry"):
    return {
        "stats": {stat: 1},
        "tracks": {track: {"fatal_at": fatal_at.format(stat)}},
        "rules": [{"when": when, "change": {track: 1}}],
    }


@pytest.mark.parametrize(
    ("edited", "level"),
    [
        (house_rule("vigour", "famine"), 3),
        (house_rule("vigour", "famine", "9 + {}"), 3),
        (house_rule("grit", "frostbite", "2 * {}", "sleepless"), 0),
    ],
)
def test_a_renamed_track_or_stat_keeps_its_values_but_an_unrelated_one_starts_afresh(edited, level):
    table = Table("custom", {"grit": 4}, options={"rule": house_rule("grit", "hunger")})
    table.advance(days=3)
    (stat,), (track,) = edited["stats"], edited["tracks"]
    patch = edited | {"stats": {"grit": None} | edited["stats"], "tracks": {"hunger": None} | edited["tracks"]}
    table.play(EditParty({"options": {"rule": patch}}))
    member = table.member()
    assert (member["stats"], member["status"]["tracks"]) == ({stat: 4}, {track: level})
    assert member["applied"] == {"hunger": 0, track: level}
