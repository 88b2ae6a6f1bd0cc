"""Linked parties share their tokens, and members move between them."""

import json

import pytest

from tests.support.server import LARDER, StoredParty, ok, problem
from tests.support.world import World
from waterskin.service.core.calls import Call
from waterskin.service.refusals import Unauthorized

MEMBERS = [{"id": name.lower(), "name": name} for name in ("Ayla", "Bren", "Cade")]
NOTE = {"type": "note", "text": "Here."}


@pytest.fixture
def home(server):
    return server.party(LARDER, members=MEMBERS)


def whoami(server, token):
    return server.client(token).get("/v1/whoami")


def groups(party):
    return {
        each["id"]: [member["id"] for member in each["members"]] for each in ok(party.player.get("/linked"))["data"]
    }


def ending(stream):
    return [line for line in stream.iter_lines() if line.startswith("event: ")]


def test_the_same_tokens_open_every_linked_party_in_their_own_roles(server, home):
    answer = ok(home.gm.post("/split", {"members": ["bren", "cade"], "linked": True}))
    assert answer["tokens"] == {"gm": None, "player": None}
    scouts = StoredParty(server, answer | {"tokens": home.tokens})
    rear = scouts.link("cade")
    later = ok(rear.gm.post("/tokens", {"role": "player"}))["token"]
    for party in (home, scouts, rear):
        assert groups(party) == {home.id: ["ayla"], scouts.id: ["bren"], rear.id: ["cade"]}
        assert party.advance()["party"]["day"] == ok(party.using(later).get())["day"] == 1
        problem(party.player.post("/advance", {"days": 1}), 403)
        assert len(ok(party.gm.get("/tokens"))["data"]) == 3


def test_a_plain_split_leaves_the_campaign(server, home):
    scouts, ayla = home.link("bren", "cade"), home.member("ayla")
    apart = StoredParty(server, ok(home.gm.post("/split", {"members": ["ayla"]})))
    assert groups(apart) == {apart.id: ["ayla"]}
    assert set(groups(home)) == {home.id, scouts.id}
    problem(apart.using(home.tokens["gm"]).get(), 404)
    problem(scouts.using(apart.tokens["gm"]).get(), 404)
    problem(ayla.get(), 401)
    problem(home.gm.post("/merge", {"party": apart.id}), 403)


def test_revoking_a_token_shuts_it_out_of_every_party_and_ends_its_streams(server, home):
    scouts = home.link("bren")
    rear, token = scouts.link("bren"), ok(home.gm.post("/tokens", {"role": "gm"}))
    first, second = home.using(token["token"]), scouts.using(token["token"])
    with first.stream("/stream") as one, second.stream("/stream") as two, scouts.player.stream("/stream") as other:
        ok(rear.gm.delete(f"/tokens/{token['id']}"))
        assert ending(one) == ending(two) == ["event: revoked"]
        scouts.advance()
        assert any(line.startswith("data: ") for line in other.iter_lines())
    for party in (home, scouts, rear):
        for path in ("", "/events", "/stream", "/linked"):
            problem(party.using(token["token"]).get(path), 401)
        problem(party.using(token["token"]).post("/actions", NOTE), 401)
    problem(whoami(server, token["token"]), 401)


def test_links_outlive_the_first_party_and_end_with_the_last(server, home):
    ayla, bren = home.member("ayla"), home.member("bren")
    scouts = home.link("bren")
    with home.player.stream("/stream") as deleted, scouts.using(ayla.token).stream("/stream") as lapsed:
        ok(home.gm.delete())
        assert (ending(deleted), ending(lapsed)) == (["event: deleted"], ["event: revoked"])
    problem(home.gm.get(), 404)
    assert [ok(whoami(server, token))["party"] for token in (*home.tokens.values(), bren.token)] == [scouts.id] * 3
    assert groups(scouts) == {scouts.id: ["bren"]}
    assert ok(scouts.member("bren").post("/actions", NOTE))["events"][0]["by"] == "Bren"
    ok(scouts.gm.delete())
    problem(whoami(server, home.tokens["gm"]), 401)


