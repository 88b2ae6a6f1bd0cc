"""Every operation, with each role, another party's token and none. No secret goes where it doesn't belong."""

import json
import re

import httpx
import pytest
from msgspec import structs

from tests.support.contract import BY_ID, OPERATIONS, Furnished
from tests.support.programs import eventually
from tests.support.server import ADMIN_KEY, LARDER, ok, problem, running
from tests.support.world import World
from waterskin.http import app

SEED = 7_654_321_987_654_321
RANKS = ["nobody", "player", "member", "gm", "admin"]
# The weakest role that each admits, from the contract and not from the server's own declarations.
NEEDS = {
    r"GET /(healthz|readyz|openapi\.json|docs|)": "nobody",
    r"GET /(foundry/module\.(json|zip)|roll20/waterskin\.js)": "nobody",
    r"GET /v1/(rulesets|rulesets/{id}|supplies|items|party-rules|climates|presets|starters)": "nobody",
    r"POST /v1/(rules/.+|simulate|forecast)": "nobody",
    r"GET /metrics|(GET|POST) /v1/parties|POST /v1/parties/import": "admin",
    r"GET /v1/whoami|POST /v1/qr-code": "player",
    r"GET /v1/parties/{id}(|/events|/stream|/schedule)|POST /v1/parties/{id}/forecast": "player",
    r"GET /v1/parties/{id}/(linked|actions|atlas|ways|members/{member})": "player",
    # The example changes the whole party's conditions. test_members.py walks the actions with a member's token.
    r"POST /v1/parties/{id}/actions": "gm",
    r"(PATCH|DELETE) /v1/parties/{id}|(PUT|PATCH|DELETE) /v1/parties/{id}/members/{member}": "gm",
    r"POST /v1/parties/{id}/(advance|undo|(split|merge)(/preview)?|merge/check)": "gm",
    r"(PUT|DELETE) /v1/parties/{id}/schedule": "gm",
    r"POST /v1/parties/{id}/share-world": "gm",
    r"\w+ /v1/parties/{id}/(tokens|webhooks|leftovers).*|GET /v1/parties/{id}/(export|encounters)": "gm",
}


def needed_for(operation):
    (role,) = (role for route, role in NEEDS.items() if re.fullmatch(route, f"{operation.method} {operation.path}"))
    return role


def refusal_for(operation, role, own):
    """The status, or None if the request is admitted."""
    needed = needed_for(operation)
    if needed == "nobody":
        return None
    if role == "nobody":
        return 401
    if operation.on_party and not own:
        return 404
    return 403 if RANKS.index(role) < RANKS.index(needed) else None


def secrets_of(furnished):
    tokens = [*furnished.party.tokens.values(), *furnished.other.tokens.values(), furnished.token["token"]]
    # A token's start is only its party's id.
    return [str(SEED), ADMIN_KEY, furnished.webhook["secret"][6:], *(token[-40:] for token in tokens)]


def leaks(text, secrets):
    return [secret for secret in secrets if secret in text]


def whole(response):
    return f"{response.headers.items()} {response.text}"


def state_of(furnished):
    return [ok(furnished.party.admin.get(path)) for path in ("", "/export", "/tokens", "/webhooks")]


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.id)
def test_an_operation_admits_the_roles_that_the_contract_names(sqlite_server, sink, operation):
    furnished = Furnished(sqlite_server, sink, seed=SEED)
    party, other = furnished.party, furnished.other
    ok(other.gm.put("/members/cade", {"name": "Cade", "stats": {"con": 10}}))
    for each, member in ((party, "ayla"), (other, "cade")):
        each.tokens["member"] = each.member(member, may=["forage", "cast"]).token
    secrets = secrets_of(furnished)
    callers = [
        ("nobody", True, None),
        *((role, False, other.tokens[role]) for role in ("player", "member", "gm")),
        *((role, True, party.tokens[role]) for role in ("player", "member", "gm")),
        ("admin", True, ADMIN_KEY),
    ]
    if needed_for(operation) != "nobody":
        revoked = ok(party.gm.post("/tokens", {"role": "gm"}))
        ok(party.gm.delete(f"/tokens/{revoked['id']}"))
        callers[:0] = [("nobody", True, token) for token in ("wrong", f"ws_{party.id}_{'0' * 40}", revoked["token"])]
    before = state_of(furnished)
    for role, own, token in callers:
        if role == "admin" and operation.on_party:  # the game master may have deleted something
            furnished = Furnished(sqlite_server, sink, seed=SEED)
        response, status = furnished.send(operation, token), refusal_for(operation, role, own)
        if status:
            problem(response, status)
            assert str(status) in operation.entry["responses"]
            assert state_of(furnished) == before
        else:
            assert response.is_success, (role, response.text)
        knows_the_seed = not status and own and role in ("gm", "admin")
        assert leaks(whole(response), secrets[1:] if knows_the_seed else secrets) == []


