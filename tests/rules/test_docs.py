"""Each page under docs/rules names everything that its rules offer."""

import re
from pathlib import Path

import pytest
from msgspec.structs import fields

from waterskin.rules.registry import RULESETS, SUPPLIES

ROOT = Path(__file__).parents[2]
PAGES = {name: name for name in (*RULESETS, *SUPPLIES)} | {"dnd5e-2014": "dnd5e", "dnd5e-2024": "dnd5e"}
COMMON_TO_ALL = {"rolls", "table_dice", "seed", "food_days", "water_days", "fodder_days"}


def page(name):
    return (ROOT / "docs" / "rules" / f"{name}.md").read_text(encoding="utf-8")


def names_offered(rules_id):
    if rules := RULESETS.get(rules_id):
        info, shapes = rules.info, [rules.stats_type, rules.options_type, rules.status_type, rules.effects_type]
    else:
        kind = SUPPLIES[rules_id]
        info, shapes = kind.info, [kind.setup_type, kind.view_type, kind.share_type]
    return {
        *info.events,
        *(action.action_type() for action in info.actions),
        *(calculator.calculator for calculator in info.calculators),
        *(field.encode_name for shape in (*shapes, *info.actions, *info.calculators) for field in fields(shape)),
    }


@pytest.mark.parametrize("rules_id", PAGES)
def test_a_page_names_every_field_action_calculator_and_event(rules_id):
    code = " ".join(re.findall(r"`([^`]+)`", page(PAGES[rules_id]).replace("```", "`")))
    assert names_offered(rules_id) - COMMON_TO_ALL - set(re.findall(r"[\w.-]+", code)) == set()


def test_the_foraging_dcs_are_those_on_the_page():
    for difficulty, dcs in SUPPLIES["ration-points"].info.tables["forage_dc"].items():
        rows = re.findall(rf"^\| `{difficulty}` (.*)", page("ration-points"), re.MULTILINE)
        assert list(dcs.values()) == [int(dc) for dc in re.findall(r"\d+", " ".join(rows))]


@pytest.mark.parametrize("edition", ["dnd5e-2014", "dnd5e-2024"])
def test_the_api_gives_the_same_attribution_as_the_notice(edition):
    assert RULESETS[edition].info.credit in " ".join((ROOT / "NOTICE.md").read_text(encoding="utf-8").split())
