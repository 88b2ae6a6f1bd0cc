"""Running a house rule's `rules` for one member."""

from waterskin.rules.input.fields import MOST_HOURS
from waterskin.rules.phrases import capitalised, listed
from waterskin.rules.rulesets.custom import tracks
from waterskin.rules.rulesets.custom.checking import Clause
from waterskin.rules.rulesets.custom.figures import Figures, cause_of
from waterskin.rules.rulesets.custom.formula import Roller
from waterskin.rules.rulesets.custom.shapes import WhenName
from waterskin.rules.rulesets.custom.sheet import Spell

_STATES_TOLD: dict[WhenName, str] = {
    "deprived": "is hungry and thirsty",
    "fed": "has eaten enough",
    "watered": "has drunk enough",
    "provided": "has eaten and drunk enough",
    "sleepless": "hasn't slept",
    "rested": "has eaten, drunk and slept",
    "always": "goes on",
    "forced-march": "marches on",
}


def hours_until_due(clause: Clause, figures: Figures) -> int | None:
    """When an hourly rule next comes up, if nothing changes. None if it doesn't hold."""
    if figures.state_under(clause) is None:
        return None
    spell = figures.member.body.spells.get(clause.key)
    past = (spell.length if spell else 0) - _grace(clause, figures)
    return clause.every - (past % clause.every if past > 0 else past)


def skip_hours(clauses: list[Clause], hours: int, figures: Figures) -> None:
    """Counts hours in which none of these rules comes up."""
    for clause in clauses:
        _lengthen(clause, figures.state_under(clause), hours, figures)


def judge(clauses: list[Clause], figures: Figures) -> None:
    """An hour has ended for these rules, or a day has."""
    member = figures.member
    raised: dict[str, str] = {}
    for clause in clauses:
        state = figures.state_under(clause)
        if not ((spell := _lengthen(clause, state, 1, figures)) and state):
            continue
        past = spell.length - _grace(clause, figures) if clause.after else spell.length
        if past > 0 and not past % clause.every:
            for _ in range(clause.written.times):
                figures.count = spell.count = spell.count + 1
                _come_up(clause, state, figures, raised)
                if not member.alive:
                    return
    if raised:
        _save_against_deaths(raised, figures)


def force_march(clauses: list[Clause], hours_past: int, figures: Figures) -> None:
    raised: dict[str, str] = {}
    figures.count = hours_past
    for clause in clauses:
        for _ in range(clause.written.times):
            if figures.member.alive and figures.state_under(clause):
                _come_up(clause, "forced-march", figures, raised)
    _save_against_deaths(raised, figures)


def _save_against_deaths(raised: dict[str, str], figures: Figures) -> None:
    """One save for each track, however many rules raised it at once."""
    for name, cause in raised.items():
        tracks.save_against_death(figures.rule.tracks[name], figures, cause)


def _grace(clause: Clause, figures: Figures) -> int:
    return max(sum(formula.value(figures) * unit for formula, unit in clause.after), 0)


def _lengthen(clause: Clause, state: WhenName | None, by: int, figures: Figures) -> Spell | None:
    spells = figures.member.body.spells
    if state is None:
        spells.pop(clause.key, None)
        return None
    if (spell := spells.get(clause.key)) is None:
        spell = spells[clause.key] = Spell()
    spell.length = min(spell.length + by, MOST_HOURS)
    return spell


def _come_up(clause: Clause, state: WhenName, figures: Figures, raised: dict[str, str]) -> None:
    """Rolls the save and makes the changes. `raised` gains each track that was pushed up, with the cause."""
    member, scene = figures.member, figures.scene
    if not (member.body.tracks or clause.can_act_on_the_well):
        return
    cause = cause_of(clause, state)
    opening = f"{member.name} {_STATES_TOLD.get(state) or f'is {state}'}"
    if clause.save:
        made, roll = tracks.roll_save(clause.save, figures, f"{cause} save", f"Save against {cause}")
        opening = f"{member.name} {'makes' if made else 'fails'} the save against {cause} ({roll})"
        if made:
            scene.tell_quietly("member.withstood", f"{opening}.", member, cause=cause)
            return
    levels, rolled = _new_levels(clause, cause, figures, raised)
    if levels:
        _move(levels, opening, cause, figures)
        tracks.face_death(figures, cause)
    elif rolled or clause.save:
        scene.tell_quietly("member.withstood", f"{opening}, but nothing changes.", member, cause=cause)


def _new_levels(clause: Clause, cause: str, figures: Figures, raised: dict[str, str]) -> tuple[dict[str, int], bool]:
    """The tracks that move, all worked out before any does; and whether dice were rolled."""
    member, rule = figures.member, figures.rule
    levels, rolled = {}, False
    for name, changes in clause.change.items():
        was = member.body.tracks.get(name, 0)
        if (change := changes[min(figures.count, len(changes)) - 1]) is None:
            by = -was
        elif change.throws:
            label = f"{capitalised(rule.label(name))} from {cause}"
            by, rolled = (
                change.roll(figures, Roller(figures.scene.dice, member.id, f"{name} from {cause}", label)),
                True,
            )
        else:
            by = change.value(figures)
        if by > 0:
            raised[name] = cause
        level = tracks.bounded(rule.tracks[name], was + by, figures)
        # A track is left above its `most` when a stat falls, and harm mustn't then bring it down.
        if (level - was) * by > 0:
            levels[name] = level
    return levels, rolled


def _move(levels: dict[str, int], opening: str, cause: str, figures: Figures) -> None:
    member, rule = figures.member, figures.rule
    moves, effects, changes = [], [], {}
    for name, level in levels.items():
        track, was = rule.tracks[name], member.body.tracks.get(name, 0)
        tracks.set_level(member, name, level)
        changes[name] = level - was
        way = f"rises by {level - was:,}" if level > was else f"falls by {was - level:,}"
        moves.append(f"{rule.label(name)} {way}, to {tracks.say_level(track, level, figures)}")
        effects += tracks.effects_between(track, was, level, figures)
    text = f"{opening}: {listed(moves, most=len(moves))}.{''.join(f' {effect}.' for effect in effects)}"
    figures.scene.tell("member.tracks-changed", text, member, cause=cause, changes=changes, tracks=levels)
