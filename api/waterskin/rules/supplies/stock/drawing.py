"""Who draws what from a stock, and in which order."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from math import inf
from typing import Literal

from msgspec import Struct

from waterskin.rules.amounts import CRUMB, ONE, Amount, per, times
from waterskin.rules.model.diet import Diet
from waterskin.rules.model.member import Member
from waterskin.rules.model.portions import share_evenly, share_in_order
from waterskin.rules.supplies.stock.line import Line, Lot
from waterskin.rules.supplies.stock.worth import Worth, worth

Sharing = Literal["even", "in-order", "own"]
Wanted = Literal["food", "water", "salt-water"]
# The clock never draws spirits. Solid food's `drink` is "water", with no pints.
DRAWN_AS = {"food": ("water",), "water": ("water", "snow"), "salt-water": ("salt-water",)}


class Source(Struct, gc=False):
    """A lot that can give what is wanted."""

    line: Line
    lot: Lot
    worth: Worth
    gives: Amount  # of what is wanted, per unit
    rank: tuple[float, bool]  # what spoils soonest goes first, then plain food and water

    @property
    def holds(self) -> Amount:
        return self.lot.amount * self.gives // ONE


def sources(lines: list[Line], wanted: Wanted, diet: Diet) -> list[Source]:
    found = []
    for line in lines:
        if line.reserved or not line.lots:
            continue
        value = worth(line.goods, diet)
        gives = value.food if wanted == "food" else value.pints
        if gives and value.drink in DRAWN_AS[wanted]:
            both = bool(value.food and value.pints)
            for lot in line.lots:
                found.append(Source(line, lot, value, gives, (inf if lot.spoils_at is None else lot.spoils_at, both)))
    found.sort(key=lambda source: source.rank)
    return found


def eaters(line: Line, sharing: Sharing) -> tuple[str, ...] | None:
    """The ids of the only members who may draw a line; None if anybody may."""
    if sharing == "own" and line.owner:
        return (line.owner,) if line.feeds(line.owner) else ()
    return None if line.only_for is None else tuple(line.only_for)


def draw(lines: list[Line], sharing: Sharing, members: list[Member], diet: Diet) -> None:
    """Serves what these members lack. Drink goes first, so that its calories count toward their food."""
    if not any(line.lots for line in lines):
        return

    def thirsts() -> list[Amount]:
        return [max(member.today.water.allowed - member.today.water.taken, 0) for member in members]

    def round_of(wanted: Wanted, wants: list[Amount]) -> list[Amount]:
        available = sources(lines, wanted, diet) if any(wants) else None
        return _Round(members, wanted, wants, sharing).serve(available) if available else [0] * len(wants)

    if diet.salt_share and sources(lines, "salt-water", diet):
        fresh = round_of("water", [want - times(want, diet.salt_share) for want in thirsts()])
        stretch = [per(times(got, diet.salt_share), ONE - diet.salt_share) for got in fresh]
        round_of("salt-water", list(map(min, stretch, thirsts())))
    round_of("water", thirsts())
    round_of("food", [max(member.today.food.allowed - member.today.food.taken, 0) for member in members])


class _Round:
    """One round of serving one thing to everybody."""

    def __init__(self, members: list[Member], wanted: Wanted, wants: list[Amount], sharing: Sharing) -> None:
        self.members = members
        self.wanted = wanted
        self.wants = wants
        self.sharing = sharing
        self.got = [0] * len(wants)

    def serve(self, available: list[Source]) -> list[Amount]:
        """Returns what each member got."""
        ranks = [list(alike) for _, alike in groupby(available, key=lambda source: source.rank)]
        for alike, to_come in zip(ranks, self._kept_after(ranks), strict=True):
            for table, pool in self._pools(alike):
                if to_come:
                    # A horse with fodder to come gets only the fresh food that its rider can spare.
                    assured = (got + to_come[member.id] for got, member in zip(self.got, self.members, strict=True))
                    self._share(table, pool, list(map(min, assured, self.wants)))
                self._share(table, pool, self.got)
                if self.got == self.wants:
                    return self.got
        return self.got

    def _kept_after(self, ranks: list[list[Source]]) -> list[Counter[str] | None]:
        """For each rank, the members' parts of the later lines that only some may draw."""
        after: list[Counter[str] | None] = [None] * len(ranks)
        for index in range(len(ranks) - 1, 0, -1):
            parts = Counter(after[index])
            for source in ranks[index]:
                only = eaters(source.line, self.sharing) or ()
                parts.update({each: source.holds // len(only) for each in only})
            after[index - 1] = parts
        return after

    def _pools(self, alike: list[Source]) -> Iterator[tuple[list[int], list[Source]]]:
        """Who shares what, in turn: owners their own, then what only some may have, then all the rest."""
        owned: defaultdict[tuple[str, ...], list[Source]] = defaultdict(list)
        kept: defaultdict[tuple[str, ...], list[Source]] = defaultdict(list)
        common: list[Source] = []
        for source in alike:
            line = source.line
            if line.owner and line.feeds(line.owner):
                owned[(line.owner,)].append(source)
            only = eaters(line, self.sharing)
            (common if only is None else kept[only]).append(source)
        if owned or kept:
            place = {member.id: index for index, member in enumerate(self.members)}
            for ids, pool in [*owned.items(), *sorted(kept.items(), key=lambda pair: len(pair[0]))]:
                yield sorted(place[each] for each in ids if each in place), pool
        yield list(range(len(self.members))), common

    def _share(self, table: list[int], pool: list[Source], have: list[Amount]) -> None:
        divide = share_in_order if self.sharing == "in-order" else share_evenly
        total = sum(source.holds for source in pool)
        shares = divide(total, [self.wants[index] for index in table], [have[index] for index in table])
        remaining = iter(pool)
        source, holds = None, 0
        for index, share in zip(table, shares, strict=True):
            self.got[index] += share
            while share:
                if source is None or not holds:
                    source = next(remaining)
                    holds = source.holds
                    continue
                part = min(share, holds)
                share -= part
                holds -= part
                self._credit(self.members[index], source, part)
                source.line.take_from(source.lot, per(part, source.gives) if holds else source.lot.amount)
        if source is not None and 0 < holds < CRUMB:
            source.line.take_from(source.lot, source.lot.amount)

    def _credit(self, member: Member, source: Source, amount: Amount) -> None:
        """Ale that is drawn for one need also goes toward the other."""
        today, value = member.today, source.worth
        if self.wanted == "food":
            today.food.taken += amount
            if value.pints:
                today.water.top_up(amount * value.pints // value.food)
            return
        today.water.taken += amount
        if value.drink == "snow":
            today.snow += amount
        if value.food:
            today.food.top_up(amount * value.food // value.pints)
