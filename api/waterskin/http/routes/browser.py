"""The companion page, the contract's browser, and the files that they load."""

from functools import cache
from pathlib import Path

from litestar.response.base import ASGIResponse

from waterskin.http.assets import files_in
from waterskin.http.operation import Operation, RequestContext, Routes
from waterskin.http.replies import reply
from waterskin.rules.refusal import Missing

routes = Routes("Pages", "For a browser.", server_only=True)

_FOLDERS = ("web", "js/src")
# `mimetypes` won't do: on Windows it asks the registry, which often says that a script is plain text.
_MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "referrer-policy": "no-referrer",
}


@cache
def _files() -> dict[str, Path]:
    found = {f"{folder}/{name}": path for folder in _FOLDERS for name, path in files_in(folder).items()}
    return {name: path for name, path in found.items() if path.suffix in _MEDIA_TYPES}


def _file(name: str) -> ASGIResponse:
    if (path := _files().get(name)) is None:
        raise Missing("There is no such file.")
    return reply(path.read_bytes(), _MEDIA_TYPES[path.suffix], headers=_HEADERS)


@routes.add("GET", "/", media_type="text/html", answer_example="<!doctype html>")
async def get_companion_page(context: RequestContext) -> ASGIResponse:
    """Open the companion page.

    A game master can run a whole journey from it.
    """
    return _file("web/index.html")


@routes.add("GET", "/docs", media_type="text/html", answer_example="<!doctype html>")
async def get_docs_page(context: RequestContext) -> ASGIResponse:
    """Browse this document.

    The page loads nothing from any other host.
    """
    # The page's links are relative, so they would all break under a closing slash.
    if context.request.scope["raw_path"].endswith(b"/"):
        return reply(status=308, headers={"location": "../docs"})
    return _file("web/docs.html")


async def _get_file(context: RequestContext) -> ASGIResponse:
    return _file(str(context.path["file"]).lstrip("/"))


# This route is no part of the contract, so it is in no section.
FILES = Operation(
    method="GET",
    path="/clients/{file:path}",
    id="getFile",
    tag="",
    summary="",
    description="",
    handler=_get_file,
    counted=False,
)
