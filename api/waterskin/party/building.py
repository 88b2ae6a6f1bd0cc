"""A new party, from what a user sends."""

from itertools import accumulate
from typing import Annotated, Any

from msgspec import Meta, field, structs

from waterskin.party.conditions import hold_against_the_weather
from waterskin.party.engine import PlayScene
from waterskin.party.joining import NewMember, stats_warnings, tell_joined
from waterskin.party.rule_fields import READ_ONLY_FIELDS, SETUP_FIELDS, with_fields
from waterskin.party.starters import StarterId, starter
from waterskin.party.starters.filling import build_from
from waterskin.party.state import Party
from waterskin.rules.input.fields import MOST_MEMBERS, Hour, Input, Name, ReadOnly, Seed, varies
from waterskin.rules.input.reading import read, read_tag, tidy, within
from waterskin.rules.input.words import Vocabulary
from waterskin.rules.model.conditions import ConditionChanges, Overrides
from waterskin.rules.model.event import Event
from waterskin.rules.model.measures import Units
from waterskin.rules.model.member import Member
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.registry import DEFAULT_SUPPLIES, PARTY_RULES, RULESET_WORDS, RULESETS, SUPPLIES
from waterskin.rules.seam.ruleset import Ruleset

_SUPPLIES_WORDS = Vocabulary(SUPPLIES)


@with_fields(READ_ONLY_FIELDS)
class PartyReadOnly(Input, kw_only=True):
    id: ReadOnly = None
    version: ReadOnly = None
    day: ReadOnly = None
    condition_sources: ReadOnly = None
    conditions_read: ReadOnly = None
    words: ReadOnly = None
    companies: ReadOnly = None
    passing_conditions: ReadOnly = None


@with_fields(SETUP_FIELDS)
class NewParty(PartyReadOnly, kw_only=True):
    """A party: one ruleset, one way of counting supplies, and its members."""

    name: Name
    ruleset: Annotated[Any, varies("ruleset", "What going without does to a body.")]
    starter: Annotated[
        StarterId | None, Meta(description="A ready-made campaign, which gives whatever is left out here.")
    ] = None
    options: Annotated[Any, varies("options", "The ruleset's options.")] = {}
    seed: Annotated[
        Seed | None,
        Meta(description="Decides every roll. A secret random one if absent. Players could work out a small one."),
    ] = None
    hour: Annotated[Hour, Meta(description="Hours already passed.")] = 0
    supplies: Annotated[Any, varies("supplies-setup", "An empty stock if absent.")] = {}
    conditions: ConditionChanges = field(default_factory=ConditionChanges)
    members: Annotated[list[NewMember], Meta(max_length=MOST_MEMBERS)] = []
    units: Annotated[Units, Meta(description="Of sentences and the page. Fields keep their own.")] = "imperial"

    example = {
        "name": "Salt Road",
        "ruleset": "dragon107",
        "supplies": {"kind": DEFAULT_SUPPLIES.info.id, **DEFAULT_SUPPLIES.setup_type.example},
        "conditions": {"temperature_f": 105, "humidity": 10, "activity": "hard"},
        "members": [{"id": "ayla", "name": "Ayla", "stats": {"con": 12, "str": 14}}],
    }


def read_party(data: Any, seed: int, at: str = "") -> Party:
    """A new party from a request's body. `seed` is used if the body has none."""
    return build_party(data, seed, at)[0]


def build_party(data: Any, seed: int, at: str = "") -> tuple[Party, list[Event]]:
    """The same, with an event for whatever was probably meant otherwise."""
    new = read(data, NewParty, at)
    if new.starter is None:
        scene = _build(new, seed, at)
    else:
        given = tidy(data, NewParty, at)
        scene = build_from(starter(new.starter), given, lambda fields: _build(read(fields, NewParty, at), seed, at))
    return scene.party, scene.events


def _build(new: NewParty, seed: int, at: str) -> PlayScene:
    ruleset = RULESETS[RULESET_WORDS.pick(new.ruleset, within(at, "ruleset"))]
    kind, setup = read_tag(new.supplies, "kind", _SUPPLIES_WORDS, within(at, "supplies"), DEFAULT_SUPPLIES.info.id)
    setup = read(setup, SUPPLIES[kind].setup_type, within(at, "supplies"))
    rules = ruleset.from_options(new.options, within(at, "options"))
    party: Party = Party(
        name=new.name,
        ruleset=ruleset.info.id,
        options=rules.options,
        seed=seed if new.seed is None else new.seed,
        hour=new.hour,
        supplies=SUPPLIES[kind](),
        # Defaults are stored too, so that an upgrade never changes a running game.
        conditions=Overrides(structs.asdict(new.conditions.over())),
        members=_members(new.members, rules, within(at, "members")),
        wind_by_hand="wind" in new.conditions.given() and not new.conditions.are_as_read(),
        units=new.units,
    )
    scene = PlayScene(party)
    party.supplies.set_up(setup, scene)
    for name in SETUP_FIELDS:
        if (given := getattr(new, name)) is not None:
            PARTY_RULES[name].set_up(given, scene)
    scene.review_all()
    scene.after_action()
    scene.events.clear()
    hold_against_the_weather(new.conditions, scene)
    firsts = accumulate((sent.count for sent in new.members), initial=0)
    for sent, first in zip(new.members, firsts, strict=False):
        member = party.members[first]
        if warnings := [*stats_warnings(member), *sent.not_taken_over(member, rules)]:
            tell_joined(member, warnings, scene)
    return scene


def _members(news: list[NewMember], rules: Ruleset, at: str) -> list[Member]:
    completed = [new.completed(rules, (), f"{at}[{index}]") for index, new in enumerate(news)]
    taken = {new.id for new in news if new.id}
    if len(taken) < sum(new.id is not None for new in news):
        raise NotAllowed(f"`{at}`: two members have the same `id`. Give each their own, or leave it out.")
    members: list[Member] = []
    for new in completed:
        members += new.build(new.id, taken, members, rules)
    return members
