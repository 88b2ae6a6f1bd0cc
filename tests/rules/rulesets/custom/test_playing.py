"""What each part of a house rule does in play."""

import pytest

from tests.support.house import DRY, INN, house, levels
from tests.support.table import Table, calculate
from waterskin.party import apply, merge, read_action
from waterskin.party.edits import EditParty, PatchMember, PutMember
from waterskin.party.engine import effort
from waterskin.rules.model.dice import RollNeeded
from waterskin.rules.refusal import Invalid, NotAllowed, TooMuch
from waterskin.rules.registry import RULESETS

FATIGUE = {"fatal_at": 5, "effects": {"1": "Disadvantage on checks", "3": "Half speed"}, "speed": {"3": 0.5}}
SAVE = {"roll": "1d20 + con_save", "at_least": "8 + 2 * count"}
OURS = {
    "name": "Our table",
    "stats": {"con_save": 0},
    "tracks": {"fatigue": FATIGUE},
    "rules": [
        {"when": "hungry", "save": SAVE, "change": {"fatigue": 1}},
        {"when": "provided", "change": {"fatigue": -1}},
    ],
}


def harm(**clause):
    return {"stats": {"con": 2}, "tracks": {"harm": {}}, "rules": [{"change": {"harm": 1}} | clause]}


def test_a_save_rises_within_a_spell_and_starts_again_after_it():
    table = house(OURS, {"con_save": 2})
    assert levels(table, "fatigue", 3, rolls=[[8], [9], [11]]) == [0, 1, 2]
    table.do("feed", food=1)
    assert levels(table, "fatigue", 2, rolls=[[], [8]]) == [1, 1]
    told = [event for event in table.journal if event["member"]]
    assert [(event["text"], event["quiet"]) for event in told[:2]] == [
        ("A makes the save against hunger (10 against 10).", True),
        (
            "A fails the save against hunger (11 against 12): fatigue rises by 1, to 1 of 5. Disadvantage on checks.",
            False,
        ),
    ]


def test_a_track_gives_severity_effects_and_death_and_a_sheet_can_follow_it():
    table, seen = house(OURS), []
    assert table.member()["applied"] == {"fatigue": 0}
    for _ in range(5):
        table.advance(1, rolls=[1])
        member = table.member()
        seen.append((member["severity"], member["effects"]["speed"], member["applied"]["fatigue"]))
        if len(seen) == 3:
            assert member["summary"] == "Fatigue 3 of 5. Disadvantage on checks. Half speed. 3 days short of food."
    assert seen == [("mild", 1, 1), ("mild", 1, 2), ("serious", 0.5, 3), ("critical", 0.5, 4), ("dead", 0.5, 5)]
    assert table.told("member.died")[0]["data"] == {"cause": "hunger"}
    table.do("set-status", member="a", alive=True)
    assert (table.status(), table.member()["applied"]) == ({"tracks": {"fatigue": 4}}, {"fatigue": 4})


def test_the_table_is_asked_for_its_dice():
    with pytest.raises(RollNeeded) as asked:
        house(OURS, {"con_save": 2}).advance(1, table_dice=True)
    roll = asked.value.roll
    assert (roll.member, roll.label, roll.dice, roll.bonus, roll.target) == ("a", "Save against hunger", "1d20", 2, 10)


@pytest.mark.parametrize(
    ("clause", "hours", "expected"),
    [
        ({"after_days": 2}, 24, [0, 0, 1, 2]),
        ({"after_days": "con - 1", "every_days": 2}, 24, [0, 0, 1, 1, 2]),
        ({"every_hours": 1, "after_hours": "con + 1"}, 1, [0, 0, 0, 1, 2]),
        ({"every_hours": 5, "after_hours": 6}, 10, [0, 2, 4, 6]),
        ({"every_hours": 12, "after_days": 1}, 12, [0, 0, 1, 2]),
        ({"every_hours": 1, "times": 6, "change": {"harm": "count"}}, 1, [21, 78]),
        ({"change": {"harm": [0, 5, "clear", 2]}}, 24, [0, 5, 0, 2, 4]),
        ({"change": {"harm": "harm + 1"}}, 24, [1, 3, 7]),
        ({"change": {"harm": 600_000}}, 24, [600_000, 1_000_000]),
        ({"only_if": "harm < con"}, 24, [1, 2, 2]),
    ],
)
def test_when_a_rule_comes_up_and_what_it_changes(clause, hours, expected):
    assert levels(house(harm(when="hungry", **clause)), "harm", len(expected), hours) == expected


