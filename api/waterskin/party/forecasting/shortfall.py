"""What more a party must carry. It is found by making the journey, and proved by making it again with that much."""

from typing import Annotated, Any, Self

from msgspec import Meta, Struct

from waterskin.party.engine import apply, read_action
from waterskin.party.forecasting.trial import ParsedPlan, Trial
from waterskin.party.scene import PartyScene
from waterskin.party.state import Party
from waterskin.rules.amounts import ONE, divide_up
from waterskin.rules.input.fields import varies
from waterskin.rules.model.diet import Lack
from waterskin.rules.model.member import Member
from waterskin.rules.refusal import Refusal
from waterskin.rules.seam.scene import HOURS_IN_A_DAY

MOST_TRIES = 12  # at providing for one trial


class Shortfall(Struct):
    """What more must be carried from the start, for nobody to go short in any trial of the plan."""

    food: Annotated[int, Meta(description="Rations.")]
    water: Annotated[int, Meta(description="In `water_unit`.")]
    water_unit: Annotated[str, Meta(description="The ruleset's own measure.")]
    action: Annotated[
        Any,
        varies(
            "action-or-null", "The action that adds it. Null if nothing is lacking, or no action is sure to be enough."
        ),
    ] = None


class _Provided(Trial):
    """A trial that makes up and counts whatever the supplies lack. Members who died of the lack would hide it."""

    def __init__(self, party: Party, plan: ParsedPlan, number: int | None = None) -> None:
        super().__init__(party, plan, number)
        self.lack = Lack()
        self.last_short_day = -1

    def branch(self, number: int | None) -> Self:
        other = super().branch(number)
        other.lack, other.last_short_day = self.lack, self.last_short_day
        return other

    def provide(self, lacking: list[Member]) -> None:
        super().provide(lacking)
        food = water = 0
        for member in lacking:
            food += member.today.food.make_up()
            water += member.today.water.make_up()
        if food or water:
            day = self.hour // HOURS_IN_A_DAY
            self.lack = self.lack.plus(Lack(food, water, int(day != self.last_short_day)))
            self.last_short_day = day


def no_shortfall(party: Party) -> Shortfall:
    return _shortfall(party, Lack(), None)


def find_shortfall(party: Party, plan: ParsedPlan) -> Shortfall:
    """Goes round the trials, loading what each lacks, until all have passed with the same load."""
    diet, shared = PartyScene(party).diet, _shared_days(party, plan)
    carried, action = Lack(), None
    number = passed = tries = 0
    while passed < (1 if shared.over else plan.trials):
        lack = _lack(shared, number)
        if not lack.days:
            number, passed, tries = (number + 1) % plan.trials, passed + 1, 0
            continue
        # One load is nearly always enough. It doubles when members draw it ahead of lines that only they can use.
        carried = carried.plus(lack.in_whole_units(diet), times=2 ** max(tries - 1, 0))
        action, passed, tries = party.supplies.restock(carried, diet), 0, tries + 1
        if tries > MOST_TRIES or not (laden := _laden(party, action)):
            return _shortfall(party, _worst_lack(party, plan), None)
        shared = _shared_days(laden, plan)
    return _shortfall(party, carried, action)


def _laden(party: Party, action: dict[str, Any] | None) -> Party | None:
    try:
        return apply(party, read_action(party, action))[0] if action else None
    except Refusal:  # more than these supplies can hold
        return None


def _worst_lack(party: Party, plan: ParsedPlan) -> Lack:
    shared = _shared_days(party, plan)
    lacks = [_lack(shared, number) for number in range(1 if shared.over else plan.trials)]
    return Lack(max(lack.food for lack in lacks), max(lack.water for lack in lacks))


def _shared_days(party: Party, plan: ParsedPlan) -> _Provided:
    shared = _Provided.setting_out(party, plan)
    while not shared.over and (later := shared.next_day_without_dice()):
        shared = later
    return shared


def _lack(shared: _Provided, number: int) -> Lack:
    trial = shared.branch(number)
    while not trial.over:
        trial.pass_day()
    return trial.lack


def _shortfall(party: Party, lack: Lack, action: dict[str, Any] | None) -> Shortfall:
    water, unit = PartyScene(party).diet.whole_water(lack.water)
    return Shortfall(divide_up(lack.food, ONE), water, unit, action)
