"""What lies in a moving body's way. Typed obstacles and the map give the rules the same list."""

from dataclasses import dataclass, field
from itertools import count
from typing import Any, Literal

from pydantic import Field

from bot.core.errors import Refusal
from bot.core.fields import changed
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.fight.reruns import opening_stats, pinned_stats
from bot.core.model import Frozen
from bot.core.rules.checks import Modifiers
from bot.core.rules.sizes import Size
from bot.core.space import positions
from bot.core.state.combatant import Combatant
from bot.core.state.grid import COMPASS, FEET, Feature, Grid, Square, block
from bot.core.state.sheet import Sheet
from bot.core.words import listed, match

Heading = tuple[float, float]
"""Squares east and south for each 5 ft flown."""
Reaction = Literal["dodge", "block"]


class Waypoint(Frozen):
    """A typed obstacle: a combatant, an unnamed creature, a ledge, or else an object."""

    at: int = Field(ge=0, le=10_000)
    name: str = "wall"
    who: int | None = None
    creature: dict[str, Any] | None = None
    guessed: bool = False
    """Only its capital letter said that it is a creature."""
    reaction: Reaction | None = None
    drop: int | None = None
    hardness: int = 0
    hp: int | None = None


@dataclass(frozen=True, slots=True)
class Obstacle:
    at: int
    """Feet along the way."""


@dataclass(frozen=True, slots=True)
class Solid(Obstacle):
    """An object. With no hit points given, it does not break."""

    name: str = "wall"
    hardness: int = 0
    hp: int | None = None


@dataclass(frozen=True, slots=True)
class Ledge(Obstacle):
    drop: int


@dataclass(frozen=True, slots=True)
class Bystander(Obstacle):
    id: int
    size: Size = Size.MEDIUM
    strength: int = 10
    reflex: Modifiers = ()
    exertion: Modifiers = ()
    stable: bool = False
    helpless: bool = False


class TokenStayed(Event):
    """The map could not say which way the body goes."""

    who: Combatant


@dataclass
class Trajectory:
    obstacles: list[Obstacle] = field(default_factory=list)
    reactions: dict[int, Reaction] = field(default_factory=dict)
    heading: Heading | None = None
    squares: dict[int, list[Square]] = field(default_factory=dict)
    """The solid squares met at each distance."""
    origin: tuple[Square, ...] = ()
    """Where the attacker stands, for the picture."""
    held_at: int | None = None
    """The distance to an object that was struck and did not break."""

    def first(self, within: int) -> Obstacle | None:
        """What stops a body that is pushed along the ground: anything but someone lying there."""
        reached = [
            each
            for each in self.obstacles
            if each.at <= within and not (isinstance(each, Bystander) and each.helpless)
        ]
        return min(reached, key=lambda each: each.at, default=None)


def plot(
    fight: Fight,
    attacker: Combatant,
    victim: Combatant,
    waypoints: tuple[Waypoint, ...] = (),
    direction: str = "",
    toward: int | None = None,
) -> Trajectory:
    """A body aimed `toward` someone on the map flies straight at them, at any angle."""
    path = Trajectory()
    for point in (each for each in waypoints if each.who is None or fight.is_present(each.who)):
        who = point.who
        if point.creature is not None:
            who = fight.add_stand_in(point.name, changed(Sheet(), point.creature))
        if who is None:
            solid = Solid(point.at, point.name, point.hardness, point.hp)
            path.obstacles.append(solid if point.drop is None else Ledge(point.at, point.drop))
        elif who != victim.id:
            path.obstacles.append(_bystander(fight, who, point.at))
            if point.reaction:
                path.reactions[who] = point.reaction
    # Sheets may be from before a question was asked, but squares must be those of now.
    grid, attacker, victim = fight.table.grid, fight.get(attacker.id), fight.get(victim.id)
    mark = fight.get(toward) if toward else None
    if grid and victim.square:
        if mark and mark.square and positions.gap(victim, mark):
            east, south = positions.offset(victim, mark)
            longer = max(abs(east), abs(south))
            path.heading = east / longer, south / longer
        elif direction:
            path.heading = match(direction, COMPASS, "direction")
        elif attacker.square:
            path.heading = positions.heading(attacker, victim)
        else:
            fight.emit(TokenStayed(victim))
            return path
        path.origin = tuple(positions.footprint(attacker))
        _trace(fight, grid, path, victim, {attacker.id, *(p.who or 0 for p in waypoints)})
    return path


