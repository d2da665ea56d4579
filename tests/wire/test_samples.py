"""The server holds every request to Discord's limits, so playing is the test of them."""

from tests.scenes import steps
from tests.wire import limits
from tests.wire.server import text
from tests.wire.table import Table


async def test_sample_fights_and_the_largest_messages_fit(host):
    await host.start()
    for fight in ("bridge", "behemoth", "brawl", "map"):
        table = Table(host)
        people = {"GM": table.gm, "Ann": table.ann, "Bob": table.bob}
        for by, command, options in steps(fight):
            await table.do(people[by], command, **options)
    crowd = Table(host)
    await crowd.do(crowd.gm, "encounter start", name="*" * 60)
    for number in range(10):
        await crowd.do(crowd.gm, "combatant add", name=f"{number}{'_' * 50}", count=50)
    for command in ("initiative", "tracker", "encounter log", "help"):
        await crowd.do(crowd.gm, command)
    assert "rolls" in text(
        await crowd.do(crowd.ann, "roll", expression="20#50d100", visibility="me")
    )
    await host.settled()
    assert not host.discord.violations and "ERROR" not in host.log


def test_the_limits_catch_what_discord_refuses():
    button = {"type": 2, "label": "x" * 81, "custom_id": "same"}
    body = {
        "content": "x" * 2001,
        "embeds": [{"description": "x" * 4000}] * 2,
        "components": [{"components": [button, button | {"label": "fine"}]}],
    }
    found = " / ".join(limits.in_message(body))
    for fault in ("content", "all embeds", "ping anyone", "button's label", "share a custom_id"):
        assert fault in found
