"""What happens as wounds are taken and healed."""

from collections.abc import Sequence
from typing import Literal

from bot.core.dice import Roll
from bot.core.fight.hooks import Event
from bot.core.fight.stats import Stats
from bot.core.resolve.damage import Damage
from bot.core.rules.checks import Modifiers
from bot.core.rulesets.wounds.arithmetic import RestLength
from bot.core.state.combatant import Combatant


class Wounded(Event):
    before: Combatant
    after: Combatant
    wounds: int
    threshold: Modifiers
    damage: Damage


class FightsOn(Event):
    """They are at 0 hp or below, and the wound table leaves them standing."""

    who: Combatant
    only_now: bool
    """This damage took them there."""


class WoundsHealed(Event):
    before: Combatant
    wounds: int
    by: Literal["magic", "surplus"] | RestLength
    care: int = 1


class WoundsKept(Event):
    who: Combatant
    why: Literal["still hurt", "not magic"]


class HealthSet(Event):
    """Hit points or wounds were typed with the command."""

    who: Combatant


class HealthRolled(Event):
    of: Literal["damage", "healing"]
    roll: Roll
    keeper: Combatant | None = None
    """The roll is as secret as this combatant's numbers."""


class ThresholdShown(Event):
    stats: Stats


class HealthShown(Event):
    stats: Stats


class WoundDealt(Event):
    """`/wound` has dealt its damage."""

    who: Combatant
    damage: int
    takes_wounds: bool


class CureGiven(Event):
    """`/heal` has done its healing."""

    before: Combatant
    after: Combatant
    amount: int
    healer: Combatant | None


class UsesRestored(Event):
    who: Combatant
    abilities: Sequence[str]


class CuresGiven(Event):
    """`/heal` has healed a list or a side."""

    healed: Sequence[Combatant]
    dead: Sequence[Combatant]
    amount: int
    healer: Combatant | None


class Rested(Event):
    party: Sequence[Combatant]
    length: RestLength
    hp: int
    wounds: int
    uses: bool
    lacks_amount: Combatant | None
    """Someone hurt, if no amount was given for a short rest to restore."""
