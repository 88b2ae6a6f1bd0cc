from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.server import DESERT, LARDER, StoredParty, ok, problem


def without_version(party):
    return party | {"version": None}


def test_a_new_party_reads_back_with_its_version_as_the_etag(server):
    created = server.admin.post("/v1/parties", DESERT)
    party = StoredParty(server, created.json())
    read = party.gm.get()
    assert (created.status_code, created.headers["etag"], read.headers["etag"]) == (201, '"1"', '"1"')
    assert read.json() == created.json()["party"]
    assert (read.json()["hour"], read.json()["seed"]) == (0, 7)


def test_a_player_never_sees_the_seed(server):
    party = server.party()
    assert party.read() == ok(party.player.get()) | {"seed": 7}


def test_what_was_read_can_be_sent_back_and_changes_nothing(server):
    party = server.party()
    read = party.advance()["party"]
    assert ok(party.gm.patch("", read))["party"] == read
    assert ok(party.gm.put("/members/ayla", read["members"][0]))["party"] == read
    assert ok(party.gm.patch("/members/ayla", read["members"][0]))["party"] == read
    assert server.admin.post("/v1/parties", read).status_code == 201


def test_members_are_added_changed_and_removed(server):
    party = server.party()
    ok(party.gm.put("/members/bren", {"name": "Bren", "stats": {"con": 15}}))
    ok(party.gm.patch("/members/bren", {"stats": {"str": 17}}))
    (bren,) = ok(party.gm.delete("/members/ayla"))["party"]["members"]
    assert (bren["id"], bren["stats"]["con"], bren["stats"]["str"]) == ("bren", 15, 17)
    problem(party.gm.patch("/members/ayla", {"name": "Ayla"}), 404)
    assert [event["type"] for event in party.journal()] == ["member.added", "member.changed", "member.removed"]


def test_parties_are_listed_a_page_at_a_time(server):
    ids = [server.party(name=f"Party {n}").id for n in range(3)]
    listed, page = [], {"has_more": True}
    while page["has_more"]:
        page = ok(server.admin.get(f"/v1/parties?limit=2&after={listed[-1] if listed else ''}"))
        listed += [party["id"] for party in page["data"]]
    assert listed == sorted(set(listed))
    assert set(ids) <= set(listed)


def test_a_deleted_party_is_gone_with_its_tokens(server):
    party = server.party()
    assert party.gm.delete().status_code == 204
    problem(party.admin.get(), 404)
    problem(party.gm.get(), 401)


def test_a_batch_is_all_or_nothing(server):
    party = server.party()
    before = party.read()
    actions = [{"type": "advance", "days": 1}, {"type": "feed", "member": "nobody", "food": 1}]
    assert "nobody" in problem(party.gm.post("/actions", {"type": "batch", "actions": actions}), 409)["detail"]
    assert (party.read(), party.journal()) == (before, [])


def test_a_write_that_changes_nothing_makes_no_version(server):
    party = server.party()
    party.advance()
    again = ok(party.gm.post("/advance", {"to_hour": 24}))
    assert (again["party"]["version"], again["events"]) == (2, [])


def test_nor_does_it_straight_after_creation_or_a_new_member(server):
    """Both store defaults such as 1, which are 1.0 once they have been opened and packed again."""
    party = server.party()
    assert ok(party.gm.post("/advance", {"to_hour": 0}))["party"]["version"] == 1
    problem(party.gm.post("/undo", {}), 409)
    ok(party.gm.put("/members/bren", {"name": "Bren", "stats": {"con": 15}}))
    assert ok(party.gm.post("/actions", {"type": "sync"}))["party"]["version"] == 2
    assert [member["id"] for member in ok(party.gm.post("/undo", {}))["party"]["members"]] == ["ayla"]


def test_an_answer_has_a_thousand_events_and_the_journal_has_the_rest(server):
    party = server.party(LARDER)
    change = ok(party.gm.post("/actions", {"type": "batch", "actions": [{"type": "advance", "days": 366}] * 3}))
    assert (len(change["events"]), change["last_seq"]) == (1000, 3 * 366)
    assert [event["seq"] for event in party.journal()] == list(range(1, 3 * 366 + 1))


def test_fifty_writers_at_once_all_apply(server):
    party = server.party(LARDER)
    with ThreadPoolExecutor(50) as threads:
        versions = list(threads.map(lambda _: party.advance()["party"]["version"], range(50)))
    assert sorted(versions) == list(range(2, 52))
    assert party.read()["supplies"]["items"][0]["quantity"] == 100_000 - 50


def test_undo_restores_the_party_and_the_journal_keeps_it_all(server):
    party = server.party()
    before = party.advance()["party"]
    undone = party.advance()
    back = ok(party.gm.post("/undo"))
    assert without_version(back["party"]) == without_version(before)
    assert (back["party"]["version"], back["last_seq"]) == (4, undone["last_seq"] + 1)
    assert [event["type"] for event in back["events"]] == ["party.undone"]
    assert without_version(party.advance()["party"]) == without_version(undone["party"])


