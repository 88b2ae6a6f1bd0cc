"""What spares a bot from reading everything, and the table's own dice."""

from tests.support.contract import example_party, validator
from tests.support.server import LARDER, ok, problem

PAIR = [{"id": "ayla", "name": "Ayla the Bold"}, {"id": "bren", "name": "Bren"}]


def seqs(page):
    return [event["seq"] for event in page["data"]], page["has_more"]


def test_one_member_is_read_by_id_or_name(sqlite_server):
    party = sqlite_server.party(LARDER, members=PAIR)
    ayla, bren = party.advance()["party"]["members"]
    assert [ok(party.player.get(f"/members/{typed}")) for typed in ("ayla the bold", "bren")] == [ayla, bren]
    problem(party.player.get("/members/cade"), 404)


def test_parties_are_found_by_a_members_external_id(server, request):
    actor = f'Actor."{request.node.name}" é'
    member = {"id": "ayla", "name": "Ayla", "external_id": actor}
    first = server.party(LARDER, members=[PAIR[1], member])
    server.party(LARDER, name=actor)
    second = server.party(LARDER, members=[member])

    def found(**query):
        headers = {"authorization": f"Bearer {server.admin.token}"}
        page = ok(server.anyone.get("/v1/parties", params={"external_id": actor, **query}, headers=headers))
        return [(each["id"], each["members"]) for each in page["data"]], page["has_more"]

    one, other = ((party.id, [member | {"alive": True}]) for party in (first, second))
    assert found() == ([one, other], False)
    assert found(limit=1) == ([one], True)
    assert found(limit=1, after=first.id) == ([other], False)


def test_the_journal_is_searched_from_either_end(server):
    party = server.party(LARDER, members=PAIR)
    party.act("note", text="First.", member="ayla")
    for _ in range(3):
        party.advance(366)
    party.act("note", text="Last.", member="ayla")
    last = party.act("note", text="Mine.", member="bren")["last_seq"]
    assert last == 3 * 366 + 3
    for query, expected in {
        "order=newest&limit=2": ([last, last - 1], True),
        "order=newest&after=3": ([2, 1], False),
        "type=note.added": ([1, last - 1, last], False),
        "type=note.added&limit=2": ([1, last - 1], True),
        "member=Ayla the Bold&limit=2": ([1, last - 1], False),
        "member=ayla&order=newest&limit=1": ([last - 1], True),
        f"member=ayla&order=newest&after={last - 1}": ([1], False),
        "member=bren&type=day.ended": ([], False),
    }.items():
        assert seqs(ok(party.player.get(f"/events?{query}"))) == expected, query
    ok(party.gm.delete("/members/bren"))
    assert seqs(ok(party.player.get("/events?member=bren"))) == ([last, last + 1], False)
    assert "day.ended" in problem(party.player.get("/events?type=day.endd"), 400)["detail"]


def test_a_change_can_be_answered_without_the_party(sqlite_server):
    party = sqlite_server.party(LARDER)
    first, again = (
        party.gm.post("/advance", {"days": 1}, prefer="return=minimal", idempotency_key="one") for _ in "12"
    )
    assert ok(first) == ok(again) == {"events": party.journal(), "last_seq": 1, "version": 2}
    validator({"$ref": "#/components/schemas/MinimalChange"}).validate(ok(first))
    assert (first.headers["etag"], first.headers["preference-applied"]) == ('"2"', "return=minimal")
    assert "party" not in ok(party.gm.post("/undo", prefer='wait=5, Return="minimal"'))
    assert "party" in ok(party.gm.post("/advance", {"days": 1}, prefer="return=representation"))
    # Tokens are shown only once, so an answer that holds some is never cut short.
    assert ok(party.gm.post("/split", {"members": ["ayla"]}, prefer="return=minimal"))["tokens"]["gm"]


def test_events_bear_the_name_of_the_token_that_caused_them(sqlite_server):
    party = sqlite_server.party(LARDER)
    bot = party.using(ok(party.gm.post("/tokens", {"role": "gm", "name": "The bot"}))["token"])
    ok(bot.post("/advance", {"days": 1}))
    ok(bot.post("/undo"))
    party.advance()
    assert [event["by"] for event in party.journal()] == ["The bot", "The bot", None]


def test_the_journal_says_what_undo_would_take_back(sqlite_server):
    party = sqlite_server.party(LARDER)
    assert ok(party.gm.get("/events"))["undo"] is None
    party.advance(2)
    party.advance(3)
    assert ok(party.gm.get("/events"))["undo"] == {"after_seq": 2, "hour": 48, "changes": 1}
    assert ok(party.gm.post("/undo"))["events"][0]["data"]["after_seq"] == 2


def test_the_table_is_asked_for_each_roll_and_nothing_changes_until_all_are_in(sqlite_server):
    party = sqlite_server.party(example_party("dnd5e-2014", "stock"), conditions={"water_ration": 0.5})
    body = {"days": 1, "table_dice": True, "rolls": []}
    for member, face in (("ayla", 1), ("bren", None)):
        refusal = problem(party.gm.post("/advance", body), 409)
        assert refusal["type"] == "urn:waterskin:roll-needed"
        assert refusal["roll"].items() >= {"member": member, "dice": "1d20", "target": 15}.items()
        assert (party.read()["version"], party.journal()) == (1, [])
        body["rolls"].append(face)
    rolled = [
        (event["member"], roll) for event in ok(party.gm.post("/advance", body))["events"] for roll in event["rolls"]
    ]
    assert [member for member, _ in rolled] == ["ayla", "bren"]
    assert rolled[0][1]["faces"] == [1]
