"""Deletions: those that are still to be made, and deleting a table or a server in short steps."""

from collections.abc import Collection
from sqlite3 import Connection
from typing import Literal, NamedTuple

ROWS_A_STEP = 250
REMOVED_SERVERS = "SELECT id FROM erasures WHERE kind = 'removed server'"


class Erasure(NamedTuple):
    """Stored until it has been carried out, so that a restart finishes it."""

    kind: Literal["server", "removed server", "user"]
    id: int


def schedule(connection: Connection, erasure: Erasure, due: int = 0) -> bool:
    """False if it was scheduled already, and then it keeps its time."""
    query = "INSERT OR IGNORE INTO erasures VALUES (?, ?, ?)"
    return bool(connection.execute(query, (*erasure, due)).rowcount)


def unschedule(connection: Connection, erasure: Erasure) -> None:
    connection.execute("DELETE FROM erasures WHERE kind = ? AND id = ?", erasure)


def due(connection: Connection, now: float) -> list[Erasure]:
    rows = connection.execute("SELECT kind, id FROM erasures WHERE due <= ? ORDER BY due", (now,))
    return [Erasure(*row) for row in rows]


def servers(connection: Connection) -> set[int]:
    """All that have anything stored."""
    names = "tables", "servers", "saved"
    query = " UNION ".join(f"SELECT guild_id FROM {name}" for name in names)
    return {guild for (guild,) in connection.execute(query)}


def note_removals(connection: Connection, guilds: Collection[int], due: int) -> list[int]:
    """Returns those that were not known to be removed."""
    return [each for each in guilds if schedule(connection, Erasure("removed server", each), due)]


def note_presence(connection: Connection, guilds: Collection[int]) -> None:
    for (guild,) in connection.execute(REMOVED_SERVERS).fetchall():
        if guild in guilds:
            unschedule(connection, Erasure("removed server", guild))


def close_table(connection: Connection, table: int) -> None:
    """From now on the table does not exist for users. `delete_some_of` removes the rest."""
    # A loose table is small, and must go at once, since the channel's next one has the same id.
    connection.execute("DELETE FROM tables WHERE id = ? AND status = 'loose'", (table,))
    connection.execute("UPDATE tables SET status = 'deleted' WHERE id = ?", (table,))
    for name in ("parts", "outbox", "messages", "timers", "appearances"):
        connection.execute(f"DELETE FROM {name} WHERE table_id = ?", (table,))


def closed_tables(connection: Connection) -> list[int]:
    rows = connection.execute("SELECT id FROM tables WHERE status = 'deleted'")
    return [table for (table,) in rows]


def delete_some_of(connection: Connection, table: int) -> bool:
    """One step in emptying a closed table. Returns whether there is more to do."""
    if table not in closed_tables(connection):
        return False
    for name in ("log", "pieces"):
        some = f"SELECT rowid FROM {name} WHERE table_id = ? LIMIT {ROWS_A_STEP}"
        deleted = connection.execute(f"DELETE FROM {name} WHERE rowid IN ({some})", (table,))
        if deleted.rowcount == ROWS_A_STEP:
            return True
    return False


def delete_emptied(connection: Connection, tables: Collection[int]) -> None:
    query = "DELETE FROM tables WHERE id = ? AND status = 'deleted'"
    connection.executemany(query, [(table,) for table in tables])


def savers(connection: Connection, guild: int | None, user: int | None) -> list[tuple[int, int]]:
    """Each server and user with saved things, among those of this server or of this user."""
    query = "SELECT DISTINCT guild_id, user_id FROM saved WHERE guild_id = ? OR user_id = ?"
    return connection.execute(query, (guild, user)).fetchall()


def delete_saved(connection: Connection, guild: int, user: int) -> None:
    connection.execute("DELETE FROM saved WHERE guild_id = ? AND user_id = ?", (guild, user))


def delete_settings(connection: Connection, guild: int) -> None:
    connection.execute("DELETE FROM servers WHERE guild_id = ?", (guild,))
