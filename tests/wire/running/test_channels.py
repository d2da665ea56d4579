"""Channels where the bot can't post or see, and threads."""

import pytest

from tests.wire.channels import ANNOUNCEMENT
from tests.wire.payloads import EPHEMERAL
from tests.wire.people import Upload
from tests.wire.server import text, until
from tests.wire.table import Table

pytestmark = pytest.mark.asyncio(loop_scope="session")


def refusal(message):
    assert message["flags"] & EPHEMERAL and not message["embeds"], text(message)
    return text(message)


def threads_of(discord, channel):
    return [each for each in discord.channels.values() if each.parent == channel]


@pytest.mark.parametrize(
    ("right", "mend"),
    [
        ("view_channel", "View Channel"),
        ("send_messages", "Give me Send Messages in the channel's"),
        ("embed_links", "Give me Embed Links"),
        ("attach_files", "Give me Attach Files"),
    ],
)
async def test_nothing_starts_where_the_bot_cannot_post(host, discord, right, mend):
    table = Table(host, discord.new_channel(denied=(right,)))
    assert mend in refusal(await table.do(table.gm, "encounter start"))
    assert mend in refusal(await table.do(table.ann, "strike-guard", opponent=table.bob))
    assert not host.query("SELECT 1 FROM tables WHERE channel_id = ?", table.channel)
    assert "luck" in text(await table.do(table.ann, "roll", expression="d20 luck"))


async def test_a_fight_is_not_imported_or_moved_to_where_the_bot_cannot_post(discord, table):
    mute = discord.new_channel(discord.guild_of[table.channel], denied=("send_messages",))
    await discord.show_server(mute)
    (file,) = (await table.do(table.gm, "encounter export"))["attachments"]
    upload = Upload("fight.json", discord.files[file["id"]])
    answers = await discord.together(
        discord.slash(table.gm, mute, "encounter import", file=upload),
        discord.slash(table.gm, mute, "encounter move", table="Encounter"),
        table.slash(table.gm, "encounter move", to=discord.channels[mute]),
    )
    assert all("Give me Send Messages" in refusal(each) for each in answers)


async def test_a_private_thread_needs_the_bot_mentioned(host, discord):
    thread = discord.new_thread(discord.new_channel(), private=True, joined=False)
    table = Table(host, thread)
    assert "@mention me" in refusal(await table.do(table.gm, "encounter start"))
    discord.channels[thread].joined = True
    await table.open()
    await table.tracker_shows("Marra")


async def test_a_locked_thread_is_refused(host, discord):
    table = Table(host, discord.new_thread(discord.new_channel(), locked=True))
    assert "Unlock it" in refusal(await table.do(table.gm, "encounter start"))


async def test_an_archived_thread_is_woken_for_its_tracker(host, discord):
    table = await Table(host, discord.new_thread(discord.new_channel())).open()
    discord.channels[table.channel].archived = True
    blow = table.wound(3)
    await discord.together(blow)
    await table.tracker_shows("Marra: 17/20")
    assert len(blow.messages) == 1 and len(table.offering("My view")) == 1


async def test_an_archived_thread_is_woken_by_a_press(host, discord):
    table = Table(host, discord.new_thread(discord.new_channel()))
    await table.do(table.ann, "strike-guard", opponent=table.bob)
    await table.settled()
    picker = await table.do(table.bob, "answer")
    discord.channels[table.channel].archived = True
    (answer,) = await discord.together(discord.press(table.bob, picker, "Left"))
    assert answer is picker and "Guard: left" in text(picker)


async def test_threads_are_made_while_requests_remain_and_then_the_wait_is_told(host, discord):
    table = Table(host)
    discord.limit(f"POST /channels/{table.channel}/threads", times=3, seconds=300)
    for _ in range(3):
        await table.do(table.gm, "encounter start", thread=True)
    threads = threads_of(discord, table.channel)
    assert len(threads) == 3
    await until(lambda: all(discord.offering(each.id, "My view") for each in threads))
    assert "for 5 minutes" in refusal(await table.do(table.gm, "encounter start", thread=True))


async def test_a_server_with_too_many_threads_is_told_so(host, discord):
    table = Table(host)
    discord.fail(f"POST /channels/{table.channel}/threads", 400, 160006)
    assert "active threads" in refusal(await table.do(table.gm, "encounter start", thread=True))


async def test_no_thread_is_made_that_the_bot_could_not_post_in(host, discord):
    table = Table(host, discord.new_channel(denied=("send_messages_in_threads",)))
    answer = await table.do(table.gm, "encounter start", thread=True)
    assert "Send Messages in Threads" in refusal(answer) and not threads_of(discord, table.channel)


@pytest.mark.parametrize("known", [True, False])
async def test_a_hidden_channel_is_the_bots_lack_and_not_the_users(discord, table, known):
    guild = discord.guild_of[table.channel]
    hidden = discord.channels[
        discord.new_channel(guild, only_for=table.gm, denied=("view_channel",))
    ]
    if known:
        await discord.show_server(hidden.id)
    for command, option in (("gm screen", "channel"), ("encounter move", "to")):
        said = refusal(await table.do(table.gm, command, **{option: hidden}))
        assert "I lack access" in said and "hidden" not in said

    hidden.denied = ()
    await discord.show_server(hidden.id)
    await table.do(table.gm, "gm screen", channel=hidden)
    await until(lambda: discord.saying(hidden.id, "Marra"))


async def test_a_thread_is_started_in_an_announcement_channel(host, discord):
    table = Table(host, discord.new_channel(kind=ANNOUNCEMENT))
    await table.do(table.gm, "encounter start", thread=True)
    (thread,) = threads_of(discord, table.channel)
    await until(lambda: discord.offering(thread.id, "My view"))
