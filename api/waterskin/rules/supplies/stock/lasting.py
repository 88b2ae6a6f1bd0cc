"""How many days a stock's food and water will last."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Set

from waterskin.rules.amounts import ONE, Amount, divide_up, per, times
from waterskin.rules.model.conditions import FREEZING_F
from waterskin.rules.model.diet import Provision, Resource
from waterskin.rules.model.member import Member
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene
from waterskin.rules.supplies.stock.line import Line
from waterskin.rules.supplies.stock.sources import Sharing, Source, eaters, sources, sources_of

ById = dict[str, Amount]
Pools = dict[tuple[str, ...] | None, Amount]  # by who may draw them, and under None what anybody may


def days_left(lines: list[Line], sharing: Sharing, wanted: Provision, uses: ById, scene: Scene) -> Amount | None:
    """Days until one of those in `uses` goes short, leaving out what will spoil before it can be eaten."""
    if not uses:
        return None
    resource: Resource = "water" if wanted == "water" else "food"
    grazers, asked = scene.grazers(), uses
    if grazers and resource == "food":
        # A line may be for a rider and their horse, so each side's days depend on what the other uses.
        uses = scene.whole_day().uses["fodder" if wanted == "food" else "food"] | asked
    owed = _yet_to_draw(uses, resource, scene) if scene.hour % HOURS_IN_A_DAY else {}
    found = sources_of(resource, lines, scene)
    if grazers and grazers.issuperset(uses):
        # Only animals want any, so food and nourishing drink count only where they are for them.
        found = [source for source in found if not source.worth.food or source.line.only_for is not None]
    pools = _pools(found, sharing, grazers, uses, owed, scene)
    if resource == "food" and not grazers.isdisjoint(uses):
        theirs = _take_grazers_part(pools, grazers, uses)
        if wanted == "fodder":
            pools = _pools_of_fodder(lines, asked, scene)
            for only, part in theirs.items():
                pools[only] = pools.get(only, 0) + part
        return _until_first_shortage(pools, asked, owed)
    days = _until_first_shortage(pools, uses, owed)
    if resource == "water" and scene.diet.salt_share and pools:
        salt = sum(source.holds for source in sources(lines, "salt-water", scene))
        return min(per(days, ONE - scene.diet.salt_share), days + per(salt, sum(uses.values())))
    return days


def who_is_out(
    lines: list[Line], sharing: Sharing, wanted: Provision, scene: Scene
) -> tuple[list[Member], Amount] | None:
    grazers = scene.grazers()
    found = sources_of("water" if wanted == "water" else "food", lines, scene)
    reached: set[str] = set()
    found += sources(lines, "fodder", scene) if wanted == "fodder" else []
    for only, value in {(eaters(source, sharing, scene.animals()), source.worth) for source in found}:
        if value.fodder:
            reached.update(grazers if only is None else grazers.intersection(only))
        elif only is None:
            reached.update(each.id for each in scene.members if not (each.grazes and value.food))
        else:
            reached.update(only)
    uses = scene.whole_day().uses[wanted]
    out = [each for each in scene.members if each.id in uses and each.id not in reached]
    others = {each: use for each, use in uses.items() if each in reached}
    days = days_left(lines, sharing, wanted, others, scene) if out else None
    return (out, days) if days else None


def _yet_to_draw(uses: ById, resource: Resource, scene: Scene) -> ById:
    """What is still to be drawn for the day that has begun, as by somebody who joined at noon."""
    owed = {}
    for member in scene.members:
        if use := uses.get(member.id):
            had = member.today.food.taken if resource == "food" else member.today.water.taken
            if member.grazes and resource == "food":
                had = max(had - scene.daily_need(member).grazed, 0)
            if had < use:
                owed[member.id] = use - had
    return owed


def _pools(found: list[Source], sharing: Sharing, grazers: Set[str], uses: ById, owed: ById, scene: Scene) -> Pools:
    """What can be put to use before it spoils."""
    pools: Pools = {}
    animals = scene.animals()
    tables: dict[object, tuple[Amount, Amount]] = {}  # what those who share a lot use in a day, and have yet to draw
    for source in found:
        only, holds, spoils_at = eaters(source, sharing, animals), source.holds, source.lot.spoils_at
        so_far = pools.get(only, 0)
        if source.line.fades:
            holds = times(holds, _mean_need(uses.keys() - grazers if only is None else only, scene))
        if spoils_at is not None and scene.conditions.temperature_f > FREEZING_F:
            meals = divide_up(spoils_at, HOURS_IN_A_DAY) - divide_up(scene.hour, HOURS_IN_A_DAY)
            if (key := (only, bool(source.worth.food))) not in tables:
                table = uses.keys() - grazers if only is None and grazers and source.worth.food else only
                tables[key] = _sum_for(table, uses), _sum_for(table, owed)
            use, today = tables[key]
            holds = min(holds, max(use * meals + today - so_far, 0))
        pools[only] = so_far + holds
    return pools


def _mean_need(ids: Collection[str], scene: Scene) -> Amount:
    """What a goodberry is worth to these members, since it feeds any of them for a day."""
    needs = [scene.need_today(each, "food") for each in scene.living() if each.id in ids]
    return sum(needs) // len(needs) if needs else ONE


def _sum_for(ids: Iterable[str] | None, amounts: ById) -> Amount:
    """With None, it is for everybody."""
    return sum(amounts.values() if ids is None else [amounts.get(each, 0) for each in ids])


def _pools_of_fodder(lines: list[Line], uses: ById, scene: Scene) -> Pools:
    """Fodder in rations: a day of it is worth the mean need of the animals that share it."""
    days_used = {
        each.id: per(uses[each.id], scene.need_today(each, "food")) for each in scene.members if each.id in uses
    }
    pools = _pools(sources(lines, "fodder", scene), "even", set(), days_used, {}, scene)
    for only, days in pools.items():
        table = [each for each in uses if only is None or each in only]
        pools[only] = days * sum(uses[each] for each in table) // (sum(days_used[each] for each in table) or 1)
    return pools


def _take_grazers_part(food: Pools, grazers: frozenset[str], uses: ById) -> Pools:
    """Takes out of the food what is for those who graze. A line that is for others too is divided by their use."""
    parts: Pools = {}
    for only, holds in food.items():
        if only and (theirs := _sum_for(grazers.intersection(only), uses)):
            parts[only] = holds * theirs // _sum_for(only, uses)
            food[only] = holds - parts[only]
    return parts


def _until_first_shortage(pools: Pools, uses: ById, owed: ById) -> Amount:
    """Finds the group that runs out first, adding members from the worst provided up. Fodder is no help to riders."""
    if not owed and pools.keys() <= {None}:
        return per(pools.get(None, 0), sum(uses.values()))
    kept = dict(pools)
    reach = kept.pop(None, 0)
    theirs: defaultdict[str, list[tuple[str, ...]]] = defaultdict(list)
    for only in kept:
        for each in only or ():
            theirs[each].append(only or ())
    use, lasts = 0, []
    for each in sorted(
        uses, key=lambda each: per(sum(kept[only] for only in theirs[each]) - owed.get(each, 0), uses[each])
    ):
        reach += sum(kept.pop(only, 0) for only in theirs[each]) - owed.get(each, 0)
        use += uses[each]
        lasts.append(per(reach, use))
    return max(min(lasts), 0)
