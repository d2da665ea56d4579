"""`/map`: laying out the map, building on it, and its doors."""

from collections.abc import Iterable

from pydantic import Field

from bot.core.actions.base import BookkeepingAction
from bot.core.actions.roles import own
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.narrate.notices import Notice
from bot.core.rules import objects
from bot.core.space import positions
from bot.core.space.positions import require_map
from bot.core.state.grid import (
    DEFAULT_HEIGHT,
    DEFAULT_WIDTH,
    FEET,
    MAX_SIDE,
    Feature,
    Grid,
    Kind,
    Shape,
    Sketch,
    Square,
    block,
    read_square,
    square_name,
)
from bot.core.state.names import checked_name
from bot.core.words import clip, listed, plural

_USUAL = {"wall": "wall", "door": "door", "furniture": "table", "ledge": "ledge"}


def _named(squares: list[Square]) -> str:
    if len(squares) <= 3:
        return listed(map(square_name, squares))
    ends = f"{square_name(squares[0])} to {square_name(squares[-1])}"
    return f"{plural(len(squares), 'square')}, {ends}"


def _require_empty(fight: Fight, squares: Iterable[Square]) -> None:
    """Refuse if anyone stands there. Staged combatants are moved aside when revealed."""
    wanted = set(squares)
    for who in fight.present():
        if under := wanted & positions.footprint(who):
            raise Refusal(f"{who.name} is on {square_name(min(under))}, and has to move first.")


def _put(fight: Fight, changes: dict[Square, Feature | None]) -> Sketch:
    """Change these squares, and return a sketch that shows them."""
    grid = require_map(fight)
    merged = grid.features | {square_name(square): each for square, each in changes.items()}
    fight.table = fight.table.but(
        grid=grid.but(features={name: each for name, each in merged.items() if each})
    )
    columns, rows = zip(*changes, strict=True)
    return Sketch(focus=((min(columns), min(rows)), (max(columns), max(rows))))


class NewMap(BookkeepingAction):
    kind = "map new"

    width: int = Field(default=DEFAULT_WIDTH, ge=2, le=MAX_SIDE)
    height: int = Field(default=DEFAULT_HEIGHT, ge=2, le=MAX_SIDE)

    def resolve(self, fight: Fight) -> None:
        fight.user.require_gm("lay out a map")
        if fight.table.grid:
            raise Refusal("There is a map already. Use /map resize, or /map remove it first.")
        fight.table = fight.table.but(grid=Grid(width=self.width, height=self.height))
        headline = f"A map of {self.width} × {self.height} squares, {FEET} ft each"
        line = ("", "Put everyone on it with /move. The GM builds with /map wall, door and more.")
        fight.emit(Notice(headline, [line], sketch=Sketch()))


class ResizeMap(NewMap):
    kind = "map resize"

    def resolve(self, fight: Fight) -> None:
        fight.user.require_gm("resize the map")
        old, new = require_map(fight), Grid(width=self.width, height=self.height)
        filled = (s for who in fight.table.combatants.values() for s in positions.footprint(who))
        if lost := [s for s in (*filled, *map(read_square, old.features)) if not new.holds(s)]:
            raise Refusal(f"That would cut off what is on {_named(lost)}. Move or clear it first.")
        fight.table = fight.table.but(grid=new.but(features=old.features, start=old.start))
        fight.emit(Notice(f"The map is now {self.width} × {self.height} squares", sketch=Sketch()))


class RemoveMap(BookkeepingAction):
    kind = "map remove"

    def resolve(self, fight: Fight) -> None:
        fight.user.require_gm("remove the map")
        require_map(fight)
        fight.table = fight.table.but(grid=None)
        for who in list(fight.table.combatants):
            fight.update(who, square=None)
        line = ("", "Distances are typed again. /undo brings it back.")
        fight.emit(Notice("The map is put away", [line]))


