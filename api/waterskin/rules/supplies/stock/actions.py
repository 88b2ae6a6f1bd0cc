"""Adding to a stock, and eating from it."""

from fractions import Fraction
from math import inf
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, field, structs

from waterskin.rules.amounts import ONE, Amount, exact, shown, times
from waterskin.rules.input.fields import MOST_LINES, MOST_QUANTITY, MemberRef, Quantity
from waterskin.rules.input.form import Form
from waterskin.rules.input.words import same_name
from waterskin.rules.model.dice import Dice
from waterskin.rules.model.diet import Meal
from waterskin.rules.model.member import Member
from waterskin.rules.model.units import Unit, convert
from waterskin.rules.refusal import NotAllowed, TooMuch
from waterskin.rules.seam.action import Action, Calculator, MemberRight, RollingAction
from waterskin.rules.seam.scene import Scene
from waterskin.rules.supplies.stock.catalogue import CAMP_GEAR, GEAR
from waterskin.rules.supplies.stock.drawing import risk_taint
from waterskin.rules.supplies.stock.line import FIGURES, Line
from waterskin.rules.supplies.stock.shapes import MEASURES, AddedLine, LineRef
from waterskin.rules.supplies.stock.state import StockState, member_ids, new_line, tell_added
from waterskin.rules.supplies.stock.worth import recognise, spell_unit

# Each item is compared with every line that could be like it.
MOST_TO_TOP_UP = 50


class AddStock(Action, tag="add-stock", kw_only=True):
    """Adds lines to the stock. An existing `id` tops that line up, and what is added spoils in its own time.

    A top-up in another `unit` is converted, and one whose item, owner or measure disagrees is refused. With `top_up`,
    at most 50 items may be sent, and a `capacity` is added as more containers.
    """

    items: Annotated[list[AddedLine], Meta(max_length=MOST_LINES)]
    top_up: Annotated[bool, Meta(description="What has no `id` joins a like line, if its owner has one.")] = False

    example = {"items": [{"item": "water", "quantity": 2, "unit": "gallon"}]}
    form = Form(
        title="Add supplies",
        intro="Food, drink or gear that was bought, found or given.",
        labels={"items": "What", "top_up": "Add to like lines"},
        notes={"top_up": "Where the packs already hold the same thing, make no second line of it."},
    )

    def cost(self) -> float:
        return sum(new.cost() for new in self.items)

    def perform(self, scene: Scene) -> None:
        if self.top_up and len(self.items) > MOST_TO_TOP_UP:
            raise TooMuch(f"`items`: at most {MOST_TO_TOP_UP} can be added to like lines at once. Take it in steps.")
        stock = StockState.of(scene)
        lines = {line.id: line for line in stock.lines}
        folded = {line.id.casefold(): line for line in reversed(stock.lines)}
        taken = {*folded, *(new.id.casefold() for new in self.items if new.id)}
        by_item: dict[tuple[str | None, str | None], list[Line]] = {}
        for each in stock.lines if self.top_up else ():
            by_item.setdefault((each.goods.item, each.owner), []).append(each)
        added: list[tuple[Line, AddedLine]] = []
        for new in self.items:
            if line := (new.id and (lines.get(new.id) or folded.get(new.id.casefold()))) or _named_line(new, stock):
                _check_agrees(line, new, scene)
                _top_up(line, new, scene)
                added.append((line, new))
                continue
            line = new_line(new, taken, scene)
            alike = by_item.get((line.goods.item, line.owner), []) if new.id is None else []
            alike = [each for each in alike if _can_top_up(each, line, new, scene)]
            if like := max(alike, key=lambda each: _pounds_of_room(each, scene), default=None):
                _top_up(like, structs.replace(new, unit=line.goods.unit), scene)
            else:
                lines[line.id] = folded[line.id.casefold()] = stock.append(line)
                taken.add(line.id)
                if self.top_up:
                    by_item.setdefault((line.goods.item, line.owner), []).append(line)
                tell_added(line, line.amount, scene, line.capacity or 0)
            added.append((like or line, new))
        # More torches that aren't lit put none out.
        lit = [(line, structs.replace(new, lit=new.lit or UNSET)) for line, new in added if new.lit or new.relight]
        if lit:
            stock.light(lit, scene)


