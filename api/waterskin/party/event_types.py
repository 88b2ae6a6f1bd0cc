"""Every type of event that play can tell, so that a misspelt one is noticed."""

from typing import TYPE_CHECKING, Any, Literal

from waterskin.rules.model.event import Event, EventInfo
from waterskin.rules.registry import RULES_INFO
from waterskin.rules.seam.info import all_events
from waterskin.rules.seam.scene import day_at

COMMON_EVENTS = {
    "day.ended": EventInfo(
        "routine",
        "A day ended. Its data has `day`, `food_days`, `water_days` and `unwell`. Where they apply, it also has "
        "`fodder_days`, `date`, `weather`, `miles`, `miles_left` and `fire`.",
    ),
    "member.died": EventInfo("death", "A member died. Its data has the `cause`."),
    "supplies.low": EventInfo(
        "alarm",
        "A day ended with under three days of food, water or fodder left. It is told once, and not if that has "
        "run out. Its data has `resource` and `days`.",
    ),
    "supplies.out": EventInfo(
        "alarm",
        "A shortage began: somebody couldn't draw what they should. Chosen short rations are no shortage. "
        "Its data has `resource` and `members`.",
    ),
    "supplies.shared": EventInfo(
        "news",
        "Food or water was gained that these supplies can't keep, so it was shared out. "
        "Its data has `resource`, `surplus` and `unit`.",
        usual=True,
    ),
    "conditions.changed": EventInfo(
        "news",
        "Conditions were set, or passing ones ended. Its data has `conditions`. When they are set, it also has "
        "`for_hours`, `until_midnight` and `no_effect`.",
    ),
    "member.fed": EventInfo(
        "news", "Food or water came from outside the supplies. Its data has `food` and `water`.", usual=True
    ),
    "member.ate": EventInfo(
        "news", "A member ate or drank on a tabletop's sheet. Its data has `rations` and `pints`, below 0 for a refund."
    ),
    "member.added": EventInfo("news", "A member joined."),
    "member.changed": EventInfo("bookkeeping", "A member's name, stats, needs or conditions were edited."),
    "member.removed": EventInfo("news", "A member left."),
    "member.status-set": EventInfo("news", "The game master set a member's status. Its data has the `status`."),
    "member.afflicted": EventInfo("health", "A member was given an affliction. Its data has `name` and `until_hour`."),
    "member.cured": EventInfo("health", "An affliction was cured, or ran its time. Its data has its `name`."),
    "supplies.lost": EventInfo(
        "news",
        "A share of the food or water was lost. Its data has `food` and `water`, with `lines` for a stock, or `points` "
        "and `held` for ration points.",
    ),
    "note.added": EventInfo("news", "Somebody wrote in the journal. Its data says if it is `secret`.", undoable=False),
    "secret.kept": EventInfo(
        "bookkeeping", "Something happened that only the game master may know. Players get this in its place."
    ),
    "party.changed": EventInfo(
        "bookkeeping",
        "The party's name, units, options or rules were changed. Its data has the new `name`, `units`, `options` "
        "or `ruleset`.",
    ),
    "party.split": EventInfo(
        "milestone",
        "Some members left as a party of their own. Both parties tell of it. Its data has the `members`, and in "
        "`without` the party rules that they lost.",
    ),
    "party.merged": EventInfo(
        "milestone",
        "One party joined another. Both parties tell of it. Its data has the `members`, and in the party that was "
        "joined `renamed`, the new ids by the old.",
    ),
    "party.undone": EventInfo(
        "milestone",
        "The game master took back one change or more. Their events stay in the journal, after `after_seq`. "
        "Its data also has `changes`, `to_version` and `from_hour`, which is null if the party was damaged.",
        undoable=False,
    ),
    "world.shared": EventInfo("bookkeeping", "The game master chose whose world the groups share.", undoable=False),
    "world.kept": EventInfo(
        "news", "An undo left the world as it is, since another group had changed it later.", undoable=False
    ),
    "schedule.paused": EventInfo(
        "alarm",
        "The schedule paused itself. Its text says why. The `cause` in its data is `event` (with `types`), `halted` "
        "(by an encounter), `outage`, `refused` or `ended`. A pause after a merge has none.",
        undoable=False,
    ),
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
