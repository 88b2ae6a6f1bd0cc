"""Splitting a party in two, and merging two into one. Like `apply`, these leave the parties passed in as they were."""

from copy import deepcopy
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import UNSET, Meta, UnsetType

from waterskin.party.conditions import SetConditions
from waterskin.party.engine import read_action
from waterskin.party.rule_fields import SETUP_FIELDS, with_fields
from waterskin.party.scene import PartyScene
from waterskin.party.state import GrantsUsed, Party
from waterskin.party.storage import copy
from waterskin.rules.input.fields import MOST_HOURS, MOST_MEMBERS, Id, Input, MemberRef, Name, varies
from waterskin.rules.input.reading import read, read_own, tidy
from waterskin.rules.model.conditions import ConditionChanges
from waterskin.rules.model.event import Event
from waterskin.rules.model.member import Affliction, Member
from waterskin.rules.phrases import counted, listed
from waterskin.rules.refusal import NotAllowed, TooMuch
from waterskin.rules.registry import PARTY_RULES, SUPPLIES
from waterskin.rules.seam.party_rule_protocols import GivesConditions
from waterskin.rules.seam.ruleset_protocols import StoresHours
from waterskin.rules.seam.scene import HOURS_IN_A_DAY
from waterskin.rules.seam.supplies_protocols import Itemised

Changed: TypeAlias = tuple[Party, list[Event]]

_ALL_SHARES = [supplies.share_type for supplies in SUPPLIES.values()]
# The party's rules that those who leave may be given afresh, or with null go without.
_OWN_RULES = {name: shape | UnsetType for name, shape in SETUP_FIELDS.items() if PARTY_RULES[name].set_in_split}

Members = Annotated[list[MemberRef], Meta(max_length=MOST_MEMBERS)]


@with_fields(_OWN_RULES, UNSET)
class Split(Input, kw_only=True):
    """Who leaves as a party of their own, and what they take. They keep to the same route unless given their own."""

    name: Annotated[Name | None, Meta(description="Of the new party. Made from its first member's if absent.")] = None
    members: Annotated[Members, Meta(min_length=1, description="Who leaves.")]
    supplies: Annotated[Any, varies("supplies-share", "What they take.")] = {}
    linked: Annotated[bool, Meta(description="Both parties stay in one campaign, which the same tokens open.")] = False
    conditions: Annotated[
        ConditionChanges | None, Meta(description="Their own, in place of the weather and the route.")
    ] = None

    example = {"name": "The scouts", "members": ["ayla"]}


class Joining(Input, kw_only=True):
    members: Annotated[Members | None, Meta(description="Only these come across, with what they own.")] = None
    supplies: Annotated[Any, varies("supplies-share", "Only this comes across, besides what `members` own.")] = UNSET
    clocks: Annotated[
        Literal["match", "ignore"],
        Meta(
            description="With `ignore` the hours may differ, and whatever was running keeps the time that it had left."
        ),
    ] = "match"

    @property
    def partial(self) -> bool:
        return self.members is not None or self.supplies is not UNSET


class Merge(Joining, kw_only=True):
    """The party that joins this one. It is left empty, unless `members` or `supplies` say what comes across."""

    party: Annotated[Id, Meta(description="Its id.")]
    token: Annotated[
        Annotated[str, Meta(min_length=1, max_length=200)] | None,
        Meta(description="Its game master's token. The admin needs none, and nor does a linked party."),
    ] = None

    example = {"party": "scouts"}


def split(party: Party, data: Any, seed: int) -> tuple[Changed, Changed]:
    """The party that stays and the new one, from a request's body. `seed` is the new party's."""
    body, scene = read(data, Split), PartyScene(copy(party))
    leavers = _set_apart(scene, body.members, seed)
    new = leavers.party
    new.name = body.name or f"{new.members[0].name[:190]}'s group"
    text = f"{_leave(new.members)} {party.name}, as {new.name}."
    for side in (scene, leavers):
        side.tell("party.split", text, members=[member.id for member in new.members])
    _share_out(body.supplies, scene, leavers)
    # The weather and the route would lie over the conditions that were asked for, as for those left at an inn.
    for rule in list(leavers.party_rules.values()) if body.conditions else ():
        if isinstance(rule, GivesConditions):
            _set_rule(rule.info.id, None, leavers)
    for name in _OWN_RULES:
        if getattr(body, name) is not UNSET:
            _set_rule(name, None, leavers)
            _set_rule(name, tidy(data, Split)[name], leavers)
    if body.conditions:
        SetConditions(conditions=body.conditions).perform(leavers)
    for side in (scene, leavers):
        side.after_action()
    return (scene.party, scene.events), (new, leavers.events)


def _set_rule(name: str, settings: Any, leavers: PartyScene) -> None:
    """The rule's own action keeps a route secret, and the weather's pins. The new journal needs no word of it."""
    told = len(leavers.events)
    read_action(leavers.party, {"type": f"set-{name}", name: settings}).perform(leavers)
    del leavers.events[told:]


