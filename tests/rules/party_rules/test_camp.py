"""The camp. Under no ruleset a member needs a gallon a day, and a waterskin holds half of one."""

import pytest
from msgspec import structs

from tests.support.table import Table, plain
from waterskin.party import merge, pack, show, split, unpack

FED = {"food_at_hand": True}
PROVIDED = FED | {"water_at_hand": True}
FROZEN = {"temperature_f": -20, "terrain": "barren"}
FOUL = {"tainted": {"dc": 100, "text": "Fever."}, "conditions": {"water_at_hand": True}}
# The stats of a member who is sure to suffer in the cold, and what shows that they have.
FEELS_THE_COLD = {
    "dnd5e-2014": ({"con": 1}, {}),
    "dnd5e-2024": ({"con": 1}, {}),
    "pf2e": ({"con_mod": 0, "max_hp": 200}, {}),
    "harn": ({"end": 12}, {}),
    "custom": ({"winter_clothes": 0, "hp": 500}, {"preset": "d20"}),
}


def gear(**quantities):
    return [{"id": name, "item": name.replace("_", "-"), "quantity": each} for name, each in quantities.items()]


def skins(quantity, capacity):
    return {"id": "skins", "item": "water", "unit": "waterskin", "quantity": quantity, "capacity": capacity}


def campers(*items, people=1, ruleset="none", stats=None, conditions=PROVIDED | FROZEN, camp=None, **body):
    return Table(ruleset, *[stats or {}] * people, items=list(items), conditions=conditions, camp=camp or {}, **body)


def summaries(table):
    return [event["text"] for event in table.told("day.ended")]


def exposed_at(table, hour):
    table.advance(hours=hour - table.view["hour"])
    return table.view["camp"]["exposed"]


@pytest.mark.parametrize(
    ("conditions", "camp", "fire", "bundles"),
    [
        ({}, {}, True, 0),
        ({"terrain": "lush", "temperature_f": -20}, {}, True, 0),
        ({"terrain": "sparse", "temperature_f": 39}, {}, True, 3),
        ({"terrain": "barren", "temperature_f": 40}, {}, False, 0),
        ({"terrain": "barren", "snow": True}, {}, False, 0),
        ({"terrain": "barren"}, {"fire": "always"}, True, 3),
        ({"temperature_f": -20}, {"fire": "never"}, False, 0),
        ({"temperature_f": 20}, {"gathers_wood": False}, True, 3),
        ({}, {"gathers_wood": False}, False, 0),
    ],
)
def test_when_there_is_a_fire_and_what_it_burns(conditions, camp, fire, bundles):
    table = campers(*gear(firewood=5), conditions=PROVIDED | conditions, camp=camp)
    assert table.supplies["items"][0]["days_left"] == (5 if bundles else None)
    table.advance(3)
    assert table.quantities == [5 - bundles]
    assert [event["data"]["fire"] for event in table.told("day.ended")] == [fire] * 3
    assert f"The party camped {'by' if fire else 'without'} a fire." in summaries(table)[0]


def test_the_night_runs_from_20_to_8_and_the_first_is_sheltered():
    table = campers()
    assert [exposed_at(table, hour) for hour in (3, 19, 21, 31, 32)] == [[], [], ["a"], ["a"], []]
    assert not table.view["conditions"]["exposed"]


@pytest.mark.parametrize(("hour", "left"), [(19, 4), (20, 4), (21, 5)])
def test_a_night_that_has_begun_burns_nothing(hour, left):
    made = campers(*gear(firewood=5), hour=hour)
    begins = Table("none", {}, items=gear(firewood=5), conditions=PROVIDED | FROZEN, hour=hour)
    begins.do("set-camp", camp={})
    for table in (made, begins):
        assert (exposed_at(table, 30), table.quantities) == ([], [left])


def test_those_who_leave_in_the_night_are_as_cold_as_those_who_stay_and_then_camp_too():
    table = campers(people=2)
    table.advance(hours=22)
    (stayed, _), (table.party, _) = split(table.party, {"members": ["b"]}, seed=2)
    assert plain(show(stayed))["camp"]["exposed"] == ["a"]
    (whole, _), _ = merge(stayed, table.party)
    assert plain(show(whole))["camp"]["exposed"] == ["a", "b"]
    assert [exposed_at(table, hour) for hour in (23, 45)] == [["b"], ["b"]]


