"""Animals and others who aren't people, under every ruleset and kind of supplies."""

import pytest

from tests.support.packs import BARREN, MULE, A, B, line, seat, texts
from tests.support.table import Table, plain
from waterskin.party import forecast, read_action
from waterskin.party.edits import PatchMember, PutMember
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.registry import RULESETS

DOG = {"name": "Dog", "animal": True}
HALF = {"type": "set-conditions", "conditions": {"food_ration": 0.5}, "for_hours": 24}


def test_grazing_implies_an_animal_and_sending_that_back_changes_nothing():
    table = seat(members=[MULE, DOG])
    assert [(each["animal"], each["grazes"]) for each in table.view["members"]] == [(True, True), (True, False)]
    for each in table.view["members"]:
        assert table.play(PutMember(each["id"], each)) == []
    table.play(PatchMember("mule", {"animal": False}))
    table.do("sync", members=[{"id": "dog", "grazes": False}])
    assert [(each["animal"], each["grazes"]) for each in table.view["members"]] == [(False, False), (True, False)]


def test_a_hungry_mule_has_its_own_warnings_and_puts_nobody_on_half_rations():
    routine = [{"if": {"food_days_below": 3}, "do": HALF}]
    table = seat(line("ration", 43), line("fodder", 3), members=[A, MULE], conditions=BARREN, routine=routine)
    table.advance(4)
    assert (table.supplies["food_days"], table.supplies["fodder_days"]) == (39, 0)
    assert (table.view["words"]["food"], table.view["words"]["fodder"]) == ("39 days", "none")
    assert texts(table.told("supplies.low")) == ["Fodder is running low: there is enough for 2 days."]
    assert texts(table.told("supplies.out")) == ["There isn't enough fodder: Mule goes short."]


@pytest.mark.parametrize(
    ("supplies", "days"), [({"kind": "ration-points", "points": 4}, 4), ({"kind": "usage-dice", "food": 6}, 5)]
)
@pytest.mark.parametrize("terrain", ["barren", "lush"])
def test_fodder_is_counted_apart_where_supplies_are_not_itemised(supplies, days, terrain):
    members = [A | {"conditions": {"food_at_hand": True}}, MULE]
    table = Table("none", members=members, supplies=supplies, conditions=BARREN | {"terrain": terrain})
    assert (table.supplies["food_days"], table.supplies["fodder_days"]) == (None, days if terrain == "barren" else None)


def test_a_dog_eats_what_is_for_it_and_then_the_common_food():
    meat = line("ration", 1.5, id="meat", **{"for": ["dog"]})
    table = seat(line("ration", 10, keeps_days=30), meat, members=[A, DOG], conditions=BARREN)
    table.advance(1)
    assert table.quantities == [9, 0.5]
    table.advance(1)
    assert table.quantities == [7.5, 0]


def stats_of(ruleset, **more):
    return {"stats": getattr(RULESETS[ruleset].stats_type, "example", {}) | more}


@pytest.mark.parametrize(
    ("ruleset", "action"),
    [
        ("dnd5e-2014", {"type": "forage", "member": "dog"}),
        ("dnd5e-2024", {"type": "cast", "spell": "goodberry"}),
        ("pf2e", {"type": "subsist", "member": "dog"}),
        ("lur-asko", {"type": "forage", "member": "dog"}),
        ("lur-asko", {"type": "hunt", "members": ["dog"]}),
        ("lur-asko", {"type": "hunt"}),
        ("lur-asko", {"type": "butcher", "weight_lb": 100}),
        ("custom", {"type": "forage", "member": "dog"}),
        ("none", {"type": "forage-points"}),
        ("none", {"type": "set-route", "route": {"legs": [{"land": "forest"}], "navigator": {"member": "dog"}}}),
    ],
)
def test_neither_animals_nor_the_dead_do_chores(ruleset, action):
    members = [each | stats_of(ruleset) for each in (A, DOG)]
    table = Table(ruleset, members=members, supplies={"kind": "ration-points"})
    table.do("set-status", member="a", alive=False)
    with pytest.raises(NotAllowed, match=r"is an animal|no living person"):
        table.play(read_action(table.party, action))


def test_an_outlanders_five_are_five_who_eat():
    stats = stats_of("dnd5e-2014")
    golem = {"name": "Golem", "needs": {"food": 0, "water": 0}}
    others = [each | stats for each in (golem, DOG | {"needs": {"food": 0.5}}, MULE, *[B] * 5)]
    table = Table("dnd5e-2014", members=[A | stats_of("dnd5e-2014", feeds_others=5), *others])
    found = table.do("forage", member="a")[0]["data"]
    assert (found["pounds"], found["gallons"]) == (6, 6)


@pytest.mark.parametrize(
    ("setting", "eaten"),
    [
        ({}, 0.5),
        ({"member": "a"}, 0.5),
        ({"for_hours": 30}, 0.25 + 0.5),  # The order takes over when the quarter ends, early in the second day.
    ],
)
@pytest.mark.parametrize("whose", [{}, {"member": "a"}])
def test_an_order_for_half_rations_never_raises_a_smaller_one(setting, eaten, whose):
    table = seat(line("ration", 10), members=[A], conditions=BARREN, routine=[{"do": HALF | whose}])
    table.do("set-conditions", conditions={"food_ration": 0.25}, **setting | whose)
    table.advance(2)
    assert table.quantities == [10 - eaten]


def test_an_order_may_still_restore_full_rations():
    full = {"type": "set-conditions", "conditions": {"food_ration": 1}}
    table = seat(line("ration", 10), members=[A], conditions=BARREN | {"food_ration": 0.25}, routine=[{"do": full}])
    table.advance(1)
    assert table.quantities == [9]


def test_a_slip_is_still_recognised_among_a_great_many_lines():
    table = seat(*[line("ration", 1, id=f"{letter}-{n}") for letter in "az" for n in range(99)], line("firewood", 1))
    with pytest.raises(NotAllowed, match="Did you mean `firewood`"):
        table.do("use-stock", id="firewod")


def test_a_forecast_counts_fodder_apart_and_an_affliction_until_it_passes():
    table = seat(line("ration", 10), line("fodder", 3), members=[A, MULE], conditions=BARREN)
    table.do("afflict", member="a", name="Fever", days=2)
    days = plain(forecast(table.party, {"days": 2}, seed=1))["days"]
    assert [(day["supplies"]["food_days"]["p50"], day["supplies"]["fodder_days"]["p50"]) for day in days] == [
        (9, 2),
        (8, 1),
    ]
    assert [day["members"][0]["severity"]["mild"] for day in days] == [1, 0]
