"""A member's token, over every action that any party has."""

import pytest

from tests.support.contract import example_party, validator
from tests.support.server import ok, problem
from waterskin.http.schemas import example_of
from waterskin.party.engine import actions_of
from waterskin.rules.registry import RULESETS, SUPPLIES

GRANTS = ["forage", "subsist", "hunt", "cast"]
LEADING = {"go", "turn-back", "halt", "set-route"}
NOTE = {"type": "note", "text": "Here."}
# From the contract, and not from the server's own table. Each is as Ayla may send it.
ALLOWED = {
    "consume": {"id": "mine", "quantity": 1},
    "use-stock": {"id": "torches"},
    "light": {"id": "torches"},
    "edit-stock": {"id": "torches", "lit": 2},
    "give": {"id": "mine", "quantity": 1, "to": "bren"},
    "remove-stock": {"id": "mine", "quantity": 1},
    "set-conditions": {"member": "ayla", "conditions": {"food_ration": 0.5, "water_ration": 0.5}, "for_hours": 24},
    "note": {"text": "Here."},
    "forage": {},
    "subsist": {},
    "hunt": {},
    "cast": {"spell": "create-food-and-water"},
}
LINES = [
    {"id": "mine", "item": "ration", "quantity": 9, "owner": "ayla", "reserved": True},
    {"id": "his", "item": "ration", "quantity": 9, "owner": "bren"},
    {"id": "common", "item": "ration", "quantity": 9},
    {"id": "kept", "item": "ration", "quantity": 9, "reserved": True},
    {"id": "torches", "item": "torch", "quantity": 9},
]
PAIRS = [*((ruleset, "stock") for ruleset in RULESETS), *(("none", kind) for kind in SUPPLIES if kind != "stock")]


@pytest.fixture
def party(sqlite_server):
    return sqlite_server.party(example_party("dnd5e-2014", "stock"), supplies={"items": LINES})


def act(caller, type, **fields):
    return caller.post("/actions", {"type": type, **fields})


def batch(caller, *actions):
    return act(caller, "batch", actions=actions)


@pytest.mark.parametrize(("ruleset", "kind"), PAIRS)
def test_every_action_is_refused_but_those_that_the_contract_names(sqlite_server, ruleset, kind):
    party = sqlite_server.party(
        example_party(ruleset, kind), **{"supplies": {"items": LINES}} if kind == "stock" else {}
    )
    ayla, plain, actions = party.member("ayla", may=GRANTS), party.member("ayla"), actions_of(ruleset, kind)
    leader = party.member("ayla", may=["lead"])
    before = party.read(), party.journal()
    for name, action in actions.items():
        refused = [ayla, plain] if name not in ALLOWED else [plain] if name in GRANTS else []
        if refused and name not in LEADING:
            refused.append(leader)
        for caller in (*refused, party.player):
            problem(caller.post("/actions", example_of(action)), 403)
        for caller in refused:
            problem(batch(caller, NOTE, example_of(action)), 403)
    assert (party.read(), party.journal()) == before

    offered = ok(ayla.get("/actions"))["actions"]
    assert set(offered) == set(ALLOWED) & set(actions)
    assert set(ok(plain.get("/actions"))["actions"]) == set(offered) - set(GRANTS)
    assert set(ok(leader.get("/actions"))["actions"]) == set(offered) - set(GRANTS) | LEADING
    assert set(ok(party.gm.get("/actions"))["actions"]) == set(actions)
    assert ok(party.player.get("/actions"))["actions"] == {}
    for name, schema in offered.items():
        body = {"type": name, **ALLOWED[name]}
        validator(schema).validate(body | ({"member": "ayla"} if "member" in schema["properties"] else {}))
        answer = ok(ayla.post("/actions", body))
        assert {event["by"] for event in answer["events"]} == {"Ayla"}
        assert "seed" not in answer["party"]


@pytest.mark.parametrize(
    "action",
    [
        {"type": "consume", "id": "his", "quantity": 1},
        {"type": "consume", "id": "kept", "quantity": 1},
        {"type": "consume", "id": "common", "quantity": 1, "member": "bren"},
        {"type": "consume", "id": "common", "quantity": 1, "Member ": "Bren"},
        {"type": "consume", "id": "common", "quantity": 1, "rolls": [20]},
        {"type": "use-stock", "id": "HIS"},
        {"type": "use-stock", "id": "kept"},
        {"type": "give", "id": "common", "to": "ayla"},
        {"type": "give", "id": "his", "to": "ayla"},
        {"type": "remove-stock", "id": "common", "quantity": 1},
        {"type": "edit-stock", "id": "mine", "quantity": 99},
        {"type": "edit-stock", "id": "common", "owner": "ayla"},
        {"type": "edit-stock", "id": "torches", "lit": 1, "delete": True},
        {"type": "set-conditions", "conditions": {"food_ration": 0.5}},
        {"type": "set-conditions", "member": "bren", "conditions": {"food_ration": 0.5}},
        {"type": "set-conditions", "member": "ayla", "conditions": {"food_at_hand": True}},
        {"type": "set-conditions", "member": "ayla", "conditions": {"exposed": None}},
        {"type": "note", "text": "Psst.", "secret": True},
        {"type": "note", "text": "I am a fool.", "member": "bren"},
        {"type": "forage", "member": "bren"},
        {"type": "forage", "member": "nobody"},
        {"type": "forage", "bonus": 20},
        {"type": "forage", "dc": 0},
        {"type": "forage", "rolls": [20, 6]},
        {"type": "forage", "table_dice": True},
        {"type": "cast", "spell": "create-water", "slot_level": 9},
        {"type": "batch", "actions": [NOTE]},
    ],
    ids=str,
)
def test_an_action_that_reaches_past_the_member_is_refused(party, action):
    ayla = party.member("ayla", may=GRANTS)
    problem(batch(ayla, NOTE, action), 403)
    if action["type"] != "batch":
        problem(ayla.post("/actions", action), 403)
    assert (party.read()["version"], party.journal()) == (1, [])


