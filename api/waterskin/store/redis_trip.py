"""One round trip to Redis, with any number of commands.

redis-py's pipeline does the same, but its parsing, and the timer that it sets for each answer, double the cost.
"""

import asyncio
import math
from collections.abc import Sequence
from typing import Any, TypeAlias

from hiredis import pack_command
from redis import ResponseError
from redis.asyncio import ConnectionPool
from redis.asyncio.connection import AbstractConnection

Command: TypeAlias = tuple[Any, ...]


async def round_trip(pool: ConnectionPool, commands: Sequence[Command], silent_seconds: float) -> list[Any]:
    """The answers as Redis gives them, with a `ResponseError` for each command that it refused."""
    connection = await pool.get_connection()  # type: ignore[no-untyped-call]
    try:
        await connection.send_packed_command([pack_command(command) for command in commands])
        return await _answers(connection, len(commands), silent_seconds)
    except BaseException:
        # The next trip would take any unread answers for its own.
        await connection.disconnect(nowait=True)
        raise
    finally:
        await pool.release(connection)


async def _answers(connection: AbstractConnection, count: int, silent_seconds: float) -> list[Any]:
    clock, answers = asyncio.get_running_loop().time, list[Any]()
    while len(answers) < count:
        # The timer is set afresh now and then, so that a long trip doesn't time out while answers are still coming.
        renew_at = clock() + silent_seconds / 10
        try:
            async with asyncio.timeout(silent_seconds):
                while len(answers) < count and clock() < renew_at:
                    answers.append(await connection.read_response(timeout=math.inf))
        except ResponseError as refusal:
            answers.append(refusal)
        except TimeoutError:
            raise TimeoutError(f"no answer in {silent_seconds:g} seconds") from None
    return answers
