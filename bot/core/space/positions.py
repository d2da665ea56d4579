"""Distances and movement on the map. Each function copes with there being no map."""

from collections.abc import Iterable

from bot.core.effects.conditions import AIRBORNE
from bot.core.effects.stacking import combine
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event, Intent
from bot.core.space.pathfinding import Pathfinder, Route, feet_along
from bot.core.space.sight import any_clear_line
from bot.core.state.combatant import Combatant
from bot.core.state.grid import COMPASS, FEET, NO_MAP, Grid, Square, block

ALTITUDE = 20
"""Feet above the ground, for everyone who is airborne."""
_STEPS = sorted(COMPASS.values(), key=lambda step: abs(step[0] * step[1]))


class Walked(Event):
    who: int


class Relocation(Intent):
    """A token is being moved, and rule sets may move others along with it."""

    who: Combatant
    to: Square | None


def require_map(fight: Fight) -> Grid:
    if fight.table.grid is None:
        raise Refusal(NO_MAP)
    return fight.table.grid


def footprint(who: Combatant, square: Square | None = None) -> set[Square]:
    corner = square or who.square
    return set(block(corner, who.sheet.size.squares)) if corner else set()


def gap(one: Combatant, other: Combatant, square: Square | None = None) -> int | None:
    """Feet between two bodies, `one` standing on `square` if given. Neighbours are 5 ft apart."""
    here, there = square or one.square, other.square
    if here is None or there is None:
        return None
    ours, theirs = one.sheet.size.squares - 1, other.sheet.size.squares - 1
    east, south = there[0] - here[0], there[1] - here[1]
    return FEET * max(0, east - ours, south - ours, -east - theirs, -south - theirs)


def height(grid: Grid | None, who: Combatant, square: Square | None = None) -> int:
    """Feet above the ground: in the air, up a behemoth, or if negative at the foot of a drop."""
    if who.effects and who.effect(AIRBORNE) and not who.climb:
        return ALTITUDE
    here, climbed = square or who.square, who.climb.height if who.climb else 0
    return climbed - grid.drop_under(here, who.sheet.size.squares) if grid and here else climbed


def swooping(who: Combatant, foe: Combatant) -> Combatant:
    """As they will be when they strike: a flyer comes down to a foe who is not in the air."""
    if not (who.effects and who.effect(AIRBORNE)) or foe.effect(AIRBORNE):
        return who
    return who.but(effects=tuple(each for each in who.effects if each.name != AIRBORNE))


def rise(grid: Grid | None, one: Combatant, other: Combatant, square: Square | None = None) -> int:
    """As `gap`, but up and down. A body is as tall as it is wide."""
    up = height(grid, other) - height(grid, one, square)
    if not up or one.climbs(other) or other.climbs(one):
        return 0
    lower = one if up > 0 else other
    return max(0, abs(up) - FEET * (lower.sheet.size.squares - 1))


def feet_between(grid: Grid | None, one: Combatant, other: Combatant) -> int | None:
    """Across or up and down, whichever is more. None if the map cannot say."""
    across = gap(one, other)
    return None if across is None else max(across, rise(grid, one, other))


def rise_from(grid: Grid, square: Square, who: Combatant) -> int:
    """As `rise`, from the ground of a square."""
    up = height(grid, who) + grid.drop_under(square, 1)
    return up if up >= 0 else max(0, -up - FEET * (who.sheet.size.squares - 1))


def offset(origin: Combatant, other: Combatant) -> Square:
    """From one body's centre to the other's, in half squares."""
    assert origin.square and other.square
    bulk = other.sheet.size.squares - origin.sheet.size.squares
    return (
        2 * (other.square[0] - origin.square[0]) + bulk,
        2 * (other.square[1] - origin.square[1]) + bulk,
    )


def heading(origin: Combatant, other: Combatant) -> Square:
    """The compass direction that is nearest to straight away from `origin`."""
    east, south = offset(origin, other)
    return max(_STEPS, key=lambda s: (s[0] * east + s[1] * south) / (abs(s[0]) + abs(s[1])) ** 0.5)


def compass_name(step: Square) -> str:
    return next(name for name, each in COMPASS.items() if each == step)


def in_sight(fight: Fight, one: Combatant, other: Combatant, square: Square | None = None) -> bool:
    """Whether some line between two bodies is clear of walls and shut doors."""
    grid, here = fight.table.grid, square or one.square
    if grid is None or here is None or other.square is None:
        return True
    return any_clear_line(grid, _corners(here, one), _corners(other.square, other))


def in_view(grid: Grid, who: Combatant, squares: set[Square]) -> set[Square]:
    """Those of the squares that are on the map, with no wall or shut door on them or between."""
    eyes = _corners(who.square, who) if who.square else set()
    return {at for at in squares if grid.holds(at) and any_clear_line(grid, eyes, [at])}


