"""A real Waterskin, and calling it as a user would."""

import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import httpx

from tests.support.programs import Program, RedisServer, free_port

ADMIN_KEY = "the-admin-key-of-these-tests"
WATERSKIN = [sys.executable, "-m", "waterskin"]
SEED = 4_815_162_342_108_642
DESERT = {
    "name": "Salt Road",
    "ruleset": "dragon107",
    "seed": 7,
    "supplies": {
        "kind": "stock",
        "items": [
            {"id": "food", "item": "ration", "quantity": 20},
            {"id": "skins", "item": "water", "quantity": 12, "unit": "quart"},
        ],
    },
    "conditions": {"temperature_f": 105, "humidity": 10, "activity": "hard"},
    "members": [{"id": "ayla", "name": "Ayla", "stats": {"con": 12, "str": 14}}],
}
# Nobody in it ever dies, and each day takes exactly one ration.
LARDER = {
    "name": "Larder",
    "ruleset": "none",
    "supplies": {"items": [{"id": "food", "item": "ration", "quantity": 100_000}]},
    "conditions": {"water_at_hand": True},
    "members": [{"id": "ayla", "name": "Ayla"}],
}


def environment(**settings):
    """This process's, but for any Waterskin settings of the developer's own. None leaves a setting out.

    Python keeps its bytecode, as it does for users. Otherwise each process would take twice as long to start.
    """
    usual = {"admin_key": ADMIN_KEY, "rate_limit": 0, "webhook_allow": "127.0.0.1"}
    own = {f"WATERSKIN_{name.upper()}": str(value) for name, value in (usual | settings).items() if value is not None}
    left_out = "WATERSKIN_", "PYTHONDONTWRITEBYTECODE"
    return {name: value for name, value in os.environ.items() if not name.startswith(left_out)} | own


def complaint(*arguments, **settings):
    """The one line with which the command gives up."""
    command = [*WATERSKIN, *map(str, arguments)]
    done = subprocess.run(
        command, env=environment(**{"port": 0} | settings), capture_output=True, text=True, timeout=60
    )
    (line,) = (done.stdout + done.stderr).splitlines()
    assert done.returncode == 1
    return line


class Worker(Program):
    def __init__(self, log, redis_url, command=WATERSKIN, **settings):
        super().__init__([*command, "worker", "--redis", redis_url], log, environment(**settings))

    def is_ready(self):
        return "The worker is" in self.latest_log


class Server(Program):
    """`waterskin serve`. It keeps its port when it is started again."""

    def __init__(self, folder, redis_url=None, command=WATERSKIN, **settings):
        folder.mkdir(parents=True, exist_ok=True)
        self.port, self.data = free_port(), folder / "data"
        self.url = f"http://127.0.0.1:{self.port}"
        self.redis, self.workers = None, []
        self.anyone = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        self.admin = self.client(ADMIN_KEY)
        place = ["--data", self.data, *(["--redis", redis_url] if redis_url else [])]
        log = folder / f"serve-{self.port}.log"
        super().__init__([*command, "serve", "--port", self.port, *place], log, environment(**settings), folder)

    def is_ready(self):
        return "Press Ctrl+C" in self.latest_log

    def client(self, token, path=""):
        return Caller(self.anyone, token, path)

    def party(self, body=DESERT, **changes):
        """It has a seed unless it is given `seed=None`, so that no test passes by luck."""
        created = self.admin.post("/v1/parties", {"seed": SEED} | body | changes)
        assert created.status_code == 201, created.text
        return StoredParty(self, created.json())


class Caller:
    """Requests with one token. `post("/advance", {"days": 1}, if_match='"3"')` sends that body and that header."""

    def __init__(self, http, token, path=""):
        self._http, self.token, self._path = http, token, path

    def request(self, method, path="", body=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        content = {"content": body} if isinstance(body, bytes) else {"json": body}
        headers["authorization"] = f"Bearer {self.token}"
        return self._http.request(method, self._path + path, headers=headers, **content)

    def stream(self, path, body=None, **headers):
        """With a body, it is a POST."""
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers["authorization"] = f"Bearer {self.token}"
        return self._http.stream("POST" if body else "GET", self._path + path, headers=headers, json=body)

    def get(self, path="", **headers):
        return self.request("GET", path, **headers)

    def post(self, path="", body=None, **headers):
        return self.request("POST", path, body, **headers)

    def put(self, path="", body=None, **headers):
        return self.request("PUT", path, body, **headers)

    def patch(self, path="", body=None, **headers):
        return self.request("PATCH", path, body, **headers)

    def delete(self, path="", **headers):
        return self.request("DELETE", path, **headers)


def ok(response):
    assert response.is_success, response.text
    return response.json() if response.content else None


def problem(response, status):
    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json"), (
        response.text
    )
    assert response.json()["status"] == status
    return response.json()


class StoredParty:
    """`gm`, `player` and `admin` call paths within the party: `party.gm.post("/advance", {"days": 1})`."""

    def __init__(self, server, created):
        self._server = server
        self.id, self.tokens = created.get("new_party", created["party"])["id"], created["tokens"]
        self.path = f"/v1/parties/{self.id}"
        self.gm, self.player = (server.client(self.tokens[role], self.path) for role in ("gm", "player"))
        self.admin = server.client(server.admin.token, self.path)

    def read(self):
        return ok(self.gm.get())

    def advance(self, days=1):
        return ok(self.gm.post("/advance", {"days": days}))

    def act(self, type, **fields):
        return ok(self.gm.post("/actions", {"type": type, **fields}))

    def member(self, member, **fields):
        """Calls paths within the party, with a new token of that member's own."""
        return self.using(ok(self.gm.post("/tokens", {"role": "member", "member": member, **fields}))["token"])

    def using(self, token):
        return self._server.client(token, self.path)

    def link(self, *members, **fields):
        """The party that these members leave as, in this one's campaign."""
        answer = ok(self.gm.post("/split", {"members": members, "linked": True, **fields}))
        return StoredParty(self._server, answer | {"tokens": self.tokens})

    def journal(self):
        events, page = [], {"has_more": True}
        while page["has_more"]:
            page = ok(self.gm.get(f"/events?after={events[-1]['seq']}" if events else "/events"))
            events += page["data"]
        return events


@contextmanager
def running(store, folder, workers=1, **settings):
    """A server on "sqlite" or "redis". With Redis it has `.redis` and `.workers` too."""
    with ExitStack() as stack:
        if store == "sqlite":
            yield stack.enter_context(Server(folder, **settings))
            return
        redis = stack.enter_context(RedisServer(folder / "redis"))
        server = stack.enter_context(Server(folder, redis.url, **settings))
        server.redis = redis
        for number in range(workers):
            server.workers.append(
                stack.enter_context(Worker(folder / f"worker-{number}.log", redis.url, data=server.data, **settings))
            )
        yield server
