"""The lines of a stock: finding one, and opening new ones."""

from difflib import get_close_matches
from typing import Annotated, Any

from msgspec import UNSET, Meta

from waterskin.rules.amounts import Amount, exact, shown
from waterskin.rules.input.fields import MOST_LINES
from waterskin.rules.input.words import fresh_id, hint, neighbours
from waterskin.rules.model.diet import Diet
from waterskin.rules.phrases import listed
from waterskin.rules.refusal import NotAllowed, TooMuch
from waterskin.rules.seam.scene import Scene
from waterskin.rules.seam.supplies import Supplies
from waterskin.rules.supplies.stock.flames import OilSupply, light_as_given
from waterskin.rules.supplies.stock.line import FIGURES, Line
from waterskin.rules.supplies.stock.shapes import NewLine, StockSetup
from waterskin.rules.supplies.stock.sources import Sharing
from waterskin.rules.supplies.stock.worth import recognise


class StockState(Supplies):
    """What is stored of a stock. It stands apart from `Stock` so that the stock's actions can import it."""

    sharing: Sharing = "even"
    lines: Annotated[list[Line], Meta(max_length=MOST_LINES)] = []
    roster: list[str] = []  # While some lines are away with another group: every line's id, in order.

    def set_up(self, setup: StockSetup, scene: Scene) -> None:
        self.sharing = setup.sharing
        taken = {new.id for new in setup.items if new.id}
        if len({each.casefold() for each in taken}) < sum(new.id is not None for new in setup.items):
            raise NotAllowed("`supplies.items`: two lines have the same `id`. Give each its own, or leave it out.")
        taken |= {each.casefold() for each in taken}
        opened = [(self.open_line(new, taken, scene), new) for new in setup.items]
        self.light(opened, scene)

    def oil(self) -> OilSupply:
        return OilSupply(self.lines, shared=self.sharing != "own")

    def light(self, given: list[tuple[Line, Any]], scene: Scene) -> None:
        """Lights what a request has lit. It comes last, since a lantern's oil may be further down the list."""
        oil = self.oil()
        for line, request in given:
            light_as_given(line, request, oil, scene)

    def find(self, typed: str) -> list[Line]:
        """The line with this id, or else those that go by this name. An empty line gives way to its namesakes."""
        if found := [line for line in self.lines if line.id == typed]:
            return found
        folded = typed.strip().casefold()
        if found := [line for line in self.lines if line.id.casefold() == folded]:
            return found
        found = [line for line in self.lines if line.label.strip().casefold() == folded]
        if not found:
            item, unit = recognise(typed)
            found = [
                each for each in self.lines if item and each.goods.item == item and unit in (None, each.goods.unit)
            ]
        return [line for line in found if line.lots] or found

    def line(self, typed: str) -> Line:
        found = self.find(typed)
        if len(found) > 1:
            ids = listed([f"`{line.id}`" for line in found], "or")
            raise NotAllowed(f"`id`: several lines are called {typed!r}. Give the id of one: {ids}.")
        if not found:
            near = get_close_matches(typed.lower(), neighbours(typed, (line.id for line in self.lines)), 1, 0.7)
            names = near or neighbours(typed, (line.label for line in self.lines))
            advice = hint(typed, names) if names else "The packs are empty."
            raise NotAllowed(f"`id`: the stock has no line {typed!r}. {advice}")
        return found[0]

    def open_line(self, new: NewLine, taken: set[str], scene: Scene) -> Line:
        """Adds a line at the end, and its id to those `taken`."""
        line = self.append(new_line(new, taken, scene))
        taken.add(line.id)
        return line

    def append(self, line: Line) -> Line:
        if len(self.lines) >= MOST_LINES:
            raise TooMuch(f"A stock has at most {MOST_LINES:,} lines. Delete some, or add to one that is there.")
        self.lines.append(line)
        return line

    def new_id(self, name: str) -> str:
        return fresh_id(name, {line.id.casefold() for line in self.lines}, "line")


def new_line(new: NewLine, taken: set[str], scene: Scene) -> Line:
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
    line.add(exact(new.quantity), scene.hour)
    line.drawn = 0
    set_traits(line, new, scene.diet)
    check_fits(line, scene)
    line.make_room(line.amount if new.refills_to is UNSET else 0)
    return line


def set_traits(line: Line, given: Any, diet: Diet) -> None:
    """Takes a line's figures, containers and taint from a request, as far as it gives them."""
    for name in FIGURES:
        if (figure := getattr(given, name)) is not UNSET:
            # A usual figure isn't kept, so that a line which was read and sent back still follows its unit and rules.
            usual = getattr(line.worth(diet), name)
            setattr(line, name, None if usual is not None and figure == shown(usual) else figure)
    for name in ("slots", "tainted"):
        if (value := getattr(given, name)) is not UNSET:
            setattr(line, name, value)
    if given.capacity is not UNSET:
        line.capacity = None if given.capacity is None else line.amount_meant(given.capacity)
    if line.goods.item != "water":
        if given.capacity not in (UNSET, None):
            raise NotAllowed(f"`capacity`: only water is kept in containers, and {line.label} is something else.")
        line.capacity = None
    if given.refills_to is not UNSET and (given.refills_to or 0) != shown(line.refills_to):
        line.refills_to = line.amount_meant(given.refills_to or 0)


def check_fits(line: Line, scene: Scene) -> None:
    if line.capacity is not None and line.amount > line.capacity:
        most, held = (line.say(amount, scene.measures) for amount in (line.capacity, line.amount))
        raise NotAllowed(f"At most {most} will fit in those containers, and that makes {held}.")


def holder(line: Line, scene: Scene) -> str:
    """Who has the line, as the subject of a sentence."""
    return scene.member(line.owner).name if line.owner else "The party"


def member_ids(typed: list[str] | None, scene: Scene) -> list[str] | None:
    if typed is None:
        return None
    ids = {member.id for member in scene.members}
    return list(dict.fromkeys(each if each in ids else scene.member(each).id for each in typed))


def tell_added(line: Line, amount: Amount, scene: Scene, room: Amount = 0) -> None:
    """`room` is what the containers that came with it hold."""
    text = f"{holder(line, scene)} gains {line.say_with_containers(amount, room, scene.measures)}."
    if not (amount or room):
        text = f"{holder(line, scene)} has no {line.noun} yet."
    scene.tell("stock.added", text, id=line.id, quantity=shown(amount))
