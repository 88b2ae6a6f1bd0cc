"""How many days a stock will last."""

from collections import defaultdict

from waterskin.rules.amounts import ONE, Amount, divide_up, per
from waterskin.rules.model.conditions import FREEZING_F
from waterskin.rules.model.diet import Resource
from waterskin.rules.seam.scene import Scene
from waterskin.rules.supplies.stock.drawing import Sharing, eaters, sources
from waterskin.rules.supplies.stock.line import Line


def days_left(lines: list[Line], sharing: Sharing, resource: Resource, scene: Scene) -> Amount | None:
    """Days until somebody goes short at today's use, leaving out what will spoil before it can be eaten."""
    uses = {each.id: use for each in scene.members if each.alive and (use := scene.daily_use(each, resource))}
    if not uses:
        return None
    if not (pools := _pools(lines, sharing, resource, uses, scene)):
        return 0
    common = pools.pop(None, 0)
    days = _until_first_shortage(common, pools, uses) if pools else per(common, sum(uses.values()))
    if resource == "water" and scene.diet.salt_share:
        salt = sum(source.holds for source in sources(lines, "salt-water", scene.diet))
        return min(per(days, ONE - scene.diet.salt_share), days + per(salt, sum(uses.values())))
    return days


def _pools(
    lines: list[Line], sharing: Sharing, resource: Resource, uses: dict[str, Amount], scene: Scene
) -> dict[tuple[str, ...] | None, Amount]:
    """What can be put to use, by who may draw it."""
    pools: defaultdict[tuple[str, ...] | None, Amount] = defaultdict(int)
    spoiling = scene.conditions.temperature_f > FREEZING_F
    whole_use, started = sum(uses.values()), divide_up(scene.hour, 24)
    for source in sources(lines, resource, scene.diet):
        only, holds = eaters(source.line, sharing), source.holds
        if spoiling and source.lot.spoils_at is not None:
            use = whole_use if only is None else sum(uses.get(each, 0) for each in only)
            meals = divide_up(source.lot.spoils_at, 24) - started
            holds = min(holds, max(use * meals - pools[only], 0))
        pools[only] += holds
    return pools


def _until_first_shortage(
    common: Amount, kept: dict[tuple[str, ...] | None, Amount], uses: dict[str, Amount]
) -> Amount:
    """Finds the group that runs out first, adding members from the worst provided up. Fodder is no help to riders."""
    theirs: defaultdict[str, list[tuple[str, ...]]] = defaultdict(list)
    for only in kept:
        for each in only or ():
            theirs[each].append(only or ())
    reach, use, lasts = common, 0, []
    for each in sorted(uses, key=lambda each: per(sum(kept[only] for only in theirs[each]), uses[each])):
        reach += sum(kept.pop(only, 0) for only in theirs[each])
        use += uses[each]
        lasts.append(per(reach, use))
    return min(lasts)
