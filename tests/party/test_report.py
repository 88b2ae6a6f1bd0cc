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
        "Day 1 ends. The party covered 38.6 kilometres in the plains, with 61.4 kilometres to go. "
        "The party ate 1 ration and drank 3.8 litres."
    ]
    assert "35 °C" in table.set(temperature_f=95)[0]["text"]


def foragers(*more):
    """With a DC of 0 nobody fails."""
    forage = [{"at": 16, "do": {"type": "forage", "member": each, "dc": 0}} for each in "ab"]
    cast = [{"do": {"type": "cast", "member": "a", "spell": each}} for each in ("goodberry", "create-water")]
    items = [rations(40), {"item": "waterskin", "quantity": 20}]
    return Table("dnd5e-2014", {"con": 10}, {"con": 10}, items=items, routine=[*cast, *forage, *more])


def loud(events):
    return [event["type"] for event in events if not event["quiet"]]


def test_a_routine_is_news_once_and_then_a_part_of_the_summary_however_the_day_is_cut():
    table = foragers()
    first = table.advance(1)
    assert loud(first).count("member.foraged") == 2
    assert "foraged" not in first[-1]["text"]
    second = table.advance(hours=17) + table.advance(hours=7)
    assert loud(second) == ["day.ended"]
    finds = [event["data"] for event in second if event["type"] == "member.foraged"]
    pounds, gallons = (sum(each[unit] for each in finds) for unit in ("pounds", "gallons"))
    assert second[-1]["text"].startswith(
        "Day 2 ends. A cast goodberry and create water. "
        f"A and B foraged and found {pounds:g} pounds of food and {gallons:g} gallons of water. The party ate"
    )


def test_what_harms_or_is_secret_keeps_its_own_line_and_stays_out_of_the_summary():
    secretly = {"do": {"type": "note", "text": "Ambush.", "secret": True}, "else": {"type": "feed", "food": 1}}
    table = foragers({"do": {"type": "lose", "food": 0.1}}, secretly)
    table.advance(1)
    second = table.advance(1)
    assert loud(second) == ["supplies.lost", "note.added", "day.ended"]
    assert "Ambush" not in second[-1]["text"]


def test_a_day_is_told_by_where_most_of_it_was_spent():
    legs = [{"name": "the Downs", "road": True, "miles": 20}, {"name": "the Old Road", "road": True, "miles": 50}]
    table = Table("none", {}, conditions={"food_at_hand": True, "water_at_hand": True}, route={"legs": legs})
    table.advance(2)
    first, second = texts(table, "day.ended")
    assert "covered 24 miles, mostly in the Downs, with 46 miles to go." in first
    assert "covered 24 miles on the Old Road, with 22 miles to go." in second


def test_like_lines_merge_and_each_member_keeps_their_event():
    table = Table("pf2e", *[{"con_mod": 0, "max_hp": 20}] * 3, conditions={"food_at_hand": True})
    table.advance(1)
    told = table.told("member.fatigued")
    assert [event["member"] for event in told] == ["a", "b", "c"]
    assert told[0]["text"] == "A is fatigued after a day short of water. The same goes for B and C."
    assert [event["quiet"] for event in told] == [False, True, True]
