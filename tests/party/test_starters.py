"""Starters: what a new party gets from one, and the odds that each promises."""

import re
from statistics import median

import pytest

from waterskin.party.building import read_party
from waterskin.party.edits import PutMember
from waterskin.party.engine import apply_in_place, read_action
from waterskin.party.scene import PartyScene
from waterskin.party.starters import STARTER_IDS
from waterskin.party.starters import starter as read_starter
from waterskin.party.view import show
from waterskin.rules.input.fields import MOST_MEMBERS
from waterskin.rules.party_rules.encounters.throws import throw_of
from waterskin.rules.refusal import Invalid
from waterskin.rules.registry import DEFAULT_SUPPLIES, RULESETS, SUPPLIES
from waterskin.rules.seam.outfit import wears_winter_clothes

FOUR = [{"name": name, "kind": "person"} for name in ("Ayla", "Bren", "Corvin", "Dessa")]
TO_THE_END = {"type": "advance", "days": 40, "play_through": True, "stop_on": ["route.arrived"]}
OTHER_KINDS = [kind for kind in SUPPLIES if kind != DEFAULT_SUPPLIES.info.id]


def start(starter, ruleset="dnd5e-2024", seed=1, **fields):
    return read_party({"name": "Test", "ruleset": ruleset, "starter": starter, "members": FOUR} | fields, seed)


def travel(party):
    return apply_in_place(party, read_action(party, TO_THE_END))


def all_arrive(party):
    arrived = any(event.type == "route.arrived" for event in travel(party))
    return arrived and all(member.alive for member in party.members)


def quantities(party):
    return {line.item: line.quantity for line in show(party).supplies.items}


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("starter", STARTER_IDS)
def test_four_ordinary_people_arrive_alive_in_nine_journeys_of_ten(starter, ruleset):
    assert not show(start(starter, ruleset)).load.over
    assert sum(all_arrive(start(starter, ruleset, seed)) for seed in range(20)) >= 18


@pytest.mark.parametrize("kind", OTHER_KINDS)
@pytest.mark.parametrize("starter", STARTER_IDS)
def test_so_they_do_with_every_other_kind_of_supplies(starter, kind):
    parties = [start(starter, ruleset, seed, supplies={"kind": kind}) for seed, ruleset in enumerate([*RULESETS] * 2)]
    assert sum(map(all_arrive, parties)) >= 0.9 * len(parties)


@pytest.mark.parametrize("starter", STARTER_IDS)
def test_with_no_supplies_they_are_in_trouble(starter):
    for ruleset in RULESETS.keys() - {"none"}:  # That one keeps count, and harms nobody.
        party = start(starter, ruleset, supplies={"items": []})
        people = {member.id for member in party.members[:4]}
        harmed = [each for each in travel(party) if each.member in people and each.importance in ("health", "death")]
        assert harmed, ruleset


@pytest.mark.parametrize("starter", STARTER_IDS)
def test_a_usual_day_has_at_most_three_events_that_are_not_quiet(starter):
    days = [event.day for event in travel(start(starter)) if not event.quiet]
    assert median(map(days.count, set(days))) <= 3


@pytest.mark.parametrize("starter", STARTER_IDS)
def test_every_leg_of_the_route_has_a_table_of_encounters(starter):
    always = {"checks": [{"at": list(range(24)), "dice": "1d6", "at_least": 1}]}
    party = start(starter, "none")
    apply_in_place(party, read_action(party, {"type": "set-encounters", "encounters": always}))
    hits = [event for event in travel(party) if event.type == "encounter.rolled"]
    assert hits
    assert all(hit.data["table"] for hit in hits)


def test_passing_a_place_takes_one_line():
    legs = [event.text for event in travel(start("frontier")) if event.type == "route.leg-ended" and not event.quiet]
    assert legs[1:3] == [
        "The party passes Otter Ford, and comes to the Old Tangle (forest).",
        "The party passes Hermit's Spring, and goes on in the Old Tangle.",
    ]


