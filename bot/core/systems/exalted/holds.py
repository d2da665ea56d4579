"""Reading and changing a fighter within a fight, and letting go."""

from typing import Any

from bot.core.fight.fight import Fight
from bot.core.space import positions
from bot.core.state.exalted import FRESH, BrawlState
from bot.core.state.grid import FEET
from bot.core.systems.exalted.events import BodyCarried, HoldLapsed
from bot.core.systems.exalted.fighter import Fighter


def fighter(fight: Fight, who: int) -> Fighter:
    return Fighter(fight.table, fight.get(who))


def set_state(fight: Fight, who: int, state: BrawlState) -> None:
    fight.update(who, brawl=None if state == FRESH else state)


def amend(fight: Fight, who: int, **changes: Any) -> None:
    set_state(fight, who, fight.get(who).brawl_state.but(**changes))


def let_go(fight: Fight, who: int) -> None:
    hold = fight.get(who).brawl_state.hold
    amend(fight, who, hold=None)
    if hold and hold.victim in fight.table.combatants:
        amend(fight, hold.victim, guarding=False, aborted=False)


def release_lapsed(fight: Fight) -> None:
    """Forget holds and pins that have lapsed, so that standing up or waking never revives one."""
    for who in [each for each in fight.table.combatants.values() if each.brawl]:
        if who.brawl_state.hold and not Fighter(fight.table, who).victim:
            victim = fight.table.combatants.get(who.brawl_state.hold.victim)
            let_go(fight, who.id)
            if victim and not (victim.staged or who.staged):
                fight.emit(HoldLapsed(who, victim))
        if who.brawl_state.under and not Fighter(fight.table, who).under:
            amend(fight, who.id, under=None)


def carry_bodies(fight: Fight) -> None:
    """Whoever is held comes along when their holder's token moves, or is pulled in by a grab."""
    for before in [was.who for was in fight.touched.values()]:
        me = fighter(fight, before.id) if fight.is_present(before.id) else None
        if not (me and me.victim and me.who.square):
            continue
        moved = me.who.square != before.square
        grabbed = not before.brawl_state.hold
        if (moved or grabbed) and me.victim.who.square:
            if positions.gap(me.who, me.victim.who) and positions.within(
                fight, me.who, me.victim.who, FEET
            ):
                continue
            positions.relocate(fight, me.victim.id, me.who.square)
            positions.make_room(fight, [me.victim.id])
            body = fight.get(me.victim.id)
            if not (body.square and positions.within(fight, me.who, body, FEET)):
                positions.relocate(fight, body.id, me.who.square)  # There is no room beside them.
            if moved:
                fight.emit(BodyCarried(me.who, me.victim.who))


def release_parted(fight: Fight) -> None:
    """A hold ends when whoever is held is no longer next to the holder."""
    for who in [each for each in fight.table.combatants.values() if each.brawl and each.square]:
        victim = Fighter(fight.table, who).victim
        if victim and victim.who.square and not positions.within(fight, who, victim.who, FEET):
            let_go(fight, who.id)
            fight.emit(HoldLapsed(who, victim.who))
