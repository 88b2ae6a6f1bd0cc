"""What every ruleset and every kind of supplies publishes about itself."""

from typing import Any

from msgspec import Struct

from waterskin.rules.model.event import EventInfo
from waterskin.rules.seam.action import Action, Calculator


class RulesInfo(Struct, frozen=True, kw_only=True):
    """The name, credit, tables, actions and events of some rules. Routes, schemas and forms all follow from it."""

    id: str
    name: str
    description: str
    credit: str
    tables: dict[str, Any] = {}
    actions: tuple[type[Action], ...] = ()
    calculators: tuple[type[Calculator], ...] = ()
    events: dict[str, EventInfo] = {}  # every type of event that it tells


def all_events(*declared: dict[str, EventInfo]) -> dict[str, EventInfo]:
    """Types of event are shared by all rules, so two that tell the same type must declare it alike."""
    known: dict[str, EventInfo] = {}
    for events in declared:
        for name, info in events.items():
            if known.setdefault(name, info) != info:
                raise TypeError(f"The event {name} has two meanings: {known[name]} and {info}.")
    return known


def by_type(*offered: type[Action]) -> dict[str, type[Action]]:
    """The actions that one party is offered. Rules that never meet in a party may use the same `type`."""
    actions: dict[str, type[Action]] = {}
    for action in offered:
        if (first := actions.setdefault(action.action_type(), action)) is not action:
            raise TypeError(f"{first.__name__} and {action.__name__} are both the action {action.action_type()}.")
    return actions
