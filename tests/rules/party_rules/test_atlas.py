"""The atlas, and the trips that a party makes through it. A party covers 3 miles an hour, from hour 8 to hour 16."""

from itertools import pairwise, permutations
from random import Random

import pytest
from msgspec import to_builtins

from tests.support.parties import do
from waterskin.party import (
    Invalid,
    NotAllowed,
    TooMuch,
    export_party,
    forecast,
    import_party,
    merge,
    pack,
    read_party,
    show,
    split,
    unpack,
)
from waterskin.party.scene import PartyScene
from waterskin.party.secrets import event_for_players, party_for_players
from waterskin.rules.party_rules.atlas.rule import chart_for
from waterskin.rules.party_rules.route.ways import ways_to

WET = {"water_at_hand": True}
RIVER = {"name": "Black River", "land": "water", "conditions": WET}
JUNGLE = {"name": "Deep jungle", "land": "jungle"}
HEX = {"type": "travel", "hexes": 1, "land": "plains"}
BACK = {"type": "turn-back"}


def way(start, to, miles, **more):
    return {"from": start, "to": to, "legs": [{"miles": miles}], **more}


def towns(*names):
    return [{"name": name, "land": "town"} for name in names]


TOWNS = {
    "regions": [RIVER, JUNGLE],
    "places": towns("Ash", "Birch", "Cedar"),
    "ways": [way("Ash", "Birch", 72), way("Ash", "Cedar", 24), way("Birch", "Cedar", 24)],
}


def new(**body):
    usual = {"name": "T", "ruleset": "none", "members": [{"name": "Ayla"}, {"name": "Bren"}]}
    return read_party(usual | body, seed=1)


def at_ash(atlas=TOWNS, **body):
    return new(**{"atlas": atlas, "route": {"at": "Ash"}} | body)


def play(party, *steps):
    """A number stands for advancing to that hour."""
    for step in steps:
        party, _ = do(party, {"type": "advance", "to_hour": step} if isinstance(step, int) else step)
    return party


def go(to, via=None):
    return {"type": "go", "to": to, "via": via}


def legs(*sent):
    return {"type": "set-route", "route": {"legs": list(sent)}}


def edit(**lists):
    return {"type": "set-atlas", "atlas": lists}


def route(party, viewer="gm"):
    return show(party, viewer=viewer).route


def ways(party, to):
    return ways_to(to, PartyScene(party)).data


@pytest.mark.parametrize(
    ("atlas", "cause"),
    [
        ({"places": towns("Ash"), "ways": [way("Ash", "Oak", 3)]}, r"ways\[0\].to`: the atlas has no place called Oak"),
        ({"places": towns("Ash", " ASH ")}, "two places are called ASH"),
        ({"regions": [RIVER, RIVER]}, "two regions are called Black River"),
        ({"places": towns(" ")}, "name"),
        ({"places": towns("Ash"), "ways": [way("Ash", "ash", 3)]}, "another place"),
        (TOWNS | {"ways": [way("Ash", "Birch", 3) | {"legs": [{"land": "hills"}]}]}, "give its length"),
        (TOWNS | {"ways": [way("Ash", "Birch", 3) | {"legs": [{"km": 1, "region": "Moor"}]}]}, "no region called Moor"),
        ({"regions": [{"name": "Moor", "miles": 3}]}, "no such field"),
        ({"regions": [{"name": f"R{n}"} for n in range(101)]}, "the most is 100"),
        ({"places": towns(*map(str, range(201)))}, "the most is 200"),
        (TOWNS | {"ways": [way("Ash", "Birch", 3) | {"legs": [{"km": 1}] * 3}] * 667}, "2,001 legs in all"),
    ],
)
def test_a_bad_atlas_is_refused_with_its_cause(atlas, cause):
    with pytest.raises(Invalid, match=cause):
        new(atlas=atlas)
    with pytest.raises(Invalid, match=cause):
        do(new(), {"type": "set-atlas", "atlas": atlas})


