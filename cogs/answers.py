"""Answering the bot's questions: the pickers' buttons, `/answer` and `/guard`."""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.core.actions.answers import GiveAnswer, Hurry, Tap
from bot.core.actions.base import ANYWHERE
from bot.core.engine.waits import waits_for
from bot.core.errors import Refusal
from bot.core.rulesets.guards.actions import SetGuard
from bot.core.rulesets.guards.turn_picks import LockTurnPicks, TapTurnPick
from bot.core.views import picks, prompts
from bot.core.views.cards import Viewer
from bot.core.views.picks import TurnPickerView
from bot.core.views.prompts import PickerView
from bot.ui.discord_api.message import MAX_OPTIONS
from bot.ui.interactions.context import Context, press
from bot.ui.messages.prompts import picker_message
from bot.ui.options import common as o
from bot.ui.options.questions import Question, find_question


async def _picker(ctx: Context, ticket: str, index: str) -> PickerView:
    return await ctx.service.look(
        ctx.request,
        lambda table, _: prompts.see_picker(table, ctx.actor.id, int(ticket), int(index)),
        (*ANYWHERE, "ended"),
        by_direct_message=True,
    )


async def _show(ctx: Context, view: PickerView | TurnPickerView) -> None:
    guild = None if ctx.actor.guild else ctx.interaction.client.get_guild(view.guild)
    message = picker_message(view, guild.name if guild else "")
    is_last = guild is not None and not message.controls
    awaited = is_last and await ctx.service.peek(view.table, lambda t: waits_for(t, ctx.actor.id))
    if awaited:
        message.content += "\n**Go back there: the fight is waiting for you.**"
    await ctx.reply.privately_in_place(message)
    ctx.reply.is_watching |= awaited


async def _tap(ctx: Context, ticket: str, index: str, **choice: object) -> None:
    tap = Tap.model_validate({"ticket": ticket, "index": index, **choice})
    await ctx.commit(ctx.service.act(ctx.request, tap))
    await _show(ctx, await _picker(ctx, ticket, index))


@press("mine")
async def open_picker(ctx: Context, batch: str) -> None:
    view = await ctx.service.look(
        ctx.request,
        lambda table, me: picks.in_its_turn(
            table, ctx.actor.id, prompts.my_picker(table, me, int(batch))
        ),
        (*ANYWHERE, "ended"),
    )
    await ctx.reply.private(picker_message(view))


@press("tap")
async def tap(ctx: Context, ticket: str, index: str, keep: str, pick: str, _button: str) -> None:
    await _tap(ctx, ticket, index, keep=keep, pick=pick)


async def _turn_picker(ctx: Context, who: str, at: str) -> TurnPickerView:
    return await ctx.service.look(
        ctx.request,
        lambda table, _: picks.see_turn_picker(table, ctx.actor.id, int(who), int(at)),
        (*ANYWHERE, "ended"),
        by_direct_message=True,
    )


@press("pick")
async def tap_turn_pick(
    ctx: Context, who: str, at: str, of: str, keep: str, pick: str, _button: str
) -> None:
    options = {"who": who, "at": at, "of": of, "keep": keep, "pick": pick}
    await ctx.commit(ctx.service.act(ctx.request, TapTurnPick.model_validate(options)))
    await _show(ctx, await _turn_picker(ctx, who, at))


@press("lock")
async def lock_turn_picks(ctx: Context, who: str, at: str, always: str) -> None:
    before = await _turn_picker(ctx, who, at)
    action = LockTurnPicks(who=int(who), at=int(at), stop_asking=bool(always))
    outcome = await ctx.commit(ctx.service.act(ctx.request, action))
    try:
        locked = replace(before, picks=before.picks.but(locked=True))
        await _show(ctx, await _following(ctx) or replace(locked, stopped_asking=bool(always)))
    finally:
        await ctx.scheduler.deliver(outcome, ctx.reply)


@press("tick")
async def tick(ctx: Context, ticket: str, index: str, page: str) -> None:
    options = (await _picker(ctx, ticket, index)).asked.question.options
    offered = options[int(page) * MAX_OPTIONS :][:MAX_OPTIONS]
    await _tap(ctx, ticket, index, offered=[each.value for each in offered], ticked=ctx.values)


