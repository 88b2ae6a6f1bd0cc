"""A forecast's `shortfall` is what must be carried: enough, and no less would do."""

from itertools import product
from random import Random

import pytest
from msgspec import structs

from tests.support.parties import do, some_conditions, some_party
from tests.support.table import Table, plain
from waterskin.party import forecast, read_party
from waterskin.party.forecasting.plan import parse_plan
from waterskin.party.forecasting.shortfall import find_shortfall
from waterskin.rules.registry import RULESETS

DAY = {"type": "advance", "days": 1}


def shortfall(party, **plan):
    return plain(forecast(party, plan | {"advice": False}, seed=1))["shortfall"]


def amounts(party, **plan):
    lack = shortfall(party, **plan)
    return lack["food"], lack["water"], lack["water_unit"], lack["action"]


def nobody_short(party, action, **plan):
    return forecast(do(party, action)[0], plan | {"advice": False}, seed=1).days[-1].nobody_short


def one_less(action):
    """The action with one unit less, of each thing in turn."""
    if "points" in action:
        return [action | {"points": action["points"] - 1}]
    items = action["items"]
    return [action | {"items": [i | {"quantity": i["quantity"] - (i is less)} for i in items]} for less in items]


def test_it_counts_the_whole_journey_though_everybody_would_die_on_the_way():
    items = [{"item": "ration", "quantity": 20}, {"item": "water", "quantity": 12, "unit": "quart"}]
    table = Table("dragon107", {"con": 12}, {"con": 9}, items=items, conditions={"temperature_f": 105})
    answer = plain(forecast(table.party, {"days": 30, "trials": 20}, seed=1))
    assert answer["days"][-1]["all_alive"] == 0
    assert [day["nobody_short"] for day in answer["days"][:4]] == [1, 1, 1, 0]
    lack = answer["shortfall"]
    assert (lack["food"], lack["water"], lack["water_unit"]) == (2 * 30 - 20, 2 * 2 * 30 - 12, "quart")


def test_exactly_enough_is_no_shortfall():
    dogs = [{"creature": "dog"}] * 3
    table = Table("dragon107", *dogs, items=[{"item": "ration", "quantity": 10}], conditions={"water_at_hand": True})
    assert amounts(table.party, days=10) == (0, 0, "quart", None)
    assert shortfall(table.party, days=11)["food"] == 1


def test_planned_half_rations_are_not_going_short():
    table = Table("dragon107", {"con": 12}, conditions={"food_ration": 0.5, "water_at_hand": True})
    assert shortfall(table.party, days=9)["food"] == 5


def test_food_that_spoils_or_comes_too_late_is_no_help():
    items = [{"item": "ration", "quantity": 50, "keeps_days": 3}]
    table = Table("none", {}, items=items, conditions={"water_at_hand": True})
    cache = {"type": "add-stock", "items": [{"item": "ration", "quantity": 50}]}
    assert shortfall(table.party, steps=[{"type": "advance", "days": 10}, cache, DAY])["food"] == 7


def test_fodder_is_no_help_to_the_rider():
    items = [{"item": "ration", "quantity": 100, "for": ["b"]}]
    table = Table("dragon107", {"con": 12}, {"creature": "horse"}, items=items, conditions={"water_at_hand": True})
    assert shortfall(table.party, days=10)["food"] == 10


@pytest.mark.parametrize(
    ("covers", "points"), [({}, 2), ({"covers": 0.5}, 1), ({"covers": 0.3}, 0), ({"covers": 1}, 3)]
)
def test_it_covers_the_share_of_trials_that_is_asked_for(covers, points):
    # A forager who fails one check in four, of three, fails at most 0, 1 and 2 in 42, 84 and 98 trials of 100.
    party = Table("none", {}, supplies={"kind": "ration-points"}).party
    lack = shortfall(party, steps=[{"type": "forage-points", "dc": 6}, DAY] * 3, trials=2000, **covers)
    assert (lack["action"] or {"points": 0})["points"] == points
    assert lack["covers"] == covers.get("covers", 0.95)


@pytest.mark.parametrize(
    ("cost", "covers", "sample"), [(10, 0.95, 120), (2000, 0.95, 50), (9000, 0.95, 40), (9000, 1, 200)]
)
def test_costly_trials_are_sampled_up_to_100000_member_days_with_at_least_two_to_spare(cost, covers, sample):
    party = Table("none", {}, supplies={"kind": "ration-points"}).party
    plan = parse_plan(party, {"steps": [{"type": "forage-points", "dc": 6}, DAY], "trials": 200, "covers": covers}, 1)
    work = find_shortfall(party, structs.replace(plan, cost=cost), went_short=range(200))
    replays = work.send([task.run() for task in next(work)])
    assert sum(task.trials for task in replays) == sample


@pytest.mark.parametrize("seed", range(8))
def test_it_covers_a_loss_that_only_the_extra_makes_possible(seed):
    party = Table("none", {}, supplies={"kind": "ration-points"}).party
    steps = [{"type": "forage-points", "dc": 11, "attempts": 4}, {"type": "add-points", "points": -5}, DAY, DAY]
    plan = {"steps": steps, "trials": 12, "seed": seed}
    action = shortfall(party, **plan)["action"] or {"type": "buy-points", "points": 0}
    assert nobody_short(party, action, **plan) == 1


