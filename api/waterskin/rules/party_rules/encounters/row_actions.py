"""What a row does: any action that a standing order may take, for a member who may be picked at random."""

from typing import Any

import msgspec

from waterskin.rules.input.words import comparable
from waterskin.rules.model.member import Member
from waterskin.rules.party_rules.encounters.tables import ROLL_TABLE, Tables
from waterskin.rules.party_rules.routine.checking import check_order
from waterskin.rules.party_rules.routine.shapes import Order
from waterskin.rules.refusal import NotAllowed, Refusal
from waterskin.rules.seam.scene import Scene

RANDOM = "random"


def check_actions(tables: Tables, old: Tables, at: str, scene: Scene) -> None:
    """Spells each as it is stored. One that was there before stays, though a member whom it names may have left."""
    checked = {msgspec.json.encode(row.do): row.do for table in old.tables for row in table.rows}
    for index, table in enumerate(tables.tables):
        for number, row in enumerate(table.rows):
            if row.do is not None:
                if (key := msgspec.json.encode(row.do)) not in checked:
                    checked[key] = _checked(row.do, f"{at}[{index}].rows[{number}]", scene)
                row.do = checked[key]


def _checked(data: Any, at: str, scene: Scene) -> Any:
    action = scene.read_action(data, f"{at}.do")
    if action.action_type() == ROLL_TABLE:  # Its table isn't there yet, and is checked with those in brackets.
        return {"type": ROLL_TABLE, "table": msgspec.structs.asdict(action)["table"]}
    if not action.may_be_ordered or comparable(getattr(action, "member", None) or "") != RANDOM:
        return check_order(Order(do=data), at, scene).order.do
    rest = {key: value for key, value in data.items() if key.strip().lower() != "member"}
    if stand_in := next(iter(scene.people() or scene.members), None):
        rest = check_order(Order(do=rest | {"member": stand_in.id}), at, scene).order.do
    else:
        rest = msgspec.to_builtins(action)
    return rest | {"member": RANDOM}


def with_members(actions: list[dict[str, Any]], scene: Scene) -> list[dict[str, Any]]:
    """All the actions of one encounter fall on the same member."""
    if not any(action.get("member") == RANDOM for action in actions) or not (member := _at_random(scene)):
        return actions
    return [action | {"member": member.id} if action.get("member") == RANDOM else action for action in actions]


def _at_random(scene: Scene) -> Member | None:
    members = scene.people() or scene.living()
    if len(members) < 2:
        return members[0] if members else None
    label = "Whom the encounter falls on, in party order"
    return members[scene.dice.roll("encounter member", 1, len(members), label=label).total - 1]


def carry_out(data: dict[str, Any], scene: Scene) -> Refusal | None:
    """A refusal changes nothing, and never stops the day."""
    try:
        action = scene.read_action(data, "")
    except Refusal:
        return NotAllowed("It was written under other rules, and the present ones have nothing like it.")
    # An edited export may hold any action, even one that would roll this row again.
    return scene.attempt(action) if action.may_be_ordered else NotAllowed("A row can't take that action.")
