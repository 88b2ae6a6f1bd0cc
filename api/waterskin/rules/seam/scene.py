"""What the rules see of a party while they change it, and how they tell what happened."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct

from waterskin.rules.amounts import HALF, ONE, Amount, divide_up, exact, times
from waterskin.rules.input.words import comparable
from waterskin.rules.model.conditions import FREEZING_F, Conditions, ConditionSource, Terrain
from waterskin.rules.model.dice import Dice, faces_of
from waterskin.rules.model.diet import Diet, Meal, Resource
from waterskin.rules.model.event import Event, PublicPart
from waterskin.rules.model.measures import Measures
from waterskin.rules.model.member import Member
from waterskin.rules.model.travel import Going, Progress
from waterskin.rules.phrases import listed
from waterskin.rules.refusal import NotAllowed, Refusal

# A scene holds the rules that are handed it, so it names their types. Nothing else in the seam imports upward.
if TYPE_CHECKING:
    from waterskin.rules.seam.action import Action
    from waterskin.rules.seam.party_rule import PartyRule
    from waterskin.rules.seam.ruleset import Ruleset
    from waterskin.rules.seam.supplies import Supplies

HOURS_IN_A_DAY = 24
HOURS_IN_A_WATCH = 4
# The share of its food that a grazing animal needs from the packs. Anywhere else it needs all of it.
FODDER_NEEDED: dict[Terrain, Amount] = {"lush": 0, "ordinary": 0, "settled": 0, "sparse": HALF}


class Layer(NamedTuple):
    """Some conditions, and where they come from."""

    source: ConditionSource
    conditions: dict[str, Any]


class DailyNeed(Struct, gc=False):
    """A member's conditions, and a day's need under them."""

    conditions: Conditions
    food: Amount
    water: Amount
    food_ration: Amount
    water_ration: Amount
    use: dict[Resource, Amount]  # what a day like this would draw from the supplies
    grazed: Amount = 0  # the part of `food` that an animal finds for itself


class Scene(ABC):
    """A party in the middle of a change. Rules read the party through it, roll its dice, and tell it what happened."""

    rules: Ruleset
    diet: Diet
    supplies: Supplies
    party_rules: dict[type[PartyRule], PartyRule]  # those that are on
    members: list[Member]
    conditions: Conditions  # the party's, for the coming hour; a member's are in `conditions_of`
    measures: Measures
    dice: Dice

    def __init__(self) -> None:
        # The clock sets these two at midnight, for the daily rules.
        self.frozen_all_day = False
        self.rain_today: float = 0
        self.events: list[Event] = []
        self.tells_days = True  # A forecast turns this off, having no use for what is told every day.
        self._needs_now: dict[str, DailyNeed] = {}
        self._needs_known: dict[tuple[str, Conditions, bool], DailyNeed] = {}

    @property
    @abstractmethod
    def hour(self) -> int:
        """Hours passed."""

    @abstractmethod
    def conditions_today(self) -> list[Conditions]:
        """Each set of conditions that the party meets in the course of today, as things stand."""

    @abstractmethod
    def set_party_rule(self, kind: type[PartyRule], state: PartyRule | None) -> None:
        """Turns a rule of the whole party on, replaces its state, or with None turns it off."""

    def secret_seed(self, purpose: str) -> int:
        """A seed that follows from the party's, and gives nothing of it away."""
        return faces_of(self.dice.seed, self.hour, "", purpose, 0, 1, 2**53 - 1)[0]

    def read_action(self, data: Any, at: str) -> Action:
        """An action as this party understands it. Only a scene in which actions are played has this."""
        raise NotImplementedError

    def attempt(self, action: Action) -> Refusal | None:
        """Plays an action within another. If it is refused, everything is put back as it was.

        Putting back replaces the members, the supplies and the party's rules, so look them up again afterwards.
        """
        raise NotImplementedError

    def living(self) -> list[Member]:
        return [member for member in self.members if member.alive]

    def member(self, typed: str) -> Member:
        """The member with this id, or else the only one whose id or name it is, however it was typed."""
        if found := [member for member in self.members if member.id == typed]:
            return found[0]
        word = comparable(typed)
        found = [member for member in self.members if word in (member.id.lower(), comparable(member.name))]
        if len(found) == 1:
            return found[0]
        if found:
            ids = listed([f"`{member.id}`" for member in found], "or")
            raise NotAllowed(f"Several members are called {typed.strip()}. Name one by their id: {ids}.")
        names = listed([member.name for member in self.members], most=20)
        raise NotAllowed(f"The party has no member called {typed.strip()}. It has {names or 'no members yet'}.")

    def living_member(self, typed: str) -> Member:
        member = self.member(typed)
        if not member.alive:
            raise NotAllowed(f"{member.name} is dead. `set-status` with `alive` brings a member back.")
        return member

    def daily_need(self, member: Member) -> DailyNeed:
        """What the member would need in a whole day of the coming hour's conditions."""
        need = self._needs_now.get(member.id)
        if need is None:
            need = self._needs_now[member.id] = self._need_under(self.conditions, member)
        return need

    def daily_use(self, member: Member, resource: Resource) -> Amount:
        """What the member draws from the supplies on a day like today, which goes by its most demanding hour."""
        if not self.party_rules:
            return self.daily_need(member).use[resource]
        return max([self._need_under(each, member).use[resource] for each in self.conditions_today()])

    def _need_under(self, conditions: Conditions, member: Member) -> DailyNeed:
        can_graze = member.grazes and any(
            member.conditions.over(each).temperature_f > FREEZING_F for each in self.conditions_today()
        )
        key = member.id, conditions, can_graze
        if (need := self._needs_known.get(key)) is None:
            need = self._needs_known[key] = self._work_out_need(member.conditions.over(conditions), member, can_graze)
        return need

    def _work_out_need(self, conditions: Conditions, member: Member, can_graze: bool) -> DailyNeed:
        food, water = self.rules.need(member.stats, conditions)
        food, water = times(food, exact(member.needs.food)), times(water, exact(member.needs.water))
        food_ration, water_ration = exact(conditions.food_ration), exact(conditions.water_ration)
        grazed = food - times(food, FODDER_NEEDED.get(conditions.terrain, ONE)) if can_graze else 0
        use: dict[Resource, Amount] = {
            "food": 0 if conditions.food_at_hand else max(divide_up(food * food_ration, ONE) - grazed, 0),
            "water": 0 if conditions.water_at_hand else divide_up(water * water_ration, ONE),
        }
        return DailyNeed(conditions, food, water, food_ration, water_ration, use, grazed)

    def refresh(self) -> None:
        """To be called after a change to anybody's conditions, stats or needs, or to one of the party's rules."""
        self._needs_now.clear()
        self._needs_known.clear()

    def going(self) -> Going | None:
        """Where the party is on its route, if it has one."""
        return next((going for rule in self.party_rules.values() if (going := rule.going(self))), None)

    def progress(self) -> Progress | None:
        """How far the party has yet to go, if it has a route."""
        for rule in self.party_rules.values():
            if progress := rule.progress(self):
                return progress
        return None

    def standing_orders(self) -> list[tuple[dict[str, Any], int]]:
        """The actions that the party takes by itself, as users send them, each with the days between."""
        return [order for rule in self.party_rules.values() for order in rule.standing_orders()]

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
        """Rations or pints in the ruleset's own measure, or its metric one: `2 quarts`."""
        amount, unit = self.diet.in_units(resource, amount)
        # Some games weigh their water, but nobody says that they drank two pounds.
        return self.measures.amount(amount, "pint" if resource == "water" and unit == "pound" else unit)

    def tell(self, type: str, text: str, member: Member | None = None, /, **data: Any) -> None:
        """Adds an event, which takes with it every roll made since the one before."""
        who, rolls = member.id if member else None, self.dice.report()
        self.events.append(Event(len(self.events) + 1, self.hour, type, text, who, rolls, data))

    def tell_quietly(self, type: str, text: str, member: Member | None = None, /, **data: Any) -> None:
        """Keeps on record a roll that changed nothing. The page and Discord fold such events away."""
        self.tell(type, text, member, **data)
        self.events[-1].quiet = True

    def keep_secret(self, public_text: str = "", /, **public_data: Any) -> None:
        """Hides the latest event's text, rolls and data from players, who get these in their place."""
        self.events[-1].public = PublicPart(public_text, public_data)

    def kill(self, member: Member, cause: str, why: str = "") -> None:
        member.alive, member.died_at = False, self.hour
        self.tell("member.died", f"{member.name} dies of {cause}{': ' if why else ''}{why}.", member, cause=cause)
