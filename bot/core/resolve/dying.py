"""What the base games' rules for dying share."""

from bot.core.dice import Roll
from bot.core.effects import conditions as c
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.fight.stats import Stats
from bot.core.resolve.damage import EXACT, Damage, deal
from bot.core.rules.traits import TraitKind, trait_of
from bot.core.state.combatant import Combatant

DEATH_AT = -10
FAILURES_THAT_KILL = 3


class Bleeding(Event):
    who: Combatant
    roll: Roll | None
    """The chance to stop, if there was one."""


class Stabilised(Event):
    who: Combatant
    helper: Combatant | None = None
    roll: Roll | None = None


def while_down(who: Combatant) -> tuple[str, ...]:
    """The condition of someone who has begun dying."""
    if who.dying.failed >= FAILURES_THAT_KILL:
        return (c.DEAD,)
    return (c.STABILISED,) if who.dying.stabilised else (c.DYING,)


def dead_at_zero(stats: Stats, hp: int) -> tuple[str, ...]:
    """Whatever is still regenerating is only down, until it is hacked to −10."""
    if hp > 0:
        return ()
    regenerates = trait_of(stats.sheet.traits, TraitKind.REGENERATION)
    may_rise = regenerates and not stats.who.regeneration_stopped and hp > DEATH_AT
    return (c.DOWN,) if may_rise else (c.DEAD,)


def bleed(fight: Fight, stats: Stats, roll: Roll | None = None) -> None:
    fight.emit(Bleeding(stats.who, roll))
    deal(fight, Damage(stats.who.id, 1, EXACT))


def stabilise(fight: Fight, event: Stabilised) -> None:
    who = fight.get(event.who.id)
    fight.update(who.id, dying=who.dying.but(passed=0, failed=0, stabilised=True))
    fight.emit(event)
