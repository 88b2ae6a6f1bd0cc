"""Splitting and merging, which commit two parties together."""

from waterskin.party import Merge, Party, PartyView, merge, split
from waterskin.party.regrouping import Changed
from waterskin.rules.input.reading import read
from waterskin.rules.refusal import Missing, NotAllowed
from waterskin.service.common.bodies import decode
from waterskin.service.common.ids import new_id, new_seed
from waterskin.service.core.calls import Answer, Call
from waterskin.service.core.draft import Draft
from waterskin.service.core.playing import Change, change_body, changed, view_of
from waterskin.service.core.pool import Cost, Pool
from waterskin.service.core.repository import PartyRepository
from waterskin.service.parties.tokens import FirstTokens, with_first_tokens
from waterskin.service.refusals import Forbidden, NoSuchParty, Unauthorized
from waterskin.service.schedules.schedules import pause


class SplitParties(Change):
    """`party` is those who stay. `tokens` are those of `new_party`."""

    new_party: PartyView
    tokens: FirstTokens


def _split(party: Party, body: bytes) -> tuple[Changed, Changed]:
    return split(party, decode(body), new_seed())


class Regrouping:
    """Splits and merges stored parties."""

    def __init__(self, repository: PartyRepository, pool: Pool) -> None:
        self._repository = repository
        self._pool = pool

    async def split(self, party_id: str, call: Call) -> Answer:
        async def edit(draft: Draft) -> Answer:
            cost = Cost(call.body, draft.record.party)
            (kept, told), (leaving, told_to_leavers) = await self._pool.run(cost, _split, draft.party, call.body)
            draft.replace_for_good(kept)
            draft.add_events(told)
            new = Draft.new(new_id(draft.now), leaving, draft.now)
            new.add_events(told_to_leavers)
            draft.others.append(new)
            stay, leave, record = await view_of(self._pool, draft), await view_of(self._pool, new), draft.record
            return with_first_tokens(
                new,
                record.version,
                lambda tokens: change_body(stay, draft.events, record.last_seq, new_party=leave, tokens=tokens),
            )

        return await self._repository.change(party_id, call, edit)

    async def merge(self, party_id: str, call: Call) -> Answer:
        async def edit(draft: Draft) -> Answer:
            other = await self._other(draft, read(call.json(), Merge), call)
            cost = Cost(party=max(draft.record.party, other.record.party, key=len))
            merged = await self._pool.run(cost, merge, draft.party, other.party)
            for side, (party, told) in zip((draft, other), merged, strict=True):
                side.replace_for_good(party)
                side.add_events(told)
            pause(other, f"the party has joined {draft.party.name}")
            draft.others.append(other)
            return await changed(self._pool, draft)

        return await self._repository.change(party_id, call, edit)

    async def _other(self, draft: Draft, body: Merge, call: Call) -> Draft:
        if body.party == draft.id:
            raise NotAllowed("`party`: a party can't merge with itself. Name the one that joins it.")
        credential = call.credential
        if not credential.admin:
            if body.token is None:
                raise Forbidden("`token`: a merge also needs the game master's token of the party that joins.")
            credential = self._repository.access.credential(body.token)
        try:
            return await self._repository.draft(body.party, Call(credential, needs=call.needs), beside=draft)
        except Unauthorized:
            raise Forbidden("`token`: that isn't the game master's token of the party that joins.") from None
        except NoSuchParty:
            raise Missing("`party`: there is no such party, or `token` belongs to another.") from None
