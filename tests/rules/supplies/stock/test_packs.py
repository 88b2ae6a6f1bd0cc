"""Gear, giving, containers, rain, taint, weight and animals."""

import pytest

from tests.support.table import Table, plain
from waterskin.party import read_party, show
from waterskin.party.regrouping import merge, split
from waterskin.party.scene import PartyScene
from waterskin.rules.amounts import ONE
from waterskin.rules.model.diet import Lack
from waterskin.rules.party_rules.load import Load
from waterskin.rules.refusal import Invalid, NotAllowed, TooMuch
from waterskin.rules.registry import RULESETS

AT_HAND = {"food_at_hand": True, "water_at_hand": True}
FED = {"food_at_hand": True}
BARREN = {"water_at_hand": True, "terrain": "barren"}
A, B = {"name": "A"}, {"name": "B"}
MULE = {"name": "Mule", "grazes": True, "needs": {"food": 4}}


def line(item, quantity, **more):
    return {"id": item, "item": item, "quantity": quantity, **more}


def skins(quantity, capacity, **more):
    return line("water", quantity, unit="waterskin", capacity=capacity) | more


def seat(*items, members=(A, B), conditions=AT_HAND, sharing="even", ruleset="none", **body):
    """Under `none`, each needs a ration of 2 lb and a gallon a day."""
    supplies = {"items": list(items), "sharing": sharing}
    return Table(ruleset, members=list(members), conditions=conditions, supplies=supplies, **body)


def column(table, *fields):
    return [tuple(each[field] for field in fields) for each in table.supplies["items"]]


def texts(events):
    return [event["text"] for event in events]


def test_gear_is_never_eaten_even_if_it_was_given_pounds():
    table = seat(line("gear", 1, name="Canoe", pounds=100), line("lamp-oil", 3), conditions={})
    table.advance(2)
    assert (table.quantities, table.view["load"]["pounds"]) == ([1, 3], 103)
    with pytest.raises(NotAllowed, match="Nobody can eat or drink lamp oil"):
        table.do("consume", member="a", id="lamp-oil", quantity=1)


def test_using_counts_the_living_who_do_not_graze_and_tells_of_the_last():
    table = seat(line("candle", 5), members=[A, B, MULE])
    used = table.do("use-stock", id="Candles", quantity=2, each_member=True)
    assert texts(used) == ["The party uses 4 candles, and has 1 left."]
    with pytest.raises(NotAllowed, match="holds only 1 candle, and this takes 2 candles"):
        table.do("use-stock", id="candle", each_member=True)
    assert [event["type"] for event in table.do("use-stock", id="candle")] == ["stock.used", "stock.out"]


@pytest.mark.parametrize("how", ["light", "edit-stock"])
def test_what_is_lit_burns_by_the_hour_until_it_is_gone(how):
    table = seat(line("lamp-oil", 3))
    table.do(how, id="lamp oil", lit=2)
    table.advance(hours=3)
    assert column(table, "quantity", "drawn", "days_left") == [(2, 1, 0.25)]
    table.advance(2)
    assert column(table, "quantity", "lit") == [(0, 0)]
    assert [event["hour"] for event in table.told("stock.out")] == [9]
    with pytest.raises(NotAllowed, match="no lamp oil left to light"):
        table.do("light", id="lamp-oil")


@pytest.mark.parametrize("limit", [{"carries_lb": 10}, {"carries_slots": 10}])
def test_an_overload_is_weighed_hourly_only_on_the_day_that_it_burns_away(limit):
    table = seat(line("torch", 70, lit=1, slots=1), members=[A | limit])
    scene = PartyScene(table.party)
    assert Load.of(scene).quiet_hours(scene) == 24
    table.advance(3)
    assert [(event["hour"], event["data"]["over"]) for event in table.told("load.changed")] == [(60, False)]


