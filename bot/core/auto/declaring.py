"""Declaring an action before one's turn has come, and the button that keeps attacking."""

from bot.core.actions.base import Action, load
from bot.core.actions.roles import Role, ids_of, own
from bot.core.auto.orders import OrdersSet, give_orders, last_attacked
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.rules.checks import Base
from bot.core.rulesets.guards import turn_picks
from bot.core.state.combatant import Combatant
from bot.core.state.prompts import Order
from bot.core.state.table import Table
from bot.core.systems.exalted.actions.blows import Punch, SameAgain
from bot.core.systems.exalted.actions.turn import BrawlTurn
from bot.core.systems.hit_points.acts import Again
from bot.core.systems.hit_points.attack import Attack
from bot.core.systems.hit_points.turn import TurnAction
from bot.core.turns.current import order_of


class DeclaredAhead(Event):
    members: list[Combatant]
    text: str
    replaces: bool


class Withdrawn(Event):
    members: list[Combatant]


class DeclareAhead(Action):
    """Keep an action for its combatant's next turn. It is checked again then."""

    kind = "declare"

    ids: tuple[int, ...]
    declared: Order
    text: str

    def resolve(self, fight: Fight) -> None:
        members = [*map(fight.get, self.ids)]
        fight.reply.audience, fight.reply.discreet = "actor", True
        for who in members:
            fight.update(who.id, declared=self.declared)
            turn_picks.open_ahead(fight, who.id, self.declared)
        fight.emit(DeclaredAhead(members, self.text, any(who.declared for who in members)))


class Withdraw(Action):
    kind = "withdraw"

    def resolve(self, fight: Fight) -> None:
        members = [who for who in own(fight) if who.declared]
        if not members:
            raise Refusal(
                "Nothing is declared, so that did nothing. /act abort drops what has started."
            )
        fight.reply.audience = "actor"
        for who in members:
            fight.update(who.id, declared=None)
        fight.emit(Withdrawn(members))


def ahead_of_turn(fight: Fight, action: Action, ids: tuple[int, ...]) -> DeclareAhead:
    """Checked as if it were their turn, so that a mistake is refused at once."""
    trial = Fight(_with_turn(fight, ids), fight.actor, fight.server, fight.dice, fight.job)
    ready = action.prepare(trial)
    assert isinstance(ready, TurnAction | BrawlTurn)
    text = ready.caption(trial) or ready.kind.removeprefix("brawl ")
    if isinstance(ready, Attack):
        # The distance on a map is measured when it starts.
        ready = ready.but(move=action.move if isinstance(action, Attack) else 0)
    fight.cast += trial.cast
    return DeclareAhead(ids=ready.who.ids, declared=ready.order(fight.actor), text=text)


def _with_turn(fight: Fight, ids: tuple[int, ...]) -> Table:
    table = fight.table.but(pending={})
    if fight.base is Base.EXALTED:
        others = tuple(who for who in table.combatants if who not in ids)
        return table.but(brawl=table.brawl.but(done=others))
    trial = Fight(table, fight.actor, fight.server, fight.dice, fight.job)
    for who in map(trial.get, ids):
        order_of(table).call_up(trial, who, trial.now)
    return trial.table


def declared_action(fight: Fight, declared: Order) -> Action:
    """Checked afresh, now that their turn has come. An attack never passes to another foe."""
    action = load(declared)
    standing = (fight.is_present(who) and not fight.stats(who).beaten for who in action.aimed_at())
    if action.purpose() == "attack" and action.aimed_at() and not any(standing):
        raise Refusal("The target has fallen or left.")
    return action.prepare(fight)


class KeepAttacking(Action):
    """Give that order, and take this turn with an attack: at a foe, or else the last one again."""

    kind = "keep attacking"

    who: Role
    turn: str = ""
    target: Role = Role()
    first: Order | None = None
    """Set by `prepare`."""

    def prepare(self, fight: Fight) -> Action:
        attack: TurnAction | BrawlTurn
        exalted = fight.base is Base.EXALTED
        if self.target.named:
            attack = (Punch if exalted else Attack)(targets=(self.target,))
        elif last_attacked(fight.table, self.who.one(fight)):
            attack = SameAgain() if exalted else Again()
        else:
            raise Refusal("There is no attack to repeat. Choose a foe.")
        ready = attack.but(who=self.who, turn=self.turn).prepare(fight)
        return self.but(turn="", first=ready.order(fight.actor))

    def resolve(self, fight: Fight) -> None:
        assert self.first
        first = load(self.first)
        assert isinstance(first, TurnAction | BrawlTurn)
        members = [*map(fight.get, first.who.cast(fight))]
        fight.reply.audience = "actor"
        give_orders(fight, members, "keep attacking")
        for who in ids_of(members):
            fight.update(who, declared=self.first)
        fight.emit(OrdersSet(members, "keep attacking"))
