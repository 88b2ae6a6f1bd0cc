"""The one way in which a party changes: `apply(party, action) -> (party, events)`, or the same without the copy."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache, partial
from itertools import accumulate
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from waterskin.party import clock
from waterskin.party.actions import COMMON_ACTIONS
from waterskin.party.company_lines import share_lines
from waterskin.party.like_lines import merge_like_lines
from waterskin.party.scene import PartyScene
from waterskin.party.state import Party
from waterskin.party.storage import copy, pack_apart, reopen
from waterskin.rules.amounts import divide_up
from waterskin.rules.input.fields import MOST_MEMBERS, varies
from waterskin.rules.input.reading import read, read_own, read_tag, within
from waterskin.rules.input.words import Vocabulary
from waterskin.rules.model.dice import TableDiceRefusal
from waterskin.rules.model.event import Event
from waterskin.rules.refusal import Invalid, NotAllowed, Refusal, TooMuch
from waterskin.rules.registry import PARTY_RULES, RULES_INFO, RULESETS, SUPPLIES
from waterskin.rules.seam.action import Action, RunsClock, TimedAction
from waterskin.rules.seam.info import by_type
from waterskin.rules.seam.party_rule_protocols import interruption, standing_orders
from waterskin.rules.seam.ruleset_protocols import daily_cost
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene
from waterskin.rules.seam.supplies_protocols import Itemised, cost_of

MOST_MEMBER_DAYS = 50_000
MOST_STEPS = 1000
_ORDINARY_STOCK = 10  # An order's own cost covers supplies of this `cost`, which is about 40 lines.


class Batch(Action, tag="batch", kw_only=True):
    """Several actions in order, as one change: all or none. Those after an encounter wait in its `resume`."""

    actions: Annotated[list[Annotated[Any, varies("action", "Any action but a batch.")]], Meta(max_length=MOST_STEPS)]

    may_be_ordered = False
    example = {"actions": [{"type": "feed", "water": 1}, {"type": "advance", "days": 1}]}

    def perform(self, scene: Scene) -> None:
        for action in self.steps_to_play(scene):
            play(scene, action)

    def steps_to_play(self, scene: Scene) -> Iterable[Action]:
        """The caller plays each before it takes the next."""
        return self.actions


class _SentBatch(Batch, kw_only=True):
    """A user's own batch, which an encounter stops. Its later steps may count on the time having passed."""

    as_sent: list[Any]

    def steps_to_play(self, scene: Scene) -> Iterator[Action]:
        for index, action in enumerate(self.actions):
            scene.later_steps = self.as_sent[index + 1 :]
            yield action
            if isinstance(action, TimedAction) and scene.interrupted and interruption(scene.party_rules.values()):
                break
        scene.later_steps = []


ALL_ACTIONS: list[type[Action]] = [*COMMON_ACTIONS, *(action for info in RULES_INFO for action in info.actions)]
ACTION_WORDS = Vocabulary([*dict.fromkeys(action.action_type() for action in ALL_ACTIONS), Batch.action_type()])
_OF_PARTY_RULES = [action for rule in PARTY_RULES.values() for action in rule.info.actions]
_OF_RULESETS = {action for ruleset in RULESETS.values() for action in ruleset.info.actions}
# Every pair is put together at import, so that a clash of actions stops the program before any party meets it.
_OFFERED = {
    (ruleset, kind): by_type(
        *COMMON_ACTIONS, *_OF_PARTY_RULES, *RULESETS[ruleset].info.actions, *SUPPLIES[kind].info.actions
    )
    for ruleset in RULESETS
    for kind in SUPPLIES
}


def actions_of(ruleset: str, kind: str) -> dict[str, type[Action]]:
    return _OFFERED[ruleset, kind]


def read_action(party: Party, data: Any, at: str = "", *, in_batch: bool = False) -> Action:
    """An action from a request's body, as this party's ruleset and supplies understand it."""
    return _read_action(party.ruleset, party.supplies.info.id, data, at, in_batch)


