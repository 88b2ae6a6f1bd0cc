"""The floor: bare litestar and Redis, served just as Waterskin is, with no rules, tokens or undo.

It reads, decodes and encodes a party as the API shows it, and for a write commits it with an event. It stays on Redis
when Waterskin is measured on SQLite.
"""

import asyncio
import sys

import msgspec
from litestar import Litestar, get, post
from litestar.params import FromPath, JSONBody
from redis.asyncio import Redis

from waterskin.http.server import serve

_COMMIT = """
if redis.call('HGET', KEYS[1], 'version') ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'version', ARGV[1] + 1, 'document', ARGV[2])
redis.call('XADD', KEYS[2], '*', 'event', ARGV[3])
return 1
"""


async def main(port, redis_url):
    redis = Redis.from_url(redis_url)
    commit = redis.register_script(_COMMIT)

    @get("/v1/parties/{party:str}")
    async def read(party: FromPath[str]) -> dict:
        return msgspec.json.decode(await redis.hget(f"floor:{party}", "document"))

    @post("/v1/parties/{party:str}/advance", status_code=200)
    async def advance(party: FromPath[str], data: JSONBody[dict]) -> dict:
        while True:
            version, stored = await redis.hmget(f"floor:{party}", "version", "document")
            document = msgspec.json.decode(stored)
            document["day"] += data["days"]
            values = [version, msgspec.json.encode(document), b'{"type": "day.ended"}']
            if await commit([f"floor:{party}", f"floor:{party}:events"], values):
                return document

    app = Litestar([read, advance], openapi_config=None, logging_config=None)
    await serve(app, ("127.0.0.1", port), started=lambda: print("Ready", flush=True), stopping=redis.aclose)


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]), sys.argv[2]))
