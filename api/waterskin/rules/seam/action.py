"""What a ruleset or a kind of supplies lets users do: actions on a party, and stateless calculators."""

from collections.abc import Collection
from copy import deepcopy
from functools import partial
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from msgspec import Meta

from waterskin.rules.input.fields import Faces, Input, Seed
from waterskin.rules.input.form import Form
from waterskin.rules.model.dice import Dice
from waterskin.rules.model.event import Event
from waterskin.rules.seam.chores import Chore
from waterskin.rules.seam.party_rule_protocols import Interrupts
from waterskin.rules.seam.scene import Scene

# What a player may do with a line: anything that an owner may, only use it, or nothing.
LineAccess = Literal["own", "common", "none"]


class MemberRight(NamedTuple):
    """How far a member's own token may take an action. Every field that isn't listed must be left at its default."""

    fields: tuple[str, ...]
    lines: tuple[LineAccess, ...] = ()  # those that its `id` may name
    conditions: tuple[str, ...] = ()  # those that its `conditions` may set
    granted: bool = False  # A game master must grant it on the token, and it may then be taken once a day.
    when_dead: bool = False
    leads: bool = False  # It is for the whole group, and so needs the grant `lead`.
    route: tuple[str, ...] = ()  # the fields that its `route` may set


class Action(Input, tag_field="type", kw_only=True):
    """One change to a party. A subclass names itself with `tag=`, and its docstring is its documentation."""

    member_right: ClassVar[MemberRight | None] = None  # Without one, a member's token can't take it.
    may_be_ordered: ClassVar[bool] = True  # Whether a routine may take it.
    # It makes every check before it changes anything, so an order to take it needs no copy of the party to go back to.
    # A copy is still kept when the supplies might be too full for what it finds.
    checks_first: ClassVar[bool] = False
    is_spell: ClassVar[bool] = False  # A split never gives both sides an order to cast it.
    world_rule: ClassVar[str | None] = None  # the id of the `PartOfWorld` rule whose settings it changes
    turns_rule_on: ClassVar[bool] = True  # for a group that goes without that rule

    @classmethod
    def action_type(cls) -> str:
        return str(cls.__struct_config__.tag)

    def use_table_dice(self, dice: Dice) -> None:
        dice.use(())

    def cost(self) -> float:
        """How much it can add to the supplies' own `cost`."""
        return 0

    def member_days(self, members: int) -> int:
        """What it counts toward the limit on work, if it rolls for the members again and again as days do."""
        return 0

    def added_daily_cost(self, members: int) -> int:
        """How many members' worth of work it can add to each later day, as standing orders do."""
        return 0

    def added_members(self) -> int:
        """How many can join the party by it, whose days count toward the limit on work too."""
        return 0

    def holds_secret(self) -> bool:
        """Whether players mustn't see a standing order to take it."""
        return False

    def by_player(self) -> "Action":
        """The same action as a player takes it, who knows no secrets."""
        return self

    def perform(self, scene: Scene) -> None:
        """Changes the party and tells what happened, or raises a refusal; the caller then drops the changes."""
        raise NotImplementedError

    def perform_as_order(self, scene: Scene) -> None:
        """The same, when the party takes it by itself and no game master has just asked for it."""
        self.perform(scene)

    def as_chore(self, told: Event, scene: Scene) -> Chore | None:
        """What the day's summary says when a standing order repeats this. `told` is the first event that it told.

        None leaves its events as they are, which suits anything harmful.
        """
        return None


class RollingAction(Action, kw_only=True):
    rolls: Faces = []
    table_dice: Annotated[
        bool, Meta(description="When `rolls` runs out, answer 409 `roll-needed` rather than let the server roll.")
    ] = False

    form = Form(
        labels={"rolls": "Dice rolled at the table"},
        notes={"rolls": "Their faces in order, such as 14 3. Leave it empty, and Waterskin rolls."},
        hidden=("table_dice",),
    )

    def use_table_dice(self, dice: Dice) -> None:
        dice.use(self.rolls, only=self.table_dice)


class RunsClock:
    """A scene in which time can pass."""

    __slots__ = ()

    def pass_time(self, last_hour: int, stop_on: Collection[str]) -> None:
        """Runs the clock until that hour, an event of one of those types, or a rule's interruption."""
        raise NotImplementedError


class TimedAction(RollingAction, kw_only=True):
    """An action that lets time pass. A forecast begins it, and then runs the clock itself."""

    play_through: Annotated[bool, Meta(description="Encounters are rolled, but don't stop the clock.")] = False

    may_be_ordered = False
    form = Form(
        labels={"play_through": "Don't stop for encounters"}, notes={"play_through": ""}, rare=("play_through",)
    )

    def ends_at(self, hour: int) -> int:
        """The latest hour at which it can end, if it begins at this one."""
        raise NotImplementedError

    def begin(self, scene: Scene) -> int:
        """Does whatever comes before the clock runs, and gives the hour until which it is to run."""
        return self.ends_at(scene.hour)

    def stops_on(self) -> Collection[str]:
        """The types of event that end it early."""
        raise NotImplementedError

    def rest(self, last_hour: int, scene: Scene) -> dict[str, Any] | None:
        """The action that finishes it after an interruption, if anything is left. `last_hour` is what `begin` gave."""
        raise NotImplementedError

    def perform(self, scene: Scene) -> None:
        assert isinstance(scene, RunsClock), "`apply` plays every action in such a scene"
        last_hour = self.begin(scene)
        if rule := scene.find(Interrupts):
            rule.carry_on(scene)
        scene.resume = None if self.play_through else partial(self._resume, last_hour)
        scene.pass_time(last_hour, self.stops_on())

    def _resume(self, last_hour: int, scene: Scene) -> dict[str, Any]:
        rest = self._rest_with_dice(last_hour, scene)
        return {"type": "batch", "actions": [rest, *deepcopy(scene.later_steps)]} if scene.later_steps else rest

    def _rest_with_dice(self, last_hour: int, scene: Scene) -> dict[str, Any]:
        """It goes on with the table's dice where this one leaves off."""
        if (rest := self.rest(last_hour, scene)) is None:
            return {"type": "advance", "to_hour": scene.hour}
        dice = {"rolls": scene.dice.unspent(), "table_dice": self.table_dice}
        return rest | {name: value for name, value in dice.items() if value}


class Calculator(Input, kw_only=True):
    """A question about the rules. The return annotation of `calculate` is the published shape of the answer."""

    calculator: ClassVar[str]

    def dice(self, seed: int) -> Dice:
        return Dice(seed)

    def calculate(self, dice: Dice) -> Any:
        raise NotImplementedError


class RollingCalculator(Calculator, kw_only=True):
    rolls: Faces = []
    seed: Annotated[Seed | None, Meta(description="The same seed gives the same dice. Random if absent.")] = None

    def dice(self, seed: int) -> Dice:
        dice = Dice(seed if self.seed is None else self.seed)
        dice.use(self.rolls)
        return dice
