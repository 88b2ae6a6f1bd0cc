"""House rules over HTTP: the presets, a mistake's answer, and undoing a change of rules."""

from tests.support.server import ok


def test_each_preset_is_listed_with_its_credit_and_makes_a_party(server):
    presets = ok(server.admin.get("/v1/presets"))["data"]
    assert [(each["id"], each["licence"], bool(each["credit"])) for each in presets] == [
        ("starter", "Waterskin's own", False),
        ("wwn", "CC0 1.0", True),
        ("d20", "Figures only, in our own words", True),
        ("cairn", "CC BY-SA 4.0", True),
    ]
    for each in presets:
        party = server.party(ruleset="custom", options={"preset": each["id"]}, members=[{"name": "Ayla"}])
        assert party.read()["options"]["rule"] == each["rule"]


def test_a_mistake_in_an_edit_is_a_400_and_changes_nothing(server):
    party = server.party(ruleset="custom", members=[{"name": "Ayla"}])
    before = party.read()
    answer = party.gm.patch("", {"options": {"rule": {"tracks": {"fatigue": {"fatal_at": "5 + con_sve"}}}}})
    assert answer.status_code == 400
    assert "`options.rule.tracks.fatigue.fatal_at`" in answer.text
    assert "Did you mean `con_save`?" in answer.text
    assert party.read() == before


def test_a_change_of_rules_is_undone(server):
    party = server.party()
    party.advance()
    before = party.read()
    ok(party.gm.post("/actions", {"type": "change-rules", "ruleset": "custom", "options": {"preset": "cairn"}}))
    assert party.read()["members"][0]["status"] == {"tracks": {"fatigue": 0}}
    ok(party.gm.post("/undo", {}))
    assert party.read() | {"version": 0} == before | {"version": 0}
