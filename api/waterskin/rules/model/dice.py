"""Dice as a function of (seed, hour, member, purpose, count): the same history gives the same rolls."""

from collections.abc import Iterable
from hashlib import shake_256
from struct import unpack
from typing import Annotated, Protocol

from msgspec import UNSET, Meta, Struct, UnsetType

from waterskin.rules.refusal import NotAllowed


class Clock(Protocol):
    """Whatever holds the hour. In play that is the party itself, and nothing keeps a copy."""

    hour: int


class Roll(Struct, gc=False):
    """One throw. `total` is the faces plus the bonus; the event's sentence says which side of `target` is good."""

    purpose: str
    dice: str
    faces: list[int]
    bonus: int
    total: int
    target: int | None
    each: Annotated[
        bool, Meta(description="Each face is held against `target` by itself, so `total` means nothing.")
    ] = False


class NeededRoll(Struct):
    """A roll that the table must make before a request can go through."""

    member: Annotated[str | None, Meta(description="The id of who rolls. Null if it is the party's roll.")]
    purpose: str
    label: Annotated[str, Meta(description="The roll in a game master's words: `Constitution save against thirst`.")]
    dice: Annotated[str, Meta(description="Such as `2d6`. Add a face for each to `rolls`, or one null.")]
    text: Annotated[str, Meta(description="The label with the target: `Constitution save against thirst, DC 15`.")]
    bonus: int | UnsetType = UNSET
    target: int | UnsetType = UNSET


def _with_target(label: str, sides: int, target: int | None) -> str:
    if target is None:
        return label
    if "at or under" in label:
        return f"{label.removesuffix(' the target')} {target}"
    return f"{label}, {'DC' if sides == 20 else 'target'} {target}"


class TableDiceRefusal(NotAllowed):
    """The fault is in the request's `rolls`, so it stops the whole request, even from within a standing order."""


class RollNeeded(TableDiceRefusal):
    """The table rolls its own dice, and `rolls` has run out."""

    def __init__(self, roll: NeededRoll) -> None:
        super().__init__(roll)
        self.roll = roll

    def __str__(self) -> str:
        return f"The table must roll {self.roll.dice} ({self.roll.label}). Add that to `rolls`, and ask again."


def faces_of(seed: int, hour: int, who: str, purpose: str, count: int, number: int, sides: int) -> list[int]:
    """Never change this: every stored party's future depends on it."""
    digest = shake_256(f"{seed}|{hour}|{who}|{purpose}|{count}".encode()).digest(8 * number)
    if number == 1:  # Most throws are of one die, and this gives the same face faster.
        return [int.from_bytes(digest, "big") % sides + 1]
    return [word % sides + 1 for word in unpack(f">{number}Q", digest)]


class Dice:
    """Rolls for one party, and keeps each roll until an event reports it."""

    def __init__(self, seed: int, clock: Clock | None = None, thrown: dict[str, int] | None = None) -> None:
        self.seed = seed
        self.clock = clock  # A calculator has none, and rolls as at hour 0.
        # The throws so far in this hour are counted, so that two like actions get different dice.
        self.thrown = {} if thrown is None else thrown
        self.keeps_rolls = True  # A forecast that tells of nothing turns this off.
        self._from_table: list[int | None] = []
        self._table_only = False
        self._unreported: list[Roll] = []

    def use(self, faces: Iterable[int | None], *, only: bool = False) -> None:
        """Takes these faces, rolled at the table, before any of its own. With `only`, it asks when they run out."""
        self._from_table, self._table_only = list(faces), only

    def foresee(self, hour: int, purpose: str, count: int, number: int, sides: int) -> list[int]:
        """The faces of the party's roll in another hour, after `count` like it, unless the table rolls it."""
        return faces_of(self.seed, hour, "", purpose, count, number, sides)

    def unspent(self) -> list[int | None]:
        """The faces from the table that no roll has taken yet."""
        return self._from_table.copy()

    def roll(
        self,
        purpose: str,
        number: int,
        sides: int,
        *,
        who: str = "",
        bonus: int = 0,
        target: int | None = None,
        label: str = "",
        each: bool = False,
    ) -> Roll:
        """`purpose` decides the faces, so it may never change. `label` is what the table is asked to roll."""
        key = f"{who}|{purpose}"
        count = self.thrown.get(key, 0)
        self.thrown[key] = count + 1
        faces = faces_of(self.seed, self.clock.hour if self.clock else 0, who, purpose, count, number, sides)
        if self._from_table or self._table_only:
            text = _with_target(label or purpose, sides, target)
            wanted = NeededRoll(who or None, purpose, label or purpose, f"{number}d{sides}", text, bonus or UNSET)
            wanted.target = UNSET if target is None else target
            self._take_from_table(faces, sides, wanted)
        roll = Roll(purpose, f"{number}d{sides}", faces, bonus, sum(faces) + bonus, target, each)
        if self.keeps_rolls:
            self._unreported.append(roll)
        return roll

    def _take_from_table(self, faces: list[int], sides: int, wanted: NeededRoll) -> None:
        for index in range(len(faces)):
            if not self._from_table:
                if self._table_only:
                    raise RollNeeded(wanted)
                return
            if (face := self._from_table.pop(0)) is None:
                return
            if face > sides:
                raise TableDiceRefusal(f"`rolls`: the {wanted.purpose} roll is {wanted.dice}, which can't show {face}.")
            faces[index] = face

    def report(self) -> list[Roll]:
        """The rolls made since the last report."""
        rolls, self._unreported = self._unreported, []
        return rolls
