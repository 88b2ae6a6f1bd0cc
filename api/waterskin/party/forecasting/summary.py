"""From the tally of the trials to the answer."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import Any, TypeVar

from waterskin.party.conditions import SetConditions, conditions_ordered
from waterskin.party.forecasting.answer import (
    Arrival,
    Arrivals,
    Deaths,
    ExpectedEncounters,
    ForecastDay,
    MemberOdds,
    MemberRisk,
    Odds,
    Percentiles,
    SeverityOdds,
    SkippedStep,
)
from waterskin.party.forecasting.rehearsal import Rehearsal, read_back
from waterskin.party.forecasting.tally import DayTally, Tally
from waterskin.party.forecasting.trial import ParsedPlan
from waterskin.party.state import Party
from waterskin.rules.amounts import ONE, divide_up, rounded
from waterskin.rules.model.conditions import describe
from waterskin.rules.model.diet import PROVISIONS
from waterskin.rules.model.member import Severity, travellers
from waterskin.rules.phrases import counted
from waterskin.rules.seam.outfit import FIREWOOD
from waterskin.rules.seam.party_rule_protocols import progress
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, say_hour
from waterskin.rules.seam.supplies import relying_on_supplies
from waterskin.rules.seam.supplies_protocols import counts_of

Figure = TypeVar("Figure", int, float)

_PERCENTS = (10, 50, 90)
# Up to this share of trials can be cut short without making a difference to the odds as people read them.
_UNFINISHED_PERCENT = 1


def summarise(party: Party, plan: ParsedPlan, tally: Tally) -> Odds:
    rehearsal, trials = Rehearsal(party, plan.steps), plan.trials
    played = tally.days[: tally.days_played if plan.until_arrival else None]
    last_hour = tally.last_hour if plan.until_arrival else plan.last_hour
    days = [_day(party, plan.trials, last_hour, number, day, rehearsal) for number, day in enumerate(played, 1)]
    risks = [
        MemberRisk(member.id, member.name, sum(causes.values()) / trials, _by_cause(causes, trials))
        for member in party.members
        if member.alive and (causes := tally.causes.get(member.id))
    ]
    odds = Odds(
        trials=trials,
        seed=plan.seed,
        days=days,
        skipped=[
            SkippedStep(plan.places[index], count / trials, tally.reasons[index])
            for index, count in sorted(tally.skips.items())
        ],
        deaths=_by_cause(tally.deaths, trials),
        at_risk=sorted(risks, key=lambda risk: -risk.dies),
        warnings=list(dict.fromkeys(_warnings(party, plan, played, rehearsal))),
        none_left=_none_left(party, played[-1], trials),
    )
    if days[-1].arrived is not None:
        ranked = _ranked(tally.arrivals, trials - tally.died_on_the_road)
        hours = [None if hour is None else max(hour, party.hour) for hour in ranked]
        odds.arrival = Arrivals(*(None if hour is None else Arrival(hour, rehearsal.date_of(hour)) for hour in hours))
        odds.arrival_days = Percentiles(
            *(None if hour is None else divide_up(hour - party.hour, HOURS_IN_A_DAY) for hour in hours)
        )
    if any(tally.encounters) or ((own := read_back(rehearsal, "encounters")) and own.checks):
        odds.encounters = _expected(tally.encounters, trials)
    return odds


def _expected(encounters: dict[int, int], trials: int) -> ExpectedEncounters:
    mean = sum(number * count for number, count in encounters.items()) / trials
    low, middle, high = (each or 0 for each in _ranked(encounters, trials))
    if len(encounters) == 1:
        text = f"Expect {counted(middle, 'encounter') if middle else 'no encounters'}."
    elif mean < 1:
        text = f"An encounter comes in {max(1 - encounters.get(0, 0) / trials, 0.01):.0%} of journeys."
    else:
        spread = f": most journeys have {low} to {high}" if low < high else ""
        text = f"Expect about {counted(round(mean), 'encounter')}{spread}."
    return ExpectedEncounters(round(mean, 2), low, middle, high, text)


def _day(party: Party, trials: int, last_hour: int, number: int, day: DayTally, rehearsal: Rehearsal) -> ForecastDay:
    hour = min(party.hour + HOURS_IN_A_DAY * number, last_hour)
    miles_left = day.figures.get("miles_left")
    severities: list[Counter[Severity]] = [Counter() for _ in party.members]
    all_alive = anybody_alive = nobody_short = arrived = 0
    for (each_one, went_short, has_arrived), count in day.standings.items():
        for counts, severity in zip(severities, each_one, strict=True):
            counts[severity] += count
        # Those who were dead before the journey began don't count against it.
        all_alive += count * all(now != "dead" for was, now in zip(party.members, each_one, strict=True) if was.alive)
        anybody_alive += count * _has_survivors(party, each_one)
        nobody_short += count * (not went_short)
        arrived += count * has_arrived
    fodder = ["fodder_days"] if any(member.grazes for member in party.members) else []
    firewood = [FIREWOOD] if FIREWOOD in day.figures else []
    return ForecastDay(
        day=party.hour // HOURS_IN_A_DAY + number,
        hour=hour,
        all_alive=all_alive / trials,
        nobody_short=nobody_short / trials,
        members=[
            MemberOdds(
                member.id,
                member.name,
                (trials - counts.get("dead", 0)) / trials,
                SeverityOdds(**{severity: count / trials for severity, count in counts.items()}),
            )
            for member, counts in zip(party.members, severities, strict=True)
        ],
        supplies={
            name: _percentiles(day.figures.get(name, {0: 1}))
            for name in ("food_days", "water_days", *fodder, *firewood, *counts_of(party.supplies))
        },
        anybody_alive=anybody_alive / trials,
        arrived=arrived / trials if miles_left else None,
        miles_left=_percentiles(miles_left) if miles_left else None,
        date=rehearsal.date_of(hour),
    )


def _has_survivors(party: Party, severities: Sequence[Severity]) -> bool:
    dead = {member.id for member, severity in zip(party.members, severities, strict=True) if severity == "dead"}
    return any(member.id not in dead for member in travellers(party.members))


def _by_cause(counts: dict[str, int], trials: int) -> Deaths:
    return {cause: counts[cause] / trials for cause in sorted(counts, key=lambda cause: (-counts[cause], cause))}


def _percentiles(counts: dict[float, int]) -> Percentiles:
    ranked = _ranked(counts, sum(counts.values()))
    return Percentiles(*(None if each is None or each == inf else rounded(each) for each in ranked))


def _ranked(counts: Mapping[Figure, int], trials: int) -> list[Figure | None]:
    """The tenth, fiftieth and ninetieth percentiles, by nearest rank. Trials that have no figure rank highest."""
    found: list[Figure | None] = []
    seen = 0
    for figure in sorted(counts):
        seen += counts[figure]
        while len(found) < len(_PERCENTS) and 100 * seen >= _PERCENTS[len(found)] * trials:
            found.append(figure)
    return found + [None] * (len(_PERCENTS) - len(found))


def _none_left(party: Party, last: DayTally, trials: int) -> float | None:
    """Supplies that go by checks can be lost at the journey's very end, with nobody having gone short."""
    counts = [last.figures[name] for name in counts_of(party.supplies) if name in last.figures]
    return max(each.get(0, 0) for each in counts) / trials if counts else None


