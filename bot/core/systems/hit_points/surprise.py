"""Surprise: who is caught unready as a fight begins, and loses its first round."""

from collections.abc import Sequence

from bot.core.actions.roles import find_several
from bot.core.dice import Roll
from bot.core.effects import conditions as c
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.state.combatant import Combatant
from bot.core.turns.order import Members, blocks_of
from bot.core.words import fold

ROLLED = ("roll", "rolled", "random")
NOTICE_DC = 10


class SurpriseRolled(Event):
    members: Members
    side: str
    """Its name, if they rolled as a side."""
    roll: Roll
    modifier: int
    surprised: bool


class Surprised(Event):
    members: Sequence[Combatant]
    """None, if it was everyone or nobody."""


def catch_unready(fight: Fight, typed: str) -> None:
    """Those named, or those who fail a roll. Call it once the turn order has begun."""
    caught = (
        fight.game.roll_surprise(fight) if fold(typed) in ROLLED else find_several(fight, typed)
    )
    caught = [who for who in caught if not fight.stats(who.id).out]
    if len(caught) == sum(not fight.stats(who.id).out for who in fight.present()):
        caught = []
    length = fight.after_rounds(1) - fight.now
    for who in map(fight.get, (each.id for each in caught)):
        assert who.turn
        fight.update(who.id, turn=who.turn.but(at=who.turn.at + length))
        fight.impose(who.id, c.SURPRISED, fight.after_rounds(1))
    fight.emit(Surprised(caught))


def roll_to_notice(fight: Fight) -> list[Combatant]:
    """Those who fail a Wisdom check. The keenest member of a block rolls for it."""
    caught = []
    for members in blocks_of(fight.present()):
        roll = fight.dice.roll("surprise", "d20", members[0].id)
        wisdom = max(fight.stats(who.id).modifier(who.sheet.wisdom) for who in members)
        surprised = roll.total + wisdom < NOTICE_DC
        fight.emit(SurpriseRolled(members, "", roll, wisdom, surprised))
        if surprised:
            caught += members
    return caught
