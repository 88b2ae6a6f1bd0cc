"""Remembering the order of a list while some of it is away, so that a merge puts back what a split took out.

A roster is the ids of those present and those away, in order. It is empty while nobody is away.
"""

from collections import defaultdict

_MOST_AWAY = 2000  # Some never come back, so a roster that has grown past this begins again.


def remember(present: list[str], roster: list[str]) -> list[str]:
    """Those present in their order, with each who is away after the one whom they followed."""
    here, followers = set(present), defaultdict[str | None, list[str]](list)
    leader = None
    for each in roster if len(roster) <= len(present) + _MOST_AWAY else ():
        if each in here:
            leader = each
        else:
            followers[leader].append(each)
    return [*followers[None], *(id for each in present for id in (each, *followers[each]))]


def rejoin(present: list[str], newcomers: list[str], roster: list[str]) -> tuple[list[str], list[str]]:
    """The order of them all, with strangers last, and the roster that is left."""
    everybody = {*present, *newcomers}
    roster = list(dict.fromkeys([*remember(present, roster), *newcomers]))
    order = [each for each in roster if each in everybody]
    return order, roster if len(roster) > len(order) else []