def test_the_journal_tells_once_a_day_what_burned():
    table = seat(line("lamp-oil", 5, lit=1), line("torch", 9, lit=1, owner="a"))
    table.advance(hours=3)
    table.do("give", id="torch", to="b")
    table.advance(hours=69)
    assert [(event["hour"], event["text"]) for event in table.told("stock.burned")] == [
        (24, "The party burned 4 flasks of lamp oil today, and has 1 left."),
        (24, "A burned 3 torches today."),
        (24, "B burned 6 torches today."),
        (48, "The party burned 1 flask of lamp oil today."),
    ]


def test_gear_that_the_routine_uses_runs_low_once_and_out_once():
    table = seat(line("firewood", 5), routine=[{"at": 20, "do": {"type": "use-stock", "id": "Firewood"}}])
    assert column(table, "days_left") == [(5,)]
    table.advance(8)
    assert [(event["hour"], event["data"]["days"]) for event in table.told("stock.low")] == [(72, 2)]
    assert len(table.told("stock.out")) == 1


def test_a_gift_joins_a_like_line_and_keeps_its_age():
    table = seat(line("beef", 4, owner="a"))
    table.advance(2)
    table.do("add-stock", items=[line("beef", 1, id="his", owner="b")])
    (event,) = table.do("give", id="beef", quantity=3, to="B")
    assert event["text"] == "A gives B 3 pounds of beef."
    assert event["data"] == {"id": "beef", "quantity": 3, "from": "a", "to": "b", "to_id": "his"}
    assert column(table, "quantity", "drawn") == [(1, 3), (4, -3)]
    table.advance(1)
    assert table.quantities == [0, 1]
    assert texts(table.do("give", id="his", to=None)) == ["B puts 1 pound of beef in the common packs."]
    assert column(table, "owner", "quantity")[2] == (None, 1)


def test_water_is_poured_where_it_fits_and_else_goes_in_its_containers():
    table = seat(skins(5, 8), skins(0, 1, id="own", owner="a"), conditions={})
    table.do("give", id="water", quantity=1, to="a")
    assert column(table, "quantity", "capacity") == [(4, 8), (1, 1)]
    table.do("give", id="water", quantity=1.5, to="a")
    assert column(table, "quantity", "capacity") == [(2.5, 6), (2.5, 3)]
    table.do("give", id="water", to="b")
    assert column(table, "quantity", "capacity") == [(0, 0), (2.5, 3), (2.5, 6)]


def test_containers_are_kept_full_at_a_river_and_filled_once_at_a_spring():
    table = seat(skins(1, 8), line("water", 1, id="loose"), members=[A, B | {"conditions": {"water_at_hand": False}}])
    table.advance(1)
    assert table.quantities == [8, 1]
    table.set(water_at_hand=False)
    table.advance(1)
    assert table.quantities == [4, 1]
    (event,) = table.do("refill")
    assert (event["data"]["lines"], table.quantities) == ([{"id": "water", "quantity": 4}], [8, 1])


def test_no_more_goes_in_than_fits_but_a_sheet_is_never_refused():
    table = seat(skins(3, 8))
    with pytest.raises(NotAllowed, match="Only 5 waterskins of water will fit"):
        table.do("add-stock", items=[{"id": "water", "quantity": 3, "unit": "gallon"}])
    with pytest.raises(NotAllowed, match="At most 2 waterskins"):
        table.do("edit-stock", id="water", capacity=2)
    table.do("sync", lines=[{"id": "water", "quantity": 10}])
    assert column(table, "quantity", "capacity") == [(10, 10)]
    table.do("sync", lines=[])
    assert column(table, "quantity", "capacity") == [(0, 0)]


def test_conjured_water_is_drunk_then_stored_in_order_and_the_rest_is_lost():
    members = [A | {"stats": {"con": 10}}]
    table = seat(skins(0, 4), skins(1, 2, id="more"), members=members, conditions=FED, ruleset="dnd5e-2014")
    table.do("cast", spell="create-water")  # 10 gallons: 1 drunk, and 2.5 stored
    assert table.quantities == [4, 2]
    assert table.told("stock.spilled")[0]["data"] == {"quantity": 6.5, "unit": "gallon", "pints": 52}
    table.advance(1)
    assert table.quantities == [4, 2]


