"""The private map, with its list of features and its zoom, and the public map of the set-up."""

import re
from collections import defaultdict
from collections.abc import Iterator

from bot.core.engine.pictures import MAP
from bot.core.errors import Refusal
from bot.core.state.grid import NO_MAP, Grid, Sketch, Square, block, read_square, square_name
from bot.core.views.cards import EVERYONE, CardView
from bot.core.views.table import TableView, see_table
from bot.core.words import fold, listed, match
from bot.ui.discord_api.message import Control, Message, control_id, menu, option
from bot.ui.messages import cards
from bot.ui.outbox.composers import OVER, Outgoing, TableReader, composes
from bot.ui.pictures.attach import add_map
from bot.ui.pictures.viewport import LEGIBLE, viewport_on

WHOLE = "whole"
_TILE = 13
_AROUND = 3


def _grid(table: TableView) -> Grid:
    if table.grid is None:
        raise Refusal(NO_MAP)
    return table.grid


def close_up(table: TableView, around: str) -> Sketch:
    """The area around a combatant, unit, square or span of squares. By default, the whole map."""
    grid = _grid(table)
    if not around.strip():
        return Sketch()
    if re.fullmatch(r"([a-z]{1,2}\d+\W*)+", fold(around)):
        squares = grid.read_area(around)
    else:
        named: dict[str, list[Square]] = defaultdict(list)
        for who in table.combatants:
            for name in {who.name, who.unit} if who.square else ():
                named[name] += block(who.square or (0, 0), who.size.squares)
        named.pop("", None)
        squares = match(around, named, "token")
    columns, rows = zip(*squares, strict=True)
    extra = _AROUND if len(squares) < _TILE else 0
    first = max(0, min(columns) - extra), max(0, min(rows) - extra)
    last = min(grid.width - 1, max(columns) + extra), min(grid.height - 1, max(rows) + extra)
    return Sketch(focus=(first, last), close_up=True)


def _tiles(grid: Grid) -> Iterator[str]:
    for top in range(0, grid.height, _TILE):
        for left in range(0, grid.width, _TILE):
            last = min(left + _TILE, grid.width) - 1, min(top + _TILE, grid.height) - 1
            yield f"{square_name((left, top))}-{square_name(last)}"


def _built(grid: Grid, sketch: Sketch) -> tuple[tuple[str, str], ...]:
    viewport, alike = viewport_on(grid, sketch), defaultdict(list)
    for name, feature in grid.features.items():
        if viewport.shows(read_square(name)):
            alike[feature].append(name)
    return tuple(
        (feature.name.capitalize(), f"{listed(squares, 4)} ({feature.figures})")
        for feature, squares in alike.items()
    )


def _zoom_menu(table: TableView, grid: Grid) -> Control:
    mine = {square_name(w.square): w.name for w in table.combatants if w.mine and w.square}
    options = [
        option("The whole map", WHOLE),
        *(option(f"Around {name}", square) for square, name in list(mine.items())[:8]),
        *(option(tile, tile) for tile in _tiles(grid)),
    ]
    return menu("Zoom to…", control_id("zoom", table.id), options)


def _default_close_up(table: TableView) -> CardView | None:
    """A close-up of the viewer's own token, or of whoever is up."""
    placed = [who for who in table.combatants if who.square]
    who = max(placed, key=lambda who: (who.mine, who.up, not who.out), default=None)
    if who is None or who.square is None:
        return None
    return CardView(f"Around {who.name}", sketch=close_up(table, square_name(who.square)))


async def map_message(table: TableView, around: str = "") -> Message:
    """The map, with a close-up added if it is too large to read whole."""
    grid, sketch = _grid(table), close_up(table, around)
    card = CardView(table.name or "The map", _built(grid, sketch), sketch=sketch)
    message = Message(embeds=[cards.embed(card, 1500, rest="in a closer view")])
    large = max(grid.width, grid.height) > LEGIBLE
    if large or around:
        message.rows = [[_zoom_menu(table, grid)]]
    await add_map(message, table, [card])
    if large and not around and (inset := _default_close_up(table)):
        message.embeds = [*message.embeds, cards.embed(inset)]
        await add_map(message, table, [CardView(""), inset])
    return message


@composes(MAP)
async def _map_of_the_set_up(reader: TableReader) -> Outgoing:
    table = await reader.service.peek(reader.table, lambda table: see_table(table, EVERYONE))
    if table.grid is None:
        return OVER
    if table.has_turn_order:
        return Outgoing(Message(keeps_embeds=True))
    message = Message(embeds=[cards.embed(CardView("The map"))])
    await add_map(message, table)
    return Outgoing(message, table.channel, live=True)
