"""Applying a schedule's ticks. The commit that applies a tick also sets the next, so none applies twice."""

import logging
from contextlib import suppress
from itertools import islice, takewhile

from waterskin.party import Party, effort
from waterskin.party.actions import Advance
from waterskin.party.event_types import EVENT_TYPES
from waterskin.rules.input.fields import MOST_ADVANCE_DAYS
from waterskin.rules.model.event import PublicPart
from waterskin.rules.phrases import counted
from waterskin.rules.refusal import NotAllowed, Refusal, TooMuch
from waterskin.rules.seam.party_rule_protocols import interruption
from waterskin.rules.seam.scene import HOURS_IN_A_DAY
from waterskin.service.common.moments import moment
from waterskin.service.core.draft import Draft
from waterskin.service.core.playing import play
from waterskin.service.core.pool import Cost, Pool
from waterskin.service.core.repository import PartyRepository
from waterskin.service.record import DAMAGED, OWED, TICKS, HaltedTick, Schedule, existing_record
from waterskin.service.refusals import Busy, NoSuchParty
from waterskin.service.schedules.schedules import PAUSED, pause, paused_because
from waterskin.service.schedules.timing import tick_times_after
from waterskin.store.base import Due, Unavailable

log = logging.getLogger(__name__)

OUTAGE_SECONDS = 5 * 60
_TICKS_AT_ONCE = 20  # After so many, the party waits behind the others that are due.
_FAILED_PAUSE_SECONDS = 60
_HALTED = "the party has halted. The game master will take it from there"
CLOCK_SLACK_SECONDS = 5  # Machines that share a store may disagree by a little.


class Ticks:
    """Advances the parties whose schedules have fallen due."""

    def __init__(self, repository: PartyRepository, for_changes: Pool, for_long_ticks: Pool) -> None:
        self._repository = repository
        self._for_changes = for_changes
        self._for_long_ticks = for_long_ticks

    async def run(self, party_id: str) -> None:
        """Applies what is due, each tick as a change of its own. Calling it needlessly, or twice, does no harm."""
        try:
            for _ in range(_TICKS_AT_ONCE):
                if not await self._repository.work(party_id, self._tick):
                    break
        except NoSuchParty:
            await self._repository.reschedule(
                party_id, *(Due(queue, party_id, None) for queue in (TICKS, OWED, DAMAGED))
            )
        except (Unavailable, Busy):
            raise
        except Exception as error:
            trace = not isinstance(error, NotAllowed)
            log.error("Party %s can't tick, and is tried again in a minute. %s", party_id, error, exc_info=trace)
            now = self._repository.clock()
            later = Due(TICKS, party_id, now + _FAILED_PAUSE_SECONDS)
            await self._repository.reschedule(party_id, later, Due(OWED, party_id, None), Due(DAMAGED, party_id, now))

    async def follow_clock_back(self, most: int) -> int:
        """Restarts from now each interval that the clock has been put back past, and gives how many there were.

        It looks at the `most` schedules that are due soonest.
        """
        store, restarted = self._repository.store, 0
        for party_id in await store.soonest(TICKS, most):
            with suppress(Refusal):  # A party that is gone or damaged is dealt with when its tick comes.
                if _is_stranded(existing_record(await store.load(party_id)).schedule, self._repository.clock()):
                    restarted += await self._repository.work(party_id, _restart)
        return restarted

    async def _tick(self, draft: Draft) -> bool:
        """Whether another tick is due after this one."""
        schedule = draft.record.schedule
        if schedule and (tick_at := _due_tick(draft)) is not None:
            if _missed_too_many(schedule, tick_at, draft.now):
                since = f"{moment(tick_at):%Y-%m-%d %H:%M} UTC"
                missed = f"more than {counted(schedule.catch_up, 'tick')}" if schedule.catch_up else "a tick"
                pause(draft, f"the server missed {missed} since {since}. No days have passed", cause="outage")
            else:
                await self._apply(draft, schedule, tick_at)
        # Setting the next due time also ends the lease.
        draft.set_schedule(schedule)
        draft.set_due(DAMAGED, draft.id, None)
        return _due_tick(draft) is not None

    async def _apply(self, draft: Draft, schedule: Schedule, tick_at: float) -> None:
        party = draft.party  # It is opened outside the `try`, because damage shouldn't pause the schedule.
        end, halted = schedule.rest_of_tick(party.hour), schedule.halted
        idle = schedule.whole_campaign and not party.members
        if idle and draft.record.campaign and not halted:
            # It passes no days, but notes how far the others get, in case an undo brings its members back.
            schedule.level_hour = max(party.hour, schedule.level_hour or 0) + schedule.days * HOURS_IN_A_DAY
        if idle or (halted and end is None):  # Or the game master has carried on by hand since resuming.
            schedule.halted = None
            _await_next(draft, schedule, tick_at, halted)
            return
        try:
            end = end or _end_of_tick(schedule, party.hour)
            pool = self._for_long_ticks if _is_long(party, schedule.days) else self._for_changes
            told = await play(pool, draft, Advance(to_hour=end, play_through=schedule.play_through))
        except (NotAllowed, TooMuch) as refusal:
            # The refusal is worded for the game master, and may name or count secret orders.
            brief = PublicPart(paused_because(f"{party.name} can't advance"), {"cause": "refused"})
            pause(draft, f"{party.name} can't advance. {str(refusal).rstrip('.')}", public=brief, cause="refused")
            return
        hour, encounter = draft.party.hour, interruption(draft.party.party_rules)
        schedule.halted = HaltedTick(hour, end) if hour < end else None
        if schedule.level_hour and schedule.level_hour <= hour:
            schedule.level_hour = None
        types = [type for type in schedule.pause_on if type in told.types]
        known = [type for type in types if type in told.public_types]
        if encounter is not None and not known:
            brief = PublicPart(paused_because(_HALTED), {"cause": "halted"})
            pause(draft, _HALTED, public=brief, cause="halted", encounter=encounter)
        elif types:
            public = None if known == types else _public_reason(known)
            pause(draft, _in_words(types[0]), public=public, cause="event", types=types)
        else:
            _await_next(draft, schedule, tick_at, halted)


