"""The Discord client: loads the cogs, and hands each interaction to the right place."""

import asyncio
import hashlib
import importlib
import json
import pkgutil
from contextlib import suppress
from typing import Any

import discord
from cachetools import LRUCache
from discord import app_commands
from discord.ext import commands

from bot.core.errors import Refusal
from bot.erasing import Eraser
from bot.playtest.desk import Playtests
from bot.service import Service
from bot.storage import notes
from bot.ui.discord_api.delays import LIVE, Delays, Throttle
from bot.ui.discord_api.failures import FAILURES
from bot.ui.discord_api.rate_limits import Bucket
from bot.ui.interactions import channels, context
from bot.ui.interactions.drafts import Drafts
from bot.ui.outbox.scheduler import OutboxScheduler

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
    create_public_threads=True,
)
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_TOO_FAST = "That is too many at once, so nothing was changed. Wait a few seconds."
_STOPPING = "I am restarting, so nothing was changed. Try again in a minute."
SECONDS_TO_FINISH = 5

# The bot uses no voice, so the warning about missing voice libraries is turned off.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
discord.http.Ratelimit = Bucket  # type: ignore[misc]


def _cause(error: app_commands.AppCommandError) -> Exception:
    if isinstance(error, app_commands.TransformerError):
        if isinstance(error.__cause__, Exception):
            return error.__cause__
        if error.type is discord.AppCommandOptionType.channel:
            return Refusal(channels.NO_ACCESS)
    return getattr(error, "original", error)


class Tree(app_commands.CommandTree["Battlewheel"]):
    async def interaction_check(self, interaction: discord.Interaction["Battlewheel"]) -> bool:
        return await interaction.client.admit(interaction)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await context.explain(interaction, _cause(error))


class Battlewheel(commands.AutoShardedBot):
    def __init__(self, service: Service, delays: Delays = LIVE, shards: int | None = None) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            # Messages are listened to only to notice a deleted tracker or prompt.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            max_ratelimit_timeout=30,
            shard_count=shards,
        )
        self.service = service
        self.scheduler = OutboxScheduler(self, service, delays)
        self.eraser = Eraser(service, self.scheduler.catch_up)
        self.drafts = Drafts()
        self.playtests = Playtests()
        self._seen: LRUCache[int, None] = LRUCache(10_000)
        self._commands, self._keystrokes = Throttle(delays.user_gap), Throttle(delays.user_gap / 3)
        self._refusals = Throttle(delays.user_gap * 3, burst=3)
        self._answering: set[asyncio.Task[Any]] = set()
        self._stopping = False

    async def setup_hook(self) -> None:
        for module in pkgutil.iter_modules(importlib.import_module("cogs").__path__, "cogs."):
            await importlib.import_module(module.name).setup(self)
        database = self.service.database
        if await database.read(notes.get, "commands") != await self._commands_digest():
            await self.tree.sync()
            await database.write(notes.put, "commands", await self._commands_digest())
        await self.scheduler.mark_in_doubt()

    async def _commands_digest(self) -> str:
        """A hash of our commands and Discord's copy, so that a change in either leads to a sync."""
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        theirs = sorted(await self.tree.fetch_commands(), key=lambda command: command.id)
        both = json.dumps([ours, [command.to_dict() for command in theirs]], sort_keys=True)
        return hashlib.sha256(both.encode()).hexdigest()

    async def admit(self, interaction: discord.Interaction) -> bool:
        """Start the reply's timer. Returns False for a repeated interaction or a throttled user."""
        user = interaction.user.id
        if interaction.type is discord.InteractionType.autocomplete:
            return not self._stopping and self._keystrokes.allows(user)
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if self._stopping or not self._commands.allows(user):
            if self._refusals.allows(user):
                with suppress(*FAILURES):
                    text = _STOPPING if self._stopping else _TOO_FAST
                    await interaction.response.send_message(text, ephemeral=True)
            return False
        if task := asyncio.current_task():
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)
        context.reply_to(interaction)
        return True

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """At start-up, after an outage, and when its shard has had to connect anew."""
        await self.scheduler.resume(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.scheduler.resume(guild.id)

    async def on_resumed(self) -> None:
        await self.scheduler.resume()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES and await self.admit(interaction):
            await context.route(interaction)

    async def on_message(self, message: discord.Message, /) -> None:
        """Ignore messages, since there are no prefix commands."""

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self.scheduler.replace_deleted([event.message_id])

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self.scheduler.replace_deleted(list(event.message_ids))

    async def close(self) -> None:
        """Finish answering the interactions in progress, then disconnect."""
        self._stopping = True
        self.playtests.stop_all()
        if self._answering:
            _, late = await asyncio.wait(self._answering, timeout=SECONDS_TO_FINISH)
            for task in late:
                task.cancel()
        await self.playtests.pool.close()
        await self.scheduler.close()
        await super().close()
