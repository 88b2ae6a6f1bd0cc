"""House rules: a table's own rule, kept as data in the party's options."""

from collections.abc import Collection
from typing import Any, Self

from waterskin.rules.amounts import ONE, Amount, exact, shown, times
from waterskin.rules.input.fields import MOST_HOURS
from waterskin.rules.input.reading import read, tidy, within
from waterskin.rules.input.words import hint
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.diet import Diet
from waterskin.rules.model.event import EventInfo
from waterskin.rules.model.member import Severity
from waterskin.rules.model.need import food_of
from waterskin.rules.phrases import capitalised, counted
from waterskin.rules.refusal import Invalid, NotAllowed
from waterskin.rules.rulesets.custom import judging, renaming, tracks
from waterskin.rules.rulesets.custom.actions import HouseForaging, HouseRuleQuestion
from waterskin.rules.rulesets.custom.checking import checked
from waterskin.rules.rulesets.custom.cost import cost_of
from waterskin.rules.rulesets.custom.figures import PINTS_IN_A_GALLON, WINTER_CLOTHES, Figures, OwnFigures
from waterskin.rules.rulesets.custom.shapes import NeedFactors
from waterskin.rules.rulesets.custom.sheet import (
    HouseBody,
    HouseEffects,
    HouseOptions,
    HouseStats,
    HouseStatus,
    Stats,
    Wanderer,
)
from waterskin.rules.rulesets.custom.stats import HouseStatsReader
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.ruleset import Ruleset
from waterskin.rules.seam.ruleset_protocols import ThirstsByTheHour, UserWritten, Weathering
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

_CONDITIONS_OF_STATES = {
    "sleepless": ("sleep",),
    "rested": ("sleep",),
    "cold": ("temperature_f", "exposed"),
    "hot": ("temperature_f", "exposed"),
    "exposed": ("exposed",),
    "active": ("activity",),
}


