"""A member of the party, and what they have had today."""

from collections.abc import Sequence
from typing import Annotated, Any, Generic, Literal

from msgspec import UNSET, Meta, Struct, field
from typing_extensions import TypeVar

from waterskin.rules.amounts import ONE, Amount, divide_up
from waterskin.rules.input.fields import MOST_HOURS, Hour, Id, Input, Name, Quantity
from waterskin.rules.input.words import comparable
from waterskin.rules.model.conditions import Activity, Overrides
from waterskin.rules.model.kinds import KINDS, KindName

StatsT = TypeVar("StatsT", default=Any)
BodyT = TypeVar("BodyT", default=Any)

Severity = Literal["fine", "mild", "serious", "critical", "dead"]
Multiplier = Annotated[float, Meta(ge=0, le=1000)]
Burden = Annotated[float, Meta(ge=0, le=10_000_000)]
Animal = Annotated[bool, Meta(description="Not a person, so it does no chores. `grazes` implies it.")]
Grazes = Annotated[bool, Meta(description="An animal, which grazes where it can and else eats only fodder.")]
CarriesLb = Annotated[Burden | None, Meta(description="The most that they can carry. Else the ruleset's, if any.")]
OtherLoadLb = Annotated[Burden, Meta(description="What they carry besides the supplies, such as armour.")]
CarriesSlots = Annotated[Burden | None, Meta(description="The most that they can carry, in games that count slots.")]
Held = Annotated[Amount, Meta(ge=0)]


class Needs(Input, kw_only=True):
    """Multipliers on what the ruleset says a member needs: 0 for a construct."""

    food: Multiplier = 1
    water: Multiplier = 1


class Eaten(Input, kw_only=True):
    """Running totals of what a member has had on a tabletop's sheet, in whichever measures suit it."""

    food: Annotated[Quantity, Meta(description="In shares of a day's need, as in `feed`.")] = 0
    water: Annotated[Quantity, Meta(description="In shares of a day's need, as in `feed`.")] = 0
    rations: Quantity = 0
    pints: Quantity = 0


class Intake(Struct, gc=False):
    """Today's food, in rations, or water, in pints."""

    need: Held = 0  # the highest of any hour so far
    allowed: Held = 0  # the need, with the ration applied to what isn't grazed
    taken: Held = 0
    carried: Held = 0  # the part of `taken` that was left over from yesterday
    share: Held = 0  # of the need met: ONE from `enough` upwards. Rulesets read this.

    def expect(self, need: Amount, ration: Amount, at_hand: bool, grazed: Amount) -> bool:
        """An hour begins in which a whole day would call for `need`, of which an animal finds `grazed` for itself.

        Returns whether anything is lacking.
        """
        if need > self.need:
            self.need = need
        else:
            need = self.need
        self.allowed = need if ration == ONE else grazed + divide_up((need - grazed) * ration, ONE)
        if at_hand and self.taken < need:
            self.taken = need
        elif grazed and self.taken < grazed:
            self.taken = grazed
        return self.taken < need

    def weigh(self, need: Amount, enough: Amount) -> None:
        share = self.taken * ONE // need if self.taken < need else ONE
        self.share = ONE if share >= enough else share

    def room(self, need: Amount) -> Amount:
        """How much more could be put to use: the rest of today's need, and tomorrow's."""
        return max(max(need, self.carried) + need - self.taken, 0)

    def top_up(self, amount: Amount) -> None:
        """Counts toward today alone, as when ale drunk for thirst also feeds."""
        self.taken = max(self.taken, min(self.taken + amount, self.need))

    def take_back(self, amount: Amount) -> Amount:
        """Takes up to this much off what was taken, and returns how much that was."""
        back = max(min(amount, self.taken), 0)
        self.taken -= back
        self.carried = min(self.carried, self.taken) if back else self.carried
        return back

    def make_up(self) -> Amount:
        """Counts what couldn't be drawn as taken, for a forecast of what to carry, and returns how much that was."""
        lacking = max(self.allowed - self.taken, 0)
        self.taken += lacking
        return lacking

    def spare(self) -> Amount:
        """What counts toward tomorrow: at most a day's need, and nothing that was left over already."""
        if self.taken <= self.need or self.taken <= self.carried:
            return 0
        return min(self.taken - max(self.need, self.carried), self.need)


