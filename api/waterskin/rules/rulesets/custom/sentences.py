"""A house rule said back in plain sentences, so that a game master can check that it means what they meant."""

from waterskin.rules.amounts import ONE
from waterskin.rules.model.measures import Measures
from waterskin.rules.phrases import capitalised, counted, listed
from waterskin.rules.rulesets.custom.checking import CheckedRule, Clause, Forage, Save, Track
from waterskin.rules.rulesets.custom.formula import LARGEST, Formula
from waterskin.rules.rulesets.custom.shapes import HouseClause, NeedFactors, WhenName

_STATES: dict[WhenName, str] = {
    "deprived": "hungry or thirsty",
    "provided": "fed and watered",
    "sleepless": "without sleep",
    "rested": "fed, watered and rested",
    "exposed": "without shelter",
    "active": "not resting",
}
_NOTES = {
    "count": "The count is how many times that rule has come up without a break, this time included.",
    "margin": "The margin is by how much the forager's roll beat its target.",
}


def said_back(rule: CheckedRule, measures: Measures) -> list[str]:
    return _Telling(rule, measures).all()


def _all(words: list[str], joiner: str = "and") -> str:
    return listed(words, joiner, most=len(words))


def _factors(factors: NeedFactors) -> str:
    parts = [(name, factor) for name, factor in (("food", factors.food), ("water", factors.water)) if factor != 1]
    return _all([f"{factor:g} times the {name}" if factor else f"no {name}" for name, factor in parts]) or "the same"


