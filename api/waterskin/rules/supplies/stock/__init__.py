"""Itemised supplies: lines of food and drink, drawn exactly, which spoil and can be owned."""

from typing import Any

from waterskin.rules.amounts import ONE, Amount, divide_up, shown
from waterskin.rules.model.diet import Diet, Lack, Resource
from waterskin.rules.model.member import Member
from waterskin.rules.model.units import PINTS_IN, POUNDS_IN
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.scene import Scene
from waterskin.rules.supplies.stock.actions import (
    AddStock,
    Consume,
    ConvertQuestion,
    EditStock,
    RemoveStock,
    SetSharing,
)
from waterskin.rules.supplies.stock.drawing import draw
from waterskin.rules.supplies.stock.lasting import days_left
from waterskin.rules.supplies.stock.moving import StockShare, hand_over, pool
from waterskin.rules.supplies.stock.shapes import StockSetup, StockView, show_line
from waterskin.rules.supplies.stock.state import StockState
from waterskin.rules.supplies.stock.syncing import SyncedLine, match_sheets


class Stock(StockState, tag="stock"):
    info = RulesInfo(
        id="stock",
        name="Itemised stock",
        description="Every ration and waterskin is counted. Fresh food spoils, and lines can have owners.",
        credit='Foods and calories: J. Patrick McDonald, "Survival". Containers: Paul Hancock, Dragon #107.',
        tables={
            "pints_in": {unit: round(float(size), 6) for unit, size in PINTS_IN.items()},
            "pounds_in": {unit: round(float(size), 6) for unit, size in POUNDS_IN.items()},
            "horse_skin_weight_lb": {"empty": 2, "full": 17},
        },
        actions=(AddStock, RemoveStock, EditStock, Consume, SetSharing),
        calculators=(ConvertQuestion,),
        events={
            "stock.added": "Something was added to the stock.",
            "stock.removed": "Something was lost, sold or given away.",
            "stock.edited": "A line, or the way of sharing, was changed.",
            "stock.consumed": "A member ate or drank from a line.",
            "stock.spoiled": "Food went off.",
            "stock.synced": "A line was changed to match a tabletop's sheet.",
            "stock.overdrawn": "A sheet spent what the party had already used, and no like line could make it up.",
        },
    )
    setup_type = StockSetup
    view_type = StockView
    share_type = StockShare
    sheet_line_type = SyncedLine

    def provide(self, members: list[Member], scene: Scene) -> None:
        draw(self.lines, self.sharing, members, scene.diet)

    def end_day(self, scene: Scene) -> None:
        for line in self.lines:
            spoilt = 0
            for lot in line.lots:
                if lot.spoils_at is None:
                    continue
                if scene.frozen_all_day and not line.fades:
                    lot.spoils_at += 24
                elif lot.spoils_at <= scene.hour:
                    spoilt += lot.amount
                    line.take_from(lot, lot.amount)
            if spoilt:
                scene.tell("stock.spoiled", f"Spoiled: {line.say(spoilt)}.", id=line.id, quantity=shown(spoilt))

    def days_left(self, resource: Resource, scene: Scene) -> Amount | None:
        return days_left(self.lines, self.sharing, resource, scene)

    def restock(self, lack: Lack, diet: Diet) -> dict[str, Any]:
        water, unit = diet.whole_water(lack.water)
        items = [
            {"name": "Extra rations", "item": "ration", "quantity": divide_up(lack.food, ONE)},
            {"name": "Extra water", "item": "water", "quantity": water, "unit": unit},
        ]
        return {"type": AddStock.action_type(), "items": [item for item in items if item["quantity"]]}

    def view(self, scene: Scene, food_days: float | None, water_days: float | None) -> StockView:
        items = [show_line(line, scene.hour) for line in self.lines]
        return StockView(sharing=self.sharing, items=items, food_days=food_days, water_days=water_days)

    def cost(self) -> int:
        return sum((len(line.lots) or 1) + len(line.only_for or ()) for line in self.lines) // 4

    def forget(self, member: Member) -> None:
        """What they owned stays with the party. What only they could draw stays nobody's, until it is edited."""
        for line in self.lines:
            if line.owner == member.id:
                line.owner = None
            if line.only_for:
                line.only_for = [each for each in line.only_for if each != member.id]

    def match_sheets(self, lines: list[SyncedLine], owner: str | None, scene: Scene) -> None:
        match_sheets(lines, owner, scene)

    def split_off(self, share: StockShare, scene: Scene, leavers: Scene) -> None:
        hand_over(share, scene, leavers)

    def merge_in(self, scene: Scene, joiners: Scene) -> None:
        pool(scene, joiners)
