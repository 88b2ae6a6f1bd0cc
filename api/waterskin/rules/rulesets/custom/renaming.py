"""Telling a renamed stat or track from one that was removed, so that members keep their values through an edit."""

from collections.abc import Callable, Iterable
from typing import Any

from waterskin.rules.rulesets.custom import tracks
from waterskin.rules.rulesets.custom.checking import CheckedRule, formulas_in
from waterskin.rules.rulesets.custom.sheet import Wanderer

NewNames = dict[str, str]


def carry_over(was: CheckedRule, now: CheckedRule, members: Iterable[Wanderer]) -> None:
    """A new name stands for a lost one if it is used in one of the same places, or is just like it."""
    # Another rule altogether may have a track in the same place that measures something else.
    if was.written.name != now.written.name and was.written.credit != now.written.credit:
        return
    of_tracks = _new_names(
        {name: (_changed_by(name, was), each) for name, each in was.written.tracks.items()},
        {name: (_changed_by(name, now), each) for name, each in now.written.tracks.items()},
    )
    of_stats = _new_names(
        {name: (_read_by(name, was, of_tracks), usual) for name, usual in was.stats.items()},
        {name: (_read_by(name, now, {}), usual) for name, usual in now.stats.items()},
    )
    for member in members:
        member.stats = {of_stats.get(name, name): value for name, value in member.stats.items()}
        if member.sheet_stats:
            member.sheet_stats = {of_stats.get(name, name): value for name, value in member.sheet_stats.items()}
        member.body.dooms = {of_tracks.get(name, name): doom for name, doom in member.body.dooms.items()}
        for old, new in of_tracks.items():
            tracks.set_level(member, new, member.body.tracks.get(old, 0))
            tracks.set_level(member, old, 0)


def _changed_by(track: str, rule: CheckedRule) -> set[str]:
    return {clause.key for clause in rule.clauses if track in clause.change}


def _read_by(stat: str, rule: CheckedRule, of_tracks: NewNames) -> set[str]:
    parts: dict[str, Any] = {f"track {of_tracks.get(name, name)}": track for name, track in rule.tracks.items()}
    parts |= {clause.key: clause for clause in rule.clauses} | {"forage": rule.forage}
    return {place for place, part in parts.items() if any(stat in each.names for each in formulas_in(part))}


_Use = tuple[set[str], Any]  # the places where a name is used, and its definition
_LIKENESSES: tuple[Callable[[_Use, _Use], bool], ...] = (
    lambda old, new: old == new,
    lambda old, new: not old[0].isdisjoint(new[0]),
)


def _new_names(was: dict[str, _Use], now: dict[str, _Use]) -> NewNames:
    """The closest likenesses are paired first. Among equals, the rule's own order decides."""
    found: NewNames = {}
    added = [name for name in now if name not in was]
    for is_like in _LIKENESSES:
        for old in [name for name in was if name not in now and name not in found]:
            if new := next((name for name in added if is_like(was[old], now[name])), None):
                found[old] = new
                added.remove(new)
    return found