def _road_warnings(party: Party, plan: ParsedPlan, days: list[DayTally], rehearsal: Rehearsal) -> Iterator[str]:
    """Why the forecast may not cover the whole road."""
    road = progress(rehearsal)
    if not road or road.at_destination:
        return
    if plan.assumed and road.miles_left is None:
        yield plan.assumed
    standings = days[-1].standings.items()
    route = read_back(rehearsal, "route")
    if route.halted and not any(arrived for (_, _, arrived), _ in standings):
        yield "The party is halted, and stays where it is until it is told to march on."
        return
    if route.halted_until:
        yield f"The party is halted until {say_hour(route.halted_until)}."
    if plan.until_arrival and road.miles_left is not None:
        unfinished = sum(
            count for (each, _, arrived), count in standings if not arrived and _has_survivors(party, each)
        )
        if (percent := round(100 * unfinished / plan.trials)) > _UNFINISHED_PERCENT:
            yield (
                f"The forecast stops after {counted(len(days), 'day')}, when {percent}% of journeys are still on the "
                "road. It doesn't count what happens to them later, or what more they would need."
            )


def _warnings(party: Party, plan: ParsedPlan, days: list[DayTally], rehearsal: Rehearsal) -> Iterator[str]:
    """Where the odds may not be those of the plan that the game master has in mind."""
    yield from _road_warnings(party, plan, days, rehearsal)
    for_all = [step.values() for step in plan.steps if isinstance(step, SetConditions) and not step.member]

    def against_plan(values: dict[str, Any]) -> dict[str, Any]:
        given = {name: own for name, own in values.items() if own is not None}
        return {name: own for name, own in given.items() if any(new.get(name, own) != own for new in for_all)}

    for member, after_steps in zip(party.members, rehearsal.members, strict=False):
        still = after_steps.conditions.values()
        kept = against_plan({name: own for name, own in member.conditions.values().items() if still.get(name) == own})
        if kept and member.alive:
            yield f"{member.name}'s own conditions overrule the plan's: {describe(kept, rehearsal.measures)}."
    for order in conditions_ordered(rehearsal):
        if kept := against_plan(order.values()):
            whom = f" for {rehearsal.member(order.member).name}" if order.member else ""
            yield f"A standing order overrules the plan{whom} whenever it runs: {describe(kept, rehearsal.measures)}."
    for event in rehearsal.events:
        if event.type == "conditions.changed" and (event.data.get("until_midnight") or event.data.get("no_effect")):
            yield event.text
    counts = counts_of(party.supplies)
    if any(counts.values()) and (chance := _none_left(party, days[-1], plan.trials)):
        journeys = "every journey" if chance == 1 else f"{min(max(chance, 0.01), 0.99):.0%} of journeys"
        yield f"The party ends with no {party.supplies.info.name.lower()} left in {journeys}."
    untouched = all(set(day.figures[name]) == {count / ONE} for name, count in counts.items() for day in days)
    if (
        counts
        and untouched
        and any(counts.values())
        and any(relying_on_supplies(each, rehearsal) for each in PROVISIONS)
    ):
        yield (
            f"Nothing wore the {party.supplies.info.name.lower()} down in any trial, so this can't say how long they "
            "last. Supplies that go by checks need a route, automatic checks, or checks among the plan's steps."
        )
