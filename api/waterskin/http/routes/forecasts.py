"""What would happen, without anything happening."""

from functools import partial

from waterskin.http.operation import RequestContext, Routes
from waterskin.http.progress_stream import MEDIA_TYPE, ProgressStream
from waterskin.http.routes.parties import PARTY
from waterskin.http.uploads import unless_hung_up
from waterskin.party import Forecast, Party, Plan
from waterskin.party.forecasting.trial import ParsedPlan
from waterskin.service.core.calls import Answer
from waterskin.service.core.playing import Change
from waterskin.service.forecasts import PartyPlan, Simulation

routes = Routes("Outlook", "Simulations and forecasts. They change nothing and store nothing.")


@routes.add("POST", "/v1/simulate", body=Simulation, answer=Change)
async def simulate(context: RequestContext) -> Answer:
    """Play a party once, without storing it.

    Makes the party, takes its steps in order, and answers as a change does. The party has no id and no version.
    """
    return await unless_hung_up(context.request.receive, partial(context.service.forecasts.simulate, context.body))


@routes.add("POST", f"{PARTY}/forecast", needs="player", body=Plan, answer=Forecast)
async def forecast_party(context: RequestContext) -> Answer | ProgressStream:
    """Forecast a party's journey.

    Plays it many times, never with the party's own dice, and gives each day's odds, when the party arrives, and
    advice if it goes badly. Members times days times trials may come to 2,000,000; weather, a route and orders count
    as more members. With `Accept: application/x-ndjson`, lines of `progress` come first, one of which has the `odds`,
    and then one with the `answer` or a `problem`.
    """
    return await _answer(context, *await context.service.forecasts.read_plan(context.party, context.call))


@routes.add("POST", "/v1/forecast", needs="anyone", body=PartyPlan, answer=Forecast)
async def forecast(context: RequestContext) -> Answer | ProgressStream:
    """Forecast a party that isn't stored.

    Members times days times trials may come to 200,000, or to 2,000,000 with any valid key or token.
    """
    forecasts, known = context.service.forecasts, context.signed is not None
    return await _answer(context, *await forecasts.read_party_and_plan(context.body, known_caller=known))


async def _answer(context: RequestContext, party: Party, plan: ParsedPlan) -> Answer | ProgressStream:
    work = partial(context.service.forecasts.forecast, party, plan)
    if MEDIA_TYPE in context.request.headers.get("accept", ""):
        return ProgressStream(work)
    return await unless_hung_up(context.request.receive, work)
