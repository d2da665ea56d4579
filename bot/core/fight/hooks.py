"""How rule sets plug in. There are three hooks, each registered for a type of value.

`modifies` adjusts a Query, a figure being worked out. It sees no fight and rolls no dice.
`before` adjusts an Intent, something about to happen. It may roll, ask or refuse.
`after` reacts to an Event, something that has happened.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar, dataclass_transform

from bot.core.base_game import GAMES, BaseGame, game_of
from bot.core.dice import Labels
from bot.core.rules import switches
from bot.core.rules.checks import Base
from bot.core.rules.switches import HouseRules, Switch

if TYPE_CHECKING:
    from bot.core.fight.fight import Fight

HIT_POINT_BASES = tuple(base for base in Base if base is not Base.EXALTED)


@dataclass_transform()
class Record:
    """Its subclasses are dataclasses."""

    def __init_subclass__(cls) -> None:
        dataclass(cls)


class Query(Record):
    """A figure being worked out, which rule sets may change."""


class Intent(Record):
    """Something about to happen, which rule sets may change or refuse."""


class Event(Record):
    """Something that has happened. It holds values, and no sentences."""


T = TypeVar("T")
Q = TypeVar("Q", bound=Query)
N = TypeVar("N", bound=Intent)
E = TypeVar("E", bound=Event)
When = Literal["on", "always"]
"""Whether a hook runs only while its rule set's module is on."""
Modifying = Callable[[Q], None]
Reacting = Callable[["Fight", T], None]


class _Hook(NamedTuple):
    kind: type[Record]
    function: Callable[..., None]
    when: When


class RuleSet:
    """One house rule's switches, dice and hooks."""

    def __init__(
        self,
        name: str,
        description: str = "",
        *,
        on: bool = True,
        labels: Labels | None = None,
        unlisted: tuple[str, ...] = (),
        bases: tuple[Base, ...] = HIT_POINT_BASES,
    ) -> None:
        """With a description it is a module that a GM can switch. `labels` name a blow's rolls.

        `/fix` does not offer those that are `unlisted`.
        """
        self.module = Switch(name, on, f"Module: {description}" if description else "")
        self.labels, self.unlisted, self.bases = labels or {}, unlisted, bases
        self.switches: list[Switch[Any]] = []
        self.hooks: list[_Hook] = []

    def applies_on(self, base: Base) -> bool:
        return base in self.bases and self.module.name not in game_of(base).ignores

    def switch(self, name: str, default: T, description: str, annotation: Any = bool) -> Switch[T]:
        self.switches.append(Switch(name, default, description, annotation))
        return self.switches[-1]

    def modifies(self, kind: type[Q], when: When = "on") -> Callable[[Modifying[Q]], Modifying[Q]]:
        return self._registrar(kind, when)

    def before(self, kind: type[N], when: When = "on") -> Callable[[Reacting[N]], Reacting[N]]:
        return self._registrar(kind, when)

    def after(self, kind: type[E], when: When = "on") -> Callable[[Reacting[E]], Reacting[E]]:
        return self._registrar(kind, when)

    def _registrar(self, kind: type[Record], when: When) -> Callable[[Any], Any]:
        def register(function: Callable[..., None]) -> Callable[..., None]:
            self.hooks.append(_Hook(kind, function, when))
            return function

        return register


class Hooks(dict[type[Record], tuple[Callable[..., None], ...]]):
    """The hooks in force at one table, by the type that they take."""

    def __init__(self, hooks: Sequence[_Hook]) -> None:
        self._all = hooks
        self.functions = [hook.function for hook in hooks]

    def __missing__(self, kind: type[Record]) -> tuple[Callable[..., None], ...]:
        self[kind] = tuple(hook.function for hook in self._all if issubclass(kind, hook.kind))
        return self[kind]

    def ask(self, query: Q) -> Q:
        for hook in self[type(query)]:
            hook(query)
        return query


_installed: list[RuleSet] = []
BLOW_LABELS: dict[str, str | None] = {}
"""Every roll that a blow may lead to, for `rolled`."""


def install(rule_sets: Sequence[RuleSet], games: Mapping[Base, BaseGame] = GAMES) -> None:
    """Put these in force, in this order, in place of any others."""
    GAMES.update({base: games[base] for base in HIT_POINT_BASES})
    _installed[:] = rule_sets
    _hooks_for.cache_clear()
    modules = [each.module for each in rule_sets if each.module.description]
    own = [switch for each in rule_sets for switch in each.switches]
    switches.list_switches([*modules, switches.WHEEL, *switches.SHARED, *own])
    BLOW_LABELS.clear()
    BLOW_LABELS.update({"attack": "d20", "damage": None, "save": "d20", "fall": None})
    BLOW_LABELS["unseen"] = "d100"
    rolling = (*(game.rules for game in GAMES.values()), *rule_sets)
    for label, dice in (pair for each in rolling for pair in each.labels.items()):
        if BLOW_LABELS.setdefault(label, dice) != dice:
            raise ValueError(f"two rule sets roll different dice as {label}")


def is_unlisted(label: str) -> bool:
    return any(label in each.unlisted for each in _installed)


def hooks_for(base: Base, rules: HouseRules) -> Hooks:
    return _hooks_for(base, tuple(rules.root.items()))


@lru_cache(maxsize=256)
def _hooks_for(base: Base, switched: tuple[tuple[str, Any], ...]) -> Hooks:
    rules, hooks = HouseRules(dict(switched)), []
    for each in (game_of(base).rules, *_installed):
        if each.applies_on(base):
            hooks += [hook for hook in each.hooks if rules[each.module] or hook.when == "always"]
    return Hooks(hooks)