@pytest.mark.parametrize("operation", [each for each in OPERATIONS if each.on_party], ids=lambda each: each.id)
def test_leading_opens_only_its_actions_and_seeing_one_group_shuts_the_others(sqlite_server, sink, operation):
    furnished = Furnished(sqlite_server, sink, seed=SEED)
    party = furnished.party
    ok(party.gm.put("/members/cade", {"name": "Cade", "stats": {"con": 10}}))
    scouts = party.link("cade")

    def token(group, **fields):
        return ok(group.gm.post("/tokens", fields))["token"]

    own = {"sees": "own-group"}
    # The example action sets the group's rations.
    leading = None if operation.id == "act" else refusal_for(operation, "member", True)
    callers = [
        (token(party, role="member", member="ayla", may=["lead"]), leading),
        (token(party, role="member", member="ayla", may=["lead"], **own), leading),
        (token(party, role="player", **own), refusal_for(operation, "player", True)),
        (token(scouts, role="member", member="cade", may=["lead"]), refusal_for(operation, "player", True)),
        (token(scouts, role="member", member="cade", may=["lead"], **own), 403),
        (token(scouts, role="player", **own), 403),
    ]
    # The split is news to the webhook, whose delivery would otherwise change the state under the test.
    eventually(lambda: not any(each["pending"] for each in ok(party.gm.get("/webhooks"))["data"]))
    before = state_of(furnished)
    for each, status in reversed(callers):
        response = furnished.send(operation, each)
        assert response.status_code == (status or 200), response.text
        assert str(response.status_code) in operation.entry["responses"]
        assert leaks(whole(response), secrets_of(furnished)) == []
        assert not status or state_of(furnished) == before


def test_a_merge_needs_the_game_master_of_both(sqlite_server, sink):
    furnished = Furnished(sqlite_server, sink, seed=SEED)
    party, other = furnished.party, furnished.other
    for token, status in ((None, 403), ("wrong", 403), (other.tokens["player"], 403), (party.tokens["gm"], 404)):
        response = party.gm.post("/merge", {"party": other.id, "token": token})
        problem(response, status)
        assert leaks(whole(response), secrets_of(furnished)) == []
    assert other.read()["version"] == 1


def test_a_player_cannot_replay_a_game_masters_answer(sqlite_server):
    party = sqlite_server.party(seed=SEED)
    ok(party.gm.post("/advance", {"days": 1}, idempotency_key="one"))
    problem(party.player.post("/advance", {"days": 1}, idempotency_key="one"), 403)


def test_no_secret_reaches_a_log_a_journal_or_an_error(store_kind, sink, tmp_path):
    with running(store_kind, tmp_path) as server:
        furnished = Furnished(server, sink, seed=SEED)
        party, secrets = furnished.party, secrets_of(furnished)
        token, seen = party.tokens["gm"], []
        for operation in OPERATIONS:
            if "requestBody" in operation.entry:
                body = furnished.example(operation)[1] | {"typo": token, "seed": SEED}
                seen.append(furnished.send(operation, ADMIN_KEY, json.dumps(body).encode()))
        seen += [party.gm.delete(f"/{things}/{token}") for things in ("tokens", "webhooks")]
        seen += [server.anyone.get(f"{party.path}/stream?token={token}"), server.admin.get(f"/v1/parties/{token}")]
        seen.append(party.gm.patch("", {"seed": 1}))
        assert all(response.is_client_error for response in seen)

        for name in ("advance", "undo", "updateParty", "mergeParty", "splitParty"):
            ok(furnished.send(BY_ID[name], token))
        seen += [party.player.get(path) for path in ("", "/events", "/schedule")]
        seen += [party.player.post("/forecast", {"days": 3, "trials": 2}), server.admin.get("/metrics")]
        assert leaks(" ".join(map(whole, seen)), secrets) == []
    assert leaks(" ".join(program.log for program in (server, *server.workers)), secrets) == []


@pytest.mark.anyio
async def test_the_declaration_alone_decides_who_is_admitted(store):
    guarded = [each for each in app.OPERATIONS if each.on_party]
    for_the_admin = [structs.replace(each, needs="admin") for each in guarded]
    world = World(store)
    created = json.loads((await world.service.parties.create(world.call(LARDER))).body)
    headers = {"authorization": f"Bearer {created['tokens']['gm']}"}
    transport = httpx.ASGITransport(app.make_app(world.service, operations=for_the_admin))
    async with httpx.AsyncClient(transport=transport, base_url="http://in-process", headers=headers) as http:
        for each in guarded:
            path = each.path.format(id=created["party"]["id"], member="a", token="a", webhook="a")
            path += "?to=a" if each.id == "listWays" else ""
            assert (await http.request(each.method, path, json={})).status_code == 403, each.id
