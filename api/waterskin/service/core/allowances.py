"""Limits on what members' tokens add to the journal, where their events never displace the game master's.

The journal has no gaps, so players' events can't be dropped from among the others. Instead they don't count toward the
number of events that is kept, and these limits stop the journal from growing without end.
"""

from math import ceil

from waterskin.rules.phrases import counted
from waterskin.rules.refusal import NotAllowed
from waterskin.service.record import MOST_PLAYERS_EVENTS, Allowance, Record

EVENTS_A_DAY = 200  # for each member, however many tokens they have
_HOUR = 60 * 60
_DAY = 24 * _HOUR


def check(record: Record, member: str, now: float) -> None:
    """Call it before the action is played. A refusal that depended on the result would let a poor roll be retried."""
    allowance = record.allowances.get(member)
    if allowance and allowance.used >= EVENTS_A_DAY and now < allowance.until:
        raise NotAllowed(
            f"A player may add {EVENTS_A_DAY} entries to the journal in a real day, and you have used yours. "
            f"You can act again within {counted(ceil((allowance.until - now) / _HOUR), 'hour')}. "
            "Until then, the game master can act for you."
        )
    if record.players_events_kept() >= MOST_PLAYERS_EVENTS:
        raise NotAllowed(
            f"This journal holds {MOST_PLAYERS_EVENTS:,} entries by players, which is the limit. "
            "The game master can act for you, or export the party and import it, which starts the count again."
        )


def spend(record: Record, member: str, events: int, now: float) -> None:
    """A request that tells nothing counts as one event, since it may still store a snapshot or a receipt."""
    record.allowances = {id: each for id, each in record.allowances.items() if now < each.until}
    record.allowances.setdefault(member, Allowance(until=now + _DAY)).used += max(events, 1)
