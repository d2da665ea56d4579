"""Which of an attack's options could matter, asked before any die is rolled."""

from collections.abc import Sequence

from bot.core.fight.hooks import Intent
from bot.core.resolve.blows import Blow


class PossibleOutcomes(Intent):
    """Rule sets say what could come of these blows, by the attackers' numbers alone."""

    blows: Sequence[Blow]
    may_meet_a_guard: bool = False
    may_move_the_foe: bool = False
