"""Delays, retry intervals and the per-user throttle."""

import time
from dataclasses import dataclass

from cachetools import LRUCache


@dataclass(frozen=True, slots=True)
class Delays:
    """Delays in seconds. The defaults are zero, for tests with a simulated Discord."""

    board_delay: float = 0
    """Changes to a tracker or an open call within this many seconds become one edit."""
    board_gap: float = 0
    """Seconds between tables' background sends, to stay under Discord's global limit."""
    retries: tuple[float, ...] = ()
    """Seconds before each retry of a failed send."""
    user_gap: float = 0
    """Seconds between one user's commands, once a burst is used up."""


LIVE = Delays(board_delay=1, board_gap=1 / 30, retries=(2, 10, 60, 300, 1800), user_gap=1 / 3)
BURST = 20


class Throttle:
    """Allows each user `burst` interactions at once, and then one every `gap` seconds."""

    def __init__(self, gap: float, burst: int = BURST) -> None:
        self.gap, self.burst = gap, burst
        self._rested_at: LRUCache[int, float] = LRUCache(10_000)

    def allows(self, user: int) -> bool:
        now = time.monotonic()
        debt = max(self._rested_at.get(user, now) - now, 0)
        if debt > (self.burst - 1) * self.gap:
            return False
        self._rested_at[user] = now + debt + self.gap
        return True
