"""What each named effect does, read from data/conditions.toml."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import Field

import data
from bot.core.model import Frozen
from bot.core.words import fold

Selector = Literal[
    "attack",
    "melee_attack",
    "damage",
    "melee_damage",
    "ac",
    "melee_ac",
    "missile_ac",
    "saves",
    "checks",
    "exertion",
    "strength",
    "reflex",
    "speed",
    "speed_percent",
    "morale",
    "extra_attacks",
    "attacks_percent",
]
"""What a bonus is added to. `exertion` is any check or save that uses Strength or Dexterity."""

Activity = Literal[
    "fight",
    "act",
    "attack",
    "full attack",
    "cast",
    "defend",
    "walk",
    "run",
    "full speed",
    "stand",
    "dexterity",
    "shield",
    "see",
    "be seen",
]
"""What an effect can prevent. Whoever cannot `defend` is helpless."""

Stacking = Literal[
    "untyped",
    "circumstance",
    "dodge",
    "armor",
    "shield",
    "natural armor",
    "deflection",
    "enhancement",
    "morale",
    "luck",
    "resistance",
    "competence",
    "insight",
    "sacred",
    "size",
]
"""A bonus's type, which decides what it adds to."""

Rolls = Literal[
    "its attacks",
    "its checks",
    "its initiative",
    "its Strength saves",
    "its Dexterity saves",
    "attacks on it",
    "attacks on it from 5 ft",
    "attacks on it from afar",
]
"""The d20 tests that a condition can bear on."""

Ending = Literal["hurt", "attacks"]
Bonuses = dict[Selector, int]


class Definition(Frozen):
    """A table of data/conditions.toml, which explains the fields."""

    words: tuple[str, ...] = ()
    bonuses: Bonuses = Field(default_factory=dict)
    stacking: Stacking = "untyped"
    prevents: tuple[Activity, ...] = ()
    advantage: tuple[Rolls, ...] = ()
    disadvantage: tuple[Rolls, ...] = ()
    fails: tuple[Rolls, ...] = ()
    levels: int = 0
    ends_when: Ending | None = None
    spells_end_it: bool = False
    concealment: int = 0
    lasting: bool = False
    replaces: tuple[str, ...] = ()
    needs: str = ""
    note: str = ""
    cooldown: bool = False
    gm_lifts: bool = False


DEFINITIONS = {name: Definition(**row) for name, row in data.load("conditions").items()}
CONDITIONS = {name: each for name, each in DEFINITIONS.items() if not each.cooldown}
"""Those that are offered by name. Any other name is a note, which changes no roll."""
COOLDOWNS = frozenset(DEFINITIONS.keys() - CONDITIONS.keys())


NOTE = Definition(lasting=True)
WORDS = {word: name for name, each in CONDITIONS.items() for word in (name, *each.words)}


def conditions_with(own: Mapping[str, Mapping[str, Any]]) -> dict[str, Definition]:
    """Every definition, with a base game's own values for some of their fields."""
    changed = {name: Definition(**dict(DEFINITIONS[name]) | dict(row)) for name, row in own.items()}
    return DEFINITIONS | changed


def known_name(typed: str) -> str | None:
    """The condition that this word stands for, if any."""
    return WORDS.get(fold(typed))


def preventing(*activities: Activity) -> frozenset[str]:
    """The names of the effects that prevent any of these."""
    wanted = set(activities)
    return frozenset(name for name, each in DEFINITIONS.items() if wanted & {*each.prevents})
