"""The starter book's ready-made fights, from data/book/fights.toml."""

from collections.abc import Iterator, Mapping
from functools import cache

from pydantic import ConfigDict

import data
from bot.core.actions.maps import Build
from bot.core.errors import Refusal
from bot.core.model import Frozen
from bot.core.rules.checks import Base
from bot.core.state.combatant import Combatant
from bot.core.state.grid import Grid, read_square, square_name
from bot.core.state.saved import SavedEncounter
from bot.core.state.sheet import max_hp_of
from bot.core.state.table import Setup
from bot.library import starter_book


class PartyMember(Frozen):
    book: str
    called: str = ""

    @property
    def name(self) -> str:
        return self.called or self.book


class FoeGroup(PartyMember):
    """One foe, or a unit. Any other key is a field of its sheet."""

    model_config = ConfigDict(extra="allow")

    at: str
    bases: tuple[Base, ...] = tuple(Base)


class MapSize(Frozen):
    width: int
    height: int
    start: str


class ReadyFight(Frozen):
    """The file explains the fields."""

    name: str
    about: str
    scene: str
    hint: str
    shows: str = ""
    base: Base = Base.CLASSIC
    map: MapSize
    built: tuple[Build, ...] = ()
    foes: tuple[FoeGroup, ...]
    party: tuple[PartyMember, ...]

    def prepared(self, setup: Setup) -> SavedEncounter:
        """As if a GM had set it up under these rules, with the foes on `auto`, and saved it."""
        book = starter_book.creatures(setup.base)
        if any(group.book not in book for group in self.foes):
            raise Refusal(
                f"{self.name} can't be played on the {setup.base} base. "
                "End this encounter first, or load it in another channel."
            )
        grid = self._grid()
        groups = (group for group in self.foes if setup.base in group.bases)
        foes = (who for group in groups for who in _members(group, grid, setup))
        return SavedEncounter(
            name=self.name,
            setup=setup,
            grid=grid,
            combatants=tuple(who.but(id=number) for number, who in enumerate(foes, 1)),
            scene=self.scene,
            party=tuple(each.book for each in self.party),
        )

    def _grid(self) -> Grid:
        grid = Grid(width=self.map.width, height=self.map.height, start=read_square(self.map.start))
        features = {
            square_name(square): each.feature()
            for each in self.built
            for square in grid.read_area(each.at, each.shape)
        }
        return grid.but(features=features)


def _members(group: FoeGroup, grid: Grid, setup: Setup) -> Iterator[Combatant]:
    squares = grid.read_area(group.at)
    saved = starter_book.creatures(setup.base)[group.book].for_fight(setup)
    foe = saved.edited(group.model_extra or {}).recruit(name=group.name, count=len(squares))
    for name, square in zip(foe.member_names(), squares, strict=True):
        yield Combatant(
            id=0,
            name=name,
            sheet=foe.sheet,
            exalted=foe.exalted,
            behemoth=foe.behemoth,
            hp=max_hp_of(foe.sheet),
            hidden=True,
            unit=foe.name if foe.count > 1 else "",
            orders="auto",
            square=square,
        )


@cache
def ready_fights() -> Mapping[str, ReadyFight]:
    """By the short names that the demo takes."""
    return {key: ReadyFight.model_validate(row) for key, row in data.load("book/fights").items()}
