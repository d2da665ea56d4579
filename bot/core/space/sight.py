"""Lines of sight on the map.

A map's walls are one integer, and so is each straight line, so testing a line takes one `&`.
"""

import weakref
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from bot.core import work
from bot.core.state.grid import MAX_SIDE, Grid, Square, line, read_square

# Each square has three bits. One says that it is shut. The others say that the step from it to the
# southeast, or to the northeast, passes between two shut squares that touch at a corner.
_SHUT, _SOUTHEAST, _NORTHEAST = 1, 2, 4
_SOUTH = 3
_EAST = _SOUTH * 2 * MAX_SIDE  # Twice a column, so that no two lines share a difference of bits.
_MARGIN = _SOUTH * MAX_SIDE  # Room below a line's first bit, for one that sets out northward.
_walls_by_grid: dict[int, int] = {}


def any_clear_line(grid: Grid, ours: Iterable[Square], theirs: Iterable[Square]) -> bool:
    """Whether no wall or shut door is on some line from one of our squares to one of theirs."""
    walls, starts, ends = _walls(grid), list(map(_bit, ours)), list(map(_bit, theirs))
    work.spend(5 + len(starts) * len(ends))
    ahead = {bit: walls >> bit - _MARGIN for bit in starts + ends}
    for start in starts:
        for end in ends:
            if not (ahead[start] if start < end else ahead[end]) & _line(abs(end - start)):
                return True
    return False


def _bit(square: Square) -> int:
    return _MARGIN + square[0] * _EAST + square[1] * _SOUTH


@cache
def _line(length: int) -> int:
    """The bits that block a line from A1 to the square that is so many bits further on."""
    east = round(length / _EAST)
    south = (length - east * _EAST) // _SOUTH
    bits = 0
    for here, there in pairwise(line((0, 0), (east, south))):
        bits |= _SHUT << _bit(here) | _SHUT << _bit(there)
        if here[0] != there[0] and here[1] != there[1]:
            bits |= (_SOUTHEAST if south > 0 else _NORTHEAST) << _bit(here)
    return bits


def _walls(grid: Grid) -> int:
    """Worked out once for a grid, which never changes, and forgotten along with it."""
    if id(grid) not in _walls_by_grid:
        opaque = (name for name, feature in grid.features.items() if feature.opaque)
        shut = sum(_SHUT << _bit(read_square(name)) for name in opaque)
        east, south, north = shut >> _EAST, shut >> _SOUTH, shut << _SOUTH
        _walls_by_grid[id(grid)] = shut | (east & south) * _SOUTHEAST | (east & north) * _NORTHEAST
        weakref.finalize(grid, _walls_by_grid.pop, id(grid), None)
    return _walls_by_grid[id(grid)]
