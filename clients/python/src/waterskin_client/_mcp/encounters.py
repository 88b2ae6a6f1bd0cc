"""The tools for encounters. Players may know nothing of these, so every line about one is secret."""

from collections.abc import Iterable
from typing import Annotated, Any, cast

from pydantic import Field

from .. import AsyncParty, AsyncWaterskin, WaterskinError
from . import sentences
from .answers import Answer, public, secret
from .table import Mistake, Table
from .tool import Entries, PartyTool, merged, name_key, pass_time, tell


async def ready_made(client: AsyncWaterskin) -> dict[str, Any]:
    """The server's sets of checks, by id."""
    (rule,) = [each async for each in client.list_party_rules() if each["id"] == "encounters"]
    return cast(dict[str, Any], rule["tables"]["checks"])


async def read_encounters(party: AsyncParty, name: str | None) -> Answer:
    whole = await party.get_encounters()
    tables = [each for each in whole["tables"] if name is None or name_key(name) == name_key(each["name"])]
    checks = [] if name else [sentences.entry("Check", each) for each in whole["checks"]]
    # The tables' names come first, so that each can be asked for if the rows don't all fit.
    names = [sentences.entry("Tables", {"names": [each["name"] for each in tables]})] if tables[1:] else []
    return sentences.within(secret([*checks, *names, *_table_lines(tables)])) or secret(["There is nothing like that."])


def _table_lines(tables: Iterable[Any]) -> Iterable[str]:
    for table in tables:
        yield sentences.entry("Table", {field: value for field, value in table.items() if field != "rows"})
        yield from (sentences.entry("Row", row) for row in table["rows"])


async def carry_on(party: AsyncParty, manner: dict[str, Any]) -> Answer:
    if not (interrupted := (await party.get()).get("interrupted")):
        raise Mistake("Nothing has stopped the clock. Say how much time passes, with `days` or `hours`.")
    if await _resume_schedule(party):
        return public(["The schedule is running again, and finishes its tick in a moment. read_journal will tell it."])
    resume = cast(dict[str, Any], interrupted["resume"])
    rest, *later = resume.get("actions", [resume])
    rest = rest | manner | {"rolls": [*rest.get("rolls", ()), *manner.get("rolls", ())]}
    return await pass_time(party, resume | {"actions": [rest, *later]} if later else rest)


async def _resume_schedule(party: AsyncParty) -> bool:
    """A tick that was finished by hand would leave its schedule paused."""
    try:
        schedule: Any = await party.get_schedule()
    except WaterskinError as error:
        if error.status == 404:
            return False
        raise
    if halted := schedule["paused"] and schedule["tick_ends_at_hour"] is not None:
        await party.set_schedule(**schedule | {"paused": False})
    return bool(halted)


class SetEncounters(PartyTool):
    """Sets the checks for encounters, and adds tables. A table replaces its namesake, and the rest stay.

    A table that is named after a region or land is used there. look_up set-encounters for the fields.
    """

    tool_name = "set_encounters"
    checks: Annotated[
        Entries | None,
        Field(description='Replaces them all. Such as {"at": [9, 23], "dice": "1d6", "at_least": 6, "table": "Fen"}.'),
    ] = None
    text: Annotated[str | None, Field(description="Tables as pasted from a book or spreadsheet, with titles.")] = None
    tables: Annotated[
        Entries, Field(description='Such as {"name": "Fen", "rows": [{"from": 1, "to": 6, "text": "2d4 toads"}]}.')
    ] = []
    remove: Annotated[list[str], Field(description="Names of tables.")] = []

    async def run(self, table: Table) -> Answer:
        party = await table.party(self.party)
        version = (await party.get())["version"]
        old = {name_key(each["name"]): each for each in (await party.get_encounters())["tables"]}
        if (gone := set(map(name_key, self.remove))) - set(old):
            raise Mistake("`remove`: the party lacks one of those tables. get_party lists what it has.")
        read = await table.client.calculate("encounters/read", text=self.text) if self.text else {}
        kept, pasted = (each for name, each in old.items() if name not in gone), read.get("tables", [])
        tables = merged(kept, [*pasted, *self.tables], lambda each: name_key(each.get("name")))
        encounters = {"tables": tables} | ({} if self.checks is None else {"checks": self.checks})
        change = await party.act(cast(Any, {"type": "set-encounters", "encounters": encounters}), if_match=version)
        warnings = [sentences.warning(each) for each in read.get("warnings", ())]
        return [*sentences.within(secret([*warnings, *_table_lines(pasted)])), *tell(change)]
