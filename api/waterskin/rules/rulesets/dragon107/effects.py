"""What the phases do to a character's scores, and what the lower scores do in turn."""

import builtins
from bisect import bisect_right
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct, structs

from waterskin.rules.input.form import Form
from waterskin.rules.rulesets.dragon107 import tables
from waterskin.rules.rulesets.dragon107.sheet import Dragon107Stats, Traveller

_LADDER = list(tables.STRENGTH)


class Dragon107Effects(Struct, frozen=True):
    """The two tables added up, the scores that result, and the whole change from healthy.

    A member's `severity` is `mild`, `serious` or `critical` as the worse phase is 1, 2 or 3, and at least `serious`
    when insane. Hit points round down, to at least 1.
    """

    str: Annotated[int, Meta(description="Steps up or down the Strength ladder.")]
    dex: int
    to_hit: int
    ac_penalty: Annotated[int, Meta(description="Steps by which armour class worsens.")]
    spell_failure: Annotated[int, Meta(description="Percent.")]
    hp_factor: float
    move_factor: float
    strength: Annotated[builtins.str, Meta(description="Strength now, such as `14` or `18/00`.")]
    dexterity: Annotated[int, Meta(description="Dexterity now.")]
    max_hp: Annotated[int | None, Meta(description="The most hit points now, if the member has `max_hp`.")]
    to_hit_total: Annotated[int, Meta(description="`to_hit`, and what the change in Strength does.")]
    damage_total: int
    ac_penalty_total: Annotated[int, Meta(description="`ac_penalty`, and what the change in Dexterity does.")]
    reaction_total: Annotated[int, Meta(description="The change to the reaction and missile adjustment.")]
    move_limit_inches: Annotated[int | None, Meta(description="Set below Strength 3.")]
    load_limit_lb: Annotated[int | None, Meta(description="Set below Strength 3.")]
    no_missiles: Annotated[bool, Meta(description="Below Dexterity 3.")]
    no_somatic_or_material_spells: Annotated[bool, Meta(description="Below Dexterity 3.")]
    must_resist_water: Annotated[bool, Meta(description="Needs `resist-water` not to rush at any water.")]

    form = Form(
        labels={
            "ac_penalty_total": "AC worse by",
            "to_hit_total": "To hit",
            "damage_total": "Damage",
            "reaction_total": "Reaction and missiles",
            "spell_failure": "Spell failure, %",
            "hp_factor": "Hit points, times",
            "move_factor": "Move, times",
            "max_hp": "Most hit points",
            "move_limit_inches": "Move at most, inches",
            "load_limit_lb": "Load at most, lb",
        },
        hidden=("str", "dex", "to_hit", "ac_penalty"),
        penalties={
            "reaction_total": "Reaction and missiles {+}",
            "must_resist_water": "Must save, or rush at any water",
        },
    )


class _Scores(Struct, frozen=True, gc=False):
    """The stats that the effects go by."""

    str: int
    exceptional: int | None
    dex: int
    max_hp: int | None


def _rung(stats: _Scores) -> int:
    """Strength as a place on the ladder. Up to 18 that is the score itself."""
    if stats.str > 18:
        return stats.str + len(tables.EXCEPTIONAL_ROWS_FROM)
    return stats.str + bisect_right(tables.EXCEPTIONAL_ROWS_FROM, stats.exceptional or 0)


def _strength(rung: int) -> str:
    if rung < tables.LOWEST_ABLE_SCORE:
        return str(max(rung, 0))
    return _LADDER[min(rung - tables.LOWEST_ABLE_SCORE, len(_LADDER) - 1)]


def _hit_and_damage(rung: int) -> tuple[int, int]:
    return tables.STRENGTH.get(_strength(rung), tables.FEEBLE_HIT_AND_DAMAGE)


def _reaction_and_ac(dexterity: int) -> tuple[int, int]:
    return tables.DEXTERITY[max(dexterity, tables.LOWEST_ABLE_SCORE)]


