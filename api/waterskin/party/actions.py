"""The actions that every party has."""

from collections.abc import Collection
from copy import deepcopy
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, UnsetType

from waterskin.party.afflictions import Afflict, Cure, summary_of
from waterskin.party.change_rules import ChangeRules
from waterskin.party.conditions import SetConditions
from waterskin.party.event_types import EventType
from waterskin.party.joining import AddMember
from waterskin.party.sync import Sync
from waterskin.rules.amounts import exact, times
from waterskin.rules.input.fields import MOST_ADVANCE_DAYS, MOST_HOURS, SHARE, Hour, MemberRef, varies
from waterskin.rules.input.form import Form
from waterskin.rules.input.reading import patched, tidy
from waterskin.rules.model.diet import Meal, Resource
from waterskin.rules.model.event import Event
from waterskin.rules.phrases import listed
from waterskin.rules.refusal import NotAllowed, TooMuch
from waterskin.rules.registry import RULESETS
from waterskin.rules.seam.action import Action, MemberRight, RollingAction, TimedAction
from waterskin.rules.seam.chores import Chore
from waterskin.rules.seam.ruleset_protocols import Phased
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

_MOST_HOURS_AT_ONCE = MOST_ADVANCE_DAYS * HOURS_IN_A_DAY
Shares = Annotated[float, Meta(ge=0, le=1000, description="The share of today's need; 1 is all of it."), SHARE]
LostShare = Annotated[float, Meta(ge=0, le=1, description="The share of what there is; 1 is all of it."), SHARE]


class Advance(TimedAction, tag="advance", kw_only=True):
    """Lets time pass. Give one of `days`, `hours` and `to_hour`."""

    days: Annotated[int, Meta(ge=0, le=MOST_ADVANCE_DAYS)] | UnsetType = UNSET
    hours: Annotated[int, Meta(ge=0, le=_MOST_HOURS_AT_ONCE)] | UnsetType = UNSET
    to_hour: Annotated[Hour, Meta(description="An hour already reached changes nothing.")] | UnsetType = UNSET
    stop_on: Annotated[list[EventType], Meta(max_length=200, description="Events that end it after their hour.")] = []

    example = {"days": 1}
    schema_rules = {"oneOf": [{"required": ["days"]}, {"required": ["hours"]}, {"required": ["to_hour"]}]}
    form = Form(
        title="Let time pass",
        intro="Members eat and drink, the rules run, and food spoils.",
        labels={"to_hour": "Until an hour", "stop_on": "Stop early when"},
        notes={"to_hour": "Counted from the start of the journey.", "stop_on": ""},
    )

    def __post_init__(self) -> None:
        if [self.days, self.hours, self.to_hour].count(UNSET) != 2:
            raise ValueError("give exactly one of `days`, `hours` and `to_hour`")

    def ends_at(self, hour: int) -> int:
        if self.to_hour is UNSET:
            end = hour + HOURS_IN_A_DAY * (self.days or 0) + (self.hours or 0)
        else:
            end = max(hour, self.to_hour)
        if end - hour > _MOST_HOURS_AT_ONCE:
            raise TooMuch(f"`to_hour` is more than {MOST_ADVANCE_DAYS} days past hour {hour}. Advance in steps.")
        if end > MOST_HOURS:
            raise NotAllowed(f"The clock stops at hour {MOST_HOURS:,}.")
        return end

    def stops_on(self) -> Collection[str]:
        return frozenset(self.stop_on)

    def rest(self, last_hour: int, scene: Scene) -> dict[str, Any] | None:
        stop_on = {"stop_on": self.stop_on} if self.stop_on else {}
        return {"type": "advance", "to_hour": last_hour, **stop_on} if scene.hour < last_hour else None


class Feed(Action, tag="feed", kw_only=True):
    """Meets needs from outside the supplies. What is beyond today's need counts toward tomorrow's, up to one day."""

    member: Annotated[MemberRef | None, Meta(description="Only this member; otherwise everybody.")] = None
    food: Shares = 0
    water: Shares = 0

    checks_first = True
    example = {"food": 1, "water": 1}
    form = Form(
        title="Give a meal",
        intro="Food or water from outside the supplies. What is beyond today's need counts toward tomorrow's.",
        labels={"food": "Days' worth of food", "water": "Days' worth of water"},
        notes={"food": "", "water": ""},
    )

    def as_chore(self, told: Event, scene: Scene) -> Chore | None:
        what = listed([name for name in ("food", "water") if told.data[name]])
        who = scene.member(self.member).name if self.member else "Everybody"
        return Chore(who, "got", f"{what} from outside the supplies") if what else None

    def perform(self, scene: Scene) -> None:
        one = scene.living_member(self.member) if self.member else None
        members = [one] if one else scene.living()
        parts = [
            f"{share:.0%} of a day's {name}" for name, share in (("food", self.food), ("water", self.water)) if share
        ]
        if not parts:
            text = "Nobody is fed, because no amount of food or water was given."
            scene.tell("member.fed", text, one, food=0, water=0, warnings=[text])
        if not (parts and members):
            return
        text = f"{one.name if one else 'Everybody'} gets {listed(parts)} from outside the supplies."
        scene.tell("member.fed", text, one, food=self.food, water=self.water)
        for member in members:
            food = times(scene.whole_days_need(member, "food"), exact(self.food))
            scene.serve(member, Meal(food, times(scene.whole_days_need(member, "water"), exact(self.water))))


