"""What a game master can do under either edition."""

from typing import Annotated, Literal

from msgspec import Meta

from waterskin.rules.amounts import ONE, Amount, exact, shown, times
from waterskin.rules.input.fields import MemberRef, aliases
from waterskin.rules.input.form import Form
from waterskin.rules.model.diet import Gain
from waterskin.rules.model.event import Event
from waterskin.rules.model.units import convert
from waterskin.rules.phrases import listed
from waterskin.rules.rulesets.dnd5e import tables
from waterskin.rules.rulesets.dnd5e.edition import Edition
from waterskin.rules.rulesets.dnd5e.sheet import Adventurer, Bonus, modifier
from waterskin.rules.seam.action import Action, MemberRight, RollingAction
from waterskin.rules.seam.chores import Chore, Finds
from waterskin.rules.seam.ruleset import forage_dc
from waterskin.rules.seam.scene import Scene

Spell = Annotated[
    Literal["goodberry", "create-food-and-water", "create-water"], aliases({"create or destroy water": "create-water"})
]


class Dnd5eForcedMarch(RollingAction, tag="forced-march", kw_only=True):
    """Makes the saves for a day's travel of more than 8 hours: hour by hour, in party order. No time passes."""

    hours: Annotated[int, Meta(ge=0, le=24, description="All of the day's travel, the first 8 hours included.")]
    member: Annotated[MemberRef | None, Meta(description="Only this member; otherwise everybody.")] = None

    example = {"hours": 10}

    def member_days(self, members: int) -> int:
        return max(self.hours - tables.HOURS_OF_TRAVEL, 0) * (1 if self.member else members)

    def perform(self, scene: Scene) -> None:
        rules = Edition.of(scene)
        marchers = [scene.living_member(self.member)] if self.member else scene.living()
        for past in range(1, self.hours - tables.HOURS_OF_TRAVEL + 1):
            for member in marchers:
                if member.alive:
                    rules.force_march(member, past, scene)


class Dnd5eCast(Action, tag="cast", kw_only=True):
    """Casts a spell that makes food or water. Conjured food keeps for a day."""

    spell: Spell
    member: Annotated[MemberRef | None, Meta(description="The caster.")] = None
    slot_level: Annotated[int, Meta(ge=1, le=9, description="For `create-water`: 10 gallons a level.")] = 1

    checks_first = True
    member_right = MemberRight(("member", "spell"), granted=True)
    is_spell = True
    example = {"spell": "goodberry"}
    form = Form(title="Cast a spell")

    def as_chore(self, told: Event, scene: Scene) -> Chore | None:
        return Chore(
            scene.member(self.member).name if self.member else "The party", "cast", self.spell.replace("-", " ")
        )

    def perform(self, scene: Scene) -> None:
        caster = scene.living_member(self.member) if self.member else None
        if not caster:
            scene.check_for_people("cast a spell")
        if scene.narrates:
            name = self.spell.replace("-", " ")
            text = f"{caster.name} casts {name}." if caster else f"{name.capitalize()} is cast."
            scene.tell("spell.cast", text, caster, spell=self.spell)
        for gain in self._gains():
            scene.supplies.gain(gain, scene)

    def _gains(self) -> list[Gain]:
        if self.spell == "goodberry":
            return [Gain("Goodberries", "ration", tables.GOODBERRIES * ONE, keeps_days=1, fades=True, conjured=True)]
        if self.spell == "create-water":
            return [Gain("Conjured water", "water", tables.GALLONS_A_SLOT_LEVEL * self.slot_level * ONE, conjured=True)]
        return [
            Gain("Conjured food", "food", tables.CREATED_FOOD_LB * ONE, keeps_days=1, conjured=True),
            Gain("Conjured water", "water", tables.CREATED_WATER_GALLONS * ONE, conjured=True),
        ]


class Dnd5eForage(RollingAction, tag="forage", kw_only=True):
    """A Survival check against the terrain. Success finds 1d6 + Wisdom modifier pounds, and as many gallons."""

    member: MemberRef
    bonus: Annotated[Bonus | None, Meta(description="To Survival, before exhaustion. Else the member's own.")] = None
    dc: Annotated[Annotated[int, Meta(ge=0, le=100)] | None, Meta(description="In place of the terrain's.")] = None
    advantage: Annotated[bool | None, Meta(description="In place of the member's own.")] = None

    checks_first = True
    member_right = MemberRight(("member",), granted=True)
    example = {"member": "ayla", "bonus": 3}
    form = Form(rare=("advantage",))

    def as_chore(self, told: Event, scene: Scene) -> Chore | None:
        finds = Finds(pounds=exact(told.data["pounds"]), gallons=exact(told.data["gallons"]))
        return Chore(scene.member(self.member).name, "foraged", finds=finds)

    def perform(self, scene: Scene) -> None:
        rules = Edition.of(scene)
        member: Adventurer = scene.living_person(self.member, "forage")
        terrain = scene.conditions_of(member).terrain
        if member.stats.feeds_others and self.dc is None and terrain != "barren":
            success, how = True, "with no need to roll"
            pounds, gallons = _needs_of_those_fed(member, scene)
        else:
            dc = forage_dc(tables.FORAGE_DC[terrain], scene) if self.dc is None else self.dc
            success, how = rules.roll_survival(member, "forage", dc, scene, self.bonus, advantage=self.advantage)
            pounds = _roll_yield(member, scene) if success else 0
            gallons = times(pounds, exact(rules.options.forage_gallons_per_lb))
        pounds = times(pounds, exact(member.stats.forage_factor))
        finds = [f"{scene.measures.weight(pounds)} of food"] if pounds else []
        finds += [f"{scene.measures.amount(gallons, 'gallon')} of water"] if gallons else []
        text = f"{member.name} forages ({how}) and finds {listed(finds) or 'nothing'}."
        scene.tell("member.foraged", text, member, success=success, pounds=shown(pounds), gallons=shown(gallons))
        if pounds:
            keeps_days = rules.options.foraged_keeps_days
            scene.supplies.gain(Gain("Foraged food", "food", pounds, keeps_days=keeps_days), scene)
        if gallons:
            scene.supplies.gain(Gain("Foraged water", "water", gallons), scene)


def _roll_yield(member: Adventurer, scene: Scene) -> Amount:
    wisdom = modifier(member.stats.wis)
    roll = scene.dice.roll("forage yield", 1, 6, who=member.id, bonus=wisdom, label="How much the foraging finds")
    return max(roll.total, 0) * ONE


def _needs_of_those_fed(forager: Adventurer, scene: Scene) -> tuple[Amount, Amount]:
    """A day's pounds and gallons for the forager, and for as many others as they can feed.

    People come before a dog, and of those the ones who need most, so that no place goes to one who needs nothing.
    """

    def needs(member: Adventurer) -> tuple[Amount, Amount]:
        return scene.whole_days_need(member, "food"), scene.whole_days_need(member, "water")

    def claim(member: Adventurer) -> tuple[bool, bool, tuple[Amount, Amount]]:
        return bool(needs(member)[0]), not member.animal, needs(member)

    others = sorted(
        (each for each in scene.living() if each is not forager and not each.grazes), key=claim, reverse=True
    )
    pounds, pints = map(sum, zip(*map(needs, [forager, *others[: forager.stats.feeds_others]]), strict=True))
    return pounds, convert(pints, "pint", "gallon")


ACTIONS = (Dnd5eForcedMarch, Dnd5eCast, Dnd5eForage)