def test_a_halt_that_nobody_asked_for_names_its_order():
    party = start("arctic", conditions={"wind": "storm"}, route={"legs": [{"miles": 99}]})
    events = apply_in_place(party, read_action(party, {"type": "advance", "hours": 9}))
    (halt,) = [event.text for event in events if event.type == "route.changed"]
    assert halt == 'The party halts for the rest of the day. That is the standing order "Sit out a storm".'


@pytest.mark.parametrize(("ruleset", "stats"), [("dnd5e-2014", {"wis": 16}), ("pf2e", {"survival": 6})])
def test_the_best_forager_forages(ruleset, stats):
    party = start("jungle", ruleset, members=[*FOUR, {"name": "Mira", "kind": "person", "stats": stats}])
    assert show(party).routine[0].do["member"] == "mira"


def test_a_late_joiner_gets_the_spare_winter_clothes_and_the_next_takes_nobodys():
    party = start("arctic", conditions={"temperature_f": -20}, route=None, camp=None, weather=None, encounters=None)
    for name in ("Zed", "Aaron"):
        apply_in_place(party, read_action(party, {"type": "advance", "hours": 1}))
        apply_in_place(party, PutMember(name.lower(), {"name": name, "kind": "person"}))
    scene = PartyScene(party)
    assert [member.name for member in scene.people() if not wears_winter_clothes(member, scene)] == ["Aaron"]


@pytest.mark.parametrize("name", STARTER_IDS)
def test_no_encounter_is_with_one_wolves(name):
    rows = [row["text"] for table in read_starter(name).party["encounters"]["tables"] for row in table["rows"]]
    assert min(throw_of(dice).totals()[0] for dice in re.findall(r"\d+d\d+\S*", " ".join(rows))) > 1


def test_the_jungle_packs_two_gallons_a_day_where_the_rules_allow():
    # It packs 14 days of food and 4 of water.
    for ruleset, gallons in ("dnd5e-2014", 2), ("dnd5e-2024", 1):
        packed = quantities(start("jungle", ruleset))
        assert (packed["ration"], packed["water"]) == (4 * 14, 4 * 4 * gallons)


def test_one_who_needs_nothing_is_packed_no_food():
    golem = {"name": "Golem", "kind": "person", "needs": {"food": 0, "water": 0}}
    assert quantities(start("jungle", members=[*FOUR, golem]))["ration"] == 4 * 14


def test_a_party_without_people_is_packed_for_four():
    party = start("jungle", members=[])
    assert (party.members, quantities(party)) == ([], quantities(start("jungle")))


def test_a_longer_road_is_packed_for():
    # 288 miles are 12 days, which is twice the frontier's own journey.
    assert quantities(start("frontier", route={"legs": [{"miles": 288}]}))["ration"] == 2 * 4 * 14


def test_a_partys_own_crew_and_animals_count():
    assert len(start("sea").members) == 12
    assert len(start("sea", members=[{"name": "Pirates", "kind": "person", "count": 40}]).members) == 40
    assert len(start("frontier", members=[*FOUR, {"name": "Bess", "kind": "mule"}]).members) == 5


def test_a_heavy_load_gets_more_animals():
    party = start("desert", supplies={"items": [{"item": "gear", "name": "Salt", "quantity": 3800, "unit": "pound"}]})
    # The people take 50 pounds each, and a camel 450.
    assert sum(member.kind == "camel" for member in party.members) == 8
    assert not show(party).load.over


def test_the_largest_party_gets_no_more_members():
    host = [{"name": "Pilgrims", "kind": "person", "count": MOST_MEMBERS}]
    assert len(start("desert", members=host).members) == MOST_MEMBERS


def test_what_is_given_wins():
    view = show(start("jungle", "dnd5e-2014", route={"Pace": "fast"}, camp=None, Options={"Hot from F": 99}))
    assert (view.route.pace, view.route.arrived, view.camp, view.options.hot_from_f) == ("fast", False, None, 99)
    assert show(start("desert", supplies={"kind": "Ration points", "Points": 2})).supplies.points == 2
    assert show(start("desert", route=None)).route is None
    assert show(start("desert", atlas={"places": [{"name": "Home"}]})).route is None


def test_an_unknown_starter_is_refused_with_the_choices():
    with pytest.raises(Invalid, match=r"`starter`.*desert"):
        start("dessert island")
