"""The practice table: the real bot on a simulated Discord, in the browser, on loopback.

It plays the starter book's ready-made fights.
"""

import logging
import sys
import tempfile
import webbrowser
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import discord

from bot.client import Battlewheel
from bot.core.views.cards import EVERYONE
from bot.core.views.table import see_table
from bot.library.book_joining import MARK
from bot.library.ready_fights import ReadyFight, ready_fights
from bot.service import Service
from bot.storage.database import Database
from bot.subcommands.pasted_commands import People, run_pasted_commands
from bot.ui.discord_api.delays import Delays
from bot.ui.discord_api.message import Message
from bot.ui.pictures.attach import add_map

if TYPE_CHECKING:
    from simcord import ChannelHandle

PEOPLE = ("Ann", "Bob", "GM")
"""The page opens as the first."""
HOSTS = ("Ann", "GM")
"""They have Manage Server, so that a visitor can end the fight without becoming the GM."""
EMPTY_WELCOME = (
    "You are Ann. Paste `/knockback strength:18 target_size:Small wall:10` below, or type `/help`."
)
ABOUT_THE_PAGE = (
    "Everyone else plays by themselves. This page can't show direct messages. "
    "To undo, rest or rule on a stunt, set Viewing as to GM."
)
SETTLE_SECONDS = 300
"""The page waits for all that a tap sets off, and a playtest runs for a while."""
TOPIC = "Scene above. Scroll down after a tap"
"""The page does not always follow new messages, and the topic is always in sight."""


async def open_demo(
    key: str, client: Battlewheel, channel: "ChannelHandle", people: People
) -> None:
    """Leave the channel as a visitor finds it: the map, the scene, and the call to Ann."""
    if key == "none":
        await _welcome(client, channel, EMPTY_WELCOME)
        return
    fight = ready_fights()[key]
    await _set_up(fight, channel, people)
    for message in channel.history():
        if not (message.pinned or message.flags.ephemeral):
            await client.http.delete_message(channel.id, message.id)
    role = f"**You are Ann, and you play {fight.party[0].name}.** {fight.hint}"
    await _welcome(client, channel, f"{fight.scene}\n\n{role}")
    await people["GM"].slash(channel, "initiative")


async def _set_up(fight: ReadyFight, channel: "ChannelHandle", people: People) -> None:
    """Ann has the party's first hero. Bob has the rest, on `auto`."""
    await people["GM"].slash(channel, "encounter load", name=fight.name)
    first, *others = fight.party
    await people["Ann"].slash(channel, "join", name=first.book, called=first.name)
    for hero in others:
        await people["Bob"].slash(channel, "join", name=hero.book + MARK, called=hero.name)
        await people["Bob"].slash(channel, "orders", do="auto", combatant=hero.name)


async def _welcome(client: Battlewheel, channel: "ChannelHandle", text: str) -> None:
    """The text comes below the map, if there is one, and so next to the call."""
    message = Message()
    if table := await client.service.latest_in(channel.id):
        await add_map(message, await client.service.peek(table, lambda t: see_table(t, EVERYONE)))
    card = discord.Embed(description=text).set_footer(text=ABOUT_THE_PAGE)
    message.embeds = [*message.embeds, card]
    await client.scheduler.transport.send(channel.id, message)


async def run_demo(fight: str, port: int | None, open_browser: bool) -> None:
    if find_spec("simcord") is None:
        sys.exit('The demo needs its extra: install Battlewheel with pip install ".[demo]".')
    if fight != "none" and fight not in ready_fights():
        sys.exit(f"There is no fight {fight}: choose {', '.join(ready_fights())} or none.")
    logging.getLogger("discord").setLevel(logging.ERROR)
    import simcord

    with tempfile.TemporaryDirectory() as folder:
        database = await Database.open(Path(folder, "demo.sqlite3"))
        try:
            client = Battlewheel(Service(database), Delays(), shards=1)
            async with simcord.run(client, settle_timeout=SETTLE_SECONDS) as env:
                # SimCord wraps this handler, and would report each plain refusal as a crash.
                vars(client.tree).pop("on_error")
                assert client.user
                await client.user.edit(username="Battlewheel")
                guild = env.create_guild("Practice table")
                channel = guild.create_text_channel("table", topic=TOPIC)
                hosts = guild.create_role(
                    "Hosts", permissions=discord.Permissions(manage_guild=True)
                )
                people = {
                    name: guild.add_member(
                        env.create_user(name), roles=[hosts] if name in HOSTS else []
                    )
                    for name in PEOPLE
                }
                await env.settle()
                await open_demo(fight, client, channel, people)
                await env.settle()
                run_pasted_commands(env, client, people)
                viewers = list(people.values())
                async with env.preview(
                    channel, viewers=viewers, layout="channel", port=port
                ) as page:
                    print(f"The practice table is at {page.url}\nCtrl-C ends it.", flush=True)
                    if open_browser:
                        webbrowser.open(page.url)
                    await page.wait_closed()
        finally:
            await database.close()
