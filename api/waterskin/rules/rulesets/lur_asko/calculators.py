"""Questions about food and water that need no party."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType, field

from waterskin.rules.amounts import shown
from waterskin.rules.input.fields import MOST_MEMBERS, Input
from waterskin.rules.model.conditions import Terrain
from waterskin.rules.model.dice import Dice, Roll
from waterskin.rules.rulesets.lur_asko import tables, wilds
from waterskin.rules.rulesets.lur_asko.sheet import LurAskoOptions, Score, Wgt, daily_pounds, wgt_of
from waterskin.rules.seam.action import Calculator, RollingCalculator

Int = Annotated[Score, Meta(description="INT, less any penalty for missed nights.")]


class LurAskoForaging(Struct):
    """What a forager finds."""

    success: bool
    pounds: int
    hours: int
    rolls: list[Roll]


class LurAskoForageQuestion(RollingCalculator, kw_only=True):
    """Rolls for four hours of foraging."""

    int: Int = 8
    bonus: wilds.Bonus = 0
    hindrance: wilds.Hindrance = 0
    outdoorsmanship: bool = False
    terrain: Terrain = "ordinary"
    options: LurAskoOptions = field(default_factory=LurAskoOptions)

    calculator = "forage"
    example = {"int": 12, "rolls": [4]}

    def calculate(self, dice: Dice) -> LurAskoForaging:
        forager = wilds.Seeker("", "The forager", self.int + self.bonus, self.terrain, self.outdoorsmanship)
        roll, pounds = wilds.forage(forager, self.hindrance, self.options, dice)
        return LurAskoForaging(roll.success, pounds, tables.SEARCH_HOURS, dice.report())


class LurAskoHunter(Input, kw_only=True):
    """One of those who hunt together."""

    int: Int = 8
    bonus: wilds.Bonus = 0
    outdoorsmanship: bool = False
    tracking: bool = False
    armor_noise: tables.Noise = "low"


class LurAskoHunting(Struct):
    """Whether the hunters find an animal."""

    success: bool
    hours: int
    opening: Annotated[str | None, Meta(description="How the fight opens, if there is one.")]
    rolls: list[Roll]


class LurAskoHuntQuestion(RollingCalculator, kw_only=True):
    """Rolls for four hours of hunting, once for each hunter."""

    hunters: Annotated[list[LurAskoHunter], Meta(min_length=1, max_length=MOST_MEMBERS)] = field(
        default_factory=lambda: [LurAskoHunter()]
    )
    hindrance: wilds.Hindrance = 0
    terrain: Terrain = "ordinary"
    options: LurAskoOptions = field(default_factory=LurAskoOptions)

    calculator = "hunt"
    example = {"hunters": [{"int": 10, "outdoorsmanship": True, "tracking": True}, {"int": 8}]}

    def calculate(self, dice: Dice) -> LurAskoHunting:
        hunters = [
            wilds.Seeker(
                str(place),
                f"Hunter {place}",
                hunter.int + hunter.bonus,
                self.terrain,
                hunter.outdoorsmanship,
                hunter.tracking,
                hunter.armor_noise,
            )
            for place, hunter in enumerate(self.hunters, 1)
        ]
        success = any(roll.success for roll in wilds.hunt(hunters, self.hindrance, self.options, dice))
        opening = wilds.HOW_THE_FIGHT_OPENS if success else None
        return LurAskoHunting(success, tables.SEARCH_HOURS, opening, dice.report())


class LurAskoButchering(Struct):
    """The hours spent on a carcass, the food that it gives, and the food that spoils first."""

    hours: float
    pounds: float
    spoiled_pounds: float


class LurAskoButcherQuestion(Calculator, kw_only=True):
    """How long a carcass takes, and how much food it gives."""

    weight_lb: wilds.CarcassPounds
    workers: wilds.WorkerCount = 1
    cold: Annotated[bool, Meta(description="The carcass keeps 72 hours, not 12.")] = False
    edibility: wilds.Meat = "edible"
    difficult_cooking: Annotated[bool, Meta(description="A worker has this skill.")] = False

    calculator = "butcher"
    example = {"weight_lb": 160, "workers": 2}

    def calculate(self, dice: Dice) -> LurAskoButchering:
        done = wilds.butcher(self.weight_lb, self.workers, self.cold, self.edibility, self.difficult_cooking)
        return LurAskoButchering(shown(done.hours), shown(done.pounds), shown(done.spoiled))


class LurAskoNeeds(Struct):
    """A day's food and water."""

    wgt: int
    food_lb: float
    water_lb: float


class LurAskoNeedsQuestion(Calculator, kw_only=True):
    """What a character needs each day. With neither `wgt` nor `weight_lb`, they are of 8 WGT."""

    wgt: Wgt | UnsetType = UNSET
    weight_lb: Annotated[float, Meta(ge=0.01, le=250_000, description="In place of `wgt`.")] | UnsetType = UNSET
    dwarf: bool = False
    organic: bool = True

    calculator = "needs"
    example = {"wgt": 8}
    schema_rules = {"not": {"required": ["wgt", "weight_lb"]}}

    def __post_init__(self) -> None:
        if self.wgt is not UNSET and self.weight_lb is not UNSET:
            raise ValueError("give `wgt` or `weight_lb`, not both")

    def calculate(self, dice: Dice) -> LurAskoNeeds:
        wgt = (self.wgt or tables.USUAL_WGT) if self.weight_lb is UNSET else wgt_of(self.weight_lb)
        food, water = daily_pounds(wgt, self.dwarf, self.organic)
        return LurAskoNeeds(wgt, shown(food), shown(water))
