"""Criticals in words."""

from bot.core.narrate.writer import CardWriter, tells
from bot.core.resolve.blows import CriticalHit


@tells(CriticalHit)
def _critical_hit(card: CardWriter, event: CriticalHit) -> None:
    card.cite("fifth-criticals")
    why = f"{event.target.name} is {event.helpless}, so " if event.helpless else ""
    card.detail("Critical", f"{why}the damage dice are rolled twice")
    if card.blow:
        card.blow.kinds.append("a critical")
    else:
        card.say("It is a critical.")
