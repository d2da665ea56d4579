"""What a host does with the database file: keep it to one bot, copy it, and check it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.core.actions.base import load
from bot.core.errors import Refusal
from bot.core.model import Frozen
from bot.core.state.prompts import Order
from bot.storage import erasures, formats, tables
from bot.storage.database import UnusableDatabase, explained
from bot.storage.erasures import Erasure
from bot.storage.pieces import DamagedValue
from bot.storage.saved import from_json

NOT_ACTIONS = ("undo", "fix", "reminder")
"""The kinds of log entry that no action makes."""


def _lock(path: Path) -> FileLock:
    return FileLock(f"{path.resolve()}.lock")


def is_in_use(path: Path) -> bool:
    """Whether a bot is running on it."""
    try:
        with _lock(path).acquire(timeout=0):
            return False
    except Timeout:
        return True


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """The system lets go of the lock when the process ends, however it ends."""
    lock = _lock(path)
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            raise OSError("another Battlewheel is running on it") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _existing(path: Path) -> Iterator[sqlite3.Connection]:
    with explained(path):
        if not path.exists():
            raise OSError("it does not exist")
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            yield connection


def backup(path: Path, target: Path) -> None:
    """Safe while the bot runs."""
    with _existing(path) as connection:
        formats.version_of(connection)
        try:
            if target.exists():
                raise OSError("it already exists, so choose another name")
            formats.copy_to(connection, target)
        except (OSError, sqlite3.Error) as error:
            raise UnusableDatabase(f"The backup {target} can't be written: {error}.") from error


def ask_to_erase(path: Path, erasure: Erasure) -> None:
    """Safe while the bot runs, which then carries it out."""
    with _existing(path) as connection:
        if formats.version_of(connection) < len(formats.migrations()):
            raise OSError("it has an older format, so run the new version of the bot once first")
        if erasure.kind == "server" and erasure.id not in erasures.servers(connection):
            raise Refusal(f"Nothing is stored for a server with the id {erasure.id}.")
        erasures.schedule(connection, erasure)


def is_waiting(path: Path, erasure: Erasure) -> bool:
    with _existing(path) as connection:
        return erasure in erasures.due(connection, 0)


def check(path: Path) -> str:
    """A sentence about a sound database. It is only read."""
    with explained(path):
        nearest = next(each for each in (path, *path.absolute().parents) if each.exists())
        if not os.access(nearest, os.W_OK) or (nearest != path and not nearest.is_dir()):
            raise OSError(f"{nearest} can't be written to")
    if nearest != path:
        return f"The database {path} will be made when the bot first runs."
    with _existing(path) as connection:
        connection.execute("BEGIN")
        version = formats.version_of(connection)
        if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)] or (
            connection.execute("PRAGMA foreign_key_check").fetchall()
        ):
            raise sqlite3.DatabaseError("it is damaged, so restore a backup")
        if version < len(formats.migrations()):
            formats.require_room(connection, path)
            return f"The database {path} is sound, and will be upgraded when the bot next runs."
        counts = _read_everything(connection)
    return f"The database {path} is sound: format {version}, {counts}."


def _read_everything(connection: sqlite3.Connection) -> str:
    """Returns how much there is."""
    for (guild,) in connection.execute("SELECT guild_id FROM servers").fetchall():
        with _reading("a server's settings"):
            tables.server(connection, guild)
    ids, entries = tables.every_table(connection), 0
    for each in ids:
        with _reading(f"table {each}"):
            table = tables.load(connection, each)
            if table is None:
                raise ValueError
            _load_orders(table)
            for past in tables.history(connection, each):
                _load_orders((past.entry.order, *past.before.values()))
                entries += 1
    things = connection.execute("SELECT user_id, kind, body FROM saved").fetchall()
    for user, kind, body in things:
        with _reading(f"a saved {kind} of user {user}"):
            from_json(kind, body)
    return f"tables {len(ids)}, log entries {entries}, saved things {len(things)}"


@contextmanager
def _reading(subject: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, DamagedValue):
        raise sqlite3.DatabaseError(f"it is damaged in {subject}, so restore a backup") from None


def _load_orders(value: object) -> None:
    """An order's options are checked only when it is loaded, so load each that is in this."""
    if isinstance(value, Order):
        if value.kind not in NOT_ACTIONS:
            load(value)
    elif isinstance(value, Frozen):
        _load_orders(vars(value))
    elif isinstance(value, dict | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            _load_orders(each)
