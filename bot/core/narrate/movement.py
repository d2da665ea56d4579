"""Walking and forced movement, in words and on the map."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from bot.core.effects import conditions as c
from bot.core.narrate.writer import CardWriter, tells
from bot.core.resolve.approach import Approached, Moved, OutOfReach, Placed
from bot.core.resolve.forced_moves import Displaced, Fell, ObjectsStruck
from bot.core.rules.traits import is_immune
from bot.core.space.positions import footprint
from bot.core.space.trajectory import TokenStayed, Waypoint
from bot.core.state.combatant import Combatant
from bot.core.state.grid import Sketch, Square, Trail, area_name, square_name
from bot.core.state.names import sentence


def mark_impact(card: CardWriter, who: Combatant) -> None:
    if who.square:
        card.draw(Sketch(impacts=(who.square,), focus=tuple(footprint(who))))


def draw_routes(card: CardWriter, routes: Iterable[tuple[Combatant, Sequence[Square]]]) -> None:
    for who, route in routes:
        card.draw(Sketch(trails=(Trail(squares=_corners(route), side=who.sheet.size.squares),)))


def _corners(route: Sequence[Square]) -> tuple[Square, ...]:
    """Its ends and the squares where it turns. They draw the same line, and are far fewer."""
    steps = [(x - a, y - b) for (a, b), (x, y) in pairwise(route)]
    turns = (route[n] for n in range(1, len(steps)) if steps[n - 1] != steps[n])
    return (route[0], *turns, route[-1])


def not_reached(card: CardWriter, typed: Iterable[Waypoint], feet: int) -> None:
    """Name the first typed obstacle that a flight fell short of, to show that it was read."""
    if beyond := min((each for each in typed if each.at > feet), key=lambda p: p.at, default=None):
        card.detail("Not reached", f"{beyond.name} at {beyond.at} ft")


@tells(Approached)
def _approached(card: CardWriter, event: Approached) -> None:
    who = event.who
    words = f"moves {event.feet} ft to {square_name(event.square)}"
    card.detail(who.name, words)
    card.approaches(who, words)


def _destination(squares: Sequence[Square], typed: str) -> str:
    return square_name(squares[0]) if len(squares) == 1 else area_name(typed)


@tells(Placed)
def _placed(card: CardWriter, event: Placed) -> None:
    if not event.squares:
        card.opening(event.members, "is taken off the map")
        return
    card.opening(event.members, f"is placed at {_destination(event.squares, event.to)}")
    for who, square in zip(event.members, event.squares, strict=True):
        card.draw(Sketch(focus=tuple(footprint(who, square))))


@tells(Moved)
def _moved(card: CardWriter, event: Moved) -> None:
    if not event.routes:
        card.opening(event.members, "finds the way blocked")
        card.tone = "miss"
        return
    where = _destination([route[-1] for _, route in event.routes], event.to)
    goes = f"{'runs' if event.running else 'moves'} {event.feet} ft to {where}"
    card.opening([who for who, _ in event.routes], goes)
    draw_routes(card, event.routes)


@tells(OutOfReach)
def _out_of_reach(card: CardWriter, event: OutOfReach) -> None:
    card.say(sentence(event.members, "cannot get within reach") + ".", key=OutOfReach)


@tells(TokenStayed)
def _token_stayed(card: CardWriter, event: TokenStayed) -> None:
    card.line("Map", f"{event.who.name}'s token stays, with no attacker's square or direction")


@tells(Displaced)
def _displaced(card: CardWriter, event: Displaced) -> None:
    if not (event.start and event.end):
        return
    if event.beyond_edge:
        where = f"{square_name(event.end)}, {event.beyond_edge} ft short"
        card.say(f"At the map's edge, {event.who.name} is put on {where}.")
    trail = Trail(squares=(event.start, event.end), side=event.who.sheet.size.squares, flew=True)
    card.draw(Sketch(trails=(trail,), focus=event.origin))


def falls(feet: int) -> str:
    """A rule that tells of the drop in its own words takes this clause out again."""
    return f"falls {feet} ft"


def pushed_how_far(card: CardWriter, who: Combatant, feet: int, drop: int | None) -> str:
    """The words after `is pushed`. They take the place of the clause for a fall."""
    if drop is None:
        return f"{feet} ft" if feet else "against what is behind them"
    card.experience(who).clauses.pop(falls(drop), None)
    return f"off a {drop} ft drop"


def lands_prone(card: CardWriter, who: Combatant) -> None:
    """An immunity tells of itself."""
    if not is_immune(who.sheet.traits, c.PRONE):
        card.leaves(who, c.PRONE, "lands prone")


@tells(Fell)
def _fell(card: CardWriter, event: Fell) -> None:
    card.cause, card.moment, roll = "the fall", True, event.roll
    card.befalls(event.who, falls(event.feet))
    lands_prone(card, event.who)
    card.detail("Fall", f"{event.who.name} drops {event.feet} ft: {roll.text} = {roll.total}")


@tells(ObjectsStruck)
def _objects_struck(card: CardWriter, event: ObjectsStruck) -> None:
    card.draw(Sketch(impacts=event.squares, rubble=event.broken))
    for square, name in event.also_broken.items():
        card.say(f"The {name} at {square_name(square)} breaks too.")
