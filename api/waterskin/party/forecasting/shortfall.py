"""What more a party must carry. It is found by making the journey, and proved by making it again with that much."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec import structs

from waterskin.party.engine import apply, read_action
from waterskin.party.forecasting.answer import Shortfall
from waterskin.party.forecasting.rehearsal import read_back
from waterskin.party.forecasting.tasks import Stage, Work, in_parts, one_task
from waterskin.party.forecasting.trial import ParsedPlan, Trial, TrialState
from waterskin.party.scene import PartyScene
from waterskin.party.state import Party
from waterskin.rules.amounts import ONE, divide_up, shown
from waterskin.rules.model.diet import Lack
from waterskin.rules.model.member import Member
from waterskin.rules.phrases import listed, measured
from waterskin.rules.refusal import Refusal
from waterskin.rules.seam.outfit import MakesUpFirewood
from waterskin.rules.seam.party_rule_protocols import Camping, expects_water
from waterskin.rules.seam.scene import HOURS_IN_A_DAY
from waterskin.rules.seam.supplies import Restock
from waterskin.rules.seam.supplies_protocols import OwnMeasure

MOST_TRIES = 12  # at providing for one trial
MOST_PROOFS = 5  # Each plays every trial again.
_WORST_KEPT = 2  # trials, for each thing that can be lacking


class _Provided(Trial, MakesUpFirewood):
    """A trial that makes up and counts whatever the supplies lack. Members who died of the lack would hide it."""

    def make_up_firewood(self, night: int, *, needed: bool) -> bool:
        """A night that can do without adds nothing, unless a later one can't: it would burn that one's wood."""
        state = self.state
        if state.wood_set_aside:
            state.wood_set_aside = False
            return True
        if night != state.last_fireless_night:
            state.last_fireless_night, state.fireless_nights = night, state.fireless_nights + 1
        if needed:
            self._count(Lack(firewood=state.fireless_nights * ONE))
            state.fireless_nights = 0
        return needed

    def provide(self, lacking: list[Member]) -> None:
        self.supplies.provide(lacking, self)
        food = water = fodder = 0
        waits = expects_water(self) or self._set_wood_aside(lacking)
        for member in lacking:
            water += 0 if waits else member.today.water.make_up()
            if hunger := member.today.food.make_up():
                if member.grazes:
                    fodder += divide_up(hunger * ONE, member.today.food.need)
                else:
                    food += hunger
        if food or water or fodder:
            self._count(Lack(food, water, fodder=fodder))

    def _set_wood_aside(self, lacking: list[Member]) -> bool:
        """The thirsty wait for tonight's fire only if its wood is carried, so it counts even if water comes first."""
        state, camp = self.state, self.find(Camping)
        thirsty = any(member.today.water.taken < member.today.water.allowed for member in lacking)
        if not (thirsty and camp and camp.lacks_wood_for_water(self)):
            return False
        if not state.wood_set_aside:
            self._count(Lack(firewood=(state.fireless_nights + 1) * ONE))
            state.fireless_nights, state.wood_set_aside = 0, True
        return True

    def _count(self, lack: Lack) -> None:
        state, day = self.state, self.hour // HOURS_IN_A_DAY
        state.lack = state.lack.plus(structs.replace(lack, days=int(day != state.last_short_day)))
        state.last_short_day = day


class _Outcome(NamedTuple):
    """How some trials went when whatever they lacked was made up."""

    worst: dict[int, Lack]  # those that lacked the most of anything, by number
    all_alive: int


class _Load(NamedTuple):
    """Something more to carry, how to add it, and how far the days without luck take the party that has it."""

    lack: Lack
    restock: Restock
    party: Party
    start: TrialState


def find_shortfall(party: Party, plan: ParsedPlan, went_short: Sequence[int]) -> Work[Shortfall]:
    """Finds the trials that lack the most, loads enough for those, and proves that it is enough for all.

    One proof is the rule. More are needed where the load changes the journey, as when a fuller pack puts off foraging.
    """
    start = yield from one_task(_Provided.play_shared_days, party, plan)
    first = yield from _play_provided("shortfall", party, start, plan, went_short)
    load: _Load | None = _Load(Lack(), Restock(None), party, start)
    worst = list(first.worst)
    for proofs in range(MOST_PROOFS):
        load = yield from one_task(_enough_for, party, plan, worst, load, proofs)
        if not load:
            break
        proof = yield from _play_provided("proof", party, load.start, plan, range(plan.trials))
        if not proof.worst:
            return (yield from one_task(_advice, party, load, proof.all_alive / plan.trials))
        worst = list(dict.fromkeys([*proof.worst, *worst]))
    most = {
        name: max((getattr(lack, name) for lack in first.worst.values()), default=0) for name in Lack.__struct_fields__
    }
    return (yield from one_task(_shortfall, party, Lack(**most)))


