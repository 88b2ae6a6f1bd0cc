"""What a player may do for their member and group. Whatever an action's `member_right` doesn't allow is refused."""

from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import msgspec
from msgspec import structs

from waterskin.party.engine import ACTION_WORDS, ALL_ACTIONS, Batch, actions_of, read_action
from waterskin.party.scene import PartyScene
from waterskin.party.state import GrantsUsed, Party
from waterskin.rules.input.reading import read, read_tag, within
from waterskin.rules.phrases import listed
from waterskin.rules.refusal import Refusal, TooMuch
from waterskin.rules.seam.action import Action, MemberRight, RollingAction
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene
from waterskin.rules.seam.supplies_protocols import Itemised

LEAD = "lead"

if TYPE_CHECKING:
    Grant = str
else:
    _GRANTED = [each.action_type() for each in ALL_ACTIONS if each.member_right and each.member_right.granted]
    Grant = Literal[tuple(dict.fromkeys([*_GRANTED, LEAD]))]

# Without a limit, one request could push a thousand entries out of the journal.
MOST_IN_A_BATCH = 20


class Forbidden(Refusal):
    """The caller's role is too weak."""


class Actor(NamedTuple):
    """The member for whom a player acts, and what the game master has granted them."""

    member: str
    may: list[str]

    @property
    def leads(self) -> bool:
        return LEAD in self.may

    def rights(self, party: Party) -> dict[str, MemberRight]:
        """By the types of action that they may take in this party."""
        offered = actions_of(party.ruleset, party.supplies.info.id).items()
        rights = {name: action.member_right for name, action in offered if action.member_right}
        return {name: right for name, right in rights.items() if self._has(name, right)}

    def _has(self, name: str, right: MemberRight) -> bool:
        return self.leads if right.leads else name in self.may or not right.granted

    def read_action(self, party: Party, data: Any) -> Action:
        """An action or a batch from a request's body, which will be refused if any of it goes beyond their rights."""
        name, data = read_tag(data, "type", ACTION_WORDS, "")
        steps = {"": data}
        if name == Batch.action_type():
            steps = {f"actions[{index}]": step for index, step in enumerate(read(data, Batch).actions)}
            if len(steps) > MOST_IN_A_BATCH:
                raise TooMuch(f"A member's token may send {MOST_IN_A_BATCH} actions at once. Send them in parts.")
        actions = [self._read_step(party, step, at) for at, step in steps.items()]
        _check_rolls_are_final(actions)
        checked = [(_Check(member=self.member, leads=self.leads, action=step), step.by_player()) for step in actions]
        return Batch(actions=[each for pair in checked for each in pair])

    def _read_step(self, party: Party, data: Any, at: str) -> Action:
        name, data = read_tag(data, "type", ACTION_WORDS, at)
        if name not in (rights := self.rights(party)):
            raise Forbidden(f"This token can't take the action `{name}` here. It can take: {', '.join(rights)}.")
        right = rights[name]
        # A player needn't name themselves, but conditions that name nobody would be the whole party's.
        own = {"member": self.member, "members": [self.member]} if not right.conditions else {}
        data = {key: value for key, value in data.items() if value is not None or key.strip().lower() not in own}
        named = {key.strip().lower() for key in data}
        data |= {key: value for key, value in own.items() if key in right.fields and key not in named}
        action = read_action(party, data, at)
        for field in structs.fields(action):
            usual = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
            if field.encode_name not in right.fields and getattr(action, field.name) != usual:
                raise Forbidden(f"`{within(at, field.encode_name)}`: only a game master may give this.")
        if right.route:
            _check_route(structs.asdict(action)["route"], right.route, within(at, "route"))
        return action


def _check_route(patch: Any, allowed: tuple[str, ...], at: str) -> None:
    if not (isinstance(patch, dict) and {key.strip().lower() for key in patch} <= set(allowed)):
        raise Forbidden(f"`{at}`: whoever leads may set only its {listed([*allowed])}.")


def _right_to(action: Action) -> MemberRight:
    assert action.member_right, "a member's other actions are refused as they are read"
    return action.member_right


def _check_rolls_are_final(actions: list[Action]) -> None:
    """A step that names the finds would fail after a poor roll, and so give the day's turn back."""
    rolled = None
    for action in actions:
        name, right = action.action_type(), _right_to(action)
        if rolled and right.lines:
            raise Forbidden(f"`{name}` can't follow `{rolled}` in a member's batch. Send it afterwards.")
        if right.granted and isinstance(action, RollingAction):
            rolled = name


class _Check(Action, tag="check-rights", kw_only=True):
    """It is played just before its action, since the steps before may have changed whose a line is."""

    member: str
    leads: bool
    action: Any

    def perform(self, scene: Scene) -> None:
        action, member = self.action, scene.member(self.member)
        name = action.action_type()
        right = _right_to(action)
        if not (member.alive or right.when_dead):
            raise Forbidden(f"{member.name} is dead, so this token can only write notes.")
        whom = [action.member] if "member" in right.fields else action.members if "members" in right.fields else None
        for_the_group = self.leads and right.conditions and whom == [None]
        if whom is not None and not (for_the_group or (len(whom) == 1 and _names(whom[0], member.id, scene))):
            raise Forbidden(f"This token can act only for {member.name}. Name nobody else, and not the whole party.")
        if right.conditions and not set(action.conditions.values()) <= set(right.conditions):
            raise Forbidden(f"`conditions`: {member.name} can change only {listed([*right.conditions])}.")
        if (
            isinstance(scene.supplies, Itemised)
            and right.lines
            and scene.supplies.access(action.id, member, scene) not in right.lines
        ):
            shared = ", or free for all to use" if "common" in right.lines else ""
            raise Forbidden(f"That isn't in {member.name}'s own pack{shared}.")
        if right.granted:
            _use_grant(name, member.id, member.name, PartyScene.of(scene).party)


def _names(typed: str | None, member_id: str, scene: Scene) -> bool:
    try:
        return typed is not None and scene.member(typed).id == member_id
    except Refusal:
        return False


def _use_grant(grant: str, member_id: str, name: str, party: Party) -> None:
    day, used = party.hour // HOURS_IN_A_DAY, party.grants_used.get(member_id)
    taken = used.actions if used and used.day == day else []
    if grant in taken:
        raise Forbidden(f"{name} can {grant} only once a day, and has done so today.")
    party.grants_used[member_id] = GrantsUsed(day, [*taken, grant])
