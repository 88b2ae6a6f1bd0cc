"""Usage dice as users set them up and read them."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from waterskin.rules.input.fields import Input, ReadOnly, named
from waterskin.rules.input.form import Form
from waterskin.rules.seam.supplies import SuppliesSetup, SuppliesView

SideCount = Literal[0, 4, 6, 8, 10, 12, 20]
LADDER: tuple[SideCount, ...] = get_args(SideCount)
GONE: SideCount = 0
DIE_WORDS = {"gone": GONE, "none": GONE, **{f"d{sides}": sides for sides in LADDER[1:]}}
DIE_LABELS = {"0": "Gone", **{str(sides): f"d{sides}" for sides in LADDER[1:]}}

Sides = Annotated[SideCount, named(DIE_WORDS)]
Smallest = Annotated[Literal[4, 6, 8, 10, 12, 20], named(DIE_WORDS)]
StepsDownOn = Annotated[int, Meta(ge=1, le=4, description="A roll of this or less steps the die down.")]
EachMember = Annotated[bool, Meta(description="Each member has a pair of their own, and a newcomer brings one.")]

_LABELS = {"food": "Food die", "water": "Water die", "steps_down_on": "Steps down on", "smallest": "Smallest die"}


class UsageDiceSetup(SuppliesSetup, tag="usage-dice", kw_only=True):
    """A die for food and a die for water, each by its sides. 0 is none."""

    food: Sides = GONE
    water: Sides = GONE
    each_member: EachMember = False
    steps_down_on: StepsDownOn = 2
    smallest: Smallest = 4
    members: ReadOnly = None

    example = {"food": 8, "water": 6}
    form = Form(
        intro="A die for food and a die for water.",
        labels=_LABELS | {"each_member": "A pair for each member"},
        words=DIE_LABELS,
        rare=("steps_down_on", "smallest"),
    )


class OwnUsageDice(Struct):
    """One member's own dice."""

    id: str
    name: str
    food: Sides
    water: Sides


class UsageDiceView(SuppliesView, tag="usage-dice", kw_only=True):
    """A die for food and a die for water; with `each_member`, the smallest that anybody has. Days left are means."""

    food: Sides
    water: Sides
    each_member: EachMember
    steps_down_on: StepsDownOn
    smallest: Smallest
    members: Annotated[list[OwnUsageDice], Meta(description="Empty without `each_member`.")]

    form = Form(labels=_LABELS, words=DIE_LABELS, hidden=("each_member", "steps_down_on", "smallest", "members"))


class UsageDiceShare(Input):
    """There is nothing to choose: a die feeds a party of any size, so each group keeps the same dice."""

    example = {}
