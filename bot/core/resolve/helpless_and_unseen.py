"""Attacks on the helpless, and attacks that one side cannot see."""

from bot.core.dice import Roll
from bot.core.effects import conditions as c
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.fight.stats import Stats
from bot.core.state.combatant import Combatant

MISS_CHANCE = 50


class HelplessHit(Event):
    target: Combatant
    condition: str


class UnseenRolled(Event):
    roll: Roll
    condition: str
    missed: bool


def hits_helpless(fight: Fight, target: Stats, melee: bool) -> bool:
    """Whether the blow needs no roll."""
    helpless = target.prevented("defend") if melee and target.game.hits_helpless else ""
    if helpless:
        fight.emit(HelplessHit(target.who, helpless))
    return bool(helpless)


def misses_unseen(fight: Fight, attacker: Stats, target: Stats) -> bool:
    """Half of the hits on someone whom the attacker cannot see miss after all."""
    cause = attacker.prevented("see") or target.prevented("be seen")
    if not cause:
        return False
    roll = fight.dice.roll("unseen", "d100", attacker.who.id)
    missed = bool(roll.total <= MISS_CHANCE)
    fight.emit(UnseenRolled(roll, cause, missed))
    return missed


def is_unaware(attacker: Stats, target: Stats) -> bool:
    caught = target.out or c.SURPRISED in target.conditions or target.prevented("dexterity")
    return bool(caught or not target.can_act or attacker.unseen)
