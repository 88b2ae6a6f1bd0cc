"""The Roll20 script, ready to paste."""

from functools import cache

from litestar.response.base import ASGIResponse

from waterskin.http.assets import CLIENTS
from waterskin.http.operation import RequestContext, Routes
from waterskin.http.replies import reply

routes = Routes("Roll20", "The Mod script for Roll20.", server_only=True)


@cache
def _script() -> bytes:
    return (CLIENTS / "roll20/waterskin.js").read_bytes()


@routes.add("GET", "/roll20/waterskin.js", media_type="text/javascript", answer_example="// Waterskin for Roll20.")
async def get_roll20_script(context: RequestContext) -> ASGIResponse:
    """Read the Roll20 script.

    Paste all of it into a new Mod script of your game.
    """
    return reply(_script(), "text/javascript")
