"""The load: what the party carries, against what it can."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from waterskin.rules.amounts import Amount, exact, shown
from waterskin.rules.model.member import Member
from waterskin.rules.phrases import listed, measured
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.party_rule import PartyRule, Viewer
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene


class MemberLoad(Struct):
    """What one living member carries of their own. The common packs go on whoever has room."""

    id: str
    pounds: float
    limit: float | None
    slots: float
    slots_limit: float | None
    over: bool


class LoadView(Struct):
    """What the party carries, in pounds and in slots."""

    pounds: float
    limit: Annotated[float | None, Meta(description="Null until every living member has one.")]
    slots: float
    slots_limit: Annotated[float | None, Meta(description="Null until every living member has one.")]
    over: Annotated[bool, Meta(description="The whole is past a limit, or one member's own things are past theirs.")]
    members: list[MemberLoad]


class Weighing(Struct):
    """The load in one measure, pounds or slots. The two dictionaries hold the living members, by id."""

    whole: Amount
    own: dict[str, Amount]
    limits: dict[str, Amount | None]

    @property
    def limit(self) -> Amount | None:
        known = [limit for limit in self.limits.values() if limit is not None]
        return sum(known) if known and len(known) == len(self.limits) else None

    @property
    def whole_is_over(self) -> bool:
        return (limit := self.limit) is not None and self.whole > limit

    def is_over(self, member_id: str) -> bool:
        return (limit := self.limits[member_id]) is not None and self.own[member_id] > limit

    @property
    def over(self) -> bool:
        return self.whole_is_over or any(map(self.is_over, self.limits))


def weigh(scene: Scene, in_hours: int = 0) -> tuple[Weighing, Weighing]:
    """The load in pounds, and in slots. The living carry the supplies of the dead, but not the rest of their gear."""
    carried, living = scene.supplies.carried(scene, in_hours), scene.living()
    other = {member.id: exact(member.other_load_lb) for member in living}
    pounds = Weighing(
        sum(carried.pounds.values()) + sum(other.values()),
        {member.id: carried.pounds.get(member.id, 0) + other[member.id] for member in living},
        {member.id: _limit_lb(member, scene) for member in living},
    )
    slots = Weighing(
        sum(carried.slots.values()),
        {member.id: carried.slots.get(member.id, 0) for member in living},
        {member.id: None if member.carries_slots is None else exact(member.carries_slots) for member in living},
    )
    return pounds, slots


def can_carry(pounds: Amount, scene: Scene) -> bool:
    """Whether the party could take on this much more in its common packs. With no known limit, it can."""
    load = weigh(scene)[0]
    return load.limit is None or load.whole + pounds <= load.limit


def _is_over(scene: Scene) -> bool:
    """What `weigh` would say. The clock asks several times a day, so a light load is spared the full weighing."""
    carried = scene.supplies.carried(scene)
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
    return any(weighing.over for weighing in weigh(scene))


def _limit_lb(member: Member, scene: Scene) -> Amount | None:
    return scene.rules.carrying_limit(member.stats) if member.carries_lb is None else exact(member.carries_lb)


class Load(PartyRule, tag="load", kw_only=True):
    """Whether the party was last told to be overloaded. It is on by itself while anybody has a limit."""

    over: bool = False

    info = RulesInfo(
        id="load",
        name="Load",
        description="What the supplies weigh, against what the members can carry.",
        credit="Waterskin's own.",
        events={"load.changed": "The party became overloaded, or is so no longer."},
    )
    view_fields = {"load": LoadView}

    @classmethod
    def after_action(cls, scene: Scene) -> None:
        limited = any(each.carries_slots is not None or _limit_lb(each, scene) is not None for each in scene.members)
        if limited and not cls.of(scene):
            scene.set_party_rule(cls, cls())
        if load := cls.of(scene):
            load._review(scene)
            if not limited:
                scene.set_party_rule(cls, None)

    @classmethod
    def show(cls, scene: Scene, viewer: Viewer) -> dict[str, Any]:
        pounds, slots = weigh(scene)
        members = [
            MemberLoad(
                each,
                *_shown(pounds.own[each], pounds.limits[each]),
                *_shown(slots.own[each], slots.limits[each]),
                pounds.is_over(each) or slots.is_over(each),
            )
            for each in pounds.own
        ]
        whole = (*_shown(pounds.whole, pounds.limit), *_shown(slots.whole, slots.limit))
        return {"load": LoadView(*whole, pounds.over or slots.over, members)}

    def after_drawing(self, scene: Scene) -> None:
        self._review_in_passing(scene, filled=scene.conditions.water_at_hand)

    def quiet_hours(self, scene: Scene) -> int:
        """The load is weighed hour by hour only on a day when burning could bring it within the limits."""
        if not (self.over and scene.supplies.carried(scene).dwindling):
            return HOURS_IN_A_DAY
        return HOURS_IN_A_DAY if any(weighing.over for weighing in weigh(scene, HOURS_IN_A_DAY)) else 1

    def pass_hours(self, hours: int, scene: Scene) -> None:
        self._review_in_passing(scene, filled=False)

    def end_day(self, scene: Scene) -> None:
        self._review_in_passing(scene, filled=scene.rain_today > 0)

    def cost(self, members: int) -> int:
        return members // 2

    def split_off(self, scene: Scene, leavers: Scene) -> None:
        """Those who leave are weighed afresh."""

    def _review_in_passing(self, scene: Scene, *, filled: bool) -> None:
        """Time alone makes a load heavier only when water comes in, or somebody dies and leaves theirs to the rest."""
        if self.over or filled or scene.hour in [member.died_at for member in scene.members]:
            self._review(scene)

    def _review(self, scene: Scene) -> None:
        if (over := _is_over(scene)) != self.over:
            self.over = over
            if scene.living():
                pounds, slots = weigh(scene)
                text = _overload(pounds, slots, scene) if over else "The party is no longer overloaded."
                scene.tell("load.changed", text, over=over, pounds=shown(pounds.whole), slots=shown(slots.whole))


def _shown(amount: Amount, limit: Amount | None) -> tuple[float, float | None]:
    return shown(amount), None if limit is None else shown(limit)


def _overload(pounds: Weighing, slots: Weighing, scene: Scene) -> str:
    weighing = pounds if pounds.over else slots

    def say(amount: Amount | None) -> str:
        return scene.measures.weight(amount or 0) if weighing is pounds else measured(amount or 0, "slot")

    if weighing.whole_is_over:
        return f"The party is overloaded: it carries {say(weighing.whole)}, and can manage {say(weighing.limit)}."
    names = [member.name for member in scene.living() if weighing.is_over(member.id)]
    return f"{listed(names)} {'carries' if len(names) == 1 else 'carry'} too much, so the party is overloaded."