def merge(party: Party, other: Party, data: Any = None) -> tuple[Changed, Changed]:
    """`party` with members and supplies from `other`, under its own options and conditions; and the rest of `other`.

    `data` is a request's body, which needn't name the other party. Without it, everything comes across.
    """
    body = Joining() if data is None else read({"party": "other"} | tidy(data, Merge), Merge)
    scene, source = PartyScene(copy(party)), PartyScene(copy(other))
    # Bringing only some across is a split and then a merge, through a party that exists for this moment alone.
    joiners = _set_apart(source, body.members or [], other.seed) if body.partial else source
    _check_they_can_merge(party, joiners.party, body)
    for side in (scene, source):
        side.tell("party.merged", _merger(party, joiners.party, body), members=[each.id for each in joiners.members])
    if body.partial:
        _share_out({} if body.supplies is UNSET else body.supplies, source, joiners)
        # A merge ends both parties' undo, which is too much to lose for nothing.
        if not joiners.members and source.supplies == other.supplies:
            raise NotAllowed("`supplies`: nothing would come across. Say what is handed over, or name `members`.")
    _move_clocks(joiners, party.hour)
    scene.supplies.merge_in(scene, joiners)
    _move_members(list(joiners.members), joiners.party, scene.party)
    for side in (scene, joiners):
        side.catch_up()
    scene.attachments.update(joiners.attachments)
    for rule in list(joiners.party_rules.values()):
        rule.merge_in(scene, joiners)
    scene.review_all()
    for side in (scene, source):
        side.after_action()
    return (scene.party, scene.events), (source.party, source.events)


def emptied(party: Party) -> Party:
    """What is left of a party once everybody has gone, with everything."""
    scene = PartyScene(copy(party))
    gone = list(scene.members)
    scene.party.members, scene.party.grants_used, scene.party.supplies = [], {}, type(party.supplies)()
    scene.bind()
    for member in gone:
        for rule in list(scene.party_rules.values()):
            rule.forget(member, scene)
    scene.after_action()
    return scene.party


def _set_apart(scene: PartyScene, typed: list[str], seed: int) -> PartyScene:
    """Moves these members into a party like their own, which has no supplies and none of the party's rules yet."""
    kept, ids = scene.party, {scene.member(each).id for each in typed}
    new: Party = Party(
        name=kept.name,
        ruleset=kept.ruleset,
        options=deepcopy(kept.options),
        seed=seed,
        hour=kept.hour,
        supplies=type(kept.supplies)(),
        conditions=deepcopy(kept.conditions),
        thawed=kept.thawed,
        rain_today=kept.rain_today,
        units=kept.units,
        turned_off=deepcopy(kept.turned_off),
        attachments=kept.attachments.copy(),
    )
    _move_members([member for member in kept.members if member.id in ids], kept, new)
    scene.catch_up()
    return PartyScene(new)


def _move_members(members: list[Member], source: Party, target: Party) -> None:
    ids = {member.id for member in members}
    source.members[:] = [member for member in source.members if member.id not in ids]
    target.members += members
    for id in sorted(ids.intersection(source.grants_used)):
        used = source.grants_used.pop(id)
        if used.day == source.hour // HOURS_IN_A_DAY:
            target.grants_used[id] = GrantsUsed(target.hour // HOURS_IN_A_DAY, used.actions)


def _share_out(asked: Any, scene: PartyScene, leavers: PartyScene) -> None:
    share = read_own(asked, scene.supplies.share_type, _ALL_SHARES, "supplies")
    scene.supplies.split_off(share, scene, leavers)
    for rule in list(scene.party_rules.values()):
        rule.split_off(scene, leavers)


def _move_clocks(joiners: PartyScene, hour: int) -> None:
    """Whatever is running for the joiners keeps the time that it has left, by a clock that stands at `hour`."""
    if not (hours := hour - joiners.hour):
        return
    if isinstance(joiners.supplies, Itemised):
        joiners.supplies.shift_clock(hours)
    for member in joiners.members:
        if isinstance(joiners.rules, StoresHours):
            joiners.rules.shift_clock(member, hours)
        for layer in member.conditions.passing:
            layer.until_hour = min(layer.until_hour + hours, MOST_HOURS)
        member.afflictions = tuple(
            Affliction(each.name, each.until_hour and min(each.until_hour + hours, MOST_HOURS))
            for each in member.afflictions
        )
        if member.died_at is not None:
            member.died_at = max(member.died_at + hours, 0)


def _merger(party: Party, joiners: Party, body: Joining) -> str:
    group = f'The group "{joiners.name}"'  # A name such as Scouts is plural, and can't take the verb by itself.
    if not body.partial:
        return f"{group} joins {party.name}{f', with {_names(joiners.members)}' if joiners.members else ''}."
    if not joiners.members:
        return f"{group} hands supplies over to {party.name}."
    return f"{_leave(joiners.members)} {joiners.name} to join {party.name}."


def _leave(members: list[Member]) -> str:
    return f"{_names(members)} {'leaves' if len(members) == 1 else 'leave'}"


def _check_they_can_merge(party: Party, other: Party, body: Joining) -> None:
    if body.members == [] and body.supplies is UNSET:
        raise NotAllowed("`members`: name who comes across, or leave this out to bring everybody.")
    for what, ours, theirs in (
        ("ruleset", party.ruleset, other.ruleset),
        ("kind of supplies", party.supplies.info.id, other.supplies.info.id),
    ):
        if ours != theirs:
            raise NotAllowed(
                f"A merge needs the same {what}, but {party.name} has `{ours}` and {other.name} `{theirs}`."
            )
    if party.hour != other.hour and body.clocks == "match":
        behind, ahead = sorted((party, other), key=lambda each: each.hour)
        raise NotAllowed(
            f"A merge needs the same hour, but {behind.name} is {counted(ahead.hour - behind.hour, 'hour')} behind "
            f"{ahead.name}. Advance it with `to_hour` {ahead.hour} first, or set `clocks` to `ignore`."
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
