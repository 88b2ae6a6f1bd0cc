"""Taking up other rules in the middle of a campaign."""

from copy import deepcopy
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from waterskin.party import ordinary
from waterskin.party.scene import PartyScene
from waterskin.rules.input.fields import MOST_MEMBERS, MemberRef, varies
from waterskin.rules.input.form import Form
from waterskin.rules.input.reading import read_own, tidy, within
from waterskin.rules.model.member import Member
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.registry import RULESET_WORDS, RULESETS
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.ruleset import Ruleset
from waterskin.rules.seam.ruleset_protocols import UserWritten, daily_cost
from waterskin.rules.seam.scene import Scene


class ChangeRules(Action, tag="change-rules", kw_only=True):
    """Takes up another ruleset. The clock, supplies, journey and journal stay. So does hardship, within one game."""

    ruleset: Annotated[Any, varies("ruleset", "The rules from now on.")]
    options: Annotated[Any, varies("options", "Their options.")] = {}
    stats: Annotated[
        dict[MemberRef, dict[str, Any]],
        Meta(
            max_length=MOST_MEMBERS,
            description="By member, as for a new party. A stat that both rulesets have is kept unless it is given.",
        ),
    ] = {}

    may_be_ordered = False
    example = {"ruleset": "none"}
    form = Form(title="Change the rules")

    def added_daily_cost(self, members: int) -> int:
        return members * (daily_cost(self._new_rules()) - 1)

    def _new_rules(self) -> Ruleset:
        ruleset = RULESETS[RULESET_WORDS.pick(self.ruleset, "ruleset")]
        read_own(self.options, ruleset.options_type, (each.options_type for each in RULESETS.values()), "options")
        return ruleset.from_options(self.options, "options")

    def perform(self, scene: Scene) -> None:
        scene, rules = PartyScene.of(scene), self._new_rules()
        party, was = scene.party, scene.rules.info
        given = {scene.member(typed).id: (typed, stats) for typed, stats in self.stats.items()}
        if len(given) < len(self.stats):
            raise NotAllowed("`stats`: somebody is listed twice. List each member once.")
        same_game = rules.body_type is scene.rules.body_type  # One game's hardship means nothing in another.
        if same_game and isinstance(rules, UserWritten):
            rules.carry_over(party.options, party.members)
        stats = [
            _new_stats(member, *given.get(member.id, (member.id, {})), scene.rules, rules) for member in party.members
        ]
        for member, own in zip(party.members, stats, strict=True):
            if not same_game:
                _end_hardship(member, scene)
                member.body = rules.body_type()
            ordinary.refit(member, scene.rules, rules)
            member.stats, member.sheet_stats = own, None
            member.applied = dict.fromkeys(rules.totals, 0) | member.applied
            # The hours to come set today's need anew. What has been eaten and drunk still counts toward it.
            member.today.food.need = member.today.water.need = 0
        party.ruleset, party.options = rules.info.id, rules.options
        scene.bind()
        text = f"The party now plays by other rules: {rules.info.name}."
        text += "" if same_game else " Hardship starts afresh."
        scene.tell("party.changed", text, ruleset=rules.info.id, was=was.id)
        scene.review_all()


def _new_stats(member: Member, typed: str, given: dict[str, Any], was: Ruleset, rules: Ruleset) -> Any:
    at, names = within("stats", typed), rules.stats.names()
    kept = {name: value for name, value in msgspec.to_builtins(member.stats).items() if name in names}
    if member.kind:
        had_own = member.stats != ordinary.stats_of(member.kind, was)
        kept = rules.ordinary_stats(member.kind) | (kept if had_own else {})
    if rules.stored_stats_type:
        # A house rule's stats are all numbers, whatever another ruleset kept under the same name.
        kept = {name: value for name, value in kept.items() if type(value) in (int, float)}
    else:
        given = tidy(given, rules.stats_type, at)
    return rules.stats.read({name: value for name, value in (kept | given).items() if value is not None}, (), at)


def _end_hardship(member: Member, scene: Scene) -> None:
    """Makes the member well under the old rules, so that their running totals tell a tabletop's sheet so."""
    if not member.alive:
        return
    well, told = deepcopy(member), len(scene.events)
    well.body = scene.rules.body_type()
    scene.rules.set_status(member, scene.rules.status(well), scene)
    del scene.events[told:]
    scene.dice.report()
