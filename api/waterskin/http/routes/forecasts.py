"""What would happen, without anything happening."""

from waterskin.http.operation import RequestContext, Routes
from waterskin.http.routes.parties import PARTY
from waterskin.party import Forecast, Plan
from waterskin.service.core.calls import Answer
from waterskin.service.core.playing import Change
from waterskin.service.forecasts import PartyPlan, Simulation

routes = Routes("Outlook", "Simulations and forecasts. They change nothing and store nothing.")


@routes.add("POST", "/v1/simulate", body=Simulation, answer=Change, refusals=(503,))
async def simulate(context: RequestContext) -> Answer:
    """Play a party once, without storing it.

    Makes the party, takes its steps in order, and answers as a change does. The party has no id and no version.
    """
    return await context.service.forecasts.simulate(context.body)


@routes.add("POST", f"{PARTY}/forecast", needs="player", body=Plan, answer=Forecast)
async def forecast_party(context: RequestContext) -> Answer:
    """Forecast a party's journey.

    Plays it many times, never with the party's own dice, and gives each day's odds and what more to carry.
    Members times days times trials may come to 2,000,000.
    """
    return await context.service.forecasts.forecast(context.party, context.call)


@routes.add("POST", "/v1/forecast", needs="anyone", body=PartyPlan, answer=Forecast)
async def forecast(context: RequestContext) -> Answer:
    """Forecast a party that isn't stored.

    Members times days times trials may come to 200,000, or to 2,000,000 with any valid key or token.
    """
    return await context.service.forecasts.forecast_body(context.body, known_caller=context.signed is not None)
