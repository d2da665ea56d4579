"""One entry in a table's log."""

from typing import Any

from pydantic import Field

from bot.core.dice import Spare, Thrown
from bot.core.model import Frozen
from bot.core.state.cards import Card
from bot.core.state.combatant import Plans
from bot.core.state.prompts import Order


class LogEntry(Frozen):
    number: int
    order: Order
    cards: tuple[Card, ...] = ()
    rolls: tuple[Thrown, ...] = ()
    spare_rolls: tuple[Spare, ...] = ()
    """Those that a correction made needless. A further correction may need them again."""
    plans: dict[int, Plans] = Field(default_factory=dict)
    """Of those who took part, as they were, so that `/fix` neither uses nor shows later ones."""
    started: tuple[int, ...] = ()
    """Those whose action, declared ahead, was used up. `/undo` gives it back to them."""
    retyped: dict[str, dict[str, Any]] = Field(default_factory=dict)
    """The options of wound-up or waiting orders as `/fix` left them, by the part that held each."""
    undone: bool = False
