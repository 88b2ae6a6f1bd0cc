"""Reading a whole house rule into the form in which it is played, or naming the place of its first mistake."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from waterskin.rules.amounts import ONE, Amount, exact
from waterskin.rules.input.reading import within
from waterskin.rules.input.words import hint
from waterskin.rules.model.conditions import Terrain
from waterskin.rules.refusal import Invalid
from waterskin.rules.rulesets.custom.formula import Comparison, Formula, is_name, parse, parse_comparisons
from waterskin.rules.rulesets.custom.shapes import HouseClause, HouseForage, HouseRule, HouseSave, HouseTrack, WhenName
from waterskin.rules.seam.scene import HOURS_IN_A_DAY

MOST_BYTES = 50_000
CLEAR = "clear"
# The names that a rule's formulas have besides its own, and what sentences call them. A stat may take any but `count`.
FIGURES = {
    "food_share": "the share of their food that they have had",
    "water_share": "the share of their water that they have had",
    "gallons_drunk": "the gallons that they have drunk",
    "temperature_f": "the temperature in °F",
}
_OF_WATER = {"thirsty", "deprived", "watered", "provided", "water_share", "gallons_drunk"}


class Save(NamedTuple):
    roll: Formula
    target: Formula
    over: bool  # whether high is good


class Track(Struct, frozen=True):
    """A `HouseTrack`, with its formulas read."""

    name: str
    fatal_at: Formula | None
    fatal_save: Save | None
    fatal_after_hours: Formula | None
    most: Formula | None
    effects: list[tuple[Formula, str]]
    speed: list[tuple[Formula, Amount]]


class Clause(Struct, frozen=True):
    """A `HouseClause`, with its formulas read. `after` and `every` are in hours if it is hourly, and else in days."""

    written: HouseClause
    key: str  # It names the clause's spell, and outlasts most edits to the rule.
    states: list[WhenName]  # any of them will do
    only_if: list[Comparison]
    below: Amount | None
    hourly: bool
    after: list[tuple[Formula, int]]  # each with its unit's length
    every: int
    save: Save | None
    change: dict[str, list[Formula | None]]  # None clears the track.
    can_act_on_the_well: bool  # False if it can only lower tracks, so that it has nothing to do while all are at 0.


class Forage(Struct, frozen=True):
    """A `HouseForage`, with its formulas read."""

    written: HouseForage
    roll: Formula | None
    at_least: Formula | dict[Terrain, Formula] | None
    rations: Formula
    gallons: Formula


class CheckedRule:
    """A house rule that is fit to be played. Parties share one, so nothing may change it."""

    def __init__(self, written: HouseRule) -> None:
        self.written, self.stats = written, written.stats
        own = _own_names(written)
        self.tracks = {name: _track(name, each, own, f"tracks.{name}") for name, each in written.tracks.items()}
        kinds: Counter[str] = Counter()
        self.clauses = []
        for index, each in enumerate(written.rules):
            kinds[kind := f"{each.when} {'hourly' if each.every_hours else 'daily'}"] += 1
            self.clauses.append(_clause(each, f"{kind} {kinds[kind]}", own, written.tracks, f"rules[{index}]"))
        self.forage = _forage(written.forage, own, "forage") if written.forage else None
        self.marching = [each for each in self.clauses if each.written.when == "forced-march"]
        self.hourly = [each for each in self.clauses if each.hourly]
        self.daily = [each for each in self.clauses if not each.hourly and each.written.when != "forced-march"]
        self.notes_heat = any("hot" in (*each.states, *each.written.unless) for each in self.daily)

    def label(self, name: str) -> str:
        """What a sentence calls a name."""
        if name in self.stats or name in self.tracks:
            return self.written.labels.get(name) or name.replace("_", " ")
        return FIGURES.get(name, name)

    @cached_property
    def figures_used(self) -> set[str]:
        """The names in its rules and its foraging that aren't its own."""
        used = {name for formula in formulas_in([self.clauses, self.forage]) for name in formula.names}
        return used - {*self.stats, *self.tracks}

    @cached_property
    def gallons_a_day(self) -> Amount:
        """A rule that says nothing of water needs none."""
        need, forage = self.written.need, self.written.forage
        if need.gallons is not None:
            return exact(need.gallons)
        states = {state for clause in self.clauses for state in (*clause.states, *clause.written.unless)}
        scales = any(each.water != 1 for each in (*need.heat, *need.cold, *need.activity.values()))
        return ONE if (states | self.figures_used) & _OF_WATER or scales or (forage and forage.gallons) else 0


