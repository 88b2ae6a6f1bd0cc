"""A forecast's advice, and what it says of the trouble. In 5e a person needs a 2-pound ration and a gallon a day."""

from itertools import product
from random import Random

import pytest
from msgspec import structs

from tests.support.journeys import some_journey
from tests.support.parties import do, some_party
from waterskin.party import forecast, read_party, show
from waterskin.party.forecasting.plan import players_plan
from waterskin.rules.registry import RULESETS, SUPPLIES

ARRIVAL = {"until": "arrival", "trials": 60}
RIVER = {"water_at_hand": True}


def pair(rations=0, gallons=0, *, gear=(), ruleset="dnd5e-2024", carries_lb=150, **fields):
    """Two ordinary people."""
    members = [{"name": name, "kind": "person", "carries_lb": carries_lb} for name in ("Ana", "Bren")]
    items = [{"item": "ration", "quantity": rations}, *gear]
    items += [{"item": "water", "unit": "gallon", "quantity": gallons, "capacity": gallons}] if gallons else []
    return read_party({"name": "T", "ruleset": ruleset, "members": members, "supplies": {"items": items}} | fields, 1)


def road(days, land="plains", **leg):
    return {"legs": [{"miles": 24 * days, "land": land, "road": True, **leg}]}


def ask(party, **plan):
    return forecast(party, {"trials": 60} | plan if "days" in plan else ARRIVAL | plan, seed=1)


def texts(party, **plan):
    return [advice.text for advice in ask(party, **plan).advice]


def follow(party, advice):
    return do(party, {"type": "batch", "actions": advice.steps})[0]


def test_a_party_that_is_well_provided_has_no_trouble_and_no_advice():
    answer = ask(pair(10, 10, route=road(5)))
    assert (answer.trouble, answer.advice) == (None, [])


def test_turning_advice_off_leaves_the_rest_of_the_answer():
    party = pair(40, 6, route=road(12))
    whole = ask(party)
    assert whole.advice
    assert ask(party, advice=False) == structs.replace(whole, advice=[])


def test_it_says_what_runs_out_and_to_carry_that_in_containers():
    party = pair(40, 6, route=road(12))
    answer = ask(party)
    assert answer.trouble.startswith("The water runs out on the fourth day. Ana and Bren are likely to die of thirst")
    first = answer.advice[0]
    assert first.text == "Carry another 18 gallons of water, with containers to hold it."
    assert (first.all_alive, first.nobody_short, first.enough) == (1, 1, True)
    water = [line for line in show(follow(party, first)).supplies.items if line.item == "water"]
    assert [(line.quantity, line.capacity) for line in water] == [(24, 24)]


def test_it_speaks_in_the_partys_units():
    # Four gallons are 15.1 litres.
    assert texts(pair(10, 6, units="metric"), days=5) == [
        "Carry another 15 litres of water, with containers to hold it."
    ]


def test_containers_that_are_filled_again_on_the_way_count_each_time():
    dry, well = {"miles": 96, "road": True}, {"days": 1, "conditions": RIVER}
    party = pair(60, 2, route={"legs": [dry, well, dry, well, dry]})
    answer = ask(party)
    (water,) = [line for line in show(follow(party, answer.advice[0])).supplies.items if line.item == "water"]
    # No stretch takes more than four days, or eight gallons, and one more day allows for rounding.
    assert water.capacity <= 10
    assert answer.shortfall.water <= 8
    assert answer.advice[0].nobody_short == 1


def test_it_fills_no_skin_that_would_overload_its_owner():
    skin = {"item": "water", "unit": "gallon", "quantity": 0, "capacity": 20, "owner": "Ana"}
    party = pair(20, gear=[skin])
    first = ask(party, days=10).advice[0]
    assert (first.nobody_short, show(follow(party, first)).load.over) == (1, False)


@pytest.mark.parametrize(("land", "animal"), [("plains", "mule"), ("desert", "camel")])
def test_what_the_party_cannot_carry_goes_on_an_animal_that_suits_the_land(land, animal):
    party = pair(4, 4, carries_lb=50, route=road(7, land))
    first = ask(party).advice[0]
    assert first.text.startswith(f"Take a {animal}, and carry another")
    assert ("fodder" in first.text) == (land == "desert")
    after = follow(party, first)
    assert (show(after).load.over, ask(after).trouble) == (False, None)


def test_no_mule_goes_in_a_canoe():
    legs = [{"miles": 16, "land": "water", "by": "canoe"}, *road(12)["legs"]]
    assert not [text for text in texts(pair(4, 4, carries_lb=50, route={"legs": legs})) if "mule" in text]


def test_people_with_no_limit_are_not_given_a_ton_to_carry():
    party = pair(carries_lb=None, ruleset="dragon107", conditions=RIVER)
    for advice in ask(party, days=120).advice:
        load = show(follow(party, advice)).load
        assert load.pounds <= (load.limit or 2 * 150)
    assert texts(party, days=120)[0].startswith("Take a mule")


