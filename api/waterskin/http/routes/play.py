"""Changes to play."""

from typing import Any

from waterskin.http.operation import RequestContext, Routes
from waterskin.http.routes.parties import PARTY
from waterskin.http.schemas import ref
from waterskin.party import Action, Merge, Party, Split, read_action
from waterskin.party.actions import Advance
from waterskin.rules.input.reading import read
from waterskin.service.core.calls import Answer
from waterskin.service.core.playing import Change
from waterskin.service.core.undo import Undo
from waterskin.service.parties.regrouping import SplitParties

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
    needs="gm",
    body=lambda _: {"anyOf": [ref("Action"), ref("Batch")]},
    example={"type": "set-conditions", "conditions": {"water_ration": 0.5}},
    answer=Change,
)
async def act(context: RequestContext) -> Answer:
    """Take an action.

    One action, or a `batch` of them that happens whole or not at all. A party has the common actions, its ruleset's
    and its supplies'; `/v1/rulesets/{id}` and `/v1/supplies` list them. Any other is refused with 409.
    """
    return await context.service.parties.play(context.party, context.call, read_action)


@routes.add("POST", f"{PARTY}/undo", needs="gm", body=Undo, answer=Change)
async def undo(context: RequestContext) -> Answer:
    """Take back changes to play.

    The latest one, or all since `to_version` or `to_hour`. The version still rises and the journal keeps what was
    undone. Tokens, webhooks and the schedule's place are never undone, nor is a split or a merge.
    """
    return await context.service.parties.undo(context.party, context.call)


@routes.add("POST", f"{PARTY}/split", needs="gm", body=Split, answer=SplitParties)
async def split_party(context: RequestContext) -> Answer:
    """Split a party in two.

    The members named leave as a new party, with the supplies named. It gets tokens of its own, and no schedule or
    webhook. Undo can't go back past this.
    """
    return await context.service.regrouping.split(context.party, context.call)


@routes.add("POST", f"{PARTY}/merge", needs="gm", body=Merge, answer=Change)
async def merge_party(context: RequestContext) -> Answer:
    """Merge another party into this one.

    Both need the same ruleset, kind of supplies and hour. The other is left empty and paused. Undo can't go back past
    this.
    """
    return await context.service.regrouping.merge(context.party, context.call)
