"""`/orders`, and the buttons that go with it."""

from collections.abc import Sequence

from bot.core.actions.base import Action, BookkeepingAction
from bot.core.actions.roles import Role, find_own, ids_of
from bot.core.effects import conditions as c
from bot.core.errors import Refusal
from bot.core.fight import pending
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.fight.stats import Stats
from bot.core.rules.checks import Base
from bot.core.state.combatant import Combatant, StandingOrder, Vitals
from bot.core.state.effects import Effect
from bot.core.state.table import Table
from bot.core.systems.exalted import turn_order
from bot.core.systems.exalted.actions.blows import SameAgain
from bot.core.systems.hit_points.acts import Again
from bot.core.turns.current import order_of
from bot.core.turns.order import repeatable
from bot.core.views import turns
from bot.core.views.halts import halt_token, is_halted
from bot.core.words import listed


class OrdersSet(Event):
    members: Sequence[Combatant]
    do: StandingOrder


def groups_up(table: Table) -> list[list[Combatant]]:
    """Those who are to act now, in any base."""
    if table.seats.status != "open":
        return []
    if table.setup.base is not Base.EXALTED:
        return order_of(table).up_groups(table)
    up = [] if turn_order.awaits_answer(table) else turn_order.those_up(table)
    return [up] if up else []


def vitals(stats: Stats) -> Vitals:
    who = stats.who
    bloodied = who.hp is not None and who.hp * 2 <= stats.max_hp
    wounds = who.wounds + sum(who.brawl_state.injuries)
    return Vitals(wounds=wounds, bloodied=bloodied, conditions=stats.conditions)


def reason_to_stop(table: Table, who: Combatant) -> str:
    """Why one who is repeating an attack has to be asked instead, if they do."""
    then, now = who.repeating, vitals(Stats(who, table.setup))
    assert then
    if now.wounds > then.wounds:
        return f"{who.name} has taken a wound."
    if now.bloodied and not then.bloodied:
        return f"{who.name} is down to half hit points."
    gifts = (each.name for each in who.effects if _is_from_an_ally(table, who, each))
    if gained := sorted(set(now.conditions) - {*then.conditions, *gifts, c.ATTACK_LOST}):
        return f"{who.name} is now {listed(gained, 3)}."
    if table.setup.base is not Base.EXALTED and not repeatable(table, who):
        return "The target has fallen or left."
    return ""


def repeated_attack(fight: Fight, members: list[Combatant]) -> Action:
    """The next attack of those who keep attacking. A refusal says why they are asked instead."""
    for who in members:
        if reason := reason_to_stop(fight.table, who):
            raise Refusal(reason)
    actors = Role(ids=ids_of(members))
    if fight.base is Base.EXALTED:
        return SameAgain(who=actors).prepare(fight)
    return Again(who=actors).prepare(fight)


def _is_from_an_ally(table: Table, who: Combatant, effect: Effect) -> bool:
    source = table.combatants.get(effect.source or 0)
    return source is not None and source.team == who.team


def last_attacked(table: Table, who: Combatant) -> bool:
    """In Exalted, only an attack is ever remembered."""
    last = who.last_plan
    return last is not None and (last.purpose == "attack" or table.setup.base is Base.EXALTED)


def give_orders(fight: Fight, members: Sequence[Combatant], do: StandingOrder) -> None:
    for who in members:
        repeats = do == "keep attacking" and last_attacked(fight.table, who)
        since = vitals(fight.stats(who.id)) if repeats else None
        fight.update(who.id, orders=do, repeating=since, why_asked="")
        if do == "ask":
            fight.update(who.id, declared=None)
    if do != "ask":
        pending.reconsider(fight, {who.id for who in members})


class SetOrders(BookkeepingAction):
    kind = "orders"

    do: StandingOrder
    name: str = ""
    """A combatant, a unit, a side, or several."""
    who: int | None = None
    """From a button, in place of a name."""

    def resolve(self, fight: Fight) -> None:
        if self.who:
            members = [fight.get(self.who)]
            fight.user.require_control(members[0], "give orders to")
        else:
            members = find_own(fight, self.name, "give orders to", several=True)
        # A player is told in the channel when the GM takes their combatant over.
        theirs = all(who.player in (None, fight.actor.id) or who.staged for who in members)
        if theirs:
            fight.reply.audience = "actor"
        give_orders(fight, members, self.do)
        fight.emit(OrdersSet([who for who in members if theirs or not who.staged], self.do))


class GoOn(Action):
    """Let orders and the clock play on, after an undo or a long run has left them waiting."""

    kind = "go on"

    turn: str = ""
    once: tuple[int, ...] = ()
    """These follow `auto` for one turn, and for what they are asked now, whatever their orders."""

    def prepare(self, fight: Fight) -> Action:
        if self.turn and self.turn not in (
            *turns.calls(fight.table),
            turn_order.call_token(fight.table),
            halt_token(fight.table),
        ):
            raise Refusal(turns.OVER)
        for who in map(fight.get, self.once):
            fight.user.require_control(who)
        if not (self.once or can_go_on(fight)):
            raise Refusal("Nobody of yours is waiting to follow orders, so that did nothing.")
        return self.but(turn="")

    def resolve(self, fight: Fight) -> None:
        pending.reconsider(fight, set(self.once))


def can_go_on(fight: Fight) -> bool:
    if is_halted(fight.table):
        return True
    up = (who for group in groups_up(fight.table) for who in group)
    return any(who.has_orders and fight.user.controls(who) for who in up)
