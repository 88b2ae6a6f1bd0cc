"""A party as read carries its own words, in its own units."""

import pytest

from waterskin.party import apply, read_action, read_party, show
from waterskin.rules.refusal import explained

AYLA = {"id": "ayla", "name": "Ayla", "stats": {"con": 10}, "carries_lb": 110.23}
LEGS = [{"name": "Salt Road", "land": "plains", "road": True, "km": 100}, {"land": "forest", "km": 20}]


def party_with(*items, **more):
    supplies = {"kind": "stock", "items": list(items)}
    return read_party({"name": "Test", "ruleset": "dnd5e-2014", "members": [AYLA], "supplies": supplies} | more, 1)


@pytest.mark.parametrize(
    ("rations", "words"), [(0, "none"), (0.5, "less than a day"), (1, "1 day"), (2.96, "2 days"), (12, "12 days")]
)
def test_the_days_left_are_rounded_down(rations, words):
    assert show(party_with({"item": "ration", "quantity": rations, "food_days": 1})).words.food == words


def test_what_is_at_hand_or_only_for_some_is_said():
    members = [AYLA, {"id": "bren", "name": "Bren", "stats": {"con": 10}}]
    rations = {"item": "ration", "quantity": 3, "food_days": 1, "for": ["ayla"]}
    view = show(party_with(rations, members=members, conditions={"water_at_hand": True}, hour=48))
    assert (view.words.time, view.words.water) == ("day 3", "at hand")
    assert view.words.food == "none for Bren; 3 days for the others"
    assert view.supplies.items[0].words.remarks == ["only for Ayla"]


@pytest.mark.parametrize(
    ("line", "imperial", "metric"),
    [
        ({"name": "Bread", "unit": "loaf", "food_days": 1, "quantity": 2}, "2 loaves", "2 loaves"),
        ({"item": "water", "unit": "gallon", "quantity": 1, "capacity": 2}, "1 of 2 gallons", "3.8 of 7.6 litres"),
        ({"name": "Salt", "unit": "ounce", "pounds": 0.06, "quantity": 1}, "1 ounce", "0.03 kilograms"),
        ({"item": "torch", "quantity": 4}, "4", "4"),
    ],
)
def test_a_line_is_counted_in_the_partys_units(line, imperial, metric):
    said = [show(party_with(line, units=units)).supplies.items[0].words.amount for units in ("imperial", "metric")]
    assert said == [imperial, metric]


def test_a_light_lasts_in_hours():
    party = party_with({"id": "torches", "item": "torch", "quantity": 5, "burn_hours": 1})
    party, _ = apply(party, read_action(party, {"type": "light", "id": "torches", "lit": 1}))
    assert show(party).supplies.items[0].words.remarks == ["1 lit", "1 hour to burn"]
    party, _ = apply(party, read_action(party, {"type": "light", "id": "torches", "relight": True}))
    assert show(party).supplies.items[0].words.remarks == ["1 lit", "enough for 5 hours"]


def test_a_metric_party_is_given_no_pounds_or_miles():
    # 110.23 pounds are 50 kilograms, a pound is 0.45 of one, and a gallon is 3.79 litres.
    members = [AYLA | {"other_load_lb": 22.05}]
    view = show(party_with(units="metric", members=members, route={"legs": LEGS, "miles_per_day": 24}))
    assert view.load.text == view.load.members[0].text == "10 of 50 kilograms"
    assert view.members[0].today.still_needs == "0.5 kilograms of food and 3.8 litres of water"
    assert view.members[0].today.words.water.taken == "0 of 3.8 litres"
    assert view.route.words.progress.startswith("0 kilometres behind and 120 kilometres to go, about ")


def test_a_secret_road_is_put_into_words_without_its_secrets():
    party = party_with(route={"legs": LEGS, "secret": True, "halted": True})
    assert show(party).route.words.text.endswith(" Next: forest.")
    assert show(party, viewer="player").route.words.text == "Salt Road (plains, by road). Halted."


