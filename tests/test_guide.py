"""The guide names only what is on the screen. `tests/pictures.py` makes its pictures."""

from itertools import pairwise
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
GUIDE = ROOT / "docs/guide"
SOURCES = (
    "clients/web/src/**/*.js",
    "clients/browser/src/page/*.js",
    "clients/foundry/src/**/*.js",
    "api/waterskin/rules/**/*.py",
    "api/waterskin/party/**/*.py",
)


def labels(page):
    tokens = (child for token in MarkdownIt().parse(page.read_text("utf-8")) for child in token.children or ())
    return {text.content for mark, text in pairwise(tokens) if mark.type == "strong_open"}


@pytest.fixture(scope="module")
def source():
    return "\n".join(file.read_text("utf-8") for pattern in SOURCES for file in ROOT.glob(pattern))


def spellings(label):
    """The page also makes labels from a field's name, and from "Add a" and a noun."""
    noun = label.removeprefix("Add a ")
    return [f'"{label}"', f"`{label} ", f">{label}<", f'"{noun.lower().replace(" ", "_")}"']


@pytest.mark.parametrize("page", sorted(GUIDE.glob("*.md")), ids=lambda page: page.name)
def test_each_bold_label_is_in_the_source(page, source):
    assert {label for label in labels(page) if not any(each in source for each in spellings(label))} == set()
