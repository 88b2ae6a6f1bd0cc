"""The formula parser: what people type, what is refused, and fuzzing."""

from collections import Counter
from fractions import Fraction
from math import floor
from random import Random

import pytest

from waterskin.rules.model.dice import Dice
from waterskin.rules.refusal import Invalid
from waterskin.rules.rulesets.custom.formula import Roller, parse, parse_comparisons

VALUES = {"con": 13, "con_save": -2, "count": 3, "müde": 1}


def roll(text, *faces):
    dice = Dice(1)
    dice.use(faces, only=True)
    return parse(text, VALUES, "here", dice=True).roll(VALUES, Roller(dice, "a", "test", "Test")), dice.report()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (3, 3),
        (2.9, 2),
        (1e-7, 0),
        ("+3", 3),
        ("8 + 2 * count", 14),
        ("8+2*COUNT", 14),
        ("8 + count \N{MULTIPLICATION SIGN} 2", 14),
        ("8 + 2 x count", 14),
        ("0.5 * con", 6),
        ("con / 2 - 5", 1),
        ("con / 13", 1),
        ("-0.5 * con", -7),
        ("0.5 * con + 0.5 * count", 8),
        ("0.1 * con + 0.7", 2),
        ("1 \N{MINUS SIGN} Con Save", 3),
        ("con - con + Müde", 1),
    ],
)
def test_a_formula_is_summed_exactly_and_then_rounded_down(text, value):
    assert parse(text, VALUES, "here").value(VALUES) == value


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("d20 + con_save", [11], 9),
        ("2D6 + 1d4 - 1", [3, 4, 2], 8),
        ("-1d4", [3], -3),
        ("3 * 1d4", [2], 6),
        ("1d6 / 2", [5], 2),
        ("d%", [100], 100),
        ("2d6!", [6, 2, 6, 1], 15),
        ("1d4!", [4] * 11, 44),
    ],
)
def test_dice(text, faces, total):
    assert roll(text, *faces)[0] == total


def test_a_plain_roll_is_recorded_with_its_bonus():
    _, (record,) = roll("1d20 + con / 2 - 5", 7)
    assert (record.dice, record.faces, record.bonus, record.total) == ("1d20", [7], 1, 8)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1d20 + cno_save", "Did you mean `con_save`"),
        ("1 +", "is missing"),
        (" ", "is missing"),
        ("2 ** 99", "is missing"),
        ("2 con", "isn't a number, a name or dice"),
        ("1e9", "isn't a number"),
        ("(con - 10) / 2", "no brackets"),
        ("__import__", "isn't a number"),
        ("con * count", "only by a number"),
        ("1 / 0", "divide only by a number"),
        ("2 / con", "divide only by a number"),
        ("11d6 + 10d6", "21 dice"),
        ("0d6", "can't be rolled"),
        ("1d1!", "can't be rolled"),
        ("1d101", "can't be rolled"),
        ("1000 * 1001", "at most 1,000,000"),
        ("1+" * 100 + "1", "201 characters"),
    ],
)
def test_a_mistake_names_its_place_and_its_cause(text, reason):
    with pytest.raises(Invalid, match=reason) as fault:
        parse(text, VALUES, "here", dice=True)
    assert fault.value.field == "here"


@pytest.mark.parametrize(
    ("text", "holds"),
    [("con / 2 > 6", True), ("con = 13 AND count < 3", False), ("con != 12 and count ≤ 3", True), ("1 >= 2", False)],
)
def test_comparisons_are_not_rounded(text, holds):
    assert all(each.holds(VALUES) for each in parse_comparisons(text, VALUES, "here")) is holds


def test_random_sums_come_to_what_their_terms_do():
    random = Random(1)
    for _ in range(1000):
        text, total = "", Fraction()
        for _ in range(random.randint(1, 8)):
            sign, hundredths, name = random.choice([1, -1]), random.randrange(1000), random.choice([*VALUES, None])
            parts = [f"{hundredths // 100}.{hundredths % 100:02}", *([name] if name else [])]
            text += random.choice(["", " "]).join(["", "+-"[sign < 0], "*".join(random.sample(parts, len(parts)))])
            total += sign * Fraction(hundredths, 100) * VALUES.get(name, 1)
        assert parse(text, VALUES, "here").value(VALUES) == floor(total), text


def test_any_text_is_refused_or_can_be_rolled_and_said():
    pieces = [
        *"0123456789dD+-*/!%. x(<>=_\n\0",
        " and ",
        "con",
        "count",
        "²",
        "٣",
        "İ",
        "ß",
        "\ud800",
        "9" * 90,
        ".0001",
    ]
    random, outcomes = Random(2), Counter()
    for _ in range(20_000):
        text = "".join(random.choices(pieces, k=random.choice([1, 2, 3, 4, 5, 8, 40])))
        try:
            if random.random() < 0.2:
                assert all(
                    each.say(str) and each.holds(VALUES) in (0, 1) for each in parse_comparisons(text, VALUES, "")
                )
                continue
            formula = parse(text, VALUES, "here", dice=True)
        except Invalid:
            outcomes["refused"] += 1
            continue
        total = formula.roll(VALUES, Roller(Dice(1), "a", "test", "Test"))
        assert type(total) is int
        assert abs(total) <= 10**9
        assert formula.say(str)
        outcomes["rolled"] += 1
    assert min(outcomes["rolled"], outcomes["refused"]) > 1000
