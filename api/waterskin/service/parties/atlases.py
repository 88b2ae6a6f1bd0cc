"""Reading a party's whole atlas, and the ways through it."""

import msgspec

from waterskin.party.scene import PartyScene
from waterskin.party.secrets import party_for_players
from waterskin.rules.party_rules.atlas.rule import chart_for
from waterskin.rules.party_rules.route.ways import ways_to
from waterskin.rules.seam.attachments import Attachments
from waterskin.rules.seam.party_rule import Viewer
from waterskin.service.core.calls import Answer, Call
from waterskin.service.core.pool import Cost, Pool
from waterskin.service.core.repository import PartyRepository
from waterskin.service.record import open_party


def _scene(packed: bytes, attachments: Attachments, viewer: Viewer) -> PartyScene:
    party = open_party(packed, attachments)
    return PartyScene(party if viewer == "gm" else party_for_players(party))


def _whole(packed: bytes, attachments: Attachments, viewer: Viewer) -> bytes:
    atlas = chart_for(viewer, _scene(packed, attachments, viewer)).atlas
    return msgspec.json.encode(atlas)


def _ways(packed: bytes, attachments: Attachments, viewer: Viewer, to: str) -> bytes:
    return msgspec.json.encode(ways_to(to, _scene(packed, attachments, viewer)))


class Atlases:
    """Answers from the atlas as the caller may know it."""

    def __init__(self, repository: PartyRepository, pool: Pool) -> None:
        self._repository = repository
        self._pool = pool

    async def whole(self, party_id: str, call: Call) -> Answer:
        record, attachments, caller = await self._repository.read_whole(party_id, call)
        cost = Cost(party=record.party)
        return Answer(await self._pool.run(cost, _whole, bytes(record.party), attachments, caller.viewer))

    async def ways(self, party_id: str, to: str, call: Call) -> Answer:
        record, attachments, caller = await self._repository.read_whole(party_id, call)
        cost = Cost(party=record.party)
        return Answer(await self._pool.run(cost, _ways, bytes(record.party), attachments, caller.viewer, to))
