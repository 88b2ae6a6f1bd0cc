"""Keeping in step with a tabletop: what its sheets say, set against what they haven't seen yet."""

from typing import TYPE_CHECKING, Annotated, Any

from msgspec import UNSET, Meta, UnsetType, field, structs, to_builtins

from waterskin.party.scene import PartyScene
from waterskin.party.state import Party
from waterskin.rules.amounts import Amount, exact, shown, times
from waterskin.rules.input.fields import MOST_LINES, MOST_MEMBERS, Input, MemberRef, Name, varies
from waterskin.rules.model.diet import Meal
from waterskin.rules.model.member import (
    LOAD_FIELDS,
    Animal,
    CarriesLb,
    CarriesSlots,
    Eaten,
    Grazes,
    Member,
    OtherLoadLb,
)
from waterskin.rules.phrases import listed
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.registry import DEFAULT_SUPPLIES, RULESETS
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.scene import Scene
from waterskin.rules.seam.supplies_protocols import Itemised

if TYPE_CHECKING:
    SheetLine = Any
else:
    SheetLine = DEFAULT_SUPPLIES.sheet_line_type

Total = Annotated[int, Meta(ge=-(2**53) + 1, le=2**53 - 1)]


class SyncedMember(Input, kw_only=True):
    """A member as their sheet shows them. Whatever isn't given stays as it is."""

    id: MemberRef
    name: Name | None = None
    stats: Annotated[Any, varies("stats-patch", "Those that are as the sheet last gave them are left alone.")] = {}
    exhaustion: Annotated[
        Annotated[int, Meta(ge=0, le=100)] | None, Meta(description="The levels on the sheet, from every cause.")
    ] = None
    seen: Annotated[
        dict[str, Total] | Total,
        Meta(description="How much of `applied` the sheet has applied. A number alone is its `exhaustion`."),
    ] = 0
    eaten: Eaten = field(default_factory=Eaten)
    refunds: Annotated[
        bool, Meta(description="Whether a fall in the `rations` or `pints` of `eaten` takes that meal back.")
    ] = False
    animal: Animal | UnsetType = UNSET
    grazes: Grazes | UnsetType = UNSET
    carries_lb: CarriesLb | UnsetType = UNSET
    other_load_lb: OtherLoadLb | UnsetType = UNSET
    carries_slots: CarriesSlots | UnsetType = UNSET

    def totals(self) -> dict[str, int]:
        """The values that the sheet shows, by the name of the ruleset's running total."""
        return {} if self.exhaustion is None else {"exhaustion": self.exhaustion}


class Sync(Action, tag="sync", kw_only=True):
    """Takes in a tabletop's sheets without losing what they haven't seen yet. A repeat changes nothing."""

    owner: Annotated[
        MemberRef | None, Meta(description="Whose sheet `lines` lists. If absent, it lists every sheet.")
    ] = None
    lines: Annotated[
        Annotated[list[SheetLine], Meta(max_length=MOST_LINES)] | UnsetType,
        Meta(description="All the supplies there. Lines synced before and left out now count as gone."),
    ] = UNSET
    members: Annotated[list[SyncedMember], Meta(max_length=MOST_MEMBERS)] = []
    sequence: Annotated[
        Annotated[int, Meta(ge=1, le=2**53 - 1)] | None,
        Meta(description="For reports that may come out of order. One that isn't above the last is refused."),
    ] = None

    may_be_ordered = False
    example = {"owner": "ayla", "lines": [{"id": "ayla.rations", "item": "ration", "quantity": 10, "seen": 0}]}

    def cost(self) -> float:
        return float(sum(line.cost() for line in self.lines or ()))

    def perform(self, scene: Scene) -> None:
        owner = scene.member(self.owner).id if self.owner else None
        members = [scene.member(sheet.id) for sheet in self.members]
        if len({member.id for member in members}) < len(members):
            raise NotAllowed("`members`: somebody is listed twice. List each member once.")
        if self.sequence is not None:
            _take_turn(PartyScene.of(scene).party, self.sequence)
        if isinstance(scene.supplies, Itemised) and self.lines is not UNSET:
            scene.supplies.match_sheets(self.lines, owner, scene)
        elif self.lines:
            raise NotAllowed(f"`lines`: `{scene.supplies.info.id}` supplies have no lines. Sync only `members`.")
        for index, (member, sheet) in enumerate(zip(members, self.members, strict=True)):
            _match_member(member, sheet, f"members[{index}]", scene)
            _credit_meals(member, sheet.eaten, scene)
            if sheet.refunds:
                _take_meals_back(member, sheet.eaten, scene)


def _take_turn(party: Party, sequence: int) -> None:
    """An old report would take back what the sheets have gained since, and return what they have lost."""
    if sequence <= party.sync_sequence:
        why = "is already taken in" if sequence == party.sync_sequence else "is older than the last one taken in"
        raise NotAllowed(f"That report of the sheets {why}, so nothing has changed. Get a new one from the tabletop.")
    party.sync_sequence = sequence


