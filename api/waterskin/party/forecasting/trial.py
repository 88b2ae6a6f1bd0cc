"""One playing of a planned journey, a day at a time, with dice of its own."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import zip_longest
from typing import Any, NoReturn, Self

from msgspec import Struct, structs

from waterskin.party import clock
from waterskin.party.actions import Advance
from waterskin.party.conditions import SetConditions
from waterskin.party.engine import PlayScene
from waterskin.party.state import Party
from waterskin.party.storage import copy
from waterskin.rules.amounts import Amount
from waterskin.rules.input.reading import within
from waterskin.rules.model.conditions import Overrides
from waterskin.rules.model.dice import Dice, faces_of
from waterskin.rules.model.diet import Lack
from waterskin.rules.model.event import Event
from waterskin.rules.model.member import Member
from waterskin.rules.refusal import Invalid, NotAllowed, Refusal, TooMuch
from waterskin.rules.seam.action import Action, TimedAction
from waterskin.rules.seam.outfit import FIREWOOD
from waterskin.rules.seam.party_rule import PartyRule
from waterskin.rules.seam.party_rule_protocols import Camping, Seeded, progress
from waterskin.rules.seam.scene import HOURS_IN_A_DAY
from waterskin.rules.seam.supplies_protocols import Itemised

# Every party's seed is below this, so no trial can roll a party's own dice.
_SEEDS = 2**53
_TRIALS_IN_A_GROUP = 40


class ParsedPlan(Struct, frozen=True):
    """A plan, read for one party."""

    steps: list[Action]
    places: list[str]  # where each step stood in the request
    members: int  # today's, whom the odds are about. Any that a step adds come after them.
    days: int
    last_hour: int
    trials: int
    seed: int
    last_change: int  # the index of the last step that does more than let time pass, or -1
    listens: bool  # whether some step stops on an event
    until_arrival: bool
    cost: int  # of one trial, in member-days
    covers: float  # the share of trials that the shortfall is for
    wants_advice: bool
    goes_by_route: bool  # The last step's length was worked out from the route.
    assumed: str | None = None  # a sentence on what is played in place of a secret road


class TrialState(Struct):
    """How far a trial has come. Any number of trials can go on from one state, in any process."""

    party: Party
    days_done: int = 0
    over: bool = False  # nothing more can happen to anybody
    steps_begun: int = 0
    until: int = 0  # where the advance that is under way ends
    went_short: bool = False
    ran_out: dict[str, int] = {}  # the day of the journey on which each thing first did, such as `water`
    short_members: frozenset[str] = frozenset()  # those who were named as a shortage began
    skipped: dict[int, str] = {}  # why, by the step's index
    causes: dict[str, str] = {}  # of death, by the member's id
    arrived_at: int | None = None  # at the destination, which is before any stay that ends the route
    route_ended: bool = False
    encounters: int = 0
    # Only the search for the shortfall keeps these.
    lack: Lack = Lack()
    last_short_day: int = -1
    fireless_nights: int = 0  # They wanted wood, but did no harm without it.
    last_fireless_night: int = -1
    wood_set_aside: bool = False  # The next fire's bundle is counted already.

    @classmethod
    def setting_out(cls, party: Party) -> Self:
        return cls(structs.replace(party, seed=0, thrown={}))

    def copy(self) -> Self:
        return structs.replace(self, party=copy(self.party), skipped=self.skipped.copy(), causes=self.causes.copy())


def rule_seed(trial_seed: int, rule: PartyRule) -> int:
    """A rule stores its seed, so this one must be as small as a party's."""
    return faces_of(trial_seed, 0, "", rule.info.id, 0, 1, _SEEDS - 1)[0]


class _DieNeeded(Exception):
    """From here on, the trials differ."""


