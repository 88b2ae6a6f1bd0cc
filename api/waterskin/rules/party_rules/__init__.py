"""Rules of the whole party: the calendar, weather, atlas, route, routine, camp, load and encounters."""

from waterskin.rules.party_rules.atlas.rule import Atlas
from waterskin.rules.party_rules.calendar import Calendar
from waterskin.rules.party_rules.camp import Camp
from waterskin.rules.party_rules.encounters import Encounters
from waterskin.rules.party_rules.load import Load
from waterskin.rules.party_rules.route import Route
from waterskin.rules.party_rules.routine import Routine
from waterskin.rules.party_rules.weather import Weather
from waterskin.rules.seam.party_rule import PartyRule

# The clock calls them in this order, and a later one's conditions lie over an earlier one's.
# The routine comes before the route, so that an order to halt is heard before the party sets out.
# The encounters come before the route, so that hours which have passed are checked on the leg that they were spent on.
PARTY_RULES: tuple[type[PartyRule], ...] = (
    Calendar,
    Weather,
    Atlas,
    Routine,
    Encounters,
    Route,
    Camp,
    Load,
)