def test_a_ship_takes_on_water_by_the_barrel():
    casks = {"item": "water", "unit": "barrel", "quantity": 1, "capacity": 1}
    party = pair(60, gear=[casks], route={"legs": [{"days": 21, "land": "water", "by": "keelboat"}]})
    assert texts(party, days=21) == ["Carry another barrel of water."]


def test_winter_clothes_come_before_any_supplies():
    answer = ask(pair(10, 10, conditions={"temperature_f": -20}, route=road(3)))
    assert answer.trouble.startswith("Nobody has winter clothes. Ana and Bren are likely to die of extreme cold on")
    assert [advice.text for advice in answer.advice] == ["Get 2 sets of winter clothes."]


def test_remedies_are_combined_where_one_is_not_enough():
    party = pair(2, 6, conditions={"temperature_f": -20}, route=road(3))
    assert texts(party)[0] == "Get 2 sets of winter clothes, and carry another 4 rations."


def test_rations_that_kill_are_given_up():
    answer = ask(pair(20, 20, conditions={"water_ration": 0.25}), days=10)
    assert answer.trouble.startswith("The party is on short rations.")
    assert [advice.text for advice in answer.advice] == ["Go back to full rations."]


def test_half_rations_are_offered_only_where_they_do_not_kill():
    # In 2024 half a ration is enough. In 2014 it counts as half a day without food.
    assert "Eat half rations for 40 days." in texts(pair(40, conditions=RIVER), days=40)
    assert not [text for text in texts(pair(40, conditions=RIVER, ruleset="dnd5e-2014"), days=40) if "half" in text]


def test_no_hardship_is_advised_that_leaves_more_to_carry():
    # Here the unluckiest of the trials that tried half rations lacks the most water.
    party = read_party(some_journey(6), seed=1)
    plainest, *others = ask(party, trials=100).advice
    assert plainest.text.startswith("Carry")
    pounds = [show(follow(party, each)).load.pounds for each in (plainest, *others)]
    assert max(pounds[1:]) < pounds[0]


def test_a_faster_pace_may_be_all_that_is_needed():
    assert "Travel at a fast pace." in texts(pair(8, 8, route=road(5)))


@pytest.mark.parametrize(("secret", "players_told"), [(False, True), (True, False)])
def test_another_way_is_advised_but_to_players_only_if_they_know_of_it(secret, players_told):
    ways = [
        {"from": "Home", "to": "Fort", "name": "the dry road", "legs": road(5)["legs"]},
        {
            "from": "Home",
            "to": "Fort",
            "name": "the river",
            "legs": road(6, conditions=RIVER)["legs"],
            "secret": secret,
        },
    ]
    party = pair(20, 2, atlas={"places": [{"name": "Home"}, {"name": "Fort"}], "ways": ways}, route={"at": "Home"})
    party = do(party, {"type": "go", "to": "Fort"})[0]
    assert "Go by the river to Fort." in texts(party)
    known, _ = players_plan(party, ARRIVAL, 1, 10**6)
    assert ("Go by the river to Fort." in texts(known)) == players_told


@pytest.mark.parametrize(
    ("supplies", "text"),
    [
        ({"kind": "ration-points", "points": 2}, "Buy 4 ration points."),
        ({"kind": "usage-dice", "food": 20}, "Restock the water to a d20."),
        ({"kind": "supply-dice", "dice": 0}, "Stock up to 3 supply dice."),
    ],
)
def test_each_kind_of_supplies_is_bought_in_its_own_way(supplies, text):
    assert texts(pair(supplies=supplies), days=6) == [text]


def test_it_says_so_if_nothing_helps():
    answer = ask(pair(10, 10, ruleset="pf2e", conditions={"temperature_f": 150, "exposed": True}), days=3)
    assert answer.advice == []
    assert answer.trouble == "Ana and Bren are likely to die of heat on the first day. Nothing that was tried helps."


@pytest.mark.parametrize(("ruleset", "kind"), list(product(RULESETS, SUPPLIES)))
def test_any_party_can_follow_its_advice_and_is_not_overloaded_by_it(ruleset, kind):
    for case in range(3 if kind == "stock" else 1):
        party = some_party(ruleset, kind, Random(f"advice {ruleset} {kind} {case}"))
        answer = ask(party, days=8, trials=3)
        went_wrong = answer.days[-1].all_alive < 1 or answer.days[-1].nobody_short < 1
        assert bool(answer.trouble) == went_wrong
        assert len(answer.advice) <= 3
        assert not [advice for advice in answer.advice if show(follow(party, advice)).load.over]


def two_days_out(party):
    return do(party, {"type": "advance", "days": 2})[0]


