"""Splitting a party in two, and merging two into one. Like `apply`, these leave the parties passed in as they were."""

from copy import deepcopy
from typing import Annotated, Any, TypeAlias

from msgspec import Meta

from waterskin.party.scene import PartyScene
from waterskin.party.state import Party
from waterskin.party.storage import copy
from waterskin.rules.input.fields import MOST_MEMBERS, Id, Input, MemberRef, Name, varies
from waterskin.rules.input.reading import read, read_own
from waterskin.rules.model.event import Event
from waterskin.rules.model.member import Member
from waterskin.rules.phrases import counted, listed
from waterskin.rules.refusal import NotAllowed, TooMuch
from waterskin.rules.registry import SUPPLIES

Changed: TypeAlias = tuple[Party, list[Event]]

_ALL_SHARES = [supplies.share_type for supplies in SUPPLIES.values()]


class Split(Input, kw_only=True):
    """Who leaves as a party of their own, and what they take."""

    name: Annotated[Name | None, Meta(description="Of the new party. Made from its first member's if absent.")] = None
    members: Annotated[list[MemberRef], Meta(min_length=1, max_length=MOST_MEMBERS, description="Who leaves.")]
    supplies: Annotated[Any, varies("supplies-share", "What they take.")] = {}

    example = {"name": "The scouts", "members": ["ayla"]}


class Merge(Input, kw_only=True):
    """The party that joins this one, and is left empty."""

    party: Annotated[Id, Meta(description="Its id.")]
    token: Annotated[
        Annotated[str, Meta(min_length=1, max_length=200)] | None,
        Meta(description="Its game master's token. The admin needs none."),
    ] = None

    example = {"party": "scouts"}


def split(party: Party, data: Any, seed: int) -> tuple[Changed, Changed]:
    """The party that stays and the new one, from a request's body. `seed` is the new party's."""
    body, scene = read(data, Split), PartyScene(copy(party))
    kept = scene.party
    share = read_own(body.supplies, kept.supplies.share_type, _ALL_SHARES, "supplies")
    ids = {scene.member(typed).id for typed in body.members}
    leaving = [member for member in kept.members if member.id in ids]
    kept.members[:] = [member for member in kept.members if member.id not in ids]
    new: Party = Party(
        name=body.name or f"{leaving[0].name[:190]}'s group",
        ruleset=kept.ruleset,
        options=deepcopy(kept.options),
        seed=seed,
        hour=kept.hour,
        supplies=type(kept.supplies)(),
        conditions=deepcopy(kept.conditions),
        members=leaving,
        thawed=kept.thawed,
        rain_today=kept.rain_today,
        units=kept.units,
    )
    leavers = PartyScene(new)
    text = f"{_names(leaving)} {'leaves' if len(leaving) == 1 else 'leave'} {kept.name}, as {new.name}."
    for side in (scene, leavers):
        side.tell("party.split", text, members=[member.id for member in leaving])
    kept.supplies.split_off(share, scene, leavers)
    for rule in list(scene.party_rules.values()):
        rule.split_off(scene, leavers)
    for side in (scene, leavers):
        side.after_action()
    return (kept, scene.events), (new, leavers.events)


def merge(party: Party, other: Party) -> tuple[Changed, Changed]:
    """`party` with the members and supplies of `other`, under its own options and conditions; and `other`, empty."""
    _check_they_can_merge(party, other)
    scene, joiners = PartyScene(copy(party)), PartyScene(copy(other))
    text = f"{other.name} joins {party.name}{f', with {_names(other.members)}' if other.members else ''}."
    for side in (scene, joiners):
        side.tell("party.merged", text, members=[member.id for member in other.members])
    scene.supplies.merge_in(scene, joiners)
    scene.party.members += joiners.members
    joiners.members.clear()
    for rule in list(joiners.party_rules.values()):
        rule.merge_in(scene, joiners)
    scene.review_all()
    for side in (scene, joiners):
        side.after_action()
    return (scene.party, scene.events), (joiners.party, joiners.events)


def _check_they_can_merge(party: Party, other: Party) -> None:
    for what, ours, theirs in (
        ("ruleset", party.ruleset, other.ruleset),
        ("kind of supplies", party.supplies.info.id, other.supplies.info.id),
    ):
        if ours != theirs:
            raise NotAllowed(
                f"A merge needs the same {what}, but {party.name} has `{ours}` and {other.name} `{theirs}`."
            )
    if party.hour != other.hour:
        behind, ahead = sorted((party, other), key=lambda each: each.hour)
        raise NotAllowed(
            f"A merge needs the same hour, but {behind.name} is {counted(ahead.hour - behind.hour, 'hour')} behind "
            f"{ahead.name}. Advance it with `to_hour` {ahead.hour} first."
        )
    ids = {member.id for member in party.members}
    if clashes := [f"`{member.id}`" for member in other.members if member.id in ids]:
        raise NotAllowed(
            f"Both parties have a member with the id {listed(clashes)}. Remove one of each pair, and if they are "
            "somebody else, add them again under another id and restore their status with `set-status`."
        )
    if (size := len(party.members) + len(other.members)) > MOST_MEMBERS:
        raise TooMuch(f"A party has at most {MOST_MEMBERS} members, and these make {size}. Split some off first.")


def _names(members: list[Member]) -> str:
    return listed([member.name for member in members])
