"""How a sample of trials ends: as the party is, or with whatever it lacks made up and counted."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from msgspec import structs

from waterskin.party.forecasting.tasks import Stage, Work, in_parts, one_task
from waterskin.party.forecasting.trial import ParsedPlan, Trial, TrialState
from waterskin.party.state import Party
from waterskin.rules.amounts import ONE, Amount, divide_up
from waterskin.rules.model.diet import Lack
from waterskin.rules.model.member import Member
from waterskin.rules.seam.outfit import MakesUpFirewood
from waterskin.rules.seam.party_rule_protocols import Camping, expects_water
from waterskin.rules.seam.scene import HOURS_IN_A_DAY

USUAL_REFILLS = 4  # how often a waterskin is taken to be used on the way, until that has been measured
_WORST_KEPT = 2  # trials, for each thing that can be lacking


class Ending(NamedTuple):
    """How one trial ended. Members go by their ids."""

    dead: frozenset[str]
    short: frozenset[str]
    lack: Lack  # what was made up
    days: int

    @property
    def went_well(self) -> bool:
        return not (self.dead or self.short or self.lack.days)


Endings: TypeAlias = dict[int, Ending]  # by the trial's number


class Provided(Trial, MakesUpFirewood):
    """A trial that makes up and counts whatever the supplies lack. Members who died of the lack would hide it."""

    def make_up_firewood(self, night: int, *, needed: bool) -> bool:
        """A night that can do without adds nothing, unless a later one can't: it would burn that one's wood."""
        state = self.state
        if state.wood_set_aside:
            state.wood_set_aside = False
            return True
        if night != state.last_fireless_night:
            state.last_fireless_night, state.fireless_nights = night, state.fireless_nights + 1
        if needed:
            self._count(Lack(firewood=state.fireless_nights * ONE))
            state.fireless_nights = 0
        return needed

    def provide(self, lacking: list[Member]) -> None:
        self.supplies.provide(lacking, self)
        food = water = fodder = 0
        waits = expects_water(self) or self._set_wood_aside(lacking)
        for member in lacking:
            water += 0 if waits else member.today.water.make_up()
            if hunger := member.today.food.make_up():
                if member.grazes:
                    fodder += divide_up(hunger * ONE, member.today.food.need)
                else:
                    food += hunger
        if food or water or fodder:
            self._count(Lack(food, water, fodder=fodder))

    def _set_wood_aside(self, lacking: list[Member]) -> bool:
        """The thirsty wait for tonight's fire only if its wood is carried, so it counts even if water comes first."""
        state, camp = self.state, self.find(Camping)
        thirsty = any(member.today.water.taken < member.today.water.allowed for member in lacking)
        if not (thirsty and camp and camp.lacks_wood_for_water(self)):
            return False
        if not state.wood_set_aside:
            self._count(Lack(firewood=(state.fireless_nights + 1) * ONE))
            state.fireless_nights, state.wood_set_aside = 0, True
        return True

    def _count(self, lack: Lack) -> None:
        state, day = self.state, self.hour // HOURS_IN_A_DAY
        state.lack = state.lack.plus(structs.replace(lack, days=int(day != state.last_short_day)))
        state.last_short_day = day


class Trials(NamedTuple):
    """A party's trials, with the days that they all share played already."""

    kind: type[Trial]
    start: TrialState
    plan: ParsedPlan

    @classmethod
    def of(cls, kind: type[Trial], party: Party, plan: ParsedPlan) -> "Trials":
        return cls(kind, kind.play_shared_days(party, plan), plan)

    def play(self, numbers: Sequence[int]) -> Endings:
        if self.start.over:
            return dict.fromkeys(numbers, _ending(self.start))
        return {number: _ending(end) for number, end in self.kind.play_together(self.start, self.plan, numbers)}

    def spread(self, stage: Stage, numbers: Sequence[int]) -> Work[Endings]:
        """As `play`, in tasks that can run side by side."""
        if self.start.over:
            return self.play(numbers)
        parts = yield from in_parts(stage, self.play, numbers, self.plan)
        return {number: ending for part in parts for number, ending in part.items()}


def spread(stage: Stage, kind: type[Trial], party: Party, plan: ParsedPlan, numbers: Sequence[int]) -> Work[Endings]:
    trials = yield from one_task(Trials.of, kind, party, plan)
    return (yield from trials.spread(stage, numbers))


def _ending(end: TrialState) -> Ending:
    dead = frozenset(each.id for each in end.party.members if each.id in end.causes and not each.alive)
    return Ending(dead, end.short_members, end.lack, end.days_done)


def deaths_in(endings: Endings) -> int:
    return sum(len(ending.dead) for ending in endings.values())


def bulk_of(lack: Lack) -> Amount:
    """Roughly its pounds, for telling which of two lacks is the greater."""
    return 2 * lack.food + lack.water + 10 * lack.fodder + 20 * lack.firewood


def lacks_of(endings: Endings, but_for: int = 0) -> dict[int, Lack]:
    """What the trials lacked, leaving out up to so many of the unluckiest."""
    lacks = {number: ending.lack for number, ending in endings.items() if ending.lack.days}
    return {number: lacks[number] for number in sorted(lacks, key=lambda each: -bulk_of(lacks[each]))[but_for:]}


def most_of(lacks: dict[int, Lack]) -> Lack:
    """The most that any trial lacked of each thing."""
    return Lack(*map(max, zip(*map(structs.astuple, lacks.values()), strict=True)))


def worst_of(lacks: dict[int, Lack]) -> list[int]:
    """The few trials that lacked the most of anything."""
    worst = []
    for name in Lack.__struct_fields__:
        amounts = sorted((-amount, number) for number, lack in lacks.items() if (amount := getattr(lack, name)))
        worst += [number for _, number in amounts[:_WORST_KEPT]]
    return list(dict.fromkeys(worst))