@pytest.mark.parametrize(
    ("refusal", "explanation"),
    [
        ("Ayla is dead.", ("", "Ayla is dead.", {})),
        ("`steps[1]`: `id`: the stock has no line.", ("steps[1].id", "The stock has no line.", {})),
        ("`steps[1].member`: `member`: who?", ("steps[1].member", "Who?", {})),
        ("`a`: give `every_days`.", ("a", "Give “Every days”.", {"every_days": "“Every days”"})),
        ("`a`: write `2 * count`.", ("a", "Write “2 * count”.", {"2 * count": "“2 * count”"})),
    ],
)
def test_a_refusal_is_taken_apart_for_a_form(refusal, explanation):
    assert explained(refusal) == explanation


@pytest.mark.parametrize(
    ("terrain", "at_dawn", "lacks", "by_noon"),
    [
        ("ordinary", "grazes", "", "grazes"),
        ("sparse", "needs 0.5 rations", "0.5 rations of fodder and ", "0.25 of 0.5 rations"),
        ("barren", "needs 1 ration", "1 ration of fodder and ", "0.25 of 1 ration"),
    ],
)
def test_one_who_grazes_needs_rations_of_fodder(terrain, at_dawn, lacks, by_noon):
    mule = {"name": "Mule", "grazes": True, "stats": {"con": 13}}
    party = party_with({"item": "fodder", "quantity": 0.25}, members=[mule], conditions={"terrain": terrain})
    today = show(party).members[0].today
    assert (today.words.food.name, today.words.food.text) == ("fodder", at_dawn)
    assert today.still_needs == f"{lacks}1 gallon of water"
    party, _ = apply(party, read_action(party, {"type": "advance", "hours": 12}))
    assert show(party).members[0].today.words.food.text == by_noon


def test_a_name_that_begins_with_a_figure_is_kept_apart_from_its_count():
    party, rope = party_with(), {"item": "gear", "name": "50 ft rope", "quantity": 1}
    _, events = apply(party, read_action(party, {"type": "add-stock", "items": [rope]}))
    assert events[0].text == "The party gains 1 \N{MULTIPLICATION SIGN} 50 ft rope."


def test_firewood_lasts_in_days():
    party = party_with({"item": "firewood", "quantity": 2}, camp={"fire": "always", "gathers_wood": False})
    party, events = apply(party, read_action(party, {"type": "advance", "days": 1}))
    assert "The party is running low on firewood: enough for 1 day." in [event.text for event in events]
    assert show(party).supplies.items[0].words.remarks == ["enough for 1 day"]


@pytest.mark.parametrize(
    ("ruleset", "stats"),
    [("none", {}), ("dnd5e-2014", {"con": 10}), ("dnd5e-2024", {"con": 10}), ("pf2e", {"con_mod": 0, "max_hp": 50})],
)
def test_a_hungry_mule_is_short_of_fodder(ruleset, stats):
    mule, desert = {"name": "Mule", "grazes": True, "stats": stats}, {"terrain": "barren", "water_at_hand": True}
    party = party_with(ruleset=ruleset, members=[mule], conditions=desert)
    party, events = apply(party, read_action(party, {"type": "advance", "days": 2}))
    assert "short of fodder" in show(party).members[0].summary.lower()
    assert [event.text for event in events if event.member and "food" in event.text] == []


@pytest.mark.parametrize(("left", "said"), [(0.68, "1 barrel, 68% full"), (0.002, "1 barrel, 1% full")])
def test_one_barrel_says_how_full_it_is(left, said):
    party = party_with({"item": "water", "unit": "barrel", "quantity": left, "capacity": 1})
    assert show(party).supplies.items[0].words.amount == said


def test_while_supplies_are_at_hand_it_says_how_long_the_packs_would_last():
    # The mule drinks four gallons to Ayla's one, and eats none of her food.
    members = [AYLA, {"name": "Mule", "kind": "mule", "needs": {"water": 4}}]
    food, water = {"item": "ration", "quantity": 7, "food_days": 1}, {"item": "water", "unit": "gallon", "quantity": 12}
    inn = {"food_at_hand": True, "water_at_hand": True}
    words = show(party_with(food, water, members=members, conditions=inn)).words
    assert (words.food, words.carried) == ("at hand", {"food": "7 days carried", "water": "2 days carried"})
    assert show(party_with(food, conditions={"water_at_hand": True})).words.carried == {"water": "none carried"}