class Lose(RollingAction, tag="lose", kw_only=True):
    """Takes shares of the supplies, of whatever kind, as thieves or a sandstorm do. Containers stay behind."""

    food: LostShare = 0
    water: LostShare = 0

    checks_first = True
    example = {"food": 0.25}
    form = Form(
        title="Lose a share",
        intro="To thieves, a sandstorm or a river crossing.",
        labels={"food": "Of the food", "water": "Of the water"},
        notes={"food": "", "water": "The containers aren't lost."},
        rare=("rolls",),
    )

    def perform(self, scene: Scene) -> None:
        both: dict[Resource, float] = {"food": self.food, "water": self.water}
        if shares := {resource: exact(share) for resource, share in both.items() if share}:
            scene.supplies.lose(shares, scene)
        else:
            text = "Nothing is lost, because no share of the food or water was given."
            scene.tell("supplies.lost", text, food=0, water=0, warnings=[text])


class SetStatus(Action, tag="set-status", kw_only=True):
    """The game master's override. The counts behind a field are reset too, so a phase that is set starts afresh."""

    member: MemberRef
    status: Annotated[Any, varies("status-patch", "The fields of the member's status to change.")] = {}
    alive: Annotated[bool | None, Meta(description="Kills the member, or brings them back.")] = None

    example = {"member": "ayla", "status": {}, "alive": True}
    form = Form(title="Overrule the status")

    def perform(self, scene: Scene) -> None:
        member, rules = scene.member(self.member), scene.rules
        revived = bool(self.alive) and not member.alive
        if revived:
            scene.bring_back(member)
            rules.revive(member)
        was, body = rules.status(member), deepcopy(member.body)
        status = patched(was, self.status, (ruleset.status_type for ruleset in RULESETS.values()), "status")
        named = tidy(self.status, type(was))
        # A whole status is one that was read and sent back, where only what differs is meant.
        if isinstance(rules, Phased) and len(named) < len(was.__struct_fields__):
            for field in named:
                if getattr(status, field) == getattr(was, field):
                    rules.restart(member, field)
        if status != was or member.body != body or revived:
            rules.set_status(member, status, scene)
        # Some fields only follow from others, and setting those changes nothing.
        if rules.status(member) != was or member.body != body or revived:
            text = f"The game master {'revives' if revived else 'sets the status of'} {member.name}."
            now = msgspec.to_builtins(rules.status(member))
            scene.tell(
                "member.status-set",
                f"{text} {summary_of(member, rules) if member.alive else rules.summary(member)}",
                member,
                status=now,
            )
        if member.alive and self.alive is False:
            scene.kill(member, "other causes", "the game master says so")
        elif member.alive:
            rules.review(member, scene)


class Note(Action, tag="note", kw_only=True):
    """Writes in the journal."""

    text: Annotated[str, Meta(min_length=1, max_length=2000, extra_json_schema={"x-long": True})]
    member: Annotated[MemberRef | None, Meta(description="Whom it is about, or from.")] = None
    secret: Annotated[bool, Meta(description="Players see only that something was written.")] = False

    member_right = MemberRight(("member", "text"), when_dead=True)
    example = {"text": "We camp by the old bridge."}
    form = Form(title="Write a note", notes={"text": ""})

    def holds_secret(self) -> bool:
        return self.secret

    def perform(self, scene: Scene) -> None:
        scene.tell("note.added", self.text, scene.member(self.member) if self.member else None, secret=self.secret)
        if self.secret:
            scene.keep_secret()


COMMON_ACTIONS: tuple[type[Action], ...] = (
    Advance,
    SetConditions,
    AddMember,
    Feed,
    Lose,
    SetStatus,
    Afflict,
    Cure,
    Note,
    Sync,
    ChangeRules,
)
