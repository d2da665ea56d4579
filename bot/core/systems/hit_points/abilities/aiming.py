"""Whom an ability can affect, and whom an area catches."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from bot.core import work
from bot.core.effects import conditions as c
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.resolve.approach import cannot_walk
from bot.core.space import areas, positions
from bot.core.space.pathfinding import Route, feet_along
from bot.core.state.abilities import Ability
from bot.core.state.combatant import Combatant
from bot.core.state.grid import FEET, Square, square_name

Groups = tuple[tuple[int, ...], ...]
"""Targets as they were named: each a combatant, or some of a unit."""


def can_affect(fight: Fight, ability: Ability, who: int) -> bool:
    """The fallen can be healed or cured, the dying caught in a blast, and the dead ruled on."""
    if not fight.is_present(who):
        return False
    stats = fight.stats(who)
    if ability.healing or ability.cures:
        is_away = c.FLED in stats.conditions and fight.table.has_turn_order
        return not is_away and c.DEAD not in stats.conditions
    if ability.area and ability.damage and not c.NEAR_DEATH.isdisjoint(stats.conditions):
        return True
    return ability.needs_ruling or not (stats.beaten if ability.damage else stats.out)


def is_meant_for(ability: Ability, user: Combatant, who: Combatant) -> bool:
    if ability.aim == "self":
        return who.id == user.id
    return ability.aim == "anyone" or (who.team == user.team) == (ability.aim == "allies")


def in_range(fight: Fight, user: Combatant, ability: Ability, who: Combatant) -> bool:
    if ability.area or who.id == user.id:
        return True
    if ability.range is None:
        return positions.in_sight(fight, user, who)
    if positions.within(fight, user, who, max(FEET, ability.range)):
        return True
    return way_to_touch(fight, user, ability, who) is not None


def way_to_touch(fight: Fight, user: Combatant, ability: Ability, who: Combatant) -> Route | None:
    """The walk that a touch needs first, if it needs one and it is within this turn's move."""
    if not (ability.is_touch and user.square and who.square) or cannot_walk(fight, user):
        return None
    left = fight.stats(user.id).speed - user.feet_moved
    if positions.within(fight, user, who, FEET) or (positions.gap(user, who) or 0) > left + FEET:
        return None
    paths = positions.pathfinder_for(fight)
    route = positions.route_into_reach(fight, paths, user, who, FEET) if paths else None
    gets_there = paths and route and paths.until_snared(user, route) == route
    return route if gets_there and route and feet_along(route) <= left else None


def grouped(members: Sequence[Combatant]) -> Groups:
    groups: dict[str | int, list[int]] = {}
    for who in members:
        groups.setdefault(who.unit or who.id, []).append(who.id)
    return tuple(map(tuple, groups.values()))


def candidates(fight: Fight, user: Combatant, ability: Ability) -> Groups:
    """Those worth offering as its target: foes for what harms, and allies for what helps."""
    if ability.aim == "anyone" and not (ability.needs_ruling or ability.healing):
        ability = ability.but(affects="foes")
    meant = (who for who in fight.present() if is_meant_for(ability, user, who))
    if ability.area and ability.damage:
        meant = (who for who in meant if not fight.stats(who.id).beaten)
    return grouped([who for who in meant if reaches(fight, user, ability, who.id)])


def reaches(fight: Fight, user: Combatant, ability: Ability, who: int) -> bool:
    return can_affect(fight, ability, who) and in_range(fight, user, ability, fight.get(who))


def still_reached(fight: Fight, user: Combatant, ability: Ability, groups: Groups) -> Groups:
    kept = (tuple(who for who in ids if reaches(fight, user, ability, who)) for ids in groups)
    return tuple(filter(None, kept))


def best_first(fight: Fight, user: Combatant, ability: Ability, groups: Groups) -> Groups:
    """Those still reached. In a unit the worst hurt are healed first, and the able harmed first."""

    def rank(who: int) -> tuple[int, ...]:
        stats = fight.stats(who)
        if ability.cures or ability.healing:
            return stats.can_act, stats.who.hp or 0
        return stats.target_rank

    reached = still_reached(fight, user, ability, groups)
    return tuple(tuple(sorted(ids, key=rank)) for ids in reached)


def in_turn(groups: Groups) -> list[int]:
    """One from each group and then round again, so that a limit leaves no named group out."""
    return list(dict.fromkeys(filter(None, chain(*zip_longest(*groups)))))


