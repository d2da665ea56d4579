"""Disabled at 0 hp, dying below it, and dead at −10."""

from bot.core.effects import conditions as c
from bot.core.fight.fight import Fight
from bot.core.fight.stats import Stats
from bot.core.resolve.dying import DEATH_AT, Stabilised, bleed, stabilise, while_down

CHANCE_TO_STABILISE = 10


def state(stats: Stats, hp: int) -> tuple[str, ...]:
    """Nobody keeps count for the GM's combatants, who are simply down."""
    if hp > 0:
        return ()
    if hp <= DEATH_AT:
        return (c.DEAD,)
    if not stats.who.in_party:
        return (c.DOWN,)
    return while_down(stats.who) if hp else (c.DISABLED,)


def one_round(fight: Fight, stats: Stats) -> None:
    roll = fight.dice.roll("dying", "d100", stats.who.id)
    if roll.total <= CHANCE_TO_STABILISE:
        stabilise(fight, Stabilised(stats.who, roll=roll))
    else:
        bleed(fight, stats, roll)
