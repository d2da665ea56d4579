import asyncio
import sqlite3
from contextlib import closing

import pytest
from cachetools import LRUCache

from bot.storage import formats, notes, upkeep
from bot.storage.database import Database, UnusableDatabase
from tests.club import refused, text

FIRST = formats.migrations()


@pytest.fixture
async def path(tmp_path):
    """A closed database with one note in it."""
    path = tmp_path / "data" / "it's here.sqlite3"
    database = await Database.open(path)
    await database.write(notes.put, "kept", "yes")
    await database.close()
    return path


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


async def test_one_failing_write_takes_none_of_its_batch_with_it(club):
    def spoil(connection):
        notes.put(connection, "half", "done")
        raise KeyError

    write = club.database.write
    results = await asyncio.gather(
        *(write(notes.put, f"n{n}", "x") if n != 25 else write(spoil) for n in range(50)),
        return_exceptions=True,
    )
    assert [n for n, result in enumerate(results) if result] == [25]
    stored = {key for (key,) in query(club.path, "SELECT key FROM notes")} - {"commands"}
    assert stored == {f"n{n}" for n in range(50) if n != 25}


async def test_a_read_sees_the_writes_before_it_and_none_after(club):
    work = []
    for n in range(50):
        work += [club.database.write(notes.put, "n", str(n)), club.database.read(notes.get, "n")]
    assert (await asyncio.gather(*work))[1::2] == [str(n) for n in range(50)]


async def test_a_full_disk_changes_nothing_and_says_so(club):
    await club.gm("encounter start")
    await club.database.execute_fetchall("PRAGMA max_page_count = 1")
    club.expects_faults = True
    apology = refused(await club.gm("combatant add", name="Rat", count=200))
    assert "full" in apology and "Nothing was changed" in apology
    assert apology.rstrip(".").split()[-1] in club.errors.pop()
    await club.database.execute_fetchall("PRAGMA max_page_count = 100000")
    await club.gm("combatant add", name="Rat", count=2)
    assert "Rat ×2:" in club.tracker


async def test_erasing_a_server_leaves_its_words_in_no_file(club):
    def on_disk():
        return b"".join(each.read_bytes() for each in club.path.parent.iterdir())

    await club.gm("encounter start")
    await club.gm("combatant add", name="Zyzzyva", count=40)
    await club.gm("combatant edit", name="Zyzzyva 3", hp=1)
    assert b"Zyzzyva" in on_disk()
    await club.boss("gm erase", confirm=True)
    assert b"yzzyva" not in on_disk()
    assert "no encounter" in refused(await club.gm("tracker"))


async def test_a_servers_default_rules_hold_outside_encounters(club):
    await club.boss("gm rules", rule="one_wound", value="on", scope="server default")
    assert "1 wound" in text(await club.ann("wound", damage="60")).splitlines()[0]


async def test_a_table_dropped_from_memory_plays_on(club):
    club.env.bot.service._tables = LRUCache(1)
    other = club.guild.create_text_channel("other")
    await club.gm("encounter start")
    await club.ann("combatant add", name="Marra", hp=20, constitution=18)
    for damage in "34":
        await club.bob("roll", channel=other)
        await club.ann("wound", target="Marra", damage=damage)
    assert "13/20" in club.tracker


async def test_a_migration_backs_up_first(path, monkeypatch):
    monkeypatch.setattr(formats, "migrations", lambda: [*FIRST, "UPDATE notes SET value = 'new'"])
    await (await Database.open(path)).close()
    (backup,) = path.parent.glob("*.bak")
    for file, version, value in ((backup, len(FIRST), "yes"), (path, len(FIRST) + 1, "new")):
        assert query(file, "PRAGMA user_version") == [(version,)]
        assert query(file, "SELECT value FROM notes") == [(value,)]


async def test_migrations_are_all_or_nothing(path, monkeypatch):
    scripts = [*FIRST, "DELETE FROM notes;", "CREATE TABLE new (a); DROP TABLE absent;"]
    monkeypatch.setattr(formats, "migrations", lambda: scripts)
    with pytest.raises(UnusableDatabase, match="absent"):
        await Database.open(path)
    assert query(path, "PRAGMA user_version") == [(len(FIRST),)]
    assert query(path, "SELECT value FROM notes") == [("yes",)]
    assert not query(path, "SELECT 1 FROM sqlite_master WHERE name = 'new'")


@pytest.mark.parametrize(
    ("change", "reason"),
    [("PRAGMA user_version = 999", "newer"), ("PRAGMA user_version = 0", "another program")],
)
async def test_a_database_that_is_not_ours_is_refused_untouched(path, change, reason):
    query(path, change)
    before = path.read_bytes()
    with pytest.raises(UnusableDatabase, match=reason):
        await Database.open(path)
    with pytest.raises(UnusableDatabase, match=reason):
        upkeep.check(path)
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("start", [0, 4096, -4096])
async def test_check_finds_a_damaged_page(path, start):
    assert "is sound" in upkeep.check(path)
    content = bytearray(path.read_bytes())
    content[start : start + 64] = b"\xff" * 64
    path.write_bytes(content)
    with pytest.raises(UnusableDatabase):
        upkeep.check(path)


@pytest.mark.parametrize("column", ["parts SET body", "log SET body", "log SET before"])
async def test_check_finds_a_damaged_document(club, column):
    await club.gm("encounter start")
    club.expects_damage = True
    query(club.path, f"""UPDATE {column} = '{{"secret": 1}}'""")
    with pytest.raises(UnusableDatabase, match=r"damaged in table \d+, so restore"):
        upkeep.check(club.path)


async def test_a_backup_overwrites_nothing_and_needs_a_database(path):
    with pytest.raises(UnusableDatabase, match="already exists"):
        upkeep.backup(path, path)
    with pytest.raises(UnusableDatabase, match="does not exist"):
        upkeep.backup(path.with_name("absent"), path.with_name("copy"))
    with pytest.raises(UnusableDatabase, match="can't be written"):
        upkeep.backup(path, path.parent / "absent" / "copy")
    assert list(path.parent.iterdir()) == [path]


async def test_a_link_to_the_database_is_the_same_database(path):
    link = path.with_name("link")
    link.symlink_to(path)
    with upkeep.sole_use(path), pytest.raises(UnusableDatabase, match="another"):
        upkeep.sole_use(link).__enter__()
