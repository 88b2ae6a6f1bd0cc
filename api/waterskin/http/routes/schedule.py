"""A party's schedule."""

from waterskin.http.operation import RequestContext, Routes
from waterskin.http.routes.parties import PARTY
from waterskin.service.core.calls import Answer
from waterskin.service.schedules.schedules import NewSchedule, ScheduleView

routes = Routes("Schedule", "Days that pass by themselves, with nobody connected.")


@routes.add("GET", f"{PARTY}/schedule", needs="player", answer=ScheduleView)
async def get_schedule(context: RequestContext) -> ScheduleView:
    """Read the schedule.

    With when it ticks next, or why it is paused. A party that has none answers 404.
    """
    return await context.service.schedules.get(context.party, context.call)


@routes.add("PUT", f"{PARTY}/schedule", needs="gm", body=NewSchedule, answer=ScheduleView, server_only=True)
async def set_schedule(context: RequestContext) -> Answer:
    """Set, pause or resume the schedule.

    The first tick comes one interval later, or at the next time that `cron` names. Setting the same timing again keeps
    `next_at`. Slots that pass while it is paused are dropped.
    """
    return await context.service.schedules.put(context.party, context.call)


@routes.add("DELETE", f"{PARTY}/schedule", needs="gm", status=204)
async def delete_schedule(context: RequestContext) -> Answer:
    """Remove the schedule.

    Time then passes only when it is told to. Removing none is no error.
    """
    return await context.service.schedules.remove(context.party, context.call)
