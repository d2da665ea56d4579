"""Initiative and surprise, which each side rolls on 1d6."""

from bot.core.fight.fight import Fight
from bot.core.state.combatant import Combatant
from bot.core.systems.hit_points.surprise import SurpriseRolled
from bot.core.turns.order import Members, sides_of
from bot.core.turns.rounds import Entrant, Rounds

SURPRISED_ON = 2
"""Or less."""


class SideRounds(Rounds):
    rolls_each_round = True

    def groups(self, everyone: Members) -> list[list[Combatant]]:
        return sides_of(everyone)

    def roll(self, fight: Fight, members: Members) -> Entrant:
        roll = fight.dice.roll("initiative", "1d6", members[0].id)
        return Entrant(members, roll, side=members[0].team)


def roll_surprise(fight: Fight) -> list[Combatant]:
    caught = []
    for members in sides_of(fight.present()):
        roll = fight.dice.roll("surprise", "1d6", members[0].id)
        surprised = roll.total <= SURPRISED_ON
        fight.emit(SurpriseRolled(members, members[0].team, roll, 0, surprised))
        if surprised:
            caught += members
    return caught
