from collections import Counter
from hashlib import shake_256
from types import SimpleNamespace

import pytest

from waterskin.rules.model.dice import Dice, faces_of
from waterskin.rules.refusal import NotAllowed


def test_the_function_is_pinned_for_good():
    """Each die is eight bytes of SHAKE-256 over `seed|hour|member|purpose|count`, big-endian, modulo its sides."""
    dice = Dice(seed=7, clock=SimpleNamespace(hour=49))
    for count in (0, 1):
        digest = shake_256(b"7|49|ayla|insanity|%d" % count).digest(24)
        faces = [int.from_bytes(digest[start : start + 8], "big") % 100 + 1 for start in (0, 8, 16)]
        assert dice.roll("insanity", 3, 100, who="ayla").faces == faces
        assert faces_of(7, 49, "ayla", "insanity", count, 1, 100) == faces[:1]


def test_one_members_rolls_never_shift_anothers():
    alone, in_company = Dice(7), Dice(7)
    in_company.roll("save", 1, 20, who="bren")
    assert alone.roll("save", 9, 20, who="ayla") == in_company.roll("save", 9, 20, who="ayla")


def test_faces_are_fair():
    counts = Counter(Dice(seed).roll("test", 1, 6).total for seed in range(6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5  # chi-squared, p = 0.001


def test_faces_from_the_table_come_first_and_the_server_rolls_the_rest():
    dice = Dice(7)
    dice.use([6, 5, 4])
    assert dice.roll("first", 2, 6, bonus=1).total == 12
    assert dice.roll("second", 2, 6).faces == [4, Dice(7).roll("second", 2, 6).faces[1]]


def test_an_impossible_face_is_refused():
    dice = Dice(7)
    dice.use([7])
    with pytest.raises(NotAllowed, match="1d6, which can't show 7"):
        dice.roll("test", 1, 6)
