"""One change to a party, as a Discord message."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from waterskin.party import Event
from waterskin.rules.amounts import exact
from waterskin.rules.model.event import IMPORTANCES
from waterskin.rules.model.measures import MEASURES, Measures
from waterskin.rules.phrases import counted
from waterskin.rules.seam.scene import HOURS_IN_A_DAY
from waterskin.service.core.typed_phrases import one_line

MOST_CHARACTERS = 2000
_MOST_IN_A_ROW = 400
_SUPPRESS_EMBEDS = 4
_QUOTE = ">"  # Discord draws a bar beside a quotation, all the way down, however the line wraps.
# What starts markup, a link, an emoji or a mention within a line. Headings and lists need the line's start,
# which is always ours.
_MARKUP = re.compile(r"[\\*_~`|\[\]<>/#]|:(?! )")
_FIRST_TO_KEEP = IMPORTANCES[IMPORTANCES.index("milestone") :]


class _Row(NamedTuple):
    rank: int  # when the report is too long, the lowest are kept
    text: str
    lead: str = "•"


class _Day(NamedTuple):
    number: int
    events: list[Event]

    @property
    def end(self) -> Event | None:
        return self.events[-1] if self.events[-1].type == "day.ended" else None

    @property
    def is_quiet(self) -> bool:
        return bool(self.end) and all(event.importance == "routine" for event in self.events)


def report(
    party_name: str,
    events: Sequence[Event],
    types: Collection[str] | None = None,
    units: str = "imperial",
    phrases: Collection[str] = (),
) -> dict[str, Any] | None:
    """The message for all the events of one change, or None if those of the wanted `types` hold no news.

    `phrases` are what users typed that the events may quote.
    """
    news = [each for each in events if each.text and not each.quiet and (types is None or each.type in types)]
    days = [_Day(number, list(happened)) for number, happened in groupby(news, attrgetter("day"))]
    if not days:
        return None
    typed = {_folded(phrase) for phrase in phrases}
    heading = f"**{_marked(party_name, ()) or 'The party'}**, {_span(days)}{_date(days, typed)}"
    foretold = types is None or "weather.changed" in types
    rows, room = list(_rows(days, MEASURES[units], foretold)), MOST_CHARACTERS - _size(heading)
    return _message("\n".join([heading, *_fitted(rows, room, typed)]))


def without_echo(events: list[Event]) -> list[Event]:
    """For a channel that hears every group, and so has heard of this split, merge or undo from the other one."""
    if not any(event.data.get("echo") for event in events):
        return events
    return [each for each in events if not each.data.get("echo") and each.type not in ("stock.added", "stock.removed")]


def stand_in() -> dict[str, Any]:
    """It takes the place of a report that Discord refused, so it holds no word that a user typed."""
    return _message("Discord refused a report, so one is missing here. The party's journal has it.")


def _message(content: str) -> dict[str, Any]:
    return {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}


def _span(days: list[_Day]) -> str:
    # What is told at the stroke of midnight, such as the coming weather, doesn't make this the next day's report.
    if len(days) > 1 and days[-1].events[-1].hour == (days[-1].number - 1) * HOURS_IN_A_DAY:
        days = days[:-1]
    first, last = days[0].number, days[-1].number
    return f"day {last}" if first == last else f"days {first} to {last}"


def _date(days: list[_Day], phrases: Collection[str]) -> str:
    """That of the latest day to have ended, if the party has a calendar."""
    dates = [day.end.data.get("date") for day in days if day.end]
    if not (dates and dates[-1]):
        return ""
    return f" ({'until ' if len(dates) > 1 else ''}{_marked(str(dates[-1]), phrases)})"


def _rows(days: list[_Day], measures: Measures, foretold: bool) -> Iterator[_Row]:
    latest = next((day for day in reversed(days) if day.end), None)
    for quiet, group in groupby(days, key=lambda day: day is not latest and day.is_quiet):
        run = list(group)
        if quiet and len(run) > 1:
            miles = sum(exact(day.end.data.get("miles") or 0) for day in run if day.end)
            covered = f" The party covers {measures.distance(miles)}." if miles else ""
            yield _Row(4, f"Days {run[0].number} to {run[-1].number} bring nothing new.{covered}")
        else:
            for day in run:
                yield from _rows_of_day(day, day is latest, foretold)


def _rows_of_day(day: _Day, latest: bool, foretold: bool) -> Iterator[_Row]:
    # With `foretold`, the channel heard each day's weather at the midnight before it. Day 1 had no such midnight.
    weather = day.end.data.get("weather") if latest and day.end and (day.number == 1 or not foretold) else None
    if weather and not any(event.type == "weather.changed" for event in day.events):
        yield _Row(2, f"Weather: {weather}")
    for event in day.events:
        if event.type == "weather.changed" and day.end and not latest:
            continue  # The weather of earlier days would crowd out what happened on them.
        rank = (0 if latest else 4) if event is day.end else 1 if event.importance in _FIRST_TO_KEEP else 3
        if event.type == "note.added":
            yield _Row(rank, f"Note from {event.by}: {event.text}" if event.by else f"Note: {event.text}", _QUOTE)
        elif event.type == "route.changed" and event.by:
            yield _Row(rank, f"{event.text} (Chosen by {event.by})")
        else:
            yield _Row(rank, event.text)
    for member in day.end.data.get("unwell", ()) if latest and day.end else ():
        yield _Row(2, "{name} ({severity}): {summary}".format_map(member), "◦")


def _fitted(rows: list[_Row], room: int, phrases: Collection[str]) -> list[str]:
    # Within a rank the newest come first, since they tell how things stand.
    by_rank = sorted(range(len(rows)), key=lambda index: (rows[index].rank, -index))
    kept: dict[int, str] = {}
    for index in by_rank:
        row = rows[index]
        kept[index] = f"{row.lead} {_marked(row.text, () if row.lead == _QUOTE else phrases)}"
        if (room := room - _size(kept[index])) < 0:
            break
    else:
        return [kept[index] for index in sorted(kept)]
    while room < _size(_more(len(rows))):
        room += _size(kept.popitem()[1])
    return [*(kept[index] for index in sorted(kept)), _more(len(rows) - len(kept))]


def _more(count: int) -> str:
    return f"…and {counted(count, 'more line')}. The journal has it all."


def _marked(text: str, phrases: Collection[str]) -> str:
    """One line with no markup of its own, in which each typed phrase is set as code, apart from the server's words."""
    text = one_line(text)
    typed = [False] * min(len(text), _MOST_IN_A_ROW)
    folded = _folded(text)
    for phrase in phrases:
        start = folded.find(phrase)
        while 0 <= start < len(typed):
            end = min(start + len(phrase), len(typed))
            typed[start:end] = [True] * (end - start)
            start = folded.find(phrase, end)
    pieces = []
    for is_typed, run in groupby(zip(text, typed, strict=False), key=itemgetter(1)):
        piece = "".join(letter for letter, _ in run)
        # Nothing within code is markup but a backtick, which can't be escaped there.
        pieces.append("`{}`".format(piece.replace("`", "'")) if is_typed else _escaped(piece))
    # `allowed_mentions` stops the ping; the zero-width space stops it looking like one.
    return "".join(pieces).replace("@", "@\u200b") + ("…" if len(text) > len(typed) else "")


def _folded(text: str) -> str:
    """In lower case, since a sentence may capitalise a name. Each letter keeps its index, which only `İ` would move."""
    return text.replace("İ", "I").lower()


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _size(row: str) -> int:
    """With its line break, in UTF-16 units, which is the strictest way to count."""
    return len(row.encode("utf-16-le")) // 2 + 1
