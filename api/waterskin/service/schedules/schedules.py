"""Setting, reading and pausing a party's schedule."""

from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any

from cronsim import CronSimError
from msgspec import Meta, Struct, field, structs, to_builtins

from waterskin.party import Party, effort
from waterskin.party.actions import Advance
from waterskin.party.event_types import EventType, new_event
from waterskin.rules.input.fields import MOST_ADVANCE_DAYS, MOST_HOURS, Input, ReadOnly
from waterskin.rules.input.reading import read, within
from waterskin.rules.model.event import PublicPart
from waterskin.rules.refusal import Missing, NotAllowed
from waterskin.rules.seam.party_rule import Viewer
from waterskin.rules.seam.scene import HOURS_IN_A_DAY
from waterskin.service.common.moments import moment
from waterskin.service.core.calls import Answer, Call, answer
from waterskin.service.core.draft import Draft
from waterskin.service.core.groups import other_groups
from waterskin.service.core.repository import PartyRepository
from waterskin.service.record import DAMAGED, HaltedTick, Schedule
from waterskin.service.refusals import Damaged
from waterskin.service.schedules.copies import Group, fall_in, has_copy, is_to_be_paused
from waterskin.service.schedules.timing import CRON, read_cron, read_timezone, tick_times_after, timezones

_A_YEAR = 366 * 24 * 60 * 60
PAUSED = "The schedule is paused."


def _given(name: str, kind: str) -> dict[str, Any]:
    return {"required": [name], "properties": {name: {"type": kind}}}


class NewSchedule(Input, kw_only=True):
    """When days pass by themselves. Give `every_seconds`, or `cron` with a `timezone`."""

    every_seconds: Annotated[int, Meta(ge=1, le=_A_YEAR)] | None = None
    cron: (
        Annotated[
            str,
            Meta(
                max_length=200,
                description="Minute, hour, day of the month, month and day of the week: `0 20 * * *` is 8 pm daily.",
                extra_json_schema={"pattern": CRON},
            ),
        ]
        | None
    ) = None
    timezone: (
        Annotated[
            str,
            Meta(
                max_length=200,
                description="Where the clock of `cron` hangs. UTC if absent.",
                extra_json_schema={"enum": list(timezones().values())},
            ),
        ]
        | None
    ) = None
    days: Annotated[int, Meta(ge=1, le=MOST_ADVANCE_DAYS, description="Game days that pass in each tick.")] = 1
    catch_up: Annotated[
        int, Meta(ge=0, le=1000, description="Ticks made up for after an outage. If more were missed, it pauses.")
    ] = 3
    pause_on: Annotated[list[EventType], Meta(max_length=200, description="Events that pause it after their tick.")] = (
        field(default_factory=lambda: ["member.died"])
    )
    play_through: Annotated[bool, Meta(description="Encounters don't pause it.")] = False
    whole_campaign: Annotated[
        bool | None, Meta(description="Every linked party gets a copy. If absent it stays as it is, or else false.")
    ] = None
    paused: bool = False
    level_at_hour: ReadOnly = None
    tick_ends_at_hour: ReadOnly = None
    next_at: ReadOnly = None
    paused_reason: ReadOnly = None

    example = {"cron": "0 20 * * *", "timezone": "Europe/Berlin"}
    schema_rules = {"oneOf": [_given("every_seconds", "integer"), _given("cron", "string")]}

    def __post_init__(self) -> None:
        if (self.every_seconds is None) == (self.cron is None):
            raise ValueError("give exactly one of `every_seconds` and `cron`")


class ScheduleView(Struct):
    """When days pass by themselves."""

    every_seconds: int | None
    cron: str | None
    timezone: str | None
    days: int
    catch_up: int
    pause_on: Annotated[list[str], Meta(description="Empty for players, who could tell from it why it paused.")]
    paused: bool
    paused_reason: Annotated[str | None, Meta(description="A sentence, while it is paused.")]
    next_at: Annotated[datetime | None, Meta(description="When the next tick is due. Null while it is paused.")]
    play_through: Annotated[bool, Meta(description="False for players, who could tell from it what to expect.")] = False
    tick_ends_at_hour: Annotated[
        int | None, Meta(description="If an encounter halted the last tick, resuming finishes it at this hour.")
    ] = None
    whole_campaign: Annotated[bool, Meta(description="It is this party's copy of the campaign's schedule.")] = False
    level_at_hour: Annotated[
        int | None, Meta(description="While the party is catching up, the hour at which the other groups stand.")
    ] = None


def show_schedule(schedule: Schedule, viewer: Viewer = "gm") -> ScheduleView:
    timing, next_at = (schedule.every_seconds, schedule.cron, schedule.timezone), schedule.next_at
    ticks = schedule.days, schedule.catch_up, schedule.pause_on if viewer == "gm" else []
    secret = schedule.paused_secretly and viewer != "gm"
    reason = (schedule.public_reason or PAUSED) if secret else schedule.paused_reason
    view = ScheduleView(*timing, *ticks, next_at is None, reason, moment(next_at) if next_at else None)
    view.whole_campaign, view.level_at_hour = schedule.whole_campaign, schedule.level_hour
    if viewer == "gm":
        view.play_through = schedule.play_through
        view.tick_ends_at_hour = schedule.halted.to_hour if schedule.halted else None
    return view