@lru_cache(maxsize=256)
def _read_order(ruleset: str, kind: str, encoded: bytes, at: str) -> Action:
    """A standing order comes up every day, and reading it would cost more than playing it."""
    return _read_action(ruleset, kind, msgspec.json.decode(encoded), at, False)


def _read_action(ruleset: str, kind: str, data: Any, at: str, in_batch: bool) -> Action:
    name, data = read_tag(data, "type", ACTION_WORDS, at)
    if name == Batch.action_type():
        if in_batch:
            raise Invalid("a batch can't hold another batch. List its actions in its place.", within(at, "type"))
        at, steps = within(at, "actions"), read(data, Batch, at).actions
        actions = [_read_action(ruleset, kind, step, f"{at}[{index}]", True) for index, step in enumerate(steps)]
        return _SentBatch(actions=actions, as_sent=steps)
    namesakes = (action for action in ALL_ACTIONS if action.action_type() == name)
    if own := actions_of(ruleset, kind).get(name):
        return read_own(data, own, namesakes, at)
    raise NotAllowed(
        f"A party with the ruleset `{ruleset}` and `{kind}` supplies has no action `{name}`. "
        f"It has: {', '.join(actions_of(ruleset, kind))}."
    )


def read_steps(party: Party, steps: list[Any], at: str = "steps") -> Action:
    """A list of actions, which may be batches, as one. Only the last stops for an encounter, since none can resume."""
    actions, count = [], 0
    for index, step in enumerate(steps):
        actions.append(read_action(party, step, f"{at}[{index}]"))
        count += sum(1 for _ in single_actions(actions[-1]))
        if count > MOST_STEPS:
            raise TooMuch(f"`{at}` holds more than {MOST_STEPS:,} actions, counting those in its batches.")
    for action in single_actions(Batch(actions=actions[:-1])):
        if isinstance(action, TimedAction):
            action.play_through = True
    return Batch(actions=actions)


def single_actions(action: Action) -> Iterator[Action]:
    if isinstance(action, Batch):
        for each in action.actions:
            yield from single_actions(each)
    else:
        yield action


def hours_in(party: Party, action: Action) -> int:
    """The most hours that an action can pass."""
    hour = party.hour
    for each in single_actions(action):
        if isinstance(each, TimedAction):
            hour = each.ends_at(hour)
    return hour - party.hour


def _most_members(party: Party, actions: Iterable[Action]) -> int:
    return min(len(party.members) + sum(each.added_members() for each in actions), MOST_MEMBERS)


def member_days(party: Party, action: Action) -> int:
    actions = list(single_actions(action))
    members = _most_members(party, actions)
    # An empty party's days are work too.
    daily = max(members * daily_cost(RULESETS[party.ruleset](party.options)), 1)
    daily += sum(rule.cost(members) for rule in party.party_rules)
    added = sum(each.added_daily_cost(members) for each in actions)
    daily += added + _orders_times_lines(party, actions, added)
    passing = divide_up(hours_in(party, action) * daily, HOURS_IN_A_DAY)
    return passing + sum(each.member_days(members) for each in actions)


