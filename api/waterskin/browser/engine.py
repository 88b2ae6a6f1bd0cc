"""Puts the parts together in a browser, as `cli.py` does on a server."""

from typing import Any, NoReturn

from msgspec.structs import replace

from waterskin.browser.asgi import Gateway
from waterskin.browser.workers import WorkerRunner
from waterskin.http.app import make_app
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


async def start(database: Any, start_helper: Any, admin_key: str) -> Gateway | str:
    """Gives the gateway to the API, or a message for the user if the store can't be opened."""
    try:
        store = await IndexedDbStore.open(database)
    except Unusable as error:
        return str(error)
    service = Service(store, admin_key, WorkerRunner(start_helper), _NoSender())
    operations = [replace(each, handler=_refuse) if each.server_only else each for each in OPERATIONS]
    app = make_app(service, operations=operations)
    tune_garbage_collector()
    return Gateway(app)
