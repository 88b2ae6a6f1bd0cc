"""What to add to a stock so that a journey lacks nothing."""

from typing import Any

from msgspec import structs

from waterskin.rules.amounts import ONE, divide_up, per, shown, times
from waterskin.rules.model.diet import Diet, Lack
from waterskin.rules.model.kit import Kit
from waterskin.rules.model.units import SIZES
from waterskin.rules.seam.outfit import FIREWOOD
from waterskin.rules.seam.scene import Scene
from waterskin.rules.seam.supplies import Restock
from waterskin.rules.supplies.stock.actions import AddStock
from waterskin.rules.supplies.stock.catalogue import FIREWOOD_LB, FODDER_LB
from waterskin.rules.supplies.stock.state import StockState
from waterskin.rules.supplies.stock.water import containers, pints_of_room


def extra_lines(lack: Lack, diet: Diet) -> dict[str, Any]:
    water, unit = diet.whole_water(lack.water)
    items = [
        {"name": "Extra rations", "item": "ration", "quantity": divide_up(lack.food, ONE)},
        {"name": "Extra water", "item": "water", "quantity": water, "unit": unit},
        {"name": "Extra fodder", "item": "fodder", "quantity": divide_up(lack.fodder, ONE)},
        {"name": "Extra firewood", "item": FIREWOOD, "quantity": divide_up(lack.firewood, ONE)},
    ]
    return {"type": AddStock.action_type(), "items": [item for item in items if item["quantity"]]}


def lines_for(kit: Kit) -> list[dict[str, Any]]:
    containers = divide_up(kit.pints, ONE * SIZES[kit.container].numerator)
    items = [
        {"item": "ration", "quantity": divide_up(kit.rations, ONE)},
        {"item": "water", "quantity": containers, "unit": kit.container, "capacity": containers},
        {"item": "fodder", "quantity": kit.fodder},
        *({"item": item, "quantity": quantity} for item, quantity in kit.gear.items()),
    ]
    return [item for item in items if item["quantity"]]


def plan_restock(lack: Lack, stock: StockState, scene: Scene) -> Restock:
    """Water goes first into the containers that everybody may drink from, unless they are about to be filled anyway."""
    lack = lack.in_whole_units(scene.diet)
    left, top_ups = lack.water, []
    for line in [] if scene.conditions.water_at_hand else containers(stock.lines):
        open_to_all = line.only_for is None and not (line.owner and stock.sharing == "own")
        if left and open_to_all and not (line.reserved or line.tainted) and (room := pints_of_room(line, scene)):
            # A quantity has six decimals, so it is rounded up to hundredths, where it can't fall short.
            enough = divide_up(per(left, line.worth(scene.diet).pints), ONE // 100) * (ONE // 100)
            top_ups.append({"id": line.id, "quantity": shown(min(enough, line.room))})
            left -= min(left, room)
    action = extra_lines(structs.replace(lack, water=left), scene.diet)
    action["items"] += top_ups
    pounds = times(lack.food, scene.diet.packed_ration_lb) + lack.water + lack.fodder * FODDER_LB
    pounds += lack.firewood * FIREWOOD_LB
    return Restock(action, pounds, contained=not (left and containers(stock.lines)))
