"""What is owed to a server that the bot has left, that is away, or whose shard starts anew."""

import asyncio

from tests.storage.contents import query
from tests.wire.server import text, until
from tests.wire.table import Table

SECONDS_TO_BE_READY = 3
"""The library waits two seconds for more servers, and no request shows that it has stopped."""


async def owe_a_tracker(table):
    """Discord refuses it, so it stays owed and nothing is trying to send it."""
    discord, host = table.discord, table.host
    discord.fail(r"PATCH /webhooks/.*/messages/\d+", 404, 10015)
    refusing = discord.fail(f"PATCH /channels/{table.channel}/", 403, 50013)
    await table.do(table.gm, "wound", target="Marra", damage="3")
    await until(lambda: refusing.hits)
    assert host.query("SELECT 1 FROM outbox")
    discord.faults.clear()


async def test_nothing_is_tried_in_a_server_that_the_bot_has_left_until_it_is_back(host):
    discord, left, other = host.discord, Table(host), Table(host)
    guild = discord.guild_of[left.channel]
    await host.start()
    for table in (left, other):
        await table.open()
    await left.do(left.gm, "initiative", rolled="1 9")
    await left.settled()
    await owe_a_tracker(left)
    await discord.remove_bot(guild)
    await until(lambda: host.query("SELECT 1 FROM erasures"))
    await owe_a_tracker(other)
    discord.requests.clear()

    await discord.gateway.drop()
    await other.tracker_shows("17/20")
    await host.stop()
    query(host.database, "UPDATE timers SET since = 0, due = 1")
    await host.start()
    await other.do(other.gm, "initiative", rolled="1 9")
    await other.settled()
    assert [each for each in discord.requests if str(left.channel) in each] == []

    await discord.add_bot(guild)
    await left.tracker_shows("17/20")


async def test_a_secret_for_the_screen_waits_for_the_end_of_an_outage(host):
    discord, table = host.discord, Table(host)
    guild = discord.guild_of[table.channel]
    screen = discord.new_channel(guild, only_for=table.gm)
    await host.start()
    await table.open()
    await table.do(table.gm, "gm screen", channel=discord.channels[screen])
    await table.settled()
    await discord.begin_outage(guild)
    await discord.gateway.invalidate()
    await until(lambda: discord.gateway.identifies == 2)
    await table.do(table.ann, "roll", expression="d20 sneak", visibility="me and the GM")
    await table.do(table.gm, "wound", target="Marra", damage="3")
    await table.tracker_shows("17/20")
    assert not discord.saying(screen, "sneak") and not discord.saying(screen, "paused")
    await discord.end_outage(guild)
    await table.settled()
    assert text(*discord.public(screen)).count("sneak") == 1 and discord.saying(screen, "17/20")


async def test_what_is_owed_is_sent_when_one_shard_of_two_identifies_again(host):
    discord = host.discord
    discord.gateway.shards = 2
    table = Table(host, discord.new_channel(guild=2 << 22))
    await host.start()
    await table.open()
    await until(lambda: discord.gateway.idle_shards)
    await asyncio.sleep(SECONDS_TO_BE_READY)
    await owe_a_tracker(table)
    await discord.gateway.invalidate()
    await table.tracker_shows("17/20")
