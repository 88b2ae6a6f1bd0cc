"""Torches, candles and lanterns."""

from random import Random

import pytest

from tests.support.packs import MULE, A, B, column, line, seat, texts
from tests.support.parties import unnumbered
from waterskin.party import apply, clock, pack, read_action, unpack
from waterskin.rules.refusal import NotAllowed


def gone_out(table):
    return [(event["hour"], event["text"]) for event in table.told("stock.burned-out")]


def test_lighting_a_torch_lights_that_torch():
    table = seat(line("torch", 12, owner="a"))
    assert texts(table.do("light", id="torch")) == ["A has 1 torch burning, with 1 hour of light."]
    table.advance(1)
    assert column(table, "quantity", "lit", "days_left") == [(11, 0, None)]
    assert gone_out(table) == [(1, "A's torch burns out.")]


def test_each_light_goes_out_in_its_own_hour_and_a_stub_is_lit_first():
    table = seat(line("candle", 5), members=[A | {"stats": {"con_mod": 1, "max_hp": 10}}], ruleset="pf2e")
    table.do("light", id="candle")
    table.advance(hours=3)
    table.do("light", id="candle", lit=3)
    assert column(table, "lit", "light_hours") == [(3, 8)]
    table.advance(hours=21)
    assert gone_out(table) == [(8, "The party's candle burns out."), (11, "The party's 2 candles burn out.")]
    table.do("light", id="candle")
    table.advance(hours=6)
    assert texts(table.do("light", id="candle", lit=0)) == ["The party puts out the candle."]
    table.do("light", id="candle")
    table.advance(1)
    assert (gone_out(table)[-1][0], table.quantities) == (32, [1])


def test_relighting_that_an_action_asked_for_ends_with_that_lighting():
    table = seat(line("torch", 12))
    table.do("light", id="torch", relight=True)
    table.advance(hours=4)
    table.do("light", id="torch", lit=0)
    table.do("light", id="torch")
    table.advance(1)
    assert table.quantities == [7]


def test_a_line_that_relights_can_be_told_to_stop():
    table = seat(line("torch", 12, relight=True))
    table.do("light", id="torch", lit=2)
    table.advance(hours=2)
    table.do("light", id="torch", lit=2, relight=False)
    table.advance(1)
    assert column(table, "quantity", "relight") == [(6, True)]


@pytest.mark.parametrize("how", ["light", "edit-stock"])
def test_what_is_lit_burns_by_the_hour_until_it_is_gone(how):
    table = seat(line("lamp-oil", 3))
    table.do(how, id="lamp oil", lit=2, relight=True)
    table.advance(hours=3)
    assert column(table, "quantity", "drawn", "days_left") == [(2, 1, 0.25)]
    table.advance(2)
    assert column(table, "quantity", "lit") == [(0, 0)]
    assert [event["hour"] for event in table.told("stock.out")] == [9]
    with pytest.raises(NotAllowed, match="no lamp oil left to light"):
        table.do("light", id="lamp-oil")


def test_the_journal_tells_once_a_day_what_burned():
    table = seat(line("lamp-oil", 5, lit=1, relight=True), line("torch", 9, lit=1, relight=True, owner="a"))
    table.advance(hours=3)
    table.do("give", id="torch", to="b")
    table.advance(hours=69)
    assert [(event["hour"], event["text"]) for event in table.told("stock.burned")] == [
        (24, "The party burned 4 flasks of lamp oil today, and has 1 left."),
        (24, "A burned 3 torches today."),
        (24, "B burned 6 torches today."),
        (48, "The party burned 1 flask of lamp oil today."),
    ]


@pytest.mark.parametrize("item", ["torch", "lantern"])
def test_nobody_lights_more_than_they_have(item):
    table, refused = seat(line(item, 2), line("lamp-oil", 9)), "so 3 can't be lit"
    for action in ("light", "edit-stock"):
        with pytest.raises(NotAllowed, match=refused):
            table.do(action, id=item, lit=3)
    with pytest.raises(NotAllowed, match=refused):
        table.do("add-stock", items=[line(item, 2, id="more", lit=3)])
    with pytest.raises(NotAllowed, match=refused):
        seat(line(item, 2, lit=3), line("lamp-oil", 9))
    table.do("sync", lines=[{"id": item, "quantity": 2, "lit": 3}])
    assert column(table, "lit")[0] == (2,)
    table.do("remove-stock", id=item, quantity=1)
    assert column(table, "lit")[0] == (1,)


