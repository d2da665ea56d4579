"""The result of applying an action."""

from dataclasses import dataclass, field
from typing import Any

from bot.core.dice.cup import Spare, Thrown
from bot.core.fight.hooks import Event
from bot.core.state.cards import Card
from bot.core.state.combatant import Plans
from bot.core.state.prompts import Order
from bot.core.state.table import Table


@dataclass(frozen=True, slots=True)
class Step:
    """What one action did."""

    table: Table
    order: Order
    cards: tuple[Card, ...] = ()
    cards_before: dict[int, int] = field(default_factory=dict)
    """For each segment that it reached, the number of cards that came earlier."""
    events: tuple[Event, ...] = ()
    rolls: tuple[Thrown, ...] = ()
    spare_rolls: tuple[Spare, ...] = ()
    plans: dict[int, Plans] = field(default_factory=dict)
    started: tuple[int, ...] = ()
    retyped: dict[str, dict[str, Any]] = field(default_factory=dict)
    logged: bool = True
    undoable: bool = False
    discreet: bool = False
    """Its options hold secrets, which a public reply would show to everyone."""
    owed: tuple[str, ...] = ()
    """Messages to bring up to date, beyond those that follow from the change itself."""
