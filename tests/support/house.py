"""Parties under a house rule, and seeded random rules."""

from tests.support.table import Table

DRY, STARVING, INN = {"food_at_hand": True}, {"water_at_hand": True}, {"food_at_hand": True, "water_at_hand": True}


def house(rule, *stats, conditions=STARVING, **body):
    """`rule` is a rule, or the id of a preset."""
    options = {"preset": rule} if isinstance(rule, str) else {"rule": rule}
    return Table("custom", *(stats or [{}]), options=options, conditions=conditions, **body)


def levels(table, track, steps, hours=24, rolls=()):
    """The track's level after each of some steps. `rolls` has the table's dice for each step, and no die is missing."""
    found = []
    for step in range(steps):
        table.advance(hours=hours, rolls=rolls[step] if step < len(rolls) else [], table_dice=True)
        found.append(table.status()["tracks"][track])
    return found


STATES = ["hungry", "thirsty", "deprived", "fed", "watered", "provided", "sleepless", "rested", "cold", "hot"]
STATES += ["exposed", "active"]
OWN = ["con", "luck", "harm", "fear"]
FIGURES = ["food_share", "water_share", "gallons_drunk", "temperature_f"]


def some_formula(random, names, dice=False):
    terms = [str(random.randrange(6))]
    terms += [f"{random.choice([1, 2, 0.5, 0.1])} * {name}" for name in random.sample(names, random.randrange(2))]
    terms += [random.choice(["1d4", "2d6", "1d4!", "2 * d8"])] if dice and random.random() < 0.7 else []
    return "".join(f" {random.choice('+++-')} {term}" for term in terms)


def some_save(random, names):
    return {
        "roll": some_formula(random, names, True),
        random.choice(["at_least", "at_most"]): some_formula(random, names),
    }


def some_of(random, fields):
    return {name: value for name, value in fields.items() if random.random() < 0.3}


def some_track(random):
    track = some_of(random, {"most": f"40 {some_formula(random, OWN)}", "effects": {"2": "Sore", "con": "Worse."}})
    if random.random() < 0.7:
        track["fatal_at"] = f"{random.choice([3, 30, 300])} {some_formula(random, OWN)}"
        track |= some_of(
            random, {"fatal_save": some_save(random, OWN), "fatal_after_hours": "2d20", "speed": {"3": 0.5}}
        )
    return track


def some_clause(random):
    before, names = OWN + FIGURES, [*OWN, *FIGURES, "count"]
    changes = [some_formula(random, names, True), "clear", -1, [0, some_formula(random, names, True)]]
    clause = {"when": random.choice([*STATES, "always", "hungry", "thirsty"])}
    clause["change"] = {
        track: random.choice(changes) for track in random.sample(["harm", "fear"], random.randint(1, 2))
    }
    comparison = f"{random.choice(before)} {random.choice(['<', '>=', '!='])} {some_formula(random, before)}"
    clause |= some_of(random, {"or_when": [random.choice(STATES)], "unless": [random.choice(STATES)], "times": 2})
    clause |= some_of(random, {"only_if": comparison, "save": some_save(random, names), "blocks_healing": True})
    if random.random() < 0.5:
        clause["every_hours"] = random.choice([1, 2, 5, 30])
        clause |= some_of(random, {"after_hours": some_formula(random, before), "after_days": 1})
    else:
        clause |= some_of(random, {"every_days": 2, "after_days": some_formula(random, OWN)})
    states = {clause["when"], *clause.get("or_when", ()), *clause.get("unless", ())}
    clause |= {"below_f": 50} if "cold" in states else {}
    clause |= {"above_f": 60} if "hot" in states else {}
    return clause | (some_of(random, {"below": 0.5}) if states & {"hungry", "thirsty", "deprived"} else {})


def some_rule(random):
    return {
        "stats": {"con": random.randrange(12), "luck": 0.5},
        "need": some_of(
            random, {"rations": 0.5, "heat": [{"above_f": 80, "water": 2}], "activity": {"hard": {"food": 2}}}
        ),
        "tracks": {"harm": some_track(random), "fear": some_track(random)},
        "rules": [some_clause(random) for _ in range(random.randint(1, 6))],
        "forage": {
            "roll": "1d20 + con",
            "at_least": {"lush": 5, "ordinary": 12},
            "rations": "1d4 + margin",
            "gallons": 1,
        },
    }


def extreme_rule(random):
    """A random rule with its numbers at the ends of their ranges."""
    rule, huge = some_rule(random), f"{random.choice('+-')}1000000 * con + 1000000 * harm + 1000000 * 20d100!"
    most = {"food": 100, "water": 100}
    bands = {"heat": [most | {"above_f": -238}], "cold": [most | {"below_f": 302}], "activity": {"normal": most}}
    rule["need"] = random.choice([{"rations": 100, "gallons": 100} | bands, {"rations": 0, "gallons": 1e-9}])
    rule["rules"].append(
        {"when": "always", "save": {"roll": huge, "at_least": "1000000 * con"}, "change": {"fear": huge}}
    )
    rule["forage"] |= {"at_least": -(10**6), "rations": huge, "gallons": huge}
    return rule
