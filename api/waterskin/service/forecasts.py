"""Simulations and forecasts, which play the same engine and store nothing."""

from collections.abc import Awaitable, Callable
from functools import partial
from math import inf
from typing import Annotated, Any, TypeAlias, cast

import msgspec
from msgspec import Meta, Struct

from waterskin.party import Action, Event, Forecast, Party, Plan, apply, effort, read_party, read_steps, show
from waterskin.party.building import NewParty, build_party
from waterskin.party.engine import MOST_STEPS
from waterskin.party.forecasting.answer import Odds
from waterskin.party.forecasting.forecast import forecast_work
from waterskin.party.forecasting.plan import MOST_FORECAST_DAYS, limited_plan, players_plan
from waterskin.party.forecasting.tasks import Stage, Task
from waterskin.party.forecasting.trial import ParsedPlan
from waterskin.rules.input.fields import Input, varies
from waterskin.rules.input.reading import read, tidy
from waterskin.rules.seam.action import Calculator
from waterskin.rules.seam.attachments import Attachments
from waterskin.service.common.bodies import decode
from waterskin.service.common.ids import new_seed
from waterskin.service.core import journal
from waterskin.service.core.calls import Answer, Call
from waterskin.service.core.playing import change_body
from waterskin.service.core.pool import Cost, Job, Pool
from waterskin.service.core.repository import PartyRepository
from waterskin.service.record import open_party

MOST_GUEST_FORECAST_DAYS = 200_000  # member-days

_AnyParty = Annotated[Any, varies("party", "The same body that creates a party.")]


class Simulation(Input, kw_only=True):
    """A party that exists for this request alone, and what it does."""

    party: _AnyParty
    steps: Annotated[
        list[Annotated[Any, varies("step", "Any action of the party's.")]], Meta(max_length=MOST_STEPS)
    ] = []

    example = {"party": NewParty.example, "steps": [{"type": "advance", "days": 3}]}


class PartyPlan(Plan, kw_only=True):
    """A party that exists for this request alone, and what to forecast for it. The rest is as in a `Plan`."""

    party: _AnyParty

    example = {"party": NewParty.example, "days": 7, "trials": 100}


class ForecastProgress(Struct, omit_defaults=True):
    """How many trials of a stage have been played. Only a plan that goes badly has stages after `odds`."""

    stage: Stage
    done: int
    total: int
    odds: Annotated[Odds | None, Meta(description="One line has them, as soon as they are known.")] = None


Listener: TypeAlias = Callable[[ForecastProgress], Awaitable[None]]


def _read_simulation(body: bytes) -> tuple[Party, list[Event], Action]:
    simulation = read(decode(body), Simulation)
    party, warnings = build_party(simulation.party, new_seed(), "party")
    return party, warnings, read_steps(party, simulation.steps)


def _simulate(party: Party, warnings: list[Event], steps: Action) -> bytes:
    party, events = apply(party, steps)
    events = warnings + events
    return change_body(show(party), journal.numbered(events[: journal.PAGE], 1), len(events))


def _read_and_simulate(body: bytes) -> bytes:
    return _simulate(*_read_simulation(body))


def calculate(shape: type[Calculator], data: Any, seed: int) -> Any:
    question = read(data, shape)
    return question.calculate(question.dice(seed))


def _calculated(shape: type[Calculator], body: bytes) -> bytes:
    return msgspec.json.encode(calculate(shape, decode(body), new_seed()))


def _cost_of_reading(body: bytes, stored: bytes) -> Cost:
    """Reading a plan that runs until arrival takes its steps, to learn which route they leave the party on."""
    cost = Cost(body, stored)
    if cost.small and isinstance(plan := tidy(decode(body), PartyPlan), dict) and "until" in plan and "steps" in plan:
        return Cost(member_days=inf)
    return cost


def _read_plan(
    body: bytes, stored: bytes, attachments: Attachments, most_member_days: int, for_players: bool
) -> tuple[Party, ParsedPlan]:
    """Without a stored party, the body has one."""
    if stored:
        party, plan = open_party(stored, attachments), decode(body)
    else:
        plan = tidy(decode(body), PartyPlan)
        party = read_party(read(plan, PartyPlan).party, new_seed(), "party")
        del plan["party"]
    if for_players:
        return players_plan(party, plan, new_seed(), most_member_days)
    return party, limited_plan(party, plan, new_seed(), most_member_days)


def _encoded(write_answer: Callable[[], Forecast]) -> bytes:
    return msgspec.json.encode(write_answer())


async def _tell_nobody(progress: ForecastProgress) -> None:
    pass


async def _play(party: Party, plan: ParsedPlan, tell: Listener, job: Job) -> bytes:
    work = forecast_work(party, plan)
    tasks = next(work)
    while True:
        results = await _spread(tasks, tell, job)
        if tasks and tasks[0].gives_odds:
            odds = cast(Odds, msgspec.Raw(results[0][0]))  # They are JSON already.
            await tell(ForecastProgress("odds", plan.trials, plan.trials, odds))
        try:
            tasks = work.send(results)
        except StopIteration as finished:
            return await job.run(_encoded, finished.value)


async def _spread(tasks: list[Task], tell: Listener, job: Job) -> list[Any]:
    done, total = 0, sum(task.trials for task in tasks)

    async def on_done(index: int) -> None:
        nonlocal done
        done += tasks[index].trials
        if total:
            await tell(ForecastProgress(tasks[index].stage, done, total))

    return await job.spread([task.run for task in tasks], on_done)


class Forecasts:
    """Answers simulations, forecasts and calculators, in a pool of their own."""

    def __init__(self, repository: PartyRepository, pool: Pool) -> None:
        self._repository = repository
        self._pool = pool

    async def simulate(self, body: bytes) -> Answer:
        """A large body is read and played in one go, since fetching its steps back would hold up this process."""
        if not Cost(body).small:
            return Answer(await self._pool.run(Cost(body), _read_and_simulate, body))
        party, warnings, steps = await self._pool.run(Cost(body), _read_simulation, body)
        cost = Cost(member_days=effort(party, steps))
        return Answer(await self._pool.run(cost, _simulate, party, warnings, steps))

    async def calculate(self, shape: type[Calculator], body: bytes) -> Answer:
        return Answer(await self._pool.run(Cost(body), _calculated, shape, body))

    async def read_plan(self, party_id: str, call: Call) -> tuple[Party, ParsedPlan]:
        """A stored party as the caller may know it, and their plan for it."""
        record, attachments, caller = await self._repository.read_whole(party_id, call)
        stored, for_players = bytes(record.party), caller.viewer != "gm"
        return await self._pool.run(
            _cost_of_reading(call.body, stored),
            _read_plan,
            call.body,
            stored,
            attachments,
            MOST_FORECAST_DAYS,
            for_players,
        )

    async def read_party_and_plan(self, body: bytes, *, known_caller: bool) -> tuple[Party, ParsedPlan]:
        most_member_days = MOST_FORECAST_DAYS if known_caller else MOST_GUEST_FORECAST_DAYS
        return await self._pool.run(
            _cost_of_reading(body, b""), _read_plan, body, b"", Attachments(), most_member_days, False
        )

    async def forecast(self, party: Party, plan: ParsedPlan, tell: Listener = _tell_nobody) -> Answer:
        """Spreads the trials over the pool's processes."""
        return Answer(await self._pool.take_on(partial(_play, party, plan, tell)))
