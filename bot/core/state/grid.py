"""The optional battle map. Every step is 5 ft, diagonals too."""

import re
from functools import lru_cache
from typing import Literal

from pydantic import Field

from bot.core.errors import Refusal
from bot.core.model import Frozen
from bot.core.words import clip

MAX_SIDE = 52
DEFAULT_WIDTH, DEFAULT_HEIGHT = 16, 12
FEET = 5
NO_MAP = "This encounter has no map. The GM can lay one out with /map new."

Square = tuple[int, int]
"""Column and row, from 0 at the top left."""

Shape = Literal["filled", "outline", "line"]
Kind = Literal["wall", "door", "furniture", "ledge"]

COMPASS: dict[str, Square] = {
    "north": (0, -1),
    "northeast": (1, -1),
    "east": (1, 0),
    "southeast": (1, 1),
    "south": (0, 1),
    "southwest": (-1, 1),
    "west": (-1, 0),
    "northwest": (-1, -1),
}


def column_name(column: int) -> str:
    return "A" * (column // 26) + chr(ord("A") + column % 26)


def square_name(square: Square) -> str:
    return f"{column_name(square[0])}{square[1] + 1}"


def area_name(typed: str) -> str:
    return " ".join(typed.upper().split())


@lru_cache(maxsize=MAX_SIDE**2)
def read_square(text: str) -> Square:
    found = re.fullmatch(r"\s*([A-Z]{1,2})\s*([0-9]{1,3})\s*", text.upper())
    if not found:
        raise Refusal(f"“{clip(text, 20)}” is not a square. Name one like C4.")
    *first, last = (ord(letter) - ord("A") for letter in found[1])
    return (first[0] + 1) * 26 + last if first else last, int(found[2]) - 1


def line(start: Square, end: Square) -> list[Square]:
    """The squares on a straight line, both ends included."""
    east, south = end[0] - start[0], end[1] - start[1]
    steps = max(abs(east), abs(south), 1)
    along = range(steps + 1 if east or south else 1)
    return [
        (start[0] + round(east * n / steps), start[1] + round(south * n / steps)) for n in along
    ]


def block(corner: Square, side: int) -> list[Square]:
    """The squares of a body so many squares wide, from its top left one."""
    return [(corner[0] + x, corner[1] + y) for y in range(side) for x in range(side)]


def _span(start: Square, end: Square, shape: Shape) -> list[Square]:
    if shape == "line":
        return line(start, end)
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(start, end, strict=True))
    return [
        (x, y)
        for y in range(top, bottom + 1)
        for x in range(left, right + 1)
        if shape == "filled" or x in (left, right) or y in (top, bottom)
    ]


class Feature(Frozen):
    kind: Kind
    name: str = Field(max_length=40)
    hardness: int = Field(default=0, ge=0)
    hp: int | None = Field(default=None, ge=1)
    drop: int = Field(default=0, ge=0)
    open: bool = False

    @property
    def solid(self) -> bool:
        return self.kind != "ledge" and not self.open

    @property
    def opaque(self) -> bool:
        """Whether it stops blows and missiles. Furniture does not."""
        return self.solid and self.kind != "furniture"

    @property
    def figures(self) -> str:
        if self.kind == "ledge":
            return f"{self.drop} ft drop"
        strength = f"hardness {self.hardness}, {self.hp} hp" if self.hp else "does not break"
        return f"open, {strength}" if self.open else strength


class Grid(Frozen):
    width: int = Field(ge=2, le=MAX_SIDE)
    height: int = Field(ge=2, le=MAX_SIDE)
    features: dict[str, Feature] = Field(default_factory=dict)
    """By square name."""
    start: Square | None = None
    """Where the party gathers as it joins, on a ready-made map."""

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def at(self, square: Square) -> Feature | None:
        return self.features.get(square_name(square))

    def drop_under(self, square: Square, side: int) -> int:
        """How far down a body is there. A big one needs a whole row of squares over the edge."""
        under = (self.at(each) for each in block(square, side))
        drops = [feature.drop for feature in under if feature and feature.kind == "ledge"]
        return max(drops) if len(drops) >= side else 0

    def read(self, text: str) -> Square:
        square = read_square(text)
        if not self.holds(square):
            last = square_name((self.width - 1, self.height - 1))
            raise Refusal(f"{text.strip().upper()} is off the map, which runs from A1 to {last}.")
        return square

    def read_area(self, text: str, shape: Shape = "filled") -> list[Square]:
        """Squares and spans between two corners: `C4, E2-H9`."""
        squares: list[Square] = []
        for part in text.strip(", ").split(","):
            ends = [self.read(end) for end in re.split(r"[-–:]|\bto\b", part, maxsplit=1)]
            squares += _span(ends[0], ends[-1], shape)
        return list(dict.fromkeys(squares))


class Trail(Frozen):
    """The squares that a body's top left corner passed through."""

    squares: tuple[Square, ...]
    side: int = 1
    flew: bool = False


class Figure(Frozen):
    """Where and how a combatant stood."""

    id: int
    square: Square
    height: int = 0
    prone: bool = False
    out: bool = False


class Moment(Frozen):
    """The map as one action left it, for a step that played on from there."""

    figures: tuple[Figure, ...]
    grid: Grid | None = None
    """None if the step went on to change nothing that is built."""


class Sketch(Frozen):
    """What a card draws on the map."""

    trails: tuple[Trail, ...] = ()
    paths: tuple[tuple[Square, Square], ...] = ()
    """From and to, for a flying thing such as a shield."""
    area: tuple[Square, ...] = ()
    impacts: tuple[Square, ...] = ()
    rubble: tuple[Square, ...] = ()
    allies: tuple[Square, ...] = ()
    """Where the allies whom the area catches stand."""
    focus: tuple[Square, ...] = ()
    """Squares that only have to be in the picture."""
    close_up: bool = False
    """Even a small map is cropped to the focus."""
    moment: Moment | None = None
    """With none, it is drawn on the map as that stands."""

    @property
    def squares(self) -> set[Square]:
        walked = (s for t in self.trails for corner in t.squares for s in block(corner, t.side))
        ends = (square for path in self.paths for square in path)
        return {*walked, *ends, *self.area, *self.impacts, *self.rubble, *self.focus}

    def __add__(self, other: "Sketch") -> "Sketch":
        marks = {name: ours + getattr(other, name) for name, ours in self if type(ours) is tuple}
        return self.but(**marks, close_up=self.close_up or other.close_up)
