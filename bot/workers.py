"""Threads for work that would hold up the event loop, and the choice of what goes to each.

There are four workers, so that a kind of work never waits behind a slower kind. Each does one job
at a time for each server, so that no server waits for another's jobs to end. Python's threads share
one interpreter lock, and every busy one slows the loop, so long jobs take turns.
"""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from functools import partial
from typing import ParamSpec, TypeVar

from bot.core import work
from bot.core.actions.base import Action
from bot.core.actions.combatants.roster import Add
from bot.core.actions.encounters.transfer import Import, LoadSaved
from bot.core.actions.roll import RollDice
from bot.core.auto.declaring import KeepAttacking
from bot.core.auto.orders import SetOrders
from bot.core.dice import Draw
from bot.core.engine.history import Undoable
from bot.core.state.sheet import most_attacks
from bot.core.state.table import Table
from bot.locks import Locks

P = ParamSpec("P")
T = TypeVar("T")

SMALL_TABLE = 40
"""Tables up to this size run on the event loop, since a thread would cost more than it saves."""
MEDIUM_TABLE = 100
SWITCH_SECONDS = 0.0005
"""The interpreter's thread switch interval.

An answer needs the GIL dozens of times, so the default of 5 ms is too long.
"""
THREADS_EACH = 12
"""How many servers a worker can serve at once."""
SLICE = 20_000
"""The counted work that a job does before it lets others have a turn, or leaves the event loop."""
MOST_SECONDS_IN_LINE = 1.0
"""In case the job ahead is busy with something that is not counted."""

SERVER: ContextVar[int | None] = ContextVar("SERVER", default=None)
"""The server that the current task is working for."""


class _LongJobs:
    """The jobs that have outlasted their first slice. One runs at a time, a slice each in turn."""

    def __init__(self) -> None:
        self._line: deque[threading.Thread] = deque()
        self._changed = threading.Condition()

    def wait_for_a_turn(self) -> None:
        me = threading.current_thread()
        with self._changed:
            self.leave()
            self._line.append(me)
            self._changed.wait_for(lambda: self._line[0] is me, MOST_SECONDS_IN_LINE)

    def leave(self) -> None:
        me = threading.current_thread()
        with self._changed:
            if me in self._line:
                self._line.remove(me)
                self._changed.notify_all()


_LONG_JOBS = _LongJobs()


def _in_slices(job: Callable[[], T]) -> T:
    try:
        with work.interrupted_every(SLICE, _LONG_JOBS.wait_for_a_turn):
            return job()
    finally:
        _LONG_JOBS.leave()


class Worker:
    def __init__(self, name: str | None) -> None:
        self._threads = ThreadPoolExecutor(THREADS_EACH, name) if name else None
        self._servers: Locks[int | None] = Locks()

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `job` on this worker, after the current server's earlier ones.

        It must not change shared state, as cancelling won't stop it.
        """
        if self._threads is None:
            return job(*args, **kwargs)
        async with self._servers[SERVER.get()]:
            loop, bound = asyncio.get_running_loop(), partial(job, *args, **kwargs)
            return await loop.run_in_executor(self._threads, _in_slices, bound)


INLINE = Worker(None)
MEDIUM_TABLES = Worker("medium-tables")
LARGE_TABLES = Worker("large-tables")
VIEWS = Worker("views")
"""Runs pictures, logs, and the views of tables that are not small."""
FILES_AND_ODDS = Worker("files-and-odds")


class _TooLongForTheLoop(Exception):
    pass


def _leave_the_loop() -> None:
    raise _TooLongForTheLoop


async def play(worker: Worker, rules: Callable[[Draw], T], draw: Draw) -> T:
    """Run rules that roll dice. If they prove too long for the loop, they start again on a thread.

    They get the same dice again, or results that set off long runs would be the rarer for it.
    """
    if worker is not INLINE:
        return await worker.run(rules, draw)
    drawn: deque[int] = deque()

    def draw_and_keep(sides: int) -> int:
        drawn.append(draw(sides))
        return drawn[-1]

    def draw_again(sides: int) -> int:
        return drawn.popleft() if drawn else draw(sides)

    try:
        with work.interrupted_every(SLICE, _leave_the_loop):
            return rules(draw_and_keep)
    except _TooLongForTheLoop:
        pass
    return await MEDIUM_TABLES.run(rules, draw_again)


def for_action(table: Table, action: Action) -> Worker:
    if isinstance(action, RollDice):
        return INLINE
    return _for_rules(
        table, _size(table) + _newcomers(action), isinstance(action, SetOrders | KeepAttacking)
    )


def for_history(table: Table, last: Undoable | None) -> Worker:
    """The worker for an undo or a fix, which may restore many removed combatants."""
    return _for_rules(table, max(_size(table), len(last.before) if last else 0))


def _for_rules(table: Table, size: int, ordered: bool = False) -> Worker:
    if size > MEDIUM_TABLE:
        return LARGE_TABLES
    # Standing orders may play ten rounds in one action.
    ordered = ordered or any(who.orders != "ask" for who in table.combatants.values())
    # On a map, paths and lines of sight can be slow even for a few large combatants.
    return MEDIUM_TABLES if size > SMALL_TABLE or table.grid or ordered else INLINE


def for_view(table: Table) -> Worker:
    return VIEWS if _size(table) > SMALL_TABLE else INLINE


def _size(table: Table) -> int:
    """Each combatant counts once for each of its attacks, and each open exchange once.

    Past the largest size that matters, it is not counted exactly.
    """
    if len(table.combatants) > MEDIUM_TABLE:
        return len(table.combatants)
    return sum(most_attacks(who.sheet) for who in table.combatants.values()) + len(table.pending)


def _newcomers(action: Action | None) -> int:
    if isinstance(action, Add):
        return sum(recruit.count for recruit in action.recruits)
    if isinstance(action, Import):
        return len(action.snapshot.combatants)
    if isinstance(action, LoadSaved):
        return len(action.saved.combatants)
    return 0
