"""What one call of a tool works with: the server, and the party that the call is about."""

from collections.abc import AsyncIterator

from .. import AsyncParty, AsyncWaterskin, WaterskinError
from ..types import Identity, PartySummary, PartyView
from . import answers


class Mistake(Exception):
    """A call that can't be sent to the server. Its message says what to do instead, and holds no secret."""


class Table:
    """The server, and the parties that the token opens. Each call has a new one."""

    def __init__(self, client: AsyncWaterskin) -> None:
        self.client = client
        self._identity: Identity | None = None
        self._party: AsyncParty | None = None

    async def identity(self) -> Identity:
        self._identity = self._identity or await self.client.whoami()
        return self._identity

    async def parties(self) -> AsyncIterator[PartySummary]:
        own = (await self.identity())["party"]
        async for each in self.client.party(own).list_linked() if own else self.client.list_parties():
            yield each

    async def party(self, typed: str | None, field: str = "party") -> AsyncParty:
        """Finds the party that the call is about."""
        self._party = self.client.party(await self._id_of(typed, field))
        return self._party

    async def views(self) -> tuple[PartyView, PartyView]:
        """The call's party as this token reads it, and as players do."""
        assert self._party
        whole = await self._party.get()
        if not await self._reads_secrets():
            return whole, whole
        for_players = await self._party.get(viewer="player")
        if "seed" in for_players:
            raise Mistake("The Waterskin server is older than this program, and can't say what is secret. Upgrade it.")
        return whole, for_players

    async def keeps_secrets(self) -> bool:
        """Whether this token knows more of the call's party than players do. If that can't be found out, it does."""
        try:
            return bool(self._party) and await self._reads_secrets() and answers.keeps_secrets(*await self.views())
        except (Mistake, WaterskinError):
            return True

    async def _reads_secrets(self) -> bool:
        return (await self.identity())["role"] not in ("player", "member")

    async def _id_of(self, typed: str | None, field: str) -> str:
        wanted = (typed or "").strip().casefold() or None
        if wanted is None and (own := await self._own_party()):
            return own
        found = [
            each async for each in self.parties() if wanted in (None, each["id"], str(each.get("name")).casefold())
        ]
        if len(found) != 1:
            fault = "there are several" if found else "there is no such party" if wanted else "there are none yet"
            raise Mistake(f"`{field}`: {fault}. Give one of the ids from list_parties.")
        return found[0]["id"]

    async def _own_party(self) -> str | None:
        """A campaign's oldest party may have been left empty by a merge, and is then passed over."""
        identity = await self.identity()
        if identity["party"] is None or identity.get("member"):
            return identity["party"]
        peopled = [each["id"] async for each in self.client.party(identity["party"]).list_linked() if each["members"]]
        return peopled[0] if peopled else identity["party"]
