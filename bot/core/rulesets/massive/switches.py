"""The switches and dice of massive attacks."""

from bot.core.fight.hooks import RuleSet
from bot.core.rules.sizes import Size

RULES = RuleSet(
    "massive",
    "massive attacks by much larger creatures",
    labels={
        "shield": "d20",
        "grip": "d100",
        "strength": "d100",
        "acrobatics": None,
        "distance": "2d10",
        "direction": "1d8",
        "impact": "2d8",
    },
)
MIN_SIZE = RULES.switch(
    "massive_min_size", Size.LARGE, "The smallest size that can be massive", Size
)
