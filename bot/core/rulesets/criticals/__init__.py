"""The switch for critical hits, and their words."""

from bot.core.rulesets.criticals import hooks, wording
from bot.core.rulesets.criticals.hooks import RULES

__all__ = ["RULES", "hooks", "wording"]
