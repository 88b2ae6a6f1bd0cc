"""Every type of event that play can tell, so that a misspelt one is noticed."""

from typing import TYPE_CHECKING, Any, Literal

from waterskin.rules.model.event import Event, EventInfo
from waterskin.rules.registry import RULES_INFO
from waterskin.rules.seam.info import all_events
from waterskin.rules.seam.scene import day_at

COMMON_EVENTS = {
    "day.ended": EventInfo("routine", "A day ended. Its data has the days of food and water left, and who is unwell."),
    "member.died": EventInfo("death", "A member died."),
    "supplies.low": EventInfo("alarm", "A day ended with under three days of food, water or fodder left."),
    "supplies.out": EventInfo("alarm", "A shortage began: somebody couldn't draw what they should."),
    "supplies.shared": EventInfo(
        "news", "Food or water was gained that these supplies can't keep, so it was shared out.", usual=True
    ),
    "conditions.changed": EventInfo("news", "Conditions were set, or passing ones ended."),
    "member.fed": EventInfo("news", "Food or water came from outside the supplies.", usual=True),
    "member.ate": EventInfo("news", "A member ate or drank on a tabletop's sheet."),
    "member.added": EventInfo("news", "A member joined."),
    "member.changed": EventInfo("bookkeeping", "A member's name, stats, needs or conditions were edited."),
    "member.removed": EventInfo("news", "A member left."),
    "member.status-set": EventInfo("news", "The game master set a member's status."),
    "member.afflicted": EventInfo("health", "A member was given an affliction."),
    "member.cured": EventInfo("health", "An affliction was cured, or ran its time."),
    "supplies.lost": EventInfo("news", "A share of the food or water was lost."),
    "note.added": EventInfo("news", "Somebody wrote in the journal.", undoable=False),
    "secret.kept": EventInfo(
        "bookkeeping", "Something happened that only the game master may know. Players get this in its place."
    ),
    "party.changed": EventInfo("bookkeeping", "The party's name, units, options or rules were changed."),
    "party.split": EventInfo("milestone", "Some members left as a party of their own. Both parties tell of it."),
    "party.merged": EventInfo("milestone", "One party joined another. Both parties tell of it."),
    "party.undone": EventInfo(
        "milestone", "The game master took back one change or more. Their events stay in the journal.", undoable=False
    ),
    "world.shared": EventInfo("bookkeeping", "The game master chose whose world the groups share.", undoable=False),
    "world.kept": EventInfo(
        "news", "An undo left the world as it is, since another group had changed it later.", undoable=False
    ),
    "schedule.paused": EventInfo("alarm", "The schedule paused itself. Its text says why.", undoable=False),
}
EVENT_TYPES = all_events(COMMON_EVENTS, *(info.events for info in RULES_INFO))

# An imported journal may hold any type.
_UNKNOWN = EventInfo("news", "")

if TYPE_CHECKING:
    EventType = str
else:
    EventType = Literal[tuple(EVENT_TYPES)]


def event_info(type: str) -> EventInfo:
    return EVENT_TYPES.get(type, _UNKNOWN)


def new_event(hour: int, type: str, text: str, **data: Any) -> Event:
    """An event that is told outside play, and so has no scene. The journal gives it its number."""
    info = event_info(type)
    return Event(0, hour, day_at(hour), type, text, info.importance, info.undoable, data=data)