def test_nobody_camps_in_a_town_or_freezes_on_the_night_that_their_stay_ends():
    legs = [{"land": "town", "days": 2}, {"land": "tundra"}]
    table = campers(*gear(firewood=1), camp={"fire": "always", "gathers_wood": False}, route={"legs": legs})
    assert table.supplies["items"][0]["days_left"] is None
    assert ([exposed_at(table, hour) for hour in (22, 50)], table.quantities) == ([[], []], [1])
    assert not any("camp" in text for text in summaries(table))
    table.advance(1)
    assert table.quantities == [0]


@pytest.mark.parametrize(
    ("items", "sharing", "exposed"),
    [
        (gear(tent=1), "even", ["c"]),
        (gear(bedroll=1), "even", ["b", "c"]),
        (gear(tent=1, bedroll=1), "even", []),
        (gear(tent=0.5, firewood=0.9), "even", ["a", "b", "c"]),
        ([{"item": "bedroll", "quantity": 2, "owner": "c"}], "even", ["b"]),
        ([{"item": "bedroll", "quantity": 2, "owner": "c"}], "own", ["a", "b"]),
        ([{"item": "tent", "quantity": 2, "owner": "c"}], "own", ["b"]),
        ([{"item": "tent", "quantity": 1, "reserved": True}], "even", ["a", "b", "c"]),
    ],
)
def test_who_has_shelter(items, sharing, exposed):
    assert exposed_at(campers(people=3, supplies={"items": items, "sharing": sharing}), 22) == exposed


def test_only_those_in_the_open_freeze_and_the_journal_says_why_once_a_night():
    members = [{"id": name, "name": name.title(), "stats": {"con": 1}} for name in ("ayla", "bren", "mule")]
    members[2]["grazes"] = True
    items = [{"item": "bedroll", "quantity": 1, "owner": "bren"}, *gear(fodder=9)]
    table = campers(*items, ruleset="dnd5e-2024", members=members)
    table.advance(hours=32)
    assert [member["severity"] == "fine" for member in table.view["members"]] == [False, True, True]
    (news,) = table.told("camp.exposed")
    assert news["text"] == "The party has no wood for a fire, and Ayla has no tent or bedroll on a night of -20 °F."


@pytest.mark.parametrize("ruleset", ["dnd5e-2024", "pf2e", "harn"])
def test_a_mild_night_in_the_open_is_no_news(ruleset):
    table = campers(ruleset=ruleset, stats=FEELS_THE_COLD[ruleset][0], conditions=PROVIDED | {"terrain": "barren"})
    assert exposed_at(table, 30) == ["a"]
    assert [event["type"] for event in table.journal] == ["day.ended"]


def test_the_game_masters_word_lies_over_the_camps():
    table = campers(*gear(bedroll=1), people=2)
    assert exposed_at(table, 21) == ["b"]
    for exposed, who in ((True, ["a", "b"]), (False, [])):
        table.do("set-conditions", conditions={"exposed": exposed}, for_hours=2)
        assert table.view["camp"]["exposed"] == who


def test_a_fire_is_lit_late_if_the_night_turns_cold_or_wood_turns_up():
    table = campers(*gear(firewood=1), conditions=PROVIDED | {"terrain": "barren"})
    assert exposed_at(table, 24) == ["a"]
    table.set(temperature_f=10)
    assert (exposed_at(table, 25), table.quantities) == ([], [0])
    assert exposed_at(table, 46) == ["a"]
    table.do("add-stock", items=[{"id": "firewood", "quantity": 3}])
    assert (exposed_at(table, 55), table.quantities) == ([], [2])


def test_firewood_in_several_packs_lasts_together():
    table = campers(*gear(firewood=1.5), {"item": "firewood", "quantity": 2.5, "owner": "a"})
    assert [line["days_left"] for line in table.supplies["items"]] == [4, 4]
    table.advance(2)
    assert table.quantities == [0, 2]
    assert not table.told("stock.out")
    table.advance(2)
    assert len(table.told("stock.out")) == 1


@pytest.mark.parametrize(
    ("where", "words"),
    [
        ({"conditions": FED | {"terrain": "barren", "snow": True}}, "melted snow"),
        ({"conditions": FED, "route": {"legs": [FOUL | {"land": "desert"}]}}, "boiled its water"),
    ],
)
def test_a_fire_makes_water_on_the_nights_that_the_party_needs_it(where, words):
    table = campers(*gear(firewood=2), skins(0, 4), **where)
    # The first night's fire gives that day's gallon, and two more in the skins.
    for left in ([1, 4], [1, 2], [0, 4], [0, 2], [0, 0]):
        table.advance(1)
        assert table.quantities == left
    assert all("drank 1 gallon" in text for text in summaries(table))
    assert [words in text for text in summaries(table)] == [True, False, True, False, False]
    assert not table.told("supplies.out") + table.told("member.sickened")
    assert [event["hour"] for event in table.told("supplies.low")] == [72]  # The wood is gone by then.
    table.advance(1)
    assert len(table.told("supplies.out") + table.told("member.sickened")) == 1


