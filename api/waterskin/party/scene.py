"""The scene with the party behind it, and the conditions that are in force for it."""

from typing import Any

from waterskin.party.state import Party
from waterskin.rules.model.conditions import Conditions, ConditionSource
from waterskin.rules.model.dice import Dice
from waterskin.rules.model.measures import MEASURES
from waterskin.rules.model.member import Member
from waterskin.rules.registry import PARTY_RULES, RULESETS
from waterskin.rules.seam.party_rule import PartyRule
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Layer, Scene


class PartyScene(Scene):
    """The scene as the clock and the common actions see it. Unlike the rules, they may reach the party itself."""

    def __init__(self, party: Party) -> None:
        super().__init__()
        self.party = party
        self.dice = Dice(party.seed, party, party.thrown)
        self.drawn = False  # Everybody has drawn, and nothing has changed since, so drawing again would find nothing.
        self._today: list[Conditions] | None = None
        self.bind()

    @staticmethod
    def of(scene: Scene) -> "PartyScene":
        assert isinstance(scene, PartyScene), "`apply` plays every action in a PartyScene"
        return scene

    @property
    def hour(self) -> int:
        return self.party.hour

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
        self.drawn, self._today = False, None
        self.conditions = self._conditions_at(self.hour % HOURS_IN_A_DAY)

    def turn(self) -> None:
        """The clock has moved, so the party's rules may give other conditions. Nothing else has changed."""
        self._today = None
        conditions = self._conditions_at(self.hour % HOURS_IN_A_DAY)
        # Whether animals can graze goes by the whole day's weather, so a new day always counts as a change.
        if conditions != self.conditions or not self.hour % HOURS_IN_A_DAY:
            self.conditions, self.drawn = conditions, False
            self._needs_now.clear()

    def conditions_today(self) -> list[Conditions]:
        if self._today is None:
            self._today = list({self._conditions_at(hour): None for hour in self._turns_today()})
        return self._today

    def condition_sources(self) -> dict[str, ConditionSource]:
        """Where each of the conditions in force comes from."""
        sources: dict[str, ConditionSource] = dict.fromkeys(Conditions.__struct_fields__, "party")
        for layer in self._rule_layers(self.hour % HOURS_IN_A_DAY):
            sources |= dict.fromkeys(layer.conditions, layer.source)
        return sources | dict.fromkeys(self.party.conditions.passing_values(), "passing")

    def governed_today(self) -> dict[str, ConditionSource]:
        """The conditions that the party's rules give at some time today, each with the highest that gives it."""
        layers = (layer for hour in self._turns_today() for layer in self._rule_layers(hour))
        return {name: layer.source for layer in layers for name in layer.conditions}

    def _turns_today(self) -> list[int]:
        return sorted({0, *(hour for rule in self.party_rules.values() for hour in rule.turns())})

    def _rule_layers(self, hour_of_day: int) -> list[Layer]:
        return [layer for rule in self.party_rules.values() for layer in rule.layers(hour_of_day, self)]

    def _conditions_at(self, hour_of_day: int) -> Conditions:
        overrides = self.party.conditions
        values: dict[str, Any] = overrides.lasting.copy()
        for layer in self._rule_layers(hour_of_day):
            values |= layer.conditions
        return Conditions(**(values | overrides.passing_values() if overrides.passing else values))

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
        for member in self.living():
            self.rules.review(member, self)

    def after_action(self) -> None:
        """Lets the party's rules catch up with a change that the clock didn't make."""
        for kind in PARTY_RULES.values():
            kind.after_action(self)
