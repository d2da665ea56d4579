"""`/save`."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.core.actions.roles import role
from bot.core.rules.checks import SaveKind
from bot.core.rules.damage_types import DamageType
from bot.core.systems.hit_points.group_saves import CrowdSave
from bot.ui.interactions.context import Context
from bot.ui.options import common as o


class Saves(commands.Cog):
    @app_commands.command()
    async def save(
        self,
        interaction: discord.Interaction,
        targets: o.Foes = "",
        damage: str | None = None,
        on_a_save: Literal["half damage", "no damage"] = "half damage",
        against: SaveKind = SaveKind.PARALYSIS,
        needs: Range[int, 1, 100] | None = None,
        bonus: o.Bonus = 0,
        condition: o.Condition | None = None,
        rounds: Range[int, 1, 10_000] | None = None,
        count: o.Count | None = None,
        type: DamageType | None = None,
        roll_with: Literal["advantage", "disadvantage"] | None = None,
        rolled: str = "",
    ) -> None:
        """Roll your own save, or as GM the saves of all whom a spell or a trap catches.

        Args:
            targets: Combatants and units, with commas between (default: yours)
            damage: One roll for all of them: a number or dice
            on_a_save: Default: half damage
            against: Which of the sheet's saves (default paralysis, or the base's nearest to it)
            needs: The DC, or on classic a number to use in place of the sheet's
            bonus: Added to each save
            condition: What befalls those who fail
            rounds: How long the condition lasts
            count: How many of each unit are caught (default all)
            type: The kind of damage, for resistances and immunities
            roll_with: For all of them, besides what their conditions give
            rolled: Real dice, such as: save 14 3 9, damage 21
        """
        action = CrowdSave(
            caught=role(targets),
            damage=damage,
            halves=on_a_save == "half damage",
            against=against,
            type=type,
            needs=needs,
            bonus=bonus,
            condition=condition or "",
            rounds=rounds,
            count=count,
            roll_with=roll_with,
            rolled=rolled,
        )
        await Context(interaction).play(action)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Saves())
