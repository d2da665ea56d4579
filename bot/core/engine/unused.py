"""Names the options of a command that had no bearing on what it did.

The action is tried without the option, and with another value for it. The option was not used if
that is the same action once it has been checked, or if it ends the same with the same dice.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import ValidationError

from bot.core import work
from bot.core.actions.base import Action, load
from bot.core.auto.declaring import DeclareAhead
from bot.core.dice import Draw
from bot.core.engine import run
from bot.core.engine.step import Step
from bot.core.errors import Refusal
from bot.core.state.cards import Card, CardLine, Part, Secret
from bot.core.state.people import Actor, Server
from bot.core.state.prompts import Order
from bot.core.state.sheet import Sheet
from bot.core.state.table import Table
from bot.core.words import listed

LABEL = "Not used"
MOST_WORK = 5000
"""A longer action is not run again."""
WORK_OF_A_SEARCH = 60_000
"""Past it, no further option is tried."""
OTHER_BY = 7
"""How far another number is from the typed one: enough to change a modifier."""
NEVER_NAMED = frozenset(
    (
        "name",
        "called",
        "attacker",
        "combatant",
        "target",
        "weapon",
        "count",
        "now",
        "confirm",
        "rolled",
    )
)
"""These may say outright what would have been assumed. Unused dice have a line of their own."""
_FIELD_NAMES = {"on_a_save": "halves"}
"""Of the options that an action holds under neither their own name nor their own value."""

Path = tuple[str | int, ...]
"""The keys that lead to one value among an action's options."""


def apply(
    table: Table,
    action: Action,
    actor: Actor,
    server: Server,
    typed: Mapping[str, object],
    draw: Draw,
) -> Step:
    """As `run.apply`. It also names those of the `typed` options that did nothing."""
    thrown: list[tuple[int, int]] = []

    def draw_and_keep(sides: int) -> int:
        thrown.append((sides, draw(sides)))
        return thrown[-1][1]

    done = work.WorkCount()
    step = run.apply(table, action, actor, server, draw_and_keep)
    in_doubt = _names_in_doubt(action, typed)
    if not (step.cards and (in_doubt or "rolled" in typed)):
        return step
    hidden = any(table.combatants[who].hidden for who in step.plans)
    # Whether an option made a difference can depend on a hidden combatant's numbers.
    may_know = not hidden or actor.id in table.seats.gms
    may_rerun = may_know and done.units <= MOST_WORK and not _is_under_way(step)

    @cache
    def as_typed() -> Action | None:
        return in_effect(action)

    def in_effect(each: Action) -> Action | None:
        try:
            return _in_effect(table, each, actor, server)
        except (Refusal, ValidationError):
            return None

    def is_the_same_action(other: Action) -> bool:
        return as_typed() is not None and in_effect(other) == as_typed()

    def gives_the_same(other: Action) -> bool:
        try:
            again = run.apply(table, other, actor, server, _drawing_again(thrown))
        except (Refusal, ValidationError):
            return False
        return again.cards == step.cards and _state(again.table) == _state(step.table)

    options, searched = action.model_dump(exclude_defaults=True), work.WorkCount()
    could_not_matter, did_not_matter = [], []
    for name, values in _places(options, typed, in_doubt).items():
        variants = _variants(action, options, values) if searched.units < WORK_OF_A_SEARCH else []
        if variants and all(map(is_the_same_action, variants)):
            could_not_matter.append(name)
        elif variants and may_rerun and all(map(gives_the_same, variants)):
            did_not_matter.append(name)
    if action.rolled and not _ordered(step.order).rolled:
        could_not_matter.append("rolled")  # It became an action that rolls no dice.
    if not (could_not_matter or did_not_matter):
        return step
    text, (first, *others) = in_words(could_not_matter + did_not_matter), step.cards
    if first.audience == "log" or (could_not_matter and hidden and not step.discreet):
        # Its author would not see it on that card.
        card = Card(headline=LABEL, lines=(CardLine(label="", parts=(text,)),), audience="actor")
        return replace(step, cards=(*step.cards, card))
    part: Part = Secret(text=text, keeper=actor.id) if hidden or step.discreet else text
    line = CardLine(label=LABEL, parts=(part,), major=True)
    return replace(step, cards=(first.but(lines=(*first.lines, line)), *others))


