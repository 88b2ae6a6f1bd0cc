"""What these rules keep of a member: above all, a list of injuries."""

from collections.abc import Mapping
from typing import Annotated, cast

from msgspec import Meta, Struct

from waterskin.rules.model.member import Held, Member
from waterskin.rules.rulesets.harn import tables
from waterskin.rules.rulesets.harn.options import ComplicationName, HarnOptions
from waterskin.rules.rulesets.harn.sheet import MOST_COMPLICATIONS, MOST_POINTS, Fat, HarnStats, Minutes, Steps
from waterskin.rules.rulesets.harn.tables import Burn, Location, Outcome, Treatable
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

PLURALS = {"foot": "feet", "calf": "calves"}


class HarnInjury(Struct, gc=False):
    kind: Treatable
    location: Location | None = None  # of frost or sunburn
    name: ComplicationName | None = None  # of a complication
    points: Annotated[int, Meta(ge=0, le=MOST_POINTS)] = 0  # shock and sunstroke have 1, which is no penalty
    worst: int = 0
    treated: Outcome | None = None  # since it last grew worse
    treated_as: tables.Grade | None = None  # its grade at the time
    due: int | None = None  # the hour of its next healing roll; starvation and dehydration have none
    full_days: int = 0  # that starvation or dehydration has had toward an EE

    @property
    def grade(self) -> tables.Grade:
        return "serious" if self.kind in ("hypothermia", "sunstroke") else tables.grade(self.kind, self.points)

    @property
    def penalty(self) -> int:
        if self.kind in ("hypothermia", "sunstroke"):
            return 0
        return self.points * (tables.BODY[self.location].number if self.location else 1)

    @property
    def label(self) -> str:
        return f"{self.kind} on the {spoken(self.location)}" if self.location else self.name or self.kind


class HarnBody(Struct, gc=False):
    injuries: list[HarnInjury] = []
    hunger_steps: Steps = 0
    thirst_steps: Steps = 0
    fat_lost: Fat = 0
    odd_point: bool = False  # of starvation, which leaves the next one to the fat
    food_owed: Held = 0  # rations short that haven't yet lowered a day's rate
    water_owed: Held = 0  # the same in pints
    hours_warming: Annotated[int, Meta(ge=0)] = 0  # in a row, with chilled flesh
    brine: Held = 0  # pints of salt water drunk straight today
    odd_snow: Held = 0  # eaten today, and not yet a whole pint
    unconscious_minutes: Minutes = 0
    impaired: list[Location] = []
    amputated: list[Location] = []
    tan_fades: list[int] = []  # the hour at which each point does

    def find(self, kind: Treatable, location: Location | None = None) -> HarnInjury | None:
        for injury in self.injuries:
            if injury.kind == kind and injury.location == location:
                return injury
        return None

    def points(self, kind: Treatable) -> int:
        injury = self.find(kind)
        return injury.points if injury else 0

    def by_location(self, kind: Burn) -> dict[Location, int]:
        found = {injury.location: injury.points for injury in self.injuries if injury.kind == kind}
        return {location: found[location] for location in tables.BODY if location in found}

    def set_points(self, kind: Treatable, points: int, scene: Scene, location: Location | None = None) -> None:
        """Adds, changes or removes an injury. One that grows worse needs treating again."""
        injury = self.find(kind, location)
        if injury is None:
            if points:
                due = None if kind in tables.DAILY_INJURY else next_healing(scene)
                self.injuries.append(HarnInjury(kind, location, points=points, worst=points, due=due))
        elif not points:
            self.injuries.remove(injury)
        else:
            if points > injury.points:
                if injury.treated == "EE" and kind not in tables.DAILY_INJURY:
                    injury.due = next_healing(scene)
                injury.treated, injury.full_days = None, 0
            injury.points, injury.worst = points, max(points, injury.worst)

    def complicate(self, name: str, points: int, scene: Scene) -> None:
        if sum(injury.kind == "complication" for injury in self.injuries) < MOST_COMPLICATIONS:
            self.injuries.append(HarnInjury("complication", name=name, points=points, due=next_healing(scene)))

    def amputate(self, location: Location) -> None:
        """Amputates a location, and the rest of the limb below it."""
        lost = [each for limb in tables.LIMBS if location in limb for each in limb[limb.index(location) :]]
        self.amputated = in_order([*self.amputated, *lost])
        self.impaired = [each for each in self.impaired if each not in lost]
        self.injuries = [injury for injury in self.injuries if injury.location not in lost]


Character = Member[HarnStats, HarnBody]


def options_of(scene: Scene) -> HarnOptions:
    return cast(HarnOptions, scene.rules.options)


def next_healing(scene: Scene) -> int:
    return scene.hour + HOURS_IN_A_DAY * options_of(scene).healing_days


def in_order(locations: list[Location]) -> list[Location]:
    return [location for location in tables.BODY if location in locations]


def spoken(location: Location) -> str:
    """`face`, `upper arms`."""
    name = location.replace("_", " ")
    return PLURALS.get(name, name + "s") if tables.BODY[location].number > 1 else name


def points_spoken(points: Mapping[Location, int]) -> str:
    """`hands 5, feet 5`."""
    return ", ".join(f"{spoken(location)} {each}" for location, each in points.items())
