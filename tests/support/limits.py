"""Requests just past each stated limit, and the costliest ones within them."""

import json
from typing import Any, NamedTuple

import psutil

MIB = 2**20
PARTY = "/v1/parties/{id}"
ACT = f"{PARTY}/actions"
WATER = {"item": "water", "quantity": 1}
YEAR = {"type": "advance", "days": 366}


def cap_memory(server):
    """Past 512 MiB of data, the server or a process that it starts later fails. Only Linux can be asked for that."""
    if hasattr(psutil, "RLIMIT_DATA"):
        psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_DATA, (512 * MIB, 512 * MIB))


def members(count):
    return [{"id": f"m{n}", "name": f"Member {n}", "stats": {"con": 12}} for n in range(count)]


def party(size=2, lines=2, **line):
    items = [{"id": f"l{n}", "item": ("ration", "water")[n % 2], "quantity": 500} | line for n in range(lines)]
    return {"name": "Host", "ruleset": "dragon107", "members": members(size), "supplies": {"items": items}}


def batch(actions):
    return {"type": "batch", "actions": actions}


def add(items):
    return {"type": "add-stock", "items": items}


def filled(start, each, end, size=MIB):
    """A body of as many of one thing as fit."""
    return start + (each + b",") * ((size - len(start) - len(end)) // (len(each) + 1) - 1) + each + end


class Request(NamedTuple):
    """`body` is a function, since some are large. It is sent to a party made from `on`."""

    status: int
    path: str
    body: Any
    on: dict = party()
    method: str = "POST"
    says: str = ""
    guest: bool = False

    def content(self):
        body = self.body()
        return body if isinstance(body, bytes) or body is None else json.dumps(body, separators=(",", ":")).encode()

    def send(self, server, party_id, content):
        headers = {} if self.guest else {"authorization": f"Bearer {server.admin.token}"}
        return server.anyone.request(self.method, self.path.format(id=party_id), content=content, headers=headers)


FULL = party(500, 2000)
EVERYBODY = [member["id"] for member in FULL["members"]]
FODDER = party(500, 250, **{"for": EVERYBODY})
MARCH = {"type": "forced-march", "hours": 9}  # a save for each member
MARCHERS = party(500) | {"ruleset": "dnd5e-2014"}


def starving(size, hit_points):
    """Each of them loses a few hit points an hour, which is an event."""
    hardy = [member | {"stats": {"con_mod": 2, "max_hp": hit_points}} for member in members(size)]
    return party(0, 0) | {"ruleset": "pf2e", "members": hardy}


def _ever_shorter_gales(count):
    return [{"type": "set-conditions", "conditions": {"wind": "gale"}, "for_hours": 999 - n} for n in range(count)]


NEW, IMPORT = "/v1/parties", "/v1/parties/import"
_NAMED = b'{"name":"a","ruleset":"none",'

PAST = {
    "body": Request(413, ACT, lambda: b"{}".ljust(MIB + 1), says="1 MiB"),
    "import": Request(413, IMPORT, lambda: b"{}".ljust(64 * MIB + 1), says="64 MiB"),
    "members": Request(400, NEW, lambda: party(501), says="500"),
    "members, a body full": Request(400, NEW, lambda: filled(_NAMED + b'"members":[', b"{}", b"]}"), says="500"),
    "one more member": Request(413, f"{PARTY}/members/x", lambda: members(1)[0], FULL, "PUT", "500"),
    "lines": Request(400, NEW, lambda: party(1, 2001), says="2,000"),
    "one more line": Request(413, ACT, lambda: add([WATER]), FULL, says="2,000"),
    "lines in parts": Request(413, ACT, lambda: batch([add([WATER] * 30)] * 1000), says="2,000"),
    "synced lines": Request(413, ACT, lambda: {"type": "sync", "lines": [WATER | {"id": "x"}]}, FULL, says="2,000"),
    "name": Request(400, PARTY, lambda: {"name": "n" * 201}, method="PATCH", says="200"),
    "quantity": Request(400, ACT, lambda: add([WATER | {"quantity": 10**9 + 1}]), says="1,000,000,000"),
    "quantity in parts": Request(413, ACT, lambda: add([{"id": "l0", "quantity": 6e8}] * 2), says="1,000,000,000"),
    "days": Request(400, f"{PARTY}/advance", lambda: {"days": 367}, says="366"),
    "hours": Request(400, f"{PARTY}/advance", lambda: {"hours": 366 * 24 + 1}, says="8,784"),
    "to_hour": Request(413, f"{PARTY}/advance", lambda: {"to_hour": 366 * 24 + 1}, says="366"),
    "member-days": Request(413, f"{PARTY}/advance", lambda: {"days": 101}, FULL, says="50,000"),
    "member-days in parts": Request(413, ACT, lambda: batch([YEAR] * 69), says="50,000"),
    "member-days of nobody": Request(413, ACT, lambda: batch([YEAR] * 137), party(0), says="50,000"),
    "saves in parts": Request(413, ACT, lambda: batch([MARCH] * 101), MARCHERS, says="50,000"),
    "member-days in a tick": Request(
        413, f"{PARTY}/schedule", lambda: {"every_seconds": 60, "days": 101}, FULL, "PUT", "50,000"
    ),
    "member-days simulated": Request(
        413, "/v1/simulate", lambda: {"party": FULL, "steps": [YEAR]}, says="50,000", guest=True
    ),
    "journal": Request(413, ACT, lambda: YEAR, starving(130, 1400), says="16 MiB"),
    "events simulated": Request(
        413, "/v1/simulate", lambda: {"party": starving(130, 10_000), "steps": [YEAR]}, says="100,000", guest=True
    ),
    "actions": Request(400, ACT, lambda: filled(b'{"type":"batch","actions":[', b"0", b"]}"), says="1,000"),
    "actions in parts": Request(
        413,
        "/v1/simulate",
        lambda: {"party": party(), "steps": [batch([{"type": "feed"}] * 1000)] * 60},
        says="1,000",
        guest=True,
    ),
    "forecast": Request(413, f"{PARTY}/forecast", lambda: {"days": 100, "trials": 10_001}, says="2,000,000"),
    "forecast in parts": Request(
        413, f"{PARTY}/forecast", lambda: {"steps": [YEAR] * 3, "trials": 1000}, says="2,000,000"
    ),
    "forecast of a body": Request(
        413, "/v1/forecast", lambda: {"party": party(), "days": 100, "trials": 10_001}, says="2,000,000"
    ),
    "a guest's forecast": Request(
        413, "/v1/forecast", lambda: {"party": party(), "days": 100, "trials": 1001}, says="200,000", guest=True
    ),
    "passing conditions": Request(413, ACT, lambda: batch(_ever_shorter_gales(11)), says="10 passing"),
    "page": Request(400, f"{PARTY}/events?limit=1001", lambda: None, method="GET", says="1,000"),
    "rolls": Request(
        400,
        "/v1/rules/supply-dice/check",
        lambda: filled(b'{"dice":3,"rolls":[', b"1", b"]}"),
        says="1,000",
        guest=True,
    ),
    "an import of empty events": Request(
        409, IMPORT, lambda: filled(b'{"format":1,"party":{},"events":[', b"{}", b"]}", 64 * MIB), says="damaged"
    ),
    "an import of empty members": Request(
        413, IMPORT, lambda: filled(b'{"format":1,"party":{"members":[', b"[]", b"]}}", 64 * MIB), says="MiB"
    ),
}


def _overdrawn(count):
    return {"type": "sync", "lines": [{"id": f"l{n}", "quantity": 0, "seen": -1} for n in range(count)]}


def _for_everybody(name):
    return party(500, 20, **{"for": [name(n) for n in range(500)]})


WITHIN = {
    "create": Request(201, NEW, lambda: FULL),
    "create, all namesakes": Request(201, NEW, lambda: party(500, 2000, id=None)),
    "create, fodder by name": Request(201, NEW, lambda: _for_everybody("MEMBER {}".format)),
    "read": Request(200, PARTY, lambda: None, FULL, "GET"),
    "read, fodder": Request(200, PARTY, lambda: None, FODDER, "GET"),
    "export": Request(200, f"{PARTY}/export", lambda: None, FODDER, "GET"),
    "rename": Request(200, PARTY, lambda: {"name": "n" * 200}, FODDER, "PATCH"),
    "member-days": Request(200, f"{PARTY}/advance", lambda: {"days": 100}, FULL),
    "quantity": Request(200, ACT, lambda: add([WATER | {"quantity": 10**9}])),
    "days": Request(200, f"{PARTY}/advance", lambda: {"days": 366}),
    "body": Request(200, ACT, lambda: b'{"type":"feed"}'.ljust(MIB)),
    "lines in parts": Request(200, ACT, lambda: batch([add([WATER] * 2)] * 999)),
    "sync, all overdrawn": Request(200, ACT, lambda: _overdrawn(1000), party(2, 2000)),
    "sync, a small one": Request(200, ACT, lambda: _overdrawn(100), party(2, 200)),
    "saves": Request(200, ACT, lambda: batch([MARCH] * 100), MARCHERS),
    "passing conditions": Request(200, ACT, lambda: batch(_ever_shorter_gales(10) * 30)),
    "split": Request(
        200,
        f"{PARTY}/split",
        lambda: {"members": EVERYBODY[:250], "supplies": {"items": [{"id": f"L{n}"} for n in range(2000)]}},
        FULL,
    ),
    "simulate": Request(200, "/v1/simulate", lambda: {"party": _for_everybody("MEMBER {}".format)}, guest=True),
    "forecast": Request(200, "/v1/forecast", lambda: {"party": FULL, "days": 2, "trials": 2}, guest=True),
    "odds": Request(200, "/v1/rules/supply-dice/odds", lambda: {"dice": 3, "travel": {"days": 366}}, guest=True),
}
