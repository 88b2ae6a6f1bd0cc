"""Who is asking. A token names its party or campaign, so checking it needs no search."""

import hashlib
import hmac
import re
import secrets
from contextlib import suppress
from typing import Annotated, Literal, NamedTuple, TypeAlias

from msgspec import Meta, Struct, structs

from waterskin.party.permissions import Actor, Forbidden
from waterskin.rules.refusal import NotAllowed, Refusal
from waterskin.rules.seam.party_rule import Viewer
from waterskin.service.auth import forwards
from waterskin.service.auth.campaigns import CampaignDraft, tokens_of
from waterskin.service.auth.guesses import Guesses
from waterskin.service.common.ids import new_id
from waterskin.service.record import Maker, Record, Role, Sees, Token, existing_record, open_record
from waterskin.service.refusals import MemberLeft, NoSuchParty, Unauthorized
from waterskin.store.base import NOT_A_PARTY, Store, Stored

Rank: TypeAlias = Literal["admin", "gm", "member", "player"]

_RANKS: dict[Rank, int] = {"player": 0, "member": 1, "gm": 2, "admin": 3}
_NEEDS = {"member": "a game master's token or a member's", "gm": "a game master's token", "admin": "the admin key"}
_TOKEN = re.compile(r"ws_([0-9a-f]{1,64})_[0-9a-f]{40}")


class Identity(Struct):
    """Whom a credential belongs to."""

    role: Rank
    party: Annotated[str | None, Meta(description="The token's own group, or else the campaign's oldest.")]
    member: Annotated[str | None, Meta(description="The id of the member for whom it may act.")] = None
    may: Annotated[list[str], Meta(description="What the game master has granted to a member's token.")] = []
    name: Annotated[str | None, Meta(description="The token's name, which its events bear as `by`.")] = None
    public_url: Annotated[str | None, Meta(description="The server's address, if its owner has given one.")] = None
    sees: Sees = "all-groups"


class Credential(Struct, frozen=True):
    """A key or token as presented, which hasn't been found valid yet unless it is the admin's."""

    digest: str
    party: str | None  # the party or campaign that it claims to open
    admin: bool


class Caller(NamedTuple):
    """Somebody whose credential has been found valid."""

    role: Rank
    token: Token | None = None  # The admin has none.

    @property
    def viewer(self) -> Viewer:
        """Whether they may be told secrets. Everything that is sent to them goes by this."""
        return "gm" if self.role in ("gm", "admin") else "player"

    @property
    def name(self) -> str | None:
        return self.token.name if self.token else None

    @property
    def maker(self) -> Maker | None:
        return Maker(self.token.id, self.token.name) if self.token else None

    @property
    def only_group(self) -> str | None:
        """The one party that they may read, if they don't see the whole campaign."""
        return self.token.party if self.token and self.token.sees == "own-group" else None

    def sees(self, party_id: str) -> bool:
        return self.only_group in (None, party_id)

    def actor_in(self, party_id: str) -> Actor | None:
        """The member for whom they may act, if that member is in this party."""
        token = self.token
        return Actor(token.member, token.may) if token and token.member and token.party == party_id else None


ADMIN = Caller("admin")


class Admitted(NamedTuple):
    """A party's record, its campaign if it is linked, and who has been let in."""

    record: Record
    campaign: CampaignDraft | None
    caller: Caller


def digest(secret: str) -> str:
    # Tokens are long and random, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


def new_token(party_id: str, role: Role, name: str | None, now: float) -> tuple[Token, str]:
    """What to keep, and the secret to show once."""
    secret = f"ws_{party_id}_{secrets.token_hex(20)}"
    return Token(new_id(now), role, digest(secret), now, name), secret


def caller_among(tokens: list[Token], credential: Credential) -> Caller | None:
    if credential.admin:
        return ADMIN
    for token in tokens:
        if hmac.compare_digest(token.digest, credential.digest) and token.active:
            return Caller(token.role, token)
    return None


def require(role: Rank, needed: Rank) -> None:
    if _RANKS[role] < _RANKS[needed]:
        raise Forbidden(f"This needs {_NEEDS[needed]}, and the request has a {role} token.")


class Access:
    """Checks keys and tokens, and finds the role that they give."""

    def __init__(self, store: Store, admin_key: str) -> None:
        self._store = store
        self._admin_digest = digest(admin_key)
        self._guesses = Guesses(admin_key)

    def credential(self, secret: str, address: str = "") -> Credential:
        hashed, token = digest(secret), _TOKEN.fullmatch(secret)
        admin = hmac.compare_digest(hashed, self._admin_digest)
        if not token:
            self._guesses.count(hashed, address, right=admin)
        return Credential(hashed, token[1] if token else None, admin)

    async def identify(self, credential: Credential) -> Identity:
        if credential.admin:
            return Identity("admin", None)
        if credential.party:
            # Linking moves the tokens from the party to the campaign, so reading in this order can't miss them.
            stored = (await self._store.load(credential.party)).record
            campaign = (await CampaignDraft.load(self._store, credential.party)).record
            tokens = open_record(stored).tokens if stored and not campaign.parties else campaign.tokens
            if (caller := caller_among(tokens, credential)) and (token := caller.token):
                party = token.party or next(iter(campaign.parties), credential.party)
                return Identity(token.role, party, token.member, token.may, token.name, sees=token.sees)
            if any(hmac.compare_digest(each.digest, credential.digest) for each in tokens):
                raise MemberLeft
        if forwarded := await self._forwarded(credential):
            return await self.identify(forwarded)
        raise Unauthorized("That key or token isn't valid. It may have been revoked, or its party deleted.")

    async def tenant_of(self, party_id: str) -> str:
        """A party that is gone or can't be opened counts as a tenant of its own."""
        with suppress(Refusal):
            return existing_record(await self._store.load(party_id)).tenant(party_id)
        return party_id

    async def admit(self, credential: Credential, party_id: str, stored: Stored, needed: Rank) -> Admitted:
        """Opens a party's record for a caller, or raises the refusal that fits."""
        if record := _opened(credential, party_id, stored):
            campaign = await CampaignDraft.of(self._store, record)
            if caller := caller_among(tokens_of(record, campaign), credential):
                if not caller.sees(party_id):
                    raise Forbidden("This token sees only its own group. `/v1/whoami` says which that is.")
                require(caller.role, needed)
                return Admitted(record, campaign, caller)
        if forwarded := await self._forwarded(credential):
            return await self.admit(forwarded, party_id, stored, needed)
        await self.identify(credential)
        raise NoSuchParty

    async def _forwarded(self, credential: Credential) -> Credential | None:
        """The same token as a claim on another campaign, if it has followed its member there."""
        owner = await forwards.find(self._store, credential.digest) if credential.party else None
        return structs.replace(credential, party=owner) if owner and owner != credential.party else None


def _opened(credential: Credential, party_id: str, stored: Stored) -> Record | None:
    """Gives None for another party's token, which mustn't learn even that this party is damaged."""
    if stored.record is None or party_id.startswith(NOT_A_PARTY):
        return None
    if credential.admin or credential.party == party_id:
        return open_record(stored.record)
    try:
        record = open_record(stored.record)
    except NotAllowed:
        return None
    return record if record.campaign and record.campaign == credential.party else None
