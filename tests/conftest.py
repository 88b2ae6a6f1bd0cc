import os
from pathlib import Path

import pytest

pytest.register_assert_rewrite("tests.support", "tests.faults.campaign", "tests.faults.tools")

from tests.support.programs import RedisServer  # noqa: E402
from tests.support.receiver import Receiver  # noqa: E402
from tests.support.server import running  # noqa: E402
from tests.support.site import build_once, hosted  # noqa: E402
from waterskin.store.redis import RedisStore  # noqa: E402
from waterskin.store.sqlite import SqliteStore  # noqa: E402

STORES = ["sqlite", "redis"]


@pytest.fixture(scope="session")
def sqlite_server(tmp_path_factory):
    with running("sqlite", tmp_path_factory.mktemp("sqlite")) as server:
        yield server


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with running("redis", tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(params=STORES)
def server(request):
    """Shared by many tests, once on each store. A test that stops it needs its own, from `running`."""
    return request.getfixturevalue(f"{request.param}_server")


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """The static site's `url` and `folder`. It is built once for a whole run, so change only a copy."""
    own = tmp_path_factory.getbasetemp()
    root = Path(os.environ.get("TESTS_SITE") or (own if worker_id == "master" else own.parent) / "site")
    build_once(root)
    with hosted(root) as site:
        yield site


@pytest.fixture(scope="session")
def sink():
    """A URL for webhooks whose deliveries nobody reads."""
    with Receiver() as receiver:
        yield receiver.url


@pytest.fixture(params=STORES)
def store_kind(request):
    return request.param


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def bare_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("bare-redis")) as redis:
        yield redis


@pytest.fixture
def empty_place(store_kind, request, tmp_path):
    if store_kind == "sqlite":
        return tmp_path / "waterskin.db"
    redis = request.getfixturevalue("bare_redis")
    redis.client.flushall()
    return redis.url


@pytest.fixture
async def open_store(empty_place):
    """Each call opens the same empty store again, as another process would."""
    opened = []

    async def open_one():
        opened.append(await RedisStore.open(empty_place) if isinstance(empty_place, str) else SqliteStore(empty_place))
        return opened[-1]

    yield open_one
    for store in opened:
        await store.close()


@pytest.fixture
async def store(open_store):
    return await open_store()


def pytest_collection_modifyitems(items):
    """The longest test starts first, so that it doesn't run on alone at the end."""
    items.sort(key=lambda item: item.path.name != "test_schemathesis.py")
