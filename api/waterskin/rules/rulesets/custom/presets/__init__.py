"""The house rules that ship with Waterskin. Each is a JSON file here, which a game master can also load and edit."""

from importlib.resources import files
from typing import Literal, get_args

import msgspec
from msgspec import Struct

from waterskin.rules.rulesets.custom.shapes import HouseRule

PresetId = Literal["starter", "wwn", "d20", "cairn"]


class Preset(Struct, forbid_unknown_fields=True):
    """A house rule to start from."""

    description: str
    licence: str  # of its source, whom the rule's own `credit` names
    rule: HouseRule


# The files are part of the package, and are read once with its code, so playing a party still touches nothing outside.
_FILES = {name: (files(__name__) / f"{name}.json").read_bytes() for name in get_args(PresetId)}
PRESET_IDS: tuple[PresetId, ...] = tuple(_FILES)


def preset(name: PresetId) -> Preset:
    """A copy, which the caller may keep."""
    return msgspec.json.decode(_FILES[name], type=Preset)
