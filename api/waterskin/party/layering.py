"""Which condition wins in each hour: the party's lasting ones, then its rules' in their order, then passing ones."""

from itertools import pairwise
from typing import Any

from msgspec import Struct, structs

from waterskin.rules.model.conditions import Conditions, ConditionSource, Overrides
from waterskin.rules.model.layers import Layer, Stretch, Timetable
from waterskin.rules.seam.party_rule import PartyRule
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene


class _Gap(Struct):
    """The place of a rule whose layers are new each day, as the weather's are."""

    rule: type[PartyRule]
    hour: int  # This hour of its timetable is in force.
    above: dict[str, Any]  # These conditions lie over its layers.


class _Outline(Struct):
    """A stretch of the day, with gaps for what is new each day."""

    start: int
    until: int
    beneath: Conditions
    gaps: list[_Gap]


class Layering:
    """Lays out day after day. What the days have in common is worked out once, since a forecast lays out thousands."""

    def __init__(self, overrides: Overrides, givers: list[PartyRule]) -> None:
        self._overrides, self._givers = overrides, givers
        self._timetables: dict[type[PartyRule], Timetable] = {}
        self._outlines: list[_Outline] = []

    def overrides_changed(self) -> None:
        self._outlines = []

    def timetable_changed(self, rule: PartyRule) -> None:
        self._timetables.pop(type(rule), None)
        self._outlines = []

    def today(self, scene: Scene) -> dict[int, Stretch]:
        """Today's stretches in order, by the hour at which each begins."""
        timetables, stretches = self._timetables, {}
        for rule in self._givers:
            if rule.layers_change_daily or type(rule) not in timetables:
                timetables[type(rule)] = rule.timetable(scene)
        if not self._outlines:
            turns = sorted({0, HOURS_IN_A_DAY}.union(*timetables.values()))
            self._outlines = [self._outline(start, until) for start, until in pairwise(turns)]
        for outline in self._outlines:
            conditions = outline.beneath
            for gap in outline.gaps:
                values = gap.above
                for layer in reversed(timetables[gap.rule][gap.hour]):
                    values = layer.conditions | values
                conditions = structs.replace(conditions, **values)
            stretches[outline.start] = Stretch(outline.until, conditions, scene.rules.provided_for(conditions))
        return stretches

    def _outline(self, start: int, until: int) -> _Outline:
        gaps = []
        beneath = topmost = self._overrides.lasting.copy()
        for rule in self._givers:
            timetable = self._timetables[type(rule)]
            if rule.layers_change_daily:
                topmost = {}
                gaps.append(_Gap(type(rule), _turn_before(start, timetable), topmost))
            else:
                for layer in timetable[_turn_before(start, timetable)]:
                    topmost |= layer.conditions
        topmost |= self._overrides.passing_values()
        return _Outline(start, until, Conditions(**beneath), gaps)


def sources_now(overrides: Overrides, scene: Scene) -> dict[str, ConditionSource]:
    """Where each of the conditions in force comes from."""
    sources: dict[str, ConditionSource] = dict.fromkeys(Conditions.__struct_fields__, "party")
    for layer in _layers_at(scene.hour % HOURS_IN_A_DAY, _timetables(scene)):
        sources |= dict.fromkeys(layer.conditions, layer.source)
    return sources | dict.fromkeys(overrides.passing_values(), "passing")


def governed_today(scene: Scene) -> dict[str, ConditionSource]:
    """The conditions that the party's rules give at some time today, each with the highest that gives it."""
    timetables = _timetables(scene)
    layers = [layer for hour in sorted({0}.union(*timetables)) for layer in _layers_at(hour, timetables)]
    layers += [layer for rule in scene.party_rules.values() for layer in rule.layers_to_come(scene)]
    return {name: layer.source for layer in layers for name in layer.conditions}


def _timetables(scene: Scene) -> list[Timetable]:
    return [rule.timetable(scene) for rule in scene.party_rules.values() if rule.gives_conditions]


def _layers_at(hour: int, timetables: list[Timetable]) -> list[Layer]:
    return [layer for timetable in timetables for layer in timetable[_turn_before(hour, timetable)]]


def _turn_before(hour: int, timetable: Timetable) -> int:
    """The latest of the timetable's hours that isn't after this one."""
    while hour not in timetable:
        hour -= 1
    return hour
