"""Every link between the docs leads to a file, and to a heading in it."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("clients/*/README.md")])


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def links(page):
    inline = (child for token in tokens(page) for child in token.children or ())
    addresses = (urlsplit(address) for each in inline if (address := each.attrGet("href") or each.attrGet("src")))
    return [
        ((page.parent / unquote(address.path)).resolve() if address.path else page, unquote(address.fragment))
        for address in addresses
        if not address.scheme
    ]


def anchors(page):
    """As GitHub makes them from headings."""
    parsed = tokens(page)
    headings = (parsed[index + 1].content for index, token in enumerate(parsed) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    broken = [
        (file, anchor) for file, anchor in links(page) if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_every_page_is_within_two_links_of_the_readme():
    near = {file for file, _ in links(ROOT / "README.md") if file.suffix == ".md"}
    near |= {file for page in near for file, _ in links(page)}
    assert {page.resolve() for page in PAGES if page.parent.name != "generated"} - near == set()
