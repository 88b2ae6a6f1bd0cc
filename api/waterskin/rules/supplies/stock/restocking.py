"""What to add to a stock so that a journey lacks nothing."""

from typing import Any

from msgspec import structs

from waterskin.rules.amounts import ONE, Amount, divide_up, per, shown, times
from waterskin.rules.model.diet import Diet, Lack
from waterskin.rules.model.kit import Kit
from waterskin.rules.model.remedy import Remedy
from waterskin.rules.model.units import SIZES, convert
from waterskin.rules.phrases import counted, listed
from waterskin.rules.seam.outfit import FIREWOOD
from waterskin.rules.seam.party_rule_protocols import LoadLimit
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


def _top_ups(pints: Amount, stock: StockState, scene: Scene) -> tuple[list[dict[str, Any]], Amount]:
    """Water goes first into the containers that everybody may drink from, unless they are about to be filled anyway.

    Returns what to add to each, and the pints that are left over.
    """
    left, top_ups, load = pints, [], scene.find(LoadLimit)
    spare = load.spare(scene)[0] if load else {}
    for line in [] if scene.conditions.water_at_hand else containers(stock.lines):
        open_to_all = line.only_for is None and not (line.owner and stock.sharing == "own")
        if left and open_to_all and not (line.reserved or line.tainted) and (room := pints_of_room(line, scene)):
            if line.owner and line.owner in spare:
                if spare[line.owner] < room:  # A pint weighs a pound, and its owner couldn't carry so many.
                    continue
                spare[line.owner] -= room
            # A quantity has six decimals, so it is rounded up to hundredths, where it can't fall short.
            enough = divide_up(per(left, line.worth(scene.diet).pints), ONE // 100) * (ONE // 100)
            top_ups.append({"id": line.id, "quantity": shown(min(enough, line.room))})
            left -= min(left, room)
    return top_ups, left


def plan_restock(lack: Lack, stock: StockState, scene: Scene) -> Restock:
    lack = lack.in_whole_units(scene.diet)
    top_ups, left = _top_ups(lack.water, stock, scene)
    action = extra_lines(structs.replace(lack, water=left), scene.diet)
    action["items"] += top_ups
    pounds = times(lack.food, scene.diet.packed_ration_lb) + lack.water + lack.fodder * FODDER_LB
    pounds += lack.firewood * FIREWOOD_LB
    return Restock(action, pounds, contained=not (left and containers(stock.lines)))


def plan_purchase(lack: Lack, stock: StockState, scene: Scene) -> Remedy:
    """Unlike a restock, it joins the lines that the party has, and brings containers for the water."""
    lack = lack.in_whole_units(scene.diet)
    food, fodder, wood = (divide_up(each, ONE) for each in (lack.food, lack.fodder, lack.firewood))
    goods = [
        ("ration", food, counted(food, "ration")),
        ("fodder", fodder, f"{counted(fodder, 'ration')} of fodder"),
        (FIREWOOD, wood, f"{counted(wood, 'bundle')} of firewood"),
    ]
    items = [{"item": item, "quantity": quantity} for item, quantity, _ in goods if quantity]
    words = [said for _, quantity, said in goods if quantity]
    if lack.water:
        water, said = _water_to_buy(lack.water, stock, scene)
        items, words = items + water, [*words, said]
    action = {"type": AddStock.action_type(), "items": items, "top_up": True}
    return Remedy(f"carry another {listed(words).removeprefix('1 ')}", [action])


def _water_to_buy(pints: Amount, stock: StockState, scene: Scene) -> tuple[list[dict[str, Any]], str]:
    """A party that keeps its water in barrels buys it by the barrel."""
    items, left = _top_ups(pints, stock, scene)
    held_in = {line.goods.unit for line in containers(stock.lines)}
    if not left:
        return items, f"{_say_water(pints, scene)} of water"
    if "barrel" in held_in and not items:
        barrels = divide_up(left, ONE * SIZES["barrel"].numerator)
        line = {"item": "water", "quantity": barrels, "unit": "barrel", "capacity": barrels}
        return [line], f"{counted(barrels, 'barrel')} of water"
    quantity, unit = scene.diet.whole_water(left)
    line = {"item": "water", "quantity": quantity, "unit": unit} | ({"capacity": quantity} if held_in else {})
    return [*items, line], f"{_say_water(pints, scene)} of water{', with containers to hold it' if held_in else ''}"


def _say_water(pints: Amount, scene: Scene) -> str:
    """Nobody buys 75.7 litres."""
    if scene.measures.metric:
        return counted(max(round(convert(pints, "pint", "litre") / ONE), 1), "litre")
    return scene.say("water", pints)
