import re

import httpx
import pytest

from tests.support.programs import free_port
from tests.support.relay import answer_with
from tests.support.server import ADMIN_KEY, DESERT, LARDER
from waterskin_client import WaterskinError

PAGES_FOR_PEOPLE = {"getCompanionPage", "getDocsPage", "getFoundryManifest", "getFoundryModule", "getRoll20Script"}


def operations(openapi):
    return [(method.upper(), path, each) for path, at in openapi["paths"].items() for method, each in at.items()]


def ids(entries):
    return [entry["id"] for entry in entries]


def play(party):
    assert party.update(name="Dry Road")["party"]["name"] == party.get()["name"] == "Dry Road"
    assert ids(party.put_member("bran", name="Bran")["party"]["members"]) == ["ayla", "bran"]
    assert party.update_member("bran", name="Brân")["party"]["members"][1]["name"] == "Brân"
    assert party.advance(days=2)["party"]["hour"] == 48
    assert party.act({"type": "advance", "hours": 5})["party"]["hour"] == 53
    assert party.undo()["party"]["hour"] == 48
    assert [day["all_alive"] for day in party.forecast(days=2, trials=1)["days"]] == [1, 1]
    assert [event["hour"] for event in party.list_events() if event["type"] == "day.ended"] == [24, 48]
    assert ids(party.preview_split(members=["bran"])["other_party"]["members"]) == ["bran"]
    leavers = party.split(members=["bran"])["new_party"]
    assert ids(party.preview_merge(party=leavers["id"])["party"]["members"]) == ["ayla", "bran"]
    assert party.check_merge(party=leavers["id"]) is None
    assert ids(party.list_linked()) == [party.id]
    assert party.share_world()["events"] == []
    assert party.get_member("Ayla") == party.get()["members"][0]
    assert "advance" in party.get_actions()["actions"]
    assert ids(party.merge(party=leavers["id"])["party"]["members"]) == ["ayla", "bran"]
    assert ids(party.remove_member("bran")["party"]["members"]) == ["ayla"]


def journey(party):
    well, cave = "Salt & Sand #2?", {"name": "Cave", "secret": True}
    ways = [{"from": "Port", "to": to, "legs": [{"miles": 48}]} for to in (well, "Cave")]
    party.act({"type": "set-atlas", "atlas": {"places": [{"name": "Port"}, {"name": well}, cave], "ways": ways}})
    party.act({"type": "set-route", "route": {"at": "Port"}})
    assert [len(party.get_atlas(viewer=viewer)["places"]) for viewer in (None, "player")] == [3, 2]
    assert [way["miles"] for way in party.list_ways(to=well)["data"]] == [48]
    with pytest.raises(WaterskinError) as refusal:
        party.list_ways(to="Cave", viewer="player")
    assert refusal.value.status == 409
    tables = [{"name": "Plains", "rows": [{"from": 1, "text": "Wolves"}]}]
    party.act({"type": "set-encounters", "encounters": {"checks": [{"at": [9], "at_least": 1}], "tables": tables}})
    assert party.get_encounters()["tables"][0]["rows"][0]["text"] == "Wolves"
    interrupted = party.advance(days=1)["party"]["interrupted"]
    assert (interrupted["hour"], party.act(interrupted["resume"])["party"]["hour"]) == (48 + 9, 72)


def manage(party):
    assert party.set_schedule(every_seconds=3600, paused=True) == party.get_schedule()
    assert party.delete_schedule() is None
    webhook = party.create_webhook(url=f"http://127.0.0.1:{free_port()}/", types=["member.died"])
    assert ids(party.list_webhooks()) == [webhook["id"]] == [party.retry_webhook(webhook["id"])["id"]]
    party.delete_webhook(webhook["id"])
    assert ids(party.list_webhooks()) == []
    token = party.create_token(role="player")
    assert token["id"] in ids(party.list_tokens())
    assert party.update_token(token["id"], name="The bot")["name"] == "The bot"
    party.revoke_token(token["id"])
    assert token["id"] not in ids(party.list_tokens())
    assert party.keep_leftovers() is None
    assert party.list_leftovers() == {"data": []}


