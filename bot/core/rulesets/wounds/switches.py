"""The switches of the wound rules."""

from bot.core.fight.hooks import RuleSet

RULES = RuleSet("wounds", "wounds; when off, the base game's rule for dying")
HARSH_STATES = RULES.switch("harsh_states", False, "Between two wound states, use the worse")
ARMOR_DELAYS_DEATH = RULES.switch(
    "armor_delays_death", False, "Armour counts in the threshold for death"
)
