"""What several effects come to together, by each base's rule for stacking."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from bot.core.base_game import BaseGame
from bot.core.effects.definitions import NOTE, Activity, Bonuses, Selector, Stacking
from bot.core.rules.checks import Modifier, Modifiers

PERCENT_OF: dict[Selector, Selector] = {
    "speed": "speed_percent",
    "extra_attacks": "attacks_percent",
}


class Source(NamedTuple):
    """One effect's bonuses."""

    name: str
    bonuses: Bonuses
    stacking: Stacking
    group: str
    """Of the effects in one group only the best bonus and the worst penalty count."""


def source(
    name: str, game: BaseGame, own: Bonuses | None = None, stacking: Stacking = "untyped"
) -> Source:
    """A known name's bonuses, with the effect's own in their place."""
    definition, own = game.conditions.get(name, NOTE), own or {}
    overridden = {PERCENT_OF.get(selector) for selector in own}
    usual = {key: value for key, value in definition.bonuses.items() if key not in overridden}
    if stacking == "untyped":
        stacking = definition.stacking
    return Source(name, usual | own, stacking, game.stacking_group(name, stacking))


def stacked(values: Iterable[tuple[Source, int]]) -> Modifiers:
    """The values that count, each with its effect's name."""
    counted: dict[tuple[str, str, bool], Modifier] = {}
    for each, value in values:
        key = each.group, "" if each.group else each.name, value > 0
        if abs(value) > (abs(counted[key].value) if key in counted else 0):
            counted[key] = Modifier(value, each.name)
    return tuple(counted.values())


class Combined(NamedTuple):
    prevented: dict[Activity, str]
    """With the name of the effect that prevents it."""
    sources: tuple[Source, ...]

    def values(self, *selectors: Selector) -> list[tuple[Source, int]]:
        return [(each, sum(each.bonuses.get(key, 0) for key in selectors)) for each in self.sources]

    def added_to(self, usual: int, selector: Selector) -> Modifiers:
        """For speed or attacks. An effect with both a number and a percentage adds the less."""
        values = []
        for each in self.sources:
            flat = each.bonuses.get(selector, 0)
            share = usual * each.bonuses.get(PERCENT_OF[selector], 0) // 100
            values.append((each, min(flat, share) if flat and share else flat or share))
        return stacked(values)

    def including(self, own: Iterable[Source]) -> "Combined":
        by_name = {each.name: each for each in (*self.sources, *own)}
        return Combined(self.prevented, tuple(by_name.values()))

    def rivals(self, name: str) -> tuple[str, ...]:
        """The other effects that this one does not add to."""
        return tuple(
            other.name
            for ours in self.sources
            if ours.name == name and ours.group
            for other in self.sources
            if other is not ours
            and other.group == ours.group
            and any(value * other.bonuses.get(key, 0) > 0 for key, value in ours.bonuses.items())
        )


@lru_cache(maxsize=1024)
def combine(names: tuple[str, ...], game: BaseGame) -> Combined:
    """By the names alone, without any figures of an effect's own."""
    known = {name: game.conditions[name] for name in names if name in game.conditions}
    prevented: dict[Activity, str] = {}
    for name, definition in known.items():
        for activity in definition.prevents:
            prevented.setdefault(activity, name)
    if "fight" in prevented:
        prevented["act"] = prevented["fight"]
    if "defend" in prevented:
        prevented["dexterity"] = prevented["defend"]
    replaced = {name for definition in known.values() for name in definition.replaces}
    counted = (name for name in game.conditions if name in known and name not in replaced)
    sources = (source(name, game) for name in counted)
    return Combined(prevented, tuple(each for each in sources if each.bonuses))
