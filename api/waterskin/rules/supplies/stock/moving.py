"""Stock that changes hands when a party splits or merges.

A tabletop copies the changes in a line's `drawn` to a sheet. So a line that travels with its owner keeps its `drawn`,
and whatever is cut from a line, or joins it, counts in it.
"""

from collections import Counter
from typing import Annotated

from msgspec import Meta, structs

from waterskin.rules.amounts import ONE, Amount, shown
from waterskin.rules.input.fields import MOST_LINES, MOST_QUANTITY, Input, Quantity
from waterskin.rules.input.form import Form
from waterskin.rules.input.words import fresh_id
from waterskin.rules.refusal import NotAllowed, TooMuch
from waterskin.rules.seam.scene import Scene
from waterskin.rules.supplies.stock.actions import LineRef
from waterskin.rules.supplies.stock.line import Line, Lot
from waterskin.rules.supplies.stock.state import StockState, tell_added


class StockPortion(Input, kw_only=True):
    """How much of a line goes with those who leave."""

    id: LineRef
    quantity: Annotated[Quantity | None, Meta(description="All of it, if absent.")] = None

    form = Form(labels={"id": "What"})


class StockShare(Input, kw_only=True):
    """What those who leave take. Lines that they own, and fodder for them alone, go whole unless listed here."""

    items: Annotated[list[StockPortion], Meta(max_length=MOST_LINES)] = []

    example = {"items": [{"id": "food", "quantity": 2}]}
    form = Form(intro="What they own goes with them, unless it is listed here.", labels={"items": "From the packs"})


def hand_over(share: StockShare, scene: Scene, leavers: Scene) -> None:
    stock, theirs = StockState.of(scene), StockState.of(leavers)
    asked, leaving = _amounts_asked(share, stock), {member.id for member in leavers.members}
    lines, stock.lines, theirs.sharing = stock.lines, [], stock.sharing
    taken = {line.id for line in lines}
    for line in lines:
        travels = _belongs_with(line, leaving)
        amount = asked.get(line.id, line.amount if travels else 0)
        home, away, cut = (theirs, stock, line.amount - amount) if travels else (stock, theirs, amount)
        home.lines.append(line)
        # Those who part from their fodder keep an empty line of it, so that a merge lets them draw it again.
        if cut or (not (travels or line.owner) and leaving.intersection(line.only_for or ())):
            away.lines.append(_cut(line, cut, taken))
        if amount or travels:
            scene.tell("stock.removed", f"Those who leave take {line.say(amount)}.", id=line.id, quantity=shown(amount))
            tell_added(theirs.lines[-1], amount, leavers)
    for side in (scene, leavers):
        present = {member.id for member in side.members}
        for line in StockState.of(side).lines:
            if line.only_for is not None:
                line.only_for = [each for each in line.only_for if each in present]


def _amounts_asked(share: StockShare, stock: StockState) -> dict[str, Amount]:
    asked = {}
    for portion in share.items:
        line, quantity = stock.line(portion.id), portion.quantity
        if line.id in asked:
            raise NotAllowed(f"`supplies.items`: the line `{line.id}` is listed twice. List it once, with the sum.")
        asked[line.id] = line.amount if quantity is None else line.amount_meant(quantity)
        if asked[line.id] > line.amount:
            raise NotAllowed(f"`supplies.items`: the line `{line.id}` holds only {shown(line.amount)}.")
    return asked


def _belongs_with(line: Line, members: set[str]) -> bool:
    if line.owner:
        return line.owner in members
    return bool(line.only_for) and members.issuperset(line.only_for or ())


def _cut(line: Line, amount: Amount, taken: set[str]) -> Line:
    """Takes the oldest part of a line, as a new line that nobody owns and no sheet mirrors."""
    lots = []
    for lot in line.lots:
        if part := min(lot.amount, amount):
            lots.append(Lot(part, lot.spoils_at))
            line.take_from(lot, part)
            amount -= part
    part_id = line.id
    if line.owner and line.seen is not None:
        # The sheet knows its line by id, which a namesake could take from it in a merge.
        part_id = fresh_id(line.label, taken, "line")
        taken.add(part_id)
    return structs.replace(line, id=part_id, owner=None, lots=lots, drawn=0, seen=None)


def pool(scene: Scene, joiners: Scene) -> None:
    stock, theirs = StockState.of(scene), StockState.of(joiners)
    ours = {line.id: line for line in stock.lines}
    taken = {*ours, *(line.id for line in theirs.lines)}
    for line in theirs.lines:
        was, namesake = line.id, ours.get(line.id)
        text = f"The newcomers bring {line.say(line.amount)}"
        if namesake and _can_join(namesake, line):
            _join(namesake, line)
        else:
            if namesake:
                line.id = fresh_id(was, taken, "line")
                taken.add(line.id)
                text += f", now the line {line.id}"
            stock.lines.append(line)
        scene.tell("stock.added", f"{text}.", id=line.id, quantity=shown(line.amount), was=was)
    theirs.lines = []
    if len(stock.lines) > MOST_LINES:
        raise TooMuch(f"A stock has at most {MOST_LINES:,} lines, and these make {len(stock.lines):,}. Delete some.")


def _can_join(line: Line, other: Line) -> bool:
    """Joining mustn't change whose anything is, or turn fodder into everybody's food."""
    ours, theirs = (
        (each.goods, each.name, each.keeps_days, each.fades, each.reserved, each.owner, each.only_for is None)
        for each in (line, other)
    )
    return ours == theirs and line.amount + other.amount <= MOST_QUANTITY * ONE


def _join(line: Line, other: Line) -> None:
    by_age: Counter[int | None] = Counter()
    for lot in (*line.lots, *other.lots):
        by_age[lot.spoils_at] += lot.amount
    line.lots = [Lot(by_age[hour], hour) for hour in sorted(by_age, key=lambda hour: hour or 0)]
    line.drawn -= other.amount
    if line.only_for is not None:
        line.only_for = [*line.only_for, *(other.only_for or ())]
