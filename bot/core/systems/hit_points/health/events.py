"""What happens as combatants are healed and rest."""

from collections.abc import Sequence
from typing import Literal

from bot.core.dice import Roll
from bot.core.fight.hooks import Event, Intent
from bot.core.fight.stats import Stats
from bot.core.state.combatant import Combatant

RestLength = Literal["short", "long"]


class HealthSet(Event):
    """Hit points or wounds were typed with the command."""

    who: Combatant


class HealthRolled(Event):
    of: Literal["damage", "healing"]
    roll: Roll
    keeper: Combatant | None = None
    """The roll is as secret as this combatant's numbers."""


class HealthShown(Event):
    stats: Stats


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


class RestingAtFull(Intent):
    """A rest with no hit points to restore, which a rule set may put to other use."""

    who: Combatant
    length: RestLength
    care: int
