"""What the house rules need of their base games: modifiers, d20 rolls and armour class."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.core.dice import Roll


class Base(StrEnum):
    """Each but `EXALTED` is the name of a folder in `bases/`."""

    CLASSIC = "classic"
    D20 = "d20"
    FIFTH = "fifth"
    EXALTED = "exalted"


class SaveKind(StrEnum):
    """The five old-school saves, the three of d20 and the six of fifth edition."""

    DEATH = "death"
    WANDS = "wands"
    PARALYSIS = "paralysis"
    BREATH = "breath"
    SPELLS = "spells"
    FORTITUDE = "fortitude"
    REFLEX = "reflex"
    WILL = "will"
    STRENGTH = "strength"
    DEXTERITY = "dexterity"
    CONSTITUTION = "constitution"
    INTELLIGENCE = "intelligence"
    WISDOM = "wisdom"
    CHARISMA = "charisma"


class Modifier(NamedTuple):
    value: int
    name: str


Modifiers = tuple[Modifier, ...]


def modifiers(*pairs: tuple[int, str]) -> Modifiers:
    """Named modifiers, without those that come to nothing."""
    found: Modifiers = ()
    for value, name in pairs:
        if value:
            found += (Modifier(value, name),)
    return found


def total(terms: Iterable[Modifier]) -> int:
    found = 0
    for term in terms:  # Three times as quick as `sum` for so few.
        found += term.value
    return found


def d20_modifier(score: int) -> int:
    return (score - 10) // 2


def flip_ac(armor_class: int) -> int:
    """Descending AC as ascending, or the reverse."""
    return 19 - armor_class


def falling_dice(feet: int) -> str:
    count = min(feet // 10, 20)
    return f"{count}d6" if count else "0"


class Edge(NamedTuple):
    """The causes of advantage and of disadvantage on a roll. Any of both cancel out."""

    advantage: tuple[str, ...] = ()
    disadvantage: tuple[str, ...] = ()

    @property
    def dice(self) -> int:
        return 1 if bool(self.advantage) == bool(self.disadvantage) else 2


NO_EDGE = Edge()


@dataclass(frozen=True, slots=True)
class Check:
    """A d20 against a number. If it is `decisive`, a natural 1 fails and a 20 passes."""

    roll: Roll
    modifiers: Modifiers
    target: int
    decisive: bool = False
    edge: Edge = NO_EDGE
    fails: str = ""
    """What makes it fail whatever the die shows."""

    @property
    def natural(self) -> int:
        return self.roll.total

    @property
    def total(self) -> int:
        return self.natural + total(self.modifiers)

    @property
    def margin(self) -> int:
        return self.total - self.target

    @property
    def passed(self) -> bool:
        if self.fails:
            return False
        if self.decisive and self.natural in (1, 20):
            return self.natural == 20
        return self.margin >= 0

    @property
    def needed(self) -> int:
        """The lowest die that would pass a decisive roll."""
        return min(20, max(2, self.target - total(self.modifiers)))
