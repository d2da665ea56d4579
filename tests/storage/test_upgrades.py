"""Upgrades reach every stored value once, and are all or nothing."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from bot.storage import format1, formats, parts, pieces, upkeep
from bot.storage import format2 as stored2
from bot.storage.database import Database, UnusableDatabase
from bot.upgrades import format2, format3, walk1, walk2
from tests.club import refused
from tests.files import as_file
from tests.storage.reopened import read_json, write_database

SCHEMAS = {version: read_json(version, "schema") for version in (1, 2)}
KINDS = [name.removeprefix("upgrade_") for name in vars(format2) if name.startswith("upgrade_")]
NEVER_STORED = {"again", "brawl again", "brawl next", "keep hold", "tap"}
"""The first three are stored as the action that they stand for. The others never wait or log."""
SAVED = {"encounter": "saved_encounter", "roll": "saved_roll", "ability": "sheet.abilities.item"}
KINDS_BY_PATH = {
    "weapons.item": "weapon", "traits.item": "trait", "abilities.item": "ability",
    "add-ability.ability": "ability", "effects.item": "effect", "combatant.turn": "turn",
    "plan": "plan", "last_plan": "plan", "numbers": "numbers", "creature": "numbers",
    "waypoints.item": "waypoint", "seats.fix": "fix", "plans.item": "preferences",
    "actions.item": "order",
}  # fmt: skip
"""How the paths end of format 2's kinds that the schema does not name."""


@pytest.fixture
def path(tmp_path):
    return write_database(1, tmp_path / "old.sqlite3")


def stored_values(connection):
    """Each with its path in the schema."""

    def part(key):
        name, _, number = key.partition("/")
        return f"table.{name}.item" if number else f"table.{name}"

    def each_part(table, bodies):
        texts = parts.expanded(connection, table, bodies)
        return [(part(key), json.loads(text)) for key, text in texts.items() if text]

    for (table,) in connection.execute("SELECT id FROM tables"):
        yield from each_part(table, parts.stored(connection, table))
    for table, body, before in connection.execute("SELECT table_id, body, before FROM log"):
        yield "log_entry", json.loads(pieces.unpacked(body))
        yield from each_part(table, parts.from_history(before or "{}"))
    for (body,) in connection.execute("SELECT body FROM servers"):
        yield "server", json.loads(body)
    saved = "SELECT kind, body FROM saved"
    if formats.version_of(connection) > 1:
        saved += """ UNION ALL SELECT kind, body FROM saved_versions
            UNION ALL SELECT kind, old FROM saved_offers
            UNION ALL SELECT kind, new FROM saved_offers
            UNION ALL SELECT kind, monsters FROM saved_imports
            UNION ALL SELECT 'character', body FROM saved_undo"""
    for kind, bodies in connection.execute(saved):
        yield from ((SAVED.get(kind, "saved_sheet"), json.loads(b)) for b in bodies.split("\n"))


def nested(schema, path, value):
    """This object and all inside it, each with its path, as the schema lays them out."""
    types = schema.get(path, {"types": []})["types"]
    if isinstance(value, list):
        for each in value:
            yield from nested(schema, f"{path}.item", each)
    elif isinstance(value, dict):
        path = next((each.strip("<>") for each in types if each[0] == "<"), path)
        yield path, value
        for key, each in value.items():
            if "map" in types:
                yield from nested(schema, f"{path}.item", each)
            elif key == "options" and isinstance(each, dict):
                yield from nested(schema, f"action.{value['kind']}", each)
            else:
                yield from nested(schema, f"{path}.{key}", each)


def everything(connection):
    schema = SCHEMAS[formats.version_of(connection)]
    return [each for root in stored_values(connection) for each in nested(schema, *root)]


@pytest.mark.parametrize(("version", "count"), [(1, 81 + 91 + 33), (2, 98 + 57 + 35)])
def test_the_fixture_has_every_action_sheet_field_and_switch(tmp_path, version, count):
    path = write_database(version, tmp_path / "old.sqlite3")
    with closing(sqlite3.connect(path)) as connection:
        found = everything(connection)
    # A field is stored only when it is away from its default.
    used = {place for place, _ in found} | {f"{place}.{k}" for place, value in found for k in value}
    wanted = {p for p in SCHEMAS[version] if re.fullmatch(r"(action|sheet|rules)\.[^.]+", p)}
    assert len(wanted) == count
    assert wanted - used == {f"action.{kind}" for kind in NEVER_STORED}