@pytest.mark.parametrize(
    ("clause", "holds", "fails"),
    [
        ({"when": "hungry"}, {"food_ration": 0.9}, {"food_ration": 0.95, "water_ration": 0}),
        ({"when": "hungry", "below": 0.5}, {"food_ration": 0.49}, {"food_ration": 0.5}),
        ({"when": "hungry", "below": 1}, {"food_ration": 0.99}, {}),
        ({"when": "thirsty"}, {"water_ration": 0.9}, {"food_ration": 0}),
        ({"when": "deprived"}, {"water_ration": 0}, {}),
        ({"when": "provided"}, {}, {"food_ration": 0.5}),
        ({"when": "fed"}, {"water_ration": 0}, {"food_ration": 0}),
        ({"when": "watered"}, {"food_ration": 0}, {"water_ration": 0}),
        ({"when": "sleepless"}, {"sleep": "none"}, {"sleep": "half"}),
        ({"when": "rested"}, {}, {"sleep": "half"}),
        ({"when": "rested"}, {}, {"food_ration": 0}),
        ({"when": "cold", "below_f": 40}, {"exposed": True, "temperature_f": 39}, {"temperature_f": 0}),
        (
            {"when": "hot", "above_f": 90},
            {"exposed": True, "temperature_f": 91},
            {"exposed": True, "temperature_f": 90},
        ),
        ({"when": "always", "unless": ["active"]}, {"activity": "rest"}, {}),
        ({"when": "hungry", "or_when": ["exposed"]}, {"exposed": True}, {}),
    ],
)
@pytest.mark.parametrize("timing", [{}, {"every_hours": 24}])
def test_what_each_state_means(clause, holds, fails, timing):
    items = [{"item": "ration", "quantity": 9}, {"item": "water", "quantity": 9, "unit": "gallon"}]
    tables = [house(harm(**clause, **timing), conditions=each, items=items) for each in (holds, fails)]
    assert [levels(table, "harm", 1) for table in tables] == [[1], [0]]


def test_harm_never_lowers_a_track_that_a_fallen_stat_has_left_above_its_most():
    table = house(harm(when="hungry") | {"tracks": {"harm": {"most": "con"}}})
    assert levels(table, "harm", 3) == [1, 2, 2]
    table.play(PatchMember(id="a", data={"stats": {"con": 1}}))
    assert levels(table, "harm", 1) == [2]


def test_a_daily_rule_of_heat_counts_the_day_and_one_of_cold_the_night():
    for clause, degrees, level in (({"when": "hot", "above_f": 90}, 99, 1), ({"when": "cold", "below_f": 40}, 9, 0)):
        table = house(harm(**clause))
        table.do("set-conditions", conditions={"exposed": True, "temperature_f": degrees}, for_hours=8)
        assert levels(table, "harm", 2) == [level, level]


@pytest.mark.parametrize(("conditions", "cause"), [(DRY, "thirst"), ({}, "hunger and thirst")])
def test_the_deprived_die_of_what_they_lack(conditions, cause):
    table = house(harm(when="deprived") | {"tracks": {"harm": {"fatal_at": "con"}}}, conditions=conditions)
    table.advance(3)
    assert [(event["hour"], event["data"]["cause"]) for event in table.told("member.died")] == [(48, cause)]


def test_healing_is_blocked_from_the_first_short_day_until_a_full_one():
    table = house(harm(when="hungry", after_days=3, blocks_healing=True))
    assert not table.effects()["blocks_healing"]
    table.advance(1)
    assert table.effects()["blocks_healing"]
    table.set(**INN)
    table.advance(1)
    assert not table.effects()["blocks_healing"]


