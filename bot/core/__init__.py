"""The game. It has no Discord, no input or output, and no clock."""

from bot.core.bases import BASE_GAMES
from bot.core.fight.hooks import install
from bot.core.rule_order import RULE_ORDER

install(RULE_ORDER, BASE_GAMES)
