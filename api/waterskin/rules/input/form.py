"""Hints for forms, where a Struct's own names and docs won't do for a game master. None is ever needed."""

from typing import Any, NamedTuple


class Form(NamedTuple):
    """A Struct's `form`. It is published in the Struct's JSON Schema, and its subclasses build on it."""

    title: str = ""  # of an action, on its button
    intro: str = ""  # in place of the docstring
    labels: dict[str, str] = {}  # by field; otherwise a label is the field's name
    notes: dict[str, str] = {}  # by field, in place of its description
    words: dict[str, str] = {}  # what to call the values of its choices
    rare: tuple[str, ...] = ()  # fields to fold away
    hidden: tuple[str, ...] = ()  # fields that are for programs alone
    ordered: tuple[str, ...] = ()  # lists of choices whose order matters
    # The effects that a member's `summary` leaves out, as phrases with `{}`, `{+}` or `{%}` for the value.
    # Each applies unless it is 0, false, null or its `usual`. Without this, every effect is shown by its label.
    penalties: dict[str, str] | None = None
    usual: dict[str, Any] = {}
    rationed: bool = False  # of supplies: short rations make them last longer

    def add_to(self, schema: dict[str, Any]) -> None:
        whole: dict[str, Any] = {"x-label": self.title, "x-note": self.intro, "x-words": self.words}
        whole |= {"x-rationed": self.rationed}
        schema |= {keyword: value for keyword, value in whole.items() if value}
        if self.penalties is not None:
            schema["x-penalties"] = self.penalties
        fields = schema["properties"]
        flags = {"x-rare": self.rare, "x-hidden": self.hidden, "x-ordered": self.ordered}
        hints = {"x-label": self.labels, "x-note": self.notes, "x-usual": self.usual}
        for keyword, values in (hints | {flag: dict.fromkeys(names, True) for flag, names in flags.items()}).items():
            for name, value in values.items():
                fields[name][keyword] = value
