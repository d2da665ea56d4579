"""Takes the JSON in a format 2 database through its upgrades."""

import json
from sqlite3 import Connection, DatabaseError

from bot.storage import rewriting
from bot.upgrades import walk2

_KINDS = {
    rewriting.ENTRY: "log_entry",
    "brawl": "brawl_round",
    "combatants": "combatant",
    "pending": "job",
    "character": "saved_sheet",
    "monster": "saved_sheet",
    "encounter": "saved_encounter",
    "roll": "saved_roll",
}
"""The parts and saved things whose kind has another name in `walk2`."""

_COLUMNS = (
    ("servers", "body", "'server'"),
    ("saved", "body", "kind"),
    ("saved_versions", "body", "kind"),
    ("saved_offers", "old", "kind"),
    ("saved_offers", "new", "kind"),
    ("saved_undo", "body", "'character'"),
    ("saved_imports", "monsters", "kind"),
)
"""Outside the tables' parts and logs: each column of JSON, and the SQL for what it holds."""


def upgrade_json(connection: Connection) -> None:
    for key in ("setup", "clock", "brawl"):
        # A part that never changed was never written, but the upgrade may need it spelt out.
        if _upgraded(key, "{}") != "{}":
            connection.execute("INSERT OR IGNORE INTO parts SELECT id, ?, '{}' FROM tables", (key,))
    rewriting.rewrite_all(connection, _upgraded)
    connection.create_function("upgraded", 2, _upgraded_lines)
    for table, column, kind in _COLUMNS:
        connection.execute(f"UPDATE {table} SET {column} = upgraded({kind}, {column})")


def _upgraded_lines(key: str, lines: str) -> str:
    """An import holds a monster on each line. Any other value is one line."""
    return "\n".join(_upgraded(key, line) for line in lines.split("\n"))


def _upgraded(key: str, text: str) -> str:
    """Text that is not JSON was damaged already. It is left, so that the rest still opens."""
    try:
        old = json.loads(text)
    except ValueError:
        return text
    name = key.partition("/")[0]
    try:
        new = walk2.upgraded(_KINDS.get(name, name), json.loads(text))
    except Exception as error:
        raise DatabaseError(f"a stored {name} can't be upgraded ({error!r})") from error
    return text if new == old else json.dumps(new, ensure_ascii=False, separators=(",", ":"))
