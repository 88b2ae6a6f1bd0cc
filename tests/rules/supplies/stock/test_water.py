"""Containers, rain and taint."""

import pytest

from tests.support.packs import AT_HAND, FED, MULE, A, B, column, line, seat, skins, texts
from waterskin.party.scene import PartyScene
from waterskin.rules.amounts import ONE
from waterskin.rules.model.diet import Lack
from waterskin.rules.refusal import NotAllowed, TooMuch
from waterskin.rules.registry import RULESETS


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
    table = seat(line("water", 3, unit="quart", capacity=8))
    with pytest.raises(NotAllowed, match="Only 5 quarts of water will fit"):
        table.do("add-stock", items=[{"id": "water", "quantity": 3, "unit": "gallon"}])
    with pytest.raises(NotAllowed, match="At most 2 quarts"):
        table.do("edit-stock", id="water", capacity=2)
    table.do("sync", lines=[{"id": "water", "quantity": 10}])
    assert column(table, "quantity", "capacity") == [(10, 10)]
    table.do("sync", lines=[])
    assert column(table, "quantity", "capacity") == [(0, 0)]


@pytest.mark.parametrize("unit", ["waterskin", "flask", "horse-skin", "barrel"])
@pytest.mark.parametrize("door", ["new party", "add-stock", "edit-stock", "sync"])
def test_water_counted_in_containers_is_that_many_containers(door, unit):
    given = line("water", 15.5, unit=unit)
    table = seat(*{"new party": [given], "edit-stock": [line("water", 1)]}.get(door, []))
    if door != "new party":
        table.do(door, **{"add-stock": {"items": [given]}, "edit-stock": given, "sync": {"lines": [given]}}[door])
    table.do("remove-stock", id="water", quantity=12)
    table.advance(hours=1)
    assert column(table, "quantity", "capacity") == [(16, 16)]


@pytest.mark.parametrize("more", [{"id": "water"}, {"name": "Waterskins"}])
def test_more_skins_fill_the_empty_ones_and_then_add_to_them(more):
    table = seat(skins(3, 8))
    table.do("add-stock", items=[more | {"quantity": 4}], top_up=True)
    assert column(table, "quantity", "capacity") == [(7, 8)]
    table.do("add-stock", items=[more | {"quantity": 4}], top_up=True)
    assert column(table, "quantity", "capacity") == [(11, 11)]


def test_empty_containers_are_told_of_as_such():
    table = seat(skins(3, 8))
    table.do("add-stock", items=[skins(0, 2, id=None), line("water", 0, id="cask", capacity=9)], top_up=True)
    table.do("give", id="water", to="a")
    assert texts(table.journal) == [
        "The party gains 2 empty waterskins.",
        "The party gains empty containers for 9 quarts of water.",
        "A takes 3 waterskins of water and 7 empty waterskins from the common packs.",
    ]


def test_other_water_refills_to_the_most_that_the_game_master_put_in():
    table = seat(line("water", 32, unit="gallon"), line("water", 4, id="pond", tainted={"dc": 9}), line("ale", 4))
    for each in ("water", "pond", "ale"):
        table.do("remove-stock", id=each, quantity=3)
    table.do("add-stock", items=[{"id": "water", "quantity": 1}])
    table.advance(hours=1)
    assert table.quantities == [32, 1, 1]
    table.do("add-stock", items=[{"id": "water", "quantity": 8}])
    table.do("remove-stock", id="water", quantity=5, containers=True)
    table.do("give", id="water", quantity=10, to="a")
    assert column(table, "quantity", "refills_to")[::3] == [(25, 25), (10, 10)]
    table.do("edit-stock", id="water", quantity=1, refills_to=3)
    table.do("refill")
    assert table.quantities[0] == 3


@pytest.mark.parametrize("owner", [None, "a"])
def test_a_new_waterskin_costs_a_party_none_of_the_rain(owner):
    items = line("water", 32, unit="gallon", owner=owner), line("rain-catcher", 1)
    without, given = (seat(*items, *more, conditions=FED | {"rain_in": 4}) for more in ([], [skins(1, 1, id="s")]))
    for table in (without, given):
        table.advance(1)
        assert table.told("stock.spilled") == []
    # Two people drink 2 gallons, and the catcher gathers 8.
    assert (without.supplies["water_days"], given.supplies["water_days"]) == (19, 19.25)
    assert column(given, "refills_to")[0] == (32,)


def test_pouring_water_out_and_losing_the_skins_are_different():
    table = seat(skins(8, 10))
    table.do("remove-stock", id="water", quantity=2)
    table.do("remove-stock", id="water", quantity=1.5, containers=True)
    assert column(table, "quantity", "capacity") == [(4.5, 8)]
    with pytest.raises(NotAllowed, match="hold only 8 waterskins"):
        table.do("remove-stock", id="water", quantity=9, containers=True)
    (event,) = table.do("remove-stock", id="water", quantity=7, containers=True)
    assert event["text"] == "The party loses 4.5 waterskins of water and 2 empty waterskins."
    table.advance(1)
    assert column(table, "quantity", "capacity") == [(1, 1)]


