"""What the rules see of a party while they change it, and how they tell what happened."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from waterskin.rules.amounts import ONE, Amount
from waterskin.rules.input.words import comparable
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.dice import Dice, faces_of
from waterskin.rules.model.diet import Diet, Meal, Resource
from waterskin.rules.model.event import Event, PublicPart
from waterskin.rules.model.layers import Stretch
from waterskin.rules.model.measures import Measures
from waterskin.rules.model.member import Member, Severity, Today
from waterskin.rules.model.need import DailyNeed, PartyNeed, WholeDay
from waterskin.rules.model.travel import Going, Progress
from waterskin.rules.phrases import listed
from waterskin.rules.refusal import NotAllowed, Refusal
from waterskin.rules.seam.needs import NeedCache

# A scene holds the rules that are handed it, so it names their types. Only it and its `NeedCache` import upward.
if TYPE_CHECKING:
    from waterskin.rules.seam.action import Action
    from waterskin.rules.seam.party_rule import PartyRule
    from waterskin.rules.seam.ruleset import Ruleset
    from waterskin.rules.seam.supplies import Supplies

HOURS_IN_A_DAY = 24
HOURS_IN_A_WATCH = 4


class Ordered(NamedTuple):
    """A standing order's actions, as users send them."""

    actions: list[dict[str, Any]]  # The first is taken, or if that is refused the second.
    every_days: int
    secret: bool