class HouseRules(Ruleset[Stats, HouseBody, HouseOptions], UserWritten, Weathering, ThirstsByTheHour):
    info = RulesInfo(
        id="custom",
        name="House rules",
        description="Write your table's own rule, or start from Worlds Without Number, the 3.5 SRD or Cairn.",
        credit="Waterskin's own. Each preset carries the credit of its source.",
        actions=(HouseForaging,),
        calculators=(HouseRuleQuestion,),
        events={
            "member.tracks-changed": EventInfo("health", "A house rule moved some of a member's tracks."),
            "member.withstood": EventInfo("health", "A house rule came up and rolled dice, but changed nothing."),
            "member.faced-death": EventInfo(
                "health", "A track rose to its fatal level, and the member rolled to live."
            ),
            "member.doomed": EventInfo(
                "health", "A track reached its fatal level, and the member will die unless it falls in time."
            ),
            "member.foraged": EventInfo("news", "A member searched for food and water.", usual=True),
        },
    )
    stats_type = HouseStats
    stored_stats_type = Stats
    options_type = HouseOptions
    body_type = HouseBody
    status_type = HouseStatus
    effects_type = HouseEffects

    def __init__(self, options: HouseOptions) -> None:
        super().__init__(options)
        self.rule = checked(options.rule, "options.rule")
        self.stats = HouseStatsReader(self.rule.stats)
        self.has_forced_march = bool(self.rule.marching)  # type: ignore[misc]

    @classmethod
    def from_options(cls, data: Any, at: str) -> Self:
        options, given = read(data, HouseOptions, at), tidy(data, HouseOptions, at)
        if "rule" in given and given.get("preset"):
            raise Invalid("give `rule` or `preset`, not both. A preset can be edited once it is copied in.", at)
        checked(options.rule, within(at, "rule"))
        return cls(options)

    def carry_over(self, old_options: HouseOptions, members: list[Wanderer]) -> None:
        renaming.carry_over(checked(old_options.rule, "options.rule"), self.rule, members)

    def fit(self, member: Wanderer) -> None:
        rule, body = self.rule, member.body
        member.stats = self.stats.patched(member.stats, {}, (), "stats")
        for name in [name for name in body.tracks if name not in rule.tracks]:
            tracks.set_level(member, name, 0)
        for name in rule.tracks:
            member.applied.setdefault(name, 0)
        keys = {clause.key for clause in rule.clauses}
        body.spells = {key: spell for key, spell in body.spells.items() if key in keys}
        body.dooms = {name: doom for name, doom in body.dooms.items() if name in rule.tracks}

    def cost(self) -> int:
        return cost_of(self.rule)

    def diet(self) -> Diet:
        return Diet(exact(self.options.rule.need.ration_lb), water_unit="gallon")

    def need(self, stats: Stats, conditions: Conditions) -> tuple[Amount, Amount]:
        return self._daily_need(conditions)

    def need_key(self, conditions: Conditions) -> tuple[Amount, Amount]:
        """A house rule's need is the same for everybody, so it is its own key."""
        return self._daily_need(conditions)

    def _daily_need(self, conditions: Conditions) -> tuple[Amount, Amount]:
        need, degrees = self.options.rule.need, conditions.temperature_f
        factors: list[NeedFactors | None] = [
            max((each for each in need.heat if degrees > each.above_f), key=lambda each: each.above_f, default=None),
            min((each for each in need.cold if degrees < each.below_f), key=lambda each: each.below_f, default=None),
            need.activity.get(conditions.activity),
        ]
        food, water = exact(need.rations), PINTS_IN_A_GALLON * self.rule.gallons_a_day
        for each in filter(None, factors):
            food, water = times(food, exact(each.food)), times(water, exact(each.water))
        return food, water

    def conditions_read(self) -> Collection[str]:
        rule, need = self.rule, self.options.rule.need
        states = {state for clause in rule.clauses for state in (*clause.states, *clause.written.unless)}
        read_for_more = {
            "temperature_f": need.heat or need.cold or "temperature_f" in rule.figures_used,
            "activity": need.activity,
            "terrain": rule.forage and isinstance(rule.forage.at_least, dict),
        }
        read = {name for state in states for name in _CONDITIONS_OF_STATES.get(state, ())}
        return read | {name for name, is_read in read_for_more.items() if is_read}

    def is_harmed(self, member: Wanderer, conditions: Conditions, scene: Scene) -> bool:
        figures = Figures(self.rule, member, scene, conditions)
        return any(figures.state_under(clause) in ("cold", "hot", "exposed") for clause in self.rule.clauses)

    def needs_winter_clothes(self, member: Wanderer) -> bool:
        return WINTER_CLOTHES in self.rule.stats and OwnFigures(self.rule, member)[WINTER_CLOTHES] < 1

    def cannot_wait_for_water(self, member: Wanderer, scene: Scene) -> bool:
        """It takes a whole hour with water to end a spell of thirst, so they drink two hours before a rule is due."""
        figures = Figures(self.rule, member, scene)
        thirsts = [clause for clause in self.rule.hourly if figures.state_under(clause) in ("thirsty", "deprived")]
        return any(judging.hours_until_due(clause, figures) in (1, 2) for clause in thirsts)

    def quiet_hours(self, member: Wanderer, scene: Scene) -> int:
        if not (self.rule.hourly or member.body.dooms):
            return HOURS_IN_A_DAY
        figures = Figures(self.rule, member, scene)
        due = [judging.hours_until_due(clause, figures) or HOURS_IN_A_DAY for clause in self.rule.hourly]
        return min(*due, *(doom.hours for doom in member.body.dooms.values()), HOURS_IN_A_DAY)

    def pass_hours(self, member: Wanderer, hours: int, scene: Scene) -> None:
        rule, body = self.rule, member.body
        if not (rule.hourly or body.dooms or rule.notes_heat):
            return
        if rule.notes_heat and (conditions := scene.conditions_of(member)).exposed:
            degrees = conditions.temperature_f
            body.hottest_f = degrees if body.hottest_f is None else max(body.hottest_f, degrees)
        figures = Figures(rule, member, scene)
        if hours > 1:
            judging.skip_hours(rule.hourly, hours - 1, figures)
        for doom in body.dooms.values():
            doom.hours -= hours
        if due := [doom for doom in body.dooms.values() if doom.hours <= 0]:
            body.dooms = {}
            scene.kill(member, due[0].cause)
        else:
            judging.judge(rule.hourly, figures)

    def end_day(self, member: Wanderer, scene: Scene) -> None:
        body, today = member.body, member.today
        body.days_without_food = 0 if today.food.share == ONE else min(body.days_without_food + 1, MOST_HOURS)
        body.days_without_water = 0 if today.water.share == ONE else min(body.days_without_water + 1, MOST_HOURS)
        judging.judge(self.rule.daily, Figures(self.rule, member, scene))
        body.hottest_f = None

    def force_march(self, member: Wanderer, hours_past: int, scene: Scene) -> None:
        judging.force_march(self.rule.marching, hours_past, Figures(self.rule, member, scene))

    def review(self, member: Wanderer, scene: Scene) -> None:
        self.fit(member)
        tracks.face_death(Figures(self.rule, member, scene), "hardship")

    def revive(self, member: Wanderer) -> None:
        figures, member.body.dooms = OwnFigures(self.rule, member), {}
        # A fatal level may go by another track, so easing one track can make another fatal.
        for track in self.rule.tracks.values():
            if tracks.is_fatal(track, figures):
                tracks.set_level(member, track.name, (tracks.fatal_level(track, figures) or 1) - 1)
        while fatal := [track for track in self.rule.tracks.values() if tracks.is_fatal(track, figures)]:
            tracks.set_level(member, fatal[0].name, 0)

    def match_sheet(self, member: Wanderer, total: str, value: int, scene: Scene) -> None:
        if (track := self.rule.tracks.get(total)) is None:
            raise NotAllowed(f"`{total}`: the party's rule has no track of that name. Leave it out.")
        if member.alive:
            tracks.keep_level(member, total, tracks.bounded(track, value, OwnFigures(self.rule, member)))

    def speed(self, member: Wanderer) -> Amount:
        figures, own = OwnFigures(self.rule, member), self.rule.tracks
        return min((tracks.speed(own[name], level, figures) for name, level in self._levels(member)), default=ONE)

    def roll_survival(
        self, member: Wanderer, purpose: str, dc: int, scene: Scene, bonus: int | None = None
    ) -> tuple[bool, str]:
        own = int(member.stats.get("survival", 0))
        return super().roll_survival(member, purpose, dc, scene, own if bonus is None else bonus)

    def status(self, member: Wanderer) -> HouseStatus:
        return HouseStatus(tracks={name: member.body.tracks.get(name, 0) for name in self.rule.tracks})

    def set_status(self, member: Wanderer, status: HouseStatus, scene: Scene) -> None:
        own, figures = self.rule.tracks, OwnFigures(self.rule, member)
        for name in status.tracks:
            if name not in own:
                raise Invalid(f"the party's rule has no such track. {hint(name, own)}", f"status.tracks.{name}")
        for name, track in own.items():
            if (level := status.tracks.get(name, 0)) != member.body.tracks.get(name, 0):
                tracks.set_level(member, name, tracks.bounded(track, level, figures))

    def effects(self, member: Wanderer, conditions: Conditions) -> HouseEffects:
        body, figures, own = member.body, OwnFigures(self.rule, member), self.rule.tracks
        reached = [tracks.effects_between(own[name], 0, level, figures) for name, level in self._levels(member)]
        return HouseEffects(
            sentences=[text for texts in reached for text in texts],
            speed=shown(self.speed(member)),
            blocks_healing=any(each.written.blocks_healing and each.key in body.spells for each in self.rule.clauses),
            dies_in_hours=min((doom.hours for doom in body.dooms.values()), default=None) if member.alive else None,
        )

    def severity(self, member: Wanderer) -> Severity:
        if not member.body.tracks:
            return "fine"
        figures, own = OwnFigures(self.rule, member), self.rule.tracks
        worst = max((tracks.severity(own[name], level, figures) for name, level in self._levels(member)), default=0)
        return tracks.SEVERITIES[worst]

    def summary(self, member: Wanderer) -> str:
        body, figures, parts = member.body, OwnFigures(self.rule, member), []
        for name, level in self._levels(member):
            track = self.rule.tracks[name]
            parts.append(f"{self.rule.label(name)} {tracks.say_level(track, level, figures)}")
            parts += tracks.effects_between(track, 0, level, figures)
        parts += [f"dies of {doom.cause} in {counted(doom.hours, 'hour')}" for doom in body.dooms.values()]
        short = {food_of(member): body.days_without_food, "water": body.days_without_water}
        parts += [f"{counted(days, 'day')} short of {resource}" for resource, days in short.items() if days]
        return " ".join(f"{capitalised(part)}." for part in parts) or "Well."

    def _levels(self, member: Wanderer) -> list[tuple[str, int]]:
        """The tracks that are above 0, in the rule's order."""
        return [(name, level) for name in self.rule.tracks if (level := member.body.tracks.get(name))]
