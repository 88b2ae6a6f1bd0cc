"""One line in the journal for several members to whom the rules do the very same thing in one hour."""

from collections import defaultdict
from collections.abc import Hashable, Mapping

from msgspec import UNSET

from waterskin.rules.model.event import Event
from waterskin.rules.model.member import Member
from waterskin.rules.phrases import listed


def merge_like_lines(events: list[Event], members: list[Member], step_of: Mapping[int, int]) -> None:
    """The first such event names the others, whose own go quiet. No event is added, so programs count alike."""
    names = {member.id: member.name for member in members}
    alike: defaultdict[Hashable, dict[str, Event]] = defaultdict(dict)
    for event in events:
        if event.member in names and _can_merge(event) and event.text.startswith(name := names[event.member]):
            when = step_of[id(event)], event.hour, event.day
            alike[when, event.type, event.text.removeprefix(name)].setdefault(event.member, event)
    for told in alike.values():
        if len(told) > 1:
            first, *others = told.values()
            first.text += f" The same goes for {listed([names[each] for each in told][1:])}."
            for event in others:
                event.quiet = True


def _can_merge(event: Event) -> bool:
    """A roll is the member's own story, and a death always gets its line."""
    return event.importance == "health" and not (event.quiet or event.rolls) and event.public is UNSET