# The rules read these fields so often that having them as slots makes a forecast a good deal faster.
@dataclass(slots=True, init=False, repr=False, eq=False)
class Scene(ABC):
    """A party in the middle of a change. Rules read the party through it, roll its dice, and tell it what happened."""

    rules: Ruleset
    diet: Diet
    supplies: Supplies
    party_rules: dict[type[PartyRule], PartyRule]  # those that are on
    turned_off: list[PartyRule]  # those that are off, but have something to bring back
    members: list[Member]
    unlike_the_rest: list[Member]  # They have conditions of their own, or graze.
    grazers: frozenset[str]  # their ids
    hour: int  # Hours passed.
    stretch: Stretch  # The coming hour lies in this.
    conditions: Conditions  # the party's, for the coming hour; a member's are in `conditions_of`
    calm: bool  # The ruleset finds everybody's conditions calm in the coming hour.
    measures: Measures
    dice: Dice
    events: list[Event]
    narrates: bool  # A forecast turns this off. The rules may then leave out any event but a death or an arrival.
    # The clock sets these two at midnight, for the daily rules.
    frozen_all_day: bool
    rain_today: float

    # The clock asks for these many times a day, so each is kept until something that it follows from changes.
    memo: dict[Hashable, Any]  # Rules keep here what follows from the party's settings, and from who is alive.
    _needs: NeedCache
    _whole_day: WholeDay | None
    _own_conditions: dict[str, Conditions]  # in the coming hour, of those who have any of their own
    _living: list[Member] | None
    _on_foot: list[Member] | None
    _slowest: Amount | None
    _all_well: bool | None
    _severities: tuple[Severity, ...] | None

    def __init__(self) -> None:
        self.events, self.narrates = [], True
        self.frozen_all_day, self.rain_today = False, 0

    @abstractmethod
    def today(self) -> Collection[Stretch]:
        """The conditions that the party meets in the course of today, as things stand."""

    @abstractmethod
    def set_party_rule(self, kind: type[PartyRule], state: PartyRule | None) -> None:
        """Turns a rule of the whole party on, replaces its state, or with None turns it off."""

    @abstractmethod
    def layers_changed(self, rule: PartyRule) -> None:
        """This rule's `timetable` is no longer what it was. The new one holds from the next hour."""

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
        """It is the same list until somebody dies or the members change, so leave it as it is."""
        if self._living is None:
            self._living = [member for member in self.members if member.alive]
        return self._living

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
            return self.stretch.shared
        if member.id not in self._own_conditions:
            self._own_conditions[member.id] = self.rules.provided_for(own.over(self.conditions))
        return self._own_conditions[member.id]

    def on_foot(self) -> list[Member]:
        """Those who would march. One whose own activity is rest is carried, or is elsewhere."""
        if self._on_foot is None:
            self._on_foot = [each for each in self.living() if each.conditions.values().get("activity") != "rest"]
        return self._on_foot

    def slowest(self) -> Amount:
        """How fast those on foot can march together, as a share of their usual speed."""
        if self._slowest is None:
            self._slowest = min(map(self.rules.speed, self.on_foot()), default=ONE)
        return self._slowest

    def all_well(self) -> bool:
        """Whether the ruleset finds that every living member `is_well`."""
        if self._all_well is None:
            self._all_well = all(map(self.rules.is_well, self.living()))
        return self._all_well

    def severities(self) -> tuple[Severity, ...]:
        """How badly off each member is, in party order."""
        if self._severities is None:
            self._severities = tuple([self.rules.severity(each) if each.alive else "dead" for each in self.members])
        return self._severities

    def needs(self) -> PartyNeed:
        """What each member would need in a whole day of the coming hour's conditions."""
        return self.stretch.need or self._needs.during(self.stretch, self.today())

    def daily_need(self, member: Member) -> DailyNeed:
        return self.needs()[member.id]

    def whole_day(self) -> WholeDay:
        """What today calls for, counting the heat and the march of all its hours."""
        if self._whole_day is None:
            self._whole_day = self._needs.through(self.today())
        return self._whole_day

    def refresh(self) -> None:
        """To be called after somebody joins or leaves, after a change to anybody's details, or to a party rule."""
        self.unlike_the_rest = [
            each for each in self.members if each.grazes or each.conditions.lasting or each.conditions.passing
        ]
        self._own_conditions = {}
        self._needs = NeedCache(self.rules, self.members, self.unlike_the_rest)
        self.grazers = frozenset([member.id for member in self.unlike_the_rest if member.grazes])
        self._lives_changed()

    def _lives_changed(self) -> None:
        self._living = self._on_foot = self._whole_day = None
        self.memo = {}
        self._needs.lives_changed()
        self.bodies_changed()

    def bodies_changed(self) -> None:
        """To be called after anything that may have changed how some member is."""
        self._slowest = self._all_well = self._severities = None

    def _take_up(self, stretch: Stretch) -> None:
        """Makes its conditions the party's for the coming hour."""
        self.stretch, self.conditions = stretch, stretch.conditions
        self.calm = self.rules.is_calm(stretch.shared)
        if self.unlike_the_rest:
            self._own_conditions = {}
            self.calm = self.calm and all(map(self.rules.is_calm, map(self.conditions_of, self.unlike_the_rest)))

    def going(self) -> Going | None:
        """Where the party is on its route, if it has one."""
        return next((going for rule in self.party_rules.values() if (going := rule.going(self))), None)

    def progress(self) -> Progress | None:
        """How far the party has yet to go, if it has a route."""
        for rule in self.party_rules.values():
            if progress := rule.progress(self):
                return progress
        return None

    def spare_pounds(self) -> Amount | None:
        """How much more the party can carry, if it has a limit."""
        answers = (rule.spare_pounds(self) for rule in self.party_rules.values())
        return next((spare for spare in answers if spare is not None), None)

    def standing_orders(self) -> list[Ordered]:
        """What the party does by itself."""
        return [order for rule in self.party_rules.values() for order in rule.standing_orders()]

    def need_today(self, member: Member, resource: Resource) -> Amount:
        """Today's need, counting the hour to come."""
        need, today = self.daily_need(member), member.today
        return max(today.food.need, need.food) if resource == "food" else max(today.water.need, need.water)

    def whole_days_need(self, member: Member, resource: Resource) -> Amount:
        """What today's need will come to, counting the heat and the march that are still ahead."""
        need = self.need_today(member, resource)
        return max(need, self.whole_day().needs[resource][member.id]) if self.party_rules else need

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
        self._lives_changed()
        self.tell("member.died", f"{member.name} dies of {cause}{': ' if why else ''}{why}.", member, cause=cause)

    def bring_back(self, member: Member) -> None:
        """Makes a dead member alive. Back on the day of their death, they have still had that day's meals."""
        if (member.died_at or 0) <= self.hour - self.hour % HOURS_IN_A_DAY:
            member.today = Today()
        member.alive, member.died_at = True, None
        self._lives_changed()
