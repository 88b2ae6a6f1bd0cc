"""Tokens and webhooks."""

from waterskin.http.operation import Ask, Routes
from waterskin.http.routes.parties import PARTY
from waterskin.service.auth.access import Identity
from waterskin.service.common.pagination import Page, Paging
from waterskin.service.core.calls import Answer
from waterskin.service.parties.tokens import CreatedToken, NewToken, TokenView
from waterskin.service.webhooks.webhooks import CreatedWebhook, NewWebhook, WebhookView

routes = Routes("Sharing", "Who may read or run a party, and who is told what happens to it.")


@routes.add("GET", "/v1/whoami", needs="player", answer=Identity)
async def whoami(ask: Ask) -> Identity:
    """Find out what a key or token is for.

    Its role, and its party's id. The admin key has no party.
    """
    return await ask.service.access.identify(ask.call.credential)


@routes.add("POST", f"{PARTY}/tokens", needs="gm", body=NewToken, answer=CreatedToken, status=201)
async def create_token(ask: Ask) -> Answer:
    """Create a token.

    Only its hash is stored, so it is shown this once.
    """
    return await ask.service.tokens.create(ask.party, ask.call)


@routes.add("GET", f"{PARTY}/tokens", needs="gm", query=Paging, answer=Page[TokenView])
async def list_tokens(ask: Ask) -> Page[TokenView]:
    """List tokens.

    Oldest first, without their secrets.
    """
    return await ask.service.tokens.list(ask.party, ask.call, ask.query)


@routes.add("DELETE", f"{PARTY}/tokens/{{token}}", needs="gm", status=204)
async def revoke_token(ask: Ask) -> Answer:
    """Revoke a token.

    It stops working at once, and its streams end.
    """
    return await ask.service.tokens.revoke(ask.party, ask.path["token"], ask.call)


@routes.add("POST", f"{PARTY}/webhooks", needs="gm", body=NewWebhook, answer=CreatedWebhook, status=201)
async def create_webhook(ask: Ask) -> Answer:
    """Create a webhook.

    Each later event is posted to `url` in order, at least once, as `{type, timestamp, data}`, signed as Standard
    Webhooks with the `secret` that is shown this once. A private address is refused with 409 unless the server's owner
    has allowed it.
    """
    return await ask.service.webhooks.create(ask.party, ask.call)


@routes.add("GET", f"{PARTY}/webhooks", needs="gm", query=Paging, answer=Page[WebhookView])
async def list_webhooks(ask: Ask) -> Page[WebhookView]:
    """List webhooks.

    With how far behind each one is, its last attempt and its last failure.
    """
    return await ask.service.webhooks.list(ask.party, ask.call, ask.query)


@routes.add("POST", f"{PARTY}/webhooks/{{webhook}}/retry", needs="gm", answer=WebhookView)
async def retry_webhook(ask: Ask) -> Answer:
    """Try a failing webhook again now.

    It carries on from the first event that wasn't delivered, even if it had been disabled.
    """
    return await ask.service.webhooks.retry(ask.party, ask.path["webhook"], ask.call)


@routes.add("DELETE", f"{PARTY}/webhooks/{{webhook}}", needs="gm", status=204)
async def delete_webhook(ask: Ask) -> Answer:
    """Remove a webhook.

    What it had yet to deliver is dropped.
    """
    return await ask.service.webhooks.remove(ask.party, ask.path["webhook"], ask.call)
