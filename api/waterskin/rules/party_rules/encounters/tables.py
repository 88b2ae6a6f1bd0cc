"""A party's tables: checking them when they are set, so that no mistake stops a later day, and finding their rows."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from functools import cached_property
from typing import Any

from msgspec import Struct, structs

from waterskin.rules.input.reading import read
from waterskin.rules.input.words import comparable, hint
from waterskin.rules.model.travel import Land
from waterskin.rules.party_rules.encounters.coverage import gaps, likely_dice, span
from waterskin.rules.party_rules.encounters.shapes import MOST_ROWS, EncounterRow, EncounterTable
from waterskin.rules.party_rules.encounters.throws import Throw, dice_in, throw_of
from waterskin.rules.phrases import listed
from waterskin.rules.refusal import Invalid

MOST_ROWS_AT_ONCE = 20  # for one total
ROLL_TABLE = "roll-table"

NAMED = re.compile(r"\[([^\[\]]{1,200})\]")
_BETWEEN_LANDS = re.compile(r" or | and |[,/&]")
_BESIDES_THE_LAND = re.compile(r"\b(?:random|encounters?|table)\b")


def names_in(text: str) -> list[str]:
    """The tables that a text rolls on. Dice may be in brackets too."""
    return [name for name in NAMED.findall(text) if is_name(name)] if "[" in text else []


def is_name(bracketed: str) -> bool:
    return bool(bracketed.strip()) and not ((throw := throw_of(bracketed)) and throw.dice)


def rolled_by(action: Any) -> str | None:
    """The table, if a row's action is to roll on one."""
    return str(action["table"]) if action and action["type"] == ROLL_TABLE else None


def tables_named(row: EncounterRow) -> list[str]:
    return [*names_in(row.text), *filter(None, [rolled_by(row.do)])]


class IndexedTable:
    """A table in which a total's rows are found at once, however long it is."""

    def __init__(self, table: EncounterTable, at: str = "") -> None:
        self.name, self.throw = table.name, _dice_of(table, at)
        if missing := gaps(table.rows, self.throw):
            raise Invalid(f"{self.throw} can show {missing}, but {table.name} has no row for that.", f"{at}.rows")
        # The same rows match from each of these totals up to the next.
        totals = self.throw.totals()
        turns = {totals[0], *(end for row in table.rows for end in (row.low, row.last + 1))}
        self._turns = sorted(turn for turn in turns if totals[0] <= turn <= totals[-1])
        self.outcomes: list[list[EncounterRow]] = [[] for _ in self._turns]
        for row in table.rows:
            for index in range(bisect_left(self._turns, row.low), bisect_right(self._turns, row.last)):
                self.outcomes[index].append(row)
                if len(self.outcomes[index]) > MOST_ROWS_AT_ONCE:
                    reason = f"over {MOST_ROWS_AT_ONCE} rows of {table.name} match {self._turns[index]}."
                    raise Invalid(reason, f"{at}.rows")

    def rows_for(self, total: int) -> list[EncounterRow]:
        return self.outcomes[bisect_right(self._turns, total) - 1]


def _dice_of(table: EncounterTable, at: str) -> Throw:
    if table.dice:
        return dice_in(table.dice, f"{at}.dice")
    if not (throw := likely_dice(table.rows)):
        raise Invalid("no dice suit these rows. Say which to roll.", f"{at}.dice")
    return throw


class Tables(Struct, dict=True):
    """All of a party's tables, which are stored apart from it."""

    tables: list[EncounterTable] = []

    @cached_property
    def by_name(self) -> dict[str, IndexedTable]:
        # An import may hold any JSON, and the day that is played on it may never roll such a row.
        if not all(_is_action(row.do) for table in self.tables for row in table.rows if row.do is not None):
            raise ValueError("a row's action is damaged")
        return {comparable(table.name): IndexedTable(table) for table in self.tables}

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(table.name for table in self.by_name.values())

    @cached_property
    def by_land(self) -> dict[str, IndexedTable]:
        """`Woods or Forest` and `Forest Encounters` are named after the forest, unless another table is too."""
        claims = [(land, table) for name, table in self.by_name.items() for land in _lands_in(name)]
        counts = Counter(land for land, _ in claims)
        return {land: table for land, table in claims if counts[land] == 1} | self.by_name

    def find(self, name: str | None) -> IndexedTable | None:
        return self.by_name.get(comparable(name)) if name else None

    def unknown(self, name: str) -> str:
        others = hint(name, [table.name for table in self.tables]) if self.tables else "There are no tables yet."
        return f"there is no table called {name.strip()[:60]}. {others}"


def _is_action(do: Any) -> bool:
    return isinstance(do, dict) and "type" in do and (do["type"] != ROLL_TABLE or "table" in do)


def _lands_in(name: str) -> set[str]:
    lands = set[str]()
    for word in _BETWEEN_LANDS.split(_BESIDES_THE_LAND.sub("", name))[:4]:
        try:
            lands.add(read(word.strip(), Land))  # type: ignore[arg-type]
        except Invalid:
            continue
    return lands


def spelt_out(tables: list[EncounterTable], at: str) -> Tables:
    """The tables with their dice and ranges written in full, if each is sound by itself."""
    if (rows := sum(len(table.rows) for table in tables)) > MOST_ROWS:
        raise Invalid(f"these have {rows:,} rows in all, and the most is {MOST_ROWS:,}.", at)
    whole, names = [], set()
    for index, table in enumerate(tables):
        here, name = f"{at}[{index}]", " ".join(table.name.split())
        if not name or comparable(name) in names:
            raise Invalid("give each table a name of its own.", f"{here}.name")
        names.add(comparable(name))
        for number, row in enumerate(table.rows):
            if row.last < row.low:
                raise Invalid(f"{span(row.low, row.last)} runs downward.", f"{here}.rows[{number}].to")
        own = [structs.replace(row, high=row.last) for row in table.rows]
        whole.append(EncounterTable(name=name, dice=str(IndexedTable(table, here).throw), rows=own))
    return Tables(whole)


def check_names(tables: Tables, at: str) -> None:
    """A row may say to roll again, so long as some roll brings that to an end."""
    for index, table in enumerate(tables.tables):
        for number, row in enumerate(table.rows):
            for name in tables_named(row):
                if not tables.find(name):
                    field = "text" if name in names_in(row.text) else "do.table"
                    raise Invalid(tables.unknown(name), f"{at}[{index}].rows[{number}].{field}")
    named = {id(row): frozenset(map(comparable, tables_named(row))) for each in tables.tables for row in each.rows}
    endless = {
        name: {frozenset().union(*(named[id(row)] for row in rows)) for rows in table.outcomes if rows}
        for name, table in tables.by_name.items()
    }
    while ending := [name for name, ways in endless.items() if any(endless.keys().isdisjoint(way) for way in ways)]:
        for name in ending:
            del endless[name]
    if names := [tables.by_name[name].name for name in endless]:
        what = "names itself" if len(names) == 1 else "name each other"
        raise Invalid(f"{listed(names)} {what} without end. Give some row that names no table.", at)
