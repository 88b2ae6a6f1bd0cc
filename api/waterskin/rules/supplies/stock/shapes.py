"""A stock as users send it and read it."""

import re
from collections import defaultdict
from typing import Annotated, Any, get_args

from msgspec import UNSET, Meta, Struct, UnsetType, field, structs

from waterskin.rules.amounts import Amount, divide_up, shown
from waterskin.rules.input.fields import (
    MOST_LINES,
    MOST_MEMBERS,
    MOST_QUANTITY,
    Id,
    Input,
    MemberRef,
    Name,
    Quantity,
    ReadOnly,
)
from waterskin.rules.input.form import Form
from waterskin.rules.seam.scene import Scene
from waterskin.rules.seam.supplies import SuppliesSetup, SuppliesView
from waterskin.rules.seam.taint import Taint
from waterskin.rules.supplies.stock.catalogue import CATALOGUE, GEAR, Kind
from waterskin.rules.supplies.stock.line import BurnHours, KeepsDays, Line, Lit
from waterskin.rules.supplies.stock.names import camp_gear_called, read_name
from waterskin.rules.supplies.stock.sources import Sharing
from waterskin.rules.supplies.stock.words import LineWords, line_words
from waterskin.rules.supplies.stock.worth import Goods, Measure, recognise, spell_item, spell_unit

MEASURES = ("food_days", "pounds", "calories", "pints")
_ID_PATTERN: str = get_args(Id)[1].pattern

ItemName = Annotated[
    Name | None,
    Meta(description="From the catalogue, `gear`, or anything if described.", extra_json_schema={"x-ref": "item"}),
]
UnitName = Annotated[
    Name | None, Meta(description="Water defaults to quarts, and food to its own.", extra_json_schema={"x-ref": "unit"})
]
Owner = Annotated[MemberRef | None, Meta(description="The member who carries it, and whom it feeds first.")]
OnlyFor = Annotated[
    Annotated[list[MemberRef], Meta(max_length=MOST_MEMBERS)] | None,
    Meta(description="The only members who may draw it, as with fodder."),
]
Keeps = Annotated[KeepsDays | None, Meta(description="Days before it spoils; null for never. Else the catalogue's.")]
Reserved = Annotated[bool, Meta(description="Never drawn by the clock.")]
_FEEDS = "It will be eaten; for what isn't, use the item `gear`."
FoodDays = Annotated[Measure | None, Meta(description=f"Rations of food in one unit. {_FEEDS}")]
Pounds = Annotated[Measure | None, Meta(description=f"Pounds of food in one unit. {_FEEDS}")]
Calories = Annotated[Measure | None, Meta(description=f"Calories in one unit. {_FEEDS}")]
Pints = Annotated[
    Measure | None,
    Meta(description="Pints of drink in one unit. It will be drunk; for what isn't, use the item `gear`."),
]
WeightLb = Annotated[Measure | None, Meta(description="What one unit weighs. Null for the usual weight.")]
Slots = Annotated[Measure | None, Meta(description="The slots that one unit takes. A line rounds up.")]
Burns = Annotated[
    BurnHours | None, Meta(description="Hours that one unit burns, or a lantern on a flask. Null for the catalogue's.")
]
Relight = Annotated[bool, Meta(description="When a light is spent, the next is lit from it.")]
Catches = Annotated[Measure | None, Meta(description="Gallons that one unit gathers from an inch of rain.")]
CatchesAtMost = Annotated[Measure | None, Meta(description="The most gallons that one unit gathers in a day.")]
Capacity = Annotated[Quantity | None, Meta(description="For water: the most that the line holds, in its unit.")]
RefillsTo = Annotated[
    Quantity | None,
    Meta(description="For water with no `capacity`: what a river fills it to. It rises to the most that you put in."),
]
Tainted = Annotated[
    Taint | None, Meta(description="Players know that it is foul, so it is taken last. It calls for a save each day.")
]
LineRef = Annotated[Name, Meta(description="A line's id, or name.", extra_json_schema={"x-ref": "line"})]