def test_an_atlas_goes_wherever_the_party_does_and_a_replaced_one_is_dropped():
    party = at_ash()
    (kept, _), (scouts, _) = split(party, {"members": ["bren"]}, 2)
    (joined, _), _ = merge(play(kept, {"type": "set-atlas", "atlas": None}), scouts)
    for each in (unpack(pack(party)), import_party(export_party(party)), scouts, joined):
        assert show(each).atlas.place_names == ("Ash", "Birch", "Cedar")
    assert len(play(party, edit(regions=[RIVER])).attachments) == 1
    assert play(party, {"type": "set-atlas", "atlas": None}).attachments == {}
    assert show(party).atlas.region_names == ("Black River", "Deep jungle")


def test_an_export_whose_atlas_was_changed_is_refused():
    exported = export_party(at_ash())
    changed = {key: text.replace("72", "27") for key, text in exported["attachments"].items()}
    for attachments in (changed, {}):
        with pytest.raises(Invalid, match="attachment"):
            import_party(exported | {"attachments": attachments})


def test_sending_back_what_was_read_changes_nothing():
    party = play(at_ash(), go("Birch"), 12)
    whole, view = to_builtins(chart_for("gm", PartyScene(party)).atlas), to_builtins(show(party))
    for name, read in (("atlas", whole), ("atlas", view["atlas"]), ("route", view["route"])):
        assert do(party, {"type": f"set-{name}", name: read}) == (party, [])


def test_a_leg_takes_its_regions_fields_overrules_some_and_follows_its_changes():
    sent = {"miles": 30, "region": "black river", "land": "plains", "conditions": {"humidity": 90}}
    party = new(atlas=TOWNS, route={"legs": [sent]})
    view = show(party)
    assert (view.route.legs[0].name, view.route.legs[0].land) == ("Black River", "plains")
    assert (view.conditions.water_at_hand, view.conditions.humidity) == (True, 90)
    view = show(play(party, edit(regions=[{"name": "Black River", "land": "swamp", "speed": 0.5}])))
    assert (view.route.legs[0].land, view.route.legs[0].speed) == ("plains", 0.5)
    assert (view.conditions.water_at_hand, view.conditions.humidity) == (False, 90)


@pytest.mark.parametrize(("choice", "land"), [({"land": "desert"}, "desert"), ({"region": "Deep jungle"}, "jungle")])
def test_choosing_other_ground_for_the_present_leg_replaces_the_whole_of_it(choice, land):
    party = play(new(atlas=TOWNS, route={"legs": [{"miles": 30, "region": "Black River"}]}), 12)
    view = show(play(party, legs(to_builtins(route(party).ahead[0]) | choice)))
    assert (view.conditions.water_at_hand, view.route.legs[0].land, view.route.miles_left) == (False, land, 18)
    assert [(leg.name, leg.miles) for leg in view.route.behind] == [("Black River", 12)]


def test_a_party_is_at_its_place_until_it_first_moves():
    for step in (go("Cedar"), legs({"miles": 24})):
        waiting = play(at_ash(), step, 8)
        assert (route(waiting).place, show(waiting).conditions.food_at_hand) == ("Ash", True)
        moved = play(waiting, 9)
        assert (route(moved).place, route(moved).miles_done, show(moved).conditions.food_at_hand) == (None, 3, False)


@pytest.mark.parametrize(("miles", "place", "done"), [(22, "Cedar", 22), (24, "Cedar", 24), (21, None, 24)])
def test_a_place_that_is_reached_in_the_last_hour_of_the_march_is_where_the_party_sleeps(miles, place, done):
    party = play(at_ash(TOWNS | {"ways": [way("Ash", "Cedar", miles), way("Cedar", "Birch", 24)]}), go("Birch"), 24)
    assert (route(party).place, route(party).miles_done) == (place, done)


def test_passing_a_well_fills_the_skins():
    atlas = {"places": [*towns("Birch"), {"name": "Ash"}, {"name": "Well", "conditions": WET}]}
    skins = {"items": [{"item": "water", "unit": "waterskin", "quantity": 0, "capacity": 4}]}
    party = at_ash(atlas | {"ways": [way("Ash", "Well", 4), way("Well", "Birch", 40)]}, supplies=skins)
    assert show(play(party, go("Birch"), 9)).supplies.items[0].quantity == 0
    assert show(play(party, go("Birch"), 10)).supplies.items[0].quantity == 4