def test_water_conjured_before_dawn_meets_the_need_of_a_hot_day():
    weather = {"climate": {"high_f": 100, "low_f": 70, "spread_f": 0, "wet_days": 0}}
    members = [A | {"stats": {"con": 10}}]
    table = seat(skins(0, 1), members=members, conditions=FED, ruleset="dnd5e-2014", weather=weather)
    table.do("cast", spell="create-water")  # 10 gallons: 2 drunk, and a half stored
    table.advance(1)
    assert table.told("stock.spilled")[0]["data"]["quantity"] == 7.5
    assert (table.quantities, table.told("supplies.out")) == ([1], [])


@pytest.mark.parametrize("containers", [[], [skins(0, 4)]])
@pytest.mark.parametrize("ruleset", ["none", "dnd5e-2014", "dnd5e-2024", "dragon107", "pf2e", "dnd4e"])
def test_rain_that_is_caught_spares_the_party_the_days_thirst(ruleset, containers):
    members = [A | {"stats": RULESETS[ruleset].stats_type.example}]
    table = seat(
        line("rain-catcher", 1), *containers, members=members, conditions=FED | {"rain_in": 4}, ruleset=ruleset
    )
    table.advance(1, rolls=[1])
    assert table.member()["severity"] == "fine"


def test_a_stock_at_its_limits_never_stops_the_clock():
    table = seat(line("rain-catcher", 10**9), conditions=AT_HAND | {"rain_in": 4})
    table.advance(2)
    assert (table.quantities, len(table.told("stock.spilled"))) == ([10**9, 10**9], 1)

    torches = line("torch", 1, lit=10**6)
    table = seat(skins(0, 10**9), skins(0, 10**9, id="own", owner="a"), torches, torches | {"id": "his", "owner": "a"})
    with pytest.raises(TooMuch, match="containers hold at most"):
        table.do("add-stock", items=[skins(0, 1, id=None)], top_up=True)
    table.do("give", id="water", to="a")
    table.do("give", id="torch", to="a")
    table.advance(1)
    assert table.quantities == [0, 10**9, 0, 0, 10**9]


def test_what_a_forager_has_just_told_is_kept_on_record_quietly():
    table = seat(members=[A | {"stats": {"con": 10}}], conditions={}, ruleset="dnd5e-2014")
    events = table.do("forage", member="a", rolls=[20, 3])
    assert [(event["quiet"], event["text"]) for event in events[1:]] == [
        (True, "The party gains 3 pounds of foraged food."),
        (True, "The party gains 3 gallons of foraged water."),
    ]
    assert not table.do("cast", spell="create-water")[-1]["quiet"]


@pytest.mark.parametrize(("inches", "degrees", "left"), [(1.5, 60, 4), (9, 60, 14), (1.5, 30, None)])
def test_catchers_gather_the_days_rain_for_those_who_went_short(inches, degrees, left):
    table = seat(line("rain-catcher", 2), conditions=FED | {"rain_in": inches, "temperature_f": degrees})
    table.advance(1)
    assert table.quantities[1:] == ([left] if left else [])
    assert table.status()["days_without_water"] == (0 if left else 1)


def test_tainted_water_goes_last_and_calls_for_one_save_a_day():
    foul = line("water", 9, id="foul", unit="gallon", tainted={"dc": 15, "text": "Cramps"})
    table = seat(foul, line("water", 3, unit="gallon"), conditions=FED, sharing="in-order")
    table.advance(1)
    assert table.quantities == [9, 1]
    table.advance(hours=1, rolls=[14])
    (event,) = table.told("member.sickened")
    assert (event["member"], event["text"]) == ("b", "B is sickened by the water (14 against DC 15). Cramps.")
    assert len(table.do("consume", member="b", id="foul", quantity=0.1)) == 1
    table.advance(hours=24, rolls=[15, 15])
    assert [(event["member"], event["quiet"]) for event in table.told("member.resisted")] == [("a", True), ("b", True)]


