"""Builds the message for each outbox key. `bot.core.engine.owed` lists the keys."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import discord

from bot.core.actions.encounters.lifecycle import End
from bot.core.auto.call import see_choices
from bot.core.auto.views import see_due_to_choose
from bot.core.errors import Refusal
from bot.core.views.cards import EVERYONE, GM_SCREEN, CardView, for_gms
from bot.core.views.halts import see_halt
from bot.core.views.picks import see_next_picker
from bot.core.views.prompts import see_batch
from bot.core.views.recruits import see_presence
from bot.core.views.table import SeatsView, see_seats, see_table
from bot.service import Service
from bot.storage import outbox
from bot.ui.discord_api.message import Message
from bot.ui.interactions import access
from bot.ui.messages import cards, copies, orders, prompts, steps, tracker, turns
from bot.ui.pictures.attach import add_map, map_of
from bot.ui.pictures.drawing import Picture


@dataclass(frozen=True, slots=True)
class Outgoing:
    message: Message
    channel: int | None = None
    user: int | None = None
    """With no channel and no user, the message is the final edit of one that was sent before."""
    live: bool = False
    """Whether the message is kept up to date, and sent again if deleted."""
    pinned: bool = False


OVER = Outgoing(Message())
"""For a subject that is over. Its message is deleted, unless it also holds cards."""
PROMPTS = ("ask", "call", "brawl", "halt")
"""The kinds of key that ask somebody to act. One of them can share a message with cards."""


@dataclass(frozen=True, slots=True)
class TableReader:
    client: discord.Client
    service: Service
    table: int

    async def seats(self) -> SeatsView:
        return await self.service.peek(self.table, see_seats)


Compose = Callable[..., Awaitable[Outgoing | None]]
_COMPOSERS: dict[str, Compose] = {}


def composes(kind: str) -> Callable[[Compose], Compose]:
    """Register the composer for one kind of key. It raises a Refusal if its subject is over."""

    def register(function: Compose) -> Compose:
        if kind in _COMPOSERS:
            raise ValueError(f"The outbox kind {kind!r} already has a composer.")
        _COMPOSERS[kind] = function
        return function

    return register


async def compose(reader: TableReader, key: str) -> Outgoing | None:
    kind, *args = key.split(":")
    try:
        return await _COMPOSERS[kind](reader, *args)
    except Refusal:
        return OVER


async def picture_of(reader: TableReader, views: tuple[CardView, ...]) -> Picture | None:
    if not steps.has_picture(views):
        return None
    table = await reader.service.peek(reader.table, lambda t: see_table(t, EVERYONE))
    return await map_of(table, views)


def public_cards(
    table: int,
    channel: int,
    number: int,
    kind: str,
    views: tuple[CardView, ...],
    prompt: Message | None,
    picture: Picture | None,
) -> Outgoing:
    message = steps.step_message(table, number, views, prompt, picture)
    if kind == End.kind:
        message.rows = [*message.rows, [copies.save_button(table, number)]]
    return Outgoing(message, channel, live=prompt is not None)


@composes("copy")
async def _copy(reader: TableReader, who: str) -> Outgoing | None:
    found = await reader.service.peek(reader.table, lambda table: see_presence(table, int(who), 0))
    if found is None:
        return None
    return Outgoing(copies.copy_message(found.name), (await reader.seats()).channel)


@composes("whisper")
async def _send_direct(reader: TableReader, number: str, gm: str) -> Outgoing | None:
    seats = await reader.seats()
    views = await reader.service.peek_entry(reader.table, int(number), lambda e: for_gms(e, True))
    if int(gm) not in seats.gms:
        return None
    message = Message(f"For the GM, from <#{seats.channel}>", cards.embeds(views))
    message.silent = all(card.kind == "time" for card in views)  # Such as a troll's regeneration.
    return Outgoing(message, user=int(gm))


@composes("ask")
async def _ask(reader: TableReader, batch: str) -> Outgoing:
    views = await reader.service.peek(reader.table, lambda table: see_batch(table, int(batch)))
    refused = await reader.service.database.read(outbox.refused, reader.table)
    unreached = {int(key.partition(":")[2]) for key in refused}
    message = prompts.waiting_message(views, unreached)
    asked = (each.question for view in views for each in view.questions if not each.answered)
    if sketch := next((question.sketch for question in asked if question.sketch), None):
        table = await reader.service.peek(reader.table, lambda t: see_table(t, EVERYONE))
        await add_map(message, table, [CardView("", sketch=sketch)])
    return Outgoing(message, (await reader.seats()).channel, live=True)


@composes("dm")
async def _picker(reader: TableReader, user: str) -> Outgoing:
    view = await reader.service.peek(reader.table, lambda table: see_next_picker(table, int(user)))
    guild = reader.client.get_guild(view.guild)
    message = prompts.picker_message(view, guild.name if guild else "")
    message.silent = True  # The channel's message pings them if a blow has to wait.
    return Outgoing(message, user=int(user), live=True)


@composes("call")
async def _call(reader: TableReader, token: str) -> Outgoing:
    view = await reader.service.peek(reader.table, lambda table: see_choices(table, token))
    message = turns.call_message(view)
    if due := await reader.service.peek(reader.table, lambda t: see_due_to_choose(t, token)):
        orders.invite_to_choose(message, reader.table, due)
    return Outgoing(message, (await reader.seats()).channel, live=True)


@composes("halt")
async def _halt(reader: TableReader, token: str) -> Outgoing:
    view = await reader.service.peek(reader.table, lambda table: see_halt(table, token))
    return Outgoing(orders.halt_message(view), (await reader.seats()).channel, live=True)


@composes("tracker")
async def _tracker(reader: TableReader) -> Outgoing:
    view = await reader.service.peek(reader.table, lambda table: see_table(table, EVERYONE))
    message = await tracker.tracker_message(view)
    if view.status == "ended":
        return Outgoing(message, pinned=True)
    return Outgoing(message, view.channel, live=True, pinned=True)


@composes("screen")
async def _screen(reader: TableReader) -> Outgoing:
    seats = await reader.seats()
    if seats.screen is None or seats.status == "ended":
        return OVER
    if problem := access.why_not_private(reader.client, seats.screen, seats.gms):
        notice = f"The GM screen is paused, because {problem}. Use /gm screen meanwhile."
        return Outgoing(Message(notice), seats.screen, live=True)
    view = await reader.service.peek(reader.table, lambda table: see_table(table, GM_SCREEN))
    return Outgoing(Message(embeds=[tracker.tracker_embed(view)]), seats.screen, live=True)


@composes("secrets")
async def _secrets(reader: TableReader, number: str) -> Outgoing | None:
    views = await reader.service.peek_entry(reader.table, int(number), for_gms)
    seats = await reader.seats()
    if seats.screen is None or access.why_not_private(reader.client, seats.screen, seats.gms):
        return None
    return Outgoing(Message(embeds=cards.embeds(views)), seats.screen)
