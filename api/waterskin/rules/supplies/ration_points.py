"""Ration points: one number for the whole party, each point a day's food and water for everybody."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from waterskin.rules.amounts import ONE, Amount
from waterskin.rules.input.fields import MOST_MEMBERS, MOST_QUANTITY, Input, Name, ReadOnly, aliases
from waterskin.rules.input.form import Form
from waterskin.rules.model.dice import Dice
from waterskin.rules.model.diet import Gain, Lack, Provision, Resource
from waterskin.rules.model.event import EventInfo
from waterskin.rules.model.kit import Kit
from waterskin.rules.model.member import Member
from waterskin.rules.model.remedy import Remedy
from waterskin.rules.phrases import counted, listed
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.action import Action, Calculator, RollingAction
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.scene import Scene
from waterskin.rules.seam.supplies import (
    Restock,
    Supplies,
    SuppliesSetup,
    SuppliesView,
    meet_needs,
    mouths,
    relying_on_supplies,
    tell_lost,
)
from waterskin.rules.seam.supplies_protocols import OwnMeasure
from waterskin.rules.supplies.finds import whole_days_in

GP_PER_MEMBER = 1

Difficulty = Literal["easy", "moderate", "hard"]
# fmt: off
DC_BY_LEVEL: dict[Difficulty, tuple[int, ...]] = {  # levels 1 to 30
    "easy":     ( 8,  9,  9, 10, 10, 11, 11, 12, 12, 13, 13, 14, 14, 15, 15,
                 16, 16, 17, 17, 18, 19, 20, 20, 21, 21, 22, 22, 23, 23, 24),
    "moderate": (12, 13, 13, 14, 15, 15, 16, 16, 17, 18, 19, 20, 20, 21, 22,
                 22, 23, 23, 24, 25, 26, 27, 27, 28, 29, 29, 30, 30, 31, 32),
    "hard":     (19, 20, 21, 21, 22, 23, 23, 24, 25, 26, 27, 28, 29, 29, 30,
                 31, 31, 32, 33, 34, 35, 36, 37, 37, 38, 39, 39, 40, 41, 42),
}
# fmt: on

Points = Annotated[int, Meta(ge=0, le=MOST_QUANTITY, description="Each is a day's food and water for everybody.")]


def price(members: int, points: int) -> int:
    return GP_PER_MEMBER * members * points


def _say(points: int) -> str:
    return counted(points, "ration point")


class BuyPoints(Action, tag="buy-points", kw_only=True):
    """Buys ration points, and reports the price: 1 gp per living member per point."""

    points: Points

    example = {"points": 3}

    def perform(self, scene: Scene) -> None:
        if self.points:
            held, gp = RationPoints.of(scene).add(self.points), price(len(scene.living()), self.points)
            text = f"The party buys {_say(self.points)} for {gp:,} gp, and has {held:,}."
            scene.tell("points.bought", text, points=self.points, gp=gp, held=held)


class ForagePoints(RollingAction, tag="forage-points", kw_only=True):
    """Rolls d20 + `bonus` against the DC for the level. Each success is a ration point."""

    bonus: Annotated[int, Meta(ge=-100, le=100, description="The forager's skill bonus.")] = 0
    level: Annotated[int, Meta(ge=1, le=30, description="The level whose DC applies.")] = 1
    difficulty: Annotated[Difficulty, aliases({"medium": "moderate"})] = "moderate"
    dc: Annotated[
        Annotated[int, Meta(ge=0, le=200)] | None, Meta(description="In place of `level` and `difficulty`.")
    ] = None
    attempts: Annotated[int, Meta(ge=1, le=100, description="How many checks are rolled.")] = 1

    example = {"bonus": 7, "level": 3, "attempts": 2}
    form = Form(title="Forage for points")

    def perform(self, scene: Scene) -> None:
        scene.check_for_people("forage")
        dc = DC_BY_LEVEL[self.difficulty][self.level - 1] if self.dc is None else self.dc
        label = "Check to forage for a ration point"
        totals = [
            scene.dice.roll("forage", 1, 20, bonus=self.bonus, target=dc, label=label).total
            for _ in range(self.attempts)
        ]
        found = sum(total >= dc for total in totals)
        held = RationPoints.of(scene).add(found)
        rolled = listed([str(total) for total in totals])
        text = f"Foraging finds {_say(found) if found else 'nothing'} ({rolled} against DC {dc})."
        scene.tell("points.foraged", f"{text} The party has {_say(held)}.", points=found, dc=dc, held=held)


class AddPoints(Action, tag="add-points", kw_only=True):
    """Adds ration points from a hunt or a theft, or takes away those that were lost."""

    points: Annotated[int, Meta(ge=-MOST_QUANTITY, le=MOST_QUANTITY, description="Negative for a loss.")]
    reason: Annotated[Name | None, Meta(description="For the journal.")] = None

    example = {"points": 2, "reason": "a hunt"}
    form = Form(title="Gain or lose points")

    def perform(self, scene: Scene) -> None:
        if self.points:
            held = RationPoints.of(scene).add(self.points)
            change = f"{'gains' if self.points > 0 else 'loses'} {_say(abs(self.points))}"
            text = f"The party {change}{f' ({self.reason})' if self.reason else ''}, and has {held:,}."
            scene.tell("points.changed", text, points=self.points, reason=self.reason, held=held)


class RationPointsCost(Struct):
    """The price of ration points."""

    gp: int


class RationPointsCostQuestion(Calculator, kw_only=True):
    """What ration points cost a party of this size."""

    members: Annotated[int, Meta(ge=0, le=MOST_MEMBERS, description="How many there are to feed.")]
    points: Points = 1

    calculator = "cost"
    example = {"members": 5, "points": 3}

    def calculate(self, dice: Dice) -> RationPointsCost:
        return RationPointsCost(price(self.members, self.points))


class RationPointsSetup(SuppliesSetup, tag="ration-points", kw_only=True):
    """Food and water as one number."""

    points: Points = 0
    spent_today: ReadOnly = None

    example = {"points": 5}


class RationPointsView(SuppliesView, tag="ration-points", kw_only=True):
    """Food and water as one number."""

    points: Points
    spent_today: Annotated[bool, Meta(description="Today's point is spent, so the rest of the day costs nothing.")]

    form = Form(labels={"points": "Ration points", "spent_today": "Today's is spent"})


class RationPointsShare(Input):
    """There is nothing to choose: a point is a day for everybody, so each group keeps the same number."""

    example = {}


class RationPoints(Supplies, OwnMeasure, tag="ration-points"):
    points: Points = 0
    spent_today: bool = False
    # These two keep a merge from losing anything.
    spare: Annotated[int, Meta(ge=0)] = 0  # days for one member, too few to make a point
    paid_today: list[str] = []  # members whose own group had spent today's point, while this one has yet to

    info = RulesInfo(
        id="ration-points",
        name="Ration points",
        description="One number for the whole party: each point is a day's food and water for everybody.",
        credit='"Rules Tweak #4 - Got to Eat", after Ration Points from the At-Will blog. DCs: D&D 4e.',
        tables={
            "gp_per_member": GP_PER_MEMBER,
            "forage_dc": {difficulty: dict(enumerate(dcs, 1)) for difficulty, dcs in DC_BY_LEVEL.items()},
        },
        actions=(BuyPoints, ForagePoints, AddPoints),
        calculators=(RationPointsCostQuestion,),
        events={
            "points.bought": EventInfo("news", "Ration points were bought. Its data has the price."),
            "points.foraged": EventInfo("news", "The party foraged for ration points.", usual=True),
            "points.changed": EventInfo(
                "news", "Ration points were gained or lost in some other way, or pooled in a merge."
            ),
        },
    )
    setup_type = RationPointsSetup
    view_type = RationPointsView
    share_type = RationPointsShare

    def set_up(self, setup: RationPointsSetup, scene: Scene) -> None:
        self.points = setup.points

    @classmethod
    def packed(cls, kit: Kit) -> dict[str, Any]:
        return {"points": kit.days}

    def add(self, points: int) -> int:
        """Returns how many the party then has."""
        if self.points + points < 0:
            raise NotAllowed(f"`points`: the party has only {_say(self.points)} to lose.")
        if self.points + points > MOST_QUANTITY:
            raise NotAllowed(f"A party holds at most {_say(MOST_QUANTITY)}, and this one has {self.points:,}.")
        self.points += points
        return self.points

    def provide(self, members: list[Member], scene: Scene) -> None:
        if self.paid_today:
            meet_needs(member for member in members if member.id in self.paid_today)
            members = [member for member in members if member.id not in self.paid_today]
        if self.points and members and not self.spent_today:
            self.points -= 1
            self.spent_today = True
            if self.paid_today:
                self.spare += sum(member.id in self.paid_today for member in mouths(scene))
                self.paid_today = []
        if self.spent_today:
            meet_needs(members)

    def lose(self, shares: dict[Resource, Amount], scene: Scene) -> None:
        """A point is both food and water, so the larger share counts."""
        lost = self.points * max(shares.values()) // ONE
        self.spare -= self.spare * max(shares.values()) // ONE
        tell_lost([_say(lost)] if lost else [], shares, scene, points=lost, held=self.add(-lost))

    def end_day(self, scene: Scene) -> None:
        self.spent_today = False
        if self.paid_today:
            self.paid_today = []

    def gain(self, gain: Gain, scene: Scene) -> None:
        points, rest = whole_days_in(gain, scene)
        if points:
            held = self.add(points)
            text = f"{gain.name} makes {_say(points)}, and the party has {held:,}."
            scene.tell("points.changed", text, points=points, reason=gain.name.lower(), held=held)
        if rest:
            super().gain(rest, scene)

    def say_left(self, scene: Scene, *, briefly: bool = False) -> str:
        return _say(self.points) if self.points else "no ration points"

    def days_left(self, resource: Provision, scene: Scene) -> Amount | None:
        return self.points * ONE if relying_on_supplies(resource, scene) else None

    def restock(self, lack: Lack, scene: Scene) -> Restock:
        return Restock({"type": BuyPoints.action_type(), "points": lack.days})

    def purchase(self, lack: Lack, scene: Scene) -> Remedy:
        return Remedy(f"buy {_say(lack.days)}", [{"type": BuyPoints.action_type(), "points": lack.days}])

    def say_lack(self, lack: Lack) -> str:
        return _say(lack.days)

    def view(self, scene: Scene, food_days: float | None, water_days: float | None) -> RationPointsView:
        return RationPointsView(
            points=self.points, spent_today=self.spent_today, food_days=food_days, water_days=water_days
        )

    def rename_member(self, was: str, now: str) -> None:
        self.paid_today = [now if each == was else each for each in self.paid_today]

    def split_off(self, share: RationPointsShare, scene: Scene, leavers: Scene) -> None:
        theirs, leaving = RationPoints.of(leavers), {member.id for member in leavers.members}
        theirs.points, theirs.spent_today = self.points, self.spent_today
        theirs.paid_today = [each for each in self.paid_today if each in leaving]
        self.paid_today = [each for each in self.paid_today if each not in leaving]
        if not mouths(scene):
            theirs.spare, self.spare = self.spare, 0

    def merge_in(self, scene: Scene, joiners: Scene) -> None:
        theirs, before = RationPoints.of(joiners), self.points
        sides = ((self, scene), (theirs, joiners))
        if heads := len(mouths(scene)) + len(mouths(joiners)):
            days = sum(side.points * len(mouths(its)) + side.spare for side, its in sides)
            self.points, self.spare = divmod(days, heads)
            self._settle_today([(side._has_paid(each), each, its) for side, its in sides for each in mouths(its)])
        else:
            self.points, self.spare = max(self.points, theirs.points), self.spare + theirs.spare
        theirs.points, theirs.spent_today, theirs.spare, theirs.paid_today = 0, False, 0, []
        if change := self.points - before:
            kept = f" The odd {counted(self.spare, 'day')} for one will count in the next merge." if self.spare else ""
            text = f"Shared among everybody, the supplies come to {_say(self.points)}.{kept}"
            scene.tell("points.changed", text, points=change, reason="a merge", held=self.points)

    def _has_paid(self, member: Member) -> bool:
        return self.spent_today or member.id in self.paid_today

    def _settle_today(self, members: list[tuple[bool, Member, Scene]]) -> None:
        """If only some have paid for today, the spare days pay for the rest, or else the next hour spends a point."""
        paid = [member.id for has_paid, member, _ in members if has_paid]
        unpaid = sum(not has_paid and _still_in_need(member, its) for has_paid, member, its in members)
        self.spent_today = bool(paid) and unpaid <= self.spare
        self.spare -= unpaid if self.spent_today else 0
        self.paid_today = [] if self.spent_today else paid


def _still_in_need(member: Member, scene: Scene) -> bool:
    """Whether they have yet to get all of today's food and water."""
    food, water = member.today.food, member.today.water
    return food.taken < scene.need_today(member, "food") or water.taken < scene.need_today(member, "water")
