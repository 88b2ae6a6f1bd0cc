"""The tools that split a party and merge its groups."""

from typing import Annotated, Any, Literal, cast

from pydantic import Field

from .. import AsyncParty
from . import sentences
from .answers import Answer, public
from .table import Table
from .tool import PartyTool, tell

Share = Annotated[dict[str, Any] | None, Field(description="As `items` of id and quantity. Else their share.")]


class Split(PartyTool):
    """Members leave as a new group. They keep to the route, or `stay`."""

    tool_name = "split"
    members: list[str]
    name: str | None = None
    supplies: Share = None
    stay: bool = False

    async def run_on(self, party: AsyncParty) -> Answer:
        given: Any = {"supplies": "share"} | self.model_dump(exclude={"party"}, exclude_none=True)
        change = await party.split(linked=True, **given)
        new = change["new_party"]
        told = [*tell(cast(Any, change)), *public([f"The new group's id is {new['id']}."])]
        return [*told, *sentences.days_left(change["party"], new)]


class Merge(PartyTool):
    """Another `group` joins the party. With `members` or `supplies`, only those come."""

    tool_name = "merge"
    group: str
    members: list[str] | None = None
    supplies: Share = None
    clocks: Literal["match", "ignore"] = "match"

    async def run(self, table: Table) -> Answer:
        other, party = await table.party(self.group, "group"), await table.party(self.party)
        given = self.model_dump(exclude={"party", "group"}, exclude_none=True)
        change = await party.merge(party=other.id, **({"supplies": "share"} | given if self.members else given))
        return [*tell(change), *sentences.days_left(change["party"], await other.get())]
