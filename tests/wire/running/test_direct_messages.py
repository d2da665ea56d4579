"""Picks and the GM's secrets by direct message, with inboxes open, closed and rationed."""

import pytest

from tests.wire.server import text, until
from tests.wire.table import Table

pytestmark = pytest.mark.asyncio(loop_scope="session")

OPEN_DM = "POST /users/@me/channels"


async def test_a_duel_is_picked_in_secret_by_direct_message(host, discord):
    table = Table(host)
    await table.do(table.ann, "strike-guard", opponent=table.bob)
    await table.settled()
    for user, line in ((table.ann, "High"), (table.bob, "Low")):
        assert "high" not in text(*discord.public(table.channel)).lower()
        (picker,) = table.direct(user)
        await discord.together(discord.press(user, picker, line))
        await discord.together(discord.press(user, picker, "Lock in"))
    await table.settled()
    assert len(table.saying("Strike high:")) == 1 and not picker["components"]


@pytest.mark.parametrize("code", [50007, 50278])
async def test_with_a_closed_inbox_the_pick_is_made_in_the_channel(host, discord, code):
    table = Table(host)
    discord.closed_inboxes[table.bob] = code
    await table.do(table.ann, "strike-guard", opponent=table.bob)
    (waiting,) = await until(lambda: table.saying("I can't DM them"))
    await table.do(table.ann, "answer", choice="left")
    (picker,) = await discord.together(discord.press(table.bob, waiting, "Make my pick"))
    for label in ("Left", "Lock in"):
        await discord.together(discord.press(table.bob, picker, label))
    await until(lambda: table.saying("Strike left:"))
    assert not table.direct(table.bob)


async def test_a_picker_follows_when_direct_messages_were_opened_too_fast(host, discord):
    table = Table(host)
    hurried = discord.fail(OPEN_DM, 400, 40003, times=1)
    await table.do(table.ann, "strike-guard", opponent=table.bob)
    await table.settled()
    assert hurried.hits == 1 and not table.saying("I can't DM them")
    assert len(table.direct(table.ann)) == len(table.direct(table.bob)) == 1


async def test_a_secret_reaches_the_gm_when_direct_messages_were_opened_too_fast(discord, table):
    hurried = discord.fail(OPEN_DM, 403, 40003, times=1)
    await table.do(table.ann, "roll", expression="d20 sneak", visibility="me and the GM")
    await table.settled()
    assert hurried.hits == 1 and text(*table.direct(table.gm)).count("sneak") == 1


async def test_a_late_private_answer_waits_out_the_limit_too(host, discord):
    table = Table(host)
    roll = table.slash(table.ann, "roll", expression="d20 hushed", visibility="me")
    discord.fail(f"{roll.id}/callback", 404, 10062)
    discord.fail(OPEN_DM, 400, 40003, times=1)
    await discord.deliver(roll)
    await until(lambda: "hushed" in text(*table.direct(table.ann)))


@pytest.mark.parametrize("code", [50007, 20026, 50033])
async def test_a_gm_whom_no_direct_message_reaches_reads_a_secret_in_the_channel(
    discord, table, code
):
    discord.closed_inboxes[table.gm] = code
    roll = table.slash(table.ann, "roll", expression="d20 sneak", visibility="me and the GM")
    await discord.together(roll)
    await table.settled()
    assert "I can't DM" in text(roll.messages[-1]) and not table.saying("sneak")
    (offer,) = table.offering("GM: read it")
    assert str(table.gm) in offer["content"] and not table.direct(table.gm)
    for user, reads in ((table.gm, True), (table.bob, False)):
        (answer,) = await discord.together(discord.press(user, offer, "GM: read it"))
        assert ("sneak" in text(answer)) == reads
