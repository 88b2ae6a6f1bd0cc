"""Formulas such as `1d20 + con - 0.5 * count`. One is only ever a sum, so it can't run code or take long."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from fractions import Fraction
from math import lcm
from operator import eq, ge, gt, le, lt, ne
from typing import NamedTuple, Protocol, TypeAlias

from waterskin.rules.input.words import hint
from waterskin.rules.model.dice import Dice
from waterskin.rules.refusal import Invalid

MOST_CHARACTERS = 200
MOST_DICE = 20
MOST_SIDES = 100
MOST_EXPLOSIONS = 10
LARGEST = 1_000_000  # of a number in a formula, a stat and a track
_LARGEST_RESULT = 1_000_000_000

Number: TypeAlias = int | Fraction
Label: TypeAlias = Callable[[str], str]

_WORD = r"[^\W\d_]\w*"
_FACTOR = re.compile(
    rf"(?P<dice>[0-9]*) ?d(?P<sides>[0-9]+|%)(?P<explodes>!?)"
    rf"|(?P<number>[0-9]+(?:\.[0-9]+)?|\.[0-9]+)"
    rf"|(?P<name>{_WORD}(?: {_WORD})*)"
)
_TIMES = re.compile(r"\N{MULTIPLICATION SIGN}|(?<=[0-9]) ?x(?=[ 0-9])")
_MINUS = re.compile(r"[\N{MINUS SIGN}\N{EN DASH}]")
_COMPARISONS: dict[str, tuple[Callable[[Number, Number], bool], str]] = {
    ">=": (ge, "is at least"),
    "<=": (le, "is at most"),
    "!=": (ne, "isn't"),
    "==": (eq, "is"),
    ">": (gt, "is over"),
    "<": (lt, "is under"),
    "=": (eq, "is"),
}
_COMPARISON = re.compile(f"({'|'.join(_COMPARISONS)})")


class Values(Protocol):
    """What the names in a formula stand for."""

    def __getitem__(self, name: str, /) -> Number: ...


class Throw(NamedTuple):
    """Some like dice. One that explodes is rolled again, and added, whenever it shows its highest face."""

    number: int
    sides: int
    explodes: bool


class Term(NamedTuple):
    """A number, alone or times one name or one throw."""

    factor: Number
    of: str | Throw | None


class Roller(NamedTuple):
    """Who rolls a formula's dice, and what for."""

    dice: Dice
    who: str
    purpose: str
    label: str


class Formula:
    """A sum of terms, rounded down. It is kept over one denominator, so that it is exact and mostly whole numbers."""

    def __init__(self, terms: list[Term]) -> None:
        self.terms = terms
        self._denominator = lcm(*(term.factor.denominator for term in terms))
        scaled = [(of, int(factor * self._denominator)) for factor, of in terms]
        self._constant = sum(factor for of, factor in scaled if of is None)
        self.throws = [(of, factor) for of, factor in scaled if isinstance(of, Throw)]
        self.names: Counter[str] = Counter()
        for of, factor in scaled:
            if isinstance(of, str):
                self.names[of] += factor
        self._fixed = self._whole(self._constant)
        # A plain roll is one throw and a bonus, so its record can show the total and the target as the table sees them.
        self._plain = [(throw.explodes, factor) for throw, factor in self.throws] == [(False, self._denominator)]

    def exactly(self, values: Values) -> Number:
        """Not rounded, and without its dice."""
        return self._sum(values) if self._denominator == 1 else Fraction(self._sum(values), self._denominator)

    def value(self, values: Values) -> int:
        """Without its dice."""
        return self._whole(self._sum(values)) if self.names else self._fixed

    def roll(self, values: Values, roller: Roller, target: int | None = None) -> int:
        dice, who, purpose, label = roller
        if self._plain:
            (number, sides, _), bonus = self.throws[0][0], self.value(values)
            return dice.roll(purpose, number, sides, who=who, bonus=bonus, target=target, label=label).total
        total = self._sum(values)
        for (number, sides, explodes), factor in self.throws:
            for _ in range(1 + MOST_EXPLOSIONS):
                roll = dice.roll(purpose, number, sides, who=who, label=label)
                total += factor * roll.total
                if not (explodes and (number := roll.faces.count(sides))):
                    break
        return self._whole(total)

    def _sum(self, values: Values) -> Number:
        total: Number = self._constant
        for name, factor in self.names.items():
            total += factor * values[name]
        return total

    def _whole(self, total: Number) -> int:
        whole = total // self._denominator
        return whole if abs(whole) < _LARGEST_RESULT else _LARGEST_RESULT if whole > 0 else -_LARGEST_RESULT

    def is_never_positive(self) -> bool:
        """Whatever its dice show, and whatever its names stand for."""
        return not self.names and all(term.factor <= 0 for term in self.terms)

    def negated(self) -> "Formula":
        return Formula([Term(-factor, of) for factor, of in self.terms])

    def say(self, label: Label) -> str:
        """As a sentence gives it, with labels in place of names."""
        text = " ".join(
            f"{'-' if factor < 0 else '+'} {_say_term(max(factor, -factor), of, label)}" for factor, of in self.terms
        )
        return text[2:] if text.startswith("+") else f"-{text[2:]}"


