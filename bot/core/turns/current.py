"""The turn order that a table uses, and what is done to it whichever that is."""

from collections.abc import Sequence

from bot.core.base_game import game_of
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.rules.switches import WHEEL
from bot.core.state.combatant import Combatant
from bot.core.state.table import Clock, Table
from bot.core.turns.order import TurnOrder, is_held
from bot.core.turns.wheel import Wheel

_WHEEL = Wheel()


class Seated(Event):
    """They have been given a place in the turn order."""

    members: Sequence[Combatant]


def order_of(table: Table) -> TurnOrder:
    return _WHEEL if table.setup.rules[WHEEL] else game_of(table.setup.base).rounds


def start_order(fight: Fight) -> None:
    fight.table = fight.table.but(clock=fight.table.clock.but(running=True))
    order_of(fight.table).begin(fight)
    fight.emit(Seated(fight.present()))


def stop_order(fight: Fight) -> None:
    if is_held(fight.table):
        raise Refusal("A blow is still waiting for an answer. Settle or cancel it: see /waiting.")
    for who in fight.table.combatants:
        fight.update(who, turn=None, left=None)
    fight.table = fight.table.but(clock=Clock(now=fight.now))


def seat_latecomers(fight: Fight, newcomers: Sequence[int]) -> None:
    if fight.table.clock.running:
        unseated = [who for who in map(fight.get, newcomers) if not (who.staged or who.turn)]
        order_of(fight.table).seat(fight, unseated)
        fight.emit(Seated(unseated))
