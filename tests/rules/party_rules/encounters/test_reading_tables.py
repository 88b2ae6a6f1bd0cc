"""Tables as people paste them."""

import json
from random import Random

import pytest

from tests.support.table import Table, calculate
from waterskin.rules.refusal import Invalid, Refusal, TooMuch


def read(text):
    return calculate("encounters", "read", text=text)


def brief(table):
    return table["name"], table["dice"], [(row["from"], row["to"], row.get("text", "")) for row in table["rows"]]


def only(text, warnings=0):
    answer = read(text)
    assert len(answer["warnings"]) == warnings, answer
    (table,) = answer["tables"]
    return brief(table)


ROWS = [(1, 2, "Wolves"), (3, 5, "2d4 traders, lost"), (6, 6, "A dragon")]


@pytest.mark.parametrize(
    "text",
    [
        "1-2 Wolves\n3-5 2d4 traders, lost\n6 A dragon",
        "\ufeff1\u20132\xa0Wolves\r\n3 \u2014 5 2d4 traders, lost  \r\r\n6 A dragon\x00\r\n\r\n",
        "1-2. Wolves\n3-5) 2d4 traders, lost\n6: A dragon",
        "1 to 2 - Wolves\n3 to 5 - 2d4 traders, lost\n6 - A dragon",
        "* **1-2** Wolves\n* **3-5** 2d4 [traders](/traders.md), lost\n* **6** A *dragon*",
        "1-2\tWolves\n3-5\t2d4 traders,\tlost\n6\t<b>A dragon</b>&nbsp;",
        '1-2\tWolves\t\n\n3-5\t"2d4 traders,\nlost"\t\n6\tA dragon\t\n\t\t',
        '1-2,Wolves\n3-5,"2d4 traders, lost"\n6,A dragon',
        "1-2,Wolves\n3-5,2d4 traders, lost\n6,A dragon",
        'sep=;\n"1-2";"Wolves"\n"3-5";"2d4 traders, lost"\n"6";"A dragon"',
        "1-2|Wolves\n3-5|2d4 traders, lost\n6|A dragon",
        "```\n| d6 | Result |\n|:--|--|\n| 1-2 | Wolves |\n| 3-5 | 2d4 traders, lost |\n| 6 | A dragon |\n```",
        "Result\t1d6\nWolves\t1-2\n2d4 traders, lost\t3-5\nA dragon\t6",
        "1-2\n\nWolves\n\n3-5\n\n2d4 traders, lost\n\n6\n\nA dragon",
        "d6\n\nResult\n\n1-2\n\nWolves\n\n3-5\n\n2d4 traders, lost\n\n6\n\nA dragon",
        "1-2 Wolves\n3-5\n2d4 traders,\nlost\n6 A\ndragon",
        "1-2 Wolves 3-5 2d4 traders, lost 6 A dragon",
        "2 or less\tWolves\n3-5\t2d4 traders, lost\n6+\tA dragon".replace("2 or", "d6\tResult\n2 or"),
        "<table><tr><th>d6</th><th>Result</th></tr>\n<tr><td>1-2</td>\n<td><p>Wolves</p></td></tr>"
        "<tr><td>3&ndash;5</td><td>2d4 traders, lost</td></tr><tr><td>6</td><td>A dragon</td></tr></table>",
        ";wilds\n2,Wolves\n3,[2d4] traders, lost\n# They are rare.\n1,A dragon",
        "6\tA dragon\n3-5\t2d4 traders, lost\n1-2\tWolves",
        "1, 2 Wolves\n3, 4, 5 2d4 traders, lost\n6 A dragon",
        "1 or 2 Wolves\n3/4/5 2d4 traders, lost\n6 A dragon",
        "Roll 1-2: Wolves\nRoll 3-5: 2d4 traders, lost\nRoll 6: A dragon",
        "Wolves ..... 1-2\n2d4 traders, lost (3-5)\nA dragon: 6",
        "From\tTo\tResult\n1\t2\tWolves\n3\t5\t2d4 traders, lost\n6\t6\tA dragon",
        "Result\tWeight\nWolves\t2\n2d4 traders, lost\t3\nA ghost\t0\nA dragon\t1",
        "d6\t1-2\t3-5\t6\nResult\tWolves\t2d4 traders, lost\tA dragon",
    ],
)
def test_one_table_in_many_shapes(text):
    assert only(text)[1:] == ("1d6", ROWS)


