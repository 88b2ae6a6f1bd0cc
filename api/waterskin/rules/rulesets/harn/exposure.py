"""Frost and sunburn, which strike each location of the body watch by watch."""

from collections.abc import Collection, Mapping

from waterskin.rules.amounts import ONE, Amount, divide_nearest
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.phrases import listed
from waterskin.rules.rulesets.harn import checks, tables
from waterskin.rules.rulesets.harn.body import Character, HarnInjury, options_of, points_spoken, spoken
from waterskin.rules.rulesets.harn.options import HarnOptions
from waterskin.rules.rulesets.harn.sheet import ORDINARY_CLOTHES
from waterskin.rules.rulesets.harn.tables import BODY, MOST_AT_A_LOCATION, Burn, Location
from waterskin.rules.seam.outfit import wears_winter_clothes
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, HOURS_IN_A_WATCH, Scene

HEAVY_FURS = 12  # the frost protection in the article's example

ByLocation = Mapping[Location, int]


def frost_index(frost: ByLocation) -> int:
    return sum(points * BODY[location].number for location, points in frost.items()) // tables.POINTS_TO_AN_INDEX


def body_heat(end: int, frost: ByLocation) -> int:
    return max(end - frost_index(frost), 0)


def _worn_at(location: Location, protection: int | ByLocation) -> int:
    return protection if isinstance(protection, int) else protection.get(location, ORDINARY_CLOTHES)


def frost_blows(impact: int, protection: int | ByLocation, heat: int) -> dict[Location, int]:
    """What gets through to each location."""
    return {
        location: impact - _worn_at(location, protection) - divide_nearest(heat * part.sixths_of_body_heat, 6)
        for location, part in BODY.items()
    }


def sun_blows(impact: int, complexion: int, uncovered: Collection[Location]) -> dict[Location, int]:
    return {location: impact - complexion for location in BODY if location in uncovered}


def worsened(injuries: ByLocation, blows: ByLocation) -> dict[Location, int]:
    """The locations that the blows leave worse, with their new totals."""
    return {
        location: min(injuries.get(location, 0) + blow, MOST_AT_A_LOCATION)
        for location, blow in blows.items()
        if blow > 0 and injuries.get(location, 0) < MOST_AT_A_LOCATION
    }


def shock_rolls(newly_hurt: ByLocation, options: HarnOptions) -> list[int]:
    """The dice of each roll, the largest first. A pair rolls twice."""
    rolls: list[int] = []
    for location, points in newly_hurt.items():
        rolls += [getattr(options.shock_dice, tables.grade("frost", points))] * BODY[location].number
    return sorted(filter(None, rolls), reverse=True)


def kill_rolls(frost: ByLocation, options: HarnOptions) -> dict[Location, int]:
    """The dice for each vital location that is frozen through."""
    frozen = (location for location, points in frost.items() if points == MOST_AT_A_LOCATION)
    return {location: dice for location in frozen if (dice := getattr(options.kill_dice, location, 0))}


