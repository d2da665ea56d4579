"""Agrippa's strikes, guards and feints, picked in secret."""

from bot.core.rulesets.guards import actions, hooks, turn_picks, wording
from bot.core.rulesets.guards.switches import RULES

__all__ = ["RULES", "actions", "hooks", "turn_picks", "wording"]
