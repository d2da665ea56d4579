"""Picks asked for, and picks revealed."""

from collections.abc import Sequence

from bot.core.fight.hooks import Event
from bot.core.fight.questions import Prompt
from bot.core.rules.checks import Check
from bot.core.state.combatant import Combatant, Standing
from bot.core.state.picks import Line, Pick, Shown


class WhereToStrike(Prompt):
    foes: Sequence[Combatant]
    feints: bool
    seen: Sequence[tuple[Combatant, Shown]]


class WhereToGuard(Prompt):
    foes: Sequence[Combatant]
    seen: Sequence[tuple[Combatant, Shown]]


class PlanSet(Event):
    members: Sequence[Combatant]
    shown: Standing
    """With None for whatever is the player's secret."""
    held: int
    own: bool
    """It is not another player's, so None is the usual way."""


class Unguarded(Event):
    """The defender has used all of their guards."""

    who: Combatant


class Revealed(Event):
    attacker: Combatant
    defender: Combatant
    strike: Pick
    guards: Sequence[Line]
    feint: Check | None
    stopped: bool
    formal: bool
    spoiled: bool = False
    """No guard met it, but its feint was seen through."""
    chosen: bool = False
    """A person picked one of the two by hand. A standing plan is secret, so it does not count."""

    @property
    def guard_shown(self) -> Line:
        return self.strike.line if self.stopped else self.guards[0]
