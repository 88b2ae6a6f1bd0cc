"""Delivering webhooks: in order, at least once. Whoever holds an endpoint's lease is alone in posting to it."""

import logging
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from functools import partial
from typing import Any, NamedTuple

import msgspec
import standardwebhooks

from waterskin.party import Event
from waterskin.rules.refusal import Missing, NotAllowed
from waterskin.rules.seam.party_rule import Viewer
from waterskin.service.common.moments import moment
from waterskin.service.core import journal, typed_phrases
from waterskin.service.core.draft import Draft
from waterskin.service.core.repository import PartyRepository
from waterskin.service.record import DELIVERIES, Attempt, Record, Webhook, existing_record, open_without_attachments
from waterskin.service.webhooks import discord, discord_api
from waterskin.service.webhooks.connections import Connections
from waterskin.service.webhooks.posting import TIMEOUT_SECONDS, Outcome, Sender
from waterskin.service.webhooks.webhooks import find_webhook
from waterskin.store.base import Due

log = logging.getLogger(__name__)

_MINUTE, _HOUR = 60, 60 * 60
# These are the delays that Standard Webhooks suggests.
RETRY_SECONDS = (5, 5 * _MINUTE, 30 * _MINUTE, *(hours * _HOUR for hours in (2, 5, 10, 14, 20, 24)))
_ROUND_SECONDS = 1  # After this long the cursor is saved, so that a crash repeats few events.
_GONE = 410


class _Message(NamedTuple):
    last: journal.Entry
    body: bytes | None  # None if the endpoint wants nothing up to `last`


class Deliveries:
    """Works through the journal for each webhook that has fallen due."""

    def __init__(self, repository: PartyRepository, sender: Sender) -> None:
        self._repository = repository
        self._sender = sender
        self._connections = Connections()

    async def run(self, key: str, leased_until: float) -> None:
        """One round for one endpoint. If it is still behind afterwards, it falls due again."""
        party_id, _, webhook_id = key.partition("/")
        try:
            cursor, outcome = await self._post_in_turn(party_id, webhook_id, leased_until)
            await self._repository.work(party_id, partial(_settle, webhook_id, cursor, outcome, leased_until))
        except Missing:
            await self._repository.reschedule(party_id, Due(DELIVERIES, key, None))
        except NotAllowed as refusal:
            log.error("Party %s can't deliver its webhooks, and is tried again in a minute. %s", party_id, refusal)
            await self._repository.reschedule(party_id, Due(DELIVERIES, key, self._repository.clock() + _MINUTE))

    async def _post_in_turn(self, party_id: str, webhook_id: str, until: float) -> tuple[int, Outcome | None]:
        """If no connection comes free while the lease has time for a request, the webhook gets nowhere this round."""
        store = self._repository.store
        # The record isn't kept meanwhile, because thousands may be waiting and each may be large.
        tenant = existing_record(await store.load(party_id)).tenant(party_id)
        patience = until - self._repository.clock() - TIMEOUT_SECONDS - _ROUND_SECONDS
        try:
            connection = await self._connections.take(tenant, patience)
        except TimeoutError:
            return 0, None
        with connection:
            record = existing_record(await store.load(party_id))
            return await self._post(party_id, record, find_webhook(record, webhook_id), until)

    async def _post(self, party_id: str, record: Record, webhook: Webhook, until: float) -> tuple[int, Outcome | None]:
        """How far it got, and how the last request went."""
        clock, outcome = self._repository.clock, None
        cursor = max(webhook.cursor, record.first_kept() - 1)
        if webhook.disabled or max(webhook.retry_at or 0, webhook.not_before) > clock():
            return cursor, None
        post = partial(discord_api.post, self._sender) if webhook.format == "discord" else self._sender.post
        pause_at = clock() + _ROUND_SECONDS
        async with aclosing(self._messages(party_id, record, webhook, cursor)) as messages:
            async for last, body in messages:
                if body is not None:
                    # A request must end within the lease, or the next holder's could overtake it.
                    if clock() + TIMEOUT_SECONDS > until:
                        break
                    if webhook.rejected:
                        body = msgspec.json.encode(discord.stand_in())
                    # After a restore another event may get the same `seq`, but not the same time.
                    sender = f"{webhook.id}_{party_id}" if webhook.whole_campaign else webhook.id
                    message_id = f"msg_{sender}_{last.seq}_{int(last.at * 1000)}"
                    headers = _headers(message_id, body, webhook.secret, clock())
                    outcome = await post(webhook.url, body, headers)
                    if outcome.error:
                        break
                cursor = last.seq
                if clock() > pause_at or (outcome and (outcome.rest or webhook.rejected)):
                    break
        return cursor, outcome

    async def _messages(self, party_id: str, record: Record, webhook: Webhook, after: int) -> AsyncGenerator[_Message]:
        change: list[Event] = []
        report_of, source = None, {"party": party_id}
        if webhook.format == "discord":
            attachments = await self._repository.attachments.load(party_id, record, record.attachments)
            report_of = _reporter(record, typed_phrases.phrases_of(record, attachments.values()), webhook)
        elif webhook.whole_campaign:
            source["party_name"] = open_without_attachments(record.party).name
        viewer: Viewer = "gm" if webhook.secrets else "player"
        async for entries in journal.oldest_first(self._repository.store, party_id, record, viewer, after):
            for entry in entries:
                event = entry.opened()
                wanted = webhook.types is None or event.type in webhook.types
                if report_of is None:
                    yield _Message(entry, _as_json(source, event, entry.at) if wanted else None)
                    continue
                change.append(event)
                if entry.seq == entry.last_seq:
                    report = report_of(discord.without_echo(change) if webhook.whole_campaign else change)
                    yield _Message(entry, msgspec.json.encode(report) if report else None)
                    change = []


