"""Named afflictions, such as a fever, and how a member is when those are counted with the ruleset's hardships."""

from typing import Annotated

from msgspec import Meta, Struct

from waterskin.rules.amounts import exact
from waterskin.rules.input.fields import MemberRef
from waterskin.rules.input.form import Form
from waterskin.rules.model.member import MOST_AFFLICTIONS, Affliction, AfflictionDays, AfflictionName, Member, Severity
from waterskin.rules.phrases import capitalised, counted, listed, measured
from waterskin.rules.refusal import NotAllowed, TooMuch
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.ruleset import Ruleset
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

_WELL = "Well."


class AfflictionView(Struct):
    """Something that ails a member, such as a fever. It has no rules: what it does is up to the table."""

    name: str
    until_hour: Annotated[int | None, Meta(description="When it passes. Null if it must be cured.")]
    lasts: Annotated[str, Meta(description="Such as `3 days left`, `5 hours left` or `until cured`.")]


class Afflict(Action, tag="afflict", kw_only=True):
    """Puts a named affliction on a member. It has no rules, but shows wherever the member does."""

    member: MemberRef
    name: Annotated[AfflictionName, Meta(description="Such as `Swamp fever`. Naming it again sets its days anew.")]
    days: AfflictionDays = None

    checks_first = True
    example = {"member": "ayla", "name": "Swamp fever", "days": 3}
    form = Form(
        intro="A sickness, a poison or a curse. It shows on their card, and what it does is up to you.",
        labels={"name": "With what", "days": "For how many days"},
        notes={"name": "Such as Swamp fever.", "days": "Leave it empty, and it lasts until it is cured."},
    )

    def victim(self, scene: Scene) -> Member:
        return scene.living_member(self.member)

    def perform(self, scene: Scene) -> None:
        member = self.victim(scene)
        if not (name := " ".join(self.name.split())):
            raise NotAllowed("`name`: say what the affliction is called.")
        had = member.affliction(name)
        if not (new := member.afflict(name, self.days, scene.hour)):
            raise TooMuch(f"A member has at most {MOST_AFFLICTIONS} afflictions. Cure one of {member.name}'s first.")
        if new != had:
            lasting = f", for {measured(exact(self.days), 'day')}" if self.days else ""
            text = f"{member.name} has an affliction: {_bare(new.name)}{lasting}."
            scene.tell("member.afflicted", text, member, name=new.name, until_hour=new.until_hour)


class Cure(Action, tag="cure", kw_only=True):
    """Takes an affliction off a member."""

    member: MemberRef
    name: AfflictionName

    checks_first = True
    example = {"member": "ayla", "name": "Swamp fever"}
    form = Form(labels={"name": "Of what"})

    def perform(self, scene: Scene) -> None:
        member = scene.member(self.member)
        if not (had := member.affliction(self.name)):
            others = listed([_bare(each.name) for each in member.afflictions]) or "none"
            raise NotAllowed(f"`name`: {member.name} has no affliction called {self.name.strip()}. They have {others}.")
        member.cure(had)
        scene.tell(
            "member.cured", f"{member.name} is cured of an affliction: {_bare(had.name)}.", member, name=had.name
        )


def end_afflictions(scene: Scene) -> None:
    """Takes off those that have run their time."""
    for member in scene.members:
        for each in member.afflictions:
            if each.until_hour is not None and each.until_hour <= scene.hour:
                member.cure(each)
                if member.alive:
                    text = f"{member.name} recovers from an affliction: {_bare(each.name)}."
                    scene.tell("member.cured", text, member, name=each.name)


def show_affliction(affliction: Affliction, hour: int) -> AfflictionView:
    end = affliction.until_hour
    return AfflictionView(affliction.name, end, "until cured" if end is None else _time_left(end - hour))


def _time_left(hours: int) -> str:
    """From two days up, it is given to the nearest day."""
    days = (hours + HOURS_IN_A_DAY // 2) // HOURS_IN_A_DAY
    return f"{counted(hours, 'hour') if hours < 2 * HOURS_IN_A_DAY else counted(days, 'day')} left"


def severity_of(member: Member, rules: Ruleset) -> Severity:
    if not member.alive:
        return "dead"
    severity = rules.severity(member)
    return "mild" if member.afflictions and severity == "fine" else severity


def summary_of(member: Member, rules: Ruleset) -> str:
    hardship = hardship_of(member, rules)
    if not (member.alive and member.afflictions):
        return hardship
    names = [f"{capitalised(_bare(each.name))}." for each in member.afflictions]
    return " ".join([hardship, *names] if hardship else names)


def hardship_of(member: Member, rules: Ruleset) -> str:
    """The summary without the afflictions. One who has any isn't called well."""
    if not member.alive:
        return "Dead."
    summary = rules.summary(member)
    return "" if member.afflictions and summary == _WELL else summary


def _bare(name: str) -> str:
    """A tainted line's text names its affliction, and is often a sentence."""
    return name.rstrip(".!")
