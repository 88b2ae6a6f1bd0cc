"""Members as people paste them, one to a line, read under a game's rules."""

import re
from typing import Annotated, Any

from msgspec import Meta, Struct

from waterskin.party.joining import NewMember, stats_warnings
from waterskin.party.pasted_lines import Pasted, take_apart
from waterskin.rules.input.fields import MOST_MEMBERS, varies
from waterskin.rules.input.form import Form
from waterskin.rules.input.reading import read
from waterskin.rules.input.words import Vocabulary, comparable, hint
from waterskin.rules.model.companies import head_count
from waterskin.rules.model.dice import Dice
from waterskin.rules.model.member import Member
from waterskin.rules.phrases import capitalised, listed
from waterskin.rules.refusal import Invalid, NotAllowed, Refusal, TooMuch
from waterskin.rules.registry import RULESET_WORDS, RULESETS
from waterskin.rules.seam.action import Calculator
from waterskin.rules.seam.ruleset import Ruleset

MOST_PASTED = 100  # lines
LONGEST_LINE = 200
HIGHEST_MODIFIER = 7  # A larger number without a sign is a score.

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")  # in the order of a stat block
# What sheets have, whether or not a game's rules of survival use it.
_SHEET_WORDS = {
    **dict(zip(("Strength", "Dexterity", "Constitution"), ABILITIES[:3], strict=True)),
    **dict(zip(("Intelligence", "Wisdom", "Charisma"), ABILITIES[3:], strict=True)),
    **dict.fromkeys(("hp", "Hit points"), "max_hp"),
    **dict.fromkeys(("ac", "Armor class", "Armour class"), "ac"),
    **dict.fromkeys(("lvl", "lv"), "level"),
    "fort": "fortitude",
    "Survival": "survival",
    "Speed": "speed",
    "Perception": "perception",
    "Weight": "weight_lb",
}
_STANDS_FOR = {"con": "end"}


class ReadMember(Struct):
    """One line, and what was made of it."""

    typed: str
    text: Annotated[str, Meta(description="How it was read, or why it couldn't be.")]
    member: Annotated[dict[str, Any] | None, Meta(description="Ready to be a new member. Null if it can't be read.")]
    ordinary: Annotated[bool, Meta(description="It gave no stats, so they are an ordinary person's or animal's.")]


class ReadMembers(Struct):
    """In the order in which they were given, without the blank lines."""

    lines: list[ReadMember]


class MembersQuestion(Calculator, kw_only=True):
    """Reads members as people write them, one to a line: `Ayla, Con 14, Wis 16`, `Bren 12`, `2 mules`, `40 sailors`."""

    ruleset: Annotated[Any, varies("ruleset", "The rules whose stats the lines give.")]
    options: Annotated[Any, varies("options", "Their options, which matter for house rules.")] = {}
    text: Annotated[str, Meta(max_length=MOST_PASTED * LONGEST_LINE, description=f"At most {MOST_PASTED} lines.")]

    calculator = "read"
    example = {"ruleset": "dnd5e-2024", "text": "Ayla, Con 14, Wis 16\nBren 12\n2 mules\n40 sailors"}

    def calculate(self, dice: Dice) -> ReadMembers:
        reader = _Reader(RULESETS[RULESET_WORDS.pick(self.ruleset, "ruleset")].from_options(self.options, "options"))
        lines = [line.strip() for line in self.text.splitlines() if re.search(r"\w", line)]
        if len(lines) > MOST_PASTED:
            raise TooMuch(f"That is over {MOST_PASTED} lines. Take it in steps, or count them, as in: 40 sailors.")
        return ReadMembers([reader.read(line) for line in lines])


