"""Works out odds away from the event loop, and answers privately."""

from collections.abc import Callable, Coroutine
from dataclasses import replace
from functools import partial, wraps
from inspect import Parameter, signature
from typing import Any

import discord
from discord.ext import commands
from pydantic import ValidationError

from bot import workers
from bot.core import work
from bot.core.actions.base import ANYWHERE
from bot.core.engine import unused
from bot.core.errors import Refusal
from bot.core.odds.answer import Answer
from bot.core.odds.visible_table import VisibleTable, visible_table
from bot.core.words import clip
from bot.ui.discord_api.message import Attachment, Message
from bot.ui.interactions.context import Context
from bot.ui.messages.cards import embed
from bot.ui.pictures.attach import MAX_ALT

OddsQuestion = Callable[[VisibleTable], Answer]
_Command = Callable[[commands.Cog, discord.Interaction], Coroutine[Any, Any, None]]
MOST_WORK = 50_000
"""Odds that take more are not worked out again to find unused options."""
WORK_OF_ALL_RERUNS = 250_000


def answers_odds(ask: Callable[..., OddsQuestion]) -> _Command:
    """Makes a command of a method that turns options into a question.

    The answer names each option that could be left out, or changed, with the same result.
    """
    defaults = {name: each.default for name, each in signature(ask).parameters.items()}

    @wraps(ask)
    async def command(cog: object, interaction: discord.Interaction, **options: Any) -> None:
        def with_unused(known: VisibleTable) -> Answer:
            done = work.WorkCount()
            answer = ask(cog, interaction, **options)(known)

            def gives_the_same(name: str, value: object) -> bool:
                try:
                    return ask(cog, interaction, **options | {name: value})(known) == answer
                except (Refusal, ValidationError):
                    return False

            if done.units > MOST_WORK:
                return answer
            names = [
                name
                for name, value in options.items()
                if defaults[name] not in (value, Parameter.empty) and unused.may_name(name, value)
                if done.units < WORK_OF_ALL_RERUNS and gives_the_same(name, defaults[name])
                if not isinstance(value, int) or gives_the_same(name, unused.another(value))
            ]
            line = [(unused.LABEL, unused.in_words(names))] if names else []
            return replace(answer, card=replace(answer.card, lines=(*line, *answer.card.lines)))

        await answer_odds(interaction, with_unused)

    return command


async def answer_odds(interaction: discord.Interaction, question: OddsQuestion) -> None:
    ctx = Context(interaction)
    server = await ctx.service.server(ctx.actor.guild or 0)
    known = await ctx.service.look(ctx.request, partial(visible_table, server=server), ANYWHERE)
    message = await workers.FILES_AND_ODDS.run(lambda: _message(question(known)))
    await ctx.reply.private(message)


def _message(answer: Answer) -> Message:
    card = embed(answer.card, rest="left out")
    if answer.chart is None:
        return Message(embeds=[card])
    from bot.ui.pictures.chart import (
        draw_chart,  # Pillow takes memory, so is loaded when first needed.
    )

    picture = Attachment("odds.png", draw_chart(answer.chart), clip(answer.chart.alt, MAX_ALT))
    card.set_image(url=f"attachment://{picture.name}")
    return Message(embeds=[card], attachments=[picture])
