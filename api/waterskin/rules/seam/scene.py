"""What the rules see of a party while they change it, and how they tell what happened."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from msgspec import Struct

from waterskin.rules.amounts import ONE, Amount, divide_up, exact, times
from waterskin.rules.input.words import hint
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.dice import Clock, Dice
from waterskin.rules.model.diet import Meal, Resource
from waterskin.rules.model.event import Event
from waterskin.rules.model.member import Member
from waterskin.rules.phrases import measured
from waterskin.rules.refusal import NotAllowed

# A scene holds the rules that are handed it, so it names their types. Nothing else in the seam imports upward.
if TYPE_CHECKING:
    from waterskin.rules.seam.ruleset import Ruleset
    from waterskin.rules.seam.supplies import Supplies

HOURS_IN_A_DAY = 24
HOURS_IN_A_WATCH = 4


class DailyNeed(Struct, gc=False):
    """A member's conditions, and a day's need under them."""

    conditions: Conditions
    food: Amount
    water: Amount
    food_ration: Amount
    water_ration: Amount
    use: dict[Resource, Amount]  # what a day like this would draw from the supplies


class Scene:
    """A party in the middle of a change. Rules read the party through it, roll its dice, and tell it what happened."""

    def __init__(
        self,
        rules: Ruleset,
        supplies: Supplies,
        members: list[Member],
        conditions: Conditions,
        dice: Dice,
        clock: Clock,
    ) -> None:
        self.rules = rules
        self.diet = rules.diet()
        self.supplies = supplies
        self.members = members
        self.conditions = conditions  # the party's; a member's are in `conditions_of`
        self.dice = dice
        self._clock = clock
        self.frozen_all_day = False
        self.events: list[Event] = []
        self._daily_needs: dict[str, DailyNeed] = {}

    @property
    def hour(self) -> int:
        """Hours passed."""
        return self._clock.hour

    def living(self) -> list[Member]:
        return [member for member in self.members if member.alive]

    def member(self, typed: str) -> Member:
        """The member with this id, or else the only one whose id or name it is in another case."""
        found = [member for member in self.members if member.id == typed]
        folded = typed.strip().casefold()
        found = found or [m for m in self.members if folded in (m.id.casefold(), m.name.strip().casefold())]
        if len(found) == 1:
            return found[0]
        if found:
            raise NotAllowed(f"Several members are called {typed!r}. {hint('', (member.id for member in found))}")
        advice = hint(typed, (member.id for member in self.members)) if self.members else "It has no members yet."
        raise NotAllowed(f"The party has no member {typed!r}. {advice}")

    def living_member(self, typed: str) -> Member:
        member = self.member(typed)
        if not member.alive:
            raise NotAllowed(f"{member.name} is dead. `set-status` with `alive` brings a member back.")
        return member

    def daily_need(self, member: Member) -> DailyNeed:
        need = self._daily_needs.get(member.id)
        if need is None:
            conditions = member.conditions.over(self.conditions)
            food, water = self.rules.need(member.stats, conditions)
            food, water = times(food, exact(member.needs.food)), times(water, exact(member.needs.water))
            food_ration, water_ration = exact(conditions.food_ration), exact(conditions.water_ration)
            use: dict[Resource, Amount] = {
                "food": 0 if conditions.food_at_hand else divide_up(food * food_ration, ONE),
                "water": 0 if conditions.water_at_hand else divide_up(water * water_ration, ONE),
            }
            need = self._daily_needs[member.id] = DailyNeed(conditions, food, water, food_ration, water_ration, use)
        return need

    def refresh(self) -> None:
        """To be called after a change to anybody's conditions, stats or needs."""
        self._daily_needs.clear()

    def conditions_of(self, member: Member) -> Conditions:
        return self.daily_need(member).conditions

    def need_today(self, member: Member, resource: Resource) -> Amount:
        """Today's need, counting the hour to come."""
        need, today = self.daily_need(member), member.today
        return max(today.food.need, need.food) if resource == "food" else max(today.water.need, need.water)

    def hours_to_watch(self) -> int:
        """Hours until the four-hour rules next run."""
        return HOURS_IN_A_WATCH - self.hour % HOURS_IN_A_WATCH

    def serve(self, member: Member, meal: Meal) -> None:
        """Counts a meal toward today, and what is beyond today's need toward tomorrow."""
        today = member.today
        today.food.taken += meal.food
        today.water.taken += meal.water
        if meal.drink in ("snow", "unmelted-snow"):
            today.snow += meal.pints
        today.food.weigh(self.need_today(member, "food"), self.rules.enough)
        today.water.weigh(self.need_today(member, "water"), self.rules.enough)
        self.rules.after_meal(member, meal, self)

    def say(self, resource: Resource, amount: Amount) -> str:
        """Rations or pints in the ruleset's own measure: `2 quarts`."""
        return measured(*self.diet.in_units(resource, amount))

    def tell(self, type: str, text: str, member: Member | None = None, /, **data: Any) -> None:
        """Adds an event, which takes with it every roll made since the one before."""
        who = member.id if member else None
        self.events.append(Event(len(self.events) + 1, self.hour, type, text, who, self.dice.report(), data))

    def kill(self, member: Member, cause: str, why: str = "") -> None:
        member.alive, member.died_at = False, self.hour
        self.tell("member.died", f"{member.name} dies of {cause}{': ' if why else ''}{why}.", member, cause=cause)
