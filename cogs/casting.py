"""`/use`, and the controls that choose an ability and aim it."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.core.actions.roles import Role, role
from bot.core.auto.call import see_own_choices
from bot.core.errors import Refusal
from bot.core.systems.hit_points.abilities.choices import UseChoices, see_choices
from bot.core.systems.hit_points.abilities.use import UseAbility
from bot.core.systems.hit_points.abilities.views import use_of
from bot.ui.interactions.context import Context, press
from bot.ui.messages import casting, turns
from bot.ui.options import abilities as a
from bot.ui.options import common as o


async def _choices(ctx: Context, use: UseAbility) -> UseChoices:
    return await ctx.service.look(ctx.request, lambda table, me: see_choices(table, me, use))


async def _pressed(ctx: Context, token: str, key: str) -> UseAbility:
    use = await ctx.service.look(ctx.request, lambda table, me: use_of(table, me, key))
    return use.but(now=True) if token == casting.NOW else use.but(turn=token)


async def _ask_or_use(ctx: Context, view: UseChoices) -> None:
    if view.obvious:
        await ctx.play(view.use)
    else:
        await ctx.reply.privately_in_place(await casting.choices_message(view))


@press("powers")
async def show_hidden_choices(ctx: Context, token: str) -> None:
    call = await ctx.service.look(ctx.request, lambda table, me: see_own_choices(table, me, token))
    await ctx.reply.private(turns.hidden_choices(call))


@press("ability")
async def chosen_ability(ctx: Context, token: str, key: str = "") -> None:
    await _ask_or_use(ctx, await _choices(ctx, await _pressed(ctx, token, key or ctx.values[0])))


@press("use on")
async def use_on(ctx: Context, token: str, key: str, target: str = "") -> None:
    view = await _choices(ctx, await _pressed(ctx, token, key))
    chosen = [target] if target else ctx.values
    aimed = casting.chosen_targets(view, chosen)
    if not aimed and target != casting.NO_TARGET:
        raise Refusal("That target has fallen or left. Choose another.")
    await ctx.play(view.use.but(aimed=aimed))


@press("give")
async def give_potion(ctx: Context, token: str) -> None:
    key, friend = ctx.values[0].split()
    await ctx.play((await _pressed(ctx, token, key)).but(targets=Role(ids=(int(friend),))))


@press("aim at")
async def aim_at(ctx: Context, token: str, key: str) -> None:
    square = ctx.values[0] if ctx.values else ctx.fields["at"]
    await _ask_or_use(ctx, await _choices(ctx, (await _pressed(ctx, token, key)).but(at=square)))


@press("type aim")
async def type_aim(ctx: Context, token: str, key: str) -> None:
    await ctx.reply.ask(casting.square_form(await _choices(ctx, await _pressed(ctx, token, key))))


@press("use at")
async def use_at(ctx: Context, token: str, key: str, square: str, previewed: str = "") -> None:
    use = (await _pressed(ctx, token, key)).but(at=square)
    view = await _choices(ctx, use)
    if view.aim and view.aim.key == previewed:
        await ctx.play(use.but(previewed=view.aim.caught))
    else:
        await ctx.reply.privately_in_place(await casting.choices_message(view, changed=True))


@app_commands.command()
async def use(
    interaction: discord.Interaction,
    ability: a.Usable,
    targets: o.Foes = "",
    combatant: o.Mine | None = None,
    at: str = "",
    slot: app_commands.Range[int, 1, 9] | None = None,
    now: bool = False,
    rolled: str = "",
    confirm: bool = False,
) -> None:
    """Cast a spell, or use a breath, potion or power from the sheet.

    Args:
        ability: Which one
        targets: With commas between. Goblin x3 is part of a unit
        combatant: Default: yours, or whoever is up
        at: The square that an area is aimed at
        slot: The level of spell slot to spend. Default: the lowest that will do
        now: GM: out of turn, at no cost in time
        rolled: Real dice: damage 20, healing 5, attack 14, and save once for each target
        confirm: Skip the picture of whom an area on the map catches
    """
    ctx = Context(interaction)
    action = UseAbility(
        who=role(combatant),
        ability=ability,
        targets=role(targets),
        at=at,
        slot=slot,
        now=now,
        rolled=rolled,
    )
    if not (rolled or confirm):
        view = await _choices(ctx, action)
        undecided = len(view.targets) > 1 and not (targets or at or view.ability.needs_ruling)
        if view.aim or undecided:
            await _ask_or_use(ctx, view)
            return
    await ctx.play(action)


async def setup(bot: commands.Bot) -> None:
    bot.tree.add_command(use)
