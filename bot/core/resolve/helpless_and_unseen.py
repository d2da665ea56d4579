"""Attacks on the helpless, and attacks that one side cannot see."""

from bot.core.dice import Roll
from bot.core.effects import conditions as c
from bot.core.effects.definitions import NOTE
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.fight.stats import Stats
from bot.core.rules.traits import TraitKind, trait_of
from bot.core.state.combatant import Combatant

MISS_CHANCE = 50


class HelplessHit(Event):
    target: Combatant
    condition: str


class UnseenRolled(Event):
    roll: Roll
    condition: str
    missed: bool
    chance: int


def hits_helpless(fight: Fight, target: Stats, melee: bool) -> bool:
    """Whether the blow needs no roll."""
    helpless = target.prevented("defend") if melee and target.game.hits_helpless else ""
    if helpless:
        fight.emit(HelplessHit(target.who, helpless))
    return bool(helpless)


def _miss_chance(attacker: Stats, target: Stats) -> tuple[int, str]:
    """The highest that applies, in 100, and its cause."""
    if cause := attacker.prevented("see") or target.prevented("be seen"):
        return MISS_CHANCE, cause
    if target.sheet.traits and trait_of(target.sheet.traits, TraitKind.INCORPOREAL):
        return MISS_CHANCE, TraitKind.INCORPOREAL
    known = target.game.conditions
    return max(((known.get(c, NOTE).concealment, c) for c in target.conditions), default=(0, ""))


def misses_unseen(fight: Fight, attacker: Stats, target: Stats) -> bool:
    """Some of the hits on someone who is hard to see, or has no body, miss after all."""
    chance, cause = _miss_chance(attacker, target)
    if not chance:
        return False
    roll = fight.dice.roll("unseen", "d100", attacker.who.id)
    missed = bool(roll.total <= chance)
    fight.emit(UnseenRolled(roll, cause, missed, chance))
    return missed


def is_unaware(attacker: Stats, target: Stats) -> bool:
    caught = target.out or c.SURPRISED in target.conditions or target.prevented("dexterity")
    return bool(caught or not target.can_act or attacker.unseen)
