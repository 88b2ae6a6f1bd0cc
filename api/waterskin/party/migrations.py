"""Bringing a party that an earlier release stored up to the present format.

Every field that a format adds has a default, so the party has been decoded by now. Each step sets what a default gets
wrong. A step that changes how the party will play says so in `untold`, which the next change tells in the journal.
"""

from collections.abc import Callable
from typing import Any

from msgspec import structs, to_builtins

from waterskin.party.state import FORMAT, Party
from waterskin.rules.party_rules.calendar import Calendar
from waterskin.rules.party_rules.calendar_months import TUZYN, ready_made_like
from waterskin.rules.party_rules.camp import upgrading as camp
from waterskin.rules.party_rules.route import Route
from waterskin.rules.party_rules.route.lands import HOURS_IN_A_MARCH
from waterskin.rules.seam.party_rule_protocols import standing_orders
from waterskin.rules.seam.supplies_protocols import Upgraded

# Format 2 added these options, and a party from before them plays on without the new rule.
_OPTIONS_OF_FORMAT_1: dict[str, dict[str, Any]] = {
    "dnd4e": {"short_days": "whole"},
    "dnd5e-2014": {"foraged_keeps_days": None, "extreme_weather": False},
    "dnd5e-2024": {"foraged_keeps_days": None},
    "harn": {"short_days": "whole", "frost_step_f": None, "shelter_warms": False, "sun_off_each_die": 0},
    "lur-asko": {
        "short_days": "whole",
        "settled_provides": False,
        **dict.fromkeys(("half_sleep_cold_f", "no_sleep_cold_f", "half_sleep_heat_f", "no_sleep_heat_f")),
    },
    "pf2e": {"short_days": "whole", "extreme_weather": False},
}

# Format 3 puts these options back to their defaults wherever they have these values, since they gave wrong results.
_WRONG_OPTIONS: list[tuple[dict[str, Any], str]] = [
    (
        {"short_days": "whole"},
        "A day that ends short of food or water now counts by the share that was lacking, not as a whole day without.",
    ),
    (
        {
            "frost_dice": {"calm": 2, "breeze": 3, "windy": 4, "gale": 5, "storm": 6},
            "frost_step_f": None,
            "shelter_warms": False,
        },
        "Frost is now gentler in a mild winter, and harsher in deep cold.",
    ),
    ({"sun_off_each_die": 0}, "Sunburn is now gentler."),
]


def migrate(party: Party) -> None:
    for step in _STEPS[party.format - 1 :]:
        step(party)
    party.format = FORMAT


def _to_format_2(party: Party) -> None:
    party.options = structs.replace(party.options, **_OPTIONS_OF_FORMAT_1.get(party.ruleset, {}))


def _to_format_3(party: Party) -> None:
    _mend_options(party)
    party.untold += camp.to_format_3(party.party_rules, party.hour)
    _keep_calendar(party)
    _keep_route(party)
    if isinstance(party.supplies, Upgraded):
        party.untold += party.supplies.to_format_3(standing_orders(party.party_rules))


def _mend_options(party: Party) -> None:
    stored, defaults, sentences = to_builtins(party.options), type(party.options)(), []
    for wrong, sentence in _WRONG_OPTIONS:
        if names := [name for name, value in wrong.items() if name in stored and stored[name] == value]:
            party.options = structs.replace(party.options, **{name: getattr(defaults, name) for name in names})
            sentences.append(sentence)
    if sentences:
        party.untold.append(" ".join([*sentences, "The party's options can change that back."]))


def _keep_calendar(party: Party) -> None:
    """Its feasts keep their numbers, and its months get no leap days. Only Hârn's seasons move."""
    for rule in (*party.party_rules, *party.turned_off):
        if isinstance(rule, Calendar):
            rule.setup.months = [structs.replace(month, feast=False) for month in rule.setup.months]
            if ready_made_like(rule.setup.months) is TUZYN:
                party.untold.append("Hârn's year now begins in spring. The calendar's midwinter can change that.")


def _keep_route(party: Party) -> None:
    """Eight hours were the default, and give way to a vehicle's. Its legs' climates turn no weather on."""
    for rule in (*party.party_rules, *party.turned_off):
        if isinstance(rule, Route):
            rule.without_weather = True
            if rule.settings.hours == HOURS_IN_A_MARCH:
                rule.settings.hours = None


_STEPS: list[Callable[[Party], None]] = [_to_format_2, _to_format_3]