def test_the_quickest_way_goes_by_time_and_via_chooses_another():
    jungle = way("Ash", "Birch", 0, name="the track") | {"legs": [{"miles": 30, "region": "Deep jungle"}]}
    party = at_ash(TOWNS | {"ways": [jungle, *TOWNS["ways"][1:]]})
    assert route(play(party, go("birch"))).miles_left == 48
    for via in ("The Track", ["Deep jungle"]):
        assert route(play(party, go("Birch", via))).miles_left == 30
    assert route(play(party, go("Cedar", "Birch"))).miles_left == 72


def test_a_party_can_change_its_mind_halfway_along_a_way_again_and_again():
    party = play(at_ash(TOWNS | {"ways": [way("Ash", "Birch", 72)]}), go("Birch"), 24, go("Ash"))
    assert route(party).miles_left == 24
    party = play(party, 34, go("Birch"))
    assert route(party).miles_left == 72 - 24 + 6
    party = play(party, 35, go("Ash"))
    assert route(party).miles_left == 24 - 6 + 3
    assert route(play(party, 24 * 3)).place == "Ash"


def test_a_one_way_is_never_travelled_backwards():
    party = play(at_ash(TOWNS | {"ways": [way("Ash", "Birch", 72, one_way=True)]}), go("Birch"), 24)
    for each in (party, play(party, 72)):
        with pytest.raises(NotAllowed, match="no way to Ash"):
            do(each, go("Ash"))
        with pytest.raises(NotAllowed, match="only one way"):
            do(each, BACK)


def test_going_nowhere_is_refused():
    for party, step, cause in (
        (at_ash(), go("Bich"), "no place called Bich"),
        (at_ash(), go("Ash"), "at Ash already"),
        (at_ash(), go("Birch", "Oak"), "no place, way or region called Oak"),
        (at_ash(), BACK, "hasn't set out"),
        (new(atlas=TOWNS), go("Birch"), "no way to Birch"),
    ):
        with pytest.raises(NotAllowed, match=cause):
            do(party, step)


def test_a_way_longer_than_a_route_holds_names_a_place_to_make_for():
    names = ["Ash", *map(str, range(1, 120))]
    with pytest.raises(TooMuch, match="Go to 99 first"):
        do(at_ash({"places": towns(*names), "ways": [way(*pair, 1) for pair in pairwise(names)]}), go("119"))


def test_turning_back_leads_home_through_edits_and_after_arriving():
    there = play(at_ash(), go("Birch"), 48, BACK)
    assert (route(there).place, route(there).miles_left, route(play(there, 96)).place) == ("Birch", 48, "Ash")
    edited = play(at_ash(), go("Birch"), 12, legs({"miles": 50, "land": "jungle"}), 24, BACK)
    assert [(leg.land, leg.miles) for leg in route(edited).legs] == [("jungle", 6), ("plains", 12), ("town", 0)]


def test_turning_back_twice_leads_on_to_the_next_place():
    # It goes 12 miles toward Cedar, which is 24 from Ash, and 6 back.
    twice = route(play(at_ash(), go("Cedar"), 12, BACK, 14, BACK))
    assert (twice.legs[-1].place, twice.miles_left) == ("Cedar", 18)


def test_turning_back_repeats_a_passage_but_no_stay():
    road = [{"land": "town", "days": 1}, {"land": "water", "days": 1}, {"miles": 99}]
    party = play(new(route={"legs": road}), 72, BACK)
    assert [(leg.miles, leg.days) for leg in route(party).legs] == [(24, None), (None, 1), (0, None)]


@pytest.mark.parametrize("hour", [0, 12, 24, 60])
@pytest.mark.parametrize("gone", ["Ash", "Cedar", "Birch"])
def test_removing_a_place_never_strands_the_party(gone, hour):
    party = play(at_ash(TOWNS | {"ways": TOWNS["ways"][1:]}), go("Birch"), hour)
    left = [name for name in ("Ash", "Birch", "Cedar") if name != gone]
    after = play(party, edit(regions=[], places=towns(*left), ways=[way(*left, 24)]))
    assert (route(after).miles_left, show(after).conditions) == (route(party).miles_left, show(party).conditions)
    for to in set(left) - {route(after).place}:
        assert route(play(after, go(to), hour + 24 * 5)).place == to


