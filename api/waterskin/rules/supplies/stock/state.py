"""The lines of a stock: finding one, and opening new ones."""

from typing import Annotated

from msgspec import UNSET, Meta

from waterskin.rules.amounts import Amount, exact, shown
from waterskin.rules.input.fields import MOST_LINES
from waterskin.rules.input.words import fresh_id, hint
from waterskin.rules.model.diet import Gain
from waterskin.rules.refusal import NotAllowed, TooMuch
from waterskin.rules.seam.scene import Scene
from waterskin.rules.seam.supplies import Supplies
from waterskin.rules.supplies.stock.drawing import Sharing
from waterskin.rules.supplies.stock.line import Line
from waterskin.rules.supplies.stock.shapes import NewLine, StockSetup
from waterskin.rules.supplies.stock.worth import Goods, spell_unit


class StockState(Supplies):
    """What is stored of a stock. It stands apart from `Stock` so that the stock's actions can import it."""

    sharing: Sharing = "even"
    lines: Annotated[list[Line], Meta(max_length=MOST_LINES)] = []

    def set_up(self, setup: StockSetup, scene: Scene) -> None:
        self.sharing = setup.sharing
        taken = {new.id for new in setup.items if new.id}
        if len(taken) < sum(new.id is not None for new in setup.items):
            raise NotAllowed("`supplies.items`: two lines have the same `id`. Give each its own, or leave it out.")
        for new in setup.items:
            self.open_line(new, taken, scene)

    def line(self, typed: str) -> Line:
        found = [line for line in self.lines if line.id == typed]
        found = found or [line for line in self.lines if line.id.lower() == typed.strip().lower()]
        if len(found) != 1:
            advice = hint(typed, (line.id for line in self.lines)) if self.lines else "The stock is empty."
            raise NotAllowed(f"`id`: the stock has no line {typed!r}. {advice}")
        return found[0]

    def open_line(self, new: NewLine, taken: set[str], scene: Scene) -> Line:
        """Adds a line at the end, and its id to those `taken`."""
        try:
            goods = new.goods()
        except ValueError as error:
            raise NotAllowed(f"The stock has no line {new.id!r} to add to. For a new line, {error}") from None
        usual_life = goods.known.keeps_days if goods.known else None
        line = Line(
            id=new.id or fresh_id(new.name or goods.item or "", taken, "line"),
            goods=goods,
            name=new.name,
            owner=new.owner and scene.member(new.owner).id,
            only_for=member_ids(new.only_for, scene),
            reserved=new.reserved,
            keeps_days=usual_life if new.keeps_days is UNSET else new.keeps_days,
        )
        taken.add(line.id)
        return self._append(line, exact(new.quantity), scene.hour)

    def _append(self, line: Line, amount: Amount, hour: int) -> Line:
        if len(self.lines) >= MOST_LINES:
            raise TooMuch(f"A stock has at most {MOST_LINES:,} lines. Delete some, or add to one that is there.")
        line.add(amount, hour)
        line.drawn = 0
        self.lines.append(line)
        return line

    def gain(self, gain: Gain, scene: Scene) -> None:
        goods = Goods(gain.item, gain.unit if gain.item == "water" else spell_unit(None, gain.item))
        like = (goods, gain.name, gain.keeps_days, None, None, False)
        for line in self.lines:
            if (line.goods, line.name, line.keeps_days, line.owner, line.only_for, line.reserved) == like:
                line.add(gain.quantity, scene.hour)
                break
        else:
            line_id = fresh_id(gain.name, {line.id for line in self.lines}, "line")
            line = self._append(Line(line_id, goods, gain.name, keeps_days=gain.keeps_days), gain.quantity, scene.hour)
        line.fades = gain.fades
        tell_added(line, gain.quantity, scene)


def member_ids(typed: list[str] | None, scene: Scene) -> list[str] | None:
    if typed is None:
        return None
    ids = {member.id for member in scene.members}
    return list(dict.fromkeys(each if each in ids else scene.member(each).id for each in typed))


def tell_added(line: Line, amount: Amount, scene: Scene) -> None:
    scene.tell("stock.added", f"The party gains {line.say(amount)}.", id=line.id, quantity=shown(amount))
