"""Who draws how much from a stock."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import groupby

from msgspec import Struct

from waterskin.rules.amounts import CRUMB, ONE, Amount, divide_up, per, times
from waterskin.rules.model.diet import Resource
from waterskin.rules.model.member import Member
from waterskin.rules.model.portions import share_evenly, share_in_order
from waterskin.rules.seam.scene import Scene
from waterskin.rules.seam.taint import save_against
from waterskin.rules.supplies.stock.line import Line
from waterskin.rules.supplies.stock.sources import RANK, Sharing, Source, Wanted, eaters, sources, sources_of


def draw(lines: list[Line], sharing: Sharing, members: list[Member], scene: Scene) -> None:
    """Serves what these members lack. Drink goes first, so that its calories count toward their food."""
    if scene.diet.salt_share:
        _draw_with_salt_water(lines, sharing, members, scene)
    for resource in ("water", "food"):
        lacking, wanted = [], 0
        for member in members:
            intake = member.today.food if resource == "food" else member.today.water
            if intake.taken < intake.allowed:
                lacking.append(intake)
                wanted += intake.allowed - intake.taken
        if not (lacking and (found := sources_of(resource, lines, scene))):
            continue
        by_the_day = resource == "food" and _has_berries(found) and any(each.need != ONE for each in lacking)
        if by_the_day or scene.grazers() or not _is_plenty(found, wanted):
            if resource == "food" and len(scene.animals()) > len(scene.grazers()):
                _serve_dogs_their_own(found, members, sharing, scene)
                found = [source for source in found if source.lot.amount]
            if by_the_day:
                _serve_with_berries(found, members, sharing, scene)
            else:
                _serve(resource, found, members, _lacks(resource, members), sharing, scene)
            continue
        first = found[0]
        first.line.take_from(first.lot, per(wanted, first.gives))
        for intake in lacking:
            intake.taken = intake.allowed
    if scene.grazers():
        _serve_days(sources(lines, "fodder", scene), [each for each in members if each.grazes], sharing, scene)


def _is_plenty(found: list[Source], wanted: Amount) -> bool:
    """On most days there is nothing to share out: the first lot is plain, is everybody's, and is more than enough."""
    for source in found:
        if _is_claimed(source):
            return False
    first = found[0]
    tainted, _, feeds_and_waters = first.rank
    return not (tainted or feeds_and_waters) and first.worth.drink == "water" and first.holds >= wanted + CRUMB


def _has_berries(found: list[Source]) -> bool:
    return found[0].lot.spoils_at is not None and any(source.line.fades for source in found)


def _serve_with_berries(found: list[Source], members: list[Member], sharing: Sharing, scene: Scene) -> None:
    """A goodberry feeds a creature of any size for a day."""
    for berries, run in groupby(found, lambda source: source.line.fades):
        if berries:
            _serve_days(list(run), members, sharing, scene)
        else:
            _serve("food", list(run), members, _lacks("food", members), sharing, scene)


def _serve_dogs_their_own(found: list[Source], members: list[Member], sharing: Sharing, scene: Scene) -> None:
    """An animal that doesn't graze starts on the common food only when what is for animals alone is gone."""
    animals = scene.animals()
    theirs = [each for each in found if each.line.only_for and animals.issuperset(each.line.only_for)]
    eating = [member for member in members if member.animal]
    _serve("food", theirs, eating, _lacks("food", eating), sharing, scene)


def _draw_with_salt_water(lines: list[Line], sharing: Sharing, members: list[Member], scene: Scene) -> None:
    """Salt water stretches the fresh, as far as the ruleset says that it can without harm."""
    share = scene.diet.salt_share
    if salt := sources(lines, "salt-water", scene):
        wants = [want - times(want, share) for want in _lacks("water", members)]
        fresh = _serve("water", sources(lines, "water", scene), members, wants, sharing, scene)
        stretch = [per(times(got, share), ONE - share) for got in fresh]
        _serve("salt-water", salt, members, list(map(min, stretch, _lacks("water", members))), sharing, scene)


def _serve_days(found: list[Source], members: list[Member], sharing: Sharing, scene: Scene) -> None:
    """Fodder and goodberries are counted in days, so a horse gets more food from them than a goat does."""
    members = [member for member in members if member.today.food.need]
    hungers, needs = _lacks("food", members), [member.today.food.need for member in members]
    wants = [divide_up(hunger * ONE, need) for hunger, need in zip(hungers, needs, strict=True)]
    got = _serve("fodder", found, members, wants, sharing, scene)
    for member, hunger, need, days in zip(members, hungers, needs, got, strict=True):
        member.today.food.taken += min(times(days, need), hunger)


def _lacks(resource: Resource, members: list[Member]) -> list[Amount]:
    intakes = [member.today.food if resource == "food" else member.today.water for member in members]
    return [each.allowed - each.taken if each.taken < each.allowed else 0 for each in intakes]


def _serve(
    wanted: Wanted, found: list[Source], members: list[Member], wants: list[Amount], sharing: Sharing, scene: Scene
) -> list[Amount]:
    """Returns what each member got."""
    got = [0] * len(wants)
    if found and any(wants):
        _Round(members, wanted, wants, got, sharing, scene.grazers(), scene).serve(found)
    return got


def risk_taint(member: Member, line: Line, scene: Scene) -> None:
    """A member who takes from a tainted line makes a save, once a day."""
    if line.tainted is None or member.id in line.saved_today or not member.alive:
        return
    line.saved_today.append(member.id)
    save_against(line.tainted, line.noun, member, scene, id=line.id)


def _is_claimed(source: Source) -> bool:
    return source.line.owner is not None or source.line.only_for is not None


class _Round(Struct, gc=False):
    """One round of serving one thing to everybody."""

    members: list[Member]
    wanted: Wanted
    wants: list[Amount]
    got: list[Amount]
    sharing: Sharing
    grazers: Set[str]
    scene: Scene

    def serve(self, available: list[Source]) -> None:
        ranks = [list(alike) for _, alike in groupby(available, RANK)]
        for alike, to_come in zip(ranks, self._kept_after(ranks), strict=True):
            for table, pool in self._pools(alike):
                if to_come:
                    # A horse with fodder to come gets only the fresh food that its rider can spare.
                    assured = (got + to_come[member.id] for got, member in zip(self.got, self.members, strict=True))
                    self._share(table, pool, list(map(min, assured, self.wants)))
                self._share(table, pool, self.got)
                if self.got == self.wants:
                    return

    def _kept_after(self, ranks: list[list[Source]]) -> list[Counter[str] | None]:
        """For each rank, the members' parts of the later clean lines that only some may draw."""
        after: list[Counter[str] | None] = [None] * len(ranks)
        for index in range(len(ranks) - 1, 0, -1):
            parts = after[index]
            for source in ranks[index]:
                if (only := eaters(source, self.sharing, self.scene.animals())) and source.line.tainted is None:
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
                if (only := eaters(source, self.sharing, self.scene.animals())) is not None:
                    kept[only].append(source)
            place = {member.id: index for index, member in enumerate(self.members)}
            for ids, pool in [*owned.items(), *sorted(kept.items(), key=lambda pair: len(pair[0]))]:
                yield sorted([place[each] for each in ids if each in place]), pool
            if kept:
                common = [source for source in alike if eaters(source, self.sharing, self.scene.animals()) is None]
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

        Ale that is drawn for one need also goes toward the other. Fodder is credited by `_serve_days`.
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
