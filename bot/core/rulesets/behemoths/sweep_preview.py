"""A sweep on the map, before it is made."""

from dataclasses import dataclass

from bot.core.errors import Refusal
from bot.core.fight.stats import Stats
from bot.core.rulesets.behemoths import areas
from bot.core.space import positions
from bot.core.state import names
from bot.core.state.grid import Sketch
from bot.core.state.table import Table
from bot.core.views.cards import CardView, Viewer
from bot.core.views.table import TableView, see_table


@dataclass(frozen=True, slots=True)
class SweepView:
    table: TableView
    who: int
    facing: str
    card: CardView
    moment: int
    """The table's revision. A preview is good only until something else happens."""


def sweeper(table: Table, viewer: Viewer, typed: str | None) -> int:
    if typed:
        return names.find(table.present(), typed)[0].id
    return areas.default_giant(table, lambda who: viewer.keeps(who.player)).id


def see_sweep(table: Table, viewer: Viewer, who: int, facing: str | None) -> SweepView | None:
    """None without a map. With no facing, the one that catches the most foes."""
    giant = table.combatants.get(who)
    if giant is None or giant.staged or not viewer.keeps(giant.player):
        raise Refusal("That sweep is not yours to make.")
    if table.grid is None or giant.square is None:
        return None
    facing = facing or areas.best_facing(table, giant)
    cone = areas.sweep_squares(table.grid, Stats(giant, table.setup), facing)
    card = CardView(
        f"{giant.name} would sweep {facing}",
        (("Catches", names.group_name(areas.swept(table, giant, facing), 20) or "nobody"),),
        "waiting",
        sketch=Sketch(area=tuple(sorted(cone)), focus=tuple(positions.footprint(giant))),
    )
    return SweepView(see_table(table, viewer), who, facing, card, table.seats.revision)
