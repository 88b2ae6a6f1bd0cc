"""Who and what goes where in a split or a merge: members, clocks, orders and roads."""

from collections import Counter
from random import Random

import pytest

from tests.support.parties import MEMBERS, SEEDS, as_new_party, do, every_pair, journey
from tests.support.regrouping import join, leave, lines, part, rations, seat, short_days
from tests.support.table import Table, plain
from waterskin.party import merge, pack, read_party, show, split, unpack
from waterskin.party.event_types import EVENT_TYPES
from waterskin.rules.refusal import Invalid, NotAllowed, TooMuch
from waterskin.rules.registry import RULESETS, SUPPLIES


def some_share(party, random):
    supplies = plain(show(party))["supplies"]
    if "items" in supplies:
        chosen = random.sample(supplies["items"], len(supplies["items"]) // 2)
        return {"items": [{"id": e["id"], "quantity": e["quantity"] * random.choice([0, 0.3, 1])} for e in chosen]}
    return {"dice": random.randint(0, supplies["dice"])} if "dice" in supplies else {}


def goods(*parties):
    held = Counter()
    for line in (line for party in parties for line in party.supplies.lines):
        for lot in line.lots:
            held[line.goods, line.reserved, lot.spoils_at] += lot.amount
    return held


@every_pair
def test_split_then_merge_conserves_members_and_supplies(ruleset, kind):
    for seed in SEEDS:
        random = Random(seed)
        for party, *_ in journey(ruleset, kind, seed, steps=8):
            before = pack(party)
            body = {"members": random.sample(MEMBERS, random.randint(1, 3)), "supplies": some_share(party, random)}
            (kept, told_kept), (new, told_new) = split(party, body, seed=5)
            halves = pack(kept), pack(new)
            (whole, told_whole), (emptied, told_emptied) = merge(kept, new)

            assert (pack(party), pack(kept), pack(new)) == (before, *halves)
            assert {member.id for member in new.members} == set(body["members"])
            assert (new.options, new.hour, new.conditions, new.seed) == (party.options, party.hour, party.conditions, 5)
            assert sorted(whole.members, key=lambda member: member.id) == sorted(
                party.members, key=lambda member: member.id
            )
            assert emptied.members == []
            if kind == "stock":
                assert goods(kept, new) == goods(whole) == goods(party)
                assert emptied.supplies.lines == []
            elif kind == "usage-dice":
                # A member's own pair is stored only once it is touched, so the two are compared as they are read.
                ours, theirs = (plain(show(each).supplies) for each in (whole, party))
                for dice in (ours, theirs):
                    dice["members"].sort(key=lambda member: member["id"])
                assert (ours, whole.supplies.common) == (theirs, party.supplies.common)
            else:
                assert whole.supplies == party.supplies
            for event in (*told_kept, *told_new, *told_whole, *told_emptied):
                assert event.type in EVENT_TYPES
                assert event.text.endswith(".")
            for each in (kept, new, whole, emptied):
                assert unpack(pack(each)) == each
                # Reading it as a new party checks that line ids differ, and that `owner` and `for` name members.
                # An order for members of both sides stays behind, and names somebody absent until they are back.
                read_party(as_new_party(each) | {"routine": None, "encounters": None}, seed=0)
                assert do(each, {"type": "advance", "days": 1})[0].hour == party.hour + 24


def test_leavers_are_named_as_people_type_and_keep_the_party_order():
    new = part(seat("abc"), ["C", "a", "c"])
    assert [member["id"] for member in new.view["members"]] == ["a", "c"]
    assert new.view["name"] == "A's group"


@pytest.mark.parametrize(
    ("members", "supplies", "refusal", "words"),
    [
        ("", {}, Invalid, "members"),
        ("z", {}, NotAllowed, "no member"),
        ("a", {"dice": 1}, NotAllowed, "doesn't suit"),
        ("a", {"itmes": []}, Invalid, "no such field"),
        ("a", {"items": [{"id": "mead"}]}, NotAllowed, "no line"),
        ("a", {"items": [{"id": "food", "quantity": 6}]}, NotAllowed, "holds only 5"),
        ("a", {"items": [{"id": "food"}, {"id": "Food"}]}, NotAllowed, "twice"),
    ],
)
def test_a_bad_split_is_refused_with_the_reason(members, supplies, refusal, words):
    with pytest.raises(refusal, match=words):
        part(seat("ab", items=[rations("food", 5)]), members, **supplies)


@pytest.mark.parametrize(
    ("other", "words"),
    [
        ({"ids": "b", "ruleset": "dnd4e", "stats": {"max_hp": 9, "surges": 1}}, "same ruleset"),
        ({"ids": "b", "supplies": {"kind": "ration-points"}}, "same kind of supplies"),
        ({"ids": "b", "hour": 30}, "`to_hour` 30"),
    ],
)
def test_a_bad_merge_is_refused_with_the_reason(other, words):
    with pytest.raises(NotAllowed, match=words):
        join(seat("a"), seat(**other))


@pytest.mark.parametrize("kind", SUPPLIES)
def test_a_merge_that_would_bring_nothing_is_refused(kind):
    supplies = SUPPLIES[kind].setup_type.example | {"kind": kind}
    with pytest.raises(NotAllowed, match="nothing would come across"):
        join(seat("a", supplies={"kind": kind}), seat(["ayla", "bren"], supplies=supplies), supplies={})


def test_a_merge_takes_its_fields_however_they_are_typed():
    table = seat("a")
    join(table, seat("bc"), Party="other", Members=["C"])
    assert [member.id for member in table.party.members] == ["a", "c"]


def test_a_merge_keeps_within_the_limits_of_a_party():
    with pytest.raises(TooMuch, match="500 members"):
        join(seat([f"m{n}" for n in range(500)]), seat("a"))
    with pytest.raises(TooMuch, match="2,000 lines"):
        join(seat("a", items=[rations(f"r{n}", 1) for n in range(2000)]), seat("b", items=[rations("more", 1)]))


@pytest.mark.parametrize(("leaver", "news"), [("a", ["Without A, nobody finds the way."]), ("b", [])])
def test_a_party_is_told_when_its_navigator_leaves(leaver, news):
    table = seat("ab", route={"legs": [{"miles": 90}], "navigator": {"member": "a"}})
    (_, told), _ = split(table.party, {"members": [leaver]}, seed=2)
    assert [each.text for each in told if each.type == "route.changed"] == news


@every_pair
def test_bringing_some_across_conserves_members_and_supplies(ruleset, kind):
    random = Random(1)
    for party, *_ in journey(ruleset, kind, 1, steps=4):
        leavers = [member.id for member in party.members[1:]]
        (home, _), (away, _) = split(party, {"members": leavers, "supplies": some_share(party, random)}, seed=5)
        body = {"members": leavers[:1], "supplies": some_share(away, random)}
        (home, _), (away, _) = merge(home, away, body)
        assert (home.members, away.members) == (party.members[:2], party.members[2:])
        if kind == "stock":
            assert goods(home, away) == goods(party)
        for each in (home, away):
            assert do(unpack(pack(each)), {"type": "advance", "days": 1})[0].hour == party.hour + 24


def test_those_who_come_across_bring_their_packs_and_the_rest_play_on():
    home, away = seat("a"), seat("bc", items=[rations("pack", 3, owner="b"), rations("common", 10)], name="Away")
    told = join(home, away, members=["B"], supplies={"items": [{"id": "common", "quantity": 4}]})
    assert told[0]["text"] == "B leaves Away to join Test."
    assert lines(home, "quantity", "owner") == {"pack": (3, "b"), "common": (4, None)}
    assert (lines(away, "quantity"), list(short_days(away))) == ({"common": (6,)}, ["c"])
    told = join(home, away, supplies={"items": [{"id": "common", "quantity": 1}]})
    assert told[0]["text"] == 'The group "Away" hands supplies over to Test.'
    assert (home.quantities, away.quantities, list(short_days(away))) == ([3, 5], [5], ["c"])
    with pytest.raises(NotAllowed, match="name who comes across"):
        join(home, away, members=[])
    assert join(home, away)[0]["text"] == 'The group "Away" joins Test, with C.'


@pytest.mark.parametrize("hour", [0, 24 * 100])
def test_with_clocks_ignored_whatever_is_running_keeps_the_time_that_it_had_left(hour):
    fish = rations("fish", 9, owner="b", keeps_days=5, reserved=True)
    home, away = seat("a", hour=hour), seat("bc", items=[fish], hour=24 * 10)
    away.do("set-conditions", member="b", conditions={"water_at_hand": True}, for_hours=78)
    away.do("set-status", member="c", alive=False)
    away.advance(2)
    with pytest.raises(NotAllowed, match="same hour"):
        join(home, away)
    join(home, away, clocks="ignore")
    assert (home.view["hour"], short_days(home)["b"]) == (hour, 2)
    assert home.member("b")["passing_conditions"][0]["until_hour"] == hour + 78 - 48
    home.advance(4)
    assert [event["hour"] for event in home.told("stock.spoiled")] == [hour + 24 * 3]


def test_with_clocks_ignored_an_injury_heals_when_it_would_have():
    def due(table):
        return [each["next_hour"] - table.view["hour"] for each in table.effects("b")["healing"] if each["next_hour"]]

    stats, frost = RULESETS["harn"].stats_type.example, {"temperature_f": -20, "exposed": True}
    home, away = seat("a", "harn", stats, hour=1000), seat("b", "harn", stats, conditions=frost)
    while not due(away):
        assert away.member("b")["alive"]
        away.advance(hours=4)
    left = due(away)
    join(home, away, clocks="ignore")
    assert due(home) == left


def test_those_who_leave_may_have_conditions_and_a_route_of_their_own():
    table = seat("ab", route={"legs": [{"name": "The road", "miles": 100}]}, weather={"climate": "rainforest"})

    def leavers(**body):
        (kept, _), (new, _) = split(table.party, {"members": ["b"], **body}, seed=2)
        assert plain(show(kept))["route"] == table.view["route"]
        return plain(show(new))

    assert leavers()["route"] == table.view["route"]
    assert leavers(route=None)["route"] is None
    own = leavers(route={"legs": [{"name": "The pass", "miles": 30}]}, conditions={"water_ration": 0.5})
    assert (own["route"]["legs"][0]["name"], own["route"]["miles_left"]) == ("The pass", 30)
    assert (own["conditions"]["water_ration"], own["weather"]) == (0.5, None)
    assert leavers(route=None)["weather"] == table.view["weather"]


def orders(table):
    return [each["do"] for each in table.view["routine"] or ()]


def test_orders_follow_whom_they_name_and_come_back_once_each():
    note, spell = {"type": "note", "text": "Watch."}, {"type": "cast", "spell": "goodberry"}
    feed = {"type": "feed", "member": "b", "food": 1}

    def buy(*members):
        return {"type": "add-stock", "items": [{"item": "ration", "quantity": 1, "for": list(members)}]}

    table = seat("ab", "dnd5e-2024", {"con": 10}, routine=[{"do": each} for each in (feed, note, spell, buy(*"ab"))])
    new = leave(table, "b")
    assert orders(table) == [note, spell, buy("a")]
    assert orders(new) == [feed, note, buy("b")]
    new.do("set-routine", routine=[*new.view["routine"], {"name": "Berries", "do": spell}])
    join(table, new)
    assert orders(table) == [feed, note, spell, buy(*"ab")]


def test_one_who_comes_across_brings_only_their_own_orders_and_no_journey():
    routine = [{"do": {"type": "note", "text": "Watch."}}, {"do": {"type": "feed", "member": "b", "food": 1}}]
    inn, away = seat("a"), seat("bc", routine=routine, route={"legs": [{"miles": 90}]})
    join(inn, away, members=["b"])
    assert (orders(inn), orders(away), inn.view["route"]) == ([routine[1]["do"]], [routine[0]["do"]], None)


@pytest.mark.parametrize("leg", [{"miles": 10}, {"days": 1}])
def test_those_who_stay_remain_on_their_leg_under_its_conditions(leg):
    legs = [leg | {"name": "The oasis", "conditions": {"water_at_hand": True}}, {"miles": 500}]
    table = seat("ab", route={"legs": legs, "secret": True}, weather={"climate": "desert"}, camp={})
    new = leave(table, "b", stay=True)
    for side in (table, new):
        side.advance(3)
    assert [side.view["conditions"]["water_at_hand"] for side in (table, new)] == [False, True]
    assert (new.view["route"]["secret"], new.view["weather"]) == (True, table.view["weather"])
    assert new.view["camp"]


@pytest.mark.parametrize("hours_ahead", [0, 30])
def test_those_at_an_inn_lose_the_journey_and_take_it_up_again(hours_ahead):
    table = seat("ab", route={"legs": [{"miles": 500, "road": True}]}, weather={"climate": "tundra"}, camp={})
    inn = leave(table, "b", conditions={"food_at_hand": True})
    assert inn.events[0]["text"].endswith("They no longer have the weather, the route or the camp.")
    if hours_ahead:
        table.advance(hours=hours_ahead)
    join(inn, table, clocks="ignore")
    assert [inn.view[part] is None for part in ("weather", "route", "camp")] == [False] * 3
    assert not inn.view["conditions"]["food_at_hand"]
    assert inn.view["route"]["miles_done"] == table.view["route"]["miles_done"]


def test_leaving_the_free_water_behind_keeps_the_weather():
    table = seat("ab", weather={"climate": "tundra"}, conditions={"water_at_hand": True})
    new = leave(table, "b", keep_at_hand=False)
    assert new.view["conditions"] == table.view["conditions"] | {"water_at_hand": False}


def test_a_second_mule_is_told_apart_and_keeps_what_is_its_own():
    mule = {"id": "mule", "name": "Mule"}
    table = Table("none", members=[mule])
    other = Table(
        "none",
        members=[mule],
        items=[rations("oats", 4, owner="mule", **{"for": ["mule"]})],
        routine=[{"do": {"type": "feed", "member": "mule", "food": 1}}],
        route={"legs": [{"miles": 9}], "navigator": {"member": "mule"}},
    )
    assert join(table, other)[0]["data"]["renamed"] == {"mule": "mule-2"}
    assert [(each["id"], each["name"]) for each in table.view["members"]] == [("mule", "Mule"), ("mule-2", "Mule 2")]
    assert lines(table, "owner", "for") == {"oats": ("mule-2", ["mule-2"])}
    assert orders(table)[0]["member"] == table.view["route"]["navigator"]["member"] == "mule-2"


def test_one_character_is_never_merged_with_themselves():
    twin = {"members": [{"name": "Ayla", "external_id": "Actor.1"}]}
    with pytest.raises(NotAllowed, match="same character sheet"):
        join(Table("none", **twin), Table("none", **twin))


def test_a_road_to_a_secret_place_stays_secret_under_another_atlas():
    places = [{"name": "Port"}, {"name": "Hidden Vale", "secret": True}]
    atlas = {"places": places, "ways": [{"from": "Port", "to": "Hidden Vale", "legs": [{"miles": 60}]}]}
    table, other = seat("a", atlas={"places": [{"name": "Keep"}]}), seat("b", atlas=atlas, route={"at": "Port"})
    other.do("go", to="Hidden Vale")
    join(table, other)
    assert ["Hidden Vale" in str(plain(show(table.party, viewer=each))) for each in ("gm", "player")] == [True, False]
