"""Ranges that are written some other way, such as `1 or 2`, `40%` or after the text, spelt as the reader knows them.

Each rule takes a whole run of lines whose numbers add up, since one line alone could mean anything.
"""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate, groupby, pairwise

from waterskin.rules.party_rules.encounters.reading.pieces import Range, piece_of, range_in

_LONGEST_LINE = 2500
_PERCENT = re.compile(r"^[| (]{0,3}(?P<first>\d\d?) ?%|(?<![\d.\u2013-])(?P<last>\d\d?) ?%(?=[)| ]{0,3}$)")
_LISTED = re.compile(
    r"(?P<label>roll |#)?(?P<numbers>\d{1,3}(?:(?:, ?|,? or | ?/ ?|[\t;\u2013-])\d{1,3}){0,9})(?=[\s,;:.)])",
    re.IGNORECASE,
)
_FROM_AND_TO = re.compile(r"^(?:from|min|low|start)\w{0,4}[\t,;] ?(?:to|max|high|end)\w{0,4}(?=[\t,;])", re.IGNORECASE)
_AT_THE_END = re.compile(r"(?P<lead>[ .:\u2026][ (]?)(?P<range>\d{1,3}(?: ?[\u2013-] ?\d{1,3})?)\)?$")
_IN_COLUMNS = re.compile(r"[\t|]|[,;] ?[\d\u2013-]{1,7}$")

_Run = list[re.Match[str]]


def respelt(text: str) -> str:
    lines = list(_upright(text.split("\n")))
    lines = _by_runs(lines, _PERCENT.search, _from_percentages)
    lines = _by_runs(lines, _LISTED.match, _from_listed_numbers)
    return "\n".join(_by_runs(lines, _AT_THE_END.search, _from_the_end))


def _by_runs(
    lines: list[str], find: Callable[[str], re.Match[str] | None], respell: Callable[[_Run, str], list[str] | None]
) -> list[str]:
    """`respell` gets each run and the line above it. It gives them all back, or None to leave them."""
    done = [""]
    found = [(line, find(line.rstrip()) if len(line) <= _LONGEST_LINE else None) for line in lines]
    for _, group in groupby(found, lambda each: each[1] is not None):
        old, matches = zip(*group, strict=True)
        run = [each for each in matches if each]
        done[-1:] = (len(run) > 1 and respell(run, done[-1])) or [done[-1], *old]
    return done[1:]


def _follow_on(ranges: list[Range]) -> bool:
    in_turn = all(b.low == a.high + 1 for a, b in pairwise(ranges))
    return in_turn and ranges[0].low <= 3 and all(each.low <= each.high for each in ranges)


def _from_percentages(run: _Run, above: str) -> list[str] | None:
    shares = [int(each["first"] or each["last"]) for each in run]
    is_numbered = all(each["last"] and piece_of(0, each.string.strip("| ").replace("\t", " ")).range for each in run)
    if sum(shares) != 100 or not all(shares) or is_numbered:
        return None
    lines = [above]
    for each, share, high in zip(run, shares, accumulate(shares), strict=True):
        before = each.string[: each.start("first" if each["first"] else "last")]
        lines.append(f"{before}{high - share + 1}-{high}{each.string[each.end() :]}")
    return lines


def _from_listed_numbers(run: _Run, above: str) -> list[str] | None:
    """`1, 2 Wolves`, `Roll 3: Bears`, and a column for each end of the range."""
    numbers = [[int(each) for each in re.findall(r"\d+", line["numbers"])] for line in run]
    ranges = [Range(each[0], each[-1]) for each in numbers]
    # `1,2 wolves` is two cells, unless the next row is 3.
    joined = any(line["numbers"].strip("0123456789") not in ("", "-", "\u2013") for line in run)
    has_span = any(each.low < each.high for each in ranges[:-1])
    if not _follow_on(ranges) or not ((joined and has_span) or _FROM_AND_TO.match(above) or run[0]["label"]):
        return None
    rows = [f"{each.low}-{each.high}{line.string[line.end() :]}" for each, line in zip(ranges, run, strict=True)]
    return [_FROM_AND_TO.sub("Roll", above), *rows]


def _from_the_end(run: _Run, above: str) -> list[str] | None:
    """`Wolves .... 1-3`. A list such as `Room 1` and `Room 2` has no range that is longer than one."""
    ranges = [found for each in run if (found := range_in(each["range"]))]
    if len(ranges) < len(run) or not _follow_on(ranges) or all(each.low == each.high for each in ranges):
        return None
    if all(piece_of(0, each.string).range for each in run) or any(_IN_COLUMNS.search(each.string) for each in run):
        return None
    return [above, *(f"{each['range']} {each.string[: each.start()].rstrip(' .:…')}" for each in run)]


def _upright(lines: list[str]) -> Iterator[str]:
    """A table that is printed across has its ranges in one line, and their texts in the next."""
    index = 0
    while index < len(lines):
        cells = [line.rstrip().split("\t") for line in lines[index : index + 2] if len(line) <= _LONGEST_LINE]
        if len(cells) == 2 and len(cells[0]) == len(cells[1]) and _is_across(*cells):
            yield from map("\t".join, zip(*cells, strict=True))
            index += 2
        else:
            yield lines[index]
            index += 1


def _is_across(top: list[str], below: list[str]) -> bool:
    if len(top) < 4 or any(map(range_in, below)):
        return False
    ranges = [found for cell in top if (found := range_in(cell))]
    return all(map(range_in, top[1:])) and _follow_on(ranges)
