"""A plan's steps taken without any time passing, to learn what route and calendar they leave the party with."""

from collections.abc import Collection, Iterable
from typing import Any

from msgspec import structs

from waterskin.party.actions import Advance
from waterskin.party.engine import PlayScene
from waterskin.party.state import Party
from waterskin.party.storage import copy
from waterskin.rules.refusal import Refusal
from waterskin.rules.registry import PARTY_RULES
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.scene import Scene


class Rehearsal(PlayScene):
    """A copy of the party after the steps. No party can have its seed, so it gives no roll away."""

    def __init__(self, party: Party, steps: Iterable[Action]) -> None:
        super().__init__(copy(structs.replace(party, seed=0, thrown={})))
        self.dice.seed = -1
        self.refusals: dict[int, Refusal] = {}  # by the step's index
        for index, step in enumerate(steps):
            if not isinstance(step, Advance) and (refusal := self.try_to_play(step)):
                self.refusals[index] = refusal

    def pass_time(self, last_hour: int, stop_on: Collection[str]) -> None:
        pass

    def date_of(self, hour: int) -> str | None:
        """The date of the hour that ends then."""
        now = self.hour
        self.move_to(max(hour - 1, 0))
        date = read_back(self, "date")
        self.move_to(now)
        return date.text if date else None


def read_back(scene: Scene, field: str) -> Any:
    """One of the fields that the party's rules add to a party as it is read."""
    (rule,) = [rule for rule in PARTY_RULES.values() if field in rule.view_fields]
    return rule.show(scene, "gm").get(field)
