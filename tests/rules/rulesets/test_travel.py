"""What each ruleset tells a route: speed, ground, forced marches, loads and the rolls that it asks for."""

import pytest

from tests.support.table import Table
from waterskin.rules.model.dice import RollNeeded

PROVIDED = {"food_at_hand": True, "water_at_hand": True}
PATHFINDER = {"con_mod": 2, "max_hp": 40}


def on_the_way(ruleset, *stats, leg=None, **route):
    return Table(ruleset, *stats, conditions=PROVIDED, route={"legs": [leg or {}], **route})


def miles_in(table, hours=24):
    table.advance(hours=hours)
    return table.view["route"]["miles_done"]


@pytest.mark.parametrize(
    ("ruleset", "stats", "status", "share"),
    [
        ("dnd5e-2014", {"con": 10}, {"exhaustion": 1}, 1),
        ("dnd5e-2014", {"con": 10}, {"exhaustion": 2}, 1 / 2),
        ("dnd5e-2014", {"con": 10}, {"exhaustion": 5}, 0),
        ("dnd5e-2024", {"con": 10}, {"exhaustion": 2}, 1),
        ("dnd5e-2024", {"con": 10}, {"exhaustion": 3}, 3 / 4),
        ("dnd5e-2024", {"con": 10, "speed": 25}, {"exhaustion": 5}, 0),
        ("dragon107", {"con": 12}, {"hunger_phase": 2}, 3 / 4),
        ("dragon107", {"con": 12}, {"hunger_phase": 3}, 1 / 2),
        ("dragon107", {"con": 12, "str": 4}, {"hunger_phase": 1}, 1 / 12),
        ("harn", {"end": 12}, {"starvation": 10, "frost": {"foot": 15, "hand": 15}}, 0.6),
        ("harn", {"end": 12}, {"unconscious_minutes": 90}, 0),
        ("dnd4e", {"max_hp": 30, "surges": 7}, {"days_without": 5, "hp_lost": 29}, 1),
        ("dnd4e", {"max_hp": 30, "surges": 7}, {"days_without": 5, "hp_lost": 30}, 0),
    ],
)
def test_hardship_slows_the_march(ruleset, stats, status, share):
    table = on_the_way(ruleset, stats, sets_out_at=0)
    table.do("set-status", member="a", status=status)
    assert miles_in(table, 1) == pytest.approx(3 * share)


@pytest.mark.parametrize(("speeds", "miles"), [((None, None), 24), ((25, 40), 20), ((30, 40), 24), ((40, None), 20)])
def test_pathfinder_goes_by_the_slowest_speed(speeds, miles):
    assert miles_in(on_the_way("pf2e", *[PATHFINDER | {"speed": speed} for speed in speeds])) == miles


@pytest.mark.parametrize(
    ("land", "road", "miles"),
    [("plains", False, 30), ("forest", False, 24), ("forest", True, 30), ("swamp", False, 18), ("swamp", True, 24)],
)
def test_2024_land_sets_a_top_pace_which_a_road_raises(land, road, miles):
    assert miles_in(on_the_way("dnd5e-2024", {"con": 10}, leg={"land": land, "road": road}, pace="fast")) == miles


@pytest.mark.parametrize(
    ("land", "ending"), [("plains", ""), ("swamp", ", but this land holds the party to a slow one")]
)
def test_a_pace_that_the_land_forbids_is_told(land, ending):
    table = on_the_way("dnd5e-2024", {"con": 10}, leg={"land": land})
    assert table.do("set-route", route={"pace": "fast"})[0]["text"] == f"The pace is now fast{ending}."


@pytest.mark.parametrize(
    ("ruleset", "stats", "action", "leg", "dc"),
    [
        ("dnd5e-2024", {"con": 10}, "forage", {"land": "town"}, 20),
        ("dnd5e-2014", {"con": 10}, "forage", {"land": "town"}, 15),
        ("dnd5e-2014", {"con": 10}, "forage", {"forage_dc": 12}, 12),
        ("pf2e", PATHFINDER, "subsist", {"forage_dc": 12}, 12),
    ],
)
def test_living_off_the_land_takes_the_dc_of_the_leg(ruleset, stats, action, leg, dc):
    assert on_the_way(ruleset, stats, leg=leg).do(action, member="a")[0]["rolls"][0]["target"] == dc


@pytest.mark.parametrize(
    ("pace", "rolls", "lost"), [("slow", [1, 2], False), ("normal", [2], False), ("fast", [2, 1], True)]
)
def test_2024_pace_helps_or_hinders_the_navigator_who_uses_their_own_survival(pace, rolls, lost):
    table = on_the_way("dnd5e-2024", {"con": 10, "survival": 3}, pace=pace, navigator={"member": "a"})
    table.advance(1, rolls=rolls, table_dice=True)
    assert bool(table.told("route.lost")) is lost


