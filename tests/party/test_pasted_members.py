"""Members as people paste them."""

import pytest

from tests.support.table import Table, plain
from waterskin.party.pasted_members import MembersQuestion
from waterskin.rules.input.reading import read
from waterskin.rules.model.dice import Dice
from waterskin.rules.registry import RULESETS


def pasted(text, ruleset="dnd5e-2024"):
    return plain(read({"ruleset": ruleset, "text": text}, MembersQuestion).calculate(Dice(1)))["lines"]


@pytest.mark.parametrize(
    "line",
    [
        "Ayla Vey, Con 14, Wis 16",
        "- ayla Vey con 14 wis 16",
        "1. Ayla Vey (CON: 14; WIS: 16)",
        "Ayla Vey: 14 Con, 16 Wisdom",
        "Ayla Vey \N{EM DASH} Constitution 14 (+2) / Wis 16 (+3).",
        "Ayla Vey\tCon14\tWis=16",
        "Ayla Vey 14, Wis 16",
        "Ayla Vey, elf ranger, level 3, Con 14, Wis 16",
    ],
)
def test_a_person_reads_alike_however_they_are_written(line):
    assert pasted(line)[0]["member"] == {"name": "Ayla Vey", "kind": "person", "stats": {"con": 14, "wis": 16}}


@pytest.mark.parametrize(
    ("line", "name", "kind", "count"),
    [
        ("2 mules", "Mules", "mule", 2),
        ("Two oxen", "Oxen", "ox", 2),
        ("ponies x3", "Ponies", "pony", 3),
        ("horse x2", "Horses", "horse", 2),
        ("Pony (x3)", "Ponies", "pony", 3),
        ("2 ox", "Oxen", "ox", 2),
        ("20 crew", "Crew", "person", 20),
        ("6 sled dogs", "Sled dogs", "dog", 6),
        ("ship's cat", "Ship's cat", "cat", 1),
        ("a camel", "Camel", "camel", 1),
        ("Bess the mule", "Bess the mule", "mule", 1),
        ("Bess (mule)", "Bess", "mule", 1),
        ("40 sailors", "Sailors", "person", 40),
        ("Mad Dog", "Mad Dog", "person", 1),
        ("Two Rivers", "Two Rivers", "person", 1),
        ("Сергей", "Сергей", "person", 1),
    ],
)
def test_counts_and_animals(line, name, kind, count):
    (reading,) = pasted(line)
    member = reading["member"]
    assert (member["name"], member["kind"], member.get("count", 1), reading["ordinary"]) == (name, kind, count, True)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Bren, Conn 12", "Did you mean"),
        ("Bren, Con +2", "looks like a modifier"),
        ("Bren 99", "Constitution"),
        ("Bren 12 14", "Say what each number is"),
        ("Mules 2", "A count goes first"),
        ("Bren, Cora, Dov", "several members"),
        ("Bren and Cora", "several members"),
        ("Bren, Con 12, Con 13", "twice"),
        ("Con 12", "no name"),
        ("ayla", "earlier line"),
        ("500 sailors", "at most 500"),
    ],
)
def test_a_line_that_cannot_be_read_says_why_beside_the_others(line, why):
    before, reading, after = pasted(f"Ayla\n\n{line}\nEd")
    assert (reading["typed"], reading["member"]) == (line, None)
    assert why in reading["text"]
    assert [before["member"]["name"], after["member"]["name"]] == ["Ayla", "Ed"]


def test_what_is_assumed_or_left_over_is_said():
    assert pasted("Ayla, Con 14, Dex 9", "pf2e")[0]["text"] == (
        "Ayla: Constitution modifier +2, and otherwise an ordinary person's figures. Not used: Dex 9."
    )


@pytest.mark.parametrize("ruleset", RULESETS)
def test_what_is_read_makes_a_party(ruleset):
    lines = pasted("Ayla, Con 14, Wis 16\nBren 12\n2 mules\n40 sailors", ruleset)
    members = Table(ruleset, members=[line["member"] for line in lines]).view["members"]
    assert [(each["name"], each["company"]) for each in (members[0], members[3], members[-1])] == [
        ("Ayla", None),
        ("Mule 2", "Mules"),
        ("Sailor 40", "Sailors"),
    ]
