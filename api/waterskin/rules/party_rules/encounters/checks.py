"""The checks: when each applies, what it needs, and which table it leads to."""

from functools import cache, lru_cache

from msgspec import structs

from waterskin.rules.party_rules.encounters.shapes import EncounterCheck
from waterskin.rules.party_rules.encounters.tables import IndexedTable, Tables
from waterskin.rules.party_rules.encounters.throws import Throw, dice_in
from waterskin.rules.party_rules.legs import Leg
from waterskin.rules.party_rules.route import Route
from waterskin.rules.phrases import listed
from waterskin.rules.refusal import Invalid
from waterskin.rules.seam.scene import Scene


def checked(check: EncounterCheck, tables: Tables, at: str) -> EncounterCheck:
    """The check as it is stored."""
    table = tables.find(check.table)
    if check.table and not table:
        raise Invalid(tables.unknown(check.table), f"{at}.table")
    dice = str(dice_in(check.dice, f"{at}.dice"))
    return structs.replace(check, at=sorted(set(check.at)), dice=dice, table=table.name if table else None)


def leg_of(scene: Scene) -> Leg | None:
    return route.leg if (route := Route.of(scene)) else None


def applies(check: EncounterCheck, leg: Leg | None, scene: Scene) -> bool:
    if leg and leg.land == "town" and not leg.encounters:
        return False
    # Without a route, as for those left at an inn, only the terrain tells of a town.
    if not leg and scene.conditions.terrain == "settled" and not (check.only_if and check.only_if.terrain):
        return False
    return check.only_if is None or check.only_if.holds(scene)


def total_needed(check: EncounterCheck, leg: Leg | None) -> int:
    if leg is None:
        return check.at_least
    if leg.encounters and leg.encounters.at_least is not None:
        return leg.encounters.at_least
    return check.by_land.get(leg.land, check.at_least) + (check.on_roads if leg.road else 0)


@cache
def purpose(index: int) -> str:
    """Each check has dice of its own, which don't depend on whether another was rolled in the same hour."""
    return f"encounter check {index + 1}" if index else "encounter check"


def would_hit(check: EncounterCheck, index: int, hour: int, scene: Scene) -> bool:
    """Whether its dice for that hour of the clock are a hit on the present leg."""
    return dice_in(check.dice, "dice").foresee(scene.dice, hour, purpose(index)) >= total_needed(check, leg_of(scene))


def table_for(check: EncounterCheck, leg: Leg | None, tables: Tables) -> IndexedTable | None:
    if leg is None:
        return tables.find(check.table)
    named = tables.find(leg.encounters.table if leg.encounters else None) or tables.find(check.table)
    return named or tables.find(leg.region) or tables.by_land.get(leg.land)


def missing_table(leg: Leg | None, tables: Tables) -> str:
    """A sentence, if the leg names a table that isn't there. The route may have been set before the tables."""
    name = leg.encounters.table if leg and leg.encounters else None
    return (
        f"There is no table called {name}, which {leg.label} names." if leg and name and not tables.find(name) else ""
    )


def in_words(check: EncounterCheck) -> str:
    """`At 9:00 and 15:00, 16 or more on 1d20.`"""
    varies = ", or as the land has it" if check.by_land or check.on_roads else ""
    table = f", on {check.table}" if check.table else ""
    only_if = ", if its conditions hold" if check.only_if else ""
    return f"{_hours_and_odds(tuple(check.at), check.dice, check.at_least)}{varies}{table}{only_if}."


@lru_cache(maxsize=256)
def _hours_and_odds(hours: tuple[int, ...], dice: str, at_least: int) -> str:
    return f"At {listed([f'{hour}:00' for hour in hours], most=24)}, {_odds(dice_in(dice, 'dice'), at_least)}"


def _odds(throw: Throw, at_least: int) -> str:
    totals = throw.totals()
    if not totals[0] < at_least <= totals[-1]:
        return "always" if at_least <= totals[0] else "never"
    # Games speak of so many in 6, 8, 10 or 12, but of a number to reach on a d20.
    if len(throw.dice) == 1 and throw.dice[0][0] == 1 and len(totals) <= 12:
        return f"{totals[-1] - at_least + 1} in {len(totals)}"
    return f"{at_least}{' or more' if at_least < totals[-1] else ''} on {throw}"
