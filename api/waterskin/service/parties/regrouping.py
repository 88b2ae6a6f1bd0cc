"""Splitting and merging, which commit two parties together."""

from waterskin.party import Merge, Party, PartyView, Split, merge, split
from waterskin.party.permissions import Forbidden
from waterskin.party.regrouping import Changed
from waterskin.rules.input.reading import read
from waterskin.rules.refusal import Missing, NotAllowed
from waterskin.service.common.bodies import decode
from waterskin.service.common.ids import new_id, new_seed
from waterskin.service.core import offshoots
from waterskin.service.core.calls import Answer, Call
from waterskin.service.core.draft import Draft
from waterskin.service.core.playing import Change, change_body, changed, events_of, view_of
from waterskin.service.core.pool import Cost, Pool
from waterskin.service.core.repository import PartyRepository
from waterskin.service.parties.tokens import FirstTokens, with_first_tokens
from waterskin.service.refusals import NoSuchParty, Unauthorized
from waterskin.service.schedules.schedules import pause

MOST_LINKED = 100


class SplitParties(Change):
    """`party` is those who stay. `tokens` are those of `new_party`, and null if it is linked and so needs none."""

    new_party: PartyView
    tokens: FirstTokens


def _split(party: Party, body: bytes) -> tuple[bool, Changed, Changed]:
    data = decode(body)
    return read(data, Split).linked, *split(party, data, new_seed())


def _merge(party: Party, other: Party, body: bytes) -> tuple[Changed, Changed]:
    return merge(party, other, decode(body))


class Regrouping:
    """Splits and merges stored parties."""

    def __init__(self, repository: PartyRepository, pool: Pool) -> None:
        self._repository = repository
        self._pool = pool

    async def split(self, party_id: str, call: Call) -> Answer:
        async def edit(draft: Draft) -> Answer:
            cost = Cost(call.body, draft.record.party)
            linked, (kept, told), (leaving, told_to_leavers) = await self._pool.run(
                cost, _split, draft.party, call.body
            )
            new = Draft.new(new_id(draft.now), leaving, draft.now)
            new.caller, new.record.origin = draft.caller, draft.record.tenant(draft.id)
            if linked:
                if draft.campaign and len(draft.campaign.record.parties) >= MOST_LINKED:
                    raise NotAllowed(f"At most {MOST_LINKED} parties can be linked. Delete one that is empty.")
                draft.link(new)
            if not call.credential.admin:
                draft.other_writes.append(await offshoots.add(self._repository.store, new.record.origin, new.id))
            draft.replace_for_good(kept, new)
            draft.add_events(told)
            new.add_events(told_to_leavers)
            draft.others.append(new)
            stay, leave, record = await view_of(self._pool, draft), await view_of(self._pool, new), draft.record

            def body(tokens: FirstTokens) -> bytes:
                return change_body(stay, events_of(draft), record.last_seq, new_party=leave, tokens=tokens)

            if linked:
                return Answer(body(FirstTokens(None, None)), record.version)
            return with_first_tokens(new, record.version, body)

        return await self._repository.change(party_id, call, edit)

    async def merge(self, party_id: str, call: Call) -> Answer:
        async def edit(draft: Draft) -> Answer:
            await self._merge(draft, call)
            return await changed(self._pool, draft, call)

        return await self._repository.change(party_id, call, edit)

    async def check_merge(self, party_id: str, call: Call) -> Answer:
        await self._repository.rehearse(party_id, call, lambda draft: self._merge(draft, call))
        return Answer()

    async def _merge(self, draft: Draft, call: Call) -> None:
        body = read(call.json(), Merge)
        other = await self._other(draft, body, call)
        cost = Cost(call.body, max(draft.record.party, other.record.party, key=len))
        ours, theirs = await self._pool.run(cost, _merge, draft.party, other.party, call.body)
        for side, opposite, (party, told) in ((draft, other, ours), (other, draft, theirs)):
            side.replace_for_good(party, opposite)
            side.add_events(told)
        if not body.partial:
            pause(other, f"the party has joined {draft.party.name}")
        draft.others.append(other)

    async def _other(self, draft: Draft, body: Merge, call: Call) -> Draft:
        if body.party == draft.id:
            raise NotAllowed("`party`: a party can't merge with itself. Name the one that joins it.")
        credential = call.credential
        linked = draft.campaign is not None and body.party in draft.campaign.record.parties
        if not (credential.admin or linked):
            if body.token is None:
                raise Forbidden("`token`: a merge also needs the game master's token of the party that joins.")
            credential = self._repository.access.credential(body.token)
        try:
            return await self._repository.draft(body.party, Call(credential, needs=call.needs), beside=draft)
        except Unauthorized:
            raise Forbidden("`token`: that isn't the game master's token of the party that joins.") from None
        except NoSuchParty:
            raise Missing("`party`: there is no such party, or `token` belongs to another.") from None