class _Reader:
    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        own = getattr(rules.stats_type, "form", Form()).labels
        usual = {stat: word for word, stat in _SHEET_WORDS.items()}
        self._labels = {
            stat: (own.get(stat) or usual.get(stat) or capitalised(stat.replace("_", " "))).partition(",")[0]
            for stat in rules.stats.names()
        }
        other_names = _SHEET_WORDS | {label: stat for stat, label in self._labels.items()}
        self._words = Vocabulary([*self._labels, *_SHEET_WORDS.values()], other_names)
        self._names: set[str] = set()
        self._heads = 0

    def read(self, line: str) -> ReadMember:
        try:
            if len(line) > LONGEST_LINE:
                raise NotAllowed("It is too long. Put one member on each line.")
            return self._member(line, take_apart(line, self._words))
        except Invalid as fault:
            stat = fault.field.rpartition(".")[2]
            why = f"{self._labels.get(stat) or capitalised(stat)}: {fault.reason}"
        except Refusal as refusal:
            why = str(refusal)
        return ReadMember(line, why.replace("`", ""), None, False)

    def _member(self, line: str, pasted: Pasted) -> ReadMember:
        self._check(pasted)
        stats, unused = self._stats(pasted)
        sent: dict[str, Any] = {"name": pasted.name, "kind": pasted.kind, "stats": stats}
        sent |= {"count": pasted.count} if pasted.count > 1 else {}
        new = read(sent, NewMember).completed(self._rules, (), "")
        self._names.add(comparable(pasted.name))
        self._heads += pasted.count
        who = head_count(pasted.count, pasted.name) if pasted.count > 1 else pasted.name
        sentences = [f"{who}: {self._figures(stats, pasted.kind)}."]
        sentences += stats_warnings(Member("new", new.name, new.stats, None))
        sentences += [f"Not used: {listed(unused)}."] if unused else []
        is_ordinary = bool(self._labels) and not stats
        return ReadMember(line, " ".join(sentences).replace("`", ""), sent, is_ordinary)

    def _check(self, pasted: Pasted) -> None:
        if pasted.count < 1 or self._heads + pasted.count > MOST_MEMBERS:
            raise NotAllowed(f"A line has at least one member, and a party at most {MOST_MEMBERS}.")
        if pasted.count == 1 and comparable(pasted.name) in self._names:
            raise NotAllowed(f"{pasted.name} is on an earlier line. Give another name, or a count, as in: 2 mules.")
        lists_names = not pasted.figures and any(each[0].isupper() for each in pasted.remarks)
        if lists_names or re.search(r" (and|&) [A-Z]", pasted.name):
            raise NotAllowed("That could be several members. Put each on a line of their own.")

    def _figures(self, stats: dict[str, Any], kind: str) -> str:
        given = ", ".join(f"{self._labels[stat]} {number}" for stat, number in stats.items())
        if not given:
            return f"an ordinary {kind}'s figures"
        return given if len(stats) == len(self._labels) else f"{given}, and otherwise an ordinary {kind}'s figures"

    def _stats(self, pasted: Pasted) -> tuple[dict[str, Any], list[str]]:
        """The stats that these rules have, and whatever else the line says."""
        stats: dict[str, Any] = {}
        unused = list(pasted.remarks)
        for label, number in self._labelled(pasted):
            if (word := self._words.find(label)) is None:
                known = hint(label, self._labels) if self._labels else "Leave it out."
                raise NotAllowed(f'"{label} {number}" isn\'t a stat. {known}')
            stat = next((each for each in (word, f"{word}_mod", _STANDS_FOR.get(word)) if each in self._labels), None)
            if stat is None:
                unused.append(f"{label} {number}")
            elif stat in stats:
                raise NotAllowed(f"{self._labels[stat]} is given twice.")
            else:
                stats[stat] = _as_modifier(number) if stat.endswith("_mod") else _plain(number)
        return stats, unused

    def _labelled(self, pasted: Pasted) -> list[tuple[str, str]]:
        """A number alone is the game's first stat, and six are the abilities."""
        alone = [number for label, number in pasted.figures if not label]
        named = [figure for figure in pasted.figures if figure[0]]
        if not alone:
            return named
        if len(alone) == len(ABILITIES):
            return [*zip(map(str.title, ABILITIES), alone, strict=True), *named]
        if len(alone) > 1 or pasted.kind != "person":
            raise NotAllowed("Say what each number is, as in: Con 14. A count goes first, as in: 2 mules.")
        return [(next(iter(self._labels), "Con"), alone[0]), *named]


def _plain(number: str) -> int | str:
    """A sign is kept, since it tells a modifier from a score."""
    return int(number) if number.isdigit() else number


def _as_modifier(number: str) -> str:
    if not re.fullmatch("[+-]?[0-9]+", number):
        return number
    is_score = number.isdigit() and int(number) > HIGHEST_MODIFIER
    return f"{(int(number) - 10) // 2 if is_score else int(number):+}"