SHARING_WORDS = {"even": "The same share each", "in-order": "In party order", "own": "Each their own"}
_RARE_LABELS = {
    "owner": "Carried by",
    "for": "Only for",
    "keeps_days": "Days that it keeps",
    "capacity": "Containers hold",
    "refills_to": "A river fills it to",
    "weight_lb": "Weight of each",
    "slots": "Slots for each",
    "lit": "How many are lit",
    "relight": "Light the next from each",
    "burn_hours": "Hours that each burns",
    "catches": "Gallons caught from an inch of rain",
    "catches_at_most": "Most gallons caught in a day",
    "food_days": "Rations of food in each",
    "pounds": "Pounds of food in each",
    "calories": "Calories in each",
    "pints": "Pints of drink in each",
}
LINE_FORM = Form(
    labels=_RARE_LABELS,
    notes=dict.fromkeys(("item", "unit", "food_days", "calories", "keeps_days", "weight_lb", "burn_hours"), "")
    | dict.fromkeys(("lit", "catches", "catches_at_most", "refills_to"), "")
    | {
        "pounds": "It will be eaten. For anything else, choose Gear and give its weight.",
        "pints": "It will be drunk. For anything else, choose Gear and give its weight.",
        "tainted": "Players see this, and the party takes it last. For a secret poison, afflict whoever has had some.",
    },
    rare=("name", "reserved", "tainted", *_RARE_LABELS),
)


def _ways_to_name_goods() -> list[dict[str, Any]]:
    items_by_units = defaultdict(list)
    for item in CATALOGUE.values():
        if item is not GEAR:
            items_by_units[tuple(item.units())].append(item.id)
    ways: list[dict[str, Any]] = [
        {"required": ["item"], "properties": {"item": {"enum": items}, "unit": {"enum": [*units, None]}}}
        for units, items in items_by_units.items()
    ]
    ways.append({"required": ["item"], "properties": {"item": {"enum": [GEAR.id]}}})
    return ways + [{"required": [measure], "properties": {measure: {"type": "number"}}} for measure in MEASURES]


class NewLine(Input, kw_only=True):
    """A line of stock: an `item` from the catalogue, `gear`, or other food or drink with what one unit gives."""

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
    weight_lb: WeightLb | UnsetType = UNSET
    slots: Slots | UnsetType = UNSET
    burn_hours: Burns | UnsetType = UNSET
    lit: Lit | UnsetType = UNSET
    relight: Relight | UnsetType = UNSET
    catches: Catches | UnsetType = UNSET
    catches_at_most: CatchesAtMost | UnsetType = UNSET
    capacity: Capacity | UnsetType = UNSET
    refills_to: RefillsTo | UnsetType = UNSET
    tainted: Tainted | UnsetType = UNSET
    kind: ReadOnly = None
    days_left: ReadOnly = None
    light_hours: ReadOnly = None
    label: ReadOnly = None
    words: ReadOnly = None
    drawn: ReadOnly = None
    spoils_in_days: ReadOnly = None

    schema_rules = {"anyOf": _ways_to_name_goods()}
    form = LINE_FORM._replace(hidden=("id",))

    def __post_init__(self) -> None:
        self.read_its_name()
        self.goods()

    def read_its_name(self) -> None:
        """Spells out a name that carries a count or measure, so that `Torches (6)` is from now on six of `torch`."""
        typed = self.item or self.name
        if self.described or not typed:
            return
        if recognise(typed)[0]:
            if recognise(typed)[0] == GEAR.id and self.name and not self.burn_hours:
                self._know_camp_gear(self.name)
            return
        if (reading := read_name(typed)) is None:
            return
        if self.unit and reading.unit and spell_unit(self.unit, None) != reading.unit:
            raise ValueError(f"{typed!r} gives a measure of its own. Leave out the `unit`, or name only the item.")
        if self.quantity * reading.count > MOST_QUANTITY or (self.capacity or 0) * reading.count > MOST_QUANTITY:
            raise ValueError(f"a line holds at most {MOST_QUANTITY:,}, and that many of {typed!r} would be more.")
        if self.item is None and (reading.count != 1 or reading.empty or re.search("[0-9]", typed)):
            self.name = None  # Its figure would be out of date as soon as some was used.
        self.item, self.unit = reading.item, self.unit or reading.unit
        amounts = reading.amounts(self.quantity)
        if self.capacity:
            self.capacity = structs.replace(reading, empty=False).amounts(self.capacity)["quantity"]
        self.quantity, self.capacity = amounts["quantity"], self.capacity or amounts.get("capacity", self.capacity)

    def _know_camp_gear(self, name: str) -> None:
        if item := camp_gear_called(name, spell_unit(self.unit, GEAR.id)):
            self.item, self.weight_lb = item, self.weight_lb or 0

    def cost(self) -> float:
        """The most that this line adds to its stock's `cost`."""
        return (1 + len(self.only_for or ())) / 4

    @property
    def described(self) -> bool:
        return any(getattr(self, measure) is not None for measure in MEASURES)

    def item_and_unit(self) -> tuple[str | None, str | None]:
        """The item that is meant, and the unit if one is given or implied. With no `item`, the `name` may say."""
        if self.described:
            return spell_item(self.item), self.unit
        item, unit = recognise(self.item or self.name)
        return item or self.item, self.unit or unit

    def goods(self) -> Goods:
        item, unit = self.item_and_unit()
        return Goods(item, spell_unit(unit, item), self.food_days, self.pounds, self.calories, self.pints)


