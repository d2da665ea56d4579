"""Turning the undead, by the old-school table."""

from collections.abc import Sequence

from bot.core.fight.fight import Fight
from bot.core.fight.stats import Stats
from bot.core.state.combatant import Combatant
from bot.core.systems.hit_points.abilities.events import HitDiceRolled
from bot.core.systems.hit_points.abilities.turning import Turning, TurningRolled, within_budget

MOST_HIT_DICE = 9
_NEEDS = {-2: 11, -1: 9, 0: 7}
"""On 2d6, by how far the cleric's level is above the undead's column. Further up is certain."""
_DESTROYS_FROM = 3


def _column(undead: Combatant) -> int:
    """They run 1, 2, 2 with a special ability, 3, 4, 5, 6, and 7 to 9 Hit Dice."""
    hit_dice = max(1, undead.sheet.level)
    if hit_dice > 2 or (hit_dice == 2 and undead.sheet.abilities):
        return min(hit_dice, 7) + 1
    return hit_dice


def turn_undead(fight: Fight, cleric: Stats, level: int, undead: Sequence[Combatant]) -> Turning:
    """The weakest go first, and a success affects at least one."""
    roll = fight.dice.roll("turning", "2d6", cleric.who.id)
    fight.emit(TurningRolled(cleric.who, roll))

    def succeeds(who: Combatant) -> bool:
        lead = level - _column(who)
        return lead > 0 or (lead in _NEEDS and roll.total >= _NEEDS[lead])

    in_table = (who for who in undead if who.sheet.level <= MOST_HIT_DICE)
    beaten = sorted(filter(succeeds, in_table), key=_column)
    if not beaten:
        return Turning((), ())
    hit_dice = fight.dice.roll("hd", "2d6", cleric.who.id)
    fight.emit(HitDiceRolled(cleric.who, hit_dice))
    taken = within_budget(beaten, hit_dice.total) or beaten[:1]
    destroyed = [who for who in taken if level - _column(who) >= _DESTROYS_FROM]
    return Turning([who for who in taken if who not in destroyed], destroyed)
