"""One page for each ruleset, kind of supplies and party rule, and one for what every party has."""

import inspect
from collections.abc import Iterable
from pathlib import Path
from typing import Any, get_args, get_type_hints

from msgspec import Struct

from scripts.reference.fields import fields_table, type_in_words
from scripts.reference.markdown import anchor, code, data_table, table
from waterskin.http import catalogue
from waterskin.party.actions import COMMON_ACTIONS
from waterskin.party.building import NewParty
from waterskin.party.engine import Batch
from waterskin.party.event_types import COMMON_EVENTS
from waterskin.party.joining import NewMember
from waterskin.party.view import MemberView, PartyView
from waterskin.rules.model.conditions import ConditionChanges, Conditions
from waterskin.rules.model.event import Event, EventInfo
from waterskin.rules.registry import PARTY_RULES, RULESETS, SUPPLIES
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.party_rule import PartyRule
from waterskin.rules.seam.ruleset import Ruleset
from waterskin.rules.seam.supplies import Supplies
from waterskin.rules.supplies.stock import Stock

FOLDER = Path(__file__).parents[2] / "docs/reference/generated"
NOTICE = "*This page is generated from the declarations in the code by `scripts/generate`. Don't edit it.*"
OURS = "A default that is marked *ours* is Waterskin's own choice, where the source gives none."
_ITEM_COLUMNS = ("kind", "unit", "calories", "keeps_days", "drink", "weight_lb", "burn_hours")


class Page:
    """A page in the making. It ends with each object that it mentions and that has no section yet."""

    def __init__(self, name: str, title: str, *intro: str, elsewhere: dict[Any, str]) -> None:
        self.file = f"{name}.md"
        self._parts = [f"# {title}", NOTICE, *intro]
        self.addresses = {shape: address for shape, address in elsewhere.items() if address != self.file}
        self._objects: list[type[Struct]] = []

    def add(self, *parts: str) -> None:
        self._parts += filter(None, parts)

    def sections(self, shapes: dict[str, Any]) -> None:
        """A section for each shape, under its heading."""
        self.addresses |= {shape: f"{self.file}#{anchor(heading)}" for heading, shape in shapes.items()}
        for heading, shape in shapes.items():
            self._describe(f"## {heading}", shape)

    def actions(self, actions: Iterable[type[Action]]) -> None:
        for index, action in enumerate(actions):
            self.add("" if index else "## Actions")
            self._describe(f"### {code(action.action_type())}", action)

    def events(self, events: dict[str, EventInfo]) -> None:
        if events:
            rows = ((code(type), info.importance, info.meaning) for type, info in events.items())
            self.add("## Events", table(("Type", "Importance", "Meaning"), rows))

    def rules(self, info: RulesInfo, **more_tables: Any) -> None:
        """All that a `RulesInfo` lists."""
        self.actions(info.actions)
        self.events(info.events)
        for index, calculator in enumerate(info.calculators):
            self.add("" if index else "## Calculators")
            self._describe(f"### `POST /v1/rules/{info.id}/{calculator.calculator}`", calculator)
            self.add(f"It answers with {type_in_words(get_type_hints(calculator.calculate)['return'], self._link)}.")
        for index, (name, data) in enumerate((info.tables | more_tables).items()):
            self.add("" if index else "## Tables", f"### {code(name)}", data_table(data))

    def finish(self) -> str:
        # The list grows while it is read, as one object mentions another.
        for index, shape in enumerate(self._objects):
            self.add("" if index else "## Objects")
            self._describe(f"### {shape.__name__}", shape)
        return "\n\n".join(self._parts) + "\n"

    def _describe(self, heading: str, shape: Any) -> None:
        if isinstance(shape, type) and issubclass(shape, Struct):
            self.add(heading, inspect.cleandoc(shape.__doc__ or ""), fields_table(shape, self._link))
        else:
            self.add(heading, f"Type: {type_in_words(shape, self._link)}.")

    def _link(self, shape: type[Struct]) -> str:
        if shape not in self.addresses:
            self.addresses[shape] = f"{self.file}#{anchor(shape.__name__)}"
            self._objects.append(shape)
        return f"[{shape.__name__}]({self.addresses[shape].removeprefix(self.file)})"