def test_a_place_that_is_renamed_is_still_where_the_party_is():
    renamed = edit(places=towns("Oak", "Birch", "Cedar"), ways=[way("Oak", "Birch", 72), way("Oak", "Cedar", 24)])
    assert route(play(at_ash(), renamed)).place == "Oak"


@pytest.mark.parametrize(
    ("hour", "miles", "by_midnight"),
    [(6, 99, 24), (11, 99, 24), (14, 99, 18), (17, 99, 9), (17, 15, 15), (17, 16, 9), (21, 99, 0), (21, 6, 6)],
)
def test_a_party_that_is_late_leaves_at_once_and_stops_at_dusk(hour, miles, by_midnight):
    party = at_ash(TOWNS | {"ways": [way("Ash", "Birch", miles)]}, hour=hour)
    assert route(play(party, go("Birch"), 24)).miles_done == by_midnight
    assert route(play(party, go("Birch"), 48)).miles_done == min(by_midnight + 24, miles)


def test_the_hours_already_marched_count_and_a_late_march_is_no_forced_one():
    stats = [{"name": "Ayla", "stats": {"con": 1}}]
    party = play(at_ash(ruleset="dnd5e-2014", members=stats), go("Birch"), 11, {"type": "halt"}, 14, go("Birch"))
    party, events = do(party, {"type": "advance", "to_hour": 23})
    assert (route(party).miles_done, [event for event in events if event.rolls]) == (24, [])


def test_a_party_that_marches_by_night_goes_on_through_it():
    step = go("Birch", "Ash to Birch")
    party = play(new(atlas=TOWNS, route={"at": "Ash", "sets_out_at": 20}, hour=23), step, 29, step, 40)
    assert route(party).miles_done == 24


@pytest.mark.parametrize("land", ["plains", "forest", "jungle"])
@pytest.mark.parametrize("hour", [0, 9, 12])
def test_four_travels_of_one_hex_take_as_long_as_one_of_four(land, hour):
    step = HEX | {"land": land}
    singly, at_once = play(new(hour=hour), *[step] * 4), play(new(hour=hour), step | {"hexes": 4})
    assert (singly.hour, route(singly).miles_done) == (at_once.hour, 24)
    assert [leg.hexes for leg in route(singly).behind] == [3]


def test_travel_tells_hexes_and_the_party_sleeps_in_the_last_one():
    party, events = do(
        play(new(atlas=TOWNS), HEX | {"hexes": 3}), {"type": "travel", "hexes": 1, "region": "Black River"}
    )
    assert (party.hour, events[-1].text) == (16, "The party has covered 1 hex of Black River.")
    party, events = do(party, HEX | {"land": "desert"})
    (day,) = [event for event in events if event.type == "day.ended"]
    assert "covered 4 hexes" in day.text
    assert all(member.today.water.lacking == 0 for member in show(party).members)


def test_travel_stops_after_its_most_days_and_can_be_resumed():
    party = play(new(), {"type": "travel", "miles": 60, "most_days": 1})
    assert (party.hour, route(party).miles_left) == (24, 36)
    party = play(party, {"type": "travel", "resume": True})
    assert (party.hour, route(party).arrived) == (48 + 12, True)


def test_travel_is_refused_if_the_party_cannot_move_or_as_an_order():
    with pytest.raises(NotAllowed, match="can't move"):
        do(new(route={"legs": [{}], "miles_per_day": 0}), HEX)
    with pytest.raises((Invalid, NotAllowed), match="travel"):
        new(routine=[{"at": 8, "do": HEX}])
    with pytest.raises(Invalid, match="exactly one"):
        do(new(), {"type": "travel", "land": "plains"})


def test_a_party_that_is_lost_in_travel_covers_the_distance_and_veers_in_secret():
    party = new(atlas={"regions": [{"name": "Maze", "lost_chance": 1}]})
    party, events = do(party, {"type": "travel", "hexes": 1, "region": "Maze"})
    (lost,) = [event for event in events if event.type == "route.lost"]
    assert (party.hour, route(party).miles_done, route(party).lost) == (10, 6, False)
    assert lost.data["veered"] in ("left", "right")
    assert event_for_players(lost).type == "secret.kept"