def test_supply_dice_have_a_shortfall_and_no_sure_remedy():
    table = Table("dragon107", {"con": 12}, {"con": 9}, supplies={"kind": "supply-dice", "dice": 0})
    assert amounts(table.party, days=4) == (6, 6, "quart", None)


@pytest.mark.parametrize(("ruleset", "kind"), list(product(RULESETS, ["stock", "ration-points"])))
def test_with_it_nobody_goes_short_in_plain_play_and_with_less_somebody_does(ruleset, kind):
    stats = RULESETS[ruleset].stats_type.example
    items = [{"item": "ration", "quantity": 4.5}, {"item": "water", "quantity": 3, "unit": "quart"}]
    supplies = {"kind": kind, "items": items} if kind == "stock" else {"kind": kind, "points": 2}
    party = Table(ruleset, stats, stats, supplies=supplies, conditions={"temperature_f": 95}).party

    def goes_short(action):
        _, events = do(party, {"type": "batch", "actions": [action, {"type": "advance", "days": 20}]})
        return any(event.type == "supplies.out" for event in events)

    action = shortfall(party, days=20, trials=5)["action"]
    assert not goes_short(action)
    assert all(goes_short(less) for less in one_less(action))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_it_is_enough_for_a_mixed_stock_in_changing_weather(ruleset):
    for case in range(6):
        random = Random(f"{ruleset} {case}")
        # No load is enough where thieves take a quarter of it every day.
        (party, _), steps = do(some_party(ruleset, "stock", random), {"type": "set-encounters", "encounters": None}), []
        for _ in range(4):
            steps += [{"type": "set-conditions", "conditions": some_conditions(random)}, {"type": "advance", "days": 4}]
        lack = shortfall(party, steps=steps, trials=3)
        assert bool(lack["action"]) == bool(lack["food"] or lack["water"] or lack["fodder"] or lack["firewood"])
        assert nobody_short(party, lack["action"] or {"type": "feed"}, steps=steps, trials=3) == 1


def test_it_is_told_in_the_partys_own_supplies():
    table = Table("dnd5e-2014", *[{"con": 10}] * 4, supplies={"kind": "ration-points", "points": 5})
    lack = shortfall(table.party, days=10)
    assert (lack["text"], lack["action"]["points"], lack["pounds"]) == ("5 ration points", 5, None)


@pytest.mark.parametrize(("carries_lb", "fits"), [(None, True), (100, True), (99, False)])
def test_it_says_what_it_weighs_and_whether_it_can_be_carried(carries_lb, fits):
    # Ten rations weigh 20 pounds, and ten gallons 80.
    body = {
        "name": "T",
        "ruleset": "dnd5e-2014",
        "members": [{"name": "A", "stats": {"con": 10}, "carries_lb": carries_lb}],
    }
    lack = shortfall(read_party(body, seed=1), days=10)
    assert (lack["text"], lack["pounds"], lack["fits"]) == ("10 rations and 10 gallons of water", 100, fits)


@pytest.mark.parametrize(("days", "fits"), [(5, True), (6, False)])
def test_it_says_whether_the_containers_can_hold_it(days, fits):
    skins = [{"item": "water", "unit": "gallon", "quantity": 2, "capacity": 5}]
    lack = shortfall(Table("dnd5e-2014", {"con": 10}, items=skins, conditions={"food_at_hand": True}).party, days=days)
    assert (lack["water"], lack["fits"]) == (days - 2, fits)


def test_an_animal_is_given_fodder():
    members = [
        {"name": "A", "stats": {"con": 10}},
        {"name": "Mule", "stats": {"con": 10, "size": "large"}, "grazes": True},
    ]
    conditions = {"water_at_hand": True, "terrain": "barren"}
    party = read_party({"name": "T", "ruleset": "dnd5e-2014", "members": members, "conditions": conditions}, seed=1)
    lack = shortfall(party, days=6)
    assert (lack["food"], lack["fodder"]) == (6, 6)
    assert nobody_short(party, lack["action"], days=6) == 1


@pytest.mark.parametrize("gallons", [0, 20])
def test_it_does_not_promise_to_save_those_whom_the_rationing_kills(gallons):
    water = [{"item": "water", "unit": "gallon", "quantity": gallons}]
    table = Table("dnd5e-2014", {"con": 10}, items=water, conditions={"food_at_hand": True, "water_ration": 0.25})
    lack = shortfall(table.party, days=10)
    assert (lack["water"], lack["all_alive"]) == (0 if gallons else 1, 0)


def test_it_is_enough_though_a_fuller_pack_puts_off_foraging():
    routine = [{"if": {"food_days_below": 2}, "do": {"type": "forage-points", "dc": 11}}]
    party = Table("none", {}, supplies={"kind": "ration-points", "points": 1}, routine=routine).party
    plan = {"days": 12, "trials": 60}
    assert nobody_short(party, shortfall(party, **plan)["action"], **plan) == 1
