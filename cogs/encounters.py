"""`/encounter`."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot import workers
from bot.core.actions.base import ANYWHERE, Action
from bot.core.actions.encounters.lifecycle import End, Pause, Relocate, Resume, Start
from bot.core.actions.encounters.transfer import LoadSaved
from bot.core.base_game import DEFAULT_BASE
from bot.core.engine.export import see_export
from bot.core.errors import Refusal
from bot.core.reading.snapshots import read_snapshot
from bot.core.rules.checks import Base
from bot.core.views.table import see_seats
from bot.ui.discord_api.attachments import download
from bot.ui.discord_api.markup import plain
from bot.ui.discord_api.message import Message, button, control_id
from bot.ui.interactions import access, channels
from bot.ui.interactions.context import Context, press
from bot.ui.messages import exports, history, saved

TableChoice = Transform[str, channels.Tables]


@press("end")
async def end_encounter(ctx: Context) -> None:
    await ctx.play(End())


@press("beaten")
async def end_decided_fight(ctx: Context, _key: str) -> None:
    await ctx.play(End(if_decided=True))


@press("delete")
async def delete_encounter(ctx: Context) -> None:
    deleted = await ctx.eraser.delete_encounter(ctx.request)
    await ctx.reply.privately_in_place(Message(f"**{plain(deleted.name)}** is deleted."))


@press("log")
async def show_log(ctx: Context, last: str = "") -> None:
    table = await ctx.table()
    newest = {"last": int(last)} if last else {}
    entries = await ctx.service.log(ctx.request, history.LOG_PAGE, **newest)
    await ctx.reply.privately_in_place(history.log_message(table, entries))


@press("download")
async def export_log(ctx: Context) -> None:
    await ctx.reply.private(await exports.log_message(ctx))


async def _start_or_play(ctx: Context, action: Action) -> None:
    """Play the action in this channel's encounter, starting one if there is none."""
    status = await ctx.service.look(ctx.request, lambda table, _: see_seats(table).status, ANYWHERE)
    if status == "loose":
        await channels.require_posting_here(ctx.interaction)
        await ctx.announce(ctx.service.start(ctx.request, action))
    else:
        await ctx.play(action)


class Encounters(
    commands.GroupCog, group_name="encounter", group_description="This channel's fight"
):
    @app_commands.command()
    async def start(
        self,
        interaction: discord.Interaction,
        name: str = "",
        base: Base = DEFAULT_BASE,
        thread: bool = False,
    ) -> None:
        """Start an encounter here, with you as its GM.

        Args:
            name: What to call it
            base: The game underneath (default classic, which is old-school D&D)
            thread: Start it in a new thread
        """
        ctx, action = Context(interaction), Start(name=name, base=base)
        channel = None
        if thread:
            channel = await channels.new_thread(ctx, action)
        else:
            await channels.require_posting_here(interaction)
        await ctx.announce(ctx.service.start(ctx.request, action, channel))

    @app_commands.command()
    async def pause(self, interaction: discord.Interaction) -> None:
        """GM: freeze the fight. It keeps for as long as you like."""
        await Context(interaction).play(Pause())

    @app_commands.command()
    async def resume(self, interaction: discord.Interaction) -> None:
        """GM: carry on after a pause, or take back an ending."""
        await (await Context(interaction).or_latest()).play(Resume())

    @app_commands.command()
    async def end(
        self,
        interaction: discord.Interaction,
        confirm: bool = False,
        table: TableChoice | None = None,
    ) -> None:
        """GM: end the fight and post a summary. It asks first.

        Args:
            confirm: Do not ask
            table: Another of this server's tables, such as an abandoned one
        """
        ctx = await channels.context_at(interaction, table)
        if confirm:
            await ctx.play(End())
            return
        await ctx.service.rehearse(ctx.request, End())
        view = await ctx.table()
        yes = button("End it", control_id("end", view.id), "danger")
        question = f"End **{plain(view.name)}**? /encounter resume can take it back."
        await ctx.reply.private(Message(question, rows=[[yes]]))

    @app_commands.command()
    async def delete(
        self,
        interaction: discord.Interaction,
        confirm: bool = False,
        table: Transform[str, channels.EndedTables] | None = None,
    ) -> None:
        """GM: delete an ended fight and its log for good. It asks first.

        Args:
            confirm: Do not ask
            table: Which (default: the last that ended here)
        """
        ctx = await channels.context_at_ended(interaction, table)
        if confirm:
            await delete_encounter(ctx)
            return
        found = await ctx.eraser.deletable(ctx.request)
        yes = button("Delete it", control_id("delete", found.id), "danger")
        question = f"Delete **{plain(found.name)}** and its log? It can't be undone."
        await ctx.reply.private(Message(question, rows=[[yes]]))

    @app_commands.command()
    async def move(
        self,
        interaction: discord.Interaction,
        to: discord.TextChannel | app_commands.AppCommandThread | None = None,
        table: TableChoice | None = None,
    ) -> None:
        """GM: move this fight to another channel, or fetch one to here.

        Args:
            to: Where it goes (default: here)
            table: Which fight (default: this channel's). Its channel may have been deleted
        """
        target = to or interaction.channel
        if target is None or not (to or table):
            raise Refusal("Say where to move this fight to, or which table to fetch here.")
        ctx = await channels.context_at(interaction, table)
        await channels.require_posting_in(interaction, target.id)
        name = getattr(target, "name", "another channel")
        await ctx.play(
            Relocate(channels=access.place_of(target, target.id), channel_name=f"#{name}")
        )

    @app_commands.command()
    async def log(self, interaction: discord.Interaction) -> None:
        """See privately who did what, as far as you may know."""
        await show_log(await Context(interaction).or_latest())

    @app_commands.command()
    async def export(
        self, interaction: discord.Interaction, what: Literal["encounter", "log"] = "encounter"
    ) -> None:
        """Get this fight as a file, privately, as far as you may know it.

        Args:
            what: The encounter as JSON (the default), or its log as Markdown
        """
        ctx = await Context(interaction).or_latest()
        if what == "log":
            await export_log(ctx)
            return
        view = await ctx.service.look(ctx.request, see_export)
        await ctx.reply.private(await workers.FILES_AND_ODDS.run(exports.encounter_message, view))

    @app_commands.command(name="import")
    async def import_file(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        """Carry on here from a GM's export, with you as the GM.

        Args:
            file: The JSON file from /encounter export, up to 1 MB
        """
        action = await workers.FILES_AND_ODDS.run(read_snapshot, await download(file))
        await _start_or_play(Context(interaction), action)

    @app_commands.command()
    async def save(self, interaction: discord.Interaction, name: str = "") -> None:
        """GM: keep your combatants, the map and the rules privately, to play again.

        Args:
            name: What to keep it as (default: its name)
        """
        ctx = await Context(interaction).or_latest()
        saving = await saved.library(ctx).save_encounter(name.strip())
        await ctx.reply.private(saved.saving_message(saving))

    @app_commands.command()
    async def load(self, interaction: discord.Interaction, name: saved.SavedEncounterName) -> None:
        """Start a ready-made fight or one that you saved, or as GM add it to the one here.

        Args:
            name: Choose from the suggestions
        """
        ctx = Context(interaction)
        await _start_or_play(ctx, LoadSaved(saved=await saved.loading(ctx).loadable(name)))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Encounters())
