"""The routine: standing orders that the party carries out by itself each day."""

from collections.abc import Iterable
from typing import Any

from msgspec import UNSET

from waterskin.rules.model.event import Event, EventInfo
from waterskin.rules.model.member import Member
from waterskin.rules.party_rules.routine import regrouping
from waterskin.rules.party_rules.routine.checking import StandingOrder, check_order, rename_member, without_member
from waterskin.rules.party_rules.routine.shapes import MOST_ORDERS, Order, Orders
from waterskin.rules.phrases import counted
from waterskin.rules.refusal import NotAllowed, Refusal, TooMuch
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.chores import Chore, sum_up
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.party_rule import IDLE, DayNote, Outcome, PartyRule, Viewer
from waterskin.rules.seam.party_rule_protocols import GivesOrders, Ordered
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

_EXAMPLE = [{"at": 20, "if": {"temperature_above_f": 60}, "do": {"type": "feed", "member": "ayla", "water": 0.25}}]
# A halt or a cut in rations that nobody asked for puzzles the table.
_UNEXPLAINED = ("route.changed", "conditions.changed")
_CONDITIONS_READ = {
    "temperature_below_f": "temperature_f",
    "temperature_above_f": "temperature_f",
    "wind_at_least": "wind",
    "terrain": "terrain",
}


class SetRoutine(Action, tag="set-routine", kw_only=True):
    """Replaces the standing orders. One that stays the same keeps its count of days. Null turns the routine off."""

    routine: Orders | None

    may_be_ordered = False
    example = {"routine": _EXAMPLE}

    def member_days(self, members: int) -> int:
        return 2 * len(self.routine or ()) * members  # Each of its actions is tried out once.

    def added_daily_cost(self, members: int) -> int:
        return len(self.routine or ())

    def perform(self, scene: Scene) -> None:
        was = _orders_of(scene)
        Routine.set_up(self.routine or [], scene)
        if (now := _orders_of(scene)) != was:
            _tell_change(was, now, scene)


def _tell_change(was: list[StandingOrder], now: list[StandingOrder], scene: Scene, why: str = "") -> None:
    """Players hear only of the orders that they can see."""
    scene.tell("routine.changed", why + _count(now))
    if _open(now) == _open(was):
        scene.keep_secret()
    elif _open(now) != now:
        scene.keep_secret(why + _count(_open(now)))


def _open(orders: list[StandingOrder]) -> list[StandingOrder]:
    return [each for each in orders if not each.secret]


def _count(orders: list[StandingOrder]) -> str:
    return f"The party now has {counted(len(orders), 'standing order') if orders else 'no standing orders'}."


def _orders_of(scene: Scene) -> list[StandingOrder]:
    routine = Routine.of(scene)
    return routine.orders if routine else []


def _set_orders(orders: list[StandingOrder], scene: Scene) -> None:
    chores = was.chores if (was := Routine.of(scene)) else []
    scene.set_party_rule(Routine, Routine(orders=orders, chores=chores) if orders else None)


