"""What a forecast is asked, and the limits on that."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType

from waterskin.party.actions import Advance
from waterskin.party.engine import MOST_MEMBER_DAYS, MOST_STEPS, Batch, effort, hours_in, member_days, read_steps
from waterskin.party.forecasting.trial import ParsedPlan
from waterskin.party.scene import PartyScene
from waterskin.party.state import Party
from waterskin.rules.amounts import divide_up
from waterskin.rules.input.fields import MOST_ADVANCE_DAYS, Input, Seed, varies
from waterskin.rules.input.reading import read
from waterskin.rules.refusal import NotAllowed, TooMuch
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.scene import HOURS_IN_A_DAY

MOST_TRIALS = 100_000
# An ordinary stock and a step a day count as nothing beyond the members' own days.
_EFFORT_IN_A_MEMBER_DAY = 3

_Steps = Annotated[
    list[Annotated[Any, varies("step", "Any action of this party's.")]],
    Meta(min_length=1, max_length=MOST_STEPS, description="A planned journey: actions in order, in place of `days`."),
]
_Days = Annotated[int, Meta(ge=1, le=MOST_ADVANCE_DAYS, description="So many days of going on as now.")]


class Plan(Input, kw_only=True):
    """What to forecast. Give `days` or `steps`."""

    days: _Days | UnsetType = UNSET
    steps: _Steps | UnsetType = UNSET
    trials: Annotated[int, Meta(ge=1, le=MOST_TRIALS, description="How many times to play it.")] = 1000
    seed: Annotated[Seed | None, Meta(description="The same seed gives the same answer. Random if absent.")] = None

    example = {"days": 30, "trials": 1000}
    schema_rules = {"oneOf": [{"required": ["days"]}, {"required": ["steps"]}]}

    def __post_init__(self) -> None:
        if (self.days is UNSET) == (self.steps is UNSET):
            raise ValueError("give exactly one of `days` and `steps`")


def check_plan(party: Party, data: Any, most_member_days: int) -> None:
    """Refuses a plan that is malformed, doesn't suit the party or is too much work, without playing any of it."""
    plan = parse_plan(party, data, seed=0)
    whole = Batch(actions=plan.steps)
    if (days := member_days(party, whole)) > MOST_MEMBER_DAYS:  # the answer has an entry for each
        raise TooMuch(
            f"One trial of that is {days:,} member-days, and the limit is {MOST_MEMBER_DAYS:,}. "
            "Ask for a shorter journey."
        )
    weighed = effort(party, whole) // _EFFORT_IN_A_MEMBER_DAY
    each = max(days, weighed)
    if each * plan.trials > most_member_days:
        counting = ", counting its stock and its steps" if weighed > days else ""
        fewer = f", or at most {most_member_days // each:,} `trials`" if each <= most_member_days else ""
        raise TooMuch(
            f"That forecast is {each * plan.trials:,} member-days{counting}, and the limit is "
            f"{most_member_days:,}. Ask for a shorter journey{fewer}."
        )


def parse_plan(party: Party, data: Any, seed: int) -> ParsedPlan:
    request = read(data, Plan)
    whole = Batch(actions=[Advance(days=request.days)]) if request.steps is UNSET else read_steps(party, request.steps)
    placed, scene = dict(_placed(whole, "steps")), PartyScene(party)
    for place, step in placed.items():
        _check_step(step, place, scene)
    if not (hours := hours_in(party, whole)):
        raise NotAllowed("`steps`: no time passes, so there is nothing to forecast. Add an `advance`.")
    steps = list(placed.values())
    return ParsedPlan(
        steps=steps,
        places=list(placed),
        days=divide_up(hours, HOURS_IN_A_DAY),
        last_hour=party.hour + hours,
        trials=request.trials,
        seed=seed if request.seed is None else request.seed,
        last_change=max((index for index, step in enumerate(steps) if not isinstance(step, Advance)), default=-1),
        listens=any(isinstance(step, Advance) and step.stop_on for step in steps),
    )


def _placed(batch: Action, at: str) -> Iterator[tuple[str, Action]]:
    assert isinstance(batch, Batch)
    for index, step in enumerate(batch.actions):
        if isinstance(step, Batch):
            yield from _placed(step, f"{at}[{index}].actions")
        else:
            yield f"{at}[{index}]", step


def _check_step(step: Action, place: str, scene: PartyScene) -> None:
    """Refuses what no luck could make possible."""
    if isinstance(step, Advance) and step.rolls:
        raise NotAllowed(f"`{place}.rolls`: a forecast rolls its own dice as time passes. Leave them out.")
    if member := getattr(step, "member", None):
        try:
            scene.member(member)
        except NotAllowed as refusal:
            raise NotAllowed(f"`{place}.member`: {refusal}") from None
