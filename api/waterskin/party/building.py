"""A new party, or a new member, from what a user sends."""

from collections.abc import Collection, Iterable
from copy import deepcopy
from itertools import accumulate, count, islice
from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType, field, structs, to_builtins

from waterskin.party import ordinary
from waterskin.party.afflictions import summary_of
from waterskin.party.conditions import hold_against_the_weather
from waterskin.party.engine import PlayScene
from waterskin.party.rule_fields import READ_ONLY_FIELDS, SETUP_FIELDS, with_fields
from waterskin.party.starters import StarterId, starter
from waterskin.party.starters.filling import build_from
from waterskin.party.state import Party
from waterskin.rules.input.fields import MOST_MEMBERS, Hour, Id, Input, Name, ReadOnly, Seed, varies
from waterskin.rules.input.reading import read, read_tag, tidy, within
from waterskin.rules.input.words import Vocabulary, fresh_id
from waterskin.rules.model.companies import Company, one_of
from waterskin.rules.model.conditions import ConditionChanges, Overrides
from waterskin.rules.model.event import Event
from waterskin.rules.model.kinds import KINDS, MemberKind
from waterskin.rules.model.measures import Units
from waterskin.rules.model.member import Animal, CarriesLb, CarriesSlots, Grazes, Member, Needs, OtherLoadLb
from waterskin.rules.refusal import NotAllowed, TooMuch
from waterskin.rules.registry import DEFAULT_SUPPLIES, PARTY_RULES, RULESET_WORDS, RULESETS, SUPPLIES
from waterskin.rules.seam.ruleset import Ruleset
from waterskin.rules.seam.scene import Scene

_SUPPLIES_WORDS = Vocabulary(SUPPLIES)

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


@with_fields(READ_ONLY_FIELDS)
class PartyReadOnly(Input, kw_only=True):
    id: ReadOnly = None
    version: ReadOnly = None
    day: ReadOnly = None
    condition_sources: ReadOnly = None
    conditions_read: ReadOnly = None
    words: ReadOnly = None
    companies: ReadOnly = None
    passing_conditions: ReadOnly = None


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


@with_fields(SETUP_FIELDS)
class NewParty(PartyReadOnly, kw_only=True):
    """A party: one ruleset, one way of counting supplies, and its members."""

    name: Name
    ruleset: Annotated[Any, varies("ruleset", "What going without does to a body.")]
    starter: Annotated[
        StarterId | None, Meta(description="A ready-made campaign, which gives whatever is left out here.")
    ] = None
    options: Annotated[Any, varies("options", "The ruleset's options.")] = {}
    seed: Annotated[
        Seed | None,
        Meta(description="Decides every roll. A secret random one if absent. Players could work out a small one."),
    ] = None
    hour: Annotated[Hour, Meta(description="Hours already passed.")] = 0
    supplies: Annotated[Any, varies("supplies-setup", "An empty stock if absent.")] = {}
    conditions: ConditionChanges = field(default_factory=ConditionChanges)
    members: Annotated[list[NewMember], Meta(max_length=MOST_MEMBERS)] = []
    units: Annotated[Units, Meta(description="Of sentences and the page. Fields keep their own.")] = "imperial"

    example = {
        "name": "Salt Road",
        "ruleset": "dragon107",
        "supplies": {"kind": DEFAULT_SUPPLIES.info.id, **DEFAULT_SUPPLIES.setup_type.example},
        "conditions": {"temperature_f": 105, "humidity": 10, "activity": "hard"},
        "members": [{"id": "ayla", "name": "Ayla", "stats": {"con": 12, "str": 14}}],
    }


def read_party(data: Any, seed: int, at: str = "") -> Party:
    """A new party from a request's body. `seed` is used if the body has none."""
    return build_party(data, seed, at)[0]


def build_party(data: Any, seed: int, at: str = "") -> tuple[Party, list[Event]]:
    """The same, with an event for whatever was probably meant otherwise."""
    new = read(data, NewParty, at)
    if new.starter is None:
        scene = _build(new, seed, at)
    else:
        given = tidy(data, NewParty, at)
        scene = build_from(starter(new.starter), given, lambda fields: _build(read(fields, NewParty, at), seed, at))
    return scene.party, scene.events


def _build(new: NewParty, seed: int, at: str) -> PlayScene:
    ruleset = RULESETS[RULESET_WORDS.pick(new.ruleset, within(at, "ruleset"))]
    kind, setup = read_tag(new.supplies, "kind", _SUPPLIES_WORDS, within(at, "supplies"), DEFAULT_SUPPLIES.info.id)
    setup = read(setup, SUPPLIES[kind].setup_type, within(at, "supplies"))
    rules = ruleset.from_options(new.options, within(at, "options"))
    party: Party = Party(
        name=new.name,
        ruleset=ruleset.info.id,
        options=rules.options,
        seed=seed if new.seed is None else new.seed,
        hour=new.hour,
        supplies=SUPPLIES[kind](),
        # Defaults are stored too, so that an upgrade never changes a running game.
        conditions=Overrides(structs.asdict(new.conditions.over())),
        members=_members(new.members, rules, within(at, "members")),
        wind_by_hand="wind" in new.conditions.given() and not new.conditions.are_as_read(),
        units=new.units,
    )
    scene = PlayScene(party)
    party.supplies.set_up(setup, scene)
    for name in SETUP_FIELDS:
        if (given := getattr(new, name)) is not None:
            PARTY_RULES[name].set_up(given, scene)
    scene.review_all()
    scene.after_action()
    scene.events.clear()
    hold_against_the_weather(new.conditions, scene)
    firsts = accumulate((sent.count for sent in new.members), initial=0)
    for sent, first in zip(new.members, firsts, strict=False):
        member = party.members[first]
        if warnings := [*stats_warnings(member), *sent.not_taken_over(member, rules)]:
            tell_joined(member, warnings, scene)
    return scene


def stats_warnings(member: Member) -> list[str]:
    """A house rule's stats are a plain dictionary, of which nothing is known."""
    return member.stats.warnings() if isinstance(member.stats, Input) else []


def tell_joined(member: Member, warnings: list[str], scene: Scene) -> None:
    text = " ".join([f"{member.name} joins the party.", *warnings])
    scene.tell("member.added", text, member, **{"warnings": warnings} if warnings else {})


def _members(news: list[NewMember], rules: Ruleset, at: str) -> list[Member]:
    completed = [new.completed(rules, (), f"{at}[{index}]") for index, new in enumerate(news)]
    taken = {new.id for new in news if new.id}
    if len(taken) < sum(new.id is not None for new in news):
        raise NotAllowed(f"`{at}`: two members have the same `id`. Give each their own, or leave it out.")
    members: list[Member] = []
    for new in completed:
        members += new.build(new.id, taken, members, rules)
    return members
