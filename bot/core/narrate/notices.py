"""The cards of bookkeeping commands, which resolve no rule and only confirm what was done."""

from collections.abc import Sequence

from bot.core.fight.hooks import Event
from bot.core.narrate.writer import CardWriter, tells
from bot.core.state.cards import Offer, Part, Tone
from bot.core.state.grid import Sketch

NoticeLine = tuple[Part, ...]
"""A label, which may be empty, and then the text."""


class Notice(Event):
    headline: str = ""
    """With none, the card keeps the one that it has."""
    lines: Sequence[NoticeLine] = ()
    tone: Tone | None = None
    topic: str = ""
    sketch: Sketch | None = None
    offers: Sequence[Offer] = ()


@tells(Notice)
def _notice(card: CardWriter, notice: Notice) -> None:
    card.headline = notice.headline or card.headline
    card.tone = notice.tone or card.tone
    for label, *parts in notice.lines:
        card.line(str(label), *parts)
    card.offers += notice.offers
    if notice.topic:
        card.cite(notice.topic)
    if notice.sketch:
        card.draw(notice.sketch)
