"""What a revoked game master's token has left behind."""

from tests.support.server import LARDER, ok, problem

PAIR = LARDER | {"members": [{"id": "ayla", "name": "Ayla"}, {"id": "bren", "name": "Bren"}]}
DAILY = {"every_seconds": 86_400}


def left(party):
    found = ok(party.gm.get("/leftovers"))["data"]
    return [(each["kind"], each["name"], each["party"], each["made_by"]) for each in found]


def test_what_a_revoked_token_made_is_listed_until_it_is_removed_or_kept(sqlite_server, sink):
    party = sqlite_server.party(PAIR)
    scouts = party.link("bren")
    odo = ok(party.gm.post("/tokens", {"role": "gm", "name": "Odo"}))
    ok(party.gm.post("/webhooks", {"url": sink, "name": "Our own"}))
    spare = ok(party.using(odo["token"]).post("/tokens", {"role": "gm", "name": "Spare"}))
    ok(party.using(spare["token"]).post("/tokens", {"role": "member", "member": "ayla"}))
    ok(party.using(odo["token"]).put("/schedule", DAILY))
    ok(scouts.using(odo["token"]).post("/webhooks", {"url": sink, "secrets": True}))
    assert left(party) == []

    ok(party.gm.delete(f"/tokens/{odo['id']}"))
    elsewhere = [("schedule", None, party.id, "Odo"), ("webhook", "127.0.0.1", scouts.id, "Odo")]
    assert left(party) == [("token", "Spare", party.id, "Odo"), *elsewhere]
    ok(party.gm.delete(f"/tokens/{spare['id']}"))
    assert left(party) == [("token", "Ayla", party.id, "Spare"), *elsewhere]
    problem(party.player.get("/leftovers"), 403)

    ok(party.gm.post("/leftovers/keep"))
    assert left(party) == left(scouts) == []
    assert len(ok(scouts.gm.get("/webhooks"))["data"]) == 1
    assert ok(party.gm.get("/schedule"))["every_seconds"] == 86_400
