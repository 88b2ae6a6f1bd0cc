"""Going through all that a store lists, without holding it all at once."""

from collections.abc import AsyncIterator

from waterskin.store.base import NOT_A_PARTY, Store

_PAGE = 200


async def pages_of_party_ids(store: Store, after: str = "", before: str = NOT_A_PARTY) -> AsyncIterator[list[str]]:
    while ids := await store.parties(after, _PAGE, before):
        yield ids
        after = ids[-1]


async def party_ids(store: Store, after: str = "", before: str = NOT_A_PARTY) -> AsyncIterator[str]:
    async for ids in pages_of_party_ids(store, after, before):
        for party_id in ids:
            yield party_id
