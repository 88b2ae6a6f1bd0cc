"""Attachments: large values that a party rule keeps apart from its state, such as an atlas.

An attachment is JSON text that never changes, and the rule's state holds only its hash. So playing a day never copies,
encodes or stores it. To change one, attach a new value and keep the new hash.
"""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from typing import Annotated, Any, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct

from waterskin.rules.refusal import TooMuch

S = TypeVar("S", bound=Struct)

Hash = Annotated[str, Meta(pattern="^[0-9a-f]{32}$")]
Attachments: TypeAlias = dict[str, str]  # JSON text, by its hash

MOST_ATTACHMENT_BYTES = 2 * 2**20
_SMALL = 16 * 2**10


class HasAttachments:
    """A party rule that has attachments. The party keeps each for as long as some rule names it."""

    __slots__ = ()

    def attachment_hashes(self) -> Iterable[str]:
        raise NotImplementedError


def hash_of(json: bytes) -> str:
    """Never change this: every stored attachment is found by it."""
    return blake2b(json, digest_size=16).hexdigest()


def attach(value: Struct, attachments: Attachments, at: str) -> str:
    """Adds a value to a scene's attachments, and returns its hash. `at` is its field in the request, for the error."""
    json = msgspec.json.encode(value)
    if len(json) > MOST_ATTACHMENT_BYTES:
        raise TooMuch(f"`{at}` may take {MOST_ATTACHMENT_BYTES // 2**20} MiB to store, and this would take more.")
    attachments.setdefault(key := hash_of(json), json.decode())
    return key


def attached(key: str, shape: type[S], attachments: Attachments) -> S:
    """The value is cached, and shared by every party that has it, so leave it as it is."""
    text = attachments[key]
    value: S = (_decode_small if len(text) <= _SMALL else _decode_large)(text, shape)
    return value


def _decode(text: str, shape: Any) -> Any:
    return msgspec.json.decode(text, type=shape)


# There are two caches, so that memory is bounded and large values never evict the many small ones.
_decode_small, _decode_large = lru_cache(maxsize=512)(_decode), lru_cache(maxsize=16)(_decode)


def named_by(rules: Iterable[object]) -> set[str]:
    return {key for rule in rules if isinstance(rule, HasAttachments) for key in rule.attachment_hashes()}
