"""Counts the work that a thread has done, since the core has no clock.

Whatever can repeat many times calls `spend`. A unit is roughly a microsecond. The count depends on
the table and the dice alone, so an action stops at the same place on any machine, and for `/fix`.
For that reason, nothing that is cached may call `spend`.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf


class _Meter(threading.local):
    used = 0
    interrupt_at: float = inf
    interval = 0
    interrupt: Callable[[], None]


_meter = _Meter()


def spend(units: int) -> None:
    _meter.used += units
    if _meter.used >= _meter.interrupt_at:
        _meter.interrupt_at = _meter.used + _meter.interval
        _meter.interrupt()


class WorkCount:
    """The work that this thread has done since it was made."""

    def __init__(self) -> None:
        self._start = _meter.used

    @property
    def units(self) -> int:
        return _meter.used - self._start


@contextmanager
def interrupted_every(units: int, interrupt: Callable[[], None]) -> Iterator[None]:
    """Call `interrupt` each time that so much more work has been done. It may wait, or raise."""
    _meter.interval, _meter.interrupt = units, interrupt
    _meter.interrupt_at = _meter.used + units
    try:
        yield
    finally:
        _meter.interrupt_at = inf
