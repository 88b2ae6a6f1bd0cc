"""A party as it is kept."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Generic

from msgspec import Meta, Struct, field
from typing_extensions import TypeVar

from waterskin.rules.input.fields import MOST_MEMBERS, Hour, Name, Seed
from waterskin.rules.model.conditions import Inches, Overrides
from waterskin.rules.model.diet import Provision
from waterskin.rules.model.measures import Units
from waterskin.rules.model.member import BodyT, Member, StatsT
from waterskin.rules.registry import PARTY_RULES
from waterskin.rules.seam.attachments import Attachments
from waterskin.rules.seam.party_rule import PartyRule
from waterskin.rules.seam.ruleset import OptionsT
from waterskin.rules.seam.supplies import Supplies

SuppliesT = TypeVar("SuppliesT", bound=Supplies, default=Supplies)

# It rises with each release that adds a stored field, which an older reader would drop. See `migrations.py`.
FORMAT = 3

if TYPE_CHECKING:
    AnyPartyRule = PartyRule
else:
    AnyPartyRule = reduce(or_, PARTY_RULES.values())


class GrantsUsed(Struct):
    """The actions that a member's own token may take once a day, and took on that day."""

    day: int
    actions: list[str]


class Party(Struct, Generic[StatsT, BodyT, OptionsT, SuppliesT], kw_only=True):
    """Everything that decides what happens next. Make one with `read_party`, and change it with `apply`."""

    format: Annotated[int, Meta(ge=1)] = FORMAT
    name: Name
    ruleset: str
    options: OptionsT
    seed: Seed
    hour: Hour
    supplies: SuppliesT
    conditions: Overrides = field(default_factory=Overrides)
    members: Annotated[list[Member[StatsT, BodyT]], Meta(max_length=MOST_MEMBERS)] = []
    roster: list[str] = []  # While some are away in another group: everybody's id, in order.
    thrown: dict[str, int] = {}  # the dice's count of throws in this hour
    thawed: bool = False  # some hour of today was above freezing
    # So that each shortage, and each warning of one, is told once.
    out_of: list[Provision] = []
    low_on: list[Provision] = []
    sync_sequence: Annotated[int, Meta(ge=0, lt=2**53)] = 0  # of the latest sync that had one
    rain_today: Inches = 0  # the most that was in force in any hour of today
    wind_by_hand: bool = False  # The lasting wind was chosen, and isn't only the default calm.
    units: Units = "imperial"
    party_rules: list[AnyPartyRule] = []  # those that are on, in the registry's order
    turned_off: list[AnyPartyRule] = []  # kept for what they bring back when turned on, as the weather does its pins
    sheltered: bool = False  # It was split off under conditions of its own, which the world's weather leaves alone.
    grants_used: dict[str, GrantsUsed] = {}  # by the member's id
    attachments: Attachments = {}  # the large values that its rules name by hash
    untold: list[str] = []  # What a migration changed. The next change tells it in the journal.
