"""`/undo`, and what it shares with `/fix`."""

from dataclasses import dataclass

from bot.core.actions.base import load
from bot.core.engine.pictures import map_due
from bot.core.engine.run import admit, require_status
from bot.core.engine.step import Step
from bot.core.errors import Refusal
from bot.core.fight.pending import afresh
from bot.core.state import preferences
from bot.core.state.cards import FOR_GMS, Card, CardLine
from bot.core.state.combatant import Combatant
from bot.core.state.log import LogEntry
from bot.core.state.people import Actor, Server
from bot.core.state.prompts import Order
from bot.core.state.table import Parts, Table, with_parts
from bot.core.systems.hit_points.health.actions import Rest
from bot.core.turns.current import order_of
from bot.core.views.queries import time_name


@dataclass(frozen=True, slots=True)
class Undoable:
    """The last action that still stands, and the parts that it changed, as they were."""

    entry: LogEntry
    before: Parts

    @property
    def cards(self) -> tuple[Card, ...]:
        """The action's cards, without the one that announced a correction."""
        return tuple(card for card in self.entry.cards if not card.notice)


def require_undoable(
    table: Table, actor: Actor, server: Server, last: Undoable | None, when_over: bool = False
) -> Undoable:
    admit(table, actor, server)
    require_status(table, ("open", "paused", "ended") if when_over else ("open", "paused"))
    if actor.id not in table.seats.gms:
        raise Refusal("Only this encounter's GM can undo or fix an action.")
    if last is None:
        raise Refusal("There is no action left to take back.")
    return last


def rewound(table: Table, last: Undoable) -> Table:
    earlier = preferences.with_preferences_of(with_parts(table, last.before), table)
    return earlier.but(seats=table.seats.but(epoch=table.seats.epoch + 1, fix=None))


def taken_back_cards(last: Undoable, headline: str, *more: str) -> tuple[Card, ...]:
    """A public card with the undone public headlines, and copies of its private cards for GMs."""
    public = [card for card in last.cards if card.audience in ("table", "log")]
    results = [card for card in public if card.kind == "result"] or public
    texts = [card.headline for card in results] or ["Something done in private"]
    lines = [CardLine(label="Taken back", parts=(text,)) for text in texts]
    told = Card(headline=headline, lines=(*lines, *(CardLine(label="", parts=(t,)) for t in more)))
    private = (card for card in last.cards if card.audience in FOR_GMS)
    return told, *(
        Card(headline=f"Taken back: {card.headline}", lines=card.lines, audience="gms")
        for card in private
    )


def undoes_ending(table: Table, last: Undoable | None) -> bool:
    """Rests that were taken after a fight's end are undone before the end is."""
    if table.seats.status != "ended":
        return False
    since = last is not None and last.entry.number > table.seats.ended_after
    return not (last and since and last.entry.order.kind == Rest.kind)


def undo(table: Table, actor: Actor, server: Server, last: Undoable | None) -> Step:
    over = table.seats.status == "ended"
    last = require_undoable(table, actor, server, last, when_over=not undoes_ending(table, last))
    earlier = _with_declared_again(_with_fresh_picks(rewound(table, last), table), last)
    notes = []
    then = time_name(earlier, earlier.clock.now)
    if earlier.clock.now != table.clock.now and then != time_name(table, table.clock.now):
        what = "fight" if table.clock.round or table.brawl.turn else "wheel"
        notes.append(f"The {what} goes back to {then}.")
    if over:
        notes.append("The fight is still over.")
    elif order_of(earlier).is_idle(earlier):
        notes.append("Nobody is up. Undo again, or carry on with /next.")
    cards = taken_back_cards(last, f"Undone: {last.entry.order.user_name}'s last action", *notes)
    order = Order(kind="undo", options={}, user=actor.id, user_name=actor.name)
    return Step(earlier, order, cards, owed=map_due(order.kind, table, earlier))


def _with_declared_again(earlier: Table, last: Undoable) -> Table:
    """What was declared ahead and used up waits again, unless another has been declared since."""
    combatants = dict(earlier.combatants)
    for was in last.before.values():
        if isinstance(was, Combatant) and was.declared and was.id in last.entry.started:
            who = combatants[was.id]
            combatants[who.id] = who.but(declared=who.declared or without_picks(was.declared))
    return earlier.but(combatants=combatants)


def _with_fresh_picks(earlier: Table, later: Table) -> Table:
    """Drop the picks that the undone action revealed, so that they are asked for again."""
    pending, combatants = dict(earlier.pending), dict(earlier.combatants)
    serial = earlier.seats.serial
    for key, job in earlier.pending.items():
        if job is not later.pending.get(key):
            serial += 1
            pending[key] = afresh(job, serial).but(order=without_picks(job.order))
    for who in earlier.combatants.values():
        if who.turn and (plan := who.turn.plan) and who.turn.at <= later.clock.now:
            fresh = who.turn.but(plan=plan.but(order=without_picks(plan.order)))
            combatants[who.id] = who if fresh == who.turn else who.but(turn=fresh)
    picks = {
        who: each if each == later.picks.get(who) else each.afresh()
        for who, each in earlier.picks.items()
    }
    seats = earlier.seats.but(serial=serial)
    return earlier.but(pending=pending, combatants=combatants, picks=picks, seats=seats)


def without_picks(order: Order) -> Order:
    action = load(order)
    unpicked = action.without_picks()
    return order if unpicked == action else unpicked.order(Actor(order.user, order.user_name))