@pytest.mark.parametrize(
    ("given", "pounds"),
    [
        (line("ration", 3), 6),
        (line("water", 1, unit="barrel"), 320),
        (line("cheese", 8, unit="ounce"), 0.5),
        (line("candle", 30), 3),
        (line("lamp-oil", 1, unit="gallon"), 8),
        (line("fodder", 2), 20),
        (line("gear", 50, name="Rope", unit="feet", weight_lb=0.2), 10),
        (line("gear", 1, name="Map"), 0),
        ({"name": "Pemmican", "quantity": 4, "pounds": 0.5}, 2),
    ],
)
def test_what_things_weigh(given, pounds):
    assert seat(given).view["load"] | {"members": []} == {
        "pounds": pounds,
        "limit": None,
        "slots": 0,
        "slots_limit": None,
        "over": False,
        "members": [],
    }


def test_one_member_past_their_own_limit_overloads_the_party_until_the_torches_have_burned():
    members = [A | {"carries_lb": 20, "other_load_lb": 15}, B | {"carries_lb": 100}]
    table = seat(line("torch", 4, owner="a"), line("gear", 1, name="Tent", weight_lb=50), members=members)
    table.do("add-stock", items=[{"id": "torch", "quantity": 4, "lit": 1}])
    assert [table.view["load"][name] for name in ("pounds", "limit", "over")] == [73, 120, True]
    table.advance(1)
    assert [(event["hour"], event["data"]["over"]) for event in table.told("load.changed")] == [(0, True), (3, False)]


@pytest.mark.parametrize(("conditions", "hour"), [(AT_HAND, 1), (FED | {"rain_in": 4}, 24)])
def test_water_that_comes_in_can_overload_the_party(conditions, hour):
    table = seat(skins(0, 24), line("rain-catcher", 1), members=[A | {"carries_lb": 50}], conditions=conditions)
    table.advance(2)
    assert [event["hour"] for event in table.told("load.changed")] == [hour]


def test_the_living_carry_what_the_dead_did():
    table = seat(line("firewood", 3, owner="b"), members=[A | {"carries_lb": 50}, B | {"carries_lb": 60}])
    table.do("set-status", member="b", alive=False)
    assert texts(table.told("load.changed")) == [
        "The party is overloaded: it carries 60 pounds, and can manage 50 pounds."
    ]


def test_each_line_rounds_up_to_whole_slots():
    table = seat(
        line("ration", 4, slots=0.333333), line("torch", 6, slots=0.166667), members=[A | {"carries_slots": 2}]
    )
    assert [table.view["load"][name] for name in ("slots", "slots_limit", "over")] == [3, 2, True]


@pytest.mark.parametrize(
    ("conditions", "eaten"),
    [({"terrain": "lush"}, 0), ({"terrain": "sparse"}, 1), ({}, 2), ({"terrain": "lush", "temperature_f": 20}, 2)],
)
def test_a_days_fodder_feeds_an_animal_of_any_size(conditions, eaten):
    goat = {"name": "Goat", "grazes": True, "needs": {"food": 0.333333}}
    table = seat(line("ration", 30), line("fodder", 12), members=[A, MULE, goat], conditions=BARREN | conditions)
    assert table.supplies["food_days"] == (12 / eaten if eaten else 30)
    table.advance(1)
    assert table.quantities == [29, 12 - eaten]
    assert not table.told("supplies.out")


def test_people_and_animals_keep_to_their_own_food_whoever_carries_it():
    items = line("ration", 2, owner="mule"), line("fodder", 5, owner="a"), line("ale", 99)
    table = seat(*items, members=[A, MULE], conditions=BARREN, sharing="own")
    table.do("edit-stock", id="ale", reserved=True)
    table.advance(3)
    assert table.quantities == [0, 2, 99]
    assert [event["data"]["members"] for event in table.told("supplies.out")] == [["a"]]
    with pytest.raises(NotAllowed, match="Only an animal"):
        table.do("consume", member="a", id="fodder", quantity=1)


