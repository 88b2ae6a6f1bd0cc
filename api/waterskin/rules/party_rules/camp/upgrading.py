"""Giving a camp to a stored party that imitated one with a standing order."""

from waterskin.rules.party_rules.camp import Camp
from waterskin.rules.party_rules.camp.hours import NIGHT, next_turn
from waterskin.rules.party_rules.camp.shapes import CampSettings, Night
from waterskin.rules.party_rules.load import Load
from waterskin.rules.party_rules.routine import Routine
from waterskin.rules.party_rules.routine.checking import StandingOrder
from waterskin.rules.seam.party_rule import PartyRule
from waterskin.rules.seam.scene import HOURS_IN_A_DAY

_ORDER = "A fire at night"


def to_format_3(rules: list[PartyRule], hour: int) -> list[str]:
    """Changes the list of the party's rules, and returns what the journal should say of it."""
    routine = next((rule for rule in rules if isinstance(rule, Routine)), None)
    if routine is None or not any(map(_is_a_fire, routine.orders)):
        return []
    routine.orders = [each for each in routine.orders if not _is_a_fire(each)]
    if not routine.orders:
        rules.remove(routine)
    begun = NIGHT.issuperset((hour % HOURS_IN_A_DAY, (hour - 1) % HOURS_IN_A_DAY))
    night = Night(began=hour, until=next_turn(hour, NIGHT), sheltered=True) if begun else None
    rules.insert(sum(not isinstance(rule, Load) for rule in rules), Camp(settings=CampSettings(), night=night))
    return [
        f'The order "{_ORDER}" is now a camp. The party gathers wood where it can, needs no fire in a town, '
        "and sleeps in its tents and bedrolls."
    ]


def _is_a_fire(standing: StandingOrder) -> bool:
    return standing.order.name == _ORDER and standing.order.do["type"] == "use-stock"
