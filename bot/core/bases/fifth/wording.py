"""Criticals and Hit Dice in words."""

from bot.core.bases.fifth.turns import HitDiceSpent
from bot.core.narrate.writer import CardWriter, secret, tells
from bot.core.resolve.blows import CriticalHit
from bot.core.words import plural


@tells(CriticalHit)
def _critical_hit(card: CardWriter, event: CriticalHit) -> None:
    card.cite("fifth-criticals")
    why = f"{event.target.name} is {event.helpless}, so " if event.helpless else ""
    card.detail("Critical", f"{why}the damage dice are rolled twice")
    if card.blow:
        card.blow.kinds.append("a critical")
    else:
        card.say("It is a critical.")


@tells(HitDiceSpent)
def _hit_dice_spent(card: CardWriter, event: HitDiceSpent) -> None:
    card.cite("fifth-rests")
    card.say(f"{event.who.name} spends {plural(len(event.rolls), 'Hit Die', 'Hit Dice')}.")
    dice = ", ".join(roll.text for roll in event.rolls)
    card.detail("Hit Dice", secret(event.who, f"{event.who.name}: {dice}, with {event.left} left"))