def test_each_function_reaches_every_value_of_its_kind_once(path, monkeypatch):
    def marking(kind):
        more = {"version": 2} if kind == "export" else {}
        return lambda value: value | more | {"marks": f"{value.get('marks', '')}{kind}"}

    for kind in KINDS:
        monkeypatch.setattr(format2, f"upgrade_{kind}", marking(kind))
    with closing(sqlite3.connect(path)) as connection:
        format1.upgrade_json(connection)
        found = everything(connection)
    for export in read_json(1, "exports").values():
        found += nested(SCHEMAS[1], "export", walk1.export(export))
    for place, value in found:
        kind = "numbers" if place.endswith((".numbers", ".creature")) else place
        kind = "order" if place == "export.actions.item" else kind
        kind = "plan" if place.endswith((".plan", ".last_plan")) else kind
        assert value.get("marks") == (kind if kind in KINDS else None), place
        if kind in ("combatant", "recruit", "saved_sheet"):
            assert "sheet" in value, "a sheet that was left out must be upgraded too"
    assert {value.get("marks") for _, value in found} == {*KINDS, None}


def kind_at(place):
    if place.startswith("action.") and place.count(".") == 1:
        return "options"
    ends = (kind for end, kind in KINDS_BY_PATH.items() if f".{place}".endswith(f".{end}"))
    return next(ends, None if "." in place else place)


def test_format_3_reaches_every_value_of_each_kind_once(tmp_path, monkeypatch):
    def marking(kind):
        return lambda value: value | {"marks": f"{value.get('marks', '')}{kind}"}

    kinds = {kind for fields in walk2.NESTED.values() for kind in fields.values()}
    kinds |= {*walk2.NESTED, "reveals", "saved_roll"}
    assert format3.UPGRADES.keys() <= kinds
    monkeypatch.setattr(format3, "UPGRADES", {kind: marking(kind) for kind in kinds})
    with closing(sqlite3.connect(write_database(2, tmp_path / "old.sqlite3"))) as connection:
        # The campaign leaves this one table of JSON empty.
        connection.execute("INSERT INTO saved_undo SELECT table_id, part, 1, '{}' FROM appearances")
        stored2.upgrade_json(connection)
        found = everything(connection)
    for export in read_json(2, "exports").values():
        found += nested(SCHEMAS[2], "export", walk2.export(export))
    for place, value in found:
        assert value.get("marks") == kind_at(place), place
        if place in ("combatant", "recruit", "saved_sheet"):
            assert "sheet" in value, "a sheet that was left out must be upgraded too"
    assert {value.get("marks") for _, value in found} == {*kinds, None}


def fail(*_):
    raise sqlite3.OperationalError("it went wrong")


@pytest.mark.parametrize("stage", ["json", "script", "later json"])
async def test_a_failed_upgrade_leaves_the_file_untouched(path, monkeypatch, stage):
    first, second, *later = formats.migrations()
    monkeypatch.setattr(format2, "upgrade_card", lambda card: card | {"headline": "Changed"})
    if stage == "json":
        monkeypatch.setattr(format2, "upgrade_server", fail)
    elif stage == "script":
        scripts = [first, second + "\nDROP TABLE absent;", *later]
        monkeypatch.setattr(formats, "migrations", lambda: scripts)
    else:
        monkeypatch.setitem(format3.UPGRADES, "card", fail)
    before = path.read_bytes()
    with pytest.raises(UnusableDatabase, match=r"it went wrong|absent"):
        await Database.open(path)
    assert path.read_bytes() == before


async def test_a_row_that_was_damaged_already_keeps_no_other_table_shut(path):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE saved SET body = '{\"na' WHERE name_key = 'tam'")
    await (await Database.open(path)).close()
    with pytest.raises(UnusableDatabase, match="damaged in a saved character"):
        upkeep.check(path)


async def test_a_piece_that_was_damaged_already_keeps_no_other_table_shut(tmp_path):
    path = write_database(2, tmp_path / "old.sqlite3")
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE pieces SET body = x'00'")
    await (await Database.open(path)).close()
    with pytest.raises(UnusableDatabase, match="damaged in table"):
        upkeep.check(path)


async def test_check_finds_an_order_that_no_longer_loads(path):
    await (await Database.open(path)).close()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE log SET body = replace(body, '\"expression\"', '\"gone\"')")
    with pytest.raises(UnusableDatabase, match="damaged in table"):
        upkeep.check(path)


def test_a_semicolon_in_a_script_ends_only_a_statement(tmp_path, monkeypatch):
    script = "-- One; two.\nINSERT INTO notes VALUES ('a', 'b;c');\n-- The end; really."
    scripts = [*formats.migrations(), script]
    monkeypatch.setattr(formats, "migrations", lambda: scripts)
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        formats.migrate(connection, tmp_path / "unused")
        assert connection.execute("SELECT value FROM notes").fetchall() == [("b;c",)]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 99}, "newer Battlewheel"),
        ({"version": "1"}, "version should be a number"),
        ({"version": 0}, "version should be a number"),
        ({"combatants": [{"id": 1, "name": "A", "sheet": 7, "turn": []}, 3]}, "can't be imported"),
        ({"actions": [{"options": {"who": [1]}}], "setup": None}, "can't be imported"),
    ],
)
async def test_an_export_that_cannot_be_upgraded_is_refused(club, change, cause):
    file = read_json(1, "exports")["classic"] | change
    assert cause in refused(await club.gm("encounter import", file=as_file(file)))
