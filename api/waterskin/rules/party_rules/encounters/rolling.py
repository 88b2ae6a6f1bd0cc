"""Rolling on a table, with the dice and the other tables that its rows name."""

import re
from typing import Any

from waterskin.rules.party_rules.encounters.tables import NAMED, IndexedTable, Tables, is_name, rolled_by, tables_named
from waterskin.rules.party_rules.encounters.throws import throw_of
from waterskin.rules.seam.scene import Scene

# Past any of these, a table's name or some dice are left as they are written.
DEEPEST = 10
MOST_ROWS_ROLLED = 50
MOST_DICE_ROLLED = 50
_ROWS_IN_A_MEMBER_DAY = 4
_ON_A_TABLE = "encounter table"

# What follows the dice is their bonus, unless it begins other dice or a range, as in `1d4+1d6` and `1d6 - 1-3 wolves`.
_DICE = r"(?<![\w/])\d{0,3}[dD](?:\d{1,4}|%)(?:(?: ?\+ ?|[-\u2212])\d{1,4}(?![\w-]))?(?!\w)"
_TO_ROLL = re.compile(rf"{NAMED.pattern}|{_DICE}")


class Encounter:
    """What comes of one roll on a table."""

    def __init__(self, table: IndexedTable, tables: Tables, scene: Scene) -> None:
        self._tables, self._scene = tables, scene
        self._rows_rolled = self._dice_rolled = 0
        self.actions: list[dict[str, Any]] = []
        self.text, self.stops = self._roll(table, 1)

    def _roll(self, table: IndexedTable, depth: int) -> tuple[str, bool]:
        """The text, and whether it stops the clock. A row that doesn't stop it speaks for the tables that it names."""
        rows = table.rows_for(table.throw.roll(self._scene.dice, _ON_A_TABLE, f"On the table {table.name}"))
        self._rows_rolled += len(rows)
        texts, stops = [], False
        for row in rows:
            text = row.text
            if other := rolled_by(row.do):
                text = f"{text} [{other}]".strip()
            elif row.do:
                self.actions.append(row.do)
            text, inner_stops = self._fill_in(text, depth)
            texts.append(text)
            # A row that is nothing but another table's name leaves the matter to that table.
            stops |= row.stops and (inner_stops is not False or bool(NAMED.sub("", row.text).strip(" .")))
        texts = [text for text in texts if text]
        return " ".join([*map(sentence, texts[:-1]), *texts[-1:]]), stops

    def _fill_in(self, text: str, depth: int) -> tuple[str, bool | None]:
        stops: bool | None = None

        def rolled(found: re.Match[str]) -> str:
            nonlocal stops
            if not (found[1] and is_name(found[1])):
                return self._with_total(found[1] or found[0]) or found[0]
            if not (table := self._tables.find(found[1])) or depth >= DEEPEST or self._rows_rolled >= MOST_ROWS_ROLLED:
                return found[0]
            inner, inner_stops = self._roll(table, depth + 1)
            stops = stops or inner_stops
            return inner.removesuffix(".") if found.end() < len(text) else inner

        return _TO_ROLL.sub(rolled, text), stops

    def _with_total(self, dice: str) -> str | None:
        if not self._scene.narrates or self._dice_rolled >= MOST_DICE_ROLLED or not (throw := throw_of(dice)):
            return None
        self._dice_rolled += 1
        return f"{dice} ({throw.roll(self._scene.dice, 'encounter dice', 'For the encounter')})"


def may_act(table: IndexedTable, hour: int, scene: Scene) -> bool:
    """Whether the first roll on a table in a later hour could lead to an action."""
    return any(row.do or "[" in row.text for row in table.rows_for(table.throw.foresee(scene.dice, hour, _ON_A_TABLE)))


def sentence(text: str) -> str:
    return text if text.rstrip("\"'\u2019\u201d)").endswith((".", "!", "?", "…")) else f"{text}."


def most_work(tables: Tables) -> tuple[int, int]:
    """The most that one encounter can take: its rolling in member-days, and how many actions it may have."""
    rows = [row for table in tables.tables for row in table.rows]
    at_once = max((len(each) for table in tables.by_name.values() for each in table.outcomes), default=0)
    branches = at_once * max((len(tables_named(row)) for row in rows), default=0)
    nesting = sum(any(map(tables_named, table.rows)) for table in tables.tables)
    most = min(at_once * sum(branches**depth for depth in range(min(nesting + 1, DEEPEST))), MOST_ROWS_ROLLED)
    return most // _ROWS_IN_A_MEMBER_DAY, min(most, sum(row.do is not None for row in rows))