def _named_line(new: AddedLine, stock: StockState) -> Line | None:
    """An `id` that comes with nothing to make a line from can only be the name of one that is there."""
    if new.id is None or new.item is not None:
        return None
    could_be_new = new.id_is_plain and (new.described or new.item_and_unit()[0] or not stock.find(new.id))
    return None if could_be_new else stock.line(new.id)


def _can_top_up(line: Line, more: Line, new: AddedLine, scene: Scene) -> bool:
    """Plain rations join "Trail rations", but water doesn't join "Holy water", nor a rope a canoe."""
    if not same_name(line.label, more.label) and not (_goes_by_its_item(line) and _goes_by_its_item(more)):
        return False
    ours, theirs = line.goods, more.goods
    sizes = ours.known.sizes() if ours.known and more.capacity is None else {}
    converts = ours.unit in sizes and theirs.unit in sizes and not (ours.described or theirs.described)
    if ours != theirs and not converts:
        return False
    if (
        line.in_vessels
        and ours.unit != theirs.unit
        and _pounds(more.amount, more, scene) > _pounds_of_room(line, scene)
    ):
        return False  # Gallons are poured into waterskins if they fit, but bring no new skins.
    given = [name for name in (*FIGURES, "slots") if getattr(new, name) is not UNSET]
    same = ("keeps_days", "fades", "reserved", "only_for", "tainted", *given)
    fits = more.capacity is None or line.capacity is not None
    return fits and all(getattr(line, name) == getattr(more, name) for name in same)


def _goes_by_its_item(line: Line) -> bool:
    return line.goods.known is not None and recognise(line.label)[0] == line.goods.item


def _pounds_of_room(line: Line, scene: Scene) -> float:
    return inf if line.capacity is None else _pounds(line.room, line, scene)


def _pounds(amount: Amount, line: Line, scene: Scene) -> Amount:
    return times(amount, line.worth(scene.diet).weight_lb)


def _top_up(line: Line, new: AddedLine, scene: Scene) -> None:
    """A `capacity` that comes with the water is more containers."""
    size = _size_in_units_of(line, new)
    amount, room = round(exact(new.quantity) * size), 0
    if new.id is None and new.capacity and line.capacity is not None:
        room = round(exact(new.capacity) * size)
        line.capacity += room
        if line.capacity > MOST_QUANTITY * ONE:
            raise TooMuch(f"A line's containers hold at most {MOST_QUANTITY:,}. Start another line.")
    elif not amount:
        return
    if line.capacity is not None and amount > line.room:
        if new.quantity == shown(round(line.room / size)):
            amount = line.room
        elif not line.in_vessels:
            fits = f"Only {line.say(line.room, scene.measures)}" if line.room else f"No more {line.noun}"
            raise NotAllowed(f"{fits} will fit: the containers hold {line.say(line.capacity, scene.measures)} in all.")
    line.add(amount, scene.hour)
    line.make_room(amount)
    tell_added(line, amount, scene, room)


def _check_agrees(line: Line, new: AddedLine, scene: Scene) -> None:
    goods = line.goods
    given: dict[str, tuple[Any, Any]] = {
        "item": (new.item and new.item_and_unit()[0], goods.item),
        "owner": (new.owner and scene.member(new.owner).id, line.owner),
        "for": (member_ids(new.only_for, scene), line.only_for),
        "reserved": (new.reserved or None, line.reserved),
        "keeps_days": (new.keeps_days or None, line.keeps_days),
        "tainted": (new.tainted or None, line.tainted),
        "slots": (new.slots or None, line.slots),
        "capacity": (new.capacity or None, line.capacity and shown(line.capacity)),
        **{name: (getattr(new, name) or None, shown(line.figure(name, scene.diet))) for name in FIGURES},
        **{measure: (getattr(new, measure), getattr(goods, measure)) for measure in MEASURES},
    }
    for name, (theirs, ours) in given.items():
        if theirs is not None and theirs != ours and not (name == "item" and _is_called(ours, new.item)):
            raise NotAllowed(f"The line of {line.noun} has another `{name}`. Use a new `id`, or `edit-stock`.")


