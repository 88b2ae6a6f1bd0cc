"""A list of things from a character sheet, read as lines of stock."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from waterskin.rules.amounts import ONE, exact, shown
from waterskin.rules.input.fields import MOST_QUANTITY, Name
from waterskin.rules.model.dice import Dice
from waterskin.rules.model.measures import MEASURES, Units
from waterskin.rules.model.units import convert
from waterskin.rules.seam.action import Calculator
from waterskin.rules.supplies.stock.catalogue import CATALOGUE, GEAR, Kind
from waterskin.rules.supplies.stock.line import Line
from waterskin.rules.supplies.stock.names import count_and_name, pounds_named, read_name, tidy
from waterskin.rules.supplies.stock.worth import Goods, spell_unit

MOST_NAMES = 200
MOST_NAMED_LB = 1_000_000  # what a line's `weight_lb` takes


class ReadName(Struct):
    """What one of the thing so named is."""

    typed: str
    known: Annotated[bool, Meta(description="False if the catalogue lacks it, and it is offered as gear.")]
    kind: Kind
    text: Annotated[str, Meta(description="How it was read, such as `7 rations`.")]
    pints: Annotated[float, Meta(description="For water: what it holds when it is full. Otherwise 0.")]
    line: Annotated[dict[str, Any], Meta(description="Its `item`, `quantity` and `unit`, ready for `add-stock`.")]


class ReadNames(Struct):
    """In the order in which they were given."""

    names: list[ReadName]


class ReadQuestion(Calculator, kw_only=True):
    """Reads names as a character sheet has them, with their counts and measures: `Rations (1 week)`, `10 torches`."""

    names: Annotated[list[Name], Meta(max_length=MOST_NAMES)]
    units: Annotated[Units, Meta(description="For each `text`.")] = "imperial"

    calculator = "read"
    example = {"names": ["Rations (1 week)", "10 torches", "Grappling hook"]}

    def calculate(self, dice: Dice) -> ReadNames:
        return ReadNames([self._read(typed) for typed in self.names])

    def _read(self, typed: str) -> ReadName:
        reading, measures = read_name(typed), MEASURES[self.units]
        if reading is None or reading.item == GEAR.id or reading.count > MOST_QUANTITY:
            count, name = count_and_name(typed) if reading is None else (1, tidy(typed))
            gear = {"item": GEAR.id, "name": name, "quantity": count, "unit": GEAR.unit}
            # Beside a count, a weight could be that of one or of them all.
            if count == 1 and (pounds := pounds_named(typed)) and pounds <= MOST_NAMED_LB:
                gear["weight_lb"] = shown(round(pounds * ONE))
            return ReadName(typed, False, "gear", f"{count:,} \N{MULTIPLICATION SIGN} {name}", 0, gear)
        goods = Goods(reading.item, spell_unit(reading.unit, reading.item))
        given = {"item": goods.item, "unit": goods.unit, **reading.amounts(1)}
        amount, room = exact(given["quantity"]), exact(given.get("capacity", 0))
        text = Line("line", goods).say_with_containers(amount, room, measures)
        pints = convert(max(amount, room), goods.unit, "pint") if goods.item == "water" else 0
        return ReadName(typed, True, CATALOGUE[reading.item].kind, text, shown(pints), given)
