"""Players who lead their own group, and who see no other."""

import pytest

from tests.support.contract import validator
from tests.support.server import ok, problem

OWN = {"sees": "own-group"}
PLACES = [{"name": name} for name in ("Town", "Ford", "Mine")]
WAYS = [
    {"from": "Town", "to": "Ford", "legs": [{"miles": 48}]},
    {"from": "Ford", "to": "Mine", "legs": [{"miles": 24}]},
]
OPEN = {"places": PLACES, "ways": WAYS}
WITH_SECRETS = {
    "places": [{"name": "Lair", "secret": True}, *PLACES],
    "ways": [
        {"from": "Town", "to": "Mine", "name": "the tunnel", "secret": True, "legs": [{"miles": 1}]},
        {"from": "Ford", "to": "Lair", "legs": [{"miles": 1}]},
        {"from": "Lair", "to": "Mine", "legs": [{"miles": 1}]},
        *WAYS,
    ],
}


def in_town(server, atlas=OPEN, **changes):
    members = [{"id": name.lower(), "name": name} for name in ("Ayla", "Bren")]
    return server.party(
        {"name": "Town", "ruleset": "none", "members": members, "atlas": atlas, "route": {"at": "Town"}} | changes
    )


def act(caller, type, **fields):
    return caller.post("/actions", {"type": type, **fields})


def test_a_leader_chooses_the_way_the_pace_and_the_rations(sqlite_server):
    party = in_town(sqlite_server)
    ayla = party.member("ayla", may=["lead"])
    schemas = ok(ayla.get("/actions"))["actions"]

    def lead(type, **fields):
        validator(schemas[type]).validate({"type": type, **fields})
        return ok(act(ayla, type, **fields))

    assert [(each["by"], each["text"]) for each in lead("go", to="Mine")["events"]] == [
        ("Ayla", "The party makes for Mine.")
    ]
    lead("set-route", route={"pace": "slow"})
    assert lead("set-conditions", conditions={"food_ration": 0.5})["party"]["conditions"]["food_ration"] == 0.5
    assert party.read()["hour"] == 0
    ok(party.gm.post("/advance", {"days": 1}))
    lead("halt")
    ok(party.gm.post("/advance", {"days": 1}))
    assert lead("turn-back")["party"]["route"]["miles_left"] == 18  # one slow day's march

    before = party.read()
    for route in (None, {"at": "Mine"}, {"pace": "fast", " Miles_per_day": 99}, {"secret": False}, '{"at": "Mine"}'):
        problem(act(ayla, "set-route", route=route), 403)
    problem(act(ayla, "set-conditions", conditions={"water_at_hand": True}), 403)
    problem(act(ayla, "set-conditions", member="bren", conditions={"food_ration": 0}), 403)
    problem(act(ayla, "travel", resume=True), 403)
    assert party.read() == before


@pytest.mark.parametrize("choice", [{"type": "go", "to": "Town"}, {"type": "turn-back"}])
@pytest.mark.parametrize("halt", [{"type": "set-route", "route": {"halted": True}}, {"type": "halt", "for_hours": 24}])
def test_a_leader_ends_their_own_halt_but_not_the_game_masters(sqlite_server, halt, choice):
    party = in_town(sqlite_server)
    ayla = party.member("ayla", may=["lead"])

    def miles_left_next_day():
        return ok(party.gm.post("/advance", {"days": 1}))["party"]["route"]["miles_left"]

    ok(act(ayla, "go", to="Ford"))
    assert not ok(act(ayla, "halt"))["party"]["route"]["held"]
    ok(act(ayla, "go", to="Mine"))
    assert miles_left_next_day() == 48

    ok(act(ayla, "halt"))
    ok(act(party.gm, **halt))
    ok(act(ayla, "halt"))
    chosen = ok(act(ayla, **choice))
    assert (chosen["party"]["route"]["held"], "halt ends" in chosen["events"][0]["text"]) == (True, True)
    assert miles_left_next_day() == 24
    if halt["type"] == "set-route":
        ok(act(party.gm, "set-route", route={"halted": False}))
    assert miles_left_next_day() == 0


def test_those_who_stayed_behind_can_be_led_on(sqlite_server):
    party = in_town(sqlite_server)
    party.act("go", to="Mine")
    rear = party.link("bren", stay=True)
    assert not ok(act(rear.member("bren", may=["lead"]), "go", to="Ford"))["party"]["route"]["halted"]


