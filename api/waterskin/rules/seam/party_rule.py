"""The third seam: rules of the whole party, which work with every ruleset and kind of supplies."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from typing import Any, ClassVar, Literal, Self, TypeAlias

from msgspec import Struct

from waterskin.rules.model.dice import Roll
from waterskin.rules.model.member import Member
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

Viewer: TypeAlias = Literal["gm", "player"]

# What a hook returns. Returning nothing is always right.
Outcome: TypeAlias = bool | None
IDLE, ACTED = True, False


class DayNote(Struct):
    """What a party rule adds to the report of a day: a sentence, and data for `day.ended`."""

    text: str
    data: dict[str, Any]
    secret: bool = False
    rolls: Sequence[Roll] = ()  # made during the day, and told by no other event


class PartyRule(Struct, tag_field="rule", kw_only=True):
    """Something that runs a journey by itself, such as the weather or a route. Subclass it to add one.

    The Struct's fields are what is stored, and its `tag=` is its `info.id`. A party holds an instance only while the
    rule is on, so a party without it pays nothing. It asks the ruleset and the supplies only through their seams, and
    must be as pure as they are. In each step the clock calls, for each rule that is on:

    1. `begin_hour`, before anybody draws;
    2. `quiet_hours`, after drawing, to learn how far it may move at once;
    3. `pass_hours`, after moving, and after the ruleset's hourly rules;
    4. at midnight, after the daily rules, `end_day`, `report_day` and then `start_day`.

    A hook may change the members, the supplies and its own state as it likes, and the engine takes notice. To save
    time, a hook may return `IDLE`, which is a hint that it has changed no member, no supplies and no `timetable`.
    `party_rule_protocols.py` has what only some rules do, such as giving conditions.
    """

    info: ClassVar[RulesInfo]
    setup_type: ClassVar[Any] = None  # What a new party takes under `info.id`. None if users don't set it.
    setup_example: ClassVar[Any] = None  # A setup that suits any party with a member called Ayla.
    set_in_split: ClassVar[bool] = False  # Those who leave in a split may be given their own, or go without.
    view_fields: ClassVar[dict[str, Any]] = {}  # The fields that it adds to a party as read, and their types.

    @classmethod
    def of(cls, scene: Scene) -> Self | None:
        return scene.party_rules.get(cls)  # type: ignore[return-value]  # Each is kept under its own type.

    @classmethod
    def set_up(cls, setup: Any, scene: Scene) -> None:
        """Turns the rule on for a new party, with `scene.set_party_rule`."""
        raise NotImplementedError

    @classmethod
    def after_action(cls, scene: Scene) -> Outcome:
        """Runs after anything but time has changed the party, whether the rule is on or not."""
        return IDLE

    @classmethod
    def show(cls, scene: Scene, viewer: Viewer) -> dict[str, Any]:
        """The values of its `view_fields`, whether the rule is on or not. Those left out are null."""
        return {}

    def begin_hour(self, scene: Scene) -> Outcome:
        """The clock is leaving `scene.hour`. It leaves each hour at which it has stopped exactly once."""
        return IDLE

    def quiet_hours(self, scene: Scene) -> int:
        """How many hours may pass at once, at least 1. Only the last of them may roll dice or tell of anything."""
        return HOURS_IN_A_DAY

    def pass_hours(self, hours: int, scene: Scene) -> Outcome:
        """It must do just what as many single hours would."""
        return IDLE

    def end_day(self, scene: Scene) -> Outcome:
        """Runs after the daily rules, and after the supplies' own."""
        return IDLE

    def report_day(self, scene: Scene) -> DayNote | None:
        """It must change nothing, because a forecast doesn't ask."""
        return None

    def start_day(self, scene: Scene) -> None:
        """The new day begins at `scene.hour`."""

    def conditions_read(self) -> Iterable[str]:
        """The conditions that make a difference to what it does."""
        return ()

    def cost(self, members: int) -> int:
        """How many members' worth of work it adds to a day."""
        return 0

    def forget(self, member: Member, scene: Scene) -> None:
        """A member has left the party."""

    def split_off(self, scene: Scene, leavers: Scene) -> None:
        """A split. The members have moved, and `leavers` gets a copy unless the rule says otherwise."""
        leavers.set_party_rule(type(self), deepcopy(self))

    def merge_in(self, scene: Scene, joiners: Scene) -> None:
        """A merge, called on the joiners' rule after their members have moved. By default the receiver's stands."""

    def hand_over(self, scene: Scene, joiners: Scene) -> None:
        """Comes before `merge_in`, if the receiver has no journey and lacks this rule. Its clock may differ."""
        self.split_off(joiners, scene)

    def rename_member(self, was: str, now: str, scene: Scene) -> None:
        """A member has been given another id, as happens when they meet a namesake in a merge."""

    def hide_secrets(self) -> None:
        """Drops whatever players may not learn. It is called on a copy, which their forecasts then play."""
