"""The hit-point games. Each is the folder that has its name in `Base`."""

from importlib import import_module

from bot.core.base_game import BaseGame
from bot.core.fight.hooks import HIT_POINT_BASES
from bot.core.rules.checks import Base

BASE_GAMES: dict[Base, BaseGame] = {
    base: import_module(f"{__name__}.{base}").GAME for base in HIT_POINT_BASES
}
