"""What the clock says of each day."""

from tests.support.table import Table


def rations(quantity, **more):
    return {"item": "ration", "quantity": quantity, **more}


def texts(table, type):
    return [event["text"] for event in table.told(type)]


def test_days_left_are_told_in_whole_days():
    table = Table("none", {}, items=[rations(3.9)], conditions={"water_at_hand": True})
    table.advance(3)
    left = [text.partition("Left: ")[2] for text in texts(table, "day.ended")]
    assert left == ["food for 2 days.", "food for 1 day.", "food for less than a day."]


def test_food_that_is_gone_is_not_running_low():
    table = Table("none", {}, items=[rations(1)], conditions={"water_at_hand": True})
    table.advance(1)
    assert texts(table, "supplies.low") == ["The last of the food is gone."]


def test_one_empty_pack_is_not_no_food():
    supplies = {"sharing": "own", "items": [rations(1, owner="a"), rations(100, owner="b")]}
    table = Table("none", {}, {}, supplies=supplies, conditions={"water_at_hand": True})
    table.advance(1)
    assert texts(table, "day.ended")[0].endswith("A is out of food; the others have enough for 99 days.")


def test_a_party_of_the_dead_has_no_day_to_report():
    table = Table("none", {})
    table.do("set-status", member="a", alive=False)
    (event,) = table.advance(1)
    assert (event["text"], event["quiet"], event["data"]["day"]) == (
        "Nobody is left alive to see the day end.",
        True,
        1,
    )


def test_a_metric_party_hears_of_kilometres_and_litres():
    provided = {"food_at_hand": True, "water_at_hand": True}
    table = Table("none", {}, conditions=provided, units="metric", route={"legs": [{"km": 100}]})
    table.advance(1)
    # 24 miles are 38.6 km, and a gallon is 3.8 litres.
    assert texts(table, "day.ended") == [
        "Day 1 ends. The party covered 38.6 kilometres, with 61.4 kilometres to go. "
        "The party ate 1 ration and drank 3.8 litres."
    ]
    assert "35 °C" in table.set(temperature_f=95)[0]["text"]
