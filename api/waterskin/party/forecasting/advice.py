"""Advice for a party in trouble: the courses that the search found, proved on fresh trials, and the best of them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import ceil, sqrt
from typing import NamedTuple

from waterskin.party.forecasting.answer import Advice
from waterskin.party.forecasting.courses import Course
from waterskin.party.forecasting.endings import Ending, Endings, bulk_of
from waterskin.party.forecasting.remedies import TURN_BACK, is_in_the_wilds
from waterskin.party.forecasting.search import Found, find_courses
from waterskin.party.forecasting.tasks import Work, one_task, side_by_side
from waterskin.party.forecasting.trial import ParsedPlan
from waterskin.party.forecasting.trouble import SAFE_ENOUGH, Trouble
from waterskin.party.state import Party

MOST_ADVICE = 3
_SAFE_WITH_ROOM = 0.95  # Advice aims this high, so that the next forecast finds no trouble by bad luck.
_WORTH_SAYING = 0.1  # what a course that isn't safe must add to the odds
_LIVES_WITHIN = 0.03  # of the chance that all live if nothing is done


class _Precision(NamedTuple):
    fewest_trials: int
    standard_error: float


_BEST, _OTHERS = _Precision(120, 0.02), _Precision(50, 0.04)


@dataclass
class _Proof:
    """A course, and how it fared in trials that took no part in finding it."""

    found: Found
    members: frozenset[str]  # today's, by id
    first_trial: int
    endings: Endings = field(default_factory=dict)

    @property
    def course(self) -> Course:
        return self.found.packed.course

    @property
    def all_alive(self) -> float:
        return self._share(lambda ending: self.members.isdisjoint(ending.dead))

    @property
    def nobody_short(self) -> float:
        return self._share(lambda ending: self.members.isdisjoint(ending.short))

    @property
    def went_well(self) -> float:
        """It counts new animals too, as the next forecast will."""
        return self._share(lambda ending: ending.went_well)

    def _share(self, test: Callable[[Ending], bool]) -> float:
        return sum(map(test, self.endings.values())) / len(self.endings)

    def play(self, precision: _Precision) -> Work[bool]:
        """Plays more trials, if the odds aren't yet as precise as that and the plan allows. Returns whether it did."""
        wanted, played = precision.fewest_trials, len(self.endings)
        for chance in (self.all_alive, self.nobody_short) if played else ():
            guess = (chance * played + 1) / (played + 2)  # Fifty successes in fifty don't make it certain.
            wanted = max(wanted, ceil(guess * (1 - guess) / precision.standard_error**2))
        if more := range(played, min(wanted, self.course.plan.trials)):
            self.endings |= yield from self.course.played([self.first_trial + each for each in more])
        return bool(more)


def find_advice(party: Party, plan: ParsedPlan, trouble: Trouble, provided: Endings) -> Work[tuple[str, list[Advice]]]:
    """The trouble in words, and what would mend it. Only the courses that are leading are proved in full."""
    members = frozenset(member.id for member in party.members)
    as_now = Course(party, plan, can_buy=not (yield from one_task(is_in_the_wilds, party)))
    found = {each.packed.course.text(): each for each in (yield from find_courses(as_now, provided))}
    proofs = [_Proof(each, members, plan.trials) for each in found.values()]
    yield from side_by_side([_prove(each, _OTHERS if index else _BEST) for index, each in enumerate(proofs)])
    while True:
        best = _best(proofs, trouble)
        works = [each.play(_OTHERS if rank else _BEST) for rank, each in enumerate(best)]
        if not any((yield from side_by_side(works))):
            break
    if not best:
        return trouble.said_without_hope(can_buy=as_now.can_buy), []
    oversight = next((each.oversight for each in best[0].course.remedies if each.oversight), "")
    return trouble.said(oversight), [_as_advice(proof) for proof in best]


def _prove(proof: _Proof, precision: _Precision) -> Work[None]:
    """A load that turns out a little short is added to once, and proved afresh."""
    yield from proof.play(precision)
    found, short = proof.found, [number for number, ending in proof.endings.items() if ending.short]
    if not found.packed.enough or len(short) <= (1 - _SAFE_WITH_ROOM) * len(proof.endings):
        return
    if packed := (yield from found.packer.pack((yield from proof.course.provided_for(short)), found.packed)):
        proof.found, proof.endings = found._replace(packed=packed), {}
        proof.first_trial += proof.course.plan.trials
        yield from proof.play(precision)


def _best(proofs: list[_Proof], trouble: Trouble) -> list[_Proof]:
    """Among safe courses, the least trouble comes first, and giving up last. Among the rest, the most lives."""

    def rank(proof: _Proof) -> tuple[float, ...]:
        if proof.went_well >= SAFE_ENOUGH:
            return 0, TURN_BACK in proof.course.remedies, proof.went_well < _SAFE_WITH_ROOM
        return 1, -round(proof.all_alive * 20), -round(proof.went_well * 10)

    best: list[_Proof] = []
    for proof in sorted((each for each in proofs if _helps(each, trouble)), key=rank):
        # One that isn't safe is worth a second place only if it is the simplest of all, and lets everybody live.
        sound = proof.went_well >= SAFE_ENOUGH or (proof is proofs[0] and proof.all_alive >= SAFE_ENOUGH)
        if not best or (sound and not any(_only_adds_to(each, proof) for each in best)):
            best.append(proof)
    return best[:MOST_ADVICE]


def _only_adds_to(better: _Proof, other: _Proof) -> bool:
    """Whether the other asks for all that a better course does, or for animals to do what it does without."""
    ours, theirs = better.course.remedies, other.course.remedies
    if all(each in theirs for each in ours) or (other.found.packed.animals > 0 and ours[:-1] == theirs[:-2]):
        return True
    # Nobody would go hungry, or hurry, only to carry as much as before.
    changes, light, heavy = better.found.packer.course.remedies, better.found.packed, other.found.packed
    no_lighter = heavy.animals >= light.animals and bulk_of(heavy.load) >= bulk_of(light.load)
    return no_lighter and all(each in theirs for each in changes)


def _helps(proof: _Proof, trouble: Trouble) -> bool:
    """It must cost no lives, and make the party safe or better its odds by more than luck could."""
    trials, alive = len(proof.endings), trouble.all_alive
    if proof.all_alive < alive - max(_LIVES_WITHIN, 3 * sqrt(alive * (1 - alive) / trials)):
        return False
    gain = max(proof.all_alive - alive, proof.went_well - trouble.went_well)
    return proof.went_well >= SAFE_ENOUGH or gain >= max(_WORTH_SAYING, 1 / sqrt(proof.course.plan.trials))


def _as_advice(proof: _Proof) -> Advice:
    steps = [step for remedy in proof.course.remedies for step in remedy.steps]
    enough = proof.nobody_short >= SAFE_ENOUGH
    return Advice(proof.course.text(), steps, proof.all_alive, proof.nobody_short, enough)