def _ordered(order: Order) -> Action:
    action = load(order)
    return load(action.declared) if isinstance(action, DeclareAhead) else action


def _in_effect(table: Table, action: Action, actor: Actor, server: Server) -> Action:
    """Once it is checked, and without what can have no bearing."""
    fight = run.preparing(table, action, actor, server, _drawing_again([]))
    ready = run.prepared(fight, action)
    return (load(ready.declared) if isinstance(ready, DeclareAhead) else ready).in_effect(fight)


def _is_under_way(step: Step) -> bool:
    """Then it is stored with all of its options, and no rerun could end the same."""
    plans = (who.turn.plan for who in step.table.combatants.values() if who.turn)
    held = (each.order for each in (*plans, *step.table.pending.values()) if each)
    return step.order.kind == DeclareAhead.kind or step.order in held


def _drawing_again(thrown: list[tuple[int, int]]) -> Draw:
    faces = iter(thrown)

    def draw(sides: int) -> int:
        had_sides, face = next(faces, (0, 0))
        if had_sides != sides:
            raise Refusal("It rolls other dice.")
        return face

    return draw


def in_words(unused: list[str]) -> str:
    return f"{listed(unused, 25)} made no difference here."


def another(value: int) -> int:
    """The other answer, or another number."""
    return not value if isinstance(value, bool) else value + OTHER_BY


def _state(table: Table) -> Table:
    """Without the copies of the action that are kept for "same again"."""
    return table.but(
        combatants={key: who.but(last_plan=None) for key, who in table.combatants.items()}
    )


def _values(options: Mapping[str, Any], path: Path = ()) -> Iterator[tuple[Path, object]]:
    for key, value in options.items():
        if isinstance(value, dict):
            yield from _values(value, (*path, key))
        elif key == "targets" and isinstance(value, tuple):
            for number, target in enumerate(value):
                if isinstance(target, dict):
                    yield from _values(target, (*path, key, number))
        elif may_name(key, value):
            yield (*path, key), value


def may_name(option: str, value: object) -> bool:
    """Not if it only says what would have been assumed, as `size:Medium` does."""
    field = Sheet.model_fields.get(option.removeprefix("target_"))
    is_default = field and isinstance(value, str) and value.lower() == field.default
    return not (is_default or option in NEVER_NAMED)


def _names_in_doubt(action: Action, typed: Mapping[str, object]) -> list[str]:
    return [n for n, given in typed.items() if may_name(n, given) and n not in action.always_used]


def _places(
    options: Mapping[str, Any], typed: Mapping[str, object], names: list[str]
) -> dict[str, dict[Path, object]]:
    """Where each named option is in the action. It is known by its name, or else by its value."""
    values, places = dict(_values(options)), {}
    for name in names:
        equal = [path for path, value in values.items() if repr(value) == repr(typed[name])]
        named = [path for path in values if path[-1] == _FIELD_NAMES.get(name, name)]
        paths = (
            [path for path in equal if str(path[-1]) in name or name in str(path[-1])]
            or named
            or [path for path in equal if path[-1] not in typed]
        )
        if paths:
            places[name] = {path: values[path] for path in paths}
    return places


def _variants(
    action: Action, options: dict[str, Any], values: Mapping[Path, object]
) -> list[Action]:
    """The action without these values, if it can be, and with others, if those are in range."""
    without: Mapping[Path, object] = dict.fromkeys(values)
    others = {path: another(value) for path, value in values.items() if isinstance(value, int)}
    variants = []
    with suppress(Refusal, ValidationError):
        for change in (without, others) if others else (without,):
            variants.append(action.model_validate(_changed(options, change)))
    return variants


def _changed(options: dict[str, Any], values: Mapping[Path, object]) -> dict[str, Any]:
    """A copy. None takes a value away."""
    copy = deepcopy(options)
    for (*keys, last), value in values.items():
        holder: Any = copy
        for key in keys:
            holder = holder[key]
        if value is None:
            del holder[last]
        else:
            holder[last] = value
    return copy