class Routine(PartyRule, GivesOrders, tag="routine", kw_only=True):
    """A party's standing orders, which run in the order of the list."""

    orders: list[StandingOrder]
    chores: list[Chore] = []  # today's, for its summary

    info = RulesInfo(
        id="routine",
        name="Routine",
        description="Standing orders, such as foraging or a daily spell, which the party carries out by itself.",
        credit="Waterskin's own.",
        actions=(SetRoutine,),
        events={
            "routine.changed": EventInfo("news", "The standing orders were changed."),
            "order.skipped": EventInfo(
                "milestone", "A standing order couldn't be carried out. It is told once, until it has worked again."
            ),
        },
    )
    setup_type = Orders
    setup_example = _EXAMPLE
    view_fields = {"routine": list[Order]}

    @classmethod
    def set_up(cls, setup: list[Order], scene: Scene) -> None:
        orders, old = [], list(_orders_of(scene))
        for index, order in enumerate(setup):
            # One that is sent back as it stands isn't checked again, since the rules may have changed under it.
            new = next((each for each in old if each.order == order), None)
            new = new or check_order(order, f"routine[{index}]", scene)
            same = next((each for each in old if each.order == new.order), None)
            orders.append(same or new)
            if same:
                old.remove(same)
        _set_orders(orders, scene)

    @classmethod
    def show(cls, scene: Scene, viewer: Viewer) -> dict[str, Any]:
        return {"routine": [each.order for each in _orders_of(scene) if viewer == "gm" or not each.secret] or None}

    def begin_hour(self, scene: Scene) -> Outcome:
        hour = scene.hour % HOURS_IN_A_DAY
        for index, standing in enumerate(self.orders):
            if standing.order.at == hour:
                # An earlier order may have put the whole party back, so this one is looked up again.
                _come_up(index, standing if scene.party_rules.get(Routine) is self else _orders_of(scene)[index], scene)
        return IDLE  # The engine has taken notice of each action already.

    def quiet_hours(self, scene: Scene) -> int:
        hour, soonest = scene.hour % HOURS_IN_A_DAY, HOURS_IN_A_DAY
        for each in self.orders:
            if hour < each.order.at < soonest:
                soonest = each.order.at
        return soonest - hour

    def report_day(self, scene: Scene) -> DayNote | None:
        return DayNote(sum_up(self.chores, scene.measures), {}) if self.chores else None

    def start_day(self, scene: Scene) -> None:
        self.chores = []

    def conditions_read(self) -> Iterable[str]:
        tests = [each.order.only_if for each in self.orders if each.order.only_if and not each.secret]
        return [name for key, name in _CONDITIONS_READ.items() if any(getattr(each, key) is not None for each in tests)]

    def standing_orders(self) -> Iterable[Ordered]:
        return [Ordered(each.order.actions, each.order.every_days, each.secret) for each in self.orders]

    def cost(self, members: int) -> int:
        # An order may keep a copy of the party to go back to, which takes longer the more members there are.
        return sum(each.cost + members * each.cost_for_each_member + members // 10 for each in self.orders)

    def forget(self, member: Member, scene: Scene) -> None:
        now = [kept for each in self.orders if (kept := without_member(each, member.id, scene))]
        if now != self.orders:
            _set_orders(now, scene)
            _tell_change(self.orders, now, scene, f"{member.name} is taken out of the routine. ")

    def rename_line(self, was: str, now: str) -> None:
        for form in (form for each in self.orders for form in each.forms):
            for action in form.order.actions:
                for part in (action, *action.get("items", ())):
                    if part.get("id") == was:
                        part["id"] = now

    def rename_member(self, was: str, now: str, scene: Scene) -> None:
        for each in self.orders:
            rename_member(each, was, now, scene)

    def drop_common_orders(self, scene: Scene) -> None:
        _set_orders([each for each in self.orders if each.members], scene)

    def split_off(self, scene: Scene, leavers: Scene) -> None:
        staying, going = regrouping.divide(self.orders, scene, leavers)
        _set_orders(staying, scene)
        _set_orders(going, leavers)

    def hand_over(self, scene: Scene, joiners: Scene) -> None:
        """The orders come across in any case, in `merge_in`."""

    def merge_in(self, scene: Scene, joiners: Scene) -> None:
        for each in self.orders:
            each.first_day += scene.hour // HOURS_IN_A_DAY - joiners.hour // HOURS_IN_A_DAY
        if len(orders := regrouping.unite(_orders_of(scene), self.orders, scene)) > MOST_ORDERS:
            raise TooMuch(
                f"A party has at most {MOST_ORDERS} standing orders, and these make {len(orders)}. Drop some."
            )
        _set_orders(orders, scene)
        _set_orders([], joiners)

    def hide_secrets(self) -> None:
        self.orders = _open(self.orders)


def _come_up(index: int, standing: StandingOrder, scene: Scene) -> None:
    """Carries out an order whose hour has come, if today is one of its days and its test holds."""
    order = standing.order
    if (scene.hour // HOURS_IN_A_DAY - standing.first_day) % order.every_days or not scene.living():
        return
    if applies := order.only_if is None or order.only_if.holds(scene):
        standing = _carry_out(index, order, scene)
    standing.repeating = applies


def _carry_out(index: int, order: Order, scene: Scene) -> StandingOrder:
    """A refusal may put the whole party back, routine and all, so this returns the order as it now stands."""
    told = len(scene.events)
    done = order.do
    refusal = _attempt(done, scene)
    standing = _orders_of(scene)[index]
    nothing_new = standing.repeating and standing.skipping == (refusal is not None)
    if refusal and not standing.skipping:
        what = f'The order "{order.name}"' if order.name else f"The order for hour {order.at}"
        text = f"{what} can't be carried out. {refusal.in_plain_words()}"
        scene.tell("order.skipped", text, order=index, reason=str(refusal))
        if standing.secret:
            scene.keep_secret()
        elif hidden := sum(each.secret for each in _orders_of(scene)[:index]):
            scene.keep_secret(text, order=index - hidden, reason=str(refusal))  # Players have a shorter list.
    standing.skipping = refusal is not None
    if refusal and order.otherwise is not None:
        _attempt(done := order.otherwise, scene)
        standing = _orders_of(scene)[index]
    # Half rations on the ninth day running are no news.
    for event in scene.events[told:]:
        if event.type == "conditions.changed":
            event.quiet = nothing_new
        if event.type in _UNEXPLAINED and order.name and not standing.secret:
            event.text += f' That is the standing order "{order.name}".'
    if nothing_new and scene.narrates and not standing.secret:
        _leave_to_summary(done, scene.events[told:], scene)
    return standing


def _leave_to_summary(data: dict[str, Any], told: list[Event], scene: Scene) -> None:
    """An order that went as usual needs no lines of its own. The summary is public, so it takes in no secret."""
    if not (told and scene.event_info(told[0].type).usual) or any(event.public is not UNSET for event in told):
        return
    if (chore := scene.read_action(data, "").as_chore(told[0], scene)) and (routine := Routine.of(scene)):
        routine.chores.append(chore)
        for event in told:
            event.quiet = event.quiet or scene.event_info(event.type).usual


def _attempt(data: dict[str, Any], scene: Scene) -> Refusal | None:
    try:
        action = scene.read_action(data, "")
    except Refusal:
        return NotAllowed("It was given under other rules, and the present ones have nothing like it.")
    return scene.attempt(action)
