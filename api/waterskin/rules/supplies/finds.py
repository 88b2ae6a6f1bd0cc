"""Food that was foraged or hunted, as supplies that count in days must see it."""

from msgspec import structs

from waterskin.rules.model.diet import Gain
from waterskin.rules.seam.scene import Scene


def whole_days_in(gain: Gain, scene: Scene) -> tuple[int, Gain | None]:
    """For how many whole days it feeds the party's people, and what is left over. Water and conjured food make none."""
    a_day = sum(scene.daily_need(member).food for member in scene.living() if not member.grazes)
    if gain.item == "water" or gain.conjured or not a_day:
        return 0, gain
    days, rest = divmod(gain.quantity if gain.item == "ration" else scene.diet.rations_in(gain.quantity), a_day)
    if not days:
        return 0, gain
    return days, structs.replace(gain, name="The rest of the food", item="ration", quantity=rest) if rest else None
