"""Gear that is used up, and how long it will last."""

from collections import defaultdict
from typing import Annotated

from msgspec import Meta, convert

from waterskin.rules.amounts import ONE, Amount, exact, per, shown
from waterskin.rules.input.fields import Quantity
from waterskin.rules.input.form import Form
from waterskin.rules.model.event import Event
from waterskin.rules.phrases import measured, whole_days
from waterskin.rules.seam.action import Action, MemberRight
from waterskin.rules.seam.chores import Chore
from waterskin.rules.seam.party_rule_protocols import Ordered, standing_orders
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene
from waterskin.rules.seam.supplies import LOW_DAYS
from waterskin.rules.supplies.stock.flames import daily_use
from waterskin.rules.supplies.stock.line import Line
from waterskin.rules.supplies.stock.outfit import daily_firewood
from waterskin.rules.supplies.stock.shapes import LineRef
from waterskin.rules.supplies.stock.state import StockState, holder


class UseStock(Action, tag="use-stock", kw_only=True):
    """Uses something up, such as a night's firewood. It feeds nobody."""

    id: LineRef
    quantity: Quantity = 1
    each_member: Annotated[bool, Meta(description="That much for each living person.")] = False

    checks_first = True
    member_right = MemberRight(("id", "quantity", "each_member"), lines=("own", "common"))
    example = {"id": "food", "quantity": 1}
    form = Form(
        title="Use",
        intro="It is used up, and feeds nobody.",
        labels={"id": "What", "each_member": "That much for each member"},
        notes={"each_member": "Animals aren't counted."},
    )

    def as_chore(self, told: Event, scene: Scene) -> Chore | None:
        line = StockState.of(scene).line(self.id)
        user = "The party" if self.each_member else holder(line, scene)
        return Chore(user, "used", line.say(exact(told.data["quantity"]), scene.measures))

    def perform(self, scene: Scene) -> None:
        line = StockState.of(scene).line(self.id)
        wanted = exact(self.quantity) * _people(scene) if self.each_member else line.amount_meant(self.quantity)
        if amount := line.check_holds(wanted, scene.measures):
            line.take(amount)
            user = "The party" if self.each_member else holder(line, scene)
            text = f"{user} uses {line.say(amount, scene.measures)}{and_what_is_left(line, scene)}."
            scene.tell("stock.used", text, id=line.id, quantity=shown(amount))
            if not line.lots and line.worth(scene.diet).kind == "gear":
                tell_out(line, scene)


def _people(scene: Scene) -> int:
    return len(scene.people())


def say_time(days: Amount) -> str:
    return measured(days, "day") if days >= 2 * ONE else measured(days * HOURS_IN_A_DAY, "hour")


def and_what_is_left(line: Line, scene: Scene) -> str:
    return f", and has {line.say_briefly(line.amount, scene.measures)} left" if line.lots else ""


def tell_out(line: Line, scene: Scene) -> None:
    scene.tell("stock.out", f"{holder(line, scene)} has no {line.noun} left.", id=line.id)


def gear_days_left(stock: StockState, orders: list[Ordered], scene: Scene) -> dict[str, Amount]:
    """By id, for gear that keeps a light going or that the camp or orders use. An order's `if` is ignored."""
    gear = [line for line in stock.lines if line.lit or line.worth(scene.diet).kind == "gear"]
    if not gear:
        return {}
    relighting = [line for line in gear if line.lit and line.relighting]
    daily = defaultdict(int, daily_use(relighting, stock.oil(), scene.diet) if relighting else {})
    for id, bundles in daily_firewood(stock.lines, scene).items():
        daily[id] += bundles
    for order in orders:
        action = order.actions[0]
        if action["type"] == UseStock.action_type() and len(found := stock.find(action["id"])) == 1:
            use = convert(action, UseStock, strict=False)
            daily[found[0].id] += exact(use.quantity) * (_people(scene) if use.each_member else 1) // order.every_days
    return {line.id: per(line.amount, daily[line.id]) for line in gear if daily[line.id]}


def warn_of_low_gear(stock: StockState, scene: Scene) -> None:
    """Tells of each line once, until it has been made up again. Players hear it, so secret orders don't count."""
    orders = standing_orders(scene.party_rules.values())
    days_left = gear_days_left(stock, [order for order in orders if not order.secret], scene)
    for line in stock.lines:
        days = days_left.get(line.id, LOW_DAYS)
        if 0 < days < LOW_DAYS and not line.told_low:
            lasts = say_time(days) if line.figure("burn_hours", scene.diet) else whole_days(days)
            text = f"{holder(line, scene)} is running low on {line.noun}: enough for {lasts}."
            scene.tell("stock.low", text, id=line.id, days=shown(days))
        line.told_low = days < LOW_DAYS
