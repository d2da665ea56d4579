"""When the buttons on the card that opens a ready-made fight may be used."""

from bot.core.errors import Refusal
from bot.core.views.table import TableView


def require_not_joined(view: TableView, user: int) -> None:
    if any(who.player == user for who in view.combatants):
        raise Refusal("You are in this fight already. To bring in another hero, use /join.")


def require_ready_to_begin(view: TableView) -> None:
    if view.has_turn_order:
        raise Refusal("Initiative has been rolled already.")
    if len({who.team for who in view.combatants if not who.staged}) < 2:
        raise Refusal("Nobody has joined yet. The players join first.")