@pytest.mark.parametrize(("unit", "quantity", "left"), [("flask", 3, 2), ("gallon", 1, 7 / 8)])
def test_a_lantern_is_lit_by_its_own_name_and_burns_a_flask_of_oil(unit, quantity, left):
    table = seat({"name": "Hooded lantern", "quantity": 1, "owner": "a"}, line("lamp-oil", quantity, unit=unit))
    table.do("light", id="Lantern")
    table.advance(1)
    assert table.quantities == [1, left]
    assert gone_out(table) == [(6, "A's Hooded lantern is empty, and goes out.")]


def test_a_lantern_that_is_refilled_burns_its_carriers_oil_and_then_the_rest():
    oil = [line("lamp-oil", 1, id=owner or "common", owner=owner) for owner in ("b", None, "a")]
    table = seat(line("lamp", 1, owner="a", lit=1, relight=True), *oil)
    table.advance(1)
    assert [(each["hour"], each["data"]["id"]) for each in table.told("stock.out")] == [
        (6, "a"),
        (12, "common"),
        (18, "b"),
    ]
    assert gone_out(table) == [(18, "A's lamp is empty, and goes out.")]
    with pytest.raises(NotAllowed, match="no lamp oil for the lamp"):
        table.do("light", id="lamp")


def test_a_mule_holds_no_torch():
    table = seat(line("torch", 2, owner="mule"), members=[A, MULE])
    assert texts(table.do("light", id="torch"))[0].startswith("The party has 1 torch burning")
    with pytest.raises(NotAllowed, match="nobody to light"):
        seat(line("torch", 2), members=[MULE]).do("light", id="torch")


def test_an_advance_can_stop_when_a_light_goes_out():
    table = seat(line("lamp-oil", 3, lit=1))
    table.advance(1, stop_on=["stock.burned-out"])
    assert table.party.hour == 6


def test_lights_that_go_out_do_not_stop_the_clock(monkeypatch):
    steps, pass_hours = [], clock._pass_hours
    monkeypatch.setattr(clock, "_pass_hours", lambda scene, hours: (steps.append(hours), pass_hours(scene, hours)))
    table = seat(*(line("torch", 1, id=f"t{hours}", burn_hours=hours, lit=1) for hours in range(20, 0, -1)))
    table.advance(1)
    assert ([hour for hour, _ in gone_out(table)], steps) == (list(range(1, 21)), [24])


def some_light(random, number):
    item = random.choice(["torch", "candle", "lamp-oil", "lantern", "lamp"])
    given = line(item, random.choice([2, 2.5, 7]), id=f"l{number}", owner=random.choice([None, "a", "b"]))
    hours = random.choice([None, 0.4, 2.5, 13])
    return given | {"burn_hours": hours, "lit": random.randrange(3), "relight": random.random() < 0.4}


@pytest.mark.parametrize("seed", range(40))
def test_lights_burn_alike_however_time_is_cut(seed):
    random = Random(seed)
    lines = [*(some_light(random, number) for number in range(5)), line("lamp-oil", random.choice([0.7, 4]))]
    # Thirst gives these rules something to tell in the middle of a day.
    members = [each | {"stats": {"con": 10}, "carries_lb": 12} for each in (A, B)]
    start = seat(*lines, members=members, conditions={"temperature_f": 110}, ruleset="dnd5e-2014").party

    def play(*cuts):
        party, journal = start, []
        for hours in cuts:
            party, events = apply(unpack(pack(party)), read_action(party, {"type": "advance", "hours": hours}))
            assert [event.seq for event in events] == list(range(1, len(events) + 1))
            journal += events
        return party.supplies, unnumbered(journal)

    assert play(50) == play(*[1] * 50)
