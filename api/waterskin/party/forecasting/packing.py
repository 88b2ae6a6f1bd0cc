"""Packing for a course: enough for nearly every trial, on pack animals if need be, or else as much as fits."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import structs

from waterskin.party.forecasting import remedies
from waterskin.party.forecasting.burden import Burden, burden_of
from waterskin.party.forecasting.courses import Course
from waterskin.party.forecasting.endings import USUAL_REFILLS, Endings, bulk_of, deaths_in, lacks_of, most_of, worst_of
from waterskin.party.forecasting.rehearsal import Rehearsal
from waterskin.party.forecasting.tasks import Work, one_task, side_by_side
from waterskin.party.scene import PartyScene
from waterskin.rules.amounts import ONE, Amount, divide_up
from waterskin.rules.model.diet import Lack

_MOST_ROUNDS = 10
_FREAKISH = 1.5  # Nobody packs for a trial that lacks this many times what any other does.
_TRIALS_FOR_A_SPLIT = 12
_PARTS = 64  # to which a load is cut down


class Packed(NamedTuple):
    """A course with its load. If that isn't `enough`, it is all that the party could take."""

    course: Course
    load: Lack
    animals: int
    enough: bool


class Packer(NamedTuple):
    """Packs for one course. `before` is the party's burden with no remedy at all."""

    course: Course
    before: Burden
    with_animals: bool = False

    def pack(self, sample: Endings, so_far: Packed | None = None) -> Work[Packed | None]:
        """Adds what the sample lacked, and plays its worst trials again, until they lack nothing.

        Containers are filled again on the way, so a gallon more may make up for several. Each round measures how many.
        """
        lacks = _without_freaks(sample)
        hardest, lack, refills = worst_of(lacks), most_of(lacks), float(USUAL_REFILLS)
        packed = so_far or Packed(self.course, Lack(), 0, enough=False)
        for _ in range(_MOST_ROUNDS):
            more = structs.replace(lack, water=round(lack.water / refills))
            wanted, laden = yield from one_task(self._with_more, packed, more)
            if laden is None:
                whole = packed.load.plus(lack)
                return None if self.with_animals else (yield from self._what_fits(wanted, whole, list(sample)))
            if not lack.days or laden.course.remedies == packed.course.remedies:  # There is no more to be had.
                return laden._replace(enough=not lack.days)
            left = most_of(lacks_of((yield from laden.course.provided_for(hardest))))
            if (added := laden.load.water - packed.load.water) and laden.animals == packed.animals:
                refills = max((lack.water - left.water) / added, 1)
            packed, lack = laden, left
            if not lack.days:
                return packed._replace(enough=True)
        return None if self.with_animals else packed

    def _with_more(self, packed: Packed, more: Lack) -> tuple[Lack, Packed | None]:
        """The larger load, and the party that has it with as few animals as can carry it. None if it is too much."""
        load = packed.load.plus(_in_whole_days(more, PartyScene(packed.course.party)))
        if not self.with_animals:
            return load, (course := self._laden(self.course, load)) and Packed(course, load, 0, enough=False)
        scene = Rehearsal(self.course.party, self.course.plan.steps)
        if self.course.can_buy and (kind := remedies.pack_animal(scene)):
            for count in range(max(packed.animals, 1), remedies.most_pack_animals(scene) + 1):
                train = self.course.then(remedies.pack_animals(kind, count, scene))
                if train and (course := self._laden(train, load)):
                    return load, Packed(course, load, count, enough=False)
        return load, None

    def _laden(self, course: Course, load: Lack) -> Course | None:
        wanted = load.food or load.water or load.fodder or load.firewood
        if wanted and not course.can_buy:
            return None
        purchase = course.party.supplies.purchase(load, PartyScene(course.party)) if wanted else None
        laden = course.then(purchase) if purchase else course
        return laden if laden and burden_of(laden).is_bearable(self.before) else None

    def _what_fits(self, wanted: Lack, whole: Lack, numbers: Sequence[int]) -> Work[Packed | None]:
        """Tries a few ways of sharing out the room, and keeps the one that the fewest die of."""
        choices = yield from one_task(self._ways_to_fill, wanted, whole)
        if len(choices) < 2:
            return choices[0] if choices else None
        outcomes = yield from side_by_side([each.course.played(numbers[:_TRIALS_FOR_A_SPLIT]) for each in choices])
        marks = [(deaths_in(endings), sum(bool(each.short) for each in endings.values())) for endings in outcomes]
        return choices[marks.index(min(marks))]

    def _ways_to_fill(self, wanted: Lack, whole: Lack) -> list[Packed]:
        """Less of everything, or the water first: either what it was last thought to need, or all that it lacked."""
        found: list[Packed] = []
        for load, keeps_water in ((wanted, False), (wanted, True), (whole, False), (whole, True)):
            packed = self._most(lambda parts: _share(load, parts, _PARTS if keeps_water else parts))  # noqa: B023
            if keeps_water and not packed:
                packed = self._most(lambda parts: _share(load, 0, parts))  # noqa: B023
            if packed and all(packed.course.remedies != each.course.remedies for each in found):
                found.append(packed)
        return found

    def _most(self, load_of: Callable[[int], Lack]) -> Packed | None:
        """The largest of some loads that fits, found by halving."""
        low, high, best = 0, _PARTS, None
        while low <= high:
            middle = (low + high) // 2
            if course := self._laden(self.course, load_of(middle)):
                low, best = middle + 1, Packed(course, load_of(middle), 0, enough=False)
            else:
                high = middle - 1
        return best


def _without_freaks(sample: Endings) -> dict[int, Lack]:
    """The unluckiest is left out, and then the next, if it lacked far more than a good many others."""
    lacks = lacks_of(sample)
    for freaks in (1, 2):
        usual = lacks_of(sample, but_for=freaks)
        if len(usual) > 2 * freaks and bulk_of(most_of(lacks)) > _FREAKISH * bulk_of(most_of(usual)):
            lacks = usual
    return lacks


def _share(load: Lack, food_parts: int, water_parts: int) -> Lack:
    """Fodder goes with the food, and firewood with the water that it may melt."""

    def cut(amount: Amount, parts: int) -> Amount:
        return amount * parts // _PARTS // ONE * ONE

    food, fodder = cut(load.food, food_parts), cut(load.fodder, food_parts)
    return Lack(food, cut(load.water, water_parts), load.days, fodder, cut(load.firewood, water_parts))


def _in_whole_days(lack: Lack, scene: PartyScene) -> Lack:
    """Nobody sets out with three gallons more for a crew of forty."""

    def rounded_up(amount: Amount, daily: Amount) -> Amount:
        return divide_up(amount, daily) * daily if daily else amount

    living = scene.living()
    food = sum(scene.whole_days_need(member, "food") for member in living if not member.grazes)
    water = sum(scene.whole_days_need(member, "water") for member in living)
    fodder = ONE * sum(member.grazes for member in living)
    return Lack(
        rounded_up(lack.food, food),
        rounded_up(lack.water, water),
        lack.days,
        rounded_up(lack.fodder, fodder),
        lack.firewood,
    )
