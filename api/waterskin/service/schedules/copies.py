"""The copies of a `whole_campaign` schedule. Each ticks alone, and the groups meet only when one is set."""

from collections.abc import Sequence
from copy import deepcopy
from typing import NamedTuple

from msgspec import structs

from waterskin.service.core.draft import Draft
from waterskin.service.record import Schedule, existing_record
from waterskin.service.refusals import Damaged, NoSuchParty
from waterskin.store.base import Store


class Group(NamedTuple):
    """A group whose copy is being set."""

    draft: Draft
    old: Schedule | None
    new: Schedule

    @property
    def was_running(self) -> bool:
        return self.old is not None and self.old.next_at is not None

    @property
    def level_hour(self) -> int:
        """Where it stands, or would stand if it had caught up."""
        return max(self.draft.party.hour, self.new.level_hour or 0)


def has_copy(draft: Draft) -> bool:
    return bool(draft.record.schedule and draft.record.schedule.whole_campaign)


def is_to_be_paused(theirs: Schedule | None, ours: Group) -> bool:
    """The game master pauses and resumes all the copies, but a copy that paused itself waits for its own group."""
    was_paused = theirs is not None and theirs.next_at is None
    if theirs and was_paused and theirs.paused_itself:
        return True
    if ours.new.next_at is not None:
        return False
    if theirs and theirs.whole_campaign:
        return was_paused or ours.was_running or ours.old is None
    return not ours.new.paused_itself


def fall_in(groups: Sequence[Group]) -> None:
    """Each copy that starts now ticks with those that were running, and one that was paused catches up with them."""
    playing = [each for each in groups if each.draft.party.members]
    running = [each for each in playing if each.was_running and each.new.next_at and not each.new.halted]
    # The one that is least far on sets the pace, since another may have played ahead at the table.
    leader = min(running, key=lambda each: each.level_hour, default=None)
    for group in groups:
        old, new = group.old, group.new
        if group.was_running or new.next_at is None:
            continue
        next_at = leader.new.next_at if leader else None
        if new.halted:
            new.halted = structs.replace(new.halted, next_at=next_at)
        else:
            new.next_at = next_at or new.next_at
        if old and leader:
            new.level_hour = leader.level_hour
        elif old and old.paused_itself:
            new.level_hour = max((each.level_hour for each in playing if each is not group), default=None)
        if not new.halted and (new.level_hour or 0) <= group.draft.party.hour:
            new.level_hour = None


async def copy_to_new_group(store: Store, draft: Draft, new: Draft) -> None:
    """Those who split off are at the hour of the group that they left, so they take its copy if it has one."""
    if has_copy(draft):
        new.set_schedule(deepcopy(draft.record.schedule))
        return
    for party_id in draft.campaign.record.parties if draft.campaign else ():
        try:
            schedule = existing_record(await store.load(party_id)).schedule
        except (Damaged, NoSuchParty):
            continue
        if schedule and schedule.whole_campaign and not (schedule.halted or schedule.paused_itself):
            new.set_schedule(structs.replace(schedule, level_hour=None))
            return
