"""Tables as Roll20's TableExport script writes them: `!import-table-item --table --text --weight --picture`."""

import re

from waterskin.rules.party_rules.encounters.reading.cleaning import words
from waterskin.rules.party_rules.encounters.reading.foundry import without_enrichers
from waterskin.rules.party_rules.encounters.reading.pieces import Draft, left_out
from waterskin.rules.party_rules.encounters.reading.weighted import add_row

_START = re.compile(r"^[ \t]{0,20}!import-table(?:-item)? ", re.MULTILINE)
_WEIGHT = re.compile(r"[0-9]{1,4}")
# The script escapes what Roll20's chat would act on, such as `[` as `<%%91%%>`.
_ESCAPE = re.compile(r"<%%(3[2-9]|[4-9][0-9]|1[01][0-9]|12[0-6])%%>")
_ROLL_ON = re.compile(r"\[\[ ?1?t\[([^\[\]]{1,200})\] ?\]\]")


def is_export(text: str) -> bool:
    return bool(_START.search(text))


def drafts_of(text: str, warnings: list[str]) -> list[Draft]:
    drafts: dict[str, Draft] = {}
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        command, name, row, weight, *_ = [*map(_plain, line.split(" --")), "", "", ""]
        weight = weight or "1"
        if command == "!import-table-item" and row and _WEIGHT.fullmatch(weight) and int(weight):
            add_row(drafts.setdefault(name, Draft(name, numbered=False)), int(weight), row)
        elif line and command != "!import-table":
            warnings.append(left_out(number, line))
    return list(drafts.values())


def _plain(part: str) -> str:
    text = _ROLL_ON.sub(r"[\1]", _ESCAPE.sub(lambda escape: chr(int(escape[1])), part))
    return words(without_enrichers(text, {}))
