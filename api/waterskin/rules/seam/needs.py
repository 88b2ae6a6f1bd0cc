"""What the members need, remembered. Days that differ in their weather mostly call for the same food and water."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from typing import TYPE_CHECKING

from waterskin.rules.model.conditions import FREEZING_F
from waterskin.rules.model.layers import Stretch
from waterskin.rules.model.member import Member
from waterskin.rules.model.need import PartyNeed, WholeDay, drawing_terms, whole_day, work_out_need

if TYPE_CHECKING:
    from waterskin.rules.seam.ruleset import Ruleset


class NeedCache:
    """Asks the ruleset for each different need once. It holds for as long as the members and their details do."""

    def __init__(self, rules: Ruleset, members: list[Member], unlike_the_rest: list[Member]) -> None:
        self._rules, self._members, self._unlike_the_rest = rules, members, unlike_the_rest
        self._needs: dict[Hashable, PartyNeed] = {}  # by what each took from the conditions
        self._whole_days: dict[tuple[int, ...], WholeDay] = {}  # by the identities of its stretches' needs

    def during(self, stretch: Stretch, today: Collection[Stretch]) -> PartyNeed:
        """Works out the stretch's `need`. Two stretches get the same object only if they draw on the same terms."""
        rules, shared = self._rules, stretch.shared
        key: tuple[Hashable, ...] = rules.need_key(shared), drawing_terms(stretch.conditions)
        if shared is not stretch.conditions:
            key += drawing_terms(shared)
        for member in self._unlike_the_rest:
            own = rules.provided_for(member.conditions.over(stretch.conditions))
            key += rules.need_key(own), drawing_terms(own), _can_graze(member, today)
        if (need := self._needs.get(key)) is None:
            need = self._needs[key] = self._work_out(stretch, today)
        stretch.need = need
        return need

    def through(self, today: Collection[Stretch]) -> WholeDay:
        needs = []
        for stretch in today:
            needs.append(stretch.need or self.during(stretch, today))
        key = tuple(map(id, needs))
        if (day := self._whole_days.get(key)) is None:
            day = self._whole_days[key] = whole_day(needs, self._members)
        return day

    def lives_changed(self) -> None:
        self._whole_days = {}

    def _work_out(self, stretch: Stretch, today: Collection[Stretch]) -> PartyNeed:
        rules, each = self._rules, {}
        for member in self._members:
            own, factors = member.conditions, member.needs
            theirs = rules.provided_for(own.over(stretch.conditions)) if own.lasting or own.passing else stretch.shared
            usual, terms = rules.need(member.stats, theirs), drawing_terms(theirs)
            each[member.id] = work_out_need(usual, factors.food, factors.water, terms, _can_graze(member, today))
        return each


def _can_graze(member: Member, today: Collection[Stretch]) -> bool:
    """There is no grazing on a day that never thaws."""
    return member.grazes and any(member.conditions.over(each.conditions).temperature_f > FREEZING_F for each in today)
