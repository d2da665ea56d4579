"""Critical hits, as the base game has them."""

from bot.core.base_game import game_of
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import RuleSet
from bot.core.resolve.blows import DamageBoost

RULES = RuleSet("criticals", "critical hits, where the base game has them")


@RULES.before(DamageBoost)
def strike_critically(fight: Fight, boost: DamageBoost) -> None:
    if boost.blow.critical == 1:  # Otherwise it was multiplied by hand.
        game_of(fight.base).critical(fight, boost)