def read_schedule(data: Any, party: Party, now: float, at: str = "", old: Schedule | None = None) -> Schedule:
    new = read(data, NewSchedule, at)
    timezone = "UTC" if new.timezone is None else read_timezone(new.timezone, within(at, "timezone"))
    schedule = Schedule(
        every_seconds=new.every_seconds,
        cron=None if new.cron is None else read_cron(new.cron, within(at, "cron")),
        timezone=timezone if new.cron else None,
        days=new.days,
        catch_up=new.catch_up,
        pause_on=new.pause_on,
        next_at=None,
        play_through=new.play_through,
        halted=old.halted if old and old.rest_of_tick(party.hour) else None,
        whole_campaign=bool(old and old.whole_campaign) if new.whole_campaign is None else new.whole_campaign,
    )
    if old and schedule.whole_campaign:
        schedule.level_hour = old.level_hour
    if not new.paused:
        # The party may have outgrown its schedule, which must still be possible to pause, and to import.
        effort(party, Advance(days=new.days))
    try:
        first = next(tick_times_after(schedule, now))
    except (CronSimError, StopIteration):
        raise NotAllowed("`cron`: no such time ever comes. Check its dates, and that each range runs upward.") from None
    if new.paused:
        schedule.paused_reason = old.paused_reason if old and old.paused_reason else "The game master paused it."
        if old:
            schedule.paused_secretly, schedule.public_reason = old.paused_secretly, old.public_reason
            schedule.paused_itself = old.paused_itself and old.next_at is None
    elif schedule.halted:
        schedule.next_at = old.next_at if old and old.next_at else now  # Resuming finishes that tick at once.
    elif old and old.next_at and not old.halted and _timing(old) == _timing(schedule):
        schedule.next_at = old.next_at
    else:
        schedule.next_at = first
    return schedule


def imported_schedule(data: dict[str, Any], party: Party, now: float) -> Schedule:
    """An export's schedule. It is paused, and a tick that was halted still has the rest of its hours to pass."""
    schedule = read_schedule(data | {"paused": True}, party, now, "schedule")
    schedule.paused_reason = paused_because("the party was imported")
    end = data.get("tick_ends_at_hour")
    if isinstance(end, int) and 0 < end - party.hour <= MOST_ADVANCE_DAYS * HOURS_IN_A_DAY:
        schedule.halted = HaltedTick(party.hour, end)
        schedule.paused_itself = True
    if isinstance(level := data.get("level_at_hour"), int) and party.hour < level <= MOST_HOURS:
        schedule.level_hour = level if schedule.whole_campaign else None
    return schedule


def _timing(schedule: Schedule) -> tuple[Any, ...]:
    return schedule.every_seconds, schedule.cron, schedule.timezone


def paused_because(reason: str) -> str:
    return f"The schedule is paused, because {reason}."


def pause(draft: Draft, because: str, *, public: PublicPart | None = None, **data: Any) -> None:
    """Stops a running schedule, and says so in the journal. If the reason holds a secret, players read `public`."""
    if (schedule := draft.record.schedule) and schedule.next_at is not None:
        schedule.next_at, schedule.paused_reason = None, paused_because(because)
        schedule.paused_secretly, schedule.public_reason = public is not None, public.text if public else None
        schedule.paused_itself = data.get("cause") != "outage"
        draft.set_schedule(schedule)
        event = new_event(draft.party.hour, "schedule.paused", schedule.paused_reason, **data)
        if public:
            event.public = public
        draft.add_events([event])


def resume(draft: Draft, paused_reason: str) -> None:
    """Starts a schedule again, if it is still paused for that reason."""
    if (schedule := draft.record.schedule) and schedule.paused_reason == paused_reason:
        schedule.next_at, schedule.paused_reason = next(tick_times_after(schedule, draft.now), None), None
        draft.set_schedule(schedule)


def _as_set(draft: Draft, data: Any) -> Group:
    schedule = read_schedule(data, draft.party, draft.now, old=draft.record.schedule)
    schedule.made_by = draft.caller.maker
    return Group(draft, draft.record.schedule, schedule)


_NONE = "This party has no schedule. `PUT` sets one."


class Schedules:
    """Reads, sets and removes a party's schedule."""

    def __init__(self, repository: PartyRepository) -> None:
        self._repository = repository

    async def get(self, party_id: str, call: Call) -> ScheduleView:
        record, caller = await self._repository.read(party_id, call)
        if record.schedule is None:
            raise Missing(_NONE)
        view = show_schedule(record.schedule, caller.viewer)
        return structs.replace(view, level_at_hour=None) if caller.only_group else view

    async def put(self, party_id: str, call: Call) -> Answer:
        async def edit(draft: Draft) -> Answer:
            groups = [ours := _as_set(draft, call.json())]
            if ours.new.whole_campaign:
                # A group that has since been given a schedule of its own, or none, keeps that through later changes.
                settings, is_new = show_schedule(ours.new), not has_copy(draft)
                for other in await other_groups(self._repository, draft, call):
                    if is_new or has_copy(other):
                        paused = is_to_be_paused(other.record.schedule, ours)
                        with suppress(Damaged):
                            groups.append(_as_set(other, to_builtins(structs.replace(settings, paused=paused))))
                fall_in(groups)
            for group in groups:
                if group.new != group.old:
                    group.draft.set_schedule(group.new)
            return answer(show_schedule(ours.new))

        return await self._repository.change(party_id, call, edit)

    async def remove(self, party_id: str, call: Call) -> Answer:
        async def edit(draft: Draft) -> Answer:
            others = await other_groups(self._repository, draft, call) if has_copy(draft) else []
            for each in (draft, *filter(has_copy, others)):
                if each.record.schedule:
                    each.set_schedule(None)
                    each.set_due(DAMAGED, each.id, None)
            return Answer()

        return await self._repository.change(party_id, call, edit)