def _is_called(item: str | None, typed: str | None) -> bool:
    return typed == item or (typed == GEAR.id and item in CAMP_GEAR)


def _size_in_units_of(line: Line, new: AddedLine) -> Fraction:
    """How many of the line's units one of `new`'s makes."""
    goods, typed = line.goods, new.unit if new.item is None else new.item_and_unit()[1]
    unit = spell_unit(typed, None) if typed else goods.unit
    if unit == goods.unit:
        return Fraction(1)
    sizes = goods.known.sizes() if goods.known else {}
    if unit not in sizes or goods.unit not in sizes:
        raise NotAllowed(f"`unit`: the line of {line.noun} is counted by the {goods.unit}. Give the quantity in those.")
    return sizes[unit] / sizes[goods.unit]


class Consume(RollingAction, tag="consume", kw_only=True):
    """A member eats or drinks from a line now. It counts toward today, and any excess toward tomorrow.

    Gear, or a line that is `for` others, is refused.
    """

    member: MemberRef
    id: LineRef
    quantity: Quantity
    unmelted: Annotated[bool, Meta(description="Snow is eaten as it is, which chills under some rules.")] = False

    member_right = MemberRight(("member", "id", "quantity", "unmelted"), lines=("own", "common"))
    example = {"member": "ayla", "id": "skins", "quantity": 1}
    form = Form(
        title="Eat or drink",
        intro="Now, from the packs. It counts toward today, and any excess toward tomorrow.",
        labels={"id": "What"},
        rare=("unmelted", "rolls"),
    )

    def perform(self, scene: Scene) -> None:
        member, line = scene.living_member(self.member), StockState.of(scene).line(self.id)
        _check_can_eat(member, line, scene)
        if amount := line.check_holds(line.amount_meant(self.quantity), scene.measures):
            line.take(amount)
            value = line.worth(scene.diet)
            verb = {"drink": "drinks", "gear": "uses"}.get(value.kind, "eats")
            text = f"{member.name} {verb} {line.say(amount, scene.measures)}."
            scene.tell("stock.consumed", text, member, id=line.id, quantity=shown(amount))
            drink = "unmelted-snow" if self.unmelted and value.drink == "snow" else value.drink
            days = ONE if line.fades else value.fodder
            food = times(amount, times(days, scene.need_today(member, "food")) if days else value.food)
            scene.serve(member, Meal(food, times(amount, value.pints), drink))
            risk_taint(member, line, scene)


def _check_can_eat(member: Member, line: Line, scene: Scene) -> None:
    value = line.worth(scene.diet)
    if value.kind == "gear" and not line.goods.described:
        raise NotAllowed(f"Nobody can eat or drink {line.noun}. `use-stock` uses gear up.")
    if not line.feeds(member.id):
        raise NotAllowed(f"The line of {line.noun} isn't for {member.name}. `edit-stock` can change its `for`.")
    if value.fodder and not member.grazes:
        raise NotAllowed(f"Only an animal that grazes can eat {line.noun}, and {member.name} doesn't.")
    if value.food and member.grazes and line.only_for is None and not line.fades:
        raise NotAllowed(f"{member.name} grazes, and eats only fodder and lines that are `for` them.")


class Converted(Struct):
    """The same amount in the other unit."""

    quantity: float


class ConvertQuestion(Calculator, kw_only=True):
    """Converts between units of volume and weight. A pint weighs a pound."""

    quantity: Quantity
    source: Unit = field(name="from")
    target: Unit = field(name="to")

    calculator = "convert"
    example = {"quantity": 1, "from": "cubic-foot", "to": "gallon"}

    def calculate(self, dice: Dice) -> Converted:
        return Converted(shown(convert(exact(self.quantity), self.source, self.target)))
