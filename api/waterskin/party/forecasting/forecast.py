"""Will we make it? The odds of a journey, from playing it many times."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import msgspec
from msgspec import structs

from waterskin.party.forecasting.advice import find_advice
from waterskin.party.forecasting.answer import Advice, Forecast, Odds, Shortfall
from waterskin.party.forecasting.plan import parse_plan
from waterskin.party.forecasting.shortfall import find_shortfall
from waterskin.party.forecasting.summary import summarise
from waterskin.party.forecasting.tally import Tally
from waterskin.party.forecasting.tasks import Task, Work, in_parts, one_task, run_here
from waterskin.party.forecasting.trial import ParsedPlan, Trial, TrialState
from waterskin.party.forecasting.trouble import Trouble, trouble_in
from waterskin.party.scene import PartyScene
from waterskin.party.state import Party


class _Played(NamedTuple):
    tally: bytes
    went_short: Sequence[int]  # the trials' numbers


def forecast(party: Party, data: Any, seed: int) -> Forecast:
    """The odds of the plan in a request's body. `seed` is used if the body has none. `check_plan` limits the work."""
    return run_here(forecast_work(party, parse_plan(party, data, seed)))()


def forecast_work(party: Party, plan: ParsedPlan) -> Work[Callable[[], Forecast]]:
    """Ends with the call that writes the answer, which is long work too.

    1. The days before the first that needs luck are played once, for all the trials.
    2. Each trial goes on from there with its own dice, and the odds are summed up.
    3. If some went short, the search for the shortfall plays a sample of them again.
    4. If there is trouble, the search for advice tries remedies on a few trials, and proves the best on fresh ones.
    """
    start, shared = yield from one_task(_play_shared_days, party, plan)
    parts = [shared]
    if not start.over:
        parts += yield from in_parts("odds", partial(_play, start, plan), range(plan.trials), plan)
    ((odds, trouble),) = yield [Task(partial(_sum_up, party, plan, [part.tally for part in parts]), gives_odds=True)]
    went_short = [number for part in parts for number in part.went_short]
    shortfall, provided = yield from find_shortfall(party, plan, went_short)
    if not (trouble and plan.wants_advice):
        return partial(_answer, party, plan, odds, shortfall, trouble.said() if trouble else None, [])
    said, advice = yield from find_advice(party, plan, trouble, provided)
    return partial(_answer, party, plan, odds, shortfall, said, advice)


def _play_shared_days(party: Party, plan: ParsedPlan) -> tuple[TrialState, _Played]:
    tally = Tally.empty(plan.days)
    state = Trial.play_shared_days(party, plan, partial(tally.count_day, trials=plan.trials))
    return state, _Played(tally.packed(), range(plan.trials if state.over and state.went_short else 0))


def _play(start: TrialState, plan: ParsedPlan, numbers: Sequence[int]) -> _Played:
    tally = Tally.empty(plan.days)
    went_short = [
        number for number, end in Trial.play_together(start, plan, numbers, tally.count_day) if end.went_short
    ]
    return _Played(tally.packed(), went_short)


def _sum_up(party: Party, plan: ParsedPlan, tallies: list[bytes]) -> tuple[bytes, Trouble | None]:
    """As JSON, the odds pass through the server's own process at no cost."""
    tally = Tally.sum_of(tallies)
    odds = summarise(party, plan, tally)
    return msgspec.json.encode(odds), trouble_in(odds, tally, party, plan)


def _answer(
    party: Party,
    plan: ParsedPlan,
    encoded: bytes,
    shortfall: Shortfall | None,
    trouble: str | None,
    advice: list[Advice],
) -> Forecast:
    odds = msgspec.json.decode(encoded, type=Odds)
    if shortfall is None:
        unit = PartyScene(party).diet.water_unit
        shortfall = Shortfall(0, 0, unit, pounds=0, fits=True, all_alive=odds.days[-1].all_alive)
    shortfall.covers = plan.covers
    return Forecast(**structs.asdict(odds), shortfall=shortfall, trouble=trouble, advice=advice)
