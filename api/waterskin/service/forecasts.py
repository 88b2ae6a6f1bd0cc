"""Simulations and forecasts, which play the same engine and store nothing."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from waterskin.party import Action, Party, Plan, apply, check_plan, effort, forecast, read_party, read_steps, show
from waterskin.party.building import NewParty
from waterskin.party.engine import MOST_STEPS
from waterskin.rules.input.fields import Input, varies
from waterskin.rules.input.reading import read
from waterskin.service.common.bodies import decode
from waterskin.service.common.ids import new_seed
from waterskin.service.core import journal
from waterskin.service.core.calls import Answer, Call
from waterskin.service.core.playing import change_body
from waterskin.service.core.pool import LONG, Cost, Pool
from waterskin.service.core.repository import PartyRepository
from waterskin.service.record import open_party

MOST_FORECAST_DAYS = 2_000_000  # member-days
MOST_GUEST_FORECAST_DAYS = 200_000

_AnyParty = Annotated[Any, varies("party", "The same body that creates a party.")]


class Simulation(Input, kw_only=True):
    """A party that exists for this request alone, and what it does."""

    party: _AnyParty
    steps: Annotated[
        list[Annotated[Any, varies("step", "Any action of the party's.")]], Meta(max_length=MOST_STEPS)
    ] = []

    example = {"party": NewParty.example, "steps": [{"type": "advance", "days": 3}]}


class PartyPlan(Plan, kw_only=True):
    """A party that exists for this request alone, and what to forecast for it. Give `days` or `steps`."""

    party: _AnyParty

    example = {"party": NewParty.example, "days": 7, "trials": 100}


def _read_simulation(body: bytes) -> tuple[Party, Action]:
    simulation = read(decode(body), Simulation)
    party = read_party(simulation.party, new_seed(), "party")
    return party, read_steps(party, simulation.steps)


def _simulate(party: Party, steps: Action) -> bytes:
    party, events = apply(party, steps)
    return change_body(show(party), journal.numbered(events[: journal.PAGE], 1), len(events))


def _read_plan(body: bytes, stored: bytes, most_member_days: int) -> tuple[Party, Any]:
    """Without a stored party, the body has one."""
    if stored:
        party, plan = open_party(stored), decode(body)
    else:
        plan = msgspec.to_builtins(read(decode(body), PartyPlan))
        party = read_party(plan.pop("party"), new_seed(), "party")
    check_plan(party, plan, most_member_days)
    return party, plan


def _forecast(party: Party, plan: Any) -> bytes:
    return msgspec.json.encode(forecast(party, plan, new_seed()))


class Forecasts:
    """Answers simulations and forecasts, in a pool of their own."""

    def __init__(self, repository: PartyRepository, pool: Pool) -> None:
        self._repository = repository
        self._pool = pool

    async def simulate(self, body: bytes) -> Answer:
        party, steps = await self._pool.run(Cost(body), _read_simulation, body)
        return Answer(await self._pool.run(Cost(body, member_days=effort(party, steps)), _simulate, party, steps))

    async def forecast(self, party_id: str, call: Call) -> Answer:
        record, _ = await self._repository.read(party_id, call)
        return await self._run(call.body, bytes(record.party), MOST_FORECAST_DAYS)

    async def forecast_body(self, body: bytes, *, known_caller: bool) -> Answer:
        return await self._run(body, b"", MOST_FORECAST_DAYS if known_caller else MOST_GUEST_FORECAST_DAYS)

    async def _run(self, body: bytes, stored: bytes, most_member_days: int) -> Answer:
        party, plan = await self._pool.run(Cost(body), _read_plan, body, stored, most_member_days)
        return Answer(await self._pool.run(LONG, _forecast, party, plan))
