"""Takes one user's id and display names out of a table, and leaves the fight playable.

The id becomes FORGOTTEN everywhere, in the undo history too, so the table is as if that player had
left the server: a GM acts for their combatants, or hands them to someone else.
"""

import json
import re
from collections.abc import Callable
from sqlite3 import Connection
from typing import Any

from pydantic_core import to_json

from bot.core.engine.owed import messages_due
from bot.core.engine.step import Step
from bot.core.state.people import FORGOTTEN, FORGOTTEN_NAME
from bot.core.state.prompts import Order
from bot.core.state.table import Table, differences
from bot.storage import outbox, parts, pieces, tables
from bot.storage.rewriting import Rewrite

Json = dict[str, Any]

NAME_FIELDS = {"user_name": "user", "player_name": "player", "alias": "player"}
"""Each field that holds a display name, and the field beside it that says whose it is."""
WORDING_FIELDS = ("headline", "label", "parts", "text", "otherwise")
"""Those of cards and questions, in whose sentences a name may stand."""


class Traces:
    """What one table holds of one user. Search its parts and its whole log first."""

    def __init__(self, table: int, user: int) -> None:
        self.table, self.user = table, user
        self.found = False
        self.names: set[str] = set()

    def search_parts(self, connection: Connection) -> None:
        bodies = parts.stored(connection, self.table)
        for text in parts.expanded(connection, self.table, bodies).values():
            self._search(text or "")

    def search_next_entry(self, connection: Connection, after: int) -> int | None:
        """As `Rewrite.next_entry`. Whoever is in the history's pieces is in an entry too."""
        row = tables.stored_entry_after(connection, self.table, after)
        if row is None:
            return None
        number, body, before = row
        self._search(pieces.unpacked(body))
        self._search(pieces.unpacked(before or ""))
        return number

    def _search(self, text: str) -> None:
        if str(self.user) in text:
            self.found = True
            json.loads(text, object_hook=self._note_names)

    def _note_names(self, value: Json) -> Json:
        self.names.update(value[field] for field in self._name_fields(value))
        return value

    def _name_fields(self, value: Json) -> list[str]:
        if self.user not in value.values():
            return []
        fields = [name for name, whose in NAME_FIELDS.items() if value.get(whose) == self.user]
        # In a duel, a stand-in and the questions put to it bear the user's own name.
        number = value.get("id") or value.get("who")
        is_stand_in = isinstance(number, int) and number < 0
        if is_stand_in and self.user in (value.get("player"), value.get("user")):
            fields.append("name")
        return [field for field in fields if value.get(field)]

    def reword(self, key: str, text: str) -> str:
        """Stored JSON, without the user's names in its sentences."""
        if not any(to_json(name).decode()[1:-1] in text for name in self.names):
            return text
        return _with_each_object(text, self._reword_fields)

    def unlink(self, key: str, text: str) -> str:
        """Stored JSON, without the user's id and the names beside it."""
        if str(self.user) not in text:
            return text
        text = _with_each_object(text, self._replace_names)
        # Whole numbers only. The search is far quicker with the digits first.
        return re.sub(rf"{self.user}(?<!\d{self.user})(?!\d)", str(FORGOTTEN), text)

    def _replace_names(self, value: Json) -> Json:
        return value | dict.fromkeys(self._name_fields(value), FORGOTTEN_NAME)

    def _reword_fields(self, value: Json) -> Json:
        return value | {key: self._reworded(value[key]) for key in value.keys() & WORDING_FIELDS}

    def _reworded(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._reworded(each) for each in value]
        if not isinstance(value, str):
            return value
        names = "|".join(map(re.escape, sorted(self.names, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)(?:{names})(?!\w)", FORGOTTEN_NAME, value)


def _with_each_object(text: str, change: Callable[[Json], Json]) -> str:
    return to_json(json.loads(text, object_hook=change)).decode()


def finish(connection: Connection, rewrite: Rewrite, user: int) -> None:
    """Ends the last rewrite, and brings the table's messages and its GMs into line with it."""
    rewrite.finish(connection)
    table_id = rewrite.table
    for name in ("outbox", "messages"):
        connection.execute(
            f"UPDATE OR REPLACE {name} SET key = replace(key, ?, ?) WHERE table_id = ?",
            (str(user), str(FORGOTTEN), table_id),
        )
    table = tables.load(connection, table_id)
    if table is None:
        return
    outbox.settle(connection, outbox.Owed(table_id, f"dm:{FORGOTTEN}", table.seats.revision), None)
    query = "SELECT key FROM messages WHERE table_id = ? AND key NOT LIKE 'dm:%'"
    stale = [key for (key,) in connection.execute(query, (table_id,))]
    outbox.owe(connection, table_id, table.seats.revision, stale)
    _promote_co_gms(connection, table)


def _promote_co_gms(connection: Connection, table: Table) -> None:
    """With no other GM the seat stays FORGOTTEN's, until someone uses `/gm takeover`."""
    seats = table.seats.but(gms=tuple(gm for gm in table.seats.gms if gm != FORGOTTEN))
    if not seats.gms or seats == table.seats:
        return
    after = table.but(seats=seats)
    step = Step(after, Order(kind="forget", options={}, user=FORGOTTEN))
    owed = messages_due(table, after, step, differences(table, after)).keys
    parts.write(connection, seats.id, parts.texts_of({"seats": seats}))
    outbox.owe(connection, seats.id, seats.revision, owed if seats.status != "ended" else ())
