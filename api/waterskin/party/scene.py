"""The scene with the party behind it, and every cache that the engine keeps.

The caches are the needs, today's conditions, what follows from the members, and that everybody has drawn. The engine
calls `invalidate` after every action, after any party rule that acts, at midnight and at a death, so rules never do. It
is cheap, because whatever turns out to follow from the same values as before is kept.
"""

from collections.abc import Callable, Collection, Iterable
from operator import attrgetter
from typing import Any

import msgspec

from waterskin.party.event_types import event_info
from waterskin.party.layering import lay_out_day, timetables_of
from waterskin.party.needs import NeedCache, conditions_during
from waterskin.party.state import Party
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.dice import Dice
from waterskin.rules.model.diet import Meal
from waterskin.rules.model.layers import Layer, Stretch, Timetable
from waterskin.rules.model.measures import MEASURES
from waterskin.rules.model.member import Member
from waterskin.rules.model.need import PartyNeed, WholeDay, covers, drawing_terms
from waterskin.rules.registry import PARTY_RULES, RULESETS
from waterskin.rules.seam.attachments import named_by
from waterskin.rules.seam.party_rule import PartyRule
from waterskin.rules.seam.ruleset_protocols import UserWritten
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene, T, day_at

# All of a member that their need follows from.
_DETAILS = attrgetter("id", "stats", "needs", "grazes", "marked_animal", "conditions")
_encode = msgspec.msgpack.Encoder().encode