class Today(Struct, gc=False):
    """What a member has needed and had since midnight."""

    food: Intake = field(default_factory=Intake)
    water: Intake = field(default_factory=Intake)
    snow: Held = 0  # the part of the water that was snow
    activity: Activity = "rest"  # the hardest of any hour so far

    def tomorrow(self) -> "Today":
        food, water = self.food.spare(), self.water.spare()
        if not (food or water):
            return Today()
        # Snow that is carried over is still snow.
        snow = max(water - max(self.water.taken - self.snow, 0), 0)
        return Today(Intake(taken=food, carried=food), Intake(taken=water, carried=water), snow)


MOST_AFFLICTIONS = 50  # on one member

AfflictionName = Annotated[str, Meta(min_length=1, max_length=500)]
AfflictionDays = Annotated[
    Annotated[float, Meta(gt=0, le=100_000)] | None,
    Meta(description="How long it lasts. Until it is cured, if absent."),
]


class Affliction(Struct, frozen=True):
    """Something that ails a member, such as a fever. It has no rules: what it does is up to the table."""

    name: AfflictionName
    until_hour: Annotated[Hour | None, Meta(description="When it passes. Null if it must be cured.")] = None


# The fields that say what a member carries and eats, which users set in the same way wherever they appear.
LOAD_FIELDS = ("carries_lb", "other_load_lb", "carries_slots")
PACK_FIELDS = ("grazes", *LOAD_FIELDS)


class Member(Struct, Generic[StatsT, BodyT]):
    """Somebody who eats and drinks with the party. The ruleset decides the shapes of `stats` and `body`."""

    id: Id
    name: Name
    stats: StatsT
    body: BodyT  # what hardship has done so far, in the ruleset's own terms
    needs: Needs = field(default_factory=Needs)
    conditions: Overrides = field(default_factory=Overrides)
    external_id: Name | None = None
    alive: bool = True
    today: Today = field(default_factory=Today)
    applied: dict[str, int] = {}
    died_at: Hour | None = None
    eaten: Eaten = field(default_factory=Eaten)
    grazes: bool = False
    carries_lb: Burden | None = None
    other_load_lb: Burden = 0
    carries_slots: Burden | None = None
    marked_animal: bool = False  # It stays an animal if it stops grazing. Rules read `animal`.
    afflictions: Annotated[tuple[Affliction, ...], Meta(max_length=MOST_AFFLICTIONS)] = ()
    # What a tabletop last reported, so that a sync can tell an edit to the sheet from one by the game master.
    sheet_stats: StatsT | None = None
    sheet_load: dict[str, Burden | None] | None = None
    kind: KindName | None = None
    company: Name | None = None
    joined_at: Hour = 0

    @property
    def animal(self) -> bool:
        return self.grazes or self.marked_animal

    def bears(self, weather: Literal["cold", "heat"]) -> bool:
        """Whether it is a kind of animal that is at home in this."""
        return self.kind is not None and weather in KINDS[self.kind].bears

    def affliction(self, name: str) -> Affliction | None:
        """The one that they have by this name, however it was typed."""
        word = comparable(name).rstrip(".!")
        return next((each for each in self.afflictions if comparable(each.name).rstrip(".!") == word), None)

    def afflict(self, name: str, days: float | None, hour: int) -> Affliction | None:
        """Replaces one of the same name. It returns None, and does nothing, if they have too many already."""
        had = self.affliction(name)
        if not had and len(self.afflictions) >= MOST_AFFLICTIONS:
            return None
        until_hour = None if days is None else min(hour + max(round(days * 24), 1), MOST_HOURS)
        new = Affliction(had.name if had else name, until_hour)
        self.afflictions = tuple(new if each is had else each for each in self.afflictions) + (() if had else (new,))
        return new

    def cure(self, affliction: Affliction) -> None:
        self.afflictions = tuple(each for each in self.afflictions if each is not affliction)

    def tally(self, total: str, change: int) -> None:
        """Adds to one of the signed running totals that a tabletop copies to its sheet."""
        self.applied[total] = self.applied.get(total, 0) + change

    def pack_fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("animal", *PACK_FIELDS)}

    def take_pack_fields(self, given: Any) -> None:
        """Copies those that were given, and `animal`. One who is no longer an animal stops grazing."""
        grazed = self.grazes
        if given.animal is False:
            self.grazes = False
        for name in PACK_FIELDS:
            if (value := getattr(given, name)) is not UNSET:
                setattr(self, name, value)
        # A grazer reads back as an animal, and sending that back must change nothing.
        if given.animal is not UNSET and not (given.animal and grazed and self.grazes):
            self.marked_animal = given.animal


def travellers(members: Sequence[Member]) -> Sequence[Member]:
    """Those whose journey it is, alive or dead: the people, or the animals of a party that has no people."""
    return [member for member in members if not member.animal] or members
