"""Applying effects and ending them. Abilities and riders use `apply_effect`."""

from collections.abc import Sequence
from math import inf

from bot.core.dice import Roll
from bot.core.effects import conditions as c
from bot.core.effects.definitions import DEFINITIONS, NOTE, Bonuses, Ending, known_name
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event, Intent
from bot.core.rules import scaling
from bot.core.rules.checks import Base
from bot.core.state.combatant import Combatant
from bot.core.state.effects import (
    MAX_BONUS,
    MAX_EFFECTS,
    MAX_ROUNDS,
    MAX_TEMP_HP,
    Effect,
    EffectSpec,
    EndingSave,
)


class Affliction(Intent):
    """An effect about to be applied. Its name is the known one, such as `paralysed`."""

    target: int
    spec: EffectSpec
    source: int | None
    stopped: bool = False
    """A rule, such as an immunity, has stopped it, and emits its own event to say so."""


class EffectRolled(Event):
    """The dice of an effect's `rounds` or `temp_hp`."""

    label: str
    roll: Roll
    keeper: Combatant


class EffectApplied(Event):
    who: Combatant
    effect: Effect
    base: Base
    rounds: int | None
    """Those left, with a part of one counted as whole."""
    rivals: Sequence[str]
    """The effects that it does not add to."""


class NoRoomForEffect(Event):
    who: Combatant
    name: str


def apply_effect(
    fight: Fight,
    who: int,
    spec: EffectSpec,
    source: int | None = None,
    ending_save: EndingSave | None = None,
    concentration: bool = False,
) -> Effect | None:
    """Returns the effect as it now stands, or None if a rule stopped it."""
    spec = spec.but(name=known_name(spec.name) or spec.name)
    if fight.propose(Affliction(who, spec, source)).stopped:
        return None
    target = fight.get(who)
    old = target.effect(spec.name)
    if old is None and len(target.effects) >= MAX_EFFECTS:
        fight.emit(NoRoomForEffect(target, spec.name))
        return None
    giver = None if source is None else fight.get(source)
    new = make_effect(fight, spec, giver or target).but(
        source=None if giver and giver.stand_in else source,
        gm_lifts=giver.player is None or giver.team != target.team if giver else fight.user.is_gm,
        public=not giver.hidden if giver else not fight.user.is_gm,
        ending_save=ending_save,
        concentration=concentration,
    )
    if old and spec.adds_up:
        new = new.but(bonuses=_added(old.bonuses, new.bonuses))
    return give_effect(fight, who, _renewed(old, new) if old else new)


def _added(old: Bonuses, new: Bonuses) -> Bonuses:
    sums = {key: old.get(key, 0) + new.get(key, 0) for key in old | new}
    return {key: max(-MAX_BONUS, min(value, MAX_BONUS)) for key, value in sums.items()}


def make_effect(fight: Fight, spec: EffectSpec, keeper: Combatant) -> Effect:
    """Roll its dice, and start its time."""

    def roll(label: str, dice: str, most: int) -> int:
        rolled = fight.dice.roll(label, dice, keeper.id)
        if rolled.faces:
            fight.emit(EffectRolled(label, rolled, keeper))
        return max(1, min(rolled.total, most))

    temp_hp = scaling.at_level(spec.temp_hp or "", keeper.sheet.level)
    return Effect(
        name=spec.name,
        ends_when_hurt=spec.ends_when_hurt,
        bonuses=spec.bonuses,
        stacking=spec.stacking,
        each_round=spec.each_round,
        next_at=fight.after_rounds(1) if spec.each_round else None,
        until=fight.after_rounds(roll("rounds", spec.rounds, MAX_ROUNDS)) if spec.rounds else None,
        temp_hp=roll("temp_hp", temp_hp, MAX_TEMP_HP) if temp_hp else 0,
    )


def _renewed(old: Effect, new: Effect) -> Effect:
    """The later end stands, and so do the figures that a foe gave it."""
    kept = old if old.gm_lifts and not new.gm_lifts else new
    longer = old if (old.until or inf) > (new.until or inf) else new
    return kept.but(
        source=longer.source if longer.concentration else kept.source,
        concentration=longer.concentration,
        ending_save=longer.ending_save,
        until=old.until and new.until and max(old.until, new.until),
        temp_hp=max(old.temp_hp, new.temp_hp),
        next_at=(old.next_at or new.next_at) if kept.each_round else None,
        note=old.note,
        level=old.level,
    )


def give_effect(fight: Fight, who: int, effect: Effect) -> Effect:
    """Put it on, with no immunity asked."""
    if effect.name == c.DISARMED and not effect.note:
        effect = effect.but(note=fight.stats(who).weapon().name)
    if levels := fight.game.conditions.get(effect.name, NOTE).levels:
        effect = at_level(fight, effect, min(levels, effect.level + 1))
        if effect.level == levels:
            fight.impose(who, c.DEAD)
    rivals = [each for each in fight.get(who).effects if each.temp_hp and each.name != effect.name]
    if fight.game.temp_hp_adds or not effect.temp_hp:
        rivals = []
    for other in rivals:
        if other.temp_hp < effect.temp_hp:
            fight.put_effect(who, other.but(temp_hp=0))
        else:
            effect = effect.but(temp_hp=0)
    fight.put_effect(who, effect)
    stats, rounds = fight.stats(who), fight.table.rounds_until(effect.until)
    names = dict.fromkeys((*stats.effects.rivals(effect.name), *(each.name for each in rivals)))
    fight.emit(EffectApplied(stats.who, effect, fight.base, rounds, tuple(names)))
    return effect


def at_level(fight: Fight, effect: Effect, level: int) -> Effect:
    """A condition that adds to itself, with the bonuses of so many levels."""
    usual = fight.game.conditions[effect.name].bonuses
    return effect.but(level=level, bonuses={key: value * level for key, value in usual.items()})


def ends_when(effect: Effect) -> Ending | None:
    return "hurt" if effect.ends_when_hurt else DEFINITIONS.get(effect.name, NOTE).ends_when


def end_effects(fight: Fight, who: int, when: Ending) -> None:
    """Sleepers wake when they are hurt, and the invisible appear when they attack."""
    for each in fight.get(who).effects:
        if ends_when(each) == when:
            fight.lift(who, each.name)


def end_at_rest(fight: Fight, who: int, long: bool) -> None:
    """What the GM or a foe imposed with no end stays, unless the GM calls the rest."""
    for each in fight.get(who).effects:
        definition = DEFINITIONS.get(each.name, NOTE)
        passing = each.has_figures if definition is NOTE else not definition.lasting
        allowed = fight.user.is_gm or not (each.gm_lifts or each.name in c.CANNOT_ACT)
        if each.until is not None or each.name == c.PRONE or (passing and allowed):
            fight.lift(who, each.name)
        elif long and each.level > 1:
            fight.put_effect(who, at_level(fight, each, each.level - 1))
        elif long and each.level:
            fight.lift(who, each.name)
