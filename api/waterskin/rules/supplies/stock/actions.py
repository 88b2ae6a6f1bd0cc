"""What a game master can do to a stock."""

from copy import deepcopy
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType, field, structs

from waterskin.rules.amounts import Amount, exact, shown, times
from waterskin.rules.input.fields import MOST_LINES, Id, MemberRef, Name, Quantity, ReadOnly
from waterskin.rules.input.form import Form
from waterskin.rules.model.dice import Dice
from waterskin.rules.model.diet import Meal
from waterskin.rules.model.units import Unit, convert
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.action import Action, Calculator
from waterskin.rules.seam.scene import Scene
from waterskin.rules.supplies.stock import shapes
from waterskin.rules.supplies.stock.drawing import Sharing
from waterskin.rules.supplies.stock.line import Line
from waterskin.rules.supplies.stock.shapes import MEASURES, AddedLine
from waterskin.rules.supplies.stock.state import StockState, member_ids, tell_added
from waterskin.rules.supplies.stock.worth import spell_item, spell_unit, worth

LineRef = Annotated[Id, Meta(description="A line's id.", extra_json_schema={"x-ref": "line"})]


class AddStock(Action, tag="add-stock", kw_only=True):
    """Adds lines to the stock. An existing `id` tops that line up, and what is added spoils in its own time."""

    items: Annotated[list[AddedLine], Meta(max_length=MOST_LINES)]

    example = {"items": [{"item": "water", "quantity": 2, "unit": "gallon"}]}
    form = Form(title="Add supplies", intro="Food or drink that was bought, found or given.", labels={"items": "What"})

    def cost(self) -> float:
        return sum(new.cost() for new in self.items)

    def perform(self, scene: Scene) -> None:
        stock = StockState.of(scene)
        lines = {line.id: line for line in stock.lines}
        taken = {*lines, *(new.id for new in self.items if new.id)}
        for new in self.items:
            if line := lines.get(new.id or ""):
                if amount := _in_units_of(line, new, scene):
                    line.add(amount, scene.hour)
                    tell_added(line, amount, scene)
            else:
                line = stock.open_line(new, taken, scene)
                lines[line.id] = line
                tell_added(line, line.amount, scene)


def _in_units_of(line: Line, new: AddedLine, scene: Scene) -> Amount:
    """How much `new` adds to a line. Anything else that it says must agree with the line."""
    goods = line.goods
    given: dict[str, tuple[Any, Any]] = {
        "item": (spell_item(new.item), goods.item),
        "owner": (new.owner and scene.member(new.owner).id, line.owner),
        "for": (member_ids(new.only_for, scene), line.only_for),
        "reserved": (new.reserved or None, line.reserved),
        "keeps_days": (new.keeps_days or None, line.keeps_days),
        **{measure: (getattr(new, measure), getattr(goods, measure)) for measure in MEASURES},
    }
    for name, (theirs, ours) in given.items():
        if theirs is not None and theirs != ours:
            raise NotAllowed(f"The line `{line.id}` has another `{name}`. Use a new `id`, or `edit-stock`.")
    unit = spell_unit(new.unit, None) if new.unit else goods.unit
    if unit == goods.unit:
        return exact(new.quantity)
    sizes = goods.known.sizes() if goods.known else {}
    if unit not in sizes or goods.unit not in sizes:
        raise NotAllowed(f"`unit`: the line `{line.id}` is counted by the {goods.unit}. Give the quantity in those.")
    return round(exact(new.quantity) * sizes[unit] / sizes[goods.unit])


def _take(line: Line, quantity: float) -> Amount:
    amount = line.amount_meant(quantity)
    if amount > line.amount:
        raise NotAllowed(f"`quantity`: the line `{line.id}` holds only {shown(line.amount)}.")
    line.take(amount)
    return amount


class RemoveStock(Action, tag="remove-stock", kw_only=True):
    """Takes something from a line, oldest first: it was lost, sold or given away."""

    id: LineRef
    quantity: Quantity

    example = {"id": "food", "quantity": 2}
    form = Form(
        title="Take some away", intro="It was lost, sold or given away. The oldest goes first.", labels={"id": "Which"}
    )

    def perform(self, scene: Scene) -> None:
        line = StockState.of(scene).line(self.id)
        if amount := _take(line, self.quantity):
            scene.tell("stock.removed", f"The party loses {line.say(amount)}.", id=line.id, quantity=shown(amount))


