"""Reading a party's encounter tables, which are too large to go with the party."""

import msgspec

from waterskin.party.scene import PartyScene
from waterskin.rules.party_rules.encounters import Encounters
from waterskin.rules.seam.attachments import Attachments
from waterskin.service.core.calls import Answer, Call
from waterskin.service.core.pool import Cost, Pool
from waterskin.service.core.repository import PartyRepository
from waterskin.service.record import open_party


def _whole(packed: bytes, attachments: Attachments) -> bytes:
    scene = PartyScene(open_party(packed, attachments))
    return msgspec.json.encode((Encounters.of(scene) or Encounters()).whole(scene))


class EncounterTables:
    def __init__(self, repository: PartyRepository, pool: Pool) -> None:
        self._repository = repository
        self._pool = pool

    async def whole(self, party_id: str, call: Call) -> Answer:
        record, attachments, _ = await self._repository.read_whole(party_id, call)
        return Answer(await self._pool.run(Cost(party=record.party), _whole, bytes(record.party), attachments))