def test_the_need_is_multiplied_by_the_most_extreme_band_and_by_activity():
    heat = [{"above_f": 110, "water": 3}, {"above_f": 90, "water": 2}]
    need = {"rations": 0.5, "heat": heat, "cold": [{"below_f": 32, "food": 2}], "activity": {"hard": {"food": 3}}}
    table, needs = house({"need": need}), []
    for degrees, activity in ((90, "normal"), (91, "hard"), (111, "normal"), (31, "hard")):
        table.set(temperature_f=degrees, activity=activity)
        needs.append([table.member()["today"][each]["need"] for each in ("food", "water")])
    assert needs == [[0.5, 1], [1.5, 2], [0.5, 3], [3, 1]]
    assert {"temperature_f", "activity"} <= set(table.view["conditions_read"])
    assert not {"temperature_f", "activity", "sleep"} & set(house(OURS).view["conditions_read"])


def test_the_game_master_sets_tracks_and_stats_however_they_are_spelt():
    table = house(OURS, {"Con Save": "+2"})
    assert table.member()["stats"] == {"con_save": 2}
    table.do("set-status", member="a", status={"tracks": {"Fatigue": "3"}})
    assert (table.status(), table.member()["applied"]) == ({"tracks": {"fatigue": 3}}, {"fatigue": 3})
    table.play(PatchMember(id="a", data={"stats": {"con_save": None}}))
    table.play(PutMember(id="b", data={"name": "B"}))
    assert [member["stats"] for member in table.view["members"]] == [{"con_save": 0}] * 2
    with pytest.raises(Invalid, match=r"`status.tracks.fatige`.*Did you mean `fatigue`"):
        table.do("set-status", member="a", status={"tracks": {"fatige": 1}})
    with pytest.raises(Invalid, match=r"`members\[0\].stats.con_sve`.*Did you mean `con_save`"):
        house(OURS, {"con_sve": 1})
    table.do("set-status", member="a", status={"tracks": {"fatigue": 5}})
    assert not table.member()["alive"]


def test_a_sheet_gives_stats_and_says_what_it_has_seen():
    table = house(
        {"stats": {"con": 10}, "tracks": {"exhaustion": {}}, "rules": [{"when": "hungry", "change": {"exhaustion": 1}}]}
    )
    table.advance(2)
    table.do("sync", members=[{"id": "a", "stats": {"con": 14}, "exhaustion": 3, "seen": {"exhaustion": 1}}])
    member = table.member()
    assert (member["stats"], member["status"]["tracks"], member["applied"]) == (
        {"con": 14},
        {"exhaustion": 4},
        {"exhaustion": 2},
    )


def test_an_edit_keeps_the_tracks_that_keep_their_names_and_the_spell():
    rule = OURS | {"tracks": {"fatigue": FATIGUE, "fear": {}}}
    table = house(rule, {"con_save": 2}, {})
    table.advance(2, rolls=[1] * 4)
    table.do("set-status", member="a", status={"tracks": {"fear": 4}})
    table.do("set-status", member="b", alive=False)
    rules = [{"when": "thirsty", "change": {"woe": 1}}, {"when": "hungry", "change": {"fatigue": "count - 2"}}]
    edit = {"stats": {"con_save": None, "luck": 7}, "tracks": {"fear": None, "woe": {}}, "rules": rules}
    table.play(EditParty(data={"options": {"rule": edit}}))
    assert [member["stats"] for member in table.view["members"]] == [{"luck": 7}] * 2
    assert (table.status()["tracks"], table.member()["applied"]) == (
        {"fatigue": 2, "woe": 0},
        {"fatigue": 2, "fear": 0, "woe": 0},
    )
    assert levels(table, "fatigue", 1) == [3]
    with pytest.raises(Invalid, match=r"`options.rule.rules\[0\].change.woe`: there is no such track"):
        table.play(EditParty(data={"options": {"rule": {"tracks": {"woe": None}}}}))
    table.play(EditParty(data={"options": {"rule": {"tracks": {"fatigue": {"fatal_at": 3}}}}}))
    assert not table.member()["alive"]


def test_a_preset_is_copied_in_and_edited_from_there():
    table = house("wwn")
    table.play(EditParty(data={"options": {"rule": {"stats": {"con": 12}}}}))
    options = table.view["options"]
    assert ("preset" in options, options["rule"]["name"], options["rule"]["stats"]["con"]) == (
        False,
        "Worlds Without Number",
        12,
    )
    table.play(EditParty(data={"options": {"preset": "Cairn"}}))
    assert table.status() == {"tracks": {"fatigue": 0}}
    with pytest.raises(Invalid, match="not both"):
        Table("custom", options={"preset": "wwn", "rule": OURS})