class _NoDice(Dice):
    def roll(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise _DieNeeded

    foresee = roll


class Trial(PlayScene):
    """One playing of a plan, from a state that it leaves as it is.

    A trial without a `number` has no dice. It can play only the days that all trials share.
    """

    def __init__(self, start: TrialState, plan: ParsedPlan, number: int | None = None) -> None:
        self.state, self.plan, self.number = start.copy(), plan, number
        self._conditions_before_step: list[Overrides] | None = None
        super().__init__(self.state.party)
        if number is None:
            self.dice = _NoDice(0, self.party)
        else:
            self.dice.seed = (number + 1) * _SEEDS + plan.seed
        self.narrates = self.dice.keeps_rolls = plan.listens
        for rule in self.party_rules.values():
            self._reseed(rule)

    @classmethod
    def play_shared_days(
        cls, party: Party, plan: ParsedPlan, after_day: Callable[[Self], None] | None = None
    ) -> TrialState:
        """Plays the days that need no luck, and so are the same in every trial, and returns the state after them."""
        start = TrialState.setting_out(party)
        try:
            trial = cls(start, plan)
        except _DieNeeded:
            return start
        try:
            while not trial.state.over:
                trial._play_day()
                if after_day:
                    after_day(trial)
        except _DieNeeded:
            # That day is half played. Starting again costs less than keeping a copy of every morning.
            shared_days, trial = trial.state.days_done - 1, cls(start, plan)
            for _ in range(shared_days):
                trial._play_day()
        return trial.state

    @classmethod
    def play_together(
        cls,
        start: TrialState,
        plan: ParsedPlan,
        numbers: Sequence[int],
        after_day: Callable[[Self], None] | None = None,
    ) -> Iterator[tuple[int, TrialState]]:
        """Plays the trials with these numbers, and gives how each ended.

        A group of them goes through each phase of the clock together. The processor then meets the same short run of
        code many times in a row and predicts it well, which saves about a sixth of the time.
        """
        for first in range(0, len(numbers), _TRIALS_IN_A_GROUP):
            group = {number: cls(start, plan, number) for number in numbers[first : first + _TRIALS_IN_A_GROUP]}
            while playing := [trial for trial in group.values() if not trial.state.over]:
                for _ in zip_longest(*[trial._phases_of_day() for trial in playing]):
                    pass
                if after_day:
                    for trial in playing:
                        after_day(trial)
            yield from ((number, trial.state) for number, trial in group.items())

    def _play_day(self) -> None:
        for _ in self._phases_of_day():
            pass

    def _phases_of_day(self) -> Iterator[None]:
        """Plays the next 24 hours. The last day also takes in the steps that come at its very end."""
        state, steps = self.state, self.plan.steps
        state.days_done += 1
        self._conditions_before_step = None
        is_last, nightfall = state.days_done == self.plan.days, self.hour + HOURS_IN_A_DAY
        while (self.hour < nightfall or is_last) and not self._journey_is_over():
            if self.hour < state.until:
                yield from self._advance(min(state.until, nightfall))
            elif state.steps_begun < len(steps):
                self._begin(steps[state.steps_begun])
            else:
                break
        finished = state.steps_begun == len(steps) and self.hour >= state.until
        goes_on = self.has_survivors() if self.plan.until_arrival else self.living()
        wiped_out = state.steps_begun > self.plan.last_change and not goes_on
        state.over = finished or wiped_out or self._journey_is_over()

    def days_left(self) -> dict[str, Amount | None]:
        """By the figure's name. If the next step changes the conditions, they go by those of the day just played."""
        now = self._conditions_before_step and self._swap_conditions(self._conditions_before_step)
        days_left = self.supplies.days_left
        left = {"food_days": days_left("food", self), "water_days": days_left("water", self)}
        if self.grazers():
            left["fodder_days"] = days_left("fodder", self)
        if now:
            self._swap_conditions(now)
        return left

    def move_to(self, hour: int) -> None:
        super().move_to(hour)
        if hour == self.state.until:
            coming = self.plan.steps[self.state.steps_begun : self.state.steps_begun + 1]
            if coming and isinstance(coming[0], SetConditions):
                self._conditions_before_step = [each.conditions.copy() for each in self._holders()]

    def set_party_rule(self, kind: type[PartyRule], state: PartyRule | None) -> None:
        if state:
            self._reseed(state)
        super().set_party_rule(kind, state)

    def _reseed(self, rule: PartyRule) -> None:
        if not isinstance(rule, Seeded):
            return
        if self.number is None:
            raise _DieNeeded
        rule.reseed(rule_seed(self.dice.seed, rule))

    def pass_time(self, last_hour: int, stop_on: Collection[str]) -> None:
        """A trial runs the clock itself, a day at a time."""
        self.state.until = last_hour

    def _holders(self) -> list[Party | Member]:
        """Everything that has conditions of its own."""
        return [self.party, *self.members]

    def _swap_conditions(self, others: list[Overrides]) -> list[Overrides]:
        holders = self._holders()
        were = [holder.conditions for holder in holders]
        for holder, conditions in zip(holders, others, strict=True):
            holder.conditions = conditions
        self.catch_up()
        return were

    def _journey_is_over(self) -> bool:
        """The day of arrival is played out, since hunger and thirst take their toll at midnight."""
        return self.plan.until_arrival and self.state.route_ended and self.hour % HOURS_IN_A_DAY == 0

    def _advance(self, hour: int) -> Iterator[None]:
        step = self.plan.steps[self.state.steps_begun - 1]
        assert isinstance(step, TimedAction)
        if self.plan.until_arrival:
            hour = min(hour, self.hour - self.hour % HOURS_IN_A_DAY + HOURS_IN_A_DAY)
        was_out = self.party.out_of
        if (yield from clock.phases_until(self, hour, step.stops_on())):
            self.state.until = self.hour
        if self.went_short and not self.state.went_short:
            self.state.went_short = True
            for resource in was_out:  # A shortage that began before the plan is not told again.
                self._run_out(resource, [member.id for member in self.members])
        self._take_in_events()

    def _begin(self, step: Action) -> None:
        state, index = self.state, self.state.steps_begun
        state.steps_begun += 1
        self._conditions_before_step = None
        if isinstance(step, Advance):
            self.dice.use(())
            try:
                state.until = step.ends_at(self.hour)
            except Refusal as too_far:
                state.skipped[index] = str(too_far)
        elif isinstance(refusal := self.try_to_play(step), NotAllowed | TooMuch):
            state.skipped[index] = str(refusal)
        elif isinstance(refusal, Invalid):  # A status or stats can be read only against those that they change.
            raise Invalid(refusal.reason, within(self.plan.places[index], refusal.field))
        elif refusal:
            raise refusal
        self._take_in_events()

    def _take_in_events(self) -> None:
        for event in self.events:
            if event.type == "member.died" and event.member:
                self.state.causes[event.member] = event.data["cause"]
            elif event.type.startswith("route."):
                self._follow_route(event)
            elif event.type == "encounter.rolled":
                self.state.encounters += 1
            elif event.type == "supplies.out":
                resource = event.data["resource"]
                unmelted = resource == "water" and self._has_no_wood_to_melt_snow()
                self._run_out(FIREWOOD if unmelted else resource, event.data["members"])
            elif event.type == "camp.exposed" and self.went_short:
                self._run_out(FIREWOOD, event.data["members"])
        self.events.clear()

    def _has_no_wood_to_melt_snow(self) -> bool:
        no_wood = isinstance(self.supplies, Itemised) and not self.supplies.amount_of(FIREWOOD)
        return no_wood and self.conditions.snow and self.find(Camping) is not None

    def _run_out(self, what: str, members: list[str]) -> None:
        self.state.ran_out = {what: self.state.days_done} | self.state.ran_out
        self.state.short_members = self.state.short_members.union(members)

    def _follow_route(self, event: Event) -> None:
        state, road = self.state, progress(self)
        if not (road and road.at_destination):  # A step or an order may have given the party a new road.
            state.arrived_at, state.route_ended = None, False
        elif event.type == "route.arrived":
            state.route_ended = road.arrived
            if road.final_stay is None:
                state.arrived_at = event.hour
        elif event.type == "route.leg-ended" and event.data["leg"] + 1 == road.final_stay:
            state.arrived_at = event.hour
