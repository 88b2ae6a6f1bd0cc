"""What is lost, sold or left behind."""

from typing import Annotated

from msgspec import Meta

from waterskin.rules.amounts import Amount, exact, shown
from waterskin.rules.input.fields import MemberRef, Quantity
from waterskin.rules.input.form import Form
from waterskin.rules.phrases import listed
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.action import Action, MemberRight
from waterskin.rules.seam.scene import Scene
from waterskin.rules.supplies.stock.line import Line
from waterskin.rules.supplies.stock.shapes import LineRef
from waterskin.rules.supplies.stock.state import StockState, holder

MOST_LISTED = 12


class RemoveStock(Action, tag="remove-stock", kw_only=True):
    """Takes something from a line, oldest first: it was lost, sold or given away."""

    id: LineRef
    quantity: Quantity
    containers: Annotated[bool, Meta(description="For water: its containers go too, the full ones first.")] = False

    member_right = MemberRight(("id", "quantity", "containers"), lines=("own",))
    example = {"id": "food", "quantity": 2}
    form = Form(
        title="Take some away",
        intro="It was lost, sold or given away. The oldest goes first.",
        labels={"id": "Which", "containers": "The containers go too"},
        notes={"containers": "For water. Otherwise it is poured out, and they can be refilled."},
    )

    def perform(self, scene: Scene) -> None:
        line = StockState.of(scene).line(self.id)
        held, room = line.amount, _room(line)
        if self.containers and room:
            line.lose_containers(self._containers_meant(line, scene))
        else:
            line.take(line.check_holds(line.amount_meant(self.quantity), scene.measures))
        amount, room = held - line.amount, room - _room(line)
        if amount or room:
            what = line.say_with_containers(amount, room, scene.measures)
            if amount and room and what == line.say(amount, scene.measures):
                what += ", containers and all"
            elif not room and line.capacity:
                what += ", but keeps the containers"
            data = {"id": line.id, "quantity": shown(amount), "containers": shown(room)}
            scene.tell("stock.removed", f"{holder(line, scene)} loses {what}.", **data)

    def _containers_meant(self, line: Line, scene: Scene) -> Amount:
        most = max(_room(line), line.amount)
        amount = most if self.quantity == shown(most) else line.amount_meant(self.quantity)
        if amount > most:
            had, wanted = line.say(most, scene.measures), line.say(exact(self.quantity), scene.measures)
            raise NotAllowed(f"Those containers hold only {had}, and this takes {wanted}.")
        return amount


def _room(line: Line) -> Amount:
    """What its containers hold, whether or not they are counted."""
    return line.refills_to if line.capacity is None else line.capacity


class LosePack(Action, tag="lose-pack", kw_only=True):
    """All that a member carries is lost, containers and all."""

    member: MemberRef

    example = {"member": "ayla"}
    form = Form(title="Lose a pack", intro="All that they carry is lost, containers and all.")

    def perform(self, scene: Scene) -> None:
        member = scene.member(self.member)
        pack = [line for line in StockState.of(scene).lines if line.owner == member.id and (line.lots or _room(line))]
        if not pack:
            return
        what = [line.say_with_containers(line.amount, _room(line), scene.measures) for line in pack]
        lost = [{"id": line.id, "quantity": shown(line.amount)} for line in pack]
        for line in pack:
            line.lose_containers(max(line.amount, _room(line)))
        scene.tell("stock.lost", f"{member.name}'s pack is lost: {listed(what, most=MOST_LISTED)}.", member, lines=lost)