class LineOrMore(NewLine, kw_only=True):
    """A line that may be there already, in which case it needn't say what it holds."""

    schema_rules = {
        "anyOf": [
            *_ways_to_name_goods(),
            {"required": ["id"], "properties": {"id": {"type": "string"}, "item": {"type": "null"}}},
        ]
    }

    def __post_init__(self) -> None:
        self.read_its_name()
        if self.item is not None or self.id is None:
            self.goods()


class AddedLine(LineOrMore, kw_only=True):
    """A new line, or more for the line with this `id`, which then needs only a `quantity`."""

    id: Annotated[Name | None, Meta(description="A new line's id, or the id or name of one to top up.")] = None

    schema_rules = LineOrMore.schema_rules | {
        "if": {"required": ["item"], "properties": {"item": {"type": "string"}}},
        "then": {"properties": {"id": {"pattern": _ID_PATTERN, "maxLength": 64}}},
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.item is not None and not self.id_is_plain:
            raise ValueError("in an `id`, use at most 64 letters, digits, '-', '_' and '.', from a letter or digit.")

    @property
    def id_is_plain(self) -> bool:
        return self.id is None or (len(self.id) <= 64 and bool(re.match(_ID_PATTERN, self.id)))


class StockSetup(SuppliesSetup, tag="stock", kw_only=True):
    """Itemised food, drink and gear."""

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
    kind: Kind
    weight_lb: Annotated[float, Meta(description="What one unit weighs.")]
    slots: Slots
    burn_hours: Annotated[float | None, Meta(description="Hours that one unit burns. Null if it can't be lit.")]
    lit: Lit
    relight: Relight
    light_hours: Annotated[float | None, Meta(description="Until what is lit goes out. Null if nothing is.")]
    catches: Catches
    catches_at_most: CatchesAtMost
    capacity: Capacity
    refills_to: RefillsTo
    tainted: Tainted
    days_left: Annotated[float | None, Meta(description="For gear: from what is lit, and what the routine uses.")]
    words: LineWords


class StockView(SuppliesView, tag="stock", kw_only=True):
    """Itemised food, drink and gear."""

    sharing: Sharing
    items: list[LineView]

    form = Form(words=SHARING_WORDS, rationed=True)


def show_line(line: Line, days_left: Amount | None, light_hours: Amount | None, scene: Scene) -> LineView:
    goods, hour, diet = line.goods, scene.hour, scene.diet
    spoils_at = line.lots[0].spoils_at if line.lots else None
    spoils_in_days = None if spoils_at is None else max(divide_up(spoils_at, 24) - hour // 24, 1)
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
        spoils_in_days=spoils_in_days,
        food_days=goods.food_days,
        pounds=goods.pounds,
        calories=goods.calories,
        pints=goods.pints,
        drawn=shown(line.drawn),
        kind=line.worth(diet).kind,
        weight_lb=shown(line.figure("weight_lb", diet)),
        slots=line.slots,
        burn_hours=shown(line.figure("burn_hours", diet)) or None,
        lit=line.burning,
        relight=line.relighting,
        light_hours=None if light_hours is None else shown(light_hours),
        catches=shown(line.figure("catches", diet)) or line.catches,
        catches_at_most=shown(line.figure("catches_at_most", diet)) or line.catches_at_most,
        capacity=None if line.capacity is None else shown(line.capacity),
        refills_to=shown(line.refills_to) if line.is_loose_water else None,
        tainted=line.tainted,
        days_left=None if days_left is None else shown(days_left),
        words=line_words(line, days_left, light_hours, spoils_in_days, scene),
    )
