"""Removal from a server, outages, and a host's erasures from the shell."""

import time

import pytest

from tests.storage.contents import every_value, query
from tests.wire.server import text, until
from tests.wire.table import Table

DAY = 24 * 3600


async def servers(host, count):
    """Each with a fight in it."""
    tables = [Table(host) for _ in range(count)]
    await host.start()
    for table in tables:
        table.guild = host.discord.guild_of[table.channel]
        await table.open()
    return tables


def scheduled(host):
    return dict(host.query("SELECT id, due FROM erasures"))


def let_days_pass(host, days):
    query(host.database, "UPDATE erasures SET due = due - ?", days * DAY)


def is_stored(host, table):
    return str(table.guild) in every_value(host.database)


async def test_a_removal_erases_after_30_days_but_not_an_outage_or_a_return(host):
    removed, out, back = await servers(host, 3)
    await removed.do(removed.ann, "character save")
    await host.discord.begin_outage(out.guild)
    await host.discord.remove_bot(removed.guild)
    await host.discord.remove_bot(back.guild)
    await until(lambda: scheduled(host).keys() == {removed.guild, back.guild})
    assert scheduled(host)[removed.guild] == pytest.approx(time.time() + 30 * DAY, abs=600)

    let_days_pass(host, 29)
    await host.discord.add_bot(back.guild)
    await until(lambda: back.guild not in scheduled(host))
    assert removed.stored("Marra")
    let_days_pass(host, 1)
    await until(lambda: not scheduled(host))
    assert not is_stored(host, removed) and is_stored(host, out)
    assert "Marra" in text(await back.do(back.ann, "wound", target="Marra", damage="1"))


async def test_what_happened_while_the_bot_was_away_is_noticed(host):
    removed, out, back, later = await servers(host, 4)
    await host.discord.remove_bot(back.guild)
    await until(lambda: scheduled(host))
    await host.stop()
    let_days_pass(host, 31)
    host.discord.guilds[back.guild] = [host.discord.channels[back.channel]]
    del host.discord.guilds[removed.guild]
    await host.discord.begin_outage(out.guild)
    await host.start()
    await until(lambda: scheduled(host).keys() == {removed.guild})

    del host.discord.guilds[later.guild]  # Between two sessions, so that no event tells of it.
    await host.discord.gateway.invalidate()
    await until(lambda: scheduled(host).keys() == {removed.guild, later.guild})
    assert all(each.stored("Marra") for each in (removed, out, back, later))


@pytest.mark.parametrize("running", [True, False])
async def test_a_host_erases_a_server_and_forgets_a_user(host, running):
    erased, kept = await servers(host, 2)
    if not running:
        await host.stop()
    for command, id in (("erase", erased.guild), ("forget", kept.ann)):
        code, output, errors = await host.shell(command, id)
        assert (code, errors) == (0, "") and "is erased" in output
        assert str(id) not in every_value(host.database)
    if not running:
        await host.start()
    assert "no encounter" in text(await erased.do(erased.gm, "tracker"))
    await kept.do(kept.gm, "wound", target="Marra", damage="1")
    assert kept.stored("Marra")["hp"] == 19 and str(kept.ann) not in every_value(host.database)


async def test_a_mistyped_id_erases_nothing(host):
    (table,) = await servers(host, 1)
    for arguments, why in (
        (("forget", "20"), "not a Discord id"),
        (("erase", table.channel), "Nothing is stored"),
    ):
        code, _, errors = await host.shell(*arguments)
        assert code == 1 and why in errors
    assert table.stored("Marra")["hp"] == 20
