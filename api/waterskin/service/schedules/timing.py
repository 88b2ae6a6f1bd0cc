"""When a schedule's ticks fall."""

import re
import zoneinfo
from collections.abc import Iterator
from datetime import datetime
from difflib import get_close_matches
from functools import cache
from importlib import resources
from itertools import count

from cronsim import CronSim

from waterskin.rules.refusal import Invalid
from waterskin.service.record import Schedule


def _field(value: str, *others: str) -> str:
    term = "|".join([rf"(\*|({value})(-({value}))?)(/0?[1-9][0-9]?)?", *others])
    return f"({term})(,({term}))*"


def _any_case(names: str) -> str:
    return "|".join("".join(f"[{letter.upper()}{letter}]" for letter in name) for name in names.split())


_WEEKDAY = f"0?[0-7]|{_any_case('sun mon tue wed thu fri sat')}"
# This pattern is published in the schema, so it should admit little that cronsim refuses.
CRON = " +".join(
    (
        "^ *" + _field("[0-5]?[0-9]"),
        _field("[01]?[0-9]|2[0-3]"),
        _field("0?[1-9]|[12][0-9]|3[01]", "[Ll][Ww]?"),
        _field(f"0?[1-9]|1[0-2]|{_any_case('jan feb mar apr may jun jul aug sep oct nov dec')}"),
        _field(_WEEKDAY, "[0-7][Ll]", f"({_WEEKDAY})#[1-5]") + " *$(?!\\n)",
    )
)


@cache
def timezones() -> dict[str, str]:
    """IANA names, by their lower case. They are tzdata's, so that every machine knows the same ones."""
    names = resources.files("tzdata").joinpath("zones").read_text("utf-8").split()
    return {name.lower(): name for name in sorted(names)}


def read_cron(typed: str, at: str) -> str:
    if not re.fullmatch(CRON, typed):
        fields = "minute (0-59), hour (0-23), day of the month, month and day of the week"
        raise Invalid(f"write five fields: {fields}. `0 20 * * *` is 8 pm every day.", at)
    return " ".join(typed.split())


def read_timezone(typed: str, at: str) -> str:
    known, key = timezones(), typed.strip().lower().replace(" ", "_")
    if key in known:
        return known[key]
    near = [name for name in known if name.endswith(f"/{key}")] or get_close_matches(key, known, n=1, cutoff=0.8)
    # `Etc/GMT+2` is two hours behind Greenwich, which is the opposite of what anybody who types GMT+2 means.
    near = [name for name in near if not re.search(r"gmt[+-]", name)]
    advice = f"Did you mean `{known[near[0]]}`?" if near else "Name a place, like `Europe/Berlin`."
    raise Invalid(f"{typed!r} isn't the name of a time zone. {advice}", at)


def tick_times_after(schedule: Schedule, at: float) -> Iterator[float]:
    if schedule.cron is None:
        assert schedule.every_seconds
        # Each tick is counted from when the last was due, not applied, so that lateness never adds up.
        return (round(at + n * schedule.every_seconds, 3) for n in count(1))
    start = datetime.fromtimestamp(at, zoneinfo.ZoneInfo(schedule.timezone or "UTC"))
    # During the hour that autumn repeats, cronsim may offer that hour's first pass, which is over.
    return (tick_at for each in CronSim(schedule.cron, start) if (tick_at := each.timestamp()) > at)
