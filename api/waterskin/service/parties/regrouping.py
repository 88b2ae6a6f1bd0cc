"""Splitting and merging, which commit two parties together."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from waterskin.party import Merge, Party, PartyView, Split, merge, show, split
from waterskin.party.permissions import Forbidden
from waterskin.party.regrouping import Changed, emptied
from waterskin.rules.input.reading import read
from waterskin.rules.refusal import Missing, NotAllowed
from waterskin.service.auth import forwards
from waterskin.service.auth.campaigns import MOST_LINKED
from waterskin.service.common.bodies import decode
from waterskin.service.common.ids import new_id, new_seed
from waterskin.service.core import member_tokens, offshoots
from waterskin.service.core.calls import Answer, Call
from waterskin.service.core.draft import Draft
from waterskin.service.core.playing import Change, change_body, changed, events_of, view_of
from waterskin.service.core.pool import Cost, Pool
from waterskin.service.core.repository import PartyRepository
from waterskin.service.core.worlds import Worlds
from waterskin.service.parties.tokens import MOST_TOKENS, FirstTokens, with_first_tokens
from waterskin.service.record import History, Regrouped, Token
from waterskin.service.refusals import NoSuchParty, Unauthorized
from waterskin.service.schedules.copies import copy_to_new_group, has_copy
from waterskin.service.schedules.schedules import pause


class SplitParties(Change):
    """`party` is those who stay. `tokens` are those of `new_party`, and null if it is linked and so needs none."""

    new_party: PartyView
    tokens: FirstTokens


class RegroupingPreview(Struct):
    """Both parties as a split or a merge would leave them."""

    party: PartyView
    other_party: Annotated[PartyView, Meta(description="The new party, which has no id yet, or the one that joins.")]
    text: Annotated[str, Meta(description="What the journal would say of it.")]


def _preview(ours: Changed, theirs: Changed, ids: tuple[str, str]) -> bytes:
    (party, told), (other, _) = ours, theirs
    return msgspec.json.encode(RegroupingPreview(show(party, id=ids[0]), show(other, id=ids[1]), told[0].text))


def _preview_split(party: Party, party_id: str, body: bytes) -> bytes:
    return _preview(*split(party, decode(body), new_seed()), (party_id, ""))


def _preview_merge(party: Party, other: Party, ids: tuple[str, str], body: bytes) -> bytes:
    return _preview(*merge(party, other, decode(body)), ids)


def _split(party: Party, body: bytes) -> tuple[Changed, Changed, Party | None]:
    """The last is what an undo would leave of the new party, if it is linked."""
    data = decode(body)
    ours, theirs = split(party, data, new_seed())
    return ours, theirs, emptied(theirs[0]) if read(data, Split).linked else None


def _merge(party: Party, other: Party, body: bytes) -> tuple[Changed, Changed]:
    return merge(party, other, decode(body))


def _split_linked(draft: Draft, kept: Party, leaving: Party, empty: Party) -> Draft:
    """The new group begins empty, at version 0, so that undo has something to go back to."""
    if draft.campaign and len(draft.campaign.record.parties) >= MOST_LINKED:
        raise NotAllowed(f"At most {MOST_LINKED} parties can be linked. Delete one that is empty.")
    new, leavers = Draft.new(new_id(draft.now), empty, draft.now), {each.id: each.id for each in leaving.members}
    new.record.version, new.record.history = 0, History([0])
    draft.link(new)
    member_tokens.follow(draft.tokens, leavers, draft.id, new.id)
    draft.regroup(kept, Regrouped("split", new.id, new.id))
    new.regroup(leaving, Regrouped("split", new.id, draft.id, leavers))
    return new


def _split_for_good(draft: Draft, kept: Party, leaving: Party) -> Draft:
    member_tokens.lapse(draft.tokens, [each.id for each in leaving.members], draft.id)
    draft.regroup(kept, None)
    return Draft.new(new_id(draft.now), leaving, draft.now)


class Regrouping:
    """Splits and merges stored parties."""

    def __init__(self, repository: PartyRepository, pool: Pool) -> None:
        self._repository = repository
        self._pool = pool
        self._worlds = Worlds(repository, pool)

    async def split(self, party_id: str, call: Call) -> Answer:
        async def edit(draft: Draft) -> Answer:
            cost = Cost(call.body, draft.record.party)
            (kept, told), (leaving, told_to_leavers), empty = await self._pool.run(cost, _split, draft.party, call.body)
            new = _split_linked(draft, kept, leaving, empty) if empty else _split_for_good(draft, kept, leaving)
            new.caller, new.record.origin = draft.caller, draft.record.tenant(draft.id)
            if not call.credential.admin:
                draft.other_writes.append(await offshoots.add(self._repository.store, new.record.origin, new.id))
            if empty:
                told_to_leavers[0].data["echo"] = True
                await self._worlds.after_split(draft, new)
                await copy_to_new_group(self._repository.store, draft, new)
                new.record.webhooks = [each.copy(cursor=0) for each in draft.record.webhooks if each.whole_campaign]
            draft.add_events(told)
            new.add_events(told_to_leavers)
            draft.others.append(new)
            stay, leave, record = await view_of(self._pool, draft), await view_of(self._pool, new), draft.record

            def body(tokens: FirstTokens) -> bytes:
                return change_body(stay, events_of(draft), record.last_seq, new_party=leave, tokens=tokens)

            if empty:
                return Answer(body(FirstTokens(None, None)), record.version)
            return with_first_tokens(new, record.version, body)

        return await self._repository.change(party_id, call, edit)

    async def merge(self, party_id: str, call: Call) -> Answer:
        async def edit(draft: Draft) -> Answer:
            await self._merge(draft, call)
            return await changed(self._pool, draft, call)

        return await self._repository.change(party_id, call, edit)

    async def check_merge(self, party_id: str, call: Call) -> Answer:
        async def work(draft: Draft) -> Answer:
            await self._merge(draft, call)
            return Answer()

        return await self._repository.rehearse(party_id, call, work)

    async def preview_split(self, party_id: str, call: Call) -> Answer:
        async def work(draft: Draft) -> Answer:
            cost = Cost(call.body, draft.record.party)
            return Answer(await self._pool.run(cost, _preview_split, draft.party, party_id, call.body))

        return await self._repository.rehearse(party_id, call, work)

    async def preview_merge(self, party_id: str, call: Call) -> Answer:
        async def work(draft: Draft) -> Answer:
            other = await self._other(draft, read(call.json(), Merge), call)
            cost, ids = Cost(call.body, max(draft.record.party, other.record.party, key=len)), (party_id, other.id)
            return Answer(await self._pool.run(cost, _preview_merge, draft.party, other.party, ids, call.body))

        return await self._repository.rehearse(party_id, call, work)

    async def _merge(self, draft: Draft, call: Call) -> None:
        body = read(call.json(), Merge)
        other = await self._other(draft, body, call)
        cost = Cost(call.body, max(draft.record.party, other.record.party, key=len))
        (joined, told), (left, told_to_left) = await self._pool.run(cost, _merge, draft.party, other.party, call.body)
        renamed, staying = told[0].data.get("renamed", {}), {each.id for each in left.members}
        joiners = {each.id: renamed.get(each.id, each.id) for each in other.party.members if each.id not in staying}
        tokens = member_tokens.follow(other.tokens, joiners, other.id, draft.id)
        ours = theirs = None
        if draft.campaign and draft.campaign is other.campaign:
            kind: Literal["merge", "hand-over"] = "hand-over" if body.partial and not joiners else "merge"
            ours = Regrouped(kind, new_id(draft.now), other.id, {now: was for was, now in joiners.items()})
            theirs = Regrouped(kind, ours.id, draft.id)
            told_to_left[0].data["echo"] = True
        else:
            await self._take_over(tokens, other, draft)
        was = draft.party
        draft.regroup(joined, ours)
        draft.add_events(told)
        other.regroup(left, theirs)
        other.add_events(told_to_left)
        # The campaign's schedule runs on in an emptied group, and passes no days there.
        runs_on = body.partial or (other.campaign and has_copy(other))
        if not runs_on and (schedule := other.record.schedule) and schedule.next_at is not None:
            pause(other, f"the party has joined {draft.party.name}")
            if theirs:
                theirs.paused_reason = schedule.paused_reason
        draft.others.append(other)
        await self._worlds.after_merge(draft, was, other, call)

    async def _take_over(self, tokens: list[Token], other: Draft, draft: Draft) -> None:
        """The newcomers' own tokens move from the other campaign's list into this one's."""
        if (count := len(draft.tokens) + len(tokens)) > MOST_TOKENS:
            raise NotAllowed(
                f"A campaign has at most {MOST_TOKENS} tokens, and with the newcomers' own links this one would have "
                f"{count}. Revoke some first."
            )
        for token in tokens:
            other.tokens.remove(token)
            draft.tokens.append(token)
            token.made_by = draft.caller.maker
            draft.other_writes.append(
                await forwards.add(self._repository.store, token, draft.record.campaign or draft.id)
            )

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
