"""What is still to be sent, and where the messages that are kept up to date are."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from bot.storage.erasures import REMOVED_SERVERS


class Owed(NamedTuple):
    table: int
    key: str
    revision: int


class Posted(NamedTuple):
    channel: int
    message: int | None
    """None for a direct message that was refused."""
    entry: int = 0
    """The log entry whose cards share the message, if any."""
    sequel: int = 0
    """A later entry whose cards were added below those, if any."""


def owe(connection: Connection, table: int, revision: int, keys: Sequence[str]) -> None:
    connection.executemany(
        "INSERT OR REPLACE INTO outbox VALUES (?, ?, ?, ?)",
        [(table, key, revision, position) for position, key in enumerate(keys)],
    )


def owed(connection: Connection, table: int | None = None) -> list[Owed]:
    """Oldest first."""
    where = "" if table is None else "WHERE table_id = :table"
    rows = connection.execute(
        f"SELECT table_id, key, revision FROM outbox {where} ORDER BY table_id, revision, position",
        {"table": table},
    )
    return [Owed(*row) for row in rows]


def tables_owed(connection: Connection, guild: int | None) -> list[int]:
    """In that server, or with None in all but those that the bot has been removed from."""
    where = f"NOT IN ({REMOVED_SERVERS})" if guild is None else "= :guild"
    query = (
        f"SELECT DISTINCT id FROM outbox CROSS JOIN tables ON id = table_id WHERE guild_id {where}"
    )
    return [table for (table,) in connection.execute(query, {"guild": guild})]


def server_of(connection: Connection, item: Owed) -> int:
    """0 if its table is gone."""
    row = connection.execute("SELECT guild_id FROM tables WHERE id = ?", (item.table,)).fetchone()
    return int(row[0]) if row else 0


def still_owed(connection: Connection, item: Owed) -> Owed | None:
    """As it stands now, since a later action may have asked for it again."""
    row = connection.execute(
        "SELECT table_id, key, revision FROM outbox WHERE table_id = ? AND key = ?", item[:2]
    ).fetchone()
    return Owed(*row) if row else None


def cancel(connection: Connection, item: Owed) -> None:
    """It stays owed if a later action has made it stale again."""
    connection.execute("DELETE FROM outbox WHERE table_id = ? AND key = ? AND revision <= ?", item)


def settle(connection: Connection, item: Owed, posted: Posted | None) -> None:
    """It has been sent, and with `posted` is to be kept up to date there."""
    cancel(connection, item)
    if posted is None:
        connection.execute("DELETE FROM messages WHERE table_id = ? AND key = ?", item[:2])
    else:
        connection.execute(
            "INSERT OR REPLACE INTO messages SELECT id, ?, ?, ?, ?, ? FROM tables WHERE id = ?",
            (item.key, *posted, item.table),
        )


def settle_all(connection: Connection, sent: Sequence[tuple[Owed, Posted | None]]) -> None:
    """Several keys that went out as one message."""
    for item, where in sent:
        settle(connection, item, where)


def unposted(connection: Connection, table: int, revision: int) -> list[Owed]:
    """What that revision owes and has no message yet, in order."""
    rows = connection.execute(
        "SELECT table_id, key, revision FROM outbox LEFT JOIN messages USING (table_id, key) "
        "WHERE table_id = ? AND revision = ? AND channel_id IS NULL ORDER BY position",
        (table, revision),
    )
    return [Owed(*row) for row in rows]


def posted(connection: Connection, table: int, key: str) -> Posted | None:
    row = connection.execute(
        "SELECT channel_id, message_id, entry, sequel FROM messages WHERE table_id = ? AND key = ?",
        (table, key),
    ).fetchone()
    return Posted(*row) if row else None


def kept(connection: Connection, table: int, kind: str) -> list[str]:
    """The keys of that kind whose messages are being kept up to date."""
    query = "SELECT key FROM messages WHERE table_id = ? AND key LIKE ?"
    return [key for (key,) in connection.execute(query, (table, f"{kind}:%"))]


def refused(connection: Connection, table: int) -> set[str]:
    rows = connection.execute(
        "SELECT key FROM messages WHERE table_id = ? AND message_id IS NULL", (table,)
    )
    return {key for (key,) in rows}


def among(connection: Connection, messages: Sequence[int]) -> list[tuple[int, str, int]]:
    """Which of these messages are ours to keep up, each after its table and key."""
    query = "SELECT table_id, key, message_id FROM messages WHERE message_id = ?"
    return [row for message in messages for row in connection.execute(query, (message,))]


def owe_anew(connection: Connection, table: int, key: str) -> None:
    """The message is gone, and must be sent again."""
    connection.execute("DELETE FROM messages WHERE table_id = ? AND key = ?", (table, key))
    connection.execute(
        "INSERT OR IGNORE INTO outbox SELECT id, ?, 0, 0 FROM tables WHERE id = ?", (key, table)
    )
