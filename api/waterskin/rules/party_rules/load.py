"""The load: what the party carries, against what it can."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Annotated, Any

from msgspec import Meta, Struct

from waterskin.rules.amounts import Amount, exact, shown
from waterskin.rules.model.companies import names_of
from waterskin.rules.model.event import EventInfo
from waterskin.rules.model.kinds import KINDS
from waterskin.rules.model.measures import Measures
from waterskin.rules.model.member import Member
from waterskin.rules.model.vehicles import Vehicle
from waterskin.rules.phrases import listed, measured, out_of
from waterskin.rules.seam import supplies_protocols
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.party_rule import IDLE, Outcome, PartyRule, Viewer
from waterskin.rules.seam.party_rule_protocols import LoadLimit, Rides
from waterskin.rules.seam.ruleset_protocols import CarryingCapacity
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

LoadText = Annotated[str, Meta(description="Such as `95 of 240 pounds`, in the party's units. It may be empty.")]

_ORDINARY_LOAD = exact(KINDS["person"].carries_lb)


class MemberLoad(Struct):
    """What one living member carries of their own. The common packs go on whoever has room."""

    id: str
    pounds: float
    limit: float | None
    slots: float
    slots_limit: float | None
    text: LoadText
    over: bool
    excess: Annotated[str, Meta(description="Such as `20 pounds over`. It is empty within their limits.")]


class LoadView(Struct):
    """What the party carries, in pounds and in slots."""

    pounds: float
    limit: Annotated[float | None, Meta(description="A vehicle's, or the members'. Null if none of them has one.")]
    slots: float
    slots_limit: Annotated[float | None, Meta(description="Null until every living member has one.")]
    text: LoadText
    over: Annotated[bool, Meta(description="The whole is past a limit, or one member's own things are past theirs.")]
    members: list[MemberLoad]


class Weighing(Struct):
    """The load in one measure, pounds or slots. The two dictionaries hold the living members, by id."""

    whole: Amount
    own: dict[str, Amount]
    limits: dict[str, Amount | None]
    limit: Amount | None = None  # of the whole
    aboard: bool = False  # In a vehicle, no member has a limit of their own.

    @property
    def whole_is_over(self) -> bool:
        return self.limit is not None and self.whole > self.limit

    @property
    def members_over(self) -> list[str]:
        return [each for each, limit in self.limits.items() if limit is not None and self.own[each] > limit]

    @property
    def over(self) -> bool:
        return self.whole_is_over or bool(self.members_over)

    def spare(self) -> dict[str | None, Amount]:
        free: dict[str | None, Amount] = {} if self.limit is None else {None: self.limit - self.whole}
        return free | {each: limit - self.own[each] for each, limit in self.limits.items() if limit is not None}


def weigh(scene: Scene, in_hours: int = 0) -> tuple[Weighing, Weighing]:
    return _weigh(_vehicle(scene), scene, in_hours)


def _vehicle(scene: Scene) -> Vehicle | None:
    return rides.vehicle(scene) if (rides := scene.find(Rides)) else None


def _weigh(vehicle: Vehicle | None, scene: Scene, in_hours: int = 0) -> tuple[Weighing, Weighing]:
    """The load in pounds, and in slots. The living carry the supplies of the dead, but not the rest of their gear."""
    carried = supplies_protocols.carried(scene, in_hours)
    pounds, slots = Weighing(sum(carried.pounds.values()), {}, {}), Weighing(sum(carried.slots.values()), {}, {})
    for member in scene.living():
        other = exact(member.other_load_lb)
        pounds.whole += other
        pounds.own[member.id] = carried.pounds.get(member.id, 0) + other
        pounds.limits[member.id] = _limit_lb(member, scene)
        slots.own[member.id] = carried.slots.get(member.id, 0)
        slots.limits[member.id] = None if member.carries_slots is None else exact(member.carries_slots)
    if vehicle:
        pounds.limits, slots.limits = dict.fromkeys(pounds.own), dict.fromkeys(slots.own)
        pounds.limit, pounds.aboard = None if vehicle.carries_lb is None else exact(vehicle.carries_lb), True
    else:
        pounds.limit, slots.limit = _together(pounds.limits, _ORDINARY_LOAD), _together(slots.limits, None)
    return pounds, slots


def _together(limits: dict[str, Amount | None], assumed: Amount | None) -> Amount | None:
    """`assumed` is what a member without a limit adds, once another has one."""
    known = [limit for limit in limits.values() if limit is not None]
    unknown = len(limits) - len(known)
    if not known or (unknown and assumed is None):
        return None
    return sum(known) + unknown * (assumed or 0)


def _is_over(vehicle: Vehicle | None, scene: Scene) -> bool:
    """What `weigh` would say. The clock asks several times a day, so a light load is spared the full weighing."""
    if vehicle:
        return vehicle.carries_lb is not None and _weigh(vehicle, scene)[0].over
    carried = supplies_protocols.carried(scene)
    if not carried.slots:
        spare = -sum(carried.pounds.values())
        for member in scene.members:
            if member.alive:
                limit = _limit_lb(member, scene)
                room = -1 if limit is None else limit - exact(member.other_load_lb)
                if room < carried.pounds.get(member.id, 0):
                    break
                spare += room
        else:
            if spare >= 0:
                return False
    return any(weighing.over for weighing in _weigh(None, scene))


def _somebody_just_died(scene: Scene) -> bool:
    return len(scene.living()) < len(scene.members) and any(each.died_at == scene.hour for each in scene.members)


def _limit_lb(member: Member, scene: Scene) -> Amount | None:
    if member.carries_lb is not None:
        return exact(member.carries_lb)
    return scene.rules.carrying_limit(member.stats) if isinstance(scene.rules, CarryingCapacity) else None


def _has_a_limit(scene: Scene) -> bool:
    for member in scene.members:
        if member.carries_slots is not None or _limit_lb(member, scene) is not None:
            return True
    return (rides := scene.find(Rides)) is not None and rides.has_hold()


class Load(PartyRule, LoadLimit, tag="load", kw_only=True):
    """Whether the party was last told to be overloaded. It is on by itself while anybody or any vehicle has a limit."""

    over: bool = False
    aboard: Vehicle | None = None  # The load was last weighed against this.

    info = RulesInfo(
        id="load",
        name="Load",
        description="What the supplies weigh, against what the members can carry.",
        credit="Waterskin's own.",
        events={"load.changed": EventInfo("news", "The party became overloaded, or is so no longer.")},
    )
    view_fields = {"load": LoadView}

    @classmethod
    def after_action(cls, scene: Scene) -> Outcome:
        limited = _has_a_limit(scene)
        if limited and not cls.of(scene):
            scene.set_party_rule(cls, cls())
        if load := cls.of(scene):
            load._review(scene)
            if not limited:
                scene.set_party_rule(cls, None)
        return IDLE

    @classmethod
    def show(cls, scene: Scene, viewer: Viewer) -> dict[str, Any]:
        pounds, slots = weigh(scene)
        over = {*pounds.members_over, *slots.members_over}
        members = [
            MemberLoad(
                each,
                *_shown(own, pounds.limits[each], slots.own[each], slots.limits[each], scene.measures),
                each in over,
                _excess(each, pounds, slots, scene.measures) if each in over else "",
            )
            for each, own in pounds.own.items()
        ]
        whole = _shown(pounds.whole, pounds.limit, slots.whole, slots.limit, scene.measures)
        return {"load": LoadView(*whole, bool(over) or pounds.whole_is_over or slots.whole_is_over, members)}

    def after_drawing(self, scene: Scene) -> None:
        self._review_in_passing(scene, filled=scene.stretch.shared.water_at_hand)

    def quiet_hours(self, scene: Scene) -> int:
        """The load is weighed hour by hour only on a day when burning could bring it within the limits."""
        if not (self.over and supplies_protocols.carried(scene).dwindling):
            return HOURS_IN_A_DAY
        return HOURS_IN_A_DAY if any(weighing.over for weighing in weigh(scene, HOURS_IN_A_DAY)) else 1

    def pass_hours(self, hours: int, scene: Scene) -> Outcome:
        return self._review_in_passing(scene, filled=False)

    def end_day(self, scene: Scene) -> Outcome:
        return self._review_in_passing(scene, filled=scene.rain_today > 0)

    def spare(self, scene: Scene) -> tuple[dict[str | None, Amount], dict[str | None, Amount]]:
        pounds, slots = weigh(scene)
        return pounds.spare(), slots.spare()

    def is_too_much_for(self, vehicle: Vehicle | None, scene: Scene) -> bool:
        return self.over if vehicle == self.aboard else _is_over(vehicle, scene)

    def follow_vehicle(self, scene: Scene) -> None:
        """The party has come to another leg, where it may have boarded something or left it."""
        if _vehicle(scene) != self.aboard:
            self._review(scene)

    def cost(self, members: int) -> int:
        return members // 2

    def split_off(self, scene: Scene, leavers: Scene) -> None:
        """Those who leave are weighed afresh."""

    def _review_in_passing(self, scene: Scene, *, filled: bool) -> Outcome:
        """Time alone makes a load heavier only when water comes in, or somebody dies and leaves theirs to the rest."""
        if self.over or filled or _somebody_just_died(scene):
            self._review(scene)
        return IDLE

    def _review(self, scene: Scene) -> None:
        self.aboard = _vehicle(scene)
        if (over := _is_over(self.aboard, scene)) != self.over:
            self.over = over
            if scene.living():
                pounds, slots = weigh(scene)
                text = _overload(pounds, slots, scene) if over else "The party is no longer overloaded."
                scene.tell("load.changed", text, over=over, pounds=shown(pounds.whole), slots=shown(slots.whole))


@lru_cache(maxsize=1024)
def _shown(
    pounds: Amount, limit: Amount | None, slots: Amount, slots_limit: Amount | None, measures: Measures
) -> tuple[float, float | None, float, float | None, str]:
    parts = _against(pounds, limit, measures.weight), _against(slots, slots_limit, partial(measured, unit="slot"))
    text = listed([part for part in parts if part])
    return shown(pounds), limit and shown(limit), shown(slots), slots_limit and shown(slots_limit), text


def _excess(member: str, pounds: Weighing, slots: Weighing, measures: Measures) -> str:
    ways = (pounds, measures.weight), (slots, partial(measured, unit="slot"))
    parts = [say(-spare) for weighing, say in ways if (spare := weighing.spare().get(member, 0)) < 0]
    return f"{listed(parts)} over"


def _against(carried: Amount, limit: Amount | None, say: Callable[[Amount], str]) -> str:
    if limit is None:
        return say(carried) if carried else ""
    return out_of(say(carried), say(limit))


def _assuming(weighing: Weighing, scene: Scene) -> str:
    names = names_of([each for each in scene.living() if weighing.limits[each.id] is None], scene.members)
    if not names or weighing.aboard:
        return ""
    return f" That allows an ordinary person's {scene.measures.weight(_ORDINARY_LOAD)} for {listed(names)}."


def _overload(pounds: Weighing, slots: Weighing, scene: Scene) -> str:
    weighing = pounds if pounds.over else slots

    def say(amount: Amount | None) -> str:
        return scene.measures.weight(amount or 0) if weighing is pounds else measured(amount or 0, "slot")

    if weighing.whole_is_over:
        figures = f"it carries {say(weighing.whole)}, and can manage {say(weighing.limit)}"
        return f"The party is overloaded: {figures}.{_assuming(weighing, scene)}"
    names = [scene.member(each).name for each in weighing.members_over]
    return f"{listed(names)} {'carries' if len(names) == 1 else 'carry'} too much, so the party is overloaded."
