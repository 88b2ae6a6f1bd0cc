"""What ordinary journeys come to for four typical members, with the default options."""

from itertools import pairwise

import pytest

from tests.support.table import Table, plain
from waterskin.party import forecast
from waterskin.rules.registry import RULESETS

PLENTY = [{"item": "ration", "quantity": 500}, {"item": "water", "quantity": 500, "unit": "gallon"}]
PROVIDED = {"food_at_hand": True, "water_at_hand": True}
EIGHT_HOURS_OUT = [{"at": 8, "do": {"type": "set-conditions", "conditions": {"exposed": True}, "for_hours": 8}}]


def typical(ruleset, **body):
    return Table(ruleset, *[RULESETS[ruleset].stats_type.example] * 4, **body)


def at_the_end(table, days, trials=100):
    return plain(forecast(table.party, {"days": days, "trials": trials}, seed=1))["days"][-1]["members"]


def mean(values):
    values = list(values)
    return sum(values) / len(values)


@pytest.mark.parametrize("ruleset", ["harn", "lur-asko", "dnd4e", "pf2e"])
@pytest.mark.parametrize(("ration", "days"), [("water_ration", 14), ("food_ration", 30)])
def test_nine_tenths_of_the_need_is_survived(ruleset, ration, days):
    members = at_the_end(typical(ruleset, items=PLENTY, conditions={ration: 0.9}), days)
    assert min(member["alive"] for member in members) >= 0.95


@pytest.mark.parametrize("ruleset", ["dragon107", "harn", "lur-asko", "dnd4e", "dnd5e-2014", "dnd5e-2024", "pf2e"])
@pytest.mark.parametrize(("ration", "days"), [("water_ration", 9), ("food_ration", 45)])
def test_more_food_or_water_never_lowers_the_chance_of_living(ruleset, ration, days):
    # The 2024 text makes a little food worse than none: a morsel calls for a save from the first day.
    least = 0.1 if (ruleset, ration) == ("dnd5e-2024", "food_ration") else 0
    tables = [typical(ruleset, items=PLENTY, conditions={ration: share}) for share in (least, 0.3, 0.5, 0.75, 0.9, 1)]
    chances = [mean(member["alive"] for member in at_the_end(table, days, trials=15)) for table in tables]
    assert chances[0] < chances[-1] == 1
    assert all(more >= less for less, more in pairwise(chances))


def outdoors_in_harn(**weather):
    return at_the_end(typical("harn", conditions=PROVIDED | weather, routine=EIGHT_HOURS_OUT), 30, trials=50)


def test_harn_a_mild_winter_is_survived_and_a_bitter_one_is_not():
    assert min(member["alive"] for member in outdoors_in_harn(temperature_f=30)) >= 0.95
    assert max(member["alive"] for member in outdoors_in_harn(temperature_f=-40)) < 0.5


def test_harn_a_month_of_fierce_sun_is_a_minor_problem_for_most():
    members = outdoors_in_harn(sun="fierce")
    assert mean(member["severity"]["critical"] for member in members) <= 0.1
    assert mean(member["severity"]["mild"] for member in members) > 0.5


def test_lur_asko_tracks_neither_food_nor_water_in_settled_land():
    table = typical("lur-asko", conditions={"terrain": "settled"})
    assert {event["type"] for event in table.advance(30)} == {"day.ended"}
    assert {member["summary"] for member in table.view["members"]} == {"Well."}


def test_dragon107_wine_and_no_food_lasts_as_long_as_water_would():
    def first_dry_hour(drink):
        table = typical("dragon107", items=[{"item": drink, "quantity": 40, "unit": "pint"}])
        table.advance(7)
        return table.told("thirst.changed")[0]["hour"]

    assert first_dry_hour("wine") == first_dry_hour("water") == 5 * 24 + 1
