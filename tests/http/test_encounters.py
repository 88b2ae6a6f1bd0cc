"""A table's way from pasted text to a stopped day, over HTTP."""

from tests.support.server import LARDER, ok, problem


def test_a_pasted_table_is_kept_stops_a_day_and_comes_back_with_undo(server):
    read = ok(server.anyone.post("/v1/rules/encounters/read", json={"text": "Fen\n1-5 2d4 eels\n6 <script>A hag"}))
    whole = {"checks": [{"at": [14], "dice": "1d6", "at_least": 1, "table": "Fen"}], "tables": read["tables"]}
    party = server.party(LARDER)
    assert ok(party.gm.get("/encounters")) == {"checks": [], "tables": []}
    party.act("set-encounters", encounters=whole)
    kept = ok(party.gm.get("/encounters"))
    assert kept["tables"] == read["tables"]
    assert party.act("set-encounters", encounters=kept)["events"] == []
    problem(party.player.get("/encounters"), 403)

    stopped = party.advance()["party"]["interrupted"]
    party.act("set-encounters", encounters=None)
    for _ in range(2):
        ok(party.gm.post("/undo"))
    assert party.advance()["party"]["interrupted"] == stopped
    assert party.act(**stopped["resume"])["party"]["hour"] == 24


def test_a_gap_is_refused_with_its_place(server):
    table = {"name": "Fen", "dice": "1d6", "rows": [{"from": 1, "to": 5, "text": "Eels"}]}
    refused = problem(server.admin.post("/v1/parties", LARDER | {"encounters": {"tables": [table]}}), 400)
    assert refused["field"] == "encounters.tables[0].rows"
