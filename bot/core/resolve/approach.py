"""Getting within reach of a foe."""

from collections.abc import Sequence
from dataclasses import field

from bot.core.effects import conditions as c
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.fight.reruns import opening_stats
from bot.core.rules import initiative
from bot.core.rules.weapons import Weapon
from bot.core.space import positions
from bot.core.space.pathfinding import Pathfinder, Route, feet_along
from bot.core.state.combatant import Combatant
from bot.core.state.grid import Square
from bot.core.state.names import group_name

Targets = Sequence[tuple[int, ...]]
FOES_TRIED = 8
"""How many of a unit's nearest members an attacker looks for a way to."""


class Approached(Event):
    who: Combatant
    feet: int
    square: Square


class Placed(Event):
    """Tokens were put down by hand. With no squares, they were taken off the map."""

    members: Sequence[Combatant]
    squares: Sequence[Square]
    to: str


class Moved(Event):
    """A walk or a run to a square. With no routes, the way was blocked."""

    members: Sequence[Combatant]
    routes: Sequence[tuple[Combatant, Route]]
    to: str
    running: bool

    @property
    def feet(self) -> int:
        return max((feet_along(route) for _, route in self.routes), default=0)


class OutOfReach(Event):
    members: Sequence[Combatant]


class ClosedIn(Event):
    """Someone has come within arm's length of these foes. A rule set may stop them there."""

    who: int
    weapon: Weapon
    foes: Sequence[int]
    route: Route = field(default_factory=list)
    """On a map, the way that they came. Whatever stops them on it cuts it short."""
    stopped: bool = False
    withdraws: bool = False
    """They spent their action on getting away safely."""


def _range(fight: Fight, who: Combatant, weapon: Weapon) -> int:
    return weapon.range or fight.stats(who.id).reach(weapon)


def distance_to(who: Combatant, foe: Combatant) -> int:
    """0 where there is no distance to cover, or none known."""
    return 0 if who.climbs(foe) else positions.gap(who, foe) or 0


def _in_reach(fight: Fight, who: Combatant, foe: Combatant, reach: int) -> bool:
    gap = distance_to(who, foe)
    near = not gap or (gap <= reach and positions.in_sight(fight, who, foe))
    return near and _level_enough(fight, who, foe, reach)


def _level_enough(fight: Fight, who: Combatant, foe: Combatant, reach: int) -> bool:
    """Height counts with or without a map."""
    if not (fight.table.grid or who.climb or foe.climb or foe.effect(c.AIRBORNE)):
        return True
    striker = positions.swooping(who, foe)
    return who.stand_in or positions.rise(fight.table.grid, striker, foe) <= reach


def can_strike(fight: Fight, who: Combatant, foe: Combatant, reach: int) -> bool:
    """A blow that lands is not put out of reach by a push or a move on the same segment."""
    if _in_reach(fight, who, foe, reach):
        return True
    began = positions.as_segment_began(fight, who), positions.as_segment_began(fight, foe)
    moved = began[0] is not who or began[1] is not foe
    return bool(fight.job.landing) and moved and _in_reach(fight, *began, reach)


def _nearest_first(fight: Fight, who: Combatant, ids: tuple[int, ...]) -> list[Combatant]:
    foes = [fight.get(each) for each in ids]
    if who.square is None:
        return foes
    if any(foe.square and not fight.stats(foe.id).out for foe in foes):
        foes = [foe for foe in foes if foe.square]
    return sorted(foes, key=lambda foe: (fight.stats(foe.id).out, distance_to(who, foe)))


def _rotated(targets: Targets, by: int) -> Targets:
    """A group spreads its attacks over its targets."""
    start = by % len(targets)
    return [*targets[start:], *targets[:start]]


def could_reach(fight: Fight, members: Sequence[Combatant], weapon: Weapon, foe: Combatant) -> bool:
    return any(_in_reach(fight, who, foe, _range(fight, who, weapon)) for who in members)


