"""A Redis that is set up wrongly is refused at the start. One that is spoiled later takes no half of a commit."""

import asyncio
from contextlib import closing

import pytest

from tests.support.programs import RedisServer, free_port
from waterskin.store import sqlite_file
from waterskin.store.base import Due, Receipt, Unavailable, Unusable, Write
from waterskin.store.redis import RedisStore
from waterskin.store.redis_backup import RedisBackup
from waterskin.store.sqlite import SqliteStore

pytestmark = pytest.mark.anyio

AS_DOCUMENTED = "~waterskin:* ~rq:* &waterskin:* +@all"
EVERY_WRITE = "publish hset set unlink rename expire persist xadd xtrim zadd zrem zrange zremrangebyscore"


@pytest.fixture(scope="module")
def own_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture
def redis(own_redis):
    own_redis.client.flushall()
    own_redis.client.config_set("appendonly", "yes", "maxmemory", 0, "maxmemory-policy", "noeviction")
    return own_redis


def user_with(redis, rights):
    redis.client.execute_command("ACL", "SETUSER", "app", "reset", "on", ">pw", *rights.split())
    return redis.url.replace("//", "//app:pw@")


def content(redis):
    return {key: redis.client.dump(key) for key in redis.client.scan_iter()}


async def commit_of_every_kind(store):
    due = [Due("ticks", "a", 1), Due("deliveries", "a/1", None)]
    changed = Write("a", 1, b"2", 2, [b"two"], (0, b"before"), due, keep_from=2)
    writes = [changed, Write("b", 1, None), Write("c", 0, b"1", 1, [b"one"])]
    return await store.commit(writes, Receipt("key", b"answer", "a"))


@pytest.fixture
async def store(redis):
    store = await RedisStore.open(user_with(redis, AS_DOCUMENTED))
    await store.commit([Write(party, 0, b"1", 1, [b"one"]) for party in "ab"])
    await store.hold("a", 60)
    yield store
    await store.close()


@pytest.mark.parametrize("loss", ["resetchannels", *(f"-{name}" for name in EVERY_WRITE.split())])
async def test_a_user_who_loses_a_right_writes_nothing_and_isnt_ready_until_it_is_back(redis, store, loss):
    before = content(redis)
    user_with(redis, f"{AS_DOCUMENTED} {loss}")
    for attempt in (commit_of_every_kind(store), store.ping()):
        with pytest.raises(Unavailable, match="may not run"):
            await attempt
    assert content(redis) == before
    user_with(redis, AS_DOCUMENTED)
    await store.ping()
    assert await commit_of_every_kind(store)


@pytest.mark.parametrize(
    "key", ["journal:c", "due:ticks", "due:deliveries", "parties", "receipts:a", "receipts:b", "joint-commits"]
)
async def test_a_damaged_key_stops_a_commit_before_it_writes(redis, store, key):
    redis.client.set(f"waterskin:{key}", "of the wrong type")
    before = content(redis)
    with pytest.raises(Unavailable, match=f"{key} is damaged"):
        await commit_of_every_kind(store)
    assert content(redis) == before


@pytest.mark.parametrize("rights", ["~* +@all", "~* &* +@all -subscribe", "~* &waterskin:changes:0 +@all"])
async def test_a_user_without_channels_is_told_what_to_grant(redis, rights):
    with pytest.raises(Unusable, match=r"ACL SETUSER NAME .* &waterskin:\*"):
        await RedisStore.open(user_with(redis, rights))


@pytest.mark.parametrize(
    ("settings", "cure"),
    [
        (("appendonly", "no"), "appendonly yes"),
        (("maxmemory", "1gb", "maxmemory-policy", "allkeys-lru"), "noeviction"),
        (("maxmemory", "1gb", "maxmemory-policy", "volatile-ttl"), "noeviction"),
    ],
)
async def test_a_redis_that_can_lose_parties_is_refused_though_it_forbids_config(redis, settings, cure, caplog):
    redis.client.config_set(*settings)
    url = user_with(redis, f"{AS_DOCUMENTED} -config")
    with pytest.raises(Unusable, match=f"{cure}.*--allow-unsafe-redis"):
        await RedisStore.open(url)
    await (await RedisStore.open(url, "back up")).close()
    await (await RedisStore.open(url, allow_unsafe=True)).close()
    assert cure in caplog.text


@pytest.mark.parametrize("setting", [("maxmemory", "1gb"), ("maxmemory-policy", "allkeys-lru")])
async def test_a_redis_that_never_evicts_is_accepted_without_a_word(redis, setting, caplog):
    redis.client.config_set(*setting)
    await (await RedisStore.open(redis.url)).close()
    assert not caplog.text


async def test_a_cluster_and_a_replica_are_refused_even_if_unsafe_is_allowed(redis, tmp_path):
    kinds = {
        "cluster": ["--cluster-enabled", "yes", "--cluster-port", free_port()],
        "replica": ["--replicaof", "127.0.0.1", redis.port],
    }
    for kind, settings in kinds.items():
        with RedisServer(tmp_path / kind, *settings) as other, pytest.raises(Unusable, match=f"a {kind}"):
            await RedisStore.open(other.url, allow_unsafe=True)


async def test_a_running_process_keeps_a_restore_out(redis, store):
    async with store.announced():
        with pytest.raises(Unusable, match="Stop every server"):
            await RedisStore.open(redis.url, "restore")


async def test_a_backup_has_both_sides_of_a_commit_that_falls_in_its_middle(redis, store, tmp_path):
    loop, file = asyncio.get_running_loop(), tmp_path / "backup.db"
    interruptions = [commit_of_every_kind]

    class Interrupted(RedisBackup):
        def _copy_party(self, *arguments):
            super()._copy_party(*arguments)
            if interruptions:
                assert asyncio.run_coroutine_threadsafe(interruptions.pop()(store), loop).result()

    with closing(Interrupted(redis.url)) as backup:
        await asyncio.to_thread(backup.copy_to, file)
    copy = SqliteStore(file)
    assert [await copy.load(party, "key") for party in "abc"] == [await store.load(party, "key") for party in "abc"]
    assert [await copy.events(party, 0, 9) for party in "abc"] == [[(2, b"two")], [], [(1, b"one")]]
    assert await copy.snapshot("a", 0) == b"before"
    await copy.close()


async def test_one_damaged_journal_doesnt_stop_a_backup(redis, store, tmp_path, caplog):
    redis.client.set("waterskin:journal:a", "no stream")
    with closing(RedisBackup(redis.url)) as backup:
        backup.copy_to(tmp_path / "backup.db")
    assert (sqlite_file.count_parties(tmp_path / "backup.db"), "party a is damaged" in caplog.text) == (2, True)


async def test_an_imported_journal_doesnt_expire_as_its_staging_does(bare_redis):
    store = await RedisStore.open(bare_redis.url)
    await store.commit([Write("imported", 0, b"a", 1, [b"e"] * 5000)])
    await store.close()
    assert bare_redis.client.ttl("waterskin:journal:imported") == -1
