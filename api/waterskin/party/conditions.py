"""Setting conditions by hand, and their ending."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, structs

from waterskin.party.layering import governed_today
from waterskin.party.scene import PartyScene
from waterskin.party.state import Party
from waterskin.rules.input.fields import MOST_ADVANCE_DAYS, MOST_HOURS, MemberRef
from waterskin.rules.input.form import Form
from waterskin.rules.input.reading import read
from waterskin.rules.model.conditions import DEFAULTS, MOST_PASSING, ConditionChanges, Overrides, describe, label_of
from waterskin.rules.model.member import Member
from waterskin.rules.phrases import counted, listed
from waterskin.rules.refusal import TooMuch
from waterskin.rules.seam.action import Action, MemberRight
from waterskin.rules.seam.party_rule_protocols import GivesConditions, Skies, standing_orders
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene
from waterskin.rules.seam.supplies_protocols import Itemised

# These act on the drawing or the supplies, so they count under every ruleset.
ALWAYS_READ = frozenset({"food_at_hand", "water_at_hand", "food_ration", "water_ration", "rain_in"})

_RATIONS = ("food_ration", "water_ration")

ForHours = Annotated[int, Meta(ge=1, le=MOST_ADVANCE_DAYS * HOURS_IN_A_DAY)]


class SetConditions(Action, tag="set-conditions", kw_only=True):
    """Changes the weather, effort or rationing, for the party or for one member."""

    conditions: ConditionChanges
    member: Annotated[MemberRef | None, Meta(description="Only for this member.")] = None
    for_hours: Annotated[ForHours | None, Meta(description="Then the former values return.")] = None

    checks_first = True
    member_right = MemberRight(("member", "conditions", "for_hours"), conditions=("food_ration", "water_ration"))
    example = {"conditions": {"water_at_hand": True}, "for_hours": 24}
    form = Form(title="Change the conditions", labels={"for_hours": "Only for so many hours"})

    def perform(self, scene: Scene) -> None:
        scene = PartyScene.of(scene)
        member = scene.member(self.member) if self.member else None
        given, values = self.conditions.values(), self.values()
        overrides = member.conditions if member else scene.party.conditions
        before = overrides.copy()
        ends = {name: self._ends_at(name, scene.hour) for name in values}
        if len(overrides.passing) >= MOST_PASSING:
            _check_room(overrides, ends)
        for until_hour in dict.fromkeys(ends.values()):
            overrides.set({name: value for name, value in values.items() if ends[name] == until_hour}, until_hour)
        # The weather and the route lie over lasting conditions, and would silently undo what was just asked for.
        governed = {} if member or self.for_hours else governed_today(scene)
        beaten = {name: governed[name] for name, value in given.items() if name in governed and value is not None}
        if beaten:
            overrides.set({name: values[name] for name in beaten}, _next_midnight(scene.hour))
        had_wind = scene.has_lasting_wind()
        if "wind" in given and not (member or self.for_hours or self.conditions.are_as_read()):
            scene.party.wind_by_hand = given["wind"] is not None
        if (overrides != before or scene.has_lasting_wind() != had_wind) and scene.narrates:
            self._tell(values, beaten, member, scene)

    def perform_as_order(self, scene: Scene) -> None:
        """An order to cut a ration never raises one that is smaller already."""
        scene = PartyScene.of(scene)
        member = scene.member(self.member) if self.member else None
        now, values = scene.conditions_of(member) if member else scene.conditions, self.values()
        smaller = [
            name
            for name in _RATIONS
            if values.get(name) is not None and getattr(now, name) < values[name] < 1
            if self.for_hours or not _is_ordered_to_last(name, getattr(now, name), scene)
        ]
        if not smaller:
            self.perform(scene)
            return
        for name in smaller:
            self._lay_beneath(name, member.conditions if member else scene.party.conditions, scene.hour)
        rest = structs.replace(self.conditions, **dict.fromkeys(smaller, UNSET))
        structs.replace(self, conditions=rest).perform(scene)

    def _lay_beneath(self, name: str, overrides: Overrides, hour: int) -> None:
        """Where the smaller ration ends before the ordered one does, the ordered one takes over from it."""
        ration, end = self.values()[name], self._ends_at(name, hour)
        layers = [each for each in overrides.passing if name in each.conditions]
        ends_first = layers and (end is None or layers[-1].until_hour < end)
        if not ends_first or overrides.lasting.get(name, 1) < ration or overrides.is_full(name, hour):
            return
        smaller = [(each.conditions[name], each.until_hour) for each in layers if each.conditions[name] < ration]
        overrides.set({name: ration}, end)
        for value, until_hour in smaller:
            overrides.set({name: value}, until_hour)

    def values(self) -> dict[str, Any]:
        """What it sets. For the whole party, a null stands for the default."""
        given = self.conditions.values()
        if self.member:
            return given
        return {name: getattr(DEFAULTS, name) if value is None else value for name, value in given.items()}

    def _ends_at(self, name: str, hour: int) -> int | None:
        if not self.for_hours:
            return None
        # A night's sleep and a day's rain each count once, for the day on which they began.
        if self.for_hours <= HOURS_IN_A_DAY and name == "sleep":
            return _next_midnight(hour)
        if self.for_hours <= HOURS_IN_A_DAY and name == "rain_in":
            return min(hour + self.for_hours, _next_midnight(hour))
        return min(hour + self.for_hours, MOST_HOURS)

    def _tell(self, values: dict[str, Any], beaten: dict[str, Any], member: Member | None, scene: PartyScene) -> None:
        whose = f" for {member.name}" if member else ""
        lasting = f", for {counted(self.for_hours, 'hour')}" if self.for_hours else ""
        text = f"Conditions{whose} are now: {describe(values, scene.measures)}{lasting}."
        if beaten:
            sources = listed([f"the {source}" for source in dict.fromkeys(beaten.values())])
            text += f" That overrules {sources} until midnight."
        heeded = conditions_read(scene)
        if ignored := [name for name, value in values.items() if name not in heeded and value is not None]:
            text += f" These rules take no account of {listed([label_of(name) for name in ignored], 'or')}."
        data = {"for_hours": self.for_hours, "until_midnight": list(beaten), "no_effect": ignored}
        scene.tell("conditions.changed", text, member, conditions=values, **data)


def hold_against_the_weather(given: ConditionChanges, scene: PartyScene) -> None:
    """A new party's own conditions win on its first day, as those that are set later do, and it is told so."""
    weather = scene.find(Skies)
    if not isinstance(weather, GivesConditions) or given.are_as_read():
        return
    made = {name for layers in weather.timetable(scene).values() for layer in layers for name in layer.conditions}
    if beaten := {name: value for name, value in given.given().items() if name in made}:
        scene.party.conditions.set(beaten, _next_midnight(scene.hour))
        scene.after_action()
        warning = (
            f"The party was given {describe(beaten, scene.measures)}. That overrules the weather until midnight, "
            "and then the weather takes over. To keep it for good, turn the weather off."
        )
        scene.tell("conditions.changed", warning, conditions=beaten, until_midnight=list(beaten), warnings=[warning])