def feet_needed(
    fight: Fight,
    members: Sequence[Combatant],
    arms: Sequence[Weapon],
    targets: Targets,
    charge: bool,
    timed: bool,
) -> int | None:
    """How far the map says that they have to go. None if the map cannot say."""
    paths, walks, problem = positions.pathfinder_for(fight), [], ""
    unmapped = False
    for number, (who, weapon) in enumerate(zip(members, arms, strict=True)):
        foes = _nearest_first(fight, who, _rotated(targets, number)[0])
        if paths is None or who.square is None or foes[0].square is None:
            if any(_level_enough(fight, who, foe, _range(fight, who, weapon)) for foe in foes):
                unmapped = True
            else:
                problem = problem or _why_not(fight, who, weapon, foes[0], False)
            continue
        route = _way_to_strike(fight, paths, who, weapon, foes, charge)
        limit = fight.stats(who.id).speed * (2 if charge else 1) - who.feet_moved
        if route and (timed or feet_along(route) <= limit):
            walks.append(feet_along(route))
            paths.put(who, route[-1])
        else:
            problem = problem or _why_not(fight, who, weapon, foes[0], charge and not route)
    if problem and not (walks or unmapped):
        raise Refusal(problem)
    return max(walks, default=None)


def _way_to_strike(
    fight: Fight,
    paths: Pathfinder,
    who: Combatant,
    weapon: Weapon,
    foes: Sequence[Combatant],
    straight: bool,
) -> Route | None:
    """To the nearest foe that can be got at. A route of one square means that one is in reach."""
    assert who.square
    reach = _range(fight, who, weapon)
    if len(foes) > 1:
        foes = [foe for foe in foes if not fight.stats(foe.id).out] or foes
    if any(can_strike(fight, who, foe, reach) for foe in foes):
        return [who.square]
    if not weapon.melee or cannot_walk(fight, who):
        return None
    routes = (
        positions.route_into_reach(fight, paths, who, foe, reach, straight)
        for foe in foes[:FOES_TRIED]
    )
    return next(filter(None, routes), None)


def _why_not(fight: Fight, who: Combatant, weapon: Weapon, foe: Combatant, charge: bool) -> str:
    grid = fight.table.grid
    if not _level_enough(fight, who, foe, _range(fight, who, weapon)):
        up = positions.height(grid, foe) - positions.height(grid, who)
        way = "above" if up > 0 else "below"
        return f"{foe.name} is {abs(up)} ft {way} {who.name}, out of reach of that weapon."
    apart = f"{foe.name} is {distance_to(who, foe)} ft from {who.name}"
    if weapon.melee and (held := cannot_walk(fight, who)):
        return f"{apart}, who is {held} and can't close in."
    if weapon.melee and charge:
        return f"A charge needs a straight, clear line to {foe.name}. Attack without one."
    if not positions.in_sight(fight, who, foe):
        return f"{apart}, behind a wall or a shut door. Use /move or /map open first."
    return f"{apart}, out of {'reach' if weapon.melee else 'range'}. Use /move first."


def cannot_walk(fight: Fight, who: Combatant) -> str:
    """What keeps them from walking, if anything."""
    if who.climb:
        return "climbing"
    return opening_stats(fight, who.id).prevented("walk")


def cannot_go(fight: Fight, who: Combatant, running: bool) -> str:
    """What keeps them from walking, or from running if they are to run."""
    tired = opening_stats(fight, who.id).prevented("run") if running else ""
    return cannot_walk(fight, who) or tired


def require_mobile(fight: Fight, members: Sequence[Combatant]) -> None:
    if all(cannot_walk(fight, who) for who in members):
        held = cannot_walk(fight, members[0])
        mend = " Stand up with /act recover." if held == c.PRONE else ""
        raise Refusal(f"{group_name(members)} is {held}, so can't go anywhere.{mend}")


def segments_to_move(fight: Fight, members: Sequence[Combatant], feet: int, running: bool) -> int:
    """A group goes at the pace of its slowest."""
    slowest = min(fight.stats(who.id).speed for who in members)
    return initiative.move_speed(feet, slowest, running)


