"""A line of stock, as it is kept."""

from collections import Counter
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct, structs

from waterskin.rules.amounts import ONE, Amount, divide_up, exact, shown
from waterskin.rules.input.fields import MOST_QUANTITY, Id, Name
from waterskin.rules.model.diet import Diet
from waterskin.rules.model.measures import Measures
from waterskin.rules.model.member import Held
from waterskin.rules.model.portions import share_evenly, share_in_order
from waterskin.rules.model.units import SIZES, VESSELS, convert
from waterskin.rules.phrases import measured
from waterskin.rules.refusal import NotAllowed, TooMuch
from waterskin.rules.seam.taint import Taint
from waterskin.rules.supplies.stock.catalogue import LANTERNS
from waterskin.rules.supplies.stock.worth import Goods, Measure, Worth, worth

KeepsDays = Annotated[int, Meta(ge=1, le=100_000)]
MOST_LIT = 1_000_000
Lit = Annotated[int, Meta(ge=0, le=MOST_LIT, description="How many are burning.")]
BurnHours = Annotated[float, Meta(ge=0.001, le=1_000_000)]
# The figures that a line may give in place of those that its goods usually have.
FIGURES = ("weight_lb", "burn_hours", "catches", "catches_at_most")


def whole_units(amount: Amount) -> Amount:
    """Rounded up: two and a half waterskins of water are in three skins."""
    return divide_up(amount, ONE) * ONE


@lru_cache(maxsize=1024)
def _figure(amount: Amount) -> str:
    return f"{amount / ONE:,.2f}".rstrip("0").rstrip(".")


class Lot(Struct, gc=False):
    """What was added at one time, and so spoils at one time."""

    amount: Held
    spoils_at: int | None = None  # gone at the first day's end from this hour on


