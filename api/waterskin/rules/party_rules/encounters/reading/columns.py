"""Text in columns, from a spreadsheet, Markdown or a web page, laid out again as one table after another."""

import csv
import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from waterskin.rules.party_rules.encounters.reading.cleaning import words
from waterskin.rules.party_rules.encounters.reading.pieces import (
    Piece,
    Range,
    heading_in,
    piece_of,
    range_behind_date,
    range_in,
)
from waterskin.rules.party_rules.encounters.shapes import MOST_TABLES
from waterskin.rules.refusal import TooMuch

_MOST_CELLS = 60_000
_MOST_LINES_IN_A_CELL = 20
_RULE = re.compile(r"[-=+|: \t_*]*")
_COMMENT = re.compile(r"sep=.$|#? ?(?:exported|source|created|generated|author|date):", re.IGNORECASE)
_NOTHING = ("", "-", "\u2013", "\u2014")
_ROLL = re.compile(r"(?:die |dice )?roll|die|dice|range|#", re.IGNORECASE)
_WEIGHT = re.compile(r"weight|frequency", re.IGNORECASE)
_SOURCE = re.compile(r"source|book", re.IGNORECASE)
_NUMBER = re.compile(r"(?:no\.?|number|#)(?: app\w*\.?| enc\w*\.?)?|qty\.?|quantity|count|amount", re.IGNORECASE)
# A column with such a name tells more of the same row. One with any other, such as a land's, is a table of its own.
_DETAIL = re.compile(
    r"(?:(?:encounter|result|effect|event|creature|monster|name|title|text|description|detail|note|remark|comment"
    r"|outcome|type|source|page|book|weight|level|difficulty|cr|hd|xp|ac|hp)s?\.?)?",
    re.IGNORECASE,
)


class _Line(NamedTuple):
    number: int
    cells: list[str]
    glue: str  # what joins cells that turn out to be one text

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def range(self, column: int) -> Range | None:
        return range_in(self.cell(column)) or range_behind_date(self.cell(column))

    def is_row(self) -> bool:
        return len(self.cells) > 1 and any(map(self.range, range(len(self.cells))))

    def whole(self) -> str:
        return self.glue.join(filter(None, self.cells))


def pieces_of(text: str, warnings: list[str]) -> list[Piece]:
    pieces: list[Piece] = []
    header: _Line | None = None
    runs = [(is_rows, list(run)) for is_rows, run in groupby(_lines(text), _Line.is_row)]
    for index, (is_rows, run) in enumerate(runs):
        if is_rows:
            pieces += _pieces_of_rows(run, header, warnings)
            continue
        filled = [line for line in run if any(line.cells)]
        if filled and index + 1 < len(runs) and _is_header(filled[-1]):
            header = filled[-1]
            run = run[: run.index(header)]
        elif filled and len(filled) < len(run):
            header = None
        pieces += [piece_of(line.number, line.whole()) for line in run]
    return pieces


def limit_cells(count: int) -> None:
    if count > _MOST_CELLS:
        raise TooMuch(f"That has over {_MOST_CELLS:,} lines and cells. Paste a few tables at a time.")


def _is_header(line: _Line) -> bool:
    return sum(map(bool, line.cells)) > 1 or (len(line.cells) > 1 and not line.cells[0])


def _lines(text: str) -> list[_Line]:
    raw = text.split("\n")
    separator, lines, index, cells_seen = _separator(raw), list[_Line](), 0, 0
    while index < len(raw):
        line, number, taken = raw[index], index + 1, 1
        if _COMMENT.match(line) or (line.strip() and _RULE.fullmatch(line)):
            index += 1
            continue
        if line.lstrip().startswith("|") or (separator == "|" and "|" in line):
            cells, glue = re.split(r"(?<!\\)\|(?![^\[\]]{0,200}\]\])", line.strip().removeprefix("|")), " "
        elif "\t" in line or separator in (",", ";"):
            by = "\t" if "\t" in line and separator not in (",", ";") else separator
            (cells, taken), glue = _cells(raw[index : index + _MOST_LINES_IN_A_CELL], by), f"{by.strip()} "
        else:
            cells, glue = re.split(" {2,}", line.strip()) if separator == " " else [line], " "
        limit_cells(cells_seen := cells_seen + len(cells))
        lines.append(_Line(number, [words(cell) for cell in cells], glue))
        index += taken
    # A blank line between two rows doesn't end their table.
    return [
        line
        for before, line, after in zip([None, *lines], lines, [*lines[1:], None], strict=False)
        if any(line.cells) or not (before and after and before.is_row() and after.is_row())
    ]


