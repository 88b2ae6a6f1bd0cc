"""The generated pages are current, and the credits agree with the notice."""

from pathlib import Path

import pytest

from scripts.reference.pages import FOLDER, pages
from waterskin.rules.registry import RULESETS

ROOT = Path(__file__).parents[2]


def test_the_generated_pages_are_not_stale():
    kept, current = {file.name: file.read_text("utf-8") for file in FOLDER.iterdir()}, pages()
    stale = sorted(name for name in kept | current if kept.get(name) != current.get(name))
    assert stale == [], "Run scripts/generate."


@pytest.mark.parametrize("edition", ["dnd5e-2014", "dnd5e-2024"])
def test_the_api_gives_the_same_attribution_as_the_notice(edition):
    assert RULESETS[edition].info.credit in " ".join((ROOT / "NOTICE.md").read_text(encoding="utf-8").split())
