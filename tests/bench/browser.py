"""The site that needs no server, in Chromium, from a static server on this machine.

A visit is timed from the start of its navigation until the list of parties shows. Stock Pyodide is the package as npm
has it, started in a worker by an otherwise empty page. Both have been visited before, so neither fetches anything.

A day is timed in the page, from the request until its answer is parsed, with an idempotency key as the page sends. The
bare commit puts that answer under one key, with the same strict durability.
"""

import gzip
import shutil
import subprocess
import sys
from time import perf_counter

from tests.bench.forecast import journey
from tests.bench.load import PARTY, compared, scratch
from tests.support.engine import Browser, BrowserError, Tab
from tests.support.programs import eventually
from tests.support.releases import ROOT
from tests.support.server import ok
from tests.support.site import SUB_PATH, build_once, hosted
from waterskin.party import forecast, read_party

DAYS_IN_A_ROUND = 20
PLAN = {"days": 30, "trials": 100, "seed": 1}

_STOCK_PAGE = """<!doctype html><link rel="icon" href="data:,"><script>
  const started = new Promise((resolve) => {
    new Worker("start.js", { type: "module" }).onmessage = () => resolve(performance.now());
  });
</script>"""
_STOCK_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage("");'
_FIRST_PAINT = """() => new Promise((resolve) => new PerformanceObserver((list) => {
  const [paint] = list.getEntriesByName("first-contentful-paint");
  if (paint) resolve([performance.timeOrigin, paint.startTime]);
}).observe({ type: "paint", buffered: true }))"""
_READY = """() => new Promise((resolve) => {
  const look = () => {
    if (document.body?.textContent.includes("Make a new party")) resolve([performance.timeOrigin, performance.now()]);
  };
  new MutationObserver(look).observe(document, { childList: true, subtree: true });
  look();
})"""
_DAYS = """async ([path, days]) => {
  const start = performance.now();
  for (let day = 0; day < days; day++) {
    const response = await call("POST", path, { days: 1 }, { headers: { "idempotency-key": crypto.randomUUID() } });
    if (!response.ok) throw new Error(await response.text());
    globalThis.answer = await response.text();
    JSON.parse(answer);
  }
  return (performance.now() - start) / days;
}"""
_COMMITS = """async (commits) => {
  const opening = indexedDB.open("bare");
  opening.onupgradeneeded = () => opening.result.createObjectStore("rows");
  await new Promise((resolve) => { opening.onsuccess = resolve; });
  const start = performance.now();
  for (let commit = 0; commit < commits; commit++) {
    const transaction = opening.result.transaction("rows", "readwrite", { durability: "strict" });
    transaction.objectStore("rows").put(answer, "party");
    await new Promise((resolve) => { transaction.oncomplete = resolve; });
  }
  return (performance.now() - start) / commits;
}"""


def run():
    with scratch() as folder:
        build_once(root := folder / "host")
        _add_stock_pyodide(root / "stock")
        yield _size(root / SUB_PATH)
        with hosted(root) as site, Browser("chromium", folder / "profile") as browser:
            yield _first_visit(browser, site)
            yield _later_visit(browser, site)
            engine = browser.engine(site)
            yield _day(engine, "A day for a party of six", PARTY)
            yield from _forecasts(engine)


def _add_stock_pyodide(folder):
    command = [sys.executable, "-c", "from site_builder import fetching; print(fetching.node_modules())"]
    modules = subprocess.check_output(command, cwd=ROOT / "clients/browser", text=True).splitlines()[-1]
    shutil.copytree(f"{modules}/pyodide", folder)
    (folder / "index.html").write_text(_STOCK_PAGE)
    (folder / "start.js").write_text(_STOCK_WORKER)


def _size(site):
    size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in site.rglob("*") if path.is_file()) / 10**6
    return "The site's files, each after gzip", f"{size:.1f} MB", "at most 10", size <= 10


def _first_visit(browser, site):
    def when_ready():
        try:
            return sum(tab.run(_READY))
        except BrowserError:
            return None  # The page reloads once, when it has kept its files.

    tab = Tab(browser, site, "")
    began, painted = tab.run(_FIRST_PAINT)
    ready = eventually(when_ready, 120) - began
    tab.close()
    measured = f"shows after {painted / 1000:.2f} s; ready to play after {ready / 1000:.1f} s"
    # The parties need Python, so a page that waited for it would be ready at about the time that it was first painted.
    return "A first visit: the first screen", measured, "in the first half of the wait", painted < ready / 2


def _later_visit(browser, site):
    def seconds(path, script):
        tab = Tab(browser, site, path)
        *_, milliseconds = tab.run(script)
        tab.close()
        return milliseconds / 1000

    ratio, ours, stock = compared(
        lambda: seconds("", _READY), lambda: seconds("/stock/", "async () => [await started]")
    )
    measured = f"{ratio:.2f} times stock Pyodide's start ({ours:.1f} against {stock:.1f} s)"
    return "A later visit, until it is ready to play", measured, "at most 1.5", ratio <= 1.5


def _day(engine, work, body):
    days = [f"{engine.party(body).path}/advance", DAYS_IN_A_ROUND]
    ratio, ours, bare = compared(lambda: engine.tab.run(_DAYS, days), lambda: engine.tab.run(_COMMITS, DAYS_IN_A_ROUND))
    return (
        work,
        f"{ratio:.1f} times a bare IndexedDB commit ({ours:.1f} against {bare:.1f} ms)",
        "at most 5",
        ratio <= 5,
    )


def _forecasts(engine):
    body = journey() | {"seed": 1}
    party, waits = engine.party(body), []

    def in_the_browser():
        start = perf_counter()
        assert len(ok(party.gm.post("/forecast", PLAN))["days"]) == PLAN["days"]
        waits.append(perf_counter() - start)
        return waits[-1]

    def in_cpython():
        start = perf_counter()
        forecast(read_party(body, seed=1), PLAN, seed=1)
        return perf_counter() - start

    ratio, ours, native = compared(in_the_browser, in_cpython)
    measured = f"{ratio:.1f} times one core of CPython ({ours:.1f} against {native:.1f} s)"
    yield f"A forecast of a full journey, in {PLAN['trials']} trials", measured, "at most 4", ratio <= 4
    yield "A visit's first forecast, which starts a second Python", f"{waits[0] - ours:.1f} s more", "none", None
