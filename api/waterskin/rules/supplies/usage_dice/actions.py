"""What a game master can do with usage dice."""

from typing import Annotated

from msgspec import Meta

from waterskin.rules.input.fields import MemberRef
from waterskin.rules.input.form import Form
from waterskin.rules.model.diet import Resource
from waterskin.rules.phrases import listed
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.scene import Scene
from waterskin.rules.supplies.usage_dice.shapes import DIE_LABELS, Sides
from waterskin.rules.supplies.usage_dice.state import UsageDiceState, say


class SetUsageDice(Action, tag="set-usage-dice", kw_only=True):
    """Sets a die by its sides, after buying or losing supplies. A die that isn't given stays as it is."""

    food: Sides | None = None
    water: Sides | None = None
    member: Annotated[MemberRef | None, Meta(description="With `each_member`: only theirs, else everybody's.")] = None

    example = {"food": 10, "water": 8}
    form = Form(
        title="Restock the dice",
        intro="After buying or losing supplies. A die that you leave alone stays as it is.",
        labels={"food": "Food die", "water": "Water die"},
        notes={"member": "Only where each member has a pair of their own."},
        words=DIE_LABELS,
    )

    def perform(self, scene: Scene) -> None:
        dice, member = UsageDiceState.of(scene), scene.member(self.member) if self.member else None
        if member and not dice.each_member:
            raise NotAllowed("`member`: the whole party shares one pair of dice. Leave it out.")
        both: dict[Resource, Sides | None] = {"food": self.food, "water": self.water}
        given = {resource: dice.checked(sides, resource) for resource, sides in both.items() if sides is not None}
        pairs = [dice.pair_of(member)] if member else [dice.common, *dice.own.values()]
        if all(pair[resource] == sides for pair in pairs for resource, sides in given.items()):
            return
        for pair in pairs:
            pair.sides |= given
        whose = f"{member.name}'s" if member else "Everybody's" if dice.each_member else "The party's"
        text = f"{whose} {listed([f'{resource} is now {say(sides)}' for resource, sides in given.items()])}."
        scene.tell("usage.set", text, member, food=self.food, water=self.water)
