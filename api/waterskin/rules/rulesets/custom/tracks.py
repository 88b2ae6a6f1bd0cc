"""A member's tracks: moving them, what their levels mean, and the deaths that they bring."""

from waterskin.rules.amounts import ONE, Amount
from waterskin.rules.model.member import Severity
from waterskin.rules.phrases import counted
from waterskin.rules.rulesets.custom.checking import Save, Track
from waterskin.rules.rulesets.custom.figures import Figures, OwnFigures
from waterskin.rules.rulesets.custom.formula import LARGEST, Roller
from waterskin.rules.rulesets.custom.sheet import Doom, Wanderer

SEVERITIES: tuple[Severity, ...] = ("fine", "mild", "serious", "critical")


def set_level(member: Wanderer, name: str, level: int) -> None:
    """A change that a tabletop's sheet must follow."""
    member.tally(name, level - member.body.tracks.get(name, 0))
    keep_level(member, name, level)


def keep_level(member: Wanderer, name: str, level: int) -> None:
    if level:
        member.body.tracks[name] = level
    else:
        member.body.tracks.pop(name, None)


def bounded(track: Track, level: int, figures: OwnFigures) -> int:
    return max(min(level, track.most.value(figures) if track.most else LARGEST, LARGEST), 0)


def fatal_level(track: Track, figures: OwnFigures) -> int | None:
    """A track at 0 has done no harm, so it never kills."""
    return max(track.fatal_at.value(figures), 1) if track.fatal_at else None


def is_fatal(track: Track, figures: OwnFigures) -> bool:
    level = figures.member.body.tracks.get(track.name, 0)
    return level >= (fatal_level(track, figures) or level + 1)


def top_level(track: Track, figures: OwnFigures) -> int | None:
    """What the track's level is measured against."""
    return fatal_level(track, figures) or (max(track.most.value(figures), 1) if track.most else None)


def severity(track: Track, level: int, figures: OwnFigures) -> int:
    """As an index of `SEVERITIES`, for a level above 0."""
    top = top_level(track, figures)
    return 1 if top is None else 1 + (2 * level >= top) + (5 * level >= 4 * top)


def say_level(track: Track, level: int, figures: OwnFigures) -> str:
    """`2 of 5`."""
    top = top_level(track, figures)
    return f"{level:,} of {top:,}" if top and 0 < level <= top else f"{level:,}"


def effects_between(track: Track, low: int, high: int, figures: OwnFigures) -> list[str]:
    """The effects that begin above `low`, and at `high` or under it, mildest first."""
    begun = [(start, text) for level, text in track.effects if low < (start := max(level.value(figures), 1)) <= high]
    return [text for _, text in sorted(begun)]


def speed(track: Track, level: int, figures: OwnFigures) -> Amount:
    reached = [(start, share) for formula, share in track.speed if (start := formula.value(figures)) <= level]
    return max(reached)[1] if reached else ONE


def roll_save(save: Save, figures: Figures, purpose: str, label: str) -> tuple[bool, str]:
    """Whether the member makes it, and the roll in words."""
    target = save.target.value(figures)
    total = save.roll.roll(figures, Roller(figures.scene.dice, figures.member.id, purpose, label), target)
    if save.over:
        return total >= target, f"{total} against {target}"
    return total <= target, f"{total}, needing {target} or less"


def face_death(figures: Figures, cause: str) -> None:
    """Deals with each track that is at its fatal level and has no save, and calls off deaths that are no longer due."""
    member = figures.member
    for track in figures.rule.tracks.values():
        if not is_fatal(track, figures):
            member.body.dooms.pop(track.name, None)
        elif member.alive and not track.fatal_save:
            _doom(track, figures, cause)


def save_against_death(track: Track, figures: Figures, cause: str) -> None:
    member, scene = figures.member, figures.scene
    if not (track.fatal_save and member.alive and is_fatal(track, figures)) or track.name in member.body.dooms:
        return
    made, roll = roll_save(track.fatal_save, figures, "death save", f"Save against dying of {cause}")
    text = f"{member.name} {'makes' if made else 'fails'} the save against dying of {cause} ({roll})."
    scene.tell("member.faced-death", text, member, track=track.name, cause=cause, success=made)
    if not made:
        _doom(track, figures, cause)


def _doom(track: Track, figures: Figures, cause: str) -> None:
    member, scene, label = figures.member, figures.scene, figures.rule.label(track.name)
    if track.fatal_after_hours and track.name in member.body.dooms:
        return
    roller = Roller(scene.dice, member.id, "hours until death", f"Hours until dying of {cause}")
    hours = min(track.fatal_after_hours.roll(figures, roller), LARGEST) if track.fatal_after_hours else 0
    if hours <= 0:
        scene.kill(member, cause, f"{label} has reached {member.body.tracks[track.name]:,}")
        return
    member.body.dooms[track.name] = Doom(hours, cause)
    text = f"{member.name} will die of {cause} in {counted(hours, 'hour')}, unless {label} falls."
    scene.tell("member.doomed", text, member, track=track.name, cause=cause, hours=hours)
