"""The ready-made house rules, as they are published."""

from functools import cache
from typing import Annotated

from msgspec import Meta, Struct

from waterskin.rules.model.measures import Measures
from waterskin.rules.rulesets.custom.checking import checked
from waterskin.rules.rulesets.custom.presets import PRESET_IDS, preset
from waterskin.rules.rulesets.custom.sentences import said_back
from waterskin.rules.rulesets.custom.shapes import HouseRule


class PresetView(Struct):
    """A ready-made house rule."""

    id: str
    name: str
    description: str
    credit: Annotated[str, Meta(description="Whose rule it is. Empty if it is Waterskin's own.")]
    licence: str
    rule: HouseRule
    sentences: Annotated[list[str], Meta(description="What the rule says, in plain text.")]


@cache
def presets() -> list[PresetView]:
    views = []
    for name in PRESET_IDS:
        each = preset(name)
        rule, sentences = each.rule, said_back(checked(each.rule, name), Measures())
        views.append(PresetView(name, rule.name, each.description, rule.credit, each.licence, rule, sentences))
    return views
