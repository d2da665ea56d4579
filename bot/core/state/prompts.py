"""Stored actions and their questions. An action is run again once it has its answers."""

from typing import Any, Literal

from bot.core.model import Frozen
from bot.core.state.grid import Sketch

Answer = tuple[str, ...]
QuestionKind = Literal["strikes", "guards", "choice", "ticks", "die", "ruling"]
AT_RANDOM: Answer = ("random",)


class Order(Frozen):
    """An action as stored, with who gave it."""

    kind: str
    options: dict[str, Any]
    user: int
    user_name: str = ""


class Option(Frozen):
    value: str
    label: str


class Question(Frozen):
    key: str
    """Names the answer, and is the same on every run of the action."""
    kind: QuestionKind
    who: int | None
    """The combatant that is asked, or None for the GM."""
    name: str
    user: int | None
    """Who answers. None is any GM."""
    text: str
    options: tuple[Option, ...] = ()
    count: int = 1
    feints: bool = False
    notes: tuple[tuple[str, str], ...] = ()
    """Labelled lines for the picker."""
    sketch: Sketch | None = None

    @property
    def secret(self) -> bool:
        return self.kind in ("strikes", "guards")
