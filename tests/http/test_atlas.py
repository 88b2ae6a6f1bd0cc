"""The atlas and its ways, as game masters and players read them."""

from tests.support.server import LARDER, ok, problem

ATLAS = {
    "places": [{"name": "Ash", "land": "town"}, {"name": "Birch", "land": "town"}, {"name": "Tomb", "secret": True}],
    "ways": [
        {"from": "Ash", "to": "Birch", "legs": [{"miles": 72}]},
        {"from": "Ash", "to": "Tomb", "legs": [{"miles": 24}]},
        {"from": "Tomb", "to": "Birch", "legs": [{"miles": 24}]},
    ],
}


def test_each_way_can_be_forecast_and_players_read_no_secret(server):
    party = server.party(LARDER, atlas=ATLAS, route={"at": "Ash"})
    ways = ok(party.gm.get("/ways?to=birch"))["data"]
    assert [(way["miles"], way["days"]) for way in ways] == [(48, 2), (72, 3)]
    for way in ways:
        answer = ok(party.gm.post("/forecast", {"steps": way["steps"], "until": "arrival", "trials": 2}))
        assert [day["arrived"] for day in answer["days"]].index(1) + 1 == way["days"]

    assert [way["miles"] for way in ok(party.player.get("/ways?to=Birch"))["data"]] == [72]
    assert ok(party.gm.get("/atlas?viewer=player")) == ok(party.player.get("/atlas")) != ok(party.gm.get("/atlas"))
    for path in ("", "/atlas", "/ways?to=Oak", "/ways?to=Tom"):
        assert "Tomb" not in party.player.get(path).text
    problem(party.player.get("/ways?to=Tomb"), 409)
    problem(party.gm.get("/ways"), 400)


def test_a_bad_atlas_is_a_400_that_loses_nothing(sqlite_server):
    party = sqlite_server.party(LARDER, atlas=ATLAS)
    before = ok(party.gm.get("/atlas"))
    refusal = party.gm.post("/actions", {"type": "set-atlas", "atlas": {"places": ATLAS["places"][:2]}})
    assert "no place called Tomb" in problem(refusal, 400)["detail"]
    assert ok(party.gm.get("/atlas")) == before
