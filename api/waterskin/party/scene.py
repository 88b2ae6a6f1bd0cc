"""The scene with the party behind it, and the conditions that are in force for it."""

from collections.abc import Collection

from waterskin.party.layering import Layering
from waterskin.party.state import Party
from waterskin.rules.model.dice import Dice
from waterskin.rules.model.layers import Stretch
from waterskin.rules.model.measures import MEASURES
from waterskin.rules.model.member import Member
from waterskin.rules.model.need import covers, drawing_terms
from waterskin.rules.registry import PARTY_RULES, RULESETS
from waterskin.rules.seam.party_rule import PartyRule
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene


class Hooks:
    """The party's rules that are on, under each hourly hook that they have. The clock is spared calling the rest."""

    def __init__(self, rules: Collection[PartyRule]) -> None:
        def having(hook: str) -> list[PartyRule]:
            return [rule for rule in rules if getattr(type(rule), hook) is not getattr(PartyRule, hook)]

        self.begin_hour, self.after_drawing = having("begin_hour"), having("after_drawing")
        self.quiet_hours, self.pass_hours = having("quiet_hours"), having("pass_hours")
        self.timetable = [rule for rule in rules if rule.gives_conditions]


_NO_HOOKS = Hooks(())


class PartyScene(Scene):
    """The scene as the clock and the common actions see it. Unlike the rules, they may reach the party itself."""

    def __init__(self, party: Party) -> None:
        super().__init__()
        self.party = party
        self.dice = Dice(party.seed, party, party.thrown)
        self.drawn = False  # Everybody has drawn, and nothing has changed since, so drawing again would find nothing.
        self.went_short = False  # At some time in this scene, somebody couldn't draw what they should.
        self._today: dict[int, Stretch] | None = None  # by the hour of the day at which each begins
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
        self.hour, self.supplies, self.members = party.hour, party.supplies, party.members
        self.dice.thrown, self.turned_off = party.thrown, party.turned_off
        self._bind_party_rules()

    def _bind_party_rules(self) -> None:
        rules = self.party.party_rules
        self.party_rules = {type(rule): rule for rule in rules}
        self.hooks = Hooks(rules) if rules else _NO_HOOKS
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        self._layering = Layering(self.party.conditions, self.hooks.timetable)
        self._lay_out_again()

    def conditions_changed(self, member: Member | None) -> None:
        """Somebody's own conditions have changed, or with None the party's. Orders may change the party's daily."""
        if member:
            self.refresh()
        else:
            self._layering.overrides_changed()
            self._lay_out_again()

    def _lay_out_again(self) -> None:
        self._today = self._whole_day = None
        self._take_up_hour()

    def _take_up_hour(self) -> None:
        hour_of_day, self.drawn = self.hour % HOURS_IN_A_DAY, False
        for stretch in self.today():
            if hour_of_day < stretch.until:
                self._take_up(stretch)
                return

    def layers_changed(self, rule: PartyRule) -> None:
        self._layering.timetable_changed(rule)
        self._forget_today()

    def _forget_today(self) -> None:
        self._today = self._whole_day = self.stretch.need = None
        self._layers_are_new = True

    def turn(self) -> None:
        """The clock has moved, so the party's rules may give other conditions. Nothing else has changed."""
        hour_of_day, was = self.hour % HOURS_IN_A_DAY, self.stretch
        if not hour_of_day:
            self._forget_today()
        if self._layers_are_new or self._today is None:
            self._layers_are_new = False
            self._take_up_hour()
        elif now := self._today.get(hour_of_day):
            need = self.needs()
            self._take_up(now)
            # Dawn and dusk seldom add to what anybody needs, and otherwise there is nothing more to draw.
            if now.need is not need:
                same_terms = drawing_terms(now.conditions) == drawing_terms(was.conditions)
                self.drawn = self.drawn and same_terms and covers(need, self.needs())

    def today(self) -> Collection[Stretch]:
        if self._today is None:
            self._today = self._layering.today(self)
        return self._today.values()

    def set_party_rule(self, kind: type[PartyRule], state: PartyRule | None) -> None:
        on: dict[type[PartyRule], PartyRule | None] = {**self.party_rules, kind: state}
        self.party.party_rules = [rule for each in PARTY_RULES.values() if (rule := on.get(each)) is not None]
        self._bind_party_rules()

    def provide(self, lacking: list[Member]) -> None:
        self.supplies.provide(lacking, self)

    def move_to(self, hour: int) -> None:
        party = self.party
        self.hour = party.hour = hour
        if party.thrown:
            party.thrown.clear()

    def review_all(self) -> None:
        """Nobody is left alive in a state that the party's rules and options call fatal."""
        for member in self.members:
            self.rules.fit(member)
        for member in self.living():
            self.rules.review(member, self)

    def after_action(self, *, only_supplies: bool = False) -> None:
        """Lets the party's rules catch up with a change that the clock didn't make."""
        if only_supplies:
            for rule in self.party_rules.values():
                rule.supplies_changed(self)
            return
        self.bodies_changed()
        for kind in PARTY_RULES.values():
            kind.after_action(self)
