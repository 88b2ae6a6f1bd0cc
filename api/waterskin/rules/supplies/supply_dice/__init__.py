"""Supply dice: a few d6 stand for everything, and checks wear them away."""

from collections.abc import Set
from typing import Any

from waterskin.rules.amounts import ONE, Amount, divide_up
from waterskin.rules.model.diet import Gain, Lack, Provision, Resource
from waterskin.rules.model.event import EventInfo
from waterskin.rules.model.kit import Kit
from waterskin.rules.model.member import Member
from waterskin.rules.model.remedy import Remedy
from waterskin.rules.phrases import counted, listed
from waterskin.rules.refusal import NotAllowed, TooMuch
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.scene import Scene
from waterskin.rules.seam.supplies import SMALL_LOSS, meet_needs, mouths, relying_on_supplies, tell_lost
from waterskin.rules.seam.supplies_protocols import CheckedByJourney
from waterskin.rules.supplies.finds import whole_days_in
from waterskin.rules.supplies.supply_dice import tables
from waterskin.rules.supplies.supply_dice.actions import (
    AutoCheck,
    BuySupplies,
    DiscardSupplies,
    SetCarriers,
    SupplyCheck,
)
from waterskin.rules.supplies.supply_dice.calculators import (
    SupplyDiceCheckQuestion,
    SupplyDiceCostQuestion,
    SupplyDiceOddsQuestion,
)
from waterskin.rules.supplies.supply_dice.shapes import (
    SupplyDiceSetup,
    SupplyDiceShare,
    SupplyDiceTravel,
    SupplyDiceView,
)
from waterskin.rules.supplies.supply_dice.state import SETTINGS, SupplyDiceState

_OPTIONS = (*SETTINGS, "auto_check")


