"""Changes to who is in the party and what it is called. They have their own routes, and are undone like others."""

from copy import deepcopy
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, UnsetType

from waterskin.party.building import PartyReadOnly
from waterskin.party.joining import ALL_STATS, ExternalId, MemberReadOnly, NewMember, join, stats_warnings
from waterskin.party.rule_fields import SETUP_FIELDS, with_fields
from waterskin.party.scene import PartyScene
from waterskin.party.view import show
from waterskin.rules.input.fields import Id, Input, Name, ReadOnly, varies
from waterskin.rules.input.reading import patched, read
from waterskin.rules.model.companies import Company, companies_of, head_count, one_of
from waterskin.rules.model.conditions import ConditionChanges, Overrides
from waterskin.rules.model.kinds import MemberKind
from waterskin.rules.model.measures import Units
from waterskin.rules.model.member import Animal, CarriesLb, CarriesSlots, Grazes, Member, Multiplier, Needs, OtherLoadLb
from waterskin.rules.refusal import Missing, NotAllowed
from waterskin.rules.registry import RULESETS
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.ruleset_protocols import UserWritten
from waterskin.rules.seam.scene import Scene

_ALL_OPTIONS = [ruleset.options_type for ruleset in RULESETS.values()]

Unchanged = Annotated[
    Any,
    msgspec.Meta(
        description="Can't be changed here, but may be sent back as read.", extra_json_schema={"x-ignored": True}
    ),
]

WholeCompany = Annotated[bool, msgspec.Meta(description="Does the same to everybody in the member's company.")]


class NeedsChanges(Input, kw_only=True):
    """Multipliers on a member's needs. Null puts one back to 1."""

    food: Multiplier | UnsetType | None = UNSET
    water: Multiplier | UnsetType | None = UNSET


class MemberChanges(MemberReadOnly, kw_only=True):
    """The fields of a member to change. Objects are merged, and null clears."""

    id: ReadOnly = None
    name: Name | UnsetType = UNSET
    stats: Annotated[Any, varies("stats-patch", "The stats to change. The status stays as it is.")] = {}
    kind: (
        Annotated[MemberKind, msgspec.Meta(description="Changing it leaves their figures as they are.")] | UnsetType
    ) = UNSET
    company: Company | UnsetType = UNSET
    needs: NeedsChanges | UnsetType | None = UNSET
    conditions: ConditionChanges | UnsetType | None = UNSET
    external_id: ExternalId | UnsetType = UNSET
    animal: Animal | UnsetType = UNSET
    grazes: Grazes | UnsetType = UNSET
    carries_lb: CarriesLb | UnsetType = UNSET
    other_load_lb: OtherLoadLb | UnsetType = UNSET
    carries_slots: CarriesSlots | UnsetType = UNSET
    whole_company: WholeCompany = False

    example = {"stats": {"con": 13}}


@with_fields(dict.fromkeys(SETUP_FIELDS, Unchanged), UNSET)
class PartyChanges(PartyReadOnly, kw_only=True):
    """A party's name, its units, or some of its options."""

    name: Name | UnsetType = UNSET
    options: Annotated[Any, varies("options-patch", "The options to change. Null puts one back to its default.")] = {}
    units: Units | UnsetType = UNSET
    hour: ReadOnly = None
    ruleset: Unchanged = UNSET
    seed: Unchanged = UNSET
    supplies: Unchanged = UNSET
    conditions: Unchanged = UNSET
    members: Unchanged = UNSET

    example = {"name": "The Salt Road", "options": {"enough": 0.9}}


def find_member(scene: Scene, member_id: str) -> Member:
    try:
        return scene.member(member_id)
    except NotAllowed as error:
        raise Missing(str(error)) from None


def _tell_if_changed(member: Member, before: Member, sent: MemberReadOnly, scene: Scene) -> None:
    changed = member != before
    warnings = [
        *(stats_warnings(member) if member.stats != before.stats else ()),
        *sent.not_taken_over(before, scene.rules),
    ]
    if changed or warnings:
        PartyScene.of(scene).catch_up()
        text = " ".join([f"The details of {member.name} are changed."] * changed + warnings)
        scene.tell("member.changed", text, member, **{"warnings": warnings} if warnings else {})
    if changed and member.alive:
        scene.rules.review(member, scene)


class PutMember(Action, tag="put-member"):
    id: str
    data: Any

    def perform(self, scene: Scene) -> None:
        member_id, new = read(self.id, Id, "member"), read(self.data, NewMember)
        new = new.completed(scene.rules, ALL_STATS, "")
        member = next((member for member in scene.members if member.id == member_id), None)
        if member is None:
            join(new, member_id, scene)
            return
        if new.count > 1:
            raise NotAllowed(f"`count`: {member.name} is in the party already. Add more under another id.")
        before = deepcopy(member)
        member.name, member.stats = new.name, new.stats
        new.describe(member)
        # Sending back what was read mustn't make passing conditions last.
        if new.own_conditions().values() != member.conditions.values():
            member.conditions = new.own_conditions()
        _tell_if_changed(member, before, new, scene)


