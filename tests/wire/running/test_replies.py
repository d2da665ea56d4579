"""Discord shows the answer to a press as a reply to the pressed message."""

import pytest

from tests.wire.server import text, until

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize("wheel", ["off", "on"])
async def test_no_message_is_deleted_that_another_answers(discord, table, wheel):
    for rule, value in (("wheel", wheel), ("guards", "off")):
        await table.do(table.gm, "gm rules", rule=rule, value=value)
    await table.do(table.gm, "combatant add", name="Post", hp=900)
    await table.do(table.gm, "initiative", rolled="6 1" if wheel == "off" else "1 1 9")
    people = table.ann, table.bob, table.gm
    for turn in range(6):
        await table.settled()
        # By turns the oldest call and the newest, since only the newest can be replaced.
        call = table.offering("Wait")[-(turn % 2)]
        user = next((each for each in people if str(each) in call["content"]), table.gm)
        await discord.together(discord.press(user, call, "Attack" if user != table.gm else "Wait"))
    await table.settled()
    assert any(channel == table.channel for channel, _ in discord.replies.values())
    assert discord.orphans() == []


async def test_a_question_that_was_nudged_is_emptied_when_it_is_over(discord, table):
    await table.do(table.ann, "strike-guard", attacker="Marra", defender="Pell")
    (waiting,) = await until(lambda: table.offering("Nudge"))
    await discord.together(discord.press(table.gm, waiting, "Nudge"))
    await table.do(table.gm, "waiting", do="random")
    await table.settled()
    assert discord.orphans() == [] and not waiting["components"]
    assert "choosing" not in text(waiting)
