"""Every type of event that play can tell, so that a misspelt one is noticed."""

from typing import TYPE_CHECKING, Literal

from waterskin.rules.registry import RULES_INFO
from waterskin.rules.seam.info import all_events

COMMON_EVENTS = {
    "day.ended": "A day ended. Its data has the days of food and water left, and who is unwell.",
    "member.died": "A member died.",
    "supplies.low": "A day ended with under three days of food or water left.",
    "supplies.out": "A shortage began: somebody couldn't draw what they should.",
    "supplies.shared": "Food or water was gained that these supplies can't keep, so it was shared out.",
    "conditions.changed": "Conditions were set, or passing ones ended.",
    "member.fed": "Food or water came from outside the supplies.",
    "member.ate": "A member ate or drank on a tabletop's sheet.",
    "member.added": "A member joined.",
    "member.changed": "A member's name, stats, needs or conditions were edited.",
    "member.removed": "A member left.",
    "member.status-set": "The game master set a member's status.",
    "note.added": "Somebody wrote in the journal.",
    "secret.kept": "Something happened that only the game master may know. Players get this in its place.",
    "party.changed": "The party's name, units, options or rules were changed.",
    "party.split": "Some members left as a party of their own. Both parties tell of it.",
    "party.merged": "One party joined another. Both parties tell of it.",
    "party.undone": "The game master took back one change or more. Their events stay in the journal.",
    "schedule.paused": "The schedule paused itself. Its text says why.",
}
EVENT_TYPES = all_events(COMMON_EVENTS, *(info.events for info in RULES_INFO))

if TYPE_CHECKING:
    EventType = str
else:
    EventType = Literal[tuple(EVENT_TYPES)]
