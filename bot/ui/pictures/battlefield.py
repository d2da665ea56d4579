"""The map as a picture, with whatever a card sketches on it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import atan2, ceil, cos, dist, pi, sin, sqrt

from PIL import Image, ImageDraw

from bot.core.state.grid import (
    Grid,
    Sketch,
    Square,
    Trail,
    block,
    column_name,
    read_square,
    square_name,
)
from bot.core.views.table import TableView
from bot.core.words import listed
from bot.ui.pictures import drawing
from bot.ui.pictures.scenery import Look, sprite
from bot.ui.pictures.tokens import Pose, Token, draw_counter, legend, lettering, tokens_of
from bot.ui.pictures.viewport import BORDER, WIDTH, Viewport, viewport_on

_FLOOR, _TILE, _RULE = "#efe6d0", "#e7dcc2", "#cdbf9f"
_WALKED, _FLOWN, _WARNING = "#33608f", "#9c2a00", "#d40000"
_LEGIBLE_TAG = 30
"""Pixels, of which a phone shows about a third."""
_POSES: dict[Pose, str] = {"prone": "prone", "down": "down", "hollow": "staged"}


def draw_map(table: TableView, sketch: Sketch) -> drawing.Picture:
    assert table.grid
    viewport = viewport_on(table.grid, sketch)
    if not sketch.area:  # An area that is being aimed is shown alone.
        sketch = sketch.but(area=tuple(sorted(table.zones)))
    tokens = [
        token
        for token in tokens_of(table)
        if token.who.square and viewport.shows(token.who.square, token.who.size.squares)
    ]
    floor = _floor(viewport)
    looks = _scenery(floor, viewport, table.grid, sketch)
    _impacts(floor, viewport, sketch, tokens)
    _trails(floor, viewport, sketch, tokens)
    _tokens(floor, viewport, tokens)
    _allies(floor, viewport, sketch, tokens)
    poses = [pose for pose in _POSES if any(token.pose == pose for token in tokens)]
    image = _framed(floor, viewport, poses, looks)
    return drawing.Picture(drawing.encode(image), _alt(viewport, sketch, tokens), legend(tokens))


def _floor(viewport: Viewport) -> Image.Image:
    image, cell = Image.new("RGB", viewport.size, _FLOOR), viewport.cell
    pen = ImageDraw.Draw(image)
    # Every other row is shaded, to lead the eye to its number.
    for number, row in enumerate(viewport.rows):
        if row % 2:
            pen.rectangle((0, number * cell, image.width, (number + 1) * cell), _TILE)
    for at in range(0, max(image.size), cell):
        pen.line((at, 0, at, image.height), _RULE, 2)
        pen.line((0, at, image.width, at), _RULE, 2)
    return image


def _scenery(image: Image.Image, viewport: Viewport, grid: Grid, sketch: Sketch) -> list[Look]:
    """Draw the map's features, and return the kinds that were drawn."""
    things: list[tuple[Square, Look]] = [(square, "rubble") for square in sketch.rubble]
    for name, feature in grid.features.items():
        things.append((read_square(name), "open door" if feature.open else feature.kind))
    things += [(square, "area") for square in sketch.area]
    things = [(square, look) for square, look in things if viewport.shows(square)]
    for (x, y), look in things:
        turned = look.endswith("door") and _walls(grid, x, y, 1, 0) > _walls(grid, x, y, 0, 1)
        drawing.place(image, sprite(look, viewport.cell, turned), viewport.centre((x, y)))
    return sorted({look for _, look in things} - {"wall"})


def _walls(grid: Grid, x: int, y: int, east: int, south: int) -> int:
    beside = ((x + east, y + south), (x - east, y - south))
    found = (grid.at(square) for square in beside if grid.holds(square))
    return sum(each.kind in ("wall", "door") for each in found if each)


def _side_at(square: Square, tokens: Sequence[Token]) -> int:
    return max((t.who.size.squares for t in tokens if t.who.square == square), default=0)


def _impacts(
    image: Image.Image, viewport: Viewport, sketch: Sketch, tokens: Sequence[Token]
) -> None:
    """Draw impact bursts. One behind a token is larger, so that it stays visible."""
    for square in dict.fromkeys(sketch.impacts):
        side = _side_at(square, tokens)
        size = round(viewport.cell * (side * 1.4 + 0.5 if side else 0.95))
        drawing.place(image, sprite("impact", size), viewport.centre(square, side or 1))


