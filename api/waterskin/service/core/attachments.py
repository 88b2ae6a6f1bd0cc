"""Loading a party's attachments, which the store keeps apart from its record."""

from collections.abc import Iterable

from cachetools import LRUCache

from waterskin.rules.seam.attachments import Attachments, hash_of
from waterskin.service.core.world_draft import key_of
from waterskin.service.record import Record
from waterskin.store.base import Store

_CHARACTERS_KEPT = 32 * 2**20


class AttachmentCache:
    """An attachment never changes, so nothing here goes stale."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._texts = LRUCache[str, str](_CHARACTERS_KEPT, getsizeof=len)

    async def load(self, party_id: str, record: Record, hashes: Iterable[str]) -> Attachments:
        """Any that is missing or damaged is left out, and `open_party` then refuses the party."""
        found, holder = {}, key_of(record.world) if record.world else party_id
        for key in hashes:
            if (text := self._texts.get(key)) is None:
                stored = await self._store.attachment(holder, key)
                if stored is None or hash_of(stored) != key:
                    continue
                text = self._texts[key] = stored.decode()
            found[key] = text
        return found
