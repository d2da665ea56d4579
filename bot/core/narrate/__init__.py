"""Events put into words. Cards, and the secrets on them, are made nowhere else."""

# Importing these registers their wording.
from bot.core.narrate import attacks, damage, effects, landing, movement, notices, saves, turns

__all__ = ["attacks", "damage", "effects", "landing", "movement", "notices", "saves", "turns"]
