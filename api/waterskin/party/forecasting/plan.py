"""What a forecast is asked, and the limits on that."""

from collections.abc import Iterator
from itertools import takewhile
from math import ceil
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType, structs

from waterskin.party.actions import Advance
from waterskin.party.engine import MOST_MEMBER_DAYS, MOST_STEPS, Batch, effort, hours_in, member_days, read_steps
from waterskin.party.forecasting.rehearsal import Rehearsal
from waterskin.party.forecasting.trial import ParsedPlan
from waterskin.party.scene import PartyScene
from waterskin.party.secrets import party_for_players
from waterskin.party.state import Party
from waterskin.rules.amounts import divide_up
from waterskin.rules.input.fields import MOST_ADVANCE_DAYS, Input, Seed, varies
from waterskin.rules.input.reading import read, within
from waterskin.rules.phrases import counted, listed
from waterskin.rules.refusal import Invalid, NotAllowed, TooMuch
from waterskin.rules.seam.action import Action, RollingAction, TimedAction
from waterskin.rules.seam.party_rule_protocols import Travel
from waterskin.rules.seam.scene import HOURS_IN_A_DAY

MOST_TRIALS = 100_000
# A plan that doesn't say how many trials it wants gets as many as make this much work, within these bounds.
USUAL_FORECAST_DAYS = 250_000  # member-days
FEWEST_USUAL_TRIALS, USUAL_TRIALS = 100, 1000
USUAL_COVER = 0.95
MOST_FORECAST_DAYS = 2_000_000  # member-days, in all the trials
# An ordinary stock and a step a day count as nothing beyond the members' own days.
_EFFORT_IN_A_MEMBER_DAY = 3

_Steps = Annotated[
    list[Annotated[Any, varies("step", "Any action of this party's.")]],
    Meta(min_length=1, max_length=MOST_STEPS, description="A planned journey: actions in order."),
]
_Days = Annotated[
    int,
    Meta(
        ge=1,
        le=MOST_ADVANCE_DAYS,
        description="So many days of going on as now. With `until`, the most that are played after any `steps`: "
        "by default, twice what the route should take, allowing for getting lost.",
    ),
]
_Until = Annotated[
    Literal["arrival"], Meta(description="Takes any `steps`, and plays to the end of the route's last day.")
]
_Trials = Annotated[
    Annotated[int, Meta(ge=1, le=MOST_TRIALS)] | None,
    Meta(description="How many times to play it. By default 1,000, or fewer for a large party or a long journey."),
]


class Plan(Input, kw_only=True):
    """What to forecast. Give `days` or `steps`, or else `until` with either, both or neither."""

    days: _Days | UnsetType = UNSET
    steps: _Steps | UnsetType = UNSET
    until: _Until | UnsetType = UNSET
    trials: _Trials = None
    seed: Annotated[Seed | None, Meta(description="The same seed gives the same answer. Random if absent.")] = None
    covers: Annotated[
        float, Meta(gt=0, le=1, description="The share of trials that `shortfall` is enough for. 1 is every trial.")
    ] = USUAL_COVER
    advice: Annotated[bool, Meta(description="False leaves out the search for advice, and so answers sooner.")] = True

    example = {"days": 30, "trials": 1000}
    schema_rules = {
        "if": {"not": {"required": ["until"]}},
        "then": {"oneOf": [{"required": ["days"]}, {"required": ["steps"]}]},
    }

    def __post_init__(self) -> None:
        if self.until is UNSET and (self.days is UNSET) == (self.steps is UNSET):
            raise ValueError("give exactly one of `days` and `steps`, or give `until`")


def check_plan(party: Party, data: Any, most_member_days: int) -> None:
    """Refuses a plan that is malformed, doesn't suit the party or is too much work, without letting any time pass."""
    limited_plan(party, data, 0, most_member_days)


def limited_plan(party: Party, data: Any, seed: int, most_member_days: int) -> ParsedPlan:
    plan = parse_plan(party, data, seed, most_member_days)
    days = member_days(party, Batch(actions=plan.steps))
    if days > MOST_MEMBER_DAYS:  # the answer has an entry for each
        raise TooMuch(
            f"That journey is too long for a party of this size. One trial of that is {days:,} member-days "
            f"({_counting(party, plan, days)}), and the limit is {MOST_MEMBER_DAYS:,}. Ask for a shorter journey."
        )
    if plan.cost * plan.trials > most_member_days:
        fewer = f", or at most {most_member_days // plan.cost:,} `trials`" if plan.cost <= most_member_days else ""
        raise TooMuch(
            f"That is too much to play {counted(plan.trials, 'time')}: {_counting(party, plan, days)}. It comes to "
            f"{plan.cost * plan.trials:,} member-days, and the limit is {most_member_days:,}. "
            f"Ask for a shorter journey{fewer}."
        )
    return plan


def players_plan(party: Party, data: Any, seed: int, most_member_days: int) -> tuple[Party, ParsedPlan]:
    """The party as players know it, and their plan. Secrets go first, so that not even a refusal gives one away."""
    known, travel = party_for_players(party), PartyScene(party).find(Travel)
    plan = limited_plan(known, data, seed, most_member_days)
    return known, structs.replace(plan, assumed=travel.assumed_for_players() if travel else None)


