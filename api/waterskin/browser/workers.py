"""Running long work in helpers: Web Workers that each have a Python of their own."""

import asyncio
import pickle
from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

from pyodide.ffi import JsException, to_js

from waterskin.service.core.runner import Runner
from waterskin.service.refusals import Busy

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class WorkerRunner(Runner):
    """Starts a helper when none is idle, and keeps one for next time. Cancelling its work ends the helper."""

    def __init__(self, start_helper: Callable[[], Any]) -> None:
        """`start_helper` gives a `Helper`, from `clients/browser/src/helper.js`."""
        self._start_helper = start_helper
        self._idle: Any = None

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        call = to_js(pickle.dumps((work, arguments)))
        helper, self._idle = self._idle or self._start_helper(), None
        try:
            answer = await asyncio.shield(helper.run(call))
            # Each helper takes much of a phone's memory, so a second idle one is ended.
            helper, self._idle = self._idle, helper
        except JsException as error:
            raise Busy("The browser couldn't finish that. Close some tabs, and try again.") from error
        finally:
            if helper:
                helper.stop()
        result: T
        result, failure = pickle.loads(answer.to_bytes())
        if failure:
            raise failure
        return result

    async def warm_up(self, module: str) -> None:
        """Does nothing, since most sittings never need a helper."""

    async def close(self) -> None:
        if self._idle:
            self._idle.stop()


def do(call: Any) -> Any:
    """Runs in a helper."""
    try:
        work, arguments = pickle.loads(call.to_bytes())
        return to_js(pickle.dumps((work(*arguments), None)))
    except Exception as failure:
        return to_js(pickle.dumps((None, failure)))
