"""Whether the odds may take their shortcuts.

A shortcut merges runs that differ in something which no rule goes on to read, or stops a run where
no rule has more to add. That is true only of the rules that it was checked against. While any other
hook is in force, every run is played apart and to its end, which is exact but reaches the limits
sooner.
"""

from bot.core.fight.hooks import Hooks

CHECKED = (
    "bot.core.bases.classic.",
    "bot.core.bases.d20.",
    "bot.core.bases.fifth.",
    "bot.core.rulesets.behemoths.",
    "bot.core.rulesets.criticals.",
    "bot.core.rulesets.guards.",
    "bot.core.rulesets.knockback.",
    "bot.core.rulesets.massive.",
    "bot.core.rulesets.reach.",
    "bot.core.rulesets.shoves.",
    "bot.core.rulesets.traits.",
    "bot.core.rulesets.wounds.",
    "bot.core.systems.",
)
"""The packages whose hooks are known to allow them. docs/odds.md says how to check another."""


def allows_shortcuts(hooks: Hooks) -> bool:
    return all(function.__module__.startswith(CHECKED) for function in hooks.functions)
