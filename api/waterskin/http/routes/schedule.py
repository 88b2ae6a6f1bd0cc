"""A party's schedule."""

from waterskin.http.operation import Ask, Routes
from waterskin.http.routes.parties import PARTY
from waterskin.service.core.calls import Answer
from waterskin.service.schedules.schedules import NewSchedule, ScheduleView

routes = Routes("Schedule", "Days that pass by themselves, with nobody connected.")


@routes.add("GET", f"{PARTY}/schedule", needs="player", answer=ScheduleView)
async def get_schedule(ask: Ask) -> ScheduleView:
    """Read the schedule.

    With when it ticks next, or why it is paused. A party that has none answers 404.
    """
    return await ask.service.schedules.get(ask.party, ask.call)


@routes.add("PUT", f"{PARTY}/schedule", needs="gm", body=NewSchedule, answer=ScheduleView)
async def set_schedule(ask: Ask) -> Answer:
    """Set, pause or resume the schedule.

    The first tick comes one interval later, or at the next time that `cron` names. Setting the same timing again keeps
    `next_at`. Slots that pass while it is paused are dropped.
    """
    return await ask.service.schedules.put(ask.party, ask.call)


@routes.add("DELETE", f"{PARTY}/schedule", needs="gm", status=204)
async def delete_schedule(ask: Ask) -> Answer:
    """Remove the schedule.

    Time then passes only when it is told to. Removing none is no error.
    """
    return await ask.service.schedules.remove(ask.party, ask.call)