def _frost_dice(member: Character, conditions: Conditions, options: HarnOptions) -> int:
    """The table of locations is for a human body, so an animal has its coat and rolls nothing."""
    weather = options.weather(conditions.temperature_f)
    if not conditions.exposed or member.animal or weather not in ("freezing", "cold"):
        return 0
    dice: int = getattr(options.frost_dice, conditions.wind)
    if weather == "cold":
        return max(dice - options.cold_fewer_dice, 0)
    step = options.frost_step_f
    return dice + int((options.freezing_f - conditions.temperature_f) // step) if step else dice


def _blows_on(member: Character, impact: int, scene: Scene) -> dict[Location, int]:
    protection: int | ByLocation = member.stats.frost_protection
    if wears_winter_clothes(member, scene):
        protection = {location: max(_worn_at(location, protection), HEAVY_FURS) for location in BODY}
    return frost_blows(impact, protection, body_heat(member.stats.end, member.body.by_location("frost")))


def needs_furs(member: Character) -> bool:
    return any(_worn_at(location, member.stats.frost_protection) < HEAVY_FURS for location in BODY)


def frost_can_bite(member: Character, conditions: Conditions, scene: Scene) -> bool:
    return max(_blows_on(member, 6 * _frost_dice(member, conditions, options_of(scene)), scene).values()) > 0


def _sun_dice(member: Character, conditions: Conditions, options: HarnOptions) -> int:
    bare = conditions.exposed and member.stats.uncovered and not member.animal
    return getattr(options.sun_dice, conditions.sun, 0) if bare else 0


def at_risk(member: Character, conditions: Conditions, options: HarnOptions) -> bool:
    """Whether a watch may call for dice."""
    if conditions.exposed and (_frost_dice(member, conditions, options) or _sun_dice(member, conditions, options)):
        return True
    for injury in member.body.injuries:
        if injury.points == MOST_AT_A_LOCATION and injury.kind == "frost":
            return bool(kill_rolls(member.body.by_location("frost"), options))
    return False


def end_watch(member: Character, conditions: Conditions, scene: Scene) -> None:
    body, stats, options = member.body, member.stats, options_of(scene)
    if dice := _frost_dice(member, conditions, options):
        impact = scene.dice.roll("frost impact", dice, 6, who=member.id, label="A watch's frost impact").total
        blows = _blows_on(member, impact, scene)
        _freeze(member, blows, impact, "Frost", scene)
    watch = (scene.hour - 1) % HOURS_IN_A_DAY // HOURS_IN_A_WATCH + 1
    if watch in options.sunny_watches and (dice := _sun_dice(member, conditions, options)):
        complexion = stats.complexion + len(body.tan_fades)
        bonus, label = -dice * options.sun_off_each_die, "A watch's sunburn impact, which burns above the target"
        roll = scene.dice.roll("sunburn impact", dice, 6, who=member.id, bonus=bonus, target=complexion, label=label)
        impact = max(roll.total, 0)
        _strike(member, "sunburn", sun_blows(impact, complexion, stats.uncovered), impact, "The sun", scene)
    for location, dice in kill_rolls(body.by_location("frost"), options).items():
        if member.alive:
            checks.face_death(member, "frost", dice, scene, location)


def _chilled(member: Character, options: HarnOptions) -> list[HarnInjury]:
    """The frost that warmth alone undoes, which the article calls chilled flesh."""
    injuries = member.body.injuries if options.shelter_warms else ()
    return [each for each in injuries if each.kind == "frost" and each.worst <= tables.POINTS_TO_A_GRADE]


def hours_to_warm(member: Character, options: HarnOptions) -> int:
    return max(HOURS_IN_A_WATCH - member.body.hours_warming, 1) if _chilled(member, options) else HOURS_IN_A_DAY


def warm_up(member: Character, hours: int, conditions: Conditions, scene: Scene) -> None:
    body, options = member.body, options_of(scene)
    chilled = _chilled(member, options)
    warming = chilled and not _frost_dice(member, conditions, options)
    body.hours_warming = body.hours_warming + hours if warming else 0
    if body.hours_warming >= HOURS_IN_A_WATCH:
        body.hours_warming, body.injuries = 0, [each for each in body.injuries if each not in chilled]
        places = [each.location for each in chilled if each.location]
        parts = listed([spoken(each) for each in places], most=4)
        scene.tell(
            "frost.warmed", f"{member.name} warms up, and the chill leaves their {parts}.", member, locations=places
        )


def eat_snow(member: Character, pints: Amount, scene: Scene) -> None:
    """Eaten snow chills from within, so neither clothes nor body heat keep it out."""
    impact, member.body.odd_snow = divmod(member.body.odd_snow + pints, ONE)
    if impact:
        blows = dict.fromkeys(tables.CHILLED_BY_SNOW, impact)
        _freeze(member, blows, impact, f"Eating {scene.say('water', impact * ONE)} of snow", scene)


def _freeze(member: Character, blows: ByLocation, impact: int, source: str, scene: Scene) -> None:
    if newly_hurt := _strike(member, "frost", blows, impact, source, scene):
        member.body.hours_warming = 0
        index = frost_index(member.body.by_location("frost"))
        checks.face_shock(member, "hypothermia", shock_rolls(newly_hurt, options_of(scene)), index, scene)


def _strike(member: Character, kind: Burn, blows: ByLocation, impact: int, source: str, scene: Scene) -> ByLocation:
    body = member.body
    reached = {location: blow for location, blow in blows.items() if location not in body.amputated}
    hurt = worsened(body.by_location(kind), reached)
    for location, points in hurt.items():
        body.set_points(kind, points, scene, location)
    if hurt:
        text = f"{source} hurts {member.name} (impact {impact}). Injury points are now: {points_spoken(hurt)}."
        scene.tell(f"{kind}.suffered", text, member, impact=impact, injuries=hurt)
    else:
        text = f"{source} does {member.name} no new harm (impact {impact})."
        scene.tell_quietly(f"{kind}.withstood", text, member, impact=impact)
    return hurt
