"""Reading tables as people have them: pasted from a book, a web page or a spreadsheet, or exported from a tabletop."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from waterskin.rules.input.words import comparable
from waterskin.rules.model.dice import Dice
from waterskin.rules.party_rules.encounters.coverage import USUAL_SIDES, gaps, likely_dice, span
from waterskin.rules.party_rules.encounters.reading import columns, foundry, lines, roll20, weighted
from waterskin.rules.party_rules.encounters.reading.cleaning import plain_lines, without_html_tables
from waterskin.rules.party_rules.encounters.reading.pieces import Draft
from waterskin.rules.party_rules.encounters.reading.respelling import respelt
from waterskin.rules.party_rules.encounters.shapes import (
    LONGEST_TEXT,
    MOST_ROWS,
    MOST_TABLES,
    EncounterRow,
    EncounterTable,
)
from waterskin.rules.party_rules.encounters.tables import NAMED, names_in
from waterskin.rules.party_rules.encounters.throws import MOST_SIDES, Throw, throw_of
from waterskin.rules.phrases import counted, listed
from waterskin.rules.refusal import Invalid, TooMuch
from waterskin.rules.seam.action import Calculator

_MOST_WARNINGS = 50
_MOST_LINES = 30_000
_LONGEST_NAME = 190
# MediaWiki's start of a table, or a break between rows that has a cell after it. Markdown's rule is longer.
_WIKI_TABLE = re.compile(r"^[ :]{0,9}\{\||^ {0,9}\|-(?!-)[^|\n]{0,200}\n {0,9}[|!](?!.*\| *$)", re.MULTILINE)
_ROLL_ON = re.compile(
    r"(?:^|(?<=[.,;:] )|(?<=\())roll (?:once |again |(?P<twice>twice) )?on "
    r"(?P<name>[^.,;:!()\[\]]{1,200})(?=$|[.,;!)])",
    re.IGNORECASE,
)


class TablesRead(Struct):
    """The tables in some text, ready for `set-encounters`."""

    tables: list[EncounterTable]
    warnings: Annotated[list[str], Meta(description="Sentences on gaps, and on lines that had no place. Plain text.")]


class ReadTables(Calculator, kw_only=True):
    """Reads random tables from pasted text, or from a RollTable as Foundry exports it. Nothing is stored."""

    text: Annotated[str, Meta(max_length=1_000_000, extra_json_schema={"x-long": True})]

    calculator = "read"
    example = {"text": "d6 Jungle\n1-3 2d4 raptors\n4-5 Monkeys\n6 A ruin"}

    def calculate(self, dice: Dice) -> TablesRead:
        warnings: list[str] = []
        drafts = _drafts(plain_lines(self.text), warnings)
        if not drafts:
            raise Invalid("there is no table in this. Paste its rows, one to a line, such as `1-3 Wolves`.", "text")
        if len(drafts) > MOST_TABLES or sum(len(draft.rows) for draft in drafts) > MOST_ROWS:
            raise TooMuch(f"That is over {MOST_TABLES} tables or {MOST_ROWS:,} rows, which is all that a party keeps.")
        _name_apart(drafts)
        names = {comparable(draft.name): draft.name for draft in drafts}
        tables = [_table(draft, names, warnings) for draft in drafts]
        warnings = list(dict.fromkeys(warnings))
        if len(warnings) > _MOST_WARNINGS:
            warnings[_MOST_WARNINGS:] = [f"There are {counted(len(warnings) - _MOST_WARNINGS, 'more warning')}."]
        return TablesRead(tables, warnings)


def _drafts(text: str, warnings: list[str]) -> list[Draft]:
    if _WIKI_TABLE.search(text):
        advice = "Copy the table from the wiki's page as it is shown, and paste that."
        raise Invalid(f"this is a wiki's source for a table, which can't be read. {advice}", "text")
    if foundry.is_json(text):
        return foundry.drafts_of(text, warnings)
    is_roll20 = roll20.is_export(text)
    text = text if is_roll20 else foundry.without_enrichers(without_html_tables(text), {})
    if text.count("\n") > _MOST_LINES:
        raise TooMuch(f"That has over {_MOST_LINES:,} lines. Paste a few tables at a time.")
    if is_roll20:
        return roll20.drafts_of(text, warnings)
    if weighted.is_weighted(text):
        return weighted.drafts_of(text, warnings)
    columns.limit_cells(text.count("\t"))
    return lines.drafts_of(columns.pieces_of(respelt(text), warnings), warnings)


def _name_apart(drafts: list[Draft]) -> None:
    taken: set[str] = set()
    for draft in drafts:
        stem = re.sub(r"[\[\]]", "", draft.name)[:_LONGEST_NAME].strip() or "Encounters"
        numbered = (f"{stem} {number}" if number > 1 else stem for number in range(1, len(drafts) + 2))
        draft.name = next(name for name in numbered if comparable(name) not in taken)
        taken.add(comparable(draft.name))


def _table(draft: Draft, names: dict[str, str], warnings: list[str]) -> EncounterTable:
    called = f'"{draft.name}"'
    draft.rows.sort(key=lambda row: row[0].low)
    rows = [EncounterRow(low=each.low, high=each.high, text=_text(text, names)) for each, text in draft.rows]
    throw = _dice(draft, rows, warnings)
    totals = throw.totals()
    for row, (given, _) in zip(rows, draft.rows, strict=True):
        row.low = min(row.low, totals[0]) if given.or_less else row.low
        row.high = max(row.last, totals[-1]) if given.or_more else row.high
        if len(row.text) > LONGEST_TEXT:
            row.text = row.text[: LONGEST_TEXT - 1] + "…"
            warnings.append(f"{called} has over {LONGEST_TEXT:,} letters for {span(row.low, row.last)}, now cut short.")
    if len(rows) == 1 and not draft.numbered:
        warnings.append(f"{called} has only one row. Put each row on a line of its own.")
    if missing := gaps(rows, throw):
        warnings.append(f"{called} has a gap: {throw} can show {missing}, for which there is no row.")
    if beyond := [span(row.low, row.last) for row in rows if row.last < totals[0] or row.low > totals[-1]]:
        warnings.append(f"{called} has rows that {throw} can't show: {listed(beyond)}.")
    if empty := [span(row.low, row.last) for row in rows if not row.text]:
        warnings.append(f"{called} has no text for {listed(empty)}.")
    named = dict.fromkeys(name for row in rows for name in names_in(row.text) if comparable(name) not in names)
    if others := [f"[{name}]" for name in named]:
        warnings.append(f"{called} rolls on {listed(others)}. Add each such table too, or take its brackets away.")
    return EncounterTable(name=draft.name, dice=str(throw), rows=rows)


def _dice(draft: Draft, rows: list[EncounterRow], warnings: list[str]) -> Throw:
    # A table that is numbered from 00 to 99 says d100 too.
    if draft.dice and not (rows[0].low == 0 and rows[-1].last == draft.dice.totals()[-1] - 1):
        return draft.dice
    if not (throw := likely_dice(rows)):
        raise Invalid(f'"{draft.name}" would need a die of over {MOST_SIDES:,} sides. Check its numbers.', "text")
    if draft.numbered and not draft.dice and (throw.bonus or throw.dice[0][1] not in USUAL_SIDES):
        warnings.append(f'"{draft.name}" names no dice, and its rows call for {throw}. Check that none is missing.')
    return throw


def _text(text: str, names: dict[str, str]) -> str:
    """Brackets round dice, or round such as a page's number, name no table."""

    def bracketed(found: re.Match[str]) -> str:
        if comparable(found[1]) in names or not any(map(str.isdigit, found[1])):
            return found[0]
        return found[1] if (throw := throw_of(found[1])) and throw.dice else f"({found[1]})"

    return _ROLL_ON.sub(lambda found: _rolled_on(found, names), NAMED.sub(bracketed, text))


def _rolled_on(found: re.Match[str], names: dict[str, str]) -> str:
    """`Roll on the Forest table` is `[Forest]`, if that was pasted too."""
    said = found["name"].strip().lower()
    for each in (said, said.removeprefix("the ")):
        if name := names.get(comparable(each)) or names.get(comparable(each.removesuffix(" table"))):
            return f"[{name}] and [{name}]" if found["twice"] else f"[{name}]"
    return found[0]
