"""`/roll`."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.core.actions.roll import Visibility
from bot.core.errors import Refusal
from bot.core.systems.exalted.actions.pool_roll import MAX_POOL, roll_from
from bot.library.sheet_rolls import written_out
from bot.ui.interactions.context import Context
from bot.ui.messages import saved
from bot.ui.options import common as o


class Rolls(commands.Cog):
    @app_commands.command()
    async def roll(
        self,
        interaction: discord.Interaction,
        expression: saved.DiceOrSavedRoll = "",
        visibility: Visibility = "everyone",
        pool: Range[int, 1, MAX_POOL] | None = None,
        difficulty: Range[int, 1, MAX_POOL] | None = None,
        damage: bool = False,
        rolled: str = "",
        save_as: str = "",
        combatant: o.Mine | None = None,
    ) -> None:
        """Roll any dice.

        Args:
            expression: Such as 2d6+3, d20+str, d20 adv vs 15, 6#4d6k3 or a saved roll (default d20)
            visibility: Who sees it (default everyone)
            pool: In place of an expression: an Exalted pool of so many d10s
            difficulty: The successes that the pool needs
            damage: The pool is damage, so tens count once
            rolled: Real dice: their sum, or each face
            save_as: Keep the expression under this name, in place of rolling it
            combatant: Whose figure a word such as str means (default: yours)
        """
        ctx = Context(interaction)
        figures = ""
        if ctx.actor.guild:
            public = visibility == "everyone"
            expression, figures = await written_out(
                saved.library(ctx), expression, combatant or "", public
            )
        if save_as:
            if figures:
                raise Refusal("A saved roll holds numbers. Add the figure as you roll: Sword+str.")
            if not expression or pool or difficulty or damage or rolled or visibility != "everyone":
                raise Refusal("save_as keeps an expression and rolls nothing. Give just those two.")
            saving = await saved.library(ctx).save_roll(save_as, expression)
            ctx.reply.committed = saving.ticket is None
            await ctx.reply.private(saved.saving_message(saving))
            return
        action = roll_from(
            expression,
            pool,
            difficulty,
            damage,
            visibility=visibility,
            rolled=rolled,
            figures=figures,
        )
        await ctx.play(action)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Rolls())