@pytest.mark.parametrize("edition", ["dnd5e-2014", "dnd5e-2024"])
def test_5e_saves_for_each_hour_past_the_eighth(edition):
    table = on_the_way(edition, {"con": 10}, {"con": 10, "exhaustion_immune": True}, hours=10)
    events = table.advance(hours=20, rolls=[11, 11])
    rolled = [(event["type"], event["quiet"], event["rolls"][0]["target"]) for event in events if event["rolls"]]
    assert rolled == [("exhaustion.resisted", True, 11), ("exhaustion.gained", False, 12)]


def test_pathfinder_is_fatigued_by_a_ninth_hour_until_a_nights_rest():
    table = on_the_way("pf2e", PATHFINDER, hours=10)
    told = [(event["hour"], event["type"]) for event in table.advance(1) if event["member"]]
    assert told == [(17, "member.fatigued"), (24, "member.rested")]


@pytest.mark.parametrize(("size", "limit"), [("tiny", 105), ("small", 210), ("large", 420), ("gargantuan", 1680)])
def test_5e_carries_15_pounds_for_each_point_of_strength_by_size(size, limit):
    assert Table("dnd5e-2014", {"con": 10, "str": 14, "size": size}).view["load"]["limit"] == limit


def test_the_table_is_told_which_of_two_throws_it_is_asked_for():
    table, labels = Table("dnd5e-2014", {"con": 14, "other_exhaustion": 3}), []
    for rolls in ([], [20]):
        with pytest.raises(RollNeeded) as asked:
            table.do("forced-march", hours=9, rolls=rolls, table_dice=True)
        labels.append(asked.value.roll.label)
    save = "Constitution save against a forced march, with disadvantage"
    assert labels == [f"{save} (first of two throws)", f"{save} (second of two throws)"]
    assert (asked.value.roll.bonus, asked.value.roll.target) == (2, 11)


@pytest.mark.parametrize(
    ("ruleset", "stats", "conditions"),
    [
        ("dragon107", {"creature": "horse"}, {"water_at_hand": False}),
        ("lur-asko", {"con": 8}, {"sleep": "none"}),
        ("harn", {"end": 12, "uncovered": ["face"]}, {"exposed": True, "temperature_f": 0, "sun": "fierce"}),
    ],
)
def test_an_animal_is_spared_what_only_makes_sense_for_people(ruleset, stats, conditions):
    def harms(grazes):
        table = Table(ruleset, members=[{"id": "a", "name": "A", "stats": stats, "grazes": grazes}])
        table.set(**PROVIDED | conditions)
        table.advance(3)
        return any(event["rolls"] or "spell" in event["text"] or "INT" in event["text"] for event in table.journal)

    assert (harms(grazes=False), harms(grazes=True)) == (True, False)


@pytest.mark.parametrize(
    ("ruleset", "stats", "bonus"),
    [
        ("dnd5e-2024", {"con": 10, "con_save": 5}, 5),
        ("pf2e", PATHFINDER, 2),
        ("pf2e", PATHFINDER | {"fortitude": 9}, 9),
    ],
)
def test_tainted_water_takes_the_members_own_save(ruleset, stats, bonus):
    water = {"item": "water", "quantity": 50, "tainted": {"dc": 12, "text": "Cramps."}}
    table = Table(ruleset, stats, items=[water], conditions={"food_at_hand": True})
    assert [(roll["bonus"], roll["target"]) for event in table.advance(1) for roll in event["rolls"]] == [(bonus, 12)]


@pytest.mark.parametrize(
    ("ruleset", "options", "ignored"),
    [
        ("dragon107", {}, ["wind", "exposed", "sleep"]),
        ("harn", {}, ["humidity", "sleep"]),
        ("lur-asko", {}, ["humidity", "wind"]),
        ("dnd4e", {}, ["humidity", "wind", "exposed", "activity", "sleep"]),
        ("dnd5e-2014", {}, ["humidity", "wind", "activity"]),
        ("dnd5e-2014", {"extreme_weather": False}, ["humidity", "wind", "exposed", "activity"]),
        ("pf2e", {}, ["wind"]),
    ],
)
def test_the_game_master_hears_which_conditions_the_rules_ignore(ruleset, options, ignored):
    (event,) = Table(ruleset, options=options).set(
        humidity=10, wind="gale", exposed=True, activity="hard", sleep="none"
    )
    assert event["data"]["no_effect"] == ignored
