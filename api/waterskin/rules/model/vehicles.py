"""What a party may ride in or on. The ships' speeds are those of the 5.2.1 SRD, and the other figures are ours."""

from typing import Annotated, Literal

from msgspec import Meta

from waterskin.rules.input.fields import Input, Name, Quantity, aliases
from waterskin.rules.input.form import Form

ALL_DAY = 24


class Vehicle(Input, kw_only=True):
    """A vehicle of the table's own."""

    name: Name
    miles_per_hour: Annotated[
        Annotated[float, Meta(gt=0, le=1000)] | None, Meta(description="The party's pace, if absent.")
    ] = None
    hours: Annotated[int, Meta(ge=1, le=ALL_DAY, description="Of each day. Within them nobody is forced to march.")] = 8
    sheltered: Annotated[bool, Meta(description="Those aboard aren't exposed, and make no camp.")] = False
    carries_lb: Annotated[Quantity | None, Meta(description="Besides its riders. No limit, if absent.")] = None
    goes_on: Annotated[
        Literal["land", "water", "air"],
        Meta(description="Only what goes on land is slowed by it. A whole route's boat is used only on water."),
    ] = "land"
    sails: Annotated[bool, Meta(description="It goes by the wind.")] = False
    needs_animal: Annotated[bool, Meta(description="With no living animal, the party walks.")] = False

    form = Form(
        labels={"miles_per_hour": "Miles an hour", "hours": "Hours a day", "carries_lb": "Carries, lb"},
        rare=("goes_on", "sails", "needs_animal"),
    )

    @property
    def keeps_own_speed(self) -> bool:
        """A boat or an airship has no pace to choose."""
        return self.goes_on != "land" and self.miles_per_hour is not None

    @property
    def phrase(self) -> str:
        """`by canoe`, `on horseback` or `aboard the Gull`."""
        if self.name == "horseback":
            return "on horseback"
        if not self.name[0].isupper() and not self.name.startswith("the "):
            return f"by {self.name}"
        return f"{'aboard' if self.sheltered else 'by'} {self.name}"


def _ship(name: str, miles_per_hour: float, *, sails: bool = False) -> Vehicle:
    return Vehicle(
        name=name, miles_per_hour=miles_per_hour, hours=ALL_DAY, sheltered=True, goes_on="water", sails=sails
    )


DOG_SLED = Vehicle(name="dog sled", miles_per_hour=4, needs_animal=True)
VEHICLES: dict[str, Vehicle] = {
    "canoe": Vehicle(name="canoe", miles_per_hour=2, goes_on="water"),
    "rowboat": Vehicle(name="rowboat", miles_per_hour=1.5, goes_on="water"),
    "keelboat": _ship("keelboat", 1),
    "sailing-ship": _ship("sailing ship", 2, sails=True),
    "longship": _ship("longship", 3, sails=True),
    "galley": _ship("galley", 4),
    "airship": Vehicle(name="airship", miles_per_hour=8, hours=ALL_DAY, sheltered=True, goes_on="air"),
    "dog-sled": DOG_SLED,
    "wagon": Vehicle(name="wagon", needs_animal=True),
    "horseback": Vehicle(name="horseback", needs_animal=True),
}

VehicleName = Annotated[
    Literal[
        "foot", "canoe", "rowboat", "keelboat", "sailing-ship", "longship", "galley", "airship",
        "dog-sled", "wagon", "horseback",
    ],
    aliases(
        dict.fromkeys(("on foot", "walk", "walking"), "foot")
        | dict.fromkeys(("ship", "sail", "sailboat"), "sailing-ship")
        | dict.fromkeys(("boat", "rowing boat"), "rowboat")
        | dict.fromkeys(("sled", "sledge", "dog sledge"), "dog-sled")
        | dict.fromkeys(("cart", "waggon", "carriage"), "wagon")
        | dict.fromkeys(("horse", "on horseback", "mount", "mounted", "riding", "camel", "pony"), "horseback")
        | {"kayak": "canoe", "barge": "keelboat"}
    ),
]  # fmt: skip
By = VehicleName | Vehicle | None


def vehicle_of(by: By) -> Vehicle | None:
    """Those who go on foot have none."""
    return VEHICLES.get(by) if isinstance(by, str) else by