class Consume(Action, tag="consume", kw_only=True):
    """A member eats or drinks from a line now. It counts toward today, and any excess toward tomorrow."""

    member: MemberRef
    id: LineRef
    quantity: Quantity
    unmelted: Annotated[bool, Meta(description="Snow is eaten as it is, which chills under some rules.")] = False

    example = {"member": "ayla", "id": "skins", "quantity": 1}
    form = Form(
        title="Eat or drink",
        intro="Now, from the packs. It counts toward today, and any excess toward tomorrow.",
        labels={"id": "What"},
        rare=("unmelted",),
    )

    def perform(self, scene: Scene) -> None:
        member, line = scene.living_member(self.member), StockState.of(scene).line(self.id)
        if not line.feeds(member.id):
            raise NotAllowed(f"The line `{line.id}` isn't for {member.name}. `edit-stock` can change its `for`.")
        if amount := _take(line, self.quantity):
            value = worth(line.goods, scene.diet)
            text = f"{member.name} {'drinks' if value.pints else 'eats'} {line.say(amount)}."
            scene.tell("stock.consumed", text, member, id=line.id, quantity=shown(amount))
            drink = "unmelted-snow" if self.unmelted and value.drink == "snow" else value.drink
            scene.serve(member, Meal(times(amount, value.food), times(amount, value.pints), drink))


class EditStock(Action, tag="edit-stock", kw_only=True):
    """Changes the given fields of a line, or deletes it. A new `unit` doesn't convert the `quantity`."""

    id: LineRef
    delete: bool = False
    item: shapes.ItemName | UnsetType = UNSET
    quantity: Quantity | UnsetType = UNSET
    unit: shapes.UnitName | UnsetType = UNSET
    name: Name | UnsetType | None = UNSET
    owner: shapes.Owner | UnsetType = UNSET
    only_for: shapes.OnlyFor | UnsetType = field(name="for", default=UNSET)
    reserved: shapes.Reserved | UnsetType = UNSET
    keeps_days: shapes.Keeps | UnsetType = UNSET
    food_days: shapes.FoodDays | UnsetType = UNSET
    pounds: shapes.Pounds | UnsetType = UNSET
    calories: shapes.Calories | UnsetType = UNSET
    pints: shapes.Pints | UnsetType = UNSET
    label: ReadOnly = None
    drawn: ReadOnly = None
    spoils_in_days: ReadOnly = None

    example = {"id": "food", "reserved": True}
    form = shapes.LINE_FORM._replace(
        title="Edit",
        intro="A new unit doesn't convert the quantity.",
        labels=shapes.LINE_FORM.labels | {"id": "Which", "delete": "Strike it from the list"},
    )

    def perform(self, scene: Scene) -> None:
        stock = StockState.of(scene)
        line = stock.line(self.id)
        if self.delete:
            stock.lines.remove(line)
            scene.tell("stock.edited", f"Struck from the stock: {line.say(line.amount)}.", id=line.id, deleted=True)
            return
        before = deepcopy(line)
        self._change_goods(line, scene.hour)
        if self.name is not UNSET:
            line.name = self.name
        if self.owner is not UNSET:
            line.owner = self.owner and scene.member(self.owner).id
        if self.only_for is not UNSET:
            line.only_for = member_ids(self.only_for, scene)
        if self.reserved is not UNSET:
            line.reserved = self.reserved
        if self.quantity is not UNSET and self.quantity != shown(line.amount):
            line.bring_to(exact(self.quantity), scene.hour)
        if line != before:
            text = f"The line {line.id} is changed, and holds {line.say(line.amount)}."
            scene.tell("stock.edited", text, id=line.id, deleted=False)

    def _change_goods(self, line: Line, hour: int) -> None:
        was = line.goods
        item = was.item if self.item is UNSET else spell_item(self.item)
        unit = was.unit if self.unit is UNSET else spell_unit(self.unit, item)
        measures = {name: getattr(self, name) for name in MEASURES if getattr(self, name) is not UNSET}
        try:
            line.goods = structs.replace(was, item=item, unit=unit, **measures)
        except ValueError as error:
            raise NotAllowed(f"The line `{line.id}` can't be changed so: {error}") from None
        if self.keeps_days is not UNSET:
            line.keep_for(self.keeps_days, hour)
        elif item != was.item and line.goods.known:
            line.keep_for(line.goods.known.keeps_days, hour)


class SetSharing(Action, tag="set-sharing", kw_only=True):
    """Decides who gets what when there isn't enough: the same share each, in party order, or each their own."""

    sharing: Sharing

    example = {"sharing": "in-order"}
    form = Form(title="Sharing", intro="Who gets what when there isn't enough.", words=shapes.SHARING_WORDS)

    def perform(self, scene: Scene) -> None:
        stock = StockState.of(scene)
        if stock.sharing != self.sharing:
            stock.sharing = self.sharing
            scene.tell("stock.edited", f"Sharing is now {self.sharing}.", sharing=self.sharing)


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
