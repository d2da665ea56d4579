"""Critical hits, as the base game has them."""

from bot.core.fight.fight import Fight
from bot.core.fight.hooks import RuleSet
from bot.core.resolve.blows import DamageBoost

RULES = RuleSet("criticals", "critical hits, where the base game has them")


@RULES.before(DamageBoost)
def strike_critically(fight: Fight, boost: DamageBoost) -> None:
    by_hand, manoeuvre = boost.blow.critical > 1, boost.blow.manoeuvre
    if not by_hand and (manoeuvre is None or manoeuvre.may_be_critical):
        fight.game.critical(fight, boost)
