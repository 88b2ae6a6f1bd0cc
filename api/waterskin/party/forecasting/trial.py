"""One playing of a planned journey, a day at a time, with dice of its own."""

from typing import Any, NoReturn, Self

from msgspec import Struct, structs

from waterskin.party import clock
from waterskin.party.actions import Advance
from waterskin.party.engine import PlayScene, play
from waterskin.party.state import Party
from waterskin.party.storage import copy, pack, unpack
from waterskin.rules.input.reading import within
from waterskin.rules.model.dice import Dice
from waterskin.rules.model.member import Member
from waterskin.rules.refusal import Invalid, NotAllowed, TooMuch
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.scene import HOURS_IN_A_DAY

# Every party's seed is below this, so no trial can roll a party's own dice.
_SEEDS = 2**53


class ParsedPlan(Struct, frozen=True):
    """A plan, read for one party."""

    steps: list[Action]
    places: list[str]  # where each step stood in the request
    days: int
    last_hour: int
    trials: int
    seed: int
    last_change: int  # the index of the last step that does more than let time pass, or -1
    listens: bool  # whether some step stops on an event


class _DieNeeded(Exception):
    """From here on, the trials differ."""


class _NoDice(Dice):
    def roll(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise _DieNeeded


class Trial(PlayScene):
    """One playing of a plan. It starts without dice, as the part that all trials share.

    `branch` makes a numbered trial of it.
    """

    def __init__(self, party: Party, plan: ParsedPlan, number: int | None = None) -> None:
        self.plan = plan
        self.number = number
        self.days_done = 0
        self.over = False  # nothing more can happen to anybody
        self.steps_begun = 0
        self.until = party.hour  # where the advance that is under way ends
        self.went_short = False
        self.skipped: dict[int, str] = {}
        self._open(party)

    @classmethod
    def setting_out(cls, party: Party, plan: ParsedPlan) -> Self:
        return cls(copy(structs.replace(party, seed=0, thrown={})), plan)

    def _open(self, party: Party) -> None:
        super().__init__(party)
        self.tells_days = self.plan.listens
        if self.number is None:
            self.dice = _NoDice(0, party)
        else:
            self.dice.seed = (self.number + 1) * _SEEDS + self.plan.seed

    def branch(self, number: int | None) -> Self:
        other = type(self)(copy(self.party), self.plan, number)
        other.days_done, other.steps_begun, other.until = self.days_done, self.steps_begun, self.until
        other.over, other.went_short, other.skipped = self.over, self.went_short, self.skipped.copy()
        return other

    def next_day_without_dice(self) -> Self | None:
        """This trial a day later, or None if that day rolls."""
        later = self.branch(None)
        try:
            later.pass_day()
        except _DieNeeded:
            return None
        return later

    def pass_day(self) -> None:
        """Plays the next 24 hours. The last day also takes in the steps that come at its very end."""
        self.days_done += 1
        steps, is_last = self.plan.steps, self.days_done == self.plan.days
        nightfall = self.hour + HOURS_IN_A_DAY
        while self.hour < nightfall or is_last:
            if self.hour < self.until:
                self._advance(min(self.until, nightfall))
            elif self.steps_begun < len(steps):
                self._begin(steps[self.steps_begun])
            else:
                break
        arrived = self.steps_begun == len(steps) and self.hour >= self.until
        self.over = arrived or (self.steps_begun > self.plan.last_change and not self.living())

    def provide(self, lacking: list[Member]) -> None:
        super().provide(lacking)
        self.went_short = self.went_short or any(member.today.short for member in lacking)

    def _advance(self, hour: int) -> None:
        step = self.plan.steps[self.steps_begun - 1]
        assert isinstance(step, Advance)
        self.events.clear()
        if clock.run_until(self, hour, step.stop_on):
            self.until = self.hour

    def _begin(self, step: Action) -> None:
        self.steps_begun += 1
        # A refused action may be half done, so the party is kept to go back to.
        before = None if isinstance(step, Advance) else pack(self.party)
        try:
            if isinstance(step, Advance):
                self.dice.use(())
                self.until = step.ends_at(self.hour)
            else:
                play(self, step)
        except Invalid as fault:  # a status or stats can be read only against those that they change
            raise Invalid(fault.reason, within(self.plan.places[self.steps_begun - 1], fault.field)) from None
        except (NotAllowed, TooMuch) as refusal:
            self.skipped[self.steps_begun - 1] = str(refusal)
            if before:
                self._open(unpack(before))
