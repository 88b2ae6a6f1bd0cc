"""Taking a party back to a snapshot. A split or a merge is taken back in both of its groups, in one commit."""

from waterskin.rules.input.reading import read
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.scene import HOURS_IN_A_DAY
from waterskin.service.core import member_tokens, undo
from waterskin.service.core.calls import Call
from waterskin.service.core.draft import Draft
from waterskin.service.core.repository import PartyRepository
from waterskin.service.record import Regrouped
from waterskin.service.refusals import Busy, Damaged, NoSuchParty
from waterskin.service.schedules.schedules import resume


async def take_back(repository: PartyRepository, draft: Draft, call: Call) -> None:
    history = draft.record.history
    index = undo.find(history, read(call.json(), undo.Undo), _hour_unless_damaged(draft))
    if index is None:
        return
    if (ours := history.marks[index].regrouped) is None:
        await _go_back(repository, draft, index)
        return
    other, theirs = await _other_group(repository, draft, ours, call)
    for side, regrouped in ((draft, ours), (other, theirs)):
        member_tokens.follow(side.tokens, regrouped.arrived, side.id, regrouped.other)
    for side, regrouped in ((draft, ours), (other, theirs)):
        await _go_back(repository, side, len(side.record.history.marks) - 1)
        if regrouped.paused_reason:
            resume(side, regrouped.paused_reason)
    draft.others.append(other)


async def _other_group(
    repository: PartyRepository, draft: Draft, ours: Regrouped, call: Call
) -> tuple[Draft, Regrouped]:
    """Refuses unless it stands just as the split or merge left it."""
    try:
        other = await repository.draft(ours.other, Call(call.credential, needs=call.needs), beside=draft)
    except NoSuchParty:
        raise NotAllowed(f"The {ours.kind} can't be undone, because the other group has been deleted.") from None
    marks = other.record.history.marks
    if marks and (theirs := marks[-1].regrouped) and theirs.id == ours.id:
        return other, theirs
    within_reach = any(mark.regrouped and mark.regrouped.id == ours.id for mark in marks)
    advice = "Undo those changes there first." if within_reach else "Move the members back instead."
    raise NotAllowed(f"The {ours.kind} can't be undone, because {other.party.name} has changed since. {advice}")


async def _go_back(repository: PartyRepository, draft: Draft, index: int) -> None:
    from_hour, undone = _hour_unless_damaged(draft), draft.record.history.marks[index:]
    mark = undone[0]
    # If another writer has reused the snapshot's slot since, the commit fails and this runs again.
    snapshot = await repository.store.snapshot(draft.id, mark.slot)
    attachments = await repository.attachments.load(draft.id, draft.record, mark.attachments)
    if snapshot is None:
        raise Busy("The party changed while it was being undone. Try again.")
    draft.restore(index, snapshot, attachments)
    day, hour = divmod(draft.party.hour, HOURS_IN_A_DAY)
    text = f"The game master takes back {undo.in_words(undone)}. It is hour {hour} of day {day + 1}."
    data = {"to_version": mark.versions[-1], "from_hour": from_hour, "after_seq": mark.last_seq}
    draft.tell("party.undone", text, changes=sum(each.changes for each in undone), **data)


def _hour_unless_damaged(draft: Draft) -> int | None:
    """Undo doesn't need the present party, so it can rescue one that can't be opened."""
    try:
        return draft.party.hour
    except Damaged:
        return None
