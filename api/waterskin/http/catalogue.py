"""The rules as they are published, with the schemas from which a client can make forms."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any

from msgspec import Meta, Struct

from waterskin.http.schemas import Schemas
from waterskin.party.actions import COMMON_ACTIONS
from waterskin.party.event_types import COMMON_EVENTS
from waterskin.rules.model.event import EventInfo, Importance
from waterskin.rules.registry import PARTY_RULES, RULES_INFO, RULESETS, SUPPLIES
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.supplies.stock.catalogue import CATALOGUE, USUAL_NAMES, Kind

JsonSchema = dict[str, Any]
Tables = Annotated[dict[str, Any], Meta(description="The source's tables, as data.")]
Events = Annotated[dict[str, str], Meta(description="What each type of event means.")]
Importances = Annotated[dict[str, Importance], Meta(description="How much each type of event matters.")]
Actions = Annotated[dict[str, JsonSchema], Meta(description="By `type`.")]
Calculators = Annotated[dict[str, JsonSchema], Meta(description="By the last part of their address.")]


class RulesetSummary(Struct):
    """A ruleset in a list."""

    id: str
    name: str
    description: str
    credit: Annotated[str, Meta(description="Who wrote the rules.")]


class RulesetSchemas(Struct):
    """JSON Schemas, each whole in itself. The actions include those that every party has."""

    stats: JsonSchema
    options: JsonSchema
    status: JsonSchema
    effects: JsonSchema
    actions: Actions
    calculators: Calculators


class RulesetView(RulesetSummary):
    """A ruleset in full."""

    tables: Tables
    events: Events
    importances: Importances
    totals: Annotated[list[str], Meta(description="The running totals in a member's `applied`.")]
    schemas: RulesetSchemas


class SuppliesSchemas(Struct):
    """JSON Schemas, each whole in itself. `setup` is for a new party, `view` is read back, `share` is for a split."""

    setup: JsonSchema
    view: JsonSchema
    share: JsonSchema
    actions: Actions
    calculators: Calculators


class SuppliesKindView(RulesetSummary):
    """A way of counting supplies."""

    tables: Tables
    events: Events
    importances: Importances
    schemas: SuppliesSchemas


class PartyRuleSchemas(Struct):
    """JSON Schemas, each whole in itself. `setup` is for a new party, and is empty if the rule takes no object."""

    setup: JsonSchema
    actions: Actions
    calculators: Calculators


class PartyRuleView(RulesetSummary):
    """A rule of the whole party, such as the weather. It goes with every ruleset and kind of supplies."""

    tables: Tables
    events: Events
    importances: Importances
    schemas: PartyRuleSchemas


class ItemName(Struct):
    """Another name by which an item is known."""

    name: str
    unit: Annotated[str | None, Meta(description="The unit that the name implies, if any.")]


class ItemView(Struct):
    """Something to eat, drink or carry."""

    id: str
    name: str
    unit: Annotated[str, Meta(description="A line's default unit.")]
    units: Annotated[list[str], Meta(description="All that it can be counted in.")]
    calories: Annotated[int | None, Meta(description="In one `unit`. Null if the ruleset says, or if it has none.")]
    keeps_days: Annotated[int | None, Meta(description="Null if it keeps for ever.")]
    drink: Annotated[str | None, Meta(description="What kind of drink it is, if any.")]
    kind: Kind
    weight_lb: Annotated[float | None, Meta(description="Of one `unit`. Null if the unit or the ruleset says.")]
    burn_hours: Annotated[float | None, Meta(description="Of one `unit`. Null if it can't be lit.")]
    other_names: list[ItemName]


@cache
def _schemas() -> Schemas:
    return Schemas(shape for info in RULES_INFO for shape in info.calculators)


def _events(events: dict[str, EventInfo]) -> tuple[Events, Importances]:
    meanings = {type: info.meaning for type, info in events.items()}
    return meanings, {type: info.importance for type, info in events.items()}


def _heading(info: RulesInfo) -> tuple[str, str, str, str]:
    return info.id, info.name, info.description, info.credit


def _actions_and_calculators(info: RulesInfo, actions: Iterable[type[Action]]) -> dict[str, dict[str, JsonSchema]]:
    return {
        "actions": {action.action_type(): _schemas().standalone(action) for action in actions},
        "calculators": {shape.calculator: _schemas().standalone(shape) for shape in info.calculators},
    }


def rulesets() -> list[RulesetSummary]:
    return [RulesetSummary(*_heading(each.info)) for each in RULESETS.values()]


@cache
def ruleset(ruleset_id: str) -> RulesetView:
    rules = RULESETS[ruleset_id]
    info, shapes = rules.info, (rules.stats_type, rules.options_type, rules.status_type, rules.effects_type)
    stats, options, status, effects = map(_schemas().standalone, shapes)
    schemas = RulesetSchemas(
        stats, options, status, effects, **_actions_and_calculators(info, (*COMMON_ACTIONS, *info.actions))
    )
    return RulesetView(*_heading(info), info.tables, *_events(COMMON_EVENTS | info.events), list(rules.totals), schemas)


@cache
def supplies() -> list[SuppliesKindView]:
    views = []
    for kind in SUPPLIES.values():
        info = kind.info
        setup, view, share = map(_schemas().standalone, (kind.setup_type, kind.view_type, kind.share_type))
        schemas = SuppliesSchemas(setup, view, share, **_actions_and_calculators(info, info.actions))
        views.append(SuppliesKindView(*_heading(info), info.tables, *_events(info.events), schemas))
    return views


@cache
def party_rules() -> list[PartyRuleView]:
    views = []
    for rule in PARTY_RULES.values():
        setup = _schemas().standalone(rule.setup_type) if isinstance(rule.setup_type, type) else {}
        schemas = PartyRuleSchemas(setup, **_actions_and_calculators(rule.info, rule.info.actions))
        views.append(PartyRuleView(*_heading(rule.info), rule.info.tables, *_events(rule.info.events), schemas))
    return views


def items() -> list[ItemView]:
    return [
        ItemView(
            item.id,
            item.name,
            item.unit,
            item.units(),
            item.calories,
            item.keeps_days,
            item.drink,
            item.kind,
            item.weight_lb,
            item.burn_hours,
            [ItemName(name, unit) for name, (meant, unit) in USUAL_NAMES.items() if meant == item.id],
        )
        for item in CATALOGUE.values()
    ]
