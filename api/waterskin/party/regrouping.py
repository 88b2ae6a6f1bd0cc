"""Splitting a party in two, and merging two into one. Like `apply`, these leave the parties passed in as they were."""

from copy import deepcopy
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import UNSET, Meta, UnsetType

from waterskin.party import newcomers
from waterskin.party.conditions import SetConditions
from waterskin.party.engine import PlayScene, read_action
from waterskin.party.rule_fields import SETUP_FIELDS, with_fields
from waterskin.party.scene import PartyScene
from waterskin.party.state import GrantsUsed, Party
from waterskin.party.storage import copy
from waterskin.rules.input.fields import MOST_MEMBERS, Id, Input, MemberRef, Name, varies
from waterskin.rules.input.reading import read, read_own, tidy
from waterskin.rules.input.words import comparable
from waterskin.rules.model.conditions import ConditionChanges
from waterskin.rules.model.event import Event
from waterskin.rules.model.member import Member
from waterskin.rules.model.roster import rejoin, remember
from waterskin.rules.phrases import counted, listed
from waterskin.rules.refusal import Invalid, NotAllowed, TooMuch
from waterskin.rules.registry import PARTY_RULES, SUPPLIES
from waterskin.rules.seam.party_rule_protocols import GivesConditions, GivesOrders, Travel
from waterskin.rules.seam.scene import HOURS_IN_A_DAY

Changed: TypeAlias = tuple[Party, list[Event]]

FAIR_SHARE = "share"
_ALL_SHARES = [supplies.share_type for supplies in SUPPLIES.values()]
# The party's rules that those who leave may be given afresh, or with null go without.
_OWN_RULES = {name: shape | UnsetType for name, shape in SETUP_FIELDS.items() if PARTY_RULES[name].set_in_split}

Members = Annotated[list[MemberRef], Meta(max_length=MOST_MEMBERS)]