def night_marchers(*items, people=2, **route):
    climate = {"high_f": 105, "low_f": 65, "spread_f": 0, "wet_days": 0}
    route = {"legs": [{"land": "desert"}], "sets_out_at": 20} | route
    water = {"item": "water", "unit": "gallon", "quantity": 20}
    more = {"weather": {"climate": climate}, "route": route, "options": {"hot_from_f": 90}}
    return campers(water, *items, people=people, ruleset="dnd5e-2014", stats={"con": 10}, conditions=FED, **more)


@pytest.mark.parametrize(
    ("tents", "people", "sets_out_at", "gallons"), [(1, 2, 20, 2), (0, 2, 20, 4), (1, 3, 20, 4), (1, 2, 8, 4)]
)
def test_lying_up_in_tents_goes_by_the_days_mean(tents, people, sets_out_at, gallons):
    """A member needs two gallons on a hot day. The mean of 85 °F isn't hot."""
    table = night_marchers(*gear(tent=tents), people=people, sets_out_at=sets_out_at)
    assert table.supplies["water_days"] == 20 / gallons
    table.advance(2)
    assert table.quantities[0] == 20 - 2 * gallons


def test_a_party_that_marches_by_night_camps_when_it_stops():
    table = campers(*gear(firewood=5), route={"legs": [{"land": "tundra"}], "sets_out_at": 20}, hour=12)
    table.advance(hours=16)
    assert (table.quantities, table.view["camp"]["fire_lit"]) == ([5], False)
    table.advance(hours=1)
    assert (table.quantities, table.view["camp"]["fire_lit"]) == ([4], True)
    table.advance(hours=17)
    assert (table.quantities, table.view["conditions"]["exposed"]) == ([4], True)


def test_a_long_march_shortens_the_night():
    table = campers(*gear(firewood=5), route={"legs": [{"land": "tundra"}], "sets_out_at": 6, "hours": 16})
    exposed = []
    for hour in (5, 6, 21, 23, 29, 30):
        table.advance(hours=hour - table.view["hour"])
        exposed.append(table.view["conditions"]["exposed"])
    assert (exposed, table.quantities) == ([False, True, True, False, False, True], [4])


@pytest.mark.parametrize("ruleset", FEELS_THE_COLD)
def test_winter_clothes_protect_their_owner_and_then_those_without(ruleset):
    stats, options = FEELS_THE_COLD[ruleset]
    items = [{"item": "winter-clothes", "quantity": 1, "owner": "a"}, *gear(winter_clothes=1)]
    # Under Hârn a calm watch at 32 °F can't pass furs, and under d20 they are proof against anything above 0 °F.
    degrees = {"harn": 32, "custom": 10}.get(ruleset, -5)
    conditions = PROVIDED | {"temperature_f": degrees, "exposed": True, "activity": "rest"}
    options = options | ({"frost_dice": {"calm": 2}} if ruleset == "harn" else {})
    table = Table(ruleset, stats, stats, stats, items=items, conditions=conditions, options=options)
    assert [member["in_winter_clothes"] for member in table.view["members"]] == [True, True, False]
    table.advance(hours=23)
    assert {event["member"] for event in table.journal if not event["quiet"]} - {None} == {"c"}


def test_winter_clothes_pass_over_those_who_need_none():
    cold = PROVIDED | FROZEN | {"exposed": True}
    table = Table(
        "dnd5e-2024", {"con": 1, "cold_protected": True}, {"con": 1}, items=gear(winter_clothes=1), conditions=cold
    )
    table.advance(1)
    assert table.effects("b")["exhaustion"] == 0


@pytest.mark.parametrize("camp", [{}, {"fire": "never"}, None])
def test_supplies_that_are_not_itemised_have_all_that_a_camp_needs(camp):
    supplies, route = {"kind": "ration-points", "points": 20}, {"legs": [{"land": "tundra"}]}
    table = Table("dnd5e-2024", {"con": 1}, supplies=supplies, conditions=FROZEN, route=route, camp=camp)
    table.advance(2)
    assert (table.member()["severity"] == "fine") == (camp is not None)


def test_sending_back_what_was_read_changes_nothing():
    table = campers(camp={"fire": "never"})
    table.advance(hours=22)
    before = table.party
    assert table.do("set-camp", camp=table.view["camp"]) == table.do("set-camp", camp={}) == []
    assert table.party == before
    table.do("set-camp", camp=None)
    assert (table.view["camp"], table.view["conditions"]["exposed"]) == (None, False)