def _end_of_tick(schedule: Schedule, hour: int) -> int:
    """A group that is catching up plays one more day, or as much of it as brings it level."""
    end = Advance(days=schedule.days).ends_at(hour)
    if schedule.level_hour is None:
        return end
    schedule.level_hour += schedule.days * HOURS_IN_A_DAY
    return max(end, min(schedule.level_hour, end + HOURS_IN_A_DAY, hour + MOST_ADVANCE_DAYS * HOURS_IN_A_DAY))


def _await_next(draft: Draft, schedule: Schedule, tick_at: float, finished: HaltedTick | None) -> None:
    if following := (finished and finished.next_at) or next(tick_times_after(schedule, tick_at), None):
        schedule.next_at = following
    else:
        pause(draft, "its time won't come again", cause="ended")


def _is_long(party: Party, days: int) -> bool:
    return days > 1 and not Cost(member_days=effort(party, Advance(days=days))).small


def _is_stranded(schedule: Schedule | None, now: float) -> bool:
    """Whether its next tick is more than an interval away. A `cron` never is: it waits, so no slot comes twice."""
    if not (schedule and schedule.every_seconds and schedule.next_at):
        return False
    return schedule.next_at > now + schedule.every_seconds + CLOCK_SLACK_SECONDS


async def _restart(draft: Draft) -> bool:
    schedule = draft.record.schedule
    if not (schedule and _is_stranded(schedule, draft.now)):
        return False
    schedule.next_at = next(tick_times_after(schedule, draft.now))
    draft.set_schedule(schedule)
    return True


def _due_tick(draft: Draft) -> float | None:
    tick_at = draft.record.schedule.next_at if draft.record.schedule else None
    return tick_at if tick_at is not None and tick_at <= draft.now else None


def _public_reason(known: list[str]) -> PublicPart:
    """Players read what they would have read if the secret events hadn't happened."""
    if not known:
        return PublicPart(PAUSED)
    return PublicPart(paused_because(_in_words(known[0])), {"cause": "event", "types": known})


def _in_words(event_type: str) -> str:
    sentence = EVENT_TYPES[event_type].meaning.partition(".")[0]
    return sentence[0].lower() + sentence[1:]


def _missed_too_many(schedule: Schedule, first: float, now: float) -> bool:
    if now - first < OUTAGE_SECONDS:
        return False
    later = takewhile(lambda tick_at: tick_at <= now, islice(tick_times_after(schedule, first), schedule.catch_up))
    return 1 + sum(1 for _ in later) > schedule.catch_up
