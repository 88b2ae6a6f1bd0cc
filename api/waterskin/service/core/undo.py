"""Undo. Each change to play leaves a snapshot of the party before it; going back is a new version."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from waterskin.rules.input.fields import Hour, Input
from waterskin.rules.refusal import NotAllowed
from waterskin.service.record import History, Mark

DEPTH = 60
_VERSIONS_KEPT = 10  # A state gains another version each time that undo comes back to it, so these are capped.
_REACH = f"Undo reaches back {DEPTH} changes, and never past a split, a merge or an import."


class Undo(Input, kw_only=True):
    """How far to go back. With neither field, by one change."""

    to_version: Annotated[int, Meta(ge=1, le=2**53 - 1, description="Back to how it stood then.")] | UnsetType = UNSET
    to_hour: Annotated[Hour, Meta(description="Takes back each whole change that went past it.")] | UnsetType = UNSET

    example = {}
    schema_rules = {"not": {"required": ["to_version", "to_hour"]}}

    def __post_init__(self) -> None:
        if self.to_version is not UNSET and self.to_hour is not UNSET:
            raise ValueError("give `to_version` or `to_hour`, not both")


def remember(history: History, hour: int, last_seq: int, new_version: int) -> int:
    """Marks the state that is being left, and gives the slot for its snapshot."""
    if len(history.marks) == DEPTH:
        del history.marks[0]
        history.first_slot = slot_of(history, 1)
    history.marks.append(Mark(hour, history.versions, last_seq))
    history.versions = [new_version]
    return slot_of(history, len(history.marks) - 1)


def slot_of(history: History, index: int) -> int:
    return (history.first_slot + index) % DEPTH


def find(history: History, undo: Undo, hour: int | None) -> int | None:
    """The index of the mark to go back to, or None if the party is there already. A damaged party has no `hour`."""
    if undo.to_version is not UNSET:
        if undo.to_version in history.versions:
            return None
        fitting = [index for index, mark in enumerate(history.marks) if undo.to_version in mark.versions]
        fault = f"`to_version`: version {undo.to_version} is too old, was undone, or is yet to come."
    elif undo.to_hour is not UNSET:
        if hour is not None and hour <= undo.to_hour:
            return None
        fitting = [index for index, mark in enumerate(history.marks) if mark.hour <= undo.to_hour]
        fault = f"`to_hour`: the earliest within reach is {history.marks[0].hour if history.marks else hour or 0}."
    else:
        fitting, fault = list(range(len(history.marks))), "There is nothing to undo."
    if not fitting:
        raise NotAllowed(f"{fault} {_REACH}")
    return fitting[-1]


def go_back(history: History, index: int, new_version: int) -> None:
    first, *later = history.marks[index].versions
    history.versions = [first, *later[2 - _VERSIONS_KEPT :], new_version]
    del history.marks[index:]
