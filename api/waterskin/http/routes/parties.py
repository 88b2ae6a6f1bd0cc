"""Parties and their members."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType

from waterskin.http.download import Download
from waterskin.http.examples import example_export
from waterskin.http.operation import RequestContext, Routes
from waterskin.party import Action, EditParty, Party, PartyView, PatchMember, PutMember, RemoveMember
from waterskin.party.building import NewParty
from waterskin.party.edits import MemberChanges, PartyChanges, WholeCompany
from waterskin.party.joining import NewMember
from waterskin.party.view import MemberView
from waterskin.rules.input.fields import Input
from waterskin.service.common.pagination import Page, Paging
from waterskin.service.core.calls import Answer
from waterskin.service.core.playing import Change
from waterskin.service.parties.export_file import MOST_IMPORT_BYTES, Export
from waterskin.service.parties.listing import PartySearch, PartySummary
from waterskin.service.parties.parties import CreatedParty

routes = Routes("Parties", "A party pairs one ruleset with one way of counting supplies.")

PARTY = "/v1/parties/{id}"
_MEMBER = f"{PARTY}/members/{{member}}"


AsPlayer = Annotated[Literal["player"], Meta(description="Gives the players' view, whatever the token.")] | UnsetType


class Viewing(Input, kw_only=True):
    viewer: AsPlayer = UNSET


class Exporting(Input, kw_only=True):
    campaign: Annotated[bool, Meta(description="With every party that is linked to this one.")] = False


class Removing(Input, kw_only=True):
    whole_company: WholeCompany = False


def _removal(member: str, whole_company: bool, party: Party, data: Any) -> Action:
    return RemoveMember(member, whole_company)


def _edit(action: Callable[[Any], Action], party: Party, data: Any) -> Action:
    return action(data)


@routes.add("POST", "/v1/parties", needs="admin", body=NewParty, answer=CreatedParty, status=201)
async def create_party(context: RequestContext) -> Answer:
    """Create a party.

    Only `name` and `ruleset` are required. The answer holds a game master's token and a player's, shown only this once.
    """
    return await context.service.parties.create(context.call)


@routes.add("GET", "/v1/parties", needs="admin", query=PartySearch, answer=Page[PartySummary])
async def list_parties(context: RequestContext) -> Page[PartySummary]:
    """List parties.

    Every party on this server, oldest first. With `external_id`, those that have such a member, each with that member.
    """
    return await context.service.listing.search(context.query)


@routes.add("GET", f"{PARTY}/linked", needs="player", query=Paging, answer=Page[PartySummary])
async def list_linked(context: RequestContext) -> Page[PartySummary]:
    """List a campaign's parties.

    This party and all that are linked to it, oldest first, with their members. The same tokens open them all,
    but one that sees only its own group lists only that.
    """
    return await context.service.listing.linked(context.party, context.call, context.query)


@routes.add(
    "GET",
    PARTY,
    needs="player",
    query=Viewing,
    headers={"If-None-Match": "An `ETag` that was read before. If the party hasn't changed, the answer is 304."},
    answer=PartyView,
    refusals=(412,),
)
async def get_party(context: RequestContext) -> Answer:
    """Read a party.

    Its clock, conditions, supplies and members. A player never sees a seed or a secret.
    """
    context.call.as_player = context.query.viewer is not UNSET
    return await context.service.parties.get(context.party, context.call)


@routes.add("PATCH", PARTY, needs="gm", body=PartyChanges, answer=Change)
async def update_party(context: RequestContext) -> Answer:
    """Rename a party or change its options.

    Options that aren't named stay as they are. What was read may be sent back.
    """
    return await context.service.parties.play(context.party, context.call, partial(_edit, EditParty))


@routes.add("DELETE", PARTY, needs="gm", status=204)
async def delete_party(context: RequestContext) -> Answer:
    """Delete a party.

    Its journal, schedule, tokens and webhooks go with it, but tokens go on opening any linked parties. This can't be
    undone.
    """
    return await context.service.parties.remove(context.party, context.call)


@routes.add("GET", _MEMBER, needs="player", answer=MemberView)
async def get_member(context: RequestContext) -> Answer:
    """Read one member.

    As they are in the party's `members`. The address gives their id or their name.
    """
    return await context.service.parties.member(context.party, context.path["member"], context.call)


@routes.add("PUT", _MEMBER, needs="gm", body=NewMember, answer=Change)
async def put_member(context: RequestContext) -> Answer:
    """Add or replace a member.

    The address gives the member's id. Replacing one keeps their status, so it cures nothing.
    """
    put = partial(PutMember, context.path["member"])
    return await context.service.parties.play(context.party, context.call, partial(_edit, put))


@routes.add("PATCH", _MEMBER, needs="gm", body=MemberChanges, answer=Change)
async def update_member(context: RequestContext) -> Answer:
    """Change some of a member's details.

    Objects are merged, and null clears. The status stays as it is: the `set-status` action changes that.
    """
    patch = partial(PatchMember, context.path["member"])
    return await context.service.parties.play(context.party, context.call, partial(_edit, patch))


@routes.add("DELETE", _MEMBER, needs="gm", query=Removing, answer=Change)
async def remove_member(context: RequestContext) -> Answer:
    """Remove a member.

    What they carried stays with the party. Undo brings them back.
    """
    removal = partial(_removal, context.path["member"], context.query.whole_company)
    return await context.service.parties.play(context.party, context.call, removal)


@routes.add("GET", f"{PARTY}/export", needs="gm", query=Exporting, answer=Export)
async def export_party(context: RequestContext) -> Download:
    """Export a party.

    A versioned file with the party, its seed, its journal and its schedule. It holds no token or webhook. With
    `campaign`, it holds every linked party too, and imports as one campaign.
    """
    return Download(await context.service.transfer.export(context.party, context.call, campaign=context.query.campaign))


@routes.add(
    "POST",
    "/v1/parties/import",
    needs="admin",
    body=Export,
    example=example_export,
    most_bytes=MOST_IMPORT_BYTES,
    answer=CreatedParty,
    status=201,
)
async def import_party(context: RequestContext) -> Answer:
    """Import a party.

    Makes a new party, with new tokens, from an export. It has the same future as the one that was exported.
    Its schedule comes paused. A campaign's file makes all its parties, and the answer has the first.
    """
    return await context.service.transfer.import_party(context.call)
