"""Who is caught by a behemoth's slam or sweep."""

from collections.abc import Callable, Sequence
from typing import Literal, get_args

from bot.core.errors import Refusal
from bot.core.fight.stats import Stats
from bot.core.rules.weapons import Weapon
from bot.core.rulesets.behemoths import arithmetic
from bot.core.space import positions
from bot.core.state.combatant import Combatant
from bot.core.state.grid import COMPASS, FEET, Grid, Square
from bot.core.state.table import Table
from bot.core.turns.current import order_of

Facing = Literal["north", "east", "south", "west"]
FACINGS: tuple[Facing, ...] = get_args(Facing)


def default_giant(table: Table, controls: Callable[[Combatant], bool]) -> Combatant:
    """The user's only standing behemoth, or the only one of theirs that is up."""
    theirs = (who for who in table.combatants.values() if who.behemoth and controls(who))
    giants = [who for who in theirs if not (who.staged or Stats(who, table.setup).out)]
    giants = [who for who in giants if order_of(table).is_up(table, who)] or giants
    if len(giants) != 1:
        raise Refusal("Name the behemoth, which must be one of your own.")
    return giants[0]


def melee_weapon(giant: Stats) -> Weapon:
    """For a slam or a sweep: the one in hand, unless that is a missile and it has another."""
    held = giant.weapon()
    carried = (each for each in giant.weapons if each.name != giant.dropped_weapon)
    return next((each for each in (held, *carried) if each.melee), held)


def slam_radius(giant: Stats) -> int:
    set_by_gm = giant.who.behemoth and giant.who.behemoth.slam_radius
    return set_by_gm or arithmetic.scale(giant.sheet.size).radius


def slam_squares(grid: Grid, giant: Stats) -> set[Square]:
    """Measured from the body's edge. It is the ground that shakes, so walls are no shelter."""
    assert giant.who.square
    (east, south), rings = giant.who.square, slam_radius(giant) // FEET
    span = range(-rings, giant.sheet.size.squares + rings)
    around = {(east + across, south + down) for across in span for down in span}
    return _within_height(grid, giant.who, around, rings * FEET) - positions.footprint(giant.who)


def sweep_squares(grid: Grid, giant: Stats, facing: str) -> set[Square]:
    assert giant.who.square
    east, south = giant.who.square
    rows = giant.reach(melee_weapon(giant)) // FEET
    cone = arithmetic.cone(giant.sheet.size.squares, rows, COMPASS[facing])
    squares = {(east + across, south + down) for across, down in cone}
    return positions.in_view(grid, giant.who, _within_height(grid, giant.who, squares, rows * FEET))


def _within_height(grid: Grid, giant: Combatant, squares: set[Square], feet: int) -> set[Square]:
    """Those on the map, but for any that are too far down a drop."""
    lowest = positions.height(grid, giant) - feet
    return {at for at in squares if grid.holds(at) and -grid.drop_under(at, 1) >= lowest}


def exposed(giant: Combatant, other: Stats) -> bool:
    """Climbers are outside their host's slam and sweep."""
    return not (
        other.who.id == giant.id or other.who.staged or other.out or other.who.climbs(giant)
    )


def inside(squares: set[Square], among: Sequence[Combatant]) -> list[Combatant]:
    """Any overlap counts."""
    return [who for who in among if not squares.isdisjoint(positions.footprint(who))]


def swept(table: Table, giant: Combatant, facing: str) -> list[Combatant]:
    """Whom a sweep on the map would catch."""
    assert table.grid
    stats = Stats(giant, table.setup)
    reach = stats.reach(melee_weapon(stats))
    return [
        who
        for who in inside(sweep_squares(table.grid, stats, facing), [*table.combatants.values()])
        if exposed(giant, Stats(who, table.setup))
        and positions.rise(table.grid, giant, who) <= reach
    ]


def best_facing(table: Table, giant: Combatant) -> Facing:
    """The one that catches the most foes."""
    return max(FACINGS, key=lambda way: sum(w.team != giant.team for w in swept(table, giant, way)))
