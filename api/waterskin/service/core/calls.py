"""What the service needs to know of a request, and what it answers."""

import zlib
from typing import Any

import msgspec
from msgspec import Struct

from waterskin.service.auth.access import Credential, Rank
from waterskin.service.common.bodies import decode
from waterskin.service.common.compression import compress
from waterskin.service.refusals import KeyReused, Stale
from waterskin.store.base import Receipt


class Answer(Struct):
    """JSON, and the version of the party in it."""

    body: bytes = b""
    version: int | None = None
    for_replay: bytes | None = None  # the body without its secrets, if it has any
    replayed: bool = False
    minimal: bool = False


class _Kept(Struct, array_like=True):
    fingerprint: bytes
    body: bytes
    version: int | None
    compressed: bool = False


class IdempotencyKey(Struct):
    """An idempotency key, scoped to its caller, and a hash of the request that it came with."""

    key: str
    fingerprint: bytes

    def receipt(self, answer: Answer, party_id: str | None) -> Receipt:
        body = compress(answer.for_replay or answer.body)
        kept = _Kept(self.fingerprint, body, answer.version, compressed=True)
        return Receipt(self.key, msgspec.msgpack.encode(kept), party_id)

    def replay(self, receipt: bytes) -> Answer:
        kept = msgspec.msgpack.decode(receipt, type=_Kept)
        if kept.fingerprint != self.fingerprint:
            raise KeyReused("This `Idempotency-Key` came with another request before. Use a new key for a new request.")
        return Answer(zlib.decompress(kept.body) if kept.compressed else kept.body, kept.version, replayed=True)


class Call(Struct):
    """What the service needs to know of a request."""

    credential: Credential
    body: bytes = b""
    idempotency_key: IdempotencyKey | None = None
    if_match: frozenset[str] | None = None  # the versions that the caller will accept
    needs: Rank = "admin"  # The operation declares this weakest role that may make the call.
    minimal: bool = False  # The caller doesn't want the party back after a change.
    as_player: bool = False  # The caller wants to read only what players may.

    def check_version(self, version: int) -> None:
        if self.if_match is not None and str(version) not in self.if_match:
            raise Stale(f'The party has changed: its `ETag` is now "{version}". Read it again, then retry.')

    def json(self) -> Any:
        return decode(self.body)


def answer(value: Any) -> Answer:
    return Answer(msgspec.json.encode(value))


def shown_once(view: Struct, **secrets: str) -> Answer:
    """A view with its secrets added. What is kept for a replay has null in their place."""
    fields, encode = msgspec.structs.asdict(view), msgspec.json.encode
    return Answer(encode(fields | secrets), for_replay=encode(fields | dict.fromkeys(secrets)))
