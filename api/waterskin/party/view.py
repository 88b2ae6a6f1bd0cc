"""A party as users read it."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from waterskin.party import ordinary
from waterskin.party.afflictions import AfflictionView, hardship_of, severity_of, show_affliction, summary_of
from waterskin.party.company_view import CompanyView, show_companies
from waterskin.party.conditions import conditions_read
from waterskin.party.layering import ConditionSource, sources_now
from waterskin.party.rule_fields import VIEW_FIELDS, with_fields
from waterskin.party.scene import PartyScene
from waterskin.party.secrets import without_secret_orders
from waterskin.party.state import Party
from waterskin.party.today import TodayView, show_today
from waterskin.party.words import PartyWords, party_words
from waterskin.rules.amounts import shown
from waterskin.rules.input.fields import varies
from waterskin.rules.model.companies import Company
from waterskin.rules.model.conditions import Conditions, PassingConditions
from waterskin.rules.model.diet import PROVISIONS
from waterskin.rules.model.kinds import MemberKind
from waterskin.rules.model.measures import Units
from waterskin.rules.model.member import (
    MOST_AFFLICTIONS,
    Animal,
    CarriesLb,
    CarriesSlots,
    Eaten,
    Grazes,
    Member,
    Needs,
    OtherLoadLb,
    Severity,
)
from waterskin.rules.registry import PARTY_RULES
from waterskin.rules.seam.outfit import wears_winter_clothes
from waterskin.rules.seam.party_rule import Viewer
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

Passing = Annotated[list[PassingConditions], Meta(description="Which conditions hold only until some hour.")]


class MemberView(Struct):
    """A member of a party. `severity` and `summary` are enough to show one under any ruleset."""

    id: str
    name: str
    external_id: str | None
    alive: Annotated[bool, Meta(description="The dead use no supplies, and time does nothing to them.")]
    severity: Annotated[Severity, Meta(description="An affliction makes it at least `mild`.")]
    summary: Annotated[str, Meta(description="One line of plain text.")]
    hardship: Annotated[str, Meta(description="`summary` without the afflictions, to show above a list of them.")]
    afflictions: Annotated[list[AfflictionView], Meta(description=f"At most {MOST_AFFLICTIONS}.")]
    stats: Annotated[Any, varies("stats-view", "What the ruleset knows of the member.")]
    needs: Needs
    conditions: Annotated[dict[str, Any], Meta(description="Where they differ from the party's.")]
    passing_conditions: Passing
    status: Annotated[Any, varies("status-view", "What hardship has done, in the ruleset's terms.")]
    effects: Annotated[Any, varies("effects-view", "The penalties that apply now.")]
    today: TodayView
    applied: Annotated[dict[str, int], Meta(description="Signed running totals for a tabletop to copy to its sheet.")]
    eaten: Eaten
    in_winter_clothes: Annotated[bool, Meta(description="They wear a set from the supplies, which protects them.")]
    animal: Animal
    grazes: Grazes
    carries_lb: CarriesLb
    other_load_lb: OtherLoadLb
    carries_slots: CarriesSlots
    kind: MemberKind
    ordinary: Annotated[bool, Meta(description="They have no stats of their own, only those of their `kind`.")]
    company: Company


@with_fields(VIEW_FIELDS)
class PartyView(Struct, kw_only=True):
    """A party."""

    id: str
    version: Annotated[int, Meta(description="Rises with every change, undo included. It is the `ETag`.")]
    name: str
    ruleset: str
    options: Annotated[Any, varies("options-view", "The ruleset's options, with their defaults filled in.")]
    seed: Annotated[int, Meta(description="Never shown to players.")] | UnsetType = UNSET
    hour: Annotated[int, Meta(description="Hours passed, from 0.")]
    day: Annotated[int, Meta(description="Whole days passed.")]
    units: Units
    words: PartyWords
    conditions: Annotated[Conditions, Meta(description="Those in force for the coming hour.")]
    condition_sources: Annotated[dict[str, ConditionSource], Meta(description="Where each of them comes from.")]
    conditions_read: Annotated[list[str], Meta(description="Those that make a difference under the party's rules.")]
    passing_conditions: Passing
    supplies: Annotated[Any, varies("supplies-view", "What the party carries.")]
    members: list[MemberView]
    companies: list[CompanyView]


def show(party: Party, *, id: str = "", version: int = 0, viewer: Viewer = "gm") -> PartyView:
    """A party as users read it. A player's view holds no secret, such as the seed."""
    scene = PartyScene(party if viewer == "gm" else without_secret_orders(party))
    read = conditions_read(scene)
    left = {resource: party.supplies.days_left(resource, scene) for resource in PROVISIONS}
    food_days, water_days, fodder_days = (days and shown(days) for days in left.values())
    supplies = party.supplies.view(scene, food_days, water_days)
    supplies.fodder_days = fodder_days
    kinds = {member.kind for member in party.members} if scene.rules.stats.names() else ()
    usual: dict[str | None, Any] = {kind: ordinary.stats_of(kind, scene.rules) for kind in kinds if kind}
    return PartyView(
        id=id,
        version=version,
        name=party.name,
        ruleset=party.ruleset,
        options=party.options,
        seed=party.seed if viewer == "gm" else UNSET,
        hour=party.hour,
        day=party.hour // HOURS_IN_A_DAY,
        units=party.units,
        words=party_words(left, scene),
        conditions=scene.conditions,
        condition_sources=sources_now(party.conditions, scene.timetables, party.hour),
        conditions_read=[name for name in Conditions.__struct_fields__ if name in read],
        passing_conditions=party.conditions.passing,
        supplies=supplies,
        members=[_member(member, usual, scene) for member in party.members],
        companies=show_companies(scene),
        **{name: value for rule in PARTY_RULES.values() for name, value in rule.show(scene, viewer).items()},
    )


def _member(member: Member, usual: dict[str | None, Any], scene: Scene) -> MemberView:
    rules = scene.rules
    hardship = hardship_of(member, rules)
    return MemberView(
        id=member.id,
        name=member.name,
        external_id=member.external_id,
        alive=member.alive,
        severity=severity_of(member, rules),
        summary=summary_of(member, rules) if member.afflictions else hardship,
        hardship=hardship,
        afflictions=[show_affliction(each, scene.hour) for each in member.afflictions],
        stats=member.stats,
        needs=member.needs,
        conditions=member.conditions.values(),
        passing_conditions=member.conditions.passing,
        status=rules.status(member),
        effects=rules.effects(member, scene.conditions_of(member)),
        today=show_today(member, scene),
        applied=member.applied,
        eaten=member.eaten,
        in_winter_clothes=wears_winter_clothes(member, scene),
        animal=member.animal,
        grazes=member.grazes,
        carries_lb=member.carries_lb,
        other_load_lb=member.other_load_lb,
        carries_slots=member.carries_slots,
        kind=member.kind,
        ordinary=member.kind in usual and member.stats == usual[member.kind],
        company=member.company,
    )
