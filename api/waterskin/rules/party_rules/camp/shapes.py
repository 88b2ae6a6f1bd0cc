"""A camp as users send it and read it, and a night as it is stored."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct

from waterskin.rules.input.fields import Hour, Input, ReadOnly
from waterskin.rules.input.form import Form

Fire = Literal["auto", "always", "never"]


class CampSettings(Input, kw_only=True):
    fire: Annotated[
        Fire, Meta(description="On auto it is lit if wood is free, the night is cold, or water calls for it.")
    ] = "auto"
    gathers_wood: Annotated[bool, Meta(description="Fuel is free, except on sparse or barren ground.")] = True


class CampSetup(CampSettings, kw_only=True):
    """A camp each night, with a fire and shelter. It needs no settings."""

    fire_lit: ReadOnly = UNSET
    exposed: ReadOnly = UNSET
    text: ReadOnly = UNSET

    example = {"fire": "auto"}
    form = Form(labels={"fire": "Light a fire", "gathers_wood": "The party gathers its wood"})


class CampView(Struct, kw_only=True):
    """How the party camps."""

    fire: Fire
    gathers_wood: bool
    fire_lit: Annotated[bool, Meta(description="A fire is burning now.")]
    exposed: Annotated[list[str], Meta(description="The members who are in camp now with neither fire nor shelter.")]
    text: Annotated[str, Meta(description="The present night, or the coming one as things stand. Plain text.")]


class Night(Struct, kw_only=True):
    """One stay in camp. For a party that marches by night, it runs on through the day."""

    began: Hour
    until: int
    sheltered: bool = False  # It began under a roof, or before the party camped, so it takes no fire.
    fire: bool = False
    for_water: bool = False  # When it began, the party needed a fire to melt or boil its water.
    heated: Literal["snow", "foul"] | None = None  # what the fire turned into clean water
    told_of_harm: bool = False
