"""The Foundry module, ready to install."""

from functools import cache
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import msgspec
from litestar.response.base import ASGIResponse

from waterskin import __version__
from waterskin.http.assets import CLIENTS, files_in
from waterskin.http.operation import RequestContext, Routes
from waterskin.http.replies import reply

routes = Routes("Foundry", "The module for Foundry Virtual Tabletop.", server_only=True)

# They keep their places under `clients`, so the module's imports work as they are written.
_FOLDERS = ("foundry/src", "js/src")
_EXAMPLE = {"id": "waterskin", "download": "http://localhost:8640/foundry/module.zip"}


def _manifest(address: str) -> dict[str, Any]:
    return msgspec.json.decode((CLIENTS / "foundry/module.json").read_bytes(), type=dict[str, Any]) | {
        "version": __version__,
        "manifest": f"{address}/foundry/module.json",
        "download": f"{address}/foundry/module.zip",
    }


@cache
def _code() -> bytes:
    """A zip of all but the manifest, which depends on the request."""
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for folder in _FOLDERS:
            for name, path in files_in(folder).items():
                if path.suffix in (".js", ".css"):
                    _add(archive, f"{folder}/{name}", path.read_bytes())
    return packed.getvalue()


def _add(archive: ZipFile, name: str, content: bytes) -> None:
    entry = ZipInfo(name)
    entry.external_attr = 0o100644 << 16  # a plain file that anybody may read
    archive.writestr(entry, content, ZIP_DEFLATED)


@routes.add("GET", "/foundry/module.json", answer=dict[str, Any], answer_example=_EXAMPLE)
async def get_foundry_manifest(context: RequestContext) -> dict[str, Any]:
    """Read the Foundry module's manifest.

    Paste this address into Foundry's Install Module dialog.
    """
    return _manifest(context.address())


@routes.add("GET", "/foundry/module.zip", media_type="application/zip", answer_example="PK")
async def get_foundry_module(context: RequestContext) -> ASGIResponse:
    """Download the Foundry module.

    Foundry fetches it by itself. To install it by hand, unpack it into `Data/modules/waterskin`.
    """
    packed = BytesIO(_code())
    with ZipFile(packed, "a") as archive:
        _add(archive, "module.json", msgspec.json.encode(_manifest(context.address())))
    return reply(packed.getvalue(), "application/zip")
