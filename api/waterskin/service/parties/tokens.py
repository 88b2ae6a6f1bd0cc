"""A party's tokens. Only their hashes are kept, so each is shown once."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from waterskin.party.permissions import Grant
from waterskin.party.scene import PartyScene
from waterskin.rules.input.fields import Input, MemberRef, Name, aliases
from waterskin.rules.input.reading import read
from waterskin.rules.refusal import Missing, NotAllowed
from waterskin.service.auth import forwards
from waterskin.service.auth.access import new_token
from waterskin.service.auth.campaigns import tokens_of
from waterskin.service.common.moments import moment
from waterskin.service.common.pagination import Page, Paging, page_of
from waterskin.service.core.calls import Answer, Call, answer, shown_once
from waterskin.service.core.draft import Draft
from waterskin.service.core.repository import PartyRepository
from waterskin.service.record import Role, Sees, Token

MOST_TOKENS = 100

Secret = Annotated[str | None, Meta(description="Shown once. Null when a request is repeated with its key.")]
May = Annotated[
    list[Grant],
    Meta(
        max_length=20,
        description="What a member's token may also do. With `lead` it chooses its group's way, pace and rations. "
        "The others are once a day each, with the server's dice.",
    ),
]
Sight = Annotated[
    Sees,
    Meta(
        description="With `own-group` it reads only its member's group, or a player's the party that this is sent to."
    ),
]


class NewToken(Input, kw_only=True):
    """A `gm` token may do everything on its party. A `player` token may read all but secrets.

    A `member` token reads as a player's does, and may act for one member.
    """

    role: Annotated[Role, aliases({"game master": "gm", "dm": "gm"})]
    name: Annotated[Name | None, Meta(description="Whose it is, or what it is for. A member's has their name.")] = None
    member: Annotated[MemberRef | None, Meta(description="For whom a `member` token acts.")] = None
    may: May = []
    sees: Sight = "all-groups"

    example = {"role": "player", "name": "The Discord bot"}


class TokenChanges(Input, kw_only=True):
    """The fields of a token to change. Its secret stays the same."""

    name: Name | UnsetType | None = UNSET
    may: May | UnsetType = UNSET
    sees: Sight | UnsetType = UNSET

    example = {"name": "Ayla's phone"}


class TokenView(Struct):
    """A token, without its secret."""

    id: str
    role: Role
    name: str | None
    created_at: datetime
    member: Annotated[str | None, Meta(description="The id of the member for whom it acts.")]
    party: Annotated[str | None, Meta(description="The party in which that member is now, or the only one it sees.")]
    may: list[str]
    active: Annotated[bool, Meta(description="False once its member has left.")]
    sees: Sees


class CreatedToken(TokenView):
    """A new token."""

    token: Secret


class FirstTokens(Struct):
    """The tokens that a new party comes with."""

    gm: Secret
    player: Secret


def _view(token: Token) -> TokenView:
    rights = token.member, token.party, token.may, token.active, token.sees
    return TokenView(token.id, token.role, token.name, moment(token.created_at), *rights)


def _add(draft: Draft, role: Role, name: str | None = None) -> str:
    token, secret = new_token(draft.record.campaign or draft.id, role, name, draft.now)
    draft.tokens.append(token)
    return secret


def _find(draft: Draft, token_id: str) -> Token:
    for token in draft.tokens:
        if token.id == token_id:
            return token
    raise Missing("This party has no token with that id. The list of tokens gives their ids.")


def _give_to_member(token: Token, typed: str | None, draft: Draft) -> None:
    if (token.role == "member") != (typed is not None):
        raise NotAllowed("`member`: give this with the role `member`, and with no other.")
    if typed is not None:
        member = PartyScene(draft.party).member(typed)
        token.member, token.party, token.name = member.id, draft.id, token.name or member.name


def _grant(token: Token, may: list[Grant]) -> None:
    if may and token.role != "member":
        raise NotAllowed("`may`: only a member's token takes this.")
    token.may = [*dict.fromkeys(may)]


def _let_see(token: Token, sees: Sees, party_id: str) -> None:
    if sees == token.sees:
        return
    if token.role == "gm":
        raise NotAllowed("`sees`: a game master's token sees every group. Only a player's or a member's takes this.")
    token.sees = sees
    if token.role == "player":
        token.party = party_id if sees == "own-group" else None


def with_first_tokens(draft: Draft, version: int, body: Callable[[FirstTokens], bytes]) -> Answer:
    """Gives a new party its tokens. They are in the answer, but not in what is kept for a replay."""
    tokens = FirstTokens(_add(draft, "gm"), _add(draft, "player"))
    return Answer(body(tokens), version, for_replay=body(FirstTokens(None, None)))


class Tokens:
    """Creates, lists, changes and revokes the tokens of a party, which are its campaign's if it is linked."""

    def __init__(self, repository: PartyRepository) -> None:
        self._repository = repository

    async def create(self, party_id: str, call: Call) -> Answer:
        async def edit(draft: Draft) -> Answer:
            new = read(call.json(), NewToken)
            if len(draft.tokens) >= MOST_TOKENS:
                raise NotAllowed(f"A party and those linked to it have at most {MOST_TOKENS} tokens. Revoke one first.")
            secret = _add(draft, new.role, new.name)
            token = draft.tokens[-1]
            token.made_by = draft.caller.maker
            _give_to_member(token, new.member, draft)
            _grant(token, new.may)
            _let_see(token, new.sees, draft.id)
            return shown_once(_view(token), token=secret)

        return await self._repository.change(party_id, call, edit)

    async def list(self, party_id: str, call: Call, paging: Paging) -> Page[TokenView]:
        record, campaign, _ = await self._repository.admit(party_id, call)
        return page_of([_view(token) for token in tokens_of(record, campaign)], paging)

    async def update(self, party_id: str, token_id: str, call: Call) -> Answer:
        async def edit(draft: Draft) -> Answer:
            changes, token = read(call.json(), TokenChanges), _find(draft, token_id)
            if changes.name is not UNSET:
                token.name = changes.name
            if changes.may is not UNSET:
                _grant(token, changes.may)
            if changes.sees is not UNSET:
                _let_see(token, changes.sees, draft.id)
            return answer(_view(token))

        return await self._repository.change(party_id, call, edit)

    async def revoke(self, party_id: str, token_id: str, call: Call) -> Answer:
        async def edit(draft: Draft) -> Answer:
            draft.tokens.remove(token := _find(draft, token_id))
            draft.other_writes += await forwards.remove(self._repository.store, [token])
            return Answer()

        return await self._repository.change(party_id, call, edit)
