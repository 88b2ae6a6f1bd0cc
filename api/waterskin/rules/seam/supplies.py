"""The other side of the seam: supplies answer each member's need with what can be provided."""

from collections.abc import Iterable, Set
from functools import partial
from operator import add
from typing import Annotated, Any, ClassVar, Self

from msgspec import Meta, Struct

from waterskin.rules.amounts import ONE, Amount, per, shown, times
from waterskin.rules.input.fields import Input, ReadOnly
from waterskin.rules.model.diet import Gain, Lack, Meal, Provision, Resource
from waterskin.rules.model.kit import Kit
from waterskin.rules.model.member import Member
from waterskin.rules.model.portions import share_evenly
from waterskin.rules.model.remedy import Remedy
from waterskin.rules.model.units import convert
from waterskin.rules.phrases import listed, measured
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

LOW_DAYS: Amount = 3 * ONE  # With less than this left, the party is warned.
# Dice are too coarse for a share below this, so they only risk losing something.
SMALL_LOSS: Amount = ONE // 5

DaysLeft = Annotated[float | None, Meta(description="Days left at today's use. Null if none is used, or it's unknown.")]


class SuppliesSetup(Input, tag_field="kind", kw_only=True):
    food_days: ReadOnly = None
    water_days: ReadOnly = None
    fodder_days: ReadOnly = None


class SuppliesView(Struct, tag_field="kind", kw_only=True):
    food_days: DaysLeft
    water_days: DaysLeft
    fodder_days: Annotated[
        float | None, Meta(description="The same for those who graze, whom `food_days` leaves out.")
    ] = None


class Restock(Struct):
    """How to make up a lack before setting out."""

    action: dict[str, Any] | None  # as users send it; None if none is sure to
    pounds: Amount | None = None  # what it adds to the load, where supplies have a weight
    contained: bool = True  # The party's containers, if it has any, can hold the water.


