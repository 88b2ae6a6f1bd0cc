"""Everybody takes what they still lack of today's food and water."""

from waterskin.party import report
from waterskin.party.scene import PartyScene
from waterskin.rules.amounts import ONE
from waterskin.rules.model.conditions import EFFORT
from waterskin.rules.model.member import Member
from waterskin.rules.seam.party_rule_protocols import LoadLimit
from waterskin.rules.seam.supplies_protocols import GathersWater


def draw_for_coming_hour(scene: PartyScene) -> None:
    told, scene.drawn, scene.thirsty = len(scene.events), True, False
    sated = _draw(scene, scene.living())
    if load := scene.find(LoadLimit):
        load.after_drawing(scene)
    scene.ruleset_is_up_to_date = sated and scene.calm and scene.all_well()
    # Drawing is part of the coming hour, and what happens during an hour bears the hour's end.
    for event in scene.events[told:]:
        event.hour += 1


def _draw(scene: PartyScene, living: list[Member]) -> bool:
    """Returns whether all have had the whole of it."""
    if isinstance(scene.supplies, GathersWater):
        scene.supplies.top_up(scene)
    needs, lacking = scene.needs(), []
    for member in living:
        need, today = needs[member.id], member.today
        if need.activity != today.activity and EFFORT[need.activity] > EFFORT[today.activity]:
            today.activity = need.activity
        hungry = today.food.expect(need.food, need.food_ration, need.food_at_hand, need.grazed)
        if today.water.expect(need.water, need.water_ration, need.water_at_hand, 0) or hungry:
            lacking.append(member)
    if lacking:
        scene.provide(lacking)
    sated, enough, short = True, scene.rules.enough, []
    for member in living:
        food, water = member.today.food, member.today.water
        if food.taken >= food.need and water.taken >= water.need:
            food.share = water.share = ONE
            continue
        sated = False
        scene.thirsty |= water.taken < water.need
        food.weigh(food.need, enough)
        water.weigh(water.need, enough)
        if food.taken < food.allowed or water.taken < water.allowed:
            short.append(member)
    if short or scene.party.out_of:
        report.shortages(scene, short)
    return sated
