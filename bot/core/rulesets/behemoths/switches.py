"""The switches and dice of behemoths."""

from bot.core.fight.hooks import RuleSet

RULES = RuleSet(
    "behemoths",
    "behemoths' limbs, weak spots and attacks",
    labels={"daze": "1d4", "prone": None},
)
LIMB_EFFECTS = RULES.switch("limb_effects", True, "Wounded limbs lame, fell and disarm a behemoth")
DIVIDE_POOLS = RULES.switch("divide_pools", False, "A behemoth's pools share one Hit Dice total")
POOL_OVERFLOW = RULES.switch("pool_overflow", False, "Excess damage carries into the next pool")
FIFTH_FOR_ALL = RULES.switch("fifth_for_all", False, "Spells and falls deal a behemoth a fifth too")
SIZE_TABLE_FOR_ALL = RULES.switch(
    "size_table_for_all", False, "The size table applies to every attack"
)