@pytest.mark.parametrize(
    "text",
    ["10% Wolves\n30% Bears\n60% Elk", "Wolves (10%)\nBears 30 %\nElk: 60%", "Wolves\t10%\nBears\t30%\nElk\t60%"],
)
def test_percentages_that_add_up_are_shares_of_a_d100(text):
    assert only(text)[1:] == ("1d100", [(1, 10, "Wolves"), (11, 40, "Bears"), (41, 100, "Elk")])


@pytest.mark.parametrize(
    ("text", "texts"),
    [
        ("1,2 goblins\n2,3 orcs", ["2 goblins", "3 orcs"]),
        ("1 Wolves, in lair 50%\n2 Bears, in lair 50%", ["Wolves, in lair 50%", "Bears, in lair 50%"]),
        ("1 Ogres 1-2\n2 Orcs 3-12", ["Ogres 1-2", "Orcs 3-12"]),
        ("Room 1\nRoom 2", ["Room 1", "Room 2"]),
    ],
)
def test_other_numbers_stay_in_the_text(text, texts):
    assert only(text)[2] == [(1, 1, texts[0]), (2, 2, texts[1])]


def test_a_list_in_one_line_is_warned_of():
    assert "has only one row" in read("Wolves, bears, an ogre")["warnings"][0]


def test_a_title_above_the_names_of_columns_and_a_column_of_sources():
    assert only("Level One\nDie Roll Monster No.\n1 Bats 1-8\n2 Rats 2-12")[0] == "Level One"
    assert only("d2\tEncounter\tSource\n1\tBats\tBook 2\n2\tRats\tBook 1")[2][0] == (1, 1, "Bats (Book 2)")


def test_a_spreadsheet_that_made_dates_of_the_ranges():
    assert only("02-Jan\tWolves\n3/5/2024\t2d4 traders, lost\n6\tA dragon", warnings=1)[1:] == ("1d6", ROWS)


@pytest.mark.parametrize(
    ("ranges", "dice", "last"),
    [
        (["01\u201340", "41\u201396", "97\u201300"], "1d100", (97, 100)),
        (["01-99", "00"], "1d100", (100, 100)),
        (["00-49", "50-99"], "1d100-1", (50, 99)),
        (["2-8", "9-16"], "2d8", (9, 16)),
        (["3-10", "11-18"], "3d6", (11, 18)),
        (["1-9", "0"], "1d10", (10, 10)),
        (["11-26", "31-46", "51-66"], "d66", (51, 66)),
        (["1-19", "20+"], "1d20", (20, 20)),
    ],
)
def test_the_dice_are_worked_out(ranges, dice, last):
    answer = read("\n".join(f"{each} Row" for each in ranges))
    _, found, rows = brief(answer["tables"][0])
    assert (found, len(rows), rows[-1][:2]) == (dice, len(ranges), last)
    assert not any("gap" in warning for warning in answer["warnings"])


def test_dice_that_are_named_win():
    assert only("d12 + d8\tEncounter\n2-10\tWolves\n11-20\tBears")[1] == "1d12+1d8"


def test_a_page_of_a_pdf_with_rows_that_wrap():
    text = """Fen Encounters
d4 Thing
1 A heron stands
10 feet from the path, watching
2d6 frogs.
2 A lost pedlar who sells
3 kinds of ﬁsh.
3 Fog rolls in for
1 hour.
47
d4 Thing
4 A hag

Moor Encounters (d2)
1 Sheep
2 A shepherd"""
    answer = read(text)
    fen = ["A heron stands 10 feet from the path, watching 2d6 frogs.", "A lost pedlar who sells 3 kinds of fish."]
    fen += ["Fog rolls in for 1 hour.", "A hag"]
    assert list(map(brief, answer["tables"])) == [
        ("Fen Encounters", "1d4", [(face, face, each) for face, each in enumerate(fen, 1)]),
        ("Moor Encounters", "1d2", [(1, 1, "Sheep"), (2, 2, "A shepherd")]),
    ]
    assert answer["warnings"] == ['Line 10 has no place in a table, and is left out: "47"']


@pytest.mark.parametrize("between", ["\t", " ", "    ", ",", " | "])
def test_a_table_printed_in_halves(between):
    lines = [("d100", "Sky", "d100", "Sky"), ("01-20", "Clear", "61-90", "Rain"), ("21-40", "Haze", "91-00", "Hail")]
    text = "\n".join(between.join(line) for line in [*lines, ("41-60", "Cloud")])
    rows = [(1, 20, "Clear"), (21, 40, "Haze"), (41, 60, "Cloud"), (61, 90, "Rain"), (91, 100, "Hail")]
    assert only(text) == ("Sky", "1d100", rows)


