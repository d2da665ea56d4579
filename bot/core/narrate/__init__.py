"""Events put into words. Cards, and the secrets on them, are made nowhere else."""

# Importing these registers their wording.
from bot.core.narrate import (
    attacks,
    conditions,
    damage,
    effects,
    landing,
    movement,
    notices,
    rulings,
    saves,
    turns,
)

__all__ = [
    "attacks",
    "conditions",
    "damage",
    "effects",
    "landing",
    "movement",
    "notices",
    "rulings",
    "saves",
    "turns",
]
