"""Exact amounts: whole numbers of a quantum so small that nobody can see it."""

from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

Amount: TypeAlias = int

# Decimals, thirds, sevenths (a horse-skin) and 231sts (a cubic foot) all come out whole.
# Stored parties count in these, so changing it needs a new stored format.
ONE: Amount = 10**12 * 27 * 7 * 11
HALF: Amount = ONE // 2
# Less than this is what rounding leaves behind, not food.
CRUMB: Amount = ONE // 10**8


@lru_cache(maxsize=1024)
def exact(number: float) -> Amount:
    """The amount that a typed number means. Amounts read back to six decimals, so 0.333333 is a third."""
    typed = Fraction(str(number))
    simple = typed.limit_denominator(99)
    return round((simple if round(simple, 6) == typed else typed) * ONE)


@lru_cache(maxsize=4096)
def shown(amount: Amount) -> float:
    """An amount as it reads back: to six decimals, and whole where it is whole."""
    if not amount % ONE:
        return amount // ONE
    return rounded(amount / ONE)


def rounded(number: float) -> float:
    number = round(float(number), 6)
    return int(number) if number.is_integer() else number


def times(amount: Amount, factor: Amount) -> Amount:
    return amount * factor // ONE


def per(amount: Amount, divisor: Amount) -> Amount:
    return amount * ONE // divisor


def divide_up(dividend: int, divisor: int) -> int:
    return -(-dividend // divisor)


def divide_nearest(dividend: int, divisor: int) -> int:
    """Rules round halves up, which Python's `round` doesn't."""
    return (2 * dividend + divisor) // (2 * divisor)
