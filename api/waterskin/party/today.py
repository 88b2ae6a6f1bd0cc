"""What a member needs today and has had, as users read it."""

from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from waterskin.rules.amounts import Amount, per, shown
from waterskin.rules.model.diet import Diet, Provision, Resource
from waterskin.rules.model.measures import Measures, say_intake
from waterskin.rules.model.member import Member
from waterskin.rules.phrases import listed, measured, out_of
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

_Intake = tuple[Amount, Amount]  # what is needed, and what was taken


class IntakeView(Struct, frozen=True):
    """Today's food or water, in the ruleset's own measure."""

    need: float
    taken: float
    lacking: float
    unit: str


class IntakeWords(Struct, frozen=True):
    """Today's food or water, in the party's units."""

    name: Annotated[str, Meta(description="`food` or `water`, or `fodder` for one who grazes.")]
    text: Annotated[str, Meta(description="For a card: `needs 2 quarts` as a day begins, `1 of 2 quarts`, `grazes`.")]
    need: Annotated[str, Meta(description="Such as `2 quarts`.")]
    taken: Annotated[str, Meta(description="Such as `1 of 2 quarts`.")]
    lacking: str


class TodayWords(Struct, frozen=True):
    food: IntakeWords
    water: IntakeWords


class TodayView(Struct, frozen=True):
    """What a member needs today, has had, and still lacks. A day starts unfed; its first hour draws."""

    food: IntakeView
    water: IntakeView
    still_needs: Annotated[
        str, Meta(description="What is lacking, in words and in the party's units. It may be empty.")
    ]
    words: TodayWords


def show_today(member: Member, scene: Scene) -> TodayView:
    food = water = (0, 0)
    if member.alive:
        food = scene.whole_days_need(member, "food"), member.today.food.taken
        water = scene.whole_days_need(member, "water"), member.today.water.taken
    grazed = scene.daily_need(member).grazed if member.alive and member.grazes else None
    return _show(food, water, grazed, scene.hour % HOURS_IN_A_DAY == 0, scene.diet, scene.measures)


# Most members, in most parties, need and take the same.
@lru_cache(maxsize=1024)
def _show(
    food: _Intake, water: _Intake, grazed: Amount | None, dawn: bool, diet: Diet, measures: Measures
) -> TodayView:
    """`grazed` is None for one who doesn't graze."""
    eats = food if grazed is None else _rations_of_fodder(*food, grazed)

    def in_words(name: Provision, need: Amount, taken: Amount) -> IntakeWords:
        whole, had, lacking = (
            measured(each, "ration") if name == "fodder" else say_intake(name, each, diet, measures)
            for each in (need, taken, max(need - taken, 0))
        )
        # Nobody has eaten as the day begins, and that is no hardship.
        text = f"needs {whole}" if dawn and not taken else out_of(had, whole)
        if not need:
            text = "grazes" if name == "fodder" and grazed else "needs none"
        return IntakeWords(name, text, whole, out_of(had, whole), lacking)

    words = TodayWords(in_words("food" if grazed is None else "fodder", *eats), in_words("water", *water))
    short = [each for each, (need, taken) in ((words.food, eats), (words.water, water)) if need > taken]
    still_needs = listed([f"{each.lacking} of {each.name}" for each in short])
    return TodayView(_in_units("food", *food, diet), _in_units("water", *water, diet), still_needs, words)


def _rations_of_fodder(need: Amount, taken: Amount, grazed: Amount) -> _Intake:
    """A ration of fodder is a day's feed for any animal. What it grazes is left out."""
    return (per(max(need - grazed, 0), need), per(max(taken - grazed, 0), need)) if need else (0, 0)


def _in_units(resource: Resource, need: Amount, taken: Amount, diet: Diet) -> IntakeView:
    (need, unit), (taken, _) = diet.in_units(resource, need), diet.in_units(resource, taken)
    return IntakeView(shown(need), shown(taken), shown(max(need - taken, 0)), unit)