def test_supply_dice_are_checked_at_the_end_of_a_hexcrawl_and_not_at_each_hex():
    party, rolled = new(supplies={"kind": "supply-dice", "dice": 3}), []
    for step in [HEX] * 9 + [HEX | {"land": "town"}]:
        party, events = do(party, step)
        rolled.append(any(event.rolls for event in events))
    assert rolled == [False] * 9 + [True]


@pytest.mark.parametrize(("speed", "hours"), [(10, 24 + 16), (25, 16), (30, 12), (60, 10)])
def test_pathfinder_crosses_a_hex_of_twelve_miles_with_each_activity(speed, hours):
    party = play(
        new(
            ruleset="pf2e",
            members=[{"name": "Ayla", "stats": {"speed": speed, "con_mod": 0, "max_hp": 20}}],
            conditions=WET,
        ),
        HEX,
    )
    assert (party.hour, route(party).miles_done) == (hours, 12)


def test_a_forecast_plays_go_and_travel():
    assert forecast(at_ash(), {"steps": [go("Birch")], "until": "arrival", "trials": 1}, 1).days[0].miles_left.p50 == 24
    days = forecast(new(), {"steps": [HEX] * 5, "trials": 1}, 1).days
    assert [day.miles_left.p50 for day in days[:2]] == [6, 0]


def test_a_day_in_a_town_is_told_as_spent_there():
    party = new(route={"legs": [{"name": "Ash", "land": "town", "days": 1}, {"land": "desert", "miles": 9}]})
    assert "spent the day in Ash" in do(party, {"type": "advance", "days": 1})[1][-1].text


SECRETS = {
    "regions": [*TOWNS["regions"], {"name": "Fey wood", "land": "forest", "secret": True}],
    "places": [*TOWNS["places"], {"name": "Tomb", "secret": True}],
    "ways": [way("Ash", "Birch", 6, secret=True), *TOWNS["ways"], way("Cedar", "Tomb", 12)],
}


def test_players_see_nothing_of_an_atlass_secrets():
    plain, secret = at_ash(), at_ash(SECRETS)
    assert show(secret, viewer="player") == show(plain, viewer="player")
    assert ways(party_for_players(secret), "Birch") == ways(plain, "Birch")
    assert [event_for_players(each).type for each in do(plain, edit(**SECRETS))[1]] == ["secret.kept"]
    assert show(new(atlas={"places": [{"name": "Tomb", "secret": True}]}), viewer="player").atlas is None


def test_a_secret_place_shows_only_once_the_party_has_reached_it():
    bound = play(at_ash(SECRETS), go("Tomb"), 34)
    for party in (bound, play(bound, BACK), play(bound, go("Birch"))):
        assert "Tomb" not in str(show(party, viewer="player"))
    there = show(play(bound, 48), viewer="player")
    assert (there.route.place, there.atlas.place_names[-1], there.route.miles_done) == ("Tomb", "Tomb", 36)


def test_the_ways_to_a_place_are_really_other_ways():
    river = way("Ash", "Birch", 96, name="the river")
    atlas = {"places": towns("Ash", "Birch", "Cedar", "Elm")}
    detour = [way("Cedar", "Elm", 12), way("Elm", "Birch", 12)]  # It shares 30 of its 54 miles.
    party = at_ash(atlas | {"ways": [way("Ash", "Cedar", 30), way("Cedar", "Birch", 18), *detour, river]})
    found = ways(party, "Birch")
    assert [(each.name, each.miles, each.days) for each in found] == [("Through Cedar", 48, 2), ("By the river", 96, 4)]
    assert [each.miles for each in ways(play(party, go("Birch"), 12), "Birch")] == [36, 42, 108]
    assert ways(at_ash(atlas), "Birch") == []