def test_a_campaigns_own_record_is_no_party(server, home):
    scouts = home.link("bren")
    listed = ok(server.admin.get(f"/v1/parties?after={home.id[:-1]}"))
    assert [(each["id"], each["campaign"]) for each in listed["data"]] == [(home.id, home.id), (scouts.id, home.id)]
    for method in ("GET", "DELETE"):
        problem(server.admin.request(method, f"/v1/parties/~campaign-{home.id}"), 404)
    ok(scouts.player.get())


def test_a_members_token_follows_the_member(server, home):
    token = home.member("bren").token
    scouts = home.link("bren", "cade")
    assert ok(whoami(server, token)).items() >= {"role": "member", "member": "bren", "party": scouts.id}.items()
    ok(scouts.using(token).post("/actions", NOTE))
    # A namesake at home is somebody else.
    ok(home.gm.put("/members/bren", {"name": "Another Bren"}))
    ok(home.using(token).get())
    problem(home.using(token).post("/actions", NOTE), 403)
    assert ok(home.using(token).get("/actions")) == {"actions": {}}
    ok(home.gm.delete("/members/bren"))

    scouts.advance(3)
    ok(home.gm.post("/merge", {"party": scouts.id, "members": ["Bren"], "clocks": "ignore"}))
    assert groups(home) == {home.id: ["ayla", "bren"], scouts.id: ["cade"]}
    assert ok(whoami(server, token))["party"] == home.id
    ok(home.using(token).post("/actions", NOTE))
    problem(scouts.using(token).post("/actions", NOTE), 403)


def test_only_a_whole_merge_pauses_the_other_party(home):
    scouts = home.link("bren", "cade")
    ok(scouts.gm.put("/schedule", {"every_seconds": 86_400}))
    ok(home.gm.post("/merge", {"party": scouts.id, "members": ["bren"]}))
    assert not ok(scouts.gm.get("/schedule"))["paused"]
    ok(home.gm.post("/merge", {"party": scouts.id}))
    assert ok(scouts.gm.get("/schedule"))["paused"]


def test_a_merge_can_be_checked_and_nothing_changes(home):
    scouts = home.link("bren")
    scouts.advance()
    before = home.read(), scouts.read()
    for body in ({}, {"members": ["nobody"], "clocks": "ignore"}):
        checked, merged = (home.gm.post(path, {"party": scouts.id} | body) for path in ("/merge/check", "/merge"))
        assert problem(checked, 409) == problem(merged, 409)
    assert home.gm.post("/merge/check", {"party": scouts.id, "clocks": "ignore"}).status_code == 204
    assert (home.read(), scouts.read()) == before


@pytest.mark.anyio
async def test_a_write_that_is_under_way_as_its_token_is_revoked_is_refused(open_store, monkeypatch):
    world, rival = World(await open_store()), World(await open_store())
    home = await world.party(members=MEMBERS)
    split = await world.service.regrouping.split(home.id, world.call({"members": ["bren"], "linked": True}))
    token = json.loads((await world.service.tokens.create(home.id, world.call({"role": "gm"}))).body)
    commit = world.store.commit

    async def commit_after_it_is_revoked(writes, receipt=None):
        monkeypatch.undo()
        await rival.service.tokens.revoke(json.loads(split.body)["new_party"]["id"], token["id"], rival.call())
        return await commit(writes, receipt)

    monkeypatch.setattr(world.store, "commit", commit_after_it_is_revoked)
    call = Call(world.service.access.credential(token["token"]), b'{"type": "advance", "days": 1}', needs="gm")
    with pytest.raises(Unauthorized):
        await world.service.parties.act(home.id, call)
    assert await home.day() == 0


