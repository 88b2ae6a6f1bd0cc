"""The clients of the last release, taken from git, work against this server."""

import io
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.contract import BY_ID, DOCUMENT
from tests.support.programs import need
from tests.support.server import ADMIN_KEY, DESERT

RELEASE = "d03fb15"
# Each plays the same journey, and prints what it saw. Its stream reads a secret note, and outlives its token.
PYTHON = """
import json, sys
from waterskin_client import Waterskin, WaterskinError

url, key, body, sink = sys.argv[1], sys.argv[2], json.loads(sys.argv[3]), sys.argv[4]
admin = Waterskin(url, token=key)
created = admin.create_party(body)
client = Waterskin(url, token=created["tokens"]["gm"])
party = client.party(client.whoami()["party"])
party.put_member("bren", name="Bren", stats={"con": 15})
party.update_member("bren", name="Bran")
party.act({"type": "note", "text": "Psst.", "secret": True})
party.advance(days=2)
party.undo()
split = party.split(members=["bren"])
party.merge(party=split["new_party"]["id"], token=split["tokens"]["gm"])
party.set_schedule(every_seconds=3600)
party.delete_webhook(party.create_webhook(url=sink)["id"])
token = party.create_token(role="player")
stream = Waterskin(url, token=token["token"]).party(party.id).stream(after=0)
streamed = [next(stream)["seq"] for _ in party.list_events()]
party.revoke_token(token["id"])
try:
    next(stream)
except WaterskinError as error:
    refused = error.status
read = admin.import_party(party.export())["party"]
print(json.dumps({
    "hour": party.advance(hours=5)["party"]["hour"],
    "members": [member["name"] for member in read["members"]],
    "streamed": streamed,
    "refused": refused,
    "days": len(party.forecast(days=3, trials=2)["days"]),
    "listed": party.id in [each["id"] for each in admin.list_parties()],
    "pints": admin.calculate("stock/convert", quantity=1, to="pint", **{"from": "gallon"})["quantity"],
}))
"""
JAVASCRIPT = """
import { Waterskin } from "./clients/js/src/index.js";

const [url, key, body, sink] = process.argv.slice(1);
const all = async (list) => { const found = []; for await (const each of list) found.push(each); return found; };
const admin = new Waterskin(url, { token: key });
const created = await admin.createParty(JSON.parse(body));
const client = new Waterskin(url, { token: created.tokens.gm });
const party = client.party((await client.whoami()).party);
await party.putMember("bren", { name: "Bren", stats: { con: 15 } });
await party.updateMember("bren", { name: "Bran" });
await party.act({ type: "note", text: "Psst.", secret: true });
await party.advance({ days: 2 });
await party.undo();
const split = await party.split({ members: ["bren"] });
await party.merge({ party: split.new_party.id, token: split.tokens.gm });
await party.setSchedule({ every_seconds: 3600 });
await party.deleteWebhook((await party.createWebhook({ url: sink })).id);
const token = await party.createToken({ role: "player" });
const stream = new Waterskin(url, { token: token.token }).party(party.id).stream({ after: 0 });
const streamed = [];
for await (const _ of party.listEvents()) streamed.push((await stream.next()).value.seq);
await party.revokeToken(token.id);
const refused = await stream.next().catch((error) => error.status);
const read = (await admin.importParty(await party.export())).party;
console.log(JSON.stringify({
  hour: (await party.advance({ hours: 5 })).party.hour,
  members: read.members.map(({ name }) => name),
  streamed,
  refused,
  days: (await party.forecast({ days: 3, trials: 2 })).days.length,
  listed: (await all(admin.listParties())).some(({ id }) => id === party.id),
  pints: (await admin.calculate("stock/convert", { quantity: 1, from: "gallon", to: "pint" })).quantity,
}));
"""
# Prints each parameter of each public method of the Python client's classes, with its place if it has one.
PARAMETERS = """
import inspect, waterskin_client

for name in waterskin_client.__all__:
    if inspect.isclass(exported := getattr(waterskin_client, name)):
        for method, function in inspect.getmembers(exported, inspect.isfunction):
            if method == "__init__" or not method.startswith("_"):
                for place, each in enumerate(inspect.signature(function).parameters.values()):
                    print(name, method, each.name, place if each.kind is each.POSITIONAL_OR_KEYWORD else "")
"""


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    command = [need("git"), "archive", "--format=zip", RELEASE, "clients/js", "clients/python", "openapi"]
    archive = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True)
    if archive.returncode:
        pytest.skip(f"This checkout lacks the commit {RELEASE}. In a shallow clone, `git fetch --unshallow` gets it.")
    folder = tmp_path_factory.mktemp("release")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    return folder


@pytest.mark.parametrize("language", ["python", "javascript"])
def test_its_client_plays_a_journey(release, sqlite_server, sink, language):
    command = (
        [sys.executable, "-c", PYTHON]
        if language == "python"
        else [need("node"), "--input-type=module", "-e", JAVASCRIPT]
    )
    command += [sqlite_server.url, ADMIN_KEY, json.dumps(DESERT), sink]
    settings = os.environ | {"PYTHONPATH": str(release / "clients/python/src")}
    done = subprocess.run(command, cwd=release, env=settings, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)
    streamed = seen.pop("streamed")
    assert len(streamed) > 5
    assert streamed == list(range(1, len(streamed) + 1))
    assert seen == {"hour": 5, "members": ["Ayla", "Bran"], "refused": 401, "days": 3, "listed": True, "pints": 8}


def test_the_python_client_still_takes_its_parameters(release):
    def parameters(checkout):
        settings = os.environ | {"PYTHONPATH": str(checkout / "clients/python/src")}
        return set(subprocess.check_output([sys.executable, "-c", PARAMETERS], env=settings, text=True).splitlines())

    then = parameters(release)
    assert "Party __init__ line 1" in then
    assert then - parameters(Path(__file__).parents[2]) == set()


def test_its_operations_schemas_and_fields_are_all_still_there(release):
    then = json.loads((release / "openapi/openapi.json").read_bytes())
    for path, methods in then["paths"].items():
        for method, entry in methods.items():
            assert BY_ID[entry["operationId"]][:2] == (method.upper(), path)
    now = DOCUMENT["components"]["schemas"]
    lost = [
        f"{name}.{field}"
        for name, schema in then["components"]["schemas"].items()
        for field in schema.get("properties") or [""]
        if name not in now or (field and field not in now[name].get("properties", ()))
    ]
    assert lost == []
