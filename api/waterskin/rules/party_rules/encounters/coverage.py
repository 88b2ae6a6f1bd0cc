"""Which dice a table's rows call for, and which totals they leave out."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from waterskin.rules.party_rules.encounters.shapes import EncounterRow
from waterskin.rules.party_rules.encounters.throws import Throw, throw_of
from waterskin.rules.phrases import listed

USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100, 1000)


def likely_dice(rows: Sequence[EncounterRow]) -> Throw | None:
    """It goes by the least and the most, so 2 to 16 is 2d8. None if no dice have so many sides."""
    least, most = min(row.low for row in rows), max(row.last for row in rows)
    if (least, most) == (11, 66) and all(1 <= end % 10 <= 6 for row in rows for end in (row.low, row.last)):
        return throw_of("d66")
    if 1 < least <= 5 and most % least == 0 and most // least in USUAL_SIDES[1:]:
        return throw_of(f"{least}d{most // least}")
    if least == 1 or (least > 1 and most in USUAL_SIDES):
        return throw_of(f"1d{most}")
    return throw_of(f"1d{most - least + 1}{least - 1:+}")


def gaps(rows: Sequence[EncounterRow], throw: Throw) -> str:
    """The totals that no row has, such as `4 and 7 to 9`. Empty if there are none."""
    totals, covered, missing = throw.totals(), 0, []
    for low, high in [*sorted((row.low, row.last) for row in rows), (totals[-1] + 1, totals[-1] + 1)]:
        if left_out := totals[covered : bisect_left(totals, low)]:
            missing.append(span(left_out[0], left_out[-1]))
        covered = max(covered, bisect_right(totals, high))
    return listed(missing)


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"
