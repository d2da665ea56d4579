"""`/behemoth`."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.core.actions.combatants.roster import sheet_numbers
from bot.core.actions.roles import Role, role
from bot.core.rulesets.behemoths.area_attacks import Slam, Sweep
from bot.core.rulesets.behemoths.areas import Facing
from bot.core.rulesets.behemoths.arithmetic import SweepMethod
from bot.core.rulesets.behemoths.climbing import ClimbBehemoth
from bot.core.rulesets.behemoths.converting import ConvertToBehemoth
from bot.core.rulesets.behemoths.making import CreateBehemoth, EditBehemoth, EditLocation
from bot.core.rulesets.behemoths.sweep_preview import sweeper
from bot.core.state.behemoth import Casting
from bot.ui.discord_api.message import Message
from bot.ui.interactions.context import Context, press
from bot.ui.messages import cards
from bot.ui.messages.sweeps import preview_or_sweep
from bot.ui.options import common as o
from bot.ui.options.common import given

Kind = Literal[
    "beast",
    "construct",
    "deific",
    "demonic",
    "draconic",
    "fae",
    "humanoid",
    "plant",
    "air elemental",
    "earth elemental",
    "fire elemental",
    "water elemental",
]


def _sweep(who: str, method: str, now: str, facing: str) -> Sweep:
    options = {"who": Role(ids=(int(who),)), "method": method, "now": now == "1", "facing": facing}
    return Sweep.model_validate(options)


@press("cone")
async def turn_cone(ctx: Context, who: str, method: str, now: str, facing: str) -> None:
    await preview_or_sweep(ctx, _sweep(who, method, now, facing), int(who))


@press("sweep")
async def make_sweep(
    ctx: Context, who: str, method: str, now: str, facing: str, moment: str
) -> None:
    await ctx.play(_sweep(who, method, now, facing).but(previewed=int(moment)))


@press("convert")
async def convert_by_button(ctx: Context, who: str, whole_unit: str) -> None:
    action = ConvertToBehemoth(id=int(who), whole_unit=whole_unit == "1")
    outcome = await ctx.commit(ctx.service.act(ctx.request, action))
    try:
        # A new message, since the pressed one may hold warnings and other buttons.
        await ctx.reply.private(Message(embeds=cards.embeds(outcome.private)))
    finally:
        await ctx.scheduler.deliver(outcome, ctx.reply)


class Behemoths(commands.GroupCog, group_name="behemoth", group_description="Giant foes"):
    @app_commands.command()
    async def create(
        self,
        interaction: discord.Interaction,
        name: str,
        size: o.Size,
        type: Kind,
        hit_dice: Range[int, 1, 200],
        ac: o.Bonus | None = None,
        descending_ac: Range[int, -50, 20] | None = None,
        attack: o.Bonus | None = None,
        damage: str | None = None,
        weak_spots: str = "",
        hit_die: Literal[8, 10, 12] | None = None,
        hp: o.MaxHitPoints | None = None,
        strength: o.Score | None = None,
        dexterity: o.Score | None = None,
        constitution: o.Score | None = None,
        roll_scores: bool = True,
        casting: Casting = "none",
        staged: bool = False,
        rolled: str = "",
    ) -> None:
        """GM: build a behemoth, and see its pools, threshold, slam and cone privately.

        Args:
            name: What it is called
            size: Large or bigger
            type: It decides the hit die
            hit_dice: At least 4
            ac: Ascending AC (default 10)
            descending_ac: Old-school AC, in place of ac
            attack: The whole attack bonus (default: its Hit Dice, and Strength in d20)
            damage: The whole damage (default: by size, with Strength)
            weak_spots: Hidden until found: neck, lower back; or none (default: one at random)
            hit_die: In place of the type's smallest
            hp: Hit points in each pool, in place of rolling
            strength: In place of the rolled score
            dexterity: In place of the rolled score
            constitution: In place of the rolled score
            roll_scores: 6d6, dropping two (default yes). Without, Constitution is 16
            casting: Its share of class abilities
            staged: Players see nothing of it until /gm reveal
            rolled: Real dice, such as: hp 52
        """
        numbers = sheet_numbers(
            ac=ac,
            descending_ac=descending_ac,
            attack=attack,
            damage=damage,
            max_hp=hp,
            strength=strength,
            dexterity=dexterity,
            constitution=constitution,
        )
        action = CreateBehemoth(
            name=name,
            size=size,
            type=type,
            hit_dice=hit_dice,
            hit_die=hit_die,
            numbers=numbers,
            weak_spots=weak_spots,
            roll_scores=roll_scores,
            casting=casting,
            staged=staged,
            rolled=rolled,
        )
        await Context(interaction).play(action)

    @app_commands.command()
    async def convert(
        self,
        interaction: discord.Interaction,
        name: o.Mine,
        type: Kind | None = None,
        weak_spots: str = "",
    ) -> None:
        """GM: make a behemoth of a Large or bigger monster. It keeps its attacks and abilities.

        Args:
            name: A combatant or unit. Its hit points fill each pool
            type: Default: by its name, or beast
            weak_spots: Hidden until found: neck, lower back; or none (default: one at random)
        """
        action = ConvertToBehemoth(name=name, type=type or "", weak_spots=weak_spots)
        await Context(interaction).play(action)

    @app_commands.command()
    async def edit(
        self,
        interaction: discord.Interaction,
        name: o.Mine,
        pool_hp: o.MaxHitPoints | None = None,
        pools: Range[int, 1, 100] | None = None,
        spare_pools: Range[int, 0, 99] | None = None,
        threshold: Range[int, 1, 10_000] | None = None,
        reach: Range[int, 5, 200] | None = None,
        slam_radius: Range[int, 5, 500] | None = None,
        casting: Casting | None = None,
        pseudo_level: o.Level | None = None,
    ) -> None:
        """GM: see or change a behemoth's own figures. /combatant edit has the rest.

        Args:
            name: The behemoth
            pool_hp: Hit points in each pool
            pools: How many pools in all
            spare_pools: How many are still untouched
            threshold: The damage that wounds a limb
            reach: In feet, which is also the length of its cone
            slam_radius: In feet, from the edge of its body
            casting: Its share of class abilities
            pseudo_level: The level that it casts from (default: its Hit Dice)
        """
        changes = given(
            pools=pools,
            spare_pools=spare_pools,
            threshold=threshold,
            reach=reach,
            slam_radius=slam_radius,
            casting=casting,
            pseudo_level=pseudo_level,
        )
        await Context(interaction).play(EditBehemoth(name=name, changes=changes, pool_hp=pool_hp))

    @app_commands.command()
    async def location(
        self,
        interaction: discord.Interaction,
        name: o.Mine,
        location: o.Location,
        multiplier: Range[int, 1, 100] | None = None,
        found: bool | None = None,
        height: Range[int, 0, 1000] | None = None,
        covered: bool | None = None,
        limb: bool | None = None,
        wounds: Range[int, 0, 3] | None = None,
    ) -> None:
        """GM: add or change a place on a behemoth: a weak spot, a limb, its height or its cover.

        Args:
            name: The behemoth
            location: One that it has, or a new one
            multiplier: 2 or more makes it a weak spot, hidden until found
            found: Tell the players of the weak spot
            height: Feet above the ground
            covered: Only a climber can get at it
            limb: Blows there cause limb wounds, not damage
            wounds: On a limb: 2 disable it, 3 sever it. Its lameness, fall or lost blow follows
        """
        changes = given(
            multiplier=multiplier,
            found=found,
            height=height,
            covered=covered,
            limb=limb,
            wounds=wounds,
        )
        await Context(interaction).play(EditLocation(name=name, location=location, changes=changes))

    @app_commands.command()
    async def slam(
        self,
        interaction: discord.Interaction,
        name: o.Mine | None = None,
        caught: o.Foes | None = None,
        now: bool = False,
        rolled: str = "",
    ) -> None:
        """Stamp: everyone in the radius saves, or takes its damage and falls prone.

        Args:
            name: Default: whoever is up, or the only behemoth
            caught: With commas between. Default: the map says, or the GM ticks
            now: GM: at once, out of turn
            rolled: Real dice, such as: save 14 3, damage 12
        """
        await Context(interaction).play(
            Slam(who=role(name), caught=role(caught), now=now, rolled=rolled)
        )

    @app_commands.command()
    async def sweep(
        self,
        interaction: discord.Interaction,
        name: o.Mine | None = None,
        facing: Facing | None = None,
        method: SweepMethod = "attack",
        caught: o.Foes | None = None,
        confirm: bool = False,
        now: bool = False,
        rolled: str = "",
    ) -> None:
        """One blow across a cone. On a map you see the cone before you commit.

        Args:
            name: Default: whoever is up, or the only behemoth
            facing: On a map (default: toward the most foes)
            method: One attack roll against every AC (the default), or a save for each
            caught: With commas between. Default: the map says, or the GM ticks
            confirm: Skip the preview
            now: GM: at once, out of turn
            rolled: Real dice, such as: attack 14, damage 12. It skips the preview
        """
        ctx = Context(interaction)
        options = given(facing=facing, method=method, now=now, rolled=rolled)
        sweep = Sweep(who=role(name), caught=role(caught), **options)
        if confirm or caught or rolled:
            await ctx.play(sweep)
            return
        who = await ctx.service.look(ctx.request, lambda table, me: sweeper(table, me, name))
        await preview_or_sweep(ctx, sweep.but(who=Role(ids=(who,))), who)

    @app_commands.command()
    async def climb(
        self,
        interaction: discord.Interaction,
        climber: o.Mine | None = None,
        behemoth: o.Anyone | None = None,
        to: str = "",
        let_go: bool = False,
        now: bool = False,
        rolled: str = "",
    ) -> None:
        """Scale a behemoth, to get at its body and its weak spots.

        Args:
            climber: Default: yours, or whoever is up
            behemoth: Default: the only one
            to: A place to climb up or down to. Default: a weak spot that is known, or the top
            let_go: Drop off, and take any fall
            now: GM: at once, out of turn
            rolled: Real dice, such as: grapple 15, climb 40, rounds 2
        """
        action = ClimbBehemoth(
            who=role(climber), host=role(behemoth), to=to, let_go=let_go, now=now, rolled=rolled
        )
        await Context(interaction).play(action)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Behemoths())
