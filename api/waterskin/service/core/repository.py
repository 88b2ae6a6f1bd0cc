"""Load, check, change, commit. Every write goes through here, and a lost race is simply run again."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias, TypeVar

from waterskin.rules.seam.attachments import Attachments
from waterskin.service.auth import forwards, ledger
from waterskin.service.auth.access import Access, Admitted, Caller
from waterskin.service.core import characters, offshoots
from waterskin.service.core.attachments import AttachmentCache
from waterskin.service.core.calls import Answer, Call
from waterskin.service.core.draft import Draft
from waterskin.service.core.shares import current_tenant
from waterskin.service.core.world_draft import leave_world
from waterskin.service.core.write_locks import WriteLocks
from waterskin.service.record import DAMAGED, DELIVERIES, OWED, TICKS, Record, existing_record
from waterskin.service.refusals import Damaged
from waterskin.store.base import EVENTS_KEPT, Due, Store, Stored, Write

T = TypeVar("T")
Edit: TypeAlias = Callable[[Draft], Awaitable[Answer]]

CHANGES_IN_A_ROW = 4


class _Overtaken(Exception):
    """Another writer has changed the party since it was loaded, so the change must start again."""


class PartyRepository:
    """The one way to a stored party. It checks the caller's role, and commits each change whole or not at all."""

    def __init__(
        self,
        store: Store,
        access: Access,
        clock: Callable[[], float] = time.time,
        events_kept: int = EVENTS_KEPT,
        changes_in_a_row: int = CHANGES_IN_A_ROW,
    ) -> None:
        self.store = store
        self.access = access
        self.clock = clock
        self.attachments = AttachmentCache(store)
        self._events_kept = events_kept
        self._write_locks = WriteLocks(store)
        self._pace = asyncio.Semaphore(changes_in_a_row)

    async def read(self, party_id: str, call: Call) -> tuple[Record, Caller]:
        record, _, caller = await self.admit(party_id, call)
        return record, caller._replace(role="player") if call.as_player else caller

    async def read_whole(self, party_id: str, call: Call) -> tuple[Record, Attachments, Caller]:
        """With the party's attachments, which it takes to show or play it."""
        last = None
        while True:
            record, caller = await self.read(party_id, call)
            attachments = await self.attachments.load(party_id, record, record.attachments)
            # A change may have removed one since the record was read. If there was no change, the party is damaged.
            if len(attachments) == len(record.attachments) or (record.version, record.world) == last:
                return record, attachments, caller
            last = record.version, record.world

    async def admit(self, party_id: str, call: Call) -> Admitted:
        return await self._admit(party_id, await self.store.load(party_id), call)

    async def draft(self, party_id: str, call: Call, beside: Draft) -> Draft:
        """A second party, to be changed together with the first."""
        stored = await self.store.load(party_id)
        await self.check_unchanged(beside)
        draft = await self._draft(party_id, stored, call)
        if beside.campaign and draft.record.campaign == beside.campaign.id:
            draft.campaign = beside.campaign
        return draft

    async def check_unchanged(self, draft: Draft) -> None:
        """A refusal never reaches the commit's check, so this makes sure that what it goes by is from one moment."""
        if (await self.store.load(draft.id)).revision != draft.revision:
            raise _Overtaken

    async def change(self, party_id: str, call: Call, edit: Edit) -> Answer:
        """A caller's write. `edit` may run more than once, and has no effect beyond its draft."""

        async def attempt(stored: Stored) -> tuple[list[Write], Answer]:
            draft = await self._draft(party_id, stored, call)
            call.check_version(draft.record.version)
            answer = await edit(draft)
            return draft.writes(self._events_kept), answer

        return await self._write(party_id, call, attempt)

    async def rehearse(self, party_id: str, call: Call, edit: Edit) -> Answer:
        """Raises whatever a change would, and stores nothing."""

        async def attempt(stored: Stored) -> tuple[list[Write], Answer]:
            return [], await edit(await self._draft(party_id, stored, call))

        return await self._write(party_id, call, attempt)

    async def create(self, party_id: str, call: Call, make: Callable[[], Awaitable[tuple[Draft, Answer]]]) -> Answer:
        async def attempt(stored: Stored) -> tuple[list[Write], Answer]:
            draft, answer = await make()
            return draft.writes(self._events_kept), answer

        return await self._write(party_id, call, attempt)

    async def remove(self, party_id: str, call: Call) -> Answer:
        async def attempt(stored: Stored) -> tuple[list[Write], Answer]:
            due = [Due(queue, party_id, None) for queue in (TICKS, OWED, DAMAGED)]
            due += characters.entries(party_id, stored.record or b"", b"")
            shared: list[Write] = []
            try:
                draft = await self._draft(party_id, stored, call)
                call.check_version(draft.record.version)
                due += [Due(DELIVERIES, f"{party_id}/{webhook.id}", None) for webhook in draft.record.webhooks]
                last = not draft.campaign or draft.campaign.record.parties == [party_id]
                ending = [token for token in draft.tokens if last or token.party == party_id]
                shared += await forwards.remove(self.store, ending)
                if last:
                    owner_id, made = draft.record.campaign or party_id, draft.tokens + draft.record.webhooks
                    shared.append(await ledger.note_deletion(self.store, owner_id, made, draft.now))
                if draft.campaign:
                    draft.campaign.forget(party_id)
                    shared.append(draft.campaign.write())
                if draft.record.world:
                    shared += await leave_world(self.store, draft.record.world, party_id)
                if draft.record.origin:
                    shared.append(await offshoots.remove(self.store, draft.record.origin, party_id))
            except Damaged:
                if not call.credential.admin:
                    raise
            return [Write(party_id, stored.revision, None, due=due), *shared], Answer()

        return await self._write(party_id, call, attempt)

    async def work(self, party_id: str, edit: Callable[[Draft], Awaitable[T]]) -> T:
        """A change that the service makes of its own accord."""

        async def attempt(stored: Stored) -> tuple[list[Write], T]:
            draft = Draft(party_id, stored.revision, stored.record, existing_record(stored), self.clock())
            current_tenant.set(draft.record.tenant(party_id))
            await self._load_attachments(draft)
            result = await edit(draft)
            return draft.writes(self._events_kept), result

        async def race() -> tuple[bool, Any]:
            # The draft is gone before the commit is awaited, so ticks that wait for the store hold no open party.
            try:
                writes, result = await attempt(await self._load_to_change(party_id))
            except _Overtaken:
                return False, None
            return not writes or await self.store.commit(writes), result

        result: T = await self._write_locks.until_won(party_id, race)
        return result

    async def reschedule(self, party_id: str, *due: Due) -> None:
        """Moves the due work of a party that is gone or unreadable.

        If the party has just been written, this commit fails, and the work comes back when its lease expires.
        """
        stored = await self.store.load(party_id)
        await self.store.commit([Write(party_id, stored.revision, stored.record, due=due)])

    async def _write(
        self, party_id: str, call: Call, attempt: Callable[[Stored], Awaitable[tuple[list[Write], Answer]]]
    ) -> Answer:
        idempotency_key = call.idempotency_key

        async def race() -> tuple[bool, Answer]:
            stored = await self._load_to_change(party_id, idempotency_key.key if idempotency_key else None)
            if idempotency_key and stored.receipt:
                return True, await self._replay(call, idempotency_key.replay(stored.receipt))
            try:
                writes, answer = await attempt(stored)
            except _Overtaken:
                return False, Answer()
            # A deletion's receipt has to outlive its party. It holds no answer.
            owner = None if writes and writes[0].record is None else party_id
            receipt = idempotency_key.receipt(answer, owner) if idempotency_key else None
            return not (writes or receipt) or await self.store.commit(writes, receipt), answer

        return await self._write_locks.until_won(party_id, race)

    async def _load_to_change(self, party_id: str, receipt: str | None = None) -> Stored:
        """Lets only a few changes start in each pass of the event loop.

        Parties that were loaded together would otherwise be changed in one go, while readers and the store sat waiting.
        This way the first are being committed while the rest are worked out.
        """
        stored = await self.store.load(party_id, receipt)
        async with self._pace:
            await asyncio.sleep(0)
        return stored

    async def _replay(self, call: Call, answer: Answer) -> Answer:
        # A revoked token mustn't read an old answer. An empty one is harmless, and may be from revoking that token.
        if answer.body:
            await self.access.identify(call.credential)
        return answer

    async def _draft(self, party_id: str, stored: Stored, call: Call) -> Draft:
        draft = Draft.for_caller(party_id, stored, await self._admit(party_id, stored, call), self.clock())
        await self._load_attachments(draft)
        return draft

    async def _load_attachments(self, draft: Draft) -> None:
        if named := draft.record.attachments:
            draft.attachments = await self.attachments.load(draft.id, draft.record, named)
            if len(draft.attachments) < len(named):
                await self.check_unchanged(draft)

    async def _admit(self, party_id: str, stored: Stored, call: Call) -> Admitted:
        admitted = await self.access.admit(call.credential, party_id, stored, call.needs)
        current_tenant.set(admitted.record.tenant(party_id))
        return admitted
