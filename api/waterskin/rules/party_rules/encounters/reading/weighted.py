"""Tables as Hex Describe keeps them: `;name`, and then `weight,text` on each line."""

import re

from waterskin.rules.party_rules.encounters.reading.cleaning import words
from waterskin.rules.party_rules.encounters.reading.pieces import Draft, Range, left_out

_START = re.compile(r"^;[^;\n]+\n\s{0,20}\d{1,4},", re.MULTILINE)
_ROW = re.compile(r"(\d{1,4}),(.*)")


def is_weighted(text: str) -> bool:
    return bool(_START.search(text))


def drafts_of(text: str, warnings: list[str]) -> list[Draft]:
    drafts: list[Draft] = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.startswith(";"):
            drafts.append(Draft(words(line[1:]), numbered=False))
        elif drafts and (row := _ROW.fullmatch(line)) and int(row[1]):
            add_row(drafts[-1], int(row[1]), words(row[2]))
        elif line and not line.startswith("#"):
            warnings.append(left_out(number, line))
    return [draft for draft in drafts if draft.rows]


def add_row(draft: Draft, weight: int, text: str) -> None:
    last = draft.rows[-1][0].high if draft.rows else 0
    draft.rows.append((Range(last + 1, last + weight), text))