class _Telling:
    """One rule's sentences, in one party's units."""

    def __init__(self, rule: CheckedRule, measures: Measures) -> None:
        self.rule, self.measures = rule, measures

    def all(self) -> list[str]:
        rule = self.rule
        stats = [f"{rule.label(name)} ({default:,g} by default)" for name, default in rule.stats.items()]
        return [
            self._need(),
            *([f"Each member has {_all(stats)}."] if stats else []),
            *map(self._clause, rule.clauses),
            *map(self._track, rule.tracks.values()),
            *([self._forage(rule.forage)] if rule.forage else []),
            *(note for name, note in _NOTES.items() if name in rule.figures_used),
        ]

    def _say(self, formula: Formula) -> str:
        return formula.say(self.rule.label)

    def _so_many(self, formula: Formula, noun: str) -> str:
        figure = self._say(formula)
        return f"{f'({figure})' if len(formula.terms) > 1 else figure} {noun}{'' if figure == '1' else 's'}"

    def _need(self) -> str:
        need, degrees = self.rule.written.need, self.measures.temperature
        food, gallons = counted(need.rations, "ration"), self.rule.gallons_a_day
        daily = (
            f"{food} and {self.measures.amount(gallons, 'gallon')} of water a day"
            if gallons
            else f"{food} a day, and no water"
        )
        parts = [f"A member needs {daily}."]
        parts += [f"Above {degrees(each.above_f)} they need {_factors(each)}." for each in need.heat]
        parts += [f"Below {degrees(each.below_f)} they need {_factors(each)}." for each in need.cold]
        for activity, each in need.activity.items():
            parts.append(
                f"{'At rest' if activity == 'rest' else f'With {activity} activity'} they need {_factors(each)}."
            )
        return " ".join(parts)

    def _state(self, state: WhenName, clause: HouseClause) -> str:
        if state == "cold":
            return f"without shelter below {self.measures.temperature(clause.below_f or 0)}"
        if state == "hot":
            return f"without shelter above {self.measures.temperature(clause.above_f or 0)}"
        if clause.below is not None and state in ("hungry", "thirsty", "deprived"):
            what = {"hungry": "food", "thirsty": "water"}.get(state, "food or water")
            return f"on less than {100 * clause.below:.3g}% of their {what}"
        return _STATES.get(state, state)

    def _holding(self, clause: Clause) -> str:
        """`hungry, and damage is over 0`, to follow `is` or `has been`."""
        written = clause.written
        plain = written.when in ("always", "forced-march")
        text = "alive" if plain else " or ".join(self._state(each, written) for each in clause.states)
        if written.unless:
            text += f" (unless {' or '.join(self._state(each, written) for each in written.unless)})"
        if clause.only_if:
            text += f" while {_all([each.say(self.rule.label) for each in clause.only_if])}"
        return text

    def _when(self, clause: Clause) -> str:
        holding, unit = self._holding(clause), "hour" if clause.hourly else "day"
        times = f", {clause.written.times} times over" if clause.written.times > 1 else ""
        if clause.written.when == "forced-march":
            return f"For each hour that a member marches past the eighth{holding.removeprefix('alive')}{times}"
        period = f"every {counted(clause.every, unit)}" if clause.every > 1 else f"each {unit}"
        if not clause.after:
            return f"{capitalised(period)}{' in a row' * (clause.every > 1)} that a member is {holding}{times}"
        graces = [self._so_many(each, "day" if length > 1 else unit) for each, length in clause.after]
        return f"After a member has been {holding} for {_all(graces)}, then {period}{times}"

    def _clause(self, clause: Clause) -> str:
        if not clause.change:
            return f"A member cannot heal when {self._holding(clause)}."
        changes = _all([f"{self.rule.label(name)} {self._changes(each)}" for name, each in clause.change.items()])
        what = f"they {self._save(clause.save)}. On a failure, {changes}" if clause.save else changes
        return f"{self._when(clause)}: {what}.{' Meanwhile they cannot heal.' * clause.written.blocks_healing}"

    def _save(self, save: Save) -> str:
        return f"roll {self._say(save.roll)} and need at {'least' if save.over else 'most'} {self._say(save.target)}"

    def _changes(self, changes: list[Formula | None]) -> str:
        first, *later = map(self._change, changes)
        return f"{first} the first time, then {', then '.join(later)} each time after" if later else first

    def _change(self, change: Formula | None) -> str:
        if change is None:
            return "goes back to 0"
        if not any(term.factor for term in change.terms):
            return "stays as it is"
        if all(term.factor <= 0 for term in change.terms):
            return f"falls by {self._say(change.negated())}"
        return f"rises by {self._say(change)}"

    def _track(self, track: Track) -> str:
        parts = [f"{capitalised(self.rule.label(track.name))} starts at 0"]
        parts[0] += f" and stops at {self._say(track.most)}." if track.most else "."
        parts += [f"From {self._say(level)}: {text}." for level, text in track.effects]
        for level, share in track.speed:
            pace = f"marches at {share / ONE:.0%} of their speed" if share else "cannot march"
            parts.append(f"From {self._say(level)}, a member {pace}.")
        if not track.fatal_at:
            return " ".join([*parts, "It never kills."])
        death = f"At {self._say(track.fatal_at)}, a member dies"
        if track.fatal_save:
            death = (
                f"Whenever it rises to {self._say(track.fatal_at)} or more, they {self._save(track.fatal_save)}, or die"
            )
        if track.fatal_after_hours:
            death += f" {self._so_many(track.fatal_after_hours, 'hour')} later, unless it falls first"
        return " ".join([*parts, f"{death}."])

    def _forage(self, forage: Forage) -> str:
        written = forage.written
        finds = [self._so_many(forage.rations, "ration")] if written.rations else []
        finds += [f"{self._so_many(forage.gallons, 'gallon')} of water"] if written.gallons else []
        found = _all(finds, "or" if written.one_or_other else "and")
        bounds = [f"at least {written.least:,}"] if written.least else []
        bounds += [f"at most {written.most:,}"] if written.most < LARGEST else []
        found += f" ({_all(bounds)})." if bounds else "."
        found += f" The food keeps for {counted(written.keeps_days, 'day')}." if written.keeps_days else ""
        if forage.roll is None or forage.at_least is None:
            return f"A forager finds {found}"
        success = f"A success finds {found}"
        if isinstance(forage.at_least, dict):
            targets = [f"{self._say(each)} in {terrain} land" for terrain, each in forage.at_least.items()]
        else:
            targets = [self._say(forage.at_least)]
        return f"A forager rolls {self._say(forage.roll)} and needs at least {_all(targets, 'or')}. {success}"
