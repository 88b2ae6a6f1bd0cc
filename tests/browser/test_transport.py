"""The engine's `fetch`: streams, stopping, and long work."""

import time

from tests.support.engine import Engine, Tab, starting
from tests.support.programs import eventually, seconds_worked
from tests.support.server import LARDER, ok

# It leaves the text so far in `heard`, and the way in which the answer ended in `ended`.
LISTEN = """async ([method, path, body]) => {
  globalThis.stopper = new AbortController();
  const headers = body && { accept: "application/x-ndjson" };
  const response = await call(method, path, body, { headers, signal: stopper.signal });
  if (!response.ok) throw new Error(await response.text());
  globalThis.heard = "";
  const text = new WritableStream({ write: (part) => { heard += part; } });
  globalThis.ended = response.body.pipeThrough(new TextDecoderStream()).pipeTo(text).then(() => "ended", (e) => e.name);
}"""
STOP = "() => { stopper.abort(); return ended; }"
# It keeps in `workers` those that the page has started and not ended.
WATCH_WORKERS = """() => {
  globalThis.workers = new Set();
  globalThis.Worker = class extends Worker {
    constructor(...all) { super(...all); workers.add(this); }
    terminate() { super.terminate(); workers.delete(this); }
  };
}"""
FOR_A_HELPER = b'{"name": "No such game", "ruleset": "chess"}' + b" " * 20_000


def follow(engine, party):
    engine.tab.run(LISTEN, ["GET", f"{party.path}/stream"])


def open_streams(engine):
    return float(engine.admin.get("/metrics").text.partition("\nwaterskin_streams ")[2].split()[0])


def test_a_stream_hears_each_change_until_it_is_aborted(engine):
    party = engine.party(LARDER)
    follow(engine, party)
    party.advance()
    eventually(lambda: "Day 1 ends" in engine.tab.run("() => heard"))
    assert open_streams(engine) == 1
    assert engine.tab.run(STOP) == "AbortError"
    eventually(lambda: open_streams(engine) == 0)


def test_a_stream_ends_with_its_party(engine):
    party = engine.party(LARDER)
    follow(engine, party)
    ok(party.admin.delete())
    assert engine.tab.run("() => ended") == "ended"
    assert engine.tab.run("() => heard").endswith("event: deleted\n\n")


def test_a_press_that_is_aborted_before_it_is_sent_changes_nothing(engine):
    party = engine.party(LARDER)
    script = """(path) => {
      const stop = new AbortController();
      const presses = [AbortSignal.abort(), stop.signal].map((signal) => call("POST", path, { days: 1 }, { signal }));
      stop.abort();
      return Promise.all(presses.map((press) => press.catch((error) => error.name)));
    }"""
    assert engine.tab.run(script, f"{party.path}/advance") == ["AbortError"] * 2
    assert party.advance()["party"]["hour"] == 24


def test_two_tabs_on_one_party_agree_and_hear_each_other(browser, engine, site):
    party, other = engine.party(LARDER), browser.engine(site)
    follow(other, party)
    party.advance()
    eventually(lambda: "Day 1 ends" in other.tab.run("() => heard"))
    presses = """(path) => Promise.all(
      Array.from({ length: 10 }, async () => (await (await call("POST", path, { days: 1 })).json()).party.hour / 24))"""
    pressing = [each.tab.start(presses, f"{party.path}/advance") for each in (engine, other)]
    assert sorted(day for each in pressing for day in each.result(180)) == list(range(2, 22))
    assert ok(other.admin.get(party.path)) == ok(party.admin.get())
    eventually(lambda: "Day 21 ends" in other.tab.run("() => heard"))
    other.tab.close()


def test_a_forecast_holds_up_no_press_and_stopping_it_stops_the_work(browser, engine):
    party = engine.party(starting("jungle"))
    engine.tab.run(LISTEN, ["POST", f"{party.path}/forecast", {"days": 30, "trials": 2000}])
    eventually(lambda: "progress" in engine.tab.run("() => heard"), 120)
    assert party.act("advance", hours=1)["party"]["hour"] == 1
    assert '"answer"' not in engine.tab.run("() => heard")
    assert engine.tab.run(STOP) == "AbortError"

    def is_idle():
        before = sum(seconds_worked(browser.pid))
        time.sleep(1)
        return sum(seconds_worked(browser.pid)) - before < 0.1

    eventually(is_idle, 10)
    assert len(ok(party.gm.post("/forecast", {"days": 2, "trials": 2}))["days"]) == 2


def test_a_refusal_comes_back_from_a_helper(engine):
    assert engine.admin.post("/v1/parties", FOR_A_HELPER).json()["field"] == "ruleset"


def test_an_engine_that_crashes_fails_what_it_had_in_hand_and_starts_again(browser, site):
    tab = Tab(browser, site)
    tab.run(WATCH_WORKERS)
    engine = Engine(tab)
    party = engine.party(LARDER)
    follow(engine, party)
    party.advance()
    engine.admin.post("/v1/parties", FOR_A_HELPER)
    # The helper must be the page's own, or ending it could freeze the engine in Firefox.
    assert tab.run("() => workers.size") == 2
    # The worker throws at this, since it is no message of the page's.
    assert tab.run("() => { [...workers][0].postMessage(null); return ended; }") == "TypeError"
    assert tab.run("() => workers.size") == 0
    assert party.advance()["party"]["hour"] == 48
    tab.close()
