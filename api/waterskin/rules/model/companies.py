"""Members who are spoken of together, such as a ship's crew."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta

from waterskin.rules.input.fields import Name
from waterskin.rules.model.member import Member
from waterskin.rules.phrases import listed

Company = Annotated[
    Name | None, Meta(description="Members of one company share a card, and their lines in the journal.")
]

_SINGULARS = (
    (r"(?<=\box)en$", ""),
    (r"(?<!hu)(?<!sha)men$", "man"),
    (r"(?<=(dwar|..el|.wol))ves$|(?<=^el)ves$|(?<=thie)ves$", "f"),
    (r"(?<=zombie)s$", ""),
    (r"(?<=[^aeiou])ies$", "y"),
    (r"(?<=ss|sh|ch)es$", ""),
    (r"(?<=..[^su])s$", ""),
)


def one_of(plural: str) -> str:
    """`Sailors` gives `Sailor`. A word that has no singular, such as `Crew`, stays."""
    for ending, singular in _SINGULARS:
        if re.search(ending, plural, re.IGNORECASE):
            return re.sub(ending, singular, plural, flags=re.IGNORECASE)
    return plural


def head_count(count: int, company: str) -> str:
    """`40 sailors`, `1 sailor`. A name with capitals of its own, such as `Red Guards`, keeps them."""
    name = company.lower() if company[1:].islower() else company
    return f"{count:,} {one_of(name) if count == 1 else name}"


def companies_of(members: Iterable[Member]) -> dict[str, list[Member]]:
    """By name. One member alone is no company."""
    companies: defaultdict[str, list[Member]] = defaultdict(list)
    for member in members:
        if member.company:
            companies[member.company].append(member)
    return {name: company for name, company in companies.items() if len(company) > 1}


def some_of(count: int, whole: int, company: str) -> str:
    """`12 of 40 sailors`, `all 40 sailors`, `both mules`."""
    everybody = head_count(max(count, whole), company)
    if count < whole:
        return f"{count:,} of {everybody}"
    return f"both {everybody.partition(' ')[2]}" if count == 2 else f"all {everybody}"


def names_of(some: Sequence[Member], party: Iterable[Member]) -> list[str]:
    """Their names for a sentence, in which several of one company are counted instead."""
    together, names = companies_of(some), []
    living = Counter(member.company for member in party if member.alive) if together else Counter()
    for member in some:
        if (company := member.company or "") not in together:
            names.append(member.name)
        elif member is together[company][0]:
            names.append(some_of(len(together[company]), living[company], company))
    return names


def roll_call(members: Sequence[Member]) -> str:
    """`Ayla, Bren (dead) and 38 sailors`. A company is counted by its living."""
    companies, names = companies_of(members), []
    for member in members:
        if not (company := companies.get(member.company or "")):
            names.append(member.name if member.alive else f"{member.name} (dead)")
        elif member is company[0]:
            living = sum(each.alive for each in company)
            names.append(head_count(living or len(company), member.company or "") + ("" if living else " (dead)"))
    return listed(names) or "Nobody"