def test_one_column_of_dice_and_several_lands():
    text = "| (d2) | **Fen** | Moor |\n|-|-|-|\n| 1 | Hag* | Sheep |\n| 2 | Eel, Giant | Crow |\n\n"
    text += "| d2 | Sea | Sky |\n|-|-|-|\n| 1 | Cod | Roc |\n| 2 | Ray | Bat |"
    found = [(name, [row[2] for row in rows]) for name, _, rows in map(brief, read(text)["tables"])]
    assert found == [
        ("Fen", ["Hag*", "Eel, Giant"]),
        ("Moor", ["Sheep", "Crow"]),
        ("Sea", ["Cod", "Ray"]),
        ("Sky", ["Roc", "Bat"]),
    ]


def test_one_list_of_creatures_with_a_column_of_ranges_for_each_land():
    text = "Encounter\tBeach\tJungle\nApes\t\u2014\t01-60\nCrabs\t01-70\t\u2014\nPirates\t71-00\t61-00"
    assert list(map(brief, read(text)["tables"])) == [
        ("Beach", "1d100", [(1, 70, "Crabs"), (71, 100, "Pirates")]),
        ("Jungle", "1d100", [(1, 60, "Apes"), (61, 100, "Pirates")]),
    ]


def test_columns_that_tell_more_of_a_row_are_joined():
    titled = "| | | |\n|-|-|-|\n| **1** | **Sign** | Tracks. |\n| **2** | **Loss** | A strap breaks. |"
    assert only(titled)[2] == [(1, 1, "Sign: Tracks."), (2, 2, "Loss: A strap breaks.")]
    counted = "d2,Creature,No. Appearing,CR\n1,Wolves,2d4,1\n2,Ogre,1,2"
    assert only(counted)[2] == [(1, 1, "2d4 Wolves (CR 1)"), (2, 2, "1 Ogre (CR 2)")]


@pytest.mark.parametrize("title", ["Road:\n", "# Road\n", "Road\n\n", "d4 Road\n"])
def test_a_plain_list_has_a_row_for_each_face(title):
    things = ["3 wolves", "A cart", "2d6 pilgrims", "10 feet of mud"]
    rows = [(face, face, each) for face, each in enumerate(things, 1)]
    assert only(title + "\n".join(things)) == ("Road", "1d4", rows)
    assert only("\n".join(f"- {each}" for each in things))[1:] == ("1d4", rows)


def test_gaps_and_lines_with_no_place_are_named():
    answer = read("Roll when the party rests.\n\n1-3 Wolves\n5 Bears\n9-10 [Undead] [p. 12]\n\nAll rights reserved.")
    assert brief(answer["tables"][0])[2] == [(1, 3, "Wolves"), (5, 5, "Bears"), (9, 10, "[Undead] (p. 12)")]
    first, last, gap, other = answer["warnings"]
    assert ("Line 1 " in first, "Line 7 " in last, "4 and 6 to 8" in gap, "[Undead]" in other) == (True,) * 4


def result(low, high, **fields):
    return {"range": [low, high], "weight": 1, "drawn": False, **fields}


@pytest.mark.parametrize(
    "results",
    [
        [
            result(1, 5, type=0, text="[[/r 2d4]] @Compendium[x.beasts.abc]{wolves}"),
            result(6, 6, type=2, text="Ogre", documentCollection="x.beasts", documentId="a"),
            result(6, 6, type=1, text="Loot", documentCollection="RollTable", documentId="b"),
        ],
        [
            result(1, 5, type="text", name="", description="<p>[[/r 2d4#Pack]] @UUID[Actor.abc]{wolves}</p>"),
            result(6, 6, type="document", name="Ogre", description="", documentUuid="Actor.a"),
            result(6, 6, type="document", name="Old name", description="", documentUuid="RollTable.b"),
        ],
    ],
)
def test_foundrys_rolltables(results):
    loot = {"_id": "b", "name": "Loot", "formula": "1", "results": [result(1, 1, text="A [[/save con 15]] ring")]}
    answer = read(json.dumps([{"name": "Wilds", "formula": "d6", "results": results}, loot], indent=2))
    assert list(map(brief, answer["tables"])) == [
        ("Wilds", "1d6", [(1, 5, "2d4 wolves"), (6, 6, "Ogre"), (6, 6, "[Loot]")]),
        ("Loot", "1", [(1, 1, "A DC 15 Constitution ring")]),
    ]
    assert answer["warnings"] == []


