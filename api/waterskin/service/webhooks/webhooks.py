"""A party's webhooks. Each is a cursor into the journal, and a due time."""

import base64
import secrets
from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from waterskin.party.event_types import EventType
from waterskin.rules.input.fields import Input, Name
from waterskin.rules.input.reading import read
from waterskin.rules.refusal import Invalid, Missing, NotAllowed
from waterskin.service.common.ids import new_id
from waterskin.service.common.moments import moment
from waterskin.service.common.pagination import Page, Paging, page_of
from waterskin.service.core.calls import Answer, Call, answer, shown_once
from waterskin.service.core.draft import Draft
from waterskin.service.core.groups import other_groups
from waterskin.service.core.repository import PartyRepository
from waterskin.service.parties.tokens import Secret
from waterskin.service.record import Attempt, Record, Webhook, WebhookFormat
from waterskin.service.webhooks.posting import Sender

MOST_WEBHOOKS = 20

WebhookState = Literal["delivered", "delivering", "retrying", "disabled"]


class NewWebhook(Input, kw_only=True):
    """An address to which each later event is posted, in order, signed as Standard Webhooks."""

    url: Annotated[str, Meta(max_length=2000, extra_json_schema={"pattern": r"^ *[Hh][Tt][Tt][Pp][Ss]?://"})]
    types: Annotated[
        Annotated[list[EventType], Meta(min_length=1, max_length=200)] | None,
        Meta(description="Only these types of event. All of them if absent."),
    ] = None
    format: Annotated[WebhookFormat, Meta(description="`discord` posts one readable report for each change.")] = "json"
    name: Annotated[Name | None, Meta(description="What it is for, such as the name of a channel.")] = None
    secrets: Annotated[bool, Meta(description="It gets what only a game master may read. Else a player's view.")] = (
        False
    )
    whole_campaign: Annotated[bool, Meta(description="Every linked party gets a copy, with this id and secret.")] = (
        False
    )

    example = {"url": "http://127.0.0.1:9/waterskin", "types": ["day.ended", "member.died"]}


class AttemptView(Struct):
    """One try at a delivery."""

    at: datetime
    status: Annotated[int | None, Meta(description="The HTTP status, if there was an answer.")]
    error: Annotated[str | None, Meta(description="A sentence, if it failed.")]


class WebhookView(Struct):
    """A webhook, without its secret."""

    id: str
    url: str
    types: list[str] | None
    format: WebhookFormat
    created_at: datetime
    pending: Annotated[int, Meta(description="Events that it has yet to go through, of any type.")]
    failures: Annotated[int, Meta(description="In a row.")]
    disabled: Annotated[
        bool,
        Meta(description="It answered 410 (Discord: 401 or 404), or failed for three days. `retry` restarts it."),
    ]
    retry_at: datetime | None
    last_attempt: AttemptView | None
    last_failure: AttemptView | None
    name: str | None
    secrets: bool
    state: Annotated[WebhookState, Meta(description="It is `retrying` from a failure until a try succeeds.")]
    left_out: Annotated[int, Meta(description="Reports that Discord refused. `retry` on a working webhook resets it.")]
    whole_campaign: Annotated[bool, Meta(description="It is this party's copy of one that every group has.")]


class CreatedWebhook(WebhookView):
    """A new webhook, and the secret with which its deliveries are signed."""

    secret: Secret


def _attempt(attempt: Attempt | None) -> AttemptView | None:
    return AttemptView(moment(attempt.at), attempt.status, attempt.error) if attempt else None


def _state(webhook: Webhook, last_seq: int) -> WebhookState:
    if webhook.disabled:
        return "disabled"
    if webhook.cursor >= last_seq:
        return "delivered"
    return "retrying" if webhook.last_attempt and webhook.last_attempt.error else "delivering"


def show_webhook(webhook: Webhook, last_seq: int) -> WebhookView:
    return WebhookView(
        id=webhook.id,
        url=webhook.url,
        types=webhook.types,
        format=webhook.format,
        created_at=moment(webhook.created_at),
        pending=last_seq - webhook.cursor,
        failures=webhook.failures,
        disabled=webhook.disabled,
        retry_at=moment(webhook.retry_at) if webhook.retry_at else None,
        last_attempt=_attempt(webhook.last_attempt),
        last_failure=_attempt(webhook.last_failure),
        name=webhook.name,
        secrets=webhook.secrets,
        state=_state(webhook, last_seq),
        left_out=webhook.left_out,
        whole_campaign=webhook.whole_campaign,
    )


