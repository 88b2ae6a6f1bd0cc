"""The supply check: which dice are kept, and the exact odds of it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod

from msgspec import Struct

from waterskin.rules.model.dice import Dice
from waterskin.rules.supplies.supply_dice.tables import (
    BEASTS_DIFFICULTY,
    DICE_RAISED,
    DICE_RAISED_BY_FOUND_FOOD,
    SIDES,
    Modifier,
)


class Outcome(Struct):
    rolled: list[int]
    reroll: int | None  # the new face of the lowest die
    saved: list[int]  # faces that only the bonuses keep
    kept: int


class Check:
    def __init__(self, difficulty: int, beasts: bool, modifiers: Iterable[Modifier], found_food: bool = False) -> None:
        named = set(modifiers)
        self.target = difficulty + BEASTS_DIFFICULTY * beasts
        self.survival = "survival" in named
        self.bonuses = [dice for modifier, dice in DICE_RAISED.items() if modifier in named]
        self.bonuses += [DICE_RAISED_BY_FOUND_FOOD] if found_food else []

    def roll(self, number: int, dice: Dice) -> Outcome:
        rolled = []
        if number:
            label = "Supply check, which each die must pass"
            rolled = dice.roll("supply check", number, SIDES, target=self.target, label=label, each=True).faces
        faces, reroll = sorted(rolled, reverse=True), None
        if self._rerolls(faces):
            label = "Survival's reroll of the lowest supply die"
            reroll = dice.roll("survival reroll", 1, SIDES, target=self.target, label=label).total
            faces = _with_lowest_rerolled(faces, reroll)
        kept = self._kept(faces)
        return Outcome(rolled, reroll, [face for face in faces[:kept] if face < self.target], kept)

    def odds(self, number: int) -> list[Fraction]:
        """The chance of keeping 0, 1, 2... dice."""
        # Faces that pass are all alike, and so are those beyond every bonus. Order doesn't matter either,
        # which leaves under 2,000 hands of twelve dice to weigh, out of two billion throws.
        hopeless = self.target - len(self.bonuses) - 1
        alike = Counter(min(max(face, hopeless), self.target) for face in range(SIDES, 0, -1))
        ways = [0] * (number + 1)
        for hand in combinations_with_replacement(alike, number):
            orders = factorial(number) // prod(factorial(hand.count(face)) for face in alike)
            throws = orders * prod(alike[face] for face in hand)
            if self._rerolls(hand):
                for face, sides in alike.items():
                    ways[self._kept(_with_lowest_rerolled(hand, face))] += throws * sides
            else:
                ways[self._kept(hand)] += throws * SIDES
        return [Fraction(count, SIDES ** (number + 1)) for count in ways]

    def _rerolls(self, faces: Sequence[int]) -> bool:
        return self.survival and self._kept(faces) < len(faces)

    def _kept(self, faces: Sequence[int]) -> int:
        """`faces` run from the highest down, since the bonuses save most when they go to the nearest misses."""
        misses = short = 0
        for index, face in enumerate(faces):
            if face < self.target:
                misses += 1
                short += self.target - face
                # A bonus gives any one die at most +1.
                if short > sum(min(dice, misses) for dice in self.bonuses):
                    return index
        return len(faces)


def _with_lowest_rerolled(faces: Sequence[int], face: int) -> list[int]:
    return sorted([*faces[:-1], face], reverse=True)
