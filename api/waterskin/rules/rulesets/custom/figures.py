"""What a house rule's names and states mean for one member."""

from fractions import Fraction

from waterskin.rules.amounts import ONE, Amount, exact
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.member import Intake
from waterskin.rules.rulesets.custom.checking import CheckedRule, Clause
from waterskin.rules.rulesets.custom.formula import Number
from waterskin.rules.rulesets.custom.shapes import WhenName
from waterskin.rules.rulesets.custom.sheet import Wanderer
from waterskin.rules.seam.outfit import wears_winter_clothes
from waterskin.rules.seam.scene import Scene

PINTS_IN_A_GALLON = 8
WINTER_CLOTHES = "winter_clothes"  # A rule may have this stat, which the item of that name raises to 1.

_CAUSES: dict[WhenName, str] = {
    "hungry": "hunger",
    "thirsty": "thirst",
    "sleepless": "lack of sleep",
    "cold": "cold",
    "hot": "heat",
    "exposed": "exposure",
    "active": "exertion",
    "forced-march": "a forced march",
}


class OwnFigures:
    """A member's stats and tracks, by name."""

    __slots__ = ("member", "rule")

    def __init__(self, rule: CheckedRule, member: Wanderer) -> None:
        self.rule, self.member = rule, member

    def __getitem__(self, name: str, /) -> Number:
        if (default := self.rule.stats.get(name)) is None:
            return self.member.body.tracks.get(name, 0) if name in self.rule.tracks else self._other(name)
        if name == WINTER_CLOTHES and self._wears_winter_clothes():
            return 1
        stat = self.member.stats.get(name, default)
        return stat if isinstance(stat, int) else Fraction(exact(stat), ONE)

    def _other(self, name: str) -> Number:
        raise KeyError(name)

    def _wears_winter_clothes(self) -> bool:
        return False


class Figures(OwnFigures):
    """A member's stats and tracks, and how their day is going."""

    __slots__ = ("count", "margin", "scene", "supposing")

    def __init__(self, rule: CheckedRule, member: Wanderer, scene: Scene, supposing: Conditions | None = None) -> None:
        self.rule, self.member, self.scene, self.supposing = rule, member, scene, supposing
        self.count = self.margin = 0

    def _conditions(self) -> Conditions:
        return self.supposing or self.scene.conditions_of(self.member)

    def _wears_winter_clothes(self) -> bool:
        return wears_winter_clothes(self.member, self.scene)

    def _other(self, name: str) -> Number:
        today = self.member.today
        match name:
            case "count":
                return self.count
            case "margin":
                return self.margin
            case "food_share":
                return Fraction(today.food.share, ONE)
            case "water_share":
                return Fraction(today.water.share, ONE)
            case "gallons_drunk":
                return Fraction(today.water.taken, PINTS_IN_A_GALLON * ONE)
        return Fraction(exact(self._conditions().temperature_f), ONE)

    def state_under(self, clause: Clause) -> WhenName | None:
        """The first of the clause's states that the member is in, or None if the clause doesn't hold."""
        for state in clause.states:
            if self._is(state, clause):
                break
        else:
            return None
        for excuse in clause.written.unless:
            if self._is(excuse, clause):
                return None
        for comparison in clause.only_if:
            if not comparison.holds(self):
                return None
        if state != "deprived" or self._is("hungry", clause) == self._is("thirsty", clause):
            return state
        return "hungry" if self._is("hungry", clause) else "thirsty"

    def _is(self, state: WhenName, clause: Clause) -> bool:
        today = self.member.today
        match state:
            case "hungry":
                return _short(today.food, clause.below)
            case "thirsty":
                return _short(today.water, clause.below)
            case "provided":
                return today.food.share == ONE == today.water.share
            case "deprived":
                return _short(today.food, clause.below) or _short(today.water, clause.below)
            case "fed":
                return today.food.share == ONE
            case "watered":
                return today.water.share == ONE
            case "always" | "forced-march":
                return True
        return self._is_in_conditions(state, clause)

    def _is_in_conditions(self, state: WhenName, clause: Clause) -> bool:
        member, written = self.member, clause.written
        conditions, daily = self._conditions(), not clause.hourly and written.when != "forced-march"
        match state:
            case "cold" | "hot" if member.bears("cold" if state == "cold" else "heat"):
                return False
            case "sleepless":
                return conditions.sleep == "none"
            case "rested":
                return conditions.sleep == "full" and self._is("provided", clause)
            case "active":
                return (member.today.activity if daily else conditions.activity) != "rest"
            case "cold":
                return conditions.exposed and written.below_f is not None and conditions.temperature_f < written.below_f
            case "hot":
                # A day ends in the cool of the night, so a daily rule goes by its hottest exposed hour.
                degrees = member.body.hottest_f if daily else conditions.temperature_f if conditions.exposed else None
                return degrees is not None and written.above_f is not None and degrees > written.above_f
        return conditions.exposed


def _short(intake: Intake, below: Amount | None) -> bool:
    return intake.share < ONE if below is None else intake.taken * ONE < below * intake.need


def cause_of(clause: Clause, state: WhenName) -> str:
    """What a member saves against, or dies of. `deprived` stands for both hunger and thirst by now."""
    return clause.written.cause or ("hunger and thirst" if state == "deprived" else _CAUSES.get(state, "hardship"))
