"""The game's three kinds of roll: the d100 test, the kill roll and the shock roll."""

from msgspec import Struct

from waterskin.rules.model.dice import Dice, Roll
from waterskin.rules.phrases import counted
from waterskin.rules.rulesets.harn import tables
from waterskin.rules.rulesets.harn.body import Character
from waterskin.rules.rulesets.harn.options import HarnOptions
from waterskin.rules.rulesets.harn.tables import Result, Shock
from waterskin.rules.seam.scene import Scene


class HarnCheck(Struct, gc=False):
    result: Result
    face: int
    target: int

    def __str__(self) -> str:
        return f"{tables.RESULTS[self.result]}, {self.face} against {self.target}"


def held(target: int, options: HarnOptions) -> int:
    return max(options.lowest_target, min(target, options.highest_target))


def result_of(face: int, target: int) -> Result:
    if face <= target:
        return "MS" if face % 5 else "CS"
    return "MF" if face % 5 else "CF"


def check(purpose: str, label: str, target: int, options: HarnOptions, dice: Dice, who: str = "") -> HarnCheck:
    target = held(target, options)
    face = dice.roll(purpose, 1, 100, who=who, target=target, label=f"{label}, at or under the target").total
    return HarnCheck(result_of(face, target), face, target)


def points_healed(result: Result, options: HarnOptions) -> int:
    return options.critical_healing if result == "CS" else options.marginal_healing if result == "MS" else 0


def kill_roll(cause: str, number: int, end: int, dice: Dice, who: str = "") -> tuple[bool, Roll]:
    """Makes a kill roll, and returns whether it kills."""
    label = f"Kill roll for {cause}, at or under Endurance"
    roll = dice.roll(f"kill ({cause})", number, 6, who=who, target=end, label=label)
    return roll.total > end, roll


def face_death(member: Character, cause: str, number: int, scene: Scene, where: str = "") -> None:
    dead, roll = kill_roll(f"{cause}, {where}" if where else cause, number, member.stats.end, scene.dice, member.id)
    why = f"the kill roll{f' for the {where}' if where else ''} is {roll.total} on {roll.dice}"
    why += f", against Endurance {member.stats.end}"
    if dead:
        scene.kill(member, cause, why)
    else:
        scene.tell_quietly("kill-roll.survived", f"{member.name} survives {cause}: {why}.", member, cause=cause)


def face_shock(member: Character, shock: Shock, rolls: list[int], index: int, scene: Scene, modifier: int = 0) -> None:
    """Makes shock rolls of these many dice each, until one fails."""
    body, end = member.body, member.stats.end
    name = "sunstroke" if shock == "sunstroke" else "shock"
    label = f"{name.capitalize()} roll, at or under Endurance"
    for number in rolls:
        total = scene.dice.roll(name, number, 6, who=member.id, bonus=index + modifier, target=end, label=label).total
        if total <= end:
            continue
        out = scene.dice.roll("unconsciousness", 2, 6, who=member.id, bonus=index, label="How long unconscious").total
        minutes = body.unconscious_minutes = max(body.unconscious_minutes, out * tables.MINUTES_A_POINT_UNCONSCIOUS)
        body.set_points(shock, 0, scene)  # a fresh bout undoes any treatment
        body.set_points(shock, 1, scene)
        text = f"{member.name} fails a {name} roll ({total} against Endurance {end}): "
        text += f"unconscious for {counted(minutes, 'minute')}, with {shock}."
        scene.tell("shock.suffered", text, member, injury=shock, minutes=minutes)
        return
    if rolls:
        text = f"{member.name} passes {counted(len(rolls), f'{name} roll')} against Endurance {end}."
        scene.tell_quietly("shock.resisted", text, member, injury=shock)


def come_round(member: Character, hours: int, scene: Scene) -> None:
    body = member.body
    body.unconscious_minutes = max(body.unconscious_minutes - 60 * hours, 0)
    if not body.unconscious_minutes:
        scene.tell("shock.woke", f"{member.name} comes round.", member)
