"""Healing and resting, with or without the wound rules."""

from bot.core.systems.hit_points.health import actions, wording

__all__ = ["actions", "wording"]
