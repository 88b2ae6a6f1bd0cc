"""A program that follows the last release's user docs still works. Those docs and its clients are taken from git.

To break one of these on purpose, give the upgrade step in CHANGELOG.md, and make the exception here.
"""

import json
import os
import re
import subprocess
import sys

import pytest

from tests.support.contract import BY_ID, DOCUMENT
from tests.support.programs import need
from tests.support.releases import LAST_RELEASE, ROOT, check_out
from tests.support.server import ADMIN_KEY, DESERT
from waterskin import cli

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
# Prints the library's names, and each parameter of each method of the Python client, with its place if it has one.
# The docs never make a `Party` themselves: a client gives it.
PUBLIC_NAMES = """
import inspect, waterskin.party, waterskin_client

print(*waterskin.party.__all__, sep="\\n")
for name in waterskin_client.__all__:
    if inspect.isclass(exported := getattr(waterskin_client, name)):
        for method, function in inspect.getmembers(exported, inspect.isfunction):
            if not method.startswith("_") or (method == "__init__" and name.endswith("Waterskin")):
                for place, each in enumerate(inspect.signature(function).parameters.values()):
                    print(name, method, each.name, place if each.kind is each.POSITIONAL_OR_KEYWORD else "")
"""


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    paths = "README.md", "api", "clients/js", "clients/python", "docs", "openapi"
    return check_out(LAST_RELEASE, tmp_path_factory.mktemp("release"), *paths)


@pytest.fixture(params=["its own client", "this client"])
def checkout(request, release):
    """A program may go on with the client that it has, or take the newer one."""
    return release if request.param == "its own client" else ROOT


def examples(page, language):
    return re.findall(f"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def run(checkout, *command, **settings):
    """What it prints, with that checkout's library and clients."""
    settings["PYTHONPATH"] = os.pathsep.join(str(checkout / each) for each in ("api", "clients/python/src"))
    done = subprocess.run(command, cwd=checkout, env=os.environ | settings, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_its_python_examples_run(release, checkout, sqlite_server):
    settings = {"WATERSKIN_URL": sqlite_server.url, "WATERSKIN_ADMIN_KEY": ADMIN_KEY}
    script, bot = (
        run(checkout, sys.executable, "-c", each, **settings)
        for each in examples(release / "clients/python/README.md", "python")
    )
    assert re.fullmatch(r"18(\.0)? days of food left\nRefused with 400 .*\nThe schedule reached hour 72\n", script)
    assert bot == "A day ended at hour 24\nA day ended at hour 48\n"


def test_its_javascript_examples_print_what_their_comments_say(release, checkout, sqlite_server):
    code = "\n".join(examples(release / "clients/js/README.md", "js"))
    code = code.replace("http://localhost:8640", sqlite_server.url)
    code = code.replace('"waterskin-client"', '"./clients/js/src/index.js"')
    printed = run(checkout, need("node"), "--input-type=module", "-e", code, WATERSKIN_ADMIN_KEY=ADMIN_KEY)
    assert printed.splitlines() == re.findall(r"console\.log\(.*; // (.*)", code) != []


def test_its_readmes_script_runs(release, sqlite_server):
    need("curl")
    _, story = examples(release / "README.md", "sh")
    told = run(ROOT, "sh", "-ec", story, URL=sqlite_server.url, KEY=ADMIN_KEY, no_proxy="*")
    assert all(words in told for words in ("Day 1 ends", "thirst", "takes back"))


def test_its_example_of_the_library_runs(release):
    (example,) = examples(release / "docs/forecast.md", "python")
    # She carries nothing, so the shortfall names water.
    assert "water" in run(ROOT, sys.executable, "-c", example)


def test_the_settings_that_its_docs_name_are_still_there(release):
    page = (release / "docs/hosting.md").read_text("utf-8")
    named = set(re.findall(r"--[a-z-]+", "".join(re.findall(r"^\| `--.*?\|", page, re.MULTILINE))))
    assert "--redis" in named
    assert named <= {name for command in cli.main.commands.values() for each in command.params for name in each.opts}


@pytest.mark.parametrize("language", ["python", "javascript"])
def test_its_client_plays_a_journey(release, sqlite_server, sink, language):
    command = (
        [sys.executable, "-c", PYTHON]
        if language == "python"
        else [need("node"), "--input-type=module", "-e", JAVASCRIPT]
    )
    seen = json.loads(run(release, *command, sqlite_server.url, ADMIN_KEY, json.dumps(DESERT), sink))
    streamed = seen.pop("streamed")
    assert len(streamed) > 5
    assert streamed == list(range(1, len(streamed) + 1))
    assert seen == {"hour": 5, "members": ["Ayla", "Bran"], "refused": 401, "days": 3, "listed": True, "pints": 8}


def test_its_python_names_and_parameters_are_all_still_there(release):
    then, now = (set(run(each, sys.executable, "-c", PUBLIC_NAMES).splitlines()) for each in (release, ROOT))
    assert {"read_party", "Waterskin __init__ url 1"} <= then
    assert then - now == set()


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