class Flame(Struct, frozen=True, gc=False):
    """Lights that will go out at one time."""

    count: Lit
    left: Held  # of each: the part of a torch that is unburnt, or the hours until a lantern's flask is spent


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
    fades: bool = False  # Goodberries: frost doesn't preserve them, and each feeds any creature for a day.
    seen: Amount | None = None  # how much of `drawn` its sheet last said it had applied; None if it has no sheet
    weight_lb: Measure | None = None
    slots: Measure | None = None
    burn_hours: BurnHours | None = None
    lit: Lit = 0
    flames: list[Flame] = []  # the most burnt first; empty while the next is being lit from each that is spent
    relight: bool = False  # what a lighting does unless it says otherwise
    burned_today: Held = 0  # It is told at the day's end, since an event for each hour would fill the journal.
    catches: Measure | None = None
    catches_at_most: Measure | None = None
    caught_today: Held = 0  # the gallons that have been taken from each catcher
    capacity: Held | None = None
    refills_to: Held = 0  # For water without a `capacity`: the most that the game master has put in it.
    tainted: Taint | None = None
    saved_today: list[str] = []  # the members who have made today's save against its taint
    told_low: bool = False
    found: bool = False  # The rules named it, as with "Foraged food".
    roster: list[str] | None = None  # While some whom it is for are away in another group: all of them, in order.

    @property
    def amount(self) -> Amount:
        lots = self.lots
        return lots[0].amount if len(lots) == 1 else sum([lot.amount for lot in lots])

    @property
    def room(self) -> Amount:
        """What more its containers can hold."""
        return 0 if self.capacity is None else max(self.capacity - self.amount, 0)

    @property
    def refill(self) -> Amount:
        """What a river would add to it. Nobody tops up pond water."""
        if self.capacity is not None:
            return self.room
        return max(self.refills_to - self.amount, 0) if self.refills_to and not self.tainted else 0

    @property
    def in_vessels(self) -> bool:
        """Whether it is water that is counted in containers, such as waterskins."""
        return self.goods.item == "water" and self.goods.unit in VESSELS

    @property
    def plain_unit(self) -> str:
        """What water in vessels is measured in, where counting them won't do."""
        return "gallon" if self.goods.unit == "barrel" else "pint"

    @property
    def shown_unit(self) -> str:
        """Groups that had to divide a vessel's water each carry theirs in whatever will hold it."""
        return self.plain_unit if self.in_vessels and (self.capacity or 0) % ONE else self.goods.unit

    @property
    def is_loose_water(self) -> bool:
        return self.capacity is None and self.goods.item == "water"

    @property
    def is_lantern(self) -> bool:
        return self.goods.item in LANTERNS

    @property
    def relighting(self) -> bool:
        return not self.flames if self.lit else self.relight

    @property
    def burning(self) -> int:
        """How many are lit. A line that is relighting may have fewer left than it began with."""
        return self.lit if self.flames or not self.lit else min(self.lit, divide_up(self.amount, ONE))

    def set_flames(self, flames: list[Flame]) -> None:
        counts: Counter[Amount] = Counter()
        for flame in flames:
            counts[flame.left] += flame.count
        self.flames = [Flame(counts[left], left) for left in sorted(counts) if counts[left] and left]
        self.lit = sum(flame.count for flame in self.flames)

    def _lose_flames(self) -> None:
        """What is unlit is taken first, and then the freshest lights."""
        if not self.flames:
            self.lit = self.burning
            return
        left, kept = whole_units(self.amount) if self.is_lantern else self.amount, []
        for flame in self.flames:
            size = ONE if self.is_lantern else flame.left
            kept.append(Flame(min(flame.count, left // (size or 1)), flame.left))
            left -= kept[-1].count * size
        self.set_flames(kept)

    def make_room(self, put_in: Amount) -> None:
        """Follows an addition by the game master, which brings whatever it takes to hold it."""
        if self.in_vessels and (self.capacity is None or self.amount > self.capacity):
            self.capacity = whole_units(self.amount)
        if not self.is_loose_water:
            self.refills_to = 0
        elif put_in > 0:
            self.refills_to = max(self.refills_to, min(self.refills_to + put_in, self.amount))

    def lose_containers(self, amount: Amount) -> None:
        """The full ones go first."""
        if self.capacity is None:
            self.take(amount)
            self.refills_to = max(self.refills_to - amount, 0)
        else:
            self.capacity = max(self.capacity - (whole_units(amount) if self.in_vessels else amount), 0)
            self.take(max(amount, self.amount - self.capacity))

    @property
    def label(self) -> str:
        known = self.goods.known
        return self.name or (known.name if known else self.goods.item) or self.id

    @property
    def noun(self) -> str:
        """Its label within a sentence. A name that the user gave keeps its capitals."""
        return self.name if self.name and not self.found else self.label.lower()

    @property
    def singular(self) -> str:
        """`torch`, `Lantern`."""
        return self.noun.removesuffix("es" if self.noun.endswith("ches") else "" if self.noun.endswith("ss") else "s")

    def say(self, amount: Amount, measures: Measures) -> str:
        """`3 quarts of water`, `2 rations`, `1 torch`, `6 Eggs`."""
        unit, noun = self.goods.unit, self.noun
        if unit == "each" or self.fades or noun.lower().removesuffix("s").endswith(unit.replace("-", " ")):
            figure = _figure(amount)
            if figure == "1" and not self.name:
                noun = self.singular
            # Two figures side by side, as in "1 50 ft rope", would be read as one.
            reads_well = noun.endswith("s") == (figure != "1") and not noun[:1].isdecimal()
            return f"{figure} {noun}" if reads_well else f"{figure} \N{MULTIPLICATION SIGN} {noun}"
        in_gallons = unit == "barrel" and amount % ONE
        return f"{self.say_amount(amount, measures, self.plain_unit if in_gallons else unit)} of {noun}"

    def say_amount(self, amount: Amount, measures: Measures, unit: str) -> str:
        """`3 quarts`, `2 loaves`, or `4` for what has no unit. `amount` is in the line's own, and is said in `unit`."""
        if unit != self.goods.unit:
            amount = convert(amount, self.goods.unit, unit)
        if unit == "each":
            return _figure(amount)
        if unit in SIZES and unit not in VESSELS:
            return measures.amount(amount, unit)
        singular = "foot" if unit == "feet" else unit if unit.endswith("ss") else unit.removesuffix("s")
        return measured(amount, singular).replace("foots", "feet")

    def say_containers(self, amount: Amount, measures: Measures) -> str:
        """`3 empty waterskins`, `empty containers for 2 gallons of water`."""
        if self.in_vessels and not amount % ONE:
            return measured(amount, f"empty {self.goods.unit}")
        return f"empty containers for {self.say(amount, measures)}"

    def say_with_containers(self, amount: Amount, room: Amount, measures: Measures) -> str:
        """This much, in containers that hold `room`. A skin that is partly full isn't mentioned as empty."""
        empty = room - (whole_units(amount) if self.in_vessels else amount)
        if empty <= 0 or (amount and not self.in_vessels):
            return self.say(amount, measures)
        containers = self.say_containers(empty, measures)
        return f"{self.say(amount, measures)} and {containers}" if amount else containers

    def say_all(self, measures: Measures) -> str:
        return self.say_with_containers(self.amount, self.capacity or 0, measures)

    def say_briefly(self, amount: Amount, measures: Measures) -> str:
        """For a sentence that has named the line already: `4`, or `3 litres` where the unit may be converted."""
        unit = self.goods.unit
        return measures.amount(amount, unit) if unit in SIZES and unit not in VESSELS else _figure(amount)

    def figure(self, name: str, diet: Diet) -> Amount:
        """One of the `FIGURES`: the line's own, or else the usual one. It is 0 if there is neither."""
        own = getattr(self, name)
        return (getattr(worth(self.goods, diet), name) or 0) if own is None else exact(own)

    def worth(self, diet: Diet) -> Worth:
        return worth(self.goods, diet)

    def comes_in_pieces(self, diet: Diet) -> bool:
        """Rations, loaves and eggs do. Food that is weighed doesn't, and a carcass is cut up."""
        worth = self.worth(diet)
        if worth.kind == "drink" or self.goods.unit in SIZES:
            return False
        return not self.goods.described or worth.food <= ONE

    def amount_meant(self, quantity: float) -> Amount:
        """The quantity that was read back means all of the line, as does one that was rounded up to two decimals."""
        held, typed = self.amount, exact(quantity)
        rounded_up = held and 0 < typed - held <= ONE // 200 and quantity == round(quantity, 2)
        return held if rounded_up or (quantity and quantity == shown(held)) else typed

    def check_holds(self, amount: Amount, measures: Measures) -> Amount:
        if amount > self.amount:
            if not self.lots:
                raise NotAllowed(f"The pack of {self.noun} is empty.")
            left, wanted = self.say(self.amount, measures), self.say(amount, measures)
            raise NotAllowed(f"That pack holds only {left}, and this takes {wanted}.")
        return amount

    def is_like(self, other: "Line") -> bool:
        """Whether the two hold the same thing, whoever has it and whoever it is for."""
        alike = ("goods", "name", "keeps_days", "fades", "reserved", "slots", "tainted", *FIGURES)
        return all(getattr(self, name) == getattr(other, name) for name in alike)

    def feeds(self, member_id: str) -> bool:
        return self.only_for is None or member_id in self.only_for

    def spoils_at(self, hour: int) -> int | None:
        """When something that is fresh at this hour goes off."""
        return None if self.keeps_days is None else hour + 24 * self.keeps_days

    def add(self, amount: Amount, hour: int) -> None:
        if self.amount + amount > MOST_QUANTITY * ONE:
            raise TooMuch(f"A line holds at most {MOST_QUANTITY:,}, and {self.label} would hold more. Start another.")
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
        if self.lit:
            self._lose_flames()

    def take(self, amount: Amount) -> None:
        """Takes the oldest first."""
        for lot in self.lots:
            part = min(lot.amount, amount)
            self.take_from(lot, part)
            amount -= part

    def cut(self, amount: Amount, *, in_containers: bool = True, evenly: bool = False) -> "Line":
        """Takes the oldest part away, or `evenly` some of every age, as a line that nobody owns and no sheet mirrors.

        Water leaves in whole containers, as far as what stays behind allows. All of a line takes its flames too.
        """
        whole, capacity = amount == self.amount, None
        if in_containers and self.capacity is not None:
            capacity = self.capacity if whole else min(whole_units(amount), amount + self.room)
            self.capacity -= capacity
        part = structs.replace(self, owner=None, lots=[], drawn=0, seen=None, capacity=capacity, burned_today=0)
        part.refills_to = 0 if not in_containers else self.refills_to if whole else min(amount, self.refills_to)
        self.refills_to -= part.refills_to
        part.lit, part.flames = (self.lit, list(self.flames)) if whole else (0, [])
        part.saved_today = list(self.saved_today)
        lots, lit, flames = self.lots, self.burning, Counter({each.left: each.count for each in self.flames})
        divide = share_evenly if evenly else share_in_order
        for lot, taken in zip(lots, divide(amount, [lot.amount for lot in lots], [0] * len(lots)), strict=True):
            if taken:
                part.lots.append(Lot(taken, lot.spoils_at))
                self.take_from(lot, taken)
        if evenly and not whole and self.lit < lit:
            # Lights that change hands stay lit.
            flames.subtract({each.left: each.count for each in self.flames})
            part.set_flames([Flame(count, left) for left, count in flames.items()])
            part.lit = lit - self.lit
        return part

    def join(self, other: "Line") -> None:
        """Takes in a like line, whose lots keep their ages."""
        by_age: Counter[int | None] = Counter()
        for lot in (*self.lots, *other.lots):
            by_age[lot.spoils_at] += lot.amount
        self.lots = [Lot(by_age[hour], hour) for hour in sorted(by_age, key=lambda hour: hour or 0)]
        self.drawn -= other.amount
        if any(line.lit and line.relighting for line in (self, other)) or self.lit + other.lit > MOST_LIT:
            self.lit, self.flames = min(self.lit + other.lit, MOST_LIT), []
        elif other.lit:
            self.set_flames([*self.flames, *other.flames])
        self.burned_today += other.burned_today
        self.caught_today = max(self.caught_today, other.caught_today)
        self.saved_today = list(dict.fromkeys([*self.saved_today, *other.saved_today]))
        if self.capacity is not None:
            self.capacity += other.capacity or 0
        else:
            self.refills_to = min(self.refills_to + other.refills_to, MOST_QUANTITY * ONE)
        if self.only_for is not None:
            self.only_for = list(dict.fromkeys([*self.only_for, *(other.only_for or ())]))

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
