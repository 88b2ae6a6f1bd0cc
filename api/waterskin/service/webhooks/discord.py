"""One change to a party, as a Discord message."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from waterskin.party import Event
from waterskin.rules.phrases import counted
from waterskin.rules.seam.scene import HOURS_IN_A_DAY

# Discord's answers for a webhook that was reset or deleted. It restricts an address that keeps calling one.
GONE = (401, 404)
MOST_CHARACTERS = 2000
_MOST_IN_A_ROW = 300
_SUPPRESS_EMBEDS = 4
# What starts markup, a link, an emoji or a mention within a line. Headings and lists need the line's start,
# which is always ours.
_MARKUP = re.compile(r"[\\*_~`|\[\]<>/#]|:(?! )")
_FIRST_TO_KEEP = ("member.died", "schedule.paused", "supplies.out", "supplies.low", "party.undone")


class _Row(NamedTuple):
    rank: int  # when the report is too long, the lowest are kept
    text: str


def address(copied: str) -> str:
    """Where to post, from the address that Discord's settings give."""
    parts = urlsplit(copied)
    # Without a version Discord uses an old one, whose `Retry-After` is in milliseconds.
    path = re.sub("^/api/webhooks/", "/api/v10/webhooks/", parts.path)
    # Without `wait`, it answers with success even for a message that it didn't save.
    query = [*(pair for pair in parse_qsl(parts.query) if pair[0] != "wait"), ("wait", "true")]
    return parts._replace(path=path, query=urlencode(query)).geturl()


def report(party_name: str, events: Sequence[Event]) -> dict[str, Any]:
    first, last = _day(events[0]), _day(events[-1])
    days = f"day {last}" if first == last else f"days {first} to {last}"
    heading = f"**{_plain(party_name) or 'The party'}**, {days}"
    content = "\n".join([heading, *_fitted(_rows(events), MOST_CHARACTERS - _size(heading))])
    return {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}


def _day(event: Event) -> int:
    """An event bears the end of its hour, so midnight belongs to the day that it ends."""
    return max(event.hour - 1, 0) // HOURS_IN_A_DAY + 1


def _rows(events: Sequence[Event]) -> list[_Row]:
    evening = next((event for event in reversed(events) if event.type == "day.ended"), None)
    rows = []
    for event in events:
        rank = 0 if event is evening else 1 if event.type in _FIRST_TO_KEEP else 4 if event.type == "day.ended" else 3
        rows.append(_Row(rank, f"• {_plain(event.text)}"))
        if event is evening:
            for member in event.data.get("unwell", ()):
                rows.append(_Row(2, f"◦ {_plain('{name} ({severity}): {summary}'.format_map(member))}"))
    return rows


def _fitted(rows: list[_Row], room: int) -> list[str]:
    if sum(_size(row.text) for row in rows) <= room:
        return [row.text for row in rows]
    room -= _size(_more(len(rows)))
    kept = []
    # Within a rank the newest come first, since they tell how things stand.
    for index in sorted(range(len(rows)), key=lambda index: (rows[index].rank, -index)):
        if (room := room - _size(rows[index].text)) < 0:
            break
        kept.append(index)
    return [*(rows[index].text for index in sorted(kept)), _more(len(rows) - len(kept))]


def _more(count: int) -> str:
    return f"…and {counted(count, 'more line')}. The journal has it all."


def _plain(text: str) -> str:
    text = " ".join(text.split())
    if len(text) > _MOST_IN_A_ROW:
        text = text[: _MOST_IN_A_ROW - 1] + "…"
    # `allowed_mentions` stops the ping; the zero-width space stops it looking like one.
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def _size(row: str) -> int:
    """With its line break, in UTF-16 units, which is the strictest way to count."""
    return len(row.encode("utf-16-le")) // 2 + 1