def test_common_lines_are_closed_when_each_has_their_own(party):
    ayla = party.member("ayla")
    ok(act(ayla, "consume", id="common", quantity=1))
    party.act("set-sharing", sharing="own")
    problem(act(ayla, "consume", id="common", quantity=1), 403)


def test_each_step_of_a_batch_is_judged_as_things_then_stand(party):
    ayla = party.member("ayla")
    problem(batch(ayla, {"type": "give", "id": "mine", "to": "bren"}, {"type": "use-stock", "id": "his"}), 403)
    problem(batch(ayla, *[NOTE] * 21), 413)


def test_what_is_granted_is_taken_once_a_day(party):
    ayla, again, bren = (party.member(each, may=["forage", "cast"]) for each in ("ayla", "ayla", "bren"))
    problem(batch(ayla, {"type": "forage"}, {"type": "forage"}), 403)
    ok(act(ayla, "forage"))
    ok(party.gm.post("/undo"))
    ok(act(ayla, "forage"))
    assert "once a day" in problem(act(again, "forage"), 403)["detail"]
    ok(act(ayla, "cast", spell="goodberry"))
    ok(act(bren, "forage"))
    party.act("forage", member="ayla")

    # Going to a party on another day starts no new day for her.
    away = party.link("bren")
    away.advance(3)
    ok(away.gm.post("/merge", {"party": party.id, "members": ["ayla"], "clocks": "ignore"}))
    problem(act(away.using(ayla.token), "forage"), 403)
    away.advance()
    ok(act(away.using(ayla.token), "forage"))


@pytest.mark.parametrize("linked", [False, True])
def test_a_token_lapses_with_its_member_and_only_undo_brings_it_back(party, linked):
    def works(*callers):
        return [caller.get().status_code for caller in callers]

    if linked:
        party.link("bren")
    body = example_party("dnd5e-2014", "stock")["members"][0]
    first, version = party.member("ayla"), party.read()["version"]
    with first.stream("/stream") as stream:
        ok(party.gm.delete("/members/ayla"))
        assert "event: revoked" in stream.iter_lines()
    assert [each["active"] for each in ok(party.gm.get("/tokens"))["data"]] == [True, True, False]
    ok(party.gm.put("/members/ayla", body))
    second = party.member("ayla")
    party.advance()
    ok(party.gm.post("/undo"))
    assert works(first, second) == [401, 200]
    ok(party.gm.post("/undo", {"to_version": version}))
    assert works(first, second) == [200, 401]

    # Replacing her details leaves her who she is. Undoing somebody's arrival is for good.
    ok(party.gm.put("/members/ayla", body | {"name": "Ayla the Bold"}))
    ok(party.gm.put("/members/cade", body))
    cade = party.member("cade")
    ok(party.gm.post("/undo"))
    ok(party.gm.put("/members/cade", body))
    assert works(first, cade) == [200, 401]


def test_a_token_can_be_renamed_and_granted_more(sqlite_server, party):
    made = ok(party.gm.post("/tokens", {"role": "Member", "member": "AYLA"}))
    ayla = party.using(made["token"])
    assert (made["name"], made["member"], made["party"]) == ("Ayla", "ayla", party.id)
    ok(act(ayla, "note", text="One."))
    problem(act(ayla, "forage"), 403)
    ok(party.gm.patch(f"/tokens/{made['id']}", {"name": "Sam's phone", "may": ["Forage"]}))
    ok(act(ayla, "forage"))
    assert [event["by"] for event in party.journal()[:2]] == ["Ayla", "Sam's phone"]
    identity = {"role": "member", "party": party.id, "member": "ayla", "may": ["forage"], "name": "Sam's phone"}
    assert ok(sqlite_server.client(made["token"]).get("/v1/whoami")) == identity | {
        "public_url": None,
        "sees": "all-groups",
    }


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"role": "member"}, 409),
        ({"role": "member", "member": "nobody"}, 409),
        ({"role": "member", "member": "ayla", "may": ["advance"]}, 400),
        ({"role": "gm", "member": "ayla"}, 409),
        ({"role": "player", "may": ["forage"]}, 409),
    ],
)
def test_a_token_that_makes_no_sense_is_not_made(party, body, status):
    problem(party.gm.post("/tokens", body), status)
    assert len(ok(party.gm.get("/tokens"))["data"]) == 2


def test_a_link_is_made_into_a_qr_code(sqlite_server, party):
    player = sqlite_server.client(party.tokens["player"])
    rows = ok(player.post("/v1/qr-code", {"text": "a" * 122}))["rows"]
    # By the standard's tables, 122 bytes at level M just fill version 7, which is 45 squares wide.
    assert (len(rows), {len(row) for row in rows}) == (45, {45})
    finder = ["1111111", "1000001", "1011101", "1011101", "1011101", "1000001", "1111111"]
    assert [row[:7] for row in rows[:7]] == [row[-7:] for row in rows[:7]] == [row[:7] for row in rows[-7:]] == finder
    problem(player.post("/v1/qr-code", {"text": "龍" * 400}), 413)
