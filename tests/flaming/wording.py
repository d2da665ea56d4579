"""Flaming weapons in words."""

from bot.core.narrate.writer import CardWriter, tells
from tests.flaming.hooks import Burned


@tells(Burned)
def _burned(card: CardWriter, event: Burned) -> None:
    card.cause = "the flames"
    card.detail("Flames", f"{event.roll.text} = {event.roll.total} fire")
