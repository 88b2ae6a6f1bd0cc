"""What only some party rules have. A rule inherits those that apply to it, and others find it with `Scene.find`."""

from collections.abc import Iterable
from typing import Any, ClassVar

import msgspec

from waterskin.rules.amounts import Amount
from waterskin.rules.model.conditions import Wind
from waterskin.rules.model.layers import Layer, Timetable
from waterskin.rules.model.remedy import Remedy
from waterskin.rules.model.travel import Pace, Progress
from waterskin.rules.model.vehicles import Vehicle
from waterskin.rules.seam.scene import Scene


class GivesConditions:
    """A rule whose conditions lie over the party's lasting ones."""

    __slots__ = ()

    # The names of its layers, from the lowest. Users read them in `condition_sources`.
    condition_sources: ClassVar[tuple[str, ...]]

    def timetable(self, scene: Scene) -> Timetable:
        """The conditions that it gives through today, as things stand. The clock stops at each of its hours.

        The engine keeps the answer, so give copies of any dictionaries that the rule goes on to change.
        """
        raise NotImplementedError

    def layers_to_come(self, scene: Scene) -> Iterable[Layer]:
        """Those that it expects to give before midnight, but that `timetable` doesn't show as things stand."""
        return ()


class Located:
    """A rule that knows where the party is, as far as a ruleset's actions and the camp care."""

    __slots__ = ()

    def forage_dc(self, scene: Scene) -> int | None:
        """With None, the ruleset goes by the terrain."""
        raise NotImplementedError

    def is_under_way(self, scene: Scene) -> bool:
        """Whether the party is neither halted nor arrived."""
        raise NotImplementedError

    def pace(self, scene: Scene) -> Pace | None:
        """A party that is halted, staying or arrived has none."""
        raise NotImplementedError

    def daily_march(self, scene: Scene) -> range:
        """Its hours, which may run on past 24. There are none while the party stays put."""
        raise NotImplementedError

    def is_sheltered(self) -> bool:
        """Whether the party is in a town, or aboard something that shelters it, and so makes no camp."""
        raise NotImplementedError

    def has_foul_water(self, scene: Scene) -> bool:
        """Whether there is water here that isn't safe until it is boiled."""
        raise NotImplementedError


class Travel:
    """A rule that knows where the party means to go."""

    __slots__ = ()

    def progress(self) -> Progress:
        raise NotImplementedError

    def is_afield(self) -> bool:
        """Whether the party is part way through a trip, between hexes, or has come to a place that is no town."""
        raise NotImplementedError

    def assumed_for_players(self) -> str | None:
        """A sentence on what a player's forecast plays in place of a secret road."""
        raise NotImplementedError

    def stay(self) -> None:
        """The party remains where it is, until it is told to march on."""
        raise NotImplementedError

    def days_to_go(self, scene: Scene) -> float | None:
        """What the rest of the journey should take, allowing for bad luck. None if it has no end, or isn't known."""
        raise NotImplementedError

    def ways_onward(self, scene: Scene) -> list[Remedy]:
        """The few best ways to where the party is going. Its present one may be among them."""
        raise NotImplementedError


class Rides:
    """A rule that may put the party and its baggage in a vehicle."""

    __slots__ = ()

    def vehicle(self, scene: Scene) -> Vehicle | None:
        """What carries the baggage now."""
        raise NotImplementedError

    def vehicles_ahead(self, scene: Scene) -> list[Vehicle | None]:
        """What will carry it on each leg from here. None is the party's own backs."""
        raise NotImplementedError

    def has_hold(self) -> bool:
        """Whether any vehicle of the journey has a limit to what it carries."""
        raise NotImplementedError


class Skies:
    """A rule that makes each day's weather."""

    __slots__ = ()

    def is_blinding(self) -> bool:
        """Whether today has a blizzard or a sandstorm."""
        raise NotImplementedError

    def wind_by_day(self) -> Wind:
        raise NotImplementedError


class FindsWater:
    """A rule that may find the party water late in the day. Until then, those who lack some wait and aren't short."""

    __slots__ = ()

    def expects_water(self, scene: Scene) -> bool:
        """Whether everybody will be able to drink their fill before midnight, as things stand."""
        raise NotImplementedError

    def last_drink(self, scene: Scene) -> None:
        """Somebody still lacks water, and can wait no longer.

        It runs at midnight, after any rain is caught and before the daily rules, and sooner if thirst is doing harm.
        """


