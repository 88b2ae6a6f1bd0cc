"""The operations on one party."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable
from typing import Literal, Unpack, overload

from .. import types
from .._policy import segment
from .connection import AsyncConnection


class AsyncParty:
    """One stored party. `party(id)` on a client gives it.

    Every write takes `if_match`, the `version` that the party must still have, and `idempotency_key`, in place of a
    random one.
    """

    def __init__(self, connection: AsyncConnection, id: str) -> None:
        self.id = id
        self._connection, self._path = connection, f"v1/parties/{segment(id)}"

    async def get(self, *, viewer: Literal["player"] | None = None) -> types.PartyView:
        """With `viewer`, it is the players' view, whatever the token."""
        return await self._connection.get(self._path, {"viewer": viewer} if viewer else None)

    async def update(
        self, *, if_match: int | None = None, idempotency_key: str | None = None, **changes: Unpack[types.PartyChanges]
    ) -> types.Change:
        return await self._connection.write("PATCH", self._path, changes, if_match, idempotency_key)

    async def delete(self, *, if_match: int | None = None, idempotency_key: str | None = None) -> None:
        await self._connection.write("DELETE", self._path, None, if_match, idempotency_key)

    async def export(self, *, campaign: bool = False) -> types.Export:
        """What `import_party` takes: the party, or its whole campaign, with journals but no credentials."""
        return await self._connection.get(
            f"{self._path}/export", {"campaign": "true"} if campaign else None, heavy=True
        )

    async def get_member(self, member: str) -> types.MemberView:
        """By id or by name."""
        return await self._connection.get(f"{self._path}/members/{segment(member)}")

    async def put_member(
        self,
        member: str,
        *,
        if_match: int | None = None,
        idempotency_key: str | None = None,
        **fields: Unpack[types.NewMember],
    ) -> types.Change:
        """Adds the member with that id, or replaces them."""
        return await self._connection.write(
            "PUT", f"{self._path}/members/{segment(member)}", fields, if_match, idempotency_key
        )

    async def update_member(
        self,
        member: str,
        *,
        if_match: int | None = None,
        idempotency_key: str | None = None,
        **changes: Unpack[types.MemberChanges],
    ) -> types.Change:
        return await self._connection.write(
            "PATCH", f"{self._path}/members/{segment(member)}", changes, if_match, idempotency_key
        )

    async def remove_member(
        self, member: str, *, if_match: int | None = None, idempotency_key: str | None = None
    ) -> types.Change:
        return await self._connection.write(
            "DELETE", f"{self._path}/members/{segment(member)}", None, if_match, idempotency_key
        )

    @overload
    async def advance(
        self,
        *,
        if_match: int | None = None,
        idempotency_key: str | None = None,
        minimal: Literal[False] = False,
        **time: Unpack[types.AdvanceBody],
    ) -> types.Change: ...

    @overload
    async def advance(
        self,
        *,
        if_match: int | None = None,
        idempotency_key: str | None = None,
        minimal: Literal[True],
        **time: Unpack[types.AdvanceBody],
    ) -> types.MinimalChange: ...

    async def advance(
        self,
        *,
        if_match: int | None = None,
        idempotency_key: str | None = None,
        minimal: bool = False,
        **time: Unpack[types.AdvanceBody],
    ) -> types.Change | types.MinimalChange:
        """Lets time pass: one of `days`, `hours` and `to_hour`. With `minimal`, the answer leaves the party out."""
        path = f"{self._path}/advance"
        return await self._connection.write("POST", path, time, if_match, idempotency_key, minimal=minimal)

    @overload
    async def act(
        self,
        action: types.Action | types.Batch,
        *,
        if_match: int | None = None,
        idempotency_key: str | None = None,
        minimal: Literal[False] = False,
    ) -> types.Change: ...

    @overload
    async def act(
        self,
        action: types.Action | types.Batch,
        *,
        if_match: int | None = None,
        idempotency_key: str | None = None,
        minimal: Literal[True],
    ) -> types.MinimalChange: ...

    async def act(
        self,
        action: types.Action | types.Batch,
        *,
        if_match: int | None = None,
        idempotency_key: str | None = None,
        minimal: bool = False,
    ) -> types.Change | types.MinimalChange:
        """With `minimal`, the answer leaves the party out."""
        path = f"{self._path}/actions"
        return await self._connection.write("POST", path, action, if_match, idempotency_key, minimal=minimal)

    async def get_actions(self) -> types.OfferedActions:
        """The schemas of the actions that this token may take on this party."""
        return await self._connection.get(f"{self._path}/actions")

    async def undo(
        self, *, if_match: int | None = None, idempotency_key: str | None = None, **point: Unpack[types.Undo]
    ) -> types.Change:
        """Takes back the latest change to play, or all since `to_version` or `to_hour`."""
        return await self._connection.write("POST", f"{self._path}/undo", point, if_match, idempotency_key)

    async def split(
        self, *, if_match: int | None = None, idempotency_key: str | None = None, **leaving: Unpack[types.Split]
    ) -> types.SplitParties:
        return await self._connection.write("POST", f"{self._path}/split", leaving, if_match, idempotency_key)

    async def merge(
        self, *, if_match: int | None = None, idempotency_key: str | None = None, **other: Unpack[types.Merge]
    ) -> types.Change:
        return await self._connection.write("POST", f"{self._path}/merge", other, if_match, idempotency_key)

    async def preview_split(self, **leaving: Unpack[types.Split]) -> types.RegroupingPreview:
        """Both parties as the split would leave them. It changes nothing."""
        return await self._connection.ask(f"{self._path}/split/preview", leaving)

    async def preview_merge(self, **other: Unpack[types.Merge]) -> types.RegroupingPreview:
        """Both parties as the merge would leave them. It changes nothing."""
        return await self._connection.ask(f"{self._path}/merge/preview", other)

    async def check_merge(self, **other: Unpack[types.Merge]) -> None:
        """Fails just as the merge would, and changes nothing."""
        await self._connection.ask(f"{self._path}/merge/check", other)

    async def share_world(self, *, if_match: int | None = None, idempotency_key: str | None = None) -> types.Change:
        """Gives every linked party this one's world, for good."""
        return await self._connection.write("POST", f"{self._path}/share-world", None, if_match, idempotency_key)

    def list_linked(self) -> AsyncIterator[types.PartySummary]:
        """This party, and all that are linked to it."""
        return self._connection.pages(f"{self._path}/linked")

    async def get_atlas(self, *, viewer: Literal["player"] | None = None) -> types.WholeAtlas:
        """The whole atlas. Read it again when the `hash` of the party's `atlas` changes."""
        return await self._connection.get(f"{self._path}/atlas", {"viewer": viewer} if viewer else None)

    async def list_ways(self, *, to: str, viewer: Literal["player"] | None = None) -> types.WayChoices:
        """The quickest way to a place, and up to two others."""
        return await self._connection.get(f"{self._path}/ways", {"to": to} | ({"viewer": viewer} if viewer else {}))

    async def get_encounters(self) -> types.WholeEncounters:
        """The checks, and the tables in full. Only a game master may read them."""
        return await self._connection.get(f"{self._path}/encounters")

    async def forecast(
        self, *, on_progress: Callable[[types.ForecastProgress], object] | None = None, **plan: Unpack[types.Plan]
    ) -> types.Forecast:
        """`on_progress` hears how far it has come. One call has the `odds`, ahead of the shortfall and advice."""
        return await self._connection.forecast(f"{self._path}/forecast", plan, on_progress)

    def list_events(
        self,
        *,
        after: int | None = None,
        type: str | None = None,
        member: str | None = None,
        order: Literal["oldest", "newest"] | None = None,
        viewer: Literal["player"] | None = None,
        page_size: int | None = None,
    ) -> AsyncIterator[types.Event]:
        """The journal so far, from after that `seq` or from its start. With the newest first, it runs backwards."""
        search = {"type": type, "member": member, "order": order, "viewer": viewer}
        return self._connection.pages(f"{self._path}/events", "seq", after=after, limit=page_size, **search)

    def stream(self, *, after: int | None = None) -> AsyncGenerator[types.Event, None]:
        """The journal live, after that `seq` or from when the loop starts.

        It reconnects for as long as it takes, with no gap and no repeat, and raises once the server refuses it.
        """
        return self._connection.follow(f"{self._path}/stream", after)

    async def get_schedule(self) -> types.ScheduleView:
        return await self._connection.get(f"{self._path}/schedule")

    async def set_schedule(
        self, *, if_match: int | None = None, idempotency_key: str | None = None, **schedule: Unpack[types.NewSchedule]
    ) -> types.ScheduleView:
        return await self._connection.write("PUT", f"{self._path}/schedule", schedule, if_match, idempotency_key)

    async def delete_schedule(self, *, if_match: int | None = None, idempotency_key: str | None = None) -> None:
        await self._connection.write("DELETE", f"{self._path}/schedule", None, if_match, idempotency_key)

    async def create_token(
        self, *, if_match: int | None = None, idempotency_key: str | None = None, **token: Unpack[types.NewToken]
    ) -> types.CreatedToken:
        return await self._connection.write("POST", f"{self._path}/tokens", token, if_match, idempotency_key)

    def list_tokens(self) -> AsyncIterator[types.TokenView]:
        return self._connection.pages(f"{self._path}/tokens")

    async def update_token(
        self,
        id: str,
        *,
        if_match: int | None = None,
        idempotency_key: str | None = None,
        **changes: Unpack[types.TokenChanges],
    ) -> types.TokenView:
        path = f"{self._path}/tokens/{segment(id)}"
        return await self._connection.write("PATCH", path, changes, if_match, idempotency_key)

    async def revoke_token(self, id: str, *, if_match: int | None = None, idempotency_key: str | None = None) -> None:
        await self._connection.write("DELETE", f"{self._path}/tokens/{segment(id)}", None, if_match, idempotency_key)

    async def list_leftovers(self) -> types.LeftoverList:
        """The tokens, webhooks and schedules that revoked tokens made."""
        return await self._connection.get(f"{self._path}/leftovers")

    async def keep_leftovers(self, *, if_match: int | None = None, idempotency_key: str | None = None) -> None:
        """They count as made by the caller from now on."""
        await self._connection.write("POST", f"{self._path}/leftovers/keep", None, if_match, idempotency_key)

    async def create_webhook(
        self, *, if_match: int | None = None, idempotency_key: str | None = None, **webhook: Unpack[types.NewWebhook]
    ) -> types.CreatedWebhook:
        return await self._connection.write("POST", f"{self._path}/webhooks", webhook, if_match, idempotency_key)

    def list_webhooks(self) -> AsyncIterator[types.WebhookView]:
        return self._connection.pages(f"{self._path}/webhooks")

    async def retry_webhook(
        self, id: str, *, if_match: int | None = None, idempotency_key: str | None = None
    ) -> types.WebhookView:
        return await self._connection.write(
            "POST", f"{self._path}/webhooks/{segment(id)}/retry", None, if_match, idempotency_key
        )

    async def delete_webhook(self, id: str, *, if_match: int | None = None, idempotency_key: str | None = None) -> None:
        await self._connection.write("DELETE", f"{self._path}/webhooks/{segment(id)}", None, if_match, idempotency_key)
