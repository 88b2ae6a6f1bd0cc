"""Puts the parts together in a browser, as `cli.py` does on a server."""

import math
from typing import Any, NoReturn

from msgspec.structs import replace

from waterskin.browser.asgi import Gateway
from waterskin.browser.nesting import check_nesting
from waterskin.browser.workers import WorkerRunner
from waterskin.http.app import make_app
from waterskin.http.operation import Operation, RequestContext
from waterskin.http.routes import OPERATIONS
from waterskin.rules.refusal import NotAllowed
from waterskin.service.common.gc_tuning import tune_garbage_collector
from waterskin.service.service import Service
from waterskin.store.base import Unusable
from waterskin.store.indexeddb import IndexedDbStore


async def _refuse(*_: Any, **__: Any) -> NoReturn:
    raise NotAllowed("That needs a Waterskin server. Export the party, and import it on one.")


class _NoSender:
    check = post = staticmethod(_refuse)


def _in_a_browser(operation: Operation) -> Operation:
    async def handle(context: RequestContext) -> Any:
        check_nesting(context.body)
        return await operation.handler(context)

    return replace(operation, handler=_refuse if operation.server_only else handle)


async def start(database: Any, start_helper: Any, admin_key: str) -> Gateway | str:
    """Gives the gateway to the API, or a message for the user if the store can't be opened."""
    try:
        store = await IndexedDbStore.open(database)
    except Unusable as error:
        return str(error)
    # The engine is shared with nobody, so no run of small presses is sent off to wait for a helper to start.
    service = Service(store, admin_key, WorkerRunner(start_helper), _NoSender(), seconds_in_place=math.inf)
    app = make_app(service, operations=map(_in_a_browser, OPERATIONS))
    tune_garbage_collector()
    return Gateway(app)
