"""The service's parts, put together over one store."""

import time
from collections.abc import Callable
from functools import partial

from waterskin.service.auth.access import Access
from waterskin.service.core.pool import EVERY_CORE, SECONDS_IN_PLACE, Pool
from waterskin.service.core.repository import CHANGES_IN_A_ROW, PartyRepository
from waterskin.service.core.runner import Runner
from waterskin.service.forecasts import Forecasts
from waterskin.service.parties.atlases import Atlases
from waterskin.service.parties.encounters import EncounterTables
from waterskin.service.parties.leftovers import Leftovers
from waterskin.service.parties.listing import Listing
from waterskin.service.parties.parties import Parties
from waterskin.service.parties.regrouping import Regrouping
from waterskin.service.parties.tokens import Tokens
from waterskin.service.parties.transfer import Transfer
from waterskin.service.schedules.schedules import Schedules
from waterskin.service.schedules.ticks import Ticks
from waterskin.service.streams import Streams
from waterskin.service.webhooks.deliveries import Deliveries
from waterskin.service.webhooks.posting import Sender
from waterskin.service.webhooks.webhooks import Webhooks
from waterskin.store.base import EVENTS_KEPT, Store


class Service:
    """Everything that the HTTP layer and the workers can ask for, by topic."""

    def __init__(
        self,
        store: Store,
        admin_key: str,
        runner: Runner,
        sender: Sender,
        clock: Callable[[], float] = time.time,
        events_kept: int = EVENTS_KEPT,
        changes_in_a_row: int = CHANGES_IN_A_ROW,
        seconds_in_place: float = SECONDS_IN_PLACE,
    ) -> None:
        self.store = store
        self.clock = clock
        self.access = Access(store, admin_key)
        repository = PartyRepository(store, self.access, clock, events_kept, changes_in_a_row)
        self._runner = runner
        pool = partial(Pool, runner, seconds_in_place=seconds_in_place)
        # The pools are separate, so that no crowd of forecasts or of readers can keep a real day from passing.
        for_changes, for_reading = pool(deadline_seconds=60), pool(deadline_seconds=60)
        for_forecasts = pool(deadline_seconds=180, processes=EVERY_CORE)
        # Ticks of many days can come without end, so together they get a single process.
        for_long_ticks = pool(deadline_seconds=60, processes=1)
        self._pools = for_changes, for_reading, for_forecasts, for_long_ticks

        self.parties = Parties(repository, for_changes, for_reading)
        self.atlases = Atlases(repository, for_reading)
        self.listing = Listing(repository)
        self.encounters = EncounterTables(repository, for_reading)
        self.regrouping = Regrouping(repository, for_changes)
        self.transfer = Transfer(repository, for_changes)
        self.tokens = Tokens(repository)
        self.leftovers = Leftovers(repository)
        self.schedules = Schedules(repository)
        self.ticks = Ticks(repository, for_changes, for_long_ticks)
        self.webhooks = Webhooks(repository, sender)
        self.deliveries = Deliveries(repository, sender)
        self.streams = Streams(repository)
        self.forecasts = Forecasts(repository, for_forecasts)

    async def warm_up(self) -> None:
        """Starts one process for long work, so that the first caller who needs it doesn't wait."""
        await self._runner.warm_up(Forecasts.__module__)

    async def close(self) -> None:
        await self._runner.close()

    def abandon_long_work(self) -> None:
        for pool in self._pools:
            pool.abandon()