def check_movement(
    fight: Fight, members: Sequence[Combatant], arms: Sequence[Weapon], feet: int, running: bool
) -> None:
    if running and not feet:
        raise Refusal("A run or a charge needs some distance. Give the feet to cover.")
    if not feet:
        return
    require_mobile(fight, members)
    for who in members:
        if running and (tired := fight.stats(who.id).prevented("run")):
            raise Refusal(f"{who.name} is {tired} and can't run or charge. Walk instead.")
    for weapon in arms:
        if not weapon.melee and (running or not weapon.mobile):
            raise Refusal(
                f"A {weapon.name} can't be used while {'running' if running else 'walking'}."
            )


def walk(fight: Fight, paths: Pathfinder, who: Combatant, weapon: Weapon, route: Route) -> ClosedIn:
    """Follow a route on the map, and note every foe that it brings to arm's length."""
    positions.walk_to(fight, who.id, route[-1])
    paths.put(who, route[-1])
    here, reach = fight.get(who.id), fight.stats(who.id).reach(weapon)
    foes = (foe for foe in fight.present() if foe.square and foe.team != who.team)
    met = [
        foe.id
        for foe in foes
        if _in_reach(fight, here, foe, reach) and not _in_reach(fight, who, foe, reach)
    ]
    return ClosedIn(who.id, weapon, met, route)


def close_in(
    fight: Fight,
    members: Sequence[Combatant],
    arms: Sequence[Weapon],
    targets: Targets,
    feet: int,
    timed: bool,
    charge: bool = False,
) -> tuple[list[Targets], list[ClosedIn]]:
    """Move everyone in. Returns whom each can then strike, and who moved."""
    paths = positions.pathfinder_for(fight)
    reached: list[Targets] = []
    moved: list[ClosedIn] = []
    for number, (who, weapon) in enumerate(zip(members, arms, strict=True)):
        theirs, reach = _rotated(targets, number), _range(fight, who, weapon)
        foes = _nearest_first(fight, who, theirs[0])
        if paths is None or who.square is None or foes[0].square is None:
            first_attack = weapon.melee and _note_first_attack(fight, who, foes)
            if (feet or first_attack) and not cannot_walk(fight, who):
                if feet:
                    positions.walk_to(fight, who.id, None)
                met = [_first_able(fight, foes).id] if weapon.melee else []
                moved.append(ClosedIn(who.id, weapon, met))
            level = (
                tuple(each for each in ids if _level_enough(fight, who, fight.get(each), reach))
                for ids in theirs
            )
            reached.append([ids for ids in level if ids])
            continue
        route = _way_to_strike(fight, paths, who, weapon, foes, charge)
        if route and (far := feet_along(route)):
            speed = fight.stats(who.id).speed
            in_time = far + who.feet_moved <= speed
            if timed:
                in_time = initiative.move_speed(far, speed) <= weapon.speed
            if in_time or far <= feet:
                route = paths.until_snared(who, route)
                moved.append(walk(fight, paths, who, weapon, route))
                fight.emit(Approached(who, feet_along(route), route[-1]))
        here = fight.get(who.id)
        near = (
            tuple(
                f.id for f in _nearest_first(fight, here, ids) if can_strike(fight, here, f, reach)
            )
            for ids in theirs
        )
        reached.append([ids for ids in near if ids])
    if short := [who for who, theirs in zip(members, reached, strict=True) if not theirs]:
        fight.emit(OutOfReach(short))
    return reached, moved


def _first_able(fight: Fight, foes: Sequence[Combatant]) -> Combatant:
    return next((foe for foe in foes if fight.stats(foe.id).can_act), foes[0])


def _note_first_attack(fight: Fight, who: Combatant, foes: Sequence[Combatant]) -> bool:
    """With no map, the first turn that is spent attacking a foe counts as closing in."""
    is_a_turn = fight.job.holds_wheel and not who.stand_in
    if not is_a_turn or any(foe.id in who.closed_with for foe in foes):
        return False
    fight.update(who.id, closed_with=(*who.closed_with, _first_able(fight, foes).id))
    return True


def announce(fight: Fight, closers: Sequence[ClosedIn]) -> set[int]:
    """Let the rule sets react to those who closed in. Returns those who were stopped."""
    for event in closers:
        fight.emit(event)
    return {event.who for event in closers if event.stopped}