def ask(waterskin):
    assert waterskin.whoami().items() >= {"role": "admin", "party": None}.items()
    assert waterskin.simulate(party=LARDER, steps=[{"type": "advance", "days": 3}])["party"]["day"] == 3
    assert len(waterskin.forecast(party=LARDER, days=4, trials=1)["days"]) == 4
    assert waterskin.get_ruleset("harn")["id"] in ids(waterskin.list_rulesets())
    assert "stock" in ids(waterskin.list_supplies())
    assert "calendar" in ids(waterskin.list_party_rules())
    assert "desert" in ids(waterskin.list_starters())
    assert "rainforest" in ids(waterskin.list_climates())
    assert ids(waterskin.list_presets())
    assert len(waterskin.make_qr_code(text="Hi")["rows"]) == 21
    assert "ration" in ids(waterskin.list_items())
    assert waterskin.get_health() == waterskin.get_readiness() == {"status": "ok"}
    assert waterskin.get_metrics().startswith("# HELP")


def test_it_reaches_every_operation_under_a_path_prefix(connect, relay, server):
    waterskin = connect(relay.url)
    openapi = waterskin.get_openapi()
    party = waterskin.party(waterskin.create_party(LARDER)["party"]["id"])
    for check, subject in (play, party), (journey, party), (manage, party), (ask, waterskin):
        check(subject)
    copy = waterskin.import_party(party.export())["party"]
    party.delete()
    assert {party.id, copy["id"]} & set(ids(waterskin.list_parties())) == {copy["id"]}
    with pytest.raises(WaterskinError) as refusal:
        next(party.stream())
    assert refusal.value.status == 404
    for _, path, operation in operations(openapi):
        if path.startswith("/v1/rules/"):
            examples = operation["requestBody"]["content"]["application/json"]
            question = examples["example"]
            answer = waterskin.calculate(path.removeprefix("/v1/rules/"), **question)
            assert answer.keys() == server.anyone.post(path, json=question).json().keys()

    missed = set()
    for method, path, operation in operations(openapi):
        pattern = re.sub(r"\{\w+\}", "[^/]+", path)
        sent = [each for each in relay.requests if each.method == method and re.fullmatch(pattern, each.url.path)]
        takes_a_key = any(each["name"] == "Idempotency-Key" for each in operation.get("parameters", []))
        assert all(("idempotency-key" in each.headers) == takes_a_key for each in sent), path
        if not sent:
            missed.add(operation["operationId"])
    assert missed == PAGES_FOR_PEOPLE


def test_packs_a_journey_and_the_tables_dice_work_through_it(connect, server, request):
    waterskin, skins = connect(server.url), {"id": "skins", "item": "water", "unit": "gallon", "capacity": 2}
    created = waterskin.create_party(
        {
            "name": "The road",
            "ruleset": "dnd5e-2014",
            "members": [{"name": "Ayla", "stats": {"con": 12}, "external_id": request.node.name}],
            "supplies": {"items": [skins | {"quantity": 1}, {"id": "food", "item": "ration", "quantity": 5}]},
            "conditions": {"water_ration": 0.5},
            "route": {"legs": [{"miles": 30, "road": True}]},
        }
    )
    party = waterskin.party(created["party"]["id"])
    party.act({"type": "give", "id": "food", "quantity": 2, "to": "ayla"})
    assert list(party.act({"type": "refill"}, minimal=True)) == ["events", "last_seq", "version"]
    with pytest.raises(WaterskinError) as refusal:
        party.advance(days=1, table_dice=True)
    assert refusal.value.problem["roll"].items() >= {"member": "ayla", "dice": "1d20", "target": 15}.items()
    read = party.advance(days=1, table_dice=True, rolls=[1])["party"]
    assert (read["route"]["miles_left"], read["supplies"]["items"][0]["quantity"]) == (6, 1.5)
    assert party.get_member("ayla")["status"]["exhaustion"] == 1

    party.advance(days=1)
    assert [event["hour"] for event in party.list_events(type="day.ended", order="newest", page_size=1)] == [48, 24]
    assert ids(waterskin.list_parties(external_id=request.node.name)) == [party.id]


