"""What a game master would try. Each function offers its remedy only to a party that it could suit."""

from waterskin.party.forecasting.rehearsal import read_back
from waterskin.party.scene import PartyScene
from waterskin.party.state import Party
from waterskin.rules.amounts import divide_up
from waterskin.rules.model.companies import head_count, names_of
from waterskin.rules.model.kinds import KINDS
from waterskin.rules.model.member import Member
from waterskin.rules.model.remedy import Remedy
from waterskin.rules.model.vehicles import DOG_SLED
from waterskin.rules.phrases import capitalised, counted, listed
from waterskin.rules.seam.outfit import SLEEP_IN_A_TENT, TENT, WINTER_CLOTHES, equipped, wears_winter_clothes
from waterskin.rules.seam.party_rule_protocols import Camping, Rides, Travel
from waterskin.rules.seam.ruleset_protocols import Weathering
from waterskin.rules.seam.scene import HOURS_IN_A_DAY
from waterskin.rules.seam.supplies_protocols import Itemised

PACK_ANIMALS = {"camel": "Camels", "mule": "Mules", "horse": "Horses", "pony": "Ponies", "ox": "Oxen", "dog": "Dogs"}
CAMEL_WEATHER_F = 95
DAY_MARCH = range(4, 16)  # the hours at which one may begin
NIGHT_MARCH = 20
USUAL_HOURS = 8
TURN_BACK = Remedy("turn back", [{"type": "turn-back"}])


def is_in_the_wilds(party: Party) -> bool:
    """Nothing can be bought away from towns, unless the party is in settled land."""
    scene = PartyScene(party)
    travel = scene.find(Travel)
    return travel is not None and travel.is_afield() and scene.conditions.terrain != "settled"


def cures(scene: PartyScene, *, can_buy: bool) -> list[Remedy]:
    """For those who come to harm however much they have to eat and drink. The least trouble comes first."""
    gear = (winter_clothes, tents) if can_buy else ()
    tried = *gear, campfires, full_rations, shorter_marches, easier_pace, night_marches
    return [remedy for each in tried if (remedy := each(scene))]


def savings(scene: PartyScene, days: int, *, can_buy: bool) -> list[list[Remedy]]:
    """Ways to need less on a journey of so many days. A party can take one from each list."""
    travel = scene.find(Travel)
    ways = [*(travel.ways_onward(scene) if travel else []), *([] if can_buy else [TURN_BACK])]
    others = faster_pace(scene), night_marches(scene), half_rations(scene, days)
    return [ways, *([remedy] for remedy in others if remedy)]


def winter_clothes(scene: PartyScene) -> Remedy | None:
    rules = scene.rules
    if not (isinstance(rules, Weathering) and isinstance(scene.supplies, Itemised)):
        return None
    cold = [
        each for each in scene.people() if rules.needs_winter_clothes(each) and not wears_winter_clothes(each, scene)
    ]
    text = f"get {counted(len(cold), 'set')} of winter clothes"
    return _gear(text, WINTER_CLOTHES, len(cold), _lacking(cold, "winter clothes", "no winter clothes", scene))


def tents(scene: PartyScene) -> Remedy | None:
    if not scene.find(Camping):
        return None
    tented = equipped(TENT, scene.people(), scene, places=SLEEP_IN_A_TENT)
    outside = [each for each in scene.people() if each.id not in tented]
    count = divide_up(len(outside), SLEEP_IN_A_TENT)
    return _gear(f"get {counted(count, 'tent')}", TENT, count, _lacking(outside, "a tent", "no tent", scene))


def campfires(scene: PartyScene) -> Remedy | None:
    if not ((camp := read_back(scene, "camp")) and camp.fire == "never"):
        return None
    step = {"type": "set-camp", "camp": {"fire": "auto"}}
    return Remedy("light a fire in camp", [step], "The party never lights a fire.")


def full_rations(scene: PartyScene) -> Remedy | None:
    own = scene.party.conditions.values()
    if not (cut := [name for name in ("food_ration", "water_ration") if own.get(name, 1) < 1]):
        return None
    step = {"type": "set-conditions", "conditions": dict.fromkeys(cut, 1)}
    return Remedy("go back to full rations", [step], "The party is on short rations.")


