"""Lighting torches and lanterns, and their burning down."""

from collections import Counter
from operator import attrgetter, itemgetter
from typing import Annotated

from msgspec import Meta

from waterskin.rules.amounts import ONE, Amount, divide_up, per, shown, times
from waterskin.rules.input.form import Form
from waterskin.rules.model.diet import Diet
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.action import Action, MemberRight
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene
from waterskin.rules.supplies.stock import flames
from waterskin.rules.supplies.stock.flames import OilSupply, hourly_oil, hourly_use
from waterskin.rules.supplies.stock.gear import and_what_is_left, say_time, tell_out
from waterskin.rules.supplies.stock.line import Flame, Line, Lit
from waterskin.rules.supplies.stock.shapes import LineRef
from waterskin.rules.supplies.stock.state import StockState

_WHEN_SPENT = frozenset({"stock.burned-out", "stock.out"})


class Light(Action, tag="light", kw_only=True):
    """Sets how many of a line are burning. With 0, it puts them out. A lantern or lamp burns the party's oil."""

    id: LineRef
    lit: Lit = 1
    relight: Annotated[
        bool | None, Meta(description="The next is lit from each that is spent. As the line has it, if absent.")
    ] = None

    member_right = MemberRight(("id", "lit", "relight"), lines=("own", "common"))
    example = {"id": "food", "lit": 0}
    form = Form(
        title="Light or put out",
        intro="What is lit burns hour by hour, until it is spent.",
        labels={"id": "What", "lit": "How many are lit", "relight": "Light the next from each"},
        notes={"lit": "0 puts them out.", "relight": ""},
    )

    def perform(self, scene: Scene) -> None:
        stock = StockState.of(scene)
        line, oil = stock.line(self.id), stock.oil()
        relight = line.relighting if self.relight is None else self.relight
        if self.lit == line.burning and (not self.lit or relight == line.relighting):
            return
        if self.lit > line.burning and scene.members and not scene.people():
            raise NotAllowed(f"There is nobody to light the {line.noun}.")
        was = line.burning
        flames.set_lit(line, self.lit, oil, scene, relight=relight)
        text = f"{_bearer(line, scene)} puts out the {line.singular if was == 1 else line.noun}."
        if line.lit:
            lasts = say_time(hours_of_light(line, oil, scene.diet) // HOURS_IN_A_DAY)
            burning = line.say(line.lit * ONE, scene.measures)
            text = f"{_bearer(line, scene)} has {burning} burning, with {lasts} of light."
        scene.tell("stock.lit", text, id=line.id, lit=line.lit)


def _bearer(line: Line, scene: Scene) -> str:
    """A mule may carry the torches, but somebody else holds them."""
    owner = scene.member(line.owner) if line.owner else None
    if owner is None or owner.animal or not (owner.alive or owner.died_at == scene.hour):
        return "The party"
    return owner.name


def hours_of_light(line: Line, oil: OilSupply, diet: Diet) -> Amount:
    """Until the last of a line that is lit goes out. For a lantern, it counts only the oil that is in use now."""
    if not line.is_lantern:
        use = hourly_use(line, diet)
        return per(line.flames[-1].left, use) if line.flames else per(line.amount, line.lit * use)
    fuel = oil.of(line)
    hours = per(fuel.amount, line.lit * hourly_oil(line, fuel, diet)) if fuel else 0
    return min(hours, line.flames[-1].left) if line.flames else hours


def quiet_hours(lit: list[Line], stock: StockState, scene: Scene) -> int:
    """A light that goes out doesn't stop the clock, or each would cost a look at all the others.

    It does stop for one that an advance is waiting for, and where oil is so low that it matters who is served first.
    """
    hours, diet = HOURS_IN_A_DAY, scene.diet
    if not _WHEN_SPENT.isdisjoint(scene.stop_on):
        hours = min(flames.hours_until_one_is_spent(line, diet) or hours for line in lit)
    if lanterns := [line for line in lit if line.is_lantern]:
        oil, hourly = stock.oil(), Counter[str]()
        for lantern in lanterns:
            if (fuel := oil.of(lantern)) is None or fuel.lit:
                return 1
            hourly[fuel.id] += lantern.lit * hourly_oil(lantern, fuel, diet)
            hours = min(hours, fuel.amount // hourly[fuel.id])
    return min(max(hours, 1), HOURS_IN_A_DAY)


# The hours into a stretch of burning at which so many went out. With 0 of them, it is the line that ran out.
_Ending = tuple[int, Line, int]


def burn(lit: list[Line], hours: int, stock: StockState, scene: Scene) -> None:
    """Burns for the hours that have just passed, and tells each ending in its own hour."""
    endings: list[_Ending] = []
    for line in lit:
        if not line.is_lantern:
            endings += _burn_down(line, hours, scene.diet)
    if lanterns := [line for line in lit if line.is_lantern]:
        endings += _burn_oil(lanterns, hours, stock.oil(), scene.diet)
    if not endings:
        return
    # What the ruleset has just told belongs to the last of these hours.
    start = told = len(scene.events)
    while hours > 1 and start and scene.events[start - 1].hour == scene.hour:
        start -= 1
    for after, line, count in sorted(endings, key=itemgetter(0)):
        if count:
            _tell_burned_out(line, count, scene)
        else:
            tell_out(line, scene)
        scene.events[-1].hour -= hours - after
    if start < told:
        scene.events[start:] = sorted(scene.events[start:], key=attrgetter("hour"))
        for seq, event in enumerate(scene.events[start:], start + 1):
            event.seq = seq


def _burn_down(line: Line, hours: int, diet: Diet) -> list[_Ending]:
    use, amount, lit, before = hourly_use(line, diet), flames.burnt_in(hours, line, diet), line.lit, line.flames
    if before:
        spent = _spent(before, use, hours)
    else:
        last = max(divide_up(amount, lit * use), 1)
        count = min(lit, divide_up(amount - (last - 1) * lit * use, ONE if use >= ONE else 1))
        spent = Counter({last: count} if amount == line.amount else {})
    line.lit = 0
    line.take(amount)
    line.burned_today += amount
    line.set_flames([Flame(each.count, max(each.left - hours * use, 0)) for each in before if line.lots])
    if line.lots and not before:
        line.lit = lit
    endings = [(after, line, count) for after, count in spent.items() if count]
    return endings if line.lots else [*endings, (max(spent, default=hours), line, 0)]


def _spent(burning: list[Flame], use: Amount, hours: int) -> Counter[int]:
    """How many go out after each number of hours."""
    spent: Counter[int] = Counter()
    for flame in burning:
        if flame.left <= hours * use:
            spent[max(divide_up(flame.left, use), 1)] += flame.count
    return spent


def _burn_oil(lanterns: list[Line], hours: int, oil: OilSupply, diet: Diet) -> list[_Ending]:
    endings: list[_Ending] = []
    emptied: list[_Ending] = []
    for line in lanterns:
        burning = line.flames or [Flame(line.lit, hours * ONE)]
        emptied += [(hours, fuel, 0) for fuel in _take_oil(line, burning, hours, oil, diet)]
    for line in lanterns:
        spent = _spent(line.flames, ONE, hours)
        if line.flames:
            line.set_flames([Flame(each.count, max(each.left - hours * ONE, 0)) for each in line.flames])
        if line.lit and oil.of(line) is None:
            spent[hours] += line.lit
            line.lit, line.flames = 0, []
        endings += [(after, line, count) for after, count in spent.items()]
    return endings + emptied


def _take_oil(lantern: Line, burning: list[Flame], hours: int, oil: OilSupply, diet: Diet) -> list[Line]:
    """Returns the lines of oil that it emptied."""
    emptied, share = [], ONE
    while share and (fuel := oil.of(lantern)):
        use, wanted = hourly_oil(lantern, fuel, diet), 0
        for flame in burning:
            whole, part = divmod(min(hours * ONE, flame.left), ONE)
            wanted += flame.count * (whole * use + divide_up(part * use, ONE))
        wanted = times(wanted, share)
        amount = min(wanted, fuel.amount)
        fuel.take(amount)
        fuel.burned_today += amount
        share = share * (wanted - amount) // (wanted or 1)
        if not fuel.lots:
            emptied.append(fuel)
    return emptied


def _tell_burned_out(line: Line, count: int, scene: Scene) -> None:
    whose = _bearer(line, scene)
    if line.goods.unit != "each":
        text = f"{whose}'s {line.noun} burns out."
    elif count == 1:
        text = f"{whose}'s {line.singular} {'is empty, and goes out' if line.is_lantern else 'burns out'}."
    else:
        lights = line.say(count * ONE, scene.measures)
        text = f"{whose}'s {lights} {'are empty, and go out' if line.is_lantern else 'burn out'}."
    scene.tell("stock.burned-out", text, id=line.id, count=count)


def tell_burned(line: Line, scene: Scene) -> None:
    """At the day's end."""
    amount, line.burned_today = line.burned_today, 0
    if scene.narrates:
        text = f"{_bearer(line, scene)} burned {line.say(amount, scene.measures)} today{and_what_is_left(line, scene)}."
        scene.tell("stock.burned", text, id=line.id, quantity=shown(amount))