def find_webhook(record: Record, webhook_id: str) -> Webhook:
    for webhook in record.webhooks:
        if webhook.id == webhook_id:
            return webhook
    raise Missing("This party has no webhook with that id. The list of webhooks gives their ids.")


def _retry(webhook: Webhook, draft: Draft) -> None:
    if _state(webhook, draft.record.last_seq) in ("delivered", "delivering"):
        webhook.left_out = 0
    # Any other webhook is idle, due or being delivered, and waking it could put its events out of order.
    if webhook.disabled or (webhook.retry_at or 0) > draft.now:
        webhook.disabled, webhook.failures, webhook.retry_at = False, 0, None
        draft.deliver_at(webhook, draft.now)


class Webhooks:
    """Creates, lists, retries and removes a party's webhooks."""

    def __init__(self, repository: PartyRepository, sender: Sender) -> None:
        self._repository = repository
        self._sender = sender

    async def create(self, party_id: str, call: Call) -> Answer:
        # The host is looked up before the party's turn is taken, so that a slow name holds up no tick.
        await self._repository.read(party_id, call)
        new = read(call.json(), NewWebhook)
        url = new.url.strip()
        if not url.lower().startswith(("http://", "https://")):
            raise Invalid("write the whole address, starting with https:// or http://.", "url")
        await self._sender.check(url)

        async def edit(draft: Draft) -> Answer:
            record = draft.record
            if len(record.webhooks) >= MOST_WEBHOOKS:
                raise NotAllowed(f"A party has at most {MOST_WEBHOOKS} webhooks. Remove one first.")
            webhook = Webhook(
                id=new_id(draft.now),
                url=url,
                types=new.types,
                format=new.format,
                secret="whsec_" + base64.b64encode(secrets.token_bytes(32)).decode(),
                created_at=draft.now,
                cursor=record.last_seq,
                name=new.name,
                secrets=new.secrets,
                made_by=draft.caller.maker,
                whole_campaign=new.whole_campaign,
            )
            record.webhooks.append(webhook)
            for other in await other_groups(self._repository, draft, call) if new.whole_campaign else ():
                if len(other.record.webhooks) >= MOST_WEBHOOKS:
                    raise NotAllowed(f"{other.party.name} has {MOST_WEBHOOKS} webhooks, which is the most. Remove one.")
                other.record.webhooks.append(webhook.copy(other.record.last_seq))
            return shown_once(show_webhook(webhook, record.last_seq), secret=webhook.secret)

        return await self._repository.change(party_id, call, edit)

    async def list(self, party_id: str, call: Call, paging: Paging) -> Page[WebhookView]:
        record, _ = await self._repository.read(party_id, call)
        return page_of([show_webhook(webhook, record.last_seq) for webhook in record.webhooks], paging)

    async def retry(self, party_id: str, webhook_id: str, call: Call) -> Answer:
        async def edit(draft: Draft) -> Answer:
            for group, webhook in await self._copies(draft, webhook_id, call):
                _retry(webhook, group)
            return answer(show_webhook(find_webhook(draft.record, webhook_id), draft.record.last_seq))

        return await self._repository.change(party_id, call, edit)

    async def remove(self, party_id: str, webhook_id: str, call: Call) -> Answer:
        async def edit(draft: Draft) -> Answer:
            for group, webhook in await self._copies(draft, webhook_id, call):
                group.record.webhooks.remove(webhook)
                group.deliver_at(webhook, None)
            return Answer()

        return await self._repository.change(party_id, call, edit)

    async def _copies(self, draft: Draft, webhook_id: str, call: Call) -> Sequence[tuple[Draft, Webhook]]:
        """The webhook in each group that has it."""
        shared = find_webhook(draft.record, webhook_id).whole_campaign
        groups = [draft, *(await other_groups(self._repository, draft, call) if shared else ())]
        return [(group, webhook) for group in groups for webhook in group.record.webhooks if webhook.id == webhook_id]
