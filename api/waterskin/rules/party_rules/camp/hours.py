"""When a party is in camp."""

from functools import lru_cache

from waterskin.rules.party_rules.weather.day import DAWN, DUSK
from waterskin.rules.seam.scene import HOURS_IN_A_DAY

DAYTIME = frozenset(range(DAWN, DUSK))
NIGHT = frozenset(range(HOURS_IN_A_DAY)) - DAYTIME


@lru_cache(maxsize=1024)
def camp_hours(march: range) -> frozenset[int]:
    """The hours of the night that aren't spent marching. A party that marches mostly by night lies up by day too."""
    marching = {hour % HOURS_IN_A_DAY for hour in march}
    by_night = len(marching & NIGHT) > len(marching & DAYTIME)
    return (NIGHT | DAYTIME if by_night else NIGHT) - marching


@lru_cache(maxsize=1024)
def turns_of_the_day(in_camp: frozenset[int]) -> frozenset[int]:
    """Midnight, dawn, dusk, and the hours at which camp is made or struck."""
    made_or_struck = in_camp ^ {(hour + 1) % HOURS_IN_A_DAY for hour in in_camp}
    return made_or_struck | {0, DAWN, DUSK}


def next_turn(hour: int, in_camp: frozenset[int]) -> int:
    """The next hour at which camp is made or struck. It is a day away if neither ever happens."""
    return hour + _hours_to_turn(hour % HOURS_IN_A_DAY, in_camp)


@lru_cache(maxsize=1024)
def _hours_to_turn(hour: int, in_camp: frozenset[int]) -> int:
    ahead = range(1, HOURS_IN_A_DAY)
    turns = (each for each in ahead if ((hour + each) % HOURS_IN_A_DAY in in_camp) != (hour in in_camp))
    return next(turns, HOURS_IN_A_DAY)
