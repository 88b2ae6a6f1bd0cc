"""One change to a party, as a Discord message, and what Discord's answers mean."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

import msgspec

from waterskin import __version__
from waterskin.party import Event
from waterskin.rules.amounts import exact
from waterskin.rules.model.measures import MEASURES, Measures
from waterskin.rules.phrases import counted
from waterskin.rules.seam.scene import HOURS_IN_A_DAY
from waterskin.service.webhooks.sender import Outcome, WebhookSender

# Discord's answers for a webhook that was reset or deleted. It restricts an address that keeps calling one.
GONE = (401, 404)
_BAD_REQUEST = 400
# Its codes for a forum that was given no post, and for a post that isn't there.
_NO_THREAD = (220001, 10003)
_THREAD_ADVICE = "For a forum or a thread, add the webhook again with ?thread_id= and the post's id after its address."
# Discord asks for this form, with a URL and a version, and may block other agents.
_USER_AGENT = f"DiscordBot (pkg:generic/waterskin, {__version__})"
MOST_CHARACTERS = 2000
_MOST_IN_A_ROW = 400
_SUPPRESS_EMBEDS = 4
# What starts markup, a link, an emoji or a mention within a line. Headings and lists need the line's start,
# which is always ours.
_MARKUP = re.compile(r"[\\*_~`|\[\]<>/#]|:(?! )")
_FIRST_TO_KEEP = ("member.died", "schedule.paused", "supplies.out", "supplies.low", "party.undone", "route.arrived")


class _Row(NamedTuple):
    rank: int  # when the report is too long, the lowest are kept
    text: str


class _Day(NamedTuple):
    number: int
    events: list[Event]

    @property
    def end(self) -> Event | None:
        return self.events[-1] if self.events[-1].type == "day.ended" else None

    @property
    def is_quiet(self) -> bool:
        return bool(self.end) and all(event.type in ("day.ended", "weather.changed") for event in self.events)


class _Refusal(msgspec.Struct):
    message: str
    code: int


async def post(sender: WebhookSender, copied: str, body: bytes, headers: dict[str, str]) -> Outcome:
    """Posts a report. Sending a bad request again would only hold up the reports behind it."""
    outcome = await sender.post(address(copied), body, headers | {"user-agent": _USER_AGENT}, read_refusal=True)
    outcome = outcome._replace(gone=outcome.status in GONE, skip=outcome.status == _BAD_REQUEST)
    try:
        refusal = msgspec.json.decode(outcome.refusal, type=_Refusal)
    except (msgspec.DecodeError, UnicodeError):
        return outcome
    error = f"Discord answered {outcome.status}: {_one_line(refusal.message).rstrip('.')}."
    if refusal.code in _NO_THREAD:
        return outcome._replace(error=f"{error} {_THREAD_ADVICE}", gone=True, skip=False)
    return outcome._replace(error=f"{error} That report was left out." if outcome.skip else error)


def address(copied: str) -> str:
    """Where to post, from the address that Discord's settings give."""
    parts = urlsplit(copied)
    # Without a version Discord uses an old one, whose `Retry-After` is in milliseconds.
    path = re.sub("^/api/webhooks/", "/api/v10/webhooks/", parts.path)
    # Without `wait`, it answers with success even for a message that it didn't save.
    query = [*(pair for pair in parse_qsl(parts.query) if pair[0] != "wait"), ("wait", "true")]
    return parts._replace(path=path, query=urlencode(query)).geturl()


def report(
    party_name: str, events: Sequence[Event], types: Collection[str] | None = None, units: str = "imperial"
) -> dict[str, Any] | None:
    """The message for all the events of one change, or None if those of the wanted `types` hold no news."""
    days = [
        _Day(number, news)
        for number, happened in _by_day(events)
        if (
            news := [
                each for each in happened if each.text and not each.quiet and (types is None or each.type in types)
            ]
        )
    ]
    if not days:
        return None
    heading = f"**{_plain(party_name) or 'The party'}**, {_span(days)}"
    content = "\n".join([heading, *_fitted(list(_rows(days, MEASURES[units])), MOST_CHARACTERS - _size(heading))])
    return {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}


def _by_day(events: Sequence[Event]) -> list[tuple[int, list[Event]]]:
    """Midnight belongs to the day that ends until that end is told, and from then on to the next."""
    ends = {event.hour: index for index, event in enumerate(events) if event.type == "day.ended"}
    days: dict[int, list[Event]] = {}
    for index, event in enumerate(events):
        days.setdefault(event.hour // HOURS_IN_A_DAY + (index > ends.get(event.hour, -1)), []).append(event)
    return list(days.items())


def _span(days: list[_Day]) -> str:
    # What is told at the stroke of midnight, such as the coming weather, doesn't make this the next day's report.
    if len(days) > 1 and days[-1].events[-1].hour == (days[-1].number - 1) * HOURS_IN_A_DAY:
        days = days[:-1]
    first, last = days[0].number, days[-1].number
    return f"day {last}" if first == last else f"days {first} to {last}"


def _rows(days: list[_Day], measures: Measures) -> Iterator[_Row]:
    latest = next((day for day in reversed(days) if day.end), None)
    for quiet, group in groupby(days, key=lambda day: day is not latest and day.is_quiet):
        run = list(group)
        if quiet and len(run) > 1:
            miles = sum(exact(day.end.data.get("miles") or 0) for day in run if day.end)
            covered = f" The party covers {measures.distance(miles)}." if miles else ""
            yield _Row(4, f"• Days {run[0].number} to {run[-1].number} bring nothing new.{covered}")
        else:
            for day in run:
                yield from _rows_of_day(day, day is latest)


def _rows_of_day(day: _Day, latest: bool) -> Iterator[_Row]:
    # A day's weather is told at the midnight before it, which was often in the last report.
    weather = day.end.data.get("weather") if latest and day.end else None
    if weather and not any(event.type == "weather.changed" for event in day.events):
        yield _Row(2, f"• {_plain(f'Weather: {weather}')}")
    for event in day.events:
        if event.type == "weather.changed" and day.end and not latest:
            continue  # The weather of earlier days would crowd out what happened on them.
        rank = (0 if latest else 4) if event is day.end else 1 if event.type in _FIRST_TO_KEEP else 3
        yield _Row(rank, f"• {_plain(event.text)}")
    for member in day.end.data.get("unwell", ()) if latest and day.end else ():
        yield _Row(2, f"◦ {_plain('{name} ({severity}): {summary}'.format_map(member))}")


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


def _one_line(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _MOST_IN_A_ROW else text[: _MOST_IN_A_ROW - 1] + "…"


def _plain(text: str) -> str:
    # `allowed_mentions` stops the ping; the zero-width space stops it looking like one.
    return _MARKUP.sub(r"\\\g<0>", _one_line(text)).replace("@", "@\u200b")


def _size(row: str) -> int:
    """With its line break, in UTF-16 units, which is the strictest way to count."""
    return len(row.encode("utf-16-le")) // 2 + 1
