"""The server's answers as a few lines of text. The sentences about the game are the server's own."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from ..types import Event, Forecast, MemberView, PartySummary, PartyView
from .answers import Line, public

HOURS_IN_A_DAY = 24
_KM_IN_A_MILE = 1.609344
_MOST_LISTED = 60
# When there is too much to tell, these are the last to be left out.
_WEIGHTY = ("member.died", "day.ended", "supplies.", "route.", "weather.changed", "order.skipped")


def moment(hour: int) -> str:
    return f"day {hour // HOURS_IN_A_DAY + 1}, {hour % HOURS_IN_A_DAY:02}:00"


def moment_after(hour: int) -> str:
    """For what has happened by this hour, midnight belongs to the day that it ends."""
    return f"the end of day {hour // HOURS_IN_A_DAY}" if hour and not hour % HOURS_IN_A_DAY else moment(hour)


def event_lines(event: Event, heading: str = "") -> list[Line]:
    """What players know of it, and then what they don't. A player's blanked event has no lines."""
    text = event["text"]
    known = event["public"].get("text", "") if "public" in event else text
    hidden = " ".join(each for each in re.split(r"(?<=\.) ", text) if each not in known)
    if event["type"] == "note.added":
        about = f" ({event['member']})" if event.get("member") else ""
        heading += f"Note{f' by {_quoted(by)}' if (by := event.get('by')) else ''}{about}: "
    return [Line(heading + _quoted(part), secret) for part, secret in ((known, False), (hidden, True)) if part]


def change(party: PartyView, events: Sequence[Event], room: int, heading: str = "") -> list[Line]:
    """What happened, and how things stand, in at most `room` bytes unless the weighty events alone take more."""
    told = [event for event in events if event["text"] and not event.get("quiet")]
    ending = public([f"It is {_clock(party)}", *_health(party["members"])])
    kept = {index: event_lines(event, heading) for index, event in enumerate(told)}
    spare = room - sum(map(_size, (*kept.values(), ending, _left_out(len(told)))))
    for index in sorted(kept, key=lambda index: (told[index]["type"].startswith(_WEIGHTY), index)):
        if spare < 0 and told[index]["type"] != "member.died":
            spare += _size(kept.pop(index))
    return [*chain.from_iterable(kept.values()), *_left_out(len(told) - len(kept)), *ending]


def _size(lines: Iterable[Line]) -> int:
    return sum(len(str(line).encode()) + 1 for line in lines)


def party_lines(party: PartyView, linked: Sequence[PartySummary] = ()) -> list[str]:
    lines = [f"{_quoted(party['name'])} plays under {party['ruleset']}. It is {_clock(party)}"]
    if weather := party.get("weather"):
        lines.append(f"Today's weather: {weather['today']['text']}")
    if route := party.get("route"):
        lines += _route(route, party)
    conditions: Mapping[str, Any] = party["conditions"]
    in_force = {name: conditions[name] for name in party["conditions_read"]}
    lines.append(f"Conditions for the coming hour: {_fields(in_force)}.")
    lines += _supplies(party["supplies"])
    if (load := party.get("load")) and load["limit"] is not None:
        lines.append(f"Load: {load['pounds']:g} of {load['limit']:g} lb{', overloaded' if load['over'] else ''}.")
    lines += [f"Standing order: {json.dumps(_given(order))}" for order in party.get("routine") or ()]
    lines += _some(f"Member {_member(member)}" for member in party["members"]) or ["It has no members."]
    return lines + _some(f"Linked party, which `party` reaches: {summary_text(each)}" for each in linked)


def summary_text(party: PartySummary) -> str:
    if problem := party.get("problem"):
        return f"(id {party['id']}): {problem}"
    names = ", ".join(_some(_quoted(member["name"]) for member in party.get("members") or ()))
    members = names or _counted(party["member_count"] or 0, "member")
    name, when = _quoted(str(party["name"])), moment(party["hour"] or 0)
    return f"{name} (id {party['id']}): {party['ruleset']}, {when}, {members}."


def member_lines(member: MemberView) -> list[str]:
    parts: Mapping[str, Any] = member
    details = (f"{name}: {_fields(parts[name]) or 'none'}." for name in ("stats", "needs", "status", "effects"))
    return [_member(member), *details]


def forecast_lines(forecast: Forecast) -> list[str]:
    days, shortfall = forecast["days"], forecast["shortfall"]
    last = days[-1]
    lines = [f"Played {forecast['trials']:,} times, to {moment_after(last['hour'])}. Nothing was changed."]
    lines.append(f"All survive: {_chance(last['all_alive'])}. Nobody goes short: {_chance(last['nobody_short'])}.")
    if short := next((number for number, day in enumerate(days, 1) if day["nobody_short"] <= 0.5), None):
        lines.append(f"The supplies have probably failed somebody within {_counted(short, 'day')}.")
    if (arrived := last.get("arrived")) is not None:
        lines.append(f"Arrived by then: {_chance(arrived)}.{_arrival(forecast.get('arrival_days') or {})}")
    left = {name: each["p50"] for name, each in last["supplies"].items() if each["p50"] is not None}
    lines += [f"Usually left at the end: {_fields(left)}."] if left else []
    for risk in forecast.get("at_risk", [])[:_MOST_LISTED]:
        cause = next(iter(risk["deaths"]))
        lines.append(f"{_quoted(risk['name'])} dies: {_chance(risk['dies'])}, most often of {cause}.")
    if lacking := shortfall.get("text"):
        fits = " That is more than it can carry or hold." if shortfall.get("fits") is False else ""
        lines.append(f"For nobody ever to go short, the party needs {lacking} more.{fits}")
    lines += [f"{each['step']} fails in {_chance(each['chance'])}: {each['reason']}" for each in forecast["skipped"]]
    return lines + [f"Warning: {_quoted(each)}" for each in forecast.get("warnings", ())]


def _arrival(days: Mapping[str, Any]) -> str:
    luck = {"p50": "usually", "p10": "with luck", "p90": "with bad luck"}
    known = [f"{words} in {_counted(days[name], 'day')}" for name, words in luck.items() if days.get(name) is not None]
    return f" It arrives {', '.join(known)}." if known else ""


def _clock(party: PartyView) -> str:
    date = party.get("date")
    return f"{moment(party['hour'])} (hour {party['hour']}){', ' + date['text'] if date else ''}."


def _health(members: Sequence[MemberView]) -> list[str]:
    """Members who are in the same state share a line."""
    names: dict[str, list[str]] = {}
    for member in members:
        if member["severity"] != "fine":
            names.setdefault(member["summary"], []).append(_quoted(member["name"]))
    return _some(f"{', '.join(each)}: {summary}" for summary, each in names.items()) or ["Everybody is fine."] * bool(
        members
    )


def _member(member: MemberView) -> str:
    text = f"{_quoted(member['name'])} (id {member['id']}{', an animal' * member['animal']}): {member['summary']}"
    today = {"food": member["today"]["food"], "water": member["today"]["water"]}
    lacking = [
        f"{_counted(each['lacking'], each['unit'])} of {name}" for name, each in today.items() if each["lacking"]
    ]
    text += f" Yet to have today: {' and '.join(lacking)}." if lacking else ""
    return text + (f" Own conditions: {_fields(member['conditions'])}." if member["conditions"] else "")


def _route(route: Mapping[str, Any], party: PartyView) -> list[str]:
    """Where the party is has a line of its own, since players may know that and no more."""

    def leg_name(leg: Mapping[str, Any]) -> str:
        return f"{_quoted(leg['name'])} ({leg['land']})" if leg.get("name") else str(leg["land"])

    here = leg_name(route["legs"][route["leg"]])
    if route["arrived"]:
        text = f"Route: arrived at {here}."
    elif route["halted"]:
        text = f"Route: halted in {here}."
    elif until := route["halted_until"]:
        text = f"Route: halted in {here} until {moment_after(until)}."
    else:
        text = f"Route: {route['pace']} pace in {here}."
    lines = [text]
    if ahead := route["ahead"][1:]:
        lines.append(f"Then {', '.join(_some(map(leg_name, ahead)))}.")
    if miles := route["miles_left"]:
        distance = (
            f"{miles * _KM_IN_A_MILE:.0f} km" if party["units"] == "metric" else _counted(round(miles, 1), "mile")
        )
        days = f", about {_counted(round(route['days_left'], 1), 'day')}" if route["days_left"] else ""
        lines.append(f"{distance} to go{days}.")
    return lines


def _supplies(supplies: Mapping[str, Any]) -> list[str]:
    # The figure is that of whoever runs out first, so it can be 0 while the packs are full of what they can't have.
    lasting = [
        f"{name} for {_counted(round(days, 1), 'day')}" if days else f"somebody has no {name} that they can draw"
        for name in ("food", "water", "fodder")
        if (days := supplies.get(f"{name}_days")) is not None
    ]
    said = ("kind", "items", "food_days", "water_days", "fodder_days")
    rest = {name: value for name, value in supplies.items() if name not in said}
    heading = f"Supplies ({supplies['kind']}): {', '.join(filter(None, [*lasting, _fields(rest)]))}."
    return [heading, *_some(f"Carried: {_line(line)}" for line in supplies.get("items", ()))]


def _line(line: Mapping[str, Any]) -> str:
    notes = _fields(
        {name: line.get(name) or None for name in ("owner", "for", "reserved", "capacity", "lit", "spoils_in_days")}
    )
    amount = f"{round(line['quantity'], 2):g}" if line["unit"] == "each" else _counted(line["quantity"], line["unit"])
    return f"{_quoted(line['label'])} (id {line['id']}): {amount}{notes and ', '}{notes}"


def _fields(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} {_value(value)}" for name, value in _given(values).items())


def _value(value: Any) -> str:
    return (
        f"{round(value, 2):g}" if isinstance(value, float) else value if isinstance(value, str) else json.dumps(value)
    )


def _given(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value not in (None, [], {})}


def _some(lines: Iterable[str]) -> list[str]:
    every = list(lines)
    return every[:_MOST_LISTED] + ([f"and {len(every) - _MOST_LISTED} more"] if len(every) > _MOST_LISTED else [])


def _counted(number: float, unit: str) -> str:
    return f"{round(number, 2):g} {unit}{'' if number == 1 else 's'}"


def _chance(chance: float) -> str:
    """Rounding mustn't make a risk look like a certainty."""
    return "over 99%" if 0.99 < chance < 1 else "under 1%" if 0 < chance < 0.01 else f"{chance:.0%}"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _left_out(count: int) -> list[Line]:
    return public([f"({_counted(count, 'more event')} in read_journal.)"] if count else [])