def _structs_in(shape: Any) -> list[type[Struct]]:
    """The shape itself, or the entries of a list."""
    if isinstance(shape, type) and issubclass(shape, Struct):
        return [shape]
    return [part for each in get_args(shape) for part in _structs_in(each)]


def _party() -> Page:
    of_party_rules = {
        part: f"{name}.md"
        for name, rule in PARTY_RULES.items()
        for shape in _party_rule_shapes(rule).values()
        for part in _structs_in(shape)
    }
    intro = "What every party has, whatever its rules. [The index](README.md) lists the pages of the rules."
    page = Page("party", "A party", intro, elsewhere=of_party_rules)
    page.sections(
        {
            "A new party": NewParty,
            "A new member": NewMember,
            "A party as read": PartyView,
            "A member as read": MemberView,
            "Conditions": ConditionChanges,
            "Conditions as read": Conditions,
            "An event": Event,
        }
    )
    page.actions([*COMMON_ACTIONS, Batch])
    page.events(COMMON_EVENTS)
    return page


def _begin(info: RulesInfo, kind: str, common: dict[Any, str]) -> Page:
    also = f"This is the {kind} {code(info.id)}. [A party](party.md) has the common fields, actions and events. {OURS}"
    return Page(info.id, info.name, info.description, info.credit, also, elsewhere=common)


def _ruleset(rules: type[Ruleset], common: dict[Any, str]) -> Page:
    page = _begin(rules.info, "ruleset", common)
    page.sections(
        {
            "Stats": rules.stats_type,
            "Options": rules.options_type,
            "Status": rules.status_type,
            "Effects": rules.effects_type,
        }
    )
    if rules.totals:
        page.add(f"The running totals in a member's `applied` are {', '.join(map(code, rules.totals))}.")
    page.rules(rules.info)
    return page


def _supplies(kind: type[Supplies], common: dict[Any, str]) -> Page:
    page = _begin(kind.info, "kind of supplies", common)
    page.sections({"Set-up": kind.setup_type, "As read": kind.view_type, "A share in a split": kind.share_type})
    items = {item.id: {name: getattr(item, name) for name in _ITEM_COLUMNS} for item in catalogue.items()}
    page.rules(kind.info, **({"items": items} if kind is Stock else {}))
    return page


def _party_rule_shapes(rule: type[PartyRule]) -> dict[str, Any]:
    setup = {"Set-up": rule.setup_type} if rule.setup_type else {}
    return setup | {f"{code(name)} as read": shape for name, shape in rule.view_fields.items()}


def _party_rule(rule: type[PartyRule], common: dict[Any, str]) -> Page:
    page = _begin(rule.info, "party rule", common)
    page.sections(_party_rule_shapes(rule))
    page.rules(rule.info)
    return page


def _index() -> str:
    parts = ["# Fields, actions, events and tables", NOTICE, "[A party](party.md) has what is common to all rules."]
    kinds: dict[str, dict[str, Any]] = {"Rulesets": RULESETS, "Supplies": SUPPLIES, "Party rules": PARTY_RULES}
    for heading, registered in kinds.items():
        rows = ((f"[{code(id)}]({id}.md)", each.info.name, each.info.description) for id, each in registered.items())
        parts += [f"## {heading}", table(("Id", "Name", "What it is"), rows)]
    return "\n\n".join(parts) + "\n"


def pages() -> dict[str, str]:
    """The text of every file in `FOLDER`, by its name."""
    party = _party()
    written = {"README.md": _index(), party.file: party.finish()}
    common = party.addresses
    others = [
        *(_ruleset(rules, common) for rules in RULESETS.values()),
        *(_supplies(kind, common) for kind in SUPPLIES.values()),
        *(_party_rule(rule, common) for rule in PARTY_RULES.values()),
    ]
    return written | {page.file: page.finish() for page in others}
