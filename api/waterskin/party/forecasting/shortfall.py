"""What more a party must carry. It is found by making the journey, and proved by making it again with that much."""

from collections.abc import Sequence
from itertools import islice
from math import ceil, isqrt
from typing import Any, NamedTuple

from msgspec import structs

from waterskin.party.engine import apply, read_action
from waterskin.party.forecasting.answer import Shortfall
from waterskin.party.forecasting.endings import (
    USUAL_REFILLS,
    Endings,
    Provided,
    Trials,
    lacks_of,
    most_of,
    spread,
    worst_of,
)
from waterskin.party.forecasting.rehearsal import read_back
from waterskin.party.forecasting.tasks import Work, one_task
from waterskin.party.forecasting.trial import ParsedPlan, Trial
from waterskin.party.scene import PartyScene
from waterskin.party.state import Party
from waterskin.rules.amounts import ONE, shown
from waterskin.rules.model.diet import Lack
from waterskin.rules.phrases import listed, measured
from waterskin.rules.refusal import Refusal
from waterskin.rules.seam.supplies import Restock
from waterskin.rules.seam.supplies_protocols import OwnMeasure

MOST_TRIES = 12  # at providing for one trial
MOST_PROOFS = 5  # Each plays the whole sample again.
# A sample is large enough for this many of its trials to be left uncovered, and never smaller than the usual one.
# Whoever asks for many more trials than usual gets a sample of an eighth of them.
_UNCOVERED, _USUAL_SAMPLE = 6, 120
# Where trials are costly, it shrinks to this much work, so long as a few can still be left uncovered.
_MOST_MEMBER_DAYS, _FEWEST_UNCOVERED = 100_000, 2


class _Sample(NamedTuple):
    """Some of the trials, of which the same share went short as of them all."""

    went_short: Sequence[int]
    others: Sequence[int]
    uncovered: int  # how many may still go short


class _Load(NamedTuple):
    """Something more to carry, how to add it, the party that has it, and its trials."""

    lack: Lack
    restock: Restock
    party: Party
    trials: Trials


def find_shortfall(party: Party, plan: ParsedPlan, went_short: Sequence[int]) -> Work[tuple[Shortfall | None, Endings]]:
    """The shortfall, and how a sample of trials ended with what they lacked made up. Advice starts from those too."""
    if len(went_short) <= _uncovered(plan.trials, plan):
        return None, {}
    sample = _sample(plan, went_short)
    trials = yield from one_task(Trials.of, Provided, party, plan)
    endings = yield from trials.spread("shortfall", sample.went_short)
    unladen = _Load(Lack(), Restock(None), party, trials)
    return (yield from _load_and_prove(unladen, plan, sample, lacks_of(endings, sample.uncovered))), endings


def _load_and_prove(unladen: _Load, plan: ParsedPlan, sample: _Sample, first: dict[int, Lack]) -> Work[Shortfall]:
    """Loads enough for the trials that lack the most, and proves that it is enough for the sample.

    One proof is the rule. More are needed where the load changes the journey, as when a fuller pack puts off foraging.
    """
    party = unladen.party
    load: _Load | None = unladen
    worst, refills = worst_of(first), (yield from one_task(_refills, party, plan, first))
    for proofs in range(MOST_PROOFS):
        load = yield from one_task(_enough_for, party, plan, worst, load, proofs, refills)
        if not load:
            break
        proof = yield from load.trials.spread("proof", [*sample.went_short, *sample.others])
        if not (lacks := lacks_of(proof, sample.uncovered)):
            if uncovered := list(lacks_of(proof)):  # What was made up for them may have saved lives.
                proof |= yield from spread("proof", Trial, load.party, plan, uncovered)
            all_alive = sum(not ending.dead for ending in proof.values()) / len(proof)
            return (yield from one_task(_proved, party, load, all_alive))
        worst = list(dict.fromkeys([*worst_of(lacks), *worst]))
    return (yield from one_task(_shortfall, party, most_of(first)))


def _uncovered(trials: int, plan: ParsedPlan) -> int:
    return trials - ceil(round(plan.covers * trials, 6))