def _cells(lines: list[str], separator: str) -> tuple[list[str], int]:
    """The cells of the first line, and how many lines they took, since a quoted cell may hold line breaks."""
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, strict=True, skipinitialspace=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:  # The quotes are the text's own.
        return lines[0].split(separator), 1


def _separator(lines: list[str]) -> str:
    """What stands between the columns, besides tabs. Commas are common in prose, so they must set numbers apart."""
    sample = [line[:2000] for line in lines if line.strip() and not _RULE.fullmatch(line)][:200]
    numbered = sum(bool(piece_of(0, words(line).strip('"|')).range) for line in sample)
    for separator in ("\t", "|", ";", ","):
        split = [[words(cell).strip('"') for cell in line.split(separator)] for line in sample if separator in line]
        first = sum(bool(range_in(cells[0]) or range_behind_date(cells[0])) for cells in split)
        anywhere = sum(any(map(range_in, cells)) for cells in split)
        if (
            2 * first > numbered
            or (2 * anywhere > len(sample) and not numbered)
            or 2 * anywhere > len(sample) > 2 * numbered
        ):
            return separator
    aligned = [cells for line in sample if len(cells := re.split(" {2,}", line.strip())) > 2]
    return " " if 2 * len(aligned) > len(sample) and any(heading_in(cells[0]) for cells in aligned) else ""


def _pieces_of_rows(rows: list[_Line], header: _Line | None, warnings: list[str]) -> Iterator[Piece]:
    header = header or _Line(rows[0].number, [], " ")
    if (width := max(len(row.cells) for row in rows)) > 2 * MOST_TABLES:
        raise TooMuch(f"Line {rows[0].number} begins a table of {width:,} columns. Paste a few at a time.")
    filled = [column for column in range(width) if any(row.cell(column) for row in rows)]
    rolled = _columns_of_ranges(rows, header, filled)
    worded = [column for column in filled if column not in rolled]
    if len(rolled) == 1 and _WEIGHT.fullmatch(header.cell(rolled[0])):
        _weights_to_ranges(rows, rolled[0])
    if dates := [row for row in rows if any(row.range(each) and not range_in(row.cell(each)) for each in rolled)]:
        warnings.append(f"A spreadsheet made dates of some ranges, as on line {dates[0].number}. Check how they read.")
    for column in worded[1:]:
        if header.cell(column) and len(rows) > 2 and len({row.cell(column) for row in rows}) == 1:
            warnings.append(f'The column "{header.cell(column)[:60]}" is the same in every row, and is left out.')
            worded.remove(column)
    tables = list(_tables(rows, header, rolled, worded))
    for name, parts in tables:
        dice, own_name = heading_in(header.cell(parts[0][0])) or (None, "")
        if header.cells:
            yield Piece(header.number, name or own_name, heading=True, dice=dice, one_of_several=len(tables) > 1)
        for column, texts in parts:
            for row in rows:
                text = _text(row, texts, header, rows)
                if totals := row.range(column):
                    yield Piece(row.number, row.whole(), totals, text, sure=True)
                elif row.cell(column) not in _NOTHING:
                    warnings.append(f'Line {row.number} has "{row.cell(column)[:60]}" in place of a range.')


def _weights_to_ranges(rows: list[_Line], column: int) -> None:
    total = 0
    for row in rows:
        if (cell := row.cell(column)).isdecimal() and len(cell) < 5:
            row.cells[column] = f"{total + 1}-{total + int(cell)}" if int(cell) else ""
            total += int(cell)


