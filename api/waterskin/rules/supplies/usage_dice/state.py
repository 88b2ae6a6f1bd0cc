"""The usage dice that a party holds, and the ladder on which they step."""

from bisect import bisect_right

from msgspec import Struct, field

from waterskin.rules.amounts import ONE, Amount
from waterskin.rules.input.fields import Id
from waterskin.rules.model.diet import Resource
from waterskin.rules.model.member import Member
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.supplies import Supplies
from waterskin.rules.supplies.usage_dice.shapes import GONE, LADDER, Sides, Smallest, StepsDownOn


class Pair(Struct):
    """A die for food and one for water."""

    sides: dict[Resource, Sides] = {}  # One that is left out is gone.
    drawn_on: list[Resource] = []  # today, in the order of `RESOURCES`, so that they are rolled at its end

    def __getitem__(self, resource: Resource) -> Sides:
        return self.sides.get(resource, 0)


class Rounding(Struct, frozen=True):
    """The days for one member that a merge gained or lost by rounding. It counts for as long as the die is the same."""

    die: Sides
    days_lost: Amount


def say(sides: int) -> str:
    return f"a d{sides}" if sides else "gone"


class UsageDiceState(Supplies):
    """What is stored of usage dice. It stands apart from `UsageDice` so that their action can import it."""

    common: Pair = field(default_factory=Pair)  # With `each_member`, it is only what a newcomer brings.
    own: dict[Id, Pair] = {}  # A member is given theirs when it first changes.
    each_member: bool = False
    steps_down_on: StepsDownOn = 2
    smallest: Smallest = 4
    rounding: dict[Resource, Rounding] = {}

    def held_by(self, member: Member) -> Pair:
        """To be read, not changed."""
        return self.own.get(member.id, self.common)

    def pair_of(self, member: Member) -> Pair:
        """The pair that the member draws on."""
        if self.each_member and member.id not in self.own:
            self.own[member.id] = Pair(self.common.sides.copy())
        return self.held_by(member)

    def days_rounded_off(self, resource: Resource) -> Amount:
        rounding = self.rounding.get(resource)
        return rounding.days_lost if rounding and rounding.die == self.common[resource] else 0

    def ladder(self) -> list[Sides]:
        return [sides for sides in LADDER if sides == GONE or sides >= self.smallest]

    def checked(self, sides: Sides, at: str) -> Sides:
        if sides not in self.ladder():
            raise NotAllowed(f"`{at}`: the smallest die is a d{self.smallest}. Give that or a larger one, or 0.")
        return sides

    def stepped(self, sides: Sides, steps: int) -> Sides:
        ladder = self.ladder()
        return ladder[min(max(bisect_right(ladder, sides) - 1 + steps, 0), len(ladder) - 1)]

    def mean_days(self, sides: Sides) -> Amount:
        """Each die on the way down lasts its sides over the faces that step it down."""
        return sum(each for each in self.ladder() if each <= sides) * ONE // self.steps_down_on