def _sample(plan: ParsedPlan, went_short: Sequence[int]) -> _Sample:
    size = plan.trials
    if plan.covers < 1:
        usual = min(max(round(_UNCOVERED / (1 - plan.covers)), _USUAL_SAMPLE), _MOST_MEMBER_DAYS // plan.cost)
        size = min(size, max(usual, round(_FEWEST_UNCOVERED / (1 - plan.covers)), size // 8))
    short, uncovered = ceil(len(went_short) * size / plan.trials), _uncovered(size, plan)
    if size < plan.trials:
        uncovered -= isqrt(uncovered)  # A sample can be lucky, so it errs on the safe side by its standard error.
    known = set(went_short)
    others = islice((number for number in range(plan.trials) if number not in known), size - short)
    return _Sample(went_short[:short], list(others), uncovered)


def _refills(party: Party, plan: ParsedPlan, lacks: dict[int, Lack]) -> float:
    """How many gallons of a lack each extra gallon makes up for, since it is filled again at every well."""
    if not (lacked := most_of(lacks).water):
        return 1
    scene, thirstiest = PartyScene(party), max(lacks, key=lambda number: lacks[number].water)
    some = Lack(water=lacked // USUAL_REFILLS).in_whole_units(scene.diet)
    if not (some.water and (laden := _laden(party, party.supplies.restock(some, scene).action))):
        return 1
    (ending,) = Trials.of(Provided, laden, plan).play([thirstiest]).values()
    return max((lacked - ending.lack.water) / some.water, 1)


def _enough_for(
    party: Party, plan: ParsedPlan, numbers: list[int], load: _Load, failed_proofs: int, refills: float
) -> _Load | None:
    """Goes round these trials, loading what each lacks, until all have passed with the same load."""
    scene = PartyScene(party)
    turn = passed = tries = 0
    while passed < len(numbers):
        (ending,) = load.trials.play([numbers[turn % len(numbers)]]).values()
        lack = ending.lack
        if not lack.days:
            turn, passed, tries = turn + 1, passed + 1, 0
            continue
        if not (tries or failed_proofs):
            lack = structs.replace(lack, water=ceil(lack.water / refills))
        # One load is nearly always enough. It doubles when members draw it ahead of lines that only they can use.
        carried = load.lack.plus(lack.in_whole_units(scene.diet), times=2 ** max(tries - 1, failed_proofs - 1, 0))
        restock, passed, tries = party.supplies.restock(carried, scene), 0, tries + 1
        if tries > MOST_TRIES or not (laden := _laden(party, restock.action)):
            return None
        load = _Load(carried, restock, laden, Trials.of(Provided, laden, plan))
    return load


def _laden(party: Party, action: dict[str, Any] | None) -> Party | None:
    try:
        return apply(party, read_action(party, action))[0] if action else None
    except Refusal:  # more than these supplies can hold
        return None


def _proved(party: Party, load: _Load, all_alive: float) -> Shortfall:
    shortfall, restock = _shortfall(party, load.lack), load.restock
    shortfall.action, shortfall.all_alive = restock.action, all_alive
    shortfall.pounds = None if restock.pounds is None else shown(restock.pounds)
    shortfall.fits = restock.contained and not read_back(PartyScene(load.party), "load").over
    return shortfall


def _shortfall(party: Party, lack: Lack) -> Shortfall:
    scene = PartyScene(party)
    lack = lack.in_whole_units(scene.diet)
    water, unit = scene.diet.whole_water(lack.water)
    text = say_lack(lack, scene) if lack.days else ""
    return Shortfall(lack.food // ONE, water, unit, fodder=lack.fodder // ONE, firewood=lack.firewood // ONE, text=text)


def say_lack(lack: Lack, scene: PartyScene) -> str:
    """What to carry, in whole units: `12 rations, 3 rations of fodder and 20 gallons of water`."""
    if isinstance(scene.supplies, OwnMeasure):
        return scene.supplies.say_lack(lack)
    parts = [measured(lack.food, "ration")] if lack.food else []
    parts += [f"{measured(lack.fodder, 'ration')} of fodder"] if lack.fodder else []
    parts += [f"{measured(lack.firewood, 'bundle')} of firewood"] if lack.firewood else []
    return listed([*parts, f"{scene.say('water', lack.water)} of water"] if lack.water else parts)