def headings_away(attacker: Combatant, victim: Combatant) -> dict[str, Square]:
    """By name, the directions that do not lead back towards the attacker."""
    east, south = positions.heading(attacker, victim)
    return {name: s for name, s in COMPASS.items() if s[0] * east + s[1] * south >= 0}


def chosen_heading(attacker: Combatant, victim: Combatant, direction: str) -> Square:
    if not direction:
        return positions.heading(attacker, victim)
    chosen = match(direction, COMPASS, "direction")
    if attacker.square and victim.square:
        allowed = headings_away(attacker, victim)
        if chosen not in allowed.values():
            choices = listed(allowed, last="or")
            raise Refusal(f"That is back toward {attacker.name}. Send them {choices}.")
    return chosen


def _bystander(fight: Fight, who: int, at: int) -> Bystander:
    stats = pinned_stats(fight, who)
    sheet, helpless = stats.sheet, not (stats.can_act and opening_stats(fight, who).can_act)
    return Bystander(
        at, who, sheet.size, sheet.strength, stats.reflex, stats.exertion, sheet.stable, helpless
    )


def _ahead(square: Square, heading: Heading, steps: int) -> Square:
    return square[0] + round(heading[0] * steps), square[1] + round(heading[1] * steps)


def _solids(grid: Grid, side: int, square: Square) -> dict[Square, Feature]:
    return {at: found for at in block(square, side) if (found := grid.at(at)) and found.solid}


def _in_the_way(grid: Grid, side: int, here: Square, there: Square) -> dict[Square, Feature]:
    """The solid things that one step meets. Nothing slips between two that touch at a corner."""
    one, other = (_solids(grid, side, at) for at in ((here[0], there[1]), (there[0], here[1])))
    pinched = here[0] != there[0] and here[1] != there[1] and one and other
    return (one | other if pinched else {}) | _solids(grid, side, there)


def _on_map(grid: Grid, side: int, square: Square) -> bool:
    return grid.holds(square) and grid.holds((square[0] + side - 1, square[1] + side - 1))


def _trace(fight: Fight, grid: Grid, path: Trajectory, victim: Combatant, skip: set[int]) -> None:
    assert victim.square and path.heading
    side, here = victim.sheet.size.squares, victim.square
    start, fallen = positions.footprint(victim), grid.drop_under(here, side)
    others = {
        other.id: squares
        for other in fight.present()
        if other.id not in skip and not other.climb
        if start.isdisjoint(squares := positions.footprint(other))
    }
    typed = {each.at for each in path.obstacles if isinstance(each, Solid)}
    met: set[Square] = set()
    for steps in count(1):
        at, there = steps * FEET, _ahead(victim.square, path.heading, steps)
        if not _on_map(grid, side, there):
            return
        solids = {s: f for s, f in _in_the_way(grid, side, here, there).items() if s not in met}
        if solids:
            path.squares[at] = list(solids)
            met |= solids.keys()
        if solids and at not in typed:
            # A wide body meets several squares at once. It has to break the toughest.
            toughest = max(solids.values(), key=toughness)
            path.obstacles.append(Solid(at, toughest.name, toughest.hardness, toughest.hp))
        drop = grid.drop_under(there, side) - fallen
        if drop < -FEET:
            path.obstacles.append(Solid(at, "side of the drop"))
            return
        if drop > 0:
            path.obstacles.append(Ledge(at, drop))
            return
        covered = positions.footprint(victim, there)
        for who in [who for who, squares in others.items() if squares & covered]:
            path.obstacles.append(_bystander(fight, who, at))
            del others[who]
        here = there


def toughness(thing: Feature | Solid) -> float:
    """The force that breaks it."""
    return float("inf") if thing.hp is None else thing.hardness + thing.hp


def travel(grid: Grid, side: int, start: Square, heading: Heading, feet: int) -> tuple[Square, int]:
    """Where a flying thing comes to rest, and the feet that it had left at the map's edge."""
    end = start
    for steps in range(1, feet // FEET + 1):
        there = _ahead(start, heading, steps)
        if not _on_map(grid, side, there):
            return end, feet - (steps - 1) * FEET
        if _in_the_way(grid, side, end, there):
            break
        end = there
    return end, 0
