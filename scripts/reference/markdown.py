"""Markdown tables, and the rules' data laid out in them."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

MOST_COLUMNS = 12


def anchor(heading: str) -> str:
    """As GitHub makes it."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def one_line(text: str) -> str:
    return " ".join(text.split())


def code(value: Any) -> str:
    """A value as a program would send it, but with no quotes round a word."""
    if isinstance(value, str) and value:
        return f"`{value}`"
    return f"`{msgspec.json.format(msgspec.json.encode(value), indent=0).decode()}`"


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(cells: Sequence[str]) -> str:
        return "| " + " | ".join(one_line(cell).replace("|", r"\|") for cell in cells) + " |"

    return "\n".join([line(headings), "|" + "---|" * len(headings), *map(line, rows)])


def data_table(declared: Any) -> str:
    """One of a `RulesInfo`'s tables."""
    data = msgspec.to_builtins(declared, str_keys=True)
    if isinstance(data, list | tuple) and all(isinstance(row, dict) for row in data):
        return _grid("Index", {str(index): row for index, row in enumerate(data)})
    if not isinstance(data, dict):
        return _cell(data)
    if all(isinstance(row, dict) for row in data.values()):
        return _grid("Key", data)
    return table(("Key", "Value"), ((key, _cell(value)) for key, value in data.items()))


def _grid(corner: str, rows: dict[str, dict[str, Any]]) -> str:
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    if len(columns) > max(MOST_COLUMNS, len(rows)):
        return _grid(corner, {column: {key: row.get(column) for key, row in rows.items()} for column in columns})
    cells = ((key, *(_cell(row.get(column)) for column in columns)) for key, row in rows.items())
    return table((corner, *map(code, columns)), cells)


def _cell(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:g}"
        case list() | tuple():
            return ("; " if any(isinstance(each, dict) for each in value) else ", ").join(map(_cell, value))
        case dict():
            return ", ".join(f"{key}: {_cell(each)}" for key, each in value.items() if each is not None)
    return str(value).replace("\n", ", ")
