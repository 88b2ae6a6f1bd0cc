"""Linked parties share one list of tokens, which is stored once, in a record of the campaign's own.

A campaign has the id of its first party, which is the id that its tokens hold. It outlives that party.
"""

from typing import Self

import msgspec

from waterskin.service.record import FORMAT, Campaign, Record, Token, open_campaign
from waterskin.store.base import NOT_A_PARTY, Store, Write

MOST_LINKED = 100


class CampaignDraft:
    """A campaign's record as it was loaded, with any changes that a commit will store."""

    def __init__(self, campaign_id: str, revision: int, stored: bytes | None) -> None:
        self.id = campaign_id
        self.record = open_campaign(stored) if stored else Campaign(format=FORMAT)
        self._revision, self._stored = revision, stored

    @classmethod
    async def load(cls, store: Store, campaign_id: str) -> Self:
        """A campaign that doesn't exist is empty."""
        stored = await store.load(key_of(campaign_id))
        return cls(campaign_id, stored.revision, stored.record)

    @classmethod
    async def of(cls, store: Store, record: Record) -> Self | None:
        return await cls.load(store, record.campaign) if record.campaign else None

    def forget(self, party_id: str) -> None:
        """A party is deleted, and the tokens whose own group it was. The campaign ends with its last party."""
        self.record.parties = [each for each in self.record.parties if each != party_id]
        self.record.tokens = [token for token in self.record.tokens if token.party != party_id]

    def write(self) -> Write:
        """If nothing has changed, the write only makes sure that no token has been revoked since it was loaded."""
        record = msgspec.json.encode(self.record) if self.record.parties else None
        return Write(key_of(self.id), self._revision, record, check_only=record == self._stored)


def key_of(campaign_id: str) -> str:
    return f"{NOT_A_PARTY}campaign-{campaign_id}"


def tokens_of(record: Record, campaign: CampaignDraft | None) -> list[Token]:
    """The list of the tokens that open a party, wherever it is kept."""
    return campaign.record.tokens if campaign else record.tokens
