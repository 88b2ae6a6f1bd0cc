"""What a standing order did as usual, in a form that the day's summary can merge."""

from collections.abc import Iterable

from msgspec import Struct

from waterskin.rules.amounts import Amount, shown
from waterskin.rules.model.measures import Measures
from waterskin.rules.model.member import Held
from waterskin.rules.phrases import counted, listed


class Finds(Struct):
    pounds: Held = 0
    rations: Held = 0
    gallons: Held = 0


class Chore(Struct):
    """It reads as a sentence in the past tense: `Chore("Ayla", "cast", "goodberry")`."""

    who: str
    did: str
    what: str = ""
    finds: Finds | None = None  # of a search, even one that found nothing


def sum_up(chores: Iterable[Chore], measures: Measures) -> str:
    """Those who did the same thing share a sentence, and so do the like deeds of the same people."""
    alike: dict[tuple[str, str], list[Chore]] = {}
    for chore in chores:
        alike.setdefault((chore.did, chore.what), []).append(chore)
    deeds: dict[tuple[str, str], list[str]] = {}
    for (did, what), same in alike.items():
        who = list(dict.fromkeys(each.who for each in same))
        if finds := [each.finds for each in same if each.finds]:
            what = f"{what} and found {_say(finds, measures)}".strip()
        elif len(same) > len(who) == 1:
            what = f"{what} {'twice' if len(same) == 2 else f'{len(same)} times'}".strip()
        deeds.setdefault((listed(who), did), []).append(what)
    return " ".join(f"{who} {did} {listed(what)}".strip() + "." for (who, did), what in deeds.items())


def _say(finds: list[Finds], measures: Measures) -> str:
    pounds: Amount = sum(each.pounds for each in finds)
    rations: Amount = sum(each.rations for each in finds)
    gallons: Amount = sum(each.gallons for each in finds)
    parts = [f"{measures.weight(pounds)} of food"] if pounds else []
    parts += [counted(shown(rations), "ration")] if rations else []
    parts += [f"{measures.amount(gallons, 'gallon')} of water"] if gallons else []
    return listed(parts) or "nothing"
