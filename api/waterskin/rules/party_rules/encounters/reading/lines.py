"""Putting lines together into tables: telling a row from a wrapped line, and a title from both."""

import re
from itertools import groupby, pairwise

from waterskin.rules.party_rules.encounters.reading.pieces import Draft, Piece, Range, heading_in, left_out, piece_of
from waterskin.rules.party_rules.encounters.throws import throw_of

_LOOK_AHEAD = 4
_LONGEST_TITLE = 80
_NAMES_OF_COLUMNS = re.compile(r"(?:(?:die|dice) roll|roll|die) (?:monster|encounter|result|creature)", re.IGNORECASE)
_BULLET = re.compile(r"^[-*+\u2022\u25e6\u25aa\u2013] ")


def drafts_of(pieces: list[Piece], warnings: list[str]) -> list[Draft]:
    pieces = [piece if piece.sure or piece.heading else _without_bullet(piece) for piece in pieces]
    if not _is_numbered(pieces):
        return _plain_lists(pieces)
    reader, numbered = _Reader(warnings), [piece for piece in pieces if piece.range]
    seen = 0
    for piece in pieces:
        seen += piece.range is not None
        reader.take(piece, numbered[seen : seen + _LOOK_AHEAD])
    reader.end_table(another=False)
    return [_unfolded(draft) for draft in reader.drafts]


def _without_bullet(piece: Piece) -> Piece:
    return piece_of(piece.line, piece.text[2:]) if _BULLET.match(piece.text) else piece


def _is_numbered(pieces: list[Piece]) -> bool:
    """A plain list may have `3 wolves` in it too, but its numbers don't follow on."""
    ranges = [piece.range for piece in pieces if piece.range]
    if not ranges or any(piece.sure for piece in pieces):
        return bool(ranges)
    lines = sum(bool(piece.text) for piece in pieces)
    following = sum(b.low == a.high + 1 for a, b in pairwise(ranges))
    rising = all(a.high < b.low for a, b in pairwise(ranges))
    if ranges[0].low <= 1 and (ranges[0].high > 1 or following or (rising and len(ranges) >= lines - 1)):
        return rising or following > 0 or len(ranges) == lines
    return following > 1 or (rising and len(ranges) == lines and not any(each.rest[:1].islower() for each in pieces))


def _plain_lists(pieces: list[Piece]) -> list[Draft]:
    """One row for each face. A line is a title only if it is marked as one, or stands apart above a list."""
    drafts = [Draft(numbered=False)]
    blocks = [list(block) for filled, block in groupby(pieces, lambda piece: bool(piece.text)) if filled]
    for block, following in pairwise([*blocks, []]):
        for piece in block:
            dice = heading_in(piece.text) if piece is block[0] else None
            counts_them = dice and len(dice[0].totals()) == (len(block) - 1 or len(following))
            headed = dice and (
                not dice[1] or (counts_them and piece.text[0] in "dD") or (len(blocks), len(block)) == (1, 1)
            )
            if headed or piece.text[0] == "#" or piece.text[-1] == ":" or (len(block) == 1 and len(following) > 1):
                name = dice[1] if dice else piece.text.strip("#: ")
                drafts.append(Draft(name or ("" if drafts[-1].rows else drafts[-1].name), numbered=False))
            else:
                face = len(drafts[-1].rows) + 1
                drafts[-1].rows.append((Range(face, face), piece.text))
    return [draft for draft in drafts if draft.rows]