def test_out_in_the_wilds_it_buys_nothing_and_turns_back():
    # Four gallons are left, which last for the two days home but not for the ten days on.
    party = two_days_out(pair(40, 8, route=road(12)))
    (advice,) = ask(party).advice
    assert (advice.text, advice.all_alive, advice.nobody_short) == ("Turn back.", 1, 1)
    assert show(follow(party, advice)).route.miles_left == 48


@pytest.mark.parametrize("in_town", [True, False])
def test_a_party_can_buy_in_a_town_on_the_way_or_as_it_sets_out_again(in_town):
    first = [{"miles": 24, "road": True}, {"land": "town", "days": 2}] if in_town else road(2)["legs"]
    party = two_days_out(pair(60, 4, route={"legs": first}))
    onward = [{"land": "town", "days": 1}] * in_town + road(8)["legs"]
    party = do(party, {"type": "set-route", "route": {"legs": onward}})[0]
    assert texts(party)[0].startswith("Carry another")


def test_out_in_the_wilds_it_gets_no_clothes_or_animals():
    cold = {"temperature_f": -30, "exposed": True}
    party = two_days_out(pair(4, 4, route=road(12)))
    party = do(party, {"type": "set-conditions", "conditions": cold})[0]
    answer = ask(party)
    assert not {step["type"] for each in answer.advice for step in each.steps} & {"add-stock", "add-member"}
    assert answer.trouble


def test_out_in_the_wilds_it_says_why_nothing_helps():
    # Half way along, with no water, either end is two days off.
    answer = ask(two_days_out(pair(40, 4, route=road(4))))
    assert answer.trouble.endswith("There is nothing to buy out here, and nothing else that was tried helps.")
    assert answer.shortfall.water == 4


def test_a_party_that_turns_back_in_the_wilds_still_buys_nothing():
    # Two gallons are left, which is a day too few even for the way home.
    answer = ask(two_days_out(pair(40, 6, route=road(12))))
    assert [(advice.text, advice.enough) for advice in answer.advice] == [("Turn back.", False)]


def test_once_it_has_turned_back_there_is_nothing_to_buy_until_it_is_home():
    party = do(two_days_out(pair(40, 6, route=road(12))), {"type": "turn-back"})[0]
    assert ask(party).trouble.endswith("There is nothing to buy out here, and nothing else that was tried helps.")
    party = do(party, {"type": "add-stock", "items": [{"item": "water", "unit": "gallon", "quantity": 2}]})[0]
    party = do(party, {"type": "advance", "days": 2})[0]
    # At the end of a trip it may buy, whichever way it then goes.
    for step in ({"type": "set-route", "route": road(2)}, {"type": "turn-back"}):
        assert texts(do(party, step)[0])[0].startswith("Carry another 4 gallons")


@pytest.mark.parametrize(("land", "buys"), [("town", True), ("hills", False)])
def test_a_place_that_the_party_has_come_to_sells_nothing_if_it_is_in_the_wilds(land, buys):
    places = [{"name": "Camp", "land": "hills"}, {"name": "Ash", "land": land}, {"name": "Far"}]
    ways = [{"from": "Camp", "to": "Ash", **road(1)}, {"from": "Ash", "to": "Far", **road(4)}]
    party = pair(20, 2, atlas={"places": places, "ways": ways}, route={"at": "Camp"})
    # Wherever it starts, it can still be fitted out.
    assert texts(do(party, {"type": "go", "to": "Far"})[0])[0].startswith("Carry another")
    for step in ({"type": "go", "to": "Ash"}, {"type": "travel", "resume": True}, {"type": "go", "to": "Far"}):
        party = do(party, step)[0]
    assert any(text.startswith("Carry another") for text in texts(party)) == buys


def test_turning_back_comes_after_whatever_lets_the_party_go_on():
    # Eight rations are left: four days' food, with five days to go.
    first, *others = texts(two_days_out(pair(12, 40, route=road(7), carries_lb=400)))
    assert "back" not in first
    assert "Turn back." in others


def test_a_plan_may_add_a_member_and_then_name_them():
    joins = {"type": "add-member", "member": {"name": "Cade", "kind": "person"}}
    rests = {"type": "set-conditions", "member": "Cade", "conditions": {"activity": "rest"}}
    # Three people drink the six gallons in two days, where two would have had three.
    answer = forecast(pair(20, 6), {"steps": [joins, rests, {"type": "advance", "days": 3}], "trials": 2}, seed=1)
    assert [day.nobody_short for day in answer.days] == [1, 1, 0]
    assert [member.name for member in answer.days[-1].members] == ["Ana", "Bren"]
    assert answer.skipped == []


def test_between_hexes_it_buys_nothing_either():
    party = do(pair(2, 2, route=road(1)), {"type": "travel", "hexes": 2, "land": "desert"})[0]
    answer = ask(party, days=7)
    assert answer.trouble
    assert "add-stock" not in {step["type"] for each in answer.advice for step in each.steps}
