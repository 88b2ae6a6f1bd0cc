"""The game's one kind of roll: dice at or under a stat, made larger by Hindrance and smaller by Easing."""

from functools import lru_cache

from msgspec import Struct

from waterskin.rules.model.dice import Dice, Roll
from waterskin.rules.rulesets.lur_asko import tables
from waterskin.rules.rulesets.lur_asko.sheet import LurAskoOptions

ROLLS = {
    "hunger": "CON roll against hunger",
    "thirst": "CON roll against thirst",
    "forage": "INT roll to forage",
    "hunt": "INT roll to hunt",
    "stay-awake": "WILL roll to stay awake",
}


class Check(Struct, gc=False):
    roll: Roll
    target: int
    hindrance: int  # below 0, Easing

    @property
    def margin(self) -> int:
        return self.target - self.roll.total

    @property
    def success(self) -> bool:
        return self.margin >= 0

    def say(self, stat: str) -> str:
        """`7 on 1d20, with 1 Hindrance, against CON 9`."""
        kind = "Hindrance" if self.hindrance > 0 else "Easing"
        steps = f", with {abs(self.hindrance)} {kind}," if self.hindrance else ""
        return f"{self.roll.total} on {self.roll.dice}{steps} against {stat} {self.target}"


@lru_cache(maxsize=1024)
def hindered(dice: str, hindrance: int, ladder: tuple[str, ...]) -> tuple[int, int]:
    """How many dice to roll, and of how many sides."""
    rung, top = max(ladder.index(dice) + hindrance, 0), len(ladder) - 1
    number, sides = ladder[min(rung, top)].split("d")
    return int(number or 1) + max(rung - top, 0), int(sides)


def check(purpose: str, target: int, hindrance: int, options: LurAskoOptions, dice: Dice, who: str) -> Check:
    number, sides = hindered(tables.DICE[purpose], hindrance, options.dice_ladder)
    label = f"{ROLLS[purpose]}, at or under the target"
    return Check(dice.roll(purpose, number, sides, who=who, target=target, label=label), target, hindrance)
