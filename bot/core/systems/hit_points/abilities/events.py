"""What happens when an ability is used."""

from collections.abc import Sequence

from bot.core.dice import Roll
from bot.core.fight.hooks import Event, Query
from bot.core.fight.questions import Prompt
from bot.core.fight.stats import Stats
from bot.core.state.abilities import Ability
from bot.core.state.combatant import Combatant
from bot.core.state.grid import Square


class CasterLevel(Query):
    """The level at which a combatant casts spells. 0 if it cannot."""

    stats: Stats
    level: int


class AbilityBegan(Event):
    users: Sequence[Combatant]
    ability: Ability


class AbilityAimed(Event):
    user: Combatant
    ability: Ability
    targets: Sequence[Combatant]
    squares: Sequence[Square]


class NoTargetLeft(Event):
    """Nobody was there to be affected, so no use was spent."""

    user: Combatant
    meant_for: Sequence[Combatant]


class HeldBack(Event):
    """It would have caught allies, or others than were previewed, so no use was spent."""

    user: Combatant
    allies: Sequence[Combatant]


class HitDiceRolled(Event):
    user: Combatant
    roll: Roll


class Unaffected(Event):
    """These are too strong for the ability, of the wrong type, or shielded from it."""

    spared: Sequence[Combatant]
    already: Sequence[Combatant] = ()
    """Those of them who are under its effect as it is."""


class AmountRolled(Event):
    user: Combatant
    ability: Ability
    roll: Roll


class Affected(Event):
    """An ability has reached one target, with the damage taken or the healing given."""

    who: Combatant
    amount: int
    gained: str
    """The effect that they gained, if any."""


class Cured(Event):
    who: Combatant
    conditions: Sequence[str]


class UseSpent(Event):
    who: Combatant
    ability: Ability
    left: int | None
    recharge: Sequence[Roll]
    rounds: int
    """Until it has recharged."""


class SlotSpent(Event):
    who: Combatant
    ability: Ability
    level: int
    left: int
    """Of that level."""


class BonusActionTaken(Event):
    """Its users still have their turn."""

    users: Sequence[Combatant]


class SpellLost(Event):
    who: Combatant
    ability: Ability


class AbilityEnded(Event):
    ability: Ability


class RiderBegan(Event):
    user: Combatant
    ability: Ability
    target: Combatant


class OtherTarget(Prompt):
    ability: Ability
    groups: Sequence[Sequence[Combatant]]
