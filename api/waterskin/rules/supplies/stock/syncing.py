"""Lines that mirror items on a tabletop's sheets.

The sheet owns `quantity + seen`, the server owns `drawn`, and the line holds the difference. Neither overwrites
the other's number, so it doesn't matter how late or how often a report comes.
"""

from copy import deepcopy
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType, field, structs

from waterskin.rules.amounts import ONE, Amount, exact, shown
from waterskin.rules.input.fields import MOST_LINES, Id
from waterskin.rules.model.diet import Diet
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.scene import Scene
from waterskin.rules.supplies.stock.catalogue import GEAR
from waterskin.rules.supplies.stock.flames import OilSupply, light_as_given, most_lit
from waterskin.rules.supplies.stock.handing_over import HandOvers
from waterskin.rules.supplies.stock.line import Line
from waterskin.rules.supplies.stock.shapes import LineOrMore, OnlyFor, Reserved
from waterskin.rules.supplies.stock.state import StockState, holder, member_ids, set_traits
from waterskin.rules.supplies.stock.worth import recognise, spell_item, worth

# A sheet holds two numbers that were each read to six decimals. A difference this small is their rounding.
ROUNDING: Amount = 2 * ONE // 10**6


class SyncedLine(LineOrMore, kw_only=True):
    """An item as its sheet shows it. A line that is already there keeps whatever isn't given."""

    id: Annotated[Id, Meta(description="The same for as long as the item is on this sheet.")]
    seen: Annotated[float, Meta(ge=-1e15, le=1e15, description="How much of `drawn` the sheet has applied.")] = 0
    only_for: OnlyFor | UnsetType = field(name="for", default=UNSET)  # type: ignore[assignment]
    reserved: Reserved | UnsetType = UNSET  # type: ignore[assignment]


def match_sheets(reports: list[SyncedLine], owner: str | None, scene: Scene) -> None:
    """Without an `owner`, the reports are of every sheet."""
    stock, reported = StockState.of(scene), {report.id for report in reports}
    if len(reported) < len(reports):
        raise NotAllowed("`lines`: two lines have the same `id`. List each item once.")
    left_out = [
        line
        for line in stock.lines
        if line.seen is not None and line.id not in reported and owner in (None, line.owner)
    ]
    before = {line.id: deepcopy(line) for line in stock.lines if line.id in reported or line.seen is not None}
    _make_room(stock, len(reported - before.keys()), left_out)

    lines = {line.id: line for line in stock.lines}
    on_sheets = [(_describe(lines.get(each.id), each, owner, scene), exact(each.quantity)) for each in reports]
    on_sheets += [(line, 0) for line in left_out]
    debts = [(line, _match(line, quantity, scene.hour)) for line, quantity in on_sheets]
    _follow_hand_overs(debts, before)
    for line in left_out:
        # The skins went with the item, so the party can't go on filling them.
        line.capacity, line.refills_to = line.capacity and 0, 0
    for (line, _), report in zip(on_sheets, reports, strict=False):
        set_traits(line, report, scene.diet)
    oil = stock.oil()
    for (line, _), report in zip(on_sheets, reports, strict=False):
        light_as_given(line, _as_far_as_it_can_be_lit(report, line, oil), oil, scene)
    said_to_have_none = {report.id for report in reports if report.capacity is None}
    for line, _ in on_sheets:
        was = before.get(line.id)
        line.make_room(line.amount - (was.amount if was else 0))
        if line.id in said_to_have_none:
            # A sheet that knows its containers says that this water is in none, as when it is in a stash.
            line.refills_to = 0
        if line.capacity is not None:
            line.capacity = max(line.capacity, line.amount)

    grown = set()
    for line, _ in on_sheets:
        was = before.get(line.id)
        change = line.amount - (was.amount if was else 0)
        if change > 0:
            grown.add(line.id)
        if was is None or change or structs.replace(was, seen=line.seen, drawn=line.drawn) != line:
            text = f"{holder(line, scene)} now carries {line.say_all(scene.measures)}."
            tell = scene.tell if was is None or change else scene.tell_quietly
            tell("stock.synced", text, id=line.id, quantity=shown(line.amount), change=shown(change))
    for line, debt in debts:
        if debt:
            _collect(line, debt, grown, scene)


def _as_far_as_it_can_be_lit(report: SyncedLine, line: Line, oil: OilSupply) -> SyncedLine:
    """A sheet may be behind, and still show a torch that has burned."""
    if not report.lit:
        return report
    return structs.replace(report, lit=0 if line.is_lantern and not oil.of(line) else min(report.lit, most_lit(line)))