def is_mapped(fight: Fight, user: Combatant, ability: Ability) -> bool:
    """Whether the map says whom it catches."""
    return bool(ability.area and fight.table.grid and user.square)


def is_centred_on_user(ability: Ability) -> bool:
    return ability.area is not None and ability.area.shape == "burst" and ability.range == 0


def aim_problem(fight: Fight, user: Combatant, ability: Ability, aim: Square) -> str:
    """Why an area cannot be aimed at that square. Empty if it can."""
    assert ability.area
    feet = FEET * areas.steps(areas.nearest_square(user, aim), aim)
    if ability.area.shape != "burst":
        return "" if feet else f"{user.name} stands on {square_name(aim)}. Aim away from there."
    grid = positions.require_map(fight)
    feet = max(feet, positions.rise_from(grid, aim, user))
    if ability.range is not None and feet > ability.range:
        return f"{square_name(aim)} is {feet} ft away, and {ability.name} goes {ability.range} ft."
    if not positions.in_view(grid, user, {aim}):
        return f"A wall or a shut door keeps {user.name} from aiming at {square_name(aim)}."
    return ""


def caught_at(
    fight: Fight, user: Combatant, ability: Ability, aim: Square | None
) -> tuple[set[Square], list[Combatant]]:
    """The squares of an area on the map, and those in it."""
    assert ability.area
    squares = areas.covered(positions.require_map(fight), ability.area, user, aim)
    return squares, those_caught(fight, user, ability, aim)


def those_caught(
    fight: Fight, user: Combatant, ability: Ability, aim: Square | None
) -> list[Combatant]:
    """The nearest first. Sight is worked out only to the squares that someone stands on."""
    assert ability.area
    assert user.square
    grid, feet = positions.require_map(fight), ability.area.feet
    bodies = [(who, positions.footprint(who)) for who in fight.present()]
    occupied = {square for _, body in bodies for square in body}
    work.spend(10 * len(bodies) + len(occupied))
    squares = areas.covered(grid, ability.area, user, aim, among=occupied)
    centre = aim if ability.area.shape == "burst" else None

    def rise(who: Combatant) -> int:
        return positions.rise_from(grid, centre, who) if centre else positions.rise(grid, user, who)

    spares_user = aim is None and ability.aim == "anyone" and not ability.healing
    caught = [
        who
        for who, body in bodies
        if not squares.isdisjoint(body)
        and rise(who) <= feet
        and is_meant_for(ability, user, who)
        and can_affect(fight, ability, who.id)
        and not (spares_user and who.id == user.id)
    ]
    origin = centre or user.square
    return sorted(caught, key=lambda who: areas.steps(areas.nearest_square(who, origin), origin))


def best_aim(fight: Fight, user: Combatant, ability: Ability, ids: Sequence[int]) -> Square | None:
    """The square, on or near one of these, that catches most of them and fewest of the other side.

    None if no aim catches any of them.
    """
    assert ability.area
    grid, placed = positions.require_map(fight), [w for w in map(fight.get, ids) if w.square]
    placed.sort(key=lambda who: positions.gap(user, who) or 0)
    own = [areas.nearest_square(who, user.square or (0, 0)) for who in placed[:8]]
    reach = ability.area.feet // FEET if ability.area.shape == "burst" else 0
    shifts = (0, reach, -reach)
    near = ((x + east, y + south) for x, y in own[:3] for east in shifts for south in shifts)
    best, best_score, wanted = None, None, set(ids)
    for aim in dict.fromkeys((*own, *near)):
        if not grid.holds(aim) or aim_problem(fight, user, ability, aim):
            continue
        caught = those_caught(fight, user, ability, aim)
        named = sum(who.id in wanted for who in caught)
        side = sum(who.team == placed[0].team for who in caught)
        score = (side - len(caught), named, side)
        if named and (best_score is None or score > best_score):
            best, best_score = aim, score
    return best


def require_aim(fight: Fight, user: Combatant, ability: Ability, typed: str) -> Square:
    grid = positions.require_map(fight)
    if not ability.area or is_centred_on_user(ability):
        raise Refusal(f"{ability.name} is not aimed at a square. Leave out at.")
    if not user.square:
        raise Refusal(f"{user.name} is not on the map. Name the targets instead.")
    aim = grid.read(typed)
    if problem := aim_problem(fight, user, ability, aim):
        raise Refusal(problem)
    return aim
