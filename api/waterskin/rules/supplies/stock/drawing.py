"""Who draws what from a stock, and in which order."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from waterskin.rules.amounts import CRUMB, ONE, Amount, divide_up, per, times
from waterskin.rules.model.diet import Diet
from waterskin.rules.model.member import Member
from waterskin.rules.model.portions import share_evenly, share_in_order
from waterskin.rules.seam.scene import Scene
from waterskin.rules.supplies.stock.line import Line, Lot
from waterskin.rules.supplies.stock.worth import Worth, worth

Sharing = Literal["even", "in-order", "own"]
Wanted = Literal["food", "water", "salt-water", "fodder"]
# The clock never draws spirits. Solid food's `drink` is "water", with no pints.
DRAWN_AS = {"food": ("water",), "fodder": ("water",), "water": ("water", "snow"), "salt-water": ("salt-water",)}
# Drink is taken for its calories only while there is plain water for this many days.
DAYS_OF_WATER_TO_SPARE_DRINK = 7

_RANK = attrgetter("rank")


class Source(Struct, gc=False):
    """A lot that can give what is wanted."""

    line: Line
    lot: Lot
    worth: Worth
    gives: Amount  # of what is wanted, per unit
    rank: tuple[bool, float, bool]  # what is clean goes first, then what spoils soonest, then plain food and water

    @property
    def holds(self) -> Amount:
        return self.lot.amount if self.gives == ONE else self.lot.amount * self.gives // ONE


def sources(lines: list[Line], wanted: Wanted, diet: Diet) -> list[Source]:
    found = []
    for line in lines:
        if line.reserved or not line.lots:
            continue
        value = worth(line.goods, diet)
        gives = value.food if wanted == "food" else value.fodder if wanted == "fodder" else value.pints
        if gives and value.drink in DRAWN_AS[wanted]:
            tainted, both = line.tainted is not None, bool(value.food and value.pints)
            for lot in line.lots:
                rank = tainted, inf if lot.spoils_at is None else lot.spoils_at, both
                found.append(Source(line, lot, value, gives, rank))
    if len(found) > 1:
        found.sort(key=_RANK)
    return found


def food_sources(lines: list[Line], scene: Scene) -> list[Source]:
    """The food, with only such drink as thirst won't need."""
    found = sources(lines, "food", scene.diet)
    solid = [source for source in found if source.worth.kind != "drink"]
    if len(solid) == len(found):
        return found
    use = sum(scene.daily_use(member, "water") for member in scene.living())
    plain = sum(source.holds for source in sources(lines, "water", scene.diet) if not source.worth.food)
    return found if plain >= DAYS_OF_WATER_TO_SPARE_DRINK * use else solid


def grazers_of(scene: Scene) -> set[str]:
    return {member.id for member in scene.members if member.grazes}


def eaters(source: Source, sharing: Sharing, grazers: set[str]) -> tuple[str, ...] | None:
    """The ids of the only members who may draw a line; None if anybody may who eats that sort of thing.

    Under `own`, what an animal carries is still the party's, and fodder is the animals' whoever carries it.
    """
    line = source.line
    if sharing == "own" and line.owner and line.owner not in grazers and not source.worth.fodder:
        return (line.owner,) if line.feeds(line.owner) else ()
    return None if line.only_for is None else tuple(line.only_for)


def draw(lines: list[Line], sharing: Sharing, members: list[Member], scene: Scene) -> None:
    """Serves what these members lack. Drink goes first, so that its calories count toward their food."""
    diet, grazers = scene.diet, grazers_of(scene)

    def round_of(wanted: Wanted, members: list[Member], wants: list[Amount]) -> list[Amount]:
        if any(wants) and (found := food_sources(lines, scene) if wanted == "food" else sources(lines, wanted, diet)):
            return _Round(members, wanted, wants, [0] * len(wants), sharing, grazers, scene).serve(found)
        return [0] * len(wants)

    if diet.salt_share and sources(lines, "salt-water", diet):
        fresh = round_of("water", members, [want - times(want, diet.salt_share) for want in _thirsts(members)])
        stretch = [per(times(got, diet.salt_share), ONE - diet.salt_share) for got in fresh]
        round_of("salt-water", members, list(map(min, stretch, _thirsts(members))))
    round_of("water", members, _thirsts(members))
    round_of("food", members, _hungers(members))
    if grazers and (animals := [member for member in members if member.grazes and member.today.food.need]):
        # Fodder is counted in days, so a horse gets more food from it than a goat does.
        hungers, needs = _hungers(animals), [animal.today.food.need for animal in animals]
        wants = [divide_up(hunger * ONE, need) for hunger, need in zip(hungers, needs, strict=True)]
        for animal, hunger, need, days in zip(animals, hungers, needs, round_of("fodder", animals, wants), strict=True):
            animal.today.food.taken += min(times(days, need), hunger)


def _thirsts(members: list[Member]) -> list[Amount]:
    return [lack if (lack := each.today.water.allowed - each.today.water.taken) > 0 else 0 for each in members]


def _hungers(members: list[Member]) -> list[Amount]:
    return [lack if (lack := each.today.food.allowed - each.today.food.taken) > 0 else 0 for each in members]


