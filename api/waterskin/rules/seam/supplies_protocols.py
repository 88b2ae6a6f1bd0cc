"""What only some kinds of supplies have. A kind inherits those that apply to it, and callers ask for each by name."""

from collections.abc import Collection, Iterable
from typing import Any, ClassVar

from msgspec import Struct

from waterskin.rules.amounts import Amount
from waterskin.rules.input.fields import Input
from waterskin.rules.model.diet import Lack, Provision, Resource
from waterskin.rules.model.member import Member
from waterskin.rules.seam.action import LineAccess
from waterskin.rules.seam.party_rule_protocols import Ordered
from waterskin.rules.seam.scene import Scene


class Carried(Struct):
    """Weights by the id of their owner, and under None for the common packs."""

    pounds: dict[str | None, Amount] = {}
    slots: dict[str | None, Amount] = {}
    dwindling: bool = False  # Something is burning, so the load gets lighter by the hour.


class Itemised:
    """Supplies that are lines of things, which weigh something, spoil, and may have owners."""

    __slots__ = ()

    sheet_line_type: ClassVar[type[Input]]  # an item on a tabletop's sheet

    def conditions_read(self) -> Collection[str]:
        """The conditions that make a difference to these lines, besides those that govern drawing."""
        raise NotImplementedError

    def carried(self, scene: Scene, in_hours: int = 0) -> Carried:
        """What the lines weigh: now, or the least that they may once what is lit has burned for so many hours."""
        raise NotImplementedError

    def amount_of(self, item: str) -> Amount:
        """How much of an item of the catalogue the party may use, such as `firewood`."""
        raise NotImplementedError

    def use_up(self, item: str, amount: Amount, scene: Scene) -> None:
        """There must be that much. Only the last of it is news."""
        raise NotImplementedError

    def equip(self, item: str, members: list[Member], places: int) -> set[str]:
        """The ids of those among these members who get the use of an item, each of which has so many places."""
        raise NotImplementedError

    def fill_containers(self, scene: Scene) -> None:
        """The party has as much clean water as it likes, for the moment."""
        raise NotImplementedError

    def days_carried(self, resource: Resource, scene: Scene) -> Amount | None:
        """How long it would last at today's whole need, were none at hand. None if nobody needs any."""
        raise NotImplementedError

    def who_is_out(self, resource: Provision, scene: Scene) -> tuple[list[Member], Amount] | None:
        """When some have none left while others do: those who have none, and the days that the others have."""
        raise NotImplementedError

    def access(self, line: str, member: Member, scene: Scene) -> LineAccess:
        """What this member's player may do with the line of this id or name."""
        raise NotImplementedError

    def shift_clock(self, hours: int) -> None:
        """The lines move to a clock that is this many hours ahead. Whatever spoils keeps the time that it had."""
        raise NotImplementedError

    def has_room(self) -> bool:
        """False if there are so many lines that what is foraged or conjured might be refused."""
        raise NotImplementedError

    def cost(self) -> int:
        """How many members' worth of work these lines add to a day."""
        raise NotImplementedError

    def match_sheets(self, lines: list[Any], owner: str | None, scene: Scene) -> None:
        """A tabletop lists the food and drink on this member's sheet, or on every sheet."""
        raise NotImplementedError


class GathersWater:
    """Supplies that take in water by themselves, as time passes."""

    __slots__ = ()

    def top_up(self, scene: Scene) -> None:
        """Runs whenever the clock is about to draw, even if nobody lacks anything. A second call must do nothing."""
        raise NotImplementedError

    def catch_rain(self, scene: Scene) -> None:
        """Runs at midnight, while members can still make up today's need."""
        raise NotImplementedError


class OwnMeasure:
    """Supplies that are bought in a measure of their own, and not by the ration and the gallon."""

    __slots__ = ()

    def say_lack(self, lack: Lack) -> str:
        """What more to carry, such as `4 ration points`."""
        raise NotImplementedError


class Upgraded:
    """Supplies that an earlier release stored in a way that the defaults of new fields get wrong."""

    __slots__ = ()

    def to_format_3(self, orders: Iterable[Ordered]) -> list[str]:
        """Mends them, and the orders' actions on them. Returns a sentence for each thing that now plays differently."""
        raise NotImplementedError


class CheckedByJourney:
    """Supplies that a journey puts to the test as a whole, rather than day by day."""

    __slots__ = ()

    def end_journey(self, days: int, *, difficult: bool, scene: Scene) -> None:
        """A party on a route has arrived, reached a town or gone 30 days, this many days after it last did."""
        raise NotImplementedError

    def counts(self) -> dict[str, Amount]:
        """What a forecast follows besides the days left, under names that never change."""
        raise NotImplementedError


def carried(scene: Scene, in_hours: int = 0) -> Carried:
    """Supplies that aren't itemised weigh nothing."""
    return scene.supplies.carried(scene, in_hours) if isinstance(scene.supplies, Itemised) else Carried()


def fill_containers(scene: Scene) -> None:
    if isinstance(scene.supplies, Itemised):
        scene.supplies.fill_containers(scene)


def cost_of(supplies: object) -> int:
    return supplies.cost() if isinstance(supplies, Itemised) else 0


def counts_of(supplies: object) -> dict[str, Amount]:
    return supplies.counts() if isinstance(supplies, CheckedByJourney) else {}