def test_a_leader_goes_as_if_the_atlas_had_no_secrets(sqlite_server):
    def tried(atlas):
        ayla = in_town(sqlite_server, atlas).member("ayla", may=["lead"])
        tries = [{"to": "Lair"}, {"to": "Mine", "via": "Lair"}, {"to": "Mine", "via": "the tunnel"}]
        refusals = [act(ayla, "go", **each).json() for each in tries]
        return refusals, ok(act(ayla, "go", to="Mine"))["party"]["route"]

    refusals, route = tried(WITH_SECRETS)
    assert (refusals, route) == tried(OPEN)
    assert ([each["status"] for each in refusals], route["miles_left"]) == ([409] * 3, 72)


@pytest.mark.parametrize(
    ("setting_out", "miles_to_the_ford"),
    [
        ({"type": "go", "to": "Lair", "via": "Town to Ford"}, 24),  # on along the way that they know
        ({"type": "set-route", "route": {"secret": True, "legs": [{"miles": 25}, {"place": "Ford"}]}}, 24 + 48),
    ],
)
def test_a_leader_on_a_secret_route_takes_only_roads_that_are_known(sqlite_server, setting_out, miles_to_the_ford):
    party = in_town(sqlite_server, WITH_SECRETS)
    ok(party.gm.post("/actions", setting_out))
    ok(party.gm.post("/advance", {"days": 1}))
    ok(act(party.member("ayla", may=["lead"]), "go", to="Ford"))
    assert party.read()["route"]["miles_left"] == miles_to_the_ford


def test_a_known_way_keeps_its_secret_ground(sqlite_server):
    way = {"from": "Town", "to": "Ford", "legs": [{"miles": 48, "region": "Mire"}]}
    party = in_town(
        sqlite_server, {"regions": [{"name": "Mire", "land": "swamp", "secret": True}], "places": PLACES, "ways": [way]}
    )
    assert "Mire" not in act(party.member("ayla", may=["lead"]), "go", to="Ford").text
    assert party.read()["route"]["legs"][1]["land"] == "swamp"


def test_the_group_that_a_token_sees_is_its_members_or_the_one_it_was_made_for(sqlite_server):
    party = in_town(sqlite_server)
    ayla, player = party.member("ayla", **OWN).token, ok(party.gm.post("/tokens", {"role": "player", **OWN}))
    problem(party.gm.post("/tokens", {"role": "gm", **OWN}), 409)

    def seen(token):
        found = [each for each in (party, scouts) if each.using(token).get("/events").is_success]
        for each in found:
            assert [group["id"] for group in ok(each.using(token).get("/linked"))["data"]] == [one.id for one in found]
        assert ok(sqlite_server.client(token).get("/v1/whoami"))["party"] == found[0].id
        return found

    headers = {"authorization": f"Bearer {ayla}"}
    with sqlite_server.anyone.stream("GET", f"{party.path}/stream", headers=headers) as stream:
        scouts = party.link("ayla")
        ok(act(party.gm, "note", text="While she was away."))
        assert b"away" not in stream.read()
    assert (seen(ayla), seen(player["token"])) == ([scouts], [party])
    ok(party.gm.post("/undo", {}))
    assert (seen(ayla), seen(player["token"])) == ([party], [party])
    ok(scouts.gm.patch(f"/tokens/{player['id']}", {"name": "Town", **OWN}))
    assert seen(player["token"]) == [party]
    ok(scouts.gm.patch(f"/tokens/{player['id']}", {"sees": "all-groups"}))
    assert seen(player["token"]) == [party, scouts]


def test_a_group_that_is_behind_learns_nothing_of_one_ahead(sqlite_server):
    party = in_town(sqlite_server, weather={"climate": "temperate"})
    bren, scouts = party.member("bren", **OWN), party.link("ayla")
    schedule = {"every_seconds": 86_400}
    ok(scouts.gm.put("/schedule", schedule))
    ok(party.gm.put("/schedule", schedule | {"paused": True}))

    def known():
        return [ok(bren.get(path)) for path in ("", "/events", "/linked")]

    before = known()
    ok(scouts.gm.post("/advance", {"days": 3}))
    assert known() == before
    ok(party.gm.put("/schedule", schedule | {"whole_campaign": True}))
    assert [ok(each.get("/schedule"))["level_at_hour"] for each in (party.player, bren)] == [72, None]
