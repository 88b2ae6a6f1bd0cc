"""Checks and tables as users send them and read them."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

from waterskin.rules.input.fields import Input, Name, ReadOnly, varies
from waterskin.rules.input.form import Form
from waterskin.rules.model.travel import Land
from waterskin.rules.party_rules.encounters.throws import MOST_TOTAL
from waterskin.rules.party_rules.routine.shapes import OrderCondition

MOST_CHECKS = 24
MOST_TABLES = 100
MOST_ROWS = 5000  # in all the tables
LONGEST_TEXT = 2000

DiceText = Annotated[str, Meta(min_length=1, max_length=40, description="Such as `1d20`, `d12 + d8` or `d66`.")]
Total = Annotated[int, Meta(ge=-MOST_TOTAL, le=MOST_TOTAL)]


class EncounterRow(Input, kw_only=True, omit_defaults=True):
    """What some totals of a table's dice bring. Every row that matches counts, so ranges may overlap."""

    low: Total = field(name="from")
    high: Annotated[Total | None, Meta(description="The same as `from`, if absent.")] = field(name="to", default=None)
    text: Annotated[
        str,
        Meta(max_length=LONGEST_TEXT, description="Dice in it are rolled, and so is a table's name in [brackets]."),
    ] = ""
    do: Annotated[Any, varies("action-or-null", "Any action that a standing order may take.")] = None
    stops: Annotated[bool, Meta(description="Whether it stops the clock.")] = True

    form = Form(labels={"stops": "It stops the day"})

    @property
    def last(self) -> int:
        return self.low if self.high is None else self.high


class EncounterTable(Input, kw_only=True):
    """A random table. Its rows must cover all that its dice can show."""

    name: Name
    dice: Annotated[DiceText | None, Meta(description="Worked out from the rows, if absent.")] = None
    rows: Annotated[list[EncounterRow], Meta(min_length=1, max_length=MOST_ROWS)]


class EncounterCheck(Input, kw_only=True):
    """A roll for an encounter, which is made as the clock reaches each of its hours, but not in a town."""

    at: Annotated[
        list[Annotated[int, Meta(ge=0, le=23)]], Meta(min_length=1, max_length=24, description="Hours of the day.")
    ]
    dice: DiceText = "1d20"
    at_least: Annotated[Total, Meta(description="The least total that brings an encounter.")]
    by_land: Annotated[dict[Land, Total], Meta(description="In these lands, in place of `at_least`.")] = {}
    on_roads: Annotated[int, Meta(ge=-100, le=100, description="This is added to the total needed on a road.")] = 0
    table: Annotated[Name | None, Meta(description="If absent, the one named after the region or the land.")] = None
    only_if: OrderCondition | None = field(name="if", default=None)

    form = Form(
        labels={"at": "At the hours", "at_least": "An encounter on at least", "if": "Only if"},
        rare=("by_land", "on_roads"),
    )


Checks = Annotated[list[EncounterCheck], Meta(max_length=MOST_CHECKS)]


class EncountersSetup(Input, kw_only=True):
    """When to check for encounters, and the game master's tables of them. Players see none of it."""

    checks: Checks = []
    tables: Annotated[list[EncounterTable], Meta(max_length=MOST_TABLES)] = []
    sentences: ReadOnly = None
    table_names: ReadOnly = None
    hash: ReadOnly = None

    example = {
        "checks": [{"at": [9, 15, 23], "dice": "1d20", "at_least": 16, "table": "Wilds"}],
        "tables": [
            {
                "name": "Wilds",
                "dice": "1d6",
                "rows": [{"from": 1, "to": 4, "text": "2d4 wolves"}, {"from": 5, "to": 6, "text": "A pedlar"}],
            }
        ],
    }


class EncountersView(Struct):
    """A party's checks, and the names of its tables. The tables themselves have an address of their own."""

    checks: list[EncounterCheck]
    sentences: Annotated[list[str], Meta(description="Each check in words: `At 12:00, 1 in 6.`")]
    table_names: tuple[str, ...]
    hash: Annotated[str | None, Meta(description="It changes whenever the tables do. Null if there are none.")]


class WholeEncounters(Struct):
    """A party's checks and tables, as `set-encounters` takes them."""

    checks: list[EncounterCheck]
    tables: list[EncounterTable]


class Interruption(Struct):
    """The encounter that stopped the clock. It clears when time next passes, and players never see it."""

    hour: int
    text: Annotated[str, Meta(description="The encounter, with who is on watch. Plain text.")]
    watch: Annotated[str | None, Meta(description="The id of the member on watch, at night.")]
    resume: Annotated[
        Any, varies("step", "The action that finishes what was asked, with any later steps of its batch.")
    ]
