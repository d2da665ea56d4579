"""What happens as turns are taken."""

from collections.abc import Sequence
from typing import Literal

from bot.core.dice import Roll
from bot.core.fight.hooks import Event, Intent
from bot.core.fight.questions import Prompt
from bot.core.resolve.saves import Saved
from bot.core.state.combatant import Combatant
from bot.core.views.queries import Deadline

Members = Sequence[Combatant]


class TimeSet(Event):
    members: Members
    to: Deadline


class TurnTaken(Event):
    """In live play, once an action has been declared. It may not have landed yet."""

    members: Members
    unattended: bool
    """The timer took it for them, so they are not there to be asked."""


class OrderStopped(Event):
    wheel: bool


class DeedDone(Event):
    members: Members
    sort: Literal["spell", "mutation", "other"]
    what: str


class WalkedWithoutMap(Event):
    members: Members
    feet: int
    running: bool


class PickedUp(Event):
    members: Members


class TriedToStand(Event):
    members: Members
    risen: Members
    """As they are now, which may be on another square."""


class Waited(Event):
    members: Members
    until: Deadline | None
    """With None, until the next thing happens."""


class Aborted(Event):
    members: Members


class WoundUp(Event):
    members: Members
    deed: str
    now: int
    speed: int
    lands: int
    lost: int = 0
    """The segments that go on an attack lost to a push."""


class LandedAnyway(Event):
    """They were stopped, or their target fell, on the very segment on which their action lands."""

    members: Members


class Exerted(Event):
    """Someone disabled has acted, and pays for it."""

    who: Combatant


class ActedOutOfTurn(Event):
    wheel: bool


class TargetGone(Event):
    members: Members
    target: str
    may_turn: bool = False
    """The blow may yet be turned on another."""


class WhomToStrike(Prompt):
    foes: Sequence[Members]


class Retargeted(Event):
    foe: Members


class AttackBegan(Event):
    members: Members
    foes: Sequence[Members]


class AttackFailed(Event):
    """No blow was made."""

    members: Members
    foes: Sequence[Members]
    why: Literal["stopped", "out of reach"]


class SaveTotalled(Saved):
    """It had no DC, so the GM says whether its total will do."""


class SavesCalled(Event):
    caught: Members


class HazardRolled(Event):
    roll: Roll
    halves: bool


class SavesSettled(Event):
    pass


class GroundOffered(Intent):
    """A defender is setting a standing plan to give ground."""


class TakenForCreature(Event):
    """An unknown word among what is in the way."""

    name: str
    at: int
