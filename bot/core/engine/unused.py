"""Names the options of a command that had no bearing on what it did.

An action is run again with the same dice, without the option and with another value for it. If
the result is the same each time, the option was not used. No rule has to report anything.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from bot.core import work
from bot.core.actions.base import Action
from bot.core.dice import Draw
from bot.core.engine import run
from bot.core.engine.step import Step
from bot.core.errors import Refusal
from bot.core.state.cards import CardLine, Part, Secret
from bot.core.state.people import Actor, Server
from bot.core.state.sheet import Sheet
from bot.core.state.table import Table
from bot.core.words import listed

LABEL = "Not used"
MOST_WORK = 5000
"""A longer action is not run again."""
WORK_OF_ALL_RERUNS = 60_000
OTHER_BY = 7
"""How far another number is from the typed one: enough to change a modifier."""
NEVER_NAMED = frozenset(
    ("name", "attacker", "combatant", "target", "weapon", "count", "now", "confirm", "rolled")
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
    """As `run.apply`. Its first card also names those of the `typed` options that did nothing."""
    thrown: list[tuple[int, int]] = []

    def draw_and_keep(sides: int) -> int:
        thrown.append((sides, draw(sides)))
        return thrown[-1][1]

    done = work.WorkCount()
    step = run.apply(table, action, actor, server, draw_and_keep)
    hidden = any(table.combatants[who].hidden for who in step.plans)
    # Whether an option made a difference can depend on a hidden combatant's numbers.
    may_know = not hidden or actor.id in table.seats.gms
    if not (typed and step.cards and may_know) or done.units > MOST_WORK:
        return step
    options = action.model_dump(exclude_defaults=True)

    def gives_the_same(other: Action) -> bool:
        faces = iter(thrown)

        def draw_again(sides: int) -> int:
            had_sides, face = next(faces, (0, 0))
            if had_sides != sides:
                raise Refusal("It rolls other dice.")
            return face

        try:
            again = run.apply(table, other, actor, server, draw_again)
        except (Refusal, ValidationError):
            return False
        return again.cards == step.cards and _state(again.table) == _state(step.table)

    unused = []
    for name, values in _places(options, typed).items():
        variants = _variants(action, options, values) if done.units < WORK_OF_ALL_RERUNS else []
        if variants and all(map(gives_the_same, variants)):
            unused.append(name)
    if action.rolled and not step.order.options.get("rolled"):
        unused.append("rolled")  # It became an action that rolls no dice.
    if not unused:
        return step
    text = in_words(unused)
    part: Part = Secret(text=text, keeper=actor.id) if hidden or step.discreet else text
    first, *others = step.cards
    line = CardLine(label=LABEL, parts=(part,), major=True)
    return replace(step, cards=(first.but(lines=(*first.lines, line)), *others))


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


def _places(
    options: Mapping[str, Any], typed: Mapping[str, object]
) -> dict[str, dict[Path, object]]:
    """Where each typed option is in the action. It is known by its name, or else by its value."""
    values, places = dict(_values(options)), {}
    for name, given in typed.items():
        equal = [path for path, value in values.items() if repr(value) == repr(given)]
        named = [path for path in values if path[-1] == _FIELD_NAMES.get(name, name)]
        paths = (
            [path for path in equal if str(path[-1]) in name or name in str(path[-1])]
            or named
            or [path for path in equal if path[-1] not in typed]
        )
        if paths and may_name(name, given):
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
