"""Changes to play."""

from typing import Any

from waterskin.http.offered import OfferedActions, offered
from waterskin.http.operation import RequestContext, Routes
from waterskin.http.routes.parties import PARTY
from waterskin.http.schemas import ref
from waterskin.party import Action, Merge, Party, Split
from waterskin.party.actions import Advance
from waterskin.rules.input.reading import read
from waterskin.service.core.calls import Answer
from waterskin.service.core.playing import Change
from waterskin.service.core.undo import Undo
from waterskin.service.parties.parties import Offer
from waterskin.service.parties.regrouping import RegroupingPreview, SplitParties

routes = Routes("Play", "Each change answers with the party as it now is, and the events that explain it.")


def _read_advance(party: Party, data: Any) -> Action:
    return read(data, Advance)


@routes.add(
    "POST",
    f"{PARTY}/advance",
    needs="gm",
    body=lambda schemas: schemas.untagged(Advance, "AdvanceBody"),
    example=Advance.example,
    answer=Change,
)
async def advance(context: RequestContext) -> Answer:
    """Let time pass.

    The `advance` action, without its `type`. Members eat and drink, the rules run, and food spoils.
    Give one of `days`, `hours` and `to_hour`.
    """
    return await context.service.parties.play(context.party, context.call, _read_advance)


@routes.add(
    "POST",
    f"{PARTY}/actions",
    needs="member",
    body=lambda _: {"anyOf": [ref("Action"), ref("Batch")]},
    example={"type": "set-conditions", "conditions": {"water_ration": 0.5}},
    answer=Change,
)
async def act(context: RequestContext) -> Answer:
    """Take an action.

    One action, or a `batch` of them that happens whole or not at all. `GET` lists those that the party has, and any
    other is refused with 409. A member's token may take only a few, for that member, and gets 403 for the rest.
    """
    return await context.service.parties.act(context.party, context.call)


@routes.add(
    "GET",
    f"{PARTY}/actions",
    needs="player",
    answer=OfferedActions,
    answer_example=lambda: offered(Offer("none", "stock", ["note"])),
)
async def get_actions(context: RequestContext) -> OfferedActions:
    """Find out which actions this token may take.

    The schemas of just this party's actions, by `type`. A member's token gets only the fields that it may give, and a
    player's gets none.
    """
    return offered(await context.service.parties.offer(context.party, context.call))


@routes.add("POST", f"{PARTY}/undo", needs="gm", body=Undo, answer=Change)
async def undo(context: RequestContext) -> Answer:
    """Take back changes to play.

    The latest one, or all since `to_version` or `to_hour`. The version still rises and the journal keeps what was
    undone. Tokens, webhooks and the schedule's place are never undone. With an empty body it also takes back a split
    or merge between linked parties, in both, if neither has changed since.
    """
    return await context.service.parties.undo(context.party, context.call)


@routes.add("POST", f"{PARTY}/share-world", needs="gm", answer=Change)
async def share_world(context: RequestContext) -> Answer:
    """Give every linked party this one's world.

    Their own calendars, weather, pins, atlases and encounters are replaced, which can't be undone. Only parties that
    were linked before release 0.3.0 need this. If all share a world already, nothing changes.
    """
    return await context.service.parties.share_world(context.party, context.call)


@routes.add("POST", f"{PARTY}/split", needs="gm", body=Split, answer=SplitParties)
async def split_party(context: RequestContext) -> Answer:
    """Split a party in two.

    The members named leave as a new party, with the supplies named. With `linked`, it shares this party's world,
    tokens, and `whole_campaign` schedule and webhooks, and a plain undo takes the split back. Otherwise it gets tokens
    of its own, and the split is final.
    """
    return await context.service.regrouping.split(context.party, context.call)


@routes.add("POST", f"{PARTY}/split/preview", needs="gm", body=Split, answer=RegroupingPreview, stores=False)
async def preview_split(context: RequestContext) -> Answer:
    """Find out how a split would leave both parties.

    It takes a split's body and changes nothing. Each party's `words` say how long its food and water would last.
    """
    return await context.service.regrouping.preview_split(context.party, context.call)


@routes.add("POST", f"{PARTY}/merge", needs="gm", body=Merge, answer=Change)
async def merge_party(context: RequestContext) -> Answer:
    """Merge another party into this one.

    Both need the same ruleset and kind of supplies, and the same hour unless `clocks` is `ignore`. The other is left
    empty and paused, unless `members` or `supplies` bring only some across. Only a merge of linked parties can be
    undone.
    """
    return await context.service.regrouping.merge(context.party, context.call)


@routes.add("POST", f"{PARTY}/merge/preview", needs="gm", body=Merge, answer=RegroupingPreview, stores=False)
async def preview_merge(context: RequestContext) -> Answer:
    """Find out how a merge would leave both parties.

    It takes a merge's body and changes nothing. The party's `route` says where everybody would be.
    """
    return await context.service.regrouping.preview_merge(context.party, context.call)


@routes.add("POST", f"{PARTY}/merge/check", needs="gm", body=Merge, status=204, stores=False)
async def check_merge(context: RequestContext) -> Answer:
    """Find out whether a merge would be refused.

    It takes a merge's body, is refused just as the merge would be, and changes nothing. Before letting time pass so
    that the clocks agree, ask with `clocks` set to `ignore`.
    """
    return await context.service.regrouping.check_merge(context.party, context.call)
