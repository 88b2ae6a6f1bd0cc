"""Dice as tables write them: `1d20`, `d12 + d8`, `2d6+1`, `d%` and `d66`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from waterskin.rules.model.dice import Dice
from waterskin.rules.refusal import Invalid

MOST_DICE = 100
MOST_SIDES = 1000
MOST_TOTAL = 10_000

_TERM = r"(?:\d{0,3}[dw](?:\d{1,4}|%)|\d{1,4})"
_SUM = re.compile(rf"{_TERM}(?:\+{_TERM}|-\d{{1,4}}){{0,3}}")
_D66 = [10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)]


class Throw(NamedTuple):
    """Some dice, added up. A d66 is two d6 that are read as tens and ones."""

    dice: tuple[tuple[int, int], ...]  # how many, and their sides
    bonus: int = 0
    d66: bool = False

    def __str__(self) -> str:
        if self.d66:
            return "d66"
        dice = "+".join(f"{number}d{sides}" for number, sides in self.dice)
        return f"{dice}{self.bonus:+}" if dice and self.bonus else dice or str(self.bonus)

    def totals(self) -> Sequence[int]:
        """All that it can show, from the least."""
        if self.d66:
            return _D66
        least, most = sum(number for number, _ in self.dice), sum(number * sides for number, sides in self.dice)
        return range(least + self.bonus, most + self.bonus + 1)

    def roll(self, dice: Dice, purpose: str, label: str, target: int | None = None) -> int:
        if self.d66:
            tens, ones = dice.roll(purpose, 2, 6, label=label, each=True).faces
            return 10 * tens + ones
        if len(self.dice) == 1:
            return dice.roll(purpose, *self.dice[0], bonus=self.bonus, target=target, label=label).total
        return self.bonus + sum(dice.roll(purpose, *each, label=label).total for each in self.dice)

    def foresee(self, dice: Dice, hour: int, purpose: str) -> int:
        """What `roll` gives in that hour."""
        total = self.bonus
        for count, (number, sides) in enumerate(self.dice):
            faces = dice.foresee(hour, purpose, count, number, sides)
            total += 10 * faces[0] + faces[1] if self.d66 else sum(faces)
        return total


@lru_cache(maxsize=1024)
def throw_of(typed: str) -> Throw | None:
    """None if these aren't dice, or are too many."""
    text = "".join(typed.lower().replace("\u2212", "-").replace("\u2013", "-").split())
    if not _SUM.fullmatch(text):
        return None
    if text in ("d66", "1d66"):
        return Throw(((2, 6),), d66=True)
    dice, bonus = [], 0
    for term in re.findall(r"-?[^+-]+", text.replace("w", "d")):
        number, is_dice, sides = term.partition("d")
        if is_dice:
            dice.append((int(number or 1), 100 if sides in ("%", "00") else int(sides)))
        else:
            bonus += int(number)
    throw = Throw(tuple(dice), bonus)
    sound = all(1 <= number <= MOST_DICE and 1 <= sides <= MOST_SIDES for number, sides in dice)
    return throw if sound and throw.totals()[-1] <= MOST_TOTAL else None


def dice_in(typed: str, at: str) -> Throw:
    if not (throw := throw_of(typed)):
        raise Invalid(f"give dice such as `1d20` or `2d6+1`: up to {MOST_DICE}, of up to {MOST_SIDES:,} sides.", at)
    return throw
