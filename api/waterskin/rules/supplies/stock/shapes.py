"""A stock as users send it and read it."""

from collections import defaultdict
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType, field

from waterskin.rules.amounts import divide_up, shown
from waterskin.rules.input.fields import MOST_LINES, MOST_MEMBERS, Id, Input, MemberRef, Name, Quantity, ReadOnly
from waterskin.rules.input.form import Form
from waterskin.rules.seam.supplies import SuppliesSetup, SuppliesView
from waterskin.rules.supplies.stock.catalogue import CATALOGUE
from waterskin.rules.supplies.stock.drawing import Sharing
from waterskin.rules.supplies.stock.line import KeepsDays, Line
from waterskin.rules.supplies.stock.worth import Goods, Measure, spell_item, spell_unit

MEASURES = ("food_days", "pounds", "calories", "pints")

ItemName = Annotated[
    Name | None, Meta(description="From the catalogue, or anything if described.", extra_json_schema={"x-ref": "item"})
]
UnitName = Annotated[
    Name | None, Meta(description="Water defaults to quarts, and food to its own.", extra_json_schema={"x-ref": "unit"})
]
Owner = Annotated[MemberRef | None, Meta(description="The member whom it feeds first.")]
OnlyFor = Annotated[
    Annotated[list[MemberRef], Meta(max_length=MOST_MEMBERS)] | None,
    Meta(description="The only members who may draw it, as with fodder."),
]
Keeps = Annotated[KeepsDays | None, Meta(description="Days before it spoils; null for never. Else the catalogue's.")]
Reserved = Annotated[bool, Meta(description="Never drawn by the clock.")]
FoodDays = Annotated[Measure | None, Meta(description="Rations of food in one unit.")]
Pounds = Annotated[Measure | None, Meta(description="Pounds of food in one unit.")]
Calories = Annotated[Measure | None, Meta(description="Calories in one unit.")]
Pints = Annotated[Measure | None, Meta(description="Pints of drink in one unit.")]

SHARING_WORDS = {"even": "The same share each", "in-order": "In party order", "own": "Each their own"}
LINE_FORM = Form(
    labels={
        "for": "Only for",
        "food_days": "Rations in each",
        "pounds": "Pounds in each",
        "calories": "Calories in each",
        "pints": "Pints in each",
        "keeps_days": "Days that it keeps",
    },
    notes={"item": "", "unit": "", "food_days": "", "pounds": "", "calories": "", "pints": "", "keeps_days": ""},
    rare=("name", "owner", "for", "reserved", "keeps_days", "food_days", "pounds", "calories", "pints"),
)


def _ways_to_name_goods() -> list[dict[str, Any]]:
    items_by_units = defaultdict(list)
    for item in CATALOGUE.values():
        items_by_units[tuple(item.units())].append(item.id)
    return [
        {"required": ["item"], "properties": {"item": {"enum": items}, "unit": {"enum": [*units, None]}}}
        for units, items in items_by_units.items()
    ] + [{"required": [measure], "properties": {measure: {"type": "number"}}} for measure in MEASURES]


class NewLine(Input, kw_only=True):
    """A line of stock: an `item` from the catalogue, or anything else with what one unit of it gives."""

    id: Annotated[Id | None, Meta(description="Made from the name if absent.")] = None
    item: ItemName = None
    quantity: Quantity
    unit: UnitName = None
    name: Name | None = None
    owner: Owner = None
    only_for: OnlyFor = field(name="for", default=None)
    reserved: Reserved = False
    keeps_days: Keeps | UnsetType = UNSET
    food_days: FoodDays = None
    pounds: Pounds = None
    calories: Calories = None
    pints: Pints = None
    label: ReadOnly = None
    drawn: ReadOnly = None
    spoils_in_days: ReadOnly = None

    schema_rules = {"anyOf": _ways_to_name_goods()}
    form = LINE_FORM._replace(hidden=("id",))

    def __post_init__(self) -> None:
        self.goods()

    def cost(self) -> float:
        """The most that this line adds to its stock's `cost`."""
        return (1 + len(self.only_for or ())) / 4

    def goods(self) -> Goods:
        item = spell_item(self.item)
        return Goods(item, spell_unit(self.unit, item), self.food_days, self.pounds, self.calories, self.pints)


class AddedLine(NewLine, kw_only=True):
    """A new line, or more for the line with this `id`, which then needs only a `quantity`."""

    schema_rules = {
        "anyOf": [
            *_ways_to_name_goods(),
            {"required": ["id"], "properties": {"id": {"type": "string"}, "item": {"type": "null"}}},
        ]
    }

    def __post_init__(self) -> None:
        if self.item is not None or self.id is None:
            self.goods()


class StockSetup(SuppliesSetup, tag="stock", kw_only=True):
    """Itemised food and drink."""

    sharing: Annotated[Sharing, Meta(description="Who gets what when there isn't enough.")] = "even"
    items: Annotated[list[NewLine], Meta(max_length=MOST_LINES)] = []

    example = {
        "items": [
            {"id": "food", "item": "ration", "quantity": 20},
            {"id": "skins", "item": "water", "quantity": 12, "unit": "quart"},
        ]
    }
    form = Form(labels={"items": "In the packs"}, words=SHARING_WORDS, rare=("sharing",))


class LineView(Struct):
    """A line of stock."""

    id: str
    item: str | None
    quantity: float
    unit: str
    name: str | None
    label: Annotated[str, Meta(description="What to call it: its name, or else its item's.")]
    owner: str | None
    only_for: list[str] | None = field(name="for")
    reserved: bool
    keeps_days: int | None
    spoils_in_days: Annotated[int | None, Meta(description="Days' ends until the oldest of it is gone.")]
    food_days: float | None
    pounds: float | None
    calories: float | None
    pints: float | None
    drawn: Annotated[float, Meta(description="All that the server has taken from the line, less all that it added.")]


class StockView(SuppliesView, tag="stock", kw_only=True):
    """Itemised food and drink."""

    sharing: Sharing
    items: list[LineView]

    form = Form(words=SHARING_WORDS, rationed=True)


def show_line(line: Line, hour: int) -> LineView:
    goods = line.goods
    spoils_at = line.lots[0].spoils_at if line.lots else None
    return LineView(
        id=line.id,
        item=goods.item,
        quantity=shown(line.amount),
        unit=goods.unit,
        name=line.name,
        label=line.label,
        owner=line.owner,
        only_for=line.only_for,
        reserved=line.reserved,
        keeps_days=line.keeps_days,
        spoils_in_days=None if spoils_at is None else max(divide_up(spoils_at, 24) - hour // 24, 1),
        food_days=goods.food_days,
        pounds=goods.pounds,
        calories=goods.calories,
        pints=goods.pints,
        drawn=shown(line.drawn),
    )
