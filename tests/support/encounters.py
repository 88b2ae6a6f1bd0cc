"""Random checks and tables for the property tests."""

ROW_ACTIONS = [
    None,
    None,
    {"type": "lose", "food": 0.25, "water": 0.1},
    {"type": "afflict", "member": "random", "name": "Fever", "days": 1},
    {"type": "set-conditions", "conditions": {"exposed": True, "wind": "gale"}, "for_hours": 3},
    {"type": "feed", "member": "bren", "water": 0.5},
    {"type": "halt", "for_hours": 2},
    {"type": "roll-table", "table": "Ruins"},
]
TEXTS = ["2d4 wolves", "A tower, and [Ruins]", "[Ruins]", ""]
ONLY_IF = [None, None, {"marching": True}, {"temperature_below_f": 60}, {"food_days_below": 5}]


def some_table(name, random):
    dice, least, most = random.choice([("1d6", 1, 6), ("2d8", 2, 16), ("d66", 11, 66), ("d4 + d6", 2, 10)])
    middle = random.randint(least, most - 1)
    rows = [
        {"from": low, "to": high, "text": random.choice(TEXTS), "do": random.choice(ROW_ACTIONS)}
        | {"stops": random.random() < 0.7}
        for low, high in [(least, middle), (middle + random.randint(0, 1), most)]
    ]
    return {"name": name, "dice": dice, "rows": rows}


def some_check(random):
    return {
        "at": random.sample([0, 1, 8, 9, 13, 16, 20, 23], random.randint(1, 3)),
        "dice": random.choice(["1d6", "2d4", "1d8"]),
        "at_least": random.choice([4, 6, 7]),
        "table": random.choice([None, "Wilds", "Wilds"]),
        "if": random.choice(ONLY_IF),
        "by_land": random.choice([{}, {"forest": 2, "desert": 9}]),
        "on_roads": random.choice([0, -1]),
    }


def some_encounters(random, *, stopping=False):
    """Unless they are `stopping`, they let any advance run to its end."""
    ruins = {"name": "Ruins", "rows": [{"from": 1, "to": 3, "text": "d4 ghouls"}, {"from": 4, "text": "[Ruins] again"}]}
    tables = [some_table("Wilds", random), some_table(random.choice(["Plains", "Forest", "Hills"]), random), ruins]
    if random.random() < 0.3:  # A forecast doesn't stop for rows that do nothing.
        tables = [table | {"rows": [row | {"do": None} for row in table["rows"]]} for table in tables]
    checks = [some_check(random) for _ in range(random.randint(1, 2))]
    if not stopping:
        checks = [check | {"table": "Wilds"} for check in checks]
        tables = [table | {"rows": [row | {"stops": False} for row in table["rows"]]} for table in tables]
    return {"checks": checks, "tables": tables}


def some_harmless_encounters(random):
    """Nothing comes of them in play, so they stay secret."""
    encounters = some_encounters(random)
    for row in (row for table in encounters["tables"] for row in table["rows"]):
        row["do"] = random.choice([None, {"type": "note", "text": "They are watched.", "secret": True}])
    return random.choice([encounters, encounters, encounters, None])