def test_those_who_join_from_another_rule_come_under_this_one():
    ours, theirs = house(OURS), house("wwn", members=[{"id": "z", "name": "Z"}])
    theirs.do("set-status", member="z", status={"tracks": {"strain": 3}})
    (ours.party, _), _ = merge(ours.party, theirs.party)
    member = ours.member("z")
    assert (member["stats"], member["status"], member["applied"]) == (
        {"con_save": 0},
        {"tracks": {"fatigue": 0}},
        {"strain": 0, "fatigue": 0},
    )


def test_foraging_goes_by_the_terrain_the_leg_or_the_game_master():
    forage = {"roll": "1d20 + con", "at_least": {"lush": 10}, "rations": "1d4", "gallons": "1 + margin"}
    table = house({"stats": {"con": 2}, "forage": forage}, conditions={"terrain": "lush"})

    def found(**fields):
        return table.do("forage", member="a", table_dice=True, **fields)[0]["text"].removeprefix("A forages ")

    assert found(rolls=[9, 3]) == "(11 against 10) and finds 3 rations and 2 gallons of water."
    assert [line["quantity"] for line in table.supplies["items"]] == [3, 2]
    assert found(rolls=[7]) == "(9 against 10) and finds nothing."
    assert found(rolls=[7], bonus=1, seek="water") == "(10 against 10) and finds 1 gallon of water."
    table.set(terrain="barren")
    assert found() == "in barren land and finds nothing."
    table.do("set-route", route={"legs": [{"name": "Dunes", "land": "desert", "forage_dc": 19}]})
    assert found(rolls=[7]) == "(9 against 19) and finds nothing."
    assert found(rolls=[7], dc=12) == "(9 against 12) and finds nothing."
    with pytest.raises(NotAllowed, match="has no foraging"):
        house(OURS).do("forage", member="a")


def test_a_track_slows_the_march():
    table = house(OURS, conditions=INN, route={"legs": [{"name": "The road", "miles": 100}]})
    table.do("set-status", member="a", status={"tracks": {"fatigue": 3}})
    table.advance(1)
    assert table.view["route"]["miles_done"] == 12


def test_a_members_day_counts_more_for_many_rolls_and_for_long_formulas():
    def cost(options):
        return RULESETS["custom"].from_options(options, "").cost()

    assert [cost({"preset": each}) for each in ("starter", "wwn", "d20", "cairn")] == [1, 1, 11, 1]
    stats = dict.fromkeys("abcefghijk", 1)
    effects = {f"{level} + {'+'.join(stats)}": "Ow" for level in range(20)}
    assert cost({"rule": {"stats": stats, "tracks": {"harm": {"effects": effects}}}}) > 10


def test_hourly_rules_count_toward_the_limit_on_work():
    hourly = {"tracks": {"harm": {}}, "rules": [{"when": "hungry", "every_hours": 1, "change": {"harm": 1}}] * 40}
    year, crowd = {"type": "advance", "days": 366}, [{}] * 4
    table = house(OURS, *crowd)
    assert effort(table.party, read_action(table.party, year)) < 50_000
    change = {"type": "change-rules", "ruleset": "custom", "options": {"rule": hourly}}
    for party, action in (
        (house(hourly, *crowd).party, year),
        (table.party, {"type": "batch", "actions": [change, year]}),
    ):
        with pytest.raises(TooMuch, match="50,000"):
            apply(party, read_action(party, action))


