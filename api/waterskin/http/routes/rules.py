"""What the rules publish: their tables, their schemas and their calculators."""

import inspect
from functools import partial
from typing import get_type_hints

from waterskin.http import catalogue
from waterskin.http.catalogue import ItemView, PartyRuleView, RulesetSummary, RulesetView, SuppliesKindView
from waterskin.http.operation import RequestContext, Routes, camel_case
from waterskin.http.presets import PresetView, presets
from waterskin.party.pasted_members import MembersQuestion
from waterskin.rules.refusal import Invalid, Missing
from waterskin.rules.registry import RULES_INFO, RULESET_WORDS
from waterskin.rules.seam.action import Calculator
from waterskin.service import forecasts
from waterskin.service.common.pagination import Page, Paging, page_of
from waterskin.service.core.calls import Answer

routes = Routes("Rules", "The rulesets, the kinds of supplies, and the food and drink that a stock knows.")
calculators = Routes("Calculators", "Questions about the rules. They need no party and no token.")


@routes.add("GET", "/v1/rulesets", query=Paging, answer=Page[RulesetSummary])
async def list_rulesets(context: RequestContext) -> Page[RulesetSummary]:
    """List rulesets.

    A ruleset says what a member needs each day, and what going without does. Any goes with any kind of supplies.
    """
    return page_of(catalogue.rulesets(), context.query)


@routes.add("GET", "/v1/rulesets/{id}", answer=RulesetView)
async def get_ruleset(context: RequestContext) -> RulesetView:
    """Read a ruleset.

    Its tables and credit, and JSON Schemas of its stats, options, status, effects, actions and calculators.
    """
    try:
        return catalogue.ruleset(RULESET_WORDS.pick(context.path["id"], "id"))
    except Invalid as error:
        raise Missing(str(error)) from None


@routes.add(
    "GET", "/v1/presets", query=Paging, answer=Page[PresetView], answer_example=lambda: Page(presets()[:1], True)
)
async def list_presets(context: RequestContext) -> Page[PresetView]:
    """List the ready-made house rules.

    Give an `id` as the `preset` in the options of the ruleset `custom`, or edit a `rule` and send that.
    """
    return page_of(presets(), context.query)


@routes.add("GET", "/v1/supplies", query=Paging, answer=Page[SuppliesKindView])
async def list_supplies(context: RequestContext) -> Page[SuppliesKindView]:
    """List the kinds of supplies.

    Each with its tables and credit, and JSON Schemas of its set-up, actions and calculators.
    """
    return page_of(catalogue.supplies(), context.query)


@routes.add("GET", "/v1/party-rules", query=Paging, answer=Page[PartyRuleView])
async def list_party_rules(context: RequestContext) -> Page[PartyRuleView]:
    """List the rules of the whole party.

    Such as the calendar, weather and route, with their tables and JSON Schemas. Every party has their actions.
    """
    return page_of(catalogue.party_rules(), context.query)


@routes.add("GET", "/v1/items", query=Paging, answer=Page[ItemView])
async def list_items(context: RequestContext) -> Page[ItemView]:
    """List food and drink.

    The items that a stock knows by name, with the units in which each can be counted.
    """
    return page_of(catalogue.items(), context.query)


def _publish(rules_id: str, name: str, shape: type[Calculator]) -> None:
    @calculators.add(
        "POST",
        f"/v1/rules/{rules_id}/{shape.calculator}",
        id=camel_case(f"calculate-{rules_id}-{shape.calculator}"),
        summary=f"{name}: {shape.calculator.replace('-', ' ')}",
        description=" ".join((inspect.getdoc(shape) or "").split()),
        body=shape,
        answer=get_type_hints(shape.calculate)["return"],
        answer_example=partial(forecasts.calculate, shape, shape.example, 7),
    )
    async def calculate(context: RequestContext) -> Answer:
        return await context.service.forecasts.calculate(shape, context.body)


for _chapter in RULES_INFO:
    for _shape in _chapter.calculators:
        _publish(_chapter.id, _chapter.name, _shape)
_publish("members", "Members", MembersQuestion)
