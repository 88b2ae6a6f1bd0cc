"""Tokens and webhooks."""

from functools import partial

from waterskin.http.operation import RequestContext, Routes
from waterskin.http.qr_codes import QrCode, QrText, qr_code
from waterskin.http.routes.parties import PARTY
from waterskin.rules.input.reading import read
from waterskin.service.auth.access import Identity
from waterskin.service.common.pagination import Page, Paging
from waterskin.service.core.calls import Answer
from waterskin.service.parties.leftovers import Leftover, LeftoverList
from waterskin.service.parties.tokens import CreatedToken, NewToken, TokenChanges, TokenView
from waterskin.service.webhooks.webhooks import CreatedWebhook, NewWebhook, WebhookView

routes = Routes("Sharing", "Who may read or run a party, and who is told what happens to it.")

_LEFTOVERS = LeftoverList([Leftover(kind="schedule", party="019b59d3a1c04e7f2b6d", made_by="Odo's laptop")])


@routes.add("GET", "/v1/whoami", needs="player", answer=Identity)
async def whoami(context: RequestContext) -> Identity:
    """Find out what a key or token is for.

    Its role, its party's id, and for a member's token the member. The admin key has no party.
    """
    identity = await context.service.access.identify(context.call.credential)
    identity.public_url = context.site.public_url and context.address()
    return identity


@routes.add("POST", f"{PARTY}/tokens", needs="gm", body=NewToken, answer=CreatedToken, status=201, server_only=True)
async def create_token(context: RequestContext) -> Answer:
    """Create a token.

    Only its hash is stored, so it is shown this once.
    """
    return await context.service.tokens.create(context.party, context.call)


@routes.add("GET", f"{PARTY}/tokens", needs="gm", query=Paging, answer=Page[TokenView])
async def list_tokens(context: RequestContext) -> Page[TokenView]:
    """List tokens.

    Oldest first, without their secrets.
    """
    return await context.service.tokens.list(context.party, context.call, context.query)


@routes.add("PATCH", f"{PARTY}/tokens/{{token}}", needs="gm", body=TokenChanges, answer=TokenView)
async def update_token(context: RequestContext) -> Answer:
    """Rename a token, or change what it may do.

    Links that hold it go on working. Earlier events keep the name that it had.
    """
    return await context.service.tokens.update(context.party, context.path["token"], context.call)


@routes.add("DELETE", f"{PARTY}/tokens/{{token}}", needs="gm", status=204)
async def revoke_token(context: RequestContext) -> Answer:
    """Revoke a token.

    It stops working at once, in every linked party, and its streams end. What it made goes on working, and is
    listed among the party's leftovers.
    """
    return await context.service.tokens.revoke(context.party, context.path["token"], context.call)


@routes.add("GET", f"{PARTY}/leftovers", needs="gm", answer=LeftoverList, answer_example=_LEFTOVERS)
async def list_leftovers(context: RequestContext) -> LeftoverList:
    """List what revoked tokens have left behind.

    The tokens, webhooks and schedules that they made, here and in linked parties. Remove each, or keep them all.
    """
    return await context.service.leftovers.list(context.party, context.call)


@routes.add("POST", f"{PARTY}/leftovers/keep", needs="gm", status=204)
async def keep_leftovers(context: RequestContext) -> Answer:
    """Keep what revoked tokens have left behind.

    It all counts as made by the caller from now on, and so leaves the list.
    """
    return await context.service.leftovers.keep(context.party, context.call)


@routes.add("POST", "/v1/qr-code", needs="player", body=QrText, answer=QrCode, answer_example=partial(qr_code, "Hi"))
async def make_qr_code(context: RequestContext) -> QrCode:
    """Make a QR code of a link.

    For passing a link round the table. The link is in the body, so that its token is in no log, and isn't stored.
    """
    return qr_code(read(context.call.json(), QrText).text)


@routes.add(
    "POST", f"{PARTY}/webhooks", needs="gm", body=NewWebhook, answer=CreatedWebhook, status=201, server_only=True
)
async def create_webhook(context: RequestContext) -> Answer:
    """Create a webhook.

    Each later event is posted to `url` in order, at least once, as `{type, timestamp, data}`, signed as Standard
    Webhooks with the `secret` that is shown this once. A private address is refused with 409 unless the server's owner
    has allowed it.
    """
    return await context.service.webhooks.create(context.party, context.call)


@routes.add("GET", f"{PARTY}/webhooks", needs="gm", query=Paging, answer=Page[WebhookView])
async def list_webhooks(context: RequestContext) -> Page[WebhookView]:
    """List webhooks.

    With how far behind each one is, its last attempt and its last failure.
    """
    return await context.service.webhooks.list(context.party, context.call, context.query)


@routes.add("POST", f"{PARTY}/webhooks/{{webhook}}/retry", needs="gm", answer=WebhookView)
async def retry_webhook(context: RequestContext) -> Answer:
    """Try a failing webhook again now.

    It carries on from the first event that wasn't delivered, even if it had been disabled. On one that is working, it
    only resets `left_out`.
    """
    return await context.service.webhooks.retry(context.party, context.path["webhook"], context.call)


@routes.add("DELETE", f"{PARTY}/webhooks/{{webhook}}", needs="gm", status=204)
async def delete_webhook(context: RequestContext) -> Answer:
    """Remove a webhook.

    What it had yet to deliver is dropped.
    """
    return await context.service.webhooks.remove(context.party, context.path["webhook"], context.call)