class Supplies(Struct, tag_field="kind"):
    """What a party carries, and how it meets each member's need. Subclass it to add a way of counting supplies.

    The Struct's fields are what is stored, so each needs a default. The subclass, its setup and its view all carry the
    kind's id as their `tag=`. Supplies never ask which ruleset the party has: they work in rations and pints, which
    `scene.diet` converts.

    A subclass sets the class attributes below, and must give `set_up`, `packed`, `provide`, `lose`, `view`,
    `split_off` and `merge_in`. The clock calls `provide` whenever somebody lacks something, and `end_day` at midnight,
    after the ruleset's own. Every hook must be pure, as a ruleset's must. `supplies_protocols.py` has what only some
    kinds have.
    """

    info: ClassVar[RulesInfo]
    setup_type: ClassVar[type[SuppliesSetup]]
    view_type: ClassVar[type[SuppliesView]]
    share_type: ClassVar[type[Input]]  # what those who leave in a split take; every field has a default

    @classmethod
    def of(cls, scene: Scene) -> Self:
        assert isinstance(scene.supplies, cls), "an action is only ever offered to its own kind of supplies"
        return scene.supplies

    def set_up(self, setup: Any, scene: Scene) -> None:
        """Fills these supplies, made without arguments, for a new party."""
        raise NotImplementedError

    @classmethod
    def packed(cls, kit: Kit) -> dict[str, Any]:
        """The fields of a setup, as users send it, that holds what a starter packs."""
        raise NotImplementedError

    def provide(self, members: list[Member], scene: Scene) -> None:
        """Raises `taken` in the `today` of these members, who all lack something.

        The clock calls it in an hour when anything may have changed, so calling it again must do nothing more.
        """
        raise NotImplementedError

    def lose(self, shares: dict[Resource, Amount], scene: Scene) -> None:
        """Takes these shares away, as thieves or a sandstorm do, and tells what was lost. No share is 0."""
        raise NotImplementedError

    def quiet_hours(self, scene: Scene) -> int:
        """How many hours may pass at once, at least 1."""
        return HOURS_IN_A_DAY

    def pass_hours(self, hours: int, scene: Scene) -> None:
        """Runs after the ruleset's hourly rules. It must do just what as many single hours would."""

    def end_day(self, scene: Scene) -> None:
        """Runs after the daily rules."""

    def days_left(self, resource: Provision, scene: Scene) -> Amount | None:
        return None

    def say_left(self, scene: Scene, *, briefly: bool = False) -> str | None:
        """What is left, such as `4 ration points`, in place of the days of food and water. A gauge asks `briefly`."""
        return None

    def restock(self, lack: Lack, scene: Scene) -> Restock:
        """How to add at least what was lacking."""
        return Restock(None)

    def purchase(self, lack: Lack, scene: Scene) -> Remedy | None:
        """What the party would get to make up a lack, or as near to it as these supplies allow."""
        return None

    def view(self, scene: Scene, food_days: float | None, water_days: float | None) -> SuppliesView:
        raise NotImplementedError

    def forget(self, member: Member) -> None:
        """A member has left the party."""

    def rename_member(self, was: str, now: str) -> None:
        """A member has been given another id, as happens when they meet a namesake in a merge."""

    def fair_share(self, leaving: Set[str], scene: Scene) -> Any:
        """What `split_off` must be given for these members to take their share. They haven't moved yet."""
        return self.share_type()

    def split_off(self, share: Any, scene: Scene, leavers: Scene) -> None:
        """A split. The members have moved; `leavers` has supplies of this kind, made without arguments, to fill."""
        raise NotImplementedError

    def merge_in(self, scene: Scene, joiners: Scene) -> None:
        """A merge. Empties the supplies of `joiners`, which are of this kind, into these. No member has moved yet."""
        raise NotImplementedError

    def gain(self, gain: Gain, scene: Scene) -> None:
        """Supplies that aren't itemised can't keep it, so it is shared out at once."""
        resource: Resource = "water" if gain.item == "water" else "food"
        if gain.item == "water":
            pool = convert(gain.quantity, gain.unit, "pint")
        else:
            pool = gain.quantity if gain.item == "ration" else scene.diet.rations_in(gain.quantity)
        members = scene.living()
        needs = [scene.whole_days_need(member, resource) for member in members]
        intakes = [member.today.food if resource == "food" else member.today.water for member in members]
        wants = [intake.taken + intake.room(need) for intake, need in zip(intakes, needs, strict=True)]
        had = [intake.taken for intake in intakes]
        sizes = [need if gain.fades and need else ONE for need in needs]  # A goodberry is a day's food for anybody.
        wants, had = list(map(per, wants, sizes)), list(map(per, had, sizes))
        # Those who graze get only the food that the others can't eat.
        last = [resource == "food" and member.grazes for member in members]
        shares = share_evenly(
            pool, [h if waits else want for want, h, waits in zip(wants, had, last, strict=True)], had
        )
        rest = share_evenly(pool - sum(shares), wants, list(map(add, had, shares)))
        shares = list(map(add, shares, rest))
        surplus = pool - sum(shares)
        say = partial(measured, unit="ration") if gain.item == "ration" else partial(scene.say, resource)
        text = f"{gain.name}: the party shares {say(sum(shares))}"
        text += f", and can't keep the other {say(surplus)}." if surplus else "."
        amount, unit = scene.diet.in_units(resource, surplus)
        scene.tell("supplies.shared", text, resource=resource, surplus=shown(amount), unit=unit)
        for member, share in zip(members, map(times, shares, sizes), strict=True):
            if share:
                scene.serve(member, Meal(food=share) if resource == "food" else Meal(pints=share))


def tell_lost(what: list[str], shares: dict[Resource, Amount], scene: Scene, **data: Any) -> None:
    text = f"The party loses {listed(what, most=10)}." if what else f"The party loses no {listed(list(shares), 'or')}."
    scene.tell("supplies.lost", text, food=shown(shares.get("food", 0)), water=shown(shares.get("water", 0)), **data)


def meet_needs(members: Iterable[Member]) -> None:
    """Supplies that aren't itemised give the whole need or nothing, whatever the ration."""
    for member in members:
        food, water = member.today.food, member.today.water
        food.top_up(food.need)
        water.top_up(water.need)


def relying_on_supplies(resource: Provision, scene: Scene) -> list[Member]:
    """The living who need this, and neither have it at hand nor find it by grazing."""
    needs = [(member, scene.daily_need(member)) for member in scene.living()]
    if resource == "water":
        return [member for member, need in needs if need.water and not need.water_at_hand]
    hungry = [member for member, need in needs if need.food > need.grazed and not need.food_at_hand]
    return [member for member in hungry if member.grazes == (resource == "fodder")]


def mouths(scene: Scene) -> list[Member]:
    """The living who eat or drink at all."""
    return [member for member in scene.living() if member.needs.food or member.needs.water]