class Build(BookkeepingAction):
    kind = "map build"

    what: Kind
    at: str
    shape: Shape = "filled"
    material: str = ""
    hardness: int | None = Field(default=None, ge=0)
    hp: int | None = Field(default=None, ge=0)
    """With 0, it does not break."""
    drop: int = Field(default=10, ge=1)
    open: bool = False

    def feature(self) -> Feature:
        if self.what == "ledge":
            return Feature(kind="ledge", name="ledge", drop=self.drop)
        name = checked_name(self.material, "A material") if self.material else _USUAL[self.what]
        name = objects.with_noun(name, _USUAL[self.what])
        usual = objects.toughness(name) or objects.toughness(_USUAL[self.what])
        if self.hardness and self.hp is None and not usual:
            raise Refusal(f"Give the {name} hp too, since without any it does not break.")
        return Feature(
            kind=self.what,
            name=clip(name, 40),
            hardness=usual.get("hardness", 0) if self.hardness is None else self.hardness,
            hp=usual.get("hp") if self.hp is None else self.hp or None,
            open=self.open,
        )

    def resolve(self, fight: Fight) -> None:
        fight.user.require_gm("build on the map")
        squares, feature = require_map(fight).read_area(self.at, self.shape), self.feature()
        if feature.solid:
            _require_empty(fight, squares)
        sketch = _put(fight, dict.fromkeys(squares, feature))
        headline = f"{feature.name.capitalize()} on {_named(squares)}"
        fight.emit(Notice(headline, [("", feature.figures.capitalize())], sketch=sketch))


class Clear(BookkeepingAction):
    kind = "map clear"

    at: str
    shape: Shape = "filled"

    def resolve(self, fight: Fight) -> None:
        fight.user.require_gm("clear the map")
        grid = require_map(fight)
        squares = [square for square in grid.read_area(self.at, self.shape) if grid.at(square)]
        if not squares:
            raise Refusal("Nothing is built there. To take a token off, /move it to off.")
        sketch = _put(fight, dict.fromkeys(squares))
        headline = f"Cleared {_named(squares)}"
        fight.emit(Notice(headline, sketch=sketch))


class SwingDoor(BookkeepingAction):
    """It takes no time. A player needs someone next to the door who can act."""

    kind = "map door"

    at: str = ""
    open: bool

    def resolve(self, fight: Fight) -> None:
        grid, verb = require_map(fight), "open" if self.open else "close"
        doors = {read_square(at): each for at, each in grid.features.items() if each.kind == "door"}
        squares = [square for square in doors if doors[square].open != self.open]
        if self.at:
            movable = set(squares)
            squares = [square for square in grid.read_area(self.at) if square in movable]
        if not squares:
            state = "shut" if self.open else "open"
            raise Refusal(f"There is no {state} door {'there' if self.at else 'on the map'}.")
        if not fight.user.is_gm:
            in_reach = _squares_in_reach(fight)
            squares = [square for square in squares if square in in_reach]
        if not squares:
            raise Refusal(f"To {verb} a door, one of yours must be next to it and able to act.")
        if not self.at and len(squares) > 1:
            raise Refusal(f"Say which door: {listed(map(square_name, squares), last='or')}.")
        if not self.open:
            _require_empty(fight, squares)
        sketch = _put(fight, {square: doors[square].but(open=self.open) for square in squares})
        headline = f"The {doors[squares[0]].name} on {_named(squares)} {verb}s"
        fight.emit(Notice(headline, sketch=sketch))


def _squares_in_reach(fight: Fight) -> set[Square]:
    """The squares under or next to those of the user's combatants who can act."""
    if fight.table.seats.status == "paused":
        fight.user.require_gm("move a door while it is paused")
    able = (who for who in own(fight) if fight.stats(who.id).can_act)
    squares = (square for who in able for square in positions.footprint(who))
    return {near for x, y in squares for near in block((x - 1, y - 1), 3)}


class ShowMap(BookkeepingAction):
    """Post the map for the whole channel."""

    kind = "map show"

    sketch: Sketch = Sketch()

    def resolve(self, fight: Fight) -> None:
        require_map(fight)
        fight.emit(Notice(fight.table.setup.name or "The map", sketch=self.sketch))
