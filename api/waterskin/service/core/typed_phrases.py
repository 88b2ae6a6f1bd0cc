"""Finding what users typed that could read as the server's words once an event's text quotes it.

An event's text is one plain string, so a Discord report finds the names in it by looking for the party's own strings.
"""

import re
from collections.abc import Iterable

import msgspec
from msgspec import Raw

from waterskin.service.common.bodies import as_utf8
from waterskin.service.record import Record

_MOST_FORMER = 200
_LONGEST = 500  # Only a note is longer, and a report sets every note apart.
_JSON_STRING = re.compile(rb'"[^"\\]*(?:\\.[^"\\]*)*"')
# One or two plain words can't make a sentence that passes, so most names are left as they are. Nor can such a
# name as the route stores it for the day's summary, like "in the hills".
_PLAIN_NAME = re.compile(r"(?:(?:in|on|at) (?:the )?)?[\w'\u2019-]*(?:\.[\w-]+)*(?: [\w'\u2019-]+)?")
# These are drawn as blanks, or reverse the text after them, but Python doesn't count them as white space.
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\u202a-\u202e\u2066-\u2069]")


def one_line(text: str) -> str:
    return " ".join(_BLANKS.sub(" ", text).split())


def phrases_of(record: Record, attachments: Iterable[str] = ()) -> list[str]:
    """All that the party's undelivered events may quote."""
    return [*_phrases(_strings(record.party) | _strings_in(attachments)), *record.former_phrases]


def remember_former(
    record: Record, old_party: Raw, body: bytes, caught_up: bool, removed: list[str], attachments: Iterable[str]
) -> None:
    """Keeps the phrases that a change's events may quote but the party no longer holds, like a removed line's name."""
    gone = (_strings(old_party) | _strings(as_utf8(body))) - _strings(record.party)
    if removed:
        gone = (gone | _strings_in(removed)) - _strings_in(attachments)
    earlier = [] if caught_up else record.former_phrases
    record.former_phrases = [*dict.fromkeys([*earlier, *_phrases(gone)])][-_MOST_FORMER:]


def _strings(json: bytes | Raw) -> set[bytes]:
    return set(_JSON_STRING.findall(bytes(json)))


def _strings_in(attachments: Iterable[str]) -> set[bytes]:
    return _strings("".join(attachments).encode())


def _phrases(strings: set[bytes]) -> list[str]:
    texts = map(one_line, msgspec.json.decode(b"[%b]" % b",".join(strings), type=list[str]))
    return sorted({text for text in texts if len(text) <= _LONGEST and not _PLAIN_NAME.fullmatch(text)})
