"""Cards as embeds, always inside Discord's limits."""

from collections.abc import Sequence

import discord

from bot.core.views.cards import CardView
from bot.ui.discord_api.markup import plain
from bot.ui.discord_api.message import Control, Message, button, control_id

MESSAGE_BUDGET = 5600
CARD_BUDGET = 3900
MAX_EMBEDS = 10
COLOURS = {
    "plain": 0x5865F2,
    "hit": 0xE67E22,
    "miss": 0x95A5A6,
    "grave": 0xC0392B,
    "good": 0x2ECC71,
    "waiting": 0xF1C40F,
}


def line_texts(card: CardView) -> list[str]:
    return [
        f"**{plain(label, 200)}:** {plain(text)}" if label else plain(text)
        for label, text in card.lines
    ]


def _embed(card: CardView, lines: Sequence[str]) -> discord.Embed:
    title = plain(card.headline, 256)
    return discord.Embed(
        title=title, description="\n".join(lines) or None, colour=COLOURS[card.tone]
    )


def fitting(lines: Sequence[str], budget: int) -> int:
    """How many of the lines fit."""
    for count, line in enumerate(lines):
        budget -= len(line) + 1
        if budget < 0:
            return count
    return len(lines)


def within(lines: Sequence[str], rest: str, budget: int = CARD_BUDGET) -> list[str]:
    """As many lines as fit, and a last one that says where the `rest` are."""
    count = fitting(lines, min(budget, CARD_BUDGET))
    if count == len(lines):
        return list(lines)
    return [*lines[:count], f"*…and {len(lines) - count} more {rest}*"]


def embed(card: CardView, budget: int = CARD_BUDGET, rest: str = "under Details") -> discord.Embed:
    return _embed(card, within(line_texts(card), rest, budget))


def embeds(cards: Sequence[CardView], budget: int = MESSAGE_BUDGET) -> list[discord.Embed]:
    """The cards as one message's embeds. Long cards get the room that short ones don't use."""
    if len(cards) > MAX_EMBEDS:
        others = tuple(("", card.headline) for card in cards[MAX_EMBEDS - 1 :])
        cards = [*cards[: MAX_EMBEDS - 1], CardView("And also", others)]
    if len(cards) == 1:
        return [embed(cards[0], budget - 300)]
    room = budget - sum(len(plain(card.headline, 256)) + 40 for card in cards)
    made: dict[int, discord.Embed] = {}
    for number in sorted(range(len(cards)), key=lambda n: sum(map(len, line_texts(cards[n])))):
        made[number] = embed(cards[number], room // (len(cards) - len(made)))
        room -= len(made[number].description or "")
    return [made[number] for number in range(len(cards))]


def pages(cards: Sequence[CardView]) -> list[list[discord.Embed]]:
    """Every line of the cards, over as many messages as that takes."""
    result: list[list[discord.Embed]] = [[]]
    for card in cards:
        lines = line_texts(card)
        while True:
            count = fitting(lines, CARD_BUDGET)
            piece, lines = _embed(card, lines[:count]), lines[count:]
            page = result[-1]
            if len(page) == MAX_EMBEDS or sum(map(len, page)) + len(piece) > MESSAGE_BUDGET:
                result.append([])
            result[-1].append(piece)
            if not lines:
                break
    return result


def paged(cards: Sequence[CardView], page: int, verb: str, table: int, *args: object) -> Message:
    """One page of the cards. Its page buttons call the `verb` handler with the page number last."""
    every = pages(cards)
    page = min(page, len(every) - 1)
    last = len(every) - 1
    # Keyed by page, since two buttons cannot share an id.
    turns = {0: "First", last: "Last"} | {page - 1: "Previous", page + 1: "Next"}
    row = [
        button(turns[n], control_id(verb, table, *args, n))
        for n in sorted(turns)
        if 0 <= n <= last and n != page
    ]
    if last:
        every[page][-1].set_footer(text=f"Page {page + 1} of {last + 1}")
    return Message(embeds=every[page], rows=[row])


def decided_call(verdict: str, name: str) -> str:
    """In place of a call's words once a side is beaten. It calls nobody."""
    return f"**{plain(verdict, 200)}.** Until the GM ends it, {plain(name, 500)} may still act."


def dim(message: Message) -> None:
    """For a decided fight's call. A bright button would say that there is more to do."""
    for each in message.controls:
        if isinstance(each, discord.ui.Button):
            each.style = discord.ButtonStyle.secondary


def end_button(table: int, key: object) -> Control:
    """It is grey, since players tap what is bright. `key` keeps its id apart from others."""
    return button("GM: end the fight", control_id("beaten", table, key))
