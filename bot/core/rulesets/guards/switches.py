"""The switches and dice of strikes and guards."""

from bot.core.fight.hooks import RuleSet

PICK_DICE = {"line": "1d4", "false": "1d3", "habit": "1d8"}
"""The dice behind a random pick, its feint, and a pick that leans to a favourite line."""
RULES = RuleSet(
    "guards",
    "secret strikes, guards and feints",
    labels={"feint": "d20", **PICK_DICE},
    unlisted=tuple(PICK_DICE),
)
ANY_GUARD = RULES.switch("any_guard", False, "Any guard still held can stop a strike")
RISKY_FEINTS = RULES.switch("risky_feints", False, "A feint that is seen through spoils the strike")