def test_a_whole_pack_is_lost_in_one_step():
    pack = [skins(1, 3), line("water", 2, id="jug"), line("torch", 4, lit=1)]
    table = seat(*(each | {"owner": "a"} for each in pack), line("ration", 5, owner="b"))
    assert texts(table.do("lose-pack", member="A")) == [
        "A's pack is lost: 1 waterskin of water and 2 empty waterskins, 2 quarts of water and 4 torches."
    ]
    table.advance(1)
    assert table.quantities == [0, 0, 0, 5]
    assert table.do("lose-pack", member="a") == []


def test_spilled_water_is_news():
    table = seat(skins(1, 1), members=[A | {"stats": {"con": 10}}], conditions={}, ruleset="dnd5e-2014")
    for _ in range(2):
        table.do("forage", member="a", rolls=[20, 3])
        table.advance(1)
    assert [event["quiet"] for event in table.told("stock.spilled")] == [False, False]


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

    torches = line("torch", 10**6, lit=10**6)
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


@pytest.mark.parametrize("held", [0, 3])
@pytest.mark.parametrize("action", [{"type": "refill"}, {"type": "advance", "hours": 1}])
def test_tainted_containers_are_rinsed_when_they_are_refilled(held, action):
    table = seat(skins(held, 4, tainted={"dc": 10}))
    table.do(action["type"], **action)
    assert column(table, "quantity", "tainted") == [(4, None)]


def test_full_containers_stay_tainted_until_the_game_master_refills_them():
    table = seat(skins(4, 4, tainted={"dc": 10}))
    table.advance(1)
    assert table.supplies["items"][0]["tainted"]
    assert texts(table.do("refill")) == ["The tainted water is poured away, and clean water takes its place."]
    assert column(table, "quantity", "tainted") == [(4, None)]


@pytest.mark.parametrize(("held", "after"), [(0, [(18, False), (0, False)]), (1, [(1, True), (18, False)])])
def test_found_water_cleans_empty_containers_and_is_kept_apart_from_tainted_water(held, after):
    items = skins(held, 40, tainted={"dc": 10}), skins(0, 40, id="clean")
    table = seat(*items, members=[A | {"stats": {"con": 10}}], conditions=FED, ruleset="dnd5e-2014")
    table.do("cast", spell="create-water")  # One of its 10 gallons is drunk, and the rest are 18 skins.
    assert [(quantity, bool(taint)) for quantity, taint in column(table, "quantity", "tainted")] == after


def test_rain_is_drunk_before_thirst_does_hourly_harm():
    members = [A | {"stats": {"con_mod": 0, "max_hp": 20}}]
    table = seat(line("rain-catcher", 1), members=members, conditions=FED, ruleset="pf2e")
    table.advance(1)  # From now on each dry hour deals 1d4.
    table.set(rain_in=1)
    table.advance(1)
    # An inch gives 2 gallons, once, and half a gallon is drunk.
    assert (table.told("member.damaged"), table.quantities, len(table.told("supplies.out"))) == ([], [1, 1.5], 1)


@pytest.mark.parametrize("cuts", [[24], [1] * 24])
def test_rain_that_was_drunk_early_is_not_caught_again(cuts):
    table = seat(line("rain-catcher", 1), conditions=FED | {"rain_in": 3})
    table.do("set-conditions", conditions={"rain_in": 0.5}, for_hours=6)
    for hours in cuts:
        table.advance(hours=hours)
    # Three inches give 6 gallons, of which two people drink 2.
    assert (table.quantities, table.status()["days_without_water"]) == ([1, 4], 0)


def test_tainted_water_goes_last_and_calls_for_one_save_a_day():
    foul = line("water", 9, id="foul", unit="gallon", tainted={"dc": 15, "text": "Cramps"})
    table = seat(foul, line("water", 3, unit="gallon"), conditions=FED, sharing="in-order")
    table.advance(1)
    assert table.quantities == [9, 1]
    table.advance(hours=1, rolls=[14])
    (event,) = table.told("member.sickened")
    assert (event["member"], event["text"]) == ("b", "B is sickened by the water (14 against DC 15). Cramps.")
    assert len(table.do("consume", member="b", id="foul", quantity=0.1)) == 1
    table.do("cure", member="b", name="Cramps")
    table.advance(hours=24, rolls=[15, 15])
    assert [(event["member"], event["quiet"]) for event in table.told("member.resisted")] == [("a", True), ("b", True)]


@pytest.mark.parametrize(("water", "wine_left"), [(0, 24), (5, 40), (30, 40 - 2 * 3600 / 350)])
def test_wine_is_drunk_for_its_calories_only_if_thirst_can_spare_it(water, wine_left):
    table = seat(line("wine", 40), line("water", water, unit="gallon"), members=[A], conditions={})
    table.advance(2)
    assert table.quantities[0] == pytest.approx(wine_left)


def test_a_restock_fills_the_containers_first_and_says_whether_they_hold_it():
    table = seat(skins(2, 8), members=[A, MULE], conditions={})
    scene = PartyScene(table.party)
    assert table.party.supplies.restock(Lack(water=24 * ONE), scene).contained
    plan = table.party.supplies.restock(Lack(5 * ONE, 40 * ONE, 1, 3 * ONE), scene)
    assert (plan.pounds, plan.contained) == (80 * ONE, False)
    table.do("add-stock", items=plan.action["items"])
    assert column(table, "label", "quantity") == [
        ("Water", 8),
        ("Extra rations", 5),
        ("Extra water", 2),
        ("Extra fodder", 3),
    ]
    assert "The party gains 5 Extra rations." in texts(table.journal)
