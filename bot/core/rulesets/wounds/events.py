"""What happens as wounds are taken and healed."""

from typing import Literal

from bot.core.fight.hooks import Event
from bot.core.fight.stats import Stats
from bot.core.resolve.damage import Damage
from bot.core.rules.checks import Modifiers
from bot.core.state.combatant import Combatant
from bot.core.systems.hit_points.health.events import RestLength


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
    dies_at: int


class WoundsHealed(Event):
    before: Combatant
    wounds: int
    by: Literal["magic", "surplus"] | RestLength
    care: int = 1


class WoundsKept(Event):
    who: Combatant
    why: Literal["still hurt", "not magic"]


class ThresholdShown(Event):
    stats: Stats


class WoundDealt(Event):
    """`/wound` has dealt its damage."""

    who: Combatant
    damage: int
    takes_wounds: bool