def risk_taint(member: Member, line: Line, scene: Scene) -> None:
    """A member who takes from a tainted line makes a save, once a day."""
    if line.tainted is None or member.id in line.saved_today or not member.alive:
        return
    line.saved_today.append(member.id)
    passed, roll = scene.rules.roll_save(member, "taint", line.tainted.dc, scene)
    if passed:
        scene.tell_quietly(
            "member.resisted", f"{member.name} is unharmed by the {line.noun} ({roll}).", member, id=line.id
        )
    else:
        text = f"{member.name} is sickened by the {line.noun} ({roll}). {line.tainted.text}".rstrip()
        text += "" if text.endswith((".", "!", "?")) else "."
        scene.tell("member.sickened", text, member, id=line.id, text=line.tainted.text)


def _is_claimed(source: Source) -> bool:
    return source.line.owner is not None or source.line.only_for is not None


class _Round(Struct, gc=False):
    """One round of serving one thing to everybody."""

    members: list[Member]
    wanted: Wanted
    wants: list[Amount]
    got: list[Amount]
    sharing: Sharing
    grazers: set[str]
    scene: Scene

    def serve(self, available: list[Source]) -> list[Amount]:
        """Returns what each member got."""
        first = available[0]
        if not self.grazers and first.holds >= sum(self.wants) + CRUMB and not any(map(_is_claimed, available)):
            # On most days there is nothing to share out: the first lot is everybody's, and is more than enough.
            units = 0
            for member, want in zip(self.members, self.wants, strict=True):
                if want:
                    units += self._credit(member, first, want)
            first.line.take_from(first.lot, units)
            return self.wants
        ranks = [list(alike) for _, alike in groupby(available, _RANK)]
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
        """For each rank, the members' parts of the later clean lines that only some may draw."""
        after: list[Counter[str] | None] = [None] * len(ranks)
        for index in range(len(ranks) - 1, 0, -1):
            parts = after[index]
            for source in ranks[index]:
                if (only := eaters(source, self.sharing, self.grazers)) and source.line.tainted is None:
                    parts = Counter(parts) if parts is None or parts is after[index] else parts
                    for each in only:
                        parts[each] += source.holds // len(only)
            after[index - 1] = parts
        return after

    def _pools(self, alike: list[Source]) -> Iterator[tuple[Sequence[int], list[Source]]]:
        """Who shares what, in turn: owners their own, then what only some may have, then all the rest."""
        # Sources of one rank are all food or all not, and an animal takes food only from a line that is for it.
        barred = self.grazers if alike[0].worth.food else ()
        common = alike
        if claimed := list(filter(_is_claimed, alike)):
            owned: defaultdict[tuple[str, ...], list[Source]] = defaultdict(list)
            kept: defaultdict[tuple[str, ...], list[Source]] = defaultdict(list)
            for source in claimed:
                line = source.line
                if line.owner and line.feeds(line.owner) and (line.only_for or line.owner not in barred):
                    owned[(line.owner,)].append(source)
                if (only := eaters(source, self.sharing, self.grazers)) is not None:
                    kept[only].append(source)
            place = {member.id: index for index, member in enumerate(self.members)}
            for ids, pool in [*owned.items(), *sorted(kept.items(), key=lambda pair: len(pair[0]))]:
                yield sorted([place[each] for each in ids if each in place]), pool
            if kept:
                common = [source for source in alike if eaters(source, self.sharing, self.grazers) is None]
        everybody = range(len(self.members))
        yield [index for index in everybody if not self.members[index].grazes] if barred else everybody, common

    def _share(self, table: Sequence[int], pool: list[Source], have: list[Amount]) -> None:
        wants, got = self.wants, self.got
        shares = [wants[index] - have[index] for index in table]
        if (total := sum([source.holds for source in pool])) < sum(shares):
            divide = share_in_order if self.sharing == "in-order" else share_evenly
            shares = divide(total, [wants[index] for index in table], [have[index] for index in table])
        remaining = iter(pool)
        source, holds, units = None, 0, 0
        for index, share in zip(table, shares, strict=True):
            got[index] += share
            while share:
                if source is None or not holds:
                    source = next(remaining)
                    holds, units = source.holds, 0
                    continue
                part = share if share < holds else holds
                share -= part
                holds -= part
                units += self._credit(self.members[index], source, part)
                if not holds:
                    source.line.take_from(source.lot, source.lot.amount)
        if source is not None and holds:
            source.line.take_from(source.lot, units if holds >= CRUMB else source.lot.amount)

    def _credit(self, member: Member, source: Source, amount: Amount) -> Amount:
        """Counts this much as had, and returns it in the line's own units, which are yet to be taken from the lot.

        Ale that is drawn for one need also goes toward the other. Fodder is credited by `draw`.
        """
        today, value = member.today, source.worth
        if self.wanted == "food":
            today.food.taken += amount
            if value.pints:
                today.water.top_up(amount * value.pints // value.food)
        elif value.pints:
            today.water.taken += amount
            if value.drink == "snow":
                today.snow += amount
            if value.food:
                today.food.top_up(amount * value.food // value.pints)
        if source.line.tainted is not None:
            risk_taint(member, source.line, self.scene)
        return amount if source.gives == ONE else amount * ONE // source.gives
