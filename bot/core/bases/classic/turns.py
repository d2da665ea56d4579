"""Initiative and surprise, which each side rolls on 1d6."""

from bot.core.fight.fight import Fight
from bot.core.state.combatant import Combatant
from bot.core.systems.hit_points.surprise import SurpriseRolled
from bot.core.turns.order import sides_of

SURPRISED_ON = 2
"""Or less."""


def roll_surprise(fight: Fight) -> list[Combatant]:
    caught = []
    for members in sides_of(fight.present()):
        roll = fight.dice.roll("surprise", "1d6", members[0].id)
        surprised = roll.total <= SURPRISED_ON
        fight.emit(SurpriseRolled(members, members[0].team, roll, 0, surprised))
        if surprised:
            caught += members
    return caught
