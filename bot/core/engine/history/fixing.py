"""`/fix`: the last action, run again with one number changed and its other dice kept."""

import heapq
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from bot.core.actions.base import load
from bot.core.dice import Draw, Entry, Tape, Thrown, parse, parse_rolled
from bot.core.dice.entered import as_entered, faces_for
from bot.core.engine import unused
from bot.core.engine.history.declarations import declared_after, declared_for_replay, with_declared
from bot.core.engine.history.undoing import (
    Undoable,
    require_undoable,
    rewound,
    taken_back_cards,
)
from bot.core.engine.run import replay
from bot.core.engine.step import Step
from bot.core.errors import Refusal
from bot.core.fight.hooks import is_unlisted
from bot.core.state import preferences
from bot.core.state.cards import Card, CardLine
from bot.core.state.combatant import Combatant
from bot.core.state.people import Actor, Server
from bot.core.state.prompts import Order
from bot.core.state.table import FixOffer, Job, Table
from bot.core.turns.current import order_of
from bot.core.views.cards import GM_SCREEN, see_card
from bot.core.words import clip, match

_OPTIONS = (
    *("damage", "amount", "bonus", "critical", "distance", "hp", "wounds"),
    *("rounds", "segments", "feet", "level", "lasts"),
)


@dataclass(frozen=True, slots=True)
class _Typed:
    """A number that came with a command."""

    order: Order
    path: tuple[str | int, ...]
    value: Any


def fixable(table: Table, actor: Actor, server: Server, last: Undoable | None) -> dict[str, str]:
    """The numbers of the last action, by the names that `/fix` takes, with what they are now."""
    last, found = require_undoable(table, actor, server, last), {}
    for name, number in _numbers(table, last).items():
        if isinstance(number, _Typed):
            found[name] = f"{number.value}, from {number.order.user_name}'s {number.order.kind}"
            continue
        roll = last.entry.rolls[number]
        if is_unlisted(roll.label):
            continue
        faces = " ".join(map(str, as_entered(roll.dice, roll.faces, roll.summed)))
        roller = table.combatants.get(roll.roller or 0)
        found[name] = f"{roll.dice}: {faces}" + (f", for {roller.name}" if roller else "")
    return found


def _numbers(table: Table, last: Undoable) -> dict[str, int | _Typed]:
    """Rolls by their place in the entry, then typed numbers. Repeated names are numbered."""
    labelled: list[tuple[str, int | _Typed]]
    labelled = [(roll.label, index) for index, roll in enumerate(last.entry.rolls)]
    rolled = {label for label, _ in labelled}
    for order in _orders(table, last):
        labelled += [(f"typed {n}" if n in rolled else n, typed) for n, typed in _typed_in(order)]
    seen: Counter[str] = Counter()
    found = {}
    for name, number in labelled:
        seen[name] += 1
        found[name if seen[name] == 1 else f"{name} {seen[name]}"] = number
    return found


def _orders(table: Table, last: Undoable) -> list[Order]:
    """The entry's own order, then the waiting or wound-up orders that it completed."""
    orders = [last.entry.order]
    for key, order in _completed(table, last).items():
        order = order.but(options=last.entry.retyped.get(key, order.options))
        if order not in orders:
            orders.append(order)
    return orders


def _completed(table: Table, last: Undoable) -> dict[str, Order]:
    """By the part that held each, the orders that were waiting or due, as they were first typed."""
    orders = {}
    for key, part in last.before.items():
        turn = part.turn if isinstance(part, Combatant) else None
        if isinstance(part, Job):
            orders[key] = part.order
        elif turn and turn.plan and (turn.at <= table.clock.now or key in last.entry.retyped):
            orders[key] = turn.plan.order
    return orders


