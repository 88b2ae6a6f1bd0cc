"""What calls the MCP server's tools, through the official SDK's client."""

from contextlib import asynccontextmanager

from mcp import Client

from waterskin_client import AsyncWaterskin
from waterskin_client._mcp.server import make_server


class Assistant:
    def __init__(self, client):
        self.client = client

    async def tools(self):
        return {tool.name: tool for tool in (await self.client.list_tools()).tools}

    async def call(self, tool, /, refused=False, **arguments):
        result = await self.client.call_tool(tool, arguments)
        (content,) = result.content
        assert result.is_error == refused, content.text
        return content.text


@asynccontextmanager
async def assistant(url, token):
    """In this process, which spares starting another."""
    async with AsyncWaterskin(url, token=token, retries=0) as waterskin, Client(make_server(waterskin)) as client:
        yield Assistant(client)
