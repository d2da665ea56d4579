"""Successes on Exalted's pools, and a fight that follows pools by their successes."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from bot.core.fight.hooks import N
from bot.core.odds.distributions import Distribution, combined
from bot.core.odds.outcomes import UnknownDice, unfollowed_faces
from bot.core.odds.trial_fight import TrialFight
from bot.core.odds.visible_table import VisibleTable
from bot.core.state.table import Table
from bot.core.systems.exalted import pools
from bot.core.systems.exalted.events import PoolToRoll

FACES = range(1, pools.SIDES + 1)
BOTCH = 10_000
"""Stands for a botch among a pool's totals. It is more than any pool can score."""


@lru_cache(maxsize=256)
def successes(dice: int, damage: bool = False) -> Distribution:
    if dice <= 0:
        return Distribution({0: 1})
    die = Distribution(Counter(pools.successes_of(face, damage) for face in FACES))
    return combined("+", successes(dice - 1, damage), die)


def botch(dice: int) -> Fraction:
    """Every die fails, and not all of them harmlessly."""
    failing = [face for face in FACES if not pools.successes_of(face)]
    harmless = [face for face in failing if not pools.is_botch([face])]
    return Fraction(len(failing) ** dice - len(harmless) ** dice, pools.SIDES**dice)


class _UnknownResult(pools.Result):
    score: int

    @property
    def botch(self) -> bool:
        return self.score == BOTCH


class PoolFight(TrialFight):
    """`guessed` gives, by label, the dice to roll in place of a pool."""

    def __init__(
        self, known: VisibleTable, table: Table, dice: UnknownDice, guessed: Mapping[str, int]
    ) -> None:
        super().__init__(known, table, dice)
        self._unknown, self._guessed = dice, guessed

    def propose(self, intent: N) -> N:
        super().propose(intent)
        if isinstance(intent, PoolToRoll) and intent.result is None:
            count = intent.count = int(self._guessed.get(intent.label, intent.count))
            ways = dict(successes(count, intent.damage).ways)
            if botches := int(botch(count) * pools.SIDES**count):
                ways |= {0: ways[0] - botches, BOTCH: botches}
            score = self._unknown.total(intent.label, ways, intent.roller)
            intent.result = result = _UnknownResult(unfollowed_faces(intent.label), score % BOTCH)
            result.score = score
        return intent