def _counting(party: Party, plan: ParsedPlan, days: int) -> str:
    """What makes up a trial's cost, in a game master's words."""
    members = len(party.members)
    extras = [f"its {rule.info.name.lower()}" for rule in party.party_rules if rule.cost(members)]
    if plan.cost > days:
        extras += ["its stock", "its steps"]
    elif any(step.added_daily_cost(members) or step.member_days(members) for step in plan.steps):
        extras.append("its steps")
    whole = f"{counted(plan.days, 'day')} for {counted(members, 'member')}"
    return f"{whole}, counting {listed(extras)}" if extras else whole


def parse_plan(party: Party, data: Any, seed: int, most_member_days: int = MOST_FORECAST_DAYS) -> ParsedPlan:
    """`most_member_days` decides only how many trials there are, where the plan leaves that open."""
    request = read(data, Plan)
    placed = {} if request.steps is UNSET else dict(_placed(read_steps(party, request.steps), "steps"))
    scene = PartyScene(party)
    for place, step in placed.items():
        _check_step(step, place)
    # After somebody has joined, only playing tells whom a name means.
    for place, step in takewhile(lambda each: not each[1].added_members(), placed.items()):
        _check_member(step, place, scene)
    if until_arrival := request.until is not UNSET:
        placed["until"] = Advance(days=_days_to_allow(party, placed, request.days))
    elif request.days is not UNSET:
        placed["days"] = Advance(days=request.days)
    steps = list(placed.values())
    if not (hours := hours_in(party, Batch(actions=steps))):
        raise NotAllowed("`steps`: no time passes, so there is nothing to forecast. Add an `advance`.")
    cost = _cost(party, Batch(actions=steps))
    return ParsedPlan(
        steps=steps,
        places=list(placed),
        members=len(party.members),
        days=divide_up(hours, HOURS_IN_A_DAY),
        last_hour=party.hour + hours,
        trials=request.trials or _usual_trials(cost, most_member_days),
        seed=seed if request.seed is None else request.seed,
        last_change=max((index for index, step in enumerate(steps) if not isinstance(step, Advance)), default=-1),
        listens=any(isinstance(step, Advance) and step.stop_on for step in steps),
        until_arrival=until_arrival,
        cost=cost,
        covers=request.covers,
        wants_advice=request.advice,
        goes_by_route=until_arrival and request.days is UNSET,
    )


def plan_for(party: Party, plan: ParsedPlan) -> ParsedPlan:
    """The same request, for a party that has changed. Its road may now take longer, up to twice as long."""
    if not plan.goes_by_route:
        return plan
    steps = plan.steps[:-1]
    days = _days_to_allow(party, dict(zip(plan.places, steps, strict=False)), UNSET)
    steps.append(Advance(days=min(days, 2 * plan.days)))
    hours = hours_in(party, Batch(actions=steps))
    return structs.replace(plan, steps=steps, days=divide_up(hours, HOURS_IN_A_DAY), last_hour=party.hour + hours)


def _usual_trials(cost: int, most_member_days: int) -> int:
    usual = min(max(USUAL_FORECAST_DAYS // cost, FEWEST_USUAL_TRIALS), USUAL_TRIALS)
    return min(usual, max(most_member_days // cost, 1))


def _cost(party: Party, whole: Action) -> int:
    days = member_days(party, whole)
    # `effort` refuses work past this limit, which `forecast` itself doesn't have.
    return days if days > MOST_MEMBER_DAYS else max(days, effort(party, whole) // _EFFORT_IN_A_MEMBER_DAY)


def _days_to_allow(party: Party, placed: dict[str, Action], asked: int | UnsetType) -> int:
    """How long a party may take to arrive, on the route that the steps leave it with."""
    effort(party, Batch(actions=[step for step in placed.values() if not isinstance(step, Advance)]))
    rehearsal = Rehearsal(party, placed.values())
    travel = rehearsal.find(Travel)
    if travel and not travel.progress().arrived:
        if asked is not UNSET:
            return asked
        if (days := travel.days_to_go(rehearsal)) is not None:
            return min(2 * max(ceil(days), 1), MOST_ADVANCE_DAYS)
    # A step that was refused is the likeliest reason for there being no end to reach.
    for index, refusal in rehearsal.refusals.items():
        place = list(placed)[index]
        if isinstance(refusal, Invalid):
            raise Invalid(refusal.reason, within(place, refusal.field))
        raise NotAllowed(f"`{place}`: {refusal}")
    if not travel:
        raise NotAllowed("`until`: the party has no route. Set one, or forecast so many `days`.")
    if travel.progress().arrived:
        raise NotAllowed("`until`: the party has already arrived. Give it a new route, or forecast so many `days`.")
    raise NotAllowed("`days`: there is no telling how long this route will take, so say how many days to play at most.")


def _placed(batch: Action, at: str) -> Iterator[tuple[str, Action]]:
    assert isinstance(batch, Batch)
    for index, step in enumerate(batch.actions):
        if isinstance(step, Batch):
            yield from _placed(step, f"{at}[{index}].actions")
        else:
            yield f"{at}[{index}]", step


def _check_step(step: Action, place: str) -> None:
    """Refuses what no luck could make possible."""
    if isinstance(step, TimedAction) and step.rolls:
        raise NotAllowed(f"`{place}.rolls`: a forecast rolls its own dice as time passes. Leave them out.")
    if isinstance(step, RollingAction) and step.table_dice:
        raise NotAllowed(f"`{place}.table_dice`: a forecast can't stop to ask the table for dice. Leave it out.")


def _check_member(step: Action, place: str, scene: PartyScene) -> None:
    if member := getattr(step, "member", None):
        try:
            scene.member(member)
        except NotAllowed as refusal:
            raise NotAllowed(f"`{place}.member`: {refusal}") from None
