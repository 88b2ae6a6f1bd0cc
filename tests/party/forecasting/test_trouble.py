"""The sentences that say what goes wrong. In 5e a person needs a pound of food and a gallon of water a day."""

import pytest

from tests.support.parties import do
from waterskin.party import forecast, read_party

RIVER = {"water_at_hand": True}


def party_of(members, items=(), **fields):
    body = {"name": "T", "ruleset": "dnd5e-2014", "members": members, "supplies": {"items": list(items)}}
    return read_party(body | fields, 1)


def person(name, **more):
    return {"name": name, "kind": "person", **more}


def ask(party, days):
    return forecast(party, {"days": days, "trials": 10}, seed=1)


def test_it_names_all_who_are_likely_to_die_whatever_each_dies_of():
    party = party_of([person("Ana"), person("Bren"), person("Cora")])
    party, _ = do(party, {"type": "set-conditions", "member": "Bren", "conditions": RIVER})
    assert "Everybody is likely to die of thirst or hunger" in ask(party, 15).trouble


def test_what_is_gone_already_is_not_said_to_run_out():
    party = party_of([person("Ana")], [{"item": "water", "unit": "gallon", "quantity": 3}])
    party, _ = do(party, {"type": "advance", "days": 1})
    assert ask(party, 3).trouble.startswith("The food has run out already, and the water is next, on the third day.")


def test_a_death_that_is_not_likely_is_given_in_tenths():
    # At five levels of exhaustion, one more kills. Half water asks for a DC 15 save, which +12 makes 9 times in 10.
    # With disadvantage that is 0.81, so 19% die.
    bren = {"name": "Bren", "stats": {"con": 10, "con_save": 12}}
    party = party_of([bren], [{"item": "water", "unit": "gallon", "quantity": 0.5}], conditions={"food_at_hand": True})
    party, _ = do(party, {"type": "set-status", "member": "Bren", "status": {"exhaustion": 5}})
    answer = forecast(party, {"days": 1, "trials": 1000}, seed=1)
    assert "Bren dies of thirst in about 2 journeys in 10." in answer.trouble


@pytest.mark.parametrize(("gallons", "named"), [(10, True), (0, False)])
def test_a_plans_own_ration_is_named_where_people_die_with_water_aboard(gallons, named):
    # Under half a day's water costs exhaustion with no save, and kills within a week.
    party = party_of([person("Ana")], [{"item": "water", "unit": "gallon", "quantity": gallons}])
    cut = {"type": "set-conditions", "conditions": {"food_at_hand": True, "water_ration": 0.25}, "for_hours": 240}
    trouble = forecast(party, {"steps": [cut, {"type": "advance", "days": 7}], "trials": 10}, seed=1).trouble
    assert "Ana is likely to die of thirst" in trouble
    assert ("This plan rations the water, however much is left." in trouble) == named


def test_fodder_is_counted_in_rations_since_a_days_worth_depends_on_the_herd():
    mules = {"name": "Mules", "kind": "mule", "count": 2}
    items = [{"item": "ration", "quantity": 3}]
    answer = ask(party_of([person("Ana"), mules], items, conditions=RIVER | {"terrain": "barren"}), 3)
    assert answer.shortfall.text == "6 rations of fodder"
    assert answer.advice[0].text == "Carry another 6 rations of fodder."
