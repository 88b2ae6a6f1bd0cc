"""A new member, from what a user sends, and their joining a party."""

from collections.abc import Collection, Iterable
from copy import deepcopy
from itertools import count, islice
from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType, field, structs, to_builtins

from waterskin.party import ordinary
from waterskin.party.afflictions import summary_of
from waterskin.party.scene import PartyScene
from waterskin.rules.input.fields import MOST_MEMBERS, Id, Input, Name, ReadOnly, varies
from waterskin.rules.input.reading import within
from waterskin.rules.input.words import fresh_id
from waterskin.rules.model.companies import Company, head_count, one_of
from waterskin.rules.model.conditions import ConditionChanges, Overrides
from waterskin.rules.model.kinds import KINDS, MemberKind
from waterskin.rules.model.member import Animal, CarriesLb, CarriesSlots, Grazes, Member, Needs, OtherLoadLb
from waterskin.rules.refusal import NotAllowed, TooMuch
from waterskin.rules.registry import RULESETS
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.ruleset import Ruleset
from waterskin.rules.seam.scene import Scene

ALL_STATS = [ruleset.stats_type for ruleset in RULESETS.values()]

ExternalId = Annotated[Name | None, Meta(description="The id of a tabletop's actor.")]


class MemberReadOnly(Input, kw_only=True):
    alive: ReadOnly = None
    status: ReadOnly = None
    effects: ReadOnly = None
    today: ReadOnly = None
    summary: ReadOnly = None
    severity: ReadOnly = None
    hardship: ReadOnly = None
    afflictions: ReadOnly = None
    applied: ReadOnly = None
    eaten: ReadOnly = None
    in_winter_clothes: ReadOnly = None
    passing_conditions: ReadOnly = None
    ordinary: ReadOnly = None

    def not_taken_over(self, member: Member, rules: Ruleset) -> list[str]:
        """A warning, if what was sent describes another state of health than the member has."""
        status = to_builtins(rules.status(member))
        sent = self.status if isinstance(self.status, dict) else {}
        if self.alive in (None, member.alive) and all(status.get(name) == value for name, value in sent.items()):
            return []
        now = summary_of(member, rules)
        return [
            f"The status that was sent for {member.name} is not taken over, and stays: {now} Use set-status for that."
        ]


class NewMember(MemberReadOnly, kw_only=True):
    """A member of a party."""

    id: Annotated[Id | None, Meta(description="Made from the name if absent.")] = None
    name: Name
    stats: Annotated[Any, varies("stats", "What the party's ruleset needs to know.")] = {}
    kind: MemberKind = None
    count: Annotated[int, Meta(ge=1, le=MOST_MEMBERS, description="Several alike, such as 40 named Sailors.")] = 1
    company: Company = None
    needs: Needs | UnsetType = UNSET
    conditions: Annotated[ConditionChanges, Meta(description="Where they differ from the party's.")] = field(
        default_factory=ConditionChanges
    )
    external_id: ExternalId = None
    animal: Animal | UnsetType = UNSET
    grazes: Grazes | UnsetType = UNSET
    carries_lb: CarriesLb | UnsetType = UNSET
    other_load_lb: OtherLoadLb = 0
    carries_slots: CarriesSlots = None

    example = {"name": "Bren", "stats": {"con": 15, "str": 17, "max_hp": 24}}

    def own_conditions(self) -> Overrides:
        overrides = Overrides()
        overrides.set(self.conditions.values())
        return overrides

    def completed(self, rules: Ruleset, others: Iterable[Any], at: str) -> "NewMember":
        """With its stats read, and whatever was left out filled in from its kind."""
        kind, at = self.kind, within(at, "stats")
        return structs.replace(
            self,
            stats=rules.stats.read(ordinary.filled_in(self.stats, kind, rules, at), others, at),
            needs=ordinary.needs_of(kind, rules) if self.needs is UNSET else self.needs,
            animal=kind not in (None, "person") if self.animal is UNSET else self.animal,
            grazes=bool(kind and KINDS[kind].grazes) if self.grazes is UNSET else self.grazes,
            carries_lb=ordinary.load_of(kind, rules) if self.carries_lb is UNSET else self.carries_lb,
        )

    def names(self, taken: Collection[str]) -> list[str]:
        """Those of a company are numbered, after any whom the party has already."""
        if self.count == 1:
            return [self.name]
        numbered = (f"{one_of(self.name)[:190]} {number}" for number in count(1))
        return list(islice((name for name in numbered if name not in taken), self.count))

    def build(self, first_id: str | None, ids: set[str], present: list[Member], rules: Ruleset) -> list[Member]:
        """The members that a completed one stands for. Their ids are added to `ids`."""
        if len(present) + self.count > MOST_MEMBERS:
            raise TooMuch(f"A party has at most {MOST_MEMBERS} members. Remove one, or start another party.")
        if self.count > 1 and self.external_id:
            raise NotAllowed("An `external_id` is one member's. Leave it out with a `count`.")
        members: list[Member] = []
        for name in self.names({each.name for each in present} if self.count > 1 else ()):
            id = first_id if first_id and not members else fresh_id(name, ids, "member")
            ids.add(id)
            stats = deepcopy(self.stats) if members else self.stats
            member = Member(id, name, stats, rules.body_type(), conditions=self.own_conditions())
            member.applied = dict.fromkeys(rules.totals, 0)
            self.describe(member)
            members.append(member)
        return members

    def describe(self, member: Member) -> None:
        """Gives the member all that a completed one says, but for the name, stats and conditions."""
        member.needs, member.external_id, member.kind = self.needs or Needs(), self.external_id, self.kind
        member.company = self.company or (self.name if self.count > 1 else None)
        member.take_pack_fields(self)


def stats_warnings(member: Member) -> list[str]:
    """A house rule's stats are a plain dictionary, of which nothing is known."""
    return member.stats.warnings() if isinstance(member.stats, Input) else []


def tell_joined(member: Member, warnings: list[str], scene: Scene) -> None:
    text = " ".join([f"{member.name} joins the party.", *warnings])
    scene.tell("member.added", text, member, **{"warnings": warnings} if warnings else {})


def join(new: NewMember, first_id: str | None, scene: Scene) -> None:
    """Adds the members that a completed one stands for. None takes the id of one who is away with another group."""
    taken = {*(each.id for each in scene.members), *PartyScene.of(scene).party.roster}
    members = new.build(first_id, taken, scene.members, scene.rules)
    for member in members:
        member.joined_at = scene.hour
    scene.members.extend(members)
    PartyScene.of(scene).catch_up()
    first = members[0]
    warnings = [*stats_warnings(first), *new.not_taken_over(first, scene.rules)]
    if first.company and new.count > 1:
        text = " ".join([f"{head_count(new.count, first.company)} join the party.", *warnings])
        scene.tell("member.added", text, members=[each.id for each in members])
    else:
        tell_joined(first, warnings, scene)
    for member in members:
        scene.rules.review(member, scene)


class AddMember(Action, tag="add-member", kw_only=True):
    """Adds a member, or with a `count` several alike. It never replaces anybody."""

    member: NewMember

    may_be_ordered = False
    example = {"member": {"name": "Mules", "kind": "mule", "count": 2}}

    def added_members(self) -> int:
        return self.member.count

    def perform(self, scene: Scene) -> None:
        new = self.member.completed(scene.rules, ALL_STATS, "member")
        if holder := next((each for each in scene.members if each.id == new.id), None):
            raise NotAllowed(f"`member.id`: {holder.name} has that id already. Give another, or leave it out.")
        join(new, new.id, scene)
