"""Hooks for schemathesis, loaded by its own process. They aim its requests at things that exist."""

import json
import os
import re
import zlib
from itertools import product
from pathlib import Path
from threading import Event, Thread

import httpx
import schemathesis
from schemathesis.core.failures import AcceptedNegativeData
from schemathesis.openapi.checks import EnsureResourceAvailability, RejectedPositiveData, UseAfterFree

from tests.support.contract import BY_ID, example_party, fits, fits_once_tidied
from tests.support.programs import seconds_worked
from tests.support.server import ADMIN_KEY, Caller, ok
from waterskin.party.engine import actions_of
from waterskin.rules.party_rules.atlas.shapes import AtlasSetup
from waterskin.rules.registry import RULESETS, SUPPLIES

SINK, TALLY = os.environ["FUZZING_SINK"], Path(os.environ["FUZZING_TALLY"])
ADMIN = Caller(httpx.Client(base_url=os.environ["FUZZING_SERVER"], timeout=60, trust_env=False), ADMIN_KEY)
PAIRS = list(product(RULESETS, SUPPLIES))
STATS = {name for rules in RULESETS.values() for name in rules.stats_type.__struct_encode_fields__}
WELL_FORMED = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}")
DAILY = {"every_seconds": 86_400}
CONDITIONS = ("If-Match", "Idempotency-Key")
SERVER_PID = int(os.environ["FUZZING_PID"])
# In processor time, which a busy machine doesn't lengthen. A forecast at its limit rightly takes most of a minute.
MOST_SECONDS, MOST_FORECAST_SECONDS = 5, 90
ON_THE_MAP = {"atlas": AtlasSetup.example, "route": {"at": "Port"}}
NO_URL = "no address at all"

_created = set()  # the parties that schemathesis made itself
_standing = {}  # the ids in ours, by ruleset and kind of supplies
_stream_read = Event()
_worked_before = 0
_seconds_taken = {}  # by case


def _furnish(ruleset, kind):
    id = ok(ADMIN.post("/v1/parties", example_party(ruleset, kind) | {"seed": 7} | ON_THE_MAP))["party"]["id"]
    path = f"/v1/parties/{id}"
    ok(ADMIN.post(f"{path}/advance", {"days": 1}))
    ok(ADMIN.put(f"{path}/schedule", DAILY))
    token = ok(ADMIN.post(f"{path}/tokens", {"role": "player"}))
    webhook = ok(ADMIN.post(f"{path}/webhooks", {"url": SINK, "types": ["member.died"]}))
    return {"id": id, "member": "ayla", "token": token["id"], "webhook": webhook["id"]}


def _pin_url(case):
    """The server looks a webhook's URL up and posts to it, so nothing generated may stay there."""
    if isinstance(case.body, bytes) and case.path.endswith("/webhooks"):
        case.body = b"{"
    if isinstance(case.body, dict):
        for key, url in list(case.body.items()):
            if key.strip().lower() == "url" and url != SINK:
                fits = isinstance(url, str) and len(url) <= 2000 and re.match(" *https?://", url, re.I | re.A)
                case.body = case.body | {key: SINK if fits else NO_URL}


