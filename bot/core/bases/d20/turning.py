"""Turning the undead: a Charisma check for the strongest, and a roll for how many."""

from collections.abc import Sequence

from bot.core.fight.fight import Fight
from bot.core.fight.stats import Stats
from bot.core.rules.traits import TraitKind, trait_of
from bot.core.state.combatant import Combatant
from bot.core.systems.hit_points.abilities.events import HitDiceRolled
from bot.core.systems.hit_points.abilities.turning import Turning, TurningRolled, within_budget
from bot.core.words import with_bonus

MOST_LEVELS_APART = 4


def _hit_dice(undead: Combatant) -> int:
    resistance = trait_of(undead.sheet.traits, TraitKind.TURN_RESISTANCE)
    return undead.sheet.level + (resistance.amount if resistance else 0)


def turn_undead(fight: Fight, cleric: Stats, level: int, undead: Sequence[Combatant]) -> Turning:
    """They go in the order given, which on a map is the nearest first."""
    charisma = cleric.modifier(cleric.sheet.charisma)
    check = fight.dice.roll("turning", with_bonus("d20", charisma), cleric.who.id)
    fight.emit(TurningRolled(cleric.who, check))
    above = max(-MOST_LEVELS_APART, min((check.total - 10) // 3, MOST_LEVELS_APART))
    beaten = [who for who in undead if _hit_dice(who) <= level + above]
    if not beaten:
        return Turning((), ())
    hit_dice = fight.dice.roll("hd", with_bonus("2d6", level + charisma), cleric.who.id)
    fight.emit(HitDiceRolled(cleric.who, hit_dice))
    taken = within_budget(beaten, hit_dice.total, _hit_dice)
    destroyed = [who for who in taken if 2 * _hit_dice(who) <= level]
    return Turning([who for who in taken if who not in destroyed], destroyed)
