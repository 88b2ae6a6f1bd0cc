"""A party's tokens. Only their hashes are kept, so each is shown once."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from waterskin.rules.input.fields import Input, Name, aliases
from waterskin.rules.input.reading import read
from waterskin.rules.refusal import Missing, NotAllowed
from waterskin.service.auth.access import new_token
from waterskin.service.common.moments import moment
from waterskin.service.common.pagination import Page, Paging, page_of
from waterskin.service.core.calls import Answer, Call, shown_once
from waterskin.service.core.draft import Draft
from waterskin.service.core.repository import PartyRepository
from waterskin.service.record import Role, Token

MOST_TOKENS = 100

Secret = Annotated[str | None, Meta(description="Shown once. Null when a request is repeated with its key.")]


class NewToken(Input, kw_only=True):
    """A `gm` token may do everything on its party. A `player` token may read all but the seed."""

    role: Annotated[Role, aliases({"game master": "gm", "dm": "gm"})]
    name: Annotated[Name | None, Meta(description="Whose it is, or what it is for.")] = None

    example = {"role": "player", "name": "The Discord bot"}


class TokenView(Struct):
    """A token, without its secret."""

    id: str
    role: Role
    name: str | None
    created_at: datetime


class CreatedToken(TokenView):
    """A new token."""

    token: Secret


class FirstTokens(Struct):
    """The tokens that a new party comes with."""

    gm: Secret
    player: Secret


def _view(token: Token) -> TokenView:
    return TokenView(token.id, token.role, token.name, moment(token.created_at))


def _add(draft: Draft, role: Role, name: str | None = None) -> str:
    token, secret = new_token(draft.id, role, name, draft.now)
    draft.record.tokens.append(token)
    return secret


def with_first_tokens(draft: Draft, version: int, body: Callable[[FirstTokens], bytes]) -> Answer:
    """Gives a new party its tokens. They are in the answer, but not in what is kept for a replay."""
    tokens = FirstTokens(_add(draft, "gm"), _add(draft, "player"))
    return Answer(body(tokens), version, for_replay=body(FirstTokens(None, None)))


class Tokens:
    """Creates, lists and revokes a party's tokens."""

    def __init__(self, repository: PartyRepository) -> None:
        self._repository = repository

    async def create(self, party_id: str, call: Call) -> Answer:
        async def edit(draft: Draft) -> Answer:
            new = read(call.json(), NewToken)
            if len(draft.record.tokens) >= MOST_TOKENS:
                raise NotAllowed(f"A party has at most {MOST_TOKENS} tokens. Revoke one first.")
            secret = _add(draft, new.role, new.name)
            return shown_once(_view(draft.record.tokens[-1]), token=secret)

        return await self._repository.change(party_id, call, edit)

    async def list(self, party_id: str, call: Call, paging: Paging) -> Page[TokenView]:
        record, _ = await self._repository.read(party_id, call)
        return page_of([_view(token) for token in record.tokens], paging)

    async def revoke(self, party_id: str, token_id: str, call: Call) -> Answer:
        async def edit(draft: Draft) -> Answer:
            kept = [token for token in draft.record.tokens if token.id != token_id]
            if len(kept) == len(draft.record.tokens):
                raise Missing("This party has no token with that id. The list of tokens gives their ids.")
            draft.record.tokens = kept
            return Answer()

        return await self._repository.change(party_id, call, edit)
