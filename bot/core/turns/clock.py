"""The passing of time, in segments. Every turn order moves the clock through `advance`."""

from bot.core.effects.conditions import DYING
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.fight.stats import stats_of
from bot.core.resolve import each_round
from bot.core.rules.initiative import end_of_round
from bot.core.rules.switches import ROUND_SEGMENTS
from bot.core.state.combatant import Combatant
from bot.core.state.table import Table


class TimePassed(Event):
    before: int
    now: int


class TurnsEnded(Event):
    """In ordinary rounds, these have had their turn, or have lost it."""

    members: list[Combatant]


def advance(fight: Fight, to: int) -> None:
    """Go to a later segment, run each round's effects, and end those that have run out."""
    before = fight.now
    fight.table = fight.table.but(clock=fight.table.clock.but(now=to, opening={}, opening_hp={}))
    each_round.run_until(fight, before, to)
    for who in fight.table.combatants.values():
        if who.effects and (over := [e.name for e in who.effects if e.until and e.until <= to]):
            fight.lift(who.id, *over)
    fight.emit(TimePassed(before, to))


def next_round_effect(table: Table) -> int | None:
    """The next segment on which an effect deals damage or heals."""
    times = [
        effect.next_at
        for who in table.combatants.values()
        for effect in who.effects
        if effect.next_at and effect.next_at > table.clock.now
        if effect.each_round
        if each_round.would_affect(stats_of(who, table.setup), effect.each_round)
    ]
    return min(times, default=None)


def next_timer(table: Table) -> int | None:
    """The next segment on which an effect may end, a climber moves or the fallen rise or fail."""
    times = []
    for who in table.combatants.values():
        if who.staged:
            continue  # A stop for them would be seen. Their effects end at the next one.
        if who.effects:
            times += [each.until for each in who.effects if each.until]
            saves = [each.ending_save for each in who.effects if each.ending_save]
            if saves and not stats_of(who, table.setup).out:
                times += [max(each.due, table.clock.now + 1) for each in saves]
        if who.climb:
            times.append(who.climb.next_at)
        if (who.sheet.traits or who.in_party) and (who.hp or 0) <= 0:
            stats = stats_of(who, table.setup)
            if (stats.out and not stats.beaten) or DYING in stats.injuries():
                times.append(end_of_round(table.clock.now, stats.rules[ROUND_SEGMENTS]))
    return min((time for time in times if time > table.clock.now), default=None) if times else None
