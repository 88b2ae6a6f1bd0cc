"""The world that linked groups share: the settings of every party rule that is `PartOfWorld`.

Each group plays by its own copy of the settings, so a day needs no world, and an order can change that copy alone.
A change to the world is the settings that an action changed, which the other groups then take over.
"""

from typing import Any, TypeAlias

from msgspec import Struct

from waterskin.party.engine import Batch, PlayScene, play, single_actions, tell_untold
from waterskin.party.scene import PartyScene
from waterskin.party.state import Party
from waterskin.rules.model.event import Event
from waterskin.rules.registry import PARTY_RULES
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.attachments import Attachments
from waterskin.rules.seam.party_rule_protocols import GivesConditions, PartOfWorld

# Plain JSON values, by `RULE/NAME`. A name that is a number is a game day. Among changes, None removes a setting.
Settings: TypeAlias = dict[str, Any]

_PARTS = {id: kind for id, kind in PARTY_RULES.items() if issubclass(kind, PartOfWorld)}
_MOST_DATED = 2000


class World(Struct):
    """The settings, and the revision at which each was last set or removed."""

    settings: Settings
    revision: int
    begun: int  # its first revision
    changed_at: dict[str, int] = {}

    def change(self, changes: Settings) -> Settings:
        """Returns the changes that take it back."""
        before = {key: self.settings.get(key) for key in changes}
        self.revision += 1
        self.settings = _changed(self.settings, changes)
        self.changed_at |= dict.fromkeys(changes, self.revision)
        # The world has no clock by which to drop what is over, so only the days that were changed last are kept.
        for key in sorted(filter(_is_dated, self.changed_at), key=self.changed_at.__getitem__)[:-_MOST_DATED]:
            del self.changed_at[key]
            self.settings.pop(key, None)
        return before

    def lacks(self, settings: Settings) -> Settings:
        """Those that belong to a rule which is off in this world."""
        on = {key.partition("/")[0] for key in self.settings if not _is_dated(key)}
        return {key: value for key, value in settings.items() if key.partition("/")[0] not in on}

    def changes_for(self, own: Settings, revision: int) -> Settings:
        """What a group must take over, if it has these settings and last followed that revision."""
        if revision < self.begun:
            return difference(own, self.settings)
        return {key: self.settings.get(key) for key, at in self.changed_at.items() if at > revision}


def difference(old: Settings, new: Settings) -> Settings:
    return {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}


def may_change_world(action: Action) -> bool:
    return any(each.world_rule for each in single_actions(action))


def settings_of(party: Party) -> Settings:
    return _settings_in(PartyScene(party))


def play_in_world(party: Party, action: Action, world: Settings) -> tuple[list[Event], Settings]:
    """Like `apply_in_place`, and it also gives the changes to the world. Those of orders and rows aren't among them."""
    scene, after = PlayScene(party), world
    tell_untold(scene)
    for each in action.steps_to_play(scene) if isinstance(action, Batch) else [action]:
        if each.world_rule:
            after = _changed(after, _play_on_world(scene, each, each.world_rule, after))
        else:
            play(scene, each)
    return scene.events, difference(world, after)


def _play_on_world(scene: PlayScene, action: Action, rule_id: str, world: Settings) -> Settings:
    """A group that goes without the rule, as those at an inn do the weather, borrows the world's for the action."""
    kind, told = _PARTS[rule_id], len(scene.events)
    lacked = kind.of(scene) is None
    if lacked:
        _take(scene, rule_id, world)
    borrowed, told_of_borrowing = lacked and kind.of(scene) is not None, len(scene.events)
    before = _settings_in(scene)
    play(scene, action)
    changes = difference(before, _settings_in(scene))
    if (rule := kind.of(scene)) and borrowed and not action.turns_rule_on:
        scene.set_party_rule(kind, None)
        scene.turned_off.append(rule)
        scene.after_action()
    elif rule and lacked:
        # The pins that it kept while the rule was off may be out of date.
        _take(scene, rule_id, _changed(world, changes))
        scene.after_action()
    if changes or kind.of(scene) is None:
        del scene.events[told:told_of_borrowing]
    if isinstance(kind.of(scene), GivesConditions):
        scene.party.sheltered = False
    return changes


def follow(party: Party, world: World, revision: int, attachments: Attachments) -> list[Event]:
    """Takes over, in place, what has changed in the world since that revision. `attachments` are the world's."""
    scene = PlayScene(party)
    scene.attachments.update(attachments)
    own = _settings_in(scene)
    wanted = _changed(own, world.changes_for(own, revision))
    # A rule that is off keeps no track of its dated settings, so it takes all of the world's if it comes on.
    afresh = {key: value for key, value in wanted.items() if not _is_dated(key)}
    afresh |= {key: value for key, value in world.settings.items() if _is_dated(key)}
    for rule_id, kind in _PARTS.items():
        if kind.of(scene):
            _take(scene, rule_id, wanted)
        elif not (party.sheltered and issubclass(kind, GivesConditions)):
            _take(scene, rule_id, afresh)
    scene.after_action()
    for event in scene.events:
        event.undoable = False
        # The group that made the change has told of it, so only what it does to this group's day is news.
        event.quiet = event.quiet or event.importance == "bookkeeping" or bool(event.public)
    return scene.events


def is_sheltered(party: Party, beside: Party) -> bool:
    """Earlier releases didn't note it, so this goes by what a split with `conditions` leaves behind."""
    exposed = any(isinstance(rule, GivesConditions) and isinstance(rule, PartOfWorld) for rule in party.party_rules)
    return party.sheltered or (party.conditions.lasting != beside.conditions.lasting and not exposed)


def _settings_in(scene: PartyScene) -> Settings:
    return {f"{id}/{name}": value for id, kind in _PARTS.items() for name, value in kind.world_settings(scene).items()}


def _take(scene: PartyScene, rule_id: str, settings: Settings) -> None:
    kind, prefix = _PARTS[rule_id], f"{rule_id}/"
    wanted = {key.removeprefix(prefix): value for key, value in settings.items() if key.startswith(prefix)}
    if wanted != kind.world_settings(scene):
        kind.take_world_settings(wanted, scene)


def _is_dated(key: str) -> bool:
    return key.partition("/")[2].isdigit()


def _changed(settings: Settings, changes: Settings) -> Settings:
    return {key: value for key, value in (settings | changes).items() if value is not None}
