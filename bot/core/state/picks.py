"""A secret pick: a strike, a guard or a feint, and how it is typed."""

import re
from enum import StrEnum
from typing import NamedTuple

from pydantic import Field

from bot.core.errors import Refusal
from bot.core.model import Frozen
from bot.core.words import match


class Line(StrEnum):
    HIGH = "high"
    LOW = "low"
    LEFT = "left"
    RIGHT = "right"


class Pick(NamedTuple):
    """A guard, or a strike with its false line if it is a feint."""

    line: Line
    feint: Line | None = None

    def __str__(self) -> str:
        return f"{self.line} feint {self.feint}" if self.feint else str(self.line)


def read_picks(text: str) -> tuple[Pick, ...]:
    """`high, left feint low` is two picks, the second with a feint."""
    picks: list[Pick] = []
    feinting = False
    for word in re.findall(r"[^\s,;/().:]+", text.lower()):
        if word in ("feint", "feinting", "feints"):
            feinting = True
        elif word not in ("then", "and", "with", "a", "strike", "guard"):
            line = match(word, {line.value: line for line in Line}, "line")
            if feinting and (not picks or picks[-1].line is line or picks[-1].feint):
                raise Refusal("Name the true strike, then a different false one: left feint high.")
            picks.append(Pick(picks.pop().line, line) if feinting else Pick(line))
            feinting = False
    if feinting:
        raise Refusal("Say which line the feint shows: left feint high.")
    return tuple(picks)


class Habit(NamedTuple):
    """The favourite lines of one who is on `auto`."""

    strike: Line
    guard: Line


AHEAD = -1
"""In place of the time of a turn that is declared, and has yet to come."""


class TurnPicks(Frozen):
    """The picks made with one turn: its strikes, and the guards that hold until the next."""

    at: int
    """When the turn was taken."""
    foes: tuple[int, ...]
    """A few of those whom they are made against."""
    strikes_wanted: int = 0
    guards_wanted: int = 0
    feints: bool = False
    strikes: tuple[Pick, ...] = ()
    guards: tuple[Pick, ...] = ()
    locked: bool = False
    """Until then they are a draft. Afterwards, any that are missing are picked at random."""

    def wanted(self, kind: str) -> int:
        return {"strikes": self.strikes_wanted, "guards": self.guards_wanted}.get(kind, 0)

    def afresh(self) -> "TurnPicks":
        return self.but(strikes=(), guards=(), locked=False)


class Shown(Frozen):
    """One duellist's latest revealed picks, oldest first."""

    strikes: tuple[str, ...] = ()
    guards: tuple[str, ...] = ()


class Reveals(Frozen):
    by: dict[int, Shown] = Field(default_factory=dict)
    """By combatant, or in a duel between users by user."""
