"""The ways in which a request is turned down. Each carries a sentence that names the cause and the cure."""

import re


class Refusal(Exception):
    """A request was turned down, and nothing changed."""

    def in_plain_words(self) -> str:
        """For the journal: without the field that a program sent, or the advice on what to send instead."""
        sentences = re.split(r"(?<=[.?]) ", re.sub(r"^`[^`]*`: ", "", str(self)))
        text = " ".join([sentences[0], *(each for each in sentences[1:] if "`" not in each)]).replace("`", "")
        return f"{text[:1].upper()}{text[1:].rstrip('.?')}."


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
