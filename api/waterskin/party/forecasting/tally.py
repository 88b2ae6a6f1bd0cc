"""Counting how trials turn out. Tallies of different trials add up."""

from collections.abc import Iterable
from math import inf
from typing import Self, TypeVar

import msgspec
from msgspec import Struct

from waterskin.party.forecasting.trial import Trial
from waterskin.rules.amounts import Amount, shown
from waterskin.rules.model.member import Severity

K = TypeVar("K")


class DayTally(Struct, array_like=True):
    """How many trials stood in each way after one day."""

    severities: list[dict[Severity, int]]  # of each member, in party order
    figures: dict[str, dict[float, int]] = {}  # by name, such as `food_days`; infinity stands for null
    all_alive: int = 0
    anybody_alive: int = 0
    went_short: int = 0
    arrived: int = 0

    @classmethod
    def empty(cls, members: int) -> Self:
        return cls([{} for _ in range(members)])

    def take_in(self, other: "DayTally") -> None:
        for counts, more in zip(self.severities, other.severities, strict=True):
            _add(counts, more)
        for name, seen in other.figures.items():
            _add(self.figures.setdefault(name, {}), seen)
        self.all_alive += other.all_alive
        self.anybody_alive += other.anybody_alive
        self.went_short += other.went_short
        self.arrived += other.arrived


class Tally(Struct, array_like=True):
    """What some trials have come to."""

    days: list[DayTally]
    alive_at_first: list[int]  # by their places in the party
    # A trial that is over stays as it ended. It is counted here, by its last day's index, until all are added up.
    ended: dict[int, DayTally] = {}
    days_played: int = 0  # by the longest trial
    arrivals: dict[int, int] = {}  # by the hour
    deaths: dict[str, int] = {}  # trials with at least one, by cause
    causes: dict[str, dict[str, int]] = {}  # of death, by the member's id
    skips: dict[int, int] = {}  # by the step's index
    reasons: dict[int, str] = {}

    @classmethod
    def empty(cls, days: int, alive: list[bool]) -> Self:
        return cls([DayTally.empty(len(alive)) for _ in range(days)], [i for i, each in enumerate(alive) if each])

    def count_day(self, trial: Trial, trials: int = 1) -> None:
        """Counts the day just played."""
        state, severity = trial.state, trial.rules.severity
        severities = [severity(member) if member.alive else "dead" for member in trial.members]
        anybody_alive = severities.count("dead") < len(severities)
        all_alive = "dead" not in severities or all(severities[index] != "dead" for index in self.alive_at_first)
        amounts: dict[str, Amount | None] = {**trial.supplies.counts()}
        if anybody_alive:
            amounts["food_days"], amounts["water_days"] = trial.days_left()
        if progress := trial.progress():
            amounts["miles_left"] = progress.miles_left
        arrived = bool(progress and progress.arrived)
        day = self._ended_on(state.days_done - 1) if state.over else self.days[state.days_done - 1]
        for counts, each in zip(day.severities, severities, strict=True):
            counts[each] = counts.get(each, 0) + trials
        for name, amount in amounts.items():
            seen, figure = day.figures.setdefault(name, {}), inf if amount is None else shown(amount)
            seen[figure] = seen.get(figure, 0) + trials
        day.all_alive += trials * all_alive
        day.anybody_alive += trials * anybody_alive
        day.went_short += trials * state.went_short
        day.arrived += trials * arrived
        if state.over:
            self._count_end(trial, trials, arrived)

    def _ended_on(self, index: int) -> DayTally:
        if index not in self.ended:
            self.ended[index] = DayTally.empty(len(self.days[index].severities))
        return self.ended[index]

    def _count_end(self, trial: Trial, trials: int, arrived: bool) -> None:
        state = trial.state
        self.days_played = max(self.days_played, state.days_done)
        if arrived:
            # A party that had arrived before it set out has no hour of arriving, and hour 0 stands for that.
            _add(self.arrivals, {state.arrived_at or 0: trials})
        dead = {each.id: state.causes[each.id] for each in trial.members if each.id in state.causes and not each.alive}
        _add(self.deaths, dict.fromkeys(dead.values(), trials))
        for member_id, cause in dead.items():
            _add(self.causes.setdefault(member_id, {}), {cause: trials})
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
        over = DayTally.empty(len(whole.days[0].severities))
        for index, day in enumerate(whole.days):
            if index in whole.ended:
                over.take_in(whole.ended.pop(index))
            day.take_in(over)
        return whole

    def _take_in(self, later: "Tally") -> None:
        for day, other in zip(self.days, later.days, strict=True):
            day.take_in(other)
        for index, other in later.ended.items():
            self._ended_on(index).take_in(other)
        self.days_played = max(self.days_played, later.days_played)
        _add(self.arrivals, later.arrivals)
        _add(self.deaths, later.deaths)
        for member_id, causes in later.causes.items():
            _add(self.causes.setdefault(member_id, {}), causes)
        _add(self.skips, later.skips)
        self.reasons = later.reasons | self.reasons


def _add(counts: dict[K, int], more: dict[K, int]) -> None:
    for key, count in more.items():
        counts[key] = counts.get(key, 0) + count
