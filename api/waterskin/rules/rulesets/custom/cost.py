"""What a member's day under a house rule counts toward the limit on work.

The unit here is a plain rule coming up once: a save, a throw for the harm, and a track to change. One member-day covers
24 of those, as it does under a built-in ruleset that rolls every hour.
"""

from functools import lru_cache
from typing import Any

from waterskin.rules.rulesets.custom.checking import CheckedRule, Clause, formulas_in
from waterskin.rules.seam.scene import HOURS_IN_A_DAY

_STEPS_IN_A_PLAIN_RULE = 3
_TERMS_IN_A_PLAIN_RULE = 15
_FREE_TERMS = 30
_HOURLY_CHECKS = 4  # An hourly rule is looked at whenever the clock stops, even if it seldom comes up.
_MOST_FORCED_HOURS = 16


@lru_cache(maxsize=64)
def cost_of(rule: CheckedRule) -> int:
    track_terms = _terms(rule.tracks)

    def work(clauses: list[Clause]) -> float:
        return sum(_work(clause, track_terms) for clause in clauses)

    # No hour is both cold and hot, unless the rule's temperatures overlap.
    cold, hot = ([each for each in rule.hourly if each.states == [state]] for state in ("cold", "hot"))
    overlap = any((one.written.below_f or 0) > (other.written.above_f or 0) for one in cold for other in hot)
    spared = 0 if overlap else min(work(cold), work(hot))
    # The tracks' levels are also read for each hour's speed and each day's report.
    return 1 + int(work(rule.clauses) - spared + HOURS_IN_A_DAY * _long_work(track_terms)) // HOURS_IN_A_DAY


def _work(clause: Clause, track_terms: int) -> float:
    steps = len(clause.save.roll.throws) if clause.save else 0
    steps += sum(1 + max(len(each.throws) if each else 0 for each in change) for change in clause.change.values())
    looks = HOURS_IN_A_DAY if clause.hourly else _MOST_FORCED_HOURS if clause.written.when == "forced-march" else 1
    come_ups = clause.written.times * looks / (clause.every if clause.hourly else 1)
    rolling = max(come_ups * max(steps / _STEPS_IN_A_PLAIN_RULE, 1), _HOURLY_CHECKS * clause.hourly)
    return rolling + max(come_ups, looks) * _long_work(_terms(clause) + track_terms)


def _terms(part: Any) -> int:
    return sum(1 + len(formula.names) for formula in formulas_in(part))


def _long_work(terms: int) -> float:
    """What unusually long formulas add."""
    return max(terms - _FREE_TERMS, 0) / _TERMS_IN_A_PLAIN_RULE
