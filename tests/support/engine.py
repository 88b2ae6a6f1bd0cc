"""The engine in a real browser, called as a server would be."""

import json
import subprocess
import threading
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from pathlib import Path
from urllib.parse import urljoin

import httpx
import psutil

from tests.support.programs import need
from tests.support.server import Server

BROWSERS = ["chromium", "firefox"]
_PATIENCE_SECONDS = 120
FOUR = [{"name": name, "kind": "person"} for name in ("Ayla", "Bren", "Corvin", "Dëssa 🐪")]
_START = """async (url) => {
  globalThis.engine = (await import(`${url}/clients/browser/src/transport.js`)).startEngine();
  globalThis.call = (method, path, body, { headers, ...rest } = {}) => {
    headers = { authorization: `Bearer ${engine.token}`, ...headers };
    return engine.fetch(url + path, { method, headers, body: JSON.stringify(body), ...rest });
  };
  return engine.ready.then(() => ({ token: engine.token }), ({ message }) => ({ message }));
}"""
_FETCH = """async ([url, options]) => {
  const response = await engine.fetch(url, { ...options, body: options.body || undefined });
  return [response.status, [...response.headers], await response.text()];
}"""


def starting(starter, ruleset="dnd5e-2024"):
    return {"name": "Both ways", "ruleset": ruleset, "starter": starter, "members": FOUR, "seed": 7}


class NotStarted(Exception):
    """It has the message that the page would show."""


class BrowserError(Exception):
    """A script threw, or the browser has gone."""


class Browser:
    """One run of a browser, on a profile that is kept in a folder. Any thread may call it."""

    def __init__(self, name, profile, preferences=None):
        """`preferences` are in that browser's own terms."""
        need("firefox-esr" if name == "firefox" else name)
        own = {"browser": name, "extraPrefsFirefox": preferences or {}} if name == "firefox" else {}
        if preferences and name == "chromium":
            (profile / "Default").mkdir(parents=True)
            (profile / "Default/Preferences").write_text(json.dumps(preferences))
        command = [need("node"), Path(__file__).with_name("browser-driver.js")]
        self._driver = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.name, self._ids, self._waiting = name, count(), {}
        threading.Thread(target=self._hear_results, daemon=True).start()
        self.pid = self.do("launch", own | {"userDataDir": str(profile), "timeout": 1000 * _PATIENCE_SECONDS})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._driver.stdin.close()
        self._driver.wait(_PATIENCE_SECONDS)

    def start(self, *command):
        result = self._waiting[id := next(self._ids)] = Future()
        result.set_running_or_notify_cancel()
        self._driver.stdin.write(json.dumps([id, *command]).encode() + b"\n")
        self._driver.stdin.flush()
        return result

    def do(self, *command):
        return self.start(*command).result(_PATIENCE_SECONDS)

    def _hear_results(self):
        with self._driver.stdout as lines:
            for said in map(json.loads, lines):
                if "error" in said:
                    self._waiting.pop(said["id"]).set_exception(BrowserError(said["error"]))
                else:
                    self._waiting.pop(said["id"]).set_result(said.get("result"))

    def engine(self, site):
        return Engine(Tab(self, site))

    def kill(self):
        """All its processes are stopped first, so that none has time to tidy up after another."""
        main = psutil.Process(self.pid)
        processes = [main, *main.children(recursive=True)]
        for act in psutil.Process.suspend, psutil.Process.kill:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    act(process)


class Tab:
    """It opens a page on the site's host, which is an empty one unless `path` says otherwise."""

    def __init__(self, browser, site, path="/blank.html"):
        self.browser, self.site = browser, site
        self._id = browser.do("open", urljoin(f"{site.url}/", path))

    def start(self, script, argument=None):
        """Calls a JavaScript function, and gives a future of its result."""
        return self.browser.start("run", self._id, script, argument)

    def run(self, script, argument=None):
        return self.browser.do("run", self._id, script, argument)

    def devtools(self, method, **parameters):
        """Only Chromium has them."""
        return self.browser.do("devtools", self._id, method, parameters)

    def close(self):
        self.browser.do("close", self._id)


class Engine(httpx.BaseTransport):
    """Has a `Server`'s `admin`, `client` and `party`. Scripts in its tab have `engine` and `call(method, path)`."""

    client, party = Server.client, Server.party

    def __init__(self, tab):
        self.tab = tab
        started = tab.run(_START, tab.site.url)
        if "message" in started:
            raise NotStarted(started["message"])
        self.anyone = httpx.Client(base_url=tab.site.url, transport=self, trust_env=False)
        self.admin = self.client(started["token"])

    def handle_request(self, request):
        options = {"method": request.method, "headers": dict(request.headers), "body": request.read().decode()}
        status, headers, text = self.tab.run(_FETCH, [str(request.url), options])
        return httpx.Response(status, headers=[tuple(each) for each in headers], content=text.encode())