def test_the_journal_says_when_the_other_group_is_in_the_way_of_undoing_a_hand_over(home):
    scouts = home.link("bren")
    before = home.read()["supplies"]
    ok(scouts.gm.post("/merge", {"party": home.id, "supplies": {"items": [{"id": "food", "quantity": 2}]}}))
    home.advance()
    assert ok(scouts.gm.get("/events"))["undo"]["refusal"] == problem(scouts.gm.post("/undo", {}), 409)["detail"]
    assert "refusal" not in ok(scouts.member("bren").get("/events"))["undo"]
    ok(home.gm.post("/undo", {}))
    assert "refusal" not in ok(scouts.gm.get("/events"))["undo"]
    assert "takes back the hand-over" in ok(scouts.gm.post("/undo", {}))["events"][0]["text"]
    assert home.read()["supplies"] == before


def test_a_plain_undo_takes_back_a_split_in_both_groups(server, home):
    home.advance()
    before, early = home.read(), home.member("bren").token
    scouts = home.link("bren", "cade")
    late = scouts.member("cade").token
    for body in ({"to_hour": 0}, {"to_version": before["version"]}):
        problem(home.gm.post("/undo", body), 409)
    scouts.advance()
    assert "has changed since" in problem(home.gm.post("/undo", {}), 409)["detail"]
    ok(scouts.gm.post("/undo", {}))

    assert "takes back the split" in ok(scouts.gm.post("/undo", {}))["events"][0]["text"]
    assert home.read() | {"version": 0} == before | {"version": 0}
    assert groups(home) == {home.id: ["ayla", "bren", "cade"], scouts.id: []}
    assert scouts.read()["supplies"]["items"] == []
    assert [ok(whoami(server, token))["party"] for token in (early, late)] == [home.id] * 2
    problem(scouts.gm.post("/undo", {}), 409)
    assert ok(home.gm.post("/undo", {"to_hour": 0}))["party"]["hour"] == 0


def test_undoing_a_merge_gives_back_the_members_their_links_and_the_schedule(server, home):
    token, scouts = home.member("bren").token, home.link("bren")
    ok(scouts.gm.put("/schedule", {"every_seconds": 86_400}))
    ok(home.gm.put("/members/bren", {"name": "Bren"}))
    before = [each.read() | {"version": 0} for each in (home, scouts)]
    ok(home.gm.post("/merge", {"party": scouts.id}))
    assert ok(whoami(server, token)).items() >= {"member": "bren-2", "party": home.id}.items()
    ok(home.gm.post("/undo", {}))
    assert [each.read() | {"version": 0} for each in (home, scouts)] == before
    assert ok(whoami(server, token)).items() >= {"member": "bren", "party": scouts.id}.items()
    assert not ok(scouts.gm.get("/schedule"))["paused"]
    ok(scouts.gm.delete(""))
    ok(home.gm.post("/undo", {}))  # The second Bren goes, and the split is next.
    assert "has been deleted" in problem(home.gm.post("/undo", {}), 409)["detail"]


def test_players_own_links_follow_their_members_into_another_campaign(server, home):
    guests = server.party(LARDER, members=[{"name": "Dara"}])
    dara = guests.member("dara").token
    ok(home.gm.post("/merge", {"party": guests.id, "token": guests.tokens["gm"]}))
    problem(home.gm.post("/undo", {}), 409)
    problem(home.using(guests.tokens["player"]).get(), 404)
    problem(guests.using(dara).get(), 404)
    ok(guests.gm.delete(""))
    ok(home.using(dara).post("/actions", NOTE))
    scouts = home.link("dara")
    assert ok(whoami(server, dara)).items() >= {"member": "dara", "party": scouts.id}.items()
    (token,) = [each for each in ok(home.gm.get("/tokens"))["data"] if each["member"] == "dara"]
    ok(home.gm.delete(f"/tokens/{token['id']}"))
    problem(whoami(server, dara), 401)


def test_a_list_of_groups_counts_a_crew(server):
    members = [{"name": "Ayla"}, {"name": "Bren"}, {"name": "Sailors", "count": 40}]
    party = server.party(ruleset="none", members=members)
    party.link("Bren")
    assert [each["roll_call"] for each in ok(party.gm.get("/linked"))["data"]] == ["Ayla and 40 sailors", "Bren"]