def test_an_animal_eats_what_is_for_it_before_its_fodder():
    oats = line("oatmeal", 12, **{"for": ["mule"]})  # 6 rations, which is a day and a half
    table = seat(line("ration", 30), oats, line("fodder", 2), members=[A, MULE], conditions=BARREN)
    assert table.supplies["food_days"] == 3.5
    table.advance(2)
    assert table.quantities == [28, 0, 1.5]


def test_who_is_out_and_what_the_others_have():
    for table in (
        seat(line("ration", 99, owner="a"), sharing="own", conditions=BARREN),
        seat(line("ration", 99), members=[A, MULE], conditions=BARREN),
    ):
        out, days = table.party.supplies.who_is_out("food", PartyScene(table.party))
        assert (out, days, table.supplies["food_days"]) == (table.party.members[1:], 99 * ONE, 0)


def test_days_left_count_what_a_newcomer_has_yet_to_draw():
    table = seat(line("ration", 12), conditions=BARREN, hour=12)
    assert table.supplies["food_days"] == 5
    table.advance(hours=1)
    assert (table.quantities, table.supplies["food_days"]) == ([10], 5)


@pytest.mark.parametrize(("water", "wine_left"), [(0, 24), (5, 40), (30, 40 - 2 * 3600 / 350)])
def test_wine_is_drunk_for_its_calories_only_if_thirst_can_spare_it(water, wine_left):
    table = seat(line("wine", 40), line("water", water, unit="gallon"), members=[A], conditions={})
    table.advance(2)
    assert table.quantities[0] == pytest.approx(wine_left)


def test_a_restock_fills_the_containers_first_and_says_whether_they_hold_it():
    table = seat(skins(2, 8), members=[A, MULE], conditions={})
    scene = PartyScene(table.party)
    assert table.party.supplies.plan_restock(Lack(water=24 * ONE), scene).contained
    plan = table.party.supplies.plan_restock(Lack(5 * ONE, 40 * ONE, 1, 3 * ONE), scene)
    assert (plan.pounds, plan.contained) == (80 * ONE, False)
    table.do("add-stock", items=plan.action["items"])
    assert column(table, "label", "quantity") == [
        ("Water", 8),
        ("Extra rations", 5),
        ("Extra water", 2),
        ("Extra fodder", 3),
    ]
    assert "The party gains 5 Extra rations." in texts(table.journal)


def test_containers_flames_and_the_animals_fodder_go_along_in_a_split_and_come_back():
    table = seat(skins(3, 8), line("torch", 4, lit=1), line("fodder", 2), members=[A, B, MULE])
    share = {"items": [{"id": "Water", "quantity": 1.5}, {"id": "torches"}]}
    (kept, _), (gone, _) = split(table.party, {"members": ["b", "mule"], "supplies": share}, seed=1)
    before, table.party = column(table, "quantity", "capacity", "lit"), gone
    assert column(table, "quantity", "capacity", "lit") == [(1.5, 2, 0), (4, None, 1), (2, None, 0)]
    (table.party, _), _ = merge(kept, gone)
    assert column(table, "quantity", "capacity", "lit") == before


@pytest.mark.parametrize(
    ("given", "item", "unit"),
    [
        ({"item": "trail rations"}, "ration", "ration"),
        ({"item": "Rations (1 day)"}, "ration", "ration"),
        ({"name": "Rations"}, "ration", "ration"),
        ({"item": "Waterskin"}, "water", "waterskin"),
        ({"name": "Waterskins"}, "water", "waterskin"),
        ({"item": "water", "unit": "ml"}, "water", "millilitre"),
        ({"item": "Oil (flask)"}, "lamp-oil", "flask"),
        ({"item": "trail rations", "food_days": 2}, "trail rations", "each"),
    ],
)
def test_things_are_known_by_their_usual_names(given, item, unit):
    assert column(seat({"quantity": 2, **given}), "item", "unit") == [(item, unit)]


