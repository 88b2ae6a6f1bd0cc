"""The ways in which a request is turned down. Each carries a sentence that names the cause and the cure."""

import re
from typing import NamedTuple

from waterskin.rules.phrases import capitalised

# A refusal begins with the field at fault. One that is passed on from a step or an order has that step's place first.
_FIELD = re.compile(r"`([^`]*)`: ")
_QUOTED = re.compile(r"`([^`]*)`")
_NAME = re.compile(r"[a-z]+([_-][a-z]+)*")


class Explanation(NamedTuple):
    field: str
    message: str
    mentions: dict[str, str]  # each name that the message quotes, and its words for it


def explained(refusal: str) -> Explanation:
    """Takes apart a refusal that was worded for programmers, so that a form can show it beside the field at fault."""
    field = ""
    while found := _FIELD.match(refusal):
        if not f".{field}".endswith(f".{found[1]}"):
            field = f"{field}.{found[1]}" if field else found[1]
        refusal = refusal[found.end() :]
    mentions = {name: f"“{_spoken(name)}”" for name in _QUOTED.findall(refusal)}
    return Explanation(field, capitalised(_QUOTED.sub(lambda found: mentions[found[1]], refusal)), mentions)


def _spoken(name: str) -> str:
    """A field or an action as a form would label it. Anything else, such as a formula, is to be typed as it stands."""
    return capitalised(re.sub("[_-]", " ", name)) if _NAME.fullmatch(name) else name


class Refusal(Exception):
    """A request was turned down, and nothing changed."""

    def in_plain_words(self) -> str:
        """For the journal: without the field that a program sent, or the advice on what to send instead."""
        sentences = re.split(r"(?<=[.?]) ", re.sub(r"^`[^`]*`: ", "", str(self)))
        text = " ".join([sentences[0], *(each for each in sentences[1:] if "`" not in each)]).replace("`", "")
        return f"{capitalised(text).rstrip('.?')}."


class Invalid(Refusal):
    """The input is malformed, out of range or has an unknown field."""

    def __init__(self, reason: str, field: str = "") -> None:
        super().__init__(reason, field)
        self.reason = reason
        self.field = field

    def __str__(self) -> str:
        return f"`{self.field}`: {self.reason}" if self.field else self.reason


class Missing(Refusal):
    """What the request is addressed to doesn't exist."""


class NotAllowed(Refusal):
    """The request makes sense, but not for this party as it stands."""


class TooMuch(Refusal):
    """The request is past a limit on size or work."""