def _typed_in(order: Order) -> Iterator[tuple[str, _Typed]]:
    action, options = load(order), order.options
    for name in _OPTIONS:
        if name in type(action).model_fields and (value := getattr(action, name)) is not None:
            yield name, _Typed(order, (name,), value)
    roles: list[tuple[tuple[str | int, ...], Any]]
    roles = [((key,), options.get(key)) for key in ("who", "target")]
    roles += [(("targets", n), role) for n, role in enumerate(options.get("targets", []))]
    for path, role in roles:
        for name, value in (role.get("numbers", {}) if isinstance(role, dict) else {}).items():
            owner = "attacker" if path == ("who",) else "target"
            yield f"{owner} {name}", _Typed(order, (*path, "numbers", name), value)


def _rerolled(old: Thrown, value: str) -> Thrown:
    values = tuple(n for each in parse_rolled(value, {old.label: None}) for n in each.values)
    faces, summed = faces_for(Entry(old.label, values), parse(old.dice.replace(" ", "+")))
    return old._replace(faces=faces, entered=True, summed=summed)


def _retyped(typed: _Typed, value: str) -> Order:
    order = typed.order.model_copy(deep=True)
    *path, key = typed.path
    place: Any = order.options
    for step in path:
        place = place[step]
    place[key] = value.strip().replace("−", "-")
    try:
        return load(order).order(Actor(order.user, order.user_name))
    except ValidationError:
        raise Refusal(f"{key} can't be “{clip(value, 40)}”.") from None


def _with_order(table: Table, old: Order, new: Order) -> Table:
    pending = {k: j.but(order=new) if j.order == old else j for k, j in table.pending.items()}
    combatants = dict(table.combatants)
    for who in table.combatants.values():
        if who.turn and (plan := who.turn.plan) and plan.order == old:
            plan = plan.but(order=new)
            repeats = plan if who.last_plan == who.turn.plan else who.last_plan
            combatants[who.id] = who.but(turn=who.turn.but(plan=plan), last_plan=repeats)
    return table.but(pending=pending, combatants=combatants)


def _redo(
    table: Table,
    last: Undoable,
    server: Server,
    draw: Draw,
    what: str,
    value: str,
    shown: tuple[Thrown, ...] | None = None,
) -> tuple[Table, Step]:
    """The state before the action, and the corrected step. `shown` are a preview's dice."""
    earlier, order, rolls = rewound(table, last), last.entry.order, list(last.entry.rolls)
    number = match(what, _numbers(table, last), "number in the last action")
    completed, retyped = _completed(table, last), dict(last.entry.retyped)
    if not isinstance(number, _Typed):
        rolls[number] = _rerolled(rolls[number], value)
    elif number.order is order:
        order = _retyped(number, value)
    else:
        for key, old in completed.items():
            if old.but(options=retyped.get(key, old.options)) == number.order:
                retyped[key] = _retyped(number, value).options
    start = earlier
    for key, old in completed.items():
        if key in retyped:
            start = _with_order(start, old, old.but(options=retyped[key]))
    seats = earlier.seats
    # Dice are kept by who rolled them, so those who joined must get the same ids again.
    joined = table.combatants.keys() - earlier.combatants.keys()
    then = seats.but(serial=min(joined) - 1) if joined else seats
    if "clock" in last.before or "paused" not in load(order).statuses:
        then = then.but(status="open")
    declared = declared_for_replay(table, last)
    as_it_was = preferences.with_plans(start.but(seats=then), last.entry.plans)
    as_it_was = with_declared(as_it_was, declared)
    spare = last.entry.spare_rolls
    tape = Tape(rolls, spare) if shown is None else Tape(shown)
    step = replay(as_it_was, order, server, draw, tape)
    if isinstance(number, int) and rolls[number].summed and rolls[number] not in step.rolls:
        # The rule refused the sum, which in a blow that had been waiting only cancels the blow.
        raise Refusal(f"{what} is not added up. Give each face of its {rolls[number].dice}.")
    seats = seats.but(serial=max(seats.serial, step.table.seats.serial))
    corrected = preferences.with_preferences_of(step.table.but(seats=seats), table)
    corrected = with_declared(corrected, declared_after(table, last, step, declared))
    # A later `/undo` or `/fix` finds there what the corrected step has used up.
    earlier = with_declared(earlier, {who: declared.get(who) for who in step.started})
    spare = Tape(rolls, spare).left_after(step.rolls)
    plans = step.plans | last.entry.plans
    return earlier, replace(step, table=corrected, spare_rolls=spare, plans=plans, retyped=retyped)


