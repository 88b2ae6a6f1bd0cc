"""One side of the seam: a ruleset says what a member needs, and what going without does."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable
from typing import Annotated, Any, ClassVar, Generic, Self, cast

from msgspec import Struct
from typing_extensions import TypeVar

from waterskin.rules.amounts import ONE, Amount, exact
from waterskin.rules.input.fields import Input, ours
from waterskin.rules.input.form import Form
from waterskin.rules.input.reading import read
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.diet import Diet, Meal
from waterskin.rules.model.member import BodyT, Member, Severity, StatsT
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.party_rule_protocols import Located
from waterskin.rules.seam.scene import Scene
from waterskin.rules.seam.stats import StatsReader

RationPounds = Annotated[float, ours("Pounds of plain food that make one ration.", ge=0.1, le=100)]
WaterGallons = Annotated[float, ours("Gallons that a member needs a day.", ge=0, le=100)]


class Options(Input, kw_only=True):
    """The options of every party."""

    enough: Annotated[float, ours("A share of the need this large counts as all of it.", ge=0.01, le=1)] = 0.95

    form = Form(labels={"enough": "Share of a day's need that is enough"})


OptionsT = TypeVar("OptionsT", bound=Options, default=Any)


class Ruleset(ABC, Generic[StatsT, BodyT, OptionsT]):
    """What a member needs each day, and what going without does to them. Subclass it to add a game.

    A ruleset is made anew for each change, from the party's options. It keeps no state of its own: whatever must last
    goes in the member's `body`. It never asks which supplies the party has, and reads only `member.today`.

    A subclass sets the class attributes below, and must give `diet`, `need`, `status`, `set_status`, `effects`,
    `severity` and `summary`. In each step the clock calls, for every living member:

    1. `need`, to learn what they should draw, unless it has the answer for that `need_key`;
    2. `quiet_hours`, to learn how far it may move at once;
    3. `pass_hours`, after moving, though `is_calm` can spare it both;
    4. `end_day`, if it has reached midnight, unless everybody `is_well`.

    `need_key`, `is_calm` and `is_well` are hints, which only save time: the game must be the same without them, so no
    rule may call one. `ruleset_protocols.py` has what only some games have, such as figures for travel.

    As time passes, a hook changes only the member's `body` and `today`. Every hook must be pure. Roll only with
    `scene.dice`, follow each roll with `scene.tell`, and kill with `scene.kill`. To turn something down, raise a
    `Refusal`, and the whole change is dropped.
    """

    info: ClassVar[RulesInfo]
    stats_type: ClassVar[type[Input]]  # its `example` is a typical adventurer
    stored_stats_type: ClassVar[Any] = None  # in place of `stats_type`, where the options name the stats
    options_type: ClassVar[type[Options]]
    body_type: ClassVar[type[Struct]]  # stored; made without arguments, it is a healthy member's
    status_type: ClassVar[type[Input]]  # what users see of the body, and may set; every field has a default
    effects_type: ClassVar[type[Struct]]
    totals: ClassVar[tuple[str, ...]] = ()  # the running totals that it keeps with `Member.tally`
    has_forced_march: ClassVar[bool] = False  # Without one, the hours of a march past the eighth are hard activity.
    needs_go_by_size: ClassVar[bool] = False  # Otherwise an animal needs a multiple of what a person does.

    def __init__(self, options: OptionsT) -> None:
        self.options = options
        self.enough = exact(options.enough)
        self.stats = StatsReader(self.stats_type)

    @classmethod
    def from_options(cls, data: Any, at: str) -> Self:
        """These rules under the options that a user sent. `at` is where they stood in the request."""
        return cls(cast(OptionsT, read(data, cls.options_type, at)))

    @abstractmethod
    def diet(self) -> Diet: ...

    @abstractmethod
    def need(self, stats: StatsT, conditions: Conditions) -> tuple[Amount, Amount]:
        """A day's rations and pints."""

    def ordinary_stats(self, kind: str) -> dict[str, Any]:
        """The stats of one of `KINDS`, as a user would send them. It must give all that are required."""
        return {}

    def need_key(self, conditions: Conditions) -> Hashable:
        """All that `need` takes from the conditions, such as whether it is hot. A need is worked out once for each."""
        return conditions

    def is_calm(self, conditions: Conditions) -> bool:
        """Whether the passing of hours does nothing to anybody who has these conditions.

        The clock then asks neither `quiet_hours` nor `cannot_wait_for_water`, and calls `pass_hours` only once after
        each drawing. That may note what the member has had, but must do the same for any number of hours.
        """
        return False

    def is_well(self, member: Member[StatsT, BodyT]) -> bool:
        """Whether `end_day` would do nothing to the member, and nor would calm hours in which their needs are met.

        It may go only by their stats and body. While all the living are well, the clock skips those calls.
        """
        return False

    def quiet_hours(self, member: Member[StatsT, BodyT], scene: Scene) -> int:
        """How many hours may pass at once, at least 1. Only the last of them may roll dice or tell of anything."""
        return 24

    def pass_hours(self, member: Member[StatsT, BodyT], hours: int, scene: Scene) -> None:
        """The hourly and four-hour rules, up to `scene.hour`. It must do just what as many single hours would."""

    def end_day(self, member: Member[StatsT, BodyT], scene: Scene) -> None:
        """The daily rules."""

    def after_meal(self, member: Member[StatsT, BodyT], meal: Meal, scene: Scene) -> None:
        """The member was fed, or consumed something; `today` already counts it."""

    def review(self, member: Member[StatsT, BodyT], scene: Scene) -> None:
        """The game master changed the member's stats or status, which may be the end of them."""

    def revive(self, member: Member[StatsT, BodyT]) -> None:
        """The game master brings the member back. Eases what would kill them again at once."""

    def match_sheet(self, member: Member[StatsT, BodyT], total: str, value: int, scene: Scene) -> None:
        """Makes the body agree with a tabletop's sheet, which will show `value` for one of `totals` once it catches up.

        The change came from the sheet, so don't `tally` it: the sheet would apply it a second time. Unlike the other
        hooks, this one is called for the dead too.
        """
        if member.alive:
            raise NotAllowed(f"`{total}`: the ruleset `{self.info.id}` takes none from a sheet. Leave it out.")

    def conditions_read(self) -> Collection[str]:
        """The conditions that make a difference under these options, so that a game master hears when one won't."""
        return Conditions.__struct_fields__

    # The party's own rules ask the next few. Each has a plain answer for a game that has none.

    def speed(self, member: Member[StatsT, BodyT]) -> Amount:
        """How fast hardship lets the member march, as a share of their usual speed."""
        return ONE

    def force_march(self, member: Member[StatsT, BodyT], hours_past: int, scene: Scene) -> None:
        """With `has_forced_march`: the member has just marched this many hours past the eighth."""

    def roll_survival(
        self, member: Member[StatsT, BodyT], purpose: str, dc: int, scene: Scene, bonus: int | None = None
    ) -> tuple[bool, str]:
        """Whether the member passes a Survival check, and the roll in words. `bonus` stands in for their own.

        The table is asked for a "Survival check for `purpose`", so that should be a noun, such as `navigation`.
        """
        return _plain_d20(member, purpose, f"Survival check for {purpose}", bonus or 0, dc, scene)

    def roll_save(self, member: Member[StatsT, BodyT], purpose: str, dc: int, scene: Scene) -> tuple[bool, str]:
        """Whether the member shrugs off something bad that they have swallowed, and the roll in words.

        The table is asked for a "save against `purpose`", so that should be a noun, such as `tainted water`.
        """
        return _plain_d20(member, purpose, f"Save against {purpose}", 0, dc, scene)

    @abstractmethod
    def status(self, member: Member[StatsT, BodyT]) -> Any: ...

    @abstractmethod
    def set_status(self, member: Member[StatsT, BodyT], status: Any, scene: Scene) -> None:
        """Makes the body match. What is hidden behind a field that didn't change stays as it is."""

    @abstractmethod
    def effects(self, member: Member[StatsT, BodyT], conditions: Conditions) -> Struct: ...

    @abstractmethod
    def severity(self, member: Member[StatsT, BodyT]) -> Severity: ...

    @abstractmethod
    def summary(self, member: Member[StatsT, BodyT]) -> str:
        """One line on how the member is."""


def forage_dc(of_terrain: int, scene: Scene) -> int:
    """The DC to live off the land: that of the route's leg, if it has one."""
    own = here.forage_dc(scene) if (here := scene.find(Located)) else None
    return of_terrain if own is None else own


def _plain_d20(member: Member, purpose: str, label: str, bonus: int, dc: int, scene: Scene) -> tuple[bool, str]:
    total = scene.dice.roll(purpose, 1, 20, who=member.id, bonus=bonus, target=dc, label=label).total
    return total >= dc, f"{total} against DC {dc}"
