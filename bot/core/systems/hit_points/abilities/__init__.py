"""Spells, breaths, potions, powers and on-hit riders. state/abilities.py is their data."""

from bot.core.systems.hit_points.abilities import editing, lasting_wording, wording
from bot.core.systems.hit_points.abilities.hooks import RULES

__all__ = ["RULES", "editing", "lasting_wording", "wording"]