def _text(cards: tuple[Card, ...]) -> list[str]:
    lines = []
    for view in (see_card(c, GM_SCREEN, details=True) for c in cards if c.audience != "actor"):
        # A replay does not look for unused options.
        told = (line for line in view.lines if line[0] != unused.LABEL)
        lines += [view.headline, *(f"{label}: {t}" if label else t for label, t in told)]
    return lines


def _only_in(lines: list[str], others: list[str], label: str) -> Iterator[tuple[int, CardLine]]:
    """Each with the number of shared lines before it."""
    unmatched, shared = Counter(others), 0
    for text in lines:
        if unmatched[text]:
            unmatched[text] -= 1
            shared += 1
        else:
            yield shared, CardLine(label=label, parts=(text,))


def _difference(was: list[str], becomes: list[str]) -> Iterator[CardLine]:
    """The lines that only one side has, in order. A battle has too many to align them."""
    sides = _only_in(was, becomes, "Was"), _only_in(becomes, was, "Becomes")
    return (line for _, line in heapq.merge(*sides, key=lambda found: found[0]))


def preview_fix(
    table: Table,
    actor: Actor,
    server: Server,
    last: Undoable | None,
    draw: Draw,
    what: str,
    value: str,
) -> Step:
    """Shows the difference and keeps its dice. Nothing in the fight changes yet."""
    last = require_undoable(table, actor, server, last)
    _, redone = _redo(table, last, server, draw, what, value)
    was, becomes = _text(last.cards), _text(redone.cards)
    if redone.table.clock.now > table.clock.now and order_of(table).winds_up:
        # What lands later holds picks that nobody has seen yet.
        count = min(n for at, n in redone.cards_before.items() if at > table.clock.now)
        becomes = [*_text(redone.cards[:count]), "The wheel turns on"]
    lines = tuple(_difference(was, becomes))
    if not lines:
        number = match(what, _numbers(table, last), "number in the last action")
        if not isinstance(number, _Typed) or _retyped(number, value) == number.order:
            raise Refusal("That would change nothing.")
        lines = tuple(_difference([f"{what} {number.value}"], [f"{what} {value}"]))
    seats, ticket = table.seats, table.seats.serial + 1
    options = {"what": what, "value": value}
    asked = Order(kind="fix", options=options, user=actor.id, user_name=actor.name)
    offer = FixOffer(ticket=ticket, revision=seats.revision, order=asked, rolls=redone.rolls)
    card = Card(headline=f"Fix {what} to {clip(value, 100)}?", lines=lines, audience="actor")
    return Step(table.but(seats=seats.but(fix=offer, serial=ticket)), asked, (card,), logged=False)


def apply_fix(
    table: Table, actor: Actor, server: Server, last: Undoable | None, draw: Draw, ticket: int
) -> tuple[Table, Step]:
    """The state before the faulty action, and the step that replaces it."""
    last, offer = require_undoable(table, actor, server, last), table.seats.fix
    if offer is None or offer.ticket != ticket or offer.revision != table.seats.revision:
        raise Refusal("Something has happened since that preview. Run /fix again.")
    earlier, step = _redo(table, last, server, draw, **offer.order.options, shown=offer.rolls)
    told = taken_back_cards(last, f"{actor.name} corrects this action")
    notices = (card.but(notice=True) for card in told)
    return earlier, replace(step, cards=(*notices, *step.cards), undoable=True, discreet=True)
