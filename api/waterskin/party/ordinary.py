"""What an ordinary person or a common animal has under a party's rules."""

from typing import Any

from waterskin.rules.amounts import ONE
from waterskin.rules.input.reading import tidy
from waterskin.rules.model.kinds import KINDS
from waterskin.rules.model.member import Member, Needs
from waterskin.rules.seam.ruleset import Ruleset
from waterskin.rules.seam.ruleset_protocols import CarryingCapacity


def filled_in(stats: Any, kind: str | None, rules: Ruleset, at: str) -> Any:
    """Stats as they were sent, with an ordinary one's for those left out."""
    usual = rules.ordinary_stats(kind) if kind else {}
    return usual | tidy(stats, rules.stats_type, at) if usual and isinstance(stats, dict) else stats


def stats_of(kind: str, rules: Ruleset) -> Any:
    return rules.stats.read(rules.ordinary_stats(kind), (), "stats")


def needs_of(kind: str | None, rules: Ruleset) -> Needs:
    """A game that goes by size has the appetite in the stats already."""
    return Needs() if kind is None or rules.needs_go_by_size else Needs(food=KINDS[kind].food, water=KINDS[kind].water)


def load_of(kind: str | None, rules: Ruleset) -> float | None:
    """An animal's limit, unless the game works out as much from its stats."""
    if kind is None or kind == "person":
        return None
    by_stats = rules.carrying_limit(stats_of(kind, rules)) if isinstance(rules, CarryingCapacity) else None
    return None if (by_stats or 0) >= KINDS[kind].carries_lb * ONE else KINDS[kind].carries_lb


def refit(member: Member, was: Ruleset, now: Ruleset) -> None:
    """An animal takes the appetite and load of new rules, unless it had been given its own."""
    if member.needs == needs_of(member.kind, was):
        member.needs = needs_of(member.kind, now)
    if member.carries_lb == load_of(member.kind, was):
        member.carries_lb = load_of(member.kind, now)
