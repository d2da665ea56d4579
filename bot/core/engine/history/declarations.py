"""What becomes of the actions that were declared ahead when `/fix` replays a step."""

from bot.core.auto.orders import groups_up
from bot.core.engine.history.undoing import Undoable, without_picks
from bot.core.engine.step import Step
from bot.core.state.combatant import Combatant
from bot.core.state.prompts import Order
from bot.core.state.table import Table

Declared = dict[int, Order | None]
"""By combatant, what it has declared ahead."""


def with_declared(table: Table, declared: Declared) -> Table:
    changed = {
        who.id: who.but(declared=declared[who.id])
        for who in table.combatants.values()
        if declared.get(who.id, who.declared) != who.declared
    }
    return table.but(combatants=table.combatants | changed)


def declared_for_replay(table: Table, last: Undoable) -> Declared:
    """What the action used up, and what is still declared.

    Those who took part in it use nothing that they have declared since. Nor do those who are up,
    whose declaration an undo has left waiting for **Go on**.
    """
    up = {who.id for group in groups_up(table) for who in group}
    declared = {who.id: None if who.id in up else who.declared for who in table.combatants.values()}
    for who, then in last.entry.plans.items():
        stands = then.declared and declared.get(who) in (
            then.declared,
            without_picks(then.declared),
        )
        declared[who] = then.declared if stands else None
    for was in last.before.values():
        if isinstance(was, Combatant) and was.id in last.entry.started:
            declared[was.id] = was.declared
    return declared


def declared_after(table: Table, last: Undoable, step: Step, replayed: Declared) -> Declared:
    """A declaration is played once: it waits again if the corrected step stops short of it."""
    after: Declared = {who: None for who in step.started if who not in last.entry.started}
    for who in last.entry.started:
        waiting = who in table.combatants and not table.combatants[who].declared
        if waiting and who not in step.started and (order := replayed.get(who)):
            after[who] = without_picks(order)
    return after
