"""Correcting a line, and choosing how a stock is shared."""

from collections.abc import Iterator
from copy import deepcopy

from msgspec import UNSET, UnsetType, field, structs

from waterskin.rules.amounts import exact, shown
from waterskin.rules.input.fields import Name, Quantity, ReadOnly
from waterskin.rules.input.form import Form
from waterskin.rules.phrases import counted, listed, measured
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.action import Action, MemberRight
from waterskin.rules.seam.scene import Scene
from waterskin.rules.supplies.stock import shapes
from waterskin.rules.supplies.stock.catalogue import LANTERNS
from waterskin.rules.supplies.stock.flames import light_as_given
from waterskin.rules.supplies.stock.line import FIGURES, Line, Lit
from waterskin.rules.supplies.stock.sources import Sharing
from waterskin.rules.supplies.stock.state import StockState, check_fits, member_ids, set_traits
from waterskin.rules.supplies.stock.worth import recognise, spell_item, spell_unit

SHARING_TOLD = {
    "even": "When there isn't enough, everybody now gets the same share.",
    "in-order": "When there isn't enough, members are now served in party order.",
    "own": "Members now keep to their own packs and the common ones.",
}


class EditStock(Action, tag="edit-stock", kw_only=True):
    """Changes the given fields of a line, or deletes it. A new `unit` doesn't convert the `quantity`."""

    id: shapes.LineRef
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
    weight_lb: shapes.WeightLb | UnsetType = UNSET
    slots: shapes.Slots | UnsetType = UNSET
    burn_hours: shapes.Burns | UnsetType = UNSET
    lit: Lit | UnsetType = UNSET
    relight: shapes.Relight | UnsetType = UNSET
    catches: shapes.Catches | UnsetType = UNSET
    catches_at_most: shapes.CatchesAtMost | UnsetType = UNSET
    capacity: shapes.Capacity | UnsetType = UNSET
    refills_to: shapes.RefillsTo | UnsetType = UNSET
    tainted: shapes.Tainted | UnsetType = UNSET
    kind: ReadOnly = None
    days_left: ReadOnly = None
    light_hours: ReadOnly = None
    label: ReadOnly = None
    words: ReadOnly = None
    drawn: ReadOnly = None
    spoils_in_days: ReadOnly = None

    member_right = MemberRight(("id", "lit"), lines=("own", "common"))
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
            text = f"Struck from the packs: {line.say_all(scene.measures)}."
            scene.tell("stock.edited", text, id=line.id, deleted=True)
            return
        before = deepcopy(line)
        self._change_goods(line, scene.hour)
        if self.name is not UNSET and self.name != line.name:
            line.name, line.found = self.name, False
        if self.owner is not UNSET:
            line.owner = self.owner and scene.member(self.owner).id
        if self.only_for is not UNSET:
            line.only_for = member_ids(self.only_for, scene)
        if self.reserved is not UNSET:
            line.reserved = self.reserved
        if self.quantity is not UNSET and self.quantity != shown(line.amount):
            line.bring_to(exact(self.quantity), scene.hour)
        # A figure that is sent back as it was read is no change, so it follows a new item or unit.
        as_read = [name for name in FIGURES if getattr(self, name) == shown(before.figure(name, scene.diet))]
        set_traits(line, structs.replace(self, **dict.fromkeys(as_read, UNSET)), scene.diet)
        lit = UNSET if self.lit == before.burning else self.lit
        light_as_given(line, structs.replace(self, lit=lit), stock.oil(), scene)
        if line.capacity != before.capacity:
            check_fits(line, scene)
        if line.is_loose_water and not before.is_loose_water and not self.refills_to:
            line.refills_to = max(before.capacity or 0, line.amount)
        line.make_room(line.amount if line.amount > before.amount else 0)
        check_fits(line, scene)
        if line != before:
            changes = listed(list(_changes(before, line, scene))) or "corrected"
            scene.tell("stock.edited", f"{before.label}: {changes}.", id=line.id, deleted=False)

    def _change_goods(self, line: Line, hour: int) -> None:
        was = line.goods
        measures = {name: getattr(self, name) for name in shapes.MEASURES if getattr(self, name) is not UNSET}
        item, unit = was.item, was.unit
        if self.item is not UNSET and self.item != was.item:
            described = any(measures.get(name, getattr(was, name)) is not None for name in shapes.MEASURES)
            known, implied = (None, None) if described else recognise(self.item)
            item, unit = known or spell_item(self.item), implied or unit
        if self.unit is not UNSET:
            unit = spell_unit(self.unit, item)
        try:
            line.goods = structs.replace(was, item=item, unit=unit, **measures)
        except ValueError as error:
            raise NotAllowed(f"{line.label} can't be changed so: {error}") from None
        if item != was.item and (line.is_lantern or was.item in LANTERNS):
            line.set_flames([])
        if self.keeps_days is not UNSET:
            line.keep_for(self.keeps_days, hour)
        elif item != was.item and line.goods.known:
            line.keep_for(line.goods.known.keeps_days, hour)


def _changes(was: Line, line: Line, scene: Scene) -> Iterator[str]:
    """What an edit did, in phrases that follow the line's old name."""
    measures, diet = scene.measures, scene.diet
    if (was.goods, was.amount, was.label) != (line.goods, line.amount, line.label):
        yield f"now {line.say(line.amount, measures)}"
    if was.owner != line.owner:
        yield f"carried by {scene.member(line.owner).name}" if line.owner else "put in the common packs"
    if was.only_for != line.only_for:
        names = listed([scene.member(each).name for each in line.only_for or ()]) or "nobody"
        yield "no longer kept for anybody" if line.only_for is None else f"kept for {names}"
    if was.reserved != line.reserved:
        yield "held in reserve" if line.reserved else "no longer in reserve"
    if was.keeps_days != line.keeps_days:
        yield f"good for {counted(line.keeps_days, 'day')}" if line.keeps_days else "safe from spoiling"
    if was.lit != line.lit:
        yield f"{line.lit:,} lit" if line.lit else "put out"
    if was.relighting != line.relighting and (line.lit or not was.lit):
        yield "each lit from the last" if line.relighting else "no longer lit from the last"
    if was.capacity != line.capacity:
        yield "no limit to what it holds" if line.capacity is None else f"room for {line.say(line.capacity, measures)}"
    if was.refills_to != line.refills_to and was.amount == line.amount and line.is_loose_water:
        yield f"refilled to {line.say(line.refills_to, measures)}" if line.refills_to else "no longer refilled"
    if was.tainted != line.tainted:
        yield "tainted" if line.tainted else "no longer tainted"
    if was.weight_lb != line.weight_lb:
        yield f"{measures.weight(line.figure('weight_lb', diet))} each"
    if was.slots != line.slots:
        yield f"{counted(line.slots or 0, 'slot')} each"
    if was.burn_hours != line.burn_hours:
        yield f"{measured(line.figure('burn_hours', diet), 'hour')} of burning in each"


class SetSharing(Action, tag="set-sharing", kw_only=True):
    """Decides who gets what when there isn't enough: the same share each, in party order, or each their own."""

    sharing: Sharing

    example = {"sharing": "in-order"}
    form = Form(title="Sharing", intro="Who gets what when there isn't enough.", words=shapes.SHARING_WORDS)

    def perform(self, scene: Scene) -> None:
        stock = StockState.of(scene)
        if stock.sharing != self.sharing:
            stock.sharing = self.sharing
            scene.tell("stock.edited", SHARING_TOLD[self.sharing], sharing=self.sharing)
