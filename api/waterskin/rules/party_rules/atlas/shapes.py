"""An atlas as users send it and read it."""

from typing import TYPE_CHECKING, Annotated

from msgspec import UNSET, Meta, Struct, defstruct, field, structs

from waterskin.rules.input.fields import Input, Name, ReadOnly
from waterskin.rules.input.form import Form
from waterskin.rules.party_rules.legs import GROUND_FIELDS, LENGTHS, MOST_LEGS, Leg

MOST_REGIONS = 100
MOST_PLACES = 200
MOST_LEGS_IN_ALL = 2000

Secret = Annotated[bool, Meta(description="Players don't see it until the party has reached it.")]

if TYPE_CHECKING:
    _LegsGround = Leg
else:
    # These are a leg's own fields, so whatever a leg gains, regions and places have too.
    _LegsGround = defstruct(
        "_LegsGround",
        [
            ("name", Name),
            *(
                (each.name, each.type, field(default=each.default, default_factory=each.default_factory))
                if each.name not in ("land", "road")
                else (each.name, each.type, UNSET)
                for each in structs.fields(Leg)
                if each.name in GROUND_FIELDS
            ),
        ],
        bases=(Input,),
        kw_only=True,
    )


class _Named(_LegsGround, kw_only=True, omit_defaults=True):
    name: Name
    secret: Secret = False

    schema_rules = {
        "not": {
            "required": ["navigation_dc", "lost_chance"],
            "properties": {"navigation_dc": {"type": "number"}, "lost_chance": {"type": "number"}},
        }
    }
    form = Form(
        labels={name: label for name, label in Leg.form.labels.items() if name in GROUND_FIELDS},
        rare=(*(name for name in Leg.form.rare if name in GROUND_FIELDS), "secret"),
    )

    def __post_init__(self) -> None:
        self.name, leg = self.name.strip(), self.as_leg()
        self.land, self.road = leg.land, leg.road

    def as_leg(self) -> Leg:
        """It has no length yet."""
        ground = {name: getattr(self, name) for name in GROUND_FIELDS}
        return Leg(name=self.name, region=getattr(self, "region", None), **ground)


class Region(_Named, kw_only=True):
    """A leg without a length, under a name. A leg that names it takes its fields."""


class Place(_Named, kw_only=True):
    """Somewhere that the party can stay. Passing through it counts as passing its water."""

    region: Annotated[Name | None, Meta(description="It takes from there the fields that it doesn't give.")] = None


class WayLeg(Leg, kw_only=True, omit_defaults=True):
    """A stretch of a way. Give one of `miles`, `km`, `hexes` and `days`."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if all(getattr(self, name) is None for name in LENGTHS):
            raise ValueError("give its length, in one of `miles`, `km`, `hexes` and `days`")
        if self.place:
            raise ValueError("a way can't pass a `place`. End it there, and begin another")


class Way(Input, kw_only=True, omit_defaults=True):
    """The legs that join two places."""

    name: Annotated[Name | None, Meta(description="Such as `the river`. It tells apart two ways to one place.")] = None
    start: Name = field(name="from")
    to: Name
    legs: Annotated[list[WayLeg], Meta(min_length=1, max_length=MOST_LEGS - 2)]
    one_way: Annotated[bool, Meta(description="It can't be travelled backwards.")] = False
    secret: Secret = False

    form = Form(rare=("one_way", "secret"))


class WholeAtlas(Input, kw_only=True):
    """What is on the table's map. Its ways may have 2,000 legs in all."""

    regions: Annotated[list[Region], Meta(max_length=MOST_REGIONS)] = []
    places: Annotated[list[Place], Meta(max_length=MOST_PLACES)] = []
    ways: Annotated[list[Way], Meta(max_length=MOST_LEGS_IN_ALL)] = []


class AtlasSetup(WholeAtlas, kw_only=True):
    """The regions, places and ways of the table's map. Its ways may have 2,000 legs in all."""

    hash: ReadOnly = UNSET
    region_names: ReadOnly = UNSET
    place_names: ReadOnly = UNSET

    example = {
        "regions": [{"name": "Deep jungle", "land": "jungle"}],
        "places": [
            {"name": "Port", "land": "town"},
            {"name": "The well", "land": "desert", "conditions": {"water_at_hand": True}},
        ],
        "ways": [
            {
                "from": "Port",
                "to": "The well",
                "legs": [{"miles": 30, "region": "Deep jungle"}, {"miles": 12, "land": "desert"}],
            }
        ],
    }


class AtlasView(Struct, frozen=True):
    """An atlas in brief. The whole has an address of its own."""

    hash: Annotated[str, Meta(description="It changes when the atlas does, so read the whole again only then.")]
    region_names: tuple[str, ...]
    place_names: tuple[str, ...]
