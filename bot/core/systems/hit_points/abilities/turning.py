"""What comes of turning the undead. Each base game that has a table for it works that out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.core.dice import Roll
from bot.core.fight.hooks import Event
from bot.core.state.combatant import Combatant


class Turning(NamedTuple):
    turned: Sequence[Combatant]
    destroyed: Sequence[Combatant]


class TurningRolled(Event):
    user: Combatant
    roll: Roll


class Destroyed(Event):
    who: Combatant


def within_budget(
    targets: Sequence[Combatant],
    hit_dice: int,
    counts_as: Callable[[Combatant], int] = lambda who: who.sheet.level,
) -> list[Combatant]:
    """In the order given, passing over any who have more Hit Dice than are left."""
    taken = []
    for who in targets:
        cost = max(1, counts_as(who))
        if cost <= hit_dice:
            hit_dice -= cost
            taken.append(who)
    return taken
