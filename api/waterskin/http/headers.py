"""The headers that are read from requests, and those on every answer."""

import hashlib
import re

from waterskin.rules.refusal import Invalid
from waterskin.service.auth.access import Credential
from waterskin.service.core.calls import IdempotencyKey
from waterskin.service.refusals import Unauthorized

MOST_KEY_CHARACTERS = 255
# In quotes or bare. Published in the schema.
KEY = f'^("[ -~]{{1,{MOST_KEY_CHARACTERS}}}"|[!-~]([ -~]{{0,{MOST_KEY_CHARACTERS - 2}}}[!-~])?)$'

# No cookie is ever used, so any origin may call.
COMMON_HEADERS = {
    "access-control-allow-origin": "*",
    "access-control-expose-headers": "ETag, Retry-After, Idempotent-Replayed, Location, Preference-Applied, "
    "Waterskin-After",
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
}
PREFLIGHT_HEADERS = {
    # A wildcard doesn't cover Authorization.
    "access-control-allow-headers": "Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match, "
    "Last-Event-ID, Prefer, *",
    # Without this, Chrome keeps a hosted Foundry from calling a server at home.
    "access-control-allow-private-network": "true",
    "access-control-max-age": "7200",
}

_TAG = re.compile(r'(W/)?"?([^",\s]+)"?')
_MINIMAL = re.compile(r'(^|,)\s*return\s*=\s*"?minimal\b', re.IGNORECASE)


def bearer(authorization: str | None) -> str:
    scheme, _, secret = (authorization or "").strip().partition(" ")
    if scheme.lower() != "bearer" or not secret.strip():
        raise Unauthorized("Send the admin key or a party's token in a header: `Authorization: Bearer TOKEN`.")
    return secret.strip()


def idempotency_key(
    header: str | None, credential: Credential, method: str, path: str, body: bytes
) -> IdempotencyKey | None:
    if header is None:
        return None
    key = header.strip(" \t")
    if not re.fullmatch(KEY, key):
        raise Invalid(f"use 1 to {MOST_KEY_CHARACTERS} ASCII characters, such as a UUID.", "Idempotency-Key")
    if len(key) > 2 and key[0] == key[-1] == '"':
        key = key[1:-1]
    scoped = hashlib.sha256(f"{credential.digest} {key}".encode()).hexdigest()
    fingerprint = hashlib.sha256(f"{method} {path!r} ".encode())
    fingerprint.update(body)
    return IdempotencyKey(scoped, fingerprint.digest())


def acceptable_versions(if_match: str | None) -> frozenset[str] | None:
    """None if any will do. A weak tag matches nothing; a tag whose quotes a shell has eaten still counts."""
    if if_match is None or if_match.strip() in ("*", ""):
        return None
    return frozenset(version for weak, version in _TAG.findall(if_match) if not weak)


def prefers_minimal(prefer: str | None) -> bool:
    return bool(_MINIMAL.search(prefer or ""))


def already_has(if_none_match: str | None, version: int) -> bool:
    return any(tag in ("*", str(version)) for _, tag in _TAG.findall(if_none_match or ""))
