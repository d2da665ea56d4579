"""A declared knock-back, and what comes of it. The events of the flight are in `flight`."""

from collections.abc import Sequence

from bot.core.fight.hooks import Event
from bot.core.fight.questions import Prompt
from bot.core.model import Frozen
from bot.core.resolve.blows import Manoeuvre
from bot.core.resolve.saves import Saved
from bot.core.rules.checks import Check, Modifiers
from bot.core.rules.sizes import Size
from bot.core.space.trajectory import Obstacle, Waypoint
from bot.core.state.combatant import Combatant


class Aim(Frozen):
    """The creature that a flying foe is aimed at."""

    at: int
    who: int | None = None
    name: str = "the mark"
    ac: int | None = None
    touch_ac: int | None = None


class Hurl(Manoeuvre):
    may_be_critical = True

    at_most: int | None = None
    aim: Aim | None = None


class TooFirm(Event):
    """The target is immune."""

    who: Combatant


class StrengthChecked(Event):
    attacker: Combatant
    target: Combatant
    strength: Modifiers
    weight: Size
    check: Check
    feet: int
    """0 if the check failed."""


class AimLost(Event):
    """The mark has left the fight, or the flight is too short to hurt it."""

    name: str
    at: int
    feet: int | None


class FlightBegan(Event):
    attacker: Combatant
    target: Combatant
    others: dict[int, Combatant]
    """Those along the way."""


class Dodged(Saved):
    at: int


class FlightEnded(Event):
    feet: int
    stopped_by: Obstacle | None
    prone: bool
    waypoints: Sequence[Waypoint]


class AimAnyway(Prompt):
    pass


class DodgeOrBlock(Prompt):
    flyer: Combatant
    feet_left: int
    aimed_past: bool
