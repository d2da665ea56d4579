"""`/wound`, `/heal`, `/rest` and `/condition`."""

from typing import Literal, cast

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.core.actions.combatants.set_condition import EndEffect, SetCondition
from bot.core.actions.roles import role
from bot.core.effects.definitions import Bonuses, Stacking
from bot.core.rules.checks import Base
from bot.core.rulesets.wounds.actions import Wound
from bot.core.systems.hit_points.health.actions import Heal, Rest
from bot.core.views.cards import timed_effects
from bot.ui.interactions.context import Context, press
from bot.ui.options import common as o

CARE = {"none": 1, "double": 2, "triple": 3}


@press("end effect")
async def end_effect(ctx: Context, number: str, index: str) -> None:
    _, entry = await ctx.service.details(ctx.request, int(number))
    effect = timed_effects(entry.cards)[int(index)]
    await ctx.play(EndEffect(name=effect.name, ids=effect.ids))


@press("rest")
async def rest_party(ctx: Context, number: str, length: Literal["short", "long"]) -> None:
    """From the card that ends a fight."""
    await ctx.play(Rest(length=length or "short", after=int(number)))


class Health(commands.Cog):
    @app_commands.command()
    async def wound(
        self,
        interaction: discord.Interaction,
        damage: str | None = None,
        target: o.Mine | None = None,
        constitution: o.Score | None = None,
        level: o.Level | None = None,
        warrior: bool | None = None,
        armor: o.Points | None = None,
        bracers: o.Points | None = None,
        rings: o.Points | None = None,
        hp: o.HitPoints | None = None,
        max_hp: o.MaxHitPoints | None = None,
        wounds: o.Wounds | None = None,
        rolled: str = "",
    ) -> None:
        """Take damage, and see the wounds and the state that come of it.

        Args:
            damage: A number or dice. Leave it out to see the threshold
            target: Who takes it, in an encounter (default: your own combatant)
            constitution: The Constitution score (default 10)
            level: The highest class level, or Hit Dice (default 1)
            warrior: A fighter, dwarf, elf or halfling: +3
            armor: The armour's bonus, with its magic: plate is 6
            bracers: The bonus of bracers, which does not stack with armour
            rings: Other magic AC bonuses, shields aside
            hp: Hit points before the blow
            max_hp: Maximum hit points
            wounds: Wounds before the blow
            rolled: Real dice, such as: damage 9
        """
        patient = role(
            target,
            constitution=constitution,
            level=level,
            warrior=warrior,
            armor=armor,
            bracers=bracers,
            rings=rings,
            max_hp=max_hp,
        )
        action = Wound(target=patient, damage=damage, hp=hp, wounds=wounds, rolled=rolled)
        await Context(interaction).play(action)

    @app_commands.command()
    async def heal(
        self,
        interaction: discord.Interaction,
        amount: str,
        target: o.Several | None = None,
        healer: o.Mine | None = None,
        magic: bool = True,
        hp: o.HitPoints | None = None,
        max_hp: o.MaxHitPoints | None = None,
        wounds: o.Wounds | None = None,
        constitution: o.Score | None = None,
        level: o.Level | None = None,
        warrior: bool | None = None,
        rolled: str = "",
    ) -> None:
        """Heal hit points. Magic that is left over heals wounds.

        Args:
            amount: A number or dice
            target: A combatant, a list with commas, or a side (default: your own combatant)
            healer: Your own combatant, when you heal someone else's
            magic: Only magic can heal wounds (default yes)
            hp: Hit points before
            max_hp: Maximum hit points
            wounds: Wounds before
            constitution: The Constitution score (default 10)
            level: The highest class level, or Hit Dice (default 1)
            warrior: A fighter, dwarf, elf or halfling
            rolled: Real dice, such as: healing 7
        """
        action = Heal(
            target=role(
                target, max_hp=max_hp, constitution=constitution, level=level, warrior=warrior
            ),
            healer=role(healer),
            amount=amount,
            magic=magic,
            hp=hp,
            wounds=wounds,
            rolled=rolled,
        )
        await Context(interaction).play(action)

    @app_commands.command()
    async def rest(
        self,
        interaction: discord.Interaction,
        length: Literal["short", "long"] | None = None,
        target: o.Mine | None = None,
        care: Literal["none", "double", "triple"] = "none",
        amount: str | None = None,
        hp: o.HitPoints | None = None,
        max_hp: o.MaxHitPoints | None = None,
        wounds: o.Wounds | None = None,
        constitution: o.Score | None = None,
        level: o.Level | None = None,
        warrior: bool | None = None,
        rolled: str = "",
    ) -> None:
        """Rest, in a fight or after one: regain uses, hit points, and at full hit points wounds.

        Args:
            length: A long rest restores all hit points (default short, or long after a fight)
            target: Default: your own combatants, or for the GM the whole party
            care: Medical care, which the GM grants
            amount: Hit points that a short rest restores: a number or dice
            hp: Hit points before
            max_hp: Maximum hit points
            wounds: Wounds before
            constitution: The Constitution score (default 10)
            level: The highest class level, or Hit Dice (default 1)
            warrior: A fighter, dwarf, elf or halfling
            rolled: Real dice, such as: healing 7
        """
        action = Rest(
            target=role(
                target, max_hp=max_hp, constitution=constitution, level=level, warrior=warrior
            ),
            length=length or "short",
            care=CARE[care],
            amount=amount,
            hp=hp,
            wounds=wounds,
            rolled=rolled,
        )
        ctx = Context(interaction)
        if not (action.target.numbers or action.sets_track):
            latest = await ctx.or_latest()
            view = await latest.table() if latest.request.table else None
            if view and view.status == "ended" and view.base is not Base.EXALTED:
                ctx, action = latest, action.but(length=length or "long")
        await ctx.play(action)

    @app_commands.command()
    async def condition(
        self,
        interaction: discord.Interaction,
        target: o.Several,
        condition: o.Condition,
        attack: o.Bonus | None = None,
        damage: o.Bonus | None = None,
        ac: o.Bonus | None = None,
        saves: o.Bonus | None = None,
        temp_hp: str = "",
        each_round: str = "",
        rounds: Range[int, 1, 10_000] | None = None,
        speed: o.Bonus | None = None,
        extra_attacks: Range[int, 1, 10] | None = None,
        stacking: Stacking = "untyped",
        segments: Range[int, 1, 10_000] | None = None,
        clear: bool = False,
    ) -> None:
        """Set or clear a condition or an effect. Clearing “shield lost” recovers a shield.

        Args:
            target: A combatant, a unit, a list with commas, or a side
            condition: One that the bot knows, or any words of your own
            attack: A bonus to attack rolls. A penalty is negative
            damage: A bonus to weapon damage
            ac: A bonus to AC. Positive is harder to hit, on any base
            saves: A bonus to saving throws
            temp_hp: Temporary hit points: a number or dice
            each_round: Damage or healing each round, such as: 1d6 fire, or: heal 3
            rounds: It runs out by itself after so many rounds
            speed: Feet added to speed
            extra_attacks: More attacks in each attack action
            stacking: The type of the bonuses. Circumstance adds to everything, on any base
            segments: It runs out after so many segments
            clear: Take it off instead
        """
        bonuses = o.given(
            attack=attack,
            damage=damage,
            ac=ac,
            saves=saves,
            speed=speed,
            extra_attacks=extra_attacks,
        )
        action = SetCondition(
            name=target,
            condition=condition,
            bonuses=cast(Bonuses, bonuses),
            stacking=stacking,
            temp_hp=temp_hp,
            each_round=each_round,
            clear=clear,
            rounds=rounds,
            segments=segments,
        )
        await Context(interaction).play(action)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Health())
