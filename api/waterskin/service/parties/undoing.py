"""Taking a party back to a snapshot. A split or a merge is taken back in both of its groups, in one commit."""

from waterskin.rules.input.reading import read
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.scene import HOURS_IN_A_DAY
from waterskin.service.core import member_tokens, undo
from waterskin.service.core.calls import Call
from waterskin.service.core.draft import Draft
from waterskin.service.core.repository import PartyRepository
from waterskin.service.record import Record, Regrouped, open_record, open_without_attachments
from waterskin.service.refusals import Busy, Damaged, NoSuchParty
from waterskin.service.schedules.schedules import resume
from waterskin.store.base import Store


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
        await _go_back(repository, side, len(side.record.history.marks) - 1, echo=side is other)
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
        raise NotAllowed(_why_not(ours, None)) from None
    if theirs := _their_side(ours, other.record):
        return other, theirs
    raise NotAllowed(_why_not(ours, other.record))


async def obstacle(store: Store, record: Record) -> str | None:
    """Why a plain undo would be refused, if its step is a split or merge."""
    marks = record.history.marks
    if not marks or (ours := marks[-1].regrouped) is None:
        return None
    try:
        stored = (await store.load(ours.other)).record
        other = None if stored is None else open_record(stored)
        return None if other and _their_side(ours, other) else _why_not(ours, other)
    except Damaged:
        return f"The {ours.kind} can't be undone, because the other group is damaged."


def _their_side(ours: Regrouped, other: Record) -> Regrouped | None:
    """Only while it is the other group's latest change."""
    marks = other.history.marks
    return theirs if marks and (theirs := marks[-1].regrouped) and theirs.id == ours.id else None


def _why_not(ours: Regrouped, other: Record | None) -> str:
    if other is None:
        return f"The {ours.kind} can't be undone, because the other group has been deleted."
    name = open_without_attachments(other.party).name
    within_reach = any(mark.regrouped and mark.regrouped.id == ours.id for mark in other.history.marks)
    advice = "Undo those changes there first." if within_reach else "Move the members or supplies back instead."
    return f"The {ours.kind} can't be undone, because {name} has changed since. {advice}"


async def _go_back(repository: PartyRepository, draft: Draft, index: int, *, echo: bool = False) -> None:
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
    data |= {"echo": True} if echo else {}
    draft.tell("party.undone", text, changes=sum(each.changes for each in undone), **data)


def _hour_unless_damaged(draft: Draft) -> int | None:
    """Undo doesn't need the present party, so it can rescue one that can't be opened."""
    try:
        return draft.party.hour
    except Damaged:
        return None
