"""Surprise: who is caught unready as a fight begins, and what that costs."""

from collections.abc import Sequence

from bot.core.actions.roles import find_several
from bot.core.dice import Roll
from bot.core.effects import conditions as c
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.resolve.d20_tests import roll_check
from bot.core.rules.checks import Modifier
from bot.core.state.combatant import Combatant
from bot.core.turns.current import order_of, start_order
from bot.core.turns.order import Members, blocks_of
from bot.core.words import fold

ROLLED = ("roll", "rolled", "random")
NOTICE_DC = 10
LATE_ON_THE_WHEEL = 2
"""Segments, in place of disadvantage. It is about what the worse of two d10 costs."""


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
    lose_round: bool = True


class Unready(set[int]):
    """Those who are to roll initiative with disadvantage in this run."""


def start_with_surprise(fight: Fight, typed: str) -> None:
    """Start the turn order. The surprised are those named, or those who fail a roll."""
    if fight.game.surprise_costs_round:
        start_order(fight)
        caught = _caught(fight, typed)
        _delay(fight, caught, fight.after_rounds(1) - fight.now)
        for who in caught:
            fight.impose(who.id, c.SURPRISED, fight.after_rounds(1))
    else:
        caught = _caught(fight, typed)
        fight.notes(Unready).update(who.id for who in caught)
        start_order(fight)
        if order_of(fight.table).winds_up:
            _delay(fight, caught, LATE_ON_THE_WHEEL)
    fight.emit(Surprised(caught, fight.game.surprise_costs_round))


def _caught(fight: Fight, typed: str) -> list[Combatant]:
    caught = (
        fight.game.roll_surprise(fight) if fold(typed) in ROLLED else find_several(fight, typed)
    )
    caught = [who for who in caught if not fight.stats(who.id).out]
    everyone = len(caught) == sum(not fight.stats(who.id).out for who in fight.present())
    return [] if everyone else caught


def _delay(fight: Fight, members: Members, segments: int) -> None:
    for who in map(fight.get, (each.id for each in members)):
        assert who.turn
        fight.update(who.id, turn=who.turn.but(at=who.turn.at + segments))


def roll_to_notice(fight: Fight) -> list[Combatant]:
    """Those who fail a Wisdom check. The keenest member of a block rolls for it."""
    caught = []
    for members in blocks_of(fight.present()):
        keenest = max((fight.stats(who.id) for who in members), key=lambda each: each.sheet.wisdom)
        wisdom = Modifier(keenest.modifier(keenest.sheet.wisdom), "Wisdom")
        check = roll_check(fight, keenest, "surprise", "wisdom", (wisdom,), NOTICE_DC)
        fight.emit(SurpriseRolled(members, "", check.roll, wisdom.value, not check.passed))
        if not check.passed:
            caught += members
    return caught
