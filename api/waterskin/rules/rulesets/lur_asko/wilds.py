"""Living off the land: foraging, hunting and butchering, as the actions and the calculators share them."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from waterskin.rules.amounts import ONE, Amount, exact
from waterskin.rules.input.fields import aliases
from waterskin.rules.model.conditions import Terrain
from waterskin.rules.model.dice import Dice
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.rulesets.lur_asko import tables
from waterskin.rules.rulesets.lur_asko.checks import Check, check
from waterskin.rules.rulesets.lur_asko.sheet import LurAskoOptions, wgt_of

HOW_THE_FIGHT_OPENS = (
    "The animal is surprised, the hunters act first, and it stands at their visible range in Medium Stealth. "
    "They may each make one stealth roll: if all succeed, use the range for High Stealth."
)

Bonus = Annotated[int, Meta(ge=-100, le=100, description="Any other +TN. Willpower can't be spent on this roll.")]
Hindrance = Annotated[
    int, Meta(ge=-20, le=20, description="Beyond the terrain's, as for ground searched before. Below 0, Easing.")
]
CarcassPounds = Annotated[float, Meta(ge=0.01, le=10_000_000, description="The whole creature's weight.")]
WorkerCount = Annotated[int, Meta(ge=1, le=10_000)]
Meat = Annotated[tables.Edibility, aliases({"edible with difficulty": "difficult", "non-organic": "inedible"})]


class Seeker(Struct):
    """Somebody who looks for food."""

    id: str
    name: str
    target: int  # INT as it now is, and any +TN but that of the skills below
    terrain: Terrain
    outdoorsmanship: bool
    tracking: bool = False
    armor_noise: tables.Noise = "low"


class Butchery(Struct):
    hours: Amount
    pounds: Amount
    spoiled: Amount


def forage(seeker: Seeker, hindrance: int, options: LurAskoOptions, dice: Dice) -> tuple[Check, int]:
    """The roll, and the pounds of food found."""
    target = seeker.target + (options.forage_bonus if seeker.outdoorsmanship else 0)
    roll = check("forage", target, hindrance + _terrain_hindrance(seeker, options), options, dice, seeker.id)
    return roll, tables.FORAGE_LB + roll.margin // tables.MARGIN_FOR_A_POUND if roll.success else 0


def hunt(hunters: list[Seeker], hindrance: int, options: LurAskoOptions, dice: Dice) -> list[Check]:
    """Each hunter's roll. However many succeed, they find one animal."""
    for hunter in hunters:
        if hunter.armor_noise == "high":
            raise NotAllowed(f"{hunter.name} wears high-noise armor, and must take it off or stay behind.")
    if any(hunter.armor_noise == "medium" for hunter in hunters):
        hindrance += tables.MEDIUM_NOISE_HINDRANCE
    rolls = []
    for hunter in hunters:
        target = hunter.target + (options.hunt_bonus if hunter.outdoorsmanship and hunter.tracking else 0)
        rolls.append(check("hunt", target, hindrance + _terrain_hindrance(hunter, options), options, dice, hunter.id))
    return rolls


def butcher(weight_lb: float, workers: int, cold: bool, edibility: tables.Edibility, skilled: bool) -> Butchery:
    if edibility == "inedible":
        raise NotAllowed("An inedible or non-organic creature can never be made into food.")
    if edibility == "difficult" and not skilled:
        raise NotAllowed("This creature is edible only with difficulty: a worker needs the skill Difficult Cooking.")
    work = tables.BUTCHER_HOURS + wgt_of(weight_lb) // tables.WGT_FOR_AN_HOUR
    needed = max(Fraction(work, workers), Fraction(tables.LEAST_BUTCHER_HOURS))
    spent = min(needed, Fraction(tables.SPOILS_AFTER_COLD_HOURS if cold else tables.SPOILS_AFTER_HOURS))
    meat = exact(weight_lb) // tables.CARCASS_LB_FOR_A_POUND
    saved = int(meat * spent / needed)
    return Butchery(int(spent * ONE), saved, meat - saved)


def _terrain_hindrance(seeker: Seeker, options: LurAskoOptions) -> int:
    if seeker.terrain == "settled":
        raise NotAllowed("There is no foraging or hunting close to a city, and the terrain is settled.")
    return {
        "lush": -options.lush_easing,
        "ordinary": 0,
        "sparse": options.sparse_hindrance,
        "barren": options.barren_hindrance,
    }[seeker.terrain]
