"""What an upgrade, a backup and a rebuild need of the disk, and what they leave on it."""

import ast
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

import bot
from bot.core.actions.base import _KINDS
from bot.storage import formats, notes, upkeep
from bot.storage.database import Database, UnusableDatabase
from tests.club import text
from tests.storage.contents import query
from tests.storage.reopened import write_database

OPEN_FILES = Path("/proc/self/fd")


@pytest.fixture
def path(tmp_path):
    return write_database(1, tmp_path / "old [1].sqlite3")


def names_beside(path):
    return sorted(each.name.removeprefix(path.name) for each in path.parent.iterdir())


async def start(path):
    await (await Database.open(path)).close()


async def test_a_reminder_is_not_damage(club):
    await club.gm("encounter start")
    await club.ann("combatant add", name="Marra")
    await club.gm("initiative")
    await club.let_pass(hours=25)
    assert "Reminder" in text(*club.public)
    assert "is sound" in upkeep.check(club.path)


def test_check_knows_every_kind_of_order_that_the_source_makes(club):
    never_logged = {"forget", "look", "odds"}
    made = {
        keyword.value.value
        for file in Path(bot.__file__).parent.rglob("*.py")
        if "Order(" in (source := file.read_text("utf-8"))
        for call in ast.walk(ast.parse(source))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Order"
        for keyword in call.keywords
        if keyword.arg == "kind" and isinstance(keyword.value, ast.Constant)
    }
    assert made - _KINDS.keys() - never_logged == set(upkeep.NOT_ACTIONS)


@pytest.mark.parametrize("times", [0.5, 2.5, 3.1])
async def test_an_upgrade_without_room_says_so_and_changes_nothing(path, monkeypatch, times):
    query(
        path, "INSERT INTO notes VALUES ('padding', zeroblob(?))", 2_000_000 - path.stat().st_size
    )
    before = path.read_bytes()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=len(before) * times))
    with pytest.raises(UnusableDatabase, match=r"needs [78] MB of free disk"):
        await start(path)
    with pytest.raises(UnusableDatabase, match=r"needs [78] MB of free disk"):
        upkeep.check(path)
    assert path.read_bytes() == before and names_beside(path) == [""]


async def test_a_start_tidies_what_a_killed_one_left(path):
    def earlier(day, ending=""):
        return path.with_name(f"{path.name}.format-1.202601{day}-000000.bak{ending}")

    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        formats.copy_to(connection, earlier("01"))
        notes.put(connection, "played on", "yes")
        formats.copy_to(connection, earlier("02"))
    for ending in (".77.partial", ".77.partial-journal"):
        earlier("03", ending).write_bytes(b"half")
    await start(path)
    _, differing, new = names_beside(path)
    assert differing == earlier("01").name.removeprefix(path.name)
    assert new.endswith(".bak") and not earlier("02").exists()


async def test_a_backup_tidies_what_a_killed_one_left(path):
    target = path.with_name(f"{path.name}.copy")
    path.with_name(f"{target.name}.77.partial").write_bytes(b"half")
    upkeep.backup(path, target)
    assert names_beside(path) == ["", ".copy"]


@pytest.mark.skipif(not OPEN_FILES.exists(), reason="the system does not list open files")
async def test_a_rebuild_makes_its_copy_beside_the_database(tmp_path):
    def unnamed_files():
        found = set()
        for each in OPEN_FILES.iterdir():
            with suppress(OSError):
                found.add(each.readlink())
        return {each for each in found if each.name.startswith("etilqs")}  # SQLite's prefix.

    folder, seen = tmp_path / "it's encrypted", set()
    database = await Database.open(folder / "large.sqlite3")
    try:
        for number in range(60):
            await database.write(notes.put, str(number), "x" * 100_000)
        await database.erase(notes.delete, "0")
        before = unnamed_files()
        await database.set_progress_handler(lambda: seen.update(unnamed_files()), 20)
        await database.scrub(idle=True)
    finally:
        await database.close()
    assert {each.parent for each in seen - before} == {folder.resolve()}
