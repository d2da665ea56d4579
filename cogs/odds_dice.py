"""`/odds roll` and `/odds brawl`, which join the group in `cogs.odds`."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.core.odds.brawl import brawl_odds
from bot.core.odds.brawl_setup import BrawlGuesses
from bot.core.odds.roll import roll_odds
from bot.core.systems.exalted.actions.choosing import blow_from
from bot.core.systems.exalted.actions.pool_roll import MAX_POOL, roll_from
from bot.core.systems.exalted.events import BrawlMove
from bot.ui.interactions.context import Context
from bot.ui.messages import saved
from bot.ui.messages.odds import OddsQuestion, answer_odds, answers_odds
from bot.ui.options import common as o
from bot.ui.options.brawl import Ability, Also, Attribute, Body, Bonus, Dice, State, Stunt
from bot.ui.options.common import given


class DiceOdds(commands.Cog):
    @app_commands.command()
    async def roll(
        self,
        interaction: discord.Interaction,
        expression: saved.DiceOrSavedRoll = "",
        at_least: int | None = None,
        pool: Range[int, 1, MAX_POOL] | None = None,
        difficulty: Range[int, 1, MAX_POOL] | None = None,
        damage: bool = False,
    ) -> None:
        """The spread of any dice, and the chance of reaching a number.

        Args:
            expression: Such as 2d6+3, d20+5 adv, 4d6kh3, 6d10 t7, or a saved roll (default d20)
            at_least: The total to reach
            pool: In place of an expression: an Exalted pool of so many d10s
            difficulty: The successes that the pool needs
            damage: The pool is damage, so tens count once
        """
        expression = await saved.with_saved_rolls(Context(interaction), expression)
        action = roll_from(expression, pool, difficulty, damage)
        await answer_odds(interaction, lambda known: roll_odds(known, action, at_least))

    @app_commands.command()
    @answers_odds
    def brawl(
        self,
        interaction: discord.Interaction,
        move: BrawlMove = "swing",
        target: o.Foes | None = None,
        attacker: o.Anyone | None = None,
        stunt: Stunt = 0,
        bonus: Bonus = 0,
        strength: Attribute | None = None,
        dexterity: Attribute | None = None,
        brawl: Ability | None = None,
        dodge: Dice | None = None,
        soak: Dice | None = None,
        struggle: Dice | None = None,
        balance: Dice | None = None,
        defence: Literal["dodge", "parry", "nothing"] | None = None,
        lethal: bool | None = None,
        also: Also | None = None,
        feet: o.Distance | None = None,
        body: Body | None = None,
        state: State | None = None,
        grounded: bool | None = None,
    ) -> OddsQuestion:
        """Will a swung or thrown body hit, harm or fell? Grabs and plain attacks too.

        Args:
            move: Default: swing
            target: Whom to hit, in an Exalted encounter
            attacker: Default: yours, or whoever is up
            stunt: Stunt dice
            bonus: Any other dice
            strength: Dots (default: the sheet's, or just enough)
            dexterity: Dots
            brawl: Dots of the ability used
            dodge: The target's defence dice, or your guess
            soak: The target's soak, or your guess
            struggle: The victim's dice to break the hold
            balance: The target's Strength + Athletics
            defence: How a named target meets it (default: its best)
            lethal: The blow is lethal
            also: How many other actions share the split
            feet: How far the throw is, if there is no map
            body: No names: who is wielded (default man)
            state: No names: default resisting
            grounded: No names: its wings are broken
        """
        options = given(stunt=stunt, bonus=bonus, strength=strength, dexterity=dexterity)
        options |= given(brawl=brawl, lethal=lethal, also=also, feet=feet)
        options |= given(body=body, state=state, grounded=grounded)
        action = blow_from(move, attacker, target, **options)
        guesses = BrawlGuesses(struggle, dodge, soak, balance, defence)
        return lambda known: brawl_odds(known, action, guesses)


async def setup(bot: commands.Bot) -> None:
    """`cogs.odds` adds these commands."""