def _reporter(record: Record, phrases: list[str], webhook: Webhook) -> Callable[[list[Event]], dict[str, Any] | None]:
    party = open_without_attachments(record.party)
    return lambda change: discord.report(party.name, change, webhook.types, party.units, phrases)


def _as_json(source: dict[str, str], event: Event, at: float) -> bytes:
    data = source | msgspec.to_builtins(event)
    return msgspec.json.encode({"type": event.type, "timestamp": moment(at), "data": data})


def _headers(message_id: str, body: bytes, secret: str, now: float) -> dict[str, str]:
    seconds = int(now)
    return {
        "content-type": "application/json",
        "user-agent": "Waterskin",
        "webhook-id": message_id,
        "webhook-timestamp": str(seconds),
        "webhook-signature": standardwebhooks.Webhook(secret).sign(message_id, moment(seconds), body.decode()),
    }


async def _settle(webhook_id: str, cursor: int, outcome: Outcome | None, leased_until: float, draft: Draft) -> None:
    if draft.now >= leased_until:
        return  # Another worker may hold the lease by now, and a new due time would start a third.
    webhook = find_webhook(draft.record, webhook_id)
    if cursor > webhook.cursor:
        webhook.cursor, webhook.failures, webhook.retry_at = cursor, 0, None
    if outcome:
        _record_attempt(webhook, outcome, draft.now)
    waiting = webhook.cursor < draft.record.last_seq and not webhook.disabled
    draft.deliver_at(webhook, max(webhook.retry_at or draft.now, webhook.not_before) if waiting else None)


def _record_attempt(webhook: Webhook, outcome: Outcome, now: float) -> None:
    """A report is given up only once its stand-in has arrived.

    If Discord refuses the stand-in too, the report's words weren't the cause, so it is retried like any other failure.
    """
    was_stand_in = webhook.rejected
    webhook.last_attempt = Attempt(now, outcome.status, outcome.error)
    webhook.not_before = now + outcome.rest if outcome.rest else 0
    if not outcome.error:
        webhook.rejected = False
        webhook.left_out += was_stand_in
        return
    webhook.last_failure = webhook.last_attempt
    webhook.rejected = outcome.rejected and not was_stand_in
    if not webhook.rejected:
        webhook.failures += 1
        gone = outcome.status == _GONE or outcome.gone
        delay = None if gone else _delay(outcome, webhook.failures)
        webhook.disabled, webhook.retry_at = delay is None, delay and now + delay


def _delay(outcome: Outcome, failures: int) -> float | None:
    """Until the next try, or None to give up."""
    early = failures <= len(RETRY_SECONDS)
    if outcome.retry_after is not None:
        # An endpoint that asks to be tried again is alive, so it is never given up on; but it can't be pestered.
        return min(max(outcome.retry_after, 1 if early else _HOUR), RETRY_SECONDS[-1])
    return RETRY_SECONDS[failures - 1] if early else None
