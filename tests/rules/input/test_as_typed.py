"""What is unambiguous simply works, and what isn't gets a message that names the cause."""

import pytest

from tests.support.table import Table
from waterskin.party import read_party
from waterskin.rules.input.reading import read
from waterskin.rules.model.conditions import ConditionChanges
from waterskin.rules.refusal import Invalid, NotAllowed


@pytest.mark.parametrize(
    ("field", "typed", "meant"),
    [
        *(("food_ration", typed, 0.5) for typed in ("1/2", " 1 / 2 ", "½", ".5", "0,5", "50%", "50 %", "5e-1", "Half")),
        *(("rain_in", typed, 2.5) for typed in ("2 1/2", "2½", "+2.50", "2.5 inches")),
        *(("temperature_f", typed, 2) for typed in ("2.", "2F", "2 °F", "2℉", "2°", "2 degrees", "2 degrees F")),
        *(("temperature_f", typed, -5) for typed in ("-5", "\u22125", "\u2013 5")),
        ("humidity", "40%", 40),
        *(("exposed", typed, True) for typed in ("yes", " Yes", "Y", "Yes.", "TRUE", "on")),
        *(("exposed", typed, False) for typed in ("no", "Off", "false")),
    ],
)
def test_a_value_as_people_type_it(field, typed, meant):
    assert read({field: typed}, ConditionChanges).values() == {field: meant}


@pytest.mark.parametrize("typed", ["1,500,000", "1 500 000", "1,500,000.0"])
def test_thousands_that_can_be_read_in_only_one_way(typed):
    assert Table("none", items=[{"item": "ration", "quantity": typed}]).quantities == [1_500_000]


@pytest.mark.parametrize(
    ("conditions", "words"),
    [
        ({"rain_in": "1,500"}, "could be 1500 or 1.5"),
        ({"temperature_f": "35C"}, "is in Celsius.*`temperature_c`"),
        ({"temperature_c": "95 °F"}, "is in Fahrenheit.*`temperature_f`"),
        ({"temperature_f": "35 degrees C"}, "is in Celsius"),
        ({"rain_in": "half"}, "isn't a number"),
        ({"rain_in": "3 mm"}, "has a unit"),
        ({"rain_in": "50%"}, "has a unit"),
        ({"humidity": "damp"}, "isn't a number"),
        ({"humidity": "1/0"}, "isn't a number"),
        ({"humidity": "1e999"}, "too large"),
        ({"humidity": 101}, "give 100 or less"),
        ({"humidity": [1]}, "give a number, not a list"),
        ({"exposed": "maybe"}, "neither yes nor no"),
        ({"rain": 1}, "mean `rain_in`\\?"),
    ],
)
def test_what_cannot_be_read_names_the_cause(conditions, words):
    with pytest.raises(Invalid, match=words):
        read(conditions, ConditionChanges)


def test_a_bound_or_a_fraction_is_told_in_plain_words():
    for days, words in ((400, "give 366 or less"), (1.5, "give a whole number"), ("1/2", "give a whole number")):
        with pytest.raises(Invalid, match=f"^`days`: {words}.$"):
            Table("none").do("advance", days=days)


def test_fields_go_by_their_names_on_a_character_sheet():
    typed = Table("dnd5e-2014", {"Constitution": 14, "Constitution save": "+4", "Wisdom": "12", "coldProtected": "yes"})
    assert typed.party == Table("dnd5e-2014", {"con": 14, "con_save": 4, "wis": 12, "cold_protected": True}).party


def test_a_hint_never_offers_another_game():
    with pytest.raises(Invalid, match=r"mean `dnd5e-2014` or `dnd5e-2024`\?"):
        read_party({"name": "Test", "ruleset": "dnd5e"}, 1)
    with pytest.raises(Invalid, match=r"known\. Use "):
        read_party({"name": "Test", "ruleset": "dnd3e"}, 1)


def test_a_member_is_found_however_a_phone_spells_them_and_is_missed_by_name():
    table = Table("none", members=[{"id": "x", "name": "Éowyn D'Arc"}, {"id": "y", "name": "Bren"}])
    assert table.do("feed", member="eowyn  d\u2019arc ", food="50%")[0]["member"] == "x"
    with pytest.raises(NotAllowed, match=r"no member called Corvin\. It has Éowyn D'Arc and Bren\."):
        table.do("feed", member="Corvin", food=1)


def test_feeding_nothing_says_so():
    (event,) = Table("none", {}).do("feed")
    assert event["data"]["warnings"] == [event["text"]]


def test_stats_as_a_stat_block_gives_them():
    stats = Table("dnd5e-2014", {"CON": "14 (+2)", "Speed": "25 ft.", "armor": "Medium Armour"}).member()["stats"]
    assert (stats["con"], stats["speed"], stats["armor"]) == (14, 25, "medium")


@pytest.mark.parametrize(
    ("typed", "meant"), [("D&D 5e (2014)", "dnd5e-2014"), ("D&D 4e", "dnd4e"), ("Dragon #107", "dragon107")]
)
def test_a_word_with_its_spaces_elsewhere(typed, meant):
    assert Table(typed).view["ruleset"] == meant


def test_an_edition_alone_is_asked_about():
    with pytest.raises(Invalid, match="Did you mean `dnd5e-2014` or `dnd5e-2024`"):
        Table("5e")


@pytest.mark.parametrize(("typed", "meant"), [("House rules", "custom"), ("Pathfinder 2e", "pf2e")])
def test_a_ruleset_by_its_name(typed, meant):
    assert Table(typed).view["ruleset"] == meant


def test_water_as_a_fifth_edition_sheet_names_it():
    (line,) = Table("none", items=[{"name": "Water (Pint)", "quantity": 4}]).supplies["items"]
    assert (line["item"], line["unit"]) == ("water", "pint")
