"""Which condition wins in each hour: the party's lasting ones, then its rules' in their order, then passing ones."""

from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal

from waterskin.rules.model.conditions import Conditions, Overrides
from waterskin.rules.model.layers import ByMember, Stretch, Timetable, layers_at
from waterskin.rules.registry import PARTY_RULES
from waterskin.rules.seam.party_rule_protocols import GivesConditions
from waterskin.rules.seam.ruleset import Ruleset
from waterskin.rules.seam.ruleset_protocols import provided_for
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

if TYPE_CHECKING:
    ConditionSource = str
else:
    _GIVERS = [rule for rule in PARTY_RULES.values() if issubclass(rule, GivesConditions)]
    # From the lowest to the highest. A member's own conditions lie over them all.
    ConditionSource = Literal[("party", *(name for rule in _GIVERS for name in rule.condition_sources), "passing")]


def timetables_of(scene: Scene) -> list[Timetable]:
    return [rule.timetable(scene) for rule in scene.party_rules.values() if isinstance(rule, GivesConditions)]


def lay_out_day(overrides: Overrides, timetables: list[Timetable], rules: Ruleset) -> list[Stretch]:
    """Today's stretches, in order."""
    stretches, passing = [], overrides.passing_values()
    in_force = [timetable[0] for timetable in timetables]
    for start, until in pairwise(sorted({0, HOURS_IN_A_DAY}.union(*timetables))):
        values, for_members = overrides.lasting.copy(), None
        for index, timetable in enumerate(timetables):
            if start in timetable:
                in_force[index] = timetable[start]
            for layer in in_force[index]:
                values |= layer.conditions
                if layer.for_members:
                    for_members = _not_overruled(layer.for_members, passing)
        values |= passing
        conditions = Conditions(**values)
        stretches.append(Stretch(until, conditions, provided_for(rules, conditions), for_members))
    return stretches


def _not_overruled(for_members: ByMember, passing: dict[str, Any]) -> ByMember:
    return {
        member: {name: value for name, value in given.items() if name not in passing}
        for member, given in for_members.items()
    }


def sources_now(overrides: Overrides, timetables: list[Timetable], hour: int) -> dict[str, ConditionSource]:
    """Where each of the conditions in force comes from."""
    sources = dict.fromkeys(Conditions.__struct_fields__, "party")
    for layer in layers_at(hour % HOURS_IN_A_DAY, timetables):
        sources |= dict.fromkeys(layer.conditions, layer.source)
    return sources | dict.fromkeys(overrides.passing_values(), "passing")


def governed_today(scene: Scene) -> dict[str, ConditionSource]:
    """The conditions that the party's rules give at some time today, each with the highest source that gives it."""
    timetables = timetables_of(scene)
    layers = [layer for hour in sorted({0}.union(*timetables)) for layer in layers_at(hour, timetables)]
    for rule in scene.party_rules.values():
        if isinstance(rule, GivesConditions):
            layers += rule.layers_to_come(scene)
    return {name: layer.source for layer in layers for name in layer.conditions}
