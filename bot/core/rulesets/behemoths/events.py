"""What happens to a behemoth, and what it and its climbers do."""

from collections.abc import Sequence
from typing import Literal

from bot.core.dice import Roll
from bot.core.fight.hooks import Event
from bot.core.fight.questions import Prompt
from bot.core.resolve.damage import Damaged
from bot.core.rules.checks import Check
from bot.core.state.behemoth import Location
from bot.core.state.combatant import Combatant
from bot.core.state.grid import Square

FLOORED = "floored"
LAMED = "lamed"
SLAM_RECHARGING = "slam recharging"
SLAMMING = "no other attack"

AreaKind = Literal["slam", "sweep"]


class LocationMissed(Event):
    """The place that was aimed at can no longer be reached."""


class LocationHit(Event):
    place: Location
    """As it was before the blow."""
    damage: int
    result: int
    full: bool


class CutToAFifth(Event):
    """Damage that was not a blow's."""

    who: Combatant
    damage: int
    result: int


class LimbHit(Event):
    who: Combatant
    limb: Location
    """As the blow leaves it."""
    damage: int
    threshold: int
    wounds: int


class Lamed(Event):
    who: Combatant


class Toppled(Event):
    """Its legs have given way."""

    who: Combatant
    rounds: Roll | None
    """How long it stays down. With None, it cannot get up again."""


class ArmRuined(Event):
    who: Combatant
    arms_left: int


class PoolDrained(Damaged):
    spare_pools: int


class PoolLost(Event):
    who: Combatant
    daze: Roll


class AreaAttackBegan(Event):
    giant: Combatant
    kind: AreaKind
    area: Sequence[Square]


class WhoIsCaught(Prompt):
    giant: Combatant
    kind: AreaKind
    feet: int
    others: Sequence[Combatant]


class AreaAttackEnded(Event):
    caught: int
    damage: int | None


class Swept(Event):
    """All that follows from one failed save against a sweep is done."""

    who: Combatant


class Floored(Event):
    who: Combatant
    rounds: Roll


class SlamUntimed(Event):
    """No turn order is running, so the table has to keep track of the recharge."""


class Grappled(Event):
    climber: Combatant
    host: Combatant
    ours: Check
    theirs: Check
    won: bool


class Unresisting(Event):
    host: Combatant
    condition: str


class ClimbAimed(Event):
    climber: Combatant
    place: Location


class ClimbSkillRolled(Event):
    climber: Combatant
    host: Combatant
    roll: Roll
    skill: int
    chance: int


class HoldTried(Event):
    """`rounds` is None if the climber found no hold, or lost it."""

    climber: Combatant
    host: Combatant
    feet_a_round: int
    rounds: Roll | None


class Climbed(Event):
    climber: Combatant
    height: int


class ClimbChosen(Event):
    climber: Combatant
    lets_go: bool


class RodeDown(Event):
    climber: Combatant


class ClimbEnded(Event):
    """The two are no longer next to each other."""

    climber: Combatant
    host: Combatant


class SweepHeldBack(Event):
    """It would have caught others than were previewed."""

    giant: Combatant