def _columns_of_ranges(rows: list[_Line], header: _Line, filled: list[int]) -> list[int]:
    """A column of other numbers, such as how many appear, isn't among them."""
    ranges = {column: found for column in filled if (found := [each for row in rows if (each := row.range(column))])}
    if marked := [each for each in ranges if heading_in(header.cell(each)) or _ROLL.fullmatch(header.cell(each))]:
        return [each for each in marked if each == marked[0] or header.cell(each) != "#"]
    rising = [column for column, found in ranges.items() if all(a.high < b.low for a, b in pairwise(found))]
    first = next(iter(ranges))
    chosen = [first if first == filled[0] or not rising else rising[0]]
    for column in rising:
        last, found = ranges[chosen[-1]], ranges[column]
        alike = (found[0].low, found[-1].high) == (last[0].low, last[-1].high) and header.cell(column)
        if column > chosen[-1] and (found[0].low == last[-1].high + 1 or alike):
            chosen.append(column)
    return chosen


_Part = tuple[int, list[int]]  # a column of ranges, and the columns of its text


def _tables(
    rows: list[_Line], header: _Line, rolled: list[int], worded: list[int]
) -> Iterator[tuple[str, list[_Part]]]:
    """The name of each table in these columns, and its parts, of which there are two if it is printed in halves."""
    if len(rolled) == 1:
        lands = [column for column in worded if not _is_detail(header.cell(column))]
        if len(lands) > 1 and lands[0] == worded[0]:
            for land, until in pairwise([*lands, worded[-1] + 1]):
                yield header.cell(land), [(rolled[0], [each for each in worded if land <= each < until])]
        else:
            named = [each for each in worded if not _NUMBER.fullmatch(header.cell(each))]
            yield header.cell(named[0]) if named else "", [(rolled[0], worded)]
        return
    if worded and not any(rolled[0] < column < rolled[-1] for column in worded) and len(worded) < len(rolled):
        starts = {next(each.low for row in rows if (each := row.range(column))) for column in rolled}
        if len(starts) == 1:  # One list of creatures has a column of ranges for each land.
            for column in rolled:
                name = header.cell(column)
                yield (heading_in(name) or (None, name))[1], [(column, worded)]
            return
    if worded and worded[0] < rolled[0]:
        parts = [(end, [each for each in worded if start < each < end]) for start, end in pairwise([-1, *rolled])]
    else:
        ends = pairwise([*rolled, 2 * MOST_TABLES])
        parts = [(start, [each for each in worded if start < each < end]) for start, end in ends]
    lows = {column: next(each.low for row in rows if (each := row.range(column))) for column in rolled}
    if len(set(lows.values())) == len(lows):
        parts.sort(key=lambda part: lows[part[0]])
        yield header.cell(parts[0][1][0]) if parts[0][1] else "", parts
    else:
        yield from ((header.cell(texts[0]) if texts else "", [(column, texts)]) for column, texts in parts)


def _is_detail(name: str) -> bool:
    return bool(_DETAIL.fullmatch(name) or _NUMBER.fullmatch(name))


def _text(row: _Line, columns: list[int], header: _Line, rows: list[_Line]) -> str:
    """Such as `2d4 Wolves: They are hungry (CR 1)`."""
    counts, texts, figures = list[str](), list[str](), list[str]()
    for column in columns:
        cell, name = row.cell(column), header.cell(column)
        if len(columns) > 1 and cell in _NOTHING:
            continue
        if _NUMBER.fullmatch(name):
            counts.append(cell)
        elif texts and _SOURCE.fullmatch(name):
            figures.append(cell)
        elif name and texts and cell[0].isdigit() and " " not in cell:
            figures.append(f"{name} {cell}")
        else:
            texts.append(cell)
    # Cells that only some rows have are one text with the separator in it.
    titled = len(texts) > 1 and row.glue == " " and all(each.cell(columns[1]) for each in rows[:20])
    if titled or (len(texts) > 1 and header.cell(columns[1])):
        texts[:2] = [f"{texts[0].rstrip(':.')}: {texts[1]}"]
    return " ".join([*counts, row.glue.join(texts), *([f"({', '.join(figures)})"] if figures else [])]).strip()
