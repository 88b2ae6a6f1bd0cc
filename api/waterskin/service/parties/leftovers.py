"""What a game master's token made, and which goes on working after that token has been revoked."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeAlias
from urllib.parse import urlsplit

from msgspec import Meta, Struct

from waterskin.service.auth.campaigns import tokens_of
from waterskin.service.core.calls import Answer, Call
from waterskin.service.core.draft import Draft
from waterskin.service.core.groups import other_groups
from waterskin.service.core.repository import PartyRepository
from waterskin.service.record import Record, Role, Schedule, Token, Webhook, open_record

_Made: TypeAlias = Token | Webhook | Schedule


class Leftover(Struct, kw_only=True):
    """Something that a revoked token made. It is removed in the usual way, at its `party`."""

    kind: Literal["token", "webhook", "schedule"]
    id: Annotated[str | None, Meta(description="Null for a schedule.")] = None
    name: Annotated[str | None, Meta(description="A webhook that has none goes by its host.")] = None
    role: Annotated[Role | None, Meta(description="Only a token has one.")] = None
    party: str
    made_by: Annotated[str | None, Meta(description="The name that the revoked token had.")]


class LeftoverList(Struct):
    """What revoked tokens have left in a party and in those linked to it."""

    data: list[Leftover]


def _left(made: list[_Made], tokens: list[Token]) -> Iterator[_Made]:
    present = {token.id for token in tokens}
    return (each for each in made if each.made_by and each.made_by.token not in present)


def _made_in(record: Record) -> list[_Made]:
    return [*record.webhooks, *([record.schedule] if record.schedule else [])]


def _same_in_copies(made: _Made, party_id: str) -> str:
    if isinstance(made, Schedule):
        return "schedule" if made.whole_campaign else f"schedule of {party_id}"
    return made.id


def _view(made: _Made, party_id: str) -> Leftover:
    by = made.made_by.name if made.made_by else None
    match made:
        case Token():
            return Leftover(kind="token", id=made.id, name=made.name, role=made.role, party=party_id, made_by=by)
        case Webhook():
            name = made.name or urlsplit(made.url).hostname
            return Leftover(kind="webhook", id=made.id, name=name, party=party_id, made_by=by)
        case Schedule():
            return Leftover(kind="schedule", party=party_id, made_by=by)


class Leftovers:
    """Lists what revoked tokens have left, and lets a game master take it over."""

    def __init__(self, repository: PartyRepository) -> None:
        self._repository = repository

    async def list(self, party_id: str, call: Call) -> LeftoverList:
        record, campaign, _ = await self._repository.admit(party_id, call)
        tokens = tokens_of(record, campaign)
        found = [(each, party_id) for each in _left([*tokens, *_made_in(record)], tokens)]
        for other in campaign.record.parties if campaign else ():
            if other != party_id and (stored := (await self._repository.store.load(other)).record):
                found += [(each, other) for each in _left(_made_in(open_record(stored)), tokens)]
        # Removing one copy removes them all, so only the first is listed.
        firsts: dict[str, Leftover] = {}
        for made, party in found:
            firsts.setdefault(_same_in_copies(made, party), _view(made, party))
        return LeftoverList([*firsts.values()])

    async def keep(self, party_id: str, call: Call) -> Answer:
        async def edit(draft: Draft) -> Answer:
            made = [*draft.tokens, *_made_in(draft.record)]
            for other in await other_groups(self._repository, draft, call):
                made += _made_in(other.record)
            for each in _left(made, draft.tokens):
                each.made_by = draft.caller.maker
            return Answer()

        return await self._repository.change(party_id, call, edit)
