"""Containers that fill and spill, and catchers that gather rain."""

from typing import Annotated

from msgspec import Meta

from waterskin.rules.amounts import CRUMB, ONE, Amount, divide_up, exact, per, shown, times
from waterskin.rules.input.form import Form
from waterskin.rules.model.diet import Meal
from waterskin.rules.model.portions import share_evenly, share_in_order
from waterskin.rules.phrases import listed
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.party_rule_protocols import LoadLimit
from waterskin.rules.seam.scene import Scene
from waterskin.rules.supplies.stock.line import Line
from waterskin.rules.supplies.stock.shapes import LineRef
from waterskin.rules.supplies.stock.state import StockState

DAYS_WORTH_AN_OVERLOAD = 3


class Refill(Action, tag="refill", kw_only=True):
    """Fills the containers once, as at a spring."""

    id: Annotated[LineRef | None, Meta(description="One line to fill. All of them, if absent.")] = None

    example = {}
    form = Form(title="Refill", intro="Fills the containers once, as at a spring.", labels={"id": "Only"})

    def perform(self, scene: Scene) -> None:
        stock = StockState.of(scene)
        lines = containers([stock.line(self.id)] if self.id else stock.lines)
        if not lines:
            raise NotAllowed(
                "There is no container to fill. Give a line of water a `capacity`: the most that it holds."
            )
        fill_up(lines, scene)


def containers(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.capacity is not None]


def pints_of_room(line: Line, scene: Scene) -> Amount:
    return times(line.room, line.worth(scene.diet).pints)


def fill_up(lines: list[Line], scene: Scene) -> None:
    """Fills these lines' containers from water that has no end."""
    filled, pints = [], 0
    for line in lines:
        if room := line.room:
            pints += pints_of_room(line, scene)
            line.add(room, scene.hour)
            filled.append({"id": line.id, "quantity": shown(room)})
    if filled and scene.narrates:
        text = f"The containers are filled with {scene.say('water', pints)} of water."
        scene.tell("stock.filled", text, lines=filled, pints=shown(pints), drunk=0)


def take_in(name: str, pints: Amount, stock: StockState, scene: Scene) -> None:
    """Water that was found meets what members lack today and fills the containers in order. The rest is lost."""
    drunk = _quench(pints, stock, scene, rationed=True)
    left, filled = pints - drunk, []
    for line in stock.lines:
        if left and line.capacity and (room := pints_of_room(line, scene)):
            amount = line.room if left >= room else per(left, line.worth(scene.diet).pints)
            line.add(amount, scene.hour)
            filled.append({"id": line.id, "quantity": shown(amount)})
            left -= min(left, room)
    stored = pints - drunk - left
    # Nobody keeps to a short ration while water is being poured away.
    more = _quench(left, stock, scene, rationed=False) if left else 0
    drunk, left = drunk + more, left - more
    if not scene.narrates:
        return
    done = [f"drinks {scene.say('water', drunk)}"] if drunk else []
    done += [f"puts {scene.say('water', stored)} in its containers"] if stored else []
    if done:
        text = f"{name}: the party {listed(done)}."
        scene.tell("stock.filled", text, lines=filled, pints=shown(stored), drunk=shown(drunk))
    if left >= CRUMB:
        spill(f"{name}: the containers are full", left, scene, quietly=not done)


def worth_carrying(name: str, pints: Amount, scene: Scene) -> Amount:
    """How much of some found water a party without containers keeps. Daily foraging would otherwise bury it."""
    if (load := scene.find(LoadLimit)) is None or (spare := load.spare_pounds(scene)) is None:
        return pints
    daily = sum(scene.whole_days_need(member, "water") for member in scene.living())
    # A pint weighs a pound. Some room is left, or the next forager's food would tip the party over.
    if pints <= spare - daily:
        return pints
    kept = max(spare - daily, 0) // ONE * ONE
    if (days := scene.supplies.days_left("water", scene)) is not None:
        kept = max(kept, divide_up(times(DAYS_WORTH_AN_OVERLOAD * ONE - days, daily), ONE) * ONE)
    if kept < pints and scene.narrates:
        spill(f"{name}: the packs are heavy enough", pints - kept, scene)
    return min(kept, pints)


def spill(why: str, pints: Amount, scene: Scene, *, quietly: bool = False) -> None:
    amount, unit = scene.diet.in_units("water", pints)
    text = f"{why}, so the party leaves {scene.say('water', pints)} behind."
    tell = scene.tell_quietly if quietly else scene.tell
    tell("stock.spilled", text, quantity=shown(amount), unit=unit, pints=shown(pints))


def _quench(pints: Amount, stock: StockState, scene: Scene, *, rationed: bool) -> Amount:
    """Shares water among those who still lack some today, and returns how much they drank."""
    members, lacks, needs = [], [], scene.needs()
    for member in scene.living():
        if not (now := needs[member.id]).water_at_hand:
            # Water that is found in the cool of the morning must see them through the day's heat and its march.
            need = scene.whole_days_need(member, "water")
            if rationed and now.water_ration != ONE:
                need = divide_up(need * now.water_ration, ONE)
            members.append(member)
            lacks.append(need - member.today.water.taken if member.today.water.taken < need else 0)
    if not any(lacks):
        return 0
    divide = share_in_order if stock.sharing == "in-order" else share_evenly
    shares = divide(pints, lacks, [0] * len(lacks))
    for member, share in zip(members, shares, strict=True):
        if share:
            scene.serve(member, Meal(pints=share))
    return sum(shares)


def gallons_caught(lines: list[Line], scene: Scene) -> Amount:
    """What the catchers have gathered of today's rain."""
    inches, gallons = exact(scene.rain_today), 0
    for line in lines:
        if not (catches := line.figure("catches", scene.diet)):
            continue
        each = times(catches, inches)
        if (most := line.figure("catches_at_most", scene.diet)) or line.catches_at_most == 0:
            each = min(each, most)
        gallons += times(each, line.amount)
    return gallons
