"""All forced movement goes through `force_move`."""

from bot.core.dice import Roll
from bot.core.effects import conditions as c
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event, Intent, Query
from bot.core.fight.stats import Stats
from bot.core.resolve.aftermath import interrupt
from bot.core.resolve.damage import FALL, Damage, deal
from bot.core.resolve.effects import Affliction
from bot.core.rules.checks import falling_dice
from bot.core.space import positions
from bot.core.space.trajectory import Bystander, Ledge, Solid, Trajectory, toughness, travel
from bot.core.state.combatant import Combatant
from bot.core.state.effects import EffectSpec
from bot.core.state.grid import FEET, Square, square_name


class Immovable(Query):
    """Whether a blow can move or fell its target at all."""

    attacker: Stats
    target: Stats
    intended: bool
    immune: bool


class SendFlying(Intent):
    """A flight of so many feet, with no blow and no check. The knock-back rules play it."""

    attacker: Stats
    target: Stats
    feet: int


class Displaced(Event):
    """Someone was moved against their will."""

    who: Combatant
    feet: int
    start: Square | None = None
    end: Square | None = None
    beyond_edge: int = 0
    """The feet that were left at the map's edge."""
    origin: tuple[Square, ...] = ()


class Fell(Event):
    who: Combatant
    feet: int
    roll: Roll


class ObjectsStruck(Event):
    squares: tuple[Square, ...]
    broken: tuple[Square, ...]
    also_broken: dict[Square, str]
    """What a wide body broke beside the obstacle that decided its flight, by name."""


def is_immovable(attacker: Stats, target: Stats, intended: bool) -> bool:
    return target.ask(Immovable(attacker, target, intended, target.sheet.immune)).immune


def force_move(
    fight: Fight, path: Trajectory, who: int, feet: int, interrupts: bool = True
) -> None:
    """Along the path, as far as the map's edge and unbroken objects allow. It spoils no spell."""
    if interrupts:
        interrupt(fight, who, "attack", "other", cause="knocked back")
    grid, body = fight.table.grid, fight.get(who)
    if grid is None or path.heading is None or body.square is None:
        fight.emit(Displaced(body, feet))
        return
    if path.held_at is not None:
        met = (o.at for o in path.obstacles if isinstance(o, Bystander) and o.id == who)
        feet = min(feet, path.held_at - next(met, 0) - 1)
    end, beyond = travel(grid, body.sheet.size.squares, body.square, path.heading, feet)
    positions.relocate(fight, who, end)
    fight.emit(Displaced(body, feet, body.square, end, beyond, path.origin))


def knock_prone(fight: Fight, who: int) -> bool:
    """False if a rule, such as an immunity, keeps them up."""
    if fight.propose(Affliction(who, EffectSpec(name=c.PRONE), None)).stopped:
        return False
    fight.impose(who, c.PRONE)
    return True


def fall(fight: Fight, who: int, feet: int) -> None:
    roll = fight.dice.roll("fall", falling_dice(feet))
    fight.emit(Fell(fight.get(who), feet, roll))
    deal(fight, Damage(who, roll.total, FALL))
    if knock_prone(fight, who):
        interrupt(fight, who, cause=c.PRONE)


def force_off_ledge(fight: Fight, path: Trajectory, who: int, ledge: Ledge) -> None:
    force_move(fight, path, who, ledge.at)
    fall(fight, who, ledge.drop)


def push(fight: Fight, path: Trajectory, who: int, feet: int) -> tuple[int, int | None]:
    """Along the ground, until something is in the way. Returns the feet gone, and any drop."""
    obstacle = path.first(feet)
    if isinstance(obstacle, Ledge):
        force_off_ledge(fight, path, who, obstacle)
        return obstacle.at, obstacle.drop
    feet = max(0, obstacle.at - FEET) if obstacle else feet
    force_move(fight, path, who, feet, interrupts=False)
    return feet, None


def strike_objects(fight: Fight, path: Trajectory, at: int, force: int) -> None:
    """The objects at that distance take the blow, and are gone from the map if it breaks them."""
    struck = [each for each in path.obstacles if isinstance(each, Solid) and each.at == at]
    if any(force < toughness(each) for each in struck):
        path.held_at = at
    grid = fight.table.grid
    if grid is None or at not in path.squares:
        return
    features, broken = dict(grid.features), {}
    for square in path.squares[at]:
        name = square_name(square)
        feature = features[name]
        if force >= toughness(feature):
            del features[name]
            broken[square] = feature.name
        elif feature.hp is not None and force > feature.hardness:
            features[name] = feature.but(hp=feature.hp - force + feature.hardness)
    if features != grid.features:
        fight.table = fight.table.but(grid=grid.but(features=features))
    told = {each.name for each in struck if force >= toughness(each)}
    others = {square: name for square, name in broken.items() if name not in told}
    fight.emit(ObjectsStruck(tuple(path.squares[at]), tuple(broken), others))
