"""What leaves one sheet and turns up on another in the same sync was handed over, with its age and any taint."""

from collections import defaultdict, deque

from waterskin.rules.amounts import Amount
from waterskin.rules.seam.scene import HOURS_IN_A_DAY
from waterskin.rules.seam.taint import Taint
from waterskin.rules.supplies.stock.line import Line, Lot
from waterskin.rules.supplies.stock.worth import Goods

Kind = tuple[Goods, str]


class HandOvers:
    """The perishable and tainted goods that lines have lost in one sync."""

    def __init__(self) -> None:
        # Each part comes with the hour at which it was fresh.
        self._lost: defaultdict[Kind, deque[tuple[Amount, int]]] = defaultdict(deque)
        self._taints: dict[tuple[Kind, Amount], Taint] = {}

    def note_loss(self, was: Line, amount: Amount) -> None:
        """The oldest left first. More than the line held is food that the sheet hadn't yet seen eaten."""
        if was.tainted:
            self._taints[_kind(was), amount] = was.tainted
        if was.keeps_days is None or not was.lots:
            return
        unseen = Lot(max(amount - was.amount, 0), was.lots[0].spoils_at)
        for lot in (unseen, *was.lots):
            if (part := min(lot.amount, amount)) and lot.spoils_at is not None:
                self._lost[_kind(was)].append((part, lot.spoils_at - HOURS_IN_A_DAY * was.keeps_days))
                amount -= part

    def taint_of(self, new: Line) -> Taint | None:
        """That of a line which lost just what this new one holds."""
        return self._taints.get((_kind(new), new.amount))

    def age_gain(self, line: Line, amount: Amount) -> None:
        """The line has just gained so much, as its newest lot. Whatever no line lost stays fresh."""
        lost = self._lost[_kind(line)] if line.keeps_days else None
        if not lost:
            return
        fresh, drawn, handed = line.lots[-1], line.drawn, []
        while amount and lost:
            whole, fresh_at = lost.popleft()
            if whole > amount:
                lost.appendleft((whole - amount, fresh_at))
            handed.append(Lot(min(whole, amount), line.spoils_at(fresh_at)))
            amount -= handed[-1].amount
        line.take_from(fresh, sum(lot.amount for lot in handed))
        line.join(Line(line.id, line.goods, lots=handed))
        line.drawn = drawn


def _kind(line: Line) -> Kind:
    """A sheet may count both its bread and its venison as rations, so the name matters too."""
    return line.goods, line.label.casefold()
