"""Will we make it? The odds of a journey, from playing it many times."""

from collections import Counter
from collections.abc import Iterable
from math import inf
from typing import Annotated, Any

from msgspec import Meta, Struct

from waterskin.party.forecasting.plan import parse_plan
from waterskin.party.forecasting.shortfall import Shortfall, find_shortfall, no_shortfall
from waterskin.party.forecasting.trial import ParsedPlan, Trial
from waterskin.party.state import Party
from waterskin.rules.amounts import Amount, shown
from waterskin.rules.model.diet import RESOURCES
from waterskin.rules.model.member import Severity
from waterskin.rules.seam.scene import HOURS_IN_A_DAY

Chance = Annotated[float, Meta(ge=0, le=1)]


class SeverityOdds(Struct):
    """The chance of each severity. They add up to 1."""

    fine: Chance = 0
    mild: Chance = 0
    serious: Chance = 0
    critical: Chance = 0
    dead: Chance = 0


class MemberOdds(Struct):
    """How one member is likely to be."""

    id: str
    name: str
    alive: Annotated[Chance, Meta(description="The chance of being alive.")]
    severity: SeverityOdds


class Percentiles(Struct):
    """What is left after bad, middling and good luck. Null where none is being used, or it can't be known."""

    p10: Annotated[float | None, Meta(description="A tenth of the trials have this or less.")]
    p50: Annotated[float | None, Meta(description="The median.")]
    p90: Annotated[float | None, Meta(description="Nine tenths of the trials have this or less.")]


class ForecastDay(Struct):
    """The odds after a day of the journey."""

    day: Annotated[int, Meta(description="The party's `day` now, plus the days of the journey so far.")]
    hour: Annotated[int, Meta(description="The party's `hour` then: 24 more each day, and at last the plan's end.")]
    all_alive: Annotated[Chance, Meta(description="The chance that all who are alive now are alive then.")]
    nobody_short: Annotated[Chance, Meta(description="The chance that the supplies have failed nobody so far.")]
    members: Annotated[list[MemberOdds], Meta(description="In party order.")]
    supplies: Annotated[
        dict[str, Percentiles],
        Meta(description="What is left: `food_days`, `water_days`, and whatever else this kind counts, as `dice`."),
    ]


class SkippedStep(Struct):
    """A step that some trials couldn't take. They went on without it."""

    step: Annotated[str, Meta(description="Where it stands in the plan, such as `steps[2]`.")]
    chance: Annotated[Chance, Meta(description="The share of the trials that skipped it.")]
    reason: Annotated[str, Meta(description="Why the first of them did. Plain text.")]


class Forecast(Struct):
    """The odds of a journey, day by day."""

    trials: Annotated[int, Meta(description="How many times it was played.")]
    seed: Annotated[int, Meta(description="The forecast's own seed, never the party's. Send it to get this again.")]
    days: Annotated[list[ForecastDay], Meta(description="One for each day.")]
    shortfall: Shortfall
    skipped: Annotated[list[SkippedStep], Meta(description="Steps that turned out to be impossible.")]


class _Standings:
    """How many trials stood in each way after one day."""

    def __init__(self) -> None:
        self.severities: Counter[tuple[Severity, ...]] = Counter()  # of the members, in party order
        self.left: Counter[tuple[Amount | None, ...]] = Counter()  # days of food, of water, and the supplies' `counts`
        self.went_short = 0


def forecast(party: Party, data: Any, seed: int) -> Forecast:
    """The odds of the plan in a request's body. `seed` is used if the body has none. `check_plan` limits the work."""
    plan = parse_plan(party, data, seed)
    tally = _Tally(plan)
    shared = Trial.setting_out(party, plan)
    while not shared.over and (later := shared.next_day_without_dice()):
        shared = later
        tally.count_day(shared, plan.trials)
    for number in range(0 if shared.over else plan.trials):
        trial = shared.branch(number)
        while not trial.over:
            trial.pass_day()
            tally.count_day(trial, 1)
    return Forecast(
        trials=plan.trials,
        seed=plan.seed,
        days=[_day(party, plan, number, standings) for number, standings in enumerate(tally.days, 1)],
        shortfall=find_shortfall(party, plan) if tally.days[-1].went_short else no_shortfall(party),
        skipped=[
            SkippedStep(plan.places[index], count / plan.trials, tally.reasons[index])
            for index, count in sorted(tally.skips.items())
        ],
    )


class _Tally:
    """What the trials have come to. One that is counted with a `weight` stands for that many."""

    def __init__(self, plan: ParsedPlan) -> None:
        self.days = [_Standings() for _ in range(plan.days)]
        self.skips: Counter[int] = Counter()
        self.reasons: dict[int, str] = {}

    def count_day(self, trial: Trial, trials: int) -> None:
        """A trial that is over stays as it ended, so it is counted for the days to come too."""
        severity, supplies, over = trial.rules.severity, trial.supplies, trial.over
        severities = tuple([severity(member) if member.alive else "dead" for member in trial.members])
        # The dead use nothing, but must not rank with those whose supplies have no end in sight.
        days_left = [supplies.days_left(each, trial) for each in RESOURCES] if trial.living() else [0, 0]
        left = (*days_left, *supplies.counts().values())
        for day in self.days[trial.days_done - 1 : None if over else trial.days_done]:
            day.severities[severities] += trials
            day.left[left] += trials
            day.went_short += trials * trial.went_short
        if over:
            for index, reason in trial.skipped.items():
                self.skips[index] += trials
                self.reasons.setdefault(index, reason)


def _day(party: Party, plan: ParsedPlan, number: int, standings: _Standings) -> ForecastDay:
    trials, all_alive = plan.trials, 0
    alive_now = [index for index, member in enumerate(party.members) if member.alive]
    by_member: list[Counter[Severity]] = [Counter() for _ in party.members]
    for severities, count in standings.severities.items():
        all_alive += count * all(severities[index] != "dead" for index in alive_now)
        for counts, severity in zip(by_member, severities, strict=True):
            counts[severity] += count
    return ForecastDay(
        day=party.hour // HOURS_IN_A_DAY + number,
        hour=min(party.hour + HOURS_IN_A_DAY * number, plan.last_hour),
        all_alive=all_alive / trials,
        nobody_short=(trials - standings.went_short) / trials,
        members=[
            MemberOdds(
                member.id,
                member.name,
                (trials - counts["dead"]) / trials,
                SeverityOdds(**{severity: count / trials for severity, count in counts.items()}),
            )
            for member, counts in zip(party.members, by_member, strict=True)
        ],
        supplies={
            name: _percentiles(((left[index], count) for left, count in standings.left.items()), trials)
            for index, name in enumerate(("food_days", "water_days", *party.supplies.counts()))
        },
    )


def _percentiles(counted: Iterable[tuple[Amount | None, int]], trials: int) -> Percentiles:
    """By nearest rank. Supplies with no end in sight rank highest."""
    found: list[float | None] = []
    seen = 0
    for amount, count in sorted(counted, key=lambda pair: inf if pair[0] is None else pair[0]):
        seen += count
        reached = sum(100 * seen >= percent * trials for percent in (10, 50, 90))
        found += [None if amount is None else shown(amount)] * (reached - len(found))
    return Percentiles(*found)
