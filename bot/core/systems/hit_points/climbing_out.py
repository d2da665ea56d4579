"""Climbing out from the foot of a drop."""

from collections.abc import Sequence
from typing import Self

from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.narrate.writer import CardWriter, tells
from bot.core.resolve import approach
from bot.core.space import positions
from bot.core.state.combatant import Combatant
from bot.core.state.grid import FEET, Square, square_name
from bot.core.state.names import sentence
from bot.core.systems.hit_points.turn import TurnAction

HIGHEST_CLIMB = 60


class ClimbedOut(Event):
    members: Sequence[Combatant]
    squares: Sequence[Square]


def depth_of(fight: Fight, who: Combatant) -> int:
    """How far down a drop they are. 0 if they could walk out of it."""
    depth = -positions.height(fight.table.grid, who)
    return depth if depth > FEET else 0


class ClimbOut(TurnAction):
    """To the nearest free square of level ground, with no roll."""

    kind = "climb out"
    repeatable = False
    strenuous = False

    def hindrance(self, fight: Fight, who: Combatant) -> str:
        if not depth_of(fight, who):
            return "not at the foot of a drop"
        return super().hindrance(fight, who) or approach.cannot_walk(fight, who)

    def check(self, fight: Fight, members: Sequence[Combatant]) -> Self:
        if (depth := _deepest(fight, members)) > HIGHEST_CLIMB:
            raise Refusal(
                f"{sentence(members, 'is')} {depth} ft down, and in a fight nobody climbs more "
                f"than {HIGHEST_CLIMB} ft. The GM can place them at the top."
            )
        paths = positions.pathfinder_for(fight)
        if not (paths and paths.nearest_level(members[0])):
            raise Refusal(f"There is no room for {members[0].name} at the top.")
        return self

    def speed(self, fight: Fight, members: Sequence[Combatant]) -> int:
        return approach.segments_to_move(fight, members, _deepest(fight, members), running=False)

    def intent(self, fight: Fight, members: Sequence[Combatant]) -> str:
        return "climb out"

    def land(self, fight: Fight, members: Sequence[Combatant]) -> None:
        paths, climbers, squares = positions.pathfinder_for(fight), [], []
        for who in (each for each in members if not fight.stats(each.id).out):
            if paths and (square := paths.nearest_level(who)):
                paths.put(who, square)
                positions.walk_to(fight, who.id, square)
                climbers.append(who)
                squares.append(square)
        fight.emit(ClimbedOut(climbers or members, squares))


def _deepest(fight: Fight, members: Sequence[Combatant]) -> int:
    return max(depth_of(fight, who) for who in members)


@tells(ClimbedOut)
def _climbed_out(card: CardWriter, event: ClimbedOut) -> None:
    card.cite("climbing-out")
    if not event.squares:
        card.opening(event.members, "fails to get out of the drop")
        return
    where = f" to {square_name(event.squares[0])}" if len(event.squares) == 1 else ""
    card.opening(event.members, f"climbs out of the drop{where}")