def _play_provided(
    stage: Stage, party: Party, start: TrialState, plan: ParsedPlan, numbers: Sequence[int]
) -> Work[_Outcome]:
    if start.over:
        return _Outcome(_worst({0: start.lack}), len(numbers) * _all_alive(party, start.party))
    parts = yield from in_parts(stage, partial(_play, party, start, plan), numbers, plan)
    lacks = {number: lack for part in parts for number, lack in part.worst.items()}
    return _Outcome(_worst(lacks), sum(part.all_alive for part in parts))


def _play(party: Party, start: TrialState, plan: ParsedPlan, numbers: Sequence[int]) -> _Outcome:
    lacks, all_alive = {}, 0
    for number, end in _Provided.play_together(start, plan, numbers):
        lacks[number] = end.lack
        all_alive += _all_alive(party, end.party)
    return _Outcome(_worst(lacks), all_alive)


def _all_alive(before: Party, after: Party) -> bool:
    return all(now.alive for was, now in zip(before.members, after.members, strict=True) if was.alive)


def _worst(lacks: dict[int, Lack]) -> dict[int, Lack]:
    worst: dict[int, Lack] = {}
    for name in Lack.__struct_fields__:
        amounts = sorted((-amount, number) for number, lack in lacks.items() if (amount := getattr(lack, name)))
        worst |= {number: lacks[number] for _, number in amounts[:_WORST_KEPT]}
    return worst


def _enough_for(party: Party, plan: ParsedPlan, numbers: list[int], load: _Load, failed_proofs: int) -> _Load | None:
    """Goes round these trials, loading what each lacks, until all have passed with the same load."""
    scene = PartyScene(party)
    turn = passed = tries = 0
    while passed < len(numbers):
        ((_, end),) = _Provided.play_together(load.start, plan, [numbers[turn % len(numbers)]])
        lack = end.lack
        if not lack.days:
            turn, passed, tries = turn + 1, passed + 1, 0
            continue
        # One load is nearly always enough. It doubles when members draw it ahead of lines that only they can use.
        carried = load.lack.plus(lack.in_whole_units(scene.diet), times=2 ** max(tries - 1, failed_proofs - 1, 0))
        restock, passed, tries = party.supplies.restock(carried, scene), 0, tries + 1
        if tries > MOST_TRIES or not (laden := _laden(party, restock.action)):
            return None
        load = _Load(carried, restock, laden, _Provided.play_shared_days(laden, plan))
    return load


def _laden(party: Party, action: dict[str, Any] | None) -> Party | None:
    try:
        return apply(party, read_action(party, action))[0] if action else None
    except Refusal:  # more than these supplies can hold
        return None


def _advice(party: Party, load: _Load, all_alive: float) -> Shortfall:
    shortfall, restock = _shortfall(party, load.lack), load.restock
    shortfall.action, shortfall.all_alive = restock.action, all_alive
    shortfall.pounds = None if restock.pounds is None else shown(restock.pounds)
    shortfall.fits = restock.contained and not read_back(PartyScene(load.party), "load").over
    return shortfall


def _shortfall(party: Party, lack: Lack) -> Shortfall:
    scene = PartyScene(party)
    lack = lack.in_whole_units(scene.diet)
    water, unit = scene.diet.whole_water(lack.water)
    text = _say_lack(lack, scene) if lack.days else ""
    return Shortfall(lack.food // ONE, water, unit, fodder=lack.fodder // ONE, firewood=lack.firewood // ONE, text=text)


def _say_lack(lack: Lack, scene: PartyScene) -> str:
    """What to carry, in whole units: `12 rations, 3 days of fodder and 20 gallons of water`."""
    if isinstance(scene.supplies, OwnMeasure):
        return scene.supplies.say_lack(lack)
    parts = [measured(lack.food, "ration")] if lack.food else []
    parts += [f"{measured(lack.fodder, 'day')} of fodder"] if lack.fodder else []
    parts += [f"{measured(lack.firewood, 'bundle')} of firewood"] if lack.firewood else []
    return listed([*parts, f"{scene.say('water', lack.water)} of water"] if lack.water else parts)
