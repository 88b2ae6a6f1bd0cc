"""What a game master can do, and ask, under a house rule."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from waterskin.rules.amounts import ONE
from waterskin.rules.input.fields import MemberRef
from waterskin.rules.input.form import Form
from waterskin.rules.model.dice import Dice
from waterskin.rules.model.diet import Gain
from waterskin.rules.model.event import Event
from waterskin.rules.model.measures import MEASURES, Units
from waterskin.rules.phrases import counted, listed
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.rulesets.custom.checking import Forage, checked
from waterskin.rules.rulesets.custom.figures import Figures
from waterskin.rules.rulesets.custom.formula import Formula, Roller, Term
from waterskin.rules.rulesets.custom.sentences import said_back
from waterskin.rules.rulesets.custom.shapes import HouseRule
from waterskin.rules.seam.action import Calculator, MemberRight, RollingAction
from waterskin.rules.seam.chores import Chore, Finds
from waterskin.rules.seam.party_rule_protocols import Located
from waterskin.rules.seam.scene import Scene


class HouseForaging(RollingAction, tag="forage", kw_only=True):
    """Searches for food and water, as the rule's `forage` says."""

    member: MemberRef
    bonus: Annotated[int, Meta(ge=-100, le=100, description="Added to the rule's own roll.")] = 0
    dc: Annotated[Annotated[int, Meta(ge=0, le=100)] | None, Meta(description="In place of the rule's target.")] = None
    seek: Annotated[
        Literal["food", "water"] | None,
        Meta(description="Only this. Else both, or food where the rule gives one or the other."),
    ] = None

    member_right = MemberRight(("member", "seek"), granted=True)
    example = {"member": "ayla"}
    form = Form(intro="Searches for food and water, as your rule says.", labels={"dc": "Target"})

    def as_chore(self, told: Event, scene: Scene) -> Chore | None:
        finds = Finds(rations=told.data["rations"] * ONE, gallons=told.data["gallons"] * ONE)
        return Chore(scene.member(self.member).name, "foraged", finds=finds)

    def perform(self, scene: Scene) -> None:
        rule, member = checked(scene.rules.options.rule, "options.rule"), scene.living_person(self.member, "forage")
        if (forage := rule.forage) is None:
            raise NotAllowed(f"{rule.written.name} has no foraging. Add `forage` to the rule.")
        figures, written = Figures(rule, member, scene), forage.written
        success, roll = self._search(forage, figures)
        seek = self.seek or ("food" if written.one_or_other and written.rations else None)
        rations = (
            _find(forage.rations, "Rations", forage, figures) if success and written.rations and seek != "water" else 0
        )
        gallons = (
            _find(forage.gallons, "Gallons", forage, figures) if success and written.gallons and seek != "food" else 0
        )
        found = [counted(rations, "ration")] if rations else []
        found += [f"{scene.measures.amount(gallons * ONE, 'gallon')} of water"] if gallons else []
        text = f"{member.name} forages{roll} and finds {listed(found) or 'nothing'}."
        scene.tell("member.foraged", text, member, success=success, rations=rations, gallons=gallons)
        if rations:
            scene.supplies.gain(Gain("Foraged food", "ration", rations * ONE, keeps_days=written.keeps_days), scene)
        if gallons:
            scene.supplies.gain(Gain("Foraged water", "water", gallons * ONE), scene)

    def _search(self, forage: Forage, figures: Figures) -> tuple[bool, str]:
        """Whether it succeeds, and the roll in words."""
        if forage.roll is None:
            return True, ""
        if (target := self._target(forage, figures)) is None:
            return False, f" in {figures.scene.conditions_of(figures.member).terrain} land"
        roll = Formula([*forage.roll.terms, Term(self.bonus, None)]) if self.bonus else forage.roll
        total = roll.roll(figures, Roller(figures.scene.dice, figures.member.id, "forage", "Foraging"), target)
        figures.margin = total - target
        return total >= target, f" ({total} against {target})"

    def _target(self, forage: Forage, figures: Figures) -> int | None:
        if self.dc is not None:
            return self.dc
        if (here := figures.scene.find(Located)) and (dc := here.forage_dc(figures.scene)) is not None:
            return dc
        target = forage.at_least
        if isinstance(target, dict):
            target = target.get(figures.scene.conditions_of(figures.member).terrain)
        return target.value(figures) if target else None


def _find(find: Formula, what: str, forage: Forage, figures: Figures) -> int:
    roller = Roller(figures.scene.dice, figures.member.id, f"{what.lower()} found", f"{what} found")
    return min(max(find.roll(figures, roller), forage.written.least), forage.written.most)


class HouseRuleInWords(Struct):
    """A rule that has no mistake in it."""

    rule: Annotated[HouseRule, Meta(description="As a party would keep it.")]
    sentences: Annotated[list[str], Meta(description="What it says, in plain text.")]


class HouseRuleQuestion(Calculator, kw_only=True):
    """Checks a house rule, and says it back in plain sentences. A mistake is a 400 that names its place."""

    rule: HouseRule
    units: Units = "imperial"

    calculator = "describe"
    example = {
        "rule": {
            "tracks": {"hunger": {"fatal_at": 10}},
            "rules": [{"when": "hungry", "after_days": 3, "change": {"hunger": "1d4"}}],
        }
    }

    def calculate(self, dice: Dice) -> HouseRuleInWords:
        return HouseRuleInWords(self.rule, said_back(checked(self.rule, "rule"), MEASURES[self.units]))