def _orders_times_lines(party: Party, actions: list[Action], added: int) -> int:
    """Each order may go through the whole stock. What the actions add to each day is taken to be orders."""
    if not (orders := added + len(standing_orders(party.party_rules))):
        return 0
    stock = cost_of(party.supplies) + int(sum(each.cost() for each in actions))
    # However large the stock, a single day must stay within the limit.
    return min(orders * max(stock - _ORDINARY_STOCK, 0) // 2, MOST_MEMBER_DAYS // 2)


def _limited_member_days(party: Party, action: Action) -> int:
    if (work := member_days(party, action)) > MOST_MEMBER_DAYS:
        raise TooMuch(
            f"That is too much at once: the days times the members, with any standing orders, come to {work:,}, "
            f"and the limit is {MOST_MEMBER_DAYS:,}. Take it in steps."
        )
    return work


def effort(party: Party, action: Action) -> int:
    """A rough cost in member-days, counting large stocks and long batches. It refuses what `apply` would."""
    work = _limited_member_days(party, action)
    costs = [each.cost() for each in single_actions(action)]
    members = _most_members(party, single_actions(action))
    rounds = hours_in(party, action) // HOURS_IN_A_DAY + len(costs)
    return max(work, rounds * (members + cost_of(party.supplies) + int(sum(costs)) + 1))


class PlayScene(PartyScene, RunsClock):
    """A scene in which the party's rules can take actions of their own, as a routine does."""

    def read_action(self, data: Any, at: str) -> Action:
        return _read_order(self.party.ruleset, self.supplies.info.id, msgspec.json.encode(data), at)

    def pass_time(self, last_hour: int, stop_on: Collection[str]) -> None:
        clock.run_until(self, last_hour, stop_on)

    def attempt(self, action: Action) -> Refusal | None:
        keep_copy = self.needs_copy(action)
        refusal = self._try(action.perform_as_order, keep_copy=keep_copy)
        if isinstance(refusal, TableDiceRefusal):
            raise refusal
        if not (refusal and keep_copy):
            self.after_action()
        return refusal

    def needs_copy(self, action: Action) -> bool:
        """Whether the action might be refused after it has changed something."""
        return not action.checks_first or (isinstance(self.supplies, Itemised) and not self.supplies.has_room())

    def try_to_play(self, action: Action) -> Refusal | None:
        """Plays an action by itself. If it is refused, the party is put back as it was."""
        return self._try(partial(play, action=action), keep_copy=True)

    def _try(self, change: Callable[[Scene], None], *, keep_copy: bool) -> Refusal | None:
        before, told = pack_apart(self.party) if keep_copy else None, len(self.events)
        attachments = self.attachments.copy()
        try:
            change(self)
        except Refusal as refusal:
            if before:
                # Most refusals come before any change, and packing a large party is far quicker than opening it.
                unchanged = pack_apart(self.party) == before and self.attachments == attachments
                self._restore(self.party if unchanged else reopen(before, attachments))
                del self.events[told:]
            return refusal
        return None

    def _restore(self, was: Party) -> None:
        """Puts the party back as it was. It stays the same object, which callers hold."""
        for name in was.__struct_fields__:
            setattr(self.party, name, getattr(was, name))
        self.dice.report()
        self.bind()


def play(scene: Scene, action: Action) -> None:
    """Changes the scene's party in place."""
    # Actions are read before any is played, and an earlier one may have changed the rules.
    if type(action) in _OF_RULESETS and type(action) not in scene.rules.info.actions:
        raise NotAllowed(f"The rules have changed since `{action.action_type()}` was read. Send it afterwards.")
    action.use_table_dice(scene.dice)
    action.perform(scene)
    PartyScene.of(scene).after_action()
    assert not scene.dice.report(), "every roll must be told in an event"


def apply(party: Party, action: Action) -> tuple[Party, list[Event]]:
    """The party after an action, and what happened. The party passed in is left as it was."""
    _limited_member_days(party, action)
    party = copy(party)
    return party, apply_in_place(party, action)


def apply_in_place(party: Party, action: Action) -> list[Event]:
    """For a party that nobody else holds, and an action that `effort` has allowed.

    A refusal may leave the party half changed, and then it must be thrown away.
    """
    return play_change(PlayScene(party), action)


def tell_untold(scene: PlayScene) -> None:
    while scene.party.untold:
        scene.tell("party.changed", scene.party.untold.pop(0), upgraded=True)


def play_change(scene: PlayScene, action: Action) -> list[Event]:
    tell_untold(scene)
    play(scene, action)
    # No merged line spans two steps of the clock, since the change could have been cut there.
    steps = accumulate(int(index in scene.step_starts) for index in range(len(scene.events)))
    step_of = dict(zip(map(id, scene.events), steps, strict=True))
    share_lines(scene.events, scene.members, step_of)
    merge_like_lines(scene.events, scene.members, step_of)
    return scene.events
