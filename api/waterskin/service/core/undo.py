"""Undo. Each change to play leaves a snapshot of the party before it; going back is a new version.

The newest `DEPTH` changes can each be undone, and so can the newest `DEPTH` that weren't a player's. Older changes by
players are folded, so that each run of them is one step. The history thus never has more than 3 * `DEPTH` + 1 marks.
"""

from itertools import count
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from waterskin.rules.input.fields import Hour, Input
from waterskin.rules.refusal import NotAllowed
from waterskin.service.record import History, Mark

DEPTH = 60
_VERSIONS_KEPT = 10  # A state gains another version each time that undo comes back to it, so these are capped.
_REACH = (
    f"Undo reaches back {DEPTH} changes, not counting the players', and never past an import. "
    "A split or a merge can be taken back only between linked groups, and as a step of its own."
)


class Undo(Input, kw_only=True):
    """How far to go back. With neither field, by one step, which the journal's `undo` describes."""

    to_version: Annotated[int, Meta(ge=1, le=2**53 - 1, description="Back to how it stood then.")] | UnsetType = UNSET
    to_hour: Annotated[Hour, Meta(description="Takes back each whole change that went past it.")] | UnsetType = UNSET

    example = {}
    schema_rules = {"not": {"required": ["to_version", "to_hour"]}}

    def __post_init__(self) -> None:
        if self.to_version is not UNSET and self.to_hour is not UNSET:
            raise ValueError("give `to_version` or `to_hour`, not both")


def remember(
    history: History, hour: int, last_seq: int, new_version: int, by_player: bool, attachments: tuple[str, ...] = ()
) -> int:
    """Marks the state that is being left, and gives the slot for its snapshot."""
    new = Mark(hour, history.versions, last_seq, by_players=int(by_player), attachments=attachments)
    history.marks, history.versions = _within_reach([*history.marks, new]), [new_version]
    taken = {mark.slot for mark in history.marks}
    new.slot = next(slot for slot in count() if slot not in taken)
    return new.slot


def _within_reach(marks: list[Mark]) -> list[Mark]:
    not_by_players = [index for index, mark in enumerate(marks) if not mark.by_players]
    if len(not_by_players) > DEPTH:
        marks = marks[not_by_players[-DEPTH - 1] + 1 :]
    older: list[Mark] = []
    for mark in marks[:-DEPTH]:
        # A run keeps its first mark, so that undoing it stops short of the game master's change before it.
        if mark.by_players and older and older[-1].by_players:
            older[-1].by_players += mark.by_players
        else:
            older.append(mark)
    return older + marks[-DEPTH:]


def in_words(marks: list[Mark]) -> str:
    """What going back to the first of these takes back."""
    if regrouped := marks[0].regrouped:
        return f"the {regrouped.kind}"
    changes = sum(mark.changes for mark in marks)
    if changes == 1:
        return "the latest change"
    return f"{changes:,} changes by players" if all(mark.by_players for mark in marks) else f"{changes:,} changes"


def find(history: History, undo: Undo, hour: int | None) -> int | None:
    """The index of the mark to go back to, or None if the party is there already. A damaged party has no `hour`."""
    # A split or a merge changes another group too, so only a plain undo takes one back.
    first = max((index + 1 for index, mark in enumerate(history.marks) if mark.regrouped), default=0)
    marks = history.marks[first:]
    if undo.to_version is not UNSET:
        if undo.to_version in history.versions:
            return None
        fitting = [index for index, mark in enumerate(marks, first) if undo.to_version in mark.versions]
        fault = f"`to_version`: version {undo.to_version} is too old, was undone, or is yet to come."
    elif undo.to_hour is not UNSET:
        if hour is not None and hour <= undo.to_hour:
            return None
        fitting = [index for index, mark in enumerate(marks, first) if mark.hour <= undo.to_hour]
        fault = f"`to_hour`: the earliest within reach is {marks[0].hour if marks else hour or 0}."
    else:
        fitting, fault = list(range(len(history.marks))), "There is nothing to undo."
    if not fitting:
        raise NotAllowed(f"{fault} {_REACH}")
    return fitting[-1]


def stand_still(history: History, new_version: int) -> None:
    """The party has a new version, through a change that is none of its own and so no step of undo."""
    first, *later = history.versions
    history.versions = [first, *later[-DEPTH:], new_version]


def go_back(history: History, index: int, new_version: int) -> None:
    first, *later = history.marks[index].versions
    history.versions = [first, *later[2 - _VERSIONS_KEPT :], new_version]
    del history.marks[index:]
