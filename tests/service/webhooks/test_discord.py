import re

import msgspec
import pytest

from tests.support.table import Table
from waterskin.party import Event
from waterskin.service.webhooks.discord import report

NAMES = [
    "@everyone",
    "@here",
    "<@123456789012345678>",
    "<@&123456789012345678>",
    "**bold** _it_ ~~no~~ ||secret|| `code`",
    "[click](https://example.org)",
    "discord.gg/invite",
    ":skull:",
    "Ayla\n# Heading\n> quote",
    "back\\slash\\",
]


def thirsty(names, days):
    table = Table("dragon107", members=[{"name": name, "stats": {"con": 12}} for name in names])
    return msgspec.convert(table.advance(days=days), list[Event])


def as_shown(content):
    return re.sub(r"\\(\W|_)", r"\1", content).replace("\u200b", "")


def test_a_days_report_has_its_events_and_who_is_unwell():
    events = thirsty(["Ayla"], days=2)
    heading, *lines = as_shown(report("Salt Road", events)["content"]).splitlines()
    (ayla,) = events[-1].data["unwell"]
    assert heading == "**Salt Road**, days 1 to 2"
    assert lines == [*(f"• {event.text}" for event in events), f"◦ Ayla ({ayla['severity']}): {ayla['summary']}"]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text(name):
    message = report(name, thirsty([name], days=2))
    heading, *lines = message["content"].splitlines()
    assert message["allowed_mentions"] == {"parse": []}
    assert all(line.startswith(("• ", "◦ ")) for line in lines)
    for line in (heading.removeprefix("**").replace("**, days", ", days"), *lines):
        assert not re.search(r"[\\*_~`|\[\]<>/#]|:\S|@\w|@&", re.sub(r"\\.", " ", line)), line
    assert " ".join(name.split()) in as_shown(heading)


@pytest.mark.parametrize("name", ["Soldier", "*" * 190, "🐪" * 190])
def test_a_long_report_fits_and_keeps_the_latest_death(name):
    events = thirsty([f"{n} {name}" for n in range(100)], days=30)
    content = report(name, events)["content"]
    assert len(content.encode("utf-16-le")) // 2 <= 2000
    assert "Day 30 ends." in content
    assert [event.text for event in events if event.type == "member.died"][-1] in as_shown(content)
    assert re.search(r"…and [\d,]+ more lines", content.splitlines()[-1])
