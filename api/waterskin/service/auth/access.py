"""Who is asking. A token names its party, so checking it needs no read beyond that party's own record."""

import hashlib
import hmac
import re
import secrets
from typing import Literal, TypeAlias

from msgspec import Struct

from waterskin.service.common.ids import new_id
from waterskin.service.record import Record, Role, Token, open_record
from waterskin.service.refusals import Forbidden, NoSuchParty, Unauthorized
from waterskin.store.base import Store

Rank: TypeAlias = Literal["admin", "gm", "player"]

_RANKS: dict[Rank, int] = {"player": 0, "gm": 1, "admin": 2}
_NEEDS = {"gm": "a game master's token", "admin": "the admin key"}
_TOKEN = re.compile(r"ws_([0-9a-f]{1,64})_[0-9a-f]{40}")


class Identity(Struct):
    """Whom a credential belongs to."""

    role: Rank
    party: str | None


class Credential(Struct, frozen=True):
    """A key or token as presented, which hasn't been found valid yet unless it is the admin's."""

    digest: str
    party: str | None  # the one that it claims to open
    admin: bool


def digest(secret: str) -> str:
    # Tokens are long and random, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


def new_token(party_id: str, role: Role, name: str | None, now: float) -> tuple[Token, str]:
    """What to keep, and the secret to show once."""
    secret = f"ws_{party_id}_{secrets.token_hex(20)}"
    return Token(new_id(now), role, digest(secret), now, name), secret


def role_in(record: Record | None, credential: Credential) -> Rank | None:
    if credential.admin:
        return "admin"
    for token in record.tokens if record else ():
        if hmac.compare_digest(token.digest, credential.digest):
            return token.role
    return None


def require(role: Rank, needed: Rank) -> None:
    if _RANKS[role] < _RANKS[needed]:
        raise Forbidden(f"This needs {_NEEDS[needed]}, and the request has a {role} token.")


class Access:
    """Checks keys and tokens, and finds the role that they give."""

    def __init__(self, store: Store, admin_key: str) -> None:
        self._store = store
        self._admin_digest = digest(admin_key)

    def credential(self, secret: str) -> Credential:
        hashed, token = digest(secret), _TOKEN.fullmatch(secret)
        return Credential(hashed, token[1] if token else None, hmac.compare_digest(hashed, self._admin_digest))

    async def identify(self, credential: Credential) -> Identity:
        if credential.admin:
            return Identity("admin", None)
        stored = (await self._store.load(credential.party)).record if credential.party else None
        if role := role_in(open_record(stored) if stored else None, credential):
            return Identity(role, credential.party)
        raise Unauthorized("That key or token isn't valid. It may have been revoked, or its party deleted.")

    async def admit(self, credential: Credential, record: Record | None, needed: Rank) -> tuple[Record, Rank]:
        """The record and the caller's role in it, or the refusal that fits."""
        role = role_in(record, credential)
        if record is None or role is None:
            await self.identify(credential)
            raise NoSuchParty
        require(role, needed)
        return record, role