@pytest.mark.parametrize("ended", ["revoked", "deleted"])
def test_a_stream_says_whether_its_token_or_its_party_went(connect, server, ended):
    stored = server.party(LARDER)
    stored.advance()
    stream = connect(server.url, stored.tokens["player"]).party(stored.id).stream(after=0)
    next(stream)
    player = stored.gm.get("/tokens").json()["data"][1]["id"]
    stored.gm.delete(f"/tokens/{player}" if ended == "revoked" else "")
    with pytest.raises(WaterskinError) as refusal:
        next(stream)
    assert (refusal.value.status, refusal.value.ended) == (401, ended)


def test_the_journal_comes_page_after_page(connect, relay, server):
    stored = server.party(LARDER)
    for _ in range(3):
        stored.advance(366)
    party = connect(relay.url).party(stored.id)
    assert list(party.list_events()) == stored.journal()
    assert len(relay.requests) > 1
    assert list(party.list_events(after=1090)) == stored.journal()[1090:]


def test_a_list_comes_page_after_page(connect, relay, server):
    def first_page_of_two(forward):
        return httpx.Response(200, json={"data": forward().json()["data"][:2], "has_more": True})

    relay.mishaps.append(first_page_of_two)
    assert list(connect(relay.url).list_rulesets()) == server.anyone.get("/v1/rulesets").json()["data"]
    assert len(relay.requests) == 2


def test_what_a_newer_server_adds_passes_through(connect, relay):
    change = {"party": {"ruleset": "dune", "spice": 3}, "events": [{"seq": 1, "type": "worm.came"}], "omens": []}
    relay.mishaps.append(answer_with(200, json=change))
    assert connect(relay.url).party("any").act({"type": "ride"}) == change


def test_a_write_can_insist_on_a_version(connect, server):
    party = connect(server.url).party(server.party(LARDER).id)
    version = party.get()["version"]
    party.advance(days=1, if_match=version)
    with pytest.raises(WaterskinError) as refusal:
        party.advance(days=1, if_match=version)
    assert (refusal.value.status, party.get()["day"]) == (412, 1)


@pytest.mark.parametrize("member", ["", ".", "..", "../schedule"])
def test_an_id_never_names_another_address(connect, relay, server, member):
    with pytest.raises(WaterskinError, match="isn't an id"):
        connect(relay.url).party(server.party(DESERT).id).remove_member(member)
    assert relay.requests == []


@pytest.mark.parametrize("member", ["ayla?", "ayla#", "%61yla"])
def test_an_id_stays_text(connect, server, member):
    party = connect(server.url).party(server.party(DESERT).id)
    with pytest.raises(WaterskinError):
        party.remove_member(member)
    assert ids(party.get()["members"]) == ["ayla"]


def test_an_address_and_a_token_work_as_they_were_pasted(connect, relay):
    assert connect(f" {relay.url}/#party\n", f" {ADMIN_KEY}\r\n").whoami()["role"] == "admin"


@pytest.mark.parametrize("url", ["localhost:8640", "", "http://localhost:port"])
def test_a_bad_address_is_named(connect, url):
    with pytest.raises(WaterskinError, match="http://localhost:8640"):
        connect(url)


def test_a_bad_token_is_refused_and_not_quoted(connect, server):
    with pytest.raises(WaterskinError, match=r"^The token may hold only printable ASCII characters\.$"):
        connect(server.url, "two\nlines")


@pytest.mark.parametrize("value", [float("nan"), {110}])
def test_what_json_cant_carry_is_the_same_error(connect, relay, value):
    with pytest.raises(WaterskinError) as failure:
        connect(relay.url).party("any").act({"type": "set-conditions", "conditions": {"temperature_f": value}})
    assert (failure.value.problem["type"], relay.requests) == ("urn:waterskin:client:invalid", [])


def test_a_forecast_gives_its_odds_first_and_its_advice_can_be_followed(connect, server):
    members = [{"name": "Ay\u2028la"}]
    party = connect(server.url).party(server.party(LARDER, supplies={}, members=members).id)
    heard = []
    answer = party.forecast(days=3, trials=5, on_progress=heard.append)
    (odds,) = [each["odds"] for each in heard if "odds" in each]
    assert (odds["days"], odds["days"][-1]["nobody_short"], "advice" in odds) == (answer["days"], 0, False)
    party.act({"type": "batch", "actions": answer["advice"][0]["steps"]})
    assert party.forecast(days=3, trials=5)["trouble"] is None
    with pytest.raises(WaterskinError, match="days"):
        party.forecast(days=0, on_progress=heard.append)
