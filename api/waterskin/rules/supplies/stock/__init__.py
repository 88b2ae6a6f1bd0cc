"""Itemised supplies: lines of food, drink and gear, counted exactly, which spoil, weigh something and can be owned."""

from collections.abc import Collection, Iterable, Set
from functools import cache
from operator import attrgetter
from typing import Any

from waterskin.rules.amounts import CRUMB, ONE, Amount, divide_up, exact, shown, times
from waterskin.rules.input.fields import MOST_LINES, MOST_QUANTITY
from waterskin.rules.model.diet import Gain, Lack, Meal, Provision, Resource
from waterskin.rules.model.event import EventInfo
from waterskin.rules.model.kit import Kit
from waterskin.rules.model.member import Member
from waterskin.rules.model.remedy import Remedy
from waterskin.rules.model.units import PINTS_IN, POUNDS_IN, VESSELS, convert
from waterskin.rules.refusal import TooMuch
from waterskin.rules.seam.action import LineAccess
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.party_rule import PartyRule
from waterskin.rules.seam.party_rule_protocols import LoadLimit, Ordered, standing_orders
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene
from waterskin.rules.seam.supplies import Restock
from waterskin.rules.seam.supplies_protocols import Carried, GathersWater, Itemised, Upgraded
from waterskin.rules.seam.taint import TAINT_EVENTS
from waterskin.rules.supplies.stock import flames, gear, lasting, lights, outfit, restocking, upgrading, water
from waterskin.rules.supplies.stock.actions import AddStock, Consume, ConvertQuestion
from waterskin.rules.supplies.stock.catalogue import OIL
from waterskin.rules.supplies.stock.drawing import draw
from waterskin.rules.supplies.stock.editing import EditStock, SetSharing
from waterskin.rules.supplies.stock.line import Line
from waterskin.rules.supplies.stock.mishaps import lose_shares
from waterskin.rules.supplies.stock.moving import Give, StockShare, hand_over, pool
from waterskin.rules.supplies.stock.reading import ReadQuestion
from waterskin.rules.supplies.stock.removing import LosePack, RemoveStock
from waterskin.rules.supplies.stock.shapes import StockSetup, StockView, show_line
from waterskin.rules.supplies.stock.shares import Portion, fair_share
from waterskin.rules.supplies.stock.state import StockState, tell_added
from waterskin.rules.supplies.stock.syncing import SyncedLine, match_sheets
from waterskin.rules.supplies.stock.worth import Goods, spell_unit, worth

_KIND_OF_LINE = attrgetter("goods", "keeps_days", "owner", "only_for", "reserved", "tainted")


