"""Marks for the stats that protect a member from the weather. The page asks for them when a climate calls for it."""

from msgspec import Meta


def against_cold(up_to_f: float, *, option: str = "") -> Meta:
    """The stat matters at this temperature and below; and only while `option` is on, if one is named."""
    return Meta(extra_json_schema={"x-protects": {"up_to_f": up_to_f, "option": option}})


def against_heat(from_f: float, *, option: str = "") -> Meta:
    """The stat matters at this temperature and above; and only while `option` is on, if one is named."""
    return Meta(extra_json_schema={"x-protects": {"from_f": from_f, "option": option}})
