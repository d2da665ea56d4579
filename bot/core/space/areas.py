"""The squares of a burst, a cone or a line. Feet are counted in steps, as all over the map."""

from collections.abc import Iterable
from itertools import pairwise, product, takewhile

from bot.core.space import positions
from bot.core.space.sight import any_clear_line
from bot.core.state.abilities import SpellArea
from bot.core.state.combatant import Combatant
from bot.core.state.grid import FEET, Grid, Square, line


def steps(one: Square, other: Square) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def nearest_square(who: Combatant, to: Square) -> Square:
    """The square of a body that is nearest to another square."""
    return min(sorted(positions.footprint(who)), key=lambda at: _squared(_towards(at, to)))


def covered(
    grid: Grid,
    area: SpellArea,
    user: Combatant,
    aim: Square | None,
    among: Iterable[Square] | None = None,
) -> set[Square]:
    """A burst is centred on `aim`, or with None spreads from its user. The others point at `aim`.

    Walls and shut doors stop all three. With `among`, other squares may be left out, which saves
    working out sight to them.
    """
    reach, body = area.feet // FEET, positions.footprint(user)
    if aim is None or area.shape == "burst":
        centre = {aim} if aim else body
        near = _around(grid, centre, reach, among)
        return {at for at in near if any_clear_line(grid, centre, [at])}
    start = nearest_square(user, aim)
    way = _towards(start, aim)
    if start == aim:
        return set()
    if area.shape == "cone":
        near = _around(grid, {start}, reach, among)
        inside = (at for at in near if _in_cone(way, _towards(start, at)))
        return {at for at in inside if any_clear_line(grid, [start], [at])} - body
    times = -(-reach // steps(start, aim))
    along = line(start, (start[0] + way[0] * times, start[1] + way[1] * times))[: reach + 1]
    pairs = pairwise(along)
    clear = takewhile(lambda p: grid.holds(p[1]) and any_clear_line(grid, p[:1], p[1:]), pairs)
    return {at for _, at in clear} - body


def _around(
    grid: Grid, centre: set[Square], reach: int, among: Iterable[Square] | None
) -> list[Square]:
    (left, top), (right, bottom) = min(centre), max(centre)
    columns = range(max(0, left - reach), min(grid.width, right + reach + 1))
    rows = range(max(0, top - reach), min(grid.height, bottom + reach + 1))
    if among is None:
        return list(product(columns, rows))
    return [(x, y) for x, y in among if x in columns and y in rows]


def _towards(start: Square, end: Square) -> Square:
    return end[0] - start[0], end[1] - start[1]


def _squared(way: Square) -> int:
    return way[0] ** 2 + way[1] ** 2


def _in_cone(way: Square, offset: Square) -> bool:
    """A cone is as wide as it is long, so it spreads half a step aside for each step ahead."""
    ahead = way[0] * offset[0] + way[1] * offset[1]
    aside = abs(way[0] * offset[1] - way[1] * offset[0])
    return ahead > 0 and 2 * aside <= ahead
