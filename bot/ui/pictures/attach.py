"""Puts pictures on messages. They are drawn in a thread, so that nobody else waits for them."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot import workers
from bot.core.effects.conditions import PRONE
from bot.core.state.grid import Moment, Sketch
from bot.core.views.cards import CardView
from bot.core.views.table import TableView
from bot.core.words import clip, with_full_stop
from bot.ui.discord_api.message import Attachment, Message
from bot.ui.pictures.battlefield import draw_map
from bot.ui.pictures.drawing import Picture
from bot.ui.pictures.wheel import draw_wheel

MAX_ALT = 1024
MAX_FOOTER = 2048
MAX_EMBED_TEXT = 6000


async def add_map(message: Message, table: TableView, cards: Sequence[CardView] = ()) -> None:
    """The map with the last sketch of these cards, under that card."""
    if picture := await map_of(table, cards):
        position = _last_sketched(cards)
        attach(message, f"map{position or ''}.png", picture, position)


def _last_sketched(cards: Sequence[CardView]) -> int:
    return max((number for number, card in enumerate(cards) if card.sketch), default=0)


async def map_of(table: TableView, cards: Sequence[CardView]) -> Picture | None:
    if table.grid is None:
        return None
    position = _last_sketched(cards)
    sketch = (cards[position].sketch if cards else None) or Sketch()
    if sketch.moment:
        table = _as_it_was(table, sketch.moment)
    picture = await workers.VIEWS.run(draw_map, table, sketch)
    if sketch.moment:
        caption = f"Pictured: {clip(_caption(cards[position]), 200)}"
        picture = Picture(picture.png, f"{caption}. {picture.alt}", (caption, *picture.legend))
    return picture


def _caption(card: CardView) -> str:
    """A plain hit's headline leaves out the push that its arrow shows."""
    if card.moment or not card.sentences or (card.sketch and card.sketch.area):
        return card.headline
    return f"{with_full_stop(card.headline)} {card.lines[0][1].removesuffix('.')}"


def _as_it_was(table: TableView, moment: Moment) -> TableView:
    figures, everyone = {figure.id: figure for figure in moment.figures}, []
    for who in table.combatants:
        if then := figures.get(who.id):
            pose = (PRONE,) if then.prone else ()
            everyone.append(
                replace(who, square=then.square, height=then.height, out=then.out, conditions=pose)
            )
        else:
            everyone.append(replace(who, square=None))
    return replace(table, grid=moment.grid or table.grid, combatants=tuple(everyone))


async def add_wheel(message: Message, table: TableView) -> None:
    """Attach the picture of the wheel."""
    attach(message, "wheel.png", await workers.VIEWS.run(draw_wheel, table), 0)


def attach(message: Message, name: str, picture: Picture, position: int) -> None:
    """Attach a picture. Its legend goes in the footer, which shows any script and no markup."""
    message.embeds = message.embeds or [discord.Embed()]
    embed = message.embeds[min(position, len(message.embeds) - 1)]
    embed.set_image(url=f"attachment://{name}")
    room = min(MAX_FOOTER, MAX_EMBED_TEXT - sum(map(len, message.embeds)))
    if footer := _fitted(picture.legend, room):
        embed.set_footer(text=footer)
    message.attachments.append(Attachment(name, picture.png, clip(picture.alt, MAX_ALT)))


def _fitted(entries: Sequence[str], room: int) -> str:
    for kept in range(len(entries), 0, -1):
        rest = [f"and {len(entries) - kept} more"] if kept < len(entries) else []
        if len(text := " · ".join((*entries[:kept], *rest))) <= room:
            return text
    return ""
