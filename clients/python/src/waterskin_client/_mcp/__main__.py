"""The command. Its settings come from the environment, which is all that an assistant's configuration can give."""

import asyncio
import os
import sys
from importlib.util import find_spec

from .. import AsyncWaterskin, WaterskinError

# An assistant soon gives up on a tool, so a server that is away must be reported before then.
_RETRIES = 2


def main() -> None:
    if not find_spec("mcp"):
        sys.exit('waterskin-mcp needs the MCP SDK. From the top of a checkout: pip install "./clients/python[mcp]"')
    url, token = os.environ.get("WATERSKIN_URL"), os.environ.get("WATERSKIN_TOKEN")
    if not (url and token):
        sys.exit("Set WATERSKIN_URL to the server's address, and WATERSKIN_TOKEN to a party's token or the admin key.")
    try:
        client = AsyncWaterskin(url, token=token, retries=_RETRIES)
    except WaterskinError as error:
        sys.exit(str(error))

    from .server import serve

    asyncio.run(serve(client))


if __name__ == "__main__":
    main()
