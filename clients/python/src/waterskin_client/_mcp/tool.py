"""What the tools have in common. Each one's docstring and fields are all that an assistant knows of it."""

import unicodedata
from collections.abc import Callable, Iterable
from typing import Annotated, Any, ClassVar, cast

from pydantic import BaseModel, ConfigDict, Field

from .. import AsyncParty
from ..types import Change
from . import sentences
from .answers import Answer
from .sentences import HOURS_IN_A_DAY
from .table import Table

BYTES_FOR_A_DAY = 1900
MOST_BYTES = 8000

Member = Annotated[str | None, Field(description="A member's id or name.")]
Actions = list[dict[str, Any]]
Entries = list[dict[str, Any]]


class Tool(BaseModel):
    model_config = ConfigDict(extra="forbid")

    tool_name: ClassVar[str]
    role: ClassVar[str] = "gm"  # The weakest role that is offered it. The server still judges each call.
    only_adds: ClassVar[bool] = False  # Any other tool that writes is destructive, in the protocol's sense.

    async def run(self, table: Table) -> Answer:
        raise NotImplementedError


class PartyTool(Tool):
    party: Annotated[str | None, Field(description="Id or name, if not the token's own.")] = None

    async def run(self, table: Table) -> Answer:
        return await self.run_on(await table.party(self.party))

    async def run_on(self, party: AsyncParty) -> Answer:
        raise NotImplementedError


def tell(change: Change, room: int = MOST_BYTES) -> Answer:
    return sentences.change(change["party"], change["events"], room)


async def act(party: AsyncParty, **action: Any) -> Answer:
    change = await party.act(cast(Any, {name: value for name, value in action.items() if value is not None}))
    return tell(change) if change["events"] else ["That was so already, and nothing changed."]


async def pass_time(party: AsyncParty, action: dict[str, Any]) -> Answer:
    """Takes an action that runs the clock, and tells it at a length that suits the time that passed."""
    began = (await party.get())["hour"]
    change = await party.act(cast(Any, action))
    events = change["events"]
    if events and events[-1]["seq"] < change["last_seq"]:
        later = party.list_events(after=events[-1]["seq"])
        events += [event async for event in later if event["seq"] <= change["last_seq"]]
    days = (change["party"]["hour"] - began) // HOURS_IN_A_DAY
    return tell(change, min(BYTES_FOR_A_DAY * max(days, 1), MOST_BYTES))


def name_key(name: object) -> str:
    """Names match whatever their case, accents or spacing."""
    letters = unicodedata.normalize("NFKD", str(name or "")).casefold()
    return " ".join("".join(each for each in letters if not unicodedata.combining(each)).split())


def merged(old: Iterable[Any], new: Iterable[Any], key: Callable[[Any], object]) -> Entries:
    """A new entry takes the place of the old ones that have its key, and the other old ones stay."""
    added = list(new)
    replaced = {key(each) for each in added}
    return [each for each in old if key(each) not in replaced] + added
