"""An intended shove, and what comes of any."""

from collections.abc import Sequence
from typing import Literal

from bot.core.fight.hooks import Event
from bot.core.fight.questions import Prompt
from bot.core.resolve.blows import Manoeuvre
from bot.core.resolve.saves import Saved
from bot.core.rulesets.shoves.arithmetic import ShoveKind, Trigger
from bot.core.state.combatant import Combatant
from bot.core.state.grid import Square

STOOD_OVER = "stood over"


class Shove(Manoeuvre):
    kind: ShoveKind


class ShoveWeakened(Event):
    """What was declared turns out not to work against this foe."""

    why: Literal["too slow", "too strong"]


class ShoveTriggered(Event):
    target: Combatant
    trigger: Trigger
    intended: bool
    immune: bool


class ShoveResisted(Saved):
    pass


class Brutalised(Event):
    pass


class KnockedDown(Event):
    who: Combatant


class Pushed(Event):
    attacker: Combatant
    who: Combatant
    feet: int
    drop: int | None
    unordered: bool
    """No turn order is running, so the table has to keep track of the lost attack."""
    unmapped: bool


class AttackLost(Event):
    """With no attack wound up, they lose the next that they declare before `until`."""

    who: Combatant
    until: int


class GaveGround(Event):
    who: Combatant
    feet: int
    damage: int
    saved: int


class FoeIsDown(Event):
    """The attacker is about to be asked how to follow up."""

    foe: Combatant


class FollowedUp(Event):
    attacker: Combatant
    foe: Combatant
    how: Literal["pass", "stand", "strike"]


class StoodOver(Event):
    attacker: Combatant
    foe: Combatant


class Covered(Event):
    protector: Combatant
    foe: Combatant


class FoeIsBack(Event):
    """The attacker is about to be asked whether to follow."""

    foe: Combatant


class Followed(Event):
    attacker: Combatant
    followed: bool
    to: Square | None
    between_blows: bool


class HowToFollowUp(Prompt):
    foe: Combatant


class WhetherToFollow(Prompt):
    between_blows: bool


class WhoIsAdjacent(Prompt):
    attacker: Combatant
    foe: Combatant
    others: Sequence[Combatant]
