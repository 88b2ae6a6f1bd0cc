"""Finding food. Each action reports its hours and leaves the clock alone, since several may go on at once."""

from typing import Annotated

from msgspec import Meta

from waterskin.rules.amounts import ONE, exact, shown
from waterskin.rules.input.fields import MOST_MEMBERS, MemberRef
from waterskin.rules.input.form import Form
from waterskin.rules.model.diet import Gain
from waterskin.rules.model.event import Event
from waterskin.rules.phrases import counted, listed, measured
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.rulesets.lur_asko import sleep, wilds
from waterskin.rules.rulesets.lur_asko.sheet import Adventurer
from waterskin.rules.rulesets.lur_asko.tables import SEARCH_HOURS
from waterskin.rules.seam.action import Action, MemberRight, RollingAction
from waterskin.rules.seam.chores import Chore, Finds
from waterskin.rules.seam.scene import Scene

Members = Annotated[list[MemberRef], Meta(min_length=1, max_length=MOST_MEMBERS)]


class LurAskoForage(RollingAction, tag="forage", kw_only=True):
    """A member spends four hours looking for plants and small game. What they find keeps."""

    member: MemberRef
    hindrance: wilds.Hindrance = 0
    bonus: wilds.Bonus = 0

    checks_first = True
    member_right = MemberRight(("member",), granted=True)
    example = {"member": "ayla"}

    def as_chore(self, told: Event, scene: Scene) -> Chore | None:
        return Chore(scene.member(self.member).name, "foraged", finds=Finds(pounds=told.data["pounds"] * ONE))

    def perform(self, scene: Scene) -> None:
        member = scene.living_person(self.member, "forage")
        roll, pounds = wilds.forage(_seeker(member, self.bonus, scene), self.hindrance, scene.rules.options, scene.dice)
        found = f"{scene.measures.weight(pounds * ONE)} of food" if pounds else "nothing"
        text = f"{member.name} forages for {SEARCH_HOURS} hours and finds {found} ({roll.say('a target of')})."
        scene.tell("food.foraged", text, member, success=roll.success, pounds=pounds, hours=SEARCH_HOURS)
        if pounds:
            scene.supplies.gain(Gain("Foraged food", "food", pounds * ONE), scene)


class LurAskoHunt(RollingAction, tag="hunt", kw_only=True):
    """Members spend four hours stalking one animal. Fight it at the table, then `butcher` it."""

    members: Annotated[
        Members | None, Meta(description="Who hunts, in the order of `rolls`. All the people if absent.")
    ] = None
    hindrance: wilds.Hindrance = 0
    bonus: wilds.Bonus = 0

    member_right = MemberRight(("members",), granted=True)
    example = {"members": ["ayla", "bren"]}
    form = Form(labels={"members": "Hunters"}, notes={"members": "All the people, if none is chosen."})

    def perform(self, scene: Scene) -> None:
        members = _named(self.members, "hunt", scene) if self.members else scene.people()
        if not members:
            raise NotAllowed("The party has no living person to hunt.")
        hunters = [_seeker(member, self.bonus, scene) for member in members]
        rolls = wilds.hunt(hunters, self.hindrance, scene.rules.options, scene.dice)
        success = any(roll.success for roll in rolls)
        each = [f"{hunter.name} rolls {roll.say('a target of')}" for hunter, roll in zip(hunters, rolls, strict=True)]
        text = f"A hunt of {SEARCH_HOURS} hours finds {'an animal' if success else 'nothing'} ({listed(each)})."
        opening = wilds.HOW_THE_FIGHT_OPENS if success else None
        scene.tell(
            "food.hunted",
            f"{text} {opening}" if opening else text,
            members[0] if len(members) == 1 else None,
            success=success,
            members=[member.id for member in members],
            hours=SEARCH_HOURS,
            opening=opening,
        )


class LurAskoButcher(Action, tag="butcher", kw_only=True):
    """Turns a carcass into preserved food. What can't be finished in time spoils."""

    weight_lb: wilds.CarcassPounds
    workers: Annotated[wilds.WorkerCount | Members, Meta(description="How many share the work, or which members.")] = 1
    edibility: wilds.Meat = "edible"

    example = {"weight_lb": 160, "workers": 2}
    form = Form(labels={"weight_lb": "Weight, lb"})

    def perform(self, scene: Scene) -> None:
        if isinstance(self.workers, int):
            scene.check_for_people("butcher")
            members, workers, where = scene.people(), self.workers, [scene.conditions]
        else:
            members = _named(self.workers, "butcher", scene)
            workers, where = len(members), [scene.conditions_of(member) for member in members]
        cold = all(conditions.temperature_f <= scene.rules.options.cold_f for conditions in where)
        skilled = any(member.stats.difficult_cooking for member in members)
        done = wilds.butcher(self.weight_lb, workers, cold, self.edibility, skilled)
        weight = scene.measures.weight
        text = f"Butchering {weight(exact(self.weight_lb))} of carcass takes {counted(workers, 'worker')} "
        text += f"{measured(done.hours, 'hour')} and yields {weight(done.pounds)} of food"
        text += f"; the other {weight(done.spoiled)} spoiled first." if done.spoiled else "."
        hours, pounds, spoiled = shown(done.hours), shown(done.pounds), shown(done.spoiled)
        scene.tell("food.butchered", text, hours=hours, pounds=pounds, spoiled_pounds=spoiled)
        scene.supplies.gain(Gain("Preserved meat", "food", done.pounds), scene)


def _named(names: list[str], to: str, scene: Scene) -> list[Adventurer]:
    """Somebody who is named twice still counts once."""
    people = [scene.living_person(name, to) for name in names]
    return list({member.id: member for member in people}.values())


def _seeker(member: Adventurer, bonus: int, scene: Scene) -> wilds.Seeker:
    stats, terrain = member.stats, scene.conditions_of(member).terrain
    target = stats.int + sleep.penalty(member.body.missed_nights) + bonus
    return wilds.Seeker(
        member.id, member.name, target, terrain, stats.outdoorsmanship, stats.tracking, stats.armor_noise
    )
