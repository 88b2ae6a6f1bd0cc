"""The other side of the seam: supplies answer each member's need with what can be provided."""

from collections.abc import Collection, Iterable
from functools import partial
from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec import Meta, Struct

from waterskin.rules.amounts import ONE, Amount, shown
from waterskin.rules.input.fields import Input, ReadOnly
from waterskin.rules.model.diet import Diet, Gain, Lack, Meal, Resource
from waterskin.rules.model.member import Member
from waterskin.rules.model.portions import share_evenly
from waterskin.rules.model.units import convert
from waterskin.rules.phrases import listed, measured
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

LOW_DAYS: Amount = 3 * ONE  # With less than this left, the party is warned.

# What a player may do with a line: anything that an owner may, only use it, or nothing.
LineAccess = Literal["own", "common", "none"]
DaysLeft = Annotated[float | None, Meta(description="Days left at today's use. Null if none is used, or it's unknown.")]


class SuppliesSetup(Input, tag_field="kind", kw_only=True):
    food_days: ReadOnly = None
    water_days: ReadOnly = None


class SuppliesView(Struct, tag_field="kind", kw_only=True):
    food_days: DaysLeft
    water_days: DaysLeft


class Carried(Struct):
    """Weights by the id of their owner, and under None for the common packs."""

    pounds: dict[str | None, Amount] = {}
    slots: dict[str | None, Amount] = {}
    dwindling: bool = False  # Something is burning, so the load gets lighter by the hour.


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

    A subclass sets the class attributes below, and must give `set_up`, `provide`, `view`, `split_off` and `merge_in`.
    The clock calls `provide` whenever somebody lacks something, and `end_day` at midnight, after the ruleset's own.
    Every hook must be pure, as a ruleset's must.
    """

    info: ClassVar[RulesInfo]
    setup_type: ClassVar[type[SuppliesSetup]]
    view_type: ClassVar[type[SuppliesView]]
    share_type: ClassVar[type[Input]]  # what those who leave in a split take; every field has a default
    sheet_line_type: ClassVar[type[Input]]  # Only itemised supplies have this: an item on a tabletop's sheet.

    @classmethod
    def of(cls, scene: Scene) -> Self:
        assert isinstance(scene.supplies, cls), "an action is only ever offered to its own kind of supplies"
        return scene.supplies

    def set_up(self, setup: Any, scene: Scene) -> None:
        """Fills these supplies, made without arguments, for a new party."""
        raise NotImplementedError

    def provide(self, members: list[Member], scene: Scene) -> None:
        """Raises `taken` in the `today` of these members, who all lack something.

        The clock calls it in an hour when anything may have changed, so calling it again must do nothing more.
        """
        raise NotImplementedError

    def before_drawing(self, scene: Scene) -> None:
        """Runs whenever the clock is about to draw, even if nobody lacks anything. A second call must do nothing."""

    def counts_hours(self) -> bool:
        """Whether passing hours change these supplies. If not, the clock skips the next two until it draws again."""
        return True

    def quiet_hours(self, scene: Scene) -> int:
        """How many hours may pass at once, at least 1."""
        return HOURS_IN_A_DAY

    def pass_hours(self, hours: int, scene: Scene) -> None:
        """Runs after the ruleset's hourly rules. It must do just what as many single hours would."""

    def before_daily_rules(self, scene: Scene) -> None:
        """Runs at midnight, while members can still make up today's need. `scene.rain_today` is set by then."""

    def end_day(self, scene: Scene) -> None:
        """Runs after the daily rules."""

    def end_journey(self, days: int, *, difficult: bool, scene: Scene) -> None:
        """A party on a route has arrived, reached a town or gone 30 days, this many days after it last did."""

    def conditions_read(self) -> Collection[str]:
        """The conditions that make a difference to these supplies, besides those that govern drawing."""
        return ()

    def carried(self, scene: Scene, in_hours: int = 0) -> Carried:
        """What these supplies weigh, where that is known: now, or once what is lit has burned for so many hours."""
        return Carried()

    def days_left(self, resource: Resource, scene: Scene) -> Amount | None:
        return None

    def say_left(self, scene: Scene) -> str | None:
        """What the day's report says is left, such as `4 ration points`, in place of the days of food and water."""
        return None

    def who_is_out(self, resource: Resource, scene: Scene) -> tuple[list[Member], Amount] | None:
        """When some have none left while others do: those who have none, and the days that the others have."""
        return None

    def counts(self) -> dict[str, Amount]:
        """What a forecast follows besides `days_left`, under names that never change."""
        return {}

    def restock(self, lack: Lack, diet: Diet) -> dict[str, Any] | None:
        """The action, as users send it, that adds at least what was lacking. None if none is sure to."""
        return None

    def plan_restock(self, lack: Lack, scene: Scene) -> Restock:
        """`restock`, for supplies that have containers to fill first, or a weight."""
        return Restock(self.restock(lack, scene.diet))

    def say_lack(self, lack: Lack, scene: Scene) -> str:
        """What to carry, in whole units: `12 rations, 3 days of fodder and 20 gallons of water`."""
        parts = [measured(lack.food, "ration")] if lack.food else []
        parts += [f"{measured(lack.fodder, 'day')} of fodder"] if lack.fodder else []
        return listed([*parts, f"{scene.say('water', lack.water)} of water"] if lack.water else parts)

    def access(self, line: str, member: Member, scene: Scene) -> LineAccess:
        """What this member's player may do with the line of this id or name."""
        return "none"

    def shift_clock(self, hours: int) -> None:
        """These supplies move to a clock that is this many hours ahead. Whatever spoils keeps the time that it had."""

    def view(self, scene: Scene, food_days: float | None, water_days: float | None) -> SuppliesView:
        raise NotImplementedError

    def has_room(self) -> bool:
        """False if these supplies are so near a limit that they might refuse what is foraged or conjured."""
        return True

    def cost(self) -> int:
        """How many members' worth of work these supplies add to a day."""
        return 0

    def forget(self, member: Member) -> None:
        """A member has left the party."""

    def match_sheets(self, lines: list[Any], owner: str | None, scene: Scene) -> None:
        """A tabletop lists the food and drink on this member's sheet, or on every sheet."""
        if lines:
            raise NotAllowed(f"`lines`: `{self.info.id}` supplies have no lines. Sync only `members`.")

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
        shares = share_evenly(pool, wants, [intake.taken for intake in intakes])
        surplus = pool - sum(shares)
        say = partial(measured, unit="ration") if gain.item == "ration" else partial(scene.say, resource)
        text = f"{gain.name}: the party shares {say(sum(shares))}"
        text += f", and can't keep the other {say(surplus)}." if surplus else "."
        amount, unit = scene.diet.in_units(resource, surplus)
        scene.tell("supplies.shared", text, resource=resource, surplus=shown(amount), unit=unit)
        for member, share in zip(members, shares, strict=True):
            if share:
                scene.serve(member, Meal(food=share) if resource == "food" else Meal(pints=share))


def meet_needs(members: Iterable[Member]) -> None:
    """Supplies that aren't itemised give the whole need or nothing, whatever the ration."""
    for member in members:
        food, water = member.today.food, member.today.water
        food.top_up(food.need)
        water.top_up(water.need)


def relies_on_supplies(resource: Resource, scene: Scene) -> bool:
    """Whether anybody needs this and doesn't have it at hand."""
    needs = (scene.daily_need(member) for member in scene.members if member.alive)
    if resource == "food":
        return any(need.food and not need.food_at_hand for need in needs)
    return any(need.water and not need.water_at_hand for need in needs)