def _say_term(factor: Number, of: str | Throw | None, label: Label) -> str:
    figure = f"{float(factor):,.6f}".rstrip("0").rstrip(".")
    if of is None:
        return figure
    what = label(of) if isinstance(of, str) else f"{of.number}d{of.sides}{' (exploding)' * of.explodes}"
    if factor.numerator == 1:
        return what if factor == 1 else f"{what} / {factor.denominator}"
    return f"{figure} \N{MULTIPLICATION SIGN} {what}"


class Comparison(NamedTuple):
    """Two formulas set against each other, without rounding."""

    left: Formula
    sign: str
    right: Formula

    def holds(self, values: Values) -> bool:
        return _COMPARISONS[self.sign][0](self.left.exactly(values), self.right.exactly(values))

    def say(self, label: Label) -> str:
        return f"{self.left.say(label)} {_COMPARISONS[self.sign][1]} {self.right.say(label)}"


def is_name(text: str) -> bool:
    """Whether a formula would read this as a name."""
    return bool((match := _FACTOR.fullmatch(text)) and match["name"])


def parse(typed: float | str, names: Collection[str], at: str, *, dice: bool = False) -> Formula:
    """The formula that was typed. It may use `names`, and `at` is its place, for the error."""
    if not isinstance(typed, str):
        return Formula([Term(Fraction(str(typed)), None)])
    text = _plain_text(typed, at)
    if set(text) & set("()[]"):
        raise Invalid("a formula has no brackets. Multiply them out, as in `0.5 * con - 5`.", at)
    parts = re.split("([-+])", text if text.startswith(("-", "+")) else f"+{text}")[1:]
    terms = [_term(sign, part, names, at) for sign, part in zip(parts[::2], parts[1::2], strict=True)]
    thrown = sum(term.of.number for term in terms if isinstance(term.of, Throw))
    if thrown and not dice:
        raise Invalid("dice may stand only in a roll, a change or a find.", at)
    if thrown > MOST_DICE:
        raise Invalid(f"that is {thrown:,} dice, and a formula may have {MOST_DICE}.", at)
    return Formula(terms)


def parse_comparisons(typed: str, names: Collection[str], at: str) -> list[Comparison]:
    """`damage >= hp and level < 3`."""
    text = _plain_text(typed, at).replace("\N{GREATER-THAN OR EQUAL TO}", ">=")
    comparisons = []
    for each in text.replace("\N{LESS-THAN OR EQUAL TO}", "<=").split(" and "):
        if len(parts := _COMPARISON.split(each)) != 3:
            raise Invalid("compare two formulas with <, <=, =, !=, >= or >, and join comparisons with `and`.", at)
        comparisons.append(Comparison(parse(parts[0], names, at), parts[1], parse(parts[2], names, at)))
    return comparisons


def _plain_text(typed: str, at: str) -> str:
    if len(typed) > MOST_CHARACTERS:
        raise Invalid(f"that is {len(typed):,} characters, and a formula may have {MOST_CHARACTERS}.", at)
    return _MINUS.sub("-", _TIMES.sub("*", " ".join(typed.lower().split())))


def _term(sign: str, text: str, names: Collection[str], at: str) -> Term:
    factor: Number = -1 if sign == "-" else 1
    of: str | Throw | None = None
    parts = re.split("([*/])", f"*{text}")[1:]
    for operator, part in zip(parts[::2], parts[1::2], strict=True):
        read = _factor(part.strip(), names, at)
        if operator == "/" and (isinstance(read, str | Throw) or not read):
            raise Invalid("a formula can divide only by a number other than 0.", at)
        if not isinstance(read, str | Throw):
            factor = Fraction(factor, read) if operator == "/" else factor * read
        elif of is None:
            of = read
        else:
            raise Invalid("a name or dice can be multiplied only by a number, as in `2 * count`.", at)
    if not -LARGEST <= factor <= LARGEST:
        raise Invalid(f"a number in a formula may be at most {LARGEST:,}.", at)
    return Term(factor, of)


def _factor(text: str, names: Collection[str], at: str) -> Number | str | Throw:
    if not (match := _FACTOR.fullmatch(text)):
        fault = f"{text[:60]!r} isn't a number, a name or dice" if text else "a number, a name or dice is missing"
        raise Invalid(f"{fault}. A formula is a sum, such as `1d20 + 2 * count - 1`.", at)
    if match["number"]:
        return int(text) if text.isdigit() else Fraction(text)
    if match["name"]:
        if (name := match["name"].replace(" ", "_")) not in names:
            raise Invalid(f"{text[:60]!r} isn't a name that can stand here. {hint(name, names)}", at)
        return name
    throw = Throw(int(match["dice"] or 1), int(match["sides"].replace("%", "100")), bool(match["explodes"]))
    if not (throw.number and 2 <= throw.sides <= MOST_SIDES):
        raise Invalid(f"{text[:60]!r} can't be rolled. Roll at least one die, of 2 to {MOST_SIDES} sides.", at)
    return throw
