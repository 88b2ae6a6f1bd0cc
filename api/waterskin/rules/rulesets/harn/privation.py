"""Starvation and dehydration: the day's need, the rate that a shortfall gives, and the daily roll."""

from functools import lru_cache

from msgspec import Struct

from waterskin.rules.amounts import CRUMB, ONE, Amount, divide_up, exact, shown, times
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.dice import Dice
from waterskin.rules.model.diet import CALORIES_IN_A_RATION
from waterskin.rules.phrases import counted
from waterskin.rules.rulesets.harn import checks, tables
from waterskin.rules.rulesets.harn.body import Character, options_of
from waterskin.rules.rulesets.harn.checks import HarnCheck
from waterskin.rules.rulesets.harn.healing import DailyHealing, daily_healing
from waterskin.rules.rulesets.harn.options import HarnOptions
from waterskin.rules.rulesets.harn.sheet import MOST_POINTS
from waterskin.rules.rulesets.harn.tables import FULL_RATE, RATE_STEP, Privation, Ration
from waterskin.rules.seam.scene import Scene


def in_rations(calories: int) -> Amount:
    return calories * ONE // CALORIES_IN_A_RATION


def daily_need(conditions: Conditions, options: HarnOptions) -> Ration:
    weather = tables.FOR_WEATHER[options.weather(conditions.temperature_f)]
    activity, full = tables.FOR_ACTIVITY[conditions.activity], tables.FULL_RATION
    return Ration(full.calories + weather.calories + activity.calories, full.pints + weather.pints + activity.pints)


@lru_cache(maxsize=1024)
def rate(need: Amount, taken: Amount, step: Amount, enough: Amount = ONE) -> int:
    """6, less one for each step short or part of one."""
    if not step or taken * ONE >= need * enough:
        return FULL_RATE
    return max(FULL_RATE - divide_up(max(need - taken - CRUMB, 0), step), 0)


@lru_cache(maxsize=1024)
def _food_step(needs: float) -> Amount:
    """Steps grow with the need, so that half rations are as hard on a horse as on its rider."""
    return times(in_rations(RATE_STEP.calories), exact(needs))


def _rate_today(need: Amount, taken: Amount, step: Amount, owed: Amount, scene: Scene) -> tuple[int, Amount]:
    """The day's rate, and the shortfall that is carried to the next. Meeting the need clears it."""
    whole = rate(need, taken, step, scene.rules.enough)
    if whole == FULL_RATE or options_of(scene).short_days == "whole":
        return whole, 0
    steps, owed = divmod(owed + need - taken + CRUMB, step)
    return max(FULL_RATE - steps, 0), owed


def _food_rate(member: Character, scene: Scene) -> tuple[int, Amount]:
    need, step = scene.need_today(member, "food"), _food_step(member.needs.food)
    return _rate_today(need, member.today.food.taken, step, member.body.food_owed, scene)


def _water_rate(member: Character, scene: Scene, snow: Amount = 0) -> tuple[int, Amount]:
    need, step = scene.need_today(member, "water"), RATE_STEP.pints * exact(member.needs.water)
    return _rate_today(need, member.today.water.taken - member.body.brine - snow, step, member.body.water_owed, scene)


def ease_cravings(member: Character, scene: Scene) -> None:
    """Hunger and thirst grow at a day's end, but ease as soon as today is going better."""
    body = member.body
    if body.hunger_steps:
        body.hunger_steps = min(body.hunger_steps, FULL_RATE - _food_rate(member, scene)[0])
    if body.thirst_steps:
        body.thirst_steps = min(body.thirst_steps, FULL_RATE - _water_rate(member, scene, member.today.snow)[0])


def drink_salt_water(member: Character, pints: Amount, scene: Scene) -> None:
    member.body.brine += pints
    text = f"Salt water, drunk straight, cancels {scene.say('water', pints)} of what {member.name} drinks today."
    scene.tell("dehydration.salt-water", text, member, pints=shown(pints))


def kill_dice(kind: Privation, before: int, after: int, end: int) -> int:
    """The dice of the kill roll that a rise in injury calls for; 0 for none."""
    if after <= before:
        return 0
    size = tables.POINTS_TO_A_KILL_DIE[kind]
    if kind == "starvation" and after > tables.STARVED_PAST:
        return tables.STARVED_PAST // size + after - tables.STARVED_PAST
    if kind == "dehydration" and after > end:
        return after // size + after - end
    return after // size if after // size > before // size else 0


class HarnDay(Struct, gc=False):
    """What the d100 did. The kill roll and the complication are still to come."""

    check: HarnCheck
    injury: int
    harm: int = 0  # before the fat takes its part
    on_fat: int = 0
    kill_dice: int = 0

    @property
    def complicated(self) -> bool:
        return self.harm > 0 and self.check.result == "CF"


