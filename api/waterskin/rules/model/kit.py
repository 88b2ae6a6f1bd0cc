"""What a party packs for a journey, in terms that every kind of supplies can turn into its own."""

from msgspec import Struct

from waterskin.rules.amounts import Amount


class Kit(Struct, frozen=True):
    """Supplies that aren't itemised go by the days alone."""

    days: int  # that the food should last
    rations: Amount
    pints: Amount
    container: str  # the unit that the water is carried in, such as `barrel`
    fodder: int  # in days of one animal's food
    gear: dict[str, int]  # by the catalogue's ids