class Stock(StockState, Itemised, GathersWater, Upgraded, tag="stock"):
    """The stock as the clock and the party see it. Each hook hands on to the module that holds the rule."""

    info = RulesInfo(
        id="stock",
        name="Itemised stock",
        description="Every ration, waterskin and torch is counted. Fresh food spoils, and lines can have owners.",
        credit='Foods and calories: J. Patrick McDonald, "Survival". Containers: Paul Hancock, Dragon #107.',
        tables={
            "pints_in": {unit: round(float(size), 6) for unit, size in PINTS_IN.items()},
            "pounds_in": {unit: round(float(size), 6) for unit, size in POUNDS_IN.items()},
            "vessels": list(VESSELS),
            "horse_skin_weight_lb": {"empty": 2, "full": 17},
        },
        actions=(
            AddStock,
            RemoveStock,
            LosePack,
            EditStock,
            Consume,
            SetSharing,
            gear.UseStock,
            lights.Light,
            Give,
            water.Refill,
        ),
        calculators=(ConvertQuestion, ReadQuestion),
        events={
            "stock.added": EventInfo("news", "Something was added to the stock.", usual=True),
            "stock.removed": EventInfo("news", "Something was lost, sold or given away."),
            "stock.lost": EventInfo("news", "All that a member carried was lost."),
            "stock.edited": EventInfo("news", "A line, or the way of sharing, was changed."),
            "stock.consumed": EventInfo("news", "A member ate or drank from a line."),
            "stock.spoiled": EventInfo("news", "Food went off."),
            "stock.used": EventInfo("news", "Something was used up.", usual=True),
            "stock.lit": EventInfo("news", "A light was lit or put out."),
            "stock.burned": EventInfo("news", "A day ended in which some of a line had burned."),
            "stock.burned-out": EventInfo("news", "A light was spent, and went out."),
            "stock.low": EventInfo("news", "A line of gear will last less than three days."),
            "stock.out": EventInfo("news", "The last of a line of gear was used or burned."),
            "stock.given": EventInfo("news", "Something went from one pack to another."),
            "stock.filled": EventInfo(
                "news",
                "Water that was found or at hand went into the containers, or was drunk on the spot.",
                usual=True,
            ),
            "stock.spilled": EventInfo(
                "news", "Water was lost for want of a container, or of the strength to carry it.", usual=True
            ),
            **TAINT_EVENTS,
            "stock.synced": EventInfo("bookkeeping", "A line was changed to match a tabletop's sheet."),
            "stock.overdrawn": EventInfo(
                "news", "A sheet spent what the party had already used, and no like line could make it up."
            ),
        },
    )
    setup_type = StockSetup
    view_type = StockView
    share_type = StockShare
    sheet_line_type = SyncedLine

    def top_up(self, scene: Scene) -> None:
        if scene.stretch.shared.water_at_hand:
            self.fill_containers(scene)

    def amount_of(self, item: str) -> Amount:
        return outfit.amount_of(item, self.lines)

    def use_up(self, item: str, amount: Amount, scene: Scene) -> None:
        outfit.use_up(item, amount, self.lines, scene)

    def equip(self, item: str, members: list[Member], places: int) -> set[str]:
        return outfit.equip(item, members, places, self.lines, self.sharing)

    def fill_containers(self, scene: Scene) -> None:
        water.fill_up(self.lines, scene)

    def provide(self, members: list[Member], scene: Scene) -> None:
        draw(self.lines, self.sharing, members, scene)
        # The thirsty don't wait for midnight to empty the catchers.
        if scene.rain_today and _thirsty(members) and self._empty_catchers(scene):
            draw(self.lines, self.sharing, members, scene)
            if isinstance(load := scene.find(LoadLimit), PartyRule):
                load.after_action(scene)
        # A member who is away from the water has drunk from the containers, which the others then fill.
        self.top_up(scene)

    def lose(self, shares: dict[Resource, Amount], scene: Scene) -> None:
        lose_shares(self.lines, shares, scene)

    def quiet_hours(self, scene: Scene) -> int:
        for line in self.lines:
            if line.lit:
                return lights.quiet_hours(self._lit(), self, scene)
        return HOURS_IN_A_DAY

    def pass_hours(self, hours: int, scene: Scene) -> None:
        for line in self.lines:
            if line.lit:
                lights.burn(self._lit(), hours, self, scene)
                return

    def _lit(self) -> list[Line]:
        return [line for line in self.lines if line.lit]

    def catch_rain(self, scene: Scene) -> None:
        if not (scene.rain_today and scene.living() and self._empty_catchers(scene)):
            return
        if thirsty := _thirsty(scene.living()):
            draw(self.lines, self.sharing, thirsty, scene)
            for member in thirsty:
                # The day has no hour left in which the ruleset could notice the drink, so it is told as of a meal.
                scene.serve(member, Meal())

    def _empty_catchers(self, scene: Scene) -> bool:
        """Returns whether they held anything."""
        if not (gallons := water.take_rain(self.lines, scene)):
            return False
        told = len(scene.events)
        try:
            self._keep(Gain("Rainwater", "water", min(gallons, MOST_QUANTITY * ONE)), scene)
        except TooMuch:  # A stock that is at its limits mustn't stop the clock.
            water.spill("Rainwater: the packs can hold no more", convert(gallons, "gallon", "pint"), scene)
        for event in scene.events[told:]:
            event.quiet = True  # The weather has told of the rain, and the summary tells how much water there is.
        return True

    def end_day(self, scene: Scene) -> None:
        for line in self.lines:
            if line.saved_today:
                line.saved_today = []
            if line.caught_today:
                line.caught_today = 0
            if line.burned_today:
                lights.tell_burned(line, scene)
            if line.keeps_days is not None:
                _spoil(line, scene)
        if scene.narrates:
            gear.warn_of_low_gear(self, scene)

    def gain(self, gain: Gain, scene: Scene) -> None:
        told = len(scene.events)
        self._keep(gain, scene)
        if not gain.conjured:
            # The forager's own sentence has just said how much was found.
            for event in scene.events[told:]:
                event.quiet = event.quiet or event.type in ("stock.added", "stock.filled")

    def _keep(self, gain: Gain, scene: Scene) -> None:
        if gain.item == "water":
            water.take_in(gain, self, scene)
            return
        goods = _goods_found(gain.item)
        like = (goods, gain.keeps_days, None, None, False, None)
        for line in self.lines:
            if line.name == gain.name and _KIND_OF_LINE(line) == like:
                line.add(gain.quantity, scene.hour)
                break
        else:
            line = self.append(Line(self.new_id(gain.name), goods, gain.name, keeps_days=gain.keeps_days))
            line.add(gain.quantity, scene.hour)
            line.drawn = 0
        line.fades, line.found = gain.fades, True
        if gain.fades:
            # A berry that feeds like a ration doesn't weigh like one.
            line.weight_lb = 0
        if scene.narrates:
            tell_added(line, gain.quantity, scene)

    def conditions_read(self) -> Collection[str]:
        catches = any(line.catches or (line.goods.known and line.goods.known.catches) for line in self.lines)
        spoils = any(line.keeps_days is not None for line in self.lines)
        return ("rain_in", "temperature_f") if catches else ("temperature_f",) if spoils else ()

    def carried(self, scene: Scene, in_hours: int = 0) -> Carried:
        pounds: dict[str | None, Amount] = {}
        slots: dict[str | None, Amount] = {}
        diet, burning = scene.diet, False
        # The load asks only how light it could become, so lanterns are taken to burn all the oil.
        lanterns = in_hours and any(line.lit and line.is_lantern for line in self.lines)
        for line in self.lines:
            if line.lots:
                amount = line.amount
                if in_hours and lanterns and line.goods.item == OIL.id:
                    amount = 0
                elif in_hours and line.lit and not line.is_lantern:
                    amount -= flames.burnt_in(in_hours, line, diet)
                each = worth(line.goods, diet).weight_lb if line.weight_lb is None else exact(line.weight_lb)
                pounds[line.owner] = pounds.get(line.owner, 0) + amount * each // ONE
                if line.slots:
                    taken = divide_up(times(amount, exact(line.slots)) - CRUMB, ONE) * ONE
                    slots[line.owner] = slots.get(line.owner, 0) + taken
                burning = burning or line.lit > 0
        return Carried(pounds, slots, burning)

    def days_left(self, resource: Provision, scene: Scene) -> Amount | None:
        return lasting.days_left(self.lines, self.sharing, resource, scene.whole_day().uses[resource], scene)

    def days_carried(self, resource: Resource, scene: Scene) -> Amount | None:
        needs = scene.whole_day().needs[resource]
        users = (each.id for each in scene.living() if resource == "water" or not each.grazes)
        return lasting.days_left(
            self.lines, self.sharing, resource, {id: needs[id] for id in users if needs[id]}, scene
        )

    def who_is_out(self, resource: Provision, scene: Scene) -> tuple[list[Member], Amount] | None:
        return lasting.who_is_out(self.lines, self.sharing, resource, scene)

    @classmethod
    def packed(cls, kit: Kit) -> dict[str, Any]:
        return {"items": restocking.lines_for(kit)}

    def restock(self, lack: Lack, scene: Scene) -> Restock:
        return restocking.plan_restock(lack, self, scene)

    def purchase(self, lack: Lack, scene: Scene) -> Remedy:
        return restocking.plan_purchase(lack, self, scene)

    def access(self, line: str, member: Member, scene: Scene) -> LineAccess:
        found = self.line(line)
        if found.owner == member.id:
            return "own"
        is_claimed = found.owner or found.reserved or not found.feeds(member.id)
        return "none" if is_claimed or self.sharing == "own" else "common"

    def shift_clock(self, hours: int) -> None:
        for line in self.lines:
            for lot in line.lots:
                if lot.spoils_at is not None:
                    lot.spoils_at += hours

    def view(self, scene: Scene, food_days: float | None, water_days: float | None) -> StockView:
        days_left = gear.gear_days_left(self, standing_orders(scene.party_rules.values()), scene)
        lit = self._lit()
        oil = self.oil() if lit else None
        light = {line.id: lights.hours_of_light(line, oil, scene.diet) for line in lit if oil}
        items = [show_line(line, days_left.get(line.id), light.get(line.id), scene) for line in self.lines]
        return StockView(sharing=self.sharing, items=items, food_days=food_days, water_days=water_days)

    def has_room(self) -> bool:
        return len(self.lines) < MOST_LINES // 2

    def cost(self) -> int:
        # At the worst, lights stop the clock in every hour, and it then looks at each of them again.
        lit = sum(len(line.flames) or line.lit > 0 for line in self.lines)
        burning = lit * min(lit, HOURS_IN_A_DAY) // 4
        return (burning + sum((len(line.lots) or 1) + len(line.only_for or ()) for line in self.lines)) // 4

    def forget(self, member: Member) -> None:
        """What they owned stays with the party. What only they could draw stays nobody's, until it is edited."""
        for line in self.lines:
            if line.owner == member.id:
                line.owner = None
            if line.only_for:
                line.only_for = [each for each in line.only_for if each != member.id]

    def match_sheets(self, lines: list[SyncedLine], owner: str | None, scene: Scene) -> None:
        match_sheets(lines, owner, scene)

    def to_format_3(self, orders: Iterable[Ordered]) -> list[str]:
        return upgrading.to_format_3(self, [action for order in orders for action in order.actions])

    def rename_member(self, was: str, now: str) -> None:
        for line in self.lines:
            line.owner = now if line.owner == was else line.owner
            for ids in (line.only_for, line.roster, line.saved_today):
                if ids and was in ids:
                    ids[ids.index(was)] = now

    def fair_share(self, leaving: Set[str], scene: Scene) -> dict[str, Portion]:
        return fair_share(self, leaving, scene)

    def split_off(self, share: StockShare | dict[str, Portion], scene: Scene, leavers: Scene) -> None:
        hand_over(share, scene, leavers)

    def merge_in(self, scene: Scene, joiners: Scene) -> None:
        pool(scene, joiners)


def _thirsty(members: list[Member]) -> list[Member]:
    return [member for member in members if member.today.water.taken < member.today.water.allowed]


@cache
def _goods_found(item: str) -> Goods:
    return Goods(item, spell_unit(None, item))


def _spoil(line: Line, scene: Scene) -> None:
    spoilt = 0
    for lot in line.lots:
        if lot.spoils_at is None:
            continue
        if scene.frozen_all_day and not line.fades:
            lot.spoils_at += HOURS_IN_A_DAY
        elif lot.spoils_at <= scene.hour:
            spoilt += lot.amount
            line.take_from(lot, lot.amount)
    if spoilt and scene.narrates:
        text = f"{'Faded' if line.fades else 'Spoiled'}: {line.say(spoilt, scene.measures)}."
        # What is found or conjured from day to day is expected to go off, unlike what the party packed.
        tell = scene.tell_quietly if line.found else scene.tell
        tell("stock.spoiled", text, id=line.id, quantity=shown(spoilt))
