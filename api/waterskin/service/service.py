"""The service's parts, put together over one store."""

import time
from collections.abc import Callable, Sequence

from waterskin.service.auth.access import Access
from waterskin.service.core.pool import Pool
from waterskin.service.core.repository import Ledger
from waterskin.service.forecasts import Imagining
from waterskin.service.parties.parties import Parties
from waterskin.service.parties.regrouping import Regrouping
from waterskin.service.parties.tokens import Tokens
from waterskin.service.parties.transfer import Transfer
from waterskin.service.schedules.schedules import Schedules
from waterskin.service.schedules.ticks import Ticks
from waterskin.service.streams import Streams
from waterskin.service.webhooks.deliveries import Deliveries
from waterskin.service.webhooks.sender import Courier
from waterskin.service.webhooks.webhooks import Webhooks
from waterskin.store.base import Store


class Service:
    def __init__(
        self,
        store: Store,
        admin_key: str,
        webhook_allow: Sequence[str] = (),
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.store = store
        self.clock = clock
        self.access = Access(store, admin_key)
        ledger, courier = Ledger(store, self.access, clock), Courier(webhook_allow)
        # Apart, so that no crowd of forecasts or of readers can keep a real day from passing.
        for_changes, for_reading = Pool(deadline_seconds=60), Pool(deadline_seconds=60)
        for_imagining = Pool(deadline_seconds=180)
        self._pools = for_changes, for_reading, for_imagining

        self.parties = Parties(ledger, for_changes, for_reading)
        self.regrouping = Regrouping(ledger, for_changes)
        self.transfer = Transfer(ledger, for_changes)
        self.tokens = Tokens(ledger)
        self.schedules = Schedules(ledger)
        self.ticks = Ticks(ledger, for_changes)
        self.webhooks = Webhooks(ledger, courier)
        self.deliveries = Deliveries(ledger, courier)
        self.streams = Streams(ledger)
        self.imagining = Imagining(ledger, for_imagining)

    def abandon_long_work(self) -> None:
        for pool in self._pools:
            pool.abandon()
