"""Dice as a function of (seed, hour, member, purpose, count): the same history gives the same rolls."""

from collections.abc import Iterable
from hashlib import shake_256
from struct import unpack
from typing import Protocol

from msgspec import Struct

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
        self._from_table: list[int] = []
        self._unreported: list[Roll] = []

    def use(self, faces: Iterable[int]) -> None:
        """Takes these faces, rolled at the table, before any of its own."""
        self._from_table = list(faces)

    def roll(
        self, purpose: str, number: int, sides: int, *, who: str = "", bonus: int = 0, target: int | None = None
    ) -> Roll:
        key = f"{who}|{purpose}"
        count = self.thrown.get(key, 0)
        self.thrown[key] = count + 1
        faces = faces_of(self.seed, self.clock.hour if self.clock else 0, who, purpose, count, number, sides)
        if self._from_table:
            given, self._from_table = self._from_table[:number], self._from_table[number:]
            if impossible := [face for face in given if face > sides]:
                raise NotAllowed(f"`rolls`: the {purpose} roll is {number}d{sides}, which can't show {impossible[0]}.")
            faces[: len(given)] = given
        roll = Roll(purpose, f"{number}d{sides}", faces, bonus, sum(faces) + bonus, target)
        self._unreported.append(roll)
        return roll

    def report(self) -> list[Roll]:
        """The rolls made since the last report."""
        rolls, self._unreported = self._unreported, []
        return rolls
