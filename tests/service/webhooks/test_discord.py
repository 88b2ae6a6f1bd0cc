import asyncio
import json
import re

import msgspec
import pytest

from tests.service.webhooks.endpoint import Endpoint
from tests.support.table import Table
from waterskin.party import Event
from waterskin.party.secrets import event_for_players
from waterskin.service.webhooks.discord import report
from waterskin.service.webhooks.discord_api import post
from waterskin.service.webhooks.sender import WebhookSender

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


def journey(**route):
    return Table(
        "dnd5e-2014",
        members=[{"name": "Ayla", "stats": {"con": 12}}],
        supplies={"items": [{"item": "ration", "quantity": 30}]},
        conditions={"water_at_hand": True},
        calendar={"start": {"month": 6, "day": 1}},
        weather={"climate": {"high_f": 68, "low_f": 50, "spread_f": 0, "wet_days": 0}},
        route={"legs": [{"miles": 500}], **route},
    )


def told(events, *more):
    return as_shown(report("Salt Road", msgspec.convert(events, list[Event]), *more)["content"]).splitlines()


def test_a_days_report_has_its_events_and_who_is_unwell():
    events = thirsty(["Ayla"], days=2)
    heading, *lines = as_shown(report("Salt Road", events)["content"]).splitlines()
    (ayla,) = events[-1].data["unwell"]
    assert heading == "**Salt Road**, days 1 to 2"
    news = [f"• {event.text}" for event in events if not event.quiet]
    assert lines == [*news, f"◦ Ayla ({ayla['severity']}): {ayla['summary']}"]


def test_a_day_on_the_road_tells_its_date_and_miles_and_each_days_weather_once():
    table = journey()
    first, second = table.advance(days=1), table.advance(days=1)
    assert [line.partition(":")[0] for line in told(first) if "°F" in line] == ["• Weather", "• Weather for day 2"]
    heading, evening, tomorrow = told(second)
    _, weather, _ = told(second, ["day.ended"])
    assert heading == "**Salt Road**, day 2 (2 June)"
    assert re.match("• Weather: .*68 °F", weather)
    assert re.match("• Day 2 ends.*24 miles.*ate.*food for 28 days", evening)
    assert re.match("• Weather for day 3", tomorrow)


@pytest.mark.parametrize(("units", "distance"), [("imperial", "144 miles"), ("metric", "231.7 kilometres")])
def test_a_run_of_quiet_days_is_one_line_and_rolls_that_changed_nothing_are_none(units, distance):
    events = journey(navigator={"member": "ayla", "bonus": 20}).advance(days=7)
    assert sum(event["quiet"] for event in events) >= 7
    heading, folded, _, evening, _ = told(events, None, units)
    assert heading == "**Salt Road**, days 1 to 7 (until 7 June)"
    assert folded == f"• Days 1 to 6 bring nothing new. The party covers {distance}."
    assert evening.startswith("• Day 7 ends.")


def test_a_report_of_several_days_tells_the_weather_of_the_last_and_the_next():
    table = journey()
    table.do("set-routine", routine=[{"do": {"type": "note", "text": "We strike camp."}}])
    lines = told(table.advance(days=3))
    assert lines.count("> Note: We strike camp.") == 3
    assert [line.partition(":")[0] for line in lines if "°F" in line] == [
        "• Weather for day 3",
        "• Weather for day 4",
    ]


def test_a_secret_routes_miles_stay_out_of_the_fold():
    events = msgspec.convert(journey(secret=True).advance(days=7), list[Event])
    assert "mile" not in report("Salt Road", [event_for_players(event) for event in events])["content"]


def test_a_change_at_midnight_is_headed_with_the_day_that_begins():
    table = journey()
    table.advance(days=2)
    assert told(table.do("note", text="We strike camp.")) == ["**Salt Road**, day 3", "> Note: We strike camp."]


def test_only_the_wanted_types_are_told_and_a_death_at_midnight_keeps_its_day():
    table = Table("dnd5e-2024", members=[{"name": "Ayla", "stats": {"con": 12}}], conditions={"food_at_hand": True})
    assert report("Salt Road", msgspec.convert(table.advance(days=1), list[Event]), ["member.died"]) is None
    heading, death = told(table.advance(days=9), ["member.died"])
    assert heading == "**Salt Road**, day 6"
    assert "Ayla" in death


@pytest.mark.parametrize(
    ("status", "answer", "words", "gone", "rejected"),
    [
        (
            400,
            {"code": 220001, "message": "A forum needs a thread"},
            "A forum needs a thread. .*thread_id=",
            True,
            False,
        ),
        (
            400,
            {"code": 200000, "message": "Blocked by moderation"},
            "400: Blocked by moderation",
            False,
            True,
        ),
        (404, {"code": 10015, "message": "Unknown Webhook"}, "404: Unknown Webhook", True, False),
        (403, {"message": "Not in the form of Discord's errors"}, r"^It answered 403\.$", False, False),
        (500, {"code": 0, "message": "Only a refusal is read"}, r"^It answered 500\.$", False, False),
    ],
)
def test_discords_refusals_are_told_in_its_words(status, answer, words, gone, rejected):
    with Endpoint(status, json.dumps(answer).encode()) as endpoint:
        url = f"http://127.0.0.1:{endpoint.server_port}/api/webhooks/1/token?thread_id=7"
        outcome = asyncio.run(post(WebhookSender(["127.0.0.1/32"]), url, b"{}", {"user-agent": "Waterskin"}))
    assert re.search(words, outcome.error)
    assert (outcome.gone, outcome.rejected) == (gone, rejected)
    ((path, headers),) = endpoint.requests
    assert path == "/api/v10/webhooks/1/token?thread_id=7&wait=true"
    assert re.fullmatch(r"DiscordBot \(\w+:\S+, [\d.]+\)", headers["user-agent"])


def test_a_429_is_waited_out_for_as_long_as_its_body_says():
    answer = {"message": "You are being rate limited.", "retry_after": 64.57, "global": False}
    with Endpoint(429, json.dumps(answer).encode()) as endpoint:
        url = f"http://127.0.0.1:{endpoint.server_port}/api/webhooks/1/token"
        outcome = asyncio.run(post(WebhookSender(["127.0.0.1/32"]), url, b"{}", {}))
    assert (outcome.retry_after, outcome.gone, outcome.rejected) == (64.57, False, False)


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
    assert [event.text for event in events if event.type == "day.ended" and not event.quiet][-1] in as_shown(content)
    assert [event.text for event in events if event.type == "member.died"][-1] in as_shown(content)
    assert re.search(r"…and [\d,]+ more lines", content.splitlines()[-1])
