"""The free attack on someone who leaves a foe's reach, in the games that have one."""

from collections.abc import Iterator

from bot.core import work
from bot.core.effects import conditions as c
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event, RuleSet
from bot.core.fight.reruns import opening_stats
from bot.core.fight.stats import Stats
from bot.core.narrate.writer import CardWriter, tells
from bot.core.resolve import attacks
from bot.core.resolve.approach import ClosedIn
from bot.core.resolve.blows import Blow
from bot.core.space import positions
from bot.core.space.pathfinding import feet_along
from bot.core.state.combatant import Combatant
from bot.core.state.effects import Effect
from bot.core.state.grid import FEET, Square, square_name
from bot.core.systems.hit_points.flying import TakingOff

RULES = RuleSet("withdrawal")


class LeftOpen(Event):
    holder: Combatant
    walker: Combatant


class CutOff(Event):
    """The free attack has ended the walk."""

    walker: Combatant
    square: Square


@RULES.after(ClosedIn)
def strike_in_passing(fight: Fight, event: ClosedIn) -> None:
    """The walker is put back for each blow, so that a push or a fall begins in the right place."""
    safe, route = fight.game.safe_withdrawal, event.route
    if safe is None or event.withdraws or not route or feet_along(route) <= safe:
        return
    stats = fight.stats(event.who)
    for step, holder in _reaches_left(fight, stats, route):
        if not fight.stats(holder).can_act:
            continue
        square = route[step]
        positions.relocate(fight, event.who, square)
        _strike(fight, holder, event.who)
        after = fight.stats(event.who)
        if after.prevented("fight", "act", "walk") or after.who.square != square:
            if after.who.square == square:  # They may have been passing through a friend.
                square = positions.nearest_free(fight, after.who, square) or square
                positions.relocate(fight, event.who, square)
            event.stopped, event.route = True, route[: step + 1]
            fight.emit(CutOff(after.who, square))
            return
        positions.relocate(fight, event.who, route[-1])


@RULES.before(TakingOff)
def strike_as_it_rises(fight: Fight, taking_off: TakingOff) -> None:
    flyer = fight.stats(taking_off.who)
    who = flyer.who
    if fight.game.safe_withdrawal is None or who.square is None:
        return
    aloft = who.but(effects=(Effect(name=c.AIRBORNE),))
    for foe, reach in _foes_with_a_free_attack(fight, flyer, 0):
        before, after = (_in_reach(fight, foe, each, who.square, reach) for each in (who, aloft))
        if before and not after and not fight.stats(who.id).out:
            _strike(fight, foe.id, who.id)


def _strike(fight: Fight, holder: int, leaver: int) -> None:
    fight.emit(LeftOpen(fight.get(holder), fight.get(leaver)))
    blow = Blow(holder, ((leaver,),), fight.stats(holder).weapon(), guarded=False, free=True)
    with fight.dice.interrupted():
        attacks.volley(fight, [blow])
    if fight.table.clock.running:
        fight.impose(holder, c.FREE_ATTACK_SPENT, fight.after_rounds(1))


def _foes_with_a_free_attack(
    fight: Fight, leaver: Stats, feet: int
) -> Iterator[tuple[Combatant, int]]:
    """Each foe who has a free attack for someone within so many feet of here, and its reach."""
    if c.WITHDRAWING in leaver.conditions or leaver.unseen:
        return
    foes = [who for who in fight.present() if who.team != leaver.who.team and who.square]
    work.spend(len(foes))
    for foe in foes:
        stats = opening_stats(fight, foe.id)
        if foe.climb or foe.effect(c.FREE_ATTACK_SPENT) or not stats.weapon().melee:
            continue
        reach = stats.reach(stats.weapon())
        too_far = (positions.gap(leaver.who, foe) or 0) > reach + feet
        if too_far or stats.prevented("fight", "act", "attack") or "blinded" in stats.conditions:
            continue
        yield foe, reach


def _reaches_left(fight: Fight, walker: Stats, route: list[Square]) -> list[tuple[int, int]]:
    """In order, each step of the route from which a foe's reach is left, and that foe."""
    found = []
    for foe, reach in _foes_with_a_free_attack(fight, walker, FEET * len(route)):
        inside = [_in_reach(fight, foe, walker.who, square, reach) for square in route]
        leaving = (n for n in range(len(route) - 1) if inside[n] and not inside[n + 1])
        if (step := next(leaving, None)) is not None:
            found.append((step, foe.id))
    return sorted(found)


def _in_reach(fight: Fight, foe: Combatant, walker: Combatant, at: Square, reach: int) -> bool:
    near = (positions.gap(walker, foe, at) or 0) <= reach
    level = near and positions.rise(fight.table.grid, walker, foe, at) <= reach
    return level and positions.in_sight(fight, walker, foe, at)


@tells(LeftOpen)
def _left_open(card: CardWriter, event: LeftOpen) -> None:
    card.cite("leaving-reach")
    card.say("Leaving a foe's reach draws a free blow.")
    card.aside = True


@tells(CutOff)
def _cut_off(card: CardWriter, event: CutOff) -> None:
    clauses = card.experience(event.walker).clauses
    clauses.pop(card.walks.pop(event.walker.id, ""), None)
    card.befalls(event.walker, f"gets no farther than {square_name(event.square)}")