def _with_company(member: Member, scene: Scene) -> list[Member]:
    return companies_of(scene.members).get(member.company or "", [member])


def _patch(member: Member, changes: MemberChanges, scene: Scene) -> None:
    member.stats = scene.rules.stats.patched(member.stats, changes.stats, ALL_STATS, "stats")
    member.take_pack_fields(changes)
    for name in ("name", "external_id", "kind", "company"):
        if (value := getattr(changes, name)) is not UNSET:
            setattr(member, name, value)
    if changes.needs is not UNSET:
        member.needs = (
            patched(member.needs, msgspec.to_builtins(changes.needs), (), "needs") if changes.needs else Needs()
        )
    if changes.conditions is None:
        member.conditions = Overrides()
    elif changes.conditions is not UNSET and changes.conditions.values() != member.conditions.values():
        member.conditions.set(changes.conditions.values())


def _patch_company(company: str, members: list[Member], changes: MemberChanges, scene: Scene) -> None:
    if changes.name is not UNSET or changes.external_id is not UNSET:
        raise NotAllowed("A `name` or `external_id` is one member's. To rename them all, change their `company`.")
    before = deepcopy(members)
    for member in members:
        _patch(member, changes, scene)
        stem, _, number = member.name.rpartition(" ")
        if member.company and stem == one_of(company) and number.isdigit():
            member.name = f"{one_of(member.company)[:190]} {number[:9]}"
    if members == before:
        return
    PartyScene.of(scene).catch_up()
    first = members[0]
    warnings = stats_warnings(first) if first.stats != before[0].stats else []
    text = " ".join([f"The details of {head_count(len(members), first.company or company)} are changed.", *warnings])
    more = {"warnings": warnings} if warnings else {}
    scene.tell("member.changed", text, members=[each.id for each in members], **more)
    for member in members:
        if member.alive:
            scene.rules.review(member, scene)


class PatchMember(Action, tag="patch-member"):
    id: str
    data: Any

    def perform(self, scene: Scene) -> None:
        changes, member = read(self.data, MemberChanges), find_member(scene, self.id)
        if changes.whole_company and member.company and len(members := _with_company(member, scene)) > 1:
            _patch_company(member.company, members, changes, scene)
            return
        before = deepcopy(member)
        _patch(member, changes, scene)
        _tell_if_changed(member, before, changes, scene)


class RemoveMember(Action, tag="remove-member"):
    id: str
    whole_company: bool = False

    def perform(self, scene: Scene) -> None:
        named = find_member(scene, self.id)
        members = _with_company(named, scene) if self.whole_company else [named]
        for member in members:
            scene.members.remove(member)
            PartyScene.of(scene).party.grants_used.pop(member.id, None)
            scene.supplies.forget(member)
        PartyScene.of(scene).catch_up()
        if named.company and len(members) > 1:
            text = f"{head_count(len(members), named.company)} leave the party."
            scene.tell("member.removed", text, members=[each.id for each in members])
        else:
            scene.tell("member.removed", f"{named.name} leaves the party.", named)
        for member in members:
            for rule in list(scene.party_rules.values()):
                rule.forget(member, scene)


class EditParty(Action, tag="edit-party"):
    data: Any

    def perform(self, scene: Scene) -> None:
        scene, changes = PartyScene.of(scene), read(self.data, PartyChanges)
        party = scene.party
        options = patched(party.options, changes.options, _ALL_OPTIONS, "options")
        as_read = msgspec.json.decode(msgspec.json.encode(show(party)))
        for field, advice in _CHANGED_ELSEWHERE.items():
            if getattr(changes, field) not in (UNSET, as_read[field]):
                raise NotAllowed(f"`{field}` can't be changed here. {advice}")
        if changes.name is not UNSET and changes.name != party.name:
            party.name = changes.name
            scene.tell("party.changed", f"The party is now called {party.name}.", name=party.name)
        if changes.units is not UNSET and changes.units != party.units:
            party.units = changes.units
            scene.bind()
            scene.tell("party.changed", f"The party now goes by {party.units} units.", units=party.units)
        if options != party.options:
            old_options, party.options = party.options, options
            scene.bind()
            if isinstance(scene.rules, UserWritten):
                scene.rules.carry_over(old_options, party.members)
            scene.tell("party.changed", "The party's options are changed.", options=msgspec.to_builtins(options))
            scene.review_all()


_CHANGED_ELSEWHERE = {
    "ruleset": "Use the `change-rules` action.",
    "seed": "Another seed needs a new party.",
    "supplies": "Use the supplies' own actions.",
    "conditions": "Use the `set-conditions` action.",
    "members": "Use the `add-member` action, or the routes under `members`.",
    **{name: f"Use the `set-{name}` action." for name in SETUP_FIELDS},
}