def _is_ordered_to_last(name: str, value: float, scene: Scene) -> bool:
    """What one order set for good, another may change."""
    return any(not each.for_hours and each.values().get(name) == value for each in conditions_ordered(scene))


def _check_room(overrides: Overrides, ends: dict[str, int | None]) -> None:
    for name, until_hour in ends.items():
        if until_hour is not None and overrides.is_full(name, until_hour):
            raise TooMuch(
                f"`for_hours`: {MOST_PASSING} passing changes to {label_of(name)} already outlast this one. "
                "Give it more hours or none, and it replaces them."
            )


def conditions_read(scene: Scene) -> set[str]:
    """The conditions that make a difference to this party."""
    names = {*ALWAYS_READ, *scene.rules.conditions_read()}
    if isinstance(scene.supplies, Itemised):
        names.update(scene.supplies.conditions_read())
    names.update(name for rule in scene.party_rules.values() for name in rule.conditions_read())
    if scene.grazers():
        names |= {"terrain", "temperature_f"}
    return names


def conditions_ordered(scene: Scene, *, secret_too: bool = True) -> list[SetConditions]:
    """The changes of conditions that standing orders may make."""
    orders = [order for order in standing_orders(scene.party_rules.values()) if secret_too or not order.secret]
    actions = (action for order in orders for action in order.actions)
    return [read(action, SetConditions) for action in actions if action["type"] == SetConditions.action_type()]


def _next_midnight(hour: int) -> int:
    return min(hour - hour % HOURS_IN_A_DAY + HOURS_IN_A_DAY, MOST_HOURS)


def next_ending(scene: PartyScene) -> int:
    """The hour at which some passing conditions end, or an affliction does."""
    soonest = 2**62
    holders: list[Party | Member] = [scene.party, *scene.with_own_conditions()]
    for holder in holders:
        for layer in holder.conditions.passing:
            soonest = min(soonest, layer.until_hour)
    for member in scene.members:
        for each in member.afflictions:
            if each.until_hour is not None:
                soonest = min(soonest, each.until_hour)
    return soonest


def end_passing_conditions(scene: PartyScene) -> None:
    orders = conditions_ordered(scene, secret_too=False) if scene.narrates else []
    ordered = {name for order in orders for name in order.conditions.values()}
    for member in (None, *[each for each in scene.members if each.conditions.passing]):
        overrides = member.conditions if member else scene.party.conditions
        was = overrides.copy()
        if overrides.expire(scene.hour) and scene.narrates:
            _tell_ending(was, overrides, member, ordered, scene)
    scene.invalidate()
    if scene.narrates:
        scene.update_conditions()  # At midnight the day is reported before the clock gets to that.


def _tell_ending(was: Overrides, now: Overrides, member: Member | None, ordered: set[str], scene: PartyScene) -> None:
    """`ordered` names the conditions that standing orders set."""
    before, after, governed = was.values(), now.values(), {} if member else governed_today(scene)
    freed = [name for name in was.passing_values() if name in governed and name not in now.passing_values()]
    changed = {name: after.get(name) for name in before | after if before.get(name) != after.get(name)}
    changed = {name: value for name, value in changed.items() if name not in freed}
    parts = [describe(changed, scene.measures)] if changed else []
    parts += [f"{label_of(name)} as the {governed[name]} has it" for name in freed]
    if parts:
        text = f"Conditions{f' for {member.name}' if member else ''} are back as they were: {', '.join(parts)}."
        # What a standing order sets ends every day, and would fill the journal.
        tell = scene.tell_quietly if ordered.issuperset([*changed, *freed]) else scene.tell
        tell("conditions.changed", text, member, conditions=changed)
