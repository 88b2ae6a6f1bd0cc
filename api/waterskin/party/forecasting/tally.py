"""Counting how trials turn out. Tallies of different trials add up."""

from collections.abc import Iterable
from math import inf
from typing import Self, TypeAlias, TypeVar

import msgspec
from msgspec import Struct

from waterskin.party.afflictions import severity_of
from waterskin.party.forecasting.trial import Trial
from waterskin.rules.amounts import ONE, Amount
from waterskin.rules.model.member import Severity
from waterskin.rules.seam.outfit import FIREWOOD
from waterskin.rules.seam.party_rule_protocols import Camping, progress
from waterskin.rules.seam.supplies_protocols import Itemised, counts_of

K = TypeVar("K")


# How a trial stands after a day: each member's severity in party order, whether any went short, and whether it arrived.
Standing: TypeAlias = tuple[tuple[Severity, ...], bool, bool]


class DayTally(Struct, array_like=True):
    """How many trials stood in each way after one day."""

    standings: dict[Standing, int] = {}
    figures: dict[str, dict[float, int]] = {}  # by name, such as `food_days`; infinity stands for null

    def count_figure(self, name: str, amount: Amount | None, trials: int) -> None:
        if (seen := self.figures.get(name)) is None:
            seen = self.figures[name] = {}
        figure = inf if amount is None else amount / ONE
        seen[figure] = seen.get(figure, 0) + trials

    def take_in(self, other: "DayTally") -> None:
        _add(self.standings, other.standings)
        for name, seen in other.figures.items():
            _add(self.figures.setdefault(name, {}), seen)


class Tally(Struct, array_like=True):
    """What some trials have come to."""

    days: list[DayTally]
    # A trial that is over stays as it ended. It is counted here, by its last day's index, until all are added up.
    ended: dict[int, DayTally] = {}
    days_played: int = 0  # by the longest trial
    last_hour: int = 0  # that any trial played
    died_on_the_road: int = 0  # trials in which nobody lived to arrive
    arrivals: dict[int, int] = {}  # by the hour
    deaths: dict[str, int] = {}  # trials with at least one, by cause
    causes: dict[str, dict[str, int]] = {}  # of death, by the member's id
    skips: dict[int, int] = {}  # by the step's index
    reasons: dict[int, str] = {}
    encounters: dict[int, int] = {}  # trials, by how many they had
    went_well: int = 0  # trials in which nobody died or went short
    ran_out: dict[str, dict[int, int]] = {}  # trials, by what ran out and the day on which it first did

    @classmethod
    def empty(cls, days: int) -> Self:
        return cls([DayTally() for _ in range(days)])

    def count_day(self, trial: Trial, trials: int = 1) -> None:
        """Counts the day just played."""
        state, index = trial.state, trial.state.days_done - 1
        day = self.ended.setdefault(index, DayTally()) if state.over else self.days[index]
        for name, count in counts_of(trial.supplies).items():
            day.count_figure(name, count, trials)
        if trial.has_survivors():
            for name, days in trial.days_left().items():
                day.count_figure(name, days, trials)
        if trial.find(Camping) and isinstance(trial.supplies, Itemised):
            day.count_figure(FIREWOOD, trial.supplies.amount_of(FIREWOOD), trials)
        if road := progress(trial):
            day.count_figure("miles_left", road.miles_left, trials)
        arrived, rules = road is not None and road.at_destination, trial.rules
        severities = tuple([severity_of(member, rules) for member in trial.members[: trial.plan.members]])
        standing = severities, state.went_short, arrived
        day.standings[standing] = day.standings.get(standing, 0) + trials
        if state.over:
            self._count_end(trial, trials, arrived)

    def _count_end(self, trial: Trial, trials: int, arrived: bool) -> None:
        state, members = trial.state, trial.members[: trial.plan.members]
        self.days_played = max(self.days_played, state.days_done)
        self.last_hour = max(self.last_hour, trial.hour)
        if arrived:
            # A party that had arrived before it set out has no hour of arriving, and hour 0 stands for that.
            _add(self.arrivals, {state.arrived_at or 0: trials})
        elif not trial.has_survivors():
            self.died_on_the_road += trials
        dead = {each.id: state.causes[each.id] for each in members if each.id in state.causes and not each.alive}
        _add(self.deaths, dict.fromkeys(dead.values(), trials))
        for member_id, cause in dead.items():
            _add(self.causes.setdefault(member_id, {}), {cause: trials})
        self.went_well += trials * (not dead and not state.went_short)
        for what, day in state.ran_out.items():
            _add(self.ran_out.setdefault(what, {}), {day: trials})
        _add(self.encounters, {state.encounters: trials})
        _add(self.skips, dict.fromkeys(state.skipped, trials))
        self.reasons = state.skipped | self.reasons

    def packed(self) -> bytes:
        """As bytes, it passes through the server's own process at no cost."""
        return msgspec.msgpack.encode(self)

    @classmethod
    def sum_of(cls, packed: Iterable[bytes]) -> Self:
        tallies = (msgspec.msgpack.decode(each, type=cls) for each in packed)
        whole = next(tallies)
        for tally in tallies:
            whole._take_in(tally)
        over = DayTally()
        for index, day in enumerate(whole.days):
            if index in whole.ended:
                over.take_in(whole.ended.pop(index))
            day.take_in(over)
        return whole

    def _take_in(self, later: "Tally") -> None:
        for day, other in zip(self.days, later.days, strict=True):
            day.take_in(other)
        for index, other in later.ended.items():
            self.ended.setdefault(index, DayTally()).take_in(other)
        self.days_played = max(self.days_played, later.days_played)
        self.last_hour = max(self.last_hour, later.last_hour)
        self.died_on_the_road += later.died_on_the_road
        _add(self.arrivals, later.arrivals)
        _add(self.deaths, later.deaths)
        for member_id, causes in later.causes.items():
            _add(self.causes.setdefault(member_id, {}), causes)
        self.went_well += later.went_well
        for what, days in later.ran_out.items():
            _add(self.ran_out.setdefault(what, {}), days)
        _add(self.encounters, later.encounters)
        _add(self.skips, later.skips)
        self.reasons = later.reasons | self.reasons


def _add(counts: dict[K, int], more: dict[K, int]) -> None:
    for key, count in more.items():
        counts[key] = counts.get(key, 0) + count