def _trails(
    image: Image.Image, viewport: Viewport, sketch: Sketch, tokens: Sequence[Token]
) -> None:
    trails = [(each, _FLOWN if each.flew else _WALKED) for each in sketch.trails]
    trails += [(Trail(squares=path), drawing.DARK) for path in sketch.paths]
    trails = [(trail, colour) for trail, colour in trails if len(set(trail.squares)) > 1]
    if not trails:
        return
    # Drawn at twice the size and then halved, for smooth edges.
    layer, cell = Image.new("RGBA", (image.width * 2, image.height * 2)), viewport.cell * 2
    pen = ImageDraw.Draw(layer)
    for trail, colour in trails:
        centres = (viewport.centre(square, trail.side) for square in trail.squares)
        points = [(x * 2, y * 2) for x, y in centres]
        (x, y), ghost = points[0], cell * (trail.side / 2 - 0.14)
        pen.ellipse((x - ghost, y - ghost, x + ghost, y + ghost), f"{colour}33", colour, cell // 22)
        short = cell * 0.46 * trail.side if _side_at(trail.squares[-1], tokens) else 0
        _arrow(pen, points, colour, cell * (0.17 if trail.flew else 0.09), short)
    layer = layer.reduce(2)
    image.paste(layer, (0, 0), layer)


def _arrow(
    pen: ImageDraw.ImageDraw, points: list[drawing.Point], colour: str, width: float, short: float
) -> None:
    """Draw an arrow that stops `short` pixels before its last point, to leave room for a token."""
    *way, end = points
    while len(way) > 1 and dist(way[-1], end) < short + width * 2:
        way.pop()
    angle = atan2(end[1] - way[-1][1], end[0] - way[-1][0])

    def back(length: float, turn: float = 0, origin: drawing.Point = end) -> drawing.Point:
        return origin[0] - length * cos(angle + turn), origin[1] - length * sin(angle + turn)

    tip, barb = back(min(short, dist(way[-1], end) - width * 2)), width * 2.8
    pen.line([*way, back(barb * 0.8, 0, tip)], colour, round(width), "curve")
    pen.polygon([tip, back(barb, pi / 6, tip), back(barb, -pi / 6, tip)], colour)


def _tokens(image: Image.Image, viewport: Viewport, tokens: Sequence[Token]) -> None:
    """Draw the tokens, largest first. Tokens that share a square shrink to fit in it."""
    piles: dict[tuple[int, Square], list[Token]] = defaultdict(list)
    for token in sorted(tokens, key=lambda token: (-token.who.size.squares, not token.who.out)):
        assert token.who.square
        piles[token.who.size.squares, token.who.square].append(token)
    heights: list[tuple[int, drawing.Point]] = []
    for (side, square), pile in piles.items():
        (x, y), whole = viewport.centre(square, side), viewport.cell * side
        across = ceil(sqrt(len(pile)))
        size = whole * {1: 1, 2: 0.72}.get(len(pile), 1.25 / across)
        spread = (whole * 1.15 - size) if len(pile) > 1 else 0
        for number, token in enumerate(pile):
            row, column = (number, number) if len(pile) == 2 else divmod(number, across)
            east, south = (spread * (at / max(1, across - 1) - 0.5) for at in (column, row))
            centre, look = (x + east, y + south), (token.colour, token.round, token.pose)
            if len(pile) == 1 and (clear := _uncovered(square, side, piles)):
                draw_counter(image, centre, size, [], *look)
                spot = viewport.centre(clear)
                nearer = (3 * spot[0] + x) / 4, (3 * spot[1] + y) / 4
                drawing.write(
                    image,
                    token.label,
                    nearer,
                    viewport.cell * 0.62,
                    lettering(token.colour, token.pose),
                )
            else:
                draw_counter(image, centre, size, [token.label], *look)
            if token.who.height:
                heights.append((token.who.height, (centre[0], centre[1] + size * 0.42)))
    for feet, spot in heights:
        _tag(image, f"{feet:+} ft", spot, viewport.cell * 0.3)


def _allies(
    image: Image.Image, viewport: Viewport, sketch: Sketch, tokens: Sequence[Token]
) -> None:
    """A ring and a word, so that the mark does not depend on colour."""
    pen, cell = ImageDraw.Draw(image), viewport.cell
    for square in filter(viewport.shows, sketch.allies):
        side = _side_at(square, tokens) or 1
        (x, y), radius = viewport.centre(square, side), cell * (side / 2 + 0.1)
        box = x - radius, y - radius, x + radius, y + radius
        pen.ellipse(box, None, _WARNING, max(3, cell // 9))
        size = max(_LEGIBLE_TAG, cell * 0.36)
        _tag(image, "ally", (x, max(size * 0.6, y - radius - size * 0.4)), size)


def _tag(image: Image.Image, text: str, centre: drawing.Point, size: float) -> None:
    x, y = centre
    half = drawing.width_of(text, round(size)) / 2 + size * 0.25
    box = x - half, y - size * 0.6, x + half, y + size * 0.6
    ImageDraw.Draw(image).rounded_rectangle(box, size * 0.3, drawing.WHITE, drawing.DARK, 2)
    drawing.write(image, text, centre, size, drawing.DARK)


def _uncovered(corner: Square, side: int, others: Iterable[tuple[int, Square]]) -> Square | None:
    """The square for a big token's label when smaller tokens cover it, or None for the default."""
    if side == 1:
        return None
    covered = {each for width, square in others if width < side for each in block(square, width)}
    clear = [each for each in block(corner, side) if each not in covered]
    return clear[-1] if 0 < len(clear) < side * side else None


def _framed(
    floor: Image.Image, viewport: Viewport, poses: Sequence[Pose], looks: Sequence[Look]
) -> Image.Image:
    """Add coordinates along the top and the left, and a key to the marks below."""
    scale = max(1, floor.width / WIDTH)
    border, letters, edge = round(BORDER * scale), round(30 * scale), round(14 * scale)
    key = [_POSES[pose] for pose in poses] + list(looks)
    width = max(floor.width, WIDTH // 2) + border + edge
    spots, x, y = [], float(border), floor.height + border * 1.6
    for word in key:
        length = border * 1.3 + drawing.width_of(word, letters)
        if x + length > width:
            x, y = border, y + border
        spots.append((x + border * 0.4, y))
        x += length
    height = round(y + border * 0.6) if key else floor.height + border + edge
    image = Image.new("RGB", (width, height), drawing.FRAME)
    image.paste(floor, (border, border))
    _coordinates(image, viewport, border, letters)
    icon = round(border * 0.8)
    for spot, pose in zip(spots, poses, strict=False):
        draw_counter(image, spot, icon, pose=pose)
    for spot, look in zip(spots[len(poses) :], looks, strict=True):
        drawing.place(image, Image.new("L", (icon + 4, icon + 4), 255), spot, _FLOOR)
        drawing.place(image, sprite(look, icon), spot)
    for (x, y), word in zip(spots, key, strict=True):
        middle = x + border * 0.55 + drawing.width_of(word, letters) / 2
        drawing.write(image, word, (middle, y), letters, drawing.MUTED)
    return image


def _coordinates(image: Image.Image, viewport: Viewport, border: int, letters: int) -> None:
    """Label the rows and columns. When squares are small, label only every second or third."""
    every, pen, tick = ceil(letters * 1.5 / viewport.cell), ImageDraw.Draw(image), border // 7
    for column in viewport.columns[::every]:
        x = viewport.centre((column, 0))[0] + border
        drawing.write(image, column_name(column), (x, border * 0.44), letters, drawing.PALE)
        pen.line((x, border - tick, x, border - 1), drawing.AMBER, tick // 2)
    for row in viewport.rows[::every]:
        y = viewport.centre((0, row))[1] + border
        drawing.write(image, str(row + 1), (border * 0.44, y), letters, drawing.PALE)
        pen.line((border - tick, y, border - 1, y), drawing.AMBER, tick // 2)


def _alt(viewport: Viewport, sketch: Sketch, tokens: Sequence[Token]) -> str:
    def names(squares: Sequence[Square]) -> str:
        return listed((square_name(each) for each in dict.fromkeys(squares)), 6)

    parts = [f"Battle map, squares {viewport.name}"]
    ways = [(each.squares, "flight" if each.flew else "move") for each in sketch.trails]
    ways += [(path, "flight") for path in sketch.paths]
    parts += [f"A {how} from {names(way[:1])} to {names(way[-1:])}" for way, how in ways[:4]]
    shown = [square for square in sketch.area if viewport.shows(square)]
    marked = {"The area covers": shown, "Impacts on": sketch.impacts, "Broken on": sketch.rubble}
    marked["Allies are caught on"] = sketch.allies
    parts += [f"{what} {names(squares)}" for what, squares in marked.items() if squares]
    for token in tokens:
        assert token.who.square
        pose = f", {_POSES[token.pose]}" if token.pose in _POSES else ""
        if feet := token.who.height:
            pose += f", {abs(feet)} ft {'up' if feet > 0 else 'down'}"
        parts.append(f"{token.who.name} on {square_name(token.who.square)}{pose}")
    return ". ".join(parts) + "."