@with_fields(_OWN_RULES, UNSET)
class Split(Input, kw_only=True):
    """Who leaves as a party of their own, and what they take. They keep the weather, route, camp and common orders."""

    name: Annotated[Name | None, Meta(description="Of the new party. Made from its first member's if absent.")] = None
    members: Annotated[Members, Meta(min_length=1, description="Who leaves.")]
    supplies: Annotated[Any, varies("supplies-share", "What they take, besides what they own.")] = {}
    stay: Annotated[bool, Meta(description="They remain at the present place or leg, under its conditions.")] = False
    keep_at_hand: Annotated[
        bool, Meta(description="With false, they lose the food and water that the party's own conditions put at hand.")
    ] = True
    linked: Annotated[bool, Meta(description="Both parties stay in one campaign, which the same tokens open.")] = False
    conditions: Annotated[
        ConditionChanges | None, Meta(description="Their own, as at an inn, in place of the weather, route and camp.")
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
    body, scene = read(data, Split), PlayScene(copy(party))
    leaving = {scene.member(each).id for each in body.members}
    leavers = _set_apart(scene, leaving, _read_share(body.supplies, leaving, scene), seed)
    new, had = leavers.party, _giving_conditions(leavers)
    new.name = body.name or f"{new.members[0].name[:190]}'s group"
    if body.conditions:
        # The weather and the route would lie over the conditions that were asked for, as for those left at an inn.
        for name in had:
            _set_rule(name, None, leavers)
        new.sheltered = True
    for name in _OWN_RULES:
        if getattr(body, name) is not UNSET:
            _set_rule(name, None, leavers)
            _set_rule(name, tidy(data, Split)[name], leavers)
    if body.stay and (route := leavers.find(Travel)):
        route.stay()
    if not body.keep_at_hand:
        new.conditions.set({"food_at_hand": None, "water_at_hand": None})
    if body.conditions:
        SetConditions(conditions=body.conditions).perform(leavers)
    without = [name for name in had if name not in _giving_conditions(leavers)]
    text = f"{_leave(new.members)} {party.name}, as {new.name}."
    text += " They stay where they are." if body.stay else ""
    text += f" They no longer have {_rules(without, 'or')}." if without else ""
    for side in (scene, leavers):
        _tell_first(side, "party.split", text, members=[member.id for member in new.members], without=without)
        side.after_action()
    return (scene.party, scene.events), (new, leavers.events)


def _giving_conditions(scene: PartyScene) -> list[str]:
    return [rule.info.id for rule in scene.party_rules.values() if isinstance(rule, GivesConditions)]


def _rules(ids: list[str], last: str = "and") -> str:
    return listed([f"the {each}" for each in ids], last)


def _tell_first(scene: PartyScene, type: str, text: str, **data: Any) -> None:
    """What is told of the whole is known only at the end, but heads the events of its parts."""
    scene.tell(type, text, **data)
    scene.events.insert(0, scene.events.pop())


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
    scene, source = PlayScene(copy(party)), PlayScene(copy(other))
    joiners = _send_some(source, body) if body.partial else source
    _check_they_can_merge(party, joiners.party, body)
    if body.partial and not joiners.members and _holds(source) == _holds(PlayScene(other)):
        raise NotAllowed("`supplies`: nothing would come across. Say what is handed over, or name `members`.")
    text, were = _merger(party, joiners.party, body), [each.id for each in joiners.members]
    # One who calls at the inn doesn't set it marching, nor bring their old group's orders.
    brings_all = not body.partial or bool(were and not party.members)
    if not brings_all and (orders := joiners.find(GivesOrders)):
        orders.drop_common_orders(joiners)
    renamed, sentences = newcomers.tell_apart(joiners, party)
    newcomers.move_clocks(joiners, party.hour)
    scene.supplies.merge_in(scene, joiners)
    _join(joiners.party, scene.party)
    for side in (scene, joiners):
        side.catch_up()
    scene.attachments.update(joiners.attachments)
    if brings_all and were and (taken := newcomers.take_journey(scene, joiners)):
        sentences.append(f"Everybody now goes by {_rules(taken)} of {other.name}.")
    for rule in list(joiners.party_rules.values()):
        rule.merge_in(scene, joiners)
    scene.review_all()
    now = [renamed.get(each, each) for each in were]
    _tell_first(scene, "party.merged", " ".join([text, *sentences]), members=now, renamed=renamed)
    _tell_first(source, "party.merged", text, members=were)
    for side in (scene, source):
        side.after_action()
    return (scene.party, scene.events), (source.party, source.events)


def _send_some(source: PartyScene, body: Joining) -> PartyScene:
    """Bringing only some across is a split and then a merge, through a party that exists for this moment alone."""
    leaving = {source.member(each).id for each in body.members or ()}
    share = _read_share({} if body.supplies is UNSET else body.supplies, leaving, source)
    return _set_apart(source, leaving, share, source.party.seed)


def _holds(scene: PartyScene) -> object:
    return scene.supplies.view(scene, None, None)


def emptied(party: Party) -> Party:
    """What is left of a party once everybody has gone, with everything."""
    scene = PlayScene(copy(party))
    nobody = _set_apart(scene, set(), party.supplies.share_type(), party.seed)
    _, (left, _) = merge(nobody.party, scene.party)
    return left


def _set_apart(scene: PartyScene, ids: set[str], share: Any, seed: int) -> PartyScene:
    """Moves these members, with that share of the supplies, into a party like their own."""
    kept = scene.party
    new: Party = Party(
        name=kept.name,
        ruleset=kept.ruleset,
        options=deepcopy(kept.options),
        seed=seed,
        hour=kept.hour,
        supplies=type(kept.supplies)(),
        conditions=deepcopy(kept.conditions),
        wind_by_hand=kept.wind_by_hand,
        thawed=kept.thawed,
        rain_today=kept.rain_today,
        units=kept.units,
        sheltered=kept.sheltered,
        turned_off=deepcopy(kept.turned_off),
        attachments=kept.attachments.copy(),
    )
    if ids:
        kept.roster = remember([member.id for member in kept.members], kept.roster)
        new.roster = kept.roster.copy()
    _move_members([member for member in kept.members if member.id in ids], kept, new)
    scene.catch_up()
    leavers = PlayScene(new)
    scene.supplies.split_off(share, scene, leavers)
    for rule in list(scene.party_rules.values()):
        rule.split_off(scene, leavers)
    return leavers


def _join(joiners: Party, party: Party) -> None:
    """Those who come back take their old places."""
    ours, theirs = ([each.id for each in side.members] for side in (party, joiners))
    order, party.roster = rejoin(ours, theirs, party.roster)
    _move_members(list(joiners.members), joiners, party)
    places = {id: index for index, id in enumerate(order)}
    party.members.sort(key=lambda member: places[member.id])


def _move_members(members: list[Member], source: Party, target: Party) -> None:
    ids = {member.id for member in members}
    source.members[:] = [member for member in source.members if member.id not in ids]
    target.members += members
    for id in sorted(ids.intersection(source.grants_used)):
        used = source.grants_used.pop(id)
        if used.day == source.hour // HOURS_IN_A_DAY:
            target.grants_used[id] = GrantsUsed(target.hour // HOURS_IN_A_DAY, used.actions)


def _read_share(asked: Any, leaving: set[str], scene: PartyScene) -> Any:
    if not isinstance(asked, str):
        return read_own(asked, scene.supplies.share_type, _ALL_SHARES, "supplies")
    if comparable(asked) != FAIR_SHARE:
        raise Invalid(f"give `{FAIR_SHARE}`, or an object that says what they take.", "supplies")
    return scene.supplies.fair_share(leaving, scene)


def _merger(party: Party, joiners: Party, body: Joining) -> str:
    # A name such as Scouts is plural, and can't take the verb by itself.
    group = joiners.name if joiners.name.endswith("'s group") else f'The group "{joiners.name}"'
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
    sheets = {(member.id, member.external_id) for member in party.members if member.external_id}
    if twice := [member for member in other.members if (member.id, member.external_id) in sheets]:
        raise NotAllowed(f"Both parties have {_names(twice)}, from the same character sheet. Remove one of each pair.")
    if (size := len(party.members) + len(other.members)) > MOST_MEMBERS:
        raise TooMuch(f"A party has at most {MOST_MEMBERS} members, and these make {size}. Split some off first.")


def _names(members: list[Member]) -> str:
    return listed([member.name for member in members])
