"""The file that `/encounter export` writes for a GM. It names no user, channel or server."""

from collections.abc import Collection
from typing import Any

from pydantic import Field

from bot.core.model import Frozen
from bot.core.state.combatant import Combatant
from bot.core.state.exalted import BrawlRound
from bot.core.state.grid import Grid
from bot.core.state.table import Clock, Setup

FORMAT = "battlewheel encounter"
PLAYERS_FORMAT = "battlewheel player's view"
VERSION = 3

Options = dict[str, Any]


class Declared(Frozen):
    """An action on the wheel. It is written once, however many share it."""

    kind: str
    options: Options
    text: str = ""
    winding_up: tuple[int, ...] = ()
    landing: tuple[int, ...] = ()
    """Those for whom it has landed, and is waiting on someone's answer."""
    same_again: tuple[int, ...] = ()


class Snapshot(Frozen):
    format: str
    version: int
    setup: Setup
    clock: Clock = Clock()
    brawl: BrawlRound = Field(default_factory=BrawlRound)
    grid: Grid | None = None
    combatants: tuple[Combatant, ...] = ()
    actions: tuple[Declared, ...] = ()


def without(options: Any, names: Collection[str]) -> Any:
    """An order's options, less those of these names at any depth."""
    if isinstance(options, dict):
        return {key: without(each, names) for key, each in options.items() if key not in names}
    return [without(each, names) for each in options] if isinstance(options, list) else options