def checked(rule: HouseRule, at: str) -> CheckedRule:
    """`at` is where the rule stood in the request, for the error."""
    packed = msgspec.json.encode(rule)
    if len(packed) > MOST_BYTES:
        raise Invalid(f"this rule is {len(packed):,} bytes long, and the most is {MOST_BYTES:,}.", at)
    try:
        return _checked(packed)
    except Invalid as fault:
        raise Invalid(fault.reason, within(at, fault.field)) from None


# A ruleset is made anew for each change and each trial of a forecast, and reading a rule takes longer than a day does.
@lru_cache(maxsize=64)
def _checked(packed: bytes) -> CheckedRule:
    try:
        return CheckedRule(msgspec.json.decode(packed, type=HouseRule))
    except msgspec.ValidationError:
        raise Invalid("a name in it is too long once it is in small letters. Shorten it.") from None


def _own_names(rule: HouseRule) -> list[str]:
    for part, names in (("stats", rule.stats), ("tracks", rule.tracks)):
        for name in names:
            if name in ("count", "margin", "and", CLEAR):
                raise Invalid(f"{name!r} already means something in a formula. Choose another name.", f"{part}.{name}")
            if not is_name(name):
                raise Invalid(
                    "a name starts with a letter, has only letters and digits, and isn't dice.", f"{part}.{name}"
                )
    if both := rule.stats.keys() & rule.tracks.keys():
        raise Invalid("a stat has this name too. Rename one of them.", f"tracks.{min(both)}")
    return [*rule.stats, *rule.tracks]


def _optional(typed: float | str | None, names: Collection[str], at: str, *, dice: bool = False) -> Formula | None:
    return None if typed is None else parse(typed, names, at, dice=dice)


def _save(save: HouseSave | None, names: Collection[str], at: str) -> Save | None:
    if save is None:
        return None
    if save.roll is None:
        raise Invalid("a save needs a roll, such as `1d20`.", f"{at}.roll")
    roll = parse(save.roll, names, f"{at}.roll", dice=True)
    if save.at_least is not None and save.at_most is None:
        return Save(roll, parse(save.at_least, names, f"{at}.at_least"), over=True)
    if save.at_most is not None and save.at_least is None:
        return Save(roll, parse(save.at_most, names, f"{at}.at_most"), over=False)
    raise Invalid("give exactly one of `at_least` and `at_most`.", at)


def _track(name: str, track: HouseTrack, own: list[str], at: str) -> Track:
    if track.fatal_at is None and (track.fatal_save or track.fatal_after_hours is not None):
        raise Invalid("a save against death, or a wait for it, needs the level that is fatal.", f"{at}.fatal_at")
    return Track(
        name,
        _optional(track.fatal_at, own, f"{at}.fatal_at"),
        _save(track.fatal_save, own, f"{at}.fatal_save"),
        _optional(track.fatal_after_hours, own, f"{at}.fatal_after_hours", dice=True),
        _optional(track.most, own, f"{at}.most"),
        [(parse(level, own, f"{at}.effects"), text.rstrip(". ")) for level, text in track.effects.items()],
        [(parse(level, own, f"{at}.speed"), exact(share)) for level, share in track.speed.items()],
    )


