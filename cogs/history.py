"""`/undo`, `/fix` and Details."""

import discord
from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.core.dice.entered import MAX_LENGTH
from bot.ui.discord_api.message import Message, button, control_id
from bot.ui.interactions.context import Context, press
from bot.ui.messages import cards
from bot.ui.messages.history import details_message
from bot.ui.options.suggestions import Suggested, Suggestions


class _Numbers(Suggested):
    hints_change = True

    async def suggestions(self, ctx: Context) -> Suggestions:
        return (await ctx.service.fixable(ctx.request)).items()


@press("details")
async def show_details(ctx: Context, number: str, page: str = "0") -> None:
    table, entry = await ctx.service.details(ctx.request, int(number))
    await ctx.reply.privately_in_place(await details_message(table, entry, int(page)))


@press("entry")
async def show_chosen_entry(ctx: Context) -> None:
    table, entry = await ctx.service.details(ctx.request, int(ctx.values[0]))
    await ctx.reply.private(await details_message(table, entry, 0))


@press("fix")
async def apply_fix(ctx: Context, ticket: str) -> None:
    await ctx.announce(ctx.service.apply_fix(ctx.request, int(ticket)))


class History(commands.Cog):
    @app_commands.command()
    async def undo(self, interaction: discord.Interaction) -> None:
        """GM: take back the last action. Repeat it to go further back."""
        ctx = await Context(interaction).or_latest()
        await ctx.announce(ctx.service.undo(ctx.request))

    @app_commands.command()
    async def fix(
        self,
        interaction: discord.Interaction,
        what: Transform[str, _Numbers],
        value: Range[str, 1, MAX_LENGTH],
        confirm: bool = False,
    ) -> None:
        """GM: change one number in the last action and keep its other dice. It shows you first.

        Args:
            what: A roll, or a number that was typed
            value: What it should have been; for a roll, the natural dice
            confirm: Apply it without showing you first
        """
        ctx = Context(interaction)
        preview = await ctx.service.preview_fix(ctx.request, what, value)
        if confirm:
            await apply_fix(ctx, str(preview.ticket))
            return
        apply = button("Apply", control_id("fix", preview.table, preview.ticket), "success")
        shown = cards.embed(preview.private[0], rest="once applied")
        await ctx.reply.private(Message(embeds=[shown], rows=[[apply]]))

    @app_commands.command()
    async def details(
        self, interaction: discord.Interaction, entry: Range[int, 1] | None = None
    ) -> None:
        """See privately all that you may know of the last action.

        Args:
            entry: An earlier action, by its number in /encounter log
        """
        ctx = Context(interaction)
        table, found = await ctx.service.details(ctx.request, entry)
        await ctx.reply.private(await details_message(table, found, 0))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(History())