@press("die")
async def enter_die(ctx: Context, ticket: str, index: str) -> None:
    await _answer(ctx, GiveAnswer(ticket=int(ticket), index=int(index), typed=ctx.values[0]))


@press("reply")
async def reply(ctx: Context, ticket: str, index: str, value: str | None = None) -> None:
    value = ctx.values[0] if value is None else value
    await _answer(ctx, GiveAnswer(ticket=int(ticket), index=int(index), value=value))


async def _answer(ctx: Context, action: GiveAnswer) -> None:
    before = await _picker(ctx, str(action.ticket), str(action.index))
    outcome = await ctx.commit(ctx.service.act(ctx.request, action))
    try:
        secret = before.asked.question.secret
        following = None
        if secret or ctx.reply.on_own_message:
            following = await _following(ctx, before.asked.batch)
        if following:
            await _show(ctx, following)
        elif secret:
            await _show(ctx, before.locked(action.typed))
    finally:
        await ctx.scheduler.deliver(outcome, ctx.reply)


async def _following(ctx: Context, batch: int = 0) -> PickerView | TurnPickerView | None:
    """The user's next open question, which takes the place of the one just answered."""

    def see(table: Any, viewer: Viewer) -> PickerView | TurnPickerView:
        if ctx.actor.guild is None or not batch:
            return picks.see_next_picker(table, ctx.actor.id)
        return picks.in_its_turn(table, ctx.actor.id, prompts.my_picker(table, viewer, batch))

    try:
        view = await ctx.service.look(ctx.request, see, ANYWHERE, by_direct_message=True)
    except Refusal:
        return None
    return None if isinstance(view, PickerView) and view.asked.answered else view


@press("hurry")
async def hurry(ctx: Context, ticket: str, how: str) -> None:
    await ctx.play(Hurry.model_validate({"ticket": ticket, "how": how}))


class Answers(commands.Cog):
    @app_commands.command()
    async def answer(
        self,
        interaction: discord.Interaction,
        choice: str = "",
        question: Question | None = None,
        rolled: str = "",
    ) -> None:
        """Answer what the bot is asking you, or with no choice open your picker.

        Args:
            choice: Such as: left feint high; high, low; dodge; or names with commas between
            question: Which one, if several are open. The GM can answer for any combatant
            rolled: Real dice for what follows, such as: dodge 14
        """
        ctx = Context(interaction)
        if not (choice.strip() or question or rolled.strip()):
            picker = await ctx.service.look(
                ctx.request,
                lambda table, _: picks.see_own_turn_picker(table, ctx.actor.id),
                ANYWHERE,
            )
            if picker:
                await _show(ctx, await _following(ctx) or picker)
                return
        ctx, asked = await find_question(ctx, question, to_answer=True)
        if choice.strip():
            await _answer(
                ctx, GiveAnswer(ticket=asked.ticket, index=asked.index, typed=choice, dice=rolled)
            )
        elif rolled.strip():
            raise Refusal("Give your choice along with rolled, as in choice:dodge rolled:14.")
        else:
            await _show(ctx, await _picker(ctx, str(asked.ticket), str(asked.index)))

    @app_commands.command()
    async def guard(
        self,
        interaction: discord.Interaction,
        plan: str = "",
        combatant: o.Mine | None = None,
        strikes: str = "",
        feint: bool | None = None,
        give_ground: Range[int, 0, 20] | None = None,
    ) -> None:
        """Set a secret standing plan, so that you are not asked about every stab.

        Args:
            plan: Your guards in order, such as: high, left. Or random, ask or usual
            combatant: Default: your own
            strikes: Your strikes in order, such as: low feint high. Or random, ask or usual
            feint: Whether random strikes feint (default: yes for players)
            give_ground: Squares to yield at 5 hp each, where the GM allows it
        """
        action = SetGuard(
            name=combatant or "", plan=plan, strikes=strikes, feint=feint, give_ground=give_ground
        )
        await Context(interaction).play(action)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Answers())
