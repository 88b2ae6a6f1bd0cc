"""Food and water that may sicken, whether it is a line of the supplies or a river."""

from typing import Annotated, Any

from msgspec import Meta

from waterskin.rules.input.fields import Input
from waterskin.rules.input.form import Form
from waterskin.rules.model.event import EventInfo
from waterskin.rules.model.member import Member
from waterskin.rules.seam.scene import Scene

TAINT_EVENTS = {
    "member.sickened": EventInfo("health", "A member failed the save against a tainted line or foul water."),
    "member.resisted": EventInfo("health", "A member made the save against a tainted line or foul water."),
}


class Taint(Input, kw_only=True):
    """Whoever eats or drinks of it makes a save that day. What the sickness does is the table's business."""

    dc: Annotated[int, Meta(ge=0, le=100)]
    text: Annotated[str, Meta(max_length=500, description="What is told when the save fails.")] = ""

    form = Form(labels={"dc": "DC of the save", "text": "On a failure"})


def save_against(taint: Taint, noun: str, member: Member, scene: Scene, **data: Any) -> None:
    passed, roll = scene.rules.roll_save(member, "taint", taint.dc, scene)
    if passed:
        scene.tell_quietly("member.resisted", f"{member.name} is unharmed by the {noun} ({roll}).", member, **data)
    else:
        text = f"{member.name} is sickened by the {noun} ({roll}). {taint.text[:1].upper()}{taint.text[1:]}".rstrip()
        text += "" if text.endswith((".", "!", "?")) else "."
        scene.tell("member.sickened", text, member, **data, text=taint.text)
