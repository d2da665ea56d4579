"""The hit-point games, one to a folder. Add a new one here, under its name in `Base`."""

from bot.core.bases import classic, d20, fifth
from bot.core.rules.checks import Base

BASE_GAMES = {Base.CLASSIC: classic.GAME, Base.D20: d20.GAME, Base.FIFTH: fifth.GAME}
