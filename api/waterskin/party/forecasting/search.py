"""The search for courses that would get a party out of trouble. It goes by why a small sample of trials failed."""

from collections.abc import Sequence
from typing import NamedTuple

from waterskin.party.forecasting import remedies
from waterskin.party.forecasting.burden import burden_of
from waterskin.party.forecasting.courses import Course
from waterskin.party.forecasting.endings import Endings, bulk_of, deaths_in
from waterskin.party.forecasting.packing import Packed, Packer
from waterskin.party.forecasting.tasks import Work, one_task, side_by_side
from waterskin.party.scene import PartyScene
from waterskin.rules.amounts import Amount, divide_up
from waterskin.rules.model.remedy import Remedy

_SAMPLE = 50  # trials to pack for
_MOST_MEMBER_DAYS = 100_000  # in that sample, which the search plays several times over
_SAMPLE_FOR_A_SECOND_BEST = 25
_GLANCE = 8  # trials that show whether a remedy makes a difference
_TOLERATED = 0.04  # the share of trials that may have deaths before a cure is looked for
_MOST_SAVINGS = 2
# A saving must cut what is lacking to this share: by a lot if the party could simply carry more, or else by a little.
_WELL_WORTH_IT, _WORTH_IT = 0.6, 0.9


class Found(NamedTuple):
    """A packed course, and the packer that can add to it."""

    packer: Packer
    packed: Packed


def find_courses(as_now: Course, provided: Endings) -> Work[list[Found]]:
    """The least trouble comes first. `provided` has the trials of `as_now.provided_for` that were played already.

    1. Whatever would kill a party that lacked nothing is cured, in every course.
    2. The party packs what it lacks. If that is too much, it tries pack animals.
    3. It tries each way to need less.
    4. If nothing has been enough, it tries them all together.
    """
    numbers = range(min(as_now.plan.trials, _SAMPLE, divide_up(_MOST_MEMBER_DAYS, as_now.plan.cost)))
    before = yield from one_task(burden_of, as_now)
    if unplayed := [number for number in numbers if number not in provided]:
        provided = provided | (yield from as_now.provided_for(unplayed))
    cured, sample = yield from _cure(as_now, {number: provided[number] for number in numbers})
    found = yield from _pack(Packer(cured, before), sample, animals_too=True)
    if not (_lacking(sample) or _is_deadly(sample)):
        return found
    worth = _WELL_WORTH_IT if any(each.packed.enough and not each.packed.animals for each in found) else _WORTH_IT
    savings = yield from _savings(cured, sample, worth)
    if _is_enough(found):
        numbers = numbers[:_SAMPLE_FOR_A_SECOND_BEST]
    singly = yield from side_by_side(
        [_save(Packer(cured, before), [each], numbers) for each in savings[:_MOST_SAVINGS]]
    )
    found += [each for some in singly for each in some]
    if savings and not _is_enough(found):
        found += yield from _save(Packer(cured, before), savings, numbers, animals_too=True)
    return found


def _is_deadly(sample: Endings) -> bool:
    return sum(bool(ending.dead) for ending in sample.values()) > _TOLERATED * len(sample)


def _is_enough(found: Sequence[Found]) -> bool:
    return any(each.packed.enough for each in found)


def _pack(packer: Packer, sample: Endings, *, animals_too: bool) -> Work[list[Found]]:
    found = yield from _packed(packer, sample)
    if animals_too and not _is_enough(found):
        found += yield from _packed(packer._replace(with_animals=True), sample)
    return found


def _packed(packer: Packer, sample: Endings) -> Work[list[Found]]:
    """Nothing is found if there is no room, or nothing to do."""
    packed = yield from packer.pack(sample)
    return [Found(packer, packed)] if packed and packed.course.remedies else []


def _cure(as_now: Course, sample: Endings) -> Work[tuple[Course, Endings]]:
    """Some cures work only together, so it takes them all, and then drops each that it can do without."""
    harmed = [number for number, ending in sample.items() if ending.dead or ending.lack.firewood]
    if len(harmed) <= _TOLERATED * len(sample):
        return as_now, sample
    cures = yield from one_task(_cures_for, as_now)
    glance, untreated = harmed[:_GLANCE], {number: sample[number] for number in harmed[:_GLANCE]}

    def tried(some: list[Remedy]) -> Work[Endings]:
        course = (yield from one_task(as_now.then, *some)) if some else None
        return (yield from course.provided_for(glance)) if course else untreated

    best = yield from tried(cures)
    for cure in reversed(cures.copy()):
        others = [each for each in cures if each is not cure]
        if not _is_less_harmed(best, without := (yield from tried(others))):
            cures, best = others, without
    if not (cures and (cured := (yield from one_task(as_now.then, *cures)))):
        return as_now, sample
    # The glance had only unlucky trials, which any change may seem to help.
    again = yield from cured.provided_for(list(sample))
    return (cured, again) if _is_less_harmed(again, sample) else (as_now, sample)


def _cures_for(course: Course) -> list[Remedy]:
    return remedies.cures(PartyScene(course.party), can_buy=course.can_buy)


def _is_less_harmed(these: Endings, those: Endings) -> bool:
    if deaths_in(these) != deaths_in(those):
        return deaths_in(these) < deaths_in(those)
    ours, theirs = (sum(each.lack.firewood for each in endings.values()) for endings in (these, those))
    return ours < _WELL_WORTH_IT * theirs


def _savings(course: Course, sample: Endings, worth: float) -> Work[list[Remedy]]:
    """Those that save lives, or save enough and cost none. The one that saves most comes first."""
    glance = sorted(sample, key=lambda number: sample[number].went_well)[:_GLANCE]
    usual = {number: sample[number] for number in glance}
    offers = yield from one_task(_savings_for, course, max(ending.days for ending in sample.values()))
    outcomes = yield from side_by_side([changed.provided_for(glance) for _, changed in offers])
    marks = [(deaths_in(endings), _lacking(endings)) for endings in outcomes]
    best: dict[int, Remedy] = {}
    for mark, (kind, changed) in sorted(zip(marks, offers, strict=True), key=lambda each: each[0]):
        if mark < (deaths_in(usual), worth * _lacking(usual)):
            best.setdefault(kind, changed.remedies[-1])
    return list(best.values())


def _savings_for(course: Course, days: int) -> list[tuple[int, Course]]:
    """Each has a number, which it shares with those that can't be taken together with it."""
    kinds = enumerate(remedies.savings(PartyScene(course.party), days, can_buy=course.can_buy))
    return [(kind, changed) for kind, some in kinds for each in some if (changed := course.then(each))]


def _lacking(endings: Endings) -> Amount:
    return sum(bulk_of(ending.lack) for ending in endings.values())


def _save(
    packer: Packer, savings: list[Remedy], numbers: Sequence[int], *, animals_too: bool = False
) -> Work[list[Found]]:
    if not (course := (yield from one_task(packer.course.then, *savings))):
        return []
    sample = yield from course.provided_for(numbers)
    return (yield from _pack(packer._replace(course=course), sample, animals_too=animals_too))
