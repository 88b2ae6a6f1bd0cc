"""What a game master can do, and ask, under these rules."""

from typing import Annotated

from msgspec import Meta, Struct

from waterskin.rules.amounts import Amount, divide_up, exact, per, shown
from waterskin.rules.input.fields import MemberRef
from waterskin.rules.model.conditions import Terrain
from waterskin.rules.model.dice import Dice, Roll
from waterskin.rules.model.diet import Meal
from waterskin.rules.model.event import Event
from waterskin.rules.phrases import listed
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.rulesets.pf2e.sheet import (
    HOURS_IN_A_WEEK,
    MOST_HP,
    Bonus,
    ConModifier,
    Explorer,
    LeastGrace,
    Pf2eOptions,
    WaterQuarts,
    days_of_grace,
)
from waterskin.rules.seam.action import Calculator, MemberRight, RollingAction
from waterskin.rules.seam.chores import Chore
from waterskin.rules.seam.party_rule_protocols import Located
from waterskin.rules.seam.ruleset import forage_dc
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

SUBSIST_DC: dict[Terrain, int] = {"lush": 10, "ordinary": 15, "settled": 15, "sparse": 20, "barren": 30}
SUBSIST_PENALTY = -2
SUBSIST_WHILE_TRAVELLING = -5
DEGREES = ("critical-failure", "failure", "success", "critical-success")


def degree_of_success(roll: Roll, dc: int) -> str:
    """Ten either side of the DC is critical. A natural 20 is one degree better, and a natural 1 one worse."""
    degree = (roll.total > dc - 10) + (roll.total >= dc) + (roll.total >= dc + 10)
    degree += (roll.faces == [20]) - (roll.faces == [1])
    return DEGREES[min(max(degree, 0), len(DEGREES) - 1)]


class Pf2eSubsist(RollingAction, tag="subsist", kw_only=True):
    """Lives off the land for a day. Success provides for the member, and a critical success for one more."""

    member: MemberRef
    bonus: Annotated[
        Bonus | None, Meta(description="In place of the member's Survival, and of the -5 on a day of travel.")
    ] = None
    dc: Annotated[Annotated[int, Meta(ge=0, le=100)] | None, Meta(description="In place of the terrain's.")] = None
    companion: Annotated[
        MemberRef | None, Meta(description="Who shares first in what is found. Else whoever lacks most today.")
    ] = None

    checks_first = True
    member_right = MemberRight(("member", "companion"), granted=True)
    example = {"member": "ayla", "bonus": 7}

    def as_chore(self, told: Event, scene: Scene) -> Chore | None:
        if told.data["degree"] == "critical-failure":
            return None
        fed = len(told.data["fed"])
        what = "nothing to live on" if not fed else "enough to live on" if fed == 1 else f"enough for {fed} to live on"
        return Chore(scene.member(self.member).name, "found", what)

    def perform(self, scene: Scene) -> None:
        member: Explorer = scene.living_person(self.member, "forage")
        stats, others = member.stats, self._others(member, scene)
        dc = forage_dc(SUBSIST_DC[scene.conditions_of(member).terrain], scene) if self.dc is None else self.dc
        bonus = stats.survival + _travel_penalty(scene) if self.bonus is None else self.bonus
        bonus += SUBSIST_PENALTY if member.body.subsist_penalty_hours else 0
        roll = scene.dice.roll("subsist", 1, 20, who=member.id, bonus=bonus, target=dc, label="Check to Subsist")
        degree = degree_of_success(roll, dc)
        how = f"a {degree.replace('-', ' ')}"
        if stats.forager and degree.endswith("failure"):
            degree, how = "success", "a success for a Forager"
        mouths = {"success": 1 + stats.others_fed, "critical-success": 1 + max(2 * stats.others_fed, 1)}
        fed = [member, *others][: mouths.get(degree, 0)]
        names = ["themselves", *(each.name for each in fed[1:])]
        outcome = f"finds a day's food and water for {listed(names)}" if fed else "finds nothing to live on"
        if degree == "critical-failure":
            member.body.subsist_penalty_hours = HOURS_IN_A_WEEK
            outcome += f", and takes {SUBSIST_PENALTY} to Subsist for a week"
        text = f"{member.name} {outcome} ({roll.total} against DC {dc}, {how})."
        scene.tell("member.subsisted", text, member, degree=degree, fed=[each.id for each in fed])
        for each in fed:
            scene.serve(each, Meal(scene.whole_days_need(each, "food"), scene.whole_days_need(each, "water")))

    def _others(self, member: Explorer, scene: Scene) -> list[Explorer]:
        """Who shares in what is found, in order: the companion, then the people who lack most, and then a dog."""
        named = [scene.living_member(self.companion)] if self.companion else []
        if named and named[0] is member:
            raise NotAllowed(f"`companion`: name somebody other than {member.name}, or leave it out.")
        placed = {each.id for each in (member, *named)}
        others = [each for each in scene.living() if each.id not in placed and not each.grazes]
        eaters = [each for each in others if each.needs.food or each.needs.water]
        return named + sorted(eaters, key=lambda each: (each.animal, -_lack(each, scene)))


