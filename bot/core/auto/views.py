"""What the buttons for standing orders need to know."""

from dataclasses import dataclass, replace

from bot.core.actions.base import load
from bot.core.auto.manoeuvres import best_manoeuvre
from bot.core.auto.orders import groups_up, last_attacked, reason_to_stop
from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.stats import Stats
from bot.core.resolve.aftermath import is_decided
from bot.core.rules.checks import Base
from bot.core.state.combatant import StandingOrder
from bot.core.state.people import Actor, Server
from bot.core.state.prompts import Order
from bot.core.state.table import Job, Table
from bot.core.systems.exalted.calls import BrawlCall, see_brawl_call, see_own_brawl_call
from bot.core.systems.hit_points.abilities.views import usable
from bot.core.turns.current import order_of
from bot.core.turns.order import repeatable
from bot.core.views.cards import Viewer
from bot.core.views.queries import AbilityOffer
from bot.core.views.situation import Situation, see_situation
from bot.core.views.turns import TargetView, calls, see_own_call, targets_of


@dataclass(frozen=True, slots=True)
class NextTurnView:
    table: int
    id: int
    name: str
    orders: StandingOrder
    declared: str
    why_asked: str
    targets: tuple[TargetView, ...]
    abilities: list[AbilityOffer]
    situation: Situation
    on_wheel: bool


@dataclass(frozen=True, slots=True)
class RepeatableView:
    table: int
    ids: tuple[int, ...]
    again: bool
    """Their last action was an attack, at someone who is still standing."""
    targets: tuple[TargetView, ...]


def see_repeatable(table: Table, viewer: Viewer, token: str) -> RepeatableView:
    """For whoever is called, in any base."""
    if table.setup.base is Base.EXALTED:
        ids = see_own_brawl_call(table, viewer, token, 0).ids
    else:
        ids = see_own_call(table, viewer, token).ids
    present = table.present()
    targets = targets_of(table, table.combatants[ids[0]], present) if ids else ()
    if not targets:
        raise Refusal("Nobody is left to attack.")
    who = table.combatants[ids[0]]
    again = last_attacked(table, who) and bool(repeatable(table, who))
    return RepeatableView(table.seats.id, ids, again, targets)


def see_brawl_choices(table: Table, token: str) -> BrawlCall:
    """The Exalted call, with the grab that is worth making. A hidden one's Strength is secret."""
    call = see_brawl_call(table, token)
    if "grab" not in call.offers or len(call.ids) > 1 or table.combatants[call.ids[0]].hidden:
        return call
    best = best_manoeuvre(table, table.combatants[call.ids[0]])
    bodies = (each for each in call.bodies if best and best.foe.id in each.ids)
    return replace(call, best_grab=next(bodies, None))


def _caption(table: Table, order: Order) -> str:
    fight = Fight(table, Actor(order.user), Server(), Dice(lambda sides: 1), Job(order=order))
    try:
        return load(order).caption(fight) or order.kind
    except Refusal:
        return order.kind


def see_next_turns(table: Table, viewer: Viewer) -> list[NextTurnView]:
    """One for each of the viewer's own combatants."""
    present = table.present()
    views = [
        NextTurnView(
            table.seats.id,
            who.id,
            who.name,
            who.orders,
            _caption(table, who.declared) if who.declared else "",
            who.why_asked,
            targets_of(table, who, present),
            usable(table, Stats(who, table.setup)),
            see_situation(table, [who.id]),
            order_of(table).winds_up,
        )
        for who in [each for each in present if each.player and each.player == viewer.user][:3]
    ]
    if not views:
        raise Refusal("You have no combatant of your own, so that did nothing. A GM uses /orders.")
    return views


def see_due_to_choose(table: Table, token: str) -> dict[int, str]:
    """By player, those who keep attacking and whose next turn will stop the fight again.

    The first open call invites them to choose now, so that the table waits once for them all.
    """
    if token != next(iter(calls(table)), None) or is_decided(table):
        return {}
    called = {who.player for group in groups_up(table) for who in group}
    return {
        who.player: who.name
        for who in table.combatants.values()
        if who.player and who.player not in called and who.turn and not who.staged
        if who.orders == "keep attacking" and not who.declared and Stats(who, table.setup).can_act
        if not who.is_repeating or reason_to_stop(table, who)
    }
