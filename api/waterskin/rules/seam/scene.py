"""What the rules see of a party while they change it, and how they tell what happened."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from waterskin.rules.amounts import Amount
from waterskin.rules.input.words import comparable
from waterskin.rules.model.conditions import FREEZING_F, Conditions, ConditionSource
from waterskin.rules.model.dice import Dice, faces_of
from waterskin.rules.model.diet import Diet, Meal, Resource
from waterskin.rules.model.event import Event, PublicPart
from waterskin.rules.model.measures import Measures
from waterskin.rules.model.member import Member
from waterskin.rules.model.need import DailyNeed, PartyNeed, drawing_terms, work_out_need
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

_IS_ALIVE = attrgetter("alive")


class Layer(NamedTuple):
    """Some conditions, and where they come from."""

    source: ConditionSource
    conditions: dict[str, Any]


class Scene(ABC):
    """A party in the middle of a change. Rules read the party through it, roll its dice, and tell it what happened."""

    rules: Ruleset
    diet: Diet
    supplies: Supplies
    party_rules: dict[type[PartyRule], PartyRule]  # those that are on
    members: list[Member]
    conditions: Conditions  # the party's, for the coming hour; a member's are in `conditions_of`
    calm: bool  # The ruleset finds everybody's conditions calm in the coming hour.
    measures: Measures
    dice: Dice

    def __init__(self) -> None:
        # The clock sets these two at midnight, for the daily rules.
        self.frozen_all_day = False
        self.rain_today: float = 0
        self.events: list[Event] = []
        # A forecast turns this off. The rules may then leave out any event but a roll, a death or an arrival.
        self.narrates = True
        # The clock asks for these many times a day, so each is kept until something that it follows from changes.
        self._own_conditions: dict[str, Conditions] = {}  # in the coming hour, of those who have any of their own
        self._needs_now: dict[str, DailyNeed] = {}
        self._needs_today: dict[Conditions, PartyNeed] = {}
        self._through_today: list[PartyNeed] = []
        self._uses_today: dict[Resource, dict[str, Amount]] = {}
        self._needs_known: dict[Hashable, PartyNeed] = {}  # by what each took from the conditions
        self._unlike_the_rest: list[Member] = []  # They have conditions of their own, or graze.
        self._headcount = 0
        self._on_foot: list[Member] | None = None
        self._speeds: list[Amount] | None = None

    @property
    @abstractmethod
    def hour(self) -> int:
        """Hours passed."""

    @abstractmethod
    def conditions_today(self) -> Collection[Conditions]:
        """Each set of conditions that the party meets in the course of today, as things stand."""

    @abstractmethod
    def set_party_rule(self, kind: type[PartyRule], state: PartyRule | None) -> None:
        """Turns a rule of the whole party on, replaces its state, or with None turns it off."""

    @abstractmethod
    def layers_changed(self, rule: PartyRule) -> None:
        """This rule's `turns` or `layers` are no longer what they were. The new ones hold from the next hour."""

    def secret_seed(self, purpose: str) -> int:
        """A seed that follows from the party's, and gives nothing of it away."""
        return faces_of(self.dice.seed, self.hour, "", purpose, 0, 1, 2**53 - 1)[0]

    def read_action(self, data: Any, at: str) -> Action:
        """An action as this party understands it. Only a scene in which actions are played has this."""
        raise NotImplementedError

    def attempt(self, action: Action) -> Refusal | None:
        """Plays an action within another. If it is refused, whatever it changed is put back as it was.

        Putting back replaces the members, the supplies and the party's rules, so look them up again afterwards.
        """
        raise NotImplementedError

    def living(self) -> list[Member]:
        return list(filter(_IS_ALIVE, self.members))

    def member(self, typed: str) -> Member:
        """The member with this id, or else the only one whose id or name it is, however it was typed."""
        for member in self.members:
            if member.id == typed:
                return member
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

    def conditions_of(self, member: Member) -> Conditions:
        """For the coming hour."""
        own = member.conditions
        if not (own.lasting or own.passing):
            return self._shared_conditions
        if member.id not in self._own_conditions:
            self._own_conditions[member.id] = self.rules.provided_for(own.over(self.conditions))
        return self._own_conditions[member.id]

    def on_foot(self) -> list[Member]:
        """Those who would march. One whose own activity is rest is carried, or is elsewhere."""
        if self._on_foot is None:
            self._on_foot = [each for each in self.living() if each.conditions.values().get("activity") != "rest"]
        return self._on_foot

    def speeds(self) -> list[Amount]:
        """How fast each of those on foot can march, as a share of their usual speed."""
        if self._speeds is None:
            self._speeds = list(map(self.rules.speed, self.on_foot()))
        return self._speeds

    def bodies_changed(self) -> None:
        """To be called after anything that may have changed how some member is."""
        self._on_foot = self._speeds = None

    def daily_need(self, member: Member) -> DailyNeed:
        """What the member would need in a whole day of the coming hour's conditions."""
        if member.id not in self._needs_now:
            self._needs_now = self.needs_under(self.conditions)
        return self._needs_now[member.id]

    def daily_use(self, member: Member, resource: Resource) -> Amount:
        return self.daily_uses(resource)[member.id]

    def daily_uses(self, resource: Resource) -> dict[str, Amount]:
        """What each member draws from the supplies on a day like today, which goes by its most demanding hour."""
        uses = self._uses_today.get(resource)
        if uses is None or len(uses) != len(self.members):
            first, *others = self._needs_through_today()
            uses = first.uses[resource]
            for need in others:
                uses = _most_of(uses, need.uses[resource])
            self._uses_today[resource] = uses
        return uses

    def _needs_through_today(self) -> list[PartyNeed]:
        """Each different need that the day's hours have. Most days have only one or two."""
        if not self._through_today or len(self.members) != self._headcount:
            different = {id(need): need for need in map(self.needs_under, self.conditions_today())}
            self._through_today = list(different.values())
        return self._through_today

    def needs_under(self, conditions: Conditions) -> PartyNeed:
        """What the members need in an hour of today in which the party has these conditions."""
        if len(self.members) != self._headcount:  # Somebody has just joined or left.
            self._forget_members()
            self._take_up(self.conditions)
        need = self._needs_today.get(conditions)
        if need is None:
            shared = self.rules.provided_for(conditions)
            key: tuple[Hashable, ...] = self.rules.need_key(shared), drawing_terms(shared)
            for member in self._unlike_the_rest:
                own = self.rules.provided_for(member.conditions.over(conditions))
                key += self.rules.need_key(own), drawing_terms(own), member.grazes and self._thaws_for(member)
            if (need := self._needs_known.get(key)) is None:
                need = self._needs_known[key] = self._work_out_needs(conditions, shared)
            self._needs_today[conditions] = need
        return need

    def _work_out_needs(self, conditions: Conditions, shared: Conditions) -> PartyNeed:
        rules, each = self.rules, {}
        for member in self.members:
            own, factors = member.conditions, member.needs
            theirs = rules.provided_for(own.over(conditions)) if own.lasting or own.passing else shared
            usual, can_graze = rules.need(member.stats, theirs), member.grazes and self._thaws_for(member)
            each[member.id] = work_out_need(usual, factors.food, factors.water, drawing_terms(theirs), can_graze)
        return PartyNeed(each)

    def _thaws_for(self, member: Member) -> bool:
        return any(member.conditions.over(each).temperature_f > FREEZING_F for each in self.conditions_today())

    def refresh(self) -> None:
        """To be called after a change to anybody's conditions, stats or needs, or to one of the party's rules."""
        self._forget_members()

    def _forget_members(self) -> None:
        self._unlike_the_rest = [
            each for each in self.members if each.grazes or each.conditions.lasting or each.conditions.passing
        ]
        self._headcount, self._needs_known = len(self.members), {}
        self.bodies_changed()
        self._forget_today()

    def _forget_today(self) -> None:
        self._needs_now, self._needs_today, self._through_today, self._uses_today = {}, {}, [], {}

    def _take_up(self, conditions: Conditions) -> None:
        """Makes these the party's conditions for the coming hour."""
        self.conditions, self._shared_conditions = conditions, self.rules.provided_for(conditions)
        self._own_conditions, self._needs_now = {}, {}
        self.calm = self.rules.is_calm(self._shared_conditions)
        for member in self._unlike_the_rest:
            self.calm = self.calm and self.rules.is_calm(self.conditions_of(member))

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

    def need_today(self, member: Member, resource: Resource) -> Amount:
        """Today's need, counting the hour to come."""
        need, today = self.daily_need(member), member.today
        return max(today.food.need, need.food) if resource == "food" else max(today.water.need, need.water)

    def whole_days_need(self, member: Member, resource: Resource) -> Amount:
        """What today's need will come to, counting the heat and the march that are still ahead."""
        need = self.need_today(member, resource)
        if not self.party_rules:
            return need
        hourly = [needs[member.id] for needs in self._needs_through_today()]
        return max(need, *[each.food if resource == "food" else each.water for each in hourly])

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
        self.bodies_changed()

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
        self.bodies_changed()
        self.tell("member.died", f"{member.name} dies of {cause}{': ' if why else ''}{why}.", member, cause=cause)


def _most_of(some: dict[str, Amount], others: dict[str, Amount]) -> dict[str, Amount]:
    return some if some == others else {key: max(amount, others[key]) for key, amount in some.items()}
