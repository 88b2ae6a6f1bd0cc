"""The time and the days left, in words that every client shows as they are."""

from typing import Annotated

from msgspec import Meta, Struct

from waterskin.rules.amounts import Amount
from waterskin.rules.model.diet import Resource
from waterskin.rules.phrases import listed, whole_days
from waterskin.rules.seam.scene import Scene, say_hour
from waterskin.rules.seam.supplies_protocols import Itemised

_Left = Annotated[str, Meta(description="What is left, such as `2 days`, `less than a day`, `none` or `at hand`.")]


class PartyWords(Struct):
    """Phrases to show beside a label. All of them are plain text."""

    time: Annotated[str, Meta(description="Such as `day 3, hour 6`.")]
    food: _Left
    water: _Left


def party_words(food_days: Amount | None, water_days: Amount | None, scene: Scene) -> PartyWords:
    food = _left("food", food_days, scene.conditions.food_at_hand, scene)
    return PartyWords(say_hour(scene.hour), food, _left("water", water_days, scene.conditions.water_at_hand, scene))


def _left(resource: Resource, days: Amount | None, at_hand: bool, scene: Scene) -> str:
    if days:
        return whole_days(days)
    if at_hand and days is None:
        return "at hand"
    if days is None:
        return scene.supplies.say_left(scene) or "not counted"
    # The days are those until the first goes short, such as a horse with no feed beside plenty of rations.
    if isinstance(scene.supplies, Itemised) and (uneven := scene.supplies.who_is_out(resource, scene)):
        return f"none for {listed([member.name for member in uneven[0]])}; {whole_days(uneven[1])} for the others"
    return "none"