@pytest.mark.parametrize(
    ("change", "place", "advice"),
    [
        ({"rules": [{"when": "hungy"}]}, "rules[0].when", "`hungry`"),
        ({"rules": [{"when": "hungry", "chnge": {}}]}, "rules[0].chnge", "`change`"),
        ({"rules": [{"when": "hungry"}]}, "rules[0].change", "changes nothing"),
        (harm(when="hungry", change={"ham": 1}), "rules[0].change.ham", "`harm`"),
        (harm(when="hungry", change={"harm": [1, "cno"]}), "rules[0].change.harm[1]", "isn't a name"),
        (
            harm(when="hungry", save={"roll": "1d20", "at_least": "1d6"}),
            "rules[0].save.at_least",
            "dice may stand only",
        ),
        (harm(when="hungry", save={"roll": "1d20"}), "rules[0].save", "exactly one"),
        (harm(when="hungry", save={"at_most": 3}), "rules[0].save.roll", "needs a roll"),
        (harm(when="hungry", after_days="count"), "rules[0].after_days", "isn't a name"),
        (harm(when="hungry", after_hours=3), "rules[0].after_hours", "`every_hours`"),
        (harm(when="hungry", every_hours=3, every_days=1), "rules[0].every_days", "not both"),
        (harm(when="hungry", only_if="harm"), "rules[0].only_if", "compare two"),
        (harm(when="cold"), "rules[0].below_f", "what temperature"),
        (harm(when="hungry", above_f=90), "rules[0].above_f", "only with `hot`"),
        (harm(when="provided", below=0.5), "rules[0].below", "only with `hungry`"),
        (harm(when="forced-march", every_hours=1), "rules[0].every_hours", "past the eighth"),
        ({"stats": {"count": 1}}, "stats.count", "another name"),
        ({"stats": {"d6": 1}}, "stats.d6", "isn't dice"),
        ({"stats": {"a": 1}, "tracks": {"A": {}}}, "tracks.a", "Rename"),
        ({"tracks": {"a": {"fatal_at": "1d6"}}}, "tracks.a.fatal_at", "dice may stand only"),
        ({"tracks": {"a": {"fatal_after_hours": 1}}}, "tracks.a.fatal_at", "level that is fatal"),
        ({"tracks": {"a": {"effects": {"lots": "Ow"}}}}, "tracks.a.effects", "isn't a name"),
        ({"forage": {"roll": "1d20", "rations": 1}}, "forage.at_least", "go together"),
        ({"stats": {f"s{n}": 0 for n in range(21)}}, "stats", "20"),
        ({"tracks": {f"t{n}": {} for n in range(11)}}, "tracks", "10"),
        ({"rules": [{"when": "hungry"}] * 41}, "rules", "40"),
    ],
)
def test_a_mistake_names_its_place(change, place, advice):
    with pytest.raises(Invalid, match=advice) as fault:
        house(change)
    assert fault.value.field == f"options.rule.{place}"


def test_a_rule_is_said_back():
    assert calculate("custom", "describe", rule=OURS)["sentences"] == [
        "A member needs 1 ration and 1 gallon of water a day.",
        "Each member has con save (0 by default).",
        "Each day that a member is hungry: they roll 1d20 + con save and need at least "
        "8 + 2 \N{MULTIPLICATION SIGN} count. On a failure, fatigue rises by 1.",
        "Each day that a member is fed and watered: fatigue falls by 1.",
        "Fatigue starts at 0. From 1: Disadvantage on checks. From 3: Half speed. "
        "From 3, a member marches at 50% of their speed. At 5, a member dies.",
        "The count is how many times that rule has come up without a break, this time included.",
    ]
    cold = harm(when="cold", below_f=32, after_hours="con", every_hours=4, change={"harm": [1, "1d4"]})
    assert calculate("custom", "describe", rule=cold, units="metric")["sentences"][2] == (
        "After a member has been without shelter below 0 °C for con hours, then every 4 hours: "
        "harm rises by 1 the first time, then rises by 1d4 each time after."
    )


@pytest.mark.parametrize(
    ("when", "more", "gallons"),
    [
        ("hungry", {}, 0),
        ("hungry", {"need": {"gallons": 2}}, 2),
        ("hungry", {"need": {"heat": [{"above_f": 120, "water": 2}]}}, 1),
        ("hungry", {"forage": {"gallons": 1}}, 1),
        ("thirsty", {}, 1),
        ("deprived", {}, 1),
    ],
)
def test_a_rule_needs_water_only_if_it_says_something_of_water(when, more, gallons):
    rule = {"tracks": {"harm": {}}, "rules": [{"when": when, "change": {"harm": 1}}]} | more
    items = [{"item": "water", "quantity": 10, "unit": "gallon"}, {"item": "ration", "quantity": 10}]
    table = Table("custom", {}, items=items, options={"rule": rule})
    table.advance(1)
    assert table.quantities == [10 - gallons, 9]
