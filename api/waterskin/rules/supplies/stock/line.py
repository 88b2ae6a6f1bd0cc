"""A line of stock, as it is kept."""

from typing import Annotated

from msgspec import Meta, Struct

from waterskin.rules.amounts import ONE, Amount, exact, shown
from waterskin.rules.input.fields import MOST_QUANTITY, Id, Name
from waterskin.rules.model.member import Held
from waterskin.rules.phrases import measured
from waterskin.rules.refusal import TooMuch
from waterskin.rules.supplies.stock.worth import Goods

KeepsDays = Annotated[int, Meta(ge=1, le=100_000)]


class Lot(Struct, gc=False):
    """What was added at one time, and so spoils at one time."""

    amount: Held
    spoils_at: int | None = None  # gone at the first day's end from this hour on


class Line(Struct):
    """One entry in a stock: so much of one kind of goods, with one owner."""

    id: Id
    goods: Goods
    name: Name | None = None
    owner: Id | None = None
    only_for: list[str] | None = None
    reserved: bool = False
    keeps_days: KeepsDays | None = None
    lots: list[Lot] = []  # oldest first
    # Everything that the server took from the line, less what it added. A tabletop copies the changes to its sheet.
    drawn: Amount = 0
    fades: bool = False  # frost doesn't preserve it
    seen: Amount | None = None  # how much of `drawn` its sheet last said it had applied; None if it has no sheet

    @property
    def amount(self) -> Amount:
        return sum(lot.amount for lot in self.lots)

    @property
    def label(self) -> str:
        known = self.goods.known
        return self.name or (known.name if known else self.goods.item) or self.id

    def say(self, amount: Amount) -> str:
        """`3 quarts of Water`, `2 rations`, `6 Eggs`."""
        unit, label = self.goods.unit, self.name or self.label.lower()
        if unit == "each":
            return f"{round(amount / ONE, 2):g} {label}"
        return measured(amount, unit) if unit == "ration" and not self.name else f"{measured(amount, unit)} of {label}"

    def amount_meant(self, quantity: float) -> Amount:
        """The quantity that was read back means all of the line, whatever lies beyond six decimals."""
        return self.amount if quantity and quantity == shown(self.amount) else exact(quantity)

    def feeds(self, member_id: str) -> bool:
        return self.only_for is None or member_id in self.only_for

    def spoils_at(self, hour: int) -> int | None:
        """When something that is fresh at this hour goes off."""
        return None if self.keeps_days is None else hour + 24 * self.keeps_days

    def add(self, amount: Amount, hour: int) -> None:
        if self.amount + amount > MOST_QUANTITY * ONE:
            raise TooMuch(f"A line holds at most {MOST_QUANTITY:,}, and `{self.id}` would hold more. Start another.")
        self.drawn -= amount
        if self.lots and self.lots[-1].spoils_at == self.spoils_at(hour):
            self.lots[-1].amount += amount
        elif amount:
            self.lots.append(Lot(amount, self.spoils_at(hour)))

    def take_from(self, lot: Lot, amount: Amount) -> None:
        lot.amount -= amount
        self.drawn += amount
        if not lot.amount:
            self.lots = [other for other in self.lots if other is not lot]

    def take(self, amount: Amount) -> None:
        """Takes the oldest first."""
        for lot in self.lots:
            part = min(lot.amount, amount)
            self.take_from(lot, part)
            amount -= part

    def bring_to(self, amount: Amount, hour: int) -> None:
        """Adds or takes the difference."""
        more = amount - self.amount
        self.add(max(more, 0), hour)
        self.take(max(-more, 0))

    def keep_for(self, days: int | None, hour: int) -> None:
        """Changes the shelf life. What was already ageing keeps its age."""
        was, self.keeps_days = self.keeps_days, days
        if days is None or was is None:
            self.lots = [Lot(self.amount, self.spoils_at(hour))] if self.lots else []
            return
        for lot in self.lots:
            lot.spoils_at = (lot.spoils_at or hour) + 24 * (days - was)