def test_roll20s_exported_tables():
    answer = read(
        "!import-table --Wilds --hide\n"
        "!import-table-item --Wilds --<%%91%%><%%91%%>2d4<%%93%%><%%93%%> wolves --3 --https://example.com/wolf.png\n"
        "!import-table-item --Wilds --1 ogre, half-asleep --2 --\n"
        "!import-table --Old-Loot --show\n"
        "!import-table-item --Old-Loot --A ring\n"
        "!import-table-item --Old-Loot --A crown --0 --\n"
        "!import-table-item --Old-Loot --A key --1 --\n"
        "  !import-table-item --Wilds --[[1t[Old-Loot]]] --1 --\n"
    )
    assert list(map(brief, answer["tables"])) == [
        ("Wilds", "1d6", [(1, 3, "2d4 wolves"), (4, 5, "1 ogre, half-asleep"), (6, 6, "[Old-Loot]")]),
        ("Old-Loot", "1d2", [(1, 1, "A ring"), (2, 2, "A key")]),
    ]
    assert [warning[:7] for warning in answer["warnings"]] == ["Line 6 "]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "no table"),
        ("!import-table --Wilds --show", "no table"),
        ('{| class="wikitable"\n! d6 !! Encounter\n|-\n| 1-3 || Wolves\n|-\n| 4-6 || Bears\n|}', "wiki's page"),
        ("== Wilds ==\n{|\n|1-3\n|Wolves\n|-\n|4-6\n|Bears\n|}", "wiki's page"),
        ("| 1-3 || Wolves\n|-\n| 4-6 || Bears", "wiki's page"),
        ('{"name": "Ayla"}', "no RollTable"),
        ('{"results": [],\n}', "line"),
        ('{"a":' * 9000, "JSON"),
    ],
)
def test_what_holds_no_table_gets_a_message(text, cause):
    with pytest.raises(Invalid, match=cause):
        read(text)


def test_more_than_a_party_can_keep_is_refused():
    with pytest.raises(TooMuch, match="5,000 rows"):
        read("\n".join(f"{number} Row" for number in range(1, 5002)))


SCRAPS = [
    *'\n\n\n\t\t  ,;|"-:#*[]{}()<>+\x00\ud800',
    "1",
    "2",
    "3",
    "00",
    "0",
    "1-3",
    "4-6",
    "20+",
    "9999",
    "d6",
    "2d8",
]
SCRAPS += ["d0", "Wolves", "wolves", "Number", "5-Jan", "<tr>", "<td>", "[[/r 1d4]]", "@UUID[", "&#0;", "\n1 ", "\n2\t"]
SEEDS = [
    "Wolves 40%\nBears 60%\n\nMoor\n1 or 2 Sheep\n3, 4 Crows\n\nFen\nEels ... 1-3\nHag (4)",
    "Weight,Result\n3,Wolves\n1,Bears\n\nd4\t1\t2\t3-4\nFen\tA\tB\tC",
    "Fen\nd6 Thing\n1-2 Wolves that\nwrap\n3-6 [Moor]\n\nMoor\n1 Sheep\n2 Crows",
    "d6\tFen\td6\tFen\n1\tA\t3-4\tC\n2\tB\t5-6\tD",
    "|d2|Fen|Moor|No.|\n|-|-|-|-|\n|1|A|B|2d4|\n|2|C|D|1|",
    ";fen\n1,[moor]\n2,Eels\n;moor\n1,Sheep",
    json.dumps(
        {"name": "Fen", "formula": "1d2", "results": [result(1, 2, text="[[/save dc=3]] @UUID[RollTable.a]{b}")]}
    ),
]


def test_any_text_gets_tables_or_a_message_and_tables_without_warnings_can_be_set():
    random, kept = Random(26), 0
    for _ in range(1500):
        text = random.choice([*SEEDS, ""])
        for _ in range(random.choice([1, 3, 20])):
            at = random.randint(0, len(text))
            text = text[:at] + random.choice(SCRAPS) + text[at + random.choice([0, 0, 1, 5]) :]
        try:
            answer = read(text)
        except Refusal:
            continue
        assert answer["tables"], text
        if not answer["warnings"]:
            kept += 1
            Table("none", encounters={"tables": answer["tables"]})
    assert kept > 200


@pytest.mark.parametrize(
    ("row", "text"),
    [
        ("Roll on Forest", "[Forest]"),
        ("Tracks. Roll twice on the forest table.", "Tracks. [Forest] and [Forest]."),
        ("Roll on Forest Road", "Roll on Forest Road"),
        ("Logs roll on the forest", "Logs roll on the forest"),
    ],
)
def test_a_row_that_says_to_roll_on_another_pasted_table_does_so(row, text):
    road, _ = read(f"d4 Road\n1-3 Traders\n4 {row}\n\nd4 Forest\n1-2 Wolves\n3-4 Bears")["tables"]
    assert road["rows"][1]["text"] == text
