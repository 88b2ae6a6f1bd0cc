"""Filling in, from a starter, whatever a new party leaves out."""

from collections.abc import Callable
from math import ceil
from typing import Any, TypeAlias

from waterskin.party.engine import PlayScene, actions_of, play, read_action
from waterskin.party.starters import Packing, Starter
from waterskin.party.starters.packing import animals_lacking, kit_for, lengthened
from waterskin.rules.input.fields import MOST_MEMBERS
from waterskin.rules.input.reading import tidy
from waterskin.rules.registry import PARTY_RULES
from waterskin.rules.seam.ruleset_protocols import SurvivalSkill

Fields: TypeAlias = dict[str, Any]  # of a new party, as users send them
Build: TypeAlias = Callable[[Fields], PlayScene]

# A party that has no people yet is packed as for these.
_STAND_INS = {"name": "Travellers", "kind": "person", "count": 4}
# Each animal that is added needs feed and water of its own, which the next may have to carry.
_MOST_WEIGHINGS = 8


def build_from(starter: Starter, given: Fields, build: Build) -> PlayScene:
    """`given` has been read once, so its fields are well formed and properly spelt."""
    at_home = {name: value for name, value in given.items() if name not in PARTY_RULES}
    own = build(at_home)
    ready = starter.party | starter.rulesets.get(own.party.ruleset, {}) | {"routine": _orders(starter, own)}
    at_home["options"] = ready.get("options", {}) | tidy(given.get("options", {}), own.rules.options_type)
    fields = ready | given | at_home

    route = given.get("route", {})
    has_own_road = route is None or "legs" in route or "at" in route or "atlas" in given
    if not has_own_road:
        fields["route"] = ready["route"] | route
    elif "route" not in given:
        del fields["route"]  # It starts from a place that the party's own atlas lacks.

    def set_out(outfit: Fields) -> PlayScene:
        scene = build(fields | outfit)
        if not has_own_road:
            told = len(scene.events)
            play(scene, read_action(scene.party, {"type": "go"} | starter.trip))
            del scene.events[told:]
        return scene

    def outfit(packing: Packing) -> Fields:
        return _outfit(starter, packing, at_home, own, build)

    # The journey's length can be known only now, since a sled needs its dogs.
    scene = set_out(outfit(starter.packing))
    longer = lengthened(starter, scene)
    return set_out(outfit(longer)) if longer else scene


def _orders(starter: Starter, scene: PlayScene) -> list[Fields]:
    offered, people = actions_of(scene.party.ruleset, scene.supplies.info.id), scene.people()
    if isinstance(rules := scene.rules, SurvivalSkill):
        people = sorted(people, key=lambda member: -rules.survival_bonus(member.stats))
    orders = []
    for order in starter.orders:
        action = offered.get(order["do"]["type"])
        if action and "member" not in order["do"]:
            orders.append(order)
        elif action and people:
            orders.append(order | {"do": order["do"] | {"member": people[0].id}})
    return orders


def _outfit(starter: Starter, packing: Packing, at_home: Fields, own: PlayScene, build: Build) -> Fields:
    """The `members`, with the starter's crew and animals after the party's own, and their `supplies`."""
    members, supplies = at_home.get("members", []), at_home.get("supplies", {})
    stand_ins = [] if own.people() or len(own.members) > MOST_MEMBERS // 2 else [_STAND_INS]
    people = len(own.people()) + 4 * len(stand_ins)
    room = MOST_MEMBERS - len(own.members) - 4 * len(stand_ins)
    if starter.crew and (hands := min(starter.crew.makes_up - people, room)) > 0:
        members, room = [*members, starter.crew.as_member(hands)], room - hands

    def with_animals(count: int) -> list[Fields]:
        return [*members, starter.animals.as_member(count)] if starter.animals and count else members

    def draft(count: int, setup: Fields) -> PlayScene:
        return build(at_home | {"members": stand_ins + with_animals(count), "supplies": setup})

    animals = 0
    if starter.animals:
        has = sum(each.kind == starter.animals.kind for each in own.members)
        animals = min(max(ceil(starter.animals.for_each_person * people) - has, 0), room)
    for _ in range(_MOST_WEIGHINGS):
        unpacked = draft(animals, supplies)
        own_setup = tidy(supplies, unpacked.supplies.setup_type)
        setup = unpacked.supplies.packed(kit_for(packing, unpacked)) | own_setup
        outfit = {"members": with_animals(animals), "supplies": setup}
        lacking = starter.animals and animals_lacking(starter.animals.kind, draft(animals, setup))
        if not lacking or animals == room:
            break
        animals = min(animals + lacking, room)
    return outfit
