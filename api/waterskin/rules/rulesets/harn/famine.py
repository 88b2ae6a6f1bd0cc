"""One penalty for a whole region or crew, from the exact odds of the daily roll."""

from collections import Counter, defaultdict
from math import comb
from typing import Annotated

from msgspec import Meta, Struct, field

from waterskin.rules.input.fields import MOST_ADVANCE_DAYS, Share
from waterskin.rules.model.dice import Dice
from waterskin.rules.rulesets.harn import checks, privation, tables
from waterskin.rules.rulesets.harn.calculators import Rate
from waterskin.rules.rulesets.harn.options import HarnOptions
from waterskin.rules.rulesets.harn.sheet import Endurance
from waterskin.rules.rulesets.harn.tables import FULL_RATE, Privation
from waterskin.rules.seam.action import Calculator


class HarnFamine(Struct):
    """How people fare after so many days short."""

    penalty: Annotated[int, Meta(description="The physical penalty: the mean injury points of those still alive.")]
    hunger_penalty: int
    thirst_penalty: int
    survivors: Annotated[Share, Meta(description="The share still alive.")]


class HarnFamineQuestion(Calculator, kw_only=True):
    """The one penalty for the minor characters of a region or a ship, after so many days at a rate."""

    days: Annotated[int, Meta(ge=0, le=MOST_ADVANCE_DAYS)]
    rate: Rate
    kind: Privation = "starvation"
    end: Annotated[Endurance, Meta(description="Their typical Endurance. The default is ours.")] = 11
    options: HarnOptions = field(default_factory=HarnOptions)

    calculator = "famine"
    example = {"days": 10, "rate": 4}

    def calculate(self, dice: Dice) -> HarnFamine:
        days = self.days if self.rate < FULL_RATE else 0
        injury, survivors = _after(days, self.kind, self.rate, self.end, self.options)
        steps = FULL_RATE - self.rate if days else 0
        hunger, thirst = (steps, 0) if self.kind == "starvation" else (0, steps)
        return HarnFamine(
            int(round(injury, 6) + 0.5),
            hunger * self.options.hunger_per_step,
            thirst * self.options.thirst_per_step,
            round(survivors, 6),
        )


def _at_most(total: int, dice: int) -> float:
    """The odds that so many d6s show no more than `total`, by inclusion and exclusion."""
    ways = sum((-1) ** over * comb(dice, over) * comb(total - 6 * over, dice) for over in range(total // 6 + 1))
    return float(ways / 6**dice)


def _after(days: int, kind: Privation, rate: int, end: int, options: HarnOptions) -> tuple[float, float]:
    """The mean injury of the living, and their share of those who began."""
    target = checks.held(rate * end, options)
    faces = Counter(tables.DAILY_INJURY[kind][checks.result_of(face, target)] for face in range(1, 101))
    survives = {dice: _at_most(end, dice) for dice in range(end + 1)}  # more dice than that always kill
    living, survivors = {0: 1.0}, 1.0
    for _ in range(days):
        then: defaultdict[int, float] = defaultdict(float)
        for injury, share in living.items():
            for harm, count in faces.items():
                if odds := survives.get(privation.kill_dice(kind, injury, injury + harm, end)):
                    then[injury + harm] += share * count / 100 * odds
        alive = sum(then.values())
        if not alive:
            return 0, 0
        # Rescaling keeps the shares from underflowing.
        living, survivors = {injury: share / alive for injury, share in then.items()}, survivors * alive
    return sum(injury * share for injury, share in living.items()), survivors