def failed_ability(stats: Dragon107Stats, hunger_phase: int, thirst_phase: int) -> str | None:
    """The ability that has fallen to 0, which is death."""
    hunger, thirst = tables.HUNGER[hunger_phase], tables.THIRST[thirst_phase]
    if stats.str + hunger.str + thirst.str <= 0:
        return "Strength"
    return "Dexterity" if stats.dex + hunger.dex + thirst.dex <= 0 else None


def effects(stats: Dragon107Stats, hunger_phase: int, thirst_phase: int, catatonic: bool = False) -> Dragon107Effects:
    scores = _Scores(stats.str, stats.exceptional, stats.dex, stats.max_hp)
    return _effects(scores, hunger_phase, thirst_phase, catatonic)


# Every reading of a party asks for each member's, and they seldom change.
@lru_cache(maxsize=4096)
def _effects(stats: _Scores, hunger_phase: int, thirst_phase: int, catatonic: bool) -> Dragon107Effects:
    hunger, thirst = tables.HUNGER[hunger_phase], tables.THIRST[thirst_phase]
    healthy = _rung(stats)
    rung, dexterity = healthy + hunger.str + thirst.str, stats.dex + hunger.dex + thirst.dex
    (hit, damage), (healthy_hit, healthy_damage) = _hit_and_damage(rung), _hit_and_damage(healthy)
    (reaction, ac), (healthy_reaction, healthy_ac) = _reaction_and_ac(dexterity), _reaction_and_ac(stats.dex)
    to_hit, ac_penalty = hunger.to_hit + thirst.to_hit, hunger.ac_penalty + thirst.ac_penalty
    hp_factor = min(hunger.hp_factor, thirst.hp_factor)
    feeble, fumbling = rung < tables.LOWEST_ABLE_SCORE, dexterity < tables.LOWEST_ABLE_SCORE
    return Dragon107Effects(
        str=hunger.str + thirst.str,
        dex=hunger.dex + thirst.dex,
        to_hit=to_hit,
        ac_penalty=ac_penalty,
        spell_failure=hunger.spell_failure + thirst.spell_failure,
        hp_factor=hp_factor,
        move_factor=hunger.move_factor,
        strength=f"18/{stats.exceptional % 100:02}" if stats.exceptional and rung == healthy else _strength(rung),
        dexterity=max(dexterity, 0),
        max_hp=None if stats.max_hp is None else max(int(stats.max_hp * hp_factor), 1),
        to_hit_total=to_hit + hit - healthy_hit,
        damage_total=damage - healthy_damage,
        ac_penalty_total=ac_penalty + ac - healthy_ac,
        reaction_total=reaction - healthy_reaction,
        move_limit_inches=tables.FEEBLE_MOVE_INCHES if feeble else None,
        load_limit_lb=tables.FEEBLE_LOAD_LB if feeble else None,
        no_missiles=fumbling,
        no_somatic_or_material_spells=fumbling,
        must_resist_water=thirst_phase >= 2 and not catatonic,
    )


def effects_on(member: Traveller) -> Dragon107Effects:
    body = member.body
    now = effects(member.stats, body.hunger.phase, body.thirst_phase, body.insanity == "catatonia")
    if member.animal:
        return structs.replace(now, spell_failure=0, no_missiles=False, no_somatic_or_material_spells=False)
    return now


def penalties(now: Dragon107Effects) -> str:
    """`STR 12, to hit -1, hit points at 75%`."""
    parts = {
        f"STR {now.strength}": now.str,
        f"DEX {now.dexterity}": now.dex,
        f"to hit {now.to_hit_total:+}": now.to_hit_total,
        f"damage {now.damage_total:+}": now.damage_total,
        f"AC worse by {now.ac_penalty_total}": now.ac_penalty_total,
        f"{now.spell_failure}% spell failure": now.spell_failure,
        f"hit points at {now.hp_factor:.0%}": now.hp_factor < 1,
        f"move at {now.move_factor:.0%}": now.move_factor < 1 and not now.move_limit_inches,
        "barely able to move, or to carry anything": now.move_limit_inches,
        "no missiles or somatic or material spells": now.no_missiles,
    }
    return ", ".join(part for part, applies in parts.items() if applies)