def _match_member(member: Member, sheet: SyncedMember, at: str, scene: Scene) -> None:
    rules = scene.rules
    seen = sheet.seen if isinstance(sheet.seen, dict) else {"exhaustion": sheet.seen}
    if isinstance(sheet.seen, dict) and (strays := seen.keys() - {*rules.totals, *member.applied}):
        totals = ", ".join(dict.fromkeys([*rules.totals, *member.applied])) or "none"
        raise NotAllowed(f"`{at}.seen`: this ruleset keeps no total {min(strays)[:60]!r}. It keeps: {totals}.")
    before, pack_before = (
        (member.name, member.stats, member.animal, member.grazes, rules.status(member)),
        member.pack_fields(),
    )
    member.name = sheet.name or member.name
    _match_load(member, sheet)
    if sheet.stats != {}:
        _match_stats(member, sheet.stats, f"{at}.stats", scene)
    for total, on_sheet in sheet.totals().items():
        unseen = member.applied.get(total, 0) - seen.get(total, 0)
        rules.match_sheet(member, total, max(on_sheet + unseen, 0), scene)
    changed = (member.name, member.stats, member.animal, member.grazes, rules.status(member)) != before
    if changed or member.pack_fields() != pack_before:
        PartyScene.of(scene).catch_up()
        # A sheet's load changes with every arrow that is picked up.
        tell = scene.tell if changed else scene.tell_quietly
        tell("member.changed", f"The details of {member.name} are changed to match the sheet.", member)
        if member.alive:
            rules.review(member, scene)


def _match_load(member: Member, sheet: SyncedMember) -> None:
    """Only what has changed on the sheet is taken, so what the game master has set since stays."""
    last = member.sheet_load or {}
    given = {name: value for name in LOAD_FIELDS if (value := getattr(sheet, name)) is not UNSET}
    repeated = [name for name, value in given.items() if last.get(name, UNSET) == value]
    member.take_pack_fields(structs.replace(sheet, **dict.fromkeys(repeated, UNSET)))
    member.sheet_load = last | given or None


def _match_stats(member: Member, given: Any, at: str, scene: Scene) -> None:
    """As for the load. But a flag that the game master turned on outlasts a spell that shows it on the sheet too."""

    def patched(stats: Any, changes: Any) -> Any:
        return scene.rules.stats.patched(stats, changes, (each.stats_type for each in RULESETS.values()), at)

    is_first = member.sheet_stats is None
    last = member.stats if is_first else member.sheet_stats
    own, before, now = map(to_builtins, (member.stats, last, patched(last, given)))
    unaided = now if is_first else before
    granted = {name: False for name, value in own.items() if value is True and unaided.get(name) is False}
    changes = {name: value for name, value in now.items() if value != before.get(name) and name not in granted}
    member.stats, member.sheet_stats = patched(member.stats, changes), patched(last, changes | granted)


def _credit_meals(member: Member, eaten: Eaten, scene: Scene) -> None:
    """Totals only rise, so a late report can't make a meal count again."""
    was = member.eaten
    now = member.eaten = Eaten(
        **{name: max(getattr(was, name), getattr(eaten, name)) for name in Eaten.__struct_fields__}
    )
    if now == was or not member.alive:
        return
    food = exact(now.rations) - exact(was.rations)
    food += times(scene.whole_days_need(member, "food"), exact(now.food) - exact(was.food))
    pints = exact(now.pints) - exact(was.pints)
    pints += times(scene.whole_days_need(member, "water"), exact(now.water) - exact(was.water))
    if food > 0 or pints > 0:
        text = f"{member.name} has had {_meal_in_words(food, pints, scene)} from the sheet."
        scene.tell("member.ate", text, member, rations=shown(food), pints=shown(pints))
        scene.serve(member, Meal(max(food, 0), max(pints, 0)))


def _take_meals_back(member: Member, eaten: Eaten, scene: Scene) -> None:
    """Past days stand, so it comes out of today's. What today lacks stays in the total, for a later sync to take."""
    was, today = member.eaten, member.today
    food = today.food.take_back(exact(was.rations) - exact(eaten.rations))
    pints = today.water.take_back(exact(was.pints) - exact(eaten.pints))
    if not (food or pints):
        return
    totals = {"rations": _less(was.rations, food, eaten.rations), "pints": _less(was.pints, pints, eaten.pints)}
    member.eaten = structs.replace(was, **totals)
    today.snow = min(today.snow, today.water.taken)
    scene.weigh_meals(member)
    text = f"{member.name} hasn't had {_meal_in_words(food, pints, scene)} after all."
    scene.tell("member.ate", text, member, rations=shown(-food), pints=shown(-pints))


def _less(total: float, back: Amount, on_sheet: float) -> float:
    """A total that reaches the sheet's takes its very digits, so that rounding leaves nothing to take back."""
    left = exact(total) - back
    return on_sheet if left == exact(on_sheet) else shown(left)


def _meal_in_words(food: Amount, pints: Amount, scene: Scene) -> str:
    parts = [f"{scene.say('food', food)} of food"] if food > 0 else []
    return listed(parts + ([f"{scene.say('water', pints)} of water"] if pints > 0 else []))
