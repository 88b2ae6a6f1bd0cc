"""How much water a party takes on by itself. Every river and every forager would otherwise overload it."""

from waterskin.rules.amounts import CRUMB, ONE, Amount, divide_up, exact, per, times
from waterskin.rules.seam.party_rule_protocols import LoadLimit
from waterskin.rules.seam.scene import Scene
from waterskin.rules.supplies.stock.line import Line, whole_units
from waterskin.rules.supplies.stock.sources import sources
from waterskin.rules.supplies.stock.state import StockState

DAYS_WORTH_AN_OVERLOAD = 3

Portions = list[tuple[Line, Amount]]  # each in its line's own unit


def pints_in(portions: Portions, scene: Scene) -> Amount:
    return sum(times(amount, line.worth(scene.diet).pints) for line, amount in portions)


def worth_carrying(wanted: Portions, found: Amount | None, scene: Scene) -> Portions:
    """As much of each, in order, as the pints that were found and the load allow. None is water without end."""
    load = scene.find(LoadLimit)
    if load is None:
        return wanted if found is None else _up_to(found, wanted, scene)
    daily = sum(scene.whole_days_need(member, "water") for member in scene.living())
    light = _within_limits(wanted, load, daily, scene)
    if found is not None:
        light = _up_to(found, light, scene)
    if light == wanted:
        return light
    taken = pints_in(light, scene)
    lacking = whole_units(DAYS_WORTH_AN_OVERLOAD * daily - _aboard(scene) - taken - CRUMB)
    rest = [(line, amount - part) for (line, amount), (_, part) in zip(wanted, light, strict=True)]
    heavy = _up_to(lacking if found is None else min(lacking, found - taken), rest, scene)
    return [(line, part + more) for (line, part), (_, more) in zip(light, heavy, strict=True)]


def _up_to(pints: Amount, wanted: Portions, scene: Scene) -> Portions:
    portions = []
    for line, amount in wanted:
        each = line.worth(scene.diet).pints
        part = min(amount, per(pints, each)) if each and pints >= CRUMB else 0
        portions.append((line, part))
        pints -= times(part, each)
    return portions


def _within_limits(wanted: Portions, load: LoadLimit, margin: Amount, scene: Scene) -> Portions:
    """A `margin` of pounds is left free, or the next forager's food would tip the party over."""
    pounds, slots = load.spare(scene)
    if None in pounds:
        pounds[None] -= margin
    for line in StockState.of(scene).lines:
        if line.burned_today:
            # The party doesn't go back to the river each time that a torch burns down.
            _use(pounds, line, times(line.burned_today, line.figure("weight_lb", scene.diet)))
            _use(slots, line, whole_units(times(line.burned_today, exact(line.slots or 0))))
    portions = []
    for line, amount in wanted:
        weight, size = line.figure("weight_lb", scene.diet), exact(line.slots or 0)
        if weight and (free := _free(pounds, line)) is not None and times(amount, weight) > free:
            amount = per((free + CRUMB) // ONE * ONE, weight)
        if size and (free := _free(slots, line)) is not None:
            in_use = whole_units(times(line.amount, size) - CRUMB)
            amount = min(amount, max(per(in_use + free // ONE * ONE, size) - line.amount, 0))
            _use(slots, line, whole_units(times(line.amount + amount, size) - CRUMB) - in_use)
        _use(pounds, line, divide_up(amount * weight, ONE))
        portions.append((line, amount if amount >= CRUMB else 0))
    return portions


def _free(spare: dict[str | None, Amount], line: Line) -> Amount | None:
    limits = [spare[carrier] for carrier in (None, line.owner) if carrier in spare]
    return max(min(limits), 0) if limits else None


def _use(spare: dict[str | None, Amount], line: Line, amount: Amount) -> None:
    for carrier in {None, line.owner} & spare.keys():
        spare[carrier] -= amount


def _aboard(scene: Scene) -> Amount:
    """The pints of clean drink that will be left when everybody has had today's."""
    clean = sum(each.holds for each in sources(StockState.of(scene).lines, "water", scene) if not each.line.tainted)
    needs = scene.needs()
    return clean - sum(
        max(scene.whole_days_need(member, "water") - member.today.water.taken, 0)
        for member in scene.living()
        if not needs[member.id].water_at_hand
    )