class Camping:
    """A rule that has the party camp."""

    __slots__ = ()

    def firewood_a_day(self, scene: Scene) -> Amount:
        """The bundles that a day like today burns."""
        raise NotImplementedError

    def makes_water(self, scene: Scene) -> str | None:
        """Such as `melted at camp`, if the next camp will give the party all the water that it needs."""
        raise NotImplementedError

    def lacks_wood_for_water(self, scene: Scene) -> bool:
        """Whether the thirsty could wait for today's camp to make water, if only the party had firewood."""
        raise NotImplementedError


class LoadLimit:
    """A rule that weighs what the party carries."""

    __slots__ = ()

    def spare(self, scene: Scene) -> tuple[dict[str | None, Amount], dict[str | None, Amount]]:
        """The pounds and the slots that are free: by member, and under None in all. Only those with a limit are in."""
        raise NotImplementedError

    def is_too_much_for(self, vehicle: Vehicle | None, scene: Scene) -> bool:
        """Or with None, for the party on foot."""
        raise NotImplementedError

    def after_drawing(self, scene: Scene) -> None:
        """Weighs the party again. The clock may draw more often than it must, so a second call must do nothing."""
        raise NotImplementedError


class Ordered(msgspec.Struct):
    """A standing order's actions, as users send them."""

    actions: list[dict[str, Any]]  # The first is taken, or if that is refused the second.
    every_days: int
    secret: bool


class GivesOrders:
    """A rule that has the party take actions by itself."""

    __slots__ = ()

    def standing_orders(self) -> Iterable[Ordered]:
        raise NotImplementedError

    def rename_line(self, was: str, now: str) -> None:
        """A line of the supplies has been given another id, as happens when it meets a namesake in a merge."""
        raise NotImplementedError

    def drop_common_orders(self, scene: Scene) -> None:
        """Keeps only the orders that name somebody."""
        raise NotImplementedError


class Interrupts:
    """A rule that acts as the clock reaches an hour, and may stop it there. See `Scene.resume`."""

    __slots__ = ()

    def reach_hour(self, scene: Scene) -> None:
        """Runs last in each step of the clock, under the coming hour's conditions. `quiet_hours` sets the steps."""
        raise NotImplementedError

    def has_stopped_clock(self) -> str | None:
        """Why, in words for the game master, if it has and no time has passed since."""
        raise NotImplementedError

    def carry_on(self, scene: Scene) -> None:
        """An action to let time pass begins. That ends a stop which had no time left to pass."""
        raise NotImplementedError


class Seeded:
    """A rule that draws its future from a seed of its own, as the weather does."""

    __slots__ = ()

    def reseed(self, seed: int) -> None:
        """A forecast's trial must draw its future from this seed, never from the one that the rule has stored."""
        raise NotImplementedError

    def seed_warnings(self) -> list[str]:
        """A sentence for the game master, if players could guess the seed."""
        raise NotImplementedError


class PartOfWorld:
    """A rule whose settings linked groups share. Its actions that change them name it in `world_rule`."""

    __slots__ = ()

    @classmethod
    def world_settings(cls, scene: Scene) -> dict[str, Any]:
        """Plain JSON values by name, whether the rule is on or not. Each is changed apart from the others."""
        raise NotImplementedError

    @classmethod
    def take_world_settings(cls, settings: dict[str, Any], scene: Scene) -> None:
        """Makes these the party's, keeps the rest of its state, and tells what changed."""
        raise NotImplementedError


def as_setting(value: object) -> Any:
    """As it is once it has been stored, so that it compares equal afterwards."""
    return msgspec.json.decode(msgspec.json.encode(value))


def interruption(rules: Iterable[object]) -> str | None:
    """Why one of these party rules has stopped the clock, if one has."""
    return next((rule.has_stopped_clock() for rule in rules if isinstance(rule, Interrupts)), None)


def expects_water(scene: Scene) -> bool:
    return any(isinstance(rule, FindsWater) and rule.expects_water(scene) for rule in scene.party_rules.values())


def water_made_at_camp(scene: Scene) -> str | None:
    return camp.makes_water(scene) if (camp := scene.find(Camping)) else None


def progress(scene: Scene) -> Progress | None:
    return rule.progress() if (rule := scene.find(Travel)) else None


def standing_orders(rules: Iterable[object]) -> list[Ordered]:
    """Those of all these party rules."""
    return [order for rule in rules if isinstance(rule, GivesOrders) for order in rule.standing_orders()]
