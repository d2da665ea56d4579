"""Where bodies can stand and walk.

A set of squares is one integer here, with a bit for each square. Shifting it moves every square at
once, so that sixty goblins can each search the largest map without holding up the table.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, pairwise
from math import dist

from bot.core import work
from bot.core.state.combatant import Combatant
from bot.core.state.grid import FEET, MAX_SIDE, Grid, Square, line, read_square

_ROW = MAX_SIDE + 1  # The spare column keeps a step east from wrapping to the next row.
_SQUARE_OF_BIT = [(x, y) for y in range(MAX_SIDE) for x in range(_ROW)]
"""Routes share these, since hundreds of long ones would take much memory."""

Route = list[Square]
"""Every square on the way, the first being where it starts."""


def feet_along(route: Route) -> int:
    return FEET * (len(route) - 1)


def _bit(square: Square) -> int:
    return 1 << square[1] * _ROW + square[0]


def _box(left: int, top: int, right: int, bottom: int) -> int:
    left, right = max(0, left), min(MAX_SIDE - 1, right)
    row = (1 << right + 1) - (1 << left)
    return sum(row << y * _ROW for y in range(max(0, top), bottom + 1))


def _body(square: Square, side: int) -> int:
    return _box(*square, square[0] + side - 1, square[1] + side - 1)


def _squares(bits: int) -> Iterator[Square]:
    while bits:
        lowest = bits & -bits
        yield _SQUARE_OF_BIT[lowest.bit_length() - 1]
        bits ^= lowest


def _room_for(side: int, free: int) -> int:
    """The top left squares from which a body that wide lies wholly on free ones."""
    for _ in range(side - 1):
        free &= free >> 1
        free &= free >> _ROW
    return free


def _step(bits: int, unwalled: int) -> int:
    """One square on. A diagonal step may round a corner, but not slip between two."""
    across = (bits << 1 | bits >> 1) & unwalled
    down = (bits << _ROW | bits >> _ROW) & unwalled
    return across | down | across << _ROW | across >> _ROW | down << 1 | down >> 1


def _by_distance(start: int, unwalled: int, passable: int) -> Iterator[int]:
    """The squares that are 0, 1, 2… steps away."""
    ring = seen = start
    while ring:
        work.spend(3)
        yield ring
        ring = _step(ring, unwalled) & passable & ~seen
        seen |= ring


class Pathfinder:
    """Finds routes and free squares. Walkers go round foes and through allies.

    They go round snares, such as webs, unless that is the only way.
    """

    def __init__(
        self, grid: Grid, standing: Iterable[Combatant], snares: Iterable[Square] = ()
    ) -> None:
        self.grid = grid
        self._snares = sum(map(_bit, set(snares)))
        self._unwalled, self._drops = _box(0, 0, grid.width - 1, grid.height - 1), 0
        self._by_depth: dict[int, int] = defaultdict(int)
        for name, feature in grid.features.items():
            if feature.solid:
                self._unwalled &= ~_bit(read_square(name))
            elif feature.kind == "ledge":
                self._drops |= _bit(read_square(name))
                self._by_depth[feature.drop] |= _bit(read_square(name))
        self._bodies: dict[int, tuple[str, int]] = {}
        for who in standing:
            self.put(who, who.square)
        work.spend(len(grid.features) + 3 * len(self._bodies))

    def put(self, who: Combatant, square: Square | None) -> None:
        self._bodies[who.id] = who.team, _body(square, who.sheet.size.squares) if square else 0

    def fits(self, side: int, square: Square) -> bool:
        """On the map and clear of solid things, whoever else is there."""
        return self.grid.holds(square) and bool(_bit(square) & _room_for(side, self._unwalled))

    def _squares_for(
        self, who: Combatant, square: Square, shunned: int = 0
    ) -> tuple[int, int, int]:
        """For someone setting out from the square: where they fit, may pass, and may stop."""
        side, team, foes, anyone = who.sheet.size.squares, who.team, 0, 0
        for other, (theirs, body) in self._bodies.items():
            if other != who.id:
                anyone |= body
                foes |= body if theirs != team else 0
        work.spend(5 + len(self._bodies) // 4)
        here = _body(square, side)
        firm = self._unwalled if here & self._drops else self._unwalled & ~self._drops
        level = self._level_with(square, side) | here if here & self._drops else firm
        return (
            _room_for(side, self._unwalled),
            _room_for(side, level & ~shunned & ~(foes & ~here)),
            _room_for(side, firm & ~anyone),
        )

    def _level_with(self, square: Square, side: int) -> int:
        """The squares that are no lower than a body's own, and at most a step higher."""
        depth = self.grid.drop_under(square, side)
        level = sum(bits for drop, bits in self._by_depth.items() if depth - FEET <= drop <= depth)
        return level | self._unwalled & ~self._drops if depth <= FEET else level

    def is_free(self, who: Combatant, square: Square) -> bool:
        return bool(_bit(square) & self._squares_for(who, square)[2])

    def nearest_free(self, who: Combatant, square: Square) -> Square | None:
        """The square itself if there is room, or the closest one on the same side of the walls."""
        return self._nearest(self._squares_for(who, square)[2], square)

    def nearest_level(self, who: Combatant) -> Square | None:
        """As `nearest_free`, from where they are, and clear of every drop."""
        assert who.square
        level = _room_for(who.sheet.size.squares, self._unwalled & ~self._drops)
        return self._nearest(self._squares_for(who, who.square)[2] & level, who.square)

    def _nearest(self, free: int, square: Square) -> Square | None:
        rings = _by_distance(_bit(square), self._unwalled, self._unwalled)
        found = next((ring & free for ring in rings if ring & free), 0)
        return min(_squares(found), key=lambda each: dist(each, square), default=None)

    def _step_into_snare(self, who: Combatant, route: Route | None) -> int:
        """The number of the first such step. 0 if there is none, or they set out from one."""
        side = who.sheet.size.squares
        steps = enumerate(route if route and self._snares else ())
        return next((number for number, square in steps if _body(square, side) & self._snares), 0)

    def until_snared(self, who: Combatant, route: Route) -> Route:
        """As much of it as they get to walk."""
        if first := self._step_into_snare(who, route):
            free = (n for n in range(first, len(route)) if self.is_free(who, route[n]))
            return route[: next(free, len(route)) + 1]
        return route

    def route(
        self, who: Combatant, goal: Square, straight: bool = False, within: int | None = None
    ) -> Route | None:
        """To the goal, or if that is taken or too far, as near to it as they can get."""
        route = self._route(who, goal, straight, within, 0)
        if route and self._step_into_snare(who, route):
            detour = self._route(who, goal, straight, within, self._snares)
            if detour and dist(detour[-1], goal) <= dist(route[-1], goal):
                return detour
        return route

    def _route(
        self, who: Combatant, goal: Square, straight: bool, within: int | None, shunned: int
    ) -> Route | None:
        assert who.square
        unwalled, passable, free = self._squares_for(who, who.square, shunned)
        longest = MAX_SIDE if straight else None
        rings = list(islice(_by_distance(_bit(who.square), unwalled, passable), longest))
        stops = free & sum(rings if within is None else rings[: within // FEET + 1])
        start = who.square
        if straight:
            stops &= _without_detour(rings, start)
        for ring in _by_distance(_bit(goal), self._unwalled, self._unwalled):
            if not ring & stops:
                continue
            for end in sorted(
                _squares(ring & stops), key=lambda s: (dist(s, goal), dist(s, start))
            ):
                if _is_clear(direct := line(start, end), unwalled, passable):
                    return direct
                if not straight:
                    return _trace_back(rings, end, start, unwalled)
        return None

    def route_into_reach(
        self,
        who: Combatant,
        foe: Combatant,
        reach: int,
        acceptable: Callable[[Square], bool],
        straight: bool = False,
    ) -> Route | None:
        """The shortest way to a free square that has the foe in reach."""
        route = self._into_reach(who, foe, reach, acceptable, straight, 0)
        if self._step_into_snare(who, route):
            detour = self._into_reach(who, foe, reach, acceptable, straight, self._snares)
            return detour if detour or straight else route
        return route

    def _into_reach(
        self,
        who: Combatant,
        foe: Combatant,
        reach: int,
        acceptable: Callable[[Square], bool],
        straight: bool,
        shunned: int,
    ) -> Route | None:
        assert who.square and foe.square
        start, (x, y) = who.square, foe.square
        unwalled, passable, free = self._squares_for(who, start, shunned)
        before = reach // FEET + who.sheet.size.squares - 1
        after = reach // FEET + foe.sheet.size.squares - 1
        stops = free & _box(x - before, y - before, x + after, y + after)
        rings = []
        for ring in _by_distance(_bit(start), unwalled, passable) if stops else ():
            rings.append(ring)
            for end in filter(
                acceptable, sorted(_squares(ring & stops), key=lambda s: dist(s, start))
            ):
                if _is_clear(direct := line(start, end), unwalled, passable):
                    return direct
                if not straight:
                    return _trace_back(rings, end, start, unwalled)
        return None


def _without_detour(rings: list[int], start: Square) -> int:
    """The squares that take as few steps as they would on an empty floor."""
    (x, y), squares = start, rings[0]
    for steps, ring in enumerate(rings[1:]):
        squares |= ring & ~_box(x - steps, y - steps, x + steps, y + steps)
    return squares


def _is_clear(route: Route, unwalled: int, passable: int) -> bool:
    work.spend(len(route))
    steps = pairwise(route)
    return all(_step(_bit(here), unwalled) & passable & _bit(there) for here, there in steps)


def _trace_back(rings: list[int], end: Square, start: Square, unwalled: int) -> Route:
    steps = next(number for number, ring in enumerate(rings) if ring & _bit(end))
    work.spend(5 * steps)
    route = [end]
    for ring in reversed(rings[:steps]):
        earlier = _squares(_step(_bit(route[-1]), unwalled) & ring)
        route.append(min(earlier, key=lambda s: dist(s, start) + dist(s, route[-1])))
    return route[::-1]
