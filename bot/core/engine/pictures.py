"""Which moment a step's one picture shows, and when the map of the set-up is drawn again."""

from collections.abc import Mapping, Sequence

from bot.core.effects import conditions as c
from bot.core.fight.stats import stats_of
from bot.core.space import positions
from bot.core.state.cards import Card
from bot.core.state.grid import Figure, Moment, Sketch, Square
from bot.core.state.table import Table

MAP = "map"
"""The outbox key of the one picture that setting up keeps up to date."""
_SETTING_UP = ("map new", "map resize", "map build", "map clear", "map door", "map remove", "place")


def is_setting_up(kind: str, table: Table) -> bool:
    return kind in _SETTING_UP and not table.has_turn_order


def map_due(kind: str, before: Table, after: Table) -> tuple[str, ...]:
    """It follows the set-up and its undoing, and is left as it is once play begins."""
    if after.has_turn_order:
        return (MAP,) if after.grid and not before.has_turn_order else ()
    changes_layout = (kind in _SETTING_UP or kind == "undo") and not before.has_turn_order
    changed = changes_layout and (before.grid, _squares(before)) != (after.grid, _squares(after))
    return (MAP,) if changed else ()


def _squares(table: Table) -> dict[int, Square]:
    return {w.id: w.square for w in table.combatants.values() if w.square and not w.staged}


def with_one_picture(
    cards: Sequence[Card], sketched: Mapping[int, Table], last: Table
) -> list[Card]:
    """`sketched` has the table as each public card with a sketch left it, by the card's place."""
    if not sketched:
        return list(cards)
    best = max(sketched, key=lambda place: (*_interest(cards[place].sketch or Sketch()), place))
    kept = [card.but(sketch=None) if n in sketched else card for n, card in enumerate(cards)]
    sketch, then = cards[best].sketch or Sketch(), sketched[best]
    figures, rebuilt = _figures(then), then.grid != last.grid
    if rebuilt or figures != _figures(last):
        sketch = sketch.but(moment=Moment(figures=figures, grid=then.grid if rebuilt else None))
    kept[best] = cards[best].but(sketch=sketch)
    return kept


def _interest(sketch: Sketch) -> tuple[int, bool]:
    """The longest flight comes first, then an area or a flying thing, and a walk last."""
    flights = (trail.squares for trail in sketch.trails if trail.flew)
    lengths = (max(abs(a - b) for a, b in zip(way[0], way[-1], strict=True)) for way in flights)
    longest = max(lengths, default=0)
    # A push of one square is less than a fireball.
    return longest if longest > 1 else 0, bool(sketch.area or sketch.paths or sketch.impacts)


def _figures(table: Table) -> tuple[Figure, ...]:
    figures = []
    for who in table.combatants.values():
        if who.square and not who.staged:
            stats = stats_of(who, table.setup)
            figures.append(
                Figure(
                    id=who.id,
                    square=who.square,
                    height=positions.height(table.grid, who),
                    prone=c.PRONE in stats.conditions,
                    out=stats.out,
                )
            )
    return tuple(figures)