def test_the_steps_of_a_way_from_halfway_take_it_though_a_new_short_cut_leads_there_too():
    party = play(at_ash(), go("Birch", "Ash to Birch"), 10, edit(ways=[way("Ash", "Birch", 10)]))
    found = ways(party, "Birch")
    assert [each.miles for each in found] == [6 + 10, 72 - 6]
    assert [route(play(party, *each.steps)).miles_left for each in found] == [6 + 10, 72 - 6]


@pytest.mark.parametrize("hour", [13, 19, 22])
def test_a_late_march_of_eight_hours_is_never_hard_going(hour):
    party = play(at_ash(), 12, go("Birch", "Ash to Birch"), hour)
    assert "hard" not in [stretch.conditions.activity for stretch in PartyScene(party).today()]


@pytest.mark.parametrize("seed", range(30))
def test_the_first_way_is_the_quickest_of_all_and_each_ways_steps_take_it(seed):
    random, names = Random(seed), ["Ash", "B", "C", "D", "E", "F"]
    miles = {pair: random.randint(1, 60) for pair in random.sample(list(permutations(names, 2)), 14)}
    party = at_ash({"places": towns(*names), "ways": [way(*pair, n, one_way=True) for pair, n in miles.items()]})
    orders = [("Ash", *stops, "F") for count in range(5) for stops in permutations("BCDE", count)]
    lengths = [sum(map(miles.get, pairwise(each))) for each in orders if miles.keys() >= set(pairwise(each))]
    found, used = ways(party, "F"), set()
    assert [each.miles for each in found[:1]] == sorted(lengths)[:1]
    for each in found:
        taken = set(pairwise(["Ash", *each.places]))
        assert 2 * sum(map(miles.get, taken & used)) < each.miles == route(play(party, *each.steps)).miles_left
        used |= taken


FOUL = {"name": "Black River", "land": "jungle", "tainted": {"dc": 100, "text": "River fever"}}


@pytest.mark.parametrize(
    ("kind", "action"),
    [
        ("places", {"type": "set-route", "route": {"at": "Black River"}}),
        ("regions", {"type": "travel", "hexes": 1, "region": "Black River"}),
    ],
)
def test_a_foul_river_needs_no_planned_route(kind, action):
    party = play(new(atlas={kind: [FOUL]}), action, 24)
    assert [[each.name for each in member.afflictions] for member in party.members] == [["River fever"]] * 2


def test_the_way_is_lost_on_water_and_not_in_it():
    party = new(route={"navigator": {"member": "ayla"}, "legs": [{"miles": 99, "land": "water", "navigation_dc": 100}]})
    _, events = do(party, {"type": "advance", "days": 1})
    assert "Ayla loses the way on open water" in str(events)


def test_an_edit_of_the_atlas_is_told_quietly_and_counts_only_what_it_has():
    _, (event,) = do(new(), edit(regions=[RIVER]))
    assert (event.text, event.quiet) == ("The atlas has 1 region.", True)


@pytest.mark.parametrize(("gone", "warned"), [("Cedar", True), ("Birch", False)])
def test_removing_the_place_that_the_party_is_heading_for_says_so(gone, warned):
    left = [name for name in ("Ash", "Birch", "Cedar") if name != gone]
    _, events = do(play(at_ash(), go("Cedar"), 10), edit(places=towns(*left), ways=[]))
    warnings = [text for event in events for text in event.data.get("warnings", [])]
    assert [text.startswith("Cedar is gone from the atlas, but") for text in warnings] == [True] * warned


def test_the_miles_behind_are_those_of_this_trip():
    party = play(at_ash(), go("Cedar"), 24, go("Birch"), 24 + 10)
    assert (route(party).miles_done, route(party).words.progress) == (
        30,
        "6 miles behind and 18 miles to go, about 1 day",
    )
    words = route(play(party, {"type": "set-route", "route": {"at": "Ash"}})).words
    assert (words.states, words.progress) == (["Not yet set out"], "0 miles behind")


@pytest.mark.parametrize(("by", "pace"), [("sailing-ship", ""), (None, "At a normal pace")])
def test_a_trip_by_ship_has_no_pace_even_in_port(by, pace):
    party = play(at_ash(), legs({"miles": 100, "land": "water", "by": by}))
    assert (route(party).place, route(party).words.pace, route(play(party, 12)).words.pace) == ("Ash", pace, pace)
