"""A bot with a game master's token can read the party as players do."""

from tests.support.server import LARDER, ok


def test_a_game_master_can_read_the_players_view(sqlite_server):
    party = sqlite_server.party(LARDER, route={"legs": [{"land": "hills", "miles": 40}], "secret": True})
    assert ok(party.gm.get("?viewer=player")) == ok(party.player.get()) != ok(party.gm.get())
    # A slip mustn't give the secrets to a bot that is about to post them.
    for query in "?viewer=gm", "?veiwer=player":
        assert party.gm.get(query).status_code == party.player.get(query).status_code == 400
