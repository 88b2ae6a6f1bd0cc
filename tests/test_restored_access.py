"""Which tokens, webhooks and grants work after `waterskin restore`."""

from tests.support.backups import TWO, back_up, records, restore, waterskin
from tests.support.server import LARDER, ok, problem, running

GRANTS = ["forage", "hunt"]


def test_what_was_withdrawn_since_the_backup_stays_withdrawn(store_kind, tmp_path, sink):
    with running(store_kind, tmp_path, workers=0) as server:
        alone, linked, linked_later = (server.party(LARDER, members=TWO) for _ in range(3))
        scouts = linked.link("bren")
        tokens = {party: ok(party.gm.post("/tokens", {"role": "gm"})) for party in (alone, linked, linked_later)}
        ayla = ok(linked.gm.post("/tokens", {"role": "member", "member": "ayla", "may": GRANTS[:2]}))
        hooks = {each: ok(each.gm.post("/webhooks", {"url": sink, "secrets": True})) for each in (alone, scouts)}
        backup = back_up(server)
        linked_later.link("bren")
        for party, token in tokens.items():
            ok(party.gm.delete(f"/tokens/{token['id']}"))
        for party, webhook in hooks.items():
            ok(party.gm.delete(f"/webhooks/{webhook['id']}"))
        ok(linked.gm.patch(f"/tokens/{ayla['id']}", {"may": GRANTS[1:2]}))
        ok(linked.gm.post("/merge", {"party": scouts.id}))
        ok(scouts.gm.delete())

        told, _ = restore(server, backup)
        assert ("stay removed: 6." in told, "no later data" in told) == (True, False)
        for party, token in tokens.items():
            problem(party.using(token["token"]).get(), 401)
        assert [ok(party.gm.get("/webhooks"))["data"] for party in hooks] == [[], []]
        assert ok(server.client(ayla["token"]).get("/v1/whoami"))["may"] == GRANTS[1:2]
        assert [len(party.read()["members"]) for party in (alone, linked, linked_later)] == [2, 1, 2]


def test_a_deleted_party_returns_with_the_access_that_it_last_had(store_kind, tmp_path, sink):
    with running(store_kind, tmp_path, workers=0) as server:
        alone, linked = (server.party(LARDER, members=TWO) for _ in range(2))
        scouts = linked.link("bren")
        revoked = {party: ok(party.gm.post("/tokens", {"role": "gm"})) for party in (alone, linked)}
        kept, removed = (ok(alone.gm.post("/webhooks", {"url": sink, "secrets": True})) for _ in range(2))
        backup = back_up(server)
        for party, token in revoked.items():
            ok(party.gm.delete(f"/tokens/{token['id']}"))
        ok(alone.gm.delete(f"/webhooks/{removed['id']}"))
        for party in (alone, linked, scouts):
            ok(party.gm.delete())

        told, after_deletion = restore(server, backup)
        assert ("stay removed: 3." in told, "no later data" in told) == (True, False)
        for party, token in revoked.items():
            assert [each.get().status_code for each in (party.gm, party.using(token["token"]))] == [200, 401]
        assert [(each["id"], each["disabled"]) for each in ok(alone.gm.get("/webhooks"))["data"]] == [
            (kept["id"], False)
        ]

        # That file's note of the deletion still lists the webhook, and mustn't outweigh its later removal.
        ok(alone.gm.delete(f"/webhooks/{kept['id']}"))
        ok(alone.gm.delete())
        restore(server, after_deletion)
        restore(server, backup)
        assert ok(alone.gm.get("/webhooks"))["data"] == []


def test_what_a_deleted_party_withdrew_outlasts_a_backup_from_before_the_party(store_kind, tmp_path):
    with running(store_kind, tmp_path, workers=0) as server:
        server.party(LARDER)
        without_it, party = back_up(server), server.party(LARDER)
        revoked = ok(party.gm.post("/tokens", {"role": "gm"}))
        with_it = back_up(server)
        ok(party.gm.delete(f"/tokens/{revoked['id']}"))
        ok(party.gm.delete())
        for backup in (without_it, with_it):
            restore(server, backup)
        assert [each.get().status_code for each in (party.gm, party.using(revoked["token"]))] == [200, 401]


def test_with_no_later_data_the_host_is_told_and_no_webhook_sends_secrets(tmp_path, sink):
    with running("sqlite", tmp_path, workers=0) as server:
        party = server.party(LARDER)
        for secrets in (True, False):
            ok(party.gm.post("/webhooks", {"url": sink, "secrets": secrets}))
        told = waterskin("restore", back_up(server), "--data", tmp_path / "new")
    assert ("For 1 party, there was no later data" in told, "turned off: 1." in told) == (True, True)
    (record,) = records(tmp_path / "new" / "waterskin.db")
    assert [webhook["disabled"] for webhook in record["webhooks"]] == [True, False]


def test_a_restore_can_be_taken_back_with_all_its_tokens_and_webhooks(store_kind, tmp_path, sink):
    with running(store_kind, tmp_path, workers=0) as server:
        party = server.party(LARDER, members=TWO)
        old = ok(party.gm.post("/tokens", {"role": "gm"}))
        backup = back_up(server)
        tokens = [ok(party.gm.post("/tokens", {"role": role}))["token"] for role in ("gm", "player")]
        scouts, new_party = party.link("bren"), server.party(LARDER)
        for each in (party, scouts, new_party):
            ok(each.gm.post("/webhooks", {"url": sink, "secrets": True}))

        _, set_aside = restore(server, backup)
        problem(party.using(tokens[0]).get(), 401)
        ok(party.gm.delete(f"/tokens/{old['id']}"))
        told, _ = restore(server, set_aside)
        assert ("stay removed: 1." in told, "no later data" in told) == (True, False)
        assert [party.using(token).get().status_code for token in (*tokens, old["token"])] == [200, 200, 401]
        for each in (party, scouts, new_party):
            assert [webhook["disabled"] for webhook in ok(each.gm.get("/webhooks"))["data"]] == [False]
