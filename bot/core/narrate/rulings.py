"""Stunts and the GM's rulings in words."""

from bot.core.narrate.movement import pushed_how_far
from bot.core.narrate.writer import CardWriter, Wording, asks, tells
from bot.core.resolve.rulings import PushedAway, Ruled, StoodFirm, StuntTried, WhatComesOfIt

_FAILURES = {"check": ", but it fails", "attack": ", but it misses", "save": ""}


@tells(StuntTried)
def _stunt_tried(card: CardWriter, event: StuntTried) -> None:
    card.cite("stunts")
    card.opening(event.members, f"tries “{event.what}”")


@asks(WhatComesOfIt)
def _what_comes_of_it(prompt: WhatComesOfIt) -> Wording:
    return Wording("what comes of it?", {str(who.id): who.name for who in prompt.aimed_at})


@tells(Ruled)
def _ruled(card: CardWriter, event: Ruled) -> None:
    """A save is told in the sentence of each who makes it."""
    roll = event.ruling.roll
    card.tone = "hit" if event.worked else "miss"
    if roll and not event.worked:
        card.headline += _FAILURES[roll]
    elif roll != "save":
        card.headline += ", and it works"


@tells(StoodFirm)
def _stood_firm(card: CardWriter, event: StoodFirm) -> None:
    card.befalls(event.who, "cannot be moved")


@tells(PushedAway)
def _pushed_away(card: CardWriter, event: PushedAway) -> None:
    way = pushed_how_far(card, event.who, event.feet, event.drop)
    card.befalls(event.who, f"is pushed {way}")
