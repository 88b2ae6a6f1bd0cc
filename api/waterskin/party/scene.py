"""The scene with the party behind it, and the conditions that are in force for it."""

from collections.abc import Collection
from operator import attrgetter
from typing import Any

from waterskin.party.state import Party
from waterskin.rules.model.conditions import Conditions, ConditionSource
from waterskin.rules.model.dice import Dice
from waterskin.rules.model.measures import MEASURES
from waterskin.rules.model.member import Member
from waterskin.rules.model.need import drawing_terms
from waterskin.rules.registry import PARTY_RULES, RULESETS
from waterskin.rules.seam.party_rule import PartyRule
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Layer, Scene


class PartyScene(Scene):
    """The scene as the clock and the common actions see it. Unlike the rules, they may reach the party itself."""

    hour = property(attrgetter("party.hour"))  # The rules read it so often that a method would be felt.

    def __init__(self, party: Party) -> None:
        super().__init__()
        self.party = party
        self.dice = Dice(party.seed, party, party.thrown)
        self.drawn = False  # Everybody has drawn, and nothing has changed since, so drawing again would find nothing.
        self.settled = False  # The hours since the last drawing were calm, and the ruleset has noted what was drawn.
        self.went_short = False  # At some time in this scene, somebody couldn't draw what they should.
        self._today: dict[int, Conditions] | None = None  # by the hour of the day from which each holds, in order
        self._layered: dict[type[PartyRule], dict[int, dict[str, Any]]] = {}  # what each rule gives, likewise
        self._layers_are_new = False  # They have changed since the coming hour got its conditions.
        self.bind()

    @staticmethod
    def of(scene: Scene) -> "PartyScene":
        assert isinstance(scene, PartyScene), "`apply` plays every action in a PartyScene"
        return scene

    def bind(self) -> None:
        """Takes up the party's parts. Call it after replacing its ruleset, options, units, supplies or members."""
        party = self.party
        self.rules = RULESETS[party.ruleset](party.options)
        self.diet, self.measures = self.rules.diet(), MEASURES[party.units]
        self.supplies, self.members, self.dice.thrown = party.supplies, party.members, party.thrown
        self.party_rules = {type(rule): rule for rule in party.party_rules}
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        self._layered = {}
        self._lay_out_again()

    def conditions_changed(self, member: Member | None) -> None:
        """Somebody's own conditions have changed, or with None the party's. Orders may change the party's daily."""
        if member:
            self.refresh()
        else:
            self._forget_today()
            self._lay_out_again()

    def _lay_out_again(self) -> None:
        self.drawn, self._today = False, None
        self._take_up(self._conditions_from(self.hour % HOURS_IN_A_DAY))

    def layers_changed(self, rule: PartyRule) -> None:
        self._layered.pop(type(rule), None)
        self._today, self._layers_are_new = None, True
        self._forget_today()

    def turn(self) -> None:
        """The clock has moved, so the party's rules may give other conditions. Nothing else has changed."""
        hour_of_day, were = self.hour % HOURS_IN_A_DAY, self.conditions
        if not hour_of_day:
            for rule in self.party_rules.values():
                if rule.gives_conditions and rule.layers_change_daily:
                    self.layers_changed(rule)
        if self._layers_are_new:
            self.drawn = self._layers_are_new = False
            self._take_up(self._conditions_from(hour_of_day))
        elif (conditions := self.today().get(hour_of_day, were)) != were:
            self._take_up(conditions)
            # Dawn and dusk seldom add to what anybody needs, and otherwise there is nothing more to draw.
            same_terms = drawing_terms(conditions) == drawing_terms(were)
            if not (same_terms and self.needs_under(were).covers(self.needs_under(conditions))):
                self.drawn = False

    def today(self) -> dict[int, Conditions]:
        """The party's conditions, by the hour of the day from which each holds, as things stand."""
        if self._today is None:
            self._today = self._lay_out_today()
        return self._today

    def conditions_today(self) -> Collection[Conditions]:
        return self.today().values()

    def condition_sources(self) -> dict[str, ConditionSource]:
        """Where each of the conditions in force comes from."""
        sources: dict[str, ConditionSource] = dict.fromkeys(Conditions.__struct_fields__, "party")
        for layer in self._rule_layers(self.hour % HOURS_IN_A_DAY):
            sources |= dict.fromkeys(layer.conditions, layer.source)
        return sources | dict.fromkeys(self.party.conditions.passing_values(), "passing")

    def governed_today(self) -> dict[str, ConditionSource]:
        """The conditions that the party's rules give at some time today, each with the highest that gives it."""
        layers = [layer for hour in self.today() for layer in self._rule_layers(hour)]
        layers += [layer for rule in self.party_rules.values() for layer in rule.layers_to_come(self)]
        return {name: layer.source for layer in layers for name in layer.conditions}

    def _rule_layers(self, hour_of_day: int) -> list[Layer]:
        return [layer for rule in self.party_rules.values() for layer in rule.layers(hour_of_day, self)]

    def _conditions_from(self, hour_of_day: int) -> Conditions:
        today = self.today()
        while hour_of_day not in today:
            hour_of_day -= 1
        return today[hour_of_day]

    def _lay_out_today(self) -> dict[int, Conditions]:
        overrides = self.party.conditions
        if not (self.party_rules or overrides.passing):
            return {0: Conditions(**overrides.lasting)}
        givers = [self._given_by(rule) for rule in self.party_rules.values() if rule.gives_conditions]
        passing, today = overrides.passing_values(), {}
        in_force: list[dict[str, Any]] = [{}] * len(givers)
        for hour in sorted({0}.union(*givers)):
            values = overrides.lasting.copy()
            for index, given in enumerate(givers):
                in_force[index] = given.get(hour, in_force[index])
                values |= in_force[index]
            today[hour] = Conditions(**(values | passing if passing else values))
        return today

    def _given_by(self, rule: PartyRule) -> dict[int, dict[str, Any]]:
        given = self._layered.get(type(rule))
        if given is None:
            given = self._layered[type(rule)] = {}
            for hour in (0, *rule.turns()):
                values = given[hour] = {}
                for layer in rule.layers(hour, self):
                    values |= layer.conditions
        return given

    def set_party_rule(self, kind: type[PartyRule], state: PartyRule | None) -> None:
        on: dict[type[PartyRule], PartyRule | None] = {**self.party_rules, kind: state}
        self.party.party_rules = [rule for each in PARTY_RULES.values() if (rule := on.get(each)) is not None]
        self.party_rules = {type(rule): rule for rule in self.party.party_rules}
        self.refresh()

    def provide(self, lacking: list[Member]) -> None:
        self.supplies.provide(lacking, self)

    def move_to(self, hour: int) -> None:
        self.party.hour = hour
        self.party.thrown.clear()

    def review_all(self) -> None:
        """Nobody is left alive in a state that the party's rules and options call fatal."""
        for member in self.members:
            self.rules.fit(member)
        for member in self.living():
            self.rules.review(member, self)

    def after_action(self) -> None:
        """Lets the party's rules catch up with a change that the clock didn't make."""
        self.bodies_changed()
        for kind in PARTY_RULES.values():
            kind.after_action(self)