@pytest.mark.parametrize("target", [{"to_version": 11}, {"to_hour": 240}])
def test_undo_reaches_back_fifty_changes(server, target):
    party = server.party(LARDER)
    states = [party.advance()["party"] for _ in range(60)]
    assert without_version(ok(party.gm.post("/undo", target))["party"]) == without_version(states[9])
    assert without_version(ok(party.gm.post("/undo", {}))["party"]) == without_version(states[8])


def test_undo_says_when_there_is_nothing_within_reach(server):
    party = server.party(LARDER)
    problem(party.gm.post("/undo"), 409)
    for _ in range(61):
        party.advance()
    assert "too old" in problem(party.gm.post("/undo", {"to_version": 1}), 409)["detail"]
    assert ok(party.gm.post("/undo", {"to_version": 2}))["party"]["day"] == 1


def test_undo_leaves_tokens_and_the_schedule_alone(server):
    party = server.party()
    party.advance()
    token = ok(party.gm.post("/tokens", {"role": "player"}))["token"]
    schedule = ok(party.gm.put("/schedule", {"every_seconds": 86400}))
    assert ok(party.gm.post("/undo"))["party"]["hour"] == 0
    assert ok(server.client(token, party.path).get("/schedule")) == schedule | {"pause_on": []}


def test_an_import_has_the_same_journal_and_the_same_future(server):
    party = server.party(ruleset="harn", seed=None, members=[{"name": "Ayla", "stats": {"end": 12}}])
    party.advance(3)
    ok(party.gm.put("/schedule", {"every_seconds": 86400}))
    file = party.gm.get("/export")
    assert not any(token in file.text for token in party.tokens.values())
    imported = server.admin.post("/v1/parties/import", file.content)
    assert imported.status_code == 201
    twin = StoredParty(server, imported.json())
    assert twin.journal() == party.journal()
    assert ok(twin.gm.get("/schedule"))["paused"]
    future = party.advance(5)["events"]
    assert any(event["rolls"] for event in future)
    assert twin.advance(5)["events"] == future


def test_a_split_and_a_merge_move_members_and_supplies(server):
    members = [{"id": "ayla", "name": "Ayla"}, {"id": "bren", "name": "Bren"}]
    party = server.party(LARDER, members=members)
    party.advance()
    ok(party.gm.put("/schedule", {"every_seconds": 86400}))
    share = {"items": [{"id": "food", "quantity": 8}]}
    scouts = StoredParty(server, ok(party.gm.post("/split", {"members": ["bren"], "supplies": share})))
    assert [side.read()["supplies"]["items"][0]["quantity"] for side in (party, scouts)] == [99_990, 8]
    problem(scouts.gm.get("/schedule"), 404)
    problem(party.gm.post("/undo"), 409)

    ok(scouts.gm.put("/schedule", {"every_seconds": 86400}))
    problem(party.gm.post("/merge", {"party": scouts.id}), 403)
    problem(party.gm.post("/merge", {"party": scouts.id, "token": scouts.tokens["player"]}), 403)
    merged = ok(party.gm.post("/merge", {"party": scouts.id, "token": scouts.tokens["gm"]}))["party"]
    assert [member["id"] for member in merged["members"]] == ["ayla", "bren"]
    assert sum(line["quantity"] for line in merged["supplies"]["items"]) == 99_998
    assert (scouts.read()["members"], ok(scouts.gm.get("/schedule"))["paused"]) == ([], True)


def test_two_parties_that_merge_into_each_other_at_once_lose_nobody(server):
    one, other = (server.party(LARDER, members=[{"name": name}]) for name in ("Ayla", "Bren"))
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda a, b: ok(a.admin.post("/merge", {"party": b.id})), (one, other), (other, one)))
    sides = one.read(), other.read()
    assert sorted(len(side["members"]) for side in sides) == [0, 2]
    assert sum(line["quantity"] for side in sides for line in side["supplies"]["items"]) == 200_000


def test_what_was_probably_meant_otherwise_is_warned_of(sqlite_server):
    def warned(answer):
        assert all(each in event["text"] for event in answer["events"] for each in event["data"].get("warnings", ()))
        return [(event["member"], len(event["data"].get("warnings", ()))) for event in answer["events"]]

    members = [{"name": "Ayla", "stats": {"con": 12}}, {"name": "Bren", "stats": {"con": 2}}]
    created = ok(sqlite_server.admin.post("/v1/parties", {"name": "Test", "ruleset": "dnd5e-2024", "members": members}))
    gm = sqlite_server.client(created["tokens"]["gm"], f"/v1/parties/{created['party']['id']}")
    assert (warned(created), ok(gm.get("/events"))["data"]) == ([("bren", 1)], created["events"])
    assert warned(ok(gm.patch("/members/ayla", {"stats": {"con": 3}}))) == [("ayla", 1)]
    assert warned(ok(gm.patch("/members/ayla", {"stats": {"con": 16}}))) == [("ayla", 0)]

    ok(gm.post("/actions", {"type": "set-status", "member": "ayla", "status": {"exhaustion": 2}}))
    tired = ok(gm.get("/members/ayla"))
    assert warned(ok(gm.put("/members/ayla", tired))) == []
    assert warned(ok(gm.put("/members/twin", tired))) == [("twin", 1)]
    assert warned(ok(gm.put("/members/ayla", tired | {"alive": False}))) == [("ayla", 1)]
