"""What comes of a massive blow."""

from collections.abc import Sequence

from bot.core.dice import Roll
from bot.core.fight.hooks import Event
from bot.core.fight.questions import Prompt
from bot.core.fight.stats import Stats
from bot.core.resolve.blows import Blow
from bot.core.rulesets.massive.arithmetic import Requirement, ShieldTest, Stagger
from bot.core.space.trajectory import Obstacle, Waypoint
from bot.core.state.combatant import Combatant
from bot.core.state.grid import Square


class MassiveTested(Event):
    blow: Blow
    attacker: Stats
    target: Stats
    damage: int
    unmet: Sequence[Requirement]
    """Empty if the blow is massive."""


class WhetherToTakeTheBlow(Prompt):
    attacker: Combatant
    ally: Combatant


class Intercepted(Event):
    master: Combatant
    ally: Combatant


class ShieldBattered(Event):
    target: Stats
    test: ShieldTest
    lands_on: Square | None


class Unmoved(Event):
    """The target is immune."""


class Staggered(Event):
    target: Stats
    damage: int
    result: Stagger


class Impacted(Event):
    roll: Roll
    obstacle: Obstacle
    other: Combatant | None


class ThrownBack(Event):
    feet: int
    obstacle: Obstacle | None
    other: Combatant | None
    prone: bool
    waypoints: Sequence[Waypoint]
