"""How well a character sleeps, what missed nights cost, and staying awake after them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from waterskin.rules.input.fields import MemberRef, ours
from waterskin.rules.model.conditions import Conditions, Sleep
from waterskin.rules.model.dice import Dice
from waterskin.rules.phrases import counted
from waterskin.rules.rulesets.lur_asko import tables
from waterskin.rules.rulesets.lur_asko.checks import check
from waterskin.rules.rulesets.lur_asko.sheet import MOST_MISSED_NIGHTS, Adventurer, LurAskoOptions, MissedNights
from waterskin.rules.seam.action import Calculator, RollingAction
from waterskin.rules.seam.scene import Scene

HALF_NIGHTS_LOST: dict[Sleep, int] = {"full": -2, "half": 1, "none": 2}

Vehicle = Literal["none", "stopped", "land", "aircraft", "watercraft", "ship", "airship"]
HazardDegree = Annotated[int, Meta(ge=0, le=10, description="The degree of this hazard; 0 if there is none.")]


def penalty(missed_nights: int) -> int:
    """The change to INT and to DEX."""
    return tables.CHANGE_PER_MISSED_NIGHT * missed_nights


def irresistible(missed_nights: int) -> bool:
    return missed_nights > tables.MOST_NIGHTS_RESISTED


def _needs_sleep(member: Adventurer) -> bool:
    """The rules for sleep cost INT and DEX, which matters only to people."""
    return member.stats.sleeps and not member.animal


def _in_the_open(conditions: Conditions, options: LurAskoOptions) -> tuple[Sleep, str]:
    """The best sleep that the weather allows, and the words for where that is."""
    degrees = conditions.temperature_f
    limits: tuple[tuple[Sleep, float | None, float | None], ...] = (
        ("none", options.no_sleep_cold_f, options.no_sleep_heat_f),
        ("half", options.half_sleep_cold_f, options.half_sleep_heat_f),
    )
    for sleep, cold, heat in limits if conditions.exposed else ():
        if cold is not None and degrees <= cold:
            return sleep, " in the cold"
        if heat is not None and degrees >= heat:
            return sleep, " in the heat"
    return "full", ""


def is_spoiled(member: Adventurer, conditions: Conditions, options: LurAskoOptions) -> bool:
    """Whether the weather costs the member any sleep."""
    return _needs_sleep(member) and _in_the_open(conditions, options)[0] != "full"


def _night(member: Adventurer, scene: Scene) -> tuple[Sleep, str]:
    """How the member sleeps, and that in words."""
    conditions = scene.conditions_of(member)
    sleep, where = _in_the_open(conditions, scene.rules.options)
    if HALF_NIGHTS_LOST[conditions.sleep] >= HALF_NIGHTS_LOST[sleep]:
        sleep, where = conditions.sleep, ""
    if sleep == "full" or not _needs_sleep(member):
        return "full", "sleeps well"
    if irresistible(member.body.missed_nights):
        return "full", "can't stay awake, and sleeps through it all"
    return sleep, ("has a second night of poor sleep" if sleep == "half" else "goes without sleep") + where


def end_day(member: Adventurer, scene: Scene) -> None:
    body, was = member.body, member.body.missed_nights
    sleep, night = _night(member, scene)
    if sleep == "full" and not (was or body.half_night):
        return
    halves = min(max(2 * was + body.half_night + HALF_NIGHTS_LOST[sleep], 0), 2 * MOST_MISSED_NIGHTS)
    missed = body.missed_nights = halves // 2
    body.half_night = halves % 2 == 1
    if missed == was:
        return
    now = f"{counted(missed, 'missed night')}, {penalty(missed)} INT and DEX" if missed else "fully rested"
    now += ", and sleep can't be resisted" if irresistible(missed) else ""
    scene.tell("sleep.changed", f"{member.name} {night}: {now}.", member, missed_nights=missed, was=was)


class LurAskoStayAwake(RollingAction, tag="stay-awake", kw_only=True):
    """A member who has missed sleep tries to stay awake through a four-hour rest."""

    member: MemberRef
    kept_awake: Annotated[bool, Meta(description="Somebody else keeps them awake, so no roll is needed.")] = False

    example = {"member": "ayla"}

    def perform(self, scene: Scene) -> None:
        member: Adventurer = scene.living_member(self.member)
        missed = member.body.missed_nights if _needs_sleep(member) else 0
        if irresistible(missed):
            awake, why = False, f"no roll or company helps after {missed} missed nights"
        elif not missed or self.kept_awake:
            awake, why = True, f"no roll is needed {'in company' if missed else 'with no sleep missed'}"
        else:
            roll = check("stay-awake", member.stats.will, missed - 1, scene.rules.options, scene.dice, member.id)
            awake, why = roll.success, roll.say("WILL")
        text = f"{member.name} {'stays awake' if awake else 'falls asleep'} ({why})."
        scene.tell("sleep.fought", text, member, success=awake)


class LurAskoSleepQuality(Struct):
    """The value to give the `sleep` condition, and everything that keeps it from being `full`."""

    sleep: Sleep
    reasons: list[str]


class LurAskoSleepQuestion(Calculator, kw_only=True):
    """Whether a night's sleep counts in full, by half, or not at all. The worst of its troubles decides."""

    hours: Annotated[float, Meta(ge=0, le=24, description="In all: it may be split around a watch.")] = 8
    interrupted: Annotated[bool, Meta(description="Broken too often to be restful.")] = False
    vehicle: Annotated[Vehicle, Meta(description="All but `none` and `stopped` are under way.")] = "none"
    seats: Annotated[int, Meta(ge=1, le=100, description="Seats that the sleeper has in a vehicle.")] = 2
    te5: Annotated[bool, Meta(description="A land vehicle is travelling in TE5.")] = True
    good_weather: Annotated[bool, Meta(description="An aircraft or watercraft is cruising in good weather.")] = True
    crewing: Annotated[bool, Meta(description="Filling a crew role in a land vehicle, aircraft or watercraft.")] = False
    in_combat: bool = False
    heat: HazardDegree = 0
    cold: HazardDegree = 0
    psychic: HazardDegree = 0
    missed_nights: MissedNights = 0
    half_sleep_hours: Annotated[float, ours("The fewest hours that count as half a night.", ge=0, le=6)] = 4

    calculator = "sleep-quality"
    example = {"hours": 8, "vehicle": "land", "seats": 1}

    def calculate(self, dice: Dice) -> LurAskoSleepQuality:
        seated = self.vehicle in ("stopped", "land", "aircraft", "watercraft")
        no_sleep = {
            "too few hours": self.hours < self.half_sleep_hours,
            "too many interruptions": self.interrupted,
            "combat": self.in_combat,
            "travel outside TE5": self.vehicle == "land" and not self.te5,
            "bad weather": self.vehicle in ("aircraft", "watercraft") and not self.good_weather,
            "a crew role": self.crewing and seated and self.vehicle != "stopped",
        }
        half_sleep = {
            "a short night": self.half_sleep_hours <= self.hours < tables.FULL_SLEEP_HOURS,
            "a single seat": seated and self.seats < tables.SEATS_TO_LIE_DOWN,
        }
        if not irresistible(self.missed_nights):
            for hazard, degree in (("heat", self.heat), ("cold", self.cold), ("psychic", self.psychic)):
                reason = f"a {hazard} hazard of degree {degree}"
                no_sleep[reason] = degree > tables.HALF_SLEEP_AT_DEGREE[hazard]
                half_sleep[reason] = degree == tables.HALF_SLEEP_AT_DEGREE[hazard]
        reasons = [reason for troubles in (no_sleep, half_sleep) for reason, applies in troubles.items() if applies]
        return LurAskoSleepQuality("none" if any(no_sleep.values()) else "half" if reasons else "full", reasons)
