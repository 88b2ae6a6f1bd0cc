"""What is lit in a line, how fast it burns, and which oil a lantern burns."""

from collections import Counter, defaultdict
from typing import Any

from msgspec import UNSET

from waterskin.rules.amounts import ONE, Amount, divide_up, per, times
from waterskin.rules.model.diet import Diet
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene
from waterskin.rules.supplies.stock.catalogue import OIL
from waterskin.rules.supplies.stock.line import Flame, Line


class OilSupply:
    """The oil that each lantern can be filled from: its carrier's, then the common packs', then anybody's."""

    def __init__(self, lines: list[Line], *, shared: bool) -> None:
        self._by_owner: defaultdict[str | None, list[Line]] = defaultdict(list)
        # In reverse, so that an empty line is popped from the end.
        oil = [line for line in reversed(lines) if line.goods.item == OIL.id and not line.reserved]
        for line in oil:
            self._by_owner[line.owner].append(line)
        self._all, self._shared = oil, shared

    def of(self, lantern: Line) -> Line | None:
        anybodys = self._all if self._shared or lantern.owner is None else []
        for lines in (self._by_owner[lantern.owner], self._by_owner[None], anybodys):
            while lines and not lines[-1].lots:
                lines.pop()
            if lines:
                return lines[-1]
        return None


def hourly_use(line: Line, diet: Diet) -> Amount:
    """What one light takes of its own line. It is rounded up, so that no crumb is left to burn for an hour more."""
    return divide_up(ONE * ONE, line.figure("burn_hours", diet) or 1)


def _flasks_in(oil: Line) -> Amount:
    sizes = OIL.sizes()
    return round(ONE * sizes.get(oil.goods.unit, sizes[OIL.unit]) / sizes[OIL.unit])


def hours_on_a_flask(lantern: Line, oil: Line, diet: Diet) -> Amount:
    """The lantern's own figure, or else the oil's."""
    if lantern.burn_hours is None:
        return per(oil.figure("burn_hours", diet), _flasks_in(oil))
    return lantern.figure("burn_hours", diet)


def hourly_oil(lantern: Line, oil: Line, diet: Diet) -> Amount:
    """What one lantern takes, in the oil's own unit."""
    return divide_up(ONE * ONE, times(hours_on_a_flask(lantern, oil, diet), _flasks_in(oil)) or 1)


def hours_until_one_is_spent(line: Line, diet: Diet) -> int | None:
    """None for a lantern that is refilled for as long as there is oil."""
    if line.is_lantern:
        return divide_up(line.flames[0].left, ONE) if line.flames else None
    if line.flames:
        return divide_up(line.flames[0].left, hourly_use(line, diet))
    return divide_up(line.amount, line.lit * hourly_use(line, diet))


def burnt_in(hours: int, line: Line, diet: Diet) -> Amount:
    """What a line that isn't a lantern will lose."""
    each = hours * hourly_use(line, diet)
    burnt = sum(flame.count * min(each, flame.left) for flame in line.flames) if line.flames else line.lit * each
    return min(burnt, line.amount)


def daily_use(relighting: list[Line], oil: OilSupply, diet: Diet) -> Counter[str]:
    """By id, what a day takes to keep these lights going."""
    daily: Counter[str] = Counter()
    for line in relighting:
        if not line.is_lantern:
            daily[line.id] += HOURS_IN_A_DAY * line.lit * hourly_use(line, diet)
        elif fuel := oil.of(line):
            daily[fuel.id] += HOURS_IN_A_DAY * line.lit * hourly_oil(line, fuel, diet)
    return daily


def most_lit(line: Line) -> int:
    return line.lit + divide_up(_unlit(line), ONE) if line.flames else divide_up(line.amount, ONE)


def _unlit(line: Line) -> Amount:
    return max(line.amount - sum(each.count * (ONE if line.is_lantern else each.left) for each in line.flames), 0)


def set_lit(line: Line, lit: int, oil: OilSupply, scene: Scene, *, relight: bool) -> None:
    """Those that are burning burn on. A stub is lit before a fresh one, and is the last to be put out."""
    if lit > line.burning:
        _check_can_light(line, lit, oil, scene)
    if relight or not lit:
        line.lit, line.flames = lit, []
        return
    flames, wanted = [], lit
    for flame in line.flames:
        flames.append(Flame(min(flame.count, wanted), flame.left))
        wanted -= flames[-1].count
    if wanted and line.is_lantern:
        fuel = oil.of(line)
        flames.append(Flame(wanted, hours_on_a_flask(line, fuel, scene.diet) if fuel else 0))
    elif wanted:
        stub = _unlit(line) % ONE or ONE
        flames += [Flame(1, stub), Flame(wanted - 1, ONE)]
    line.set_flames(flames)


def _check_can_light(line: Line, lit: int, oil: OilSupply, scene: Scene) -> None:
    if not line.figure("burn_hours", scene.diet):
        raise NotAllowed(f"{line.label} can't be lit. Say first how long it burns, with `burn_hours`.")
    if not line.lots:
        raise NotAllowed(f"That pack has no {line.noun} left to light.")
    if lit > most_lit(line):
        raise NotAllowed(f"That pack holds only {line.say(line.amount, scene.measures)}, so {lit:,} can't be lit.")
    if line.is_lantern and oil.of(line) is None:
        raise NotAllowed(f"There is no lamp oil for the {line.singular}. Add some first.")


def light_as_given(line: Line, given: Any, oil: OilSupply, scene: Scene) -> None:
    """Takes `lit` and `relight` from a request for a line. What is sent back as it was read is no change."""
    lit = line.burning if given.lit is UNSET else given.lit
    relight = line.relighting
    if given.relight not in (UNSET, relight):
        line.relight = relight = given.relight
    if not line.figure("burn_hours", scene.diet):
        line.lit, line.flames, lit = 0, [], 0 if lit == line.burning else lit
    if lit != line.burning or relight != line.relighting:
        set_lit(line, lit, oil, scene, relight=relight)
