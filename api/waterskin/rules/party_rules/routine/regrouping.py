"""Dividing the standing orders in a split, and bringing them together in a merge."""

from collections.abc import Set
from contextlib import suppress
from copy import deepcopy
from typing import Any

from msgspec import structs

from waterskin.rules.party_rules.routine.checking import StandingOrder, WholeOrder, without_member
from waterskin.rules.party_rules.routine.shapes import MOST_ORDERS
from waterskin.rules.refusal import Refusal
from waterskin.rules.seam.scene import Scene


def divide(
    orders: list[StandingOrder], scene: Scene, leavers: Scene
) -> tuple[list[StandingOrder], list[StandingOrder]]:
    """Those that stay and those that go. An order goes with whoever it names, or with both sides if it names nobody."""
    leaving, staying, going = {each.id for each in leavers.members}, [], []
    for place, each in enumerate(orders):
        each.place = place
        ours = _only_for(set(each.members) - leaving, each, scene)
        theirs = _only_for(leaving, deepcopy(each), scene)
        if {id for half in (ours, theirs) if half for id in half.members} != set(each.members):
            ours, theirs = each, None  # It can't do without members of both sides.
        if theirs and not theirs.members and _casts_a_spell(theirs, scene):
            theirs = None  # Nothing says who the caster is, and there aren't two of them now.
        staying += [ours] if ours else []
        going += [theirs] if theirs else []
    return staying, going


def unite(ours: list[StandingOrder], theirs: list[StandingOrder], scene: Scene) -> list[StandingOrder]:
    """One of each order that both had, and each of the newcomers' others where it was before the split."""
    orders, unmatched = list(ours), {index: _gist(each, scene) for index, each in enumerate(ours)}
    new = []
    for each in theirs:
        gist = _gist(each, scene)
        if (twin := next((index for index, other in unmatched.items() if other == gist), None)) is None:
            new.append(each)
        else:
            orders[twin] = _rejoined(orders[twin], each, scene)
            del unmatched[twin]
    for each in sorted(new, key=_place):
        orders.insert(_place(each), each)
    return [structs.replace(each, place=None) for each in orders]


def _place(standing: StandingOrder) -> int:
    return 2 * MOST_ORDERS if standing.place is None else standing.place


def _only_for(ids: Set[str], standing: StandingOrder, scene: Scene) -> StandingOrder | None:
    left: StandingOrder | None = standing
    for member in standing.members:
        if left and member not in ids:
            left = without_member(left, member, scene)
    if left and left is not standing:
        left.whole = standing.whole or WholeOrder(deepcopy(standing.order), standing.members.copy())
    return left


def _rejoined(ours: StandingOrder, theirs: StandingOrder, scene: Scene) -> StandingOrder:
    if (whole := ours.whole or theirs.whole) is None:
        return ours
    both = structs.replace(ours, order=whole.order, members=whole.members, whole=None)
    return _only_for({*ours.members, *theirs.members}, both, scene) or ours


def _gist(standing: StandingOrder, scene: Scene) -> tuple[Any, ...]:
    """Two orders that do the same at the same times are one, whatever they are called."""
    order = standing.whole.order if standing.whole else standing.order
    return order.at, order.every_days, order.only_if, [_read(each, scene) for each in order.actions]


def _casts_a_spell(standing: StandingOrder, scene: Scene) -> bool:
    return any(getattr(_read(each, scene), "is_spell", False) for each in standing.order.actions)


def _read(data: dict[str, Any], scene: Scene) -> object:
    """An order that was given under other rules can't be read, and is taken as it was written."""
    with suppress(Refusal):
        return scene.read_action(data, "")
    return data
