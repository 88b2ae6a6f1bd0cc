"""Goes through a restored store: new versions, due times, and no access that has been withdrawn since."""

import msgspec
from msgspec import Struct

from waterskin.service.auth.campaigns import key_of
from waterskin.service.common.party_ids import party_ids
from waterskin.service.core import characters
from waterskin.service.record import DELIVERIES, OWED, TICKS
from waterskin.service.restoring.plain_records import Plain, opened
from waterskin.service.restoring.rights import Comparison
from waterskin.store.base import Due, Store, Unavailable, Write


class Renewal(Struct):
    """What renewing a store did."""

    parties: int = 0
    withdrawn: int = 0  # tokens, webhooks and grants that had been removed since the backup
    unchecked: set[str] = set()  # parties with a token or webhook of which nothing later is known
    turned_off: int = 0  # such webhooks that get secrets


async def renew(store: Store, now: float, replaced: Store | None = None) -> Renewal:
    """Gives each party a version that it never had, and takes out again the access that `replaced` had taken out."""
    renewal, comparison = Renewal(), await Comparison.of(store, replaced, now)
    async for party_id in party_ids(store):
        await _renew_party(store, party_id, now, comparison, renewal)
    await comparison.write_ledger(store)
    # The index is kept with the due times, which a backup of Redis leaves out.
    await store.commit([Write(characters.BUILT, (await store.load(characters.BUILT)).revision, None)])
    await characters.build(store)
    return renewal


async def _renew_party(store: Store, party_id: str, now: float, comparison: Comparison, renewal: Renewal) -> None:
    stored = await store.load(party_id)
    record = opened(stored.record)
    if not {"version", "history"} <= record.keys():
        return  # A damaged party stays as it is.
    renewal.parties += 1
    # Nobody knows how far the version had got, but no party changes as often as once a millisecond.
    record["version"] = max(record["version"] + 1, int(now * 1000))
    record["history"]["versions"].append(record["version"])

    owner_id, writes = record.get("campaign") or party_id, []
    _check_webhooks(record, owner_id, party_id, comparison, renewal)
    if record.get("campaign"):
        shared = await store.load(key_of(owner_id))
        if campaign := opened(shared.record):
            _check_tokens(campaign, owner_id, party_id, comparison, renewal)
            writes.append(Write(key_of(owner_id), shared.revision, msgspec.json.encode(campaign)))
    else:
        _check_tokens(record, owner_id, party_id, comparison, renewal)

    write = Write(party_id, stored.revision, msgspec.json.encode(record), due=_due(record, party_id, now))
    if not await store.commit([write, *writes]):
        raise Unavailable("A party changed meanwhile. Stop every server and worker, and try again.")


def _check_tokens(holder: Plain, owner_id: str, party_id: str, comparison: Comparison, renewal: Renewal) -> None:
    for token in list(holder.get("tokens", [])):
        match comparison.fate(token, owner_id):
            case "withdrawn":
                holder["tokens"].remove(token)
                renewal.withdrawn += 1
            case "unknown":
                renewal.unchecked.add(party_id)
            case "kept" if token.get("role") == "player" and comparison.has_lost_sight(token):
                # The one group that it was left with may not be in the backup.
                holder["tokens"].remove(token)
                renewal.withdrawn += 1
            case "kept":
                _check_grants(token, comparison, renewal)


def _check_grants(token: Plain, comparison: Comparison, renewal: Renewal) -> None:
    if token.get("may"):
        left = comparison.grants_left(token)
        renewal.withdrawn += len(token["may"]) - len(left)
        token["may"] = left
    if comparison.has_lost_sight(token):
        token["sees"] = "own-group"
        renewal.withdrawn += 1


def _check_webhooks(record: Plain, owner_id: str, party_id: str, comparison: Comparison, renewal: Renewal) -> None:
    for webhook in list(record.get("webhooks", [])):
        match comparison.fate(webhook, owner_id, party_id):
            case "withdrawn":
                record["webhooks"].remove(webhook)
                renewal.withdrawn += 1
            case "unknown":
                renewal.unchecked.add(party_id)
                # It would post secrets before anybody had time to remove it again.
                if webhook.get("secrets") and not webhook.get("disabled"):
                    webhook["disabled"] = True
                    renewal.turned_off += 1


def _due(record: Plain, party_id: str, now: float) -> list[Due]:
    next_at = (record.get("schedule") or {}).get("next_at")
    due = [Due(queue, party_id, next_at) for queue in (TICKS, OWED)]
    for webhook in record.get("webhooks", []):
        behind = webhook["cursor"] < record.get("last_seq", 0) and not webhook.get("disabled")
        due.append(Due(DELIVERIES, f"{party_id}/{webhook['id']}", (webhook.get("retry_at") or now) if behind else None))
    return due
