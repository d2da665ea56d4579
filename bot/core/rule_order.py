"""Every rule set, in the order that their hooks run. Add a new one here."""

from bot.core.rulesets import (
    behemoths,
    criticals,
    guards,
    knockback,
    massive,
    reach,
    shoves,
    traits,
    wounds,
)
from bot.core.systems import exalted
from bot.core.systems.hit_points import abilities, dying, flying, morale, terrain, withdrawal

RULE_ORDER = (
    guards.RULES,  # Secret picks are asked for before any die is rolled.
    criticals.RULES,
    traits.RULES,
    knockback.RULES,
    massive.RULES,
    shoves.RULES,  # A blow that has already moved its target does not shove it too.
    behemoths.RULES,  # Takes its share of damage after the reductions above.
    wounds.RULES,
    dying.RULES,  # It has the last word on those at 0 hp.
    flying.RULES,
    terrain.RULES,
    withdrawal.RULES,  # A foe's reach is left before another's is entered.
    abilities.RULES,  # A rider follows all that its blow does.
    reach.RULES,  # Backlash comes when the blow is over.
    morale.RULES,
    exalted.RULES,
)
