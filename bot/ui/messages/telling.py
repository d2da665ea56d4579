"""A step's cards as one account, in order. A long one leaves what matters least to Details."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

import discord

from bot.core.views.cards import CardView
from bot.core.words import with_full_stop
from bot.ui.discord_api.markup import plain
from bot.ui.messages.cards import CARD_BUDGET, COLOURS, fitting, line_texts

SCREEN_ROWS = 18
"""About a phone's screen. Beyond it a message has only falls, and what concerns the players."""
LONGEST_PARAGRAPH = 1200
LONGEST_RUN_ON = 300
"""A card that says more than this has a line for each sentence."""
ROOM_FOR_COUNT = 50


class Rank(IntEnum):
    """What a message keeps, from the most important down."""

    FIRST_OR_FALL = 0
    VITAL = 1
    PERSONAL = 2
    OWN_LINE = 3
    """A person's dice, or a line of the card that answers the command."""
    RESULT = 4
    MISS = 5
    LINE = 6


class Row(NamedTuple):
    card: int
    rank: Rank
    text: str


def tell(views: Sequence[CardView], budget: int) -> list[discord.Embed]:
    """At most `budget` characters. It takes a second embed only where one can't hold them."""
    views = [card for card in views if not _is_routine(card)] or views[:1]
    rows = [row for number, card in enumerate(views) for row in _rows(number, card, len(views))]
    kept = _chosen(rows, budget - ROOM_FOR_COUNT)
    texts = _joined(kept, views)
    if len(kept) < len(rows):
        texts.append(f"*Lesser events are under Details: {len(rows) - len(kept)} more.*")
    tones = [card.tone for card in views]
    tone = next(
        (each for each in ("grave", "hit") if each in tones), tones[0] if tones else "plain"
    )
    count = fitting(texts, CARD_BUDGET)
    parts = filter(None, (texts[:count], texts[count:]))
    return [discord.Embed(description="\n".join(part), colour=COLOURS[tone]) for part in parts]


def _is_routine(card: CardView) -> bool:
    """A declaration that nobody needs confirmed, or time passing with only sums to show."""
    if card.kind == "time":
        return not card.lines
    return card.kind == "declaration" and not card.vital


def _rank(number: int, card: CardView, count: int) -> Rank:
    if number == 0 or card.tone == "grave":
        return Rank.FIRST_OR_FALL
    if card.vital or card.kind == "round":
        return Rank.VITAL
    if card.personal or card.moment or number == count - 1:
        return Rank.PERSONAL
    return Rank.MISS if card.tone == "miss" else Rank.RESULT


def _rows(number: int, card: CardView, count: int) -> Iterator[Row]:
    texts, rank = line_texts(card), _rank(number, card, count)
    sentences, lines = texts[: card.sentences], texts[card.sentences :]
    if card.kind == "time" and texts:
        # Its headline is only the time, which the rounds' own rows give.
        sentences, lines = texts, []
    elif card.kind == "round":
        yield Row(number, rank, f"**{plain(card.headline)}**")
    else:
        is_blow = card.tone in ("hit", "miss", "grave")
        is_title = not sentences and (bool(lines) or (count == 1 and not is_blow))
        headline = plain(card.headline if is_title else with_full_stop(card.headline))
        sentences = [f"**{headline}**" if card.moment or is_title else headline, *sentences]
    between = "\n• " if sum(map(len, sentences)) > LONGEST_RUN_ON else " "
    while sentences:
        fit = max(1, fitting(sentences, LONGEST_PARAGRAPH))
        yield Row(number, rank, between.join(sentences[:fit]))
        sentences = sentences[fit:]
    if card.dice:
        yield Row(number, Rank.OWN_LINE, plain(card.dice.strip()))
    for text in lines:
        yield Row(number, Rank.LINE if number else Rank.OWN_LINE, text)


def _chosen(rows: Sequence[Row], budget: int) -> list[Row]:
    """By rank, and within one the newest card first. They come back in their own order."""
    kept: list[int] = []
    for place in sorted(range(len(rows)), key=lambda n: _priority(rows[n])):
        row = rows[place]
        budget -= len(row.text) + 1
        if budget < 0 or (len(kept) >= SCREEN_ROWS and row.rank > Rank.OWN_LINE):
            break
        kept.append(place)
    return [rows[place] for place in sorted(kept)]


def _priority(row: Row) -> tuple[Rank, bool, int]:
    return row.rank, row.card > 0, -row.card


def _joined(rows: Sequence[Row], views: Sequence[CardView]) -> list[str]:
    """Misses in a row share a line, and a round in which nothing is told is not marked."""
    texts: list[str] = []
    for last, row in zip((None, *rows), rows, strict=False):
        if last and last.rank is row.rank is Rank.MISS and len(texts[-1]) < LONGEST_PARAGRAPH:
            texts[-1] += f" {row.text}"
        elif last and _is_marker(views[last.card]) and _is_marker(views[row.card]):
            texts[-1] = row.text
        else:
            texts.append(row.text)
    return texts


def _is_marker(card: CardView) -> bool:
    return card.kind == "round" and not card.lines
