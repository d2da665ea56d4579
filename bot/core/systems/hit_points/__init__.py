"""What a combatant can do with a turn in the hit-point games."""

# Importing them registers their actions and wording.
from bot.core.systems.hit_points import health, wording

__all__ = ["health", "wording"]
