"""Making a restored store safe for callers who remember what came after its backup.

Records are edited as plain JSON, and keep their format, so that the release that made the backup still opens them.
"""

from typing import Any

import msgspec
from msgspec import Raw, Struct

from waterskin.service.auth.campaigns import key_of
from waterskin.store.base import Store, Unavailable, Write

_PAGE = 200


class Renewal(Struct):
    """What renewing a store did."""

    parties: int = 0
    withdrawn: int = 0  # tokens and webhooks that had been removed since the backup
    unchecked: int = 0  # parties whose later state is unknown, so that nothing of theirs was withdrawn


async def renew(store: Store, now: float, replaced: Store | None = None) -> Renewal:
    """Gives each party a version that it never had, and takes out again the access that `replaced` had taken out."""
    renewal, after = Renewal(), ""
    while ids := await store.parties(after, _PAGE):
        for party_id in ids:
            await _renew_party(store, party_id, now, replaced, renewal)
        after = ids[-1]
    return renewal


async def _renew_party(store: Store, party_id: str, now: float, replaced: Store | None, renewal: Renewal) -> None:
    stored = await store.load(party_id)
    record = _opened(stored.record)
    if not {"version", "history"} <= record.keys():
        return  # A damaged party stays as it is.
    renewal.parties += 1
    # Nobody knows how far the version had got, but no party changes as often as once a millisecond.
    record["version"] = max(record["version"] + 1, int(now * 1000))
    record["history"]["versions"].append(record["version"])
    campaign_key = key_of(record.get("campaign") or party_id)
    writes = []

    later, later_campaign = await _read(replaced, party_id), await _read(replaced, campaign_key)
    if later:
        renewal.withdrawn += _keep_only(record, "webhooks", later.get("webhooks", []))
    # Linking moves a party's tokens to its campaign, so they may be in either.
    tokens = [*later.get("tokens", []), *later_campaign.get("tokens", [])]
    if not (later_campaign or (later and not later.get("campaign"))):
        renewal.unchecked += 1
    elif record.get("campaign"):
        shared = await store.load(campaign_key)
        if (campaign := _opened(shared.record)) and (withdrawn := _keep_only(campaign, "tokens", tokens)):
            renewal.withdrawn += withdrawn
            writes.append(Write(campaign_key, shared.revision, msgspec.json.encode(campaign)))
    else:
        renewal.withdrawn += _keep_only(record, "tokens", tokens)

    if not await store.commit([Write(party_id, stored.revision, msgspec.json.encode(record)), *writes]):
        raise Unavailable("A party changed meanwhile. Stop every server and worker, and try again.")


def _keep_only(record: dict[str, Any], field: str, later: list[dict[str, Any]]) -> int:
    """Gives how many were dropped."""
    ids, before = {each["id"] for each in later}, record.get(field, [])
    record[field] = [each for each in before if each["id"] in ids]
    return len(before) - len(record[field])


async def _read(store: Store | None, key: str) -> dict[str, Any]:
    try:
        return _opened((await store.load(key)).record) if store else {}
    except Unavailable:
        return {}


def _opened(stored: bytes | None) -> dict[str, Any]:
    """Empty if it is missing or damaged. The party within it stays as bytes."""
    try:
        fields = msgspec.json.decode(stored or b"{}", type=dict[str, Raw])
        return {name: value if name == "party" else msgspec.json.decode(value) for name, value in fields.items()}
    except ValueError:
        return {}