class PartyScene(Scene):
    """The scene as the clock and the common actions see it. Unlike the rules, they may reach the party itself."""

    most_hours_at_once = HOURS_IN_A_DAY
    event_info = staticmethod(event_info)

    def __init__(self, party: Party) -> None:
        super().__init__()
        self.party, self.day = party, day_at(party.hour)
        self.step_starts: set[int] = set()  # how many events had been told as each step of the clock began
        self.dice = Dice(party.seed, party, party.thrown)
        self.thirsty = False  # Somebody lacked water after the latest drawing.
        self.calm = False  # The ruleset finds everybody's conditions calm in the coming hour.
        self.drawn = False  # Everybody has drawn, and nothing has changed since, so drawing again would find nothing.
        self.ruleset_is_up_to_date = False  # Its `pass_hours` would do nothing to anybody in a calm hour.
        self.bind()

    @staticmethod
    def of(scene: Scene) -> "PartyScene":
        assert isinstance(scene, PartyScene), "`apply` plays every action in a PartyScene"
        return scene

    def bind(self) -> None:
        """Reads the party's parts anew. Call it after replacing its ruleset, options, units, supplies or members."""
        party = self.party
        self.rules = RULESETS[party.ruleset](party.options)
        self.diet, self.measures = self.rules.diet(), MEASURES[party.units]
        self.hour, self.supplies, self.members = party.hour, party.supplies, party.members
        self._index_party_rules()
        self.dice.thrown, self.turned_off, self.attachments = party.thrown, party.turned_off, party.attachments
        self.stretch = _NO_STRETCH
        # The needs and today's stretches were last worked out from these.
        self._details = b""
        self._layers: tuple[bytes, list[Timetable]] | None = None
        self.catch_up()

    def set_party_rule(self, kind: type[PartyRule], state: PartyRule | None) -> None:
        on: dict[type[PartyRule], PartyRule | None] = {**self.party_rules, kind: state}
        self.party.party_rules = [rule for each in PARTY_RULES.values() if (rule := on.get(each)) is not None]
        self._index_party_rules()
        self.catch_up()

    def _index_party_rules(self) -> None:
        self.party_rules = {type(rule): rule for rule in self.party.party_rules}
        self._by_protocol: dict[type, Any] = {}
        for kind, rule in reversed(self.party_rules.items()):
            self._by_protocol |= dict.fromkeys(kind.__mro__, rule)

    def find(self, protocol: type[T]) -> T | None:
        return self._by_protocol.get(protocol)

    def provide(self, lacking: list[Member]) -> None:
        self.supplies.provide(lacking, self)

    def move_to(self, hour: int) -> None:
        party = self.party
        self.hour = party.hour = hour
        if party.thrown:
            party.thrown.clear()

    def review_all(self) -> None:
        """Nobody is left alive in a state that the party's rules and options call fatal."""
        if isinstance(self.rules, UserWritten):
            for member in self.members:
                self.rules.fit(member)
            self.catch_up()
        for member in self.living():
            self.rules.review(member, self)

    def after_action(self) -> None:
        """Lets the party's rules respond to a change that the clock didn't make."""
        self.catch_up()
        for kind in PARTY_RULES.values():
            if not kind.after_action(self):
                self.catch_up()
        if self.attachments:
            for unused in self.attachments.keys() - named_by([*self.party.party_rules, *self.turned_off]):
                del self.attachments[unused]

    def catch_up(self) -> None:
        """Anything may have changed, and it takes effect in the coming hour."""
        self.invalidate()
        self.update_conditions()

    def invalidate(self) -> None:
        """Drops the caches. The conditions in force stay until `update_conditions`, for the rules of a past hour."""
        self.drawn = self._is_valid = False
        self._living: list[Member] | None = None
        self._whole_day: WholeDay | None = None
        self._own_conditions: dict[str, Conditions] = {}
        self.stretch.need = None
        self.of_members: dict[Callable[[Scene], Any], Any] = {}  # The clock also clears it when the ruleset has acted.

    def serve(self, member: Member, meal: Meal) -> None:
        super().serve(member, meal)
        self.of_members.clear()

    def cached(self, compute: Callable[[Scene], T]) -> T:
        if compute not in self.of_members:
            self.of_members[compute] = compute(self)
        return self.of_members[compute]  # type: ignore[no-any-return]

    def _validate(self) -> None:
        """Works out anew the needs, or today's stretches, if what they follow from has changed."""
        self._is_valid = True
        if (details := _encode(list(map(_DETAILS, self.members)))) != self._details:
            self._details, self._needs, self._layers = details, NeedCache(self.rules, self.members), None
        overrides, self.timetables = self.party.conditions, timetables_of(self)
        if (layers := (_encode(overrides), self.timetables)) != self._layers:
            self._layers, self._today = layers, lay_out_day(overrides, self.timetables, self.rules)

    def update_conditions(self) -> None:
        """Puts the coming hour's conditions in force."""
        hour_of_day, was = self.hour % HOURS_IN_A_DAY, self.stretch
        for stretch in self.today():
            if hour_of_day < stretch.until:
                break
        if stretch is was:
            return
        self.stretch, self.conditions = stretch, stretch.conditions
        self.calm = self.rules.is_calm(stretch.shared)
        self._own_conditions = {}
        if some := self.members if stretch.for_members else self._needs.with_own_conditions:
            self.calm = self.calm and all(map(self.rules.is_calm, map(self.conditions_of, some)))
        # Dawn and dusk seldom add to what anybody needs, and then there is nothing more to draw.
        if self.drawn and (need := self.needs()) is not was.need:
            same_terms = drawing_terms(stretch.conditions) == drawing_terms(was.conditions)
            self.drawn = same_terms and was.need is not None and covers(was.need, need)

    def today(self) -> Collection[Stretch]:
        if not self._is_valid:
            self._validate()
        return self._today

    def living(self) -> list[Member]:
        if self._living is None:
            self._living = [member for member in self.members if member.alive]
        return self._living

    def grazers(self) -> frozenset[str]:
        if not self._is_valid:
            self._validate()
        return self._needs.grazer_ids

    def animals(self) -> frozenset[str]:
        if not self._is_valid:
            self._validate()
        return self._needs.animal_ids

    def with_own_conditions(self) -> list[Member]:
        if not self._is_valid:
            self._validate()
        return self._needs.with_own_conditions

    def all_well(self) -> bool:
        """Whether the ruleset finds that every living member `is_well`."""
        return self.cached(_all_well)

    def conditions_of(self, member: Member) -> Conditions:
        own = member.conditions
        if not (own.lasting or own.passing or self.stretch.for_members):
            return self.stretch.shared
        if member.id not in self._own_conditions:
            self._own_conditions[member.id] = conditions_during(self.stretch, member, self.rules)
        return self._own_conditions[member.id]

    def conditions_under(self, layers: Iterable[Layer]) -> Conditions:
        given = {name: value for layer in layers for name, value in layer.conditions.items()}
        return Conditions(**self.party.conditions.lasting | given | self.party.conditions.passing_values())

    def has_lasting_wind(self) -> bool:
        return self.party.wind_by_hand or self.party.conditions.lasting.get("wind", "calm") != "calm"

    def needs(self) -> PartyNeed:
        if need := self.stretch.need:
            return need
        today = self.today()
        return self._needs.during(self.stretch, today)

    def whole_day(self) -> WholeDay:
        if self._whole_day is None:
            today = self.today()
            self._whole_day = self._needs.through(today, self.living())
        return self._whole_day


def _all_well(scene: Scene) -> bool:
    return all(map(scene.rules.is_well, scene.living()))


_NO_STRETCH = Stretch(0, Conditions(), Conditions())
