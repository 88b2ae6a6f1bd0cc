"""Events that were stored in formats 1 and 2 lack some fields, and gain them as they are read."""

from collections.abc import Sequence
from typing import Any, Protocol

import msgspec

from waterskin.party.event_types import event_info
from waterskin.rules.model.event import Event
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, day_at


class Timed(Protocol):
    hour: int
    type: str


def needs_later_events(event: Timed) -> bool:
    """Whether its day depends on what follows it, since midnight is the old day's until that day's end is told."""
    return event.hour > 0 and event.hour % HOURS_IN_A_DAY == 0 and event.type not in ("day.ended", "party.undone")


def days_of(events: Sequence[Timed]) -> list[int]:
    """The game day of each in a run of the journal, oldest first."""
    days, ended_at = [], None
    for event in reversed(events):
        if event.type == "day.ended":
            ended_at = event.hour
        elif event.hour != ended_at or not needs_later_events(event):
            ended_at = None
        days.append(day_at(event.hour if ended_at is None else event.hour - 1))
    return days[::-1]


def completed(stored: dict[str, Any], day: int) -> Event:
    info = event_info(stored["type"])
    added = {"day": day, "importance": info.importance, "undoable": info.undoable}
    return msgspec.convert(added | stored, Event, strict=False)
