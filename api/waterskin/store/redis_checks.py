"""Whether a Redis is fit to keep parties in. It is asked by INFO, since hosted services often forbid CONFIG."""

import logging
from contextlib import suppress
from typing import Any

from redis import ResponseError
from redis.asyncio import Redis

from waterskin.store.base import Unusable

log = logging.getLogger(__name__)


def check_kind(info: dict[str, Any], where: str) -> None:
    version = str(info["redis_version"])
    if int(version.partition(".")[0]) < 7:
        raise Unusable(f"{where} is version {version}. Waterskin needs 7.0 or later.")
    if info.get("cluster_enabled"):
        raise Unusable(f"{where} is part of a cluster, which Waterskin can't use. Give it a Redis that stands alone.")


async def check_keeps_writes(redis: Redis, info: dict[str, Any], where: str, allow_unsafe: bool) -> None:
    if info.get("role") == "slave":
        raise Unusable(f"{where} is a replica, so it takes no writes. Give the address of its primary.")
    faults = []
    if not info.get("aof_enabled"):
        faults.append("It keeps no append-only file: set `appendonly yes`.")
    if info.get("maxmemory") and info.get("maxmemory_policy") != "noeviction":
        faults.append("It deletes keys when it is full: set `maxmemory-policy noeviction`.")
    if faults:
        risk = " ".join([f"{where} can lose parties.", *faults])
        if not allow_unsafe:
            raise Unusable(f"{risk} To accept the risk instead, give --allow-unsafe-redis.")
        log.warning("%s", risk)
    elif (flushing := await _setting(redis, "appendfsync")) not in ("always", None):
        log.warning("%s has `appendfsync %s`, and can lose its last writes. Set it to `always`.", where, flushing)


async def _setting(redis: Redis, name: str) -> Any:
    with suppress(ResponseError):
        return (await redis.config_get(name)).get(name)
    return None
