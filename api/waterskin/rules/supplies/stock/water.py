"""Containers that fill and spill, and catchers that gather rain."""

from typing import Annotated, Any

from msgspec import Meta

from waterskin.rules.amounts import CRUMB, ONE, Amount, divide_up, exact, shown, times
from waterskin.rules.input.fields import MOST_QUANTITY
from waterskin.rules.input.form import Form
from waterskin.rules.model.diet import Gain, Meal
from waterskin.rules.model.event import Event
from waterskin.rules.model.portions import share_evenly, share_in_order
from waterskin.rules.model.units import convert
from waterskin.rules.phrases import listed
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.chores import Chore
from waterskin.rules.seam.scene import Scene
from waterskin.rules.supplies.stock.carrying import Portions, pints_in, worth_carrying
from waterskin.rules.supplies.stock.line import Line
from waterskin.rules.supplies.stock.shapes import LineRef
from waterskin.rules.supplies.stock.state import StockState, tell_added
from waterskin.rules.supplies.stock.worth import Goods


class Refill(Action, tag="refill", kw_only=True):
    """Fills the containers once, as at a spring."""

    id: Annotated[LineRef | None, Meta(description="One line to fill. All of them, if absent.")] = None

    example = {}
    form = Form(title="Refill", intro="Fills the containers once, as at a spring.", labels={"id": "Only"})

    def as_chore(self, told: Event, scene: Scene) -> Chore | None:
        return Chore("The party", "filled", "its containers")

    def perform(self, scene: Scene) -> None:
        stock = StockState.of(scene)
        lines = [stock.line(self.id)] if self.id else stock.lines
        if not any(line.capacity is not None or line.refills_to for line in lines):
            raise NotAllowed("There is no container to fill. Add some waterskins, or some water, first.")
        _rinse(containers(lines), scene)
        _tell_filled(_pour([(line, line.refill) for line in lines], scene), scene, quietly=False)


def containers(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.capacity is not None]


def pints_of_room(line: Line, scene: Scene) -> Amount:
    return times(line.room, line.worth(scene.diet).pints)


def fill_up(lines: list[Line], scene: Scene) -> None:
    """The party fills up by itself from water that has no end, as far as it can carry it."""
    if wanted := [(line, refill) for line in lines if (refill := line.refill)]:
        portions = worth_carrying(wanted, None, scene)
        _rinse([line for line, amount in portions if amount], scene)
        _tell_filled(_pour(portions, scene), scene, quietly=True)


def _rinse(lines: list[Line], scene: Scene) -> None:
    """Where there is clean water to spare, nobody adds it to what is tainted."""
    for line in lines:
        if line.tainted and line.lots:
            line.tainted = None
            text = f"The tainted {line.noun} is poured away, and clean water takes its place."
            scene.tell("stock.edited", text, id=line.id, deleted=False)


def _pour(portions: Portions, scene: Scene) -> Portions:
    for line, amount in portions:
        if amount and not line.lots:
            line.tainted = None  # The taint went with the last of the old water.
        line.add(amount, scene.hour)
    return [(line, amount) for line, amount in portions if amount]


def _listed(portions: Portions) -> list[dict[str, Any]]:
    return [{"id": line.id, "quantity": shown(amount)} for line, amount in portions]


def _tell_filled(filled: Portions, scene: Scene, *, quietly: bool) -> None:
    if filled and scene.narrates:
        pints = pints_in(filled, scene)
        text = f"The containers are filled with {scene.say('water', pints)} of water."
        tell = scene.tell_quietly if quietly else scene.tell
        tell("stock.filled", text, lines=_listed(filled), pints=shown(pints), drunk=0)


def take_in(gain: Gain, stock: StockState, scene: Scene) -> None:
    """Water that was found meets what members lack today, and fills the containers in order.

    The rest goes to a line that has no limit, if there is one. A party without containers always has one.
    """
    pints, skins = convert(gain.quantity, gain.unit, "pint"), containers(stock.lines)
    loose, is_new = _line_for_the_rest(gain, stock, has_containers=bool(skins))
    drunk = _quench(pints, stock, scene, rationed=True) if skins else 0
    wanted = [(line, line.room) for line in skins if line.room]
    room = pints_in(wanted, scene)
    if loose:
        wanted.append((loose, MOST_QUANTITY * ONE - loose.amount))
    wanted.sort(key=lambda portion: bool(portion[0].tainted and portion[0].lots))  # Mixing would spoil it.
    filled = _pour(worth_carrying(wanted, pints - drunk, scene), scene)
    if loose and is_new and loose.lots:
        stock.append(loose).drawn = 0
    stored = pints_in(filled, scene)
    left = max(pints - drunk - stored, 0)
    # Nobody keeps to a short ration while water is being poured away.
    more = _quench(left, stock, scene, rationed=False) if left >= CRUMB else 0
    drunk, left = drunk + more, left - more
    if not scene.narrates:
        return
    if loose and filled and not (skins or drunk):
        tell_added(loose, filled[0][1], scene)
    elif drunk or filled:
        done = [f"drinks {scene.say('water', drunk)}"] if drunk else []
        done += [f"puts {scene.say('water', stored)} in its containers"] if stored else []
        text = f"{gain.name}: the party {listed(done)}."
        scene.tell("stock.filled", text, lines=_listed(filled), pints=shown(stored), drunk=shown(drunk))
    if left >= CRUMB:
        why = "the packs are heavy enough" if loose or stored + CRUMB < room else "the containers are full"
        spill(f"{gain.name}: {why}", left, scene)


def _line_for_the_rest(gain: Gain, stock: StockState, *, has_containers: bool) -> tuple[Line | None, bool]:
    """The party's own water if everybody may drink it, or else a line named for the find. True if that is new."""
    loose = [line for line in stock.lines if line.is_loose_water]
    common = [
        line
        for line in loose
        if (line.owner, line.only_for, line.keeps_days, line.tainted) == (None, None, None, None)
        and not (line.reserved or line.goods.described)
    ]
    ours = [line for line in common if line.refills_to and line.seen is None]
    if found := sorted(ours, key=lambda line: line.name is not None) or [e for e in common if e.name == gain.name]:
        return found[0], False
    if has_containers and not any(line.lots or line.refills_to or line.found for line in loose):
        return None, False
    return Line(stock.new_id(gain.name), Goods("water", gain.unit), gain.name, found=True), True


def spill(why: str, pints: Amount, scene: Scene) -> None:
    amount, unit = scene.diet.in_units("water", pints)
    text = f"{why}, so the party leaves {scene.say('water', pints)} behind."
    scene.tell("stock.spilled", text, quantity=shown(amount), unit=unit, pints=shown(pints))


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


def take_rain(lines: list[Line], scene: Scene) -> Amount:
    """Empties the catchers, and returns the gallons of today's rain that hadn't been taken yet."""
    inches, gallons = exact(scene.rain_today), 0
    for line in lines:
        if not (catches := line.figure("catches", scene.diet)):
            continue
        each = times(catches, inches)
        if (most := line.figure("catches_at_most", scene.diet)) or line.catches_at_most == 0:
            each = min(each, most)
        if each > line.caught_today:
            gallons += times(each - line.caught_today, line.amount)
            line.caught_today = each
    return gallons
