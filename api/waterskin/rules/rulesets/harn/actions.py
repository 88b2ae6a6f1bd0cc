"""What a game master can do under these rules."""

from math import ceil
from typing import Annotated

from msgspec import Meta

from waterskin.rules.input.fields import MemberRef, aliases
from waterskin.rules.input.form import Form
from waterskin.rules.phrases import counted
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.rulesets.harn import checks, exposure, healing, tables
from waterskin.rules.rulesets.harn.body import Character, HarnInjury, options_of, spoken
from waterskin.rules.rulesets.harn.options import HarnOptions
from waterskin.rules.rulesets.harn.sheet import Place
from waterskin.rules.seam.action import RollingAction
from waterskin.rules.seam.scene import Scene

_COMPLICATIONS = (*HarnOptions().complications, *healing.COMPLICATIONS.values())
InjuryName = Annotated[
    tables.Treatable,
    aliases({"frostbite": "frost", "shock": "hypothermia"} | dict.fromkeys(_COMPLICATIONS, "complication")),
]
Skill = Annotated[int, Meta(ge=0, le=200, description="The healer's Physician skill; 0 without it.")]


class HarnExert(RollingAction, tag="exert", kw_only=True):
    """A member spends fatigue. In hot weather it costs more, and a cost above Endurance risks sunstroke."""

    member: MemberRef
    fatigue: Annotated[int, Meta(ge=0, le=1000, description="The usual cost, before the heat raises it.")]
    modifier: Annotated[int, Meta(ge=-20, le=20, description="Added to the sunstroke roll, as for hot armour.")] = 0

    example = {"member": "ayla", "fatigue": 10}

    def perform(self, scene: Scene) -> None:
        member: Character = scene.living_member(self.member)
        if minutes := member.body.unconscious_minutes:
            raise NotAllowed(f"{member.name} is unconscious for another {counted(minutes, 'minute')}.")
        factor = tables.FATIGUE_FACTOR.get(options_of(scene).weather(scene.conditions_of(member).temperature_f), 1)
        cost = ceil(self.fatigue * factor)
        text = f"{member.name} spends {counted(cost, 'fatigue point')}"
        text += f": {self.fatigue} times {factor} for the heat." if factor > 1 else "."
        scene.tell("fatigue.spent", text, member, fatigue=cost, factor=factor)
        if factor > 1 and cost > member.stats.end:
            index = exposure.frost_index(member.body.by_location("frost"))
            checks.face_shock(member, "sunstroke", [tables.SUNSTROKE_DICE], index, scene, self.modifier)


class HarnTreat(RollingAction, tag="treat", kw_only=True):
    """Rolls on the treatment table. An injury is treated once, and again only after it has grown worse."""

    member: MemberRef
    injury: InjuryName
    skill: Skill
    location: Annotated[Place | None, Meta(description="Of frost or sunburn; otherwise each in turn.")] = None
    amputate: Annotated[bool, Meta(description="Takes off limbs with grievous frost, and treats nothing else.")] = False

    example = {"member": "ayla", "injury": "dehydration", "skill": 20}
    form = Form(title="Treat an injury")

    def perform(self, scene: Scene) -> None:
        member: Character = scene.living_member(self.member)
        places = (self.location,) if self.location else (None, *tables.BODY)
        found = [injury for injury in member.body.injuries if injury.kind == self.injury]
        injuries = [injury for place in places for injury in found if injury.location == place]
        if not injuries:
            where = f" on the {spoken(self.location)}" if self.location else ""
            raise NotAllowed(f"{member.name} has no {self.injury}{where} to treat.")
        for injury in (_to_amputate if self.amputate else _to_treat)(member, injuries):
            if injury.location not in member.body.amputated:  # it may have gone with the limb above
                healing.treat(member, self.injury, injury, self.skill, scene)


def _to_amputate(member: Character, injuries: list[HarnInjury]) -> list[HarnInjury]:
    on_limbs = [injury for injury in injuries if any(injury.location in limb for limb in tables.LIMBS)]
    if grievous := [injury for injury in on_limbs if healing.needs_amputation(injury)]:
        return grievous
    raise NotAllowed(f"Only an arm or a leg with grievous frost is amputated, and {member.name} has none there.")


def _to_treat(member: Character, injuries: list[HarnInjury]) -> list[HarnInjury]:
    waiting = [injury for injury in injuries if injury.treated is None]
    if treatable := [injury for injury in waiting if not healing.needs_amputation(injury)]:
        return treatable
    if waiting:
        raise NotAllowed(
            f"The {waiting[0].label} of {member.name} is grievous, and can't be treated. "
            "Amputate if it is a limb, or overrule the status for a cure by magic."
        )
    raise NotAllowed(f"{member.name} has already been treated for {injuries[0].label}, which has grown no worse.")
