"""What only some games have. A ruleset inherits those that apply to it, and callers ask for each by name."""

from typing import Any, ClassVar

from waterskin.rules.amounts import Amount
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.member import Member
from waterskin.rules.model.travel import Ground, LandName, Pace
from waterskin.rules.seam.scene import Scene


class UserWritten:
    """Rules that users write in the options, so that a change of options can change the shape of a member."""

    def fit(self, member: Member) -> None:
        """Fits a member, alive or dead, to these options, which may be new to them. A second call must do nothing."""
        raise NotImplementedError

    def carry_over(self, old_options: Any, members: list[Member]) -> None:
        """The options were edited, which may have renamed things that the members have. It runs before `fit`."""
        raise NotImplementedError

    def cost(self) -> int:
        """What one member's day counts toward the limit on work. Under other rules it counts 1."""
        raise NotImplementedError


class TravelFigures:
    """A game with figures of its own for travel."""

    def miles_per_day(self, members: list[Member]) -> Amount | None:
        """What these members cover in eight hours on open ground, if the game works that out from their stats."""
        return None

    def ground(self, land: LandName, usual: Ground, *, road: bool) -> Ground:
        """The game's own figures for a kind of land, where it has any."""
        return usual

    def slowed(self, speed: Amount) -> tuple[Amount, Pace]:
        """What is left of a march, and the fastest pace, when the slowest member has this share of their speed."""
        return speed, "fast"


class Hexploration:
    """A game with hexes of its own, and rules for crossing them."""

    hex_miles: ClassVar[float]

    def miles_of_hexes(self, members: list[Member]) -> Amount:
        """What these members cover in a day of open ground, when the party counts in hexes."""
        raise NotImplementedError


class CarryingCapacity:
    """A game that says how much a member can carry."""

    def carrying_limit(self, stats: Any) -> Amount | None:
        """In pounds, or None if these stats don't say."""
        raise NotImplementedError


class SurvivalSkill:
    """A game in which some are better than others at living off the land."""

    def survival_bonus(self, stats: Any) -> int:
        raise NotImplementedError


class Weathering:
    """A game in which being out in the weather does harm."""

    def is_harmed(self, member: Member, conditions: Conditions, scene: Scene) -> bool:
        """Whether a night in these conditions can hurt the member. It only decides what the party is told."""
        raise NotImplementedError

    def needs_winter_clothes(self, member: Member) -> bool:
        """Whether a set would add to the protection that the member's stats give."""
        return False


class ThirstsByTheHour:
    """A game in which thirst can do lasting harm before the day is out."""

    def cannot_wait_for_water(self, member: Member, scene: Scene) -> bool:
        """Whether thirst has just begun to hurt the member, or is about to. They then drink whatever there is."""
        raise NotImplementedError


class Providing:
    """A game that doesn't track food or water everywhere."""

    def provided_for(self, conditions: Conditions) -> Conditions:
        """A member's conditions, with food or water at hand wherever the game doesn't track them."""
        raise NotImplementedError


class Phased:
    """A game in which hardship comes in phases, each of which runs its own course."""

    def restart(self, member: Member, field: str) -> None:
        """The game master set this field of the status to the value that it had, so that phase starts afresh."""
        raise NotImplementedError


class StoresHours:
    """A game that keeps hours of the party's clock in a member's body."""

    def shift_clock(self, member: Member, hours: int) -> None:
        """The member, alive or dead, joins a party whose clock is `hours` ahead, or behind. Moves each stored hour."""
        raise NotImplementedError


def provided_for(rules: object, conditions: Conditions) -> Conditions:
    return rules.provided_for(conditions) if isinstance(rules, Providing) else conditions


def daily_cost(rules: object) -> int:
    """What one member's day counts toward the limit on work."""
    return rules.cost() if isinstance(rules, UserWritten) else 1
