"""The server's answers as a few lines of text. The sentences about the game are the server's own."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain
from typing import Any

from ..types import Event, Forecast, LineView, MemberView, PartySummary, PartyView, RouteView, WayChoice
from .answers import Line, public, secret

HOURS_IN_A_DAY = 24
_MOST_LISTED = 60
_MOST_BYTES_READ = 24_000
_STOPPED = "An encounter has stopped the clock. Once it is played, call pass_time with `carry_on`."
# When there is too much to tell, these are the last to be left out.
_WEIGHTY = ("routine", "milestone", "alarm", "death")


def moment(hour: int, day: int = 0) -> str:
    """Midnight begins the next day, unless it is given as part of the `day` that it ends."""
    if day and hour == day * HOURS_IN_A_DAY:
        return f"the end of day {day}"
    return f"day {hour // HOURS_IN_A_DAY + 1}, {hour % HOURS_IN_A_DAY:02}:00"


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
    ending += secret([_STOPPED] if party.get("interrupted") else [])
    kept = {index: event_lines(event, heading) for index, event in enumerate(told)}
    spare = room - sum(map(_size, (*kept.values(), ending, _left_out(len(told)))))
    for index in sorted(kept, key=lambda index: (told[index]["importance"] in _WEIGHTY, index)):
        if spare < 0 and told[index]["importance"] != "death":
            spare += _size(kept.pop(index))
    return [*chain.from_iterable(kept.values()), *_left_out(len(told) - len(kept)), *ending]


def _size(lines: Iterable[Line]) -> int:
    return sum(len(str(line).encode()) + 1 for line in lines)


def days_left(*groups: PartyView) -> list[str]:
    return [
        f"{_quoted(each['name'])}: food, {each['words']['food']}; water, {each['words']['water']}."
        for each in groups
        if each["members"]
    ]


def party_lines(party: PartyView, linked: Sequence[PartySummary] = ()) -> list[str]:
    lines = [f"{_quoted(party['name'])} plays under {party['ruleset']}. It is {_clock(party)}"]
    if interrupted := party.get("interrupted"):
        lines.append(f"{_STOPPED} {_quoted(interrupted['text'])}")
    if weather := party.get("weather"):
        lines.append(f"Today's weather: {weather['today']['text']}")
    if route := party.get("route"):
        lines += _route(route)
    if atlas := party.get("atlas"):
        lines += _some(f"Place: {_quoted(name)}" for name in atlas["place_names"])
        lines += _some(f"Region: {_quoted(name)}" for name in atlas["region_names"])
    if encounters := party.get("encounters"):
        lines += [f"Encounter check: {_quoted(each)}" for each in encounters["sentences"]]
        lines += _some(f"Encounter table: {_quoted(name)}" for name in encounters["table_names"])
    if camp := party.get("camp"):
        lines.append(f"Camp: {camp['text']}")
    conditions: Mapping[str, Any] = party["conditions"]
    in_force = {name: conditions[name] for name in party["conditions_read"]}
    lines.append(f"Conditions for the coming hour: {_fields(in_force)}.")
    lines += _supplies(party["supplies"], party["words"])
    if (load := party.get("load")) and (load["limit"] is not None or load["slots_limit"] is not None):
        lines.append(f"Load: {load['text']}{', overloaded' if load['over'] else ''}.")
    lines += [f"Standing order: {json.dumps(_given(order))}" for order in party.get("routine") or ()]
    lines += _some(f"Member {_member(member)}" for member in party["members"]) or ["It has no members."]
    return lines + _some(f"Linked party, which `party` reaches: {summary_text(each)}" for each in linked)


def summary_text(party: PartySummary) -> str:
    if problem := party.get("problem"):
        return f"(id {party['id']}): {problem}"
    names = ", ".join(_some(_quoted(member["name"]) for member in party.get("members") or ()))
    members = names or f"members: {party['member_count'] or 0}"
    name, when = _quoted(str(party["name"])), moment(party["hour"] or 0)
    return f"{name} (id {party['id']}): {party['ruleset']}, {when}, {members}."


def member_lines(member: MemberView) -> list[str]:
    parts: Mapping[str, Any] = member
    details = (f"{name}: {_fields(parts[name]) or 'none'}." for name in ("stats", "needs", "status", "effects"))
    return [_member(member), *details]


def forecast_lines(forecast: Forecast, supposed: Sequence[Any]) -> list[str]:
    """`supposed` are the actions that the forecast took before any time passed."""
    last = forecast["days"][-1]
    end = moment(last["hour"], last["hour"] // HOURS_IN_A_DAY)
    lines = [f"Played {forecast['trials']:,} times, to {end}. Nothing was changed."]
    lines.append(f"All survive: {_chance(last['all_alive'])}. Nobody goes short: {_chance(last['nobody_short'])}.")
    if (arrived := last.get("arrived")) is not None:
        lines.append(f"Arrived by then: {_chance(arrived)}.{_arrival(forecast.get('arrival_days') or {})}")
    if encounters := forecast.get("encounters"):
        lines.append(encounters["text"])
    left = {name: each["p50"] for name, each in last["supplies"].items() if each["p50"] is not None}
    lines += [f"Usually left at the end: {_fields(left)}."] if left else []
    for risk in forecast.get("at_risk", [])[:_MOST_LISTED]:
        cause = next(iter(risk["deaths"]))
        lines.append(f"{_quoted(risk['name'])} dies: {_chance(risk['dies'])}, most often of {cause}.")
    lines += _advice_lines(forecast, supposed)
    lines += [f"{each['step']} fails in {_chance(each['chance'])}: {each['reason']}" for each in forecast["skipped"]]
    return lines + [warning(each) for each in forecast.get("warnings", ())]


def _advice_lines(forecast: Forecast, supposed: Sequence[Any]) -> list[str]:
    lines = [f"Trouble: {_quoted(trouble)}"] if (trouble := forecast["trouble"]) else []
    for each in forecast["advice"]:
        odds = f"all survive: {_chance(each['all_alive'])}, and nobody goes short: {_chance(each['nobody_short'])}"
        steps = _quoted([*each["steps"], *supposed])
        what = "it, with what was supposed" if supposed else "it"
        lines += [f"Advice: {_quoted(each['text'])} Then {odds}.", f"To follow {what}, give take_action {steps}"]
    if not forecast["advice"] and (lacking := forecast["shortfall"].get("text")):
        fits = " That is more than it can carry or hold." if forecast["shortfall"].get("fits") is False else ""
        lines.append(f"For nobody to go short in 19 journeys of 20, the party needs {lacking} more.{fits}")
    return lines


def warning(text: str) -> str:
    return f"Warning: {_quoted(text)}"


def way_lines(way: WayChoice) -> list[str]:
    return [f"Way: {_quoted(way['text'])}", f"To take it, give take_action {_quoted(way['steps'])}"]


def entry(kind: str, fields: Mapping[str, Any]) -> str:
    """As it can be sent back."""
    return f"{kind}: {_quoted(_without_blanks(fields))}"


def _without_blanks(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_without_blanks, value))
    if isinstance(value, Mapping):
        return {name: _without_blanks(each) for name, each in _given(value).items()}
    return value


def within(lines: Sequence[Line]) -> list[Line]:
    """As many of them as an answer has room for."""
    sizes = accumulate(_size([line]) for line in lines)
    kept = [line for line, size in zip(lines, sizes, strict=True) if size <= _MOST_BYTES_READ]
    if not (rest := lines[len(kept) :]):
        return kept
    return [*kept, Line(f"({len(rest)} more lines. Ask get_party for one `name`.)", any(each.secret for each in rest))]


def _arrival(days: Mapping[str, Any]) -> str:
    luck = {"p50": "usually", "p10": "with luck", "p90": "with bad luck"}
    known = [f"{words} {_value(days[name])}" for name, words in luck.items() if days.get(name) is not None]
    return f" It arrives, counting in days: {', '.join(known)}." if known else ""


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
    text += f" Yet to have today: {lacking}." if (lacking := member["today"]["still_needs"]) else ""
    return text + (f" Own conditions: {_fields(member['conditions'])}." if member["conditions"] else "")


def _route(route: RouteView) -> list[str]:
    """Each part has a line of its own, since players may know where the party is and no more."""
    words = route["words"]
    lines = [f"Route: {_quoted(words['place'])}, pace {route['pace']}."]
    lines += [f"Route: {each}." for each in (*words["states"], words["progress"]) if each]
    ahead = [
        f"{_quoted(name)} ({leg['land']})" if (name := leg.get("name")) else leg["land"] for leg in route["ahead"][1:]
    ]
    return lines + ([f"Then {', '.join(_some(ahead))}."] if ahead else [])


def _supplies(supplies: Mapping[str, Any], words: Mapping[str, Any]) -> list[str]:
    days = {name: supplies[f"{name}_days"] for name in ("food", "water", "fodder")}
    left = [
        f"{name} for {words[name]}" if days[name] else f"{name} {_quoted(words[name])}" for name in days if words[name]
    ]
    rest = {name: each for name, each in supplies.items() if name.removesuffix("_days") not in ("kind", "items", *days)}
    heading = f"Supplies ({supplies['kind']}): {', '.join(filter(None, [*left, _fields(rest)]))}."
    return [heading, *_some(f"Carried: {_line(line)}" for line in supplies.get("items", ()))]


def _line(line: LineView) -> str:
    owner, words = f", owner {line['owner']}" if line["owner"] else "", line["words"]
    said = ", ".join([words["amount"], *map(_quoted, words["remarks"])])
    if words["unit"] != line["unit"]:
        said += f". Give its quantities by the {line['unit']}, which is {words['per_unit']:g} {words['unit']}s"
    return f"{_quoted(line['label'])} (id {line['id']}{owner}): {said}"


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


def _chance(chance: float) -> str:
    """Rounding mustn't make a risk look like a certainty."""
    return "over 99%" if 0.99 < chance < 1 else "under 1%" if 0 < chance < 0.01 else f"{chance:.0%}"


def _quoted(text: object) -> str:
    return json.dumps(text, ensure_ascii=False)


def _left_out(count: int) -> list[Line]:
    return public([f"({count} more in read_journal.)"] if count else [])
