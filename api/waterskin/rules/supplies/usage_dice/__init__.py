"""Usage dice: one die stands for the food and one for the water, and each shrinks as it is used."""

from bisect import insort
from typing import Any

from waterskin.rules.amounts import ONE, Amount
from waterskin.rules.model.diet import RESOURCES, Gain, Lack, Provision, Resource
from waterskin.rules.model.event import EventInfo
from waterskin.rules.model.kit import Kit
from waterskin.rules.model.member import Member
from waterskin.rules.model.remedy import Remedy
from waterskin.rules.phrases import listed
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.scene import Scene
from waterskin.rules.seam.supplies import SMALL_LOSS, mouths, relying_on_supplies, tell_lost
from waterskin.rules.supplies.usage_dice.actions import SetUsageDice
from waterskin.rules.supplies.usage_dice.shapes import (
    GONE,
    LADDER,
    OwnUsageDice,
    Sides,
    UsageDiceSetup,
    UsageDiceShare,
    UsageDiceView,
)
from waterskin.rules.supplies.usage_dice.state import Pair, Rounding, UsageDiceState, say


class UsageDice(UsageDiceState, tag="usage-dice"):
    info = RulesInfo(
        id="usage-dice",
        name="Usage dice",
        description="A die for food and a die for water. Each is rolled on a day that it is used, and may step down.",
        credit="The usage die is an idea from David Black's The Black Hack. The rest is Waterskin's own.",
        tables={"ladder": list(LADDER)},
        actions=(SetUsageDice,),
        events={
            "usage.rolled": EventInfo(
                "news", "A usage die was rolled at the day's end. Its data says what the die now is."
            ),
            "usage.stepped-up": EventInfo("news", "Food or water was found, which steps its die up.", usual=True),
            "usage.set": EventInfo("news", "Usage dice were set by the game master, or pooled in a merge."),
        },
    )
    setup_type = UsageDiceSetup
    view_type = UsageDiceView
    share_type = UsageDiceShare

    def set_up(self, setup: UsageDiceSetup, scene: Scene) -> None:
        self.each_member, self.steps_down_on, self.smallest = setup.each_member, setup.steps_down_on, setup.smallest
        self.common = Pair({each: self.checked(getattr(setup, each), f"supplies.{each}") for each in RESOURCES})

    @classmethod
    def packed(cls, kit: Kit) -> dict[str, Any]:
        """Any smaller die runs out too often within a week."""
        return dict.fromkeys(RESOURCES, LADDER[-1])

    def provide(self, members: list[Member], scene: Scene) -> None:
        for member in members:
            pair = self.pair_of(member)
            for resource, intake in zip(RESOURCES, (member.today.food, member.today.water), strict=True):
                if intake.taken < intake.need and pair[resource]:
                    intake.top_up(intake.need)
                    if resource not in pair.drawn_on:
                        insort(pair.drawn_on, resource)

    def lose(self, shares: dict[Resource, Amount], scene: Scene) -> None:
        """A small share is rolled for like a day's use. A larger steps a die down, and the whole takes it away."""
        holders: list[Member | None] = [*scene.members] if self.each_member else [None]
        pairs = [self.pair_of(member) if member else self.common for member in holders]
        lost = []
        for resource, share in shares.items():
            if not any(pair[resource] for pair in pairs):
                continue
            if share < SMALL_LOSS:
                for member, pair in zip(holders, pairs, strict=True):
                    if pair[resource]:
                        self._roll(pair, resource, member, scene)
                lost.append(f"a little {resource}")
                continue
            for pair in pairs:
                pair.sides[resource] = GONE if share == ONE else self.stepped(pair[resource], -1)
            if not any(pair[resource] for pair in pairs):
                lost.append(f"all its {resource}")
            else:
                now = "every die steps down" if self.each_member else f"the die is now {say(self.common[resource])}"
                lost.append(f"some {resource} ({now})")
        tell_lost(lost, shares, scene)

    def end_day(self, scene: Scene) -> None:
        for member in scene.members if self.each_member else [None]:
            pair = self.held_by(member) if member else self.common
            for resource in RESOURCES:
                if resource in pair.drawn_on and pair[resource] and (member is None or member.alive):
                    self._roll(pair, resource, member, scene)
            pair.drawn_on = []

    def _roll(self, pair: Pair, resource: Resource, member: Member | None, scene: Scene) -> None:
        was, who, label = pair[resource], member.id if member else "", f"Usage die for {resource}"
        face = scene.dice.roll(f"{resource} usage", 1, was, who=who, target=self.steps_down_on + 1, label=label).total
        now = pair.sides[resource] = self.stepped(was, -1) if face <= self.steps_down_on else was
        outcome = "holds" if now == was else f"steps down to {say(now)}" if now else f"the {resource} is gone"
        text = f"{_whose(member)} {resource} die, {say(was)}, shows {face} and {outcome}."
        (scene.tell_quietly if now == was else scene.tell)("usage.rolled", text, member, resource=resource, die=now)

    def gain(self, gain: Gain, scene: Scene) -> None:
        """What was found steps a die up: with `each_member`, the smallest. What was conjured is only shared out."""
        living = scene.living()
        if gain.conjured or not living:
            super().gain(gain, scene)
            return
        resource: Resource = "water" if gain.item == "water" else "food"
        users = [each for each in living if getattr(each.needs, resource)] or living
        finder = min(
            users, key=lambda each: (resource == "food" and each.grazes, self.held_by(each)[resource], each.id)
        )
        pair, member = self.pair_of(finder), finder if self.each_member else None
        was = pair[resource]
        now = pair.sides[resource] = self.stepped(was, 1)
        outcome = f"steps up to {say(now)}" if now > was else f"is already {say(now)}, and can't step up"
        text = f"{gain.name}: {_whose(member, 'the')} {resource} die {outcome}."
        scene.tell("usage.stepped-up", text, member, resource=resource, die=now)

    def days_left(self, resource: Provision, scene: Scene) -> Amount | None:
        die: Resource = "water" if resource == "water" else "food"
        held = [self.held_by(member)[die] for member in relying_on_supplies(resource, scene)]
        return self.mean_days(min(held)) if held else None

    def purchase(self, lack: Lack, scene: Scene) -> Remedy | None:
        """Only the largest die is worth advising, since any smaller one runs out too often within a week."""
        wanting = {"food": lack.food or lack.fodder, "water": lack.water}
        if not (low := [each for each in RESOURCES if wanting[each] and self._smallest_held(each, scene) < LADDER[-1]]):
            return None
        action = {"type": SetUsageDice.action_type(), **{str(each): LADDER[-1] for each in low}}
        return Remedy(f"restock the {listed(low)} to {say(LADDER[-1])}", [action])

    def _smallest_held(self, resource: Resource, scene: Scene) -> Sides:
        if not self.own:
            return self.common[resource]
        users = [member for member in scene.living() if getattr(member.needs, resource)]
        return min((self.held_by(member)[resource] for member in users), default=self.common[resource])

    def view(self, scene: Scene, food_days: float | None, water_days: float | None) -> UsageDiceView:
        pairs = [(member, self.held_by(member)) for member in scene.members if self.each_member]
        return UsageDiceView(
            food=self._smallest_held("food", scene),
            water=self._smallest_held("water", scene),
            each_member=self.each_member,
            steps_down_on=self.steps_down_on,
            smallest=self.smallest,
            members=[OwnUsageDice(member.id, member.name, pair["food"], pair["water"]) for member, pair in pairs],
            food_days=food_days,
            water_days=water_days,
        )

    def forget(self, member: Member) -> None:
        self.own.pop(member.id, None)

    def rename_member(self, was: str, now: str) -> None:
        if was in self.own:
            self.own[now] = self.own.pop(was)

    def split_off(self, share: UsageDiceShare, scene: Scene, leavers: Scene) -> None:
        theirs = UsageDice.of(leavers)
        theirs.each_member, theirs.steps_down_on, theirs.smallest = self.each_member, self.steps_down_on, self.smallest
        theirs.common = Pair(self.common.sides.copy(), self.common.drawn_on.copy())
        theirs.own = {member.id: self.own.pop(member.id) for member in leavers.members if member.id in self.own}
        if not mouths(scene):
            theirs.rounding, self.rounding = self.rounding, {}

    def merge_in(self, scene: Scene, joiners: Scene) -> None:
        theirs = UsageDice.of(joiners)
        if self.each_member:
            for member in joiners.members:
                pair = theirs.held_by(member)
                sides = {resource: self.stepped(pair[resource], 0) for resource in RESOURCES}
                self.own[member.id] = Pair(sides, pair.drawn_on.copy())
        elif newcomers := [
            theirs.held_by(member) for member in (mouths(joiners) if mouths(scene) else joiners.living())
        ]:
            self._pool([self.common] * len(mouths(scene)) + newcomers, theirs, scene)
        theirs.common, theirs.own, theirs.rounding = Pair(), {}, {}

    def _pool(self, pairs: list[Pair], theirs: "UsageDice", scene: Scene) -> None:
        """Each die becomes the one that lasts nearest to the mean of what everybody had; the smaller, in a tie.

        The next merge makes up for the rounding, so that no days are lost however often members come and go.
        """
        pooled = Pair(drawn_on=[each for each in RESOURCES if any(each in pair.drawn_on for pair in pairs)])
        for resource in RESOURCES:
            held = {pair[resource] for pair in pairs}
            days = sum(self.mean_days(pair[resource]) for pair in pairs)
            days += self.days_rounded_off(resource) + theirs.days_rounded_off(resource)
            choices = held if len(held) == 1 and held <= set(self.ladder()) else self.ladder()
            die = pooled.sides[resource] = min((abs(len(pairs) * self.mean_days(s) - days), s) for s in choices)[1]
            self.rounding.pop(resource, None)
            if lost := days - len(pairs) * self.mean_days(die):
                self.rounding[resource] = Rounding(die, lost)
        food, water = pooled["food"], pooled["water"]
        if (food, water) != (self.common["food"], self.common["water"]):
            text = f"Shared among everybody, the food is {say(food)} and the water is {say(water)}."
            scene.tell("usage.set", text, food=food, water=water)
        self.common = pooled


def _whose(member: Member | None, the: str = "The") -> str:
    return f"{member.name}'s" if member else the
