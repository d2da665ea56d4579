"""Whom to attack."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bot.core.actions.base import Action
from bot.core.actions.roles import Role, ids_of
from bot.core.auto.outlook import Outlook
from bot.core.effects.conditions import AIRBORNE
from bot.core.resolve.approach import distance_to
from bot.core.space import positions
from bot.core.space.pathfinding import feet_along
from bot.core.state.combatant import Combatant
from bot.core.state.grid import FEET, square_name
from bot.core.systems.hit_points.move import Move

COMPARED = 6
"""With no map, how many foes or units are weighed against each other."""
TRIED = 3
"""On a map, how many of them it looks for a way to."""
CROWDED = 3
"""So many attackers on each foe are enough."""
IN_RESERVE = 6
"""A unit's members who are named beyond one for each attacker, in case the first ones fall."""

Unit = list[Combatant]


def ranked(view: Outlook, members: Sequence[Combatant]) -> list[Unit]:
    """The best first: able to act, on the ground, nearest, the last target, and worst hurt."""
    me, most = members[0], len(members) + IN_RESERVE
    last = me.last_plan.targets if me.last_plan else ()
    if len(members) == 1 and not (me.square or me.sheet.abilities) and len(last) == 1:
        # The usual case, and the cheap one: it stays with a foe who is still fighting back.
        foe = view.table.combatants.get(last[0])
        if (
            foe
            and foe.team != me.team
            and not (foe.staged or foe.unit or foe.effect(AIRBORNE))
            and view.stats(foe.id).can_act
        ):
            return [[foe]]
    units = _nearest(view, most) if me.square else _some(view, most)

    def rank(unit: Unit) -> tuple[bool, bool, int, int, bool, int]:
        foe = unit[0]
        crowding = view.survey.attackers[foe.id] // (CROWDED * len(unit))
        helpless = not view.stats(foe.id).can_act
        aloft = bool(foe.effect(AIRBORNE)) and not me.sheet.fly
        return helpless, aloft, distance_to(me, foe), crowding, foe.id not in last, -view.hurt(foe)

    return sorted(units, key=rank) if len(units) > 1 else units


def _nearest(view: Outlook, most: int) -> list[Unit]:
    me, units = view.me, dict[str | int, Unit]()
    for foe in sorted(view.foes(), key=lambda foe: distance_to(me, foe)):
        units.setdefault(foe.unit or foe.id, []).append(foe)
    return [unit[:most] for unit in islice(units.values(), COMPARED)]


def _some(view: Outlook, most: int) -> list[Unit]:
    """In a big battle each looks along its own stretch of the enemy's line."""
    line = view.survey.foes_of(view.me.team)
    start, units = view.me.id if len(line) > COMPARED else 0, list[Unit]()
    for place in range(start, start + len(line)):
        ids = line[place % len(line)]
        if unit := view.to_fight(ids[:most]) or view.to_fight(ids)[:most]:
            units.append(unit)
        if len(units) == COMPARED:
            break
    return units


def spread(view: Outlook, members: Sequence[Combatant], units: list[Unit]) -> tuple[Role, ...]:
    """The first of these, and as many more as keep a group from crowding."""
    chosen, room = [], 0
    for unit in units:
        chosen.append(Role(ids=ids_of(unit)))
        room += len(unit) * (CROWDED - 1)
        if room >= len(members):
            break
    view.survey.attackers[units[0][0].id] += len(members) // len(chosen)
    return tuple(chosen)


def moves_towards(view: Outlook, who: Role, units: list[Unit]) -> Iterator[Action]:
    return (Move(who=who, to=square) for square in steps_towards(view, units))


def steps_towards(view: Outlook, units: list[Unit]) -> Iterator[str]:
    """Squares a move's length along the way to the first of these that can be got at."""
    me, paths = view.me, positions.pathfinder_for(view)
    speed = view.stats(me.id).speed
    if not (paths and me.square) or me.feet_moved > speed:
        return
    for goal in (unit[0] for unit in units[:TRIED] if unit[0].square):
        route = positions.route_into_reach(view, paths, me, goal, FEET) or []
        stops = [
            square
            for steps, square in enumerate(route[: speed // FEET + 1])
            if 0 < feet_along(route[: steps + 1]) <= speed and paths.is_free(me, square)
        ]
        yield from map(square_name, reversed(stops[-TRIED:]))
