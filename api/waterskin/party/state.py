"""A party as it is kept."""

from typing import Annotated, Any, Generic

from msgspec import Meta, Struct, field
from typing_extensions import TypeVar

from waterskin.rules.input.fields import MOST_MEMBERS, Hour, Name, Seed
from waterskin.rules.model.conditions import DEFAULTS, Overrides
from waterskin.rules.model.dice import Dice
from waterskin.rules.model.diet import Resource
from waterskin.rules.model.member import BodyT, Member, StatsT
from waterskin.rules.registry import RULESETS
from waterskin.rules.seam.ruleset import OptionsT
from waterskin.rules.seam.scene import Scene
from waterskin.rules.seam.supplies import Supplies

SuppliesT = TypeVar("SuppliesT", bound=Supplies, default=Supplies)

FORMAT = 1


class Party(Struct, Generic[StatsT, BodyT, OptionsT, SuppliesT], kw_only=True):
    """Everything that decides what happens next. Make one with `read_party`, and change it with `apply`."""

    format: int = FORMAT
    name: Name
    ruleset: str
    options: OptionsT
    seed: Seed
    hour: Hour
    supplies: SuppliesT
    conditions: Overrides = field(default_factory=Overrides)
    members: Annotated[list[Member[StatsT, BodyT]], Meta(max_length=MOST_MEMBERS)] = []
    thrown: dict[str, int] = {}  # the dice's count of throws in this hour
    thawed: bool = False  # some hour of today was above freezing
    # So that each shortage, and each warning of one, is told once.
    out_of: list[Resource] = []
    low_on: list[Resource] = []
    sync_sequence: Annotated[int, Meta(ge=0, lt=2**53)] = 0  # of the latest sync that had one


class PartyScene(Scene):
    """The scene, with the party behind it, for the clock and the actions that every party has."""

    def __init__(self, party: Party) -> None:
        rules = RULESETS[party.ruleset](party.options)
        dice = Dice(party.seed, party, party.thrown)
        super().__init__(rules, party.supplies, party.members, party.conditions.over(DEFAULTS), dice, party)
        self.party = party
        self.tells_days = True  # A forecast turns this off, having no use for each day's report.
        self.drawn = False  # Everybody has drawn, and nothing has changed since, so drawing again would find nothing.

    @staticmethod
    def of(scene: Scene) -> "PartyScene":
        assert isinstance(scene, PartyScene), "`apply` plays every action in a PartyScene"
        return scene

    def refresh(self) -> None:
        super().refresh()
        self.drawn = False
        self.conditions = self.party.conditions.over(DEFAULTS)

    def provide(self, lacking: list[Member]) -> None:
        self.supplies.provide(lacking, self)

    def move_to(self, hour: int) -> None:
        self.party.hour = hour
        self.party.thrown.clear()

    def review_all(self) -> None:
        """Nobody is left alive in a state that the party's rules and options call fatal."""
        for member in self.living():
            self.rules.review(member, self)

    def set_options(self, options: Any) -> None:
        self.party.options = options
        self.rules = type(self.rules)(options)
        self.diet = self.rules.diet()
        self.refresh()
