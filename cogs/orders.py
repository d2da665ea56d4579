"""`/orders`, and the buttons for standing orders."""

from collections.abc import Iterable
from typing import Literal, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.core.actions.roles import Role
from bot.core.auto.declaring import KeepAttacking, Withdraw
from bot.core.auto.orders import GoOn, SetOrders
from bot.core.auto.views import see_next_turns, see_repeatable
from bot.core.errors import FOE_IS_GONE, Refusal
from bot.core.systems.hit_points.attack import Attack
from bot.core.views.turns import TargetView
from bot.ui.interactions.context import Context, press
from bot.ui.messages.orders import next_turn_panel, whom_to_keep_attacking
from bot.ui.options import common as o

Do = Literal["ask", "keep attacking", "auto"]


def _chosen(foes: Iterable[TargetView], key: str) -> Role:
    for foe in foes:
        if foe.key == int(key):
            return Role(ids=foe.ids)
    raise Refusal(FOE_IS_GONE)


@press("keep")
async def keep_attacking(ctx: Context, token: str) -> None:
    call = await ctx.service.look(ctx.request, lambda table, me: see_repeatable(table, me, token))
    action = KeepAttacking(who=Role(ids=call.ids), turn=token)
    if ctx.values:
        await ctx.play(action.but(target=_chosen(call.targets, ctx.values[0])))
    elif call.again:
        await ctx.play(action)
    elif len(call.targets) == 1:
        await ctx.play(action.but(target=Role(ids=call.targets[0].ids)))
    else:
        await ctx.reply.private(whom_to_keep_attacking(call, token))


@press("go on")
async def go_on(ctx: Context, token: str) -> None:
    await ctx.play(GoOn(turn=token))


@press("next turn")
async def open_next_turn(ctx: Context) -> None:
    await ctx.reply.private(next_turn_panel(await ctx.service.look(ctx.request, see_next_turns)))


@press("ahead")
async def attack_next(ctx: Context, who: str) -> None:
    views = await ctx.service.look(ctx.request, see_next_turns)
    foes = next((view.targets for view in views if view.id == int(who)), None)
    if foes is None:
        raise Refusal("That combatant is not yours.")
    await ctx.play(Attack(who=Role(ids=(int(who),)), targets=(_chosen(foes, ctx.values[0]),)))


@press("withdraw")
async def withdraw(ctx: Context) -> None:
    await ctx.play(Withdraw())


@press("orders")
async def chosen_orders(ctx: Context, who: str, do: str) -> None:
    await ctx.play(SetOrders(do=cast(Do, do), who=int(who)))


@app_commands.command()
async def orders(
    interaction: discord.Interaction,
    do: Do,
    combatant: o.Several = "",
) -> None:
    """Say how turns are taken: ask each time, keep attacking, or let the bot play.

    Args:
        do: Ask for every turn, repeat each attack until something happens, or play on auto
        combatant: Default: your own. The GM may name units or a side, with commas between
    """
    await Context(interaction).play(SetOrders(do=do, name=combatant))


async def setup(bot: commands.Bot) -> None:
    bot.tree.add_command(orders)
