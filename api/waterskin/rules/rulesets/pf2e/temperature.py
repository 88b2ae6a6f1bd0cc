"""What heat and cold do to the exposed: they shorten the day's travel, and at their worst deal damage."""

from functools import lru_cache
from typing import Literal, NamedTuple

from waterskin.rules.model.conditions import Conditions
from waterskin.rules.rulesets.pf2e.sheet import (
    HUMID_SOONER_F,
    SEVERE_COLD_F,
    SEVERE_HEAT_F,
    Explorer,
    Pf2eOptions,
    hurt,
)
from waterskin.rules.seam.outfit import wears_winter_clothes
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene


class Band(NamedTuple):
    cause: Literal["cold", "heat"]
    name: str
    limit_f: int  # the mildest temperature in it
    hours_of_travel: int
    damage: Literal["minor", "moderate"] | None = None
    times_an_hour: int = 0


# Each runs from the mildest to the worst.
COLD = (
    Band("cold", "mild cold", 32, 4),
    Band("cold", "severe cold", SEVERE_COLD_F, 4, "minor", 1),
    Band("cold", "extreme cold", -21, 4, "minor", 6),
    Band("cold", "incredible cold", -80, 2, "moderate", 60),
)
HEAT = (
    Band("heat", "mild heat", 95, 4),
    Band("heat", "severe heat", SEVERE_HEAT_F, 4, "minor", 1),
    Band("heat", "extreme heat", 115, 4, "minor", 6),
    Band("heat", "incredible heat", 140, 2, "moderate", 60),
)
SOONER_WHEN_HUMID = HEAT[:2]
# Protective gear cancels the hourly damage, and eases the next band's to it.
TIMES_AN_HOUR_WHEN_PROTECTED = {1: 0, 6: 1}


def band_of(conditions: Conditions, options: Pf2eOptions) -> Band | None:
    """The band that a member is exposed to, unless the temperature is normal."""
    if not (conditions.exposed and options.extreme_weather):
        return None
    return _band_at(conditions.temperature_f, conditions.humidity >= options.humid_from)


@lru_cache(maxsize=1024)
def _band_at(degrees: float, humid: bool) -> Band | None:
    sooner = HUMID_SOONER_F if humid else 0
    reached = [band for band in COLD if degrees <= band.limit_f]
    reached += [band for band in HEAT if degrees >= band.limit_f - (sooner if band in SOONER_WHEN_HUMID else 0)]
    return reached[-1] if reached else None


def _damage_dice(member: Explorer, band: Band, scene: Scene) -> int:
    """The d6s of a whole hour."""
    options: Pf2eOptions = scene.rules.options
    times, stats = band.times_an_hour, member.stats
    if stats.heat_protected if band.cause == "heat" else stats.cold_protected or wears_winter_clothes(member, scene):
        times = TIMES_AN_HOUR_WHEN_PROTECTED.get(times, times)
    return times * (options.minor_dice if band.damage == "minor" else options.moderate_dice)


def deals_damage(member: Explorer, conditions: Conditions, options: Pf2eOptions, scene: Scene) -> bool:
    return (band := band_of(conditions, options)) is not None and _damage_dice(member, band, scene) > 0


def quiet_hours(member: Explorer, conditions: Conditions, options: Pf2eOptions, scene: Scene) -> int:
    if not (band := band_of(conditions, options)):
        return HOURS_IN_A_DAY
    if _damage_dice(member, band, scene):
        return 1
    return HOURS_IN_A_DAY if member.body.weary else max(band.hours_of_travel + 1 - member.body.hours_out_today, 1)


def pass_hours(member: Explorer, hours: int, conditions: Conditions, options: Pf2eOptions, scene: Scene) -> None:
    body, travelling = member.body, conditions.exposed and conditions.activity != "rest"
    if travelling:
        body.hours_out_today += hours
    if not (band := band_of(conditions, options)):
        return
    if travelling and body.hours_out_today > band.hours_of_travel and not member.bears(band.cause):
        weary(member, f"more than {band.hours_of_travel} hours out in {band.name}", scene)
    if dice := _damage_dice(member, band, scene):
        roll = scene.dice.roll(band.cause, dice, 6, who=member.id, label=f"An hour's damage from {band.name}")
        hurt(member, band.cause, roll.total, scene, by_weather=True)
        if body.all_damage >= member.stats.max_hp:
            scene.kill(member, band.cause)


def weary(member: Explorer, why: str, scene: Scene) -> None:
    if not member.body.weary:
        member.body.weary = True
        scene.tell("member.fatigued", f"{member.name} is fatigued by {why}, until a night's rest.", member)


def end_day(member: Explorer, conditions: Conditions, options: Pf2eOptions, scene: Scene) -> None:
    """A full night's rest out of the weather's harm ends its fatigue, and hands its damage to ordinary healing."""
    body, damage = member.body, member.body.weather_damage
    body.hours_out_today = 0
    if conditions.sleep == "none":
        weary(member, "a night without sleep", scene)
    if not (body.weary or damage) or conditions.sleep != "full":
        return
    if deals_damage(member, conditions, options, scene):
        return
    text = f"{member.name} has had a night's rest"
    text += ", and is no longer fatigued." if body.weary and not body.fatigued else "."
    text += f" The {damage} damage from the weather is left to ordinary healing." if damage else ""
    body.weary, body.weather_damage = False, 0
    scene.tell("member.rested", text, member, damage=damage)
