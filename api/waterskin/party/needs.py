"""What the members need. Days that differ in their weather mostly call for the same food and water, so it is cached."""

from collections.abc import Collection, Hashable
from operator import attrgetter

from msgspec import structs

from waterskin.rules.model.conditions import FREEZING_F, Conditions
from waterskin.rules.model.layers import Stretch
from waterskin.rules.model.member import Member
from waterskin.rules.model.need import PartyNeed, WholeDay, drawing_terms, whole_day, work_out_need
from waterskin.rules.seam.ruleset import Ruleset
from waterskin.rules.seam.ruleset_protocols import provided_for

_ID = attrgetter("id")


def conditions_during(stretch: Stretch, member: Member, rules: Ruleset) -> Conditions:
    own = member.conditions
    if stretch.for_members and (given := stretch.for_members.get(member.id)):
        return provided_for(rules, own.over(structs.replace(stretch.conditions, **given)))
    return provided_for(rules, own.over(stretch.conditions)) if own.lasting or own.passing else stretch.shared


def needs_during(stretch: Stretch, today: Collection[Stretch], members: list[Member], rules: Ruleset) -> PartyNeed:
    needs, shared_terms = {}, drawing_terms(stretch.shared)
    for member in members:
        conditions, factors = conditions_during(stretch, member, rules), member.needs
        terms = shared_terms if conditions is stretch.shared else drawing_terms(conditions)
        grazes = member.grazes and _can_graze(member, today)
        needs[member.id] = work_out_need(
            rules.need(member.stats, conditions), factors.food, factors.water, terms, grazes
        )
    return needs


def _can_graze(member: Member, today: Collection[Stretch]) -> bool:
    """There is no grazing on a day that never thaws."""
    return any(member.conditions.over(each.conditions).temperature_f > FREEZING_F for each in today)


class NeedCache:
    """Asks the ruleset for each different need once. It is valid for as long as the members' details stay the same."""

    def __init__(self, rules: Ruleset, members: list[Member]) -> None:
        self._rules, self._members = rules, members
        self.with_own_conditions = [each for each in members if each.conditions.lasting or each.conditions.passing]
        animals = [each for each in members if each.animal]
        self._grazers = [each for each in animals if each.grazes]
        self.grazer_ids, self.animal_ids = frozenset(map(_ID, self._grazers)), frozenset(map(_ID, animals))
        self._needs: dict[Hashable, PartyNeed] = {}  # by what each took from the conditions
        self._whole_days: dict[tuple[int, ...], WholeDay] = {}  # by the identities of its needs and of the living

    def during(self, stretch: Stretch, today: Collection[Stretch]) -> PartyNeed:
        """Sets the stretch's `need`. Two stretches get the same object only if they draw on the same terms."""
        rules, shared = self._rules, stretch.shared
        key: tuple[Hashable, ...] = rules.need_key(shared), drawing_terms(stretch.conditions)
        if shared is not stretch.conditions:
            key += drawing_terms(shared)
        for member in self._members if stretch.for_members else self.with_own_conditions:
            own = conditions_during(stretch, member, rules)
            key += rules.need_key(own), drawing_terms(own)
        for member in self._grazers:
            key += (_can_graze(member, today),)
        if (need := self._needs.get(key)) is None:
            need = self._needs[key] = needs_during(stretch, today, self._members, rules)
        stretch.need = need
        return need

    def through(self, today: Collection[Stretch], living: list[Member]) -> WholeDay:
        needs = []
        for stretch in today:
            needs.append(stretch.need or self.during(stretch, today))
        key = tuple(map(id, [*needs, *living]))
        if (day := self._whole_days.get(key)) is None:
            day = self._whole_days[key] = whole_day(needs, self._members)
        return day
