"""One line in the journal for what befalls several members of a company in the same hour."""

import re
from collections import defaultdict
from collections.abc import Hashable, Mapping
from itertools import takewhile

from msgspec import UNSET, structs

from waterskin.rules.model.companies import companies_of, some_of
from waterskin.rules.model.event import Event
from waterskin.rules.model.member import Member
from waterskin.rules.phrases import capitalised

_WHO = "\0"  # It stands where a sentence names its member.
_ASIDE = re.compile(r" \([^()]*\)")  # such as a roll
_CLAUSE_START = re.compile(r"(?=, |: |; |\. )")
_NUMBER = re.compile(r"((?<![\w.,-])[0-9]{1,9}(?![.,]?[0-9]))")
_VERB_OF_SUBJECT = re.compile(rf"(?<=^{_WHO} )\w+")
_LATER_VERB = re.compile(r"(?<= and )(is|has|was|loses|gains|drinks|finds|takes|sleeps|falls|gets|dies)\b")
_IRREGULAR = {"is": "are", "has": "have", "was": "were", "goes": "go", "does": "do", "dies": "die"}


def share_lines(events: list[Event], members: list[Member], step_of: Mapping[int, int]) -> None:
    """Puts a shared line before each set of like events, which stay on record as quiet ones."""
    if not (companies := companies_of(members)):
        return
    by_id = {member.id: (member, name) for name, company in companies.items() for member in company}
    alike = defaultdict[tuple[str, Hashable], dict[str, tuple[Event, list[str]]]](dict)
    for event in events:
        if event.member in by_id and _can_be_shared(event):
            member, company = by_id[event.member]
            if clauses := _clauses(event.text, member.name):
                when = step_of[id(event)], event.hour, event.day
                key = when, event.type, str(event.data.get("name")), _without_numbers(clauses[0])
                alike[company, key].setdefault(member.id, (event, clauses))
    shared = {}
    for (company, _), told in alike.items():
        if len(told) > 1:
            own, sentences = zip(*told.values(), strict=True)
            shared[id(own[0])] = _shared(own, sentences, company, companies[company])
    events[:] = [each for event in events for each in (shared.get(id(event)), event) if each]
    for seq, event in enumerate(events, 1):
        event.seq = seq


def _can_be_shared(event: Event) -> bool:
    """A note isn't undoable, and is in somebody's own words."""
    return not event.quiet and event.undoable and event.public is UNSET and "warnings" not in event.data


def _clauses(text: str, name: str) -> list[str]:
    """Empty unless the first of them names the member."""
    text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", _WHO, text.replace(_WHO, ""))
    clauses = _CLAUSE_START.split(_ASIDE.sub("", text).removesuffix("."))
    return clauses if _WHO in clauses[0] else []


def _without_numbers(clause: str) -> tuple[str, ...]:
    """And without plurals, so that `1 level` is like `2 levels`."""
    return tuple(re.sub(r"s\b", "", words) for words in _NUMBER.split(clause)[::2])


def _shared(own: tuple[Event, ...], sentences: tuple[list[str], ...], company: str, members: list[Member]) -> Event:
    first = own[0]
    there = sum(member.alive or (member.died_at or 0) >= first.hour for member in members)
    text = _in_the_plural(_in_common(sentences)).replace(f"{_WHO}'s", f"{_WHO}'")
    text = text.replace(_WHO, some_of(len(own), there, company), 1).replace(f"{_WHO}'", "their").replace(_WHO, "each")
    data = {name: value for name, value in first.data.items() if all(each.data.get(name) == value for each in own)}
    data |= {"company": company, "members": [each.member for each in own]}
    line = structs.replace(first, text=f"{capitalised(text)}.", member=None, rolls=[], data=data)
    for event in own:
        event.quiet, event.data = True, event.data | {"company": company}
    return line


def _in_common(sentences: tuple[list[str], ...]) -> str:
    """The clauses with which they all begin. A later sentence is kept whole or not at all."""
    common = list(takewhile(lambda each: len({*map(_without_numbers, each)}) == 1, zip(*sentences, strict=False)))
    text = "".join(map(_with_ranges, common))
    is_cut = any(not following.startswith(". ") for each in sentences for following in each[len(common) :][:1])
    return text.rsplit(". ", 1)[0] if is_cut else text


def _with_ranges(versions: tuple[str, ...]) -> str:
    """One clause for several that differ only in their numbers."""
    pieces = []
    for index, alike in enumerate(zip(*map(_NUMBER.split, versions), strict=True)):
        differ = index % 2 == 1 and len(set(alike)) > 1
        pieces.append(f"{min(alike, key=int)}\N{EN DASH}{max(alike, key=int)}" if differ else max(alike, key=len))
    return "".join(pieces)


def _in_the_plural(text: str) -> str:
    return _LATER_VERB.sub(_plural_verb, _VERB_OF_SUBJECT.sub(_plural_verb, text)) if text[0] == _WHO else text


def _plural_verb(found: re.Match[str]) -> str:
    verb = found[0]
    return _IRREGULAR.get(verb) or re.sub("(?<=ss|sh|ch)es$|(?<!s)s$", "", re.sub("ies$", "y", verb))
