"""Playing with every cache and hint turned off. It is slow and plainly right, so tests compare `apply` with it."""

from collections.abc import Callable, Collection

from waterskin.party.engine import PlayScene, play_change
from waterskin.party.layering import lay_out_day, timetables_of
from waterskin.party.needs import conditions_during, needs_during
from waterskin.party.state import Party
from waterskin.party.storage import copy
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.event import Event
from waterskin.rules.model.layers import Stretch
from waterskin.rules.model.member import Member
from waterskin.rules.model.need import PartyNeed, WholeDay, whole_day
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene, T


class UncachedScene(PlayScene):
    """It works everything out whenever it is asked, and has the clock draw and call every rule in every hour."""

    most_hours_at_once = 1

    def update_conditions(self) -> None:
        self.stretch = next(each for each in self.today() if self.hour % HOURS_IN_A_DAY < each.until)
        self.conditions, self.calm, self.drawn = self.stretch.conditions, False, False

    def today(self) -> Collection[Stretch]:
        return lay_out_day(self.party.conditions, timetables_of(self), self.rules)

    def living(self) -> list[Member]:
        return [member for member in self.members if member.alive]

    def grazers(self) -> frozenset[str]:
        return frozenset(member.id for member in self.members if member.grazes)

    def animals(self) -> frozenset[str]:
        return frozenset(member.id for member in self.members if member.animal)

    def with_own_conditions(self) -> list[Member]:
        return self.members

    def cached(self, compute: Callable[[Scene], T]) -> T:
        return compute(self)

    def all_well(self) -> bool:
        return False

    def conditions_of(self, member: Member) -> Conditions:
        return conditions_during(self.stretch, member, self.rules)

    def needs(self) -> PartyNeed:
        return needs_during(self.stretch, self.today(), self.members, self.rules)

    def whole_day(self) -> WholeDay:
        today = self.today()
        return whole_day([needs_during(each, today, self.members, self.rules) for each in today], self.members)

    def needs_copy(self, action: Action) -> bool:
        return True


def apply_uncached(party: Party, action: Action) -> tuple[Party, list[Event]]:
    scene = UncachedScene(copy(party))
    return scene.party, play_change(scene, action)
