"""What the tests of packs share."""

from tests.support.table import Table

AT_HAND = {"food_at_hand": True, "water_at_hand": True}
FED = {"food_at_hand": True}
BARREN = {"water_at_hand": True, "terrain": "barren"}
A, B = {"name": "A"}, {"name": "B"}
MULE = {"name": "Mule", "grazes": True, "needs": {"food": 4}}


def line(item, quantity, **more):
    return {"id": item, "item": item, "quantity": quantity, **more}


def skins(quantity, capacity, **more):
    return line("water", quantity, unit="waterskin", capacity=capacity) | more


def seat(*items, members=(A, B), conditions=AT_HAND, sharing="even", ruleset="none", **body):
    """Under `none`, each needs a ration of 2 lb and a gallon a day."""
    supplies = {"items": list(items), "sharing": sharing}
    return Table(ruleset, members=list(members), conditions=conditions, supplies=supplies, **body)


def column(table, *fields):
    return [tuple(each[field] for field in fields) for each in table.supplies["items"]]


def texts(events):
    return [event["text"] for event in events]
