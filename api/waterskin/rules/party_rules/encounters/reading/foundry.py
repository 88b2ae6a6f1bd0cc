"""A RollTable as Foundry exports it, from version 11 on, or a list of them."""

import json
import re
from typing import Any

from waterskin.rules.party_rules.encounters.reading.cleaning import plain_lines, words
from waterskin.rules.party_rules.encounters.reading.pieces import Draft, Range, range_in
from waterskin.rules.party_rules.encounters.throws import throw_of
from waterskin.rules.refusal import Invalid

_START = re.compile(r'\s*(?://[^\n]*\n\s*)?(?:\[\s*)?\{\s*(?:["}]|//)')
_LABEL = r"(?:\{([^{}]{0,200})\})?"
_LINK = re.compile(rf"(?:@|&(?:amp;)?)(\w{{1,30}})\[([^\[\]]{{0,300}})\]{_LABEL}")
_INLINE_ROLL = re.compile(rf"\[\[(?:/(\w{{1,20}}) )?((?:[^\[\]]|\[[^\[\]]{{0,50}}\]){{0,300}})\]\]{_LABEL}")
_ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def drafts_of(text: str, warnings: list[str]) -> list[Draft]:
    tables = _tables_in(text)
    names = {str(table["_id"]): _plain(table.get("name")) for table in tables if table.get("_id")}
    return [draft for table in tables if (draft := _draft(table, names, warnings)).rows]


def _tables_in(text: str) -> list[dict[str, Any]]:
    decoder, values, at = json.JSONDecoder(strict=False), [], len(text) - len(text.lstrip())
    text = text.rstrip()
    try:
        while at < len(text):  # A compendium's file has one table to a line.
            value, at = decoder.raw_decode(text, at)
            values += value if isinstance(value, list) else [value]
            while text[at : at + 1].isspace():
                at += 1
    except json.JSONDecodeError as error:
        reason = f"this looks like JSON, but line {error.lineno} can't be read: {error.msg}. Export the table again."
        raise Invalid(reason, "text") from None
    except (RecursionError, ValueError):
        raise Invalid("this looks like JSON, but is no RollTable. Export the table again.", "text") from None
    if not all(isinstance(each, dict) and isinstance(each.get("results"), list) for each in values):
        raise Invalid("this is JSON, but no RollTable: it has no `results`. In Foundry, use Export Data.", "text")
    return values


def _draft(table: dict[str, Any], names: dict[str, str], warnings: list[str]) -> Draft:
    draft = Draft(_plain(table.get("name")))
    called, formula = f'"{draft.name[:60]}"' if draft.name else "The table", _plain(table.get("formula"))
    draft.dice = throw_of(formula[:60])
    if formula and not draft.dice:
        warnings.append(f'{called} has the formula "{formula[:60]}", which can\'t be rolled here. Check its dice.')
    if table.get("replacement") is False:
        warnings.append(f"{called} draws each row only once in Foundry. Here a row may come up again.")
    for number, result in enumerate(table["results"], 1):
        if isinstance(result, dict) and (totals := _range(result.get("range"))):
            draft.rows.append((totals, _text(result, names)))
        else:
            warnings.append(f"{called} has no range for its result {number}, which is left out.")
    return draft


def _range(ends: Any) -> Range | None:
    if not (isinstance(ends, list) and len(ends) == 2):
        return None
    low, high = (range_in(str(end).strip()) if isinstance(end, int | float | str) else None for end in ends)
    return Range(low.low, high.high) if low and high and low.low <= high.high else None


def _text(result: dict[str, Any], names: dict[str, str]) -> str:
    name, description = (_plain(result.get(key), names) for key in ("name", "description"))
    name = name or _plain(result.get("text"), names)
    uuid, collection = (_plain(result.get(key)) for key in ("documentUuid", "documentCollection"))
    target = uuid.rpartition(".")[2] or _plain(result.get("documentId"))
    if "RollTable." in uuid or collection == "RollTable" or collection.endswith("tables") or target in names:
        name = f"[{linked}]" if (linked := names.get(target) or name) else ""
    return f"{name}: {description}" if name and description and name != description else name or description


def _plain(value: Any, names: dict[str, str] | None = None) -> str:
    """Its words, with Foundry's links and inline rolls as they would read."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        return ""
    return words(without_enrichers(plain_lines(str(value)), names or {}))


def without_enrichers(text: str, names: dict[str, str]) -> str:
    def link(found: re.Match[str]) -> str:
        kind, target, label = found.groups()
        last = target.rpartition(".")[2]
        if kind == "RollTable" or "RollTable." in target:
            return f"[{names.get(last) or label or last}]"
        return label or (last if kind in ("UUID", "Compendium") else re.sub(r" \w+=\S*", "", target))

    return _INLINE_ROLL.sub(_inline_roll, _LINK.sub(link, text))


def _inline_roll(found: re.Match[str]) -> str:
    command, formula, label = found[1], re.sub(r"\[[^\]]*\]", "", found[2].partition("#")[0]).strip(), found[3]
    if label:
        return label
    if not command and not throw_of(formula[:60]):
        return found[0]
    settings = dict(re.findall(r"(\w+)=(\S+)", formula))
    bare = [word for word in formula.split() if "=" not in word]
    if command in ("save", "check", "skill"):
        dc = settings.get("dc") or next((word for word in bare if word.isdigit()), "")
        what = settings.get("skill") or settings.get("ability") or next((word for word in bare if word.isalpha()), "")
        what = next((each for each in _ABILITIES if what and each.lower().startswith(what.lower())), what.title())
        kind = ("saving throw" if command == "save" else "check") if settings.get("format") == "long" else ""
        return " ".join(filter(None, [dc and f"DC {dc}", what, kind]))
    text = " ".join(filter(None, [settings.get("formula"), *bare, settings.get("type")]))
    return re.sub(r"\btemp(?:hp)?$", "temporary hit points", text)