_UNTREATED = DailyHealing()


def daily_roll(
    kind: Privation,
    end: int,
    rate: int,
    injury: int,
    options: HarnOptions,
    dice: Dice,
    *,
    who: str = "",
    fat: int = 0,
    odd_point: bool = False,
    healing: DailyHealing = _UNTREATED,
) -> HarnDay:
    target = (healing.rate if rate == FULL_RATE else rate) * end
    check = checks.check(kind, f"Daily roll for {kind}", target, options, dice, who)
    if rate == FULL_RATE:
        return HarnDay(check, max(injury - healing.factor * checks.points_healed(check.result, options), 0))
    harm = tables.DAILY_INJURY[kind][check.result]
    on_fat = min((harm + odd_point) // 2, fat) if kind == "starvation" else 0
    after = injury + harm - on_fat
    return HarnDay(check, min(after, MOST_POINTS), harm, on_fat, kill_dice(kind, injury, after, end))


def complication(kind: Privation, options: HarnOptions, dice: Dice, who: str = "") -> str:
    label = f"Which complication of {kind}"
    face = dice.roll(f"complication ({kind})", 1, len(options.complications), who=who, label=label).total
    return options.complications[face - 1]


def end_day(member: Character, scene: Scene) -> None:
    body, today = member.body, member.today
    food_rate, food_owed = (FULL_RATE, 0) if today.food.share == ONE else _food_rate(member, scene)
    watered = today.water.share == ONE and not body.brine
    water_rate, water_owed = (FULL_RATE, 0) if watered else _water_rate(member, scene)
    body.hunger_steps = FULL_RATE - food_rate
    body.thirst_steps = FULL_RATE - (_water_rate(member, scene, today.snow)[0] if today.snow else water_rate)
    body.food_owed, body.water_owed = food_owed, water_owed
    if body.brine:
        # Water that went to make up for the salt isn't left over for tomorrow.
        today.water.taken, body.brine = max(today.water.taken - body.brine, 0), 0
    body.odd_snow = 0
    # A day that is short, but not yet by a whole step, brings neither harm nor healing.
    if food_rate < FULL_RATE or (body.injuries and not food_owed):
        _roll_for_the_day(member, "starvation", food_rate, scene)
    if member.alive and (water_rate < FULL_RATE or (body.injuries and not water_owed)):
        _roll_for_the_day(member, "dehydration", water_rate, scene)


def _roll_for_the_day(member: Character, kind: Privation, rate: int, scene: Scene) -> None:
    body, options, injury = member.body, options_of(scene), member.body.find(kind)
    if rate == FULL_RATE:
        if injury is None:
            return
        injury.full_days += injury.treated == "EE"
        if injury.full_days >= options.ee_days:
            body.set_points(kind, 0, scene)
            scene.tell("injury.healed", f"{member.name} is over the {kind}.", member, injury=kind, location=None)
            return
    before, fat = injury.points if injury else 0, max(member.stats.obesity - body.fat_lost, 0)
    end, dice = member.stats.end, scene.dice
    healing = daily_healing(injury, options) if injury else _UNTREATED
    day = daily_roll(
        kind, end, rate, before, options, dice, who=member.id, fat=fat, odd_point=body.odd_point, healing=healing
    )
    body.set_points(kind, day.injury, scene)
    if fat and kind == "starvation":
        body.fat_lost += day.on_fat
        body.odd_point = (day.harm + body.odd_point) % 2 == 1
    if scene.narrates:
        at = f"healing rate {healing.rate}" if rate == FULL_RATE != healing.rate else f"rate {rate}"
        text = f"{member.name} rolls for {kind} at {at} ({day.check}): {_change(before, day)}."
        tell = scene.tell if day.injury != before or day.on_fat else scene.tell_quietly
        tell(f"{kind}.rolled", text, member, rate=rate, result=day.check.result, injury=day.injury, was=before)
    if day.kill_dice:
        checks.face_death(member, kind, day.kill_dice, scene)
    if member.alive and day.complicated:
        name = complication(kind, options, dice, member.id)
        body.complicate(name, options.complication_points, scene)
        scene.tell("injury.complicated", f"{member.name} suffers a complication of {kind}: {name}.", member, name=name)


def _change(before: int, day: HarnDay) -> str:
    way = "rises to" if day.injury > before else "falls to" if day.injury < before else "stays at"
    change = f"it {way} {counted(day.injury, 'injury point')}" if day.injury else "it is over" if before else "no harm"
    return change + (f", with {day.on_fat} taken from fat" if day.on_fat else "")
