"""Format versions. Each script in `migrations/` takes a database to the next one."""

import filecmp
import glob
import math
import os
import shutil
import sqlite3
from collections.abc import Iterator
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

from bot.storage import format1, format2

JSON_UPGRADES = {2: format1.upgrade_json, 3: format2.upgrade_json}
"""By the format that it leads to: what runs before that format's script."""
ROOM_TO_UPGRADE = 3.5
"""Times the file's size: for its backup, and for a rebuild's copy and write-ahead log."""


def migrations() -> list[str]:
    scripts = files("bot.storage").joinpath("migrations").iterdir()
    return [each.read_text("utf-8") for each in sorted(scripts, key=lambda each: each.name)]


def version_of(connection: sqlite3.Connection) -> int:
    """0 for an empty database. One that this program must not touch is an error."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(migrations()):
        raise sqlite3.DatabaseError("it was written by a newer Battlewheel, so upgrade this one")
    names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if (names or version) and not (version and "parts" in names):
        raise sqlite3.DatabaseError("it belongs to another program")
    return version


def migrate(connection: sqlite3.Connection, path: Path) -> None:
    """Backs up first, then runs every outstanding script and upgrade in one transaction."""
    version, scripts = version_of(connection), migrations()
    if 0 < version < len(scripts):
        _back_up(connection, path, version)
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for target, script in enumerate(scripts[version:], start=version + 1):
            if target in JSON_UPGRADES:
                JSON_UPGRADES[target](connection)
            for statement in _statements(script):
                connection.execute(statement)
        # Setting the version is a write even when it is the same, which proves that we may write.
        connection.execute(f"PRAGMA user_version = {len(scripts)}")


def require_room(connection: sqlite3.Connection, path: Path) -> None:
    """Refuses an upgrade that could fill the disk."""
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    needed = connection.execute(query).fetchone()[0] * ROOM_TO_UPGRADE
    free = shutil.disk_usage(path).free
    if free < needed:
        raise OSError(
            f"its upgrade needs {math.ceil(needed / 1e6):,} MB of free disk, "
            f"and there is {math.floor(free / 1e6):,} MB. Nothing was changed"
        )


def _back_up(connection: sqlite3.Connection, path: Path, version: int) -> None:
    """It also removes what an interrupted upgrade left: partial copies, and an equal backup."""
    ours = f"{glob.escape(path.name)}.format-*"
    for partial in path.parent.glob(f"{ours}.partial*"):
        partial.unlink()
    require_room(connection, path)
    earlier = set(path.parent.glob(f"{ours}.bak"))
    backup = path.with_name(f"{path.name}.format-{version}.{datetime.now(UTC):%Y%m%d-%H%M%S}.bak")
    copy_to(connection, backup)
    for each in earlier - {backup}:
        # One that differs may be the only copy of what it holds.
        if filecmp.cmp(each, backup, shallow=False):
            each.unlink()


def _statements(script: str) -> Iterator[str]:
    """One at a time, since `executescript` would commit the transaction."""
    statement = ""
    for piece in script.split(";"):
        statement += piece + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement


def copy_to(connection: sqlite3.Connection, target: Path) -> None:
    """One moment of the database, in one file that appears only when it is whole."""
    for interrupted in target.parent.glob(f"{glob.escape(target.name)}.*.partial*"):
        interrupted.unlink()
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        connection.execute("VACUUM INTO ?", (str(partial.absolute()),))
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
