"""Choosing a table or a channel, checking permissions there, and creating threads."""

import math

import discord

from bot.core.actions.encounters.lifecycle import Start
from bot.core.errors import Refusal
from bot.core.words import clip, listed, match, plural
from bot.ui.discord_api.failures import cause_of, is_refusal
from bot.ui.interactions.context import Context
from bot.ui.options.suggestions import Suggested, Suggestions

NO_ACCESS = "I lack access to that channel. Give me View Channel there, and try again."
_HIDDEN_NAME = "___hidden___"
"""What Discord calls a channel that the bot may not view."""
_RIGHTS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "create_public_threads": "Create Public Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}


def _channel_name(client: discord.Client, channel_id: int) -> str:
    channel = client.get_channel(channel_id)
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return "a closed channel"
    return "a channel hidden from me" if channel.name == _HIDDEN_NAME else f"#{channel.name}"


async def tables_by_name(ctx: Context) -> dict[str, int]:
    """The ids of the tables that the user runs, by name. A server manager gets all of them."""
    named: dict[str, int] = {}
    for view in await ctx.service.encounters(ctx.actor, own_only=not ctx.actor.manager):
        name = clip(f"{view.name} in {_channel_name(ctx.interaction.client, view.channel)}", 90)
        named[f"{name} ({len(named) + 1})" if name in named else name] = view.id
    return named


class Tables(Suggested):
    async def suggestions(self, ctx: Context) -> Suggestions:
        return [(name, "") for name in await tables_by_name(ctx)]


async def _ended_by_name(ctx: Context) -> dict[str, int]:
    """The ids of ended encounters, by name.

    Duplicates are numbered from the oldest, so that a fight that ends meanwhile changes no name.
    """
    named: dict[str, int] = {}
    for ended in reversed(await ctx.eraser.ended(ctx.actor)):
        channel = _channel_name(ctx.interaction.client, ended.channel)
        place = clip(f"{ended.name} in {channel}", 70)
        name = f"{place}, {discord.utils.snowflake_time(ended.id):%Y-%m-%d}"
        named[f"{name} ({len(named) + 1})" if name in named else name] = ended.id
    return named


class EndedTables(Suggested):
    async def suggestions(self, ctx: Context) -> Suggestions:
        return [(name, "") for name in await _ended_by_name(ctx)]


async def context_at_ended(interaction: discord.Interaction, typed: str | None) -> Context:
    ctx = Context(interaction)
    if not typed:
        return await ctx.or_latest()
    return Context(interaction, match(typed, await _ended_by_name(ctx), "ended encounter of yours"))


class PlayableChannel(discord.app_commands.Transformer[discord.Client]):
    """A channel option. The library's forum type adds media channels, which the schema lacks."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.news, kinds.forum, kinds.voice]

    async def transform(
        self, interaction: discord.Interaction, value: discord.app_commands.AppCommandChannel, /
    ) -> discord.app_commands.AppCommandChannel:
        return value


async def context_at(interaction: discord.Interaction, typed: str | None) -> Context:
    ctx = Context(interaction)
    if not typed:
        return ctx
    return Context(interaction, match(typed, await tables_by_name(ctx), "table of yours"))


async def require_posting_in(interaction: discord.Interaction, channel_id: int) -> None:
    """Refuse unless both the user and the bot can post in the channel."""
    if channel_id == interaction.channel_id:
        await require_posting_here(interaction)
        return
    guild, user = interaction.guild, interaction.user
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    if guild is None or channel is None or not isinstance(user, discord.Member):
        raise Refusal("I can't see that channel. Use /encounter move there, with the table option.")
    # Check the bot first: a channel hidden from it arrives without its name or permissions.
    mine, in_thread = channel.permissions_for(guild.me), isinstance(channel, discord.Thread)
    if not mine.view_channel:
        raise Refusal(NO_ACCESS)
    theirs = channel.permissions_for(user)
    if not (theirs.view_channel and getattr(theirs, _sending(in_thread))):
        raise Refusal(f"You can't post in #{channel.name}, so nothing was changed.")
    _require_rights(mine, f"in #{channel.name}", _sending(in_thread))
    if isinstance(channel, discord.Thread):
        await _require_open(interaction.client, channel, mine)


async def require_posting_here(interaction: discord.Interaction) -> None:
    """Refuse unless the bot can post here. Commands work without that, but later messages fail."""
    channel, mine = interaction.channel, interaction.app_permissions
    _require_rights(mine, "here", _sending(isinstance(channel, discord.Thread)))
    if isinstance(channel, discord.Thread):
        await _require_open(interaction.client, channel, mine)


def _sending(in_thread: bool) -> str:
    return "send_messages_in_threads" if in_thread else "send_messages"


def _require_rights(mine: discord.Permissions, where: str, *more: str) -> None:
    needed = ("view_channel", *more, "embed_links", "attach_files")
    if missing := [_RIGHTS[each] for each in needed if not getattr(mine, each)]:
        raise Refusal(
            f"I can't post {where}, so nothing was changed. "
            f"Give me {listed(missing)} in the channel's permissions, and try again."
        )


async def _require_open(
    client: discord.Client, thread: discord.Thread, mine: discord.Permissions
) -> None:
    if mine.manage_threads:
        return
    if thread.locked:
        raise Refusal("I can't post in a locked thread. Unlock it, and try again.")
    if thread.is_private():
        # Permissions don't show whether the bot has been added to it.
        try:
            await client.fetch_channel(thread.id)
        except discord.Forbidden:
            raise Refusal(
                "I haven't been added to this private thread, so I can't post in it. "
                "@mention me in a message there, and try again."
            ) from None


async def new_thread(ctx: Context, start: Start) -> int:
    channel = ctx.interaction.channel
    if not isinstance(channel, discord.TextChannel):
        raise Refusal("A thread can only be started in an ordinary text channel.")
    if not ctx.interaction.permissions.create_public_threads:
        raise Refusal("You need Create Public Threads for that. Start the fight here instead.")
    await ctx.service.rehearse(ctx.request, start)
    needed = "create_public_threads", "send_messages_in_threads"
    _require_rights(ctx.interaction.app_permissions, "in a new thread", *needed)
    try:
        name = clip(start.name.strip() or "Encounter", 100)
        kinds = discord.ChannelType
        kind = kinds.news_thread if channel.is_news() else kinds.public_thread
        return (await channel.create_thread(name=name, type=kind)).id
    except discord.RateLimited as error:
        wait = plural(math.ceil(error.retry_after / 60), "minute")
        why = f"Discord lets me make no more threads for {wait}"
    except discord.HTTPException as error:
        if not is_refusal(error):
            raise
        why = f"I can't make a thread: {cause_of(error)}"
    raise Refusal(f"{why}. You can start the fight here, or in a thread of your own.")
