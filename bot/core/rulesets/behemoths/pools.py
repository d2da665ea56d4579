"""A behemoth's pools in reserve, as part of its hit points."""

from bot.core.fight.stats import Reserves
from bot.core.rulesets.behemoths.switches import RULES
from bot.core.views.queries import HealthText
from bot.core.words import plural


@RULES.modifies(Reserves, "always")
def count_pools(reserves: Reserves) -> None:
    if giant := reserves.stats.who.behemoth:
        pool = reserves.stats.max_hp
        reserves.left, reserves.most = pool * giant.spare_pools, pool * (giant.pools - 1)


@RULES.modifies(HealthText, "always")
def show_pools(health: HealthText) -> None:
    giant = health.stats.who.behemoth
    if health.numbers and giant and giant.spare_pools:
        health.text += f" +{plural(giant.spare_pools, 'pool')}"
