"""Losing a share of all the food or drink, as to thieves or a sandstorm."""

from waterskin.rules.amounts import ONE, Amount, shown, times
from waterskin.rules.model.diet import Resource
from waterskin.rules.seam.scene import Scene
from waterskin.rules.seam.supplies import tell_lost
from waterskin.rules.supplies.stock.line import Line

_LOST_AS: dict[str, Resource] = {"food": "food", "fodder": "food", "drink": "water"}


def lose_shares(lines: list[Line], shares: dict[Resource, Amount], scene: Scene) -> None:
    """Every lot loses alike, whoever has it and however fresh it is. Containers stay, to be filled again."""
    lost = []
    for line in lines:
        if (resource := _LOST_AS.get(line.worth(scene.diet).kind)) and (share := shares.get(resource)):
            had, in_pieces = line.amount, line.comes_in_pieces(scene.diet)
            for lot in line.lots:
                loss = times(lot.amount, share)
                line.take_from(lot, _whole_pieces(loss) if in_pieces and share < ONE else loss)
            if had > line.amount:
                lost.append((line, had - line.amount))
    what = [line.say(amount, scene.measures) for line, amount in lost]
    tell_lost(what, shares, scene, lines=[{"id": line.id, "quantity": shown(amount)} for line, amount in lost])


def _whole_pieces(loss: Amount) -> Amount:
    """Nobody steals 5.3 rations. Less than one piece is lost as it is, since rounding would make it nothing."""
    return loss - loss % ONE or loss
