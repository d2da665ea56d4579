"""The floor: a bare discord.py bot that makes one durable commit and answers."""

import asyncio
import os

import aiosqlite
import discord
from discord.gateway import DiscordWebSocket
from yarl import URL


async def main() -> None:
    discord.http.Route.BASE = os.environ["BATTLEWHEEL_API_BASE"]
    quiet = discord.AllowedMentions.none()
    intents = discord.Intents(guilds=True)
    client = discord.Client(intents=intents, allowed_mentions=quiet, shard_id=0, shard_count=1)
    tree = discord.app_commands.CommandTree(client)
    async with aiosqlite.connect(os.environ["BATTLEWHEEL_DATABASE"], isolation_level=None) as db:
        await db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; "
            "CREATE TABLE IF NOT EXISTS log (target, damage)"
        )

        @tree.command()
        async def wound(interaction: discord.Interaction, target: str, damage: str) -> None:
            """Take damage."""
            await db.execute("INSERT INTO log VALUES (?, ?)", (target, damage))
            await interaction.response.send_message(f"{target} takes {damage}")

        async with client:
            await client.login(os.environ["DISCORD_TOKEN"])
            await tree.sync()
            DiscordWebSocket.DEFAULT_GATEWAY = URL((await client.http.get_bot_gateway())[1])
            await client.connect()


if __name__ == "__main__":
    asyncio.run(main())
