"""The connection. Work runs whole on its thread, and finishes in the order that it began."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import aiosqlite
from pydantic import ValidationError

from bot.storage import formats, notes

P = ParamSpec("P")
T = TypeVar("T")
Work = Callable[Concatenate[sqlite3.Connection, P], T]

LOCK_WAIT_MS = 1000
SCRUB_RETRY_SECONDS = 1
PAGES_FREED_A_STEP = 250
PAGES_REBUILT_IN_PLAY = 1000
"""A file up to this size, 4 MB, is rebuilt too quickly for any table to notice."""
_REBUILD_DUE = "rebuild due"
_INCREMENTAL = 2
StorageError = sqlite3.Error
_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")


class UnusableDatabase(Exception):
    """The message is one plain sentence for whoever hosts the bot."""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"The database {path} can't be used: {error}.") from error


def _connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(
        path, timeout=LOCK_WAIT_MS / 1000, isolation_level=None, check_same_thread=False
    )
    try:
        # A rebuild copies the whole file, and the system's temporary folder may not be encrypted.
        folder = str(path.resolve().parent).replace("'", "''")
        connection.execute(f"PRAGMA temp_store_directory = '{folder}'")
        formats.migrate(connection, path)
        if connection.execute("PRAGMA auto_vacuum").fetchone() != (_INCREMENTAL,):
            # Once for each file. Without it, one can shrink only by being rewritten whole.
            connection.executescript(f"PRAGMA auto_vacuum = {_INCREMENTAL}; VACUUM")
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}").fetchall()
    except BaseException:
        connection.close()
        raise
    return connection


def _free_some_pages(connection: sqlite3.Connection) -> bool:
    """Returns whether there are more."""
    (free,) = connection.execute("PRAGMA freelist_count").fetchone()
    for _ in range(min(free, PAGES_FREED_A_STEP)):
        connection.execute("PRAGMA incremental_vacuum(1)").fetchall()
    return bool(free > PAGES_FREED_A_STEP)


def _rebuild_if_due(connection: sqlite3.Connection, any_size: bool) -> None:
    """`secure_delete` misses the scraps of a row that SQLite once moved to another page."""
    (pages,) = connection.execute("PRAGMA page_count").fetchone()
    if notes.get(connection, _REBUILD_DUE) and (any_size or pages <= PAGES_REBUILT_IN_PLAY):
        connection.execute("VACUUM")
        notes.delete(connection, _REBUILD_DUE)


@dataclass(slots=True)
class _Write:
    work: Callable[[sqlite3.Connection], Any]
    result: Any = None
    error: Exception | None = None


class Database(aiosqlite.Connection):
    _waiting: deque[_Write]
    _locked_out = False
    _retrying: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> "Database":
        with explained(path):
            connection = _connect(path)  # Here, so that a failure leaves no thread behind.
        database = cls(lambda: connection, iter_chunk_size=64)
        database._waiting = deque()
        await database
        await database.scrub(idle=True)  # The last run may have left some of it to do.
        return database

    async def read(self, work: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        self._waiting = deque()  # No later write may join an earlier one, and so pass this read.
        try:
            return await self._on_thread(work, *args, **kwargs)
        except ValidationError as error:
            raise sqlite3.DatabaseError(f"a stored {error.title} is damaged") from error

    async def write(self, work: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """All or nothing, and on disk before this returns. `work` may be run a second time."""
        write = _Write(lambda connection: work(connection, *args, **kwargs))
        self._waiting.append(write)
        await self._on_thread(self._write_waiting, self._waiting)
        if write.error:
            raise write.error
        return cast(T, write.result)

    async def erase(self, work: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """A write that deletes, followed by `scrub`."""

        def delete(connection: sqlite3.Connection) -> T:
            notes.put(connection, _REBUILD_DUE, "yes")
            return work(connection, *args, **kwargs)

        result = await self.write(delete)
        await self.scrub()
        return result

    async def scrub(self, idle: bool = False) -> None:
        """Gives free pages back to the disk, and leaves nothing deleted in the write-ahead log.

        A large file is rebuilt only when `idle`, since every table would wait for that.
        While another program reads, such as a backup, it is tried again in the background.
        """
        if await self._try_to_scrub(idle):
            return
        if self._retrying is None or self._retrying.done():
            self._retrying = asyncio.create_task(self._retry_scrub())

    async def scrubbed(self) -> None:
        """Waits for any retrying to succeed."""
        if self._retrying:
            await asyncio.shield(self._retrying)

    async def close(self) -> None:
        if self._retrying:
            self._retrying.cancel()
        await super().close()

    async def _retry_scrub(self) -> None:
        done = False
        while not done:
            await asyncio.sleep(SCRUB_RETRY_SECONDS)
            done = await self._try_to_scrub()

    async def _try_to_scrub(self, idle: bool = False) -> bool:
        try:
            while await self.write(_free_some_pages):
                pass
            await self.read(_rebuild_if_due, idle)
            return await self.read(self._empty_the_log)
        except StorageError:
            return False

    def _empty_the_log(self, connection: sqlite3.Connection) -> bool:
        """It does not wait for a reader, since every table would wait with it."""
        (patience,) = connection.execute("PRAGMA busy_timeout").fetchone()
        connection.execute("PRAGMA busy_timeout = 0").fetchall()
        try:
            ((busy, _, _),) = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        finally:
            connection.execute(f"PRAGMA busy_timeout = {patience}").fetchall()
        return not busy

    async def _on_thread(self, work: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        result: T = await self._execute(work, self._conn, *args, **kwargs)  # type: ignore[no-untyped-call]
        return result

    def _write_waiting(self, connection: sqlite3.Connection, waiting: deque[_Write]) -> None:
        """Writes that have queued up share one wait for the disk."""
        if waiting:
            self._commit(connection, [waiting.popleft() for _ in range(len(waiting))])

    def _commit(self, connection: sqlite3.Connection, writes: list[_Write]) -> None:
        try:
            with connection:
                self._begin(connection)
                for write in writes:
                    write.result = write.work(connection)
        except Exception as error:
            if len(writes) == 1:
                writes[0].error = error
                return
            for write in writes:
                self._commit(connection, [write])

    def _begin(self, connection: sqlite3.Connection) -> None:
        """While another program holds the lock, only the first write waits for it."""
        try:
            connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            self._locked_out = True
            connection.execute("PRAGMA busy_timeout = 0").fetchall()
            raise
        if self._locked_out:
            self._locked_out = False
            connection.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_MS}").fetchall()
