"""Checking an order when it is set, so that a mistake shows then and not on some later night."""

from collections.abc import Callable
from contextlib import suppress
from math import ceil
from typing import Any

from msgspec import Struct, inspect, structs

from waterskin.rules.input.reading import tidy, within
from waterskin.rules.party_rules.routine.shapes import Order
from waterskin.rules.refusal import Invalid, NotAllowed, Refusal
from waterskin.rules.seam.action import Action, RollingAction
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene


class WholeOrder(Struct):
    """An order as it was before a split divided those whom it names."""

    order: Order
    members: list[str]


class StandingOrder(Struct, kw_only=True):
    """An order as it is stored, with what was learnt of it when it was set."""

    order: Order  # Its actions are spelt properly, and name members by id.
    first_day: int
    members: list[str] = []  # those whom it names
    secret: bool = False
    cost: int = 1  # in members' worth of work
    cost_for_each_member: int = 0
    repeating: bool = False  # It was carried out the last time that it came up, too.
    skipping: bool = False  # It was refused, and the journal has said so.
    # These two are what a merge needs to put it back as it was.
    place: int | None = None  # in the list, at the latest split
    whole: WholeOrder | None = None

    @property
    def forms(self) -> "list[StandingOrder | WholeOrder]":
        return [self, self.whole] if self.whole else [self]


class _Rehearsed(Refusal):
    """The action went through, and is now to be taken back."""


class _Rehearsal(Action, tag="rehearsal"):
    action: Action

    def perform(self, scene: Scene) -> None:
        self.action.perform(scene)
        raise _Rehearsed


def check_order(order: Order, at: str, scene: Scene) -> StandingOrder:
    standing = StandingOrder(order=structs.replace(order), first_day=scene.hour // HOURS_IN_A_DAY)
    standing.order.do = _check_action(order.do, within(at, "do"), standing, scene)
    if order.otherwise is not None:
        standing.order.otherwise = _check_action(order.otherwise, within(at, "else"), standing, scene)
    return standing


def _check_action(data: Any, at: str, standing: StandingOrder, scene: Scene) -> Any:
    action = scene.read_action(data, at)
    if not action.may_be_ordered:
        raise NotAllowed(f"`{at}.type`: an order can't be `{action.action_type()}`. Give it a single, ordinary action.")
    if isinstance(action, RollingAction) and (action.rolls or action.table_dice):
        raise NotAllowed(f"`{at}.rolls`: an order takes the dice of whatever lets time pass. Leave them out.")
    # Some fields can be read only by playing the action. Any other refusal may have passed by the order's hour.
    if isinstance(fault := scene.attempt(_Rehearsal(action)), Invalid):
        raise Invalid(fault.reason, within(at, fault.field))

    def id_of(typed: str) -> str:
        try:
            member_id = scene.member(typed).id
        except NotAllowed as refusal:
            raise NotAllowed(f"`{at}`: {refusal}") from None
        standing.members += [member_id] * (member_id not in standing.members)
        return member_id

    standing.secret = standing.secret or action.holds_secret()
    standing.cost += ceil(action.cost())
    standing.cost_for_each_member += action.member_days(1)
    spelt = tidy(data, type(action)) | {"type": action.action_type()}
    return _with_member_ids(spelt, inspect.type_info(type(action)), id_of)


class _NobodyLeft(Exception):
    """The action can't do without the member."""


def without_member(standing: StandingOrder, member_id: str, scene: Scene) -> StandingOrder | None:
    """What is left of an order when a member leaves. It can go on for the others, or without its `else`."""
    if member_id not in standing.members:
        return standing
    named: list[str] = []

    def keep(each: str) -> str | None:
        named.append(each)
        return None if each == member_id else each

    def what_is_left(data: Any) -> Any:
        before = len(named)
        try:
            return _with_member_ids(data, inspect.type_info(type(scene.read_action(data, ""))), keep)
        except _NobodyLeft:
            del named[before:]
            return None
        except Refusal:  # It was given under other rules, so its fields can't be told apart.
            named.extend(standing.members)
            return data

    if (do := what_is_left(standing.order.do)) is None:
        return None
    otherwise = standing.order.otherwise and what_is_left(standing.order.otherwise)
    order = structs.replace(standing.order, do=do, otherwise=otherwise)
    return structs.replace(standing, order=order, members=[each for each in dict.fromkeys(named) if each != member_id])


def rename_member(standing: StandingOrder, was: str, now: str, scene: Scene) -> None:
    def id_of(each: str) -> str:
        return now if each == was else each

    def renamed(data: Any) -> Any:
        with suppress(Refusal):  # It was given under other rules, so its fields can't be told apart.
            return data and _with_member_ids(data, inspect.type_info(type(scene.read_action(data, ""))), id_of)
        return data

    for form in standing.forms:
        form.order = structs.replace(form.order, do=renamed(form.order.do), otherwise=renamed(form.order.otherwise))
        form.members = list(map(id_of, form.members))


def _with_member_ids(value: Any, info: inspect.Type, id_of: Callable[[str], str | None]) -> Any:
    """An order that names a member by id still finds them after they are renamed. With no id, they are left out."""
    match info, value:
        case inspect.Metadata(extra_json_schema={"x-ref": "member"}), str():
            if (member_id := id_of(value)) is None:
                raise _NobodyLeft
            return member_id
        case inspect.Metadata(), _:
            return _with_member_ids(value, info.type, id_of)
        case inspect.UnionType(), _:
            for choice in info.types:
                value = _with_member_ids(value, choice, id_of)
        case inspect.CollectionType(), list():
            kept = []
            for each in value:
                with suppress(_NobodyLeft):
                    kept.append(_with_member_ids(each, info.item_type, id_of))
            if value and not kept:
                raise _NobodyLeft
            return kept
        case inspect.StructType(), dict():
            fields = [field for field in info.fields if field.encode_name in value]
            return value | {
                each.encode_name: _with_member_ids(value[each.encode_name], each.type, id_of) for each in fields
            }
    return value