def _corners(square: Square, who: Combatant) -> set[Square]:
    """The squares that a body looks out from: its corners, and those halfway between."""
    side = who.sheet.size.squares
    steps = {0, side // 2, side - 1}
    return {(square[0] + x, square[1] + y) for x in steps for y in steps}


def within(fight: Fight, one: Combatant, other: Combatant, feet: int) -> bool:
    """No farther apart than that, with no wall between. True if the map cannot say."""
    near = (gap(one, other) or 0) <= feet and in_sight(fight, one, other)
    return near and rise(fight.table.grid, one, other) <= feet


def neighbours(fight: Fight, who: Combatant) -> list[Combatant] | None:
    """Those adjacent. None if the map cannot say."""
    if who.square is None:
        return None
    placed = (other for other in fight.present() if other.square and other.id != who.id)
    return [other for other in placed if within(fight, who, other, FEET)]


def pathfinder_for(fight: Fight) -> Pathfinder | None:
    """The fallen, climbers and the staged are in nobody's way."""
    if fight.table.grid is None:
        return None
    everyone = fight.present()
    placed = (who for who in everyone if who.square and not who.climb)
    standing = (who for who in placed if not fight.stats(who.id).out)
    zones = (each.zone for who in everyone for each in who.effects if each.zone)
    snares = (z for z in zones if "walk" in combine((z.effect.name,), fight.game).prevented)
    return Pathfinder(fight.table.grid, standing, (at for zone in snares for at in zone.squares))


def nearest_free(fight: Fight, who: Combatant, square: Square) -> Square | None:
    paths = pathfinder_for(fight)
    return paths.nearest_free(who, square) if paths else None


def route_into_reach(
    fight: Fight,
    paths: Pathfinder,
    who: Combatant,
    foe: Combatant,
    reach: int,
    straight: bool = False,
) -> Route | None:
    def can_strike_from(at: Square) -> bool:
        return in_sight(fight, who, foe, at) and rise(paths.grid, striker, foe, at) <= reach

    striker = swooping(who, foe)
    return paths.route_into_reach(who, foe, reach, can_strike_from, straight)


def approach(fight: Fight, who: Combatant, foe: Combatant, reach: int) -> tuple[Square, int] | None:
    """The nearest square from which the foe is in reach, and the feet to it."""
    paths = pathfinder_for(fight)
    route = paths and who.square and foe.square and route_into_reach(fight, paths, who, foe, reach)
    return (route[-1], feet_along(route)) if route else None


def as_segment_began(fight: Fight, who: Combatant) -> Combatant:
    """Where they stood before this segment's actions, which are simultaneous, moved them."""
    moved = who.square and who.left and who.left[0] == fight.now
    return who.but(square=who.left[1]) if moved and who.left else who


def relocate(fight: Fight, who: int, square: Square | None) -> None:
    """Move a token."""
    body = fight.get(who)
    if body.square == square:
        return
    began = as_segment_began(fight, body).square if fight.job.holds_wheel and square else None
    fight.update(who, square=square, left=(fight.now, began) if began else None)
    fight.propose(Relocation(body, square))


def walk_to(fight: Fight, who: int, square: Square | None) -> None:
    """With no square they have walked, but there is no token to move."""
    fight.emit(Walked(who))
    if square:
        relocate(fight, who, square)


def make_room(fight: Fight, ids: Iterable[int]) -> None:
    """After a reveal or a change of size: to the nearest square with room, or else off the map."""
    placed = [who for who in map(fight.get, ids) if who.square]
    paths = pathfinder_for(fight) if placed else None
    if paths is None:
        return
    for who in placed:
        paths.put(who, None)

    def stand(who: Combatant, square: Square | None) -> None:
        relocate(fight, who.id, square)
        if not (who.staged or fight.stats(who.id).out):
            paths.put(who, square)

    # Those who have room where they are go first, so that nobody is moved onto their squares.
    crowded = []
    for who in placed:
        assert who.square
        if paths.is_free(who, who.square):
            stand(who, who.square)
        else:
            crowded.append((who, who.square))
    for who, square in crowded:
        stand(who, paths.nearest_free(who, square))


def on_opposite_sides(one: Combatant, other: Combatant, between: Combatant) -> bool:
    """Whether they face each other across it, by its sides or by its corners."""
    if not (one.square and other.square and between.square):
        return False
    middle, width = between.square, between.sheet.size.squares

    def side(who: Combatant, square: Square, axis: int) -> int:
        if square[axis] + who.sheet.size.squares <= middle[axis]:
            return -1
        return 1 if square[axis] >= middle[axis] + width else 0

    sides = [(side(one, one.square, axis), side(other, other.square, axis)) for axis in (0, 1)]
    return any(ours for ours, _ in sides) and all(ours == -theirs for ours, theirs in sides)