def _make_room(stock: StockState, wanted: int, left_out: list[Line]) -> None:
    """A line that is gone stays at 0, in case its item comes back, until its place is needed."""
    if len(stock.lines) + wanted > MOST_LINES:
        settled = {line.id for line in left_out if not line.lots and line.seen == line.drawn}
        stock.lines = [line for line in stock.lines if line.id not in settled]


def _describe(line: Line | None, report: SyncedLine, owner: str | None, scene: Scene) -> Line:
    if line is None:
        blank = structs.replace(report, quantity=0, only_for=None, reserved=False)
        line = StockState.of(scene).open_line(blank, set(), scene)
    elif _names_other_goods(report, line):
        was = line.goods
        try:
            line.goods = report.goods()
        except ValueError as error:
            raise NotAllowed(f"`lines`: to change what the line `{line.id}` holds, {error}") from None
        if line.goods.item != was.item:
            line.set_flames([])
            line.keep_for(line.goods.known.keeps_days if line.goods.known else None, scene.hour)
    if report.keeps_days is not UNSET and report.keeps_days != line.keeps_days:
        line.keep_for(report.keeps_days, scene.hour)
    if report.only_for is not UNSET:
        line.only_for = member_ids(report.only_for, scene)
    if report.reserved is not UNSET:
        line.reserved = report.reserved
    line.name = report.name or line.name
    line.owner = scene.member(report.owner).id if report.owner else owner
    line.seen = exact(report.seen)
    return line


def _names_other_goods(report: SyncedLine, line: Line) -> bool:
    items = (spell_item(report.item), recognise(report.item)[0])
    return report.unit is not None or report.described or (report.item is not None and line.goods.item not in items)


def _match(line: Line, quantity: Amount, hour: int) -> Amount:
    """Returns the debt: what the party and the sheet both spent. It is taken off `drawn`, so the sheet pays once."""
    drawn = line.drawn
    left = quantity - (drawn - (line.seen or 0))
    if abs(left - line.amount) < ROUNDING:
        return 0
    line.bring_to(max(left, 0), hour)
    debt = -left if -left >= ROUNDING else 0
    line.drawn = drawn - debt
    return debt


def _follow_hand_overs(debts: list[tuple[Line, Amount]], before: dict[str, Line]) -> None:
    hand_overs, gains = HandOvers(), []
    for line, debt in debts:
        was = before.get(line.id)
        change = line.amount - debt - (was.amount if was else 0)
        if change > 0:
            gains.append((line, change))
        elif was and change:
            hand_overs.note_loss(was, -change)
    for line, gain in gains:
        hand_overs.age_gain(line, gain)
        if line.id not in before:
            line.tainted = line.tainted or hand_overs.taint_of(line)


def _collect(line: Line, debt: Amount, grown: set[str], scene: Scene) -> None:
    """Takes a debt from like lines. Those that just grew go first: after a hand-over, that is where the food is."""
    kind, size = _kind_and_size(line, scene.diet)
    owed = debt * size
    others = sorted(
        (other for other in StockState.of(scene).lines if other.lots and not other.reserved),
        key=lambda other: (other.goods != line.goods, other.id not in grown, other.owner != line.owner),
    )
    for other in others:
        if not owed:
            return
        its_kind, its_size = _kind_and_size(other, scene.diet)
        if (
            its_kind == kind
            and other.only_for in (None, line.only_for)
            and (part := min(other.amount, owed // its_size))
        ):
            other.take(part)
            owed -= part * its_size
            instead = other.say(part, scene.measures)
            text = f"What the party used of {line.label} had left the sheet, so {instead} went in its place."
            scene.tell("stock.removed", text, id=other.id, quantity=shown(part))
    if (missing := owed // size) >= ROUNDING:
        used = line.say(missing, scene.measures)
        text = f"The party used {used} that a sheet also spent, and has nothing like it to make that up."
        scene.tell("stock.overdrawn", text, id=line.id, quantity=shown(missing))


def _kind_and_size(line: Line, diet: Diet) -> tuple[object, Amount]:
    """Which lines can pay this one's debt: any plain food for food, any water for water, or else the same item."""
    value = worth(line.goods, diet)
    if value.food and not value.pints:
        return "food", value.food
    if value.pints and not value.food:
        return value.drink, value.pints
    if value.pints and line.goods.known:
        return line.goods.known.id, value.pints
    return (line.goods, line.name if line.goods.item == GEAR.id else None), ONE
