"""What the rules see of a party while they change it, and how they tell what happened."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from waterskin.rules.amounts import Amount
from waterskin.rules.input.words import comparable
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.dice import Dice, faces_of
from waterskin.rules.model.diet import Diet, Meal, Resource
from waterskin.rules.model.event import Event, EventInfo, PublicPart
from waterskin.rules.model.layers import Layer, Stretch
from waterskin.rules.model.measures import Measures, say_intake
from waterskin.rules.model.member import Member, Today, travellers
from waterskin.rules.model.need import DailyNeed, PartyNeed, WholeDay
from waterskin.rules.phrases import listed
from waterskin.rules.refusal import NotAllowed, Refusal

# A scene holds the rules that are handed it, so it names their types. No other module imports upward.
if TYPE_CHECKING:
    from waterskin.rules.seam.action import Action
    from waterskin.rules.seam.party_rule import PartyRule
    from waterskin.rules.seam.ruleset import Ruleset
    from waterskin.rules.seam.supplies import Supplies

HOURS_IN_A_DAY = 24
HOURS_IN_A_WATCH = 4

T = TypeVar("T")


def day_at(hour: int) -> int:
    """The day, from 1, of the hour that begins when this many have passed."""
    return hour // HOURS_IN_A_DAY + 1


def say_hour(hour: int) -> str:
    """`day 3, hour 6`, or `day 3` as it begins."""
    return f"day {day_at(hour)}, hour {hour % HOURS_IN_A_DAY}".removesuffix(", hour 0")


# The rules read these fields so often that having them as slots makes a forecast a good deal faster.
@dataclass(slots=True, init=False, repr=False, eq=False)
class Scene(ABC):
    """A party in the middle of a change. Rules read the party through it, roll its dice, and tell it what happened."""

    rules: Ruleset
    diet: Diet
    supplies: Supplies
    party_rules: dict[type[PartyRule], PartyRule]  # those that are on
    turned_off: list[PartyRule]  # those that are off, but have something to bring back
    attachments: dict[str, str]  # See `attachments.py`.
    members: list[Member]
    hour: int  # Hours passed.
    day: int  # From 1. At midnight it is still the old day, until the daily rules have run and the day is reported.
    stretch: Stretch  # The coming hour lies in this.
    conditions: Conditions  # the party's, for the coming hour; a member's are in `conditions_of`
    measures: Measures
    dice: Dice
    events: list[Event]
    narrates: bool  # A forecast turns this off. The rules may then leave out any event but a death or an arrival.
    frozen_all_day: bool  # The clock sets it at midnight, for the daily rules.
    rain_today: float  # The most inches of any hour that has begun today, or 0 until the day thaws.
    went_short: bool  # At some time in this scene, somebody lacked what they should have had.
    interrupted: bool  # A rule sets this to stop the clock at the end of the hour in which it is acting.
    stop_on: Collection[str]  # The clock is to stop after the hour of any such event, so none may be told late.
    # It gives the action that would finish the one under way. While it is None, a rule that `Interrupts` plays through.
    # It is handed the scene, since holding it would make a cycle, and leave every party to the garbage collector.
    resume: Callable[[Scene], dict[str, Any]] | None
    later_steps: list[Any]  # those of the batch under way, as they were sent

    def __init__(self) -> None:
        self.events, self.narrates, self.interrupted = [], True, False
        self.went_short, self.stop_on = False, ()
        self.resume, self.later_steps = None, []
        self.frozen_all_day, self.rain_today = False, 0

    @abstractmethod
    def event_info(self, type: str) -> EventInfo:
        """What is declared of a type of event."""

    @abstractmethod
    def today(self) -> Collection[Stretch]:
        """The conditions that the party meets in the course of today, as things stand."""

    @abstractmethod
    def set_party_rule(self, kind: type[PartyRule], state: PartyRule | None) -> None:
        """Turns a rule of the whole party on, replaces its state, or with None turns it off."""

    @abstractmethod
    def living(self) -> list[Member]:
        """The list is shared, so leave it as it is."""

    @abstractmethod
    def grazers(self) -> frozenset[str]:
        """The ids of those who graze."""

    @abstractmethod
    def animals(self) -> frozenset[str]:
        """The ids of all the animals, whether they graze or not."""

    @abstractmethod
    def conditions_of(self, member: Member) -> Conditions:
        """For the coming hour."""

    @abstractmethod
    def conditions_under(self, layers: Iterable[Layer]) -> Conditions:
        """What the party's conditions would be if its rules gave these layers and no others."""

    @abstractmethod
    def has_lasting_wind(self) -> bool:
        """Whether the game master has chosen one. The default is a calm, which nobody means for a ship."""

    @abstractmethod
    def needs(self) -> PartyNeed:
        """What each member would need in a whole day of the coming hour's conditions."""

    @abstractmethod
    def whole_day(self) -> WholeDay:
        """What today calls for, counting the heat and the march of all its hours."""

    @abstractmethod
    def cached(self, compute: Callable[[Scene], T]) -> T:
        """What a function gives that goes by the members alone. It is called again once they may have changed."""

    @abstractmethod
    def invalidate(self) -> None:
        """Drops the engine's caches. The engine sees to that, and rules needn't."""

    def people(self) -> list[Member]:
        """The living members who aren't animals, in the party's order."""
        return [member for member in self.living() if not member.animal]

    def has_survivors(self) -> bool:
        """Animals that have outlived all their people don't count."""
        living = self.living()
        return bool(living) and (not living[0].animal or any(member.alive for member in travellers(self.members)))

    @abstractmethod
    def find(self, protocol: type[T]) -> T | None:
        """The first party rule that is on and has this protocol, such as `Travel`."""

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

    def living_person(self, typed: str, to: str) -> Member:
        """The member who is to do something that no animal can, such as `forage`."""
        member = self.living_member(typed)
        if member.animal:
            raise NotAllowed(f"{member.name} is an animal, and can't {to}. Choose one of the people.")
        return member

    def check_for_people(self, to: str) -> None:
        """Refuses a chore that names nobody, if the party has only animals and the dead."""
        if self.members and not self.people():
            raise NotAllowed(f"The party has no living person to {to}.")

    def daily_need(self, member: Member) -> DailyNeed:
        return self.needs()[member.id]

    def need_today(self, member: Member, resource: Resource) -> Amount:
        """Today's need, counting the hour to come."""
        need, today = self.needs()[member.id], member.today
        so_far, now = (today.food.need, need.food) if resource == "food" else (today.water.need, need.water)
        return now if now > so_far else so_far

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
        self.weigh_meals(member)
        self.rules.after_meal(member, meal, self)

    def weigh_meals(self, member: Member) -> None:
        """Works out anew how much of today's need they have met."""
        member.today.food.weigh(self.need_today(member, "food"), self.rules.enough)
        member.today.water.weigh(self.need_today(member, "water"), self.rules.enough)

    def say(self, resource: Resource, amount: Amount) -> str:
        return say_intake(resource, amount, self.diet, self.measures)

    def tell(self, type: str, text: str, member: Member | None = None, /, **data: Any) -> None:
        """Adds an event, which takes with it every roll made since the one before."""
        who, rolls, info = member.id if member else None, self.dice.report(), self.event_info(type)
        seq = len(self.events) + 1
        self.events.append(
            Event(seq, self.hour, self.day, type, text, info.importance, info.undoable, who, rolls, data)
        )

    def tell_quietly(self, type: str, text: str, member: Member | None = None, /, **data: Any) -> None:
        """Keeps on record a roll that changed nothing. The page and Discord fold such events away."""
        self.tell(type, text, member, **data)
        self.events[-1].quiet = True

    def keep_secret(self, public_text: str = "", /, **public_data: Any) -> None:
        """Hides the latest event's text, rolls and data from players, who get these in their place."""
        self.events[-1].public = PublicPart(public_text, public_data)

    def withhold(self, public_text: str, *, secret: bool) -> None:
        """As `keep_secret`, for what may be open now. The journal is for ever, and it may be made secret later."""
        self.events[-1].public = PublicPart(public_text) if secret else PublicPart(public_text, known=True)

    def kill(self, member: Member, cause: str, why: str = "") -> None:
        member.alive, member.died_at = False, self.hour
        self.invalidate()
        self.tell("member.died", f"{member.name} dies of {cause}{': ' if why else ''}{why}.", member, cause=cause)

    def bring_back(self, member: Member) -> None:
        """Makes a dead member alive. Back on the day of their death, they have still had that day's meals."""
        if (member.died_at or 0) <= self.hour - self.hour % HOURS_IN_A_DAY:
            member.today = Today()
        member.alive, member.died_at = True, None
        self.invalidate()