class _Reader:
    def __init__(self, warnings: list[str]) -> None:
        self.warnings = warnings
        self.drafts: list[Draft] = []
        self.waiting: list[Piece] = []  # the lines since the last row

    def take(self, piece: Piece, ahead: list[Piece]) -> None:
        if not (totals := piece.range):
            self.waiting.append(piece)
            return
        rows = self.drafts[-1].rows if self.drafts else []
        if rows and (totals.low, totals.high, rows[-1][0].high) == (0, 0, 9):
            totals = Range(10, 10)  # A d10 shows 0 for 10.
        if not rows and not piece.sure and _is_before_the_table(totals, ahead):
            self.waiting.append(piece)
            return
        if not rows or self._starts_again(totals, piece, ahead):
            self.drafts.append(self.end_table(another=True))
        elif piece.sure or _is_row(totals, piece, rows[-1][0], ahead):
            # A heading in the midst of a table is printed again at the top of a page.
            self._add_to_last_row([each for each in self.waiting if each.text and not self._is_heading_again(each)])
            self.waiting = []
        else:
            self.waiting.append(piece)
            return
        self.drafts[-1].rows.append((totals, piece.rest))

    def _starts_again(self, totals: Range, piece: Piece, ahead: list[Piece]) -> bool:
        rows = self.drafts[-1].rows
        last = rows[-1][0]
        if totals.low == last.high + 1:
            return False
        before = next((each for each in reversed(self.waiting) if each.text or each.heading), None)
        if before and (before.heading or before.text[0] == "#" or _is_dice_heading(before)) and totals.low <= last.high:
            return True
        goes_on = bool(ahead and ahead[0].range and ahead[0].range.low == totals.high + 1)
        if totals.low > min(last.low, 3) or totals.low < rows[0][0].low > 3:
            return False
        # If the old table's next row comes next, this is a wrapped line or an overlap.
        return (goes_on and (totals.high != last.high or bool(self.waiting))) or (piece.sure and bool(before))

    def _is_heading_again(self, piece: Piece) -> bool:
        found, draft = heading_in(piece.text), self.drafts[-1]
        return piece.heading or bool(found and found[0] == draft.dice and _is_dice_heading(piece) and draft.rows[-1][1])

    def _add_to_last_row(self, pieces: list[Piece]) -> None:
        if not pieces:
            return
        totals, text = self.drafts[-1].rows[-1]
        parts = [text]
        for piece in pieces:
            if parts[-1] and piece.range and not piece.rest:
                self._leave_out(piece)  # It is a page's number.
            else:
                broken_word = parts[-1][-2:-1].isalpha() and parts[-1].endswith("-") and piece.text[0].islower()
                parts.append(piece.text if broken_word else f" {piece.text}")
        self.drafts[-1].rows[-1] = totals, "".join(parts).strip()

    def _leave_out(self, piece: Piece) -> None:
        self.warnings.append(left_out(piece.line, piece.text))

    def end_table(self, *, another: bool) -> Draft:
        """Shares the waiting lines out between the last row and the head of the next table, which it returns."""
        waiting, self.waiting, draft = self.waiting, [], Draft()
        while waiting and not (waiting[-1].text or waiting[-1].heading):
            waiting.pop()
        if self.drafts and not self.drafts[-1].rows[-1][1] and not (waiting and waiting[0].heading):
            while waiting and not waiting[0].text:
                waiting.pop(0)
            self._add_to_last_row(waiting[:1])
            del waiting[:1]
        if another:
            self._take_head(waiting, draft)
        wrapped = (
            next((index for index, each in enumerate(waiting) if not each.text), len(waiting)) if self.drafts else 0
        )
        self._add_to_last_row(waiting[:wrapped])
        for piece in waiting[wrapped:]:
            if piece.text:
                self._leave_out(piece)
        return draft

    def _take_head(self, waiting: list[Piece], draft: Draft) -> None:
        filled = [each for each in waiting if each.text]
        if len(filled) > 1 and not waiting[-1].heading and (alone := throw_of(filled[-2].text[:40])) and alone.dice:
            # A web page may give each cell of the header a line of its own.
            waiting[waiting.index(filled[-2]) :] = [Piece(filled[-1].line, filled[-1].text, heading=True, dice=alone)]
        if waiting and waiting[-1].heading:
            header = waiting.pop()
            draft.name, draft.dice = header.text, header.dice
            if header.one_of_several:
                waiting[:] = [each for each in waiting if self.drafts and not _is_title(each)]
                return
        elif waiting and (found := heading_in(waiting[-1].text.strip("# "))):
            draft.dice, draft.name = found
            if waiting.pop().text.strip("# ").startswith(draft.name or "\n"):
                return  # The name comes first, so it is the title, and no column's.
        elif waiting and _NAMES_OF_COLUMNS.match(waiting[-1].text):
            waiting.pop()
        # A marked title may have a paragraph below it. Any other must be the last line.
        filled = [each for each in waiting if each.text]
        marked = [each for each in filled if each.text[0] == "#"]
        if titles := marked or [each for each in filled[-1:] if _is_title(each)]:
            waiting[waiting.index(titles[-1])] = Piece(titles[-1].line)
            dice, name = heading_in(title := titles[-1].text.strip("#: ")) or (None, title)
            draft.name, draft.dice = name or draft.name, draft.dice or dice


def _is_title(piece: Piece) -> bool:
    text = piece.text
    return 0 < len(text) <= _LONGEST_TITLE and not text[0].islower() and text[-1] not in ".,;!"


def _is_dice_heading(piece: Piece) -> bool:
    """`2d6 wolves` is a wrapped line, and `2d6 Encounter` a heading."""
    found = heading_in(piece.text)
    return found is not None and not found[1][:1].islower()


def _is_before_the_table(totals: Range, ahead: list[Piece]) -> bool:
    """A title such as `100 Forest Encounters`, or a page's number."""
    lows = [each.range.low for each in ahead if each.range]
    return bool(lows) and lows[0] < totals.low - 1 and lows[0] <= 3


def _is_row(totals: Range, piece: Piece, last: Range, ahead: list[Piece]) -> bool:
    """A wrapped line may begin with a number too, as in `10 feet away`."""
    expected, reads_on = last.high + 1, piece.rest[:1].islower()
    rivals = [each for each in ahead if each.range and each.range.low == expected]
    if totals.low == expected:
        return not (reads_on and rivals and rivals[0] is ahead[0] and not rivals[0].rest[:1].islower())
    goes_on = bool(ahead and ahead[0].range and ahead[0].range.low == totals.high + 1)
    if totals.low > expected:
        return not rivals and (goes_on or (not reads_on and bool(piece.rest or totals.low < totals.high)))
    return totals.high >= last.low - 1 and not reads_on and bool(piece.rest)


def _unfolded(draft: Draft) -> Draft:
    """Copied from a PDF, the halves of a table that is printed side by side share each line. So may all its rows."""
    rows, done = draft.rows, list[tuple[Range, str]]()
    while True:
        left, right, expected = [], list[tuple[Range, str]](), rows[-1][0].high + 1
        for totals, text in rows:
            if not (split := _split_at(expected, text)):
                break
            left.append((totals, split[0]))
            right.append(split[1])
            expected = split[1][0].high + 1
        in_one_line = len(rows) == len(right) == 1 and bool(done or _split_at(expected, right[0][1]))
        if not (in_one_line or len(right) >= max(len(rows) - 1, 2)):
            draft.rows = done + rows
            return draft
        done, rows = done + left + rows[len(left) :], right


def _split_at(number: int, text: str) -> tuple[str, tuple[Range, str]] | None:
    for found in re.finditer(rf" (?=0?{'(?:100|00)' if number == 100 else number}\b)", text[:500]):
        piece = piece_of(0, text[found.end() :])
        if piece.range and piece.rest and piece.range.low == number:
            return text[: found.start()].rstrip(",;"), (piece.range, piece.rest)
    return None
