"""What every ruleset and every kind of supplies publishes about itself."""

from typing import Any

from msgspec import Struct

from waterskin.rules.seam.action import Action, Calculator


class RulesInfo(Struct, frozen=True, kw_only=True):
    """Routes, schemas and the companion page's forms all follow from this."""

    id: str
    name: str
    description: str
    credit: str
    tables: dict[str, Any] = {}
    actions: tuple[type[Action], ...] = ()
    calculators: tuple[type[Calculator], ...] = ()
    events: dict[str, str] = {}  # every type of event that it tells, and what it means
