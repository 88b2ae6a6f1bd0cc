"""Will we make it? The odds of a journey, from playing it many times."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from waterskin.party.forecasting.answer import Forecast
from waterskin.party.forecasting.plan import parse_plan
from waterskin.party.forecasting.shortfall import find_shortfall
from waterskin.party.forecasting.summary import summarise
from waterskin.party.forecasting.tally import Tally
from waterskin.party.forecasting.tasks import Work, in_parts, one_task, run_here
from waterskin.party.forecasting.trial import ParsedPlan, Trial, TrialState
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
    2. Each trial goes on from there with its own dice.
    3. If some went short, the search for what more to carry plays them again.
    """
    start, shared = yield from one_task(_play_shared_days, party, plan)
    parts = [shared]
    if not start.over:
        parts += yield from in_parts("odds", partial(_play, start, plan), range(plan.trials), plan)
    went_short = [number for part in parts for number in part.went_short]
    shortfall = (yield from find_shortfall(party, plan, went_short)) if went_short else None
    return partial(summarise, party, plan, [part.tally for part in parts], shortfall)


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