def _travel_penalty(scene: Scene) -> int:
    """Subsisting is meant to take the whole day, which only a ship's passengers have to spare on the way."""
    here = scene.find(Located)
    return SUBSIST_WHILE_TRAVELLING if here and here.daily_march(scene) and not here.is_sheltered() else 0


def _lack(member: Explorer, scene: Scene) -> Amount:
    """The shares of today's food and water that the member hasn't had, and doesn't have at hand."""
    today, conditions = member.today, scene.conditions_of(member)
    both = (
        (scene.whole_days_need(member, "food"), today.food.taken, conditions.food_at_hand),
        (scene.whole_days_need(member, "water"), today.water.taken, conditions.water_at_hand),
    )
    return sum(per(need - taken, need) for need, taken, at_hand in both if need > taken and not at_hand)


class Pf2eNeeds(Struct):
    """What must be carried."""

    rations: Annotated[int, Meta(description="Days of food. The game sells them by the week.")]
    waterskins: int
    water_quarts: float


class Pf2eNeedsQuestion(Calculator, kw_only=True):
    """The food and water that some characters need for some days."""

    members: Annotated[int, Meta(ge=0, le=100_000)] = 1
    days: Annotated[int, Meta(ge=0, le=100_000)] = 1
    water_quarts: WaterQuarts = Pf2eOptions().water_quarts

    calculator = "needs"
    example = {"members": 4, "days": 7}

    def calculate(self, dice: Dice) -> Pf2eNeeds:
        member_days = self.members * self.days
        return Pf2eNeeds(member_days, member_days, shown(member_days * exact(self.water_quarts)))


class Pf2eSurvival(Struct):
    """How long a character lasts on nothing."""

    days_of_grace: Annotated[int, Meta(description="Days short of either before damage begins.")]
    food_days: Annotated[int, Meta(description="Days until death without food.")]
    water_hours_least: Annotated[int, Meta(description="Hours until death without water, if every d4 shows 4.")]
    water_hours_most: Annotated[int, Meta(description="The same, if every d4 shows 1.")]


class Pf2eSurvivalQuestion(Calculator, kw_only=True):
    """How long a character lasts without food, and without water."""

    con_mod: ConModifier
    max_hp: Annotated[int, Meta(ge=1, le=MOST_HP)]
    least_grace_days: LeastGrace = Pf2eOptions().least_grace_days

    calculator = "survival"
    example = {"con_mod": 2, "max_hp": 20}

    def calculate(self, dice: Dice) -> Pf2eSurvival:
        grace = days_of_grace(self.con_mod, self.least_grace_days)
        hours = grace * HOURS_IN_A_DAY
        return Pf2eSurvival(grace, grace + self.max_hp, hours + divide_up(self.max_hp, 4), hours + self.max_hp)