def test_meat_is_not_taken_for_mead_and_an_unknown_thing_points_to_gear():
    with pytest.raises(Invalid, match=r"Say which kind, such as `beef`.*`gear`") as refusal:
        seat({"item": "meat", "quantity": 1})
    assert "mead" not in str(refusal.value)


def test_a_line_is_found_by_its_name_unless_that_is_ambiguous():
    table = seat(line("ration", 5, id="f", name="Trail Rations"), line("torch", 1), line("torch", 1, id="t", owner="a"))
    table.do("add-stock", items=[{"id": "trail rations", "quantity": 2}])
    table.do("remove-stock", id="rations", quantity=1)
    assert table.quantities == [6, 1, 1]
    with pytest.raises(NotAllowed, match="several lines"):
        table.do("use-stock", id="Torches")


def test_topping_up_joins_only_what_is_alike():
    table = seat(line("ration", 11, name="Trail rations"), line("water", 1, name="Holy water"), skins(1, 4, id="s"))
    bought = [
        {"item": "ration", "quantity": 10},
        {"item": "water", "quantity": 1, "unit": "gallon"},
        {"item": "waterskin", "quantity": 2, "capacity": 2},
        {"item": "ration", "quantity": 1, "owner": "a"},
    ]
    table.do("add-stock", items=bought, top_up=True)
    assert column(table, "quantity", "capacity") == [(21, None), (1, None), (5, 6), (1, None)]
    with pytest.raises(NotAllowed, match="Only 1 waterskin of water will fit"):
        table.do("add-stock", items=[{"item": "water", "quantity": 1, "unit": "gallon"}], top_up=True)


def test_a_figure_that_was_rounded_up_means_all_of_it():
    table = seat(line("water", 6.666667, unit="gallon"))
    with pytest.raises(NotAllowed):
        table.do("remove-stock", id="water", quantity=6.68)
    table.do("remove-stock", id="water", quantity=6.67)
    assert table.quantities == [0]


def test_a_line_that_was_read_can_be_sent_back_and_its_weight_still_follows_its_unit():
    table = seat(skins(3, 8, tainted={"dc": 10}), line("torch", 2, lit=1, slots=0.2), line("rain-catcher", 1))
    assert plain(show(read_party(table.view, seed=1)))["supplies"] == table.supplies
    for each in table.supplies["items"]:
        assert table.do("edit-stock", **each) == []
    table.do("edit-stock", **table.supplies["items"][0] | {"unit": "gallon"})
    assert column(table, "weight_lb")[0] == (8,)


def test_sentences_give_names_in_the_partys_units():
    table = seat(line("water", 2, unit="gallon"), skins(1, 2, id="water-2"), units="metric")
    table.do("edit-stock", id="water", quantity=3, owner="a", reserved=True)
    table.do("remove-stock", id="water-2", quantity=1)
    table.do("set-sharing", sharing="in-order")
    assert texts(table.journal) == [
        "Water: now 11.4 litres of water, carried by A and held in reserve.",
        "The party loses 1 waterskin of water.",
        "When there isn't enough, members are now served in party order.",
    ]


def test_what_a_members_player_may_do_with_a_line():
    items = line("torch", 1, owner="a"), line("ale", 1, owner="b"), line("ration", 1), line("wine", 1, reserved=True)
    for sharing, common in (("even", "common"), ("own", "none")):
        scene = PartyScene(seat(*items, sharing=sharing).party)
        answers = [scene.supplies.access(each["id"], scene.members[0], scene) for each in items]
        assert answers == ["own", "none", common, "none"]


@pytest.mark.parametrize(("terrain", "eaten"), [("barren", 2), ("sparse", 1), ("lush", 0)])
def test_a_short_ration_is_a_share_of_what_an_animal_needs_from_the_packs(terrain, eaten):
    table = seat(line("fodder", 10), members=[MULE], conditions=BARREN | {"terrain": terrain, "food_ration": 0.5})
    assert table.supplies["food_days"] == (40 / eaten if eaten else None)
    table.advance(4)
    assert table.quantities == [10 - eaten]