def _clause(clause: HouseClause, key: str, own: list[str], tracks: Collection[str], at: str) -> Clause:
    _check_states(clause, at)
    _check_timing(clause, at)
    if not (clause.change or (clause.blocks_healing and not clause.save)):
        raise Invalid("this rule changes nothing. Name a track, and by how much it changes.", f"{at}.change")
    before = [*own, *FIGURES]
    counted = [*before, "count"]
    hourly = clause.every_hours is not None
    graces = (
        ("after_days", clause.after_days, HOURS_IN_A_DAY if hourly else 1),
        ("after_hours", clause.after_hours, 1),
    )
    change = {name: _change(name, each, counted, tracks, f"{at}.change.{name}") for name, each in clause.change.items()}
    return Clause(
        written=clause,
        key=key,
        states=[clause.when, *clause.or_when],
        only_if=parse_comparisons(clause.only_if, before, f"{at}.only_if") if clause.only_if else [],
        below=None if clause.below is None else exact(clause.below),
        hourly=hourly,
        after=[(parse(typed, before, f"{at}.{name}"), unit) for name, typed, unit in graces if typed is not None],
        every=clause.every_hours or clause.every_days or 1,
        save=_save(clause.save, counted, f"{at}.save"),
        change=change,
        can_act_on_the_well=any(each and not each.is_never_positive() for steps in change.values() for each in steps),
    )


def _check_states(clause: HouseClause, at: str) -> None:
    states = {clause.when, *clause.or_when, *clause.unless}
    for state, name, degrees in (("cold", "below_f", clause.below_f), ("hot", "above_f", clause.above_f)):
        if state in states and degrees is None:
            raise Invalid(f"say what temperature counts as {state}.", f"{at}.{name}")
        if state not in states and degrees is not None:
            raise Invalid(f"this goes only with `{state}`. Leave it out.", f"{at}.{name}")
    if clause.below is not None and not states & {"hungry", "thirsty", "deprived"}:
        raise Invalid("this goes only with `hungry`, `thirsty` or `deprived`. Leave it out.", f"{at}.below")


def _check_timing(clause: HouseClause, at: str) -> None:
    if clause.when == "forced-march":
        for name in ("or_when", "after_days", "every_days", "after_hours", "every_hours", "blocks_healing"):
            if getattr(clause, name):
                raise Invalid("a forced march comes up in each hour past the eighth. Leave this out.", f"{at}.{name}")
    if clause.every_days and clause.every_hours:
        raise Invalid("give `every_days` or `every_hours`, not both.", f"{at}.every_days")
    if clause.after_hours is not None and not clause.every_hours:
        raise Invalid("only an hourly rule has this. Add `every_hours`, or use `after_days`.", f"{at}.after_hours")


def _change(track: str, change: Any, names: list[str], tracks: Collection[str], at: str) -> list[Formula | None]:
    if track not in tracks:
        raise Invalid(f"there is no such track. {hint(track, tracks) if tracks else 'Add it to the tracks.'}", at)
    placed = {f"{at}[{index}]": each for index, each in enumerate(change)} if isinstance(change, list) else {at: change}
    return [
        None if str(each).strip().lower() == CLEAR else parse(each, names, place, dice=True)
        for place, each in placed.items()
    ]


def _forage(forage: HouseForage, own: list[str], at: str) -> Forage:
    if (forage.roll is None) != (forage.at_least is None):
        missing = "roll" if forage.roll is None else "at_least"
        raise Invalid("a roll and its target go together. Give both, or neither.", f"{at}.{missing}")
    if not (forage.rations or forage.gallons):
        raise Invalid("foraging would find nothing. Say how many rations or gallons it finds.", f"{at}.rations")
    if forage.least > forage.most:
        raise Invalid("the least that is found can't be more than the most.", f"{at}.least")
    names, targets = [*own, *FIGURES], forage.at_least
    return Forage(
        forage,
        _optional(forage.roll, names, f"{at}.roll", dice=True),
        {terrain: parse(each, names, f"{at}.at_least.{terrain}") for terrain, each in targets.items()}
        if isinstance(targets, dict)
        else _optional(targets, names, f"{at}.at_least"),
        parse(forage.rations, [*names, "margin"], f"{at}.rations", dice=True),
        parse(forage.gallons, [*names, "margin"], f"{at}.gallons", dice=True),
    )


def formulas_in(part: Any) -> Iterator[Formula]:
    if isinstance(part, Formula):
        yield part
    elif isinstance(part, Track | Clause | Forage):
        yield from formulas_in(msgspec.structs.astuple(part))
    elif isinstance(part, list | tuple | dict):
        for each in part.values() if isinstance(part, dict) else part:
            yield from formulas_in(each)