def _with_real_names(value, key=None):
    """Names of members and lines become real ones. What was malformed stays so."""
    if isinstance(value, dict):
        return {name: _with_real_names(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_with_real_names(each, key) for each in value]
    if isinstance(value, str) and 0 < len(value) <= 200 and key in ("member", "members", "owner", "for"):
        return ("ayla", "bren")[len(value) % 2]
    return value


def _suits(body, ruleset, kind):
    rules = RULESETS[ruleset]
    shapes = {"stats": rules.stats_type, "options": rules.options_type, "status": rules.status_type}
    if "type" in body and not (action := actions_of(ruleset, kind).get(str(body["type"]))):
        return False
    parts = [(body, action)] if "type" in body else []
    parts += [(body[name], shape) for name, shape in shapes.items() if isinstance(body.get(name), dict)]
    return all(part.keys() <= {"type", *shape.__struct_encode_fields__} for part, shape in parts)


def _aim(case):
    """One request in eight is left to find nothing."""
    body, given = case.body, case.path_parameters
    luck = zlib.crc32(repr((case.operation.label, body, case.query, case.headers.get("If-Match"))).encode())
    if str(given["id"]) in _created or (luck % 8 == 0 and isinstance(body, dict)):
        return
    pairs = [pair for pair in PAIRS if isinstance(body, dict) and _suits(body, *pair)] or PAIRS
    pair = pairs[luck // 8 % len(pairs)]
    ids = _standing[pair] = _standing.get(pair) or _furnish(*pair)
    case.path_parameters = {
        name: ids[name] if WELL_FORMED.fullmatch(str(value)) else value for name, value in given.items()
    }
    if not isinstance(body, dict):
        return
    body = _with_real_names(body)
    if "type" in body and isinstance(body.get("id"), str) and WELL_FORMED.fullmatch(body["id"]):
        body["id"] = "food"
    if "/merge" in case.path and isinstance(body.get("party"), str) and WELL_FORMED.fullmatch(body["party"]):
        hour = ok(ADMIN.get(f"/v1/parties/{ids['id']}"))["hour"]
        joiner = example_party(*pair) | {"hour": hour, "members": []}
        body["party"] = ok(ADMIN.post("/v1/parties", joiner))["party"]["id"]
    if body != case.body:
        case.body = body


def _mostly_unconditional(case):
    """Or nearly every write would end at a made-up `If-Match`, or at a key that has been used.

    A scenario must also go the same way when it is played again, or the stateful phase ends there without a word.
    """
    if (case.meta and case.meta.phase.name == "stateful") or zlib.crc32(repr((case.headers, case.body)).encode()) % 4:
        case.headers = {name: value for name, value in case.headers.items() if name not in CONDITIONS}


def _lead_to_links(case):
    """A generated party is mostly refused or empty, and its scenario would then have no link to follow."""
    if case.operation.label == "POST /v1/parties":
        case.body = example_party(*PAIRS[zlib.crc32(repr(case.body).encode()) % len(PAIRS)])
    elif case.operation.label == "POST /v1/parties/import":
        case.body = BY_ID["importParty"].example


def _keep_talking(party_id, read):
    """A stream never ends, so it is read up to its first event, and this sees that one comes."""
    while not read.wait(0.03):
        ADMIN.post(f"/v1/parties/{party_id}/actions", {"type": "note", "text": "Still here."})


@schemathesis.hook
def before_call(context, case, kwargs):
    global _stream_read, _worked_before
    # Schemathesis puts the token back into a request that a hook has changed.
    if not (case.meta and case.meta.phase.data.parameter == "Authorization"):
        if any(name in case.headers for name in CONDITIONS):
            _mostly_unconditional(case)
        if case.path.startswith("/v1/parties/{id}") and "id" in case.path_parameters:
            _aim(case)
        if case.meta and case.meta.phase.name == "stateful" and case.meta.generation.mode.is_positive:
            _lead_to_links(case)
    _pin_url(case)
    if case.path.endswith("/stream") and WELL_FORMED.fullmatch(party_id := str(case.path_parameters.get("id"))):
        _stream_read = Event()
        Thread(target=_keep_talking, args=[party_id, _stream_read], daemon=True).start()
    _worked_before = sum(seconds_worked(SERVER_PID))


@schemathesis.hook
def after_call(context, case, response):
    _stream_read.set()
    seconds = _seconds_taken[case.id] = sum(seconds_worked(SERVER_PID)) - _worked_before
    operation, method = case.operation.definition.raw["operationId"], response.request.method
    if method != case.operation.method.upper():
        return
    with TALLY.open("a") as tally:
        print(json.dumps([operation, response.status_code, seconds]), file=tally)
    if response.status_code >= 300:
        return
    if operation in ("createParty", "importParty", "splitParty"):
        answer = response.json()
        _created.add(answer.get("new_party", answer["party"])["id"])
    if operation == "setSchedule":  # or it would tick on behind the run
        ok(ADMIN.put(f"/v1/parties/{case.path_parameters['id']}/schedule", DAILY))
    if method == "DELETE" or operation == "splitParty":
        for pair in [pair for pair, ids in _standing.items() if ids["id"] == case.path_parameters["id"]]:
            del _standing[pair]


@schemathesis.check
def answered_without_much_work(context, response, case):
    most = MOST_FORECAST_SECONDS if case.path.endswith("/forecast") else MOST_SECONDS
    seconds = _seconds_taken.pop(case.id, 0)
    assert seconds <= most, f"The server worked for {seconds:.1f} s on this, and {most} s should do."


def _without_sheets_stats(value):
    """A `sync` passes over the stats of other rulesets without looking at them."""
    if isinstance(value, list):
        return [_without_sheets_stats(each) for each in value]
    if not isinstance(value, dict):
        return value
    if value.get("type") == "sync" and isinstance(sheets := value.get("members"), list):
        return value | {"members": [_without_stats(sheet) for sheet in sheets]}
    return {name: _without_sheets_stats(each) for name, each in value.items()}


def _without_stats(sheet):
    if not (isinstance(sheet, dict) and isinstance(sheet.get("stats"), dict)):
        return sheet
    return sheet | {"stats": {name: value for name, value in sheet["stats"].items() if name not in STATS}}


def _members_changed_since(path, last_step):
    """Whether an undo, a split or the like has come after the journal's latest event of that type."""
    journal = ADMIN.get(f"{path.partition('/members/')[0]}/events?order=newest")
    types = [event["type"] for event in journal.json().get("data", ())]
    # Those with whom a party began have no event for being added.
    later = types[: types.index(last_step)] if last_step in types else types if last_step == "member.added" else []
    return bool({"party.undone", "party.split", "party.merged", "member.added", "member.removed"} & set(later))


@schemathesis.hook
def filter_failure(context, failure, case, response):
    # Schemathesis takes a member to stay gone, or to stay there, until the member's own routes say otherwise.
    last_step = {UseAfterFree: "member.removed", EnsureResourceAvailability: "member.added"}.get(type(failure))
    if last_step and "/members/" in case.formatted_path:
        return not _members_changed_since(case.formatted_path, last_step)
    asked = re.fullmatch(r"(/v1/parties/[^/]+)/(schedule|merge|merge/check|merge/preview)", case.formatted_path)
    if asked and isinstance(failure, EnsureResourceAvailability):
        # These answer 404 when there is no schedule, or no other party. Only the new party itself must be there.
        return ADMIN.get(asked[1]).status_code != 200
    if isinstance(failure, RejectedPositiveData):
        if "a `place` has no length" in response.text:
            return fits(case.body, BY_ID[case.operation.definition.raw["operationId"]])
        # No schema can say which names a house rule has, what is a formula or a table, or how an atlas hangs together.
        names = r"\b(rule|stats|tracks)\b|`preset`|\batlas\.(regions|places|ways)\b|no table in this"
        names += "|no dice suit these rows"
        if case.path == "/v1/rules/members/read":
            names += r"|`options\b"  # Its schema offers every ruleset's, whichever is named.
        return not (response.status_code == 400 and re.search(names, response.text))
    # `"5"` and `"Hard"` are taken on purpose, though the schema asks for `5` and `"hard"`.
    if not isinstance(failure, AcceptedNegativeData):
        return True
    faulty = [place for place, part in case.meta.components.items() if part.mode.is_negative]
    if faulty != ["body"]:
        return True
    operation, plainer = BY_ID[case.operation.definition.raw["operationId"]], _without_sheets_stats(case.body)
    return not (fits_once_tidied(case.body, operation) or (plainer != case.body and fits(plainer, operation)))