class SupplyDice(SupplyDiceState, CheckedByJourney, tag="supply-dice"):
    info = RulesInfo(
        id="supply-dice",
        name="Supply dice",
        description="Up to three d6 stand for the party's food and water. Journeys and hazards call for checks.",
        credit='"Running #DarkSun: Simplified Supplies".',
        tables=tables.PUBLISHED,
        actions=(SupplyCheck, BuySupplies, DiscardSupplies, SetCarriers, AutoCheck),
        calculators=(SupplyDiceCheckQuestion, SupplyDiceOddsQuestion, SupplyDiceCostQuestion),
        events={
            "supplies.checked": EventInfo("news", "A supply check was made."),
            "supplies.found": EventInfo("news", "Foraged or hunted food became a bonus to the next check.", usual=True),
            "supplies.bought": EventInfo("news", "Supply dice were bought. Its data has the price."),
            "supplies.discarded": EventInfo("news", "Supply dice were thrown away."),
            "supplies.changed": EventInfo(
                "news", "The carriers or the automatic checks were changed, or dice changed hands."
            ),
        },
    )
    setup_type = SupplyDiceSetup
    view_type = SupplyDiceView
    share_type = SupplyDiceShare

    def set_up(self, setup: SupplyDiceSetup, scene: Scene) -> None:
        for name in _OPTIONS:
            setattr(self, name, getattr(setup, name))
        self.found_food = setup.found_food
        self.check_carries(setup.dice)
        self.hold(setup.dice)

    @classmethod
    def packed(cls, kit: Kit) -> dict[str, Any]:
        """A party starts with all the dice that it can carry, which is the default."""
        return {}

    def provide(self, members: list[Member], scene: Scene) -> None:
        if not self.last_day_spent:
            self.used_today = True
            meet_needs(member for member in members if member.id not in self.past_last_day)

    def lose(self, shares: dict[Resource, Amount], scene: Scene) -> None:
        """A loss short of everything is the source's check against a hazard, or its easiest if the loss is small."""
        if self.ignored or not self.dice:
            tell_lost([], shares, scene)
        elif shares.get("food") == shares.get("water") == ONE:
            tell_lost([f"all its supplies ({counted(self.dice, 'die')})"], shares, scene)
            self.hold(0)
        else:
            difficulty = tables.MISHAP_DIFFICULTY if max(shares.values()) < SMALL_LOSS else tables.HAZARD_DIFFICULTY
            self.roll_check(difficulty, [], scene, f" for lost {listed(list(shares))}")

    def pass_hours(self, hours: int, scene: Scene) -> None:
        self.held_dice_today |= self.lasting

    def end_day(self, scene: Scene) -> None:
        used, self.used_today = self.used_today, False
        held, self.held_dice_today = self.held_dice_today, False
        if not self.lasting:
            if not held:
                self.last_day_spent, self.past_last_day = True, []
        elif used and not self.ignored and (auto := self.auto_check):
            self.days_unchecked += 1
            if self.days_unchecked >= auto.every_days:
                self.days_unchecked = 0
                self.roll_check(auto.base_difficulty(self), auto.modifiers, scene, routine=True)

    def end_journey(self, days: int, *, difficult: bool, scene: Scene) -> None:
        if days and self.dice and not (self.ignored or self.auto_check):
            travel = SupplyDiceTravel(days=days, going="difficult" if difficult else "easy")
            self.roll_check(travel.difficulty(self), [], scene, f" for {counted(days, 'day')} of {travel.going} travel")

    def days_left(self, resource: Provision, scene: Scene) -> Amount | None:
        if self.lasting or not relying_on_supplies(resource, scene):
            return None
        return 0 if self.last_day_spent else (self.held_dice_today + (not self.used_today)) * ONE

    def say_left(self, scene: Scene, *, briefly: bool = False) -> str | None:
        if self.ignored:
            return None
        if self.dice:
            return self.level if briefly else f"{self.level} supplies ({counted(self.dice, 'die')})"
        if briefly:
            return "none" if self.last_day_spent else "one last day"
        return "no supplies" if self.last_day_spent else "one last day of supplies"

    def gain(self, gain: Gain, scene: Scene) -> None:
        """A party without dice eats what it finds. For one with dice, the first day's food helps the next check."""
        if self.ignored or self.found_food or not self.dice or not whole_days_in(gain, scene)[0]:
            super().gain(gain, scene)
            return
        self.found_food = True
        text = f"{gain.name} joins the supplies, and gives one die +1 in the next supply check."
        scene.tell("supplies.found", text, bonus=True)

    def purchase(self, lack: Lack, scene: Scene) -> Remedy | None:
        """No number of dice is sure to last, so the party buys all that it can carry."""
        if self.dice >= self.max_dice:
            return None
        action = {"type": BuySupplies.action_type(), "dice": self.max_dice}
        return Remedy(f"stock up to {self.max_dice} supply dice", [action])

    def counts(self) -> dict[str, Amount]:
        return {"dice": self.dice * ONE}

    def view(self, scene: Scene, food_days: float | None, water_days: float | None) -> SupplyDiceView:
        return SupplyDiceView(
            dice=self.dice,
            level=self.level,
            encumbrance=self.encumbrance,
            last_day_spent=self.last_day_spent,
            found_food=self.found_food,
            food_days=food_days,
            water_days=water_days,
            **{name: getattr(self, name) for name in _OPTIONS},
        )

    def forget(self, member: Member) -> None:
        self.past_last_day = [each for each in self.past_last_day if each != member.id]

    def rename_member(self, was: str, now: str) -> None:
        self.past_last_day = [now if each == was else each for each in self.past_last_day]

    def fair_share(self, leaving: Set[str], scene: Scene) -> SupplyDiceShare:
        """By heads, to the nearest die. If there are two or more, each side that eats gets at least one."""
        leaves = [member.id in leaving for member in mouths(scene) or scene.members]
        if all(leaves) or not any(leaves):
            return SupplyDiceShare(dice=self.dice if any(leaves) else 0)
        dice = divide_up(2 * self.dice * sum(leaves) - len(leaves), 2 * len(leaves))
        return SupplyDiceShare(dice=min(max(dice, 1), self.dice - 1) if self.dice > 1 else dice)

    def split_off(self, share: SupplyDiceShare, scene: Scene, leavers: Scene) -> None:
        if share.dice > self.dice:
            raise NotAllowed(f"`supplies.dice`: the party has only {counted(self.dice, 'die')} to share out.")
        theirs, past = SupplyDice.of(leavers), self._past_last_day(scene) + self._past_last_day(leavers)
        for name in (*_OPTIONS, "days_unchecked", "used_today", "held_dice_today", "last_day_spent"):
            setattr(theirs, name, getattr(self, name))
        self.dice, theirs.dice = self.dice - share.dice, share.dice
        taken = counted(share.dice, "die") if share.dice else "no dice"
        for side, its in ((self, scene), (theirs, leavers)):
            side._keep_last_day_from(past, its.members)
            side.tell("supplies.changed", f"Those who leave take {taken}.", its)

    def merge_in(self, scene: Scene, joiners: Scene) -> None:
        """The newcomers go on carrying what they brought, so a merge may pass `max_dice`."""
        theirs = SupplyDice.of(joiners)
        past, pooled = self._past_last_day(scene) + theirs._past_last_day(joiners), self.dice + theirs.dice
        if pooled > tables.MOST_DICE:
            raise TooMuch(f"A party has at most {tables.MOST_DICE} dice, and these make {pooled}. Discard some first.")
        self._keep_last_day_from(past, scene.members + joiners.members)
        self.hold(pooled)
        self.used_today |= theirs.used_today
        self.held_dice_today |= theirs.held_dice_today
        self.found_food |= theirs.found_food
        theirs.held_dice_today = theirs.found_food = False
        theirs.dice, theirs.last_day_spent, theirs.past_last_day = 0, not theirs.ignored, []
        self.tell("supplies.changed", "The supplies are pooled.", scene)

    def _past_last_day(self, scene: Scene) -> list[str]:
        return [member.id for member in scene.members if self.last_day_spent or member.id in self.past_last_day]

    def _keep_last_day_from(self, past: list[str], members: list[Member]) -> None:
        """Regrouping gives nobody a second last day, and costs nobody their first."""
        if living := [member.id for member in members if member.alive]:
            self.last_day_spent = all(each in past for each in living)
        self.past_last_day = [] if self.last_day_spent else [member.id for member in members if member.id in past]
