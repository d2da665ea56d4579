"""Passes every part and log entry of a table through a function, and stores the results.

The function sees whole JSON, however it was stored, and no model is involved. A format upgrade
and the forgetting of a user both work this way.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from sqlite3 import Connection

from bot.storage import parts, pieces, tables

ENTRY = "log"
Convert = Callable[[str, str], str]
"""From a part's key, or ENTRY for a log entry, and its JSON, to its new JSON."""


@dataclass
class Rewrite:
    """Call `next_entry` until it gives None, then `finish`. Each call leaves a sound table."""

    table: int
    convert: Convert
    _used: set[int] = field(default_factory=set)

    def next_entry(self, connection: Connection, after: int) -> int | None:
        """Rewrites the first log entry after that number, and returns its own, if there is one."""
        row = tables.stored_entry_after(connection, self.table, after)
        if row is None:
            return None
        number, body, before = row
        # What was damaged already is left, so that the rest is still rewritten.
        with suppress(pieces.DamagedValue):
            body = pieces.packed(self.convert(ENTRY, pieces.unpacked(body)))
        with suppress(pieces.DamagedValue):
            if before is not None:
                before = parts.to_history(self._converted(connection, parts.from_history(before)))
        if (number, body, before) != row:
            connection.execute(
                "UPDATE log SET body = ?, before = ? WHERE table_id = ? AND number = ?",
                (body, before, self.table, number),
            )
        return number

    def finish(self, connection: Connection) -> None:
        """Rewrites the parts as they stand, and deletes the pieces that nothing refers to."""
        bodies = self._converted(connection, parts.stored(connection, self.table))
        parts.write(connection, self.table, bodies)
        pieces.keep_only(connection, self.table, self._used)

    def _converted(self, connection: Connection, bodies: parts.Bodies) -> parts.Bodies:
        texts = parts.expanded(connection, self.table, bodies)
        texts = {key: text and self.convert(key, text) for key, text in texts.items()}
        bodies = parts.shrunk(connection, self.table, texts)
        self._used |= parts.piece_numbers(bodies)
        return bodies


def rewrite_all(connection: Connection, convert: Convert) -> None:
    """It also compresses what format 1 stored as plain JSON. A damaged table is left."""
    for table in tables.every_table(connection):
        rewrite = Rewrite(table, convert)
        number: int | None = 0
        while number is not None:
            number = rewrite.next_entry(connection, number)
        with suppress(pieces.DamagedValue):
            rewrite.finish(connection)
