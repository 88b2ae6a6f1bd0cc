"""Food and water that may sicken, whether it is a line of the supplies or a river."""

from typing import Annotated, Any

from msgspec import Meta

from waterskin.rules.input.fields import Input
from waterskin.rules.input.form import Form
from waterskin.rules.model.event import EventInfo
from waterskin.rules.model.member import AfflictionDays, Member
from waterskin.rules.phrases import capitalised
from waterskin.rules.seam.scene import Scene

TAINT_EVENTS = {
    "member.sickened": EventInfo("health", "A member failed the save against a tainted line or foul water."),
    "member.resisted": EventInfo("health", "A member made the save against a tainted line or foul water."),
}


class Taint(Input, kw_only=True):
    """Whoever eats or drinks of it makes a save that day. What the sickness does is the table's business."""

    dc: Annotated[int, Meta(ge=0, le=100)]
    text: Annotated[str, Meta(max_length=500, description="The affliction that a failed save gives.")] = ""
    days: AfflictionDays = None

    form = Form(labels={"dc": "DC of the save", "text": "On a failure", "days": "For how many days"})

    @property
    def affliction(self) -> str:
        return " ".join(self.text.split()) or "Sickness"


def save_against(taint: Taint, noun: str, member: Member, scene: Scene, **data: Any) -> None:
    """Animals don't save, and nobody saves against what they already have."""
    if member.animal or member.affliction(taint.affliction):
        return
    passed, roll = scene.rules.roll_save(member, "taint", taint.dc, scene)
    if passed:
        scene.tell_quietly("member.resisted", f"{member.name} is unharmed by the {noun} ({roll}).", member, **data)
    else:
        member.afflict(taint.affliction, taint.days, scene.hour)
        text = f"{member.name} is sickened by the {noun} ({roll}). {capitalised(taint.text)}".rstrip()
        text += "" if text.endswith((".", "!", "?")) else "."
        scene.tell("member.sickened", text, member, **data, text=taint.text)
