"""Every ruleset, kind of supplies and party rule. No other code in the server needs to know of a new one."""

from waterskin.rules.input.words import Vocabulary
from waterskin.rules.party_rules import PARTY_RULES as _PARTY_RULES
from waterskin.rules.rulesets.custom import HouseRules
from waterskin.rules.rulesets.dnd4e import Dnd4e
from waterskin.rules.rulesets.dnd5e import Dnd2014, Dnd2024
from waterskin.rules.rulesets.dragon107 import Dragon107
from waterskin.rules.rulesets.harn import Harn
from waterskin.rules.rulesets.lur_asko import LurAsko
from waterskin.rules.rulesets.none import Bookkeeping
from waterskin.rules.rulesets.pf2e import Pathfinder
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.ruleset import Ruleset
from waterskin.rules.seam.supplies import Supplies
from waterskin.rules.supplies.ration_points import RationPoints
from waterskin.rules.supplies.stock import Stock
from waterskin.rules.supplies.supply_dice import SupplyDice
from waterskin.rules.supplies.usage_dice import UsageDice

_RULESETS: list[type[Ruleset]] = [
    Dragon107,
    Harn,
    LurAsko,
    Dnd4e,
    Dnd2014,
    Dnd2024,
    Pathfinder,
    HouseRules,
    Bookkeeping,
]
_SUPPLIES: list[type[Supplies]] = [
    Stock,
    RationPoints,
    SupplyDice,
    UsageDice,
]

RULESETS = {ruleset.info.id: ruleset for ruleset in _RULESETS}
SUPPLIES = {supplies.info.id: supplies for supplies in _SUPPLIES}
RULESET_WORDS = Vocabulary(
    RULESETS,
    {ruleset.info.name: ruleset.info.id for ruleset in _RULESETS} | {"Pathfinder 2e": "pf2e", "HârnMaster": "harn"},
)
DEFAULT_SUPPLIES = _SUPPLIES[0]
PARTY_RULES = {rule.info.id: rule for rule in _PARTY_RULES}
RULES_INFO: list[RulesInfo] = [each.info for kinds in (RULESETS, SUPPLIES, PARTY_RULES) for each in kinds.values()]
