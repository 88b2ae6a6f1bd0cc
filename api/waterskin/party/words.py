"""The time and the days left, in words that every client shows as they are."""

from typing import Annotated

from msgspec import Meta, Struct

from waterskin.rules.amounts import ONE, Amount
from waterskin.rules.model.companies import names_of
from waterskin.rules.model.diet import Provision, Resource
from waterskin.rules.phrases import listed, whole_days
from waterskin.rules.seam.party_rule_protocols import water_made_at_camp
from waterskin.rules.seam.scene import Scene, say_hour
from waterskin.rules.seam.supplies import LOW_DAYS
from waterskin.rules.seam.supplies_protocols import Itemised

_Left = Annotated[str, Meta(description="What is left, such as `2 days`, `less than a day`, `none` or `at hand`.")]


class PartyWords(Struct):
    """Phrases to show beside a label. All of them are plain text."""

    time: Annotated[str, Meta(description="Such as `day 3, hour 6`.")]
    food: _Left
    water: _Left
    fodder: Annotated[str | None, Meta(description="The same for those who graze. Null while they need none.")]
    warnings: Annotated[dict[str, str], Meta(description="`low` or `out`, for each of those three that is.")]
    carried: Annotated[
        dict[str, str],
        Meta(description="For `food` or `water` that is at hand, what the packs hold, such as `5 days carried`."),
    ]


def running_low(left: dict[Provision, Amount | None], scene: Scene) -> dict[Provision, Amount]:
    low = {resource: days for resource, days in left.items() if days is not None and days < LOW_DAYS}
    # A party that melts or boils its water each night needs no more than a day's in its packs.
    if "water" in low and water_made_at_camp(scene):
        del low["water"]
    return low


def party_words(days: dict[Provision, Amount | None], scene: Scene) -> PartyWords:
    return PartyWords(
        say_hour(scene.hour),
        _left("food", days["food"], scene.conditions.food_at_hand, scene),
        _left("water", days["water"], scene.conditions.water_at_hand, scene),
        None if days["fodder"] is None else _left("fodder", days["fodder"], False, scene),
        {resource: "low" if left else "out" for resource, left in running_low(days, scene).items()},
        _carried(days, scene),
    )


def _carried(days: dict[Provision, Amount | None], scene: Scene) -> dict[str, str]:
    """A party in town isn't using up its supplies, but that is where it needs to know how long they would last."""
    at_hand: dict[Resource, bool] = {"food": scene.conditions.food_at_hand, "water": scene.conditions.water_at_hand}
    if not isinstance(scene.supplies, Itemised):
        return {}
    unused = [resource for resource in at_hand if at_hand[resource] and days[resource] is None]
    held = {resource: scene.supplies.days_carried(resource, scene) for resource in unused}
    return {name: f"{whole_days(left) if left else 'none'} carried" for name, left in held.items() if left is not None}


def _left(resource: Provision, days: Amount | None, at_hand: bool, scene: Scene) -> str:
    if resource == "water" and days is not None and days < ONE and (made := water_made_at_camp(scene)):
        return made
    if days:
        return whole_days(days)
    if at_hand and days is None:
        return "at hand"
    if days is None:
        return scene.supplies.say_left(scene, briefly=True) or "not counted"
    # The days are those until the first goes short, such as one whose own pack is empty.
    if isinstance(scene.supplies, Itemised) and (uneven := scene.supplies.who_is_out(resource, scene)):
        return f"none for {listed(names_of(uneven[0], scene.members))}; {whole_days(uneven[1])} for the others"
    return "none"