def snowy_days(high_f, low_f, pins, days):
    climate = {"high_f": high_f, "low_f": low_f, "spread_f": 0, "wet_days": 0}
    table, lies = Table("none", weather={"climate": climate}), []
    for day, pin in pins.items():
        table.do("pin-weather", day=day, **pin)
    for _ in range(days):
        lies.append(table.view["conditions"]["snow"])
        table.advance(1)
    return lies


def test_snow_lies_from_a_snowfall_until_a_thaw():
    pins = {2: {"sky": "snow"}, 4: {"high_f": 50, "low_f": 35}}
    assert snowy_days(36, 20, pins, 5) == [False, True, True, False, False]


def test_no_snow_lies_underground():
    table = Table("none", weather={"climate": "ice-cap"}, route={"legs": [{"land": "underground"}]})
    assert not table.view["conditions"]["snow"]


def test_snow_lies_through_a_season_that_stays_frozen():
    assert snowy_days(25, 5, {2: {"high_f": 45, "low_f": 35}}, 3) == [True] * 3


@pytest.mark.parametrize(("hour", "left"), [(12, 4), (22, 5)])
def test_a_stored_partys_ready_made_fire_becomes_a_camp(hour, left):
    fire = {"at": 20, "if": {"temperature_below_f": 40}, "do": {"type": "use-stock", "id": "firewood"}}
    routine = [fire | {"name": "A fire at night"}, {"name": "Prayers", "do": {"type": "note", "text": "Amen."}}]
    table = Table("none", {}, items=gear(firewood=5), conditions=PROVIDED | FROZEN, routine=routine, hour=hour)
    table.party = unpack(pack(structs.replace(table.party, format=2)))
    assert [order["name"] for order in table.view["routine"]] == ["Prayers"]
    assert (exposed_at(table, 30), table.quantities) == ([], [left])
    assert sum("is now a camp" in event["text"] for event in table.journal) == 1


@pytest.mark.parametrize("arrives", [10, 22])
@pytest.mark.parametrize(
    "journey", [{}, {"weather": {"climate": "ice-cap"}}, {"route": {"legs": [{"land": "tundra"}]}}]
)
def test_nobody_camps_at_an_inn_that_the_game_master_sets_by_hand(journey, arrives):
    table = campers(camp={"gathers_wood": False}, **journey)
    table.advance(hours=arrives)
    table.do("set-conditions", conditions={"terrain": "settled", "food_at_hand": True}, for_hours=48)
    assert [exposed_at(table, hour) for hour in (23, 30, 45)] == [[], [], []]
    assert not table.view["conditions"]["exposed"]
    assert table.view["camp"]["text"] == "The party has a roof over it, and needs no camp."
    assert "camped" not in summaries(table)[0]
    assert exposed_at(table, 93) == ["a"]


@pytest.mark.parametrize(("wood", "hours_of_harm"), [(1, 1), (0, 16)])
def test_those_whom_thirst_is_harming_melt_snow_before_the_evening(wood, hours_of_harm):
    stats, chilly = {"con_mod": 0, "max_hp": 200}, {"temperature_f": 45, "terrain": "barren"}
    table = campers(*gear(firewood=wood), ruleset="pf2e", stats=stats, conditions=FED | chilly | {"snow": False})
    table.advance(1, hours=8)  # After Con modifier + 1 dry days, each hour deals damage.
    table.set(snow=True)
    harm = [event for event in table.advance(hours=16) if event["type"] == "member.damaged"]
    assert (len(harm), table.quantities) == (hours_of_harm, [0])


def test_a_day_without_water_is_not_completed_beside_foul_water():
    route = {"legs": [{"land": "desert", "days": 9, **FOUL}]}
    table = Table("lur-asko", {"con": 8}, conditions=FED, route=route)
    table.advance(1)
    assert (len(table.told("route.drank-foul")), table.told("thirst.changed")) == (1, [])


def test_water_is_not_low_while_there_is_snow_and_wood_to_melt_it():
    table = campers(skins(0, 1), *gear(firewood=2), conditions=FED | FROZEN | {"snow": True})
    said = []
    for hours in (0, 21, 22, 2):  # The second and last bundle burns at hour 44.
        if hours:
            table.advance(hours=hours)
        said.append((table.view["words"]["water"], table.view["words"]["warnings"]))
    assert said == [("melted at camp", {})] * 3 + [("less than a day", {"water": "low"})]
