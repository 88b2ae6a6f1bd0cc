"""Dividing what there is among those who want it."""

from collections.abc import Sequence

from waterskin.rules.amounts import ONE, Amount


def share_in_order(pool: Amount, wants: Sequence[Amount], have: Sequence[Amount]) -> list[Amount]:
    """What each gets when the first are filled first."""
    shares = []
    for want, had in zip(wants, have, strict=True):
        shares.append(min(want - had, pool))
        pool -= shares[-1]
    return shares


def share_evenly(pool: Amount, wants: Sequence[Amount], have: Sequence[Amount]) -> list[Amount]:
    """What each gets when the worst off are raised first, until all have the same share of what they want."""
    lacks = [want - had for want, had in zip(wants, have, strict=True)]
    if pool >= sum(lacks):
        return lacks
    level, whole = pool, 0  # everybody in `raised` ends with level / whole of their want
    raised: list[int] = []
    for index in sorted((i for i, lack in enumerate(lacks) if lack), key=lambda i: have[i] * ONE // wants[i]):
        if raised and have[index] * whole >= level * wants[index]:
            break
        raised.append(index)
        level += have[index]
        whole += wants[index]
    shares = [0] * len(wants)
    for index in raised:
        shares[index] = min(max(wants[index] * level // whole - have[index], 0), pool)
        pool -= shares[index]
    # Shares round down. Handing out the last few quanta lets a line end at 0, not at an invisible crumb.
    rest = share_in_order(pool, lacks, shares)
    return [share + more for share, more in zip(shares, rest, strict=True)]