def half_rations(scene: PartyScene, days: int) -> Remedy | None:
    """Supplies that aren't itemised give a whole day's food or none."""
    if not isinstance(scene.supplies, Itemised) or scene.conditions.food_ration <= 0.5:
        return None
    step = {"type": "set-conditions", "conditions": {"food_ration": 0.5}, "for_hours": days * HOURS_IN_A_DAY}
    return Remedy(f"eat half rations for {counted(days, 'day')}", [step])


def shorter_marches(scene: PartyScene) -> Remedy | None:
    if not (route := read_back(scene, "route")) or route.usual_hours or route.hours <= USUAL_HOURS:
        return None
    return _on_the_road("give up the forced march", {"hours": None}, f"The party marches {route.hours} hours a day.")


def easier_pace(scene: PartyScene) -> Remedy | None:
    if not (route := read_back(scene, "route")) or route.pace != "fast":
        return None
    return _on_the_road("slow to a normal pace", {"pace": "normal"}, "The party keeps a fast pace.")


def faster_pace(scene: PartyScene) -> Remedy | None:
    if not (route := read_back(scene, "route")) or route.pace == "fast":
        return None
    pace = "normal" if route.pace == "slow" else "fast"
    return _on_the_road(f"travel at a {pace} pace", {"pace": pace})


def night_marches(scene: PartyScene) -> Remedy | None:
    """It is for the desert, and not for wherever a night happens to be a little kinder."""
    if not (route := read_back(scene, "route")) or route.sets_out_at not in DAY_MARCH or not _is_desert(scene):
        return None
    return _on_the_road("travel by night", {"sets_out_at": NIGHT_MARCH}, "The party marches in the heat of the day.")


def pack_animal(scene: PartyScene) -> str | None:
    """The kind that suits the land. None can be taken over water or through the air."""
    route, rides = read_back(scene, "route"), scene.find(Rides)
    ahead, vehicles = route.ahead if route else [], rides.vehicles_ahead(scene) if rides else []
    if any(leg.land == "water" for leg in ahead) or any(each and each.goes_on != "land" for each in vehicles):
        return None
    if _is_desert(scene):
        return "camel"
    if DOG_SLED in vehicles:
        return "dog"
    own = {member.kind for member in scene.living()}
    return next((kind for kind in PACK_ANIMALS if kind in own and KINDS[kind].grazes), "mule")


def most_pack_animals(scene: PartyScene) -> int:
    """A few more than there are hands to lead them, and for an army a baggage train. It counts those that it has."""
    people = len(scene.people())
    return min(2 * people, 10 + people // 4) - sum(member.kind in PACK_ANIMALS for member in scene.living())


def pack_animals(kind: str, count: int, scene: PartyScene) -> Remedy:
    company, names = PACK_ANIMALS[kind], {member.name for member in scene.members}
    member = {"name": company, "kind": kind, "count": count}
    has_some = any(each.kind == kind for each in scene.living())
    if count > 1:
        figure, noun = head_count(count, company).split()
        return Remedy(f"take {figure}{' more' * has_some} {noun}", [{"type": "add-member", "member": member}])
    numbered = (f"{kind.capitalize()} {number}" for number in range(1, len(names) + 2))
    name = next(each for each in numbered if each not in names) if has_some else kind.capitalize()
    article = "another" if has_some else "an" if kind == "ox" else "a"
    member = {"name": name, "kind": kind, "company": company}
    return Remedy(f"take {article} {kind}", [{"type": "add-member", "member": member}])


def _is_desert(scene: PartyScene) -> bool:
    route = read_back(scene, "route")
    lands = {leg.land for leg in route.ahead} if route else set()
    scorching = scene.conditions.temperature_f >= CAMEL_WEATHER_F and lands.isdisjoint(("jungle", "swamp", "forest"))
    return "desert" in lands or scorching


def _on_the_road(text: str, change: dict[str, object], oversight: str = "") -> Remedy:
    return Remedy(text, [{"type": "set-route", "route": change}], oversight)


def _gear(text: str, item: str, count: int, oversight: str) -> Remedy | None:
    step = {"type": "add-stock", "items": [{"item": item, "quantity": count}], "top_up": True}
    return Remedy(text, [step], oversight) if count else None


def _lacking(members: list[Member], thing: str, none: str, scene: PartyScene) -> str:
    if len(members) == len(scene.people()) > 1:
        return f"Nobody has {thing}."
    names = capitalised(listed(names_of(members, scene.members), most=4))
    return f"{names} {'has' if len(members) == 1 else 'have'} {none}."
